//! Turns the shapes of objects and tiles into lines.

use super::document::{Document, Layer, Object, Shape};
use super::geometry::Sprite;
use super::heights::Heights;
use super::{layout, marks};
use crate::Result;
use crate::import::flat::{Flat, UNIT_RING, rectangle};
use crate::import::options::LevelOptions;
use crate::level::{Line, LineKind};
use glam::{Affine2, I64Vec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// The share of a square by which a shape may miss its edges and still fill it.
const SLACK: f32 = 0.005;

/// Points, and whether they go round an inside.
type Outline = (Vec<Vec2>, bool);

pub(super) struct Tracer<'a> {
    document: &'a Document,
    heights: &'a Heights<'a>,
    pub flat: Flat,
    /// The names that several objects have, and that so cannot be a door's id.
    shared_names: BTreeSet<&'a str>,
}

impl<'a> Tracer<'a> {
    pub fn new(document: &'a Document, heights: &'a Heights, options: &LevelOptions) -> Self {
        let (min, max) = layout::bounds(document);
        let flat =
            Flat::over(min.as_vec2() * document.square(), (max - min).as_vec2() * document.square(), options);
        let names = document.layers.iter().flat_map(|layer| &layer.objects).map(|object| &*object.name);
        let mut seen = BTreeSet::new();
        Self { document, heights, flat, shared_names: names.filter(|&name| !seen.insert(name)).collect() }
    }

    pub fn add_object(&mut self, object: &Object, layer: &Layer, kind: LineKind) -> Result<()> {
        let (document, to_squares) = (self.document, self.document.to_squares(layer));
        let mut line = self.flat.line(kind, Vec::new());
        let (place, outlines) = match object.shape {
            Some(Shape::Tile(number)) => {
                let Some(sprite) = document.sprite(number) else { return Ok(()) };
                line.height = self.heights.of_tile(number).unwrap_or(line.height);
                let own = self.collision_shapes(&sprite).unwrap_or_else(|| vec![(UNIT_RING.into(), true)]);
                (document.place_tile_object(&sprite, object), own)
            }
            _ => (document.place_shape(object), vec![document.outline(object)]),
        };
        line.height = self.heights.of_object(object).unwrap_or(line.height);
        if kind == LineKind::Door {
            let is_named = !object.name.is_empty() && !self.shared_names.contains(&*object.name);
            let numbered = || if object.id == 0 { String::new() } else { object.id.to_string() };
            line.id = if is_named { object.name.clone() } else { numbered() };
            line.open = object.properties.is_open();
        }
        self.add(&line, &outlines, to_squares * place)
    }

    /// Adds the tiles of `layer` that are lines. Returns the heights of the others, which fill their squares.
    pub fn add_tiles(
        &mut self,
        layer: &Layer,
        kinds: &BTreeMap<u32, LineKind>,
    ) -> Result<BTreeMap<u32, f32>> {
        let (document, to_squares) = (self.document, self.document.to_squares(layer));
        let (mut whole, mut shaped) = (BTreeMap::new(), BTreeMap::new());
        for (&number, &kind) in kinds {
            let mut line = self.flat.line(kind, Vec::new());
            line.height = self.heights.of_tile(number).unwrap_or(line.height);
            let sprite = document.sprite(number);
            let own = sprite.and_then(|sprite| Some((sprite, self.collision_shapes(&sprite)?)));
            match own.filter(|(sprite, outlines)| !self.fills_square(sprite, outlines)) {
                None if kind == LineKind::Wall => _ = whole.insert(number, line.height),
                own => {
                    line.open = kind == LineKind::Door
                        && sprite.and_then(|it| it.tile).is_some_and(|it| it.properties.is_open());
                    shaped.insert(number, (line, own));
                }
            }
        }
        if shaped.is_empty() {
            return Ok(whole);
        }
        layer.each_tile(|square, number| {
            let Some((line, own)) = shaped.get_mut(&number) else { return Ok(()) };
            if line.kind == LineKind::Door {
                line.id = format!("{},{}", square.x, square.y);
            }
            match own {
                Some((sprite, outlines)) => {
                    self.add(line, outlines, to_squares * document.place_tile(sprite, square))
                }
                None => {
                    let corner = square.as_vec2() * document.square() + to_squares.translation;
                    self.add(line, &[(UNIT_RING.into(), true)], rectangle(corner, document.square()))
                }
            }
        })?;
        Ok(whole)
    }

    /// A tile's own, in its unit square. One whose shapes were drawn on an isometric grid blocks as a whole.
    fn collision_shapes(&self, sprite: &Sprite) -> Option<Vec<Outline>> {
        let outline = |shape| {
            let (points, is_closed) = self.document.outline(shape);
            (moved(&points, Document::place_in_tile(sprite, shape)), is_closed)
        };
        let outlines: Vec<Outline> = marks::shapes(sprite.tile?).map(outline).collect();
        (!outlines.is_empty() && !sprite.tileset.is_isometric).then_some(outlines)
    }

    /// Whether one of a tile's shapes is its whole square, and none reaches out of that.
    fn fills_square(&self, sprite: &Sprite, outlines: &[Outline]) -> bool {
        let place = Affine2::from_scale(self.document.square().recip())
            * self.document.to_squares(&Layer::root())
            * self.document.place_tile(sprite, I64Vec2::ZERO);
        let is_within =
            |point: &Vec2| (place.transform_point2(*point) - 0.5).abs().max_element() <= 0.5 + SLACK;
        outlines.iter().all(|(points, _)| points.iter().all(is_within))
            && outlines
                .iter()
                .any(|(points, is_closed)| *is_closed && area(&moved(points, place)) >= 1.0 - 2.0 * SLACK)
    }

    fn add(&mut self, line: &Line, outlines: &[Outline], place: Affine2) -> Result<()> {
        for (points, is_closed) in outlines {
            let solid = *is_closed && line.kind == LineKind::Wall;
            self.flat.add(Line { points: moved(points, place), solid, ..line.clone() })?;
        }
        Ok(())
    }
}

fn moved(points: &[Vec2], by: Affine2) -> Vec<Vec2> {
    points.iter().map(|&point| by.transform_point2(point)).collect()
}

fn area(ring: &[Vec2]) -> f32 {
    ring.windows(2).map(|ends| ends[0].perp_dot(ends[1])).sum::<f32>().abs() / 2.0
}

/// By the even-odd rule.
pub(super) fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let is_crossed = |ends: &&[Vec2]| {
        let (from, to) = (ends[0] - point, ends[1] - point);
        (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
    };
    ring.windows(2).filter(is_crossed).count() % 2 == 1
}

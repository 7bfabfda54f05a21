//! Brush and forest of a flat map, from shapes and from painted squares.

use super::names::{Name, Properties};
use super::{DrawnZone, Flat, UNIT_RING, clip};
use crate::import::notes::Notes;
use crate::import::text;
use crate::level::{Zone, ZoneKind};
use crate::limits;
use glam::{Affine2, IVec2, Vec2};
use std::collections::BTreeMap;

/// What grows somewhere. Its lengths are in metres, where the file gives them.
#[derive(Clone, Copy)]
pub(in crate::import) struct Growth {
    kind: ZoneKind,
    height: Option<f32>,
    depth: Option<f32>,
}

impl Growth {
    /// `properties` have its `height` and `depth`, and the first that has one counts.
    pub fn new(kind: ZoneKind, properties: &[&Properties]) -> Self {
        // What is no length is kept as NaN, so that it is told of.
        let length =
            |name| Some(text::length(properties.iter().find_map(|it| it.get(name))?).unwrap_or(f32::NAN));
        Self { kind, height: length("height"), depth: length("depth") }
    }

    fn zone(self, points: impl IntoIterator<Item = Vec2>) -> Zone {
        let mut zone = Zone::new(0, self.kind, points);
        (zone.height, zone.depth) = (self.height.unwrap_or(zone.height), self.depth.unwrap_or(zone.depth));
        zone
    }
}

/// The kind that `properties` give, or else the first of `names` that names one and is not denied by them.
pub(in crate::import) fn kind_of(properties: &Properties, names: &[&str]) -> Option<ZoneKind> {
    const FLAGS: [(ZoneKind, &str); 2] =
        [(ZoneKind::Brush, "brush bush tallgrass"), (ZoneKind::Forest, "forest woods")];
    let flagged =
        |value| FLAGS.into_iter().filter(move |it| properties.flag(it.1) == Some(value)).map(|it| it.0);
    let values = ["kind", "type", "zone", "terrain"].into_iter().filter_map(|name| properties.get(name));
    let mut named = values.chain(names.iter().copied()).filter_map(|name| Name::new(name).zone());
    flagged(true).next().or_else(|| named.find(|&kind| flagged(false).all(|denied| denied != kind)))
}

/// Squares that are painted with brush or forest, on any layers.
#[derive(Default)]
pub(in crate::import) struct Painted {
    patches: BTreeMap<Likeness, Patch>,
}

/// What the squares of a patch have in common, as bits: their kind, their height and depth, and their place.
type Likeness = (u8, [Option<u32>; 2], [u32; 6]);

struct Patch {
    growth: Growth,
    /// From columns and rows to the map's squares.
    place: Affine2,
    layer: String,
    squares: Vec<IVec2>,
}

impl Painted {
    pub fn add(&mut self, growth: Growth, layer: &str, place: Affine2, square: IVec2) {
        let lengths = [growth.height, growth.depth].map(|length| length.map(f32::to_bits));
        let key = (growth.kind as u8, lengths, place.to_cols_array().map(f32::to_bits));
        let new = || Patch { growth, place, layer: layer.into(), squares: Vec::new() };
        self.patches.entry(key).or_insert_with(new).squares.push(square);
    }

    /// Adds them as few rectangles, the largest of each patch first.
    pub fn finish(self, flat: &mut Flat) {
        for Patch { growth, place, layer, squares } in self.patches.into_values() {
            let mut rectangles = rectangles(squares);
            rectangles.sort_by_key(|&(_, size)| std::cmp::Reverse(size.as_i64vec2().element_product()));
            for (first, size) in rectangles {
                let corner = |unit: Vec2| place.transform_point2(first.as_vec2() + unit * size.as_vec2());
                flat.add_zone(
                    growth,
                    format!("squares of layer {layer:.120?}"),
                    UNIT_RING.map(corner).into(),
                );
            }
        }
    }
}

/// Covers `squares` with rectangles, as their first squares and their sizes. Equal runs in following rows are one.
fn rectangles(mut squares: Vec<IVec2>) -> Vec<(IVec2, IVec2)> {
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    squares.dedup();
    let mut rectangles: Vec<(IVec2, IVec2)> = Vec::new();
    // The latest rectangle with each first column and width.
    let mut latest: BTreeMap<(i32, i32), usize> = BTreeMap::new();
    for run in squares.chunk_by(|a, b| a.y == b.y && a.x.abs_diff(b.x) == 1) {
        let (first, width) = (run[0], run.len() as i32);
        match latest.get(&(first.x, width)).map(|&index| &mut rectangles[index]) {
            Some((above, size)) if above.y.abs_diff(first.y) == size.y as u32 => size.y += 1,
            _ => {
                latest.insert((first.x, width), rectangles.len());
                rectangles.push((first, IVec2::new(width, 1)));
            }
        }
    }
    rectangles
}

impl Flat {
    /// `ring` repeats its first point.
    pub fn add_zone(&mut self, growth: Growth, what: String, mut ring: Vec<Vec2>) {
        ring.dedup();
        let is_on_map = clip::shape(ring.clone(), self.area).is_some();
        ring.pop();
        let zone = growth.zone(ring);
        match is_on_map || zone.fault().is_some() {
            true => self.zones.push(DrawnZone { what, zone }),
            false => self.outside += 1,
        }
    }
}

/// Adds `drawn` to `zones`, in the world. Warns of those that are faulty or beyond the limits, and leaves them out.
pub(super) fn place(drawn: Vec<DrawnZone>, to_world: Affine2, zones: &mut Vec<Zone>, notes: &mut Notes) {
    let mut points: usize = zones.iter().map(|zone| zone.points.len()).sum();
    let (mut faults, mut surplus) = (Vec::new(), 0);
    for DrawnZone { what, mut zone } in drawn {
        zone.id = zones.len() as u64;
        zone.points.iter_mut().for_each(|point| *point = to_world.transform_point2(*point));
        if zone.id >= limits::ZONES || (points + zone.points.len()) as u64 > limits::ALL_ZONE_POINTS {
            surplus += 1;
        } else if let Some(fault) = zone.fault() {
            faults.push(format!("The {} of {what} is left out: {fault}.", zone.kind.name()));
        } else {
            points += zone.points.len();
            zones.push(zone);
        }
    }
    if let [first, others @ ..] = &faults[..] {
        let more = if others.is_empty() { String::new() } else { format!(" So are {} more.", others.len()) };
        notes.warn(None, format!("{first}{more}"));
    }
    if surplus > 0 {
        let (most, points) = (limits::ZONES, limits::ALL_ZONE_POINTS);
        let limit = format!("a level has at most {most} zones, with {points} points in all");
        notes.warn(None, format!("{surplus} patches of brush or forest are left out: {limit}."));
    }
}

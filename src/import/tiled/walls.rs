//! Chooses a Tiled map's wall layers, and makes squares and lines of what blocks on them.

use super::document::{Document, Layer, Object, Shape};
use super::heights::Heights;
use super::layout;
use super::marks::{self, Role};
use super::outlines::{self, Tracer};
use super::zones;
use crate::import::flat::Flat;
use crate::import::flat::names::{self, Name};
use crate::import::flat::zones::{Growth, Painted};
use crate::import::notes::{Notes, listed};
use crate::import::options::LevelOptions;
use crate::level::{Line, LineKind};
use crate::{Error, Result, limits};
use std::collections::BTreeMap;

/// Tiles of a layer that are held against the collision shapes, at most.
const SAMPLED: u64 = 128;

/// A layer that has tiles or objects, and what blocks on it.
struct Survey<'a> {
    layer: &'a Layer,
    role: Role,
    /// How often each tile's number is painted.
    counts: BTreeMap<u32, u64>,
    /// Whether every square is painted.
    is_full: bool,
    tiles: BTreeMap<u32, LineKind>,
    /// One for each object.
    objects: Vec<Option<LineKind>>,
    /// The tiles that are brush or forest.
    growths: BTreeMap<u32, Growth>,
    /// Whether its role is only a guess.
    is_guessed: bool,
}

impl<'a> Survey<'a> {
    fn new(document: &Document, layer: &'a Layer) -> Result<Self> {
        let mut counts = BTreeMap::new();
        layer.each_tile(|_, number| {
            *counts.entry(number).or_insert(0) += 1;
            limits::check("different tiles in a layer", counts.len() as u64, limits::OBJECTS)
        })?;
        let (min, max) = layout::bounds(document);
        let is_full = counts.values().sum::<u64>() >= (max - min).element_product() as u64;
        let growth =
            |&number| Some((number, zones::tile(document.sprite(number).and_then(|it| it.tile), layer)?));
        let (growths, tiles, objects) =
            (counts.keys().filter_map(growth).collect(), BTreeMap::new(), Vec::new());
        Ok(Self { layer, role: Role::Drawn, counts, is_full, tiles, objects, growths, is_guessed: false })
    }

    fn assign(&mut self, role: Role, document: &Document, heights: &Heights) {
        self.role = role;
        self.tiles = marks::tiles(document, &self.counts, role, self.is_full, heights);
        let is_named = role == Role::Walls && !self.is_guessed;
        zones::spare_tiles(&mut self.tiles, &self.growths, is_named, document, heights);
        let kind = |object: &Object| {
            let tile = match object.shape {
                Some(Shape::Tile(number)) => document.sprite(number).and_then(|sprite| sprite.tile),
                _ => None,
            };
            let is_zone = || zones::object(object, self.layer).is_some();
            let is_spared = || is_zone() && zones::is_spared(object, tile, self.layer, is_named);
            marks::object(object, tile, self.layer, role).filter(|_| !is_spared())
        };
        self.objects = self.layer.objects.iter().map(kind).collect();
    }

    fn has_walls(&self) -> bool {
        let mut kinds = self.tiles.values().chain(self.objects.iter().flatten());
        kinds.any(|kind| !matches!(kind, LineKind::Door | LineKind::Window))
    }

    /// Whether all on it is brush or forest.
    fn is_of_zones(&self) -> bool {
        let mut shapes = self.layer.objects.iter().filter(|object| marks::has_extent(object));
        self.growths.len() == self.counts.len() && shapes.all(|it| zones::object(it, self.layer).is_some())
    }

    fn is_empty(&self) -> bool {
        self.counts.is_empty() && self.layer.objects.iter().all(|it| matches!(it.shape, Some(Shape::Label)))
    }
}

/// `missing` has the tilesets that could not be read.
pub(super) fn read(
    document: &Document,
    missing: &[String],
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Flat> {
    let heights = Heights::new(document, options, notes)?;
    let layers = document.layers.iter().filter(|layer| layer.image.is_none());
    let mut surveys: Vec<Survey> = layers.map(|layer| Survey::new(document, layer)).collect::<Result<_>>()?;
    let picked = names::picked(&surveys.iter().map(|it| it.layer.path()).collect::<Vec<_>>(), options)?;
    for (index, survey) in surveys.iter_mut().enumerate() {
        let role = match (marks::role(survey.layer), picked.as_ref().map(|picked| picked[index])) {
            (_, Some(true)) => Role::Walls,
            (role, None) | (role @ Role::Drawn, _) => role,
            (_, Some(false)) => Role::Unchosen,
        };
        survey.assign(role, document, &heights);
    }
    // In a side view, these are what is solid.
    if picked.is_none() && surveys.iter().all(|survey| survey.role != Role::Walls) {
        let is_platforms = |it: &&mut Survey| it.layer.name.trim().eq_ignore_ascii_case("platforms");
        surveys.iter_mut().filter(is_platforms).for_each(|it| it.assign(Role::Walls, document, &heights));
    }
    let is_marked =
        surveys.iter().any(|it| it.has_walls() || (it.role == Role::Walls && !it.layer.chunks.is_empty()));
    if picked.is_none() && !is_marked {
        guess(&mut surveys, document, &heights, missing, notes)?;
    }

    report_passed(&surveys, notes);

    let mut tracer = Tracer::new(document, &heights, options);
    for Survey { layer, objects, .. } in &surveys {
        for (object, kind) in layer.objects.iter().zip(objects) {
            kind.map_or(Ok(()), |kind| tracer.add_object(object, layer, kind))?;
        }
    }
    if picked.is_none() && is_marked {
        for survey in &mut surveys {
            if is_picture_of(&tracer.flat.lines, survey, document)? {
                survey.assign(Role::Mixed, document, &heights);
            }
        }
        let used = names_of(surveys.iter().filter(|it| it.has_walls() || it.role == Role::Walls));
        notes.assume("wallLayer", format!("that the walls are those of {}", listed(&used)));
    }
    let mut walled = Vec::new();
    for survey in surveys.iter_mut().filter(|survey| !survey.tiles.is_empty()) {
        let whole = tracer.add_tiles(survey.layer, &survey.tiles)?;
        survey.growths.retain(|number, _| whole.get(number).is_none_or(|&height| height == 0.0));
        walled.push((survey.layer, whole));
    }
    walled.retain(|(_, heights)| !heights.is_empty());
    let mut flat = tracer.flat;
    flat.tiles = Some(layout::lay_out(document, &walled, notes)?);
    add_zones(&mut flat, &surveys, document, notes)?;
    Ok(flat)
}

/// Adds the brush and forest, but for what is wall all over.
fn add_zones(flat: &mut Flat, surveys: &[Survey], document: &Document, notes: &mut Notes) -> Result<()> {
    let mut painted = Painted::default();
    for Survey { layer, objects, growths, .. } in surveys {
        for (object, _) in layer.objects.iter().zip(objects).filter(|(_, kind)| kind.is_none()) {
            zones::object(object, layer)
                .inspect(|&growth| zones::add_object(flat, document, object, layer, growth));
        }
        zones::add_tiles(&mut painted, document, layer, growths)?;
    }
    painted.finish(flat);
    let is_only_drawn = |it: &&Survey| !it.counts.is_empty() && it.growths.is_empty() && it.tiles.is_empty();
    let drawn = names_of(
        surveys.iter().filter(is_only_drawn).filter(|it| Name::new(&it.layer.name).zone().is_some()),
    );
    if !drawn.is_empty() {
        let cure = "give them or their layer the class brush or forest";
        notes.tell(None, format!("The tiles of {} hide no units. If they should, {cure}.", listed(&drawn)));
    }
    Ok(())
}

fn names_of<'a: 's, 's>(surveys: impl Iterator<Item = &'s Survey<'a>>) -> Vec<&'a str> {
    surveys.map(|survey| survey.layer.name.as_str()).collect()
}

/// Tells of the objects on wall layers that say they are no walls.
fn report_passed(surveys: &[Survey], notes: &mut Notes) {
    let of_walls = surveys.iter().filter(|survey| survey.role == Role::Walls);
    let objects = of_walls.flat_map(|survey| survey.layer.objects.iter().zip(&survey.objects));
    let passed = objects.filter(|(object, kind)| kind.is_none() && marks::has_extent(object)).count();
    if passed > 0 {
        notes.tell(
            None,
            format!("Shapes among the walls whose names or properties say that they do not block: {passed}."),
        );
    }
}

/// Takes layers of bare shapes for the walls, or else the top layer that could be them.
fn guess(
    surveys: &mut [Survey],
    document: &Document,
    heights: &Heights,
    missing: &[String],
    notes: &mut Notes,
) -> Result<()> {
    let is_only_one = surveys.iter().filter(|it| !it.layer.chunks.is_empty()).count() == 1;
    let leaves_ground = |survey: &Survey| {
        let is_all_wall =
            survey.is_full && survey.counts.keys().all(|&number| heights.of_tile(number) != Some(0.0));
        !survey.counts.is_empty() && !is_all_wall
    };
    let open = || {
        surveys.iter().enumerate().filter(|(_, survey)| survey.role == Role::Mixed && !survey.is_of_zones())
    };
    let mut guess: Vec<usize> =
        open().filter(|(_, it)| marks::is_of_bare_shapes(it.layer)).map(|it| it.0).collect();
    let is_plain = guess.is_empty() && is_only_one && missing.is_empty();
    if guess.is_empty() {
        let top = |fits: &dyn Fn(Name) -> bool| {
            open().rfind(|(_, it)| leaves_ground(it) && fits(Name::new(&it.layer.name)))
        };
        let likeliest =
            top(&|name| !name.is_scenery()).or_else(|| top(&|name| is_only_one || name.has("foreground fg")));
        guess.extend(likeliest.map(|it| it.0));
    }
    if let Some(tileset) = missing.first().filter(|_| guess.is_empty()) {
        return Err(Error::invalid(format!(
            "no layer is named as the walls, and the tileset {tileset:.200?}, which may mark them, could not be read: \
             give it together with the map, or name a --wall-layer"
        )));
    }
    for &index in &guess {
        surveys[index].is_guessed = true;
        surveys[index].assign(Role::Walls, document, heights);
    }
    let taken = names_of(guess.iter().map(|&index| &surveys[index]));
    let candidates = names_of(surveys.iter().filter(|survey| !survey.is_empty()));
    if candidates.is_empty() {
        notes.warn(None, "The map has no tiles or shapes, so nothing blocks sight.");
    } else if is_plain && taken == candidates {
        notes.assume("wallLayer", format!("that the tiles of {} are the walls", listed(&taken)));
    } else {
        names::offer_layers(&taken, &candidates, notes);
    }
    Ok(())
}

/// Whether a layer such as "Walls" only draws what `shapes` mark: most of its tiles lie inside those.
fn is_picture_of(shapes: &[Line], survey: &Survey, document: &Document) -> Result<bool> {
    let is_drawing = survey.role == Role::Walls && !Name::new(&survey.layer.name).is_about_collisions();
    if !is_drawing || survey.counts.is_empty() || !shapes.iter().any(|line| line.solid) {
        return Ok(false);
    }
    let step = survey.counts.values().sum::<u64>().div_ceil(SAMPLED);
    let offset = document.to_squares(survey.layer).translation;
    let (mut painted, mut inside) = (0_u64, 0);
    survey.layer.each_tile(|square, _| {
        if painted.is_multiple_of(step) {
            let middle = (square.as_vec2() + 0.5) * document.square() + offset;
            inside +=
                u64::from(shapes.iter().any(|line| line.solid && outlines::encloses(&line.points, middle)));
        }
        painted += 1;
        Ok(())
    })?;
    Ok(2 * inside > painted.div_ceil(step))
}

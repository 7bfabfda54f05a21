//! The entities of an LDtk level that are doors, windows, walls and lights.

use super::project::{Definitions, Entity, Layer, by_uid};
use crate::Result;
use crate::import::flat::names::{Name, Properties};
use crate::import::flat::{Flat, UNIT_RING};
use crate::import::json::{Number, Text};
use crate::import::notes::{Notes, listed};
use crate::level::LineKind;
use std::collections::BTreeSet;

/// Squares that a light reaches if it has no field for that.
const USUAL_RANGE: f32 = 5.0;

/// `square` is a square's side in pixels.
pub(super) fn add(
    layers: &[Layer],
    definitions: &Definitions,
    square: f32,
    flat: &mut Flat,
    notes: &mut Notes,
) -> Result<()> {
    let (mut used, mut lights) = (BTreeSet::new(), 0..);
    for (layer, entity) in
        layers.iter().flat_map(|layer| layer.entity_instances.iter().map(move |it| (layer, it)))
    {
        let fields = entity.field_instances.iter().filter(|field| !field.value.is_null());
        let fields: Properties =
            fields.map(|field| (&*field.name, Text::from(field.value.clone()).0)).collect();
        let names: Vec<Name> =
            [&entity.name].into_iter().chain(&*entity.tags).map(|name| Name::new(name)).collect();
        let size = entity.width.unwrap_or(layer.grid_size).with(entity.height.unwrap_or(layer.grid_size));
        let at = |share| (entity.px.vec2() + layer.offset() + (share - entity.pivot.vec2()) * size) / square;
        if let Some(kind) = kind(&names, &fields) {
            let mut line = flat.line(kind, UNIT_RING.map(at).into());
            line.solid = kind == LineKind::Wall;
            if kind == LineKind::Door {
                (line.id, line.open) = (entity.iid.0.clone(), fields.is_open());
            }
            flat.add(line)?;
        } else if names.iter().any(Name::is_light) {
            let range = range(entity, layer, definitions).map_or(USUAL_RANGE, |pixels| pixels / square);
            flat.add_light(lights.next().unwrap_or_default(), at(glam::Vec2::splat(0.5)), range);
        } else {
            continue;
        }
        used.insert(&*entity.name);
    }
    if !used.is_empty() {
        let names = listed(&Vec::from_iter(used));
        notes.tell(None, format!("Entities that are read as doors, windows, walls or lights: {names}."));
    }
    Ok(())
}

fn kind(names: &[Name], fields: &Properties) -> Option<LineKind> {
    let opening =
        names.iter().filter_map(Name::kind).find(|kind| matches!(kind, LineKind::Door | LineKind::Window));
    let is_wall = || names.iter().any(|name| name.says_wall() == Some(true) && !name.is_light());
    opening.or_else(|| fields.blocks().unwrap_or_else(is_wall).then_some(LineKind::Wall))
}

/// A light's, in pixels. The editor shows a radius in pixels or in squares, and else a large one is in pixels.
fn range(entity: &Entity, layer: &Layer, definitions: &Definitions) -> Option<f32> {
    let field = entity.field_instances.iter().find(|field| Name::new(&field.name).has("radius range"))?;
    let range = Number::try_from(field.value.clone()).ok().filter(|range| range.is_set())?.f32();
    let own = by_uid(&definitions.entities, entity.def_uid).into_iter().flat_map(|it| &*it.field_defs);
    let is_in_squares =
        match own.filter(|it| *it.identifier == *field.name).map(|it| &*it.editor_display_mode).next() {
            Some("RadiusGrid") => true,
            Some("RadiusPx") => false,
            _ => range < layer.grid_size.f32(),
        };
    Some(if is_in_squares { range * layer.grid_size.f32() } else { range })
}

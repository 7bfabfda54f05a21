//! Which of a map's missing tiles are wanted, and in what order.

use crate::world::World;
use fogline::Map;
use fogline::glam::Vec2;
use std::collections::HashMap;

/// Seconds from now at which a moving unit's tiles are wanted.
const AHEAD: [f32; 4] = [0.0, 1.0, 2.0, 3.0];

/// The position and velocity of each unit that gives sight, the viewed teams' first.
fn motions(world: &World) -> Vec<(Vec2, Vec2)> {
    let (units, view) = (world.game.units(), world.viewed_teams());
    let seeing =
        |viewed| units.iter().filter(move |unit| unit.gives_sight && (view >> unit.team & 1 == 1) == viewed);
    seeing(true).chain(seeing(false)).map(|unit| (unit.position, world.velocity(unit.id))).collect()
}

/// Every missing tile, the most wanted first.
pub fn tile_order(map: &Map, world: &World) -> Vec<u32> {
    let mut order = map.manifest().tile_order(&motions(world));
    order.retain(|&tile| !map.has_tile(tile));
    order
}

/// The tiles that edits have outdated, each with its stamp, the most wanted first.
pub fn outdated_order(world: &World) -> Vec<(u32, u64)> {
    let sight = world.game.sight();
    let stamps: HashMap<u32, u64> = sight.outdated_tiles().into_iter().collect();
    let order = sight.map().map(|map| map.manifest().tile_order(&motions(world))).unwrap_or_default();
    order.into_iter().filter_map(|tile| Some((tile, *stamps.get(&tile)?))).collect()
}

/// The missing tiles where the units are; with `ahead`, also those that they are heading for.
pub fn tiles_needed(map: &Map, world: &World, ahead: bool) -> Vec<u32> {
    let (manifest, mut tiles) = (map.manifest(), Vec::new());
    if map.tiles_loaded() == manifest.tile_count() {
        return tiles;
    }
    let (motions, mut listed) = (motions(world), vec![false; manifest.tile_count() as usize]);
    for &seconds in if ahead { &AHEAD[..] } else { &AHEAD[..1] } {
        let wanted =
            motions.iter().flat_map(|&(at, velocity)| manifest.tiles_around(at + velocity * seconds));
        tiles.extend(
            wanted
                .filter(|&tile| !map.has_tile(tile) && !std::mem::replace(&mut listed[tile as usize], true)),
        );
    }
    tiles
}

//! Which tiles viewers need, and in what order to fetch the rest.

use super::Manifest;
use super::codec::TILE_SIZE;
use glam::{UVec2, Vec2};

/// Seconds of a viewer's motion that are fetched ahead of it.
const LOOK_AHEAD: f32 = 3.0;

impl Manifest {
    /// The tiles whose cells a viewer at `point` blends, each once: on the ground, and on any floor over it.
    pub fn tiles_around(&self, point: Vec2) -> impl Iterator<Item = u32> + use<> {
        let on = |floor: &Self| {
            let tiles = floor.cells_around(point).map(|(cell, _)| floor.tile_of(cell));
            (0..4)
                .filter(move |&corner| !tiles[..corner].contains(&tiles[corner]))
                .map(move |corner| tiles[corner])
        };
        let upper = self.upper_floors().filter(|floor| floor.tile_at(point).is_some());
        on(self).chain(upper.flat_map(|floor| on(&floor)).collect::<Vec<_>>())
    }

    /// Every tile, in the order to fetch them for viewers given as position and velocity: those
    /// that they need now, those that they are heading for, then the rest from near to far.
    pub fn tile_order(&self, viewers: &[(Vec2, Vec2)]) -> Vec<u32> {
        let (mut order, mut listed) = (Vec::new(), vec![false; self.tile_count() as usize]);
        let mut list = |order: &mut Vec<u32>, tile: u32| {
            if !std::mem::replace(&mut listed[tile as usize], true) {
                order.push(tile);
            }
        };
        for seconds in [0.0, LOOK_AHEAD / 3.0, LOOK_AHEAD * 2.0 / 3.0, LOOK_AHEAD] {
            let places = viewers.iter().map(|&(position, velocity)| position + velocity * seconds);
            places.flat_map(|place| self.tiles_around(place)).for_each(|tile| list(&mut order, tile));
        }
        if order.is_empty() {
            list(&mut order, self.tile_of(UVec2::from(self.cells) / 2));
        }
        let (floors, mut next): (Vec<_>, _) = (self.all_floors().collect(), 0);
        while let Some(&index) = order.get(next) {
            for floor in floors.iter().filter(|floor| floor.own_tiles().contains(&index)) {
                let (tile, tiles) = (floor.tile(index), floor.tiles());
                for z in tile.y.saturating_sub(1)..(tile.y + 2).min(tiles.y) {
                    (tile.x.saturating_sub(1)..(tile.x + 2).min(tiles.x))
                        .for_each(|x| list(&mut order, floor.tile_of(UVec2::new(x, z) * TILE_SIZE)));
                }
            }
            next += 1;
        }
        (0..self.tile_count()).for_each(|tile| list(&mut order, tile));
        order
    }
}

//! One distance in place of a direction's spans.

use super::cells::Cells;
use crate::map::{Rays, TILE_CELLS, TILE_SIZE, encode_tile};
use crate::spans::Ray;
use crate::{Map, Result};
use glam::UVec2;

/// The distance in steps that misjudges the least ground, whose area grows with the distance squared.
pub(super) fn best_distance(ray: Ray, steps: u32) -> u32 {
    // `gain` is the area seen less the area hidden so far, which the best distance maximises.
    let (mut best, mut most, mut gain, mut from) = (0, 0, 0, 0);
    for index in 0..=ray.len() {
        let to = if index < ray.len() { u32::from(ray.get(index)).min(steps) } else { steps };
        let area = (to * to) as i32 - (from * from) as i32;
        gain += if index % 2 == 0 { area } else { -area };
        if gain > most {
            (best, most) = (to, gain);
        }
        from = to;
    }
    best
}

/// The map with each direction's spans replaced by the one distance that an export holds, to preview it.
///
/// It keeps the manifest, so it is for drawing and not for saving beside the original.
pub fn single_distance(map: &Map) -> Result<Map> {
    map.check_whole()?;
    let (manifest, cells) = (map.manifest(), Cells::of(map));
    let single = Map::of_level(manifest.clone(), map.level().clone(), map.level_bytes().to_vec());
    for index in manifest.own_tiles().end..manifest.tile_count() {
        single.insert_tile(index, map.tile_bytes(index).unwrap_or_default().to_vec())?;
    }
    for index in manifest.own_tiles() {
        let mut rays = Rays::new(manifest.options.directions);
        for slot in 0..TILE_CELLS {
            let at = manifest.tile(index) * TILE_SIZE
                + UVec2::new(slot as u32 % TILE_SIZE, slot as u32 / TILE_SIZE);
            let Some(whole) = cells.rays(at) else { continue };
            rays.open[slot] = true;
            for (direction, ray) in rays.of_mut(slot).iter_mut().enumerate() {
                let distance = best_distance(whole[direction], manifest.steps);
                *ray = if distance < manifest.steps { Ray::until(distance as u8) } else { Ray::CLEAR };
            }
        }
        single.insert_tile(index, encode_tile(manifest, index, rays))?;
    }
    Ok(single)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_misjudges_the_least_area() {
        let best = |boundaries: &[u8]| {
            best_distance(
                boundaries.iter().enumerate().fold(Ray::CLEAR, |ray, (at, &to)| ray.with(at, to)),
                100,
            )
        };
        assert_eq!([best(&[]), best(&[0]), best(&[40])], [100, 0, 40]);
        assert_eq!(best(&[10, 20]), 100, "a small dip is passed over");
        assert_eq!(best(&[10, 90, 95]), 10, "a far sliver is given up");
        assert_eq!(best(&[10, 50, 80]), 80, "the farther ring is the larger");
    }
}

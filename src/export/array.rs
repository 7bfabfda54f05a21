//! The texture array in an engine's own axes, and the CPU twin of the shaders that read it.

use super::cells::Cells;
use super::{Engine, single::best_distance};
use crate::map::TILE_SIZE;
use crate::{Map, Result, limits, math};
use glam::{IVec2, UVec2, Vec2};

/// Direction k is channel k % 4 of layer k / 4, and turns from the engine's first ground axis towards
/// its second. A byte is a share of the range; 0 marks a cell with no ground.
pub(super) struct Array {
    pub engine: Engine,
    pub size: UVec2,
    pub directions: u32,
    /// The outer corner of texel (0, 0). Lengths are in the engine's units.
    pub origin: Vec2,
    pub cell_size: f32,
    pub range: f32,
    /// Layers, then rows, then columns, then channels.
    pub bytes: Vec<u8>,
}

impl Array {
    pub fn new(map: &Map, engine: Engine) -> Result<Self> {
        let manifest = map.manifest();
        let (size, count) = (UVec2::from(manifest.cells), manifest.options.directions);
        let length = u64::from(size.element_product()) * u64::from(count.next_multiple_of(4));
        limits::check("bytes of texture array (bake with a larger cell size)", length, limits::FILE_BYTES)?;
        let corners = [manifest.origin, manifest.origin + size.as_vec2() * manifest.cell_size];
        let mut array = Self {
            engine,
            size,
            directions: count,
            origin: engine.position(corners[0]).min(engine.position(corners[1])),
            cell_size: manifest.cell_size * engine.units(),
            range: manifest.options.range * engine.units(),
            bytes: vec![0; length as usize],
        };
        // A mirror of z takes the angle a to -a. One of x takes it to 180° - a, which with an odd count lies between
        // two stored directions.
        let mirrors = engine.mirrors();
        let sources = |k: u32| {
            let k = if mirrors.y { (count - k) % count } else { k };
            match mirrors.x {
                true => [count / 2, count.div_ceil(2)].map(|half| ((half + count - k) % count) as usize),
                false => [k as usize; 2],
            }
        };
        let sources: Vec<[usize; 2]> = (0..count).map(sources).collect();
        let levels: Vec<u8> = (0..=2 * manifest.steps)
            .map(|halves| ((halves * 255 + manifest.steps) / (2 * manifest.steps)).max(1) as u8)
            .collect();
        let (cells, mut distances) = (Cells::of(map), vec![0; count as usize]);
        for index in manifest.own_tiles() {
            for slot in 0..TILE_SIZE * TILE_SIZE {
                let at = manifest.tile(index) * TILE_SIZE + UVec2::new(slot % TILE_SIZE, slot / TILE_SIZE);
                let Some(rays) = cells.rays(at) else { continue };
                for (direction, distance) in distances.iter_mut().enumerate() {
                    *distance = best_distance(rays[direction], manifest.steps) as usize;
                }
                let texel = UVec2::select(mirrors, size - 1 - at, at);
                for (direction, &[a, b]) in sources.iter().enumerate() {
                    let place = array.place(texel, direction as u32);
                    array.bytes[place] = levels[distances[a] + distances[b]];
                }
            }
        }
        Ok(array)
    }

    pub fn layers(&self) -> u32 {
        self.directions.div_ceil(4)
    }

    fn place(&self, texel: UVec2, direction: u32) -> usize {
        (((direction / 4 * self.size.y + texel.y) * self.size.x + texel.x) * 4 + direction % 4) as usize
    }

    /// One row of one layer.
    pub fn row(&self, layer: u32, row: u32) -> &[u8] {
        &self.bytes[self.place(UVec2::new(0, row), layer * 4)..][..self.size.x as usize * 4]
    }

    /// How far a viewer sees along the unit vector `toward`: `fov_distance` in the shaders.
    pub fn distance(&self, viewer: Vec2, toward: Vec2) -> f32 {
        let at = (viewer - self.origin) / self.cell_size;
        if at.cmplt(Vec2::ZERO).any() || at.cmpgt(self.size.as_vec2()).any() {
            return 0.0;
        }
        let turn = math::turns(toward) * self.directions as f32;
        let (first, within) = ((at - 0.5).floor(), at - 0.5 - (at - 0.5).floor());
        let (mut sum, mut total) = (0.0, 0.0);
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let texel = (first + corner).as_ivec2().clamp(IVec2::ZERO, self.size.as_ivec2() - 1).as_uvec2();
            let [a, b] = [0, 1].map(|next| {
                f32::from(self.bytes[self.place(texel, (turn as u32 + next) % self.directions)]) / 255.0
            });
            let share = a + (b - a) * turn.fract();
            let weight =
                if a > 0.0 { (1.0 - (corner - within).abs()).element_product() + 1.0e-4 } else { 0.0 };
            let shift =
                if share < 0.999 { (texel.as_vec2() + 0.5 - at).dot(toward) * self.cell_size } else { 0.0 };
            sum += weight * (share * self.range + shift);
            total += weight;
        }
        if total > 0.0 { (sum / total).max(0.0) } else { 0.0 }
    }
}

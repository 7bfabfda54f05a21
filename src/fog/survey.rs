//! What the level holds under each fog texel, worked out once: ground, walls and regions.

use super::canvas::{Canvas, TILE};
use super::geometry::NONE;
use super::gpu::{Gpu, Image};
use crate::level::Rect;
use crate::sight::Sight;
use glam::{UVec2, Vec2, Vec3Swizzles};
use wgpu::{TextureFormat, TextureUsages};

pub(super) struct Survey {
    /// The `survey` and `grounds` of `lookup.wgsl`.
    pub tiles: Image,
    pub grounds: Image,
    /// The obstacle offset that decided which wall texels can be lit.
    pub offset: f32,
}

impl Survey {
    pub fn new(gpu: Gpu, canvas: &Canvas, sight: &Sight, offset: f32) -> Self {
        let grounds = if sight.level().mesh().is_some() { canvas.tiles() * TILE } else { UVec2::ONE };
        let usage = TextureUsages::COPY_DST;
        let survey = Self {
            tiles: gpu.image("fog.survey.tiles", canvas.tiles().into(), TextureFormat::Rgba32Uint, usage),
            grounds: gpu.image("fog.survey.grounds", grounds.into(), TextureFormat::R32Float, usage),
            offset,
        };
        let bounds = sight.level().bounds();
        survey.redo(gpu, canvas, sight, Rect { min: bounds.min.xz(), max: bounds.max.xz() });
        survey
    }

    /// Surveys the tiles that `rect` touches.
    pub fn redo(&self, gpu: Gpu, canvas: &Canvas, sight: &Sight, rect: Rect) {
        let tile_at = |point: Vec2| {
            (((point - canvas.layout.origin) / canvas.layout.texel).as_uvec2() / TILE).min(canvas.tiles() - 1)
        };
        let first = tile_at(rect.min);
        let size = tile_at(rect.max) - first + 1;
        let (is_mesh, width) = (sight.level().mesh().is_some(), size.x * TILE.x);
        let mut grounds = vec![NONE; if is_mesh { (size * TILE).element_product() as usize } else { 0 }];
        let mut tiles = Vec::with_capacity(size.element_product() as usize);
        for tile in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let (facts, heights) = self.tile(canvas, sight, first + tile);
            tiles.push(facts);
            for (row, y) in heights.chunks(TILE.x as usize).zip(tile.y * TILE.y..).filter(|_| is_mesh) {
                grounds[(y * width + tile.x * TILE.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        gpu.write(&self.tiles, first.extend(0).into(), size.into(), &tiles);
        if is_mesh {
            gpu.write(&self.grounds, (first * TILE).extend(0).into(), (size * TILE).into(), &grounds);
        }
    }

    /// A tile's texel of `survey`, and the ground under each of its texels.
    fn tile(&self, canvas: &Canvas, sight: &Sight, tile: UVec2) -> ([u32; 4], [f32; 32]) {
        let columns = sight.level().columns();
        let has_cliffs = sight.level().walls().is_none() || sight.level().heightfield().is_some();
        let (mut ground, mut barriers, mut clearance) = (0_u32, 0_u32, u8::MAX);
        let (mut heights, mut regions) = ([NONE; 32], [0_u16; 32]);
        for bit in 0..32 {
            let texel = tile * TILE + UVec2::new(bit % TILE.x, bit / TILE.x);
            if texel.cmpge(canvas.size()).any() {
                continue;
            }
            // The last row or column may have its centres past the level's edge.
            let point = canvas.layout.center(texel.x, texel.y).min(sight.level().bounds().max.xz());
            let column = columns.index_at(point);
            clearance = clearance.min(columns.clearance[column]);
            if let Some(height) = ground_at(sight, point, column) {
                ground |= 1 << bit;
                barriers |= u32::from(has_cliffs && columns.clearance[column] == 0) << bit;
                (heights[bit as usize], regions[bit as usize]) = (height, columns.region[column]);
            } else if self.offset > 0.0 && self.is_near_open_tile(sight, point) {
                barriers |= 1 << bit;
            }
        }
        let members =
            |region: u16| (0..32).map(|bit| u32::from(region != 0 && regions[bit] == region) << bit).sum();
        let (low, high) =
            (regions.iter().find(|&&region| region != 0), regions.iter().rfind(|&&region| region != 0));
        let candidates =
            [low, high].map(|region| region.map_or((0_u32, 0), |&region| (members(region), region)));
        let (in_region, region) =
            candidates[usize::from(candidates[1].0.count_ones() > candidates[0].0.count_ones())];
        ([ground, barriers, in_region, u32::from(region) | u32::from(clearance) << 16], heights)
    }

    /// Whether `point` is in a wall tile and within the offset of an open one.
    fn is_near_open_tile(&self, sight: &Sight, point: Vec2) -> bool {
        let (level, columns) = (sight.level(), sight.level().columns());
        if level.wall_at(point).is_none() {
            return false;
        }
        let (first, last) = (columns.column_at(point - self.offset), columns.column_at(point + self.offset));
        // Among tiles much finer than the offset, only some are looked at.
        let stride = ((last - first).max_element() as usize / 6).max(1);
        let span = |first: u32, last: u32| (first..last).step_by(stride).chain([last]);
        span(first.y, last.y).flat_map(|z| span(first.x, last.x).map(move |x| UVec2::new(x, z))).any(|tile| {
            let min = columns.origin + tile.as_vec2() * columns.size;
            level.wall_top(tile.x, tile.y).is_none()
                && Rect { min, max: min + columns.size }.distance(point) < self.offset
        })
    }
}

/// The ground at `point` in `column`. A mesh is asked only where a wall or step crosses the column.
fn ground_at(sight: &Sight, point: Vec2, column: usize) -> Option<f32> {
    let (level, columns) = (sight.level(), sight.level().columns());
    let height = columns.ground[column];
    if level.mesh().is_none() {
        level.ground(point)
    } else if columns.region[column] != 0 {
        // The column's centre may lie lower, and a target must stay above the true ground.
        Some(height + (columns.size.x - sight.target_height()).max(0.0))
    } else if height.is_nan() && columns.solids_of(column).is_empty() {
        None
    } else {
        level.ground(point)
    }
}

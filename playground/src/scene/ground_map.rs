//! The texture that lies over a level: see `ground_map` in common.wgsl.

use super::Site;
use fogline::Level;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::Heightfield;
use std::collections::VecDeque;

/// Texels on the longer side of a mesh's map.
const CUTAWAY_SIDE: usize = 256;

/// RGBA texels that cover a level's bounds.
pub struct GroundMap {
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
}

/// Texel centres over a level.
struct Raster {
    width: usize,
    depth: usize,
    origin: Vec2,
    texel: Vec2,
}

impl Raster {
    fn new(level: &Level, longer_side: usize) -> Self {
        let bounds = level.bounds();
        let extent = (bounds.max - bounds.min).xz().max(Vec2::splat(1e-6));
        let size = (extent / extent.max_element() * longer_side as f32).round().max(Vec2::splat(2.0));
        Self { width: size.x as usize, depth: size.y as usize, origin: bounds.min.xz(), texel: extent / size }
    }

    fn center(&self, index: usize) -> Vec2 {
        self.origin + (Vec2::new((index % self.width) as f32, (index / self.width) as f32) + 0.5) * self.texel
    }

    fn sample(&self, value: impl Fn(Vec2) -> f32) -> Vec<f32> {
        (0..self.width * self.depth).map(|index| value(self.center(index))).collect()
    }

    /// The texels `reach` to the left, right, top and bottom, clamped to the edge.
    fn around(&self, index: usize, reach: usize) -> [usize; 4] {
        let (x, z) = (index % self.width, index / self.width);
        [
            index - reach.min(x),
            index + reach.min(self.width - 1 - x),
            index - reach.min(z) * self.width,
            index + reach.min(self.depth - 1 - z) * self.width,
        ]
    }

    /// Two box blurs along each axis.
    fn blur(&self, values: &[f32], metres: f32) -> Vec<f32> {
        let radius = ((metres / self.texel.x) as usize).max(1);
        let (mut values, mut sums) = (values.to_vec(), Vec::new());
        let (rows, columns) =
            ((self.depth, self.width, self.width, 1), (self.width, 1, self.depth, self.width));
        for (lines, line_step, length, step) in [rows, columns, rows, columns] {
            for start in (0..lines).map(|line| line * line_step) {
                sums.clear();
                sums.push(0.0);
                (0..length).for_each(|i| sums.push(sums[i] + f64::from(values[start + i * step])));
                for i in 0..length {
                    let (from, to) = (i.saturating_sub(radius), (i + radius + 1).min(length));
                    values[start + i * step] = (sums[to] - sums[from]) as f32 / (to - from) as f32;
                }
            }
        }
        values
    }

    fn finish(&self, texels: impl Iterator<Item = [f32; 4]>) -> GroundMap {
        let texels = texels.map(|texel| texel.map(|value| (value * 255.0 + 0.5) as u8)).collect();
        GroundMap { size: [self.width as u32, self.depth as u32], texels }
    }
}

/// Bilinear, and NaN in holes.
pub fn height_at(field: &Heightfield, at: Vec2) -> f32 {
    let width = field.width as usize;
    let last = Vec2::new(field.width as f32, field.depth as f32) - 1.0;
    let grid = ((at - field.origin) / field.spacing).clamp(Vec2::ZERO, last);
    let corner = grid.floor().min(last - 1.0);
    let (part, index) = (grid - corner, corner.y as usize * width + corner.x as usize);
    let row = |index: usize| field.heights[index] * (1.0 - part.x) + field.heights[index + 1] * part.x;
    row(index) * (1.0 - part.y) + row(index + width) * part.y
}

impl GroundMap {
    /// Normals, ambient occlusion, roads and water of a heightfield or a grid.
    pub fn terrain(level: &Level, site: &Site) -> Self {
        let (bounds, field) = (level.bounds(), level.heightfield());
        let samples = field.map_or(0, |field| field.width.max(field.depth) as usize);
        let tiles = level.walls().map_or(0, |walls| walls.width.max(walls.depth) as usize);
        let raster = Raster::new(level, samples.max(2 * tiles).clamp(512, 1024));
        let extent = (bounds.max - bounds.min).xz().max_element();

        let heights = raster.sample(|at| field.map_or(bounds.min.y, |field| height_at(field, at)));
        let filled: Vec<f32> = heights.iter().map(|y| y.max(bounds.min.y)).collect();
        let surroundings = raster.blur(&filled, extent * 0.02);
        let crowding = match level.walls() {
            Some(walls) => {
                let is_wall = |at: Vec2| {
                    let tile = (at - walls.origin.xz()) / walls.tile;
                    let inside = tile.min_element() >= 0.0 && tile.x < walls.width as f32;
                    let index = tile.y as usize * walls.width as usize + tile.x as usize;
                    f32::from(inside && walls.heights.get(index).is_some_and(|&height| height > 0.0))
                };
                raster.blur(&raster.sample(is_wall), walls.tile.x)
            }
            None => vec![0.0; heights.len()],
        };
        let mut marks = roads(&raster, site);
        if let Some(water) = site.water {
            let wet: Vec<f32> = filled.iter().map(|&y| f32::from(y < water + 0.1)).collect();
            for (mark, wetness) in marks.iter_mut().zip(raster.blur(&wet, 4.0)) {
                *mark = mark.max(wetness * 1.7 - 0.7);
            }
        }

        // Differences span a sample at least, which hides the creases of the bilinear surface.
        let reach = field.map_or(1.0, |field| (field.spacing.x / raster.texel.x * 0.5).round().max(1.0));
        raster.finish((0..heights.len()).map(|index| {
            let here = filled[index];
            let [left, right, top, bottom] = raster
                .around(index, reach as usize)
                .map(|i| if heights[i].is_nan() { here } else { heights[i] });
            let slope = Vec2::new(right - left, bottom - top) / (raster.texel * 2.0 * reach);
            let slope = if heights[index].is_nan() { Vec2::ZERO } else { slope };
            let normal = Vec3::new(-slope.x, 1.0, -slope.y).normalize() * 0.5 + 0.5;
            let hollow = ((surroundings[index] - here) / (extent * 0.02)).clamp(-0.12, 0.4);
            [normal.x, normal.z, (0.88 - hollow) * (1.0 - crowding[index]).max(0.3), marks[index]]
        }))
    }

    /// The heights above which a mesh is not drawn: under its roofs in red, and in its breaches in green.
    pub fn cutaway(level: &Level) -> Self {
        let (floor, raster) = (level.floor(), Raster::new(level, CUTAWAY_SIDE));
        let roofed = floor.lowest || floor.below.is_some();
        let roofs = if roofed {
            roof_cuts(&raster, &level.with_breaches(&[]))
        } else {
            raster.sample(|_| f32::INFINITY)
        };
        let mut map = raster.finish(roofs.into_iter().map(|roof| [height_share(level, roof); 4]));
        map.mark_breaches(level);
        map
    }

    /// Brings the green of a [`cutaway`](Self::cutaway) up to date.
    pub fn mark_breaches(&mut self, level: &Level) {
        let raster = Raster::new(level, CUTAWAY_SIDE);
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let cuts = level.cuts().iter().filter(|cut| cut.rect.contains(raster.center(index)));
            let ceiling = cuts.fold(f32::INFINITY, |y, cut| y.min(cut.ceiling));
            texel[1] = (height_share(level, ceiling) * 255.0 + 0.5) as u8;
        }
    }
}

/// From 0 at the level's bottom to 1 at its top.
fn height_share(level: &Level, y: f32) -> f32 {
    let bounds = level.bounds();
    (y - bounds.min.y) / (bounds.max.y - bounds.min.y).max(1e-6)
}

/// A little over head height above the nearest broad floor.
fn roof_cuts(raster: &Raster, level: &Level) -> Vec<f32> {
    let floor = level.floor();
    let floors = raster.sample(|at| level.ground(at).unwrap_or(f32::NAN));
    // The top of a wall is ground too, but too narrow to count as a floor.
    let reach = (floor.headroom * 0.3 / raster.texel.x).ceil();
    let rise = reach * raster.texel.x * 1.2;
    let is_broad = |&index: &usize| {
        raster.around(index, reach as usize).iter().all(|&other| (floors[other] - floors[index]).abs() < rise)
    };
    let mut queue: VecDeque<usize> = (0..floors.len()).filter(is_broad).collect();
    let mut cuts = vec![f32::INFINITY; floors.len()];
    for &index in &queue {
        cuts[index] = floors[index] + floor.headroom * 1.15;
    }
    while let Some(index) = queue.pop_front() {
        for next in raster.around(index, 1) {
            if cuts[next].is_infinite() {
                cuts[next] = cuts[index];
                queue.push_back(next);
            }
        }
    }
    cuts
}

/// 1 along the middle of a road, falling to 0 beside it.
fn roads(raster: &Raster, site: &Site) -> Vec<f32> {
    const REACH: f32 = 3.4;
    let mut marks = vec![0.0_f32; raster.width * raster.depth];
    for pair in site.roads.iter().flat_map(|road| road.windows(2)) {
        let (from, along) = (pair[0], pair[1] - pair[0]);
        let low = (from.min(pair[1]) - REACH - raster.origin) / raster.texel;
        let high = (from.max(pair[1]) + REACH - raster.origin) / raster.texel;
        for row in low.y as usize..(high.y as usize).min(raster.depth) {
            for column in low.x as usize..(high.x as usize).min(raster.width) {
                let index = row * raster.width + column;
                let offset = raster.center(index) - from;
                let nearest = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                marks[index] = marks[index].max(1.0 - offset.distance(nearest) / REACH);
            }
        }
    }
    marks
}

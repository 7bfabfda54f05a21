//! Values that are sampled on a regular grid over a level.

use fogline::Level;
use fogline::glam::{UVec2, Vec2, Vec3Swizzles};
use fogline::level::Rect;

/// Texel centres over a level, or over a window of it.
pub struct Raster {
    pub width: usize,
    pub depth: usize,
    /// The level's corner, and how many texels from it the window begins.
    origin: Vec2,
    pub first: UVec2,
    /// A texel's size along X and Z, in metres.
    pub texel: Vec2,
}

impl Raster {
    pub fn new(level: &Level, longer_side: usize) -> Self {
        let bounds = level.bounds();
        let extent = (bounds.max - bounds.min).xz().max(Vec2::splat(1e-6));
        let size = (extent / extent.max_element() * longer_side as f32).round().max(Vec2::splat(2.0));
        Self {
            width: size.x as usize,
            depth: size.y as usize,
            origin: bounds.min.xz(),
            first: UVec2::ZERO,
            texel: extent / size,
        }
    }

    /// The first of its texels that `area` touches, and the one after the last.
    pub fn texels_over(&self, area: Rect) -> [UVec2; 2] {
        let texel_at = |point: Vec2| {
            let texel = ((point - self.origin) / self.texel).as_uvec2().saturating_sub(self.first);
            texel.min(UVec2::new(self.width as u32, self.depth as u32))
        };
        [texel_at(area.min), texel_at(area.max + self.texel)]
    }

    /// Those texels alone.
    pub fn window(&self, area: Rect) -> Self {
        let [first, end] = self.texels_over(area);
        let size = end - first;
        Self { width: size.x as usize, depth: size.y as usize, first: self.first + first, ..*self }
    }

    pub fn center(&self, index: usize) -> Vec2 {
        let texel = self.first + UVec2::new((index % self.width) as u32, (index / self.width) as u32);
        self.origin + (texel.as_vec2() + 0.5) * self.texel
    }

    pub fn sample(&self, value: impl Fn(Vec2) -> f32) -> Vec<f32> {
        (0..self.width * self.depth).map(|index| value(self.center(index))).collect()
    }

    /// The texels `reach` to the left, right, top and bottom, clamped to the edge.
    pub fn around(&self, index: usize, reach: usize) -> [usize; 4] {
        let (x, z) = (index % self.width, index / self.width);
        [
            index - reach.min(x),
            index + reach.min(self.width - 1 - x),
            index - reach.min(z) * self.width,
            index + reach.min(self.depth - 1 - z) * self.width,
        ]
    }

    /// Two box blurs along each axis.
    pub fn blur(&self, values: &[f32], metres: f32) -> Vec<f32> {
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
}

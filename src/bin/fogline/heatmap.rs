//! A picture of where viewers get wrong answers: the level from above, with +X right and +Z down.

use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::sight::accuracy::Miss;
use fogline::{Error, Level, Result};

/// Pixels on the longer side.
const SIDE: f32 = 768.0;
/// Pixels that one miss spreads over, from its centre.
const SPREAD: i32 = 12;
/// Orange and blue from Okabe and Ito's palette, which colour-blind readers tell apart.
const SHOWN: Vec3 = Vec3::new(230.0, 159.0, 0.0);
const HIDDEN: Vec3 = Vec3::new(86.0, 180.0, 233.0);

pub struct Heat<'a> {
    level: &'a Level,
    size: IVec2,
    /// Metres a pixel.
    pixel: f32,
    /// For each pixel, the density of wrongly shown (x) and wrongly hidden (y).
    density: Vec<Vec2>,
}

impl<'a> Heat<'a> {
    pub fn new(level: &'a Level, misses: &[Miss]) -> Self {
        let bounds = level.bounds();
        let pixel = bounds.extent().max_element().max(0.001) / SIDE;
        let size = (bounds.extent() / pixel).round().as_ivec2().max(IVec2::ONE);
        let mut density = vec![Vec2::ZERO; size.element_product() as usize];
        for miss in misses {
            let center = ((miss.from - bounds.min.xz()) / pixel).as_ivec2();
            let (min, max) = ((center - SPREAD).max(IVec2::ZERO), (center + SPREAD).min(size));
            for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
                let weight = (1.0 - at.distance_squared(center) as f32 / (SPREAD * SPREAD) as f32).max(0.0);
                density[(at.y * size.x + at.x) as usize] +=
                    if miss.shown { Vec2::X } else { Vec2::Y } * weight * weight;
            }
        }
        Self { level, size, pixel, density }
    }

    fn position(&self, index: usize) -> Vec2 {
        let at = IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x);
        self.level.bounds().min.xz() + (at.as_vec2() + 0.5) * self.pixel
    }

    fn peak(&self) -> Option<(usize, f32)> {
        let sums = self.density.iter().map(|density| density.element_sum()).enumerate();
        sums.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|peak| peak.1 > 0.0)
    }

    /// Where viewers are wrong most often, if they ever are.
    pub fn worst(&self) -> Option<Vec2> {
        self.peak().map(|(index, _)| self.position(index))
    }

    /// The picture, as a PNG.
    pub fn draw(&self) -> Result<Vec<u8>> {
        let (bounds, width) = (self.level.bounds(), self.size.x as usize);
        let heights: Vec<Option<f32>> =
            (0..self.density.len()).map(|index| self.level.surface(self.position(index))).collect();
        let peak = self.peak().map_or(0.0, |peak| peak.1).max(2.0);
        let color = |(index, density): (usize, &Vec2)| {
            let grey = heights[index].map_or(12.0, |height| {
                let behind =
                    index.checked_sub(width + 1).filter(|_| index % width > 0).and_then(|at| heights[at]);
                let slope = (height - behind.unwrap_or(height)) / self.pixel;
                let altitude = (height - bounds.min.y) / (bounds.max.y - bounds.min.y).max(0.001);
                45.0 + 60.0 * altitude + 25.0 * slope.clamp(-1.0, 1.0)
            });
            let sum = density.element_sum();
            let hue = HIDDEN.lerp(SHOWN, if sum > 0.0 { density.x / sum } else { 0.0 });
            Vec3::splat(grey).lerp(hue, (1.4 * sum / peak).min(1.0)).to_array().map(|channel| channel as u8)
        };
        let pixels: Vec<u8> = self.density.iter().enumerate().flat_map(color).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.map_err(|cause| Error::Io(format!("the image could not be encoded: {cause}")))?;
        Ok(bytes)
    }
}

//! The picture that a flat level's ground shows.

use fogline::glam::{UVec2, Vec2, Vec3};
use fogline::level::Rect;
use fogline::{Error, Result};
use std::borrow::Cow;

/// What shows through clear pixels, in sRGB. art.wgsl has the same around the picture.
const BACKING: [u8; 3] = [24, 26, 32];
/// Steps of linear light in the table that encodes it. They tell the darkest sRGB values apart.
const LIGHT_STEPS: usize = 8192;

/// A picture, and where it lies.
#[derive(Debug)]
pub struct Art {
    /// Opaque sRGB, row by row from the corner with the least x and z.
    rgba: Vec<u8>,
    size: UVec2,
    area: Rect,
}

impl Art {
    /// `rgba` is rows of `width` pixels, as a canvas gives them.
    pub fn new(mut rgba: Vec<u8>, width: u32, area: Rect) -> Result<Self> {
        let row = 4 * width as usize;
        if rgba.is_empty() || !rgba.len().is_multiple_of(row) {
            return Err(Error::Invalid(format!(
                "showArt: {} bytes are not rows of {width} pixels",
                rgba.len()
            )));
        }
        let extent = area.max - area.min;
        if !(extent.is_finite() && extent.min_element() > 0.0) {
            return Err(Error::Invalid("showArt: the area must have a width and a depth".into()));
        }
        for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
            let alpha = u32::from(std::mem::replace(&mut pixel[3], u8::MAX));
            for (value, behind) in pixel.iter_mut().zip(BACKING) {
                *value = ((u32::from(*value) * alpha + u32::from(behind) * (255 - alpha)) / 255) as u8;
            }
        }
        Ok(Self { size: UVec2::new(width, (rgba.len() / row) as u32), rgba, area })
    }

    /// Its pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The ground that it covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// A pixel's size in metres.
    pub fn pixel(&self) -> Vec2 {
        (self.area.max - self.area.min) / self.size.as_vec2()
    }

    /// The size and the pixels of each mip level, down to a single pixel.
    pub fn mips(&self) -> impl Iterator<Item = (UVec2, Cow<'_, [[u8; 4]]>)> {
        let (srgb, whole) = (Srgb::new(), Cow::Borrowed(self.rgba.as_chunks().0));
        std::iter::successors(Some((self.size, whole)), move |(size, pixels)| {
            let half = (size / 2).max(UVec2::ONE);
            (half != *size).then(|| (half, srgb.shrink(pixels, *size, half).into()))
        })
    }
}

/// Tables between sRGB and linear light, in which pixels are averaged.
struct Srgb {
    light: [f32; 256],
    codes: Vec<u8>,
}

impl Srgb {
    fn new() -> Self {
        let decode = |v: f32| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) };
        let borders: Vec<f32> = (0..255).map(|code| decode((code as f32 + 0.5) / 255.0)).collect();
        let code = |step| borders.partition_point(|&border| border < step as f32 / LIGHT_STEPS as f32) as u8;
        Self {
            light: std::array::from_fn(|code| decode(code as f32 / 255.0)),
            codes: (0..=LIGHT_STEPS).map(code).collect(),
        }
    }

    /// Averages the two by two pixels around the middle of each pixel of the smaller size.
    fn shrink(&self, pixels: &[[u8; 4]], size: UVec2, to: UVec2) -> Vec<[u8; 4]> {
        let pairs = |from: u32, to: u32| -> Vec<[usize; 2]> {
            let first = |index: u32| ((index as f32 + 0.5) * from as f32 / to as f32 - 0.5) as usize;
            (0..to).map(|index| [first(index), (first(index) + 1).min(from as usize - 1)]).collect()
        };
        let light = |[r, g, b, _]: [u8; 4]| {
            Vec3::new(self.light[r as usize], self.light[g as usize], self.light[b as usize])
        };
        let (columns, mut shrunk) = (pairs(size.x, to.x), Vec::with_capacity(to.element_product() as usize));
        for [upper, lower] in
            pairs(size.y, to.y).into_iter().map(|rows| rows.map(|row| row * size.x as usize))
        {
            shrunk.extend(columns.iter().map(|&[left, right]| {
                let sum = light(pixels[upper + left])
                    + light(pixels[upper + right])
                    + light(pixels[lower + left])
                    + light(pixels[lower + right]);
                let step = sum * (LIGHT_STEPS as f32 / 4.0) + 0.5;
                [
                    self.codes[step.x as usize],
                    self.codes[step.y as usize],
                    self.codes[step.z as usize],
                    u8::MAX,
                ]
            }));
        }
        shrunk
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

    #[test]
    fn mips_keep_a_colour_and_average_light() {
        let smallest =
            |rgba: Vec<u8>, width| Art::new(rgba, width, AREA).unwrap().mips().last().unwrap().1[0];
        for value in 0..=255 {
            assert_eq!(smallest([value, 7, 250, 255].repeat(5 * 3), 5), [value, 7, 250, 255]);
        }
        assert_eq!(smallest(vec![0, 0, 0, 255, 255, 255, 255, 255], 2), [188, 188, 188, 255]);
        assert_eq!(smallest(vec![200, 0, 0, 0], 1)[..3], BACKING);
    }

    #[test]
    fn a_picture_needs_whole_rows_and_an_area() {
        assert!(Art::new(vec![0; 12], 2, AREA).is_err() && Art::new(vec![0; 4], 0, AREA).is_err());
        assert!(Art::new(vec![0; 4], 1, Rect { max: Vec2::X, ..AREA }).is_err());
    }
}

//! Gathers a map's art. Sight never needs it, so nothing here refuses a file.

use crate::import::art::{Art, Image, Stamp};
use crate::import::format::file_name;
use crate::import::notes::{Notes, listed};
use crate::import::sidecars::Sidecars;
use crate::level::Rect;
use glam::{Affine2, Vec2};
use std::collections::BTreeMap;

/// Tiles and pictures in one map's art.
const MOST_STAMPS: usize = 1 << 20;

#[derive(Default)]
pub(in crate::import) struct Collage {
    images: Vec<Image>,
    sizes: Vec<Vec2>,
    stamps: Vec<Stamp>,
    /// Each path that was asked for, and its image if it was found.
    paths: BTreeMap<String, Option<u32>>,
}

impl Collage {
    /// The number of a new image, if browsers draw its kind.
    pub fn add_image(&mut self, name: &str, bytes: Vec<u8>) -> Option<u32> {
        let size = imagesize::blob_size(&bytes).ok()?;
        self.sizes.push(Vec2::new(size.width as f32, size.height as f32));
        self.images.push(Image { name: file_name(name).into(), bytes });
        Some(self.images.len() as u32 - 1)
    }

    /// In pixels.
    pub fn size(&self, image: u32) -> Vec2 {
        self.sizes[image as usize]
    }

    /// The number of the image at `path`, or else of one with its name beside the map.
    pub fn image(&mut self, path: &str, sidecars: Sidecars) -> Option<u32> {
        if let Some(&known) = self.paths.get(path) {
            return known;
        } else if path.is_empty() {
            return None;
        }
        let bytes = sidecars(path).or_else(|_| sidecars(file_name(path)));
        let image = bytes.ok().and_then(|bytes| self.add_image(path, bytes.into_owned()));
        self.paths.insert(path.into(), image);
        image
    }

    /// Draws over what is there. `place` takes the unit square of the `source` pixels to squares.
    pub fn stamp(&mut self, image: u32, source: Option<[u32; 4]>, place: Affine2, opacity: f32) {
        let has_pixels = source.is_none_or(|[_, _, width, height]| width > 0 && height > 0);
        if !self.is_full() && has_pixels && opacity > 0.0 && place.is_finite() {
            self.stamps.push(Stamp { image, source, place, opacity: opacity.min(1.0) });
        }
    }

    pub fn is_full(&self) -> bool {
        self.stamps.len() > MOST_STAMPS
    }

    /// `background` is `#RRGGBB` or `#AARRGGBB`.
    pub fn finish(
        self,
        area: Rect,
        pixels_per_square: f32,
        background: &str,
        notes: &mut Notes,
    ) -> Option<Art> {
        let missing = self.paths.iter().filter(|(_, image)| image.is_none());
        let missing: Vec<&str> = missing.map(|(path, _)| file_name(path)).collect();
        if !missing.is_empty() {
            let names = listed(&missing);
            notes.tell(
                None,
                format!(
                    "To see the map's art, give {names} with it, as PNG, JPEG or WebP. Sight needs none."
                ),
            );
        }
        if self.is_full() {
            notes.tell(None, format!("The map's art is left out: it has over {MOST_STAMPS} tiles."));
            return None;
        }
        let Self { images, stamps, .. } = self;
        let (pixels_per_metre, background) = (pixels_per_square, colour(background));
        let art = Art { images, stamps, area, pixels_per_metre, to_pixels: None, background };
        (!art.stamps.is_empty()).then_some(art)
    }
}

fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { u8::MAX }])
}

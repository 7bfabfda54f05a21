//! What a flat map looks like: the images that came with it, and where each goes. Sight never needs it.

use crate::level::Rect;
use glam::Affine2;

/// A map's picture, for a host that can decode images to put together.
#[derive(Debug, Clone, PartialEq)]
pub struct Art {
    pub images: Vec<Image>,
    /// In the order in which they are drawn.
    pub stamps: Vec<Stamp>,
    /// The ground that the picture covers.
    pub area: Rect,
    /// At which its author drew it.
    pub pixels_per_metre: f32,
    /// As [`Imported::to_pixels`](super::Imported::to_pixels).
    pub to_pixels: Option<Affine2>,
    /// sRGB and alpha, under all stamps.
    pub background: Option<[u8; 4]>,
}

/// A PNG, JPEG or WebP file, as it was given.
#[derive(Debug, Clone, PartialEq)]
pub struct Image {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An image, or one tile of it, at its place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stamp {
    /// Its place in [`Art::images`].
    pub image: u32,
    /// The x, y, width and height of its pixels; `None` for all.
    pub source: Option<[u32; 4]>,
    /// From the unit square of those pixels, with y down, to (x, z).
    pub place: Affine2,
    /// From 0 to 1.
    pub opacity: f32,
}

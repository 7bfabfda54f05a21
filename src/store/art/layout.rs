//! The file that says where art's images are drawn: JSON in a zlib stream, which web/level/art/layout.js reads.

use crate::import::art::Art;
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const FORMAT: &str = "fogline-art";
const VERSION: u32 = 1;
/// zlib's default.
const COMPRESSION: u8 = 6;
/// Room for twice the most stamps that an import keeps.
const MOST_JSON_BYTES: usize = 64 << 20;

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct Layout<'a> {
    format: &'a str,
    version: u32,
    area: [f32; 4],
    pixels_per_metre: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_pixels: Option<Affine2>,
    background: Option<[u8; 4]>,
    /// The names that the images had, for messages.
    images: Vec<&'a str>,
    brushes: Vec<Brush>,
    stamps: Stamps,
}

/// What all stamps of one tile have in common.
#[derive(Serialize)]
struct Brush {
    image: usize,
    source: Option<[u32; 4]>,
    axes: [f32; 4],
    opacity: f32,
}

/// A column for each field, since the rows of a tile map then repeat, and pack to almost nothing.
#[derive(Serialize, Default)]
struct Stamps {
    brush: Vec<usize>,
    x: Vec<f32>,
    z: Vec<f32>,
}

/// From (x, z) to the map's own pixels, by a layout's file. An earlier release's has only a corner and a scale.
pub(super) fn to_pixels(file: &[u8]) -> Option<Affine2> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Scale {
        area: [f32; 4],
        pixels_per_metre: f32,
        to_pixels: Option<Affine2>,
    }
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(file, MOST_JSON_BYTES).ok()?;
    let Scale { area: [x, z, ..], pixels_per_metre, to_pixels } = serde_json::from_slice(&json).ok()?;
    let upright =
        Affine2::from_scale(Vec2::splat(pixels_per_metre)) * Affine2::from_translation(-Vec2::new(x, z));
    Some(to_pixels.unwrap_or(upright))
}

/// The layout's file, and the images that it draws, each once.
pub(super) fn encode(art: &Art) -> (Vec<u8>, Vec<&[u8]>) {
    let mut layout = Layout {
        format: FORMAT,
        version: VERSION,
        area: [art.area.min.x, art.area.min.y, art.area.max.x, art.area.max.y],
        pixels_per_metre: art.pixels_per_metre,
        to_pixels: art.to_pixels,
        background: art.background,
        ..Layout::default()
    };
    let (mut images, mut image_numbers, mut brush_numbers) = (Vec::new(), HashMap::new(), HashMap::new());
    // By the import's numbers, so that an image's bytes are hashed once.
    let mut renumbered = vec![None; art.images.len()];
    for stamp in &art.stamps {
        let Some(given) = art.images.get(stamp.image as usize) else { continue };
        let image = *renumbered[stamp.image as usize].get_or_insert_with(|| {
            *image_numbers.entry(&given.bytes[..]).or_insert_with(|| {
                layout.images.push(given.name.rsplit(['/', '\\']).next().unwrap_or_default());
                images.push(&given.bytes[..]);
                images.len() - 1
            })
        });
        let (source, axes, opacity) = (stamp.source, stamp.place.matrix2.to_cols_array(), stamp.opacity);
        let key = (image, source, axes.map(f32::to_bits), opacity.to_bits());
        layout.stamps.brush.push(*brush_numbers.entry(key).or_insert_with(|| {
            layout.brushes.push(Brush { image, source, axes, opacity });
            layout.brushes.len() - 1
        }));
        layout.stamps.x.push(stamp.place.translation.x);
        layout.stamps.z.push(stamp.place.translation.y);
    }
    let json = serde_json::to_vec(&layout).unwrap_or_default();
    (miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION), images)
}

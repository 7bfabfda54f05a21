//! Level files and stored maps, in memory.
#![cfg(all(feature = "import", not(target_arch = "wasm32")))]

#[path = "../common/mod.rs"]
mod common;
mod elevations;
mod flat;
mod gltf;
mod grids;
mod heightmaps;
mod meshes;
mod options;
#[path = "../../fuzz/parsers.rs"]
mod parsers;
mod pictures;
mod properties;
mod real_levels;
mod scenery;
mod scenes;
mod stored_art;
mod tiled;
mod zips;

use fogline::glam::Vec3;
use fogline::import::{Imported, import, split_options};
use fogline::{Level, Result};
use serde_json::Value;

fn try_files(files: &[(&str, &[u8])], options: Value) -> Result<Imported> {
    let (level, bake) = split_options(&options)?;
    import(files, &level, bake.eye_height)
}

#[track_caller]
fn load(name: &str, bytes: impl AsRef<[u8]>, options: Value) -> Imported {
    try_files(&[(name, bytes.as_ref())], options).unwrap()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, options: Value, cause: &str) {
    let message = try_files(&[(name, bytes.as_ref())], options).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

#[track_caller]
fn assert_bounds(level: &Level, min: [f32; 3], max: [f32; 3]) {
    let bounds = level.bounds();
    let near = |found: Vec3, expected: [f32; 3]| found.abs_diff_eq(expected.into(), 2e-3);
    assert!(near(bounds.min, min) && near(bounds.max, max), "{bounds:?} is not {min:?} to {max:?}");
}

fn says(imported: &Imported, warning: bool, words: &str) -> bool {
    imported.notes.iter().any(|note| note.warning == warning && note.text.contains(words))
}

/// Each option that a note offers a value of, and that value.
fn cures(imported: &Imported) -> Vec<(&str, &str)> {
    imported.notes.iter().filter_map(|note| note.option.as_deref().zip(note.cure.as_deref())).collect()
}

fn png(width: u32, depth: u32, color: png::ColorType, bits: u8, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, depth);
    encoder.set_color(color);
    encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
    if color == png::ColorType::Indexed {
        encoder.set_palette((0..=255).rev().flat_map(|grey| [grey; 3]).collect::<Vec<u8>>());
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

//! Stands in for the playground: bakes its demo village, and saves that with settings as a zip.

use bevy::prelude::*;
use bevy_fogline::fogline::{bake::bake, import, store};

const FILES: [(&str, &[u8]); 2] = [
    ("village.png", include_bytes!("../../../../maps/village.png")),
    ("village.glb", include_bytes!("../../../../maps/village.glb")),
];
const OPTIONS: &str = r#"{"size": "192", "heightScale": 64, "cellSize": 2, "range": 20}"#;
const SETTINGS: &str = r#"{"range": 14, "resolution": 512}"#;

pub fn zip() -> Result<Vec<u8>> {
    let (reading, baking) = import::split_options(&OPTIONS.parse()?)?;
    let level = import::import(&FILES, &reading, baking.eye_height)?.level;
    Ok(store::pack(&bake(&level, &baking)?, Some(SETTINGS))?)
}

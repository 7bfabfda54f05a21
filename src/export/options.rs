//! The options of an export.

use super::Engine;
use crate::options;
use crate::settings::Kind;

options! {
    /// How a map is exported.
    pub struct ExportOptions {
        /// Whose axes, units and row order the files use; unity is for mesh levels, unity-image for images and grids, and unity-terrain for a Terrain's own heights.
        engine: Engine = Engine::Gltf, Kind::choice(Engine::NAMES), "Export" / "Engine";
        /// The most pixels on a side of an atlas.
        atlas_size: u32 = 8192, Kind::integer(16, 16384), "Export" / "Atlas size";
    }
}

//! Opening a map with its tiles, or for its level alone.

use crate::map::Manifest;
use crate::{Map, Result};

/// Whether a map is opened with its tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tiles {
    Read,
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only maps on disk are opened so"))]
    Skip,
}

impl Tiles {
    /// Whether [`Self::load`] may ask for the file at this path in a zip.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn needs(self, path: &str) -> bool {
        !super::art::is_entry(path) && (self == Self::Read || path.rsplit('/').nth(1) != Some("tiles"))
    }

    pub fn load(self, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Map> {
        if self == Self::Read {
            return Map::load(read);
        }
        let manifest = Manifest::from_json(&read(Manifest::PATH)?)?;
        let level = read(&manifest.level_path())?;
        Map::new(manifest, &level)
    }
}

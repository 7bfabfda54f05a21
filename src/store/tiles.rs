//! Opening a map with its tiles, or for its level alone.

use crate::map::Manifest;
use crate::{Map, Result};

/// Whether a map is opened with its tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tiles {
    Read,
    Skip,
}

impl Tiles {
    pub fn load(self, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Map> {
        if self == Self::Read {
            return Map::load(read);
        }
        let manifest = Manifest::from_json(&read(Manifest::PATH)?)?;
        let level = read(&manifest.level_path())?;
        Map::new(manifest, &level)
    }
}

//! A map and its settings, as files in memory.

use super::archive::zip;
use super::tiles::Tiles;
use crate::import::text;
use crate::map::Manifest;
use crate::{Error, Map, Result};
use std::collections::HashMap;

pub(super) const MANIFEST: &str = Manifest::PATH;
/// The file beside the manifest that holds the settings, if any were saved.
pub const SETTINGS: &str = "settings.json";

/// A map, and the settings that were saved with it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Bundle {
    /// The map, with every tile.
    pub map: Map,
    /// The text of `settings.json`, which may hold the playground's keys besides the [`Settings`](crate::Settings).
    pub settings: Option<String>,
}

/// Packs a whole map and its settings as one zip.
pub fn pack(map: &Map, settings: Option<&str>) -> Result<Vec<u8>> {
    map.check_whole()?;
    zip(map.files().chain(settings.map(|text| (SETTINGS.into(), text.into()))))
}

/// Opens the map among `files`, which may lie in a folder of any name; `None` if they hold no manifest.
///
/// For a zip, pass what [`unzip`](super::unzip) returns.
pub fn find(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Option<Bundle>> {
    find_with(files, Tiles::Read)
}

pub(super) fn find_with(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    tiles: Tiles,
) -> Result<Option<Bundle>> {
    let files: HashMap<String, &[u8]> =
        files.iter().map(|(path, bytes)| (path.as_ref().replace('\\', "/"), bytes.as_ref())).collect();
    let roots = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let roots = roots.filter(|root| root.is_empty() || root.ends_with('/'));
    let Some(root) = roots.min_by_key(|root| (root.len(), *root)) else { return Ok(None) };
    let read = |path: &str| files.get(&format!("{root}{path}")).copied();
    let map = tiles.load(|path| {
        let missing =
            || Error::invalid(format!("{path} is missing: give the map's whole folder, or its zip"));
        read(path).map(<[u8]>::to_vec).ok_or_else(missing)
    })?;
    Ok(Some(Bundle { map, settings: read(SETTINGS).map(|bytes| text::decode(bytes).into_owned()) }))
}

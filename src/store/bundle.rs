//! A map and its settings, as files in memory.

use super::archive::zip;
use super::art::{self, ArtFiles};
use super::tiles::Tiles;
use crate::import::text;
use crate::map::Manifest;
use crate::{Error, Map, Result};
use glam::Affine2;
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
    pack_with_art(map, &ArtFiles::default(), settings)
}

/// The same with its art.
#[doc(hidden)]
pub fn pack_with_art(map: &Map, art: &ArtFiles, settings: Option<&str>) -> Result<Vec<u8>> {
    pack_files(map, files_with_art(map, art), settings)
}

/// Packs `files`, which are those of a whole `map`.
#[doc(hidden)]
pub fn pack_files(
    map: &Map,
    files: impl Iterator<Item = (String, Vec<u8>)>,
    settings: Option<&str>,
) -> Result<Vec<u8>> {
    map.check_whole()?;
    zip(files.chain(settings.map(|text| (SETTINGS.into(), text.into()))))
}

/// As [`Map::files`], with `art` and a manifest that lists it.
#[doc(hidden)]
pub fn files_with_art(map: &Map, art: &ArtFiles) -> impl Iterator<Item = (String, Vec<u8>)> {
    files_of(map, art.files(), art::manifest_json(map.manifest(), &art.paths(), art.to_pixels()))
}

/// As [`Map::files`], with a manifest that has the matrix from (x, z) to the map's own pixels.
#[doc(hidden)]
pub fn files_with_pixels(map: &Map, to_pixels: Option<Affine2>) -> impl Iterator<Item = (String, Vec<u8>)> {
    files_of(map, &[], art::manifest_json(map.manifest(), &[], to_pixels))
}

fn files_of(
    map: &Map,
    art: &[(String, Vec<u8>)],
    manifest: String,
) -> impl Iterator<Item = (String, Vec<u8>)> {
    let manifest = (MANIFEST.into(), manifest.into_bytes());
    map.files().filter(|(path, _)| path != MANIFEST).chain(art.iter().cloned()).chain([manifest])
}

/// Opens the map among `files`, which may lie in a folder of any name; `None` if they hold no manifest.
///
/// For a zip, pass what [`unzip`](super::unzip) returns.
pub fn find(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Option<Bundle>> {
    find_with(files, Tiles::Read)
}

/// The art of the map among `files`.
#[doc(hidden)]
pub fn find_art(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<ArtFiles> {
    let Some(folder) = MapFolder::among(files) else { return Ok(ArtFiles::default()) };
    ArtFiles::load(|path| folder.read(path))
}

/// From (x, z) to the own pixels of the map among `files`: by its manifest, or in an earlier release's, by its art.
#[doc(hidden)]
pub fn find_pixels(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Option<Affine2> {
    let manifest = MapFolder::among(files)?.read(MANIFEST).ok()?;
    art::stated_pixels(&manifest).or_else(|| find_art(files).ok()?.to_pixels())
}

pub(super) fn find_with(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    tiles: Tiles,
) -> Result<Option<Bundle>> {
    let Some(folder) = MapFolder::among(files) else { return Ok(None) };
    let map = tiles.load(|path| folder.read(path))?;
    Ok(Some(Bundle {
        map,
        settings: folder.read(SETTINGS).ok().map(|bytes| text::decode(&bytes).into_owned()),
    }))
}

/// Files in memory, seen from the outermost folder that holds a manifest.
struct MapFolder<'a> {
    files: HashMap<String, &'a [u8]>,
    root: String,
}

impl<'a> MapFolder<'a> {
    fn among(files: &'a [(impl AsRef<str>, impl AsRef<[u8]>)]) -> Option<Self> {
        let files: HashMap<String, &[u8]> =
            files.iter().map(|(path, bytes)| (path.as_ref().replace('\\', "/"), bytes.as_ref())).collect();
        let roots = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
        let roots = roots.filter(|root| root.is_empty() || root.ends_with('/'));
        let root = roots.min_by_key(|root| (root.len(), *root))?.to_owned();
        Some(Self { files, root })
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let missing =
            || Error::invalid(format!("{path} is missing: give the map's whole folder, or its zip"));
        self.files.get(&format!("{}{path}", self.root)).map(|bytes| bytes.to_vec()).ok_or_else(missing)
    }
}

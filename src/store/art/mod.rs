//! A map's art, as files. Each is named after its contents, and the manifest lists them under `art`.
//!
//! Under `toPixels` it has the matrix from (x, z) to the map's own pixels, which a 2D game needs without the art.
//!
//! [`Manifest`] passes over those keys, so sight never depends on art, and neither does a map's id.

mod layout;

use crate::import::art::Art;
use crate::map::Manifest;
use crate::{Error, Result};
use glam::Affine2;
use imagesize::ImageType;
use serde::{Deserialize, Serialize};

pub(super) const FOLDER: &str = "art";
const EXTENSIONS: [&str; 4] = ["bin", "png", "jpg", "webp"];

/// The layout, and then each image that it draws, with their paths in the map. It is empty for a map with no art.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ArtFiles(Vec<(String, Vec<u8>)>);

impl ArtFiles {
    /// The files of an import's art.
    pub fn new(art: Option<&Art>) -> Self {
        let Some(art) = art else { return Self::default() };
        let (layout, images) = layout::encode(art);
        let contents = [layout].into_iter().chain(images.into_iter().map(<[u8]>::to_vec));
        Self(contents.map(|bytes| (path_of(&bytes), bytes)).collect())
    }

    /// Takes files that came from [`Self::files`], unless one is damaged.
    pub fn checked(files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        match files.iter().find(|(path, bytes)| *path != path_of(bytes)) {
            Some((path, _)) => Err(Error::invalid(format!("{path:.200} is damaged"))),
            None => Ok(Self(files)),
        }
    }

    /// Reads the art of a map. `read` gives the file at a path within it.
    pub(super) fn load(read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let paths = listed(&read(Manifest::PATH)?)?.into_iter();
        Self::checked(paths.map(|path| read(&path).map(|bytes| (path, bytes))).collect::<Result<_>>()?)
    }

    /// Each path with its contents.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.0
    }

    pub(super) fn to_pixels(&self) -> Option<Affine2> {
        layout::to_pixels(&self.0.first()?.1)
    }

    pub(super) fn paths(&self) -> Vec<String> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }
}

fn path_of(bytes: &[u8]) -> String {
    let extension = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpg",
        Ok(ImageType::Webp) => "webp",
        _ => "bin",
    };
    format!("{FOLDER}/{:08x}{:08x}.{extension}", crc32fast::hash(bytes), bytes.len())
}

/// Whether `path`, in a map, is one that art could have. No other text from a manifest goes into a path.
fn is_path(path: &str) -> bool {
    let name = path.strip_prefix(FOLDER).and_then(|rest| rest.strip_prefix('/')?.split_once('.'));
    name.is_some_and(|(stem, extension)| {
        stem.len() == 16
            && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
            && EXTENSIONS.contains(&extension)
    })
}

/// The same of a path in a zip, where the map may lie in a folder.
pub(super) fn is_entry(path: &str) -> bool {
    path.rfind(FOLDER).is_some_and(|at| is_path(&path[at..]))
}

/// The paths of the art that the text of a manifest lists.
pub(super) fn listed(manifest: &[u8]) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Listing {
        #[serde(default)]
        art: Vec<String>,
    }
    let listing = serde_json::from_str::<Listing>(&crate::import::text::decode(manifest)).ok();
    let paths = listing.map(|listing| listing.art).filter(|paths| {
        let distinct: std::collections::HashSet<_> = paths.iter().filter(|path| is_path(path)).collect();
        distinct.len() == paths.len()
    });
    paths.ok_or_else(|| Error::invalid(format!("{}: art must list files of {FOLDER}/", Manifest::PATH)))
}

/// The matrix from (x, z) to a flat map's own pixels, if the text of a manifest has one.
pub fn stated_pixels(manifest: &[u8]) -> Option<Affine2> {
    let json: serde_json::Value = serde_json::from_str(&crate::import::text::decode(manifest)).ok()?;
    Affine2::deserialize(&json["toPixels"]).ok()
}

/// The text of a manifest that lists the art at `paths`.
pub fn manifest_json(manifest: &Manifest, paths: &[String], to_pixels: Option<Affine2>) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Listing<'a> {
        #[serde(flatten)]
        manifest: &'a Manifest,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        art: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        to_pixels: Option<Affine2>,
    }
    serde_json::to_string_pretty(&Listing { manifest, art: paths, to_pixels }).unwrap_or_default() + "\n"
}

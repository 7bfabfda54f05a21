//! The JSON of a glTF.

use crate::import::text;
use crate::{Error, Result};
use gltf::json::{self, Index};
use serde::Deserialize;
use serde_json::Value;

/// The parts of a glTF that hold geometry. Images and animations are never parsed, and no material is refused.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "Buffers: Default + Deserialize<'de>")]
pub(super) struct Document<Buffers = Vec<json::Buffer>> {
    asset: Asset,
    pub extensions_required: Vec<String>,
    pub materials: Value,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Buffers,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asset {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<Index<json::Node>>,
}

impl Document {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let text = text::decode(json);
        let document: Self = serde_json::from_str(text.trim_end_matches('\0')).map_err(damaged)?;
        match document.asset.version.as_str() {
            "" => Err(Error::invalid("not a glTF file: it has no asset.version")),
            version if version.starts_with('2') => Ok(document),
            version => Err(Error::invalid(format!("glTF {version:.10} is not read: export it as glTF 2"))),
        }
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the glTF is damaged or cut short: {cause}"))
}

pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| damaged(format!("there is no {what} {index}")))
}

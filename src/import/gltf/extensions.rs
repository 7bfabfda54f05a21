//! What a glTF's extensions and materials mean for sight.

use crate::import::scenery::OPAQUE_FROM;
use crate::{Error, Result};
use gltf::json::Node;
use serde_json::Value;

/// The extensions about geometry that are read.
const READ: [&str; 6] = [
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
];
/// An extension with one of these in its name changes how things look, sound or behave, and not their shape.
const BESIDE_GEOMETRY: [&str; 15] = [
    "material",
    "texture",
    "image",
    "light",
    "technique",
    "animation",
    "audio",
    "physics",
    "collision",
    "implicit_shapes",
    "interactivity",
    "selectability",
    "hoverability",
    "xmp",
    "metadata",
];

/// Refuses a file whose triangles may be wrong without an extension that is not read.
pub(super) fn check_required(required: &[String]) -> Result<()> {
    let is_unknown = |name: &&String| {
        !READ.contains(&name.as_str())
            && !BESIDE_GEOMETRY.iter().any(|word| name.to_lowercase().contains(word))
    };
    required.iter().find(is_unknown).map_or(Ok(()), |name| {
        Err(Error::invalid(format!(
            "it requires the extension {name:.80}, which is not read: export it without that"
        )))
    })
}

pub(super) fn of_node<'a>(node: &'a Node, name: &str) -> Option<&'a Value> {
    node.extensions.as_ref()?.others.get(name)
}

pub(super) fn is_hidden(node: &Node) -> bool {
    of_node(node, "KHR_node_visibility").is_some_and(|extension| extension["visible"] == false)
}

/// By its factors alone: textures are never read. An opaque material's alpha means nothing.
pub(super) fn is_see_through(material: &Value) -> bool {
    const USUAL_CUTOFF: f64 = 0.5;
    let extensions = &material["extensions"];
    let metallic = material["pbrMetallicRoughness"]["baseColorFactor"][3].as_f64();
    let glossy = extensions["KHR_materials_pbrSpecularGlossiness"]["diffuseFactor"][3].as_f64();
    let alpha = glossy.or(metallic).unwrap_or(1.0);
    let least = match material["alphaMode"].as_str() {
        Some("BLEND") => OPAQUE_FROM,
        Some("MASK") => material["alphaCutoff"].as_f64().unwrap_or(USUAL_CUTOFF),
        _ => 0.0,
    };
    let transmission = extensions["KHR_materials_transmission"]["transmissionFactor"].as_f64().unwrap_or(0.0);
    alpha < least || 1.0 - transmission <= OPAQUE_FROM
}

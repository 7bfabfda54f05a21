//! Primitives under `KHR_draco_mesh_compression`.

use super::data::Data;
use super::document::damaged;
use crate::import::soup::Soup;
use crate::{Result, limits};
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use glam::Vec3;
use gltf::json::{Accessor, Index, buffer::View};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: Index<View>,
    attributes: Attributes,
}

/// Ids within the compressed mesh.
#[derive(Deserialize)]
struct Attributes {
    #[serde(rename = "POSITION")]
    position: u32,
}

/// `accessor` says how the positions are to be understood once they are unpacked.
pub(super) fn read(extension: &Value, accessor: Index<Accessor>, data: &mut Data) -> Result<Soup> {
    let Extension { buffer_view, attributes } = Extension::deserialize(extension).map_err(damaged)?;
    let divisor = data.divisor(accessor)? as f32;
    let allowed =
        DecodeLimits::default().with_max_faces(limits::TRIANGLES).with_max_decoded_bytes(limits::FILE_BYTES);
    let (mut packed, mut mesh) =
        (DecoderBuffer::new(data.view(buffer_view)?.0).with_limits(allowed), Mesh::new());
    let decoded = MeshDecoder::new().decode(&mut packed, &mut mesh);
    decoded.map_err(|cause| damaged(format!("a Draco mesh does not decode ({cause})")))?;
    limits::check("vertices", mesh.num_points() as u64, 3 * limits::TRIANGLES)?;
    let positions = mesh.attribute_by_unique_id(attributes.position);
    let positions =
        positions.ok_or_else(|| damaged("a Draco mesh has no positions"))?.read_f32s(mesh.num_points(), 3);
    let mut soup = Soup {
        positions: positions.chunks_exact(3).map(|position| Vec3::from_slice(position) / divisor).collect(),
        triangles: mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect(),
    };
    soup.drop_unused()?;
    Ok(soup)
}

//! glTF and GLB: the default scene's nodes and their triangles.

mod data;
mod document;
mod draco;
mod extensions;

use super::notes::Notes;
use super::objects::{Lineage, Node, Piece};
use super::scenery::{Reason, Sieve, Standing};
use super::sidecars::Sidecars;
use super::soup::Soup;
use crate::{Result, limits};
use data::Data;
use document::{Document, damaged, item};
use glam::{DMat4, DQuat, DVec3, Vec3};
use gltf::json::{self, Index, mesh::Mode, mesh::Semantic, validation::Checked};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use std::collections::HashMap;
use std::io::BufRead;
use std::rc::Rc;

/// A node that draws a mesh.
struct Placed<'a> {
    node: &'a json::Node,
    mesh: &'a json::Mesh,
    /// To the file's world.
    transform: DMat4,
    standing: Standing,
    lineage: Lineage,
}

/// Refuses too many triangles from the JSON alone, without keeping the buffers embedded in it.
pub(super) fn screen(mut file: impl BufRead, sieve: &mut Sieve) -> Result<()> {
    let preamble = match file.fill_buf().map_err(damaged)? {
        start if start.starts_with(b"glTF") => start.len().min(20),
        [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    };
    file.consume(preamble);
    // What does not parse here is left for `read` to describe.
    let document = Document::<IgnoredAny>::deserialize(&mut serde_json::Deserializer::from_reader(file));
    document.map_or(Ok(()), |document| document.check_size(&document.placed(sieve)?))
}

pub(super) fn read(bytes: &[u8], sidecars: Sidecars, sieve: &mut Sieve, notes: &mut Notes) -> Result<()> {
    let glb = match bytes {
        [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] => {
            return Err(damaged("its length is wrong"));
        }
        [b'g', b'l', b'T', b'F', ..] => Some(gltf::Glb::from_slice(bytes).map_err(damaged)?),
        _ => None,
    };
    let document = Document::parse(glb.as_ref().map_or(bytes, |glb| &glb.json))?;
    extensions::check_required(&document.extensions_required)?;
    let placed = document.placed(sieve)?;
    document.check_size(&placed)?;
    if document.scenes.len() > 1 {
        let (index, count) = (document.scene.unwrap_or(0) + 1, document.scenes.len());
        notes.tell(
            None,
            format!("The file has {count} scenes, and only its default, number {index}, is read."),
        );
    }

    // Wrapped again, so that what it lends may live only as long as the document.
    let sidecars: Sidecars = &|path| sidecars(path);
    let mut data = Data::new(&document, glb.as_ref().and_then(|glb| glb.bin.as_deref()), sidecars);
    let mut shapes_by_mesh = HashMap::new();
    for Placed { node, mesh, transform, standing, lineage } in placed {
        let shapes: &mut Vec<Rc<Soup>> = shapes_by_mesh.entry(std::ptr::from_ref(mesh)).or_default();
        let places = instances(node, &mut data)?.into_iter().map(|instance| transform * instance).collect();
        let node = Rc::new(Node { lineage, places });
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            if index == shapes.len() {
                shapes.push(read_primitive(primitive, &mut data)?.into());
            }
            let material =
                primitive.material.map_or(&Value::Null, |index| &document.materials[index.value()]);
            let standing = sieve.with_name(&standing, material["name"].as_str());
            sieve.add(
                standing.because(Reason::SeeThrough, extensions::is_see_through(material)),
                Piece { node: node.clone(), shape: shapes[index].clone() },
            )?;
        }
    }
    Ok(())
}

impl<Buffers> Document<Buffers> {
    /// Walks the scene, without recursion, since a hierarchy can be as deep as the file is long.
    fn placed(&self, sieve: &mut Sieve) -> Result<Vec<Placed<'_>>> {
        let roots = match self.scenes.get(self.scene.unwrap_or(0)) {
            Some(scene) => scene.nodes.clone(),
            None => {
                let children = self.nodes.iter().flat_map(|node| node.children.iter().flatten());
                let children: std::collections::BTreeSet<usize> = children.map(Index::value).collect();
                (0..self.nodes.len())
                    .filter(|n| !children.contains(n))
                    .map(|n| Index::new(n as u32))
                    .collect()
            }
        };
        let mut stack: Vec<_> = roots
            .into_iter()
            .rev()
            .map(|index| (index, DMat4::IDENTITY, Standing::default(), Lineage::default()))
            .collect();
        let (mut placed, mut seen) = (Vec::new(), vec![false; self.nodes.len()]);
        while let Some((index, parent, inherited, lineage)) = stack.pop() {
            let node = item(&self.nodes, index, "node")?;
            if std::mem::replace(&mut seen[index.value()], true) {
                return Err(damaged(format!("node {index} is its own ancestor, or has two parents")));
            }
            let Some(standing) = sieve.enter(&inherited, node.name.as_deref()) else { continue };
            let standing = standing.because(Reason::Hidden, extensions::is_hidden(node));
            let (transform, lineage) = (parent * local_transform(node), lineage.child(node.name.as_deref()));
            stack.extend(
                node.children
                    .iter()
                    .flatten()
                    .rev()
                    .map(|&child| (child, transform, standing.clone(), lineage.clone())),
            );
            if let Some(mesh) = node.mesh.map(|mesh| item(&self.meshes, mesh, "mesh")).transpose()?
                && let Some(standing) = sieve.enter_mesh(&standing, mesh.name.as_deref())
            {
                let standing = standing.because(Reason::Skinned, node.skin.is_some());
                let lineage = lineage.child(mesh.name.as_deref().filter(|_| !lineage.is_named()));
                placed.push(Placed { node, mesh, transform, standing, lineage });
            }
        }
        Ok(placed)
    }

    /// Counts triangles and vertices from the accessors' declared lengths, before any is read.
    fn check_size(&self, placed: &[Placed]) -> Result<()> {
        let length = |index| Ok(item(&self.accessors, index, "accessor")?.count.0);
        let (mut triangles, mut vertices) = (0_u64, 0_u64);
        for Placed { node, mesh, .. } in placed {
            let attributes = instance_attributes(node);
            let copies = attributes.into_iter().flatten().map(length).collect::<Result<Vec<u64>>>()?;
            let copies = copies.into_iter().max().unwrap_or(1);
            limits::check("instances", copies, limits::TRIANGLES)?;
            for primitive in &mesh.primitives {
                let Some(positions) = position_accessor(primitive) else { continue };
                let corners = length(primitive.indices.unwrap_or(positions))?;
                let count = match primitive.mode {
                    Checked::Valid(Mode::Triangles) => corners / 3,
                    _ => corners.saturating_sub(2),
                };
                triangles = triangles.saturating_add(count.saturating_mul(copies.max(1)));
                // Primitives can share one large accessor, of which each keeps only what it uses.
                vertices = vertices.max(length(positions)?);
            }
            limits::check("triangles", triangles, limits::TRIANGLES)?;
        }
        limits::check("vertices", vertices, 3 * limits::TRIANGLES)
    }
}

fn local_transform(node: &json::Node) -> DMat4 {
    if let Some(matrix) = node.matrix {
        return DMat4::from_cols_array(&matrix.map(f64::from));
    }
    let vector = |values: Option<[f32; 3]>, default| values.map_or(default, |v| Vec3::from(v).as_dvec3());
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |q| unit_quaternion(q.0.map(f64::from)));
    DMat4::from_scale_rotation_translation(
        vector(node.scale, DVec3::ONE),
        rotation,
        vector(node.translation, DVec3::ZERO),
    )
}

fn unit_quaternion(values: [f64; 4]) -> DQuat {
    glam::DVec4::from(values).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

/// The accessors for translation, rotation and scale under `EXT_mesh_gpu_instancing`.
fn instance_attributes(node: &json::Node) -> [Option<Index<json::Accessor>>; 3] {
    let extension = extensions::of_node(node, "EXT_mesh_gpu_instancing");
    ["TRANSLATION", "ROTATION", "SCALE"]
        .map(|name| Some(Index::new(extension?["attributes"][name].as_u64()? as u32)))
}

fn instances(node: &json::Node, data: &mut Data) -> Result<Vec<DMat4>> {
    let [translation, rotation, scale] = instance_attributes(node);
    if translation.or(rotation).or(scale).is_none() {
        return Ok(vec![DMat4::IDENTITY]);
    }
    let translations = translation.map_or(Ok(Vec::new()), |index| data.floats::<3>(index))?;
    let rotations = rotation.map_or(Ok(Vec::new()), |index| data.floats::<4>(index))?;
    let scales = scale.map_or(Ok(Vec::new()), |index| data.floats::<3>(index))?;
    let transforms = (0..translations.len().max(rotations.len()).max(scales.len())).map(|n| {
        DMat4::from_scale_rotation_translation(
            scales.get(n).map_or(DVec3::ONE, |v| v.map(f64::from).into()),
            rotations.get(n).map_or(DQuat::IDENTITY, |q| unit_quaternion(q.map(f64::from))),
            translations.get(n).map_or(DVec3::ZERO, |v| v.map(f64::from).into()),
        )
    });
    Ok(transforms.collect())
}

/// The positions of a primitive that has triangles; points and lines block nothing.
fn position_accessor(primitive: &json::mesh::Primitive) -> Option<Index<json::Accessor>> {
    let solid =
        matches!(primitive.mode, Checked::Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan));
    primitive.attributes.get(&Checked::Valid(Semantic::Positions)).copied().filter(|_| solid)
}

fn read_primitive(primitive: &json::mesh::Primitive, data: &mut Data) -> Result<Soup> {
    let Some(accessor) = position_accessor(primitive) else { return Ok(Soup::default()) };
    let packed = primitive.extensions.as_ref().and_then(|all| all.others.get("KHR_draco_mesh_compression"));
    if let Some(extension) = packed.filter(|_| !data.is_stored(accessor)) {
        return draco::read(extension, accessor, data);
    }
    let all = data.positions(accessor)?;
    let mut corners = match primitive.indices {
        Some(indices) => data.indices(indices)?,
        None => (0..all.len() as u32).collect(),
    };
    let (Some(&first), Some(&last)) = (corners.iter().min(), corners.iter().max()) else {
        return Ok(Soup::default());
    };
    let positions = all.get(first as usize..=last as usize);
    let positions =
        positions.ok_or_else(|| damaged(format!("a triangle uses vertex {last} of {}", all.len())))?.to_vec();
    corners.iter_mut().for_each(|corner| *corner -= first);
    let triangles = match primitive.mode {
        Checked::Valid(Mode::TriangleStrip) => {
            corners.windows(3).enumerate().map(|(n, c)| [c[0], c[1 + n % 2], c[2 - n % 2]]).collect()
        }
        Checked::Valid(Mode::TriangleFan) => {
            corners.windows(2).skip(1).map(|c| [c[0], c[1], corners[0]]).collect()
        }
        _ => corners.as_chunks().0.to_vec(),
    };
    let mut soup = Soup { positions, triangles };
    soup.drop_unused()?;
    Ok(soup)
}

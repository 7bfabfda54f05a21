//! A level's objects in its file: each model once, and a placing and names for each object.

use super::tables::{Head, Writer, damaged};
use crate::level::mesh::Mesh;
use crate::level::object::Object;
use crate::{Result, limits};
use glam::Affine3A;
use std::collections::HashMap;
use std::sync::Arc;

/// Words in an object's row: its model, its name, the node that it is part of, and its transform.
const OBJECT_WORDS: u32 = 15;
/// Named nodes that an object can be part of, one within another.
const DEEPEST: usize = 256;

/// Names as a tree. Node 0 is the root, and each other has a parent before it and a name.
#[derive(Default)]
struct Nodes<'a> {
    numbers: HashMap<(u32, &'a str), u32>,
    /// The parent and the name's length, for each node from 1.
    rows: Vec<u32>,
    text: Vec<u8>,
}

impl<'a> Nodes<'a> {
    fn child(&mut self, parent: u32, name: &'a str) -> u32 {
        *self.numbers.entry((parent, name)).or_insert_with(|| {
            self.rows.extend([parent, name.len() as u32]);
            self.text.extend(name.as_bytes());
            self.rows.len() as u32 / 2
        })
    }
}

pub(super) fn write(objects: &[&Object], out: &mut Writer) {
    let (mut models, mut sizes, mut positions, mut indices) =
        (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut nodes, mut rows) = (Nodes::default(), Vec::new());
    for object in objects {
        let model = *models.entry(object.model_id()).or_insert_with(|| {
            let Mesh { positions: corners, triangles } = object.model();
            sizes.extend([corners.len() as u32, triangles.len() as u32]);
            positions.extend_from_slice(bytemuck::cast_slice(corners));
            indices.extend_from_slice(triangles.as_flattened());
            sizes.len() as u32 / 2 - 1
        });
        let parent = object.parents().iter().take(DEEPEST).fold(0, |parent, name| nodes.child(parent, name));
        rows.extend([model, nodes.child(0, object.name()), parent]);
        rows.extend(object.transform().to_cols_array().map(f32::to_bits));
    }
    nodes.text.resize(nodes.text.len().next_multiple_of(4), 0);
    let text: Vec<u32> = nodes.text.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    for (table, width) in
        [(sizes, 2), (positions, 3), (indices, 3), (rows, OBJECT_WORDS), (nodes.rows, 2), (text, 1)]
    {
        out.words([table.len() as u32 / width]);
        out.table(&table, width);
    }
}

pub(super) fn read(mut head: Head) -> Result<Vec<Object>> {
    let [models, corners, triangles, objects, nodes, text] = head.words()?;
    limits::check("objects", objects.max(models).into(), limits::OBJECTS)?;
    limits::check("triangles", triangles.into(), limits::TRIANGLES)?;
    limits::check("named nodes", nodes.into(), 4 * limits::OBJECTS)?;
    let tables = [[2, models], [3, corners], [3, triangles], [OBJECT_WORDS, objects], [2, nodes], [1, text]];
    let [sizes, positions, indices, rows, nodes, text] = head.unpack(tables)?;

    let (mut positions, mut indices) = (bytemuck::cast_slice(&positions), bytemuck::cast_slice(&indices));
    let model = |&[corners, triangles]: &[u32; 2]| {
        let corners = positions.split_off(..corners as usize).ok_or_else(damaged)?;
        let triangles = indices.split_off(..triangles as usize).ok_or_else(damaged)?;
        Object::new("", Mesh { positions: corners.to_vec(), triangles: triangles.to_vec() })
    };
    let models: Vec<Object> = sizes.as_chunks().0.iter().map(model).collect::<Result<_>>()?;
    let paths = read_paths(nodes.as_chunks().0, &text)?;
    let object = |row: &[u32]| {
        let [name, parents] = [row[1], row[2]].map(|node| paths.get(node as usize).ok_or_else(damaged));
        let transform = Affine3A::from_cols_slice(bytemuck::cast_slice(&row[3..]));
        let model = models.get(row[0] as usize).ok_or_else(damaged)?;
        Ok(model.instance(name?.last().ok_or_else(damaged)?, transform)?.within(parents?.clone()))
    };
    rows.chunks_exact(OBJECT_WORDS as usize).map(object).collect()
}

/// For each node, the names from the root down to it.
fn read_paths(nodes: &[[u32; 2]], text: &[u32]) -> Result<Vec<Arc<[Arc<str>]>>> {
    let text: Vec<u8> = text.iter().flat_map(|word| word.to_le_bytes()).collect();
    let (mut text, mut paths) = (&text[..], vec![Arc::<[Arc<str>]>::default()]);
    for &[parent, length] in nodes {
        let name = text
            .split_off(..length as usize)
            .and_then(|name| str::from_utf8(name).ok())
            .ok_or_else(damaged)?;
        let above = paths.get(parent as usize).filter(|above| above.len() < DEEPEST).ok_or_else(damaged)?;
        paths.push(above.iter().cloned().chain([name.into()]).collect());
    }
    Ok(paths)
}

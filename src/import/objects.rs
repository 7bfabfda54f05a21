//! From the pieces of meshes to named objects, of which those with the same triangles share one model.

use super::notes::Notes;
use super::soup::Soup;
use crate::level::Object;
use crate::{Result, limits};
use glam::{Affine3A, DMat4, Vec3};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Named ancestors that an object remembers, since a hierarchy can be as deep as its file is long.
const MOST_PARENTS: usize = 32;
/// Metres from which 32-bit floats are coarser than a tenth of a millimetre.
const PRECISE_WITHIN: f64 = 1000.0;

/// A node's name, or else that of its nearest named ancestor, and the named nodes above that.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Lineage {
    name: Arc<str>,
    parents: Arc<[Arc<str>]>,
}

impl Lineage {
    pub fn child(&self, name: Option<&str>) -> Self {
        let Some(name) = name.filter(|name| !name.is_empty()) else { return self.clone() };
        let own = self.is_named().then_some(&self.name);
        let parents = self.parents.iter().chain(own).take(MOST_PARENTS).cloned().collect();
        Self { name: name.into(), parents }
    }

    pub fn is_named(&self) -> bool {
        !self.name.is_empty()
    }
}

/// A node that draws something.
pub(super) struct Node {
    pub lineage: Lineage,
    /// From its own space to its file's, for each copy of it.
    pub places: Vec<DMat4>,
}

/// Those of a node's triangles that have one material.
pub(super) struct Piece {
    pub node: Rc<Node>,
    pub shape: Rc<Soup>,
}

impl Piece {
    /// The triangles of all its copies, in its file's space.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let Soup { positions, triangles } = &*self.shape;
        self.node.places.iter().flat_map(move |place| {
            let placed = move |index: u32| place.transform_point3(positions[index as usize].as_dvec3());
            triangles.iter().map(move |triangle| triangle.map(|index| placed(index).as_vec3()))
        })
    }
}

/// An object for each copy of each node, which `to_world` takes from its file's space to the level's.
/// The copies of the node `tree` are `tree[0]`, `tree[1]` and so on, and are parts of it.
pub(super) fn assemble(pieces: &[Piece], to_world: DMat4, notes: &mut Notes) -> Result<Vec<Object>> {
    let nodes = by_node(pieces);
    let count: u64 = nodes.iter().map(|(node, _)| node.places.len() as u64).sum();
    if count > limits::OBJECTS {
        let limit = limits::OBJECTS;
        notes.warn(
            None,
            format!("{count} objects is over the limit of {limit}, so they are joined, with no names."),
        );
        let mut all = Soup::default();
        for Piece { node, shape } in pieces {
            node.places.iter().for_each(|&place| all.append(shape, to_world * place));
        }
        return Ok(vec![Object::new("", all.into_mesh())?]);
    }
    let (mut models, mut objects) = (HashMap::new(), Vec::new());
    for (node, shapes) in nodes {
        let key: Vec<_> = shapes.iter().map(|&shape| std::ptr::from_ref(shape)).collect();
        let model = models.entry(key).or_insert_with(|| object_of("", &shapes, DMat4::IDENTITY).ok());
        for (index, &place) in node.places.iter().enumerate() {
            let is_copy = node.places.len() > 1 && node.lineage.is_named();
            let copy = is_copy.then(|| format!("{}[{index}]", node.lineage.name));
            let (Lineage { name, parents }, place) = (node.lineage.child(copy.as_deref()), to_world * place);
            let object = match model.as_ref().filter(|model| is_placed_precisely(model, place)) {
                Some(model) => model.instance(&name, affine(place)),
                None => object_of(&name, &shapes, place),
            };
            objects.push(object?.within(parents));
        }
    }
    Ok(objects)
}

/// `matrix` without its last row.
pub(super) fn affine(matrix: DMat4) -> Affine3A {
    let [x, y, z, origin] = [0, 1, 2, 3].map(|column| matrix.col(column).truncate().as_vec3a());
    Affine3A::from_cols(x, y, z, origin)
}

/// Each node with its shapes, in the order of their first pieces.
fn by_node(pieces: &[Piece]) -> Vec<(&Node, Vec<&Soup>)> {
    let (mut nodes, mut numbers) = (Vec::<(&Node, Vec<&Soup>)>::new(), HashMap::new());
    for Piece { node, shape } in pieces {
        let number = *numbers.entry(Rc::as_ptr(node)).or_insert_with(|| {
            nodes.push((node, Vec::new()));
            nodes.len() - 1
        });
        nodes[number].1.push(shape);
    }
    nodes
}

fn object_of(name: &str, shapes: &[&Soup], place: DMat4) -> Result<Object> {
    let mut all = Soup::default();
    shapes.iter().for_each(|shape| all.append(shape, place));
    Object::new(name, all.into_mesh())
}

/// Whether 32-bit floats are enough to put `model` at `place`. They are not for a model that lies far
/// from its own origin, as a survey's does, and that its node brings back.
fn is_placed_precisely(model: &Object, place: DMat4) -> bool {
    let middle = model.bounds().min.midpoint(model.bounds().max).as_dvec3();
    place.transform_vector3(middle).length() <= PRECISE_WITHIN + 2.0 * place.transform_point3(middle).length()
}

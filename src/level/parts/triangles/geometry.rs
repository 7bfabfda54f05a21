//! The triangles of a level that is only meshes, and rays against them.
//!
//! The objects that a level is made with are **merged** under one tree, which is the fastest to trace and is never
//! built again: one that goes is only marked as gone. Those that edits add are **loose**, each under its model's
//! tree, and so are instances if there are many. Both kinds are tested in the world, so no answer tells them apart.

use super::heights::Heights;
use crate::level::bounds::{Bounds, Rect};
use crate::level::mesh::Mesh;
use crate::level::object::Object;
use crate::level::objects::{Differences, Instance, Objects, Places};
use crate::level::paged::Paged;
use crate::level::tracer::{Tracer, cross, end_of};
use crate::{Error, Result, limits};
use glam::{Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// Instances of shared models are merged too if they have no more triangles in all, which take about 7 MB.
const MOST_COPIED: usize = 1 << 16;

/// What all versions of a level share.
struct Merged {
    /// By their serials; `None` for a loose one.
    objects: Vec<Option<Object>>,
    tree: OnceLock<Option<Tree>>,
}

pub(super) struct Tree {
    pub tracer: Tracer,
    /// The serial of the object of each triangle, in the tracer's order.
    pub owners: Vec<u32>,
}

impl Merged {
    /// `None` if all are loose.
    #[inline]
    fn tree(&self) -> Option<&Tree> {
        let build = || {
            let (mut mesh, mut owners) = (Mesh { positions: Vec::new(), triangles: Vec::new() }, Vec::new());
            for (object, serial) in self.objects.iter().zip(0..) {
                object.iter().for_each(|it| it.append_to(&mut mesh.positions, &mut mesh.triangles));
                owners.resize(mesh.triangles.len(), serial);
            }
            let tracer = (!owners.is_empty()).then(|| Tracer::new(&mesh))?;
            Some(Tree { owners: tracer.numbers().iter().map(|&it| owners[it as usize]).collect(), tracer })
        };
        self.tree.get_or_init(build).as_ref()
    }
}

pub(in crate::level) struct Geometry {
    /// All that there are now.
    pub objects: Objects,
    /// Whether it was given as one mesh and not edited, so that it has no objects to speak of.
    pub is_plain_mesh: bool,
    area: Rect,
    heights: Heights,
    merged: Arc<Merged>,
    /// Whether each merged object has gone, by its serial; `None` until one has.
    gone: Option<Paged<bool>>,
    loose: Places,
    /// How many are loose, and how many of those reach out of `area`.
    loose_count: usize,
    overhanging: usize,
    /// All triangles in one list, for a host that asks.
    mesh: OnceLock<Mesh>,
}

impl Geometry {
    pub fn of_mesh(mesh: Mesh) -> Result<Self> {
        Ok(Self { is_plain_mesh: true, ..Self::of_objects(&[Object::of_mesh("", mesh)?], None)? })
    }

    /// There must be one. They are a level over `area`, or wherever they reach.
    pub fn of_objects(all: &[Object], area: Option<Rect>) -> Result<Self> {
        let triangles = |object: &Object| object.model().triangles.len();
        limits::check("triangles", all.iter().map(|it| triangles(it) as u64).sum(), limits::TRIANGLES)?;
        let area = area
            .or_else(|| all.iter().map(|it| it.tight_bounds().rect()).reduce(Rect::with))
            .ok_or_else(no_ground)?;
        let mut uses = HashMap::<_, u32>::new();
        all.iter().for_each(|object| *uses.entry(object.model_id()).or_default() += 1);
        let is_shared = |object: &&Object| uses[&object.model_id()] > 1;
        let merges_all = all.iter().filter(is_shared).map(triangles).sum::<usize>() <= MOST_COPIED;
        let merged = all.iter().map(|object| (merges_all || !is_shared(&object)).then(|| object.clone()));
        let none = Self {
            objects: Objects::new(area),
            is_plain_mesh: false,
            area,
            heights: Heights::NONE,
            merged: Arc::new(Merged { objects: merged.collect(), tree: OnceLock::new() }),
            gone: None,
            loose: Places::new(area),
            loose_count: 0,
            overhanging: 0,
            mesh: OnceLock::new(),
        };
        none.replaced(&[], all)
    }

    /// Itself over the same area, after some objects have gone and others have come.
    pub fn replaced(&self, gone: &[Object], new: &[Object]) -> Result<Self> {
        let objects = self.objects.replaced(gone, new)?;
        if objects.count == 0 {
            return Err(no_ground());
        }
        let Differences { mut gone, mut new } = objects.differences(&self.objects);
        let mut heights = self.heights;
        new.iter().for_each(|it| heights.add(&it.object));
        gone.iter().for_each(|it| heights.remove(&it.object));
        if !heights.is_known() {
            heights = Heights::NONE;
            objects.for_each(|it| heights.add(&it.object));
        }
        let (mut marks, mut loose) = (self.gone.clone(), self.loose.clone());
        for instance in gone.extract_if(.., |it| self.is_merged(it)) {
            let none = || Paged::new(&vec![false; self.first_count()]);
            marks.get_or_insert_with(none).set(instance.serial as usize, true);
        }
        new.retain(|it| !self.is_merged(it));
        loose.remove(&gone);
        new.iter().for_each(|it| loose.insert(it));
        let overhangs = |it: &&Arc<Instance>| {
            !(self.area.contains(it.bounds.min.xz()) && self.area.contains(it.bounds.max.xz()))
        };
        Ok(Self {
            objects,
            is_plain_mesh: false,
            area: self.area,
            heights,
            merged: self.merged.clone(),
            gone: marks,
            loose,
            loose_count: self.loose_count + new.len() - gone.len(),
            overhanging: self.overhanging + new.iter().filter(overhangs).count()
                - gone.iter().filter(overhangs).count(),
            mesh: OnceLock::new(),
        })
    }

    pub fn bounds(&self) -> Bounds {
        let [low, high] = self.heights.range();
        self.area.between(low, high)
    }

    pub fn mesh(&self) -> &Mesh {
        if let (true, [Some(whole)]) = (self.is_plain_mesh, &self.merged.objects[..]) {
            return whole.model();
        }
        self.mesh.get_or_init(|| {
            let mut mesh = Mesh { positions: Vec::new(), triangles: Vec::new() };
            self.objects
                .all()
                .iter()
                .for_each(|it| it.object.append_to(&mut mesh.positions, &mut mesh.triangles));
            mesh
        })
    }

    /// That of the merged objects, those that have gone too.
    #[inline]
    pub(super) fn tree(&self) -> Option<&Tree> {
        self.merged.tree()
    }

    /// The objects that the level was made with, which have the first serials.
    pub fn first_count(&self) -> usize {
        self.merged.objects.len()
    }

    pub fn is_merged(&self, instance: &Instance) -> bool {
        self.merged.objects.get(instance.serial as usize).is_some_and(Option::is_some)
    }

    /// Whether the merged object with this serial has gone.
    #[inline]
    pub fn has_lost(&self, serial: usize) -> bool {
        self.gone.as_ref().is_some_and(|gone| gone[serial])
    }

    /// Whether the triangle at a place in the merged tree is still there.
    #[inline]
    fn remains(&self, tree: &Tree, place: usize) -> bool {
        self.gone.is_none() || !self.has_lost(tree.owners[place] as usize)
    }

    /// Whether `test` holds for a triangle of a loose object that the segment may cross.
    #[inline]
    fn any_loose_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut([Vec3; 3]) -> bool) -> bool {
        if self.loose_count == 0 {
            return false;
        }
        let mut test = |it: &Instance| it.any_triangle_along(from, to, &mut test);
        if self.overhanging == 0 || (self.area.contains(from.xz()) && self.area.contains(to.xz())) {
            return self.loose.any_met(from, to, test);
        }
        // Outside the level there are no buckets to walk through.
        let mut found = false;
        self.loose
            .over(Bounds { min: from.min(to), max: from.max(to) }.rect(), |it| found = found || test(it));
        found
    }

    /// Whether the segment crosses a triangle at a point that `solid` accepts.
    pub fn blocks(&self, from: Vec3, to: Vec3, solid: impl Fn(Vec3) -> bool) -> bool {
        let in_tree = |tree: &Tree| {
            tree.tracer.blocks(from, to, |point, place| self.remains(tree, place) && solid(point))
        };
        let stops = |t: f32| t < end_of(from, to) && solid(from + (to - from) * t);
        self.tree().is_some_and(in_tree)
            || self.any_loose_along(from, to, |triangle| cross(from, to - from, triangle).is_some_and(stops))
    }

    /// The fraction of the segment at the nearest crossing that `solid` accepts.
    pub fn hit(&self, from: Vec3, to: Vec3, solid: impl Fn(Vec3) -> bool) -> Option<f32> {
        let along = to - from;
        let in_tree = |tree: &Tree| {
            tree.tracer.nearest(from, along, |point, place| self.remains(tree, place) && solid(point))
        };
        let mut nearest = self.tree().and_then(in_tree).map(|(fraction, _)| fraction);
        self.any_loose_along(from, to, |triangle| {
            let is_nearer = |&t: &f32| t < nearest.unwrap_or(1.0) && solid(from + along * t);
            nearest = cross(from, along, triangle).filter(is_nearer).or(nearest);
            false
        });
        nearest
    }

    /// Visits at least those triangles that reach into `bounds`.
    pub fn triangles_in(&self, bounds: Bounds, mut visit: impl FnMut([Vec3; 3])) {
        if let Some(tree) = self.tree() {
            tree.tracer.within(bounds, |triangle, place| {
                if self.remains(tree, place) {
                    visit(triangle);
                }
            });
        }
        if self.loose_count > 0 {
            self.loose.over(bounds.rect(), |it| it.triangles_in(bounds, &mut visit));
        }
    }
}

fn no_ground() -> Error {
    Error::invalid("that would remove all of the level, and leave no ground")
}

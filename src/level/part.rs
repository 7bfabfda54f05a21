//! The one interface to everything that can be stood on or blocks sight.
//!
//! A new kind of part is a file in `parts/` that implements [`Part`], and a snippet in `shaders/parts/`.
//! Most methods have a default that says "not me", so a part writes only what it does.

use super::bounds::{Bounds, Rect};
use super::breaches::Cut;
use super::columns::Barriers;
use super::objects::Objects;
use super::raster::Raster;
use super::shadow::{Shadow, ShadowView};
use super::sweep::{BakeSweep, HEIGHT_BATCH, HeightBounds, LiveRay, LiveView, SweepPlan};
use super::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use super::upload::{Ledger, Upload};
use super::voxels::TriangleVisitor;
use crate::math::in_order;
use crate::spans::Spans;
use glam::{Vec2, Vec3};
use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What the rest of the library may know about a part, or about all of a level's together. Code
/// chooses its way by these, and never by the kind of part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Properties {
    /// Whether it is made of upright [faces](Part::faces_in). Their shadows are cast from a viewer's
    /// exact position, so sight never leaks through them.
    pub has_faces: bool,
    /// Whether no map holds its shadows, and no [region](super::Columns::region) its walls. Its shadows are
    /// [cast](Part::cast_shadows) from each viewer's exact eye, and only a ray tells that it hides no target.
    pub is_unmapped: bool,
    /// Whether no map holds its faces, which may be thin, and may open. Only a ray tells that they hide no target.
    pub has_unmapped_faces: bool,
    /// Metres across its thinnest obstacle that a map holds and that has no faces; infinite if there is none.
    /// Shadows of
    /// those come from a sweep, which can pass through one that is thin.
    pub thinnest: f32,
    /// Whether its ground has steps and overhangs, so that only a ray finds its exact height.
    pub is_stepped: bool,
    /// Whether its ground is a layer of upper floors, which other parts may lie above or below.
    pub is_upper: bool,
    /// Whether a [breach](Part::breach) changes it.
    pub is_breachable: bool,
    /// Triangles that it [becomes](Part::triangulate), at least.
    pub triangles: u64,
}

impl Properties {
    /// Of a part that hides nothing.
    pub const NONE: Self = Self {
        has_faces: false,
        is_unmapped: false,
        has_unmapped_faces: false,
        thinnest: f32::INFINITY,
        is_stepped: false,
        is_upper: false,
        is_breachable: false,
        triangles: 0,
    };

    /// Of two parts together.
    pub fn with(self, other: Self) -> Self {
        Self {
            has_faces: self.has_faces || other.has_faces,
            is_unmapped: self.is_unmapped || other.is_unmapped,
            has_unmapped_faces: self.has_unmapped_faces || other.has_unmapped_faces,
            thinnest: self.thinnest.min(other.thinnest),
            is_stepped: self.is_stepped || other.is_stepped,
            is_upper: self.is_upper || other.is_upper,
            is_breachable: self.is_breachable || other.is_breachable,
            triangles: self.triangles + other.triangles,
        }
    }

    /// Whether a map holds all its shadows.
    pub fn is_mapped(&self) -> bool {
        !self.is_unmapped && !self.has_unmapped_faces
    }

    /// Whether faces are all that hides anything, so that every shadow can be cast exactly.
    pub fn has_only_faces(&self) -> bool {
        self.thinnest == f32::INFINITY
    }

    /// Whether no obstacle is thin enough for an obstacle offset of `offset` metres to cross it. Drawn
    /// sight then needs a ray only to enter another [region](super::Columns::region).
    pub fn is_thicker_than(&self, offset: f32) -> bool {
        self.thinnest > 0.0 && self.thinnest >= offset
    }
}

/// An upright rectangle. Its back is the side of `(to - from).perp()`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Face {
    pub from: Vec2,
    pub to: Vec2,
    /// World Y. One that stands on the ground has no lower edge.
    pub bottom: f32,
    pub top: f32,
    /// `None` if a solid lies at its back.
    pub sheet: Option<Sheet>,
}

impl Face {
    /// The side of a solid that stands on the ground.
    pub fn of_solid(from: Vec2, to: Vec2, top: f32) -> Self {
        Self { from, to, bottom: f32::NEG_INFINITY, top, sheet: None }
    }
}

/// How a face with open ground on both sides blocks sight.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sheet {
    /// Only from its back.
    pub is_one_way: bool,
    /// Only if another veil is nearer.
    pub is_veil: bool,
}

/// Where a flat line meets a face that casts a shadow along it.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(feature = "export"), expect(dead_code))]
pub(crate) struct FaceCrossing {
    pub fraction: f32,
    /// World Y.
    pub bottom: f32,
    pub top: f32,
}

/// A part as the command and the page tell a user of it.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Description {
    /// What the group of options that it was read with is called, such as "Heightmap".
    pub name: &'static str,
    /// Its size in words, such as "257 × 257 samples".
    pub size: String,
    /// Its figures, by their keys in `fogline info --json`.
    pub figures: Vec<(&'static str, serde_json::Value)>,
}

/// One part of a level. Each hides what it hides, whatever the others do. The first part of a level
/// is its ground, and only that one is asked about ground. Clones must be cheap.
pub(crate) trait Part: Any + Send + Sync + RefUnwindSafe + dyn_clone::DynClone {
    fn properties(&self) -> Properties;

    /// The box that holds it.
    fn bounds(&self) -> Bounds;

    /// `None` for a part that a user did not give.
    fn describe(&self) -> Option<Description> {
        None
    }

    // Ground

    /// World Y of the ground at a point within the bounds; `None` over a hole.
    fn ground(&self, _point: Vec2) -> Option<f32> {
        None
    }

    /// Roughly the same, as fast as can be; NaN over a hole. Outside, it is the nearest edge's.
    fn rough_ground(&self, _point: Vec2) -> f32 {
        f32::NAN
    }

    /// The rough ground at `from + step * n`, for the next few `n` from `first` on.
    fn rough_ground_along(&self, from: Vec2, step: Vec2, first: u32) -> [f32; HEIGHT_BATCH] {
        std::array::from_fn(|next| self.rough_ground(from + step * (first + next as u32) as f32))
    }

    /// The rough ground at `from + step * n`, for as many `n` from 0 on as `heights` holds.
    fn rough_grounds(&self, from: Vec2, step: Vec2, heights: &mut [f32]) {
        (0_u16..).zip(heights).for_each(|(index, y)| *y = self.rough_ground(from + step * f32::from(index)));
    }

    /// Conservative bounds on the rough ground under `area`.
    fn ground_bounds(&self, area: Rect) -> HeightBounds {
        let Bounds { min, max } = self.bounds();
        HeightBounds { area, low: min.y, high: max.y, bend: 0.0 }
    }

    /// Every height at `point` that could be stood on, lowest first; `None` if there is only the ground.
    fn floors(&self, _point: Vec2) -> Option<Vec<f32>> {
        None
    }

    /// World Y of its top, where it is a wall that covers the ground at `point`.
    fn wall_at(&self, _point: Vec2) -> Option<f32> {
        None
    }

    // Rays

    /// The fraction of the segment at which it first meets the part.
    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32>;

    /// Whether it lies between two points. A point that rests on it is not hidden by it.
    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.hit(from, to).is_some()
    }

    /// Whether it hides `target` from `eye`. Rounding never makes that differ from the other way round.
    #[inline]
    fn hides(&self, eye: Vec3, target: Vec3) -> bool {
        let (from, to) = in_order(eye, target);
        self.blocks(from, to)
    }

    /// Adds its surfaces over the triangulation's area.
    fn triangulate(&self, _out: &mut Triangulation) {}

    /// Visits at least those of its triangles that reach into a box, as they face in the world. Breaches are not
    /// taken out.
    fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        let mut out = Triangulation::new(bounds.rect(), None);
        self.triangulate(&mut out);
        out.triangles.iter().for_each(|corners| visit(corners.map(|index| out.positions[index as usize])));
    }

    // Regions and breaches

    /// Columns that are fine enough to tell where it divides the ground.
    fn raster(&self) -> Option<Raster> {
        None
    }

    /// Marks where it divides the ground: its walls, steps and holes.
    fn mark_barriers(&self, _barriers: &mut Barriers) {}

    /// Takes out what a breach destroys.
    fn breach(&mut self, _cut: Cut) {}

    // Edits

    /// The named objects that it is made of.
    fn objects(&self) -> Option<&Objects> {
        None
    }

    /// Adds the areas in which edits have made it differ from another version of itself, or from none.
    fn changes_since(&self, _before: Option<&dyn Part>, _areas: &mut Vec<Rect>) {}

    /// Whether a bake rounds heights as it does for another version, so that tiles far from what differs stay.
    fn bakes_on_the_scale_of(&self, _before: &dyn Part) -> bool {
        true
    }

    // Sweeping

    /// The steps that a map needs in `range` metres to hold its shadows, with cells of `cell_size`.
    fn steps_needed(&self, _range: f32, _cell_size: f32) -> f32 {
        0.0
    }

    /// Prepares to bake its shadows on `ground`; `None` if a map holds none of them.
    fn bake_sweep(&self, _plan: &SweepPlan, _ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        None
    }

    /// Adds its faces in `area`. Areas that follow the [raster](Self::raster) and do not overlap share no face.
    fn faces_in(&self, _area: Rect, _faces: &mut Vec<Face>) {}

    /// Adds where an eye at `from` meets its [unmapped faces](Properties::has_unmapped_faces) on the way to `to`.
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    fn cross_faces(&self, _from: Vec2, _to: Vec2, _crossings: &mut Vec<FaceCrossing>) {}

    /// The directions in which [`sweep_live`](Self::sweep_live) should look; 1 if it would hide nothing.
    fn live_directions(&self, _view: &LiveView) -> usize {
        1
    }

    /// Gives `hide` the spans of each ray, by its index, from a viewer's exact eye. Faces need no sweep.
    fn sweep_live(&self, _view: &LiveView, _rays: &[LiveRay], _hide: &mut dyn FnMut(usize, &Spans)) {}

    /// Adds its shadows, if it [is unmapped](Properties::is_unmapped).
    fn cast_shadows(&self, _view: &ShadowView, _shadows: &mut Vec<Shadow>) {}

    // Upload

    /// Its shader snippet, and the data for it that can change.
    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload;

    /// The same for a device that has the version `before`, with that upload's ledger: only what differs need be there.
    #[cfg(feature = "gpu")]
    fn upload_since(&self, _before: &dyn Part, _ledger: Ledger) -> Upload {
        self.upload()
    }

    /// The step from `eye` to where the snippet's sweep should start, if it cannot start at the eye.
    #[cfg(feature = "gpu")]
    fn sweep_start(&self, _eye: Vec3) -> Option<Vec2> {
        None
    }
}

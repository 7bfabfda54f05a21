//! An object in a level: its box, and its triangles in the world.

use crate::level::bounds::Bounds;
use crate::level::object::Object;
use crate::level::prisms::PlacedStacks;
use crate::level::raster::{Raster, Squares};
use crate::level::voxels::TriangleVisitor;
use glam::{Mat3, Vec3};
use std::sync::OnceLock;

/// Metres by which boxes are grown, so that rounding loses no object.
const SLACK: f32 = 0.01;

pub(crate) struct Instance {
    pub object: Object,
    /// Holds it, with a little slack.
    pub bounds: Bounds,
    /// Objects that were added later have higher ones.
    pub serial: u64,
    /// The buckets that list it.
    pub(super) buckets: Squares,
    inverse_axes: Mat3,
    is_mirrored: bool,
    stacks: OnceLock<PlacedStacks>,
}

/// Metres by which rounding moves no point between two corners.
fn slack_between(one: Vec3, other: Vec3) -> f32 {
    SLACK + f32::EPSILON * 4.0 * one.abs().max(other.abs()).max_element()
}

impl Instance {
    pub(super) fn new(object: Object, serial: u64, buckets: Raster) -> Self {
        let (Bounds { min, max }, axes) = (object.bounds(), object.placing.axes);
        let slack = slack_between(min, max);
        let bounds = Bounds { min: min - slack, max: max + slack };
        Self {
            inverse_axes: axes.as_dmat3().inverse().as_mat3(),
            is_mirrored: axes.determinant() < 0.0,
            buckets: buckets.under(bounds.rect()),
            stacks: OnceLock::new(),
            serial,
            bounds,
            object,
        }
    }

    /// A point of the world in its model's space.
    #[inline]
    pub fn to_model(&self, point: Vec3) -> Vec3 {
        self.inverse_axes * (point - self.object.placing.origin)
    }

    /// A triangle of its model as [`Object::to_mesh`] has it.
    #[inline]
    fn placed(&self, [a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
        if self.is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| self.object.placing.apply(corner))
    }

    /// Visits at least those of its triangles that reach into `bounds`.
    pub fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        let (min, max) = (bounds.min.max(self.bounds.min), bounds.max.min(self.bounds.max));
        if min.cmpgt(max).any() {
            return;
        }
        let middle = self.to_model((min + max) / 2.0);
        let half =
            self.inverse_axes.abs() * ((max - min) / 2.0 + slack_between(self.bounds.min, self.bounds.max));
        let near = Bounds { min: middle - half, max: middle + half };
        self.object.shared.tracer().within(near, |triangle, _| visit(self.placed(triangle)));
    }

    /// Whether `test` holds for one of its triangles that the segment may cross. They are given in the world,
    /// where the edges that two objects share have the same bits.
    #[inline]
    pub fn any_triangle_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut([Vec3; 3]) -> bool) -> bool {
        let slack = slack_between(from, to).max(slack_between(self.bounds.min, self.bounds.max));
        let (tracer, slack) = (self.object.shared.tracer(), self.inverse_axes.abs() * Vec3::splat(slack));
        tracer.any_near(self.to_model(from), self.to_model(to), slack, |triangle| test(self.placed(triangle)))
    }

    #[cfg(feature = "gpu")]
    pub fn inverse_axes(&self) -> Mat3 {
        self.inverse_axes
    }

    /// Its prisms, which are found when its shadow is first drawn.
    #[inline]
    pub(in crate::level) fn stacks(&self) -> &PlacedStacks {
        let Object { shared, placing, .. } = &self.object;
        self.stacks.get_or_init(|| shared.stacks.placed(&shared.mesh, placing.axes))
    }
}

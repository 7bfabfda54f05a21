//! Faces as an eye has them: their directions and their distances.

use super::angles::Arc;
use crate::level::Face;
use glam::{Vec2, Vec4, Vec4Swizzles};

/// Faces that are measured at once, one in each lane.
pub(super) const LANES: usize = 4;

/// A face over some of its directions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Screen {
    pub arc: Arc,
    /// The unit vector from the eye straight to the face's plane, and the metres to it.
    pub normal: Vec2,
    pub depth: f32,
    /// Metres to the face's nearest point and to its farthest.
    pub near: f32,
    pub far: f32,
    /// Metres behind it that are lit: the obstacle offset for a solid's face that is turned to the eye. Its
    /// far side and a sheet have none, so the offset never reaches the ground behind them.
    pub lit: f32,
}

impl Screen {
    /// Metres at which its shadow begins in two of its directions, as (first, first, last, last).
    #[inline(always)]
    pub fn distances(&self, sides: Vec4) -> Vec4 {
        self.face_distances(sides) + self.lit
    }

    #[inline(always)]
    pub fn face_distances(&self, sides: Vec4) -> Vec4 {
        let terms = sides * Vec4::from((self.normal, self.normal));
        let slants = (terms + terms.yxwz()).max(Vec4::splat(1e-9));
        (self.depth / slants).max(Vec4::splat(self.near)).min(Vec4::splat(self.far))
    }
}

/// A few faces from one eye. Each pair is their x and their z.
pub(super) struct Lanes {
    /// Their ends, in the order in which directions turn.
    from: [Vec4; 2],
    to: [Vec4; 2],
    /// A bit for each that has the eye at its back.
    turned_away: u32,
    pub arcs: [Arc; LANES],
}

/// The distances of [`Lanes`].
pub(super) struct Measures {
    normal: [Vec4; 2],
    depth: Vec4,
    pub near: Vec4,
    far: Vec4,
    /// Metres along either axis that each reaches.
    pub reach: Vec4,
}

impl Lanes {
    /// Of one to [`LANES`] faces.
    #[inline(always)]
    pub fn new(faces: &[Face], eye: Vec2) -> Self {
        let ends = |lane: usize| {
            let Face { from, to, .. } = faces[lane.min(faces.len() - 1)];
            Vec4::from((from, to)) - Vec4::from((eye, eye))
        };
        let ends = glam::Mat4::from_cols(ends(0), ends(1), ends(2), ends(3)).transpose();
        let (a, b) = ([ends.x_axis, ends.y_axis], [ends.z_axis, ends.w_axis]);
        let turned_away = (a[0] * b[1] - a[1] * b[0]).cmpgt(Vec4::ZERO);
        let pick = |a: [Vec4; 2], b: [Vec4; 2]| {
            [Vec4::select(turned_away, a[0], b[0]), Vec4::select(turned_away, a[1], b[1])]
        };
        let (from, to) = (pick(a, b), pick(b, a));
        Self { from, to, turned_away: turned_away.bitmask(), arcs: Arc::four_between(from, to) }
    }

    #[inline(always)]
    pub fn is_turned_away(&self, lane: usize) -> bool {
        self.turned_away >> lane & 1 == 1
    }

    pub fn ends(&self, lane: usize) -> [Vec2; 2] {
        [self.from, self.to].map(|[x, z]| Vec2::new(x[lane], z[lane]))
    }

    /// With each face `margin` metres nearer. One with no length is infinitely far.
    #[inline(always)]
    pub fn measure(&self, margin: f32) -> Measures {
        let ([x, z], [to_x, to_z]) = (self.from, self.to);
        let (along_x, along_z) = (to_x - x, to_z - z);
        let length = (along_x * along_x + along_z * along_z).sqrt();
        let (tangent_x, tangent_z) = (along_x / length, along_z / length);
        let slide = (x * tangent_x + z * tangent_z).max(-length).min(Vec4::ZERO);
        let (near_x, near_z) = (x - tangent_x * slide, z - tangent_z * slide);
        let nearer = |metres: Vec4| (metres - margin).max(Vec4::ZERO);
        let near = nearer((near_x * near_x + near_z * near_z).sqrt());
        Measures {
            normal: [tangent_z, -tangent_x],
            depth: nearer(x * tangent_z - z * tangent_x),
            near: Vec4::select(length.cmpgt(Vec4::ZERO), near, Vec4::INFINITY),
            far: nearer((x * x + z * z).max(to_x * to_x + to_z * to_z).sqrt()),
            reach: x.abs().max(z.abs()).max(to_x.abs().max(to_z.abs())),
        }
    }
}

impl Measures {
    #[inline(always)]
    pub fn screen(&self, lane: usize, arc: Arc, lit: f32) -> Screen {
        let of = |values: &Vec4| values.as_ref()[lane];
        let normal = Vec2::new(of(&self.normal[0]), of(&self.normal[1]));
        Screen { arc, normal, depth: of(&self.depth), near: of(&self.near), far: of(&self.far), lit }
    }
}

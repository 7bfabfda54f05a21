//! One viewer as the GPU holds it, and the squares of fog that it can reach.

use crate::atlas::Chart;
use crate::sight::Viewer;
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use std::ops::Range;

const QUARTER_TURN: f32 = 0.25;
/// Turns and squares by which a cone is widened, against the error of the shaders' arctangent.
const CONE_SLACK_TURNS: f32 = 4e-6;
const CONE_SLACK_SQUARES: f32 = 0.05;

/// The sources of `scene.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum GpuSource {
    Disc,
    Traced,
    Live,
    Baked,
}

/// The two rows that `load_viewer` in `scene.wgsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    pub eye: Vec3,
    pub range: f32,
    heading: f32,
    half_angle: f32,
    near: f32,
    region: u16,
    source: u8,
    flags: u8,
}

/// Its sight may differ from the last update's.
const IS_DIRTY: u8 = 1;
const IS_ALOFT: u8 = 2;
const IS_APPROXIMATE: u8 = 4;

impl Record {
    pub fn position(&self) -> Vec2 {
        self.eye.xz()
    }

    pub fn is_dirty(&self) -> bool {
        self.flags & IS_DIRTY != 0
    }

    pub fn is_aloft(&self) -> bool {
        self.flags & IS_ALOFT != 0
    }

    pub fn set_dirty(&mut self, is_dirty: bool) {
        self.flags = self.flags & !IS_DIRTY | if is_dirty { IS_DIRTY } else { 0 };
    }

    /// Takes the region that the viewer stands in or else sees into, and whether it is off the layer's floor.
    pub fn set_source(&mut self, source: GpuSource, region: u16, is_aloft: bool) {
        (self.source, self.region) = (source as u8, region);
        self.flags = IS_DIRTY | if is_aloft { IS_ALOFT } else { 0 };
    }

    /// Has rays settle the texels along the edges of its profile, until its source is set again.
    pub fn set_approximate(&mut self) {
        self.flags |= IS_APPROXIMATE;
    }

    /// The inward normals of three half-planes through the viewer that hold its cone. `None` for a
    /// cone over 180°, which is not convex.
    fn cone_normals(&self) -> Option<[Vec2; 3]> {
        (self.half_angle <= QUARTER_TURN).then(|| {
            let to_normal = QUARTER_TURN - self.half_angle;
            [-to_normal, 0.0, to_normal].map(|turns| Vec2::from_angle((self.heading + turns) * TAU))
        })
    }

    /// Roughly the share of its disc that those half-planes hold, once they are moved out by `near`.
    pub fn share_of_disc(&self) -> f32 {
        let is_convex = self.half_angle <= QUARTER_TURN;
        if is_convex { (2.0 * self.half_angle + self.near / self.range).min(1.0) } else { 1.0 }
    }

    /// Takes the cone of `viewer`.
    pub fn aim(&mut self, viewer: &Viewer) {
        self.heading = (viewer.heading / 360.0).rem_euclid(1.0);
        self.half_angle = viewer.angle / 720.0 + CONE_SLACK_TURNS;
        self.near = viewer.near.max(1e-6);
    }

    /// Visits each row of the atlas's squares of `side` texels that its sight of `chart` may touch, with its columns.
    /// The chart's corner must be that of a square.
    pub fn rows_under(&self, chart: &Chart, side: u32, mut visit: impl FnMut(u32, Range<u32>)) {
        let (layout, first) = (chart.layout, chart.corner / side);
        let count = (UVec2::new(layout.width, layout.height) + (side - 1)) / side;
        let scale = 1.0 / (layout.texel * side as f32);
        let (center, radius) = ((self.position() - layout.origin) * scale, self.range * scale + 1e-3);
        let (cone, margin) = (self.cone_normals(), self.near * scale + CONE_SLACK_SQUARES);
        let span =
            |low: f32, high: f32, count: u32| (low as u32).min(count - 1)..((high + 1.0) as u32).min(count);
        for row in span(center.y - radius, center.y + radius, count.y) {
            let middle = row as f32 + 0.5 - center.y;
            let across = (middle.abs() - 0.5).max(0.0);
            let half_chord = (radius * radius - across * across).max(0.0).sqrt();
            let (mut left, mut right) = (-half_chord, half_chord);
            for normal in cone.iter().flatten() {
                // Where the half-plane's edge leaves the row, on the side that keeps most of it.
                let edge = -(margin + normal.y * middle + 0.5 * normal.y.abs()) / normal.x;
                if normal.x.is_sign_positive() { left = left.max(edge) } else { right = right.min(edge) }
            }
            if left <= right {
                let columns = span(center.x + left, center.x + right, count.x);
                visit(first.y + row, first.x + columns.start..first.x + columns.end);
            }
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::sight::GridLayout;

    const LAYOUT: GridLayout = GridLayout { origin: Vec2::ZERO, texel: 1.0, width: 64, height: 64 };

    /// The squares of 1 m that `viewer` is listed in.
    fn squares_under(viewer: &Viewer) -> Vec<UVec2> {
        let (mut record, mut squares) = (Record::zeroed(), Vec::new());
        (record.eye, record.range) = (viewer.position.extend(0.0).xzy(), viewer.range);
        record.aim(viewer);
        record.rows_under(&Chart { layout: LAYOUT, corner: UVec2::ZERO }, 1, |row, columns| {
            squares.extend(columns.map(|column| UVec2::new(column, row)));
        });
        squares
    }

    #[test]
    fn a_viewer_is_listed_wherever_its_cone_or_its_near_disc_reaches() {
        let mut random = fastrand::Rng::with_seed(1);
        for heading in (0..360).step_by(15) {
            for (angle, near) in [(0.0, 0.0), (3.0, 5.0), (90.0, 0.0), (179.9, 2.0), (180.1, 0.0)] {
                let mut viewer = Viewer::new(31.0 + Vec2::new(random.f32(), random.f32()), 30.0);
                (viewer.heading, viewer.angle, viewer.near) = (heading as f32, angle, near);
                let squares = squares_under(&viewer);
                for (width, reach) in [(angle, viewer.range), (360.0, near)].repeat(100) {
                    let degrees = viewer.heading + width * (random.f32() - 0.5);
                    let along = Vec2::from_angle(degrees.to_radians()) * reach * random.f32();
                    let square = (viewer.position + along).as_uvec2();
                    assert!(squares.contains(&square), "{square} for {angle}° at {heading}°");
                }
            }
        }
    }

    #[test]
    fn a_quarter_cone_is_listed_in_under_a_third_of_its_disc() {
        let all_round = Viewer::new(Vec2::splat(32.0), 30.0);
        let cone = Viewer { heading: 30.0, angle: 90.0, near: 0.0, ..all_round };
        assert!(3 * squares_under(&cone).len() < squares_under(&all_round).len());
    }
}

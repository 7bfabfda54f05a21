//! The structs shared with shaders/exposure/measure.wgsl.
//!
//! "Batch space" is the world moved so that the first camera is at the origin.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};

use super::Lights;
use crate::gpu::{ShaderSource, wgsl};

/// Spots that one workgroup tests.
pub(super) const GROUP_SPOTS: u32 = 512;
/// In `Job::marks`: none are written.
pub(super) const NO_MARKS: u32 = u32::MAX;

#[derive(Clone, PartialEq)]
pub(super) struct Shader {
    /// Whether the host gave its picture.
    pub has_frame: bool,
}

impl ShaderSource for Shader {
    fn label(&self) -> &'static str {
        "exposure.measure"
    }

    fn source(&self) -> String {
        format!("const HAS_FRAME = {};\n{}", self.has_frame, wgsl!("table", "bvh", "exposure/measure"))
    }
}

/// The three rows of an affine transform.
pub(super) type Rows = [Vec4; 3];

pub(super) fn rows(transform: &Affine3A) -> Rows {
    [0, 1, 2].map(|axis| transform.matrix3.row(axis).extend(transform.translation[axis]))
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Lamp {
    pub position: Vec3,
    pub radius: f32,
    pub color: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Scene {
    pub to_clip: glam::Mat4,
    pub from_clip: glam::Mat4,
    pub sun_direction: Vec3,
    pub lamp_count: u32,
    pub sun: Vec3,
    pub has_color: u32,
    pub sky: Vec4,
    pub ground: Vec4,
    pub origin: Vec4,
    pub lamps: [Lamp; Lights::MAX_POINTS],
}

/// One camera and one subject.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Job {
    pub to_batch: Rows,
    pub to_shape: Rows,
    pub eye: Vec3,
    pub has_depth: u32,
    pub right: Vec3,
    pub focus_distance: f32,
    pub up: Vec3,
    pub blur: f32,
    pub forward: Vec3,
    pub stretch: f32,
    pub color: Vec3,
    pub lift: f32,
    pub half_size: Vec3,
    pub gap: f32,
    pub tree: u32,
    pub first_spot: u32,
    pub spot_count: u32,
    pub marks: u32,
    pub first_blocker: u32,
    pub first_shadow: u32,
    pub end: u32,
    pub spot_radius: f32,
}

/// A subtree of an object that a job's rays may meet.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Candidate {
    pub object: u32,
    pub begin: u32,
    pub end: u32,
    pub padding: u32,
}

/// A job's totals, in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Sums {
    pub whole: u32,
    pub alone: u32,
    pub seen: u32,
    pub lightness: u32,
    pub focus: u32,
    pub pictured: u32,
    pub pictured_lightness: u32,
}

/// One tested spot in [`Exposure::marks`](super::Exposure::marks): 32 bytes, for use as instance data.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[non_exhaustive]
pub struct Mark {
    /// In the world.
    pub position: Vec3,
    /// Of a disc with the area that the spot stands for, in metres.
    pub radius: f32,
    /// The surface's normal, on the camera's side.
    pub normal: Vec3,
    /// 0: the object hides it itself. 1: something else or the frame's edge does. 2: it is counted.
    pub state: u32,
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::gpu::layout_checks::{assert_layout, validated};

    #[test]
    fn the_shader_needs_no_optional_capability() {
        for has_frame in [false, true] {
            let source = Shader { has_frame }.source();
            let [x, y, z] = validated(&source).entry_points[0].workgroup_size;
            assert!(source.contains(&format!("const RUN = {}u;", GROUP_SPOTS / (x * y * z))));
        }
    }

    #[test]
    fn structs_have_the_shaders_layout() {
        let module = validated(&Shader { has_frame: true }.source());
        assert_layout!(module, "Lamp", Lamp: position radius color);
        assert_layout!(module, "Scene", Scene:
            to_clip from_clip sun_direction lamp_count sun has_color sky ground origin lamps);
        assert_layout!(module, "Job", Job:
            to_batch to_shape eye has_depth right focus_distance up blur forward stretch color lift
            half_size gap tree first_spot spot_count marks first_blocker first_shadow end spot_radius);
        assert_layout!(module, "Sums", Sums: whole alone seen lightness focus pictured pictured_lightness);
        assert_layout!(module, "Mark", Mark: position radius normal state);
    }
}

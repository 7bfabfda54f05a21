//! The structs shared with shaders/exposure/measure.wgsl.
//!
//! "Batch space" is the world moved so that the first camera is at the origin.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};

use super::Lights;

pub(super) const SHADER: &str = include_str!("../../shaders/exposure/measure.wgsl");
/// Spots that one workgroup tests.
pub(super) const GROUP_SPOTS: u32 = 512;
/// In `Job::marks`: none are written.
pub(super) const NO_MARKS: u32 = u32::MAX;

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
    use std::mem::offset_of;

    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    #[test]
    fn the_shader_needs_no_optional_capability() {
        let module = naga::front::wgsl::parse_str(SHADER).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        let [x, y, z] = module.entry_points[0].workgroup_size;
        assert!(SHADER.contains(&format!("const RUN = {}u;", GROUP_SPOTS / (x * y * z))));
    }

    #[test]
    fn structs_have_the_shaders_layout() {
        let module = naga::front::wgsl::parse_str(SHADER).unwrap();
        macro_rules! check {
            ($name:ident: $($field:ident)*) => {
                let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(stringify!($name)));
                let naga::TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!() };
                let theirs: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
                assert_eq!(theirs, [$((stringify!($field), offset_of!($name, $field))),*]);
                assert_eq!(*span as usize, size_of::<$name>());
            };
        }
        check!(Lamp: position radius color);
        check!(Scene: to_clip from_clip sun_direction lamp_count sun has_color sky ground origin lamps);
        check!(Job: to_batch to_shape eye has_depth right focus_distance up blur forward stretch color lift
            half_size gap tree first_spot spot_count marks first_blocker first_shadow end spot_radius);
        check!(Candidate: object begin end);
        check!(Sums: whole alone seen lightness focus pictured pictured_lightness);
        check!(Mark: position radius normal state);
    }
}

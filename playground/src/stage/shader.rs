//! The stage pass's shader and its uniform.

use crate::scene::FLOORS_WGSL;
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Mat4, Vec4};

pub fn source() -> String {
    [FLOORS_WGSL, include_str!("../../../shaders/playground/stage.wgsl")].concat()
}

/// See `Params` in stage.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Params {
    pub inverse_view_projection: Mat4,
    pub shown_area: Vec4,
    pub sight_area: Vec4,
    pub eye: Vec4,
    pub stage: u32,
    pub errors: u32,
    pub spare: [u32; 2],
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::settings::Stage;
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use std::mem::offset_of;

    #[test]
    fn the_shader_is_valid_and_agrees_with_rust() {
        let module = naga::front::wgsl::parse_str(&source()).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        let (_, params) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Params")).unwrap();
        let naga::TypeInner::Struct { members, span } = &params.inner else { panic!("Params is no struct") };
        let offsets: Vec<_> = members[1..6].iter().map(|member| member.offset as usize).collect();
        let expected = [
            offset_of!(Params, shown_area),
            offset_of!(Params, sight_area),
            offset_of!(Params, eye),
            offset_of!(Params, stage),
            offset_of!(Params, errors),
        ];
        assert_eq!((offsets, *span as usize), (expected.to_vec(), size_of::<Params>()));
        for (index, name) in Stage::NAMES.iter().enumerate().skip(1) {
            assert!(source().contains(&format!("const STAGE_{} = {index}u;", name.to_uppercase())), "{name}");
        }
    }
}

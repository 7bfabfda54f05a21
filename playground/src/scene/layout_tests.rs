//! Holds the scene's uniforms against its shaders.

use super::gpu_art::ArtUniform;
use super::gpu_level::Globals;
use super::minimap::MinimapUniform;
use super::pipelines::sources;
use super::view::CameraUniform;
use naga::valid::{Capabilities, ValidationFlags, Validator};

macro_rules! layout {
    ($type:ty: $($field:ident),*) => {
        (size_of::<$type>(), vec![$((stringify!($field).to_owned(), std::mem::offset_of!($type, $field))),*])
    };
}

#[test]
fn shaders_validate_and_uniforms_match_them() {
    let modules = sources(false).map(|source| {
        let module =
            naga::front::wgsl::parse_str(&source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&source)));
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        module
    });
    let declared = |name: &str| {
        let mut types = modules.iter().flat_map(|module| module.types.iter());
        match &types.find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap().1.inner {
            naga::TypeInner::Struct { members, span } => (
                *span as usize,
                members.iter().map(|m| (m.name.clone().unwrap(), m.offset as usize)).collect(),
            ),
            other => panic!("{other:?}"),
        }
    };
    let camera = layout!(CameraUniform:
        view_projection, inverse, eye, unit_scale, right, cutaway, up, perspective, pixel, cut);
    let globals = layout!(Globals: to_shadow, sun, shadow_texel, sun_color, shadow_spread, sky, lamp_count,
        bounce, water, origin, per_extent, paved, palette, lamps);
    assert_eq!(declared("Art"), layout!(ArtUniform: area, ground, size, height, crisp));
    assert_eq!(declared("Camera"), camera);
    assert_eq!(declared("Globals"), globals);
    assert_eq!(declared("Minimap"), layout!(MinimapUniform: view_projection, level, fog, shade, marks));
}

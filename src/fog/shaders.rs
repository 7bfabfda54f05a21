//! Every shader module, put together from the files in `shaders/fog`.

use crate::Level;

macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/fog/", $name, ".wgsl"))),+)
    };
}

/// What a level is made of. Compute shaders are specialised for it, and hold no code for the rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Makeup {
    pub terrain: bool,
    pub walls: bool,
}

impl Makeup {
    pub fn of(level: &Level) -> Self {
        Self { terrain: level.heightfield().is_some(), walls: level.walls().is_some() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shader {
    Profile(Makeup),
    Reveal(Makeup),
    Readback(Makeup),
    Memory,
    Spread,
    Compose,
    Blur,
    Fade,
    Project { look: u32 },
    Sample,
}

impl Shader {
    pub fn label(self) -> &'static str {
        match self {
            Self::Profile(_) => "fog.profile",
            Self::Reveal(_) => "fog.reveal",
            Self::Readback(_) => "fog.readback",
            Self::Memory => "fog.memory",
            Self::Spread => "fog.spread",
            Self::Compose => "fog.compose",
            Self::Blur => "fog.blur",
            Self::Fade => "fog.fade",
            Self::Project { .. } => "fog.project",
            Self::Sample => "fog.sample",
        }
    }

    pub fn source(self) -> String {
        let grid = wgsl!("grid");
        let rays = wgsl!("trace", "lookup");
        let compute = |Makeup { terrain, walls }, parts: &[&str]| {
            let mesh = !terrain && !walls;
            let makeup =
                format!("const TERRAIN = {terrain};\nconst WALLS = {walls};\nconst MESH = {mesh};\n");
            [&makeup, grid, wgsl!("scene"), &parts.concat()].concat()
        };
        let render = |pass: &str| [grid, wgsl!("canvas"), pass].concat();
        match self {
            Self::Profile(makeup) => compute(makeup, &[wgsl!("sweep", "profile")]),
            Self::Reveal(makeup) => {
                compute(makeup, &[rays, wgsl!("damage", "tile", "bounds", "texels", "reveal")])
            }
            Self::Readback(makeup) => compute(makeup, &[rays, wgsl!("readback")]),
            Self::Memory => render(wgsl!("memory")),
            Self::Spread => render(wgsl!("spread")),
            Self::Compose => render(wgsl!("compose")),
            Self::Blur => render(wgsl!("blur")),
            Self::Fade => render(wgsl!("fade")),
            Self::Project { look } => {
                format!("const LOOK = {look}u;\n{}{}", super::material_wgsl(0), wgsl!("project"))
            }
            Self::Sample => wgsl!("sample").into(),
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::fog::{canvas, compute, material, profile, project};
    use std::mem::offset_of;

    const MESH: Makeup = Makeup { terrain: false, walls: false };

    fn parse(shader: Shader) -> naga::Module {
        let source = shader.source();
        naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    #[test]
    fn every_shader_is_valid_with_a_browsers_capabilities() {
        let makeups = (0..4).map(|bits| Makeup { terrain: bits & 1 == 1, walls: bits & 2 == 2 });
        let looks = (0..crate::settings::Look::NAMES.len() as u32).map(|look| Shader::Project { look });
        let plain =
            [Shader::Memory, Shader::Spread, Shader::Compose, Shader::Blur, Shader::Fade, Shader::Sample];
        let computed = makeups
            .flat_map(|makeup| [Shader::Profile, Shader::Reveal, Shader::Readback].map(|of| of(makeup)));
        for shader in computed.chain(looks).chain(plain) {
            let capabilities = naga::valid::Capabilities::empty();
            let mut validator =
                naga::valid::Validator::new(naga::valid::ValidationFlags::all(), capabilities);
            if let Err(error) = validator.validate(&parse(shader)) {
                panic!("{shader:?}: {}", error.emit_to_string(&shader.source()));
            }
        }
    }

    macro_rules! assert_layout {
        ($shader:expr, $name:literal, $type:ty: $($field:ident)+) => {
            let module = parse($shader);
            let found = module.types.iter().find(|(_, found)| found.name.as_deref() == Some($name));
            let naga::TypeInner::Struct { members, span } = &found.expect($name).1.inner else { panic!($name) };
            let offsets: Vec<_> =
                members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
            assert_eq!(offsets, [$((stringify!($field), offset_of!($type, $field))),+]);
            assert_eq!(*span as usize, size_of::<$type>(), $name);
        };
    }

    #[test]
    fn uniforms_have_the_layout_that_the_shaders_read() {
        assert_layout!(Shader::Blur, "Canvas", canvas::CanvasUniform:
            size blocks stamp everything view remembers reach shrink taps forgotten fading was_fading faded
            center_weight kernel);
        assert_layout!(Shader::Project { look: 0 }, "FogLook", material::LookUniform:
            unexplored explored in_sight origin covered extent texel faded drift cloud_size look reveal_all);
        assert_layout!(Shader::Project { look: 0 }, "Camera", project::CameraUniform:
            inverse_view_projection viewport far_depth);
        assert_layout!(Shader::Profile(MESH), "Job", profile::Job:
            first_rows second_rows weights offsets_x offsets_z slot);
        assert_layout!(Shader::Profile(MESH), "Scene", compute::SceneUniform:
            origin texel offset blocks bins field_origin field_scale column_origin column_scale low target_height
            high eye_height step reach leak blur directions interpolate bin_shift stamp blockers cuts nodes teams
            first_live first_traced dirty_blocks probes open_region steepest turn);
    }
}

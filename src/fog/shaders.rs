//! The shaders of the render passes, put together from the files in `shaders/fog`.

use crate::gpu::{ShaderSource, wgsl};

/// WGSL that gives a host's own shader the fog, bound at `group` with
/// [`Fog::material_layout`](super::Fog::material_layout) and
/// [`Fog::material_bind_group`](super::Fog::material_bind_group). It declares, for fragment shaders:
///
/// - `fog_apply(color: vec3f, world: vec3f) -> vec3f`: a surface's colour under the fog, in linear light.
///   It is that of the highest floor at or below `world`. A building or a tree that is in sight is lit whole;
/// - `fog_apply_facing(color: vec3f, world: vec3f, normal: vec3f) -> vec3f`: the same, which also keeps the
///   inner face of a thin wall dark, and gives a wall the fog of the floor that it faces. `normal` is a unit vector on
///   the camera's side;
/// - `fog_at(xz: vec2f) -> vec2f`: the ground's sight and explored state, each from 0 to 1;
/// - `fog_at_world(world: vec3f) -> vec2f`: the same of the highest floor at or below `world`.
///
/// Its other names all begin with `fog_` or `Fog`.
pub fn material_wgsl(group: u32) -> String {
    wgsl!("fog/output/material", "fog/output/floors", "fog/output/shells")
        .replace("FOG_GROUP", &group.to_string())
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shader {
    Memory,
    Spread,
    Compose,
    Blur,
    Fade,
    Shells,
    Project { look: u32, has_floors: bool },
    Sample,
}

impl ShaderSource for Shader {
    fn label(&self) -> &'static str {
        match self {
            Self::Memory => "fog.memory",
            Self::Spread => "fog.spread",
            Self::Compose => "fog.compose",
            Self::Blur => "fog.blur",
            Self::Fade => "fog.fade",
            Self::Shells => "fog.shells",
            Self::Project { .. } => "fog.project",
            Self::Sample => "fog.sample",
        }
    }

    fn source(&self) -> String {
        let on_canvas = |pass: &str| [wgsl!("fog/bits", "fog/picture/canvas"), pass].concat();
        match self {
            Self::Memory => on_canvas(wgsl!("fog/picture/memory")),
            Self::Spread => on_canvas(wgsl!("fog/picture/spread")),
            Self::Compose => on_canvas(wgsl!("fog/picture/compose")),
            Self::Blur => on_canvas(wgsl!("fog/picture/blur")),
            Self::Fade => on_canvas(wgsl!("fog/picture/fade")),
            Self::Shells => wgsl!("table", "fog/picture/shells").into(),
            Self::Project { look, has_floors } => {
                let constants = format!("const LOOK = {look}u;\nconst HAS_FLOORS = {has_floors};\n");
                [&constants, &material_wgsl(0), wgsl!("fog/output/project")].concat()
            }
            Self::Sample => wgsl!("fog/output/sample").into(),
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::fog::output::{CameraUniform, LookUniform};
    use crate::fog::picture::{CanvasUniform, ShellsUniform};
    use crate::gpu::layout_checks::{assert_layout, validated};

    #[test]
    fn every_shader_is_valid_with_a_browsers_capabilities() {
        let looks = (0..crate::settings::Look::NAMES.len() as u32)
            .map(|look| Shader::Project { look, has_floors: look % 2 == 0 });
        let plain = [
            Shader::Memory,
            Shader::Spread,
            Shader::Compose,
            Shader::Blur,
            Shader::Fade,
            Shader::Shells,
            Shader::Sample,
        ];
        for shader in looks.chain(plain) {
            assert!(!validated(&shader.source()).entry_points.is_empty());
        }
    }

    #[test]
    fn uniforms_have_the_layout_that_the_shaders_read() {
        let [blur, project] = [Shader::Blur, Shader::Project { look: 0, has_floors: true }]
            .map(|shader| validated(&shader.source()));
        assert_layout!(blur, "Canvas", CanvasUniform:
            size blocks stamp everything view remembers reach shrink taps forgotten fading was_fading faded
            center_weight kernel);
        assert_layout!(project, "FogLook", LookUniform:
            unexplored explored in_sight origin covered extent texel faded drift cloud_size look reveal_all
            shell_origin shell_cell shell_cells shell_step has_floors);
        let shells = validated(&Shader::Shells.source());
        assert_layout!(shells, "Shells", ShellsUniform: count lit faded padding);
        assert_layout!(project, "Camera", CameraUniform: inverse_view_projection viewport far_depth);
    }
}

//! What the compute passes share: their shaders, the scene's uniform, and how one is readied.

use crate::fog::{FogInput, canvas::Canvas};
use crate::gpu::{Binder, Gpu, Pipelines, ShaderSource, wgsl};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use std::sync::Arc;

/// With no map, what errs is the sweep: by about this many columns, each counted as a metre at most.
const SWEEP_ERROR_COLUMNS: f32 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Profile,
    Reveal,
    Readback,
}

/// A pass's shader for one kind of level, which holds no code for parts that the level lacks.
#[derive(Clone, PartialEq)]
pub(in crate::fog) struct SightShader {
    pub(super) pass: Pass,
    pub(super) level: Arc<str>,
}

impl ShaderSource for SightShader {
    fn label(&self) -> &'static str {
        match self.pass {
            Pass::Profile => "fog.profile",
            Pass::Reveal => "fog.reveal",
            Pass::Readback => "fog.readback",
        }
    }

    fn source(&self) -> String {
        let lookup = wgsl!("fog/sight/lookup");
        let pass = match self.pass {
            Pass::Profile => [wgsl!("fog/sight/blend"), wgsl!("fog/sight/profile")],
            Pass::Reveal => [
                lookup,
                wgsl!(
                    "fog/sight/damage",
                    "fog/sight/word",
                    "fog/sight/coverage",
                    "fog/sight/rays",
                    "fog/sight/texels",
                    "fog/sight/reveal"
                ),
            ],
            Pass::Readback => [lookup, wgsl!("fog/sight/readback")],
        };
        [
            &self.level,
            wgsl!("fog/bits", "fog/sight/scene", "fog/sight/chart", "fog/sight/profile_format"),
            &pass.concat(),
        ]
        .concat()
    }
}

/// The uniform of `scene.wgsl`, which says what each field is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SceneUniform {
    pub low: Vec3,
    pub target_height: f32,
    pub high: Vec3,
    pub eye_height: f32,
    pub blocks: UVec2,
    pub bins: UVec2,
    pub texel: f32,
    pub offset: f32,
    pub column_diagonal: f32,
    pub step: f32,
    pub reach: f32,
    pub leak: f32,
    pub blur: f32,
    pub directions: u32,
    pub interpolate: u32,
    pub bin_shift: u32,
    pub stamp: u32,
    pub teams: u32,
    pub dirty_blocks: u32,
    pub probes: u32,
    pub padding: [u32; 2],
}

impl SceneUniform {
    /// All but what follows from the viewers: the bins, the teams and the dirty blocks.
    pub fn new(canvas: &Canvas, input: &FogInput) -> Self {
        let (sight, settings, layout) = (input.sight, input.settings, canvas.layout);
        let (level, tolerance) = (sight.level(), sight.tolerance());
        let column = level.raster().size;
        let sweep_error = SWEEP_ERROR_COLUMNS * column.max_element().min(1.0);
        Self {
            texel: layout.texel,
            offset: settings.offset,
            blocks: canvas.blocks,
            low: level.bounds().min,
            target_height: sight.target_height(),
            high: level.bounds().max,
            eye_height: sight.eye_height(),
            column_diagonal: column.length(),
            step: sight.map().map_or(0.0, |map| map.manifest().step()),
            reach: if sight.map().is_some() { tolerance.reach } else { sweep_error },
            leak: if sight.map().is_some() { tolerance.leak } else { sweep_error },
            blur: settings.blur_width() / layout.texel,
            directions: sight.directions.len() as u32,
            interpolate: settings.interpolate.into(),
            stamp: canvas.stamp,
            probes: input.probes.len() as u32,
            ..Self::zeroed()
        }
    }
}

/// A bind group with its layout.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub binder: &'a Binder,
    pub group: &'a wgpu::BindGroup,
}

/// Readies compute passes for the present level.
pub(super) struct Dispatcher<'a> {
    pub gpu: Gpu<'a>,
    pub pipelines: &'a mut Pipelines<SightShader>,
    pub level: &'a Arc<str>,
    pub scene: Group<'a>,
}

impl Dispatcher<'_> {
    /// Sets the pipeline of `entry`, the scene as group 0, and `groups` after it.
    pub fn prepare(
        &mut self,
        compute: &mut wgpu::ComputePass,
        pass: Pass,
        entry: &'static str,
        groups: &[Group],
    ) {
        let groups = [&[self.scene], groups].concat();
        let binders: Vec<_> = groups.iter().map(|group| group.binder).collect();
        let shader = SightShader { pass, level: self.level.clone() };
        compute.set_pipeline(&self.pipelines.compute(self.gpu, shader, entry, &binders));
        for (Group { group, .. }, index) in groups.into_iter().zip(0..) {
            compute.set_bind_group(index, group, &[]);
        }
    }
}

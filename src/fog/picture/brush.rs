//! The bindings that every pass over the canvas shares.

use crate::fog::{canvas::Canvas, shaders::Shader, tools::Tools};
use crate::gpu::{Binder, Buffer, Draw, Gpu, Image, Slot};
use bytemuck::{Pod, Zeroable};
use glam::UVec2;

/// Bind groups that one update can use: about two for each team.
const GROUPS: usize = 32;

/// The uniform of `canvas.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::fog) struct CanvasUniform {
    pub size: UVec2,
    pub blocks: UVec2,
    pub stamp: u32,
    pub everything: u32,
    pub view: u32,
    pub remembers: u32,
    pub reach: u32,
    pub shrink: u32,
    pub taps: u32,
    pub forgotten: f32,
    pub fading: u32,
    pub was_fading: u32,
    pub faded: f32,
    pub center_weight: f32,
    pub kernel: [[f32; 4]; 8],
}

pub(super) struct Bindings {
    pub binder: Binder,
    pub uniform: Buffer,
}

impl Bindings {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] =
            &[Slot::Uniform, Slot::Integers, Slot::Integers, Slot::Filtered, Slot::Sampler, Slot::Floats];
        Self {
            binder: Binder::new(gpu, "fog.canvas", wgpu::ShaderStages::VERTEX_FRAGMENT, SLOTS, GROUPS),
            uniform: gpu.uniform::<CanvasUniform>("fog.canvas"),
        }
    }
}

/// Draws the passes of one update.
pub(super) struct Brush<'a> {
    pub gpu: Gpu<'a>,
    pub tools: &'a mut Tools,
    pub bindings: &'a mut Bindings,
    pub canvas: &'a Canvas,
}

impl Brush<'_> {
    /// Readies `pass` for `draw`, with `stamps`, and the shader's `source` and `guide`, bound.
    pub fn prepare(
        &mut self,
        pass: &mut wgpu::RenderPass,
        draw: Draw<Shader>,
        stamps: &Image,
        images: [Option<&Image>; 2],
    ) {
        let (Tools { pipelines, sampler, blank, .. }, Bindings { binder, uniform }) =
            (&mut *self.tools, &mut *self.bindings);
        let [source, guide] = images.map(|image| image.unwrap_or(blank));
        let resources = [
            (&*uniform).into(),
            stamps.into(),
            (&self.canvas.bits).into(),
            source.into(),
            (&*sampler).into(),
            guide.into(),
        ];
        pass.set_pipeline(&pipelines.render(self.gpu, draw, &[binder]));
        pass.set_bind_group(0, &binder.bind(self.gpu, &resources), &[]);
    }
}

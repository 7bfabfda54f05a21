//! The fog as any shader can bind it: the look's uniform, the two ends of the fade, the shells and the floor lookup.

use crate::atlas::Sheet;
use crate::fog::{picture::Picture, tools::Tools};
use crate::gpu::{Binder, Buffer, Gpu, Slot};
use crate::settings::{Color, Settings};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Cloud sizes that the clouds drift in a second, and after which their pattern repeats.
const DRIFT_SPEED: f64 = 0.04;
const DRIFT_PERIOD: f64 = 256.0;

/// The uniform of `material.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::fog) struct LookUniform {
    pub unexplored: [f32; 4],
    pub explored: [f32; 4],
    pub in_sight: [f32; 4],
    pub origin: Vec2,
    pub covered: Vec2,
    pub extent: Vec2,
    pub texel: f32,
    pub faded: f32,
    pub drift: f32,
    pub cloud_size: f32,
    pub look: u32,
    pub reveal_all: u32,
    pub shell_origin: Vec3,
    pub shell_cell: f32,
    pub shell_cells: Vec2,
    pub shell_step: f32,
    pub has_floors: u32,
}

pub(in crate::fog) struct Material {
    pub binder: Binder,
    pub group: wgpu::BindGroup,
    pub values: LookUniform,
    pub still: bool,
    uniform: Buffer,
    drift: f64,
}

impl Material {
    /// Until the first update, everything is unexplored and black.
    pub fn new(gpu: Gpu, tools: &Tools) -> Self {
        const SLOTS: &[Slot] = &[
            Slot::Uniform,
            Slot::Filtered,
            Slot::Filtered,
            Slot::Sampler,
            Slot::Integers,
            Slot::Floats,
            Slot::Floats,
        ];
        let mut binder = Binder::new(gpu, "fog.material", wgpu::ShaderStages::FRAGMENT, SLOTS, 1);
        let uniform = gpu.uniform::<LookUniform>("fog.material");
        let blank = || (&tools.blank).into();
        let (sampler, no_cells) = ((&tools.sampler).into(), (&tools.blank_integers).into());
        let group =
            binder.bind(gpu, &[(&uniform).into(), blank(), blank(), sampler, no_cells, blank(), blank()]);
        let values = LookUniform {
            unexplored: [0.0, 0.0, 0.0, 1.0],
            covered: Vec2::ONE,
            texel: 1.0,
            shell_cell: 1.0,
            ..Zeroable::zeroed()
        };
        gpu.set(&uniform, &[values]);
        Self { binder, group, values, still: false, uniform, drift: 0.0 }
    }

    /// Takes the look from `settings`, for blurred textures that cover `covered` metres.
    pub fn set_look(&mut self, settings: &Settings, sheet: &Sheet, covered: Vec2) {
        let layout = sheet.ground;
        let tint = |color: Color, strength| {
            let [red, green, blue] = color.linear();
            [red, green, blue, strength]
        };
        let extent = Vec2::new(layout.width as f32, layout.height as f32) * layout.texel;
        self.values = LookUniform {
            unexplored: tint(settings.unexplored_color, settings.unexplored_strength),
            explored: tint(settings.fog_color, settings.fog_strength),
            in_sight: tint(settings.sight_color, settings.sight_strength),
            origin: layout.origin,
            covered,
            extent,
            texel: layout.texel,
            cloud_size: extent.max_element().sqrt() * 1.2,
            look: settings.look as u32,
            reveal_all: settings.reveal_all.into(),
            has_floors: sheet.lookup.is_some().into(),
            ..self.values
        };
    }

    pub fn bind(&mut self, gpu: Gpu, tools: &Tools, picture: &Picture) {
        let after = picture.blurred();
        let before = picture.fade.before.as_ref().unwrap_or(after);
        let (mut cells, mut states) = (&tools.blank_integers, &tools.blank);
        self.values.shell_cells = Vec2::ZERO;
        if let Some((shells, textures)) = picture.shells.current() {
            let (layer, values) = (&shells.layer, &mut self.values);
            (cells, states) = (&textures.cells, &textures.states);
            values.shell_origin = layer.raster.origin.extend(layer.lowest).xzy();
            values.shell_cells = layer.raster.count.as_vec2();
            (values.shell_cell, values.shell_step) = (layer.raster.size.x, layer.step);
        }
        let (uniform, sampler) = ((&self.uniform).into(), (&tools.sampler).into());
        let floors = picture.canvas.floors.as_ref().unwrap_or(&tools.blank).into();
        let resources = [uniform, before.into(), after.into(), sampler, cells.into(), states.into(), floors];
        self.group = self.binder.bind(gpu, &resources);
    }

    /// Moves the clouds on by `dt` seconds and writes the uniform.
    pub fn advance(&mut self, queue: &wgpu::Queue, dt: f32, faded: f32) {
        if !self.still {
            self.drift = (self.drift + f64::from(dt) * DRIFT_SPEED) % DRIFT_PERIOD;
        }
        self.values = LookUniform { faded, drift: self.drift as f32, ..self.values };
        queue.write_buffer(&self.uniform.buffer, 0, bytemuck::bytes_of(&self.values));
    }
}

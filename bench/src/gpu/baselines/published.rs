//! The baseline that FOV mapping was published with.

use super::Target;
use crate::gpu::{rig::Gpu, setup::RANGE};
use fogline::glam::{UVec2, Vec2};
use fogline::sight::GridLayout;
use fogline::{Map, Sight, Viewer, wgpu};

pub struct Published {
    pub target: Target,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    frame: wgpu::Buffer,
    layout: GridLayout,
    /// The corner of the array's cells, and the metres that they cover.
    cells: (Vec2, Vec2),
}

/// The classic array, with the farthest point that is seen in each direction.
fn classic(map: &Map) -> Vec<u8> {
    let [width, depth] = map.manifest().cells;
    let mut bytes = vec![0; (width * depth * 360) as usize];
    for at in 0..width * depth {
        let Some(cell) = map.cell(at % width, at / width) else { continue };
        for direction in 0..360 {
            let spans = cell.spans(direction);
            let farthest =
                spans.boundaries().last().filter(|_| !spans.sees(f32::MAX)).map_or(RANGE, |&last| last);
            bytes[((direction / 4 * width * depth + at) * 4 + direction % 4) as usize] =
                (farthest / RANGE * 255.0) as u8;
        }
    }
    bytes
}

impl Published {
    pub fn new(gpu: &Gpu, sight: &Sight, layout: GridLayout) -> Self {
        let map = sight.map().expect("the level is baked");
        let (manifest, [width, depth]) = (map.manifest(), map.manifest().cells);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let array = gpu.texture([width, depth, 90], wgpu::TextureFormat::Rgba8Unorm, usage);
        let rows = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * 4),
            rows_per_image: Some(depth),
        };
        gpu.queue.write_texture(array.texture().as_image_copy(), &classic(map), rows, array.texture().size());
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter,
            min_filter,
            ..Default::default()
        });
        let target = Target::new(gpu, layout);
        let pipeline = target.pipeline(gpu, &gpu.shader(include_str!("published.wgsl")), &[]);
        let frame = gpu.buffer(16 + 32 * 128, wgpu::BufferUsages::UNIFORM);
        let resources = [
            frame.as_entire_binding(),
            wgpu::BindingResource::TextureView(&array),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let group = gpu.bind(&pipeline.get_bind_group_layout(0), &resources);
        let corner = manifest.cell_center(0, 0) - manifest.cell_size / 2.0;
        Self {
            target,
            pipeline,
            group,
            frame,
            layout,
            cells: (corner, UVec2::new(width, depth).as_vec2() * manifest.cell_size),
        }
    }

    /// Draws the sight of up to 128 viewers that see all round, and waits.
    pub fn draw(&self, gpu: &Gpu, viewers: &[Viewer]) {
        let mut floats =
            vec![self.layout.origin.x, self.layout.origin.y, self.layout.texel, viewers.len() as f32];
        for &Viewer { position, range, .. } in viewers {
            let uv = (position - self.cells.0) / self.cells.1;
            floats.extend([position.x, position.y, 1.0, 0.0, range, -1.001, uv.x, uv.y]);
        }
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::cast_slice(&floats));
        gpu.run(|encoder| {
            let mut pass = self.target.begin(encoder);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.group, &[]);
            pass.draw(0..3, 0..1);
        });
    }
}

//! The usual way without a map: a ring of level rays on all cores, drawn as triangle fans.

use super::rig::Gpu;
use crate::rays::Rays;
use fogline::glam::{Vec2, Vec3};
use fogline::sight::GridLayout;
use fogline::{Level, Sight, Viewer, wgpu};

const RAYS: usize = 36;
const BISECTIONS: usize = 2;
/// Neighbouring rays whose lengths differ by more metres than this have an edge between them.
const EDGE: f32 = 3.0;

const SHADER: &str = "
@vertex fn vertex(@location(0) position: vec2f) -> @builtin(position) vec4f { return vec4f(position, 0.0, 1.0); }
@fragment fn fragment() -> @location(0) vec4f { return vec4f(1.0); }";

pub struct Fans {
    pub target: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    layout: GridLayout,
    level: Level,
    rays: Rays,
}

impl Fans {
    pub fn new(gpu: &Gpu, sight: &Sight, layout: GridLayout) -> Self {
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2];
        let buffer =
            wgpu::VertexBufferLayout { array_stride: 8, step_mode: wgpu::VertexStepMode::Vertex, attributes };
        let (target, pipeline) = gpu.baseline(layout, SHADER, &[Some(buffer)]);
        let vertices = gpu.buffer((1024 * RAYS * 3 * 3 * 8) as u64, wgpu::BufferUsages::VERTEX);
        Self {
            target,
            pipeline,
            vertices,
            layout,
            level: sight.level().clone(),
            rays: Rays::new(sight.level()),
        }
    }

    /// One viewer's triangles, in clip space.
    fn fan(&self, viewer: &Viewer) -> Vec<Vec2> {
        let Viewer { position, range, .. } = *viewer;
        let eye = Vec3::new(position.x, self.level.ground(position).unwrap_or(0.0) + 1.8, position.y);
        let cast = |angle: f32| {
            let along = Vec2::from_angle(angle);
            (angle, self.rays.cast(eye, Vec3::new(along.x, 0.0, along.y), range).map_or(range, |hit| hit.0))
        };
        let step = std::f32::consts::TAU / RAYS as f32;
        let ring: Vec<_> = (0..RAYS).map(|ray| cast(ray as f32 * step)).collect();
        let mut outline = Vec::with_capacity(3 * RAYS);
        for (index, &first) in ring.iter().enumerate() {
            outline.push(first);
            let (mut near, mut far) = (first, (first.0 + step, ring[(index + 1) % RAYS].1));
            if (near.1 - far.1).abs() > EDGE {
                for _ in 0..BISECTIONS {
                    let middle = cast((near.0 + far.0) / 2.0);
                    *(if (middle.1 - near.1).abs() < (middle.1 - far.1).abs() {
                        &mut near
                    } else {
                        &mut far
                    }) = middle;
                }
                outline.extend([near, far]);
            }
        }
        let size = Vec2::new(self.layout.width as f32, self.layout.height as f32) * self.layout.texel;
        let clip = |point: Vec2| ((point - self.layout.origin) / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let ends: Vec<_> =
            outline.iter().map(|&(angle, far)| clip(position + Vec2::from_angle(angle) * far)).collect();
        (0..ends.len())
            .flat_map(|index| [clip(position), ends[index], ends[(index + 1) % ends.len()]])
            .collect()
    }

    /// Casts and draws the fans of up to 1,024 viewers, and waits.
    pub fn draw(&self, gpu: &Gpu, viewers: &[Viewer]) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let vertices: Vec<Vec2> = std::thread::scope(|scope| {
            let shares = viewers.chunks(viewers.len().div_ceil(cores));
            let fans =
                |share: &[Viewer]| share.iter().flat_map(|viewer| self.fan(viewer)).collect::<Vec<_>>();
            let threads: Vec<_> = shares.map(|share| scope.spawn(move || fans(share))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("a ray panicked")).collect()
        });
        gpu.queue.write_buffer(&self.vertices, 0, bytemuck::cast_slice(&vertices));
        gpu.draw(&self.target, |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.draw(0..vertices.len() as u32, 0..1);
        });
    }
}

//! Small wrappers over wgpu's buffers, textures and passes.
//!
//! A browser frees a dropped buffer or texture only when it next collects garbage, so whatever can be replaced
//! destroys its own. The scene replaces things before a frame draws with them, never after.

use crate::modelling::clipping::bounds_of;
use bytemuck::Pod;
use fogline::glam::{Mat4, Vec3, Vec3Swizzles, Vec4};
use fogline::level::Bounds;
use std::ops::Range;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, Device, Queue, TextureFormat, TextureUsages, TextureView};

/// A buffer for one uniform of type `T`.
pub fn uniform<T>(device: &Device, label: &str) -> wgpu::Buffer {
    buffer(device, label, size_of::<T>() as u64, BufferUsages::UNIFORM)
}

fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// A buffer that holds `items`.
pub fn filled<T: Pod>(
    device: &Device,
    queue: &Queue,
    label: &str,
    items: &[T],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let buffer = buffer(device, label, size_of_val(items).max(4) as u64, usage);
    queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}

/// A texture that shaders read.
pub fn describe(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A texture to draw into and then sample.
pub fn target(device: &Device, label: &str, size: [u32; 2], format: TextureFormat) -> TextureView {
    let mut descriptor = describe(label, size, format);
    descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// A linear RGBA texture. Texels beyond the first level are taken as a full chain of mip levels.
pub fn image(device: &Device, queue: &Queue, label: &str, size: [u32; 2], texels: &[[u8; 4]]) -> TextureView {
    let mut descriptor = describe(label, size, TextureFormat::Rgba8Unorm);
    if texels.len() > (size[0] * size[1]) as usize {
        descriptor.mip_level_count = size[0].ilog2() + 1;
    }
    let texture =
        device.create_texture_with_data(queue, &descriptor, Default::default(), texels.as_flattened());
    texture.create_view(&Default::default())
}

/// Replaces a rectangle of an RGBA texture.
pub fn write(queue: &Queue, at: wgpu::TexelCopyTextureInfo, [width, height]: [u32; 2], texels: &[[u8; 4]]) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() };
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    queue.write_texture(at, texels.as_flattened(), layout, size);
}

/// Bytes in a texture's first level.
pub fn texture_bytes(view: &TextureView) -> u64 {
    let texture = view.texture();
    u64::from(texture.width() * texture.height())
        * u64::from(texture.format().block_copy_size(None).unwrap_or(4))
}

/// A bind group with `resources` at bindings 0, 1, and so on.
pub fn bind(
    device: &Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = resources.iter().cloned().zip(0..).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

/// Begins a pass that either clears its attachments or draws over them.
pub fn pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    color: Option<&TextureView>,
    depth: Option<&TextureView>,
    clear: bool,
) -> wgpu::RenderPass<'a> {
    fn operations<T>(cleared: Option<T>) -> wgpu::Operations<T> {
        wgpu::Operations {
            load: cleared.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
            store: wgpu::StoreOp::Store,
        }
    }
    let ops = operations(clear.then_some(wgpu::Color::BLACK));
    let color = [color.map(|view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: if color[0].is_some() { &color } else { &[] },
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(clear.then_some(1.0))),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// A vertex buffer that is rewritten every frame, and replaced only when it has to grow.
pub struct Stream<T> {
    label: &'static str,
    pub items: Vec<T>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod> Stream<T> {
    pub fn new(device: &Device, label: &'static str, capacity: usize) -> Self {
        let buffer = buffer(device, label, (capacity * size_of::<T>()) as u64, BufferUsages::VERTEX);
        Self { label, items: Vec::new(), buffer }
    }

    pub fn upload(&mut self, device: &Device, queue: &Queue) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.items);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer.destroy();
            self.buffer = buffer(device, self.label, bytes.len() as u64 * 2, BufferUsages::VERTEX);
        }
        if !bytes.is_empty() {
            queue.write_buffer(&self.buffer, 0, bytes);
        }
    }

    /// Binds a range of items, and says how many there are. WebGL2 cannot start a draw at a later instance.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, slot: u32, range: &Range<usize>) -> Range<u32> {
        let [start, end] = [range.start, range.end].map(|index| (index * size_of::<T>()) as u64);
        pass.set_vertex_buffer(slot, self.buffer.slice(start..end));
        0..range.len() as u32
    }
}

/// The box around nothing, which any union replaces.
const EMPTY: Bounds = Bounds { min: Vec3::MAX, max: Vec3::MIN };

/// The box around two others.
pub fn union(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }
}

/// Things that lie near each other, as a range of a buffer.
pub struct Patch {
    bounds: Bounds,
    items: Range<u32>,
}

/// Sorts things, each a box and its items in a buffer, by where they lie in `whole`.
pub fn sort_into_patches<T: Copy, const N: usize>(
    whole: Bounds,
    things: impl Iterator<Item = (Bounds, [T; N])>,
) -> (Vec<T>, Vec<Patch>) {
    const SIDE: usize = 8;
    let mut sorted = vec![(EMPTY, Vec::<T>::new()); SIDE * SIDE];
    for (thing, items) in things {
        let cell = ((thing.min - whole.min) / (whole.max - whole.min)).xz() * SIDE as f32;
        let (bounds, patch) =
            &mut sorted[(cell.y as usize).min(SIDE - 1) * SIDE + (cell.x as usize).min(SIDE - 1)];
        *bounds = union(*bounds, thing);
        patch.extend(items);
    }
    let (mut items, mut patches) = (Vec::new(), Vec::new());
    for (bounds, patch) in sorted.into_iter().filter(|(_, patch)| !patch.is_empty()) {
        patches.push(Patch { bounds, items: items.len() as u32..(items.len() + patch.len()) as u32 });
        items.extend(patch);
    }
    (items, patches)
}

/// Visits the items of the patches that are in view, in as few ranges as it can.
pub fn visit_runs_in_view(patches: &[Patch], view_projection: Mat4, mut visit: impl FnMut(Range<u32>)) {
    let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
    let reaches = |plane: &Vec4, min: Vec3, max: Vec3| {
        plane.dot(Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), max, min).extend(1.0)) >= 0.0
    };
    let mut flush = |run: Range<u32>| {
        if !run.is_empty() {
            visit(run);
        }
    };
    let mut run = 0..0;
    for Patch { bounds, items } in patches {
        if [w + x, w - x, w + y, w - y].iter().all(|plane| reaches(plane, bounds.min, bounds.max)) {
            if run.end != items.start {
                flush(std::mem::replace(&mut run, items.clone()));
            }
            run.end = items.end;
        }
    }
    flush(run);
}

/// Static triangles, sorted into patches so that those out of view are skipped.
pub struct Geometry {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    patches: Vec<Patch>,
}

impl Drop for Geometry {
    fn drop(&mut self) {
        self.vertices.destroy();
        self.indices.destroy();
    }
}

impl Geometry {
    /// `T` starts with its position. What does not fit the device's largest buffer is left out.
    pub fn new<T: Pod>(
        device: &Device,
        queue: &Queue,
        label: &str,
        vertices: &[T],
        triangles: &[[u32; 3]],
    ) -> Self {
        let most = device.limits().max_buffer_size.min(1 << 30) as usize;
        let vertices = &vertices[..vertices.len().min(most / size_of::<T>())];
        let position = |vertex: &T| bytemuck::pod_read_unaligned::<Vec3>(&bytemuck::bytes_of(vertex)[..12]);
        let widen = |bounds, point| union(bounds, Bounds { min: point, max: point });
        let whole = triangles
            .iter()
            .filter(|triangle| triangle.iter().all(|&index| (index as usize) < vertices.len()));
        let placed = |&triangle: &[u32; 3]| {
            (bounds_of(triangle.map(|index| position(&vertices[index as usize]))), triangle)
        };
        let (indices, patches) = sort_into_patches(
            vertices.iter().map(position).fold(EMPTY, widen),
            whole.take(most / 12).map(placed),
        );
        Self {
            vertices: filled(device, queue, label, vertices, BufferUsages::VERTEX),
            indices: filled(device, queue, label, &indices, BufferUsages::INDEX),
            patches,
        }
    }

    /// The box around all its triangles.
    pub fn bounds(&self) -> Bounds {
        self.patches.iter().map(|patch| patch.bounds).fold(EMPTY, union)
    }

    pub fn bytes(&self) -> u64 {
        self.vertices.size() + self.indices.size()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, view_projection: Mat4) {
        if self.patches.is_empty() {
            return;
        }
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        visit_runs_in_view(&self.patches, view_projection, |run| pass.draw_indexed(run, 0, 0..1));
    }
}

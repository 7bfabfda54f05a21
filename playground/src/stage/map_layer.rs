//! One direction of a map as a picture: how far each cell sees before its first hidden span.

use crate::page::now;
use fogline::Map;
use fogline::glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::map::Manifest;
use wgpu::{Device, Queue, TextureUsages};

pub(super) struct MapLayer {
    pub view: wgpu::TextureView,
    /// Metres that the picture covers.
    pub extent: Vec2,
    map: Map,
    /// Cells for each texel along one side; above 1 only for a map that is wider than a texture can be.
    stride: u32,
    /// For each tile, the direction that its part of the picture shows.
    drawn: Vec<Option<u32>>,
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

impl Drop for MapLayer {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}

impl MapLayer {
    pub fn new(device: &Device, map: &Map) -> Self {
        let manifest = map.manifest();
        let (cells, most) = (UVec2::from(manifest.cells), device.limits().max_texture_dimension_2d);
        let stride = cells.max_element().div_ceil(most).next_power_of_two().min(manifest.tile_size);
        let size = cells.map(|cells| cells.div_ceil(stride).min(most));
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("stage.map"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self {
            view: texture.create_view(&Default::default()),
            extent: (size * stride).as_vec2() * manifest.cell_size,
            map: map.clone(),
            stride,
            drawn: vec![None; manifest.tile_count() as usize],
        }
    }

    pub fn is_of(&self, map: &Map) -> bool {
        std::ptr::eq(self.map.manifest(), map.manifest())
    }

    /// Draws the tiles that have arrived, those near `focus` first. Says whether `deadline` came first.
    pub fn fill(&mut self, queue: &Queue, map: &Map, degrees: f32, focus: Vec3, deadline: f64) -> bool {
        let Manifest { cells, tile_size, ref options, .. } = *map.manifest();
        let direction = (degrees / 360.0 * options.directions as f32).round() as u32 % options.directions;
        let texture = self.view.texture();
        let (columns, side) = (cells[0].div_ceil(tile_size), tile_size / self.stride);
        for tile in map.manifest().tile_order(&[(focus.xz(), Vec2::ZERO)]) {
            if self.drawn[tile as usize] == Some(direction) || !map.has_tile(tile) {
                continue;
            }
            if now() > deadline {
                return true;
            }
            self.drawn[tile as usize] = Some(direction);
            let corner = UVec2::new(tile % columns, tile / columns) * side;
            let size =
                UVec2::new(texture.width(), texture.height()).saturating_sub(corner).min(UVec2::splat(side));
            if size.min_element() == 0 {
                continue;
            }
            let reach = |index: u32| {
                let at = (corner + UVec2::new(index % size.x, index / size.x)) * self.stride;
                let Some(cell) = map.cell(at.x, at.y).filter(|cell| cell.is_open()) else { return 0 };
                let first = cell.spans(direction).boundaries().first().copied();
                (first.unwrap_or(options.range) / options.range * 255.0) as u8
            };
            let bytes: Vec<u8> = (0..size.element_product()).map(reach).collect();
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x), ..Default::default() };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                &bytes,
                rows,
                extent(size),
            );
        }
        false
    }
}

//! The CPU's fog on the GPU. Only the rectangles that have changed are uploaded.

use super::look::Look;
use crate::{components::FogCamera, game::FogGame, level::FogLevel};
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use fogline::rules::{Game, TexelRect};

/// Texels in a row of the shells' pieces, and bytes in each.
const PIECES_ACROSS: u32 = 256;
const PIECE_BYTES: u32 = 4;

/// What fog cameras show on this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// There is no level, so they show the scene as it is.
    Idle,
    /// The level has not loaded, so they show nothing.
    Loading,
    Playing,
}

struct Gpu<'a> {
    device: &'a RenderDevice,
    queue: &'a RenderQueue,
}

/// A texture that follows an image on the CPU.
pub(super) struct Mirror {
    label: &'static str,
    texture: Texture,
    pub view: TextureView,
}

impl Mirror {
    fn new(device: &RenderDevice, label: &'static str, format: TextureFormat, size: UVec2) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some(label),
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { label, view: texture.create_view(&default()), texture }
    }

    /// Takes the `changed` parts of an `image` of `size` texels, or all of it if its size is new.
    fn write(&mut self, gpu: &Gpu, image: &[u8], size: UVec2, changed: &[TexelRect]) {
        if image.is_empty() {
            return;
        } else if size != uvec2(self.texture.width(), self.texture.height()) {
            *self = Self::new(gpu.device, self.label, self.texture.format(), size);
            return self.write_all(gpu, image, size);
        }
        let texel_bytes = image.len() as u32 / size.element_product();
        for &TexelRect { x, y, width, height } in changed {
            gpu.queue.write_texture(
                TexelCopyTextureInfo { origin: Origin3d { x, y, z: 0 }, ..self.texture.as_image_copy() },
                image,
                TexelCopyBufferLayout {
                    offset: ((y * size.x + x) * texel_bytes).into(),
                    bytes_per_row: Some(size.x * texel_bytes),
                    rows_per_image: None,
                },
                Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }

    fn write_all(&mut self, gpu: &Gpu, image: &[u8], size: UVec2) {
        self.write(gpu, image, size, &[TexelRect { x: 0, y: 0, width: size.x, height: size.y }]);
    }
}

/// Names what the textures hold; 0 is nothing.
#[derive(Default)]
struct Revisions {
    game: u64,
    fog: u64,
    shells: u64,
    floors: u64,
}

/// All that `material.wgsl` binds. It is made anew with each device, and then fills itself again.
#[derive(Resource)]
pub(super) struct FogTextures {
    pub stage: Stage,
    pub look: Buffer,
    pub previous: Mirror,
    pub current: Mirror,
    pub sampler: Sampler,
    pub cells: Mirror,
    pub pieces: Mirror,
    pub floors: Mirror,
    held: Revisions,
}

impl FromWorld for FogTextures {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        let blank = |label, format| Mirror::new(device, label, format, UVec2::ONE);
        Self {
            stage: Stage::Loading,
            look: device.create_buffer(&BufferDescriptor {
                label: Some("fogline.look"),
                size: size_of::<Look>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            previous: blank("fogline.previous", TextureFormat::Rg8Unorm),
            current: blank("fogline.current", TextureFormat::Rg8Unorm),
            sampler: device.create_sampler(&SamplerDescriptor {
                label: Some("fogline.sampler"),
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                ..default()
            }),
            cells: blank("fogline.cells", TextureFormat::Rgba16Uint),
            pieces: blank("fogline.pieces", TextureFormat::Rgba8Unorm),
            floors: blank("fogline.floors", TextureFormat::Rgba32Float),
            held: default(),
        }
    }
}

impl FogTextures {
    fn follow(&mut self, gpu: &Gpu, game: &mut Game, seconds: f64) {
        let (mut look, layout) = (Look::new(game, seconds), game.layout());
        let frame = game.fog_frame(game.viewpoint(), self.held.fog);
        let size = uvec2(layout.width, layout.height);
        self.previous.write(gpu, frame.previous, size, &frame.changed);
        self.current.write(gpu, frame.current, size, &frame.changed);
        (self.held.fog, look.faded) = (frame.revision, frame.blend);

        if let Some(lookup) = game.floor_lookup().filter(|lookup| lookup.revision != self.held.floors) {
            self.floors.write_all(
                gpu,
                bytemuck::cast_slice(&lookup.texels),
                uvec2(lookup.width, lookup.height),
            );
            self.held.floors = lookup.revision;
        }
        if let Err(cause) = self.follow_shells(gpu, game, &mut look) {
            error_once!("Fogline cannot light buildings and trees whole: {cause}");
        }
        gpu.queue.write_buffer(&self.look, 0, bytemuck::bytes_of(&look));
    }

    fn follow_shells(&mut self, gpu: &Gpu, game: &mut Game, look: &mut Look) -> fogline::Result<()> {
        let frame = game.shell_frame(game.viewpoint(), self.held.shells)?;
        self.cells.write(
            gpu,
            bytemuck::cast_slice(frame.cells),
            uvec2(frame.width, frame.height),
            &frame.changed,
        );
        if let Some(pieces) = frame.pieces {
            let rows = pieces.len() as u32 / (PIECES_ACROSS * PIECE_BYTES);
            self.pieces.write_all(gpu, pieces, uvec2(PIECES_ACROSS, rows));
        }
        self.held.shells = frame.revision;
        look.set_shells(&frame);
        Ok(())
    }
}

/// Runs while the main world waits, so that the game's images go to the queue with no copy in between.
pub(super) fn upload(
    mut main: ResMut<MainWorld>,
    mut textures: ResMut<FogTextures>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut cameras: Local<Option<QueryState<(), With<FogCamera>>>>,
) {
    let has_camera = cameras.get_or_insert_with(|| main.query_filtered()).iter(&main).next().is_some();
    let seconds = main.resource::<Time>().elapsed_secs_f64();
    textures.stage = if main.contains_resource::<FogLevel>() { Stage::Loading } else { Stage::Idle };
    let Some(mut game) = main.get_resource_mut::<FogGame>().filter(|_| has_camera) else { return };
    if textures.held.game != game.serial {
        textures.held = Revisions { game: game.serial, ..default() };
    }
    textures.follow(&Gpu { device: &device, queue: &queue }, game.bypass_change_detection(), seconds);
    textures.stage = Stage::Playing;
}

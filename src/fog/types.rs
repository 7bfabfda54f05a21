//! What a host gives to a [`Fog`](super::Fog), and what it gets back.

use crate::Settings;
use crate::shells::Known;
use crate::sight::{GridLayout, Probe, Sight, Viewer};
use glam::Vec2;

/// What is fixed when a [`Fog`](super::Fog) is made.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FogOptions {
    /// Bytes of the map that the GPU holds at most; 64 MiB by default. Moving viewers that need
    /// more than this in one update get live sight until their turn comes.
    pub tile_budget: u64,
    /// Whether to use compute passes. Without them, as on WebGL2, the CPU works out sight.
    pub compute: bool,
    /// Whether to destroy the textures and buffers that it replaces, which a browser would keep until it
    /// next collects garbage. Off by default. With it, submit before each [`advance`](super::Fog::advance)
    /// and before dropping the fog, and keep none of its [`textures`](super::Fog::textures) past an update.
    pub destroy_replaced: bool,
}

impl Default for FogOptions {
    fn default() -> Self {
        Self { tile_budget: 64 << 20, compute: true, destroy_replaced: false }
    }
}

impl FogOptions {
    /// The defaults, with [`compute`](Self::compute) only if `device` can run those passes.
    pub fn for_device(device: &wgpu::Device) -> Self {
        let limits = device.limits();
        let compute =
            limits.max_compute_invocations_per_workgroup >= 64 && limits.max_texture_dimension_2d >= 8192;
        Self { compute, ..Self::default() }
    }
}

/// The state of the game at one update of sight.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct FogInput<'a> {
    /// The level, its map and its blockers. A method that was [set](Sight::set_method) on it overrides
    /// that of `settings`.
    pub sight: &'a Sight,
    /// Method, resolution, offset, blur, fade, memory, hiding and look.
    pub settings: &'a Settings,
    /// The viewers of all teams.
    pub viewers: &'a [Viewer],
    /// The points to answer for in [`take_sightings`](super::Fog::take_sightings).
    pub probes: &'a [Probe],
    /// A bit for each team whose fog is drawn.
    pub view: u16,
    /// Seconds since the last update, for regrowth.
    pub dt: f32,
    /// Comes back with this update's sightings.
    pub ticket: u64,
    /// The buildings and trees to light whole, if they are not those of `sight`.
    pub(crate) known: Option<Known<'a>>,
}

impl<'a> FogInput<'a> {
    /// An update that shows team 0 and has no probes.
    pub fn new(sight: &'a Sight, settings: &'a Settings, viewers: &'a [Viewer]) -> Self {
        Self { sight, settings, viewers, probes: &[], view: 1, dt: 0.0, ticket: 0, known: None }
    }
}

/// The fog of the teams shown, as filterable textures: sight in red, and explored state in green.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct FogTextures<'a> {
    /// Where the texels of `raw` lie. On a level with storeys they are an atlas, with the ground at its true place.
    pub layout: GridLayout,
    /// The texels of a [`FloorLookup`](crate::rules::FloorLookup), which finds the other floors there; `None` with one
    /// storey. It cannot be filtered.
    pub floors: Option<&'a wgpu::TextureView>,
    /// Before the blur.
    pub raw: &'a wgpu::TextureView,
    /// After the blur and without the fade. It may have fewer texels.
    pub blurred: &'a wgpu::TextureView,
    /// The metres along X and Z that `blurred` covers, from the layout's origin.
    pub blurred_size: Vec2,
}

/// What a [`Fog`](super::Fog) holds and does.
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct FogStats {
    /// Bytes in its textures and buffers.
    pub gpu_bytes: u64,
    /// GPU objects that it has ever created. Steady frames add none.
    pub gpu_objects: u64,
    /// Milliseconds that each pass took when it was last timed. Empty unless the device has
    /// [`TIMESTAMP_QUERY`](wgpu::Features::TIMESTAMP_QUERY).
    pub passes: Vec<(&'static str, f32)>,
    /// Viewers served by the map.
    pub baked: usize,
    /// Viewers served by a sweep.
    pub live: usize,
    /// Viewers served by a sweep until their tile comes.
    pub waiting: usize,
    /// Viewers served by exact rays.
    pub traced: usize,
    /// Viewers that see their whole disc.
    pub discs: usize,
    /// Viewers with no ground under them.
    pub blind: usize,
}

//! A part as the GPU takes it: a WGSL snippet and its data. Nothing here needs a device.
//!
//! A snippet named `name` declares its own bindings, each as `@binding(NEXT)`: a uniform, then the
//! textures of [`Part::upload`](super::Part::upload). It defines
//!
//! - `fn name_clear(start: vec3f, end: vec3f) -> bool`, the twin of `!Part::blocks`;
//! - `fn name_sweep(hidden: Intervals, ray: SweepRay) -> Intervals`, which adds its shadows on
//!   the floor that `floor_along` in `shaders/fog/sight/chart.wgsl` gives;
//! - `fn name_ground(point: vec2f) -> f32`, the twin of `Part::rough_ground`, if it can be a level's ground.
//!
//! `shaders/parts/common.wgsl` has what snippets share.

mod arena;

pub(super) use arena::{Arena, Block};

use glam::UVec2;
use std::any::Any;

/// Stands for "no ground" and "no wall", as WGSL promises neither NaN nor infinities. `NONE` there agrees.
pub(crate) const NONE: f32 = -1e30;

/// A height as shaders take it.
pub(crate) fn or_none(y: f32) -> f32 {
    if y.is_finite() { y } else { NONE }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Snippet {
    /// What its functions' names begin with.
    pub name: &'static str,
    pub source: &'static str,
}

/// The snippet in `shaders/parts` that has this name, after any other files of `shaders/` that it needs.
macro_rules! snippet {
    ($name:literal $(, $needed:literal)*) => {
        $crate::level::upload::Snippet {
            name: $name,
            source: concat!(
                $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $needed, ".wgsl")),)*
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/parts/", $name, ".wgsl")),
            ),
        }
    };
}
pub(crate) use snippet;

/// What a part notes of an upload, such as where each thing lies, so that the next can hold only what differs.
pub(crate) type Ledger = Box<dyn Any + Send + Sync>;

pub(crate) struct Upload {
    pub snippet: Snippet,
    /// The bytes of the snippet's uniform.
    pub uniform: Vec<u8>,
    pub textures: Vec<Texture>,
    pub ledger: Ledger,
}

impl Upload {
    pub fn new(snippet: Snippet, uniform: impl bytemuck::Pod, textures: Vec<Texture>) -> Self {
        Self { snippet, uniform: bytemuck::bytes_of(&uniform).to_vec(), textures, ledger: Box::new(()) }
    }

    pub fn with_ledger(self, ledger: impl Any + Send + Sync) -> Self {
        Self { ledger: Box::new(ledger), ..self }
    }
}

/// Texels, row by row.
pub(crate) enum Texture {
    /// A `texture_2d<f32>` of one channel.
    Floats { size: UVec2, texels: Vec<f32> },
    /// A `texture_2d<u32>` of two channels.
    Pairs { size: UVec2, texels: Vec<[u32; 2]> },
    /// A list of any length, as `shaders/table.wgsl` reads it.
    Table(Vec<[u32; 4]>),
    /// Such a list with room for `capacity` rows, and runs of rows to write into it, each after its first's index.
    /// If it has to grow, what it held is lost.
    Rows { capacity: usize, runs: Vec<(usize, Vec<[u32; 4]>)> },
    /// Rectangles of a `Floats` or a `Pairs` that was uploaded before, each as its corner, its size and its
    /// texels' words. With none, any kind of texture stays as it is.
    Changes(Vec<(UVec2, UVec2, Vec<u32>)>),
}

//! The [records](crate::records) of what a game puts on a level.

use super::blocker::{Blocker, Shape};
use super::bounds::Rect;
use super::breaches::Cut;
use super::patch::TerrainPatch;
use crate::records::record;
use glam::{Vec2, Vec3};

record!(RectRecord for Rect { min: Vec2, max: Vec2 });
record!(CutRecord for Cut { rect: RectRecord, floor: f32, ceiling: f32 });
record!(PatchRecord for TerrainPatch { column: u32, row: u32, width: u32, depth: u32, heights: Vec<f32> });
record!(BlockerRecord for Blocker {
    id: u64, center: Vec2, elevation: Option<f32>, size: Vec3, heading: f32, shape: Shape,
});

//! Terrain as `shaders/parts/terrain.wgsl` reads it.

use super::Heightfield;
use crate::level::raster::Squares;
use crate::level::upload::{Ledger, Texture, Upload, or_none, snippet};
use glam::{UVec2, Vec2};

/// Height samples on one side, at most. Larger terrain is resampled.
const FIELD_SIDE: u32 = 4097;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniform {
    origin: Vec2,
    scale: Vec2,
    steepest: f32,
}

pub(super) fn upload(field: &Heightfield) -> Upload {
    let whole = UVec2::new(field.width, field.depth);
    let size = whole.min(UVec2::splat(FIELD_SIDE));
    let (texels, spacing): (Vec<f32>, Vec2) = if size == whole {
        (field.heights.iter().copied().map(or_none).collect(), field.spacing)
    } else {
        let spacing = field.spacing * (whole - 1).as_vec2() / (size - 1).as_vec2();
        let point = |at: u32| field.origin + UVec2::new(at % size.x, at / size.x).as_vec2() * spacing;
        ((0..size.element_product()).map(|at| or_none(field.height(point(at)))).collect(), spacing)
    };
    let scale = spacing.recip();
    let uniform =
        Uniform { origin: field.origin, scale, steepest: steepest(&texels, size.x as usize, scale) };
    Upload::new(snippet!("terrain"), uniform, vec![Texture::Floats { size, texels }]).with_ledger(uniform)
}

/// The samples that have `changed`, for a device that has an earlier version.
pub(super) fn upload_changes(field: &Heightfield, changed: &[Squares], ledger: Ledger) -> Upload {
    let whole = UVec2::new(field.width, field.depth);
    let Some(mut uniform) =
        ledger.downcast_ref::<Uniform>().copied().filter(|_| whole.max_element() <= FIELD_SIDE)
    else {
        return upload(field);
    };
    let change = |&Squares { first, end }: &Squares| {
        // With the samples around, for the slopes up to those.
        let around = Squares { first: first.saturating_sub(UVec2::ONE), end: (end + 1).min(whole) };
        let (size, texels) = (
            around.end - around.first,
            around.iter().map(|at| or_none(field.sample(at))).collect::<Vec<_>>(),
        );
        uniform.steepest = uniform.steepest.max(steepest(&texels, size.x as usize, uniform.scale));
        (around.first, size, bytemuck::cast_vec(texels))
    };
    let changes = Texture::Changes(changed.iter().map(change).collect());
    Upload::new(snippet!("terrain"), uniform, vec![changes]).with_ledger(uniform)
}

/// A slope that the surface between `heights` never exceeds. A hole makes it huge.
fn steepest(heights: &[f32], width: usize, scale: Vec2) -> f32 {
    let rise =
        |from: &[f32], to: &[f32]| from.iter().zip(to).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
    let across = heights.chunks(width).fold(0.0, |most, row| rise(row, &row[1..]).max(most));
    (Vec2::new(across, rise(heights, &heights[width..])) * scale).min(Vec2::splat(1e9)).length()
}

//! Packs rectangles on shelves.

use glam::UVec2;

/// Where each of `sizes` goes, with `gutter` between them and every corner on a multiple of `align`. The first is
/// at the origin. The whole is about square, and no wider than `widest` unless one of them is.
pub(super) fn pack(sizes: &[UVec2], gutter: u32, align: u32, widest: u32) -> Vec<UVec2> {
    let padded = |index: usize| (sizes[index] + gutter).map(|side| side.next_multiple_of(align));
    let area: u64 = (0..sizes.len()).map(|index| padded(index).as_u64vec2().element_product()).sum();
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order[1..].sort_by_key(|&index| std::cmp::Reverse(sizes[index].y));
    let on_shelves = |width: u32| {
        let (mut corners, mut next, mut shelf) = (vec![UVec2::ZERO; sizes.len()], UVec2::ZERO, 0);
        for &index in &order {
            if next.x > 0 && next.x + sizes[index].x > width {
                next = UVec2::new(0, next.y + std::mem::take(&mut shelf));
            }
            corners[index] = next;
            (next.x, shelf) = (next.x + padded(index).x, shelf.max(padded(index).y));
        }
        corners
    };
    let widths = ((area.isqrt() as u32 / 2).min(widest)..=widest).rev().step_by(align as usize);
    widths.map(on_shelves).min_by_key(|corners| extent(sizes, corners).max_element()).unwrap_or_default()
}

/// The size of the whole.
pub(super) fn extent(sizes: &[UVec2], corners: &[UVec2]) -> UVec2 {
    sizes.iter().zip(corners).fold(UVec2::ZERO, |all, (size, corner)| all.max(corner + size))
}

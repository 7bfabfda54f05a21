//! Arithmetic that gives the same bits on every platform: no fused multiply-add, and no
//! trigonometry from the system's library.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
use std::ops::{Add, Mul};

/// The unit vector at `degrees` from +X towards +Z. Exact along the axes.
pub fn direction(degrees: f32) -> Vec2 {
    let quarters = libm::round(f64::from(degrees) / 90.0);
    let (sin, cos) = libm::sincos((f64::from(degrees) - quarters * 90.0).to_radians());
    let (x, z) = match (quarters as i64).rem_euclid(4) {
        0 => (cos, sin),
        1 => (-sin, cos),
        2 => (-cos, -sin),
        _ => (sin, -cos),
    };
    Vec2::new(x as f32, z as f32)
}

/// Direction `index` of `count`, evenly spaced from +X towards +Z.
pub fn nth_direction(index: u32, count: u32) -> Vec2 {
    direction((f64::from(index) * 360.0 / f64::from(count)) as f32)
}

/// The angle of `v` from +X towards +Z, in turns from 0 up to 1, within 0.001°.
#[inline(always)]
pub fn turns(v: Vec2) -> f32 {
    let (x, z) = (v.x.abs(), v.y.abs());
    let (small, large) = if x < z { (x, z) } else { (z, x) };
    let ratio = small / (large + 1e-30);
    let octant = octant_turns(ratio);
    let quarter = if x < z { 0.25 - octant } else { octant };
    let half = if v.x < 0.0 { 0.5 - quarter } else { quarter };
    let whole = if v.y < 0.0 { 1.0 - half } else { half };
    if whole < 1.0 { whole } else { 0.0 }
}

/// [`turns`] of two directions at once and without a branch, but from 0 to 1 inclusive.
#[inline(always)]
pub(crate) fn turns_of_two(a: Vec2, b: Vec2) -> Vec2 {
    turns_of_four(Vec4::new(a.x, b.x, a.x, b.x), Vec4::new(a.y, b.y, a.y, b.y)).xy()
}

/// The same of four, from their x and their z.
#[inline(always)]
pub(crate) fn turns_of_four(xs: Vec4, zs: Vec4) -> Vec4 {
    let (x, z) = (xs.abs(), zs.abs());
    let octant = octant_turns(x.min(z) / (x.max(z) + 1e-30));
    let quarter = Vec4::select(x.cmplt(z), 0.25 - octant, octant);
    let half = Vec4::select(xs.cmplt(Vec4::ZERO), 0.5 - quarter, quarter);
    Vec4::select(zs.cmplt(Vec4::ZERO), 1.0 - half, half)
}

/// The arctangent of 0 to 1, in turns. The coefficients are Abramowitz and Stegun's, 4.4.47.
#[inline(always)]
fn octant_turns<T>(ratio: T) -> T
where
    T: Copy + Mul<Output = T> + Mul<f32, Output = T> + Add<f32, Output = T>,
{
    let square = ratio * ratio;
    let tail = square * (square * 0.020_835_1 + -0.085_133) + 0.180_141;
    ratio * (square * (square * tail + -0.330_299_5) + 0.999_866) * (1.0 / std::f32::consts::TAU)
}

/// As `f32::min` for numbers that are never NaN, which lets it be one instruction.
#[inline(always)]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
pub(crate) fn greatest(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

/// Two points in a fixed order, so that rounding cannot make sight one-way.
#[inline]
pub(crate) fn in_order(a: Vec3, b: Vec3) -> (Vec3, Vec3) {
    if (a.x, a.z, a.y) <= (b.x, b.z, b.y) { (a, b) } else { (b, a) }
}

/// Gives `keep` the corners of the part of a convex polygon where `depth` is not negative.
#[inline]
pub(crate) fn clip_polygon(corners: &[Vec3], depth: impl Fn(Vec3) -> f32, mut keep: impl FnMut(Vec3)) {
    let Some(mut from) = corners.last().copied() else { return };
    for &to in corners {
        let (before, after) = (depth(from), depth(to));
        if (before < 0.0) != (after < 0.0) {
            keep(from.lerp(to, before / (before - after)));
        }
        if after >= 0.0 {
            keep(to);
        }
        from = to;
    }
}

/// The part of `t` in `span` for which `from + t * along` lies between `min` and `max`.
#[inline]
pub(crate) fn clip(span: (f32, f32), from: f32, along: f32, min: f32, max: f32) -> Option<(f32, f32)> {
    if along == 0.0 {
        return (min..=max).contains(&from).then_some(span);
    }
    let (a, b) = ((min - from) / along, (max - from) / along);
    let (enter, leave) = (span.0.max(a.min(b)), span.1.min(a.max(b)));
    (enter <= leave).then_some((enter, leave))
}

/// Visits the unit squares of a grid of `size` that the segment crosses, in order, with the
/// fractions of the segment at which it enters and leaves each, until `visit` gives an answer.
///
/// Each square shares an edge with the one before, and the last holds `to`, so nothing slips
/// between two squares that touch at a corner.
#[inline(always)]
pub(crate) fn walk<T>(
    from: Vec2,
    to: Vec2,
    size: UVec2,
    mut visit: impl FnMut(UVec2, f32, f32) -> Option<T>,
) -> Option<T> {
    let (along, extent) = (to - from, size.as_vec2());
    let inside = |point: Vec2| point.cmpge(Vec2::ZERO).all() && point.cmple(extent).all();
    let (mut enter, end) = if inside(from) && inside(to) {
        (0.0, 1.0)
    } else {
        clip(clip((0.0, 1.0), from.x, along.x, 0.0, extent.x)?, from.y, along.y, 0.0, extent.y)?
    };
    let square = |point: Vec2| point.as_ivec2().clamp(IVec2::ZERO, size.as_ivec2() - 1);
    let mut at = square(from + along * enter);
    let last = square(if end == 1.0 { to } else { from + along * end });
    let step = (last - at).signum();
    let inverse = Vec2::ONE / along;
    let ahead = step.max(IVec2::ZERO);
    let crossing = |at: i32, last: i32, ahead: i32, from: f32, inverse: f32| {
        if at == last { f32::INFINITY } else { ((at + ahead) as f32 - from) * inverse }
    };
    let mut cross_x = crossing(at.x, last.x, ahead.x, from.x, inverse.x);
    let mut cross_z = crossing(at.y, last.y, ahead.y, from.y, inverse.y);
    while at != last {
        let along_x = at.y == last.y || (at.x != last.x && cross_x < cross_z);
        let leave = if along_x { cross_x } else { cross_z };
        if let Some(answer) = visit(at.as_uvec2(), enter, leave) {
            return Some(answer);
        }
        enter = leave;
        if along_x {
            at.x += step.x;
            cross_x = crossing(at.x, last.x, ahead.x, from.x, inverse.x);
        } else {
            at.y += step.y;
            cross_z = crossing(at.y, last.y, ahead.y, from.y, inverse.y);
        }
    }
    visit(at.as_uvec2(), enter, end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_inverts_direction() {
        for tenth in 0..3600 {
            let degrees = tenth as f32 / 10.0;
            assert!((turns(direction(degrees) * 7.0) * 360.0 - degrees).abs() < 0.001, "{degrees}");
        }
        assert_eq!(turns(Vec2::ZERO), 0.0);
        assert_eq!(direction(-90.0), Vec2::NEG_Y);
    }

    #[test]
    fn a_walk_through_corners_moves_one_edge_at_a_time() {
        let mut squares = Vec::new();
        walk(Vec2::splat(-0.5), Vec2::splat(3.0), UVec2::splat(8), |at, _, _| -> Option<()> {
            squares.push(at.as_ivec2());
            None
        });
        assert_eq!((squares[0], squares[squares.len() - 1]), (IVec2::ZERO, IVec2::splat(3)));
        assert!(squares.windows(2).all(|pair| (pair[1] - pair[0]).abs().element_sum() == 1));
    }
}

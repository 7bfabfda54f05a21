//! Works out in advance where a shape cannot hide a spot, and where it always does.
//!
//! Each side of a spot gets a byte: the sine of the highest angle at which the shape rises over it,
//! in 254ths and rounded up, or [`ENCLOSED`]. A ray above that horizon needs no tracing against the
//! shape, and nor does one from an enclosed side.

use std::cell::Cell;

use glam::{Vec3, Vec3A};

use super::bounds::{Aabb, Shaft};
use super::tree;
use crate::bvh::Row;

/// The side faces the inside of a closed mesh.
const ENCLOSED: u8 = 255;
/// Horizons are not resolved below this sine, nor above the next: it would cost more than it saves.
const LOWEST: f32 = 0.08;
const HIGHEST: f32 = 0.95;
/// Boxes visited for one side before it is left to the rays.
const BUDGET: u32 = 1024;

/// Whether every edge is shared by an even number of triangles, so that there is an inside.
pub(super) fn is_closed(triangles: &[[Vec3; 3]], radius: f32) -> bool {
    let mix = |x: u64| (0..3).fold(x, |x, _| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let weld = |corner: Vec3| {
        let cell = (corner * (262_144.0 / radius)).round().as_ivec3();
        cell.to_array().iter().fold(1, |hash, axis| mix(hash ^ u64::from(*axis as u32)))
    };
    // Equal edges cancel.
    let edge = |a: u64, b: u64| if a == b { 0 } else { mix(a.wrapping_add(b)) };
    let rims = triangles.iter().map(|corners| corners.map(weld));
    rims.fold(0, |odd, [a, b, c]| odd ^ edge(a, b) ^ edge(b, c) ^ edge(c, a)) == 0
}

/// The byte for the side of `point` that `normal` leaves from.
pub(super) fn classify(rows: &[Row], radius: f32, closed: bool, point: Vec3, normal: Vec3) -> u8 {
    // Where the shader's rays start.
    let (start, normal) = (Vec3A::from(point + normal * (1e-5 * radius)), Vec3A::from(normal));
    let sine = match crossings(rows, start, normal * (3.0 * radius)) {
        0 => highest(rows, start, normal),
        count if closed && count % 2 == 1 => return ENCLOSED,
        _ => 1.0,
    };
    (sine * 254.0 + 1.0).min(254.0) as u8
}

fn crossings(rows: &[Row], start: Vec3A, ray: Vec3A) -> u32 {
    let segment = Shaft { from: Aabb::point(start), to: Aabb::point(start + ray) };
    let mut count = 0;
    tree::walk(
        rows,
        |bounds| segment.touches(bounds),
        |corners| {
            let [a, b, c] = corners.map(|corner| corner - start);
            let volume = a.dot(b.cross(c));
            count += u32::from(
                [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(ray) * volume > 0.0),
            );
        },
    );
    count
}

/// The sine of the horizon, when nothing is straight overhead. The highest point of a triangle is
/// then on its rim.
fn highest(rows: &[Row], start: Vec3A, normal: Vec3A) -> f32 {
    let (best, mut visited) = (Cell::new(LOWEST), 0);
    let enter = |bounds: &Aabb| {
        let bounds = bounds.moved(-start);
        let distance = bounds.min.max(-bounds.max).max(Vec3A::ZERO).length();
        visited += 1;
        visited <= BUDGET && best.get() < HIGHEST && bounds.extent_along(normal) > best.get() * distance
    };
    tree::walk(rows, enter, |corners| {
        let [a, b, c] = corners.map(|corner| corner - start);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.dot(normal).max(to.dot(normal)) > 0.0 {
                // The arc from one end to the other peaks between them if it climbs away from both.
                let across = from.cross(to).normalize_or_zero();
                let climbs = across.cross(from).dot(normal) > 0.0 && to.cross(across).dot(normal) > 0.0;
                let peak = if climbs { across.cross(normal).length() } else { 0.0 };
                best.set(best.get().max(peak).max(from.normalize_or_zero().dot(normal)));
            }
        }
    });
    if visited > BUDGET || best.get() >= HIGHEST { 1.0 } else { best.get() }
}

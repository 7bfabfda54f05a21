//! Builds flat-shaded triangles, for buildings and models.

use bytemuck::{Pod, Zeroable};
use fogline::glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// See `Vertex` in solid.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: [i8; 4],
    pub color: [u8; 4],
    pub uv: Vec2,
    pub pattern: [u8; 4],
}

/// How a face looks.
#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Vec3,
    /// Weights of noise, masonry, roof tiles and cobbles.
    pub pattern: [u8; 4],
    pub glow: u8,
    /// It takes the instance's colour.
    pub tinted: bool,
    /// How much darker its lowest corners are.
    pub grime: f32,
}

impl Paint {
    pub const fn new(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let color = Vec3::new(red as f32, green as f32, blue as f32);
        Self { color, pattern: [0; 4], glow: 0, tinted: false, grime: 0.0 }
    }

    pub const fn masonry(rgb: u32) -> Self {
        Self { pattern: [70, 255, 0, 0], grime: 0.25, ..Self::new(rgb) }
    }

    pub const fn rough(rgb: u32) -> Self {
        Self { pattern: [110, 0, 0, 0], ..Self::new(rgb) }
    }

    pub const fn tiles(rgb: u32) -> Self {
        Self { pattern: [90, 0, 255, 0], ..Self::new(rgb) }
    }

    pub const fn glowing(rgb: u32, glow: u8) -> Self {
        Self { glow, ..Self::new(rgb) }
    }

    pub const fn team(rgb: u32) -> Self {
        Self { tinted: true, ..Self::new(rgb) }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { color: self.color * factor, ..self }
    }
}

/// A growing list of triangles, anticlockwise seen from outside.
#[derive(Default)]
pub struct Shapes {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shapes {
    /// A flat convex polygon that faces away from `behind`.
    pub fn face(&mut self, corners: &[Vec3], behind: Vec3, paint: Paint) {
        let winding = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        let flipped = winding.dot(corners[0] - behind) < 0.0;
        let normal = if flipped { -winding } else { winding };
        let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let up = normal.cross(across);
        let top = corners.iter().fold(f32::MIN, |top, corner| top.max(corner.y));
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&position| {
            let color = paint.color * if position.y < top { 1.0 - paint.grime } else { 1.0 };
            let packed = normal * 127.0;
            Vertex {
                position,
                normal: [packed.x as i8, packed.y as i8, packed.z as i8, if paint.tinted { 127 } else { 0 }],
                color: [color.x as u8, color.y as u8, color.z as u8, paint.glow],
                uv: Vec2::new(position.dot(across), position.dot(up)) * 0.25,
                pattern: paint.pattern,
            }
        }));
        for next in first + 2..first + corners.len() as u32 {
            self.triangles.push(if flipped { [first, next, next - 1] } else { [first, next - 1, next] });
        }
    }

    /// An upright rectangle between two points of the plan.
    pub fn wall(&mut self, [from, to]: [Vec2; 2], [bottom, top]: [f32; 2], outwards: Vec2, paint: Paint) {
        let corners = [lift(from, bottom), lift(to, bottom), lift(to, top), lift(from, top)];
        self.face(&corners, lift(from - outwards, bottom), paint);
    }

    /// A level rectangle that faces up.
    pub fn lid(&mut self, min: Vec2, max: Vec2, y: f32, paint: Paint) {
        self.face(&corners(min, max).map(|corner| lift(corner, y)), lift(min, y - 1.0), paint);
    }

    /// A box with no underside.
    pub fn block(&mut self, min: impl Into<Vec3>, max: impl Into<Vec3>, paint: Paint) {
        let (min, max) = (min.into(), max.into());
        let (low, high) = (Vec2::new(min.x, min.z), Vec2::new(max.x, max.z));
        for (ends, outwards) in sides(low, high) {
            self.wall(ends, [min.y, max.y], outwards, paint);
        }
        self.lid(low, high, max.y, paint);
    }

    /// An upright prism, tapered from one radius to another; a top radius of 0 makes a cone.
    pub fn column(&mut self, base: impl Into<Vec3>, height: f32, radii: [f32; 2], sides: u32, paint: Paint) {
        let base = base.into();
        let ring = |index: u32, end: usize| {
            let around = Vec2::from_angle((index as f32 + 0.5) / sides as f32 * TAU);
            base + lift(around * radii[end], height * end as f32)
        };
        let inside = base + Vec3::Y * height * 0.25;
        for side in 0..sides {
            let corners = [ring(side, 0), ring(side + 1, 0), ring(side + 1, 1), ring(side, 1)];
            self.face(&corners[..if radii[1] > 0.0 { 4 } else { 3 }], inside, paint);
        }
        if radii[1] > 0.0 {
            self.face(&(0..sides).map(|side| ring(side, 1)).collect::<Vec<_>>(), inside, paint);
        }
    }
}

/// A point of the plan, at height `y`.
pub fn lift(plan: Vec2, y: f32) -> Vec3 {
    Vec3::new(plan.x, y, plan.y)
}

/// The corners of a rectangle, in order around it.
pub fn corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// The ends of each side of a rectangle, and the way that it faces.
pub fn sides(min: Vec2, max: Vec2) -> [([Vec2; 2], Vec2); 4] {
    let [a, b, c, d] = corners(min, max);
    [([a, b], Vec2::NEG_Y), ([b, c], Vec2::X), ([c, d], Vec2::Y), ([d, a], Vec2::NEG_X)]
}

/// A repeatable number in [0, 1) for two integers.
pub fn hash(x: u32, y: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x27d4_eb2d) ^ y.wrapping_add(0x9e37).wrapping_mul(0x1656_67b1);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
}

//! Props, objects, effects and lines as the shaders read them.

use super::frame::{Effect, Lighting, Line, Prop};
use super::models::Model;
use super::object_look::Look;
use super::stroke::Stroke;
use crate::modelling::shapes::{hash, lift};
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use fogline::level::Object;

/// See `Instance` in solid.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    position: Vec3,
    stride: f32,
    heading: Vec2,
    scale: Vec3,
    color: [u8; 4],
}

impl Instance {
    /// `prop`, drawn as `model`.
    pub fn new(prop: &Prop, model: Model) -> Self {
        let &Prop { position, stride, heading, scale, color: [r, g, b], .. } = prop;
        Self { position, stride, heading, scale, color: [r, g, b, (255.0 * model.growth()) as u8] }
    }
}

/// A vertex of the merged objects. See `place_object` in object.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ObjectVertex {
    pub position: Vec3,
    pub look: Look,
}

/// See `place_instance` in object.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ObjectInstance {
    look: Look,
    /// The rows of its transform.
    rows: [[f32; 4]; 3],
}

impl ObjectInstance {
    pub fn of(object: &Object) -> Self {
        let transform = Mat4::from(object.transform());
        Self { look: Look::of(object), rows: [0, 1, 2].map(|row| transform.row(row).to_array()) }
    }
}

/// See `Stroke` in stroke.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StrokeInstance {
    ends: [Vec3; 2],
    width: f32,
    dashed: f32,
    is_tick: f32,
    color: [u8; 4],
}

impl StrokeInstance {
    pub fn core(&Stroke { ends, pen, is_tick }: &Stroke, opacity: f32) -> Self {
        let color = (pen.color << 8 | (opacity * 255.0) as u32).to_be_bytes();
        Self { ends, width: pen.width, dashed: pen.dashed.into(), is_tick: is_tick.into(), color }
    }

    /// A dark rim, by which it shows on any picture.
    pub fn casing(stroke: &Stroke) -> Self {
        Self { width: stroke.pen.width + 1.5, color: [8, 10, 16, 215], ..Self::core(stroke, 1.0) }
    }
}

/// See `Decal` in decal.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Decal {
    anchor: Vec4,
    u: Vec4,
    v: Vec4,
    color: Vec4,
}

/// In the order of decal.wgsl's constants.
#[derive(Clone, Copy)]
enum Shape {
    Shadow,
    Badge,
    Ring,
    Puff,
    Glow,
    Line,
    Blip,
    Tint,
}

impl Decal {
    fn new(shape: Shape, anchor: Vec3, u: Vec3, v: Vec3, color: Vec4) -> Self {
        Self { anchor: anchor.extend(f32::from(shape as u8)), u: u.extend(0.0), v: v.extend(0.0), color }
    }

    /// An ellipse on the ground under a prop, with half axes `u` and `v`.
    fn under(prop: &Prop, shape: Shape, u: Vec2, v: Vec2, color: Vec4) -> Self {
        let [u, v] = [u, v].map(|axis| lift(axis, axis.dot(prop.slope)));
        let mut decal = Self::new(shape, prop.position.with_y(prop.ground), u, v, color);
        decal.u.w = prop.model.growth();
        decal
    }

    fn circle(prop: &Prop, shape: Shape, radii: f32, color: Vec4) -> Self {
        let ahead = prop.heading * radii * prop.model.extent().radius * prop.scale.x;
        Self::under(prop, shape, ahead, ahead.perp(), color)
    }

    pub fn badge(prop: &Prop) -> Self {
        let color = Vec3::from(prop.color.map(|byte| (f32::from(byte) / 255.0).powi(2)));
        Self::circle(
            prop,
            Shape::Badge,
            if prop.model == Model::Flyer { 1.0 } else { 2.3 },
            color.extend(0.9),
        )
    }

    pub fn selection_ring(prop: &Prop) -> Self {
        let radii = if prop.model.is_soldier() { 2.3 } else { 1.5 };
        Self::circle(prop, Shape::Ring, radii, Vec4::new(1.4, 1.4, 1.2, 1.0))
    }

    pub fn line(line: &Line) -> Self {
        Self::new(Shape::Line, line.from, line.to, Vec3::ZERO, line.color.into())
    }

    /// A round shadow, which sets a unit off from a map that has no sun.
    pub fn halo(prop: &Prop) -> Self {
        Self::circle(
            prop,
            Shape::Shadow,
            if prop.model.grows() { 2.1 } else { 1.3 },
            Vec4::new(0.0, 0.0, 0.01, 0.85),
        )
    }

    pub fn shadow(prop: &Prop, lighting: &Lighting) -> Self {
        let size = prop.reach() * 1.15;
        let cast = -lighting.sun.xz() / lighting.sun.y.max(0.5) * size.y * 0.4;
        let away = cast.normalize_or(Vec2::X);
        let reach = |way: Vec2| {
            Vec2::new(way.dot(prop.heading) * size.x, way.perp_dot(prop.heading) * size.z).length()
        };
        let length = reach(away) + cast.length();
        let across = away.perp() * reach(away.perp());
        let mut decal =
            Self::under(prop, Shape::Shadow, away * length, across, Vec4::new(0.0, 0.0, 0.01, 0.55));
        decal.v.w = cast.length() / length;
        decal
    }
}

/// Adds the decals of an effect.
pub fn add_effect(decals: &mut Vec<Decal>, effect: &Effect, lighting: &Lighting) {
    match *effect {
        Effect::Smoke { base, radius, height } => {
            const PUFFS: u32 = 22;
            let color = ((lighting.sky + lighting.sun_color * 0.3) * 0.75).extend(0.6);
            decals.extend((0..PUFFS).map(|puff| {
                let rise = puff as f32 / PUFFS as f32;
                let around = Vec2::from_angle(puff as f32 * 2.4);
                let center =
                    base + lift(around * radius * 0.7 * (1.0 - rise * rise), height * (0.15 + 0.7 * rise));
                Decal::new(
                    Shape::Puff,
                    center,
                    Vec3::X * radius * (0.42 + 0.2 * hash(puff, 2)),
                    Vec3::ZERO,
                    color,
                )
            }));
        }
        Effect::Blip { position, radius, color } => {
            decals.push(Decal::new(Shape::Blip, position, Vec3::X * radius, Vec3::ZERO, color.into()));
        }
        Effect::Tint { y, rows, spans, color } => {
            let [near, far] = [0, 1].map(|row| Vec2::from(spans[row]).extend(rows[row]));
            decals.push(Decal::new(Shape::Tint, Vec3::Y * y, near, far, color.into()));
        }
        Effect::Glow { position, radius, color } | Effect::Lantern { position, radius, color, .. } => {
            decals.push(Decal::new(Shape::Glow, position, Vec3::X * radius, Vec3::ZERO, color.extend(1.0)));
        }
        Effect::Marker { position, radius, color } => {
            decals.push(Decal::new(Shape::Ring, position, Vec3::X * radius, Vec3::Z * radius, color.into()));
        }
    }
}

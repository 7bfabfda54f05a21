//! The plain structs of the interface. Their positions, lengths and yaws are the engine's.

use crate::FOGLINE_SPECTATOR;
use crate::axes::{Axes, FoglineVec3};
use fogline::glam::{Vec2, Vec3};
use fogline::level::{Blocker, Rect, Shape};
use fogline::rules::{Event, EventKind, TexelRect, Unit, Viewpoint};
use fogline::{Error, Level, Result};
use std::ffi::c_char;

/// The unit gives its team no sight.
pub const FOGLINE_UNIT_BLIND: u32 = 1;
/// Fog does not hide the unit.
pub const FOGLINE_UNIT_ALWAYS_SHOWN: u32 = 2;
/// The unit's feet are at the height of its position, on any floor or in the air, and not on the ground.
pub const FOGLINE_UNIT_ELEVATED: u32 = 4;

/// A file in memory.
#[repr(C)]
pub struct FoglineFile {
    /// Its name, or its path within a map's folder.
    pub name: *const c_char,
    pub bytes: *const u8,
    pub length: usize,
}

/// A unit. Start from `fogline_unit()`. A negative `range`, `angle`, `near_radius`, `eye_height` or
/// `threshold` leaves it to the settings or the bake.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoglineUnit {
    pub id: u64,
    /// From 0 to 15.
    pub team: u32,
    /// `FOGLINE_UNIT_` constants.
    pub flags: u32,
    pub position: FoglineVec3,
    /// In degrees.
    pub yaw: f32,
    pub range: f32,
    /// The width of its cone, in degrees.
    pub angle: f32,
    /// How far it sees all round, beside its cone.
    pub near_radius: f32,
    pub eye_height: f32,
    /// The blurred sight, from 0 to 1, at which it shows.
    pub threshold: f32,
    /// Above 0, it also shows when a point this far from its centre is seen.
    pub radius: f32,
}

/// A box or a shut door. Its position is the middle of its base.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoglineBlocker {
    pub id: u64,
    pub position: FoglineVec3,
    /// In degrees. At 0, the width is along X.
    pub yaw: f32,
    pub width: f32,
    pub height: f32,
    pub depth: f32,
    /// Not 0 for an upright cylinder as wide as `width`, such as smoke.
    pub round: u32,
}

/// A rectangle on the ground along the axes, by two opposite corners.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoglineArea {
    pub a: FoglineVec3,
    pub b: FoglineVec3,
}

/// A disc that a team sees for a time, whatever stands in the way.
#[repr(C)]
pub struct FoglineFlare {
    pub team: u32,
    /// Its centre, on the ground.
    pub position: FoglineVec3,
    pub radius: f32,
    /// Seconds until it goes out.
    pub remaining: f32,
}

/// An object of the level, where it stands now.
#[repr(C)]
pub struct FoglinePlacedObject {
    pub name: *const c_char,
    /// As `FoglineObject` has it.
    pub matrix: [f32; 16],
}

/// A patch of brush or forest. `fogline_zone` makes one with the defaults.
#[repr(C)]
pub struct FoglineZone {
    pub id: u64,
    /// `FOGLINE_ZONE_BRUSH` or `FOGLINE_ZONE_FOREST`.
    pub kind: u32,
    /// Any of the `FOGLINE_ZONE_IS_` flags.
    pub flags: u32,
    /// Its outline, either way round. The last point is joined to the first, and no edges may cross.
    pub points: *const FoglineVec3,
    pub point_count: usize,
    /// A negative value leaves it at 2 m for brush, and 8 m for forest.
    pub height: f32,
    /// How much of a forest sight can cross. A negative value leaves it at 4 m.
    pub depth: f32,
}

/// A closed outline, whose last point is joined to its first.
#[repr(C)]
pub struct FoglineRing {
    pub points: *const FoglineVec3,
    pub point_count: usize,
}

/// A team's gaining or losing sight of a unit.
#[repr(C)]
pub struct FoglineEvent {
    pub unit: u64,
    pub team: u32,
    /// 1 if it was spotted, 0 if it was lost.
    pub spotted: u32,
    pub position: FoglineVec3,
}

/// What a shader needs to apply the fog texture.
#[repr(C)]
pub struct FoglineLook {
    /// The texture's size in texels.
    pub width: u32,
    pub height: u32,
    /// The dot products of these with a world position (x, y, z, 1) are its texture coordinates.
    /// The first row of bytes is at v = 0.
    pub u: [f32; 4],
    pub v: [f32; 4],
    /// For each state of the ground: a colour in linear light, and how much of it to mix in.
    pub unexplored: [f32; 4],
    pub explored: [f32; 4],
    pub in_sight: [f32; 4],
    /// 1 if the look is "desaturate", else 0.
    pub desaturate: f32,
}

/// How a shader finds the fog of the floor at a world position. On one storey its size is 0.
#[repr(C)]
pub struct FoglineFloorLookup {
    /// Changes when the texels must be uploaded again.
    pub revision: u64,
    /// Four floats a texel, for an unfiltered RGBA32F texture.
    pub texels: *const f32,
    pub width: u32,
    pub height: u32,
    /// The dot products of these with a world position (x, y, z, 1) are the map's x, y and z, which the
    /// lookup takes.
    pub x: [f32; 4],
    pub y: [f32; 4],
    pub z: [f32; 4],
    /// What a shift of one metre along the map's x adds to the fog's u, and one along its z to v.
    pub u_per_metre: f32,
    pub v_per_metre: f32,
    /// The u and v at which the level ends. What the fog's texture holds beyond is other floors'.
    pub u_end: f32,
    pub v_end: f32,
}

/// A rectangle of fog texels, from the column `x` and the row `y`.
#[repr(C)]
pub struct FoglineTexelRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// Fog for one frame. Keep `previous` and `current` in two RG8 textures, upload the `changed` parts of
/// both, and draw mix(previous, current, blend).
#[repr(C)]
pub struct FoglineFogFrame {
    /// Names these bytes. Pass it as `since` on the next frame.
    pub revision: u64,
    /// The fog of the latest update, and that which was shown when it began: two bytes a texel.
    pub current: *const u8,
    pub previous: *const u8,
    /// Where either differs from the revision `since`. Between updates there are none.
    pub changed: *const FoglineTexelRect,
    pub changed_count: usize,
    /// The textures' size in texels.
    pub width: u32,
    pub height: u32,
    /// How far the fade has come, from 0 to 1.
    pub blend: f32,
}

/// A unit with nothing of its own, which gives sight and hides in fog.
#[unsafe(no_mangle)]
pub extern "C" fn fogline_unit(id: u64, team: u32, position: FoglineVec3) -> FoglineUnit {
    let [range, angle, near_radius, eye_height, threshold] = [-1.0; 5];
    let (flags, yaw, radius) = (0, 0.0, 0.0);
    FoglineUnit { id, team, flags, position, yaw, range, angle, near_radius, eye_height, threshold, radius }
}

pub fn team(team: u32) -> Result<u8> {
    let known = u8::try_from(team).ok().filter(|&team| u64::from(team) < fogline::limits::TEAMS);
    known.ok_or_else(|| Error::Invalid(format!("team: expected 0 to 15, got {team}")))
}

pub fn viewpoint(team: u32) -> Result<Viewpoint> {
    if team == FOGLINE_SPECTATOR { Ok(Viewpoint::Spectator) } else { self::team(team).map(Viewpoint::Team) }
}

pub fn texel_rect(TexelRect { x, y, width, height }: TexelRect) -> FoglineTexelRect {
    FoglineTexelRect { x, y, width, height }
}

impl Axes {
    pub fn unit(self, record: &FoglineUnit) -> Result<Unit> {
        // NaN is kept, so that it is refused.
        let own = |value: f32, scale: f32| if value < 0.0 { None } else { Some(value / scale) };
        let mut unit = Unit::new(record.id, team(record.team)?, self.flat(record.position));
        unit.elevation = (record.flags & FOGLINE_UNIT_ELEVATED != 0).then(|| self.to_map(record.position).y);
        unit.heading = self.heading(record.yaw);
        unit.range = own(record.range, self.units_per_metre);
        unit.angle = own(record.angle, 1.0);
        unit.near = own(record.near_radius, self.units_per_metre);
        unit.eye_height = own(record.eye_height, self.units_per_metre);
        unit.threshold = own(record.threshold, 1.0);
        unit.radius = record.radius / self.units_per_metre;
        unit.gives_sight = record.flags & FOGLINE_UNIT_BLIND == 0;
        unit.hides = record.flags & FOGLINE_UNIT_ALWAYS_SHOWN == 0;
        Ok(unit)
    }

    pub fn unit_record(self, level: &Level, unit: &Unit) -> FoglineUnit {
        let own = |value: Option<f32>, scale: f32| value.map_or(-1.0, |value| value * scale);
        FoglineUnit {
            id: unit.id,
            team: unit.team.into(),
            flags: (FOGLINE_UNIT_BLIND * u32::from(!unit.gives_sight))
                | (FOGLINE_UNIT_ALWAYS_SHOWN * u32::from(!unit.hides))
                | (FOGLINE_UNIT_ELEVATED * u32::from(unit.elevation.is_some())),
            position: self.feet(level, unit.position, unit.elevation),
            yaw: self.yaw(unit.heading),
            range: own(unit.range, self.units_per_metre),
            angle: own(unit.angle, 1.0),
            near_radius: own(unit.near, self.units_per_metre),
            eye_height: own(unit.eye_height, self.units_per_metre),
            threshold: own(unit.threshold, 1.0),
            radius: unit.radius * self.units_per_metre,
        }
    }

    pub fn blocker(self, record: &FoglineBlocker) -> Blocker {
        let size = Vec3::new(record.width, record.height, record.depth) / self.units_per_metre;
        let mut blocker = Blocker::new(record.id, self.flat(record.position), size);
        blocker.heading = self.for_blockers().heading(record.yaw);
        blocker.shape = if record.round == 0 { Shape::Box } else { Shape::Smoke };
        blocker
    }

    pub fn elevated_blocker(self, record: &FoglineBlocker) -> Blocker {
        let mut blocker = self.blocker(record);
        blocker.elevation = Some(self.to_map(record.position).y);
        blocker
    }

    pub fn blocker_record(self, level: &Level, blocker: &Blocker) -> FoglineBlocker {
        let [width, height, depth] = (blocker.size * self.units_per_metre).into();
        let (position, yaw) =
            (self.feet(level, blocker.center, blocker.elevation), self.for_blockers().yaw(blocker.heading));
        let round = u32::from(blocker.shape == Shape::Smoke);
        FoglineBlocker { id: blocker.id, position, yaw, width, height, depth, round }
    }

    pub fn area(self, record: &FoglineArea) -> Rect {
        let (a, b) = (self.flat(record.a), self.flat(record.b));
        // Unlike `min` and `max`, this keeps a NaN, so that it is refused.
        Rect { min: Vec2::select(a.cmplt(b), a, b), max: Vec2::select(a.cmplt(b), b, a) }
    }

    pub fn area_record(self, level: &Level, area: &Rect) -> FoglineArea {
        FoglineArea { a: self.on_ground(level, area.min), b: self.on_ground(level, area.max) }
    }

    pub fn event_record(self, level: &Level, event: &Event) -> FoglineEvent {
        let (position, spotted) =
            (self.feet(level, event.position, event.elevation), event.kind == EventKind::Spotted);
        FoglineEvent { unit: event.unit, team: event.team.into(), spotted: spotted.into(), position }
    }

    pub fn feet(self, level: &Level, at: Vec2, elevation: Option<f32>) -> FoglineVec3 {
        elevation.map_or_else(|| self.on_ground(level, at), |y| self.to_engine(Vec3::new(at.x, y, at.y)))
    }

    pub fn on_ground(self, level: &Level, at: Vec2) -> FoglineVec3 {
        self.to_engine(Vec3::new(at.x, level.ground(at).unwrap_or(level.bounds().min.y), at.y))
    }
}

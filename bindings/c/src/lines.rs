//! Lines and lights, from an engine's axes to the map's and back.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{c_string, keep, slice, text};
use fogline::glam::{Vec2, Vec3};
use fogline::import::in_file;
use fogline::level::{Light, Line, LineKind};
use fogline::{Error, Level, Result};
use std::ffi::{CString, c_char};

/// Blocks from both sides.
pub const FOGLINE_LINE_WALL: u32 = 0;
/// A wall until it is opened by its id.
pub const FOGLINE_LINE_DOOR: u32 = 1;
/// A wall with a gap from its sill to its lintel.
pub const FOGLINE_LINE_WINDOW: u32 = 2;
/// Blocks viewers on one side: a line that runs towards the map's +Z stops those at its lower x.
pub const FOGLINE_LINE_ONE_WAY: u32 = 3;
/// Sight passes the first such line, and stops at the second.
pub const FOGLINE_LINE_TERRAIN: u32 = 4;

const KINDS: [(u32, LineKind); 5] = [
    (FOGLINE_LINE_WALL, LineKind::Wall),
    (FOGLINE_LINE_DOOR, LineKind::Door),
    (FOGLINE_LINE_WINDOW, LineKind::Window),
    (FOGLINE_LINE_ONE_WAY, LineKind::OneWay),
    (FOGLINE_LINE_TERRAIN, LineKind::Terrain),
];

/// A line's flag: the door is open.
pub const FOGLINE_LINE_IS_OPEN: u32 = 1;
/// A line's flag: the wall goes round a shape, whose inside has no ground.
pub const FOGLINE_LINE_IS_SOLID: u32 = 2;
/// A line's flag: the door, window or terrain line blocks one side only, as `FOGLINE_LINE_ONE_WAY` does.
pub const FOGLINE_LINE_IS_ONE_WAY: u32 = 4;

/// A light's flag: it is at the height of its position, and not on the ground.
pub const FOGLINE_LIGHT_ELEVATED: u32 = 1;

/// Stands for the default of a line's height, sill or lintel.
const DEFAULT: f32 = -1.0;

/// A wall of no thickness. `fogline_line` makes one with the defaults.
#[repr(C)]
pub struct FoglineLine {
    /// `FOGLINE_LINE_WALL` or another kind.
    pub kind: u32,
    /// Any of the `FOGLINE_LINE_IS_` flags.
    pub flags: u32,
    /// Two or more, whose heights are passed over. It is a ring if the last equals the first.
    pub points: *const FoglineVec3,
    pub point_count: usize,
    /// Doors that share one open together. A door with none gets the lowest free whole number, from "0".
    pub id: *const c_char,
    /// Above the ground, as are the next three.
    pub bottom: f32,
    /// A negative value leaves it to the bake's `wallHeight`, or to 3 m in a game.
    pub height: f32,
    /// A window's. Negative values leave them at 0.9 m and 2.2 m.
    pub sill: f32,
    pub lintel: f32,
}

/// A lamp, a torch or a fire.
#[repr(C)]
pub struct FoglineLight {
    pub id: u64,
    /// Any of the `FOGLINE_LIGHT_` flags.
    pub flags: u32,
    pub position: FoglineVec3,
    pub range: f32,
}

/// The lines and lights that were last handed back, with what they point to.
#[derive(Default)]
pub struct LentLines {
    records: Vec<FoglineLine>,
    points: Vec<Vec<FoglineVec3>>,
    ids: Vec<CString>,
    lights: Vec<FoglineLight>,
}

impl Axes {
    unsafe fn line(self, record: &FoglineLine, wall_height: f32) -> Result<Line> {
        let unknown = || Error::Invalid(format!("expected a FOGLINE_LINE kind, got {}", record.kind));
        let kind = KINDS.iter().find(|it| it.0 == record.kind).ok_or_else(unknown)?.1;
        let points = unsafe { slice("points", record.points, record.point_count) }?;
        let mut line = Line::new(kind, points.iter().map(|&at| self.flat(at)));
        if !record.id.is_null() {
            line.id = unsafe { text("its id", record.id) }?.into();
        }
        [line.open, line.solid, line.one_way] =
            [FOGLINE_LINE_IS_OPEN, FOGLINE_LINE_IS_SOLID, FOGLINE_LINE_IS_ONE_WAY]
                .map(|flag| record.flags & flag != 0);
        let metres = |length, default| self.own_length(length).unwrap_or(default);
        line.bottom = record.bottom / self.units_per_metre;
        line.height = metres(record.height, wall_height);
        line.sill = metres(record.sill, line.sill);
        line.lintel = metres(record.lintel, line.lintel);
        Ok(line)
    }

    /// The lines as the map has them. One that leaves its height to the default gets `wall_height`.
    pub unsafe fn lines(
        self,
        lines: *const FoglineLine,
        count: usize,
        wall_height: f32,
    ) -> Result<Vec<Line>> {
        let line = |(index, record)| {
            unsafe { self.line(record, wall_height) }
                .map_err(|error| in_file(&format!("line {index}"), error))
        };
        unsafe { slice("lines", lines, count) }?.iter().enumerate().map(line).collect()
    }

    /// The engine's position of a point that is at `elevation`, or else on the ground.
    fn placed(self, level: &Level, at: Vec2, elevation: Option<f32>) -> FoglineVec3 {
        let y = elevation.or_else(|| level.ground(at)).unwrap_or(level.bounds().min.y);
        self.to_engine(Vec3::new(at.x, y, at.y))
    }

    fn line_record(self, line: &Line, points: &[FoglineVec3], id: &CString) -> FoglineLine {
        let flags = [
            (line.open, FOGLINE_LINE_IS_OPEN),
            (line.solid, FOGLINE_LINE_IS_SOLID),
            (line.one_way, FOGLINE_LINE_IS_ONE_WAY),
        ];
        let [bottom, height, sill, lintel] =
            [line.bottom, line.height, line.sill, line.lintel].map(|metres| metres * self.units_per_metre);
        FoglineLine {
            kind: KINDS.iter().find(|it| it.1 == line.kind).map_or(FOGLINE_LINE_WALL, |it| it.0),
            flags: flags.iter().map(|&(is_set, flag)| u32::from(is_set) * flag).sum(),
            points: points.as_ptr(),
            point_count: points.len(),
            id: id.as_ptr(),
            bottom,
            height,
            sill,
            lintel,
        }
    }
}

impl LentLines {
    /// Hands back the lines that `pick` takes from `level`.
    pub unsafe fn lend(
        &mut self,
        (level, pick): (&Level, fn(&Level) -> Vec<Line>),
        axes: Axes,
        out: *mut *const FoglineLine,
        count: *mut usize,
    ) -> Result<()> {
        let lines = pick(level);
        let points = |line: &Line| line.points.iter().map(|&at| axes.placed(level, at, None)).collect();
        self.points = lines.iter().map(points).collect();
        self.ids = lines.iter().map(|line| c_string(&line.id)).collect();
        let parts = lines.iter().zip(&self.points).zip(&self.ids);
        let records = parts.map(|((line, points), id)| axes.line_record(line, points, id)).collect();
        unsafe { keep(&mut self.records, records, out, count) }
    }

    /// Hands back `lights`, which stand on `level`.
    pub unsafe fn lend_lights(
        &mut self,
        (level, lights): (&Level, &[Light]),
        axes: Axes,
        out: *mut *const FoglineLight,
        count: *mut usize,
    ) -> Result<()> {
        let record = |light: &Light| FoglineLight {
            id: light.id,
            flags: light.elevation.map_or(0, |_| FOGLINE_LIGHT_ELEVATED),
            position: axes.placed(level, light.position, light.elevation),
            range: light.range * axes.units_per_metre,
        };
        unsafe { keep(&mut self.lights, lights.iter().map(record).collect(), out, count) }
    }
}

/// A line with no flags and no id, from the ground to the default height. It keeps the pointer.
#[unsafe(no_mangle)]
pub extern "C" fn fogline_line(kind: u32, points: *const FoglineVec3, point_count: usize) -> FoglineLine {
    let (id, height, sill, lintel) = (std::ptr::null(), DEFAULT, DEFAULT, DEFAULT);
    FoglineLine { kind, flags: 0, points, point_count, id, bottom: 0.0, height, sill, lintel }
}

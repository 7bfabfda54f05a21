//! Viewers and probes, from the map's axes to an engine's.

use crate::axes::{Axes, FoglineVec3};
use fogline::sight::Probe;
use fogline::{Sight, Viewer};

/// A viewer's flag: it sees its whole disc, as a flare does.
pub const FOGLINE_VIEWER_IGNORES_OBSTACLES: u32 = 1;

/// Something that gives sight, with nothing left to the settings or the bake.
#[repr(C)]
pub struct FoglineViewer {
    /// Tells viewers apart from one update to the next. It is not a unit's id.
    pub id: u64,
    pub team: u32,
    /// Any of the `FOGLINE_VIEWER_` flags.
    pub flags: u32,
    /// Its feet.
    pub position: FoglineVec3,
    pub yaw: f32,
    pub range: f32,
    pub angle: f32,
    pub near_radius: f32,
    pub eye_height: f32,
    pub darkvision: f32,
}

/// A point that an update asks about: of a unit that hides, of a ghost or of a change.
#[repr(C)]
pub struct FoglineProbe {
    /// Its feet.
    pub position: FoglineVec3,
    /// How far above those it is looked for.
    pub target_height: f32,
    /// The blurred sight at which it is seen. If negative, sight at the exact point decides.
    pub threshold: f32,
}

impl Axes {
    pub fn viewer_record(self, sight: &Sight, viewer: &Viewer) -> FoglineViewer {
        let eye_height = viewer.eye_height.unwrap_or(sight.eye_height());
        let [range, near_radius, eye_height, darkvision] =
            [viewer.range, viewer.near, eye_height, viewer.darkvision].map(|it| it * self.units_per_metre);
        FoglineViewer {
            id: viewer.id,
            team: viewer.team.into(),
            flags: FOGLINE_VIEWER_IGNORES_OBSTACLES * u32::from(viewer.ignores_obstacles),
            position: self.feet(sight.level(), viewer.position, viewer.elevation),
            yaw: self.yaw(viewer.heading),
            range,
            angle: viewer.angle,
            near_radius,
            eye_height,
            darkvision,
        }
    }

    pub fn probe_record(self, sight: &Sight, probe: &Probe) -> FoglineProbe {
        FoglineProbe {
            position: self.feet(sight.level(), probe.position, probe.elevation),
            target_height: probe.target_height.unwrap_or(sight.target_height()) * self.units_per_metre,
            threshold: probe.threshold.unwrap_or(-1.0),
        }
    }
}

//! What a team can be wrong about, and where it looks to find out.

use crate::Level;
use crate::level::{Line, Object, Position, Rect, TerrainPatch};
use crate::sight::Observer;
use glam::{UVec2, Vec2};

/// Metres between the points along a side, until there are this many of them.
const SPACING: f32 = 6.0;
const SIDE_POINTS: f32 = 8.0;
/// Metres to either side of a door at which it is looked at, and the shares of its length at which that is.
const BESIDE_DOOR: f32 = 0.02;
const ALONG_DOOR: [f32; 5] = [0.5, 0.05, 0.95, 0.27, 0.73];

/// A mistaken belief.
pub(super) enum Belief {
    /// That an object is not there.
    Lacks(Object),
    /// That one still is.
    Has(Object),
    /// That a plot still has these heights.
    Heights(TerrainPatch),
    /// That the door with this id is open, or that it is shut.
    Door(String, bool),
}

/// What beliefs are about: the objects of one name, a plot by its first sample, or a door.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Name(String),
    Plot(UVec2),
    Door(String),
}

impl Belief {
    /// Where one looks at `point` to test it. Among storeys, that is on an object's own floor.
    fn place_at(&self, level: &Level, point: Vec2) -> Position {
        let elevation = match self {
            Self::Lacks(object) | Self::Has(object) if level.floor().all => {
                let foot = object.bounds().min.y;
                Some(level.ground(point).map_or(foot, |ground| ground.max(foot)))
            }
            _ => None,
        };
        Position { xz: point, elevation }
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Lacks(object) | Self::Has(object) => Subject::Name(object.name().into()),
            Self::Heights(patch) => Subject::Plot(UVec2::new(patch.column, patch.row)),
            Self::Door(id, _) => Subject::Door(id.clone()),
        }
    }

    /// Whether `observer` sees whether it holds. It is about something on `area`.
    pub fn is_tested_by(&self, observer: &Observer, area: Rect) -> bool {
        let level = observer.sight.level();
        let is_seen = |point| observer.sees_with(self.place_at(level, point), true);
        match self {
            Self::Door(id, _) => level.door(id).flat_map(points_beside).any(is_seen),
            _ => points_of(area, observer.viewer.position).any(is_seen),
        }
    }
}

/// Where a viewer at `from` looks to see what is on `area`: at its nearest point, its middle, and around it.
fn points_of(area: Rect, from: Vec2) -> impl Iterator<Item = Vec2> {
    let Rect { min, max } = area;
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    let around = (0..4).flat_map(move |side| {
        let (start, along) = (corners[side], corners[(side + 1) % 4] - corners[side]);
        let count = (along.length() / SPACING).ceil().clamp(1.0, SIDE_POINTS);
        (0..count as u32).map(move |index| start + along * (index as f32 / count))
    });
    [from.max(min).min(max), area.center()].into_iter().chain(around)
}

/// Where a viewer looks to see whether a door is open.
fn points_beside(door: &Line) -> impl Iterator<Item = Vec2> {
    door.stretches().flat_map(|[from, to]| {
        let aside = (to - from).perp().normalize_or_zero() * BESIDE_DOOR;
        ALONG_DOOR.into_iter().flat_map(move |share| [aside, -aside].map(|side| from.lerp(to, share) + side))
    })
}

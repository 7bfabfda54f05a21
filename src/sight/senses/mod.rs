//! What hides a target that is in line of sight: brush, forest, high ground and darkness.
//!
//! Each rule is decided here, apart from the rays and the map. Drawn fog asks the same zones and lights.

mod lights;
mod woods;
mod zones;

pub(crate) use lights::{Lights, viewer_of};
pub(crate) use woods::Woods;
pub(crate) use zones::{Shape, UNDERFOOT, Zones};

use super::Viewer;
use crate::Level;
use crate::level::Position;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub(crate) struct Senses {
    pub zones: Arc<Zones>,
    pub lights: Arc<Lights>,
    pub darkness: bool,
    /// Metres above a viewer's feet beyond which it sees no ground; 0 is off.
    pub high_ground: f32,
}

impl Senses {
    /// Whether any rule is in use.
    #[inline]
    pub fn hide_anything(&self) -> bool {
        !self.zones.is_empty() || self.darkness || self.high_ground > 0.0
    }

    /// Whether `other` hides the same, being a clone of this.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.darkness, self.high_ground) == (other.darkness, other.high_ground)
            && (Arc::ptr_eq(&self.zones, &other.zones) || (self.zones.is_empty() && other.zones.is_empty()))
            && (Arc::ptr_eq(&self.lights, &other.lights) || !self.darkness)
    }
}

/// The rules as they apply to one viewer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gaze<'a> {
    pub senses: &'a Senses,
    pub level: &'a Level,
    pub eye: Vec3,
    /// The brush that it stands in.
    pub thicket: Option<u64>,
    /// World Y of the highest ground that it sees.
    pub ceiling: f32,
    /// Metres that it sees with no light.
    pub darkvision: f32,
}

impl<'a> Gaze<'a> {
    /// `None` if no rule applies.
    #[inline]
    pub fn new(senses: &'a Senses, level: &'a Level, viewer: &Viewer, feet: Vec3, eye: Vec3) -> Option<Self> {
        (senses.hide_anything() && !viewer.ignores_obstacles).then(|| Self {
            senses,
            level,
            eye,
            thicket: senses.zones.thicket_at(level, feet),
            ceiling: if senses.high_ground > 0.0 { feet.y + senses.high_ground } else { f32::INFINITY },
            darkvision: if senses.darkness { viewer.darkvision } else { f32::INFINITY },
        })
    }

    /// Whether the place of a target hides it, whatever lies between: it is in brush, on high ground or far from light.
    #[inline]
    pub fn misses(&self, place: Position, feet: Vec3) -> bool {
        let hides = |brush: &Shape, thicket| {
            Some(thicket) != self.thicket && self.eye.y <= brush.overlooked_from(self.level, place.xz)
        };
        (self.needs_light(place.xz) && !self.senses.lights.any_reaching(place.xz, 0.0, |_| true))
            || (feet.y > self.ceiling && ground_under(self.level, place, feet) > self.ceiling)
            || self.senses.zones.any_brush_at(self.level, feet, hides)
    }

    #[inline]
    pub fn needs_light(&self, point: Vec2) -> bool {
        self.eye.xz().distance(point) > self.darkvision
    }

    /// Whether more forest lies on the way to `point` than sight can cross.
    #[inline]
    pub fn is_lost_in_forest(&self, point: Vec3) -> bool {
        let (forests, along, mut met) = (&self.senses.zones.forests, point - self.eye, Vec::new());
        forests.buckets.any_along(self.eye.xz(), point.xz(), |index| {
            met.push(index);
            false
        });
        let length = along.xz().length();
        if met.is_empty() || length == 0.0 {
            return false;
        }
        met.sort_unstable();
        met.dedup();
        let mut woods = Woods::default();
        let way = along.xz() / length;
        woods.find(met.into_iter().map(|index| &*forests.all[index]), self.eye, way, length);
        if woods.soonest_end().is_none() {
            return false;
        }
        woods.measure(self.level, self.eye, way);
        woods.end_of_sight(along.y / length).is_some()
    }
}

/// World Y of the floor that `feet` stand on or fly over.
pub(crate) fn ground_under(level: &Level, place: Position, feet: Vec3) -> f32 {
    if place.elevation.is_none() {
        return feet.y;
    }
    let floors = level.floors(place.xz).into_iter().chain(level.wall_at(place.xz));
    floors.filter(|&y| y <= feet.y + UNDERFOOT).reduce(f32::max).unwrap_or(feet.y)
}

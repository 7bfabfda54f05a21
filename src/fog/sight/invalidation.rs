//! What has changed around the viewers since the last update, and so has to be worked out again.

use crate::fog::FogInput;
use crate::level::Rect;
use crate::settings::Method;
use crate::sight::Sight;

/// All that sight is worked out from, but the viewers.
pub(super) struct Inputs {
    sight: Sight,
    offset: f32,
    interpolate: bool,
}

/// What every profile depends on, besides the level.
#[derive(PartialEq)]
struct ProfileKey<'a> {
    map_id: Option<&'a str>,
    method: Method,
    eye_height: f32,
    target_height: f32,
    directions: usize,
}

impl Inputs {
    pub fn of(input: &FogInput) -> Self {
        Self {
            sight: input.sight.clone(),
            offset: input.settings.offset,
            interpolate: input.settings.interpolate,
        }
    }

    fn key(&self) -> ProfileKey<'_> {
        let sight = &self.sight;
        ProfileKey {
            map_id: sight.map().map(|map| map.manifest().id.as_str()),
            method: sight.method(),
            eye_height: sight.eye_height(),
            target_height: sight.target_height(),
            directions: sight.directions.len(),
        }
    }
}

pub(super) struct Invalidation {
    /// The cache holds cells of another map.
    pub cache: bool,
    /// Every profile is out of date.
    pub profiles: bool,
    /// The profiles hold, but all sight drawn from them is out of date.
    pub sight: bool,
    /// The whole survey is out of date.
    pub survey: bool,
    /// Where walls came or went, and where blockers did.
    pub breaches: Vec<Rect>,
    pub blockers: Vec<Rect>,
}

impl Invalidation {
    /// What differs between two updates on one level. With none `before`, everything does.
    pub fn between(before: Option<&Inputs>, now: &Inputs) -> Self {
        let Some(before) = before else {
            let (breaches, blockers) = Default::default();
            return Self { cache: true, profiles: true, sight: true, survey: true, breaches, blockers };
        };
        let (old, new, new_offset) = (before.key(), now.key(), before.offset != now.offset);
        // The offset decides how wide the rims of walls are.
        let survey = old.target_height != new.target_height
            || (new_offset && now.sight.level().properties().has_faces);
        Self {
            cache: old.map_id != new.map_id,
            profiles: old != new,
            sight: survey || new_offset || before.interpolate != now.interpolate,
            survey,
            breaches: changed_breaches(&before.sight, &now.sight, now.offset),
            blockers: changed_blockers(&before.sight, &now.sight),
        }
    }

    /// Whether a wall or a blocker has changed within `reach` metres of `point`.
    pub fn is_near(&self, point: glam::Vec2, reach: f32) -> bool {
        self.breaches.iter().chain(&self.blockers).any(|place| place.distance(point) <= reach)
    }
}

/// The ground that changes with the breaches which only one of the two has: walls go in whole columns,
/// and the rims around them move.
fn changed_breaches(before: &Sight, now: &Sight, offset: f32) -> Vec<Rect> {
    if now.level().is_same(before.level()) {
        return Vec::new();
    }
    let (old, new) = (before.level().breaches(), now.level().breaches());
    let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new, margin) = (&old[kept..], &new[kept..], now.level().raster().size.max_element() + offset);
    let changed =
        old.iter().filter(|area| !new.contains(area)).chain(new.iter().filter(|area| !old.contains(area)));
    changed.map(|area| area.grown(margin)).collect()
}

/// Profiles name blockers by their places in the list, so one that has only changed place counts too.
fn changed_blockers(before: &Sight, now: &Sight) -> Vec<Rect> {
    let (old, new) = (before.placed_blockers(), now.placed_blockers());
    let pairs = (0..old.len().max(new.len())).map(|index| [old.get(index), new.get(index)]);
    let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
    changed.map(|placed| Rect::around(placed.blocker.center, placed.blocker.radius())).collect()
}

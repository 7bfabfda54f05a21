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
    /// Where breaches and edits changed the level, and where blockers came or went.
    pub ground: Vec<Rect>,
    pub blockers: Vec<Rect>,
    /// Where the viewers stand whose tiles were outdated or baked again.
    pub tiles: Vec<Rect>,
}

impl Invalidation {
    /// What differs between two updates on one level. With none `before`, everything does.
    pub fn between(before: Option<&Inputs>, now: &Inputs) -> Self {
        let Some(before) = before else {
            let (ground, blockers, tiles) = Default::default();
            return Self { cache: true, profiles: true, sight: true, survey: true, ground, blockers, tiles };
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
            ground: changed_ground(&before.sight, &now.sight, now.offset),
            tiles: if old.map_id == new.map_id {
                now.sight.tiles_changed_since(&before.sight)
            } else {
                Vec::new()
            },
            blockers: changed_blockers(&before.sight, &now.sight),
        }
    }

    /// Whether the level or a blocker has changed within `reach` metres of `point`, or the map there.
    pub fn is_near(&self, point: glam::Vec2, reach: f32) -> bool {
        self.ground.iter().chain(&self.blockers).any(|place| place.distance(point) <= reach)
            || self.tiles.iter().any(|tile| tile.contains(point))
    }
}

/// The ground that changes with the breaches and edits which only one of the two has: walls go in whole
/// columns, and the rims around them move.
fn changed_ground(before: &Sight, now: &Sight, offset: f32) -> Vec<Rect> {
    if now.level().is_same(before.level()) {
        return Vec::new();
    }
    let (old, new) = (before.level().breaches(), now.level().breaches());
    let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new, margin) = (&old[kept..], &new[kept..], now.level().raster().size.max_element() + offset);
    let changed =
        old.iter().filter(|area| !new.contains(area)).chain(new.iter().filter(|area| !old.contains(area)));
    let edited = now.level().edits_since(before.level());
    let edited = edited.into_iter().map(|area| area.grown(now.tolerance().leak));
    changed.copied().chain(edited).map(|area| area.grown(margin)).collect()
}

/// Profiles name blockers by their places in the list, so one that has only changed place counts too.
fn changed_blockers(before: &Sight, now: &Sight) -> Vec<Rect> {
    let (old, new) = (before.placed_blockers(), now.placed_blockers());
    let pairs = (0..old.len().max(new.len())).map(|index| [old.get(index), new.get(index)]);
    let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
    changed.map(|placed| Rect::around(placed.blocker.center, placed.blocker.radius())).collect()
}

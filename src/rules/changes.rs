//! What each team believes about blockers and walls that changed while it was not looking.

use crate::level::records::{BlockerRecord, RectRecord};
use crate::level::{Blocker, Placed, Position, Rect};
use crate::sight::{Sight, Viewer, check_breaches};
use crate::team_set::{TEAMS, bit, members};
use crate::{Level, Result, math};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How far outside a thing the ground is looked at, in metres, since the thing hides its own.
const MARGIN: f32 = 0.15;
/// Metres between the points along a side, until there are `SIDE_POINTS` of them.
const SPACING: f32 = 2.0;
const SIDE_POINTS: f32 = 4.0;

/// Something about the level that can change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "ThingRecord", into = "ThingRecord")]
pub(super) enum Thing {
    Blocker(Blocker),
    Breach(Rect),
}

#[derive(Serialize, Deserialize)]
enum ThingRecord {
    Blocker(BlockerRecord),
    Breach(RectRecord),
}

impl From<Thing> for ThingRecord {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Blocker(blocker) => Self::Blocker(blocker.into()),
            Thing::Breach(area) => Self::Breach(area.into()),
        }
    }
}

impl From<ThingRecord> for Thing {
    fn from(record: ThingRecord) -> Self {
        match record {
            ThingRecord::Blocker(blocker) => Self::Blocker(blocker.into()),
            ThingRecord::Breach(area) => Self::Breach(area.into()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Key {
    Blocker(u64),
    Breach([u32; 4]),
}

impl Thing {
    fn key(&self) -> Key {
        match self {
            Self::Blocker(blocker) => Key::Blocker(blocker.id),
            Self::Breach(Rect { min, max }) => Key::Breach([min.x, min.y, max.x, max.y].map(f32::to_bits)),
        }
    }

    /// Points in and around it. Who sees one of them sees whether it is there.
    pub fn outline(&self) -> impl Iterator<Item = Position> {
        let elevation = if let Self::Blocker(blocker) = self { blocker.elevation } else { None };
        let (center, size, axis) = match *self {
            Self::Blocker(Blocker { center, size, heading, .. }) => {
                (center, Vec2::new(size.x, size.z), math::direction(heading))
            }
            Self::Breach(Rect { min, max }) => ((min + max) / 2.0, max - min, Vec2::X),
        };
        let sides = [(axis, size.x, size.y), (axis.perp(), size.y, size.x)].into_iter();
        let faces = sides.flat_map(|(out, depth, length)| [(out, depth, length), (-out, depth, length)]);
        let points = std::iter::once(center).chain(faces.flat_map(move |(out, depth, length)| {
            let count = (length / SPACING).ceil().clamp(1.0, SIDE_POINTS);
            (0..count as u32).map(move |index| {
                let along = ((index as f32 + 0.5) / count - 0.5) * length;
                center + out * (depth / 2.0 + MARGIN) + out.perp() * along
            })
        }));
        points.map(move |xz| Position { xz, elevation })
    }
}

/// One thing on which some team is out of date. `None` is a thing that is not there.
#[derive(Clone, Serialize, Deserialize)]
struct Change {
    now: Option<Thing>,
    believed: [Option<Thing>; TEAMS],
    /// Teams that saw it at the last update. They are shown it as it is, so that it moves smoothly.
    watching: u16,
}

/// A place to look at in one update.
#[derive(Debug, Clone, Copy)]
pub(super) struct Question {
    key: Key,
    pub place: Thing,
    /// The teams that learn something by seeing `place`.
    pub teams: u16,
    /// Whether the thing was at `place` when the update began.
    present: bool,
    /// Teams with a viewer inside it. They see nothing, and still know that it is there.
    pub inside: u16,
}

/// Fills in who stands inside the blockers that `questions` ask about.
pub(super) fn find_insiders(questions: &mut [Question], sight: &Sight, viewers: &[Viewer]) {
    let mut insiders = BTreeMap::<Key, u16>::new();
    for viewer in viewers.iter().filter(|_| !questions.is_empty()) {
        sight.blockers.any_near(viewer.position, 0.0, |placed| {
            let is_at_its_height = || {
                let feet = sight.level().feet(viewer.place());
                feet.is_none_or(|feet| {
                    feet.y + sight.eye_height() >= placed.bottom && feet.y <= placed.top + MARGIN
                })
            };
            if placed.crossing(viewer.position, viewer.position).is_some() && is_at_its_height() {
                *insiders.entry(Key::Blocker(placed.blocker.id)).or_default() |= bit(viewer.team);
            }
            false
        });
    }
    for question in questions.iter_mut().filter(|question| question.present) {
        question.inside = insiders.get(&question.key).copied().unwrap_or(0);
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Changes(BTreeMap<Key, Change>);

impl Changes {
    /// Refuses those from a save with a thing that could not be on `level`.
    pub fn checked(self, level: &Level) -> Result<Self> {
        for thing in self.0.values().flat_map(|change| change.believed.iter().chain([&change.now])).flatten()
        {
            match *thing {
                Thing::Blocker(blocker) => Placed::new(blocker, level).map(drop)?,
                Thing::Breach(area) => check_breaches(&[area], 0)?,
            }
        }
        Ok(self)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn forget_blocker(&mut self, id: u64) {
        self.0.remove(&Key::Blocker(id));
    }

    /// Records that the things `before` have become the things `after`.
    pub fn note(&mut self, before: impl Iterator<Item = Thing>, after: impl Iterator<Item = Thing>) {
        let mut pairs = BTreeMap::<Key, [Option<Thing>; 2]>::new();
        before.for_each(|thing| pairs.entry(thing.key()).or_default()[0] = Some(thing));
        after.for_each(|thing| pairs.entry(thing.key()).or_default()[1] = Some(thing));
        for (key, [was, now]) in pairs.into_iter().filter(|(_, [was, now])| was != now) {
            self.0.entry(key).or_insert(Change { now, believed: [was; TEAMS], watching: 0 }).now = now;
        }
    }

    /// Where `teams` would learn of a change: each thing's old places, then its present one.
    pub fn questions(&mut self, teams: u16) -> Vec<Question> {
        self.0.retain(|_, change| change.believed.iter().any(|&thing| thing != change.now));
        let mut questions = Vec::<Question>::new();
        for (&key, change) in &mut self.0 {
            let (first, mut behind) = (questions.len(), 0);
            for team in members(teams).filter(|&team| change.believed[usize::from(team)] != change.now) {
                behind |= bit(team);
                let Some(place) = change.believed[usize::from(team)] else { continue };
                match questions[first..].iter_mut().find(|question| question.place == place) {
                    Some(question) => question.teams |= bit(team),
                    None => {
                        questions.push(Question { key, place, teams: bit(team), present: false, inside: 0 })
                    }
                }
            }
            match change.now {
                Some(place) if behind != 0 => {
                    questions.push(Question { key, place, teams, present: true, inside: 0 })
                }
                _ => change.watching = 0,
            }
        }
        questions
    }

    /// Takes in that the teams `seen_by` saw the place in `question`.
    pub fn answer(&mut self, question: &Question, seen_by: u16) {
        let Some(change) = self.0.get_mut(&question.key) else { return };
        for team in members(seen_by & question.teams) {
            change.believed[usize::from(team)] = question.present.then_some(question.place);
        }
        if question.present {
            change.watching = seen_by;
        }
    }

    /// What `team` believes there is, given the things `now` and every change.
    pub fn believed(&self, team: u8, now: impl Iterator<Item = Thing>) -> impl Iterator<Item = Thing> {
        let changed = self.0.values().filter_map(move |change| match change.watching & bit(team) {
            0 => *change.believed.get(usize::from(team))?,
            _ => change.now,
        });
        now.filter(|thing| !self.0.contains_key(&thing.key())).chain(changed)
    }
}

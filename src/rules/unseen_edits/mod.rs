//! The edits to a level that some team has yet to see, and the level as each team believes it to be.
//!
//! A forest can be felled out of a team's sight, so edits are kept by place, and only a viewer that has
//! moved, or whose surroundings have, looks for those in its range. The CPU answers, whoever draws the fog.

mod belief;
mod save;

pub(super) use save::UnseenRecord;

use crate::level::{Line, Rect, Squares, TerrainPatch};
use crate::sight::{Replaced, Sight, Viewer};
use crate::team_set::{TEAMS, bit};
use crate::{Level, Result};
use belief::{Belief, Subject};
use glam::IVec2;
use std::collections::{BTreeMap, HashMap, hash_map::Entry};
use std::sync::OnceLock;

/// Metres on the side of a bucket, unless the level is so large that this many would not cover it.
const BUCKET: f32 = 32.0;
const MOST_BUCKETS_ACROSS: f32 = 64.0;
/// Samples on the side of a plot of terrain. A team learns a plot's heights all at once.
const PLOT: u32 = 4;
/// Metres outside an object at which the ground is looked at, since it hides its own.
const MARGIN: f32 = 0.15;
const EVERY_TEAM: u16 = u16::MAX;

struct Mistake {
    belief: Belief,
    teams: u16,
    /// Who sees this ground knows better.
    area: Rect,
}

#[derive(Default)]
struct Bucket {
    serials: Vec<u64>,
    /// The teams that make any of those mistakes. A team with no units never learns, and must cost the others nothing.
    teams: u16,
}

#[derive(Default)]
pub(super) struct UnseenEdits {
    /// By their serial numbers, which the two indices hold.
    mistakes: BTreeMap<u64, Mistake>,
    by_subject: HashMap<Subject, Vec<u64>>,
    by_place: HashMap<IVec2, Bucket>,
    next_serial: u64,
    /// The sight and the viewers that were last looked with.
    looked: Option<(Sight, Vec<Viewer>)>,
    believed: [OnceLock<Level>; TEAMS],
}

impl UnseenEdits {
    pub fn note_objects(&mut self, level: &Level, Replaced { gone, new }: &Replaced) {
        for object in gone {
            let is_lacked = |it: &Mistake| matches!(&it.belief, Belief::Lacks(lacked) if lacked == object);
            let unaware = self.correct(level, &Subject::Name(object.name().into()), EVERY_TEAM, is_lacked);
            self.add(level, Belief::Has(object.clone()), !unaware, object.area().grown(MARGIN));
        }
        for object in new {
            // Who never saw it go is right again.
            let is_had = |it: &Mistake| matches!(&it.belief, Belief::Has(had) if had == object);
            let unaware = self.correct(level, &Subject::Name(object.name().into()), EVERY_TEAM, is_had);
            self.add(level, Belief::Lacks(object.clone()), !unaware, object.area().grown(MARGIN));
        }
    }

    /// Takes in that `patch` has made the level `after` of the level `before`.
    pub fn note_terrain(&mut self, before: &Level, after: &Level, patch: &TerrainPatch) -> Result<()> {
        let Squares { first, end } = before.samples_of(patch)?;
        for plot in (Squares { first: first / PLOT, end: (end - 1) / PLOT + 1 }).iter() {
            let samples = Squares { first: plot * PLOT, end: (plot + 1) * PLOT };
            let ((old, area), (new, _)) = (before.terrain_patch(samples)?, after.terrain_patch(samples)?);
            if !old.has_heights_of(&new) {
                let earlier = self.by_subject.get(&Subject::Plot(samples.first)).into_iter().flatten();
                let behind = earlier.fold(0, |teams, serial| teams | self.mistakes[serial].teams);
                self.add(after, Belief::Heights(old), !behind, area);
            }
        }
        Ok(())
    }

    /// Takes in that the door `id` has just become `open` or shut.
    pub fn note_door(&mut self, level: &Level, id: &str, open: bool) {
        // Who never saw it move before is right again.
        let unaware = self.correct(level, &Subject::Door(id.into()), EVERY_TEAM, |_| true);
        if let Some(area) = level.door(id).map(Line::area).reduce(Rect::with) {
            self.add(level, Belief::Door(id.into(), !open), !unaware, area.grown(MARGIN));
        }
    }

    /// Takes in that new lines have made the level `after` of the level `before`. All know the doors that changed.
    pub fn note_lines(&mut self, before: &Level, after: &Level) {
        self.believed = Default::default();
        let has_changed = |id: &str| {
            before.is_door_open(id) != after.is_door_open(id) || before.door(id).ne(after.door(id))
        };
        for door in before.doors().into_iter().filter(|door| has_changed(&door.id)) {
            self.correct(after, &Subject::Door(door.id), EVERY_TEAM, |_| true);
        }
    }

    fn add(&mut self, level: &Level, belief: Belief, teams: u16, area: Rect) {
        self.believed = Default::default();
        if teams != 0 {
            self.next_serial += 1;
            self.by_subject.entry(belief.subject()).or_default().push(self.next_serial);
            for at in buckets(level, area) {
                let bucket = self.by_place.entry(at).or_default();
                bucket.serials.push(self.next_serial);
                bucket.teams |= teams;
            }
            self.mistakes.insert(self.next_serial, Mistake { belief, teams, area });
        }
    }

    /// Frees `teams` of the mistakes about a subject that `is_meant` picks, and gives those who made any.
    fn correct(
        &mut self,
        level: &Level,
        subject: &Subject,
        teams: u16,
        is_meant: impl Fn(&Mistake) -> bool,
    ) -> u16 {
        let about = self.by_subject.get(subject).into_iter().flatten().copied();
        let meant: Vec<u64> = about.filter(|serial| is_meant(&self.mistakes[serial])).collect();
        meant.into_iter().fold(0, |mistaken, serial| mistaken | self.correct_one(level, serial, teams))
    }

    fn correct_one(&mut self, level: &Level, serial: u64, teams: u16) -> u16 {
        let Some(mistake) = self.mistakes.get_mut(&serial) else { return 0 };
        let mistaken = mistake.teams & teams;
        mistake.teams &= !teams;
        crate::team_set::members(mistaken).for_each(|team| drop(self.believed[usize::from(team)].take()));
        let area = mistake.area;
        if mistake.teams == 0 {
            if let Entry::Occupied(mut about) = self.by_subject.entry(mistake.belief.subject()) {
                about.get_mut().retain(|&other| other != serial);
                if about.get().is_empty() {
                    about.remove();
                }
            }
            self.mistakes.remove(&serial);
        }
        for at in buckets(level, area) {
            let bucket = self.by_place.entry(at).or_default();
            bucket.serials.retain(|serial| self.mistakes.contains_key(serial));
            bucket.teams = bucket.serials.iter().fold(0, |teams, serial| teams | self.mistakes[serial].teams);
        }
        mistaken
    }

    /// Lets `viewers` see the edits around them. `learners` gives the teams that share a team's sight.
    pub fn look(&mut self, sight: &Sight, viewers: &[Viewer], learners: impl Fn(u8) -> u16) {
        let last = self.looked.take();
        if self.mistakes.is_empty() {
            return;
        }
        let looked =
            last.filter(|(last, _)| last.is_same(sight)).map(|(_, viewers)| viewers).unwrap_or_default();
        let (level, mut seen) = (sight.level(), Vec::new());
        for (_, viewer) in
            viewers.iter().enumerate().filter(|&(index, viewer)| looked.get(index) != Some(viewer))
        {
            let (teams, mut observer) = (learners(viewer.team), None);
            let near = buckets(level, Rect::around(viewer.position, viewer.range));
            let unknown =
                near.filter_map(|at| self.by_place.get(&at)).filter(|bucket| bucket.teams & teams != 0);
            for serial in unknown.flat_map(|bucket| &bucket.serials) {
                let Mistake { teams: mistaken, area, ref belief } = self.mistakes[serial];
                if mistaken & teams != 0 && area.distance(viewer.position) <= viewer.range {
                    let observer = observer.get_or_insert_with(|| sight.observer(viewer));
                    seen.extend(belief.is_tested_by(observer, area).then_some(*serial));
                }
            }
            seen.drain(..).for_each(|serial| self.learn(level, serial, teams));
        }
        self.looked = Some((sight.clone(), viewers.to_vec()));
    }

    /// Has every viewer look again, as when teams have become allies.
    pub fn forget_looks(&mut self) {
        self.looked = None;
    }

    fn learn(&mut self, level: &Level, serial: u64, teams: u16) {
        // Who sees where an object has come to knows that it has left its old place.
        let arrival = self.mistakes.get(&serial).filter(|it| matches!(it.belief, Belief::Lacks(_)));
        if let Some(subject) = arrival.map(|it| it.belief.subject()) {
            self.correct(level, &subject, teams, |it| matches!(it.belief, Belief::Has(_)));
        }
        self.correct_one(level, serial, teams);
    }

    /// `level` without the edits that `team` has not seen.
    pub fn believed(&self, team: u8, level: &Level) -> Result<Level> {
        let Some(kept) = self.believed.get(usize::from(team)).filter(|_| !self.mistakes.is_empty()) else {
            return Ok(level.clone());
        };
        if let Some(believed) = kept.get() {
            return Ok(believed.clone());
        }
        let (mut believed, mut undone, mut doors) = (level.clone(), Replaced::default(), Vec::new());
        for mistake in self.mistakes.values().filter(|it| it.teams & bit(team) != 0) {
            match &mistake.belief {
                Belief::Lacks(object) => undone.gone.push(object.clone()),
                Belief::Has(object) => undone.new.push(object.clone()),
                Belief::Heights(patch) => drop(believed.set_terrain(patch)?),
                Belief::Door(id, open) => doors.push((&**id, *open)),
            }
        }
        believed.set_doors(&doors)?;
        if undone.gone != undone.new {
            believed.replace_objects(&undone.gone, &undone.new)?;
        }
        Ok(kept.get_or_init(|| believed).clone())
    }
}

/// The buckets under the part of `area` that is over the level.
fn buckets(level: &Level, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
    let Rect { min, max } = level.bounds().rect();
    let side = BUCKET.max((max - min).max_element() / MOST_BUCKETS_ACROSS);
    let [first, last] = [area.min, area.max].map(|at| ((at.max(min).min(max) - min) / side).as_ivec2());
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

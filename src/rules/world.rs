//! The level as a game changes it: edits, doors, boxes, smoke, destroyed walls and flares, and what each
//! team knows of those changes.

use super::changes::{Changes, Question, Thing, find_insiders};
use super::flare::{Flare, FlareRecord};
use super::serials::Serials;
use super::teams::Alliances;
use super::unseen_edits::{UnseenEdits, UnseenRecord};
use crate::level::{Blocker, Light, Line, Position, Rect, Shape, TerrainPatch, Zone};
use crate::records::convert;
use crate::sight::{Body, Replaced, Sight, SightRecord, Viewer};
use crate::{Error, Level, Result, Settings, limits};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Smoke takes its ids from here up: beyond a host's, and still exact as a JavaScript number.
const SMOKE_IDS: u64 = 1 << 52;

pub(super) struct World {
    sight: Sight,
    flares: Vec<Flare>,
    /// The time at which each smoke cloud clears, by its blocker id.
    smoke: BTreeMap<u64, f64>,
    changes: Changes,
    unseen: UnseenEdits,
    /// Whether there has been an update. What is set before that is known to all.
    has_started: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord {
    sight: SightRecord,
    flares: Vec<FlareRecord>,
    smoke: BTreeMap<u64, f64>,
    changes: Changes,
    unseen: UnseenRecord,
    has_started: bool,
}

impl World {
    pub fn new(mut sight: Sight, settings: &Settings) -> Result<Self> {
        let level = sight.level().clone();
        sight = sight.bare();
        sight.follow_settings(settings);
        sight.set_zones(level.zones())?;
        sight.set_lights(level.lights())?;
        let (flares, smoke, changes, unseen) = Default::default();
        Ok(Self { sight, flares, smoke, changes, unseen, has_started: false })
    }

    pub fn record(&self) -> WorldRecord {
        WorldRecord {
            sight: self.sight.record(),
            flares: convert(self.flares.iter().copied()),
            smoke: self.smoke.clone(),
            changes: self.changes.clone(),
            unseen: self.unseen.record(),
            has_started: self.has_started,
        }
    }

    /// The world of `record`, on the level that this began with.
    pub fn restored(&self, record: WorldRecord, settings: &Settings) -> Result<Self> {
        let (mut sight, flares): (_, Vec<Flare>) =
            (self.sight.restored(record.sight)?, convert(record.flares));
        sight.follow_settings(settings);
        limits::check("flares", flares.len() as u64, limits::FLARES)?;
        flares.iter().try_for_each(Flare::check)?;
        let changes = record.changes.checked(sight.level())?;
        let unseen = UnseenEdits::restored(record.unseen, sight.level())?;
        Ok(Self { sight, flares, smoke: record.smoke, changes, unseen, has_started: record.has_started })
    }

    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// Blockers, breaches and bodies carry over, edits to the same level, and the zones and lights that were set.
    pub fn set_sight(&mut self, mut sight: Sight, settings: &Settings) -> Result<()> {
        let (old, new, senses) = (self.sight.level(), sight.level().clone(), &self.sight.senses);
        let zones: Vec<Zone> = senses.zones.given().cloned().collect();
        sight.follow_settings(settings);
        sight.set_zones(if zones == old.zones() { new.zones() } else { &zones })?;
        sight.set_lights(if senses.lights.all == old.lights() {
            new.lights()
        } else {
            &senses.lights.all
        })?;
        sight.carry_bodies_of(&self.sight);
        let keeps_edits = sight.carry_edits_of(&self.sight)?;
        sight.set_breaches(self.sight.level().breaches())?;
        sight.set_blockers(self.sight.blockers().to_vec())?;
        self.sight = sight;
        if !keeps_edits {
            self.unseen = UnseenEdits::default();
        }
        Ok(())
    }

    pub fn follow_settings(&mut self, settings: &Settings) {
        self.sight.follow_settings(settings);
    }

    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<()> {
        self.sight.set_zones(zones)
    }

    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.sight.set_lights(lights)
    }

    /// Gives the key by which viewers name it.
    pub fn add_body(&mut self, body: Body, serials: &mut Serials) -> u64 {
        let key = serials.next();
        self.sight.add_body(key, body);
        key
    }

    pub fn remove_body(&mut self, key: u64) {
        self.sight.remove_body(key);
    }

    pub fn flares(&self) -> &[Flare] {
        &self.flares
    }

    pub fn add_flare(
        &mut self,
        team: u8,
        position: Vec2,
        radius: f32,
        seconds: f32,
        serials: &mut Serials,
    ) -> Result<()> {
        let flare = Flare { team, position, radius, remaining: seconds, serial: 0, used: false };
        flare.check()?;
        limits::check("flares", self.flares.len() as u64 + 1, limits::FLARES)?;
        self.flares.push(Flare { serial: serials.next(), ..flare });
        Ok(())
    }

    pub fn clear_flares(&mut self) {
        self.flares.clear();
    }

    pub fn set_blocker(&mut self, blocker: Blocker) -> Result<()> {
        let before = self.sight.blockers.get(blocker.id).map(|placed| placed.blocker);
        if before != Some(blocker) {
            self.sight.set_blocker(blocker)?;
            self.note_change(before.as_slice(), &[blocker], Thing::Blocker);
        }
        Ok(())
    }

    pub fn remove_blocker(&mut self, id: u64) -> bool {
        self.smoke.remove(&id);
        let removed = self.sight.remove_blocker(id);
        self.note_change(removed.as_slice(), &[], Thing::Blocker);
        removed.is_some()
    }

    pub fn set_blockers(&mut self, blockers: &[Blocker]) -> Result<()> {
        let is_smoke = |id| self.smoke.contains_key(&id);
        let given = blockers.iter().filter(|blocker| !is_smoke(blocker.id));
        let smoke = self.sight.blockers().iter().filter(|blocker| is_smoke(blocker.id));
        self.replace_blockers(given.chain(smoke).copied().collect())
    }

    /// Raises smoke that clears at the time `until`, and gives its id as a blocker.
    pub fn add_smoke(
        &mut self,
        center: Position,
        radius: f32,
        height: f32,
        until: f64,
        serials: &mut Serials,
    ) -> Result<u64> {
        let id = SMOKE_IDS + serials.next();
        let mut smoke = Blocker::new(id, center.xz, Vec3::new(2.0 * radius, height, 2.0 * radius));
        (smoke.shape, smoke.elevation) = (Shape::Smoke, center.elevation);
        self.set_blocker(smoke)?;
        self.smoke.insert(id, until);
        Ok(id)
    }

    pub fn add_breach(&mut self, area: Rect) -> Result<()> {
        let is_new = !self.sight.level().breaches().contains(&area);
        self.sight.add_breach(area)?;
        self.note_change(&[], is_new.then_some(area).as_slice(), Thing::Breach);
        Ok(())
    }

    pub fn set_breaches(&mut self, areas: &[Rect]) -> Result<()> {
        let before = self.sight.level().breaches().to_vec();
        if before != areas {
            self.sight.set_breaches(areas)?;
            self.note_change(&before, areas, Thing::Breach);
        }
        Ok(())
    }

    pub fn announce_changes(&mut self) {
        self.changes.clear();
        self.unseen = UnseenEdits::default();
    }

    /// Says whether any object went.
    pub fn replace_objects(&mut self, edit: Replaced) -> Result<bool> {
        self.sight.replace_objects(&edit)?;
        if self.has_started && edit.gone != edit.new {
            self.unseen.note_objects(self.sight.level(), &edit);
        }
        Ok(!edit.gone.is_empty())
    }

    pub fn set_terrain(&mut self, patch: &TerrainPatch) -> Result<()> {
        let before = self.sight.level().clone();
        self.sight.set_terrain(patch)?;
        if self.has_started { self.unseen.note_terrain(&before, self.sight.level(), patch) } else { Ok(()) }
    }

    pub fn set_door(&mut self, id: &str, open: bool) -> Result<()> {
        let moves = self.sight.level().is_door_open(id) != Some(open);
        self.sight.set_door(id, open)?;
        if self.has_started && moves {
            self.unseen.note_door(self.sight.level(), id, open);
        }
        Ok(())
    }

    pub fn set_lines(&mut self, lines: Vec<Line>) -> Result<()> {
        let before = self.sight.level().clone();
        self.sight.set_lines(lines)?;
        self.unseen.note_lines(&before, self.sight.level());
        Ok(())
    }

    pub fn rebake(&mut self, tiles: u32) -> Result<u32> {
        self.sight.rebake(tiles)
    }

    pub fn insert_rebaked(&mut self, index: u32, stamp: u64, file: Vec<u8>) -> Result<bool> {
        self.sight.insert_rebaked(index, stamp, file)
    }

    /// Lets an update's `viewers` find the edits that their teams have not seen.
    pub fn look_at_edits(&mut self, viewers: &[Viewer], alliances: &Alliances) {
        self.unseen.look(&self.sight, viewers, |team| alliances.of(team));
    }

    /// Has viewers that stand still look too, at the next update.
    pub fn look_again(&mut self) {
        self.unseen.forget_looks();
    }

    /// The level as `team` last saw it.
    pub fn known_level(&self, team: u8) -> Result<Level> {
        let (level, breaches) = (self.unseen.believed(team, self.sight.level())?, self.known_breaches(team));
        Ok(if level.breaches() == breaches { level } else { level.with_breaches(&breaches) })
    }

    fn replace_blockers(&mut self, blockers: Vec<Blocker>) -> Result<()> {
        if blockers == self.sight.blockers() {
            return Ok(());
        }
        let mut ids: Vec<u64> = blockers.iter().map(|blocker| blocker.id).collect();
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid(format!("two blockers have the id {}", pair[0])));
        }
        let before = self.sight.blockers().to_vec();
        self.sight.set_blockers(blockers.clone())?;
        self.note_change(&before, &blockers, Thing::Blocker);
        Ok(())
    }

    fn note_change<T: Copy>(&mut self, before: &[T], after: &[T], thing: fn(T) -> Thing) {
        if self.has_started {
            self.changes.note(before.iter().copied().map(thing), after.iter().copied().map(thing));
        }
    }

    /// The blockers as `team` last saw them.
    pub fn known_blockers(&self, team: u8) -> Vec<Blocker> {
        let things = self.changes.believed(team, self.sight.blockers().iter().copied().map(Thing::Blocker));
        things.filter_map(|thing| if let Thing::Blocker(it) = thing { Some(it) } else { None }).collect()
    }

    /// The destroyed walls that `team` has seen.
    pub fn known_breaches(&self, team: u8) -> Vec<Rect> {
        let things =
            self.changes.believed(team, self.sight.level().breaches().iter().copied().map(Thing::Breach));
        things.filter_map(|thing| if let Thing::Breach(it) = thing { Some(it) } else { None }).collect()
    }

    /// Begins an update: adds the flares to its `viewers`.
    pub fn begin_update(&mut self, viewers: &mut Vec<Viewer>) {
        self.has_started = true;
        for flare in &mut self.flares {
            flare.used = true;
            viewers.push(flare.viewer());
        }
    }

    /// Where `teams`, who see by `viewers`, would learn of a change.
    pub fn questions(&mut self, teams: u16, viewers: &[Viewer]) -> Vec<Question> {
        let mut questions = self.changes.questions(teams);
        find_insiders(&mut questions, &self.sight, viewers);
        questions
    }

    /// Takes in that the teams `seen_by` saw the place in `question`.
    pub fn answer(&mut self, question: &Question, seen_by: u16) {
        self.changes.answer(question, seen_by);
    }

    /// Burns flares down by `dt` seconds, and clears smoke whose time is up by `now`.
    pub fn age(&mut self, dt: f32, now: f64) {
        self.flares.retain_mut(|flare| {
            flare.remaining = (flare.remaining - dt).max(0.0);
            flare.remaining > 0.0 || !flare.used
        });
        let cleared = self.smoke.iter().filter(|&(_, &until)| until <= now);
        for id in cleared.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.remove_blocker(id);
            // Everybody knows that smoke clears, seen or not.
            self.changes.forget_blocker(id);
        }
    }
}

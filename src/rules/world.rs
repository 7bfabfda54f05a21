//! The calls that change the level: doors, boxes, smoke, destroyed walls and flares.

use super::changes::Thing;
use super::unit::{check_position, check_range};
use super::{Game, teams};
use crate::level::{Blocker, Rect, Shape};
use crate::sight::Viewer;
use crate::{Error, Result, limits};
use glam::{Vec2, Vec3};

/// Smoke takes its ids from here up: beyond a host's, and still exact as a JavaScript number.
const SMOKE_IDS: u64 = 1 << 52;

/// A disc that a team sees for a time, whatever stands in the way.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Flare {
    /// The team that sees by it.
    pub team: u8,
    /// Its centre.
    pub position: Vec2,
    /// Its radius in metres.
    pub radius: f32,
    /// Seconds until it goes out.
    pub remaining: f32,
    serial: u64,
    /// Whether an update has had it. Even the briefest flare gets one.
    pub(super) used: bool,
}

impl Flare {
    pub(super) fn viewer(&self) -> Viewer {
        let mut viewer = Viewer::new(self.position, self.radius);
        viewer.id = self.serial;
        viewer.team = self.team;
        viewer.ignores_obstacles = true;
        viewer
    }
}

impl Game {
    /// Lets `team` see a disc for `seconds`, ignoring obstacles.
    pub fn add_flare(&mut self, team: u8, position: Vec2, radius: f32, seconds: f32) -> Result<()> {
        teams::check(team)?;
        check_position(position)?;
        check_range("radius", radius, 0.0, 2000.0)?;
        check_range("seconds", seconds, 0.0, f32::MAX)?;
        limits::check("flares", self.flares.len() as u64 + 1, limits::FLARES)?;
        let serial = self.next_serial();
        self.flares.push(Flare { team, position, radius, remaining: seconds, serial, used: false });
        Ok(())
    }

    /// The flares that are burning.
    pub fn flares(&self) -> &[Flare] {
        &self.flares
    }

    /// Puts every flare out.
    #[doc(hidden)]
    pub fn clear_flares(&mut self) {
        self.flares.clear();
    }

    /// Adds a blocker, or changes the one with its id. A door is a blocker while it is shut.
    pub fn set_blocker(&mut self, blocker: Blocker) -> Result<()> {
        let before = self.sight.blockers.get(blocker.id).map(|placed| placed.blocker);
        if before != Some(blocker) {
            self.sight.set_blocker(blocker)?;
            self.note_change(before.as_slice(), &[blocker], Thing::Blocker);
        }
        Ok(())
    }

    /// Removes a blocker or a cloud of smoke, or opens a door. Says whether there was one.
    pub fn remove_blocker(&mut self, id: u64) -> bool {
        self.smoke.remove(&id);
        let removed = self.sight.remove_blocker(id);
        self.note_change(removed.as_slice(), &[], Thing::Blocker);
        removed.is_some()
    }

    /// Replaces every blocker but the smoke from [`add_smoke`](Self::add_smoke).
    pub fn set_blockers(&mut self, blockers: &[Blocker]) -> Result<()> {
        let is_smoke = |id| self.smoke.contains_key(&id);
        let given = blockers.iter().filter(|blocker| !is_smoke(blocker.id));
        let smoke = self.sight.blockers().iter().filter(|blocker| is_smoke(blocker.id));
        self.replace_blockers(given.chain(smoke).copied().collect())
    }

    /// Raises a column of smoke that clears after `seconds`, and gives its id as a blocker.
    pub fn add_smoke(&mut self, center: Vec2, radius: f32, height: f32, seconds: f32) -> Result<u64> {
        check_range("seconds", seconds, 0.0, f32::MAX)?;
        let id = SMOKE_IDS + self.next_serial();
        let mut smoke = Blocker::new(id, center, Vec3::new(2.0 * radius, height, 2.0 * radius));
        smoke.shape = Shape::Smoke;
        self.set_blocker(smoke)?;
        self.smoke.insert(id, self.clock.now + f64::from(seconds));
        Ok(id)
    }

    /// Destroys the level's own walls within `area`.
    pub fn add_breach(&mut self, area: Rect) -> Result<()> {
        let is_new = !self.sight.level().breaches().contains(&area);
        self.sight.add_breach(area)?;
        self.note_change(&[], is_new.then_some(area).as_slice(), Thing::Breach);
        Ok(())
    }

    /// Replaces the list of areas whose walls are destroyed. Walls elsewhere stand again.
    pub fn set_breaches(&mut self, areas: &[Rect]) -> Result<()> {
        let before = self.sight.level().breaches().to_vec();
        if before != areas {
            self.sight.set_breaches(areas)?;
            self.note_change(&before, areas, Thing::Breach);
        }
        Ok(())
    }

    /// Tells every team how the blockers and walls stand now, as after loading or editing a level.
    /// What is set before the first update is known to all without this.
    pub fn announce_changes(&mut self) {
        self.changes.clear();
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
        if self.clock.has_started() {
            self.changes.note(before.iter().copied().map(thing), after.iter().copied().map(thing));
        }
    }

    /// Burns flares down and clears smoke whose time is up.
    pub(super) fn age(&mut self, dt: f32) {
        self.flares.retain_mut(|flare| {
            flare.remaining = (flare.remaining - dt).max(0.0);
            flare.remaining > 0.0 || !flare.used
        });
        let cleared = self.smoke.iter().filter(|&(_, &until)| until <= self.clock.now);
        for id in cleared.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.remove_blocker(id);
            // Everybody knows that smoke clears, seen or not.
            self.changes.forget_blocker(id);
        }
    }
}

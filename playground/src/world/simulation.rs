//! What is on a level, how it starts, and how time moves it.

use super::cast::{Actor, Spawner};
use super::edit_log::EditLog;
use super::nav::Nav;
use super::patch::Patch;
use super::ping::Ping;
use super::scenarios::Scenario;
use super::spot::{Spot, floor_under};
use super::state::{BoxSpec, Population, UnitSpec, WorldState};
use super::walker::{Behaviour, StepContext, Walker};
use crate::parts::Parts;
use crate::scene::{Art, Camera, Lamp, Lighting, Site};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Blocker, Line, Shape};
use fogline::rules::Game;
use fogline::settings::Options;
use fogline::{Error, Level, Result, Settings, Sight, limits};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Doors take their blocker ids from here up, and moving boxes from twice this.
pub(super) const DOOR_IDS: u64 = 1 << 50;
/// The longest time that one step covers, in seconds.
const LONGEST_STEP: f32 = 0.25;

/// Seconds that thrown smoke hangs.
const SMOKE_SECONDS: f32 = 30.0;
/// With more units than this, they stroll in straight lines and search no routes.
const CROWD: usize = 200;
/// Cells that route searches may visit in one step.
const SEARCH_BUDGET: u32 = 4000;

/// A cloud of smoke.
#[derive(PartialEq)]
struct Cloud {
    /// Its blocker's.
    id: u64,
    /// It was thrown by hand, and is not the scenario's.
    thrown: bool,
}

/// A level with everything that is on it.
pub struct World {
    /// The rules. Change its units, blockers, level and sight through the world only.
    pub game: Game,
    /// The light that frames get, but in darkness. A scenario sets it, and so may the host.
    pub lighting: Lighting,
    demo: Option<String>,
    pub(super) site: Rc<Site>,
    pub(super) art: Option<Rc<Art>>,
    pub(super) scenario: Option<&'static Scenario>,
    population: Population,
    /// What was changed by hand, but for the placed units, the smoke and the level's edits, which are kept apart.
    pub(super) edits: WorldState,
    pub(super) log: EditLog,
    /// The level's, which are dear to ask it for.
    pub(super) lines: Vec<Line>,
    /// It had some before any edit.
    pub(super) came_with_lines: bool,
    pub(super) nav: Nav,
    /// Open ground near the middle of the level, around which units start.
    hub: Vec3,
    /// The heights of the storeys, found again after each survey.
    pub(super) storeys: OnceCell<Vec<f32>>,
    /// The zones as they are drawn, likewise.
    pub(super) patches: OnceCell<Vec<Patch>>,
    pub(super) actors: Vec<Actor>,
    /// Where each id is in `actors`.
    pub(super) slots: HashMap<u64, usize>,
    movers: Vec<Walker>,
    clouds: Vec<Cloud>,
    pub(super) selection: Vec<u64>,
    pub(super) ping: Ping,
    /// Seconds until the last reveal ends, for which sight must be updated.
    pub(super) revealing: Option<f32>,
    random: fastrand::Rng,
}

impl World {
    /// The world as a level starts. `demo` is its name, if it is one of the demo levels.
    pub fn new(
        sight: Sight,
        settings: Settings,
        demo: Option<&str>,
        population: &Population,
    ) -> Result<Self> {
        population.validate()?;
        let site = demo.and_then(Site::demo).unwrap_or_default();
        let nav = Nav::new(sight.level(), stature(&sight), site.water);
        let lines = Parts::of(sight.level()).lines();
        let mut world = Self {
            came_with_lines: !lines.is_empty(),
            lines,
            log: EditLog::new(sight.clone()),
            game: Game::new(sight, settings)?,
            lighting: Lighting::default(),
            demo: demo.map(Into::into),
            site: Rc::new(site),
            art: None,
            scenario: None,
            population: population.clone(),
            edits: WorldState::default(),
            hub: nav.hub(),
            nav,
            storeys: OnceCell::new(),
            patches: OnceCell::new(),
            actors: Vec::new(),
            slots: HashMap::new(),
            movers: Vec::new(),
            clouds: Vec::new(),
            selection: Vec::new(),
            ping: Ping::default(),
            revealing: None,
            random: fastrand::Rng::with_seed(1),
        };
        world.load(&WorldState::default())?;
        Ok(world)
    }

    pub(super) fn stature(&self) -> f32 {
        stature(self.game.sight())
    }

    fn spawner(&self) -> Spawner<'_> {
        Spawner {
            level: self.level(),
            nav: &self.nav,
            scenario: self.scenario,
            hub: self.hub,
            stature: self.stature(),
        }
    }

    /// The camera that the level, or its scenario, starts with.
    pub fn home(&self) -> Camera {
        let mut camera = self.scenario.map(Scenario::camera).unwrap_or_else(|| {
            let distance = (self.spawner().neighbourhood() * 2.9).max(12.0 * self.stature());
            Camera { target: self.hub, distance, floor: self.storey_over(self.hub.y), ..Camera::default() }
        });
        camera.settle(self.game.sight().level());
        camera
    }

    /// Changes how many units and boxes are generated. Those placed by hand stay.
    pub fn set_population(&mut self, population: &Population) -> Result<()> {
        population.validate()?;
        let before = std::mem::replace(&mut self.population, population.clone());
        if before.boxes != population.boxes {
            self.movers = self.spawner().movers(population.boxes);
            self.sync_blockers()?;
            self.game.announce_changes();
        }
        let counts_differ = (before.units, before.enemies) != (population.units, population.enemies);
        // Asking for a number of units brings generated ones back after `set_units`.
        self.edits.only_placed &= !counts_differ;
        if counts_differ || before.teams != population.teams {
            self.recast(&self.state().placed)?;
        }
        Ok(())
    }

    /// What was changed by hand. A unit that is carrying out an order is written where that will end.
    pub fn state(&self) -> WorldState {
        let placed = self.actors.iter().filter(|actor| actor.is_placed());
        let mut placed: Vec<_> =
            placed.map(|actor| actor.spec().at(actor.walker.destination(self.level()))).collect();
        placed.sort_unstable_by_key(|spec| spec.id);
        let thrown = self
            .game
            .sight()
            .blockers()
            .iter()
            .filter(|blocker| self.clouds.contains(&Cloud { id: blocker.id, thrown: true }));
        let (smoke, level_edits) = (thrown.map(Spot::from).collect(), self.log.edits().to_vec());
        WorldState { placed, smoke, level_edits, ..self.edits.clone() }
    }

    /// Starts the level afresh with these changes. A refusal keeps the changes that were there.
    pub fn set_state(&mut self, state: &WorldState) -> Result<()> {
        let before = self.state();
        self.load(state).or_else(|refusal| self.load(&before).and(Err(refusal)))
    }

    fn load(&mut self, state: &WorldState) -> Result<()> {
        if let Some(door) = state.doors.iter().find(|&&door| door >= self.site.doors.len()) {
            return Err(Error::Invalid(format!("this level has no door {door}")));
        }
        self.scenario = self.demo.as_deref().and_then(|demo| Scenario::find(demo, state.scenario.as_deref()));
        let scenario =
            state.scenario.clone().filter(|name| self.scenario.is_some_and(|found| found.name == name));
        let (placed, smoke, level_edits) = Default::default();
        self.edits = WorldState { scenario, placed, smoke, level_edits, ..state.clone() };
        self.sync_level_edits(&state.level_edits)?;
        self.load_cover()?;
        self.lighting = self.scenario_lighting();
        self.random = fastrand::Rng::with_seed(1);

        self.game.clear_flares();
        self.sync_breaches()?;
        for Cloud { id, .. } in std::mem::take(&mut self.clouds) {
            self.game.remove_blocker(id);
        }
        self.movers.clear();
        self.sync_obstacles()?;
        self.movers = self.spawner().movers(self.population.boxes);
        self.sync_blockers()?;
        for &at in self.scenario.map_or(&[][..], |scenario| scenario.smoke) {
            self.raise_smoke(Vec2::from(at).into(), false)?;
        }
        state.smoke.iter().try_for_each(|&at| self.raise_smoke(at, true))?;
        self.game.announce_changes();
        self.recast(&state.placed)?;
        if let Some(id) =
            self.scenario.and_then(|scenario| scenario.selected).filter(|_| self.selection.is_empty())
        {
            self.select(&[id]);
        }
        self.select_intruders();
        Ok(())
    }

    /// Replaces all units with ones that stand still. A refusal changes nothing.
    pub fn set_units(&mut self, units: &[UnitSpec]) -> Result<()> {
        self.install(
            units.iter().map(|spec| Actor::new(spec.clone(), Behaviour::Stand, self.stature())).collect(),
        )?;
        self.edits.only_placed = true;
        self.edits.removed.clear();
        Ok(())
    }

    /// Replaces the movable boxes. A refusal changes nothing.
    pub fn set_boxes(&mut self, boxes: &[BoxSpec]) -> Result<()> {
        let is_usual = boxes == self.scenario.map(Scenario::boxes).unwrap_or_default();
        let before = std::mem::replace(&mut self.edits.blockers, (!is_usual).then(|| boxes.to_vec()));
        self.sync_obstacles().inspect_err(|_| self.edits.blockers = before)?;
        self.game.announce_changes();
        Ok(())
    }

    /// The movable boxes, but for those that move on their own.
    pub fn boxes(&self) -> Vec<BoxSpec> {
        self.edits.blockers.clone().or(self.scenario.map(Scenario::boxes)).unwrap_or_default()
    }

    /// The level, with its edits and with every destroyed wall gone.
    pub fn level(&self) -> &Level {
        self.game.sight().level()
    }

    /// The teams whose sight is shown, with a bit for each.
    pub fn viewed_teams(&self) -> u16 {
        self.game.teams_of(self.game.viewpoint())
    }

    /// Whether the viewpoint is shown this unit.
    pub fn is_shown(&self, id: u64) -> bool {
        self.game.is_visible(self.game.viewpoint(), id)
    }

    /// Every unit as it is now, hidden or not.
    pub fn units(&self) -> Vec<UnitSpec> {
        self.actors.iter().map(Actor::spec).collect()
    }

    /// The unit with this id.
    pub fn unit(&self, id: u64) -> Option<UnitSpec> {
        self.actor(id).map(Actor::spec)
    }

    /// How fast a unit moved in the last step, in metres a second.
    pub fn velocity(&self, id: u64) -> Vec2 {
        self.actor(id).map_or(Vec2::ZERO, |actor| actor.walker.velocity)
    }

    pub(super) fn actor(&self, id: u64) -> Option<&Actor> {
        self.slots.get(&id).map(|&slot| &self.actors[slot])
    }

    /// Moves everything on by `dt` seconds, and says whether a new picture could differ.
    pub fn step(&mut self, dt: f32) -> bool {
        if dt.is_nan() || dt <= 0.0 {
            return false;
        }
        let level = self.level().clone();
        let (target_height, has_goal) = (self.game.sight().target_height(), self.goal().is_some());
        let mut context = StepContext {
            level: &level,
            nav: &self.nav,
            random: &mut self.random,
            dt: dt.min(LONGEST_STEP),
            patrol: self.population.patrol,
            crowded: self.actors.len() > CROWD,
            budget: SEARCH_BUDGET,
        };
        let mut changed = self.ping.advance(dt) || !self.game.flares().is_empty();
        changed |= self.revealing.is_some();
        self.revealing = self.revealing.filter(|&left| left >= 0.0).map(|left| left - dt);
        for actor in &mut self.actors {
            let was_raised = actor.is_raised();
            actor.walker.pace = actor.traits().pace(target_height, has_goal);
            if actor.walker.step(&mut context) {
                // A move keeps a unit's elevation.
                let moved = if was_raised || actor.is_raised() {
                    self.game.set_unit(actor.spec().unit(self.game.sight()))
                } else {
                    self.game.move_unit(actor.id(), actor.walker.spot.xz, actor.walker.heading)
                };
                changed |= moved.is_ok();
            }
        }
        context.crowded = true;
        if self.movers.iter_mut().map(|mover| mover.step(&mut context)).filter(|&moved| moved).count() > 0 {
            changed |= self.sync_blockers().is_ok();
        }
        let (clouds, blockers) = (self.clouds.len(), self.game.sight().blockers());
        self.clouds.retain(|cloud| blockers.iter().any(|blocker| blocker.id == cloud.id));
        changed || clouds != self.clouds.len()
    }

    /// Lets `dt` seconds pass in which sight is not updated. The game's clock stops then, so that hysteresis
    /// counts from the next change, unless there is smoke that has to clear.
    pub fn rest(&mut self, dt: f32) {
        if self.game.sight().blockers().iter().any(|blocker| blocker.shape == Shape::Smoke) {
            self.game.advance(dt);
        }
    }

    /// Generates the units anew, around those that are placed.
    fn recast(&mut self, placed: &[UnitSpec]) -> Result<()> {
        let taken: HashSet<u64> =
            placed.iter().map(|spec| spec.id).chain(self.edits.removed.iter().copied()).collect();
        let room =
            if self.edits.only_placed { 0 } else { (limits::UNITS as usize).saturating_sub(placed.len()) };
        let mut actors = self.spawner().units(&self.population, room);
        actors.retain(|actor| !taken.contains(&actor.id()));
        actors.extend(placed.iter().map(|spec| Actor::new(spec.clone(), Behaviour::Stand, self.stature())));
        self.install(actors)
    }

    fn install(&mut self, actors: Vec<Actor>) -> Result<()> {
        let units: Vec<_> = actors.iter().map(|actor| actor.spec().unit(self.game.sight())).collect();
        // The first call checks them; the second starts with no ghosts and nobody spotted.
        self.game.set_units(&units)?;
        self.game.clear_units();
        self.game.set_units(&units)?;
        for spec in actors.iter().map(Actor::spec).filter(|spec| spec.body.is_some()) {
            self.game.set_body(spec.id, spec.body.map(Into::into))?;
        }
        self.actors = actors;
        self.reindex();
        Ok(())
    }

    pub(super) fn reindex(&mut self) {
        self.slots = self.actors.iter().enumerate().map(|(slot, actor)| (actor.id(), slot)).collect();
        self.selection.retain(|id| self.slots.contains_key(id));
    }

    /// A spot's point in the world.
    pub fn foot(&self, at: impl Into<Spot>) -> Vec3 {
        at.into().foot(self.level())
    }

    /// The spot on the floor at or just below a point.
    pub fn spot_under(&self, point: Vec3) -> Spot {
        Spot::under(self.level(), point)
    }

    /// World Y of the floor at or just below a point, or else of the level's surface there.
    pub(super) fn floor_beneath(&self, point: Vec3) -> f32 {
        floor_under(self.level(), point).unwrap_or_else(|| self.foot(point.xz()).y)
    }

    /// Metres from a spot up to its ceiling, on a level where that may be another's floor.
    pub fn room_above(&self, at: Spot) -> f32 {
        let (level, knee) = (self.level(), 0.5 * self.stature());
        let ceiling =
            level.floor().all.then(|| level.raycast(self.foot(at) + Vec3::Y * knee, Vec3::Y, f32::MAX));
        ceiling.flatten().map_or(f32::MAX, |distance| knee + distance)
    }

    fn scenario_lighting(&self) -> Lighting {
        let indoors = self.site.furnished && !Parts::of(self.game.sight().level()).properties().outdoors;
        let mut lighting = match self.scenario {
            Some(scenario) if scenario.dusk => Lighting::dusk(),
            _ if indoors => Lighting::indoors(),
            _ => return Lighting::default(),
        };
        lighting.lamps.extend(self.site.lamps.iter().map(|&at| Lamp {
            position: self.foot(at) + Vec3::Y * Site::LAMP_HEIGHT,
            color: Vec3::new(2.6, 1.45, 0.55),
            radius: 10.0,
        }));
        lighting
    }

    pub(super) fn raise_smoke(&mut self, at: Spot, thrown: bool) -> Result<()> {
        let seconds = if thrown { SMOKE_SECONDS } else { f32::MAX };
        let (radius, height) = (3.5 * self.prop_scale(), self.room_above(at).min(5.0 * self.stature()));
        let id = match at.elevation {
            Some(_) => self.game.add_smoke_at(self.foot(at), radius, height, seconds)?,
            None => self.game.add_smoke(at.xz, radius, height, seconds)?,
        };
        self.clouds.push(Cloud { id, thrown });
        Ok(())
    }

    fn is_door_open(&self, index: usize) -> bool {
        let staged = self.scenario.is_some_and(|scenario| scenario.doors.contains(&index));
        self.site.doors[index].open ^ staged ^ self.edits.doors.contains(&index)
    }

    /// The blocker that a door is while it is shut. It reaches into the wall, so that no sight slips past.
    pub(super) fn door(&self, index: usize) -> Blocker {
        let doorway = self.site.doors[index];
        let size = Vec3::new(doorway.width + 0.2, 2.9, 0.4);
        let mut door = Blocker::new(DOOR_IDS + index as u64, Vec2::new(doorway.x, doorway.z), size);
        door.heading = doorway.heading;
        door
    }

    /// Shut doors and the boxes that stand still.
    pub(super) fn obstacles(&self) -> Vec<Blocker> {
        let doors = (0..self.site.doors.len()).filter(|&index| !self.is_door_open(index));
        doors.map(|index| self.door(index)).chain(self.boxes().iter().map(BoxSpec::blocker)).collect()
    }

    pub(super) fn sync_obstacles(&mut self) -> Result<()> {
        if let Some(spec) = self.boxes().iter().find(|spec| spec.id >= DOOR_IDS) {
            return Err(Error::Invalid(format!("box {}: expected an id below {DOOR_IDS}", spec.id)));
        }
        self.sync_blockers()?;
        self.nav.cover(&self.obstacles());
        Ok(())
    }

    fn sync_blockers(&mut self) -> Result<()> {
        let (mut blockers, across) = (self.obstacles(), self.prop_scale());
        blockers.extend((2 * DOOR_IDS..).zip(&self.movers).map(|(id, mover)| {
            let mut blocker =
                Blocker::new(id, mover.spot.xz, Vec3::new(2.0 * across, 2.2 * self.stature(), 1.4 * across));
            (blocker.heading, blocker.elevation) = (mover.heading, mover.spot.elevation);
            blocker
        }));
        self.game.set_blockers(&blockers)
    }
}

/// The size of a level's units over that of a person.
fn stature(sight: &Sight) -> f32 {
    (sight.eye_height() / 1.8).min(2.0)
}

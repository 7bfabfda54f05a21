//! What the player does to the world.

use super::cast::{Actor, PLACED_IDS};
use super::level_edit::LevelEdit;
use super::picking::Target;
use super::ping::Ping;
use super::simulation::World;
use super::spot::{Spot, rounded};
use super::state::{BoxSpec, Kind, UnitSpec};
use super::walker::Behaviour;
use crate::modelling::shapes::lift;
use crate::parts::Parts;
use crate::scene::Lens;
use fogline::Result;
use fogline::glam::{Vec2, Vec3Swizzles};

const FLARE_SECONDS: f32 = 10.0;
/// Metres that a breach reaches to each side, for units of a person's size; a square at least.
const BREACH_REACH: f32 = 1.5;

impl World {
    /// The selected units, lowest id first.
    pub fn selection(&self) -> &[u64] {
        &self.selection
    }

    /// Selects those of these units that exist.
    pub fn select(&mut self, ids: &[u64]) {
        self.selection = ids.iter().copied().filter(|id| self.slots.contains_key(id)).collect();
        self.selection.sort_unstable();
        self.selection.dedup();
    }

    /// Selects the units of the viewing teams that show between two corners of the picture.
    pub fn select_within(&mut self, lens: &Lens, from: Vec2, to: Vec2) {
        let viewpoint = self.game.viewpoint();
        let (teams, min, max) = (self.game.teams_of(viewpoint), from.min(to), from.max(to));
        let inside = |at: Vec2| at.cmpge(min).all() && at.cmple(max).all();
        let own = self.game.shown_units(viewpoint).filter(|unit| teams >> unit.team & 1 == 1);
        let drawn = own.map(|unit| self.unit_prop(unit)).filter(|prop| !self.is_prop_cut(prop, lens.cut));
        let framed = drawn.filter(|prop| lens.project(prop.position).is_some_and(inside));
        self.select(&framed.filter_map(|prop| prop.unit).collect::<Vec<_>>());
    }

    /// Sends the selected units to stand around a point, or as near to it as they can get.
    pub fn order_move(&mut self, goal: impl Into<Spot>) {
        let mut goal = goal.into();
        if !goal.xz.is_finite() {
            return;
        }
        let bounds = self.level().bounds();
        goal.xz = goal.xz.clamp(bounds.min.xz(), bounds.max.xz());
        let (middle, spacing) =
            (self.nav.locate(self.level(), goal), 1.7 * self.prop_scale().max(0.6 * self.stature()));
        for (rank, id) in self.selection.iter().enumerate() {
            let place = goal.xz + Vec2::from_angle(rank as f32 * 2.4) * (rank as f32).sqrt() * spacing;
            let reached = self.nav.reach(middle, place);
            self.actors[self.slots[id]].walker.send(lift(rounded(reached.xz()), reached.y));
            self.ping = Ping::at(goal);
        }
    }

    /// Puts a unit or a box on a spot, unless there is no floor there. Says whether it moved.
    pub fn drag(&mut self, target: Target, to: impl Into<Spot>) -> bool {
        let to = to.into().rounded();
        match target {
            _ if !self.has_floor(to) => false,
            Target::Unit(id) => self.unit(id).is_some_and(|spec| {
                // It turns slowly towards the way that it is pulled, which lets a cone be aimed.
                let facing = Vec2::from_angle(spec.heading.to_radians()) * 2.0 * self.stature();
                let heading = (facing + to.xz - spec.position()).to_angle().to_degrees().round();
                let to = if spec.kind == Kind::Flyer { Spot { xz: to.xz, ..spec.spot() } } else { to };
                self.edit_unit(UnitSpec { heading, ..spec.at(to) }).is_ok()
            }),
            Target::Box(id) => {
                let mut boxes = self.boxes();
                let moved = boxes.iter_mut().find(|spec| spec.id == id);
                let moved =
                    moved.map(|spec| (spec.x, spec.z, spec.elevation) = (to.xz.x, to.xz.y, to.elevation));
                moved.is_some() && self.set_boxes(&boxes).is_ok()
            }
            Target::Door(_) | Target::Segment(_) | Target::Lamp(_) | Target::Wall | Target::Ground => false,
        }
    }

    /// Whether a spot has the ground that it needs.
    pub fn has_floor(&self, at: Spot) -> bool {
        at.elevation.is_some() || self.level().ground(at.xz).is_some()
    }

    /// Adds a unit that stands still, or makes that of the one with its id.
    pub fn edit_unit(&mut self, spec: UnitSpec) -> Result<()> {
        self.game.set_unit(spec.unit(self.game.sight()))?;
        self.game.set_body(spec.id, spec.body.clone().map(Into::into))?;
        let actor = Actor::new(spec, Behaviour::Stand, self.stature());
        match self.slots.get(&actor.id()) {
            Some(&slot) => self.actors[slot] = actor,
            None => {
                self.slots.insert(actor.id(), self.actors.len());
                self.actors.push(actor);
            }
        }
        Ok(())
    }

    /// Places a new unit, and gives its id.
    pub fn place(&mut self, kind: Kind, team: u8, at: impl Into<Spot>) -> Result<u64> {
        let at = at.into().rounded();
        let spot = if kind == Kind::Flyer { at.xz.into() } else { at };
        let id = (PLACED_IDS..).find(|id| !self.slots.contains_key(id)).unwrap_or(PLACED_IDS);
        self.edit_unit(UnitSpec { kind, ..UnitSpec::new(id, team, spot) })?;
        self.ping = Ping::at(at);
        Ok(id)
    }

    /// Places a new box, and gives its id.
    pub fn place_box(&mut self, at: impl Into<Spot>) -> Result<u64> {
        let mut boxes = self.boxes();
        let id = boxes.iter().map(|spec| spec.id + 1).max().unwrap_or(1);
        let (at, side) = (at.into().rounded(), 2.5 * self.prop_scale());
        let ((x, z), height) = (at.xz.into(), self.room_above(at).min(2.5 * self.stature()));
        boxes.push(BoxSpec {
            id,
            x,
            z,
            elevation: at.elevation,
            width: side,
            depth: side,
            height,
            heading: 0.0,
        });
        self.set_boxes(&boxes)?;
        self.ping = Ping::at(at);
        Ok(id)
    }

    /// Removes a unit, a box, a lamp or a segment of a line, and says whether there was one.
    pub fn remove(&mut self, target: Target) -> bool {
        match target {
            Target::Unit(id) if self.game.remove_unit(id).is_some() => {
                self.actors.retain(|actor| actor.id() != id);
                self.reindex();
                if id < PLACED_IDS && !self.edits.only_placed {
                    self.edits.removed.push(id);
                }
                true
            }
            Target::Box(id) => {
                let (gone, kept): (Vec<_>, Vec<_>) = self.boxes().into_iter().partition(|spec| spec.id == id);
                !gone.is_empty() && self.set_boxes(&kept).is_ok()
            }
            Target::Lamp(id) => self.remove_lamp(id),
            Target::Segment(index) => {
                self.edit_level(LevelEdit::EraseLine(self.segments()[index].ends)).unwrap_or(false)
            }
            _ => false,
        }
    }

    /// Opens a shut door or shuts an open one. A team that does not see it keeps the door that it knew.
    pub fn toggle_door(&mut self, index: usize) -> Result<()> {
        let Some(doorway) = self.site.doors.get(index) else { return Ok(()) };
        self.ping = Ping::at(Vec2::new(doorway.x, doorway.z));
        match self.edits.doors.iter().position(|&door| door == index) {
            Some(place) => _ = self.edits.doors.remove(place),
            None => self.edits.doors.push(index),
        }
        self.sync_obstacles()
    }

    /// Raises a cloud of smoke for half a minute.
    pub fn throw_smoke(&mut self, at: impl Into<Spot>) -> Result<()> {
        let at = at.into().rounded();
        self.raise_smoke(at, true)?;
        self.ping = Ping::at(at);
        Ok(())
    }

    /// Shows a team a disc around a point for ten seconds.
    pub fn fire_flare(&mut self, team: u8, at: Vec2) -> Result<()> {
        self.game.add_flare(team, at, 15.0 * self.prop_scale(), FLARE_SECONDS)
    }

    /// Destroys the walls around a point, and says whether there were any.
    pub fn destroy_wall(&mut self, at: Vec2) -> Result<bool> {
        let level = self.level();
        let reach = Parts::of(level)
            .properties()
            .square
            .unwrap_or_default()
            .max(Vec2::splat(BREACH_REACH * self.prop_scale()));
        if !Parts::of(level).is_breakable_near(at, reach) {
            return Ok(false);
        }
        let (min, max) = (rounded(at - reach), rounded(at + reach));
        self.edits.breaches.push([min.x, min.y, max.x, max.y]);
        let floored = self.units_on_floors();
        self.sync_breaches().inspect_err(|_| _ = self.edits.breaches.pop())?;
        self.reseat(&floored)?;
        self.ping = Ping::at(at);
        Ok(true)
    }
}

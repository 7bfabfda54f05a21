//! Crouching, and the goal that the intruders of team 0 make for.

use super::cast::Actor;
use super::simulation::World;
use super::state::{Kind, UnitSpec};
use crate::scene::{Effect, Frame};
use fogline::Result;
use fogline::glam::{Vec2, Vec3};

/// One who crouches is looked for at this share of the usual target height.
const CROUCH: f32 = 0.4;
/// Shares of a soldier's speed: while it crouches, and while it makes for a goal.
const CROUCHED_PACE: f32 = 0.5;
const SNEAKING_PACE: f32 = 0.65;
/// Metres.
const GOAL_RADIUS: f32 = 1.2;
/// In linear light.
const GOLD: Vec3 = Vec3::new(1.6, 1.1, 0.15);

impl UnitSpec {
    /// Whether it is a soldier who is looked for lower than the `usual` target height.
    pub(super) fn crouches(&self, usual: f32) -> bool {
        self.kind == Kind::Soldier && self.target_height.is_some_and(|height| height < usual)
    }

    /// The share of its speed that it walks at.
    pub(super) fn pace(&self, usual: f32, has_goal: bool) -> f32 {
        let pace = if has_goal && self.is_intruder() { SNEAKING_PACE } else { 1.0 };
        if self.crouches(usual) { pace * CROUCHED_PACE } else { pace }
    }

    fn is_intruder(&self) -> bool {
        self.team == 0 && self.kind == Kind::Soldier
    }
}

impl World {
    fn intruders(&self) -> impl Iterator<Item = &UnitSpec> {
        self.actors.iter().map(Actor::traits).filter(|spec| spec.is_intruder())
    }

    /// The target heights of an intruder who crouches and of one who stands. The first intruder's own is one of them.
    pub fn stances(&self) -> [f32; 2] {
        let usual = self.game.sight().target_height();
        match self.intruders().next().and_then(|spec| spec.target_height) {
            Some(own) if own < usual => [own, usual],
            own => [CROUCH * usual, own.unwrap_or(usual)],
        }
    }

    /// Whether the first intruder crouches.
    pub fn intruders_crouch(&self) -> bool {
        self.intruders().next().is_some_and(|spec| spec.crouches(self.game.sight().target_height()))
    }

    /// Has the soldiers of team 0 crouch or stand up, and go on their way.
    pub fn set_crouching(&mut self, crouching: bool) -> Result<()> {
        let height = crouching.then(|| CROUCH * self.game.sight().target_height());
        for actor in self.actors.iter_mut().filter(|actor| actor.traits().is_intruder()) {
            actor.set_target_height(height);
            self.game.set_unit(actor.spec().unit(self.game.sight()))?;
        }
        Ok(())
    }

    /// Stops the intruders where they are.
    pub fn halt_intruders(&mut self) {
        self.actors.iter_mut().filter(|actor| actor.traits().is_intruder()).for_each(|it| it.walker.halt());
    }

    /// Where an intruder wins, if the scene is a game.
    pub fn goal(&self) -> Option<Vec2> {
        self.scenario?.goal.map(Vec2::from)
    }

    /// Whether a point lies in the goal's ring.
    pub fn is_at_goal(&self, at: Vec2) -> bool {
        self.goal().is_some_and(|goal| goal.distance(at) <= GOAL_RADIUS)
    }

    /// In a game, selects the intruders, so that the first click sends them off.
    pub(super) fn select_intruders(&mut self) {
        if self.goal().is_some() {
            self.select(&self.intruders().map(|spec| spec.id).collect::<Vec<_>>());
        }
    }

    pub(super) fn show_goal(&self, frame: &mut Frame) {
        let Some(foot) = self.goal().map(|goal| self.foot(goal)) else { return };
        let ring = |share: f32| Effect::Marker {
            position: foot + Vec3::Y * 0.1,
            radius: GOAL_RADIUS * share,
            color: GOLD.extend(1.0).into(),
        };
        frame.effects.extend([1.2, 1.08, 0.6].map(ring));
        frame.effects.push(Effect::Glow {
            position: foot + Vec3::Y * 0.3,
            radius: 2.5 * GOAL_RADIUS,
            color: GOLD,
        });
    }
}

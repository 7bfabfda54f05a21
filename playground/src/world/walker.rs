//! How a unit or a box gets about.

use super::nav::Nav;
use super::spot::Spot;
use crate::modelling::shapes::lift;
use fogline::Level;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};

/// Degrees a second.
const TURN_RATE: f32 = 240.0;

/// What a walker does when it has nowhere to go.
#[derive(Debug, Clone, PartialEq)]
pub enum Behaviour {
    /// Stays where it is.
    Stand,
    /// The same, but it was not put there by hand.
    Stare,
    /// Looks from side to side.
    Watch,
    /// Visits these points in turn.
    Beat(Vec<Vec3>),
    /// Strolls within a radius of its home.
    Roam { home: Vec3, radius: f32 },
}

/// What all walkers share in one step.
pub struct StepContext<'a> {
    pub level: &'a Level,
    pub nav: &'a Nav,
    pub random: &'a mut fastrand::Rng,
    pub dt: f32,
    /// Walkers follow their behaviours; they always follow orders.
    pub patrol: bool,
    /// There are too many to search a route for every stroll.
    pub crowded: bool,
    /// Cells that route searches may still visit in this step.
    pub budget: u32,
}

#[derive(Debug, Clone)]
pub struct Walker {
    pub spot: Spot,
    /// In degrees.
    pub heading: f32,
    /// Metres a second, in the last step.
    pub velocity: Vec2,
    /// Metres walked, or seconds watched.
    pub progress: f32,
    pub behaviour: Behaviour,
    /// The share of its speed that it walks at.
    pub pace: f32,
    speed: f32,
    flies: bool,
    /// An order for which no route has been searched yet.
    order: Option<Vec3>,
    /// The next waypoint is the last.
    route: Vec<Vec3>,
    pause: f32,
}

impl Walker {
    pub fn new(spot: Spot, heading: f32, speed: f32, flies: bool, behaviour: Behaviour) -> Self {
        let (route, order) = (Vec::new(), None);
        Self {
            spot,
            heading,
            velocity: Vec2::ZERO,
            progress: 0.0,
            behaviour,
            pace: 1.0,
            speed,
            flies,
            order,
            route,
            pause: 0.0,
        }
    }

    /// Drops its behaviour and walks to `goal`.
    pub fn send(&mut self, goal: Vec3) {
        self.behaviour = Behaviour::Stand;
        self.order = Some(goal).filter(|_| self.speed > 0.0);
        self.route.clear();
    }

    /// Drops its orders.
    pub fn halt(&mut self) {
        self.order = None;
        self.route.clear();
    }

    /// Where its orders will leave it.
    pub fn destination(&self, level: &Level) -> Spot {
        self.order
            .or(self.route.first().copied())
            .map_or(self.spot, |goal| self.spot_at(level, goal).rounded())
    }

    /// Its spot at a point of its way. A flyer keeps its elevation.
    fn spot_at(&self, level: &Level, point: Vec3) -> Spot {
        if self.flies { Spot { xz: point.xz(), ..self.spot } } else { Spot::under(level, point) }
    }

    /// Says whether it moved or turned, or is about to.
    pub fn step(&mut self, context: &mut StepContext) -> bool {
        self.velocity = Vec2::ZERO;
        let ordered = self.behaviour == Behaviour::Stand;
        if !ordered && !context.patrol {
            return false;
        }
        if self.behaviour == Behaviour::Watch {
            let swing = |seconds: f32| 50.0 * (seconds * 0.5).sin();
            self.heading += swing(self.progress + context.dt) - swing(self.progress);
            self.progress += context.dt;
            return true;
        }
        if self.route.is_empty() {
            self.plan(context);
        }
        let Some(&next) = self.route.last() else { return self.order.is_some() };

        let here = context.nav.locate(context.level, self.spot);
        let way = next.xz() - here.xz();
        let pace = self.speed * self.pace * if ordered { 2.2 } else { 1.0 };
        let turn = (way.to_angle().to_degrees() - self.heading + 180.0).rem_euclid(360.0) - 180.0;
        if way != Vec2::ZERO {
            let most = TURN_RATE * context.dt * if ordered { 2.5 } else { 1.0 };
            self.heading = (self.heading + turn.clamp(-most, most)).rem_euclid(360.0);
        }
        let ahead = here.xz().move_towards(next.xz(), pace * context.dt);
        let strode = context.nav.stride(here, ahead);
        let is_stopped = || context.nav.is_free(here) || context.nav.is_fenced_off(here.xz(), ahead);
        if !self.flies && strode.is_none() && is_stopped() {
            self.route.clear();
            return true;
        }
        self.velocity = (ahead - here.xz()) / context.dt;
        self.progress += ahead.distance(here.xz());
        // One that steps off a cliff or from under a box is bound for the nearest free floor.
        self.spot = self.spot_at(context.level, lift(ahead, strode.unwrap_or(next).y));
        if ahead == next.xz() {
            self.route.pop();
            self.pause = 0.3 + 1.5 * context.random.f32();
        }
        true
    }

    fn plan(&mut self, context: &mut StepContext) {
        self.pause -= context.dt;
        let goal = match &mut self.behaviour {
            _ if context.budget == 0 => None,
            Behaviour::Stand | Behaviour::Stare | Behaviour::Watch => self.order.take(),
            _ if self.pause > 0.0 => None,
            Behaviour::Beat(points) => {
                points.rotate_left(1);
                points.first().copied()
            }
            Behaviour::Roam { home, radius } => {
                Some(context.nav.somewhere_near(*home, *radius, context.random))
            }
        };
        let Some(goal) = goal else { return };
        self.pause = 0.5 + context.random.f32();
        let here = context.nav.locate(context.level, self.spot);
        if self.flies {
            self.route.push(goal);
        } else if context.crowded && matches!(self.behaviour, Behaviour::Roam { .. }) {
            self.route.push(context.nav.reach(here, goal.xz()));
        } else {
            let allowed =
                context.nav.search_budget(if self.behaviour == Behaviour::Stand { 60_000 } else { 3000 });
            let mut left = allowed;
            self.route = context.nav.route(here, goal, &mut left);
            context.budget = context.budget.saturating_sub(allowed - left);
        }
    }
}

//! How a unit or a box gets about.

use super::nav::Nav;
use fogline::glam::Vec2;

/// Degrees a second.
const TURN_RATE: f32 = 240.0;

/// What a walker does when it has nowhere to go.
#[derive(Debug, Clone, PartialEq)]
pub enum Habit {
    /// Stays where it is.
    Stand,
    /// Looks from side to side.
    Watch,
    /// Visits these points in turn.
    Beat(Vec<Vec2>),
    /// Strolls within a radius of its home.
    Roam { home: Vec2, radius: f32 },
}

/// What all walkers share in one step.
pub struct Outing<'a> {
    pub nav: &'a Nav,
    pub random: &'a mut fastrand::Rng,
    pub dt: f32,
    /// Habits are followed; orders always are.
    pub patrol: bool,
    /// There are too many to search a route for every stroll.
    pub crowded: bool,
    /// Cells that route searches may still visit in this step.
    pub budget: u32,
}

#[derive(Debug, Clone)]
pub struct Walker {
    pub position: Vec2,
    /// In degrees.
    pub heading: f32,
    /// Metres a second, in the last step.
    pub velocity: Vec2,
    /// Metres walked, or seconds watched.
    pub progress: f32,
    pub habit: Habit,
    speed: f32,
    flies: bool,
    /// An order for which no route has been searched yet.
    order: Option<Vec2>,
    /// The next waypoint is the last.
    route: Vec<Vec2>,
    pause: f32,
}

impl Walker {
    pub fn new(position: Vec2, heading: f32, speed: f32, flies: bool, habit: Habit) -> Self {
        let (route, order) = (Vec::new(), None);
        Self {
            position,
            heading,
            velocity: Vec2::ZERO,
            progress: 0.0,
            habit,
            speed,
            flies,
            order,
            route,
            pause: 0.0,
        }
    }

    /// Drops its habit and walks to `goal`.
    pub fn send(&mut self, goal: Vec2) {
        self.habit = Habit::Stand;
        self.order = Some(goal).filter(|_| self.speed > 0.0);
        self.route.clear();
    }

    /// Where its orders will leave it.
    pub fn destination(&self) -> Vec2 {
        self.order.or(self.route.first().copied()).unwrap_or(self.position)
    }

    /// Says whether it moved or turned, or is about to.
    pub fn step(&mut self, outing: &mut Outing) -> bool {
        self.velocity = Vec2::ZERO;
        let ordered = self.habit == Habit::Stand;
        if !ordered && !outing.patrol {
            return false;
        }
        if self.habit == Habit::Watch {
            let swing = |seconds: f32| 50.0 * (seconds * 0.5).sin();
            self.heading += swing(self.progress + outing.dt) - swing(self.progress);
            self.progress += outing.dt;
            return true;
        }
        if self.route.is_empty() {
            self.plan(outing);
        }
        let Some(&next) = self.route.last() else { return self.order.is_some() };

        let way = next - self.position;
        let pace = self.speed * if ordered { 2.2 } else { 1.0 };
        let turn = (way.to_angle().to_degrees() - self.heading + 180.0).rem_euclid(360.0) - 180.0;
        if way != Vec2::ZERO {
            let most = TURN_RATE * outing.dt * if ordered { 2.5 } else { 1.0 };
            self.heading = (self.heading + turn.clamp(-most, most)).rem_euclid(360.0);
        }
        let ahead = self.position.move_towards(next, pace * outing.dt);
        let free = |at: Vec2| outing.nav.is_free(at);
        // Several points, so that a long step cannot jump a door that was shut meanwhile.
        if !self.flies
            && free(self.position)
            && !(1..=4).all(|i| free(self.position.lerp(ahead, i as f32 / 4.0)))
        {
            self.route.clear();
            return true;
        }
        self.velocity = (ahead - self.position) / outing.dt;
        self.progress += ahead.distance(self.position);
        self.position = ahead;
        if ahead == next {
            self.route.pop();
            self.pause = 0.3 + 1.5 * outing.random.f32();
        }
        true
    }

    fn plan(&mut self, outing: &mut Outing) {
        self.pause -= outing.dt;
        let goal = match &mut self.habit {
            _ if outing.budget == 0 => None,
            Habit::Stand | Habit::Watch => self.order.take(),
            _ if self.pause > 0.0 => None,
            Habit::Beat(points) => {
                points.rotate_left(1);
                points.first().copied()
            }
            Habit::Roam { home, radius } => Some(outing.nav.somewhere_near(*home, *radius, outing.random)),
        };
        let Some(goal) = goal else { return };
        self.pause = 0.5 + outing.random.f32();
        if self.flies {
            self.route.push(goal);
        } else if outing.crowded && matches!(self.habit, Habit::Roam { .. }) {
            self.route.push(outing.nav.reach(self.position, goal));
        } else {
            let allowed = if self.habit == Habit::Stand { 60_000 } else { 3000 };
            let mut left = allowed;
            self.route = outing.nav.route(self.position, goal, &mut left);
            outing.budget = outing.budget.saturating_sub(allowed - left);
        }
    }
}

//! Decides by exact rays, with none of the server's rules, what a team may know of.

use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::rules::{Game, Unit};
use std::collections::HashMap;

/// Metres that are allowed beyond the margin, for the bake's own error.
const TOLERANCE: f32 = 0.5;
/// Ticks for which a unit may still be sent, since hysteresis keeps it shown.
const GRACE: u32 = 5;

pub struct Referee {
    reach: f32,
    /// For each team and enemy, the messages that have held it since it was last rightly sent.
    overdue: HashMap<(u8, u64), u32>,
}

impl Referee {
    pub fn new(margin: f32) -> Self {
        Self { reach: margin + TOLERANCE, overdue: HashMap::new() }
    }

    /// How many units in `message` are ones that `team` may not know of.
    pub fn leaks(&mut self, game: &Game, team: u8, message: &[Unit]) -> usize {
        let mut leaks = 0;
        for enemy in message.iter().filter(|unit| unit.team != team) {
            let mut own = game.units().iter().filter(|unit| unit.team == team);
            let allowed = own.any(|unit| self.could_see(game, unit.position, enemy.position));
            let overdue = self.overdue.entry((team, enemy.id)).or_insert(GRACE);
            *overdue = if allowed { 0 } else { *overdue + 1 };
            leaks += usize::from(*overdue > GRACE);
        }
        leaks
    }

    /// Whether a short walk by each could give a clear line, in range, between two places.
    fn could_see(&self, game: &Game, from: Vec2, to: Vec2) -> bool {
        let clear = |a: Vec2, b: Vec2| game.sight().level().clear(a.extend(1.0).xzy(), b.extend(1.0).xzy());
        let around = |at: Vec2| {
            let step = |index: u32| Vec2::from_angle(2.4 * index as f32) * (index as f32 / 40.0).sqrt();
            (0..=40).map(move |index| at + step(index) * self.reach).filter(move |&near| clear(at, near))
        };
        around(from).any(|a| around(to).any(|b| a.distance(b) <= game.settings().range && clear(a, b)))
    }
}

//! A two-team match on a server with no GPU: `cargo run --example server --no-default-features`.
//!
//! The server sends each client only the units that its team may know of. A referee holds every
//! message against exact rays, and counts the units that a client would have drawn late.

mod arena;
mod referee;

use fogline::rules::{EventKind, Game, LookAhead, Unit};
use fogline::{BakeOptions, Settings, Sight};
use std::collections::VecDeque;

const TICK: f32 = 0.1;
const TICKS: u32 = 600;
/// Ticks that a message takes to arrive.
const LATENCY: usize = 2;
/// Metres a second.
const SPEED: f32 = 4.0;

/// What happened in a match, over both teams and every tick.
#[derive(Debug, Default)]
pub struct Report {
    /// Times that an enemy came into sight.
    pub spotted: usize,
    /// Enemy positions that were sent.
    pub sent: usize,
    /// Enemy positions that were not.
    pub withheld: usize,
    /// Enemy positions that were sent and should not have been.
    pub leaks: usize,
    /// Times that an enemy came into sight before its client had heard of it.
    pub late: usize,
}

/// Plays the match, with a look-ahead margin or without.
pub fn play(look_ahead: bool) -> fogline::Result<Report> {
    let mut options = BakeOptions::default();
    options.range = 24.0;
    let map = fogline::bake::bake(&arena::level()?, &options)?;
    let mut settings = Settings::default();
    settings.range = 20.0;
    settings.update_rate = 1.0 / TICK;
    // The clients keep their own explored ground, so the server draws no fog at all.
    settings.memory = false;
    let mut game = Game::new(Sight::new(map), settings)?;

    let reach = SPEED * TICK * (LATENCY + 1) as f32;
    let margin = LookAhead::new(if look_ahead { reach } else { 0.0 }, 0.0);
    let mut wires: [VecDeque<Vec<Unit>>; 2] = Default::default();
    let mut referee = referee::Referee::new(margin.distance);
    let mut report = Report::default();
    for tick in 0..TICKS {
        game.set_units(&arena::units(tick as f32 * TICK * SPEED))?;
        game.update(TICK);
        let events = game.take_events();
        for (team, wire) in (0..).zip(&mut wires) {
            let ids = game.relevant_units(team, margin)?;
            let message: Vec<Unit> = ids.into_iter().filter_map(|id| game.unit(id).copied()).collect();

            let enemies = |units: &[Unit]| units.iter().filter(|unit| unit.team != team).count();
            report.sent += enemies(&message);
            report.withheld += enemies(game.units()) - enemies(&message);
            report.leaks += referee.leaks(&game, team, &message);

            wire.push_back(message);
            let Some(arrived) = (wire.len() > LATENCY).then(|| wire.pop_front()).flatten() else { continue };
            for event in events.iter().filter(|event| event.team == team && event.kind == EventKind::Spotted)
            {
                report.spotted += 1;
                report.late += usize::from(arrived.iter().all(|unit| unit.id != event.unit));
            }
        }
    }
    Ok(report)
}

fn main() -> fogline::Result<()> {
    for (name, look_ahead) in [("Without look-ahead", false), ("With look-ahead", true)] {
        let Report { spotted, sent, withheld, leaks, late } = play(look_ahead)?;
        println!("{name}: {sent} enemy positions sent and {withheld} withheld; {leaks} leaked.");
        println!("  {late} of {spotted} sightings came before the client had heard of the unit.");
    }
    Ok(())
}

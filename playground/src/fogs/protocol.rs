//! The calls that carry an update to a fog, and its answers back. Without compute, sight is drawn on the CPU
//! and uploaded.

use crate::device::Gpu;
use fogline::cpu_fog::Canvas;
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::rules::Game;
use fogline::{Result, Viewer, limits};
use wgpu::CommandEncoder;

pub fn new_fog(gpu: &Gpu) -> Result<Fog> {
    let mut options = FogOptions::default();
    (options.compute, options.destroy_replaced) = (gpu.has_compute(), true);
    Fog::new(gpu.device(), gpu.queue(), options)
}

fn teams(set: u16) -> impl Iterator<Item = u8> {
    (0..limits::TEAMS as u8).filter(move |team| set >> team & 1 == 1)
}

/// The teams that have a viewer, with a bit for each.
fn teams_seeing(viewers: &[Viewer]) -> u16 {
    viewers.iter().fold(0, |set, viewer| set | 1 << viewer.team)
}

/// Hands the game what has come back from its fog.
pub fn take_answers(fog: &mut Fog, game: &mut Game) {
    while let Some((ticket, sightings)) = fog.take_sightings() {
        game.finish_update(ticket, &sightings);
    }
    while let Some((team, layout, bytes)) = fog.take_explored() {
        game.mirror_explored(team, layout, &bytes);
    }
}

pub fn discard_answers(fog: &mut Fog) {
    while fog.take_sightings().is_some() || fog.take_explored().is_some() {}
}

/// Lets `dt` seconds pass for the game, and updates it and its fog if that is due. Says whether it was.
/// `elapsed` is the seconds since the update before.
pub fn update_game(
    gpu: &Gpu,
    encoder: &mut CommandEncoder,
    fog: &mut Fog,
    game: &mut Game,
    dt: f32,
    elapsed: f32,
) -> Result<bool> {
    let is_due = if gpu.has_compute() { game.advance(dt) } else { game.update(dt) };
    if !is_due {
        return Ok(false);
    }
    let input = if gpu.has_compute() {
        let update = game.begin_update();
        let mut input = FogInput::new(game.sight(), game.settings(), game.viewers());
        input.probes = game.probes();
        (input.view, input.dt, input.ticket) = (update.view, update.dt, update.ticket);
        input
    } else {
        let (view, seeing) = (game.teams_of(game.viewpoint()), teams_seeing(game.viewers()));
        for team in teams(view | seeing) {
            fog.upload_sight(team, if seeing >> team & 1 == 1 { game.team_sight(team) } else { &[] });
        }
        let mut input = FogInput::new(game.sight(), game.settings(), game.viewers());
        (input.view, input.dt) = (view, elapsed);
        input
    };
    fog.update(gpu.device(), gpu.queue(), encoder, &input).map(|()| true)
}

/// Updates a fog that belongs to no game.
#[derive(Default)]
pub struct Feeder {
    /// Stands in for the compute passes on WebGL2.
    canvas: Option<Canvas>,
}

impl Feeder {
    pub fn update(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        fog: &mut Fog,
        input: &FogInput,
    ) -> Result<()> {
        discard_answers(fog);
        if !gpu.has_compute() {
            let canvas = self.canvas.get_or_insert_with(|| Canvas::new(input.sight, input.settings));
            canvas.fit(input.sight, input.settings);
            canvas.begin(input.sight, input.viewers);
            let seeing = teams_seeing(input.viewers);
            for team in teams(input.view) {
                fog.upload_sight(team, if seeing >> team & 1 == 1 { canvas.bytes(team) } else { &[] });
            }
        }
        fog.update(gpu.device(), gpu.queue(), encoder, input)
    }
}

//! One turn of the loop: take the GPU's answers, move the world, update sight, draw.

use super::side::{Context, Side, Sides};
use super::{Answer, App, now};
use fogline::Result;
use fogline::fog::Fog;
use fogline::level::Shape;
use fogline::rules::{EventKind, Game};
use fogline::settings::Look;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Bits of what [`App::frame`] reports.
const DREW: u32 = 1;
const ACTIVE: u32 = 2;
/// Seconds that end any fade.
const FOREVER: f32 = 1000.0;

fn has_smoke(game: &Game) -> bool {
    game.sight().blockers().iter().any(|blocker| blocker.shape == Shape::Smoke)
}

impl App {
    fn sides(&self) -> Option<&Sides> {
        self.gpu.as_ref()?.sides.as_ref()
    }

    /// Whether fog, fades, hysteresis and readback have caught up with the latest change.
    fn is_at_rest(&self) -> bool {
        !self.pace.wants_update()
            && self.play.as_ref().is_some_and(|play| play.world.game.is_settled())
            && self.sides().is_some_and(|sides| sides.fogs().all(Fog::is_settled))
    }

    /// Hands the game what has come back from the GPU, and the page what follows from that.
    fn collect(&mut self) {
        let (Some(play), Some(gpu)) = (&mut self.play, &mut self.gpu) else { return };
        let game = &mut play.world.game;
        if let Some(sides) = &mut gpu.sides {
            while let Some((ticket, sightings)) = sides.main.take_sightings() {
                game.finish_update(ticket, &sightings);
            }
            while let Some((team, layout, bytes)) = sides.main.take_explored() {
                game.mirror_explored(team, layout, &bytes);
            }
            sides.compare.iter_mut().chain(&mut sides.traced).for_each(Side::discard_answers);
        }
        for event in game.take_events() {
            self.pace.follow_up();
            if event.team == self.settings.page.team {
                let name = if event.kind == EventKind::Spotted { "spotted" } else { "lost" };
                self.emit(name, json!({ "id": event.unit, "team": event.team }));
            }
        }
        self.drop_hidden_selection();
    }

    /// Lets `dt` seconds of sight and fades pass. While `settling`, they run to their end instead.
    fn advance_sight(&mut self, encoder: &mut wgpu::CommandEncoder, dt: f32, settling: bool) -> Result<()> {
        let (Some(play), Some(gpu)) = (&mut self.play, &mut self.gpu) else { return Ok(()) };
        let context = Context { device: &gpu.device, queue: &gpu.queue, compute: gpu.compute };
        let game = &mut play.world.game;
        if gpu.sides.is_none() {
            gpu.sides = Some(Sides::new(context, game)?);
            game.settle();
        }
        let Some(sides) = &mut gpu.sides else { return Ok(()) };
        sides.drop_unwanted(&self.settings.page);
        for fog in sides.fogs_mut() {
            fog.set_still(self.calm || settling);
            fog.advance(context.queue, encoder, if settling { FOREVER } else { dt });
        }
        self.pace.advance(dt, game.settings().hysteresis);
        if settling {
            self.pace.skip_hysteresis();
        }
        let stalled = !game.is_settled() || sides.fogs().any(Fog::wants_update);
        if !self.pace.wants_update() && !stalled {
            game.advance(dt);
            return Ok(());
        }
        if settling {
            game.settle();
        }

        let began = now();
        let elapsed = self.pace.since_update();
        if context.compute && game.advance(dt) {
            let update = game.begin_update();
            sides.ask(context, encoder, game, update)?;
        } else if !context.compute && game.update(dt) {
            sides.upload(context, encoder, game, elapsed)?;
        } else {
            return Ok(());
        }
        sides.update_others(context, encoder, play, &self.settings.page, elapsed)?;
        gpu.cpu_ms[0] = now() - began;
        self.pace.updated();
        self.check_ranges();
        Ok(())
    }
}

#[wasm_bindgen]
impl App {
    /// Runs a frame of `dt` seconds, and reports whether it drew and whether more is to come. While
    /// `settling`, time stands still and only the final picture is drawn.
    pub fn frame(&mut self, dt: f32, settling: bool) -> Answer<u32> {
        let began = now();
        self.collect();
        self.advance_exposure(if settling { 0.0 } else { dt });
        let (Some(play), Some(gpu)) = (&mut self.play, &self.gpu) else { return Ok(0) };
        if settling && gpu.backlog().in_flight > 0 {
            return Ok(ACTIVE);
        }
        let dt = if settling { 0.0 } else { dt };
        let regrows = self.settings.fog.memory && self.settings.fog.regrowth > 0.0;
        if !settling && !self.studio.is_shooting() && (play.world.step(dt) || regrows) {
            self.pace.touch();
        }
        let drifting = self.settings.fog.look == Look::Cloud && !self.calm && !settling;
        let mut encoder = None;
        let active = drifting || !self.is_at_rest();
        if let Some(gpu) = self.gpu.as_ref().filter(|_| active) {
            self.advance_sight(encoder.insert(gpu.encoder("playground.frame")), dt, settling)?;
            self.pace.redraw = true;
            self.collect();
        } else if let Some(play) = self.play.as_mut().filter(|play| has_smoke(&play.world.game)) {
            // At rest the game's clock stops, so that hysteresis counts from the next change. Smoke needs it.
            play.world.game.advance(dt);
        }

        let draws = self.pace.redraw && !self.size.contains(&0) && !(settling && active);
        let Some(gpu) = self.gpu.as_mut().filter(|_| active || draws) else { return Ok(0) };
        let mut encoder = encoder.unwrap_or_else(|| gpu.encoder("playground.frame"));
        let canvas = if draws { gpu.acquire(self.size) } else { None };
        if let Some(canvas) = &canvas {
            self.pace.redraw = false;
            self.draw(&mut encoder, &canvas.texture.create_view(&Default::default()));
        }
        let Some(gpu) = &mut self.gpu else { return Ok(0) };
        gpu.submit(encoder, draws.then_some(began));
        let Some(canvas) = canvas else { return Ok(ACTIVE) };
        gpu.queue.present(canvas);
        gpu.cpu_ms[1] = now() - began;
        gpu.sides.iter_mut().for_each(|sides| sides.shown = true);
        Ok(if active || self.pace.redraw { DREW | ACTIVE } else { DREW })
    }

    /// Asks for the picture to be drawn again.
    pub fn redraw(&mut self) {
        self.pace.redraw = true;
    }

    /// Whether everything, the picture included, reflects the present state.
    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        self.is_at_rest() && (!self.pace.redraw || self.size.contains(&0)) && self.poll() == 0
    }

    /// Whether the open level has had a sight update on this device.
    #[wasm_bindgen(js_name = hasFog)]
    pub fn has_fog(&self) -> bool {
        self.sides().is_some_and(|sides| sides.traced.is_some() == self.settings.page.errors)
    }

    /// Whether the GPU has finished a frame with fog, or would have if the canvas had an area.
    #[wasm_bindgen(js_name = hasShownFog)]
    pub fn has_shown_fog(&self) -> bool {
        let finished = self.gpu.as_ref().is_some_and(|gpu| gpu.backlog().ms.is_some());
        self.sides().is_some_and(|sides| (sides.shown && finished) || self.size.contains(&0))
    }
}

//! One turn of the loop: take the GPU's answers, move the world, update sight, draw.

use super::App;
use crate::device::DrawTarget;
use crate::exposure::Report;
use crate::fogs::{Fogs, Step};
use crate::graphics::{Graphics, Overview};
use crate::page::{Answer, now};
use crate::photo::PhotoInput;
use crate::play::{OpenLevel, selection, sightings};
use fogline::Result;
use fogline::fog::Fog;
use wasm_bindgen::prelude::*;
use wgpu::{CommandEncoder, SurfaceTexture};

/// Bits of what [`App::frame`] reports.
const DREW: u32 = 1;
const ACTIVE: u32 = 2;

#[wasm_bindgen]
impl App {
    /// Runs a frame of `dt` seconds, and reports whether it drew and whether more is to come. While
    /// `settling`, time stands still and only the final picture is drawn.
    pub fn frame(&mut self, dt: f32, settling: bool) -> Answer<u32> {
        let (began, dt) = (now(), if settling { 0.0 } else { dt });
        self.collect_sight();
        self.collect_exposure();
        self.advance_stealth(dt);
        let (Some(level), Some(graphics)) = (&mut self.level, &self.graphics) else { return Ok(0) };
        if settling && graphics.gpu.is_busy() {
            return Ok(ACTIVE);
        }
        if !settling
            && !self.studio.is_shooting()
            && (level.world_mut().step(dt) || self.config.fog_regrows())
        {
            self.signals.pace.invalidate_sight();
        }
        // What is dragged lands on the floors that are shown, so those must stay as they are.
        if !self.pointer.is_holding() {
            level.follow_selection(&mut self.signals);
        }

        let active = (self.config.clouds_drift() && !settling) || !self.is_at_rest();
        if !active {
            self.world_mut().into_iter().for_each(|world| world.rest(dt));
        }
        let draws =
            self.viewport.has_area() && if active { !settling } else { self.signals.pace.wants_picture() };
        let Some(graphics) = self.graphics.as_ref().filter(|_| active || draws) else { return Ok(0) };
        let mut encoder = graphics.gpu.encoder("playground.frame");
        if active {
            self.advance_sight(&mut encoder, dt, settling)?;
            self.signals.pace.invalidate_picture();
            self.collect_sight();
        }
        let drawn = if draws { self.draw(&mut encoder) } else { None };

        let Some(graphics) = &mut self.graphics else { return Ok(0) };
        graphics.gpu.submit(encoder, draws.then_some(began));
        let Some(texture) = drawn else { return Ok(ACTIVE) };
        graphics.present(texture, began);
        Ok(if active || self.signals.pace.wants_picture() { DREW | ACTIVE } else { DREW })
    }

    /// Asks for the picture to be drawn again.
    pub fn redraw(&mut self) {
        self.signals.pace.invalidate_picture();
    }

    /// Whether everything, the picture included, reflects the present state.
    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        let wants_picture = self.signals.pace.wants_picture() && self.viewport.has_area();
        self.is_at_rest() && !wants_picture && self.graphics.as_ref().is_none_or(|it| it.gpu.poll() == 0)
    }

    /// Whether the open level has had a sight update on this device.
    #[wasm_bindgen(js_name = hasFog)]
    pub fn has_fog(&self) -> bool {
        self.fogs().is_some_and(|fogs| fogs.traced().is_some() == self.config.page().errors)
    }

    /// Whether the GPU has finished a frame with fog, or would have if the canvas had an area.
    #[wasm_bindgen(js_name = hasShownFog)]
    pub fn has_shown_fog(&self) -> bool {
        let finished = self.graphics.as_ref().is_some_and(|graphics| graphics.gpu.frame_ms().is_some());
        self.fogs().is_some_and(|fogs| (fogs.were_shown() && finished) || !self.viewport.has_area())
    }

    /// Whether fog, fades, hysteresis and readback have caught up with the latest change.
    fn is_at_rest(&self) -> bool {
        !self.signals.pace.wants_update()
            && self.world().is_some_and(|world| world.game.is_settled())
            && self.fogs().is_some_and(|fogs| fogs.all().all(Fog::is_settled))
    }

    /// Hands the game what has come back from its fog, and the page what follows from that.
    fn collect_sight(&mut self) {
        let (Some(level), Some(graphics)) = (&mut self.level, &mut self.graphics) else { return };
        let world = level.world_mut();
        if let Some(fogs) = &mut graphics.fogs {
            fogs.take_answers(&mut world.game);
        }
        sightings::report(&mut world.game, self.config.page().team, &mut self.signals);
        selection::drop_hidden(world, &mut self.signals);
    }

    /// Hands on the batches that the GPU has measured.
    fn collect_exposure(&mut self) {
        while let Some(report) = self.graphics.as_mut().and_then(|graphics| graphics.batches.take_report()) {
            match report {
                Report::Photo(detail) => self.signals.events.emit("photo", detail),
                Report::Guards { guards, measurements } => self.stealth.answer(&guards, &measurements),
            }
        }
    }

    fn advance_stealth(&mut self, dt: f32) {
        let is_on = self.config.page().detection;
        // Photo mode stops the world, and the game with it.
        let runs = is_on && !self.studio.is_shooting();
        if !is_on {
            self.stealth.reset();
        }
        if let Some(level) = self.level.as_mut().filter(|_| runs) {
            self.stealth.advance(level.world_mut(), dt, &mut self.signals);
        }
        let world = self.level.as_ref().filter(|_| runs).map(OpenLevel::world);
        let screen = world.and_then(|_| self.screen());
        self.stealth.report(world.zip(screen.as_ref().map(|screen| screen.lens())), &mut self.signals.events);
        if let (Some(world), Some(Graphics { gpu, batches, .. })) = (world, &mut self.graphics)
            && gpu.has_compute()
            && let Err(error) = self.stealth.measure(world, &mut self.surroundings, gpu, batches)
        {
            self.signals.events.notice("stealth", &format!("The guards cannot be measured: {error}"));
        }
    }

    /// Lets `dt` seconds of sight and fades pass. While `settling`, they run to their end instead.
    fn advance_sight(&mut self, encoder: &mut CommandEncoder, dt: f32, settling: bool) -> Result<()> {
        let (Some(level), Some(graphics)) = (&mut self.level, &mut self.graphics) else { return Ok(()) };
        let Graphics { gpu, fogs, cpu_ms, .. } = graphics;
        let fogs = match fogs {
            Some(fogs) => fogs,
            None => fogs.insert(Fogs::new(gpu, &mut level.world_mut().game)?),
        };
        let step = Step { dt, settling, reduced_motion: self.config.has_reduced_motion() };
        if let Some(ms) =
            fogs.advance(gpu, encoder, level, self.config.page(), &mut self.signals.pace, step)?
        {
            cpu_ms.sight = ms;
            if self.config.page().detection {
                self.stealth.look(level.world());
            }
            self.range_warning.update(&level.world().game, &mut self.signals.events);
        }
        Ok(())
    }

    /// Draws the shot, or else the view from above. Gives the canvas's texture, unless it had none to give.
    fn draw(&mut self, encoder: &mut CommandEncoder) -> Option<SurfaceTexture> {
        let screen = self.screen()?;
        let Self { config, signals, studio, surroundings, picture, .. } = self;
        let world = self.level.as_ref()?.world();
        let Graphics { gpu, canvas, renderer, fogs, batches, photo, .. } = self.graphics.as_mut()?;
        let (texture, view) = canvas.acquire(gpu.device(), renderer.scene(), self.viewport.size())?;
        let surface = &texture.texture.create_view(&Default::default());
        let target = &mut DrawTarget { gpu, encoder, view, surface };
        signals.pace.drawing();
        photo.upload_subjects(gpu, renderer.scene_mut(), studio);

        if let Some(shot) = studio.shot() {
            let input = PhotoInput { shot, studio, world, surroundings, picture };
            match photo.draw(target, renderer.scene_mut(), batches, input, &mut signals.pace) {
                Ok(()) => return Some(texture),
                Err(error) => studio.abort(&error, &mut signals.events),
            }
        }
        world.fill(picture);
        world.mark(picture, screen.lens());
        self.stealth.show(world, picture);
        let (page, pointed_at) = (config.page(), self.pointer.ground());
        (picture.overlaid, picture.outlines) = (screen.lens().overlaid, page.shows_overlay());
        self.pointer.show(world, page.tool, &mut picture.strokes);
        picture.lines.extend(self.inspector.show(
            world,
            page,
            pointed_at,
            screen.lens(),
            &mut signals.events,
        ));
        if let Some(fogs) = fogs {
            let shown = Overview { world, settings: config.chosen(), screen: &screen, picture };
            renderer.draw(target, fogs, shown, &mut signals.pace);
        }
        Some(texture)
    }
}

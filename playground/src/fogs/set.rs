//! The fogs of one level on one device.

use super::side::{Side, new_fog};
use crate::device::Gpu;
use crate::page::{Pace, now};
use crate::play::{OpenLevel, Slot};
use crate::settings::PageSettings;
use fogline::fog::Fog;
use fogline::rules::Game;
use fogline::settings::Method;
use fogline::{Result, Sight};
use std::iter::once;
use std::rc::Rc;
use wgpu::CommandEncoder;

/// Seconds that end any fade.
const FOREVER: f32 = 1000.0;

/// How time passes in one frame.
#[derive(Clone, Copy)]
pub struct Step {
    /// In seconds.
    pub dt: f32,
    /// Fades and hysteresis run to their end at once.
    pub settling: bool,
    /// Clouds stand still.
    pub reduced_motion: bool,
}

pub struct Fogs {
    /// The game's fog, whose readback decides which units are seen.
    main: Fog,
    /// Right of the divider.
    compare: Option<Side>,
    /// The units that show there, lowest id first.
    compare_units: Rc<[u64]>,
    /// What errors are measured against.
    traced: Option<Side>,
    /// The sides' maps are no longer those in their slots.
    maps_changed: bool,
    /// The canvas has shown these fogs.
    shown: bool,
}

impl Fogs {
    /// Settles the game, whose earlier updates get no answer.
    pub fn new(gpu: &Gpu, game: &mut Game) -> Result<Self> {
        let main = new_fog(gpu)?;
        game.settle();
        Ok(Self {
            main,
            compare: None,
            compare_units: Rc::default(),
            traced: None,
            maps_changed: false,
            shown: false,
        })
    }

    pub fn main(&self) -> &Fog {
        &self.main
    }

    pub fn traced(&self) -> Option<&Fog> {
        self.traced.as_ref().map(Side::fog)
    }

    /// The game's fog, then that right of the divider, then the traced one.
    pub fn all(&self) -> impl Iterator<Item = &Fog> {
        once(&self.main).chain(self.compare.iter().chain(&self.traced).map(Side::fog))
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Fog> {
        once(&mut self.main).chain(self.compare.iter_mut().chain(&mut self.traced).map(Side::fog_mut))
    }

    /// The fog of each half of the picture, from the left, with the sight that it is drawn from.
    pub fn halves<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (&'a Fog, &'a Sight)> {
        once((&self.main, game.sight())).chain(self.compare.iter().map(|side| (side.fog(), side.sight())))
    }

    pub fn halves_mut(&mut self) -> impl Iterator<Item = &mut Fog> {
        once(&mut self.main).chain(self.compare.as_mut().map(Side::fog_mut))
    }

    /// In a split view, the units that show right of the divider, lowest id first.
    pub fn right_units(&self) -> Option<Rc<[u64]>> {
        self.compare.as_ref().map(|_| self.compare_units.clone())
    }

    pub fn mark_shown(&mut self) {
        self.shown = true;
    }

    pub fn were_shown(&self) -> bool {
        self.shown
    }

    /// The fogs that are not the game's.
    fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        self.compare.iter_mut().chain(&mut self.traced)
    }

    /// Gives the sides the explored ground that the game holds. Its own fog follows by itself.
    pub fn restore_explored(&mut self, game: &Game) -> Result<()> {
        self.sides_mut().try_for_each(|side| side.restore_explored(game))
    }

    /// A slot has another map.
    pub fn map_replaced(&mut self) {
        self.maps_changed = true;
    }

    /// Hands the game what has come back from the GPU, even in a frame that is at rest.
    pub fn take_answers(&mut self, game: &mut Game) {
        game.take_answers(&mut self.main);
        self.sides_mut().for_each(Side::discard_answers);
    }

    /// Lets time pass for sight and fades. If sight was updated, gives the milliseconds that took on the CPU.
    pub fn advance(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        level: &mut OpenLevel,
        page: &PageSettings,
        pace: &mut Pace,
        step: Step,
    ) -> Result<Option<f64>> {
        let Step { dt, settling, reduced_motion } = step;
        // Dropping a fog destroys its textures, so it comes before anything is recorded with them.
        self.compare.take_if(|_| page.compare.method().is_none());
        self.traced.take_if(|_| !page.errors);
        self.all_mut().for_each(|fog| fog.set_still(reduced_motion || settling));
        let faded = if settling { FOREVER } else { dt };
        self.sides_mut().for_each(|side| side.fog_mut().advance(gpu.queue(), encoder, faded));
        let game = &mut level.world_mut().game;
        pace.advance(dt, game.settings().hysteresis);
        if settling {
            pace.skip_hysteresis();
        }
        let stalled = !game.is_settled() || self.all().any(Fog::wants_update);
        if !pace.wants_update() && !stalled {
            // Nothing has changed, so only the clock and the fade go on.
            game.advance(dt);
            self.main.advance(gpu.queue(), encoder, faded);
            return Ok(None);
        }
        if settling {
            game.settle();
        }

        let (began, elapsed) = (now(), pace.since_update());
        if !game.update_with(&mut self.main, gpu.device(), gpu.queue(), encoder, dt)? {
            return Ok(None);
        }
        self.update_sides(gpu, encoder, level, page, elapsed)?;
        pace.updated();
        Ok(Some(now() - began))
    }

    /// Makes and updates the other fogs that the settings ask for.
    fn update_sides(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        level: &OpenLevel,
        page: &PageSettings,
        dt: f32,
    ) -> Result<()> {
        let (game, view) = (&level.world().game, level.world().viewed_teams());
        let maps_changed = std::mem::take(&mut self.maps_changed);
        let wanted = [
            (&mut self.compare, page.compare.method(), Slot::Compare),
            (&mut self.traced, page.errors.then_some(Method::Traced), Slot::Main),
        ];
        for (place, method, slot) in wanted {
            let Some(method) = method else { continue };
            let side = match place {
                Some(side) => side,
                None => {
                    let side = place.insert(Side::new(gpu, level.maps().sight(slot))?);
                    side.restore_explored(game)?;
                    side
                }
            };
            if maps_changed {
                side.set_sight_of_game(level.maps().sight(slot), game)?;
            }
            side.follow(level.world(), method)?;
            side.update(gpu, encoder, game.settings(), game.viewers(), view, dt)?;
        }
        self.compare_units =
            self.compare.as_ref().map_or_else(Rc::default, |side| side.shown_units(game, view).into());
        Ok(())
    }
}

//! The fogs that are kept up to date: the game's own, and those that it is compared with.

use super::Play;
use super::device::Gpu;
use super::maps::Slot;
use crate::settings::PageSettings;
use fogline::cpu_fog::Canvas;
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::rules::{Game, Unit, Update};
use fogline::settings::Method;
use fogline::{Result, Settings, Sight, Viewer, limits};
use wgpu::{CommandEncoder, Device, Queue};

/// What a fog is updated with.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub device: &'a Device,
    pub queue: &'a Queue,
    pub compute: bool,
}

impl Gpu {
    pub(super) fn context(&self) -> Context<'_> {
        Context { device: &self.device, queue: &self.queue, compute: self.compute }
    }
}

impl Context<'_> {
    fn fog(self) -> Result<Fog> {
        let mut options = FogOptions::default();
        (options.compute, options.destroy_replaced) = (self.compute, true);
        Fog::new(self.device, self.queue, options)
    }
}

fn teams(set: u16) -> impl Iterator<Item = u8> {
    (0..limits::TEAMS as u8).filter(move |team| set >> team & 1 == 1)
}

/// Gives `fog` the explored ground that `game` holds.
pub(super) fn restore_explored(fog: &mut Fog, game: &Game) -> Result<()> {
    fog.reset_explored();
    teams(u16::MAX).try_for_each(|team| {
        game.explored(team).map_or(Ok(()), |it| fog.load_explored(team, game.layout(), it))
    })
}

/// A fog with sight of its own, which only is drawn.
pub(super) struct Side {
    pub fog: Fog,
    pub sight: Sight,
    viewers: Vec<Viewer>,
    /// Stands in for the compute passes on WebGL2.
    canvas: Option<Canvas>,
}

impl Side {
    pub fn new(context: Context, sight: Sight) -> Result<Self> {
        Ok(Self { fog: context.fog()?, sight, viewers: Vec::new(), canvas: None })
    }

    /// Updates the sight of those of `viewers` that are in the teams `view`.
    pub fn update(
        &mut self,
        context: Context,
        encoder: &mut CommandEncoder,
        settings: &Settings,
        viewers: &[Viewer],
        (view, dt): (u16, f32),
    ) -> Result<()> {
        self.discard_answers();
        self.viewers.clear();
        self.viewers.extend(viewers.iter().filter(|viewer| view >> viewer.team & 1 == 1));
        if !context.compute {
            let canvas = self.canvas.get_or_insert_with(|| Canvas::new(&self.sight, settings));
            canvas.fit(&self.sight, settings);
            canvas.begin(&self.sight, &self.viewers);
            let seeing = self.viewers.iter().fold(0, |set, viewer| set | 1 << viewer.team);
            for team in teams(view) {
                self.fog.upload_sight(team, if seeing >> team & 1 == 1 { canvas.bytes(team) } else { &[] });
            }
        }
        let mut input = FogInput::new(&self.sight, settings, &self.viewers);
        (input.view, input.dt) = (view, dt);
        self.fog.update(context.device, context.queue, encoder, &input)
    }

    /// The units that the game's viewpoint would be shown with this sight, lowest id first.
    fn shown_units(&self, game: &Game, view: u16) -> Vec<u64> {
        let observers: Vec<_> =
            self.viewers.iter().map(|viewer| (viewer, self.sight.observer(viewer))).collect();
        let is_seen = |unit: &Unit| {
            let in_reach = observers.iter().filter(|(viewer, _)| {
                viewer.position.distance_squared(unit.position)
                    <= (viewer.range.max(viewer.near) + unit.radius).powi(2)
            });
            let rim = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|_| unit.radius > 0.0);
            let points = rim.map(|way| unit.position + way * unit.radius).chain([unit.position]);
            in_reach.into_iter().any(|(_, observer)| points.clone().any(|point| observer.sees(point)))
        };
        let is_shown = |unit: &&Unit| {
            game.settings().reveal_all || !unit.hides || view >> unit.team & 1 == 1 || is_seen(unit)
        };
        let mut ids: Vec<u64> = game.units().iter().filter(is_shown).map(|unit| unit.id).collect();
        ids.sort_unstable();
        ids
    }

    pub fn discard_answers(&mut self) {
        while self.fog.take_sightings().is_some() || self.fog.take_explored().is_some() {}
    }
}

pub(super) struct Sides {
    /// The game's fog, whose readback decides which units are seen.
    pub main: Fog,
    /// Right of the divider.
    pub compare: Option<Side>,
    /// The units that show there, lowest id first.
    pub compare_units: Vec<u64>,
    /// What errors are measured against.
    pub traced: Option<Side>,
    /// Whether the canvas has shown this fog.
    pub shown: bool,
    /// The `compare` side's map is no longer the one in its slot.
    outdated: bool,
}

impl Sides {
    pub fn new(context: Context, game: &Game) -> Result<Self> {
        let mut main = context.fog()?;
        restore_explored(&mut main, game)?;
        Ok(Self {
            main,
            compare: None,
            compare_units: Vec::new(),
            traced: None,
            shown: false,
            outdated: false,
        })
    }

    pub fn maps_changed(&mut self) {
        self.outdated = true;
    }

    pub fn fogs(&self) -> impl Iterator<Item = &Fog> {
        std::iter::once(&self.main).chain(self.compare.iter().chain(&self.traced).map(|side| &side.fog))
    }

    pub fn fogs_mut(&mut self) -> impl Iterator<Item = &mut Fog> {
        let others = self.compare.iter_mut().chain(&mut self.traced);
        std::iter::once(&mut self.main).chain(others.map(|side| &mut side.fog))
    }

    /// Runs the game's update on the GPU, which answers it later.
    pub fn ask(
        &mut self,
        context: Context,
        encoder: &mut CommandEncoder,
        game: &Game,
        update: Update,
    ) -> Result<()> {
        let mut input = FogInput::new(game.sight(), game.settings(), game.viewers());
        input.probes = game.probes();
        (input.view, input.dt, input.ticket) = (update.view, update.dt, update.ticket);
        self.main.update(context.device, context.queue, encoder, &input)
    }

    /// Draws an update that the game has answered on the CPU, `dt` seconds after the one before.
    pub fn upload(
        &mut self,
        context: Context,
        encoder: &mut CommandEncoder,
        game: &mut Game,
        dt: f32,
    ) -> Result<()> {
        let seeing = game.viewers().iter().fold(0, |set, viewer| set | 1 << viewer.team);
        let view = game.teams_of(game.viewpoint());
        for team in teams(view | seeing) {
            self.main.upload_sight(team, if seeing >> team & 1 == 1 { game.team_sight(team) } else { &[] });
        }
        let mut input = FogInput::new(game.sight(), game.settings(), game.viewers());
        (input.view, input.dt) = (view, dt);
        self.main.update(context.device, context.queue, encoder, &input)
    }

    /// Drops the other fogs that the settings do not ask for. That destroys their textures, so it comes before
    /// anything is recorded with them.
    pub fn drop_unwanted(&mut self, page: &PageSettings) {
        self.compare.take_if(|_| page.compare.method().is_none());
        self.traced.take_if(|_| !page.errors);
    }

    /// Makes and updates the other fogs that the settings ask for.
    pub fn update_others(
        &mut self,
        context: Context,
        encoder: &mut CommandEncoder,
        play: &Play,
        page: &PageSettings,
        dt: f32,
    ) -> Result<()> {
        let (game, outdated) = (&play.world.game, std::mem::take(&mut self.outdated));
        let wanted = [
            (&mut self.compare, page.compare.method(), Slot::Compare),
            (&mut self.traced, page.errors.then_some(Method::Traced), Slot::Main),
        ];
        for (place, method, slot) in wanted {
            let Some(method) = method else { continue };
            let side = match place {
                Some(side) => side,
                None => {
                    let side = place.insert(Side::new(context, play.maps.sight(slot))?);
                    restore_explored(&mut side.fog, game)?;
                    side
                }
            };
            if outdated {
                let before = std::mem::replace(&mut side.sight, play.maps.sight(slot));
                if !side.sight.level().has_geometry_of(before.level()) {
                    restore_explored(&mut side.fog, game)?;
                }
            }
            side.sight.set_method(method);
            side.sight.set_breaches(game.sight().level().breaches())?;
            if side.sight.blockers() != game.sight().blockers() {
                side.sight.set_blockers(game.sight().blockers().to_vec())?;
            }
            side.update(context, encoder, game.settings(), game.viewers(), (play.view(), dt))?;
        }
        self.compare_units =
            self.compare.as_ref().map_or_else(Vec::new, |side| side.shown_units(game, play.view()));
        Ok(())
    }
}

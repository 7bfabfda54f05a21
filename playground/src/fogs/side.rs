//! A fog with sight of its own, which is drawn and decides nothing.

use crate::device::Gpu;
use crate::world::{Followed, Spot, World};
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::rules::{Game, Unit};
use fogline::settings::Method;
use fogline::{Result, Settings, Sight, Viewer, limits};
use wgpu::CommandEncoder;

pub fn new_fog(gpu: &Gpu) -> Result<Fog> {
    let mut options = FogOptions::default();
    (options.compute, options.destroy_replaced) = (gpu.has_compute(), true);
    Fog::new(gpu.device(), gpu.queue(), options)
}

pub struct Side {
    fog: Fog,
    sight: Sight,
    /// That sight before the game's edits, and how many of them it has had.
    unedited: Sight,
    followed: Followed,
    /// That sight under the game's zones, lamps, darkness and high ground, while any apply.
    ruled: Option<Sight>,
    /// Those of the latest update.
    viewers: Vec<Viewer>,
}

impl Side {
    pub fn new(gpu: &Gpu, sight: Sight) -> Result<Self> {
        let (unedited, followed) = (sight.clone(), Followed::default());
        Ok(Self { fog: new_fog(gpu)?, sight, unedited, followed, ruled: None, viewers: Vec::new() })
    }

    pub fn fog(&self) -> &Fog {
        &self.fog
    }

    pub fn fog_mut(&mut self) -> &mut Fog {
        &mut self.fog
    }

    pub fn sight(&self) -> &Sight {
        self.ruled.as_ref().unwrap_or(&self.sight)
    }

    pub fn set_sight(&mut self, sight: Sight) {
        self.ruled = None;
        (self.unedited, self.sight, self.followed) = (sight.clone(), sight, Followed::default());
    }

    /// The same, and keeps the game's explored ground, which a fog forgets when it is given another level.
    pub fn set_sight_of_game(&mut self, sight: Sight, game: &Game) -> Result<()> {
        let is_same_level = sight.level().has_geometry_of(self.sight.level());
        self.set_sight(sight);
        if is_same_level { Ok(()) } else { self.restore_explored(game) }
    }

    /// Takes the explored ground that `game` holds.
    pub fn restore_explored(&mut self, game: &Game) -> Result<()> {
        self.fog.reset_explored();
        (0..limits::TEAMS as u8).try_for_each(|team| {
            game.explored(team).map_or(Ok(()), |it| self.fog.load_explored(team, game.layout(), it))
        })
    }

    /// Frees the fog's readback for the next update. Nobody uses its answers.
    pub fn discard_answers(&mut self) {
        while self.fog.take_sightings().is_some() || self.fog.take_explored().is_some() {}
    }

    /// Takes over the game's edits, destroyed walls, blockers and rules, and sees them by `method`.
    pub fn follow(&mut self, world: &World, method: Method) -> Result<()> {
        let game = &world.game;
        world.edit_log().lead(&mut self.sight, &self.unedited, &mut self.followed)?;
        self.sight.set_method(method);
        self.sight.set_breaches(game.sight().level().breaches())?;
        if self.sight.blockers() != game.sight().blockers() {
            self.sight.set_blockers(game.sight().blockers().to_vec())?;
        }
        let mut settings = game.settings().clone();
        let has_zones = game.zones().len() + game.sight().level().zones().len() > 0;
        self.ruled = None;
        if has_zones || settings.darkness || settings.high_ground > 0.0 {
            // Only a game can give sight its rules.
            settings.method = method;
            let mut host = Game::new(self.sight.clone(), settings)?;
            host.set_zones(&game.zones().cloned().collect::<Vec<_>>())?;
            host.set_lights(game.lights())?;
            self.ruled = Some(host.sight().clone());
        }
        Ok(())
    }

    /// Updates the sight of those of `viewers` that are in the teams `view`, `dt` seconds after the last time.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        settings: &Settings,
        viewers: &[Viewer],
        view: u16,
        dt: f32,
    ) -> Result<()> {
        self.discard_answers();
        self.viewers.clear();
        self.viewers.extend(viewers.iter().filter(|viewer| view >> viewer.team & 1 == 1));
        let mut input = FogInput::new(self.ruled.as_ref().unwrap_or(&self.sight), settings, &self.viewers);
        (input.view, input.dt) = (view, dt);
        self.fog.update(gpu.device(), gpu.queue(), encoder, &input)
    }

    /// The units that the game's viewpoint would be shown with this sight, lowest id first.
    pub fn shown_units(&self, game: &Game, view: u16) -> Vec<u64> {
        let observers: Vec<_> =
            self.viewers.iter().map(|viewer| (viewer, self.sight().observer(viewer))).collect();
        let is_seen = |unit: &Unit| {
            let in_reach = observers.iter().filter(|(viewer, _)| {
                viewer.position.distance_squared(unit.position)
                    <= (viewer.range.max(viewer.near) + unit.radius).powi(2)
            });
            let rim = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|_| unit.radius > 0.0);
            let points = rim.map(|way| unit.position + way * unit.radius).chain([unit.position]);
            let spots = points.map(|xz| Spot { xz, elevation: unit.elevation });
            in_reach.into_iter().any(|(_, observer)| spots.clone().any(|spot| spot.is_seen_by(observer)))
        };
        let is_shown = |unit: &&Unit| {
            // These are not looked for as the ground is, so the game decides.
            if unit.cloaked || unit.target_height.is_some() || game.body(unit.id).is_some() {
                return game.is_visible(game.viewpoint(), unit.id);
            }
            game.settings().reveal_all || !unit.hides || view >> unit.team & 1 == 1 || is_seen(unit)
        };
        let mut ids: Vec<u64> = game.units().iter().filter(is_shown).map(|unit| unit.id).collect();
        ids.sort_unstable();
        ids
    }
}

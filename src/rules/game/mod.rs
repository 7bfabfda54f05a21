//! [`Game`]: the parts of the rules put together. Each file here has the calls on one subject, and hands
//! them on to the part that owns that state.

mod authority;
mod edits;
mod explored;
#[cfg(feature = "gpu")]
mod gpu;
mod hiding;
mod knowledge;
mod messages;
#[cfg(feature = "import")]
mod open;
mod picture;
mod save;
mod tactics;
mod units;
mod update;
mod world;

pub use authority::LookAhead;
pub use update::Update;

use super::clock::Clock;
use super::questions::Questions;
use super::replication::Feed;
use super::serials::Serials;
use super::teams::{self, Alliances, Viewpoint};
use super::units::Units;
use super::world::World;
use crate::cpu_fog::CpuFog;
use crate::settings::Options;
use crate::team_set::TEAMS;
use crate::{Result, Settings, Sight};

/// Units and teams on a level, and what each team sees and remembers.
///
/// Changes take effect at the next update. The same calls give the same answers on every platform.
///
/// ```
/// use fogline::glam::Vec2;
/// use fogline::level::Heightfield;
/// use fogline::rules::{Game, Unit};
/// use fogline::{BakeOptions, Level, Settings, Sight};
///
/// let plain = Heightfield::new(2, 2, vec![0.0; 4], Vec2::ZERO, Vec2::splat(100.0))?;
/// let sight = Sight::live(Level::from_heightfield(plain)?, &BakeOptions::default());
/// let mut game = Game::new(sight, Settings::default())?;
/// game.set_unit(Unit::new(1, 0, Vec2::new(10.0, 10.0)))?;
/// game.set_unit(Unit::new(2, 1, Vec2::new(30.0, 10.0)))?;
/// game.set_unit(Unit::new(3, 1, Vec2::new(90.0, 90.0)))?;
/// game.update(1.0 / 60.0);
/// assert_eq!(game.visible_units(0), [2]);
/// # Ok::<(), fogline::Error>(())
/// ```
pub struct Game {
    settings: Settings,
    alliances: Alliances,
    viewpoint: Viewpoint,
    units: Units,
    world: World,
    serials: Serials,
    clock: Clock,
    /// Updates of the matches that loads have replaced. The host's tickets count on from them, so that no late answer to
    /// one of those is taken for this match's.
    earlier_tickets: u64,
    questions: Questions,
    fog: CpuFog,
    feeds: Box<[Feed; TEAMS]>,
    /// What a binding wants saved with the match.
    labels: String,
    /// The ids of the fogs in the last two calls of `update_with`.
    #[cfg(feature = "gpu")]
    recent_fogs: [u64; 2],
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Game").field("units", &self.units.all().len()).finish_non_exhaustive()
    }
}

impl Game {
    /// A game with no units, seen from team 0.
    pub fn new(sight: Sight, settings: Settings) -> Result<Self> {
        settings.validate()?;
        let world = World::new(sight, &settings)?;
        let (units, serials, clock, questions, feeds) = Default::default();
        let (fog, alliances) = (CpuFog::new(world.sight(), &settings), Alliances::new());
        Ok(Self {
            settings,
            alliances,
            viewpoint: Viewpoint::Team(0),
            units,
            world,
            serials,
            clock,
            earlier_tickets: 0,
            questions,
            fog,
            feeds,
            labels: String::new(),
            #[cfg(feature = "gpu")]
            recent_fogs: [0; 2],
        })
    }

    /// The level as it is now, with its map, edits, blockers and breaches.
    pub fn sight(&self) -> &Sight {
        self.world.sight()
    }

    /// Swaps in other sight, such as a finished bake for live sight. Units, blockers and breaches
    /// carry over, and zones and lights unless they are the level's own. So do edits if it is the same level, and explored state if it has the same extent.
    pub fn set_sight(&mut self, sight: Sight) -> Result<()> {
        self.world.set_sight(sight, &self.settings)?;
        self.fog.fit(self.world.sight(), &self.settings);
        self.clock.hurry();
        Ok(())
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the settings. Explored state is resampled if the resolution changes.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        if settings == self.settings {
            return Ok(());
        }
        settings.validate()?;
        self.world.follow_settings(&settings);
        self.fog.fit(self.world.sight(), &settings);
        if !settings.ghosts {
            self.units.tracker.forget_ghosts();
        }
        self.settings = settings;
        self.clock.hurry();
        Ok(())
    }

    /// Makes or breaks an alliance. Allies share sight and explored ground, and always see each
    /// other's units. An ally's allies are not allies.
    pub fn set_allied(&mut self, a: u8, b: u8, allied: bool) -> Result<()> {
        self.world.look_again();
        self.alliances.set(a, b, allied)
    }

    /// The teams whose sight `viewpoint` has, with a bit for each.
    pub fn teams_of(&self, viewpoint: impl Into<Viewpoint>) -> u16 {
        self.alliances.view(viewpoint.into())
    }

    /// The viewpoint that the host draws from.
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// Switches the viewpoint that the host draws from. No team's knowledge changes.
    pub fn set_viewpoint(&mut self, viewpoint: impl Into<Viewpoint>) -> Result<()> {
        let viewpoint = viewpoint.into();
        if let Viewpoint::Team(team) = viewpoint {
            teams::check(team)?;
        }
        if std::mem::replace(&mut self.viewpoint, viewpoint) != viewpoint {
            self.clock.hurry();
        }
        Ok(())
    }
}

//! The running game as a resource, and whose view of it is shown.

use crate::roster::Roster;
use bevy::prelude::*;
use fogline::rules::{Game, Viewpoint};
use std::sync::atomic::{AtomicU64, Ordering};

/// The systems in `PostUpdate` that hand entities to the rules, let time pass, write messages and mark
/// entities [`InFog`](crate::InFog). They run after transforms are propagated.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct FoglineSystems;

/// The running [`Game`], for all that components do not cover: settings, alliances, doors, edits and questions.
///
/// It exists once the [`FogLevel`](crate::FogLevel) has loaded. The plug-in updates it and takes its events.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct FogGame {
    #[deref]
    pub(crate) game: Game,
    pub(crate) units: Roster,
    pub(crate) blockers: Roster,
    /// Tells it from every other game, whose revisions of the fog mean something else. It is never 0.
    pub(crate) serial: u64,
    /// Whether it ends when the `FogLevel` is removed.
    pub(crate) is_of_level: bool,
}

impl FogGame {
    /// A game of your own making, to insert in place of a [`FogLevel`](crate::FogLevel).
    pub fn new(game: Game) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Self { game, units: default(), blockers: default(), serial, is_of_level: false }
    }

    pub(crate) fn of_level(game: Game) -> Self {
        Self { is_of_level: true, ..Self::new(game) }
    }

    /// The id of the unit or blocker that `entity` is, as of the last [`FoglineSystems`].
    pub fn id(&self, entity: Entity) -> Option<u64> {
        self.units.id(entity).or_else(|| self.blockers.id(entity))
    }

    /// The entity of the unit or blocker with this id.
    pub fn entity(&self, id: u64) -> Option<Entity> {
        self.units.entity(id).or_else(|| self.blockers.entity(id))
    }
}

/// Whose fog is drawn, and whose enemies are hidden. It is team 0 at first.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub struct FogViewpoint(pub Viewpoint);

impl FogViewpoint {
    /// Every team's sight at once, and every unit.
    pub const SPECTATOR: Self = Self(Viewpoint::Spectator);

    /// A team, with its allies.
    pub const fn team(team: u8) -> Self {
        Self(Viewpoint::Team(team))
    }
}

impl Default for FogViewpoint {
    fn default() -> Self {
        Self::team(0)
    }
}

pub(crate) fn follow_viewpoint(
    viewpoint: Res<FogViewpoint>,
    mut game: ResMut<FogGame>,
    mut told: Local<u64>,
) {
    let is_new_game = std::mem::replace(&mut *told, game.serial) != game.serial;
    if (is_new_game || viewpoint.is_changed())
        && let Err(cause) = game.set_viewpoint(viewpoint.0)
    {
        error!("Fogline refused the FogViewpoint: {cause}");
    }
}

pub(crate) fn advance(time: Res<Time>, mut game: ResMut<FogGame>) {
    game.update(time.delta_secs());
}

//! The rules' events as messages that name entities.

use crate::game::FogGame;
use bevy::prelude::*;
use fogline::rules::EventKind;

/// A team has gained sight of another team's unit. Each ally gets a message of its own.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spotted {
    /// The team that sees it.
    pub team: u8,
    /// The unit, or [`Entity::PLACEHOLDER`] for one that was set on the game directly.
    pub entity: Entity,
    /// Its id in the rules.
    pub id: u64,
    /// Its feet.
    pub position: Vec3,
    /// The unit that spotted it. `None` if a flare or a reveal did.
    pub by: Option<Entity>,
}

/// A team has lost sight of another team's unit, or that was despawned in its sight.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Lost {
    /// The team that saw it.
    pub team: u8,
    /// The unit, which may be gone, or [`Entity::PLACEHOLDER`] for one that was set on the game directly.
    pub entity: Entity,
    /// Its id in the rules.
    pub id: u64,
    /// Where its feet were last shown.
    pub position: Vec3,
}

pub(crate) fn write(
    mut game: ResMut<FogGame>,
    mut spotted: MessageWriter<Spotted>,
    mut lost: MessageWriter<Lost>,
) {
    for event in game.take_events() {
        let entity_of = |id| game.units.entity(id).unwrap_or(Entity::PLACEHOLDER);
        let (team, id, entity) = (event.team, event.unit, entity_of(event.unit));
        let height = event.elevation.or_else(|| game.sight().level().ground(event.position));
        let position = vec3(event.position.x, height.unwrap_or_default(), event.position.y);
        match event.kind {
            EventKind::Spotted => {
                spotted.write(Spotted { team, entity, id, position, by: event.by.map(entity_of) });
            }
            EventKind::Lost => _ = lost.write(Lost { team, entity, id, position }),
            other => warn_once!("bevy_fogline has no message for {other:?}: update it"),
        }
    }
}

//! Which entities the rules have been given, and under which ids.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fogline::rules::Game;
use std::mem::take;

/// An entity, its id, and the unit or blocker that it is on this frame.
pub(crate) struct Entry<T> {
    pub entity: Entity,
    pub id: u64,
    pub value: T,
}

/// Something that the rules keep by id.
pub(crate) trait Member {
    /// What the log calls it.
    const NAME: &str;
    fn set(self, game: &mut Game) -> fogline::Result<()>;
    fn remove(id: u64, game: &mut Game);
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    ids: EntityHashMap<u64>,
    entities: HashMap<u64, Entity>,
    /// Those that left in the latest call of `replace`, whom that frame's events still name.
    departed: HashMap<u64, Entity>,
    /// Those whose refusal has been logged.
    refused: EntityHashSet,
}

impl Roster {
    pub fn id(&self, entity: Entity) -> Option<u64> {
        self.ids.get(&entity).copied()
    }

    pub fn entity(&self, id: u64) -> Option<Entity> {
        self.entities.get(&id).or_else(|| self.departed.get(&id)).copied()
    }

    /// Makes `entries` the game's, and leaves alone what the host has set on it directly. One that is refused is
    /// left out of the game, and logged when that begins.
    ///
    /// Every entry is set on every frame. That costs little beside a sight update, and holds whatever has happened
    /// to the entities or the game in between.
    pub fn replace<T: Member>(&mut self, game: &mut Game, entries: Vec<Entry<T>>) {
        let (mut before, logged) = (take(&mut self.entities), take(&mut self.refused));
        self.entities.reserve(entries.len());
        for &Entry { entity, id, .. } in &entries {
            // Of two that claim an id, the one that had it keeps it.
            if before.get(&id) == Some(&entity) || !self.entities.contains_key(&id) {
                self.entities.insert(id, entity);
            }
        }
        // Removals come first, to make room under the limits.
        before.retain(|id, _| !self.entities.contains_key(id));
        before.keys().for_each(|&id| T::remove(id, game));
        self.departed = before;
        self.ids.clear();
        for Entry { entity, id, value } in entries {
            let owner = self.entities[&id];
            let outcome = if owner == entity {
                value.set(game).inspect_err(|_| T::remove(id, game)).map_err(|cause| cause.to_string())
            } else {
                Err(format!("{owner} has the id {id} too"))
            };
            match outcome {
                Ok(()) => _ = self.ids.insert(entity, id),
                Err(cause) => {
                    self.refused.insert(entity);
                    if !logged.contains(&entity) {
                        error!("Fogline refused entity {entity} as a {}: {cause}", T::NAME);
                    }
                }
            }
        }
    }
}

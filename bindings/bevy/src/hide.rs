//! Hides the units that the viewpoint does not see, and leaves `Visibility` to the game.
//!
//! Bevy works out `InheritedVisibility` from `Visibility` once a frame. A unit in fog is `Hidden` for that step
//! alone, and has the game's own value before and after it.

use crate::components::{FogHidden, FogTeam};
use crate::game::{FogGame, FogViewpoint};
use crate::level::FogLevel;
use bevy::ecs::{change_detection::Tick, entity::EntityHashMap};
use bevy::prelude::*;

/// Is on each [`FogHidden`] entity that the viewpoint does not see. The plug-in inserts and removes it. Filter by it
/// whatever would give a unit away: selection, sounds, health bars and the minimap.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component)]
#[component(storage = "SparseSet")]
pub struct InFog;

/// The entities that were hidden on this frame.
#[derive(Resource, Default)]
pub(crate) struct Overrides(EntityHashMap<Override>);

struct Override {
    own: Visibility,
    /// When it was last changed, which tells whether the game has set it since.
    changed: Tick,
}

pub(crate) fn mark(
    mut commands: Commands,
    units: Query<(Entity, Has<InFog>), With<FogHidden>>,
    teams: Query<&FogTeam>,
    former: Query<Entity, (With<InFog>, Without<FogHidden>)>,
    game: Option<Res<FogGame>>,
    level: Option<Res<FogLevel>>,
    viewpoint: Res<FogViewpoint>,
) {
    for (entity, was_in_fog) in &units {
        let is_shown = match &game {
            Some(game) => game.units.id(entity).is_some_and(|id| game.is_visible(game.viewpoint(), id)),
            // While the level loads, nobody has been spotted.
            None => {
                let own = FogViewpoint::team(teams.get(entity).map_or(0, |team| team.0));
                level.is_none() || [own, FogViewpoint::SPECTATOR].contains(&viewpoint)
            }
        };
        if is_shown && was_in_fog {
            commands.entity(entity).try_remove::<InFog>();
        } else if !is_shown && !was_in_fog {
            commands.entity(entity).try_insert(InFog);
        }
    }
    for entity in &former {
        commands.entity(entity).try_remove::<InFog>();
    }
}

pub(crate) fn apply(
    mut entities: Query<(Entity, &mut Visibility, &InheritedVisibility, Has<InFog>)>,
    in_fog: Query<(), With<InFog>>,
    parents: Query<&ChildOf>,
    mut overrides: ResMut<Overrides>,
) {
    let before = std::mem::take(&mut overrides.0);
    for (entity, mut visibility, inherited, is_in_fog) in &mut entities {
        // `Visible` ignores a hidden parent, so such a descendant needs an override of its own.
        let escapes = || parents.iter_ancestors(entity).any(|parent| in_fog.contains(parent));
        if is_in_fog || (*visibility == Visibility::Visible && escapes()) {
            let own = std::mem::replace(visibility.bypass_change_detection(), Visibility::Hidden);
            // Bevy looks only at those that have changed.
            if inherited.get() {
                visibility.set_changed();
            }
            overrides.0.insert(entity, Override { own, changed: visibility.last_changed() });
        }
    }
    for &entity in before.keys().filter(|&entity| !overrides.0.contains_key(entity)) {
        if let Ok((_, mut visibility, ..)) = entities.get_mut(entity) {
            visibility.set_changed();
        }
    }
}

pub(crate) fn restore(mut entities: Query<&mut Visibility>, overrides: Res<Overrides>) {
    for (&entity, &Override { own, changed }) in &overrides.0 {
        if let Ok(mut visibility) = entities.get_mut(entity)
            && visibility.last_changed() == changed
        {
            *visibility.bypass_change_detection() = own;
        }
    }
}

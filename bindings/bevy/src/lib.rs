#![doc = include_str!("../README.md")]

mod components;
mod effect;
mod follow;
mod game;
mod hide;
mod level;
mod messages;
mod roster;

pub use components::{FogBlocker, FogCamera, FogElevated, FogHidden, FogId, FogTeam, FogViewer};
pub use fogline;
pub use game::{FogGame, FogViewpoint, FoglineSystems};
pub use hide::InFog;
pub use level::{FogLevel, FogMap};
pub use messages::{Lost, Spotted};

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

/// Fog of war. Add it after Bevy's own plug-ins. It needs assets and transforms; without a renderer, as on a
/// server, it runs the rules and draws nothing.
#[derive(Debug, Default)]
pub struct FoglinePlugin;

impl Plugin for FoglinePlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.is_plugin_added::<AssetPlugin>(),
            "add FoglinePlugin after DefaultPlugins or AssetPlugin"
        );
        let start = (
            level::end_game.run_if(resource_changed_or_removed::<FogLevel>),
            (level::reload, level::start_game).chain().run_if(resource_exists::<FogLevel>),
        );
        let play = (game::follow_viewpoint, follow::blockers, follow::units, game::advance, messages::write);
        let frame = (play.chain().run_if(resource_exists::<FogGame>), hide::mark);
        app.init_asset::<FogMap>()
            .init_asset_loader::<level::ZipLoader>()
            .init_resource::<FogViewpoint>()
            .init_resource::<hide::Overrides>()
            .add_message::<Spotted>()
            .add_message::<Lost>()
            .add_plugins(effect::plugin)
            .configure_sets(PostUpdate, FoglineSystems.after(TransformSystems::Propagate))
            .add_systems(PreUpdate, start.chain().after(bevy::asset::AssetTrackingSystems))
            .add_systems(
                PostUpdate,
                (
                    frame.chain().in_set(FoglineSystems),
                    hide::apply.after(FoglineSystems).before(VisibilitySystems::VisibilityPropagate),
                    hide::restore.after(hide::apply).after(VisibilitySystems::VisibilityPropagate),
                ),
            );
    }
}

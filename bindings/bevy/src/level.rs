//! The playground's zip as an asset, and the game that starts from it.

use crate::game::FogGame;
use bevy::asset::{AssetLoader, LoadContext, io::Reader};
use bevy::prelude::*;
use fogline::{Map, Settings, Sight, rules::Game, store};

/// A baked map and the settings that were tuned for it.
#[derive(Asset, TypePath, Debug, Clone)]
#[non_exhaustive]
pub struct FogMap {
    /// The map, with its level's geometry.
    pub map: Map,
    /// The settings that a game starts with.
    pub settings: Settings,
}

/// The map to play on. Once that has loaded there is a [`FogGame`]. Inserting it again starts a new game, and
/// removing it ends the game.
#[derive(Resource, Debug, Clone)]
pub struct FogLevel(pub Handle<FogMap>);

#[derive(TypePath, Default)]
pub(crate) struct ZipLoader;

impl AssetLoader for ZipLoader {
    type Asset = FogMap;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<FogMap> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let bundle = store::find(&store::unzip(&bytes)?)?;
        let bundle = bundle.ok_or("the zip holds no map: it has no manifest.json")?;
        let text = bundle.settings.as_deref();
        for warning in text.map(Settings::warnings).unwrap_or_default() {
            warn!("{}: {warning}", context.path());
        }
        let settings = text.map(Settings::from_json).transpose()?.unwrap_or_default();
        Ok(FogMap { map: bundle.map, settings })
    }

    fn extensions(&self) -> &[&str] {
        &["zip"]
    }
}

pub(crate) fn end_game(mut commands: Commands, game: Option<Res<FogGame>>, level: Option<Res<FogLevel>>) {
    // A game that the host has just put in the level's place is not the level's.
    if game.is_some_and(|game| level.is_some() || game.is_of_level) {
        commands.remove_resource::<FogGame>();
    }
}

pub(crate) fn start_game(
    mut commands: Commands,
    game: Option<Res<FogGame>>,
    level: Res<FogLevel>,
    maps: Res<Assets<FogMap>>,
    mut was_refused: Local<bool>,
) {
    let (None, Some(FogMap { map, settings })) = (game, maps.get(&level.0)) else { return };
    let started = Game::new(Sight::new(map.clone()), settings.clone());
    let is_repeat = std::mem::replace(&mut *was_refused, started.is_err()) && !level.is_changed();
    match started {
        Ok(game) => commands.insert_resource(FogGame::of_level(game)),
        Err(cause) if !is_repeat => error!("Fogline cannot start a game on its level: {cause}"),
        Err(_) => {}
    }
}

/// A map that changes under a running game is swapped in, so that tuning does not end the match.
pub(crate) fn reload(
    mut events: MessageReader<AssetEvent<FogMap>>,
    game: Option<ResMut<FogGame>>,
    level: Res<FogLevel>,
    maps: Res<Assets<FogMap>>,
) {
    let changes = events.read().filter(|event| event.is_modified(&level.0)).count();
    if let (1.., Some(mut game), Some(FogMap { map, settings })) = (changes, game, maps.get(&level.0)) {
        let swapped =
            game.set_settings(settings.clone()).and_then(|()| game.set_sight(Sight::new(map.clone())));
        swapped.unwrap_or_else(|cause| error!("Fogline cannot take its level's changes: {cause}"));
    }
}

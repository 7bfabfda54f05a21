//! The calls that start a game from what the playground saves.

use super::Game;
use crate::store::{self, Bundle};
use crate::{Error, Result, Settings, Sight};

impl Game {
    /// A game on the map in a saved zip or folder, with the settings that were saved beside it.
    /// [`Settings::warnings`] names any keys there that are no settings; [`store::open`] gives their text.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Self::of_bundle(store::open(path)?)
    }

    /// The same from the bytes of a zip, as a browser or an engine's asset loader has them.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let bundle = store::find(&store::unzip(bytes)?)?;
        Self::of_bundle(
            bundle.ok_or_else(|| Error::invalid("the zip holds no map: it has no manifest.json"))?,
        )
    }

    fn of_bundle(Bundle { map, settings }: Bundle) -> Result<Self> {
        let settings = settings.as_deref().map(Settings::from_json).transpose()?;
        Self::new(Sight::new(map), settings.unwrap_or_default())
    }
}

//! What web/core calls. [`App`] holds the playground's parts, and each call hands its work to one of them.

mod device;
mod edits;
mod frame;
mod input;
mod maps;
mod measuring;
mod plan;
mod senses;
mod state;

use crate::exposure::Surroundings;
use crate::fogs::Fogs;
use crate::graphics::Graphics;
use crate::page::{Signals, Viewport};
use crate::photo::Studio;
use crate::play::{Config, Inspector, OpenLevel, Pointer, RangeWarning, Screen};
use crate::scene::Frame;
use crate::stealth::Stealth;
use crate::world::World;
use fogline::{Error, Result};
use wasm_bindgen::prelude::*;

/// The playground.
#[wasm_bindgen]
#[derive(Default)]
pub struct App {
    config: Config,
    level: Option<OpenLevel>,
    graphics: Option<Graphics>,
    signals: Signals,
    viewport: Viewport,
    pointer: Pointer,
    inspector: Inspector,
    range_warning: RangeWarning,
    studio: Studio,
    stealth: Stealth,
    surroundings: Surroundings,
    /// What is drawn; kept so that its lists are allocated once.
    picture: Frame,
}

/// The open level or a part of it, for a call that cannot do without.
fn opened<T>(level: Option<T>) -> Result<T> {
    level.ok_or_else(|| Error::Invalid("no level is open yet: await fogline.ready first".into()))
}

#[wasm_bindgen]
impl App {
    /// An app with default settings, no level and no device.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    /// The events since the last call, as `[name, detail]` pairs.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Option<String> {
        self.signals.events.take()
    }

    fn world(&self) -> Option<&World> {
        self.level.as_ref().map(OpenLevel::world)
    }

    fn world_mut(&mut self) -> Option<&mut World> {
        self.level.as_mut().map(OpenLevel::world_mut)
    }

    fn fogs(&self) -> Option<&Fogs> {
        self.graphics.as_ref()?.fogs.as_ref()
    }

    /// The picture's layout, once a level is open.
    fn screen(&self) -> Option<Screen> {
        let right_units = self.fogs().and_then(Fogs::right_units);
        Some(Screen::new(self.level.as_ref()?, self.config.page(), self.viewport, right_units))
    }

    /// Fits a plan to the picture, unless its camera was moved.
    fn reframe(&mut self) {
        self.level.iter_mut().for_each(|level| level.reframe(self.viewport.framing(), &mut self.signals));
    }

    /// Makes the camera and the settings suit the level, where the visitor has not changed them.
    fn suit(&mut self) -> Result<Vec<String>> {
        self.reframe();
        let Some(level) = &mut self.level else { return Ok(Vec::new()) };
        self.config.suit(level.world_mut(), &mut self.signals)
    }

    /// Lets go of what belonged to the scene before: the pointer's place, alarms, and a tool's hint.
    fn scene_replaced(&mut self) {
        self.pointer = Pointer::default();
        self.stealth.reset();
        self.signals.events.withdraw("tool");
        self.signals.selected(self.level.as_ref().map_or(&[], |level| level.world().selection()));
    }
}

//! The running page's state, as web/core drives it. Structured values cross the boundary as JSON text.

mod device;
mod draw;
mod frame;
mod input;
mod inspector;
mod maps;
mod pace;
mod readback;
mod side;
mod stage;
mod state;
mod trial;

use crate::scene::{Camera, Frame, Lens};
use crate::settings::{AllSettings, Projection};
use crate::world::World;
use device::Gpu;
use fogline::glam::Vec2;
use fogline::{Error, Level};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What an export gives: a refusal is thrown as an `Error` with the message.
pub(crate) type Answer<T = ()> = Result<T, JsError>;

/// An open level, and the game on it. None of it is on the GPU, so it outlives a lost device.
pub(crate) struct Play {
    pub world: World,
    pub camera: Camera,
    /// The camera that the level starts with.
    home: Camera,
    maps: maps::Maps,
}

impl Play {
    pub fn level(&self) -> &Level {
        self.world.game.sight().level()
    }

    /// The teams whose sight is shown, with a bit for each.
    pub fn view(&self) -> u16 {
        self.world.game.teams_of(self.world.game.viewpoint())
    }
}

/// The playground.
#[wasm_bindgen]
#[derive(Default)]
pub struct App {
    pub(crate) settings: AllSettings,
    pub(crate) play: Option<Play>,
    pub(crate) gpu: Option<Gpu>,
    pub(crate) pace: pace::Pace,
    pub(crate) studio: crate::photo::Studio,
    /// What is drawn; kept so that its lists are allocated once.
    pub(crate) picture: Frame,
    /// The picture's size, and its pixels for each CSS pixel.
    pub(crate) size: [u32; 2],
    density: f32,
    hand: input::Hand,
    /// The visitor has asked for reduced motion, and has not switched patrols on since.
    calm: bool,
    events: Vec<Value>,
    /// What the latest `inspect` event said, so that it is not repeated.
    inspection: Value,
    /// The longest range, while it is beyond the baked one.
    excess_range: Option<f32>,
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
        (!self.events.is_empty()).then(|| Value::Array(std::mem::take(&mut self.events)).to_string())
    }
}

impl App {
    pub(crate) fn emit(&mut self, name: &str, detail: Value) {
        self.events.push(Value::Array(vec![name.into(), detail]));
    }

    pub(crate) fn notice(&mut self, id: &str, message: &str) {
        self.emit("notice", json!({ "id": id, "message": message }));
    }

    /// The notice with this id is no longer true.
    pub(crate) fn withdraw(&mut self, id: &str) {
        self.emit("withdrawn", json!({ "id": id }));
    }

    /// Tells the page that what a link holds has changed.
    fn scene_changed(&mut self) {
        self.emit("change", json!({ "keys": [], "scene": true }));
    }

    pub(crate) fn play(&self) -> fogline::Result<&Play> {
        self.play.as_ref().ok_or_else(no_level)
    }

    pub(crate) fn play_mut(&mut self) -> fogline::Result<&mut Play> {
        self.play.as_mut().ok_or_else(no_level)
    }

    fn aspect(&self) -> f32 {
        let size = Vec2::from(self.size.map(|side| side.max(1) as f32));
        size.x / size.y
    }

    /// The RTS camera's lens.
    pub(crate) fn lens(&self) -> Option<Lens> {
        let play = self.play.as_ref()?;
        let orthographic = self.settings.page.projection == Projection::Orthographic;
        Some(Camera { orthographic, ..play.camera }.lens(self.aspect(), play.level().bounds()))
    }
}

fn no_level() -> Error {
    Error::Invalid("no level is open yet: await fogline.ready first".into())
}

/// Reads an argument of `caller`.
fn parse<T: DeserializeOwned>(caller: &str, json: &str) -> fogline::Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        // The position is one in JSON that the caller never saw.
        let cause = cause.to_string();
        Error::Invalid(format!("{caller}: {}", cause.split(" at line ").next().unwrap_or_default()))
    })
}

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page opened.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

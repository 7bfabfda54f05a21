//! The thin client's calls, and the game's that serve it and that save a match.
#![allow(
    missing_docs,
    reason = "js/client.js and js/game/server.js document each, and so does fogline::rules"
)]

use crate::frame::{self, Frame};
use crate::game::Game;
use crate::records::{shown_unit_numbers, team};
use fogline::rules;
use fogline_wasm::Result;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Game {
    pub fn save(&mut self, labels: String) -> Vec<u8> {
        *self.0.labels() = labels;
        self.0.save()
    }

    /// Gives the labels that were saved.
    pub fn load(&mut self, bytes: &[u8]) -> Result<String> {
        self.0.load(bytes)?;
        Ok(self.0.labels().clone())
    }

    pub fn delta(&mut self, number: f64) -> Result<Vec<u8>> {
        Ok(self.0.delta(team(number)?)?)
    }

    pub fn snapshot(&mut self, number: f64) -> Result<Vec<u8>> {
        Ok(self.0.snapshot(team(number)?)?)
    }
}

#[wasm_bindgen]
pub struct Client(rules::Client);

#[wasm_bindgen]
impl Client {
    #[wasm_bindgen(constructor)]
    pub fn new(snapshot: &[u8]) -> Result<Self> {
        Ok(Self(rules::Client::new(snapshot)?))
    }

    pub fn apply(&mut self, message: &[u8]) -> Result<()> {
        Ok(self.0.apply(message)?)
    }

    pub fn update(&mut self, seconds: f32) {
        self.0.update(seconds);
    }

    pub fn team(&self) -> u8 {
        self.0.team()
    }

    pub fn settings(&self) -> String {
        self.0.settings().to_json()
    }

    pub fn units(&self) -> Vec<f64> {
        self.0.units().iter().flat_map(shown_unit_numbers).collect()
    }

    pub fn ghosts(&self) -> Vec<f64> {
        self.0.ghosts().iter().flat_map(shown_unit_numbers).collect()
    }

    pub fn contacts(&self) -> Vec<f32> {
        self.0.contacts().iter().flat_map(|contact| contact.to_array()).collect()
    }

    pub fn layout(&self) -> String {
        frame::layout_json(self.0.layout())
    }

    pub fn floor_revision(&self) -> Option<u64> {
        self.0.floor_lookup().map(|lookup| lookup.revision)
    }

    pub fn floor_lookup(&self) -> JsValue {
        frame::lookup_record(self.0.floor_lookup(), self.0.area().max)
    }

    pub fn fog_width(&self) -> u32 {
        self.0.layout().width
    }

    pub fn fog_height(&self) -> u32 {
        self.0.layout().height
    }

    pub fn fog(&mut self) -> Uint8Array {
        self.0.fog().into()
    }

    /// The images must have the layout's size.
    pub fn fog_frame(&mut self, since: u64, current: &Uint8Array, previous: &Uint8Array) -> Frame {
        let width = self.0.layout().width;
        Frame::copy(&self.0.fog_frame(since), width, current, previous)
    }
}

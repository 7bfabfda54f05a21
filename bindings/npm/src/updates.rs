//! The steps of a sight update, for a host that works out sight itself.
#![allow(missing_docs, reason = "js/game/updates.js documents each, and so does fogline::rules::Game")]

use crate::game::{Game, array};
use crate::records::{self, team};
use fogline::glam::Vec2;
use fogline::sight::Sighting;
use fogline_wasm::Result;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Game {
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.0.advance(seconds)
    }

    pub fn begin_update(&mut self) -> String {
        let update = self.0.begin_update();
        json!({ "ticket": update.ticket, "seconds": update.dt, "view": update.view }).to_string()
    }

    pub fn viewers(&self) -> String {
        array(self.0.viewers().iter().map(|viewer| records::viewer_record(self.0.sight(), viewer)))
    }

    pub fn probes(&self) -> String {
        array(self.0.probes().iter().map(|probe| records::probe_record(self.0.sight(), probe)))
    }

    pub fn finish_update(&mut self, ticket: u64, seen_by: &[u16]) -> bool {
        self.0.finish_update(ticket, &Vec::from_iter(seen_by.iter().map(|&teams| Sighting::new(0, teams))))
    }

    /// `layout` is the width, the height, the corner's x and z, and the texel.
    pub fn mirror_explored(&mut self, side: f64, layout: &[f32], bytes: &[u8]) -> Result<bool> {
        let (side, current) = (team(side)?, self.0.layout());
        let Vec2 { x, y: z } = current.origin;
        let is_current = layout == [current.width as f32, current.height as f32, x, z, current.texel];
        Ok(is_current && self.0.mirror_explored(side, current, bytes))
    }

    pub fn request_settle(&mut self) {
        self.0.settle();
    }

    pub fn is_settled(&self) -> bool {
        self.0.is_settled()
    }
}

//! The game's calls that read units back.
#![allow(missing_docs, reason = "js/game/units.js documents each, and so does fogline::rules::Game")]

use crate::game::{Game, array};
use crate::records::{self, id, viewpoint};
use fogline::rules::{Body, Unit};
use fogline_wasm::Result;
use serde_json::Value;
use wasm_bindgen::prelude::*;

fn body_record(body: &Body) -> Option<Value> {
    match body {
        Body::Blocker(id) => Some((*id).into()),
        Body::Object(name) => Some(name.as_str().into()),
        _ => None,
    }
}

impl Game {
    /// With its body, so that setting the record again changes nothing.
    fn unit_record(&self, unit: &Unit) -> Value {
        let mut record = records::unit_record(unit);
        if let Some(body) = self.0.body(unit.id).and_then(body_record) {
            record["body"] = body;
        }
        record
    }
}

#[wasm_bindgen]
impl Game {
    pub fn units(&self) -> String {
        array(self.0.units().iter().map(|unit| self.unit_record(unit)))
    }

    pub fn shown_units(&self, view: f64) -> Result<String> {
        Ok(array(self.0.shown_units(viewpoint(view)?).map(|unit| self.unit_record(unit))))
    }

    pub fn unit(&self, unit: f64) -> Result<Option<String>> {
        Ok(self.0.unit(id(unit)?).map(|unit| self.unit_record(unit).to_string()))
    }

    pub fn viewer(&self, unit: f64) -> Result<Option<String>> {
        Ok(self.0.viewer(id(unit)?).map(|viewer| records::viewer_record(self.0.sight(), &viewer).to_string()))
    }

    pub fn set_body(&mut self, unit: f64, blocker: Option<f64>, object: Option<String>) -> Result<()> {
        let body = blocker.map(id).transpose()?.map(Body::Blocker).or(object.map(Body::Object));
        Ok(self.0.set_body(id(unit)?, body)?)
    }

    pub fn clear_units(&mut self) {
        self.0.clear_units();
    }
}

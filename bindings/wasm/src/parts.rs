//! A level's arrays on their way into the module.

use crate::{Result, lines};
use fogline::glam::Vec2;
use fogline::import::LevelOptions;
use fogline::import::arrays::{self, Model};
use wasm_bindgen::prelude::*;

/// Terrain, walls, objects and lines in the module's memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Parts {
    arrays: arrays::Parts,
    models: Vec<Model>,
    /// JSON, until the options say how high a wall is.
    lines: Option<String>,
}

impl Parts {
    pub(crate) fn into_arrays(mut self, options: &LevelOptions) -> fogline::Result<arrays::Parts> {
        if let Some(json) = self.lines {
            self.arrays.lines = lines::read(&json, options.wall_height)?;
        }
        Ok(self.arrays)
    }
}

#[wasm_bindgen]
impl Parts {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The terrain.
    #[wasm_bindgen(js_name = setHeights)]
    pub fn set_heights(&mut self, width: u32, depth: u32, heights: Vec<f32>) {
        self.arrays.heights = Some((width, depth, heights));
    }

    /// The grid.
    #[wasm_bindgen(js_name = setWalls)]
    pub fn set_walls(&mut self, width: u32, depth: u32, heights: Vec<f32>) {
        self.arrays.walls = Some((width, depth, heights));
    }

    /// Level ground, in metres.
    #[wasm_bindgen(js_name = setGround)]
    pub fn set_ground(&mut self, width: f32, depth: f32) {
        self.arrays.ground = Some(Vec2::new(width, depth));
    }

    /// The lines, as [`lines::read`] takes them.
    #[wasm_bindgen(js_name = setLines)]
    pub fn set_lines(&mut self, json: String) {
        self.lines = Some(json);
    }

    /// Takes triangles, and gives their number as a model. A refusal names the object `name`.
    #[wasm_bindgen(js_name = addModel)]
    pub fn add_model(&mut self, name: &str, positions: &[f32], indices: &[u32]) -> Result<usize> {
        self.models.push(Model::new(name, positions, indices)?);
        Ok(self.models.len() - 1)
    }

    /// Places a model. `path` has the names of the nodes that the object is a part of, and then its own.
    #[wasm_bindgen(js_name = addObject)]
    pub fn add_object(&mut self, path: Vec<String>, model: usize, matrix: &[f64]) -> Result<()> {
        let model = self.models.get(model).ok_or_else(|| JsError::new("there is no such model"))?;
        Ok(self.arrays.add_object(&Vec::from_iter(path.iter().map(String::as_str)), model, matrix)?)
    }
}

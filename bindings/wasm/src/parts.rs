//! A level's arrays on their way into the module.

use crate::Result;
use fogline::import::arrays::{self, Model};
use wasm_bindgen::prelude::*;

/// Terrain, walls and objects in the module's memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Parts {
    pub(crate) arrays: arrays::Parts,
    models: Vec<Model>,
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

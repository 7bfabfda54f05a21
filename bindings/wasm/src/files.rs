//! Files on their way into the module.

use crate::Result;
use fogline::store;
use wasm_bindgen::prelude::*;

/// Files in the module's memory, by path.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(store::Files);

#[wasm_bindgen]
impl Files {
    /// No files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes));
    }
}

impl Files {
    /// Each path with its contents.
    pub fn list(&self) -> &[(String, Vec<u8>)] {
        &self.0
    }

    /// The files inside, if these are one zip; otherwise these.
    pub fn unzipped(self) -> Result<Self> {
        match self.list() {
            [(name, bytes)] if store::is_zip(bytes) => {
                store::unzip(bytes).map(Self).map_err(|cause| JsError::new(&format!("{name}: {cause}")))
            }
            _ => Ok(self),
        }
    }
}

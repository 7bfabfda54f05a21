//! Imports a level, and bakes its tiles.

use crate::{Files, Parts, Result, object};
use fogline::bake::Baker;
use fogline::glam::Affine2;
use fogline::import::art::Art;
use fogline::import::{self, Imported, LevelOptions, Note};
use fogline::settings::Options;
use fogline::{Level, Map, store};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Bakes one level's tiles, in any order. `options` are JSON, as `fogline bake` takes them.
#[wasm_bindgen]
pub struct Bake {
    baker: Baker,
    /// What the import assumed: its `notes`, and the level options as they were `applied`.
    report: Value,
    art: Option<Art>,
    to_pixels: Option<Affine2>,
}

fn warnings_of(baker: &Baker) -> Vec<Note> {
    baker.warnings().into_iter().map(Note::warning).collect()
}

impl Bake {
    /// `import` gets the level options and the eye height.
    fn new(
        options: &str,
        import: impl FnOnce(&LevelOptions, f32) -> fogline::Result<Imported>,
    ) -> Result<Self> {
        let (level_options, bake_options) = import::split_options(&serde_json::from_str(options)?)?;
        let imported = import(&level_options, bake_options.eye_height)?;
        let baker = Baker::new(&imported.level, &bake_options)?;
        let notes = [imported.notes, warnings_of(&baker)].concat();
        let report = json!({ "notes": notes, "applied": imported.options.values() });
        Ok(Self { baker, report, art: imported.art, to_pixels: imported.to_pixels })
    }

    /// The map with no tiles yet, and what the import assumed.
    pub fn map_and_report(&self) -> (Map, Value) {
        (self.baker.empty_map(), self.report.clone())
    }

    /// What the level's files say that it looks like.
    pub fn art(&self) -> Option<&Art> {
        self.art.as_ref()
    }
}

#[wasm_bindgen]
impl Bake {
    /// Of a level's files, and the files that those need.
    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(files: Files, options: &str) -> Result<Self> {
        Self::new(options, move |level, eye| import::import(files.list(), level, eye))
    }

    /// Of arrays, or of files and the objects and lines among those.
    #[wasm_bindgen(js_name = ofParts)]
    pub fn of_parts(files: Files, parts: Parts, options: &str) -> Result<Self> {
        Self::new(options, move |level, eye| {
            import::from_parts(files.list(), parts.into_arrays(level)?, level, eye)
        })
    }

    /// Of a mesh.
    #[wasm_bindgen(js_name = ofTriangles)]
    pub fn of_triangles(positions: &[f32], indices: &[u32], options: &str) -> Result<Self> {
        Self::new(options, |level, eye| import::from_triangles(positions, indices, level, eye))
    }

    /// Of the level file of a map. That is imported already, so only the bake options apply.
    #[wasm_bindgen(js_name = ofLevel)]
    pub fn of_level(level: &[u8], options: &str) -> Result<Self> {
        let (_, options) = import::split_options(&serde_json::from_str(options)?)?;
        let baker = Baker::new(&Level::from_bytes(level)?, &options)?;
        Ok(Self { report: json!({ "notes": warnings_of(&baker) }), baker, art: None, to_pixels: None })
    }

    /// The map with no tiles yet, as [`object::map_parts`] gives it.
    #[wasm_bindgen(js_name = emptyMap)]
    pub fn empty_map(&self) -> JsValue {
        let (map, report) = self.map_and_report();
        let manifest = store::manifest_json(map.manifest(), &[], self.to_pixels);
        object::with(object::map_parts(&map, report), [("manifest", object::bytes(manifest.as_bytes()))])
    }

    /// One tile's file.
    pub fn tile(&self, index: u32) -> Vec<u8> {
        self.baker.tile(index)
    }
}

//! Edits to the open level, and the tiles that they outdate.

use super::{App, opened};
use crate::page::{Answer, parse};
use crate::play::streaming;
use crate::world::World;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// Makes one edit for `caller`, and says whether it changed anything. A refusal changes nothing.
    #[wasm_bindgen(js_name = editLevel)]
    pub fn edit_level(&mut self, caller: &str, edit: &str) -> Answer<bool> {
        let edited = opened(self.world_mut())?.edit_level(parse(caller, edit)?);
        let changed = edited.map_err(|cause| JsError::new(&format!("{caller}: {cause}")))?;
        if changed {
            self.signals.edited();
        }
        Ok(changed)
    }

    /// Bakes up to that many outdated tiles here and now, and gives how many are left.
    pub fn rebake(&mut self, tiles: u32) -> Answer<u32> {
        let Some(level) = &mut self.level else { return Ok(0) };
        let game = &mut level.world_mut().game;
        let (before, left) = (game.rebake(0)?, game.rebake(tiles)?);
        if left != before {
            self.signals.pace.invalidate_sight();
        }
        Ok(left)
    }

    /// The index and the stamp of each outdated tile, the most wanted first.
    #[wasm_bindgen(js_name = outdatedTiles)]
    pub fn outdated_tiles(&self) -> Vec<f64> {
        let tiles = self.world().map(streaming::outdated_order).unwrap_or_default();
        tiles.into_iter().flat_map(|(index, stamp)| [index.into(), stamp as f64]).collect()
    }

    /// The manifest of the map that the game reads, and the file of its level as edited.
    #[wasm_bindgen(js_name = rebakeFiles)]
    pub fn rebake_files(&self) -> Answer<Vec<Uint8Array>> {
        let sight = opened(self.world())?.game.sight();
        let manifest = sight.map().ok_or_else(|| JsError::new("live sight has no map"))?.manifest().to_json();
        Ok(vec![manifest.as_bytes().into(), sight.level().to_bytes()[..].into()])
    }

    /// Takes a tile that a worker baked from those, unless it is mended or outdated again since.
    #[wasm_bindgen(js_name = insertRebaked)]
    pub fn insert_rebaked(&mut self, index: u32, stamp: f64, bytes: Vec<u8>) -> Answer {
        let (World { game, .. }, stamp) = (opened(self.world_mut())?, stamp as u64);
        if game.sight().outdated_tiles().contains(&(index, stamp))
            && game.insert_rebaked(index, stamp, bytes)?
        {
            self.signals.pace.invalidate_sight();
        }
        Ok(())
    }
}

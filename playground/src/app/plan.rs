//! A flat level's picture.

use super::{App, opened};
use crate::page::Answer;
use crate::scene::Art;
use fogline::glam::Vec2;
use fogline::level::Rect;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// Lays rows of `width` RGBA pixels over a rectangle of the ground.
    #[wasm_bindgen(js_name = showArt)]
    pub fn show_art(&mut self, rgba: Vec<u8>, width: u32, x: f32, z: f32, far_x: f32, far_z: f32) -> Answer {
        let area = Rect { min: Vec2::new(x, z), max: Vec2::new(far_x, far_z) };
        self.set_art(Some(Art::new(rgba, width, area)?))
    }

    /// Takes the picture away.
    #[wasm_bindgen(js_name = hideArt)]
    pub fn hide_art(&mut self) -> Answer {
        self.set_art(None)
    }

    /// The arguments of [`show_art`](Self::show_art) for the picture that is shown, if any.
    pub fn art(&self) -> Option<Array> {
        let art = self.world()?.art()?;
        let Rect { min, max } = art.area();
        let head = [Uint8Array::from(art.rgba()).into(), art.size().x.into()];
        Some(head.into_iter().chain([min.x, min.y, max.x, max.y].map(JsValue::from)).collect())
    }

    fn set_art(&mut self, art: Option<Art>) -> Answer {
        opened(self.world_mut())?.set_art(art);
        self.signals.pace.invalidate_picture();
        Ok(())
    }
}

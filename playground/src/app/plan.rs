//! A flat level's picture and lines.

use super::{App, opened};
use crate::page::Answer;
use crate::parts::Parts;
use crate::scene::{Art, Pen, Segment};
use fogline::glam::Vec2;
use fogline::level::Rect;
use fogline::settings::to_value;
use js_sys::{Array, Uint8Array};
use serde_json::{Value, json};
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

    /// The level's lines, or only its doors.
    pub fn lines(&self, only_doors: bool) -> Answer<String> {
        let lines = opened(self.world())?.lines().filter(|line| !only_doors || line.open.is_some());
        Ok(serde_json::to_string(&lines.collect::<Vec<_>>())?)
    }

    /// The pens of the overlay that the level has a use for; `null` unless it is a plan.
    pub fn legend(&self) -> String {
        let Some(world) = self.world().filter(|world| world.is_plan()) else {
            return Value::Null.to_string();
        };
        let has_squares = Parts::of(world.level()).properties().square.is_some();
        // Both states of a door are listed if either is there, so that the legend gives none away.
        let is_used = |pen: &Pen| {
            let draws = |&segment: &Segment| {
                [false, true].iter().any(|&open| Pen::of(&Segment { open, ..segment }) == *pen)
            };
            *pen == Pen::WALL && has_squares || world.segments().iter().any(draws)
        };
        let key = |Pen { label, color, width, dashed }| json!({ "label": label, "color": format!("#{color:06x}"), "width": to_value(&width), "dashed": dashed });
        Pen::ALL.into_iter().filter(is_used).map(key).collect::<Value>().to_string()
    }

    fn set_art(&mut self, art: Option<Art>) -> Answer {
        opened(self.world_mut())?.set_art(art);
        let keys = self.suit()?;
        self.signals.refitted(&keys);
        Ok(())
    }
}

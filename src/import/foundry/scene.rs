//! A Foundry scene as it is exported. Version 10 gathered many keys into objects, and both forms are read.

use crate::import::json::{List, Number, Text};
use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

/// Foundry's defaults: pixels and feet in a square, and the share of the picture that is added on each side.
const SQUARE_PIXELS: f64 = 100.0;
const SQUARE_DISTANCE: f64 = 5.0;
const PADDING: f64 = 0.25;

/// Positions are pixels from the corner of the padding.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Scene {
    pub width: Number,
    pub height: Number,
    padding: Option<Number>,
    /// The pixels in a square, or an object that has them as `size`.
    grid: Value,
    grid_distance: Number,
    shift_x: Number,
    shift_y: Number,
    img: Text,
    background: Option<Texture>,
    pub background_color: Text,
    flags: Value,
    pub walls: List<Wall>,
    pub lights: List<Lamp>,
    pub tiles: List<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Texture {
    pub src: Text,
    offset_x: Number,
    offset_y: Number,
    pub scale_x: Number,
    pub scale_y: Number,
}

#[derive(Deserialize)]
pub(super) struct Wall {
    #[serde(default, rename = "_id")]
    pub id: Text,
    pub c: [Number; 4],
    pub sight: Option<Number>,
    /// What `sight` was before version 9.
    pub sense: Option<Number>,
    #[serde(default)]
    pub dir: Number,
    #[serde(default)]
    pub door: Number,
    /// The door's state.
    #[serde(default)]
    pub ds: Number,
    pub threshold: Option<Threshold>,
    pub flags: Option<WallFlags>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Threshold {
    pub sight: Number,
}

/// What the Wall Height module adds, under its new name and its old.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WallFlags {
    #[serde(rename = "wall-height")]
    new: Value,
    #[serde(rename = "wallHeight")]
    old: Value,
}

impl WallFlags {
    pub fn has_heights(&self) -> bool {
        [&self.new, &self.old].into_iter().flat_map(Value::as_object).flatten().any(|(_, it)| it.is_number())
    }
}

/// Radii are in the scene's units, such as feet.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Lamp {
    pub x: Number,
    pub y: Number,
    pub hidden: Number,
    pub dim: Number,
    pub bright: Number,
    /// It sheds darkness.
    pub negative: Number,
    /// Has the three above since version 9.
    pub config: Option<Box<Lamp>>,
}

/// A picture that is laid on the scene.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub x: Number,
    pub y: Number,
    pub width: Number,
    pub height: Number,
    pub rotation: Number,
    pub alpha: Option<Number>,
    pub hidden: Number,
    pub overhead: Number,
    pub elevation: Number,
    pub img: Text,
    pub texture: Option<Texture>,
}

fn number(value: &Value) -> Option<f64> {
    Number::try_from(value.clone()).ok().filter(|_| !value.is_null()).map(|number| number.0)
}

impl Scene {
    pub fn square_pixels(&self) -> f64 {
        number(self.grid.get("size").unwrap_or(&self.grid)).unwrap_or(SQUARE_PIXELS)
    }

    pub fn square_distance(&self) -> f64 {
        let stated = number(&self.grid["distance"]).unwrap_or(self.grid_distance.0);
        if stated > 0.0 { stated } else { SQUARE_DISTANCE }
    }

    pub fn picture(&self) -> &str {
        self.background.as_ref().map(|it| &*it.src).filter(|src| !src.is_empty()).unwrap_or(&self.img)
    }

    /// Where the picture's top left corner is.
    pub fn corner(&self) -> DVec2 {
        let offset = self.background.as_ref().map(|it| DVec2::new(it.offset_x.0, it.offset_y.0));
        let shift = offset.filter(|&offset| offset != DVec2::ZERO);
        self.padding() - shift.unwrap_or(DVec2::new(self.shift_x.0, self.shift_y.0))
    }

    /// Foundry rounds the padding up to whole squares, or whole rows and columns of hexagons.
    fn padding(&self) -> DVec2 {
        let wanted = self.padding.map_or(PADDING, |it| it.0) * DVec2::new(self.width.0, self.height.0);
        // It multiplies by the reciprocal, and at a whole number a division can round the other way.
        let steps = |stride: DVec2| (wanted * stride.recip()).ceil();
        let size = self.square_pixels();
        // Before version 10, and in scenes that date from then, hexagons are padded as squares are.
        let is_legacy = number(&self.flags["core"]["legacyHex"]).is_some_and(|flag| flag != 0.0);
        // The axis along which hexagons interlock: types 2 and 3 are in rows, and 4 and 5 in columns.
        let across = match number(&self.grid["type"]).filter(|_| !is_legacy).map(|kind| kind as u32) {
            Some(2 | 3) => 1,
            Some(4 | 5) => 0,
            _ => return steps(DVec2::splat(size)) * size,
        };
        let mut stride = DVec2::splat(size);
        stride[across] = 0.75 * (2.0 * size / 3.0_f64.sqrt());
        let mut steps = steps(stride);
        steps[1 - across] += steps[across] % 2.0 / 2.0;
        steps * stride
    }
}

//! An LDtk project and its levels, as they are saved. Lengths are in pixels.

use crate::import::json::{List, Number, Point, Text};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// A project, or one of its worlds. Only the level that is wanted is parsed in full.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project<'a> {
    pub identifier: Text,
    pub default_grid_size: Number,
    pub defs: Definitions,
    #[serde(borrow)]
    pub levels: List<&'a RawValue>,
    #[serde(borrow)]
    pub worlds: List<Project<'a>>,
    /// A level's own file has these in place of all the above.
    pub layer_instances: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: List<Definition>,
    pub entities: List<Definition>,
    pub tilesets: List<Definition>,
}

/// Of a level, a layer, a value, a group of values, an entity, a field or a tileset: they share their keys.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definition {
    pub identifier: Text,
    pub iid: Text,
    pub uid: Number,
    pub int_grid_values: List<Definition>,
    pub int_grid_values_groups: List<Definition>,
    /// Early versions count a value by its place in the list.
    pub value: Option<Number>,
    pub group_uid: Number,
    pub field_defs: List<Definition>,
    pub editor_display_mode: Text,
    pub tile_grid_size: Number,
}

pub(super) fn by_uid(definitions: &[Definition], uid: Number) -> Option<&Definition> {
    definitions.iter().find(|definition| definition.uid == uid)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub px_wid: Number,
    pub px_hei: Number,
    #[serde(rename = "__bgColor")]
    pub colour: Text,
    pub bg_rel_path: Text,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Text,
    /// From top to bottom. There are none if they are in the external file.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub top_left_px: Point,
    pub scale: Point,
    pub crop_rect: [Number; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: Text,
    #[serde(rename = "__cWid")]
    pub columns: Number,
    #[serde(rename = "__cHei")]
    pub rows: Number,
    #[serde(rename = "__gridSize")]
    pub grid_size: Number,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Number>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Number,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset_path: Text,
    pub layer_def_uid: Number,
    pub visible: Option<Number>,
    pub int_grid_csv: List<Number>,
    /// What there was before LDtk 0.8.
    pub int_grid: List<OldValue>,
    pub auto_layer_tiles: List<Tile>,
    pub grid_tiles: List<Tile>,
    pub entity_instances: List<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub coord_id: Number,
    /// One less than the value.
    pub v: Number,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub px: Point,
    pub src: Point,
    /// Bit 0 mirrors it along x, and bit 1 along y.
    pub f: Number,
    /// Its opacity.
    pub a: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: Text,
    #[serde(rename = "__tags")]
    pub tags: List<Text>,
    /// The share of its size that lies before `px`.
    #[serde(rename = "__pivot")]
    pub pivot: Point,
    pub iid: Text,
    pub def_uid: Number,
    pub px: Point,
    pub width: Option<Number>,
    pub height: Option<Number>,
    pub field_instances: List<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: Text,
    #[serde(rename = "__value")]
    pub value: Value,
}

impl Layer {
    pub fn offset(&self) -> glam::Vec2 {
        self.offset_x.with(self.offset_y)
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.auto_layer_tiles.iter().chain(&*self.grid_tiles)
    }
}

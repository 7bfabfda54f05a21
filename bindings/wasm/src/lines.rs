//! A level's lines and lights as JSON. js/lines.js of the npm package has checked the type of each field.

use crate::Result;
use fogline::glam::Vec2;
use fogline::level::{Light, Line, LineKind};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

/// What is left out has its default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LineRecord {
    kind: String,
    points: Vec<Vec2>,
    #[serde(skip_serializing_if = "String::is_empty")]
    id: String,
    open: bool,
    solid: bool,
    one_way: bool,
    bottom: Option<f32>,
    height: Option<f32>,
    sill: Option<f32>,
    lintel: Option<f32>,
}

impl LineRecord {
    fn into_line(self, kind: LineKind, wall_height: f32) -> Line {
        let mut line = Line::new(kind, self.points);
        (line.id, line.open, line.solid, line.one_way) = (self.id, self.open, self.solid, self.one_way);
        line.bottom = self.bottom.unwrap_or(line.bottom);
        line.height = self.height.unwrap_or(wall_height);
        line.sill = self.sill.unwrap_or(line.sill);
        line.lintel = self.lintel.unwrap_or(line.lintel);
        line
    }
}

impl From<Line> for LineRecord {
    fn from(line: Line) -> Self {
        let Line { kind, points, id, open, solid, one_way, .. } = line;
        let [bottom, height, sill, lintel] = [line.bottom, line.height, line.sill, line.lintel].map(Some);
        Self { kind: kind.name().into(), points, id, open, solid, one_way, bottom, height, sill, lintel }
    }
}

/// The lines of a JSON array. One without a height gets `wall_height`.
pub fn read(json: &str, wall_height: f32) -> fogline::Result<Vec<Line>> {
    let invalid = fogline::Error::Invalid;
    let records: Vec<LineRecord> =
        serde_json::from_str(json).map_err(|cause| invalid(format!("lines: {cause}")))?;
    let line = |(index, record): (usize, LineRecord)| {
        let kind = record.kind.parse().map_err(|cause| invalid(format!("line {index}: {cause}")))?;
        Ok(record.into_line(kind, wall_height))
    };
    records.into_iter().enumerate().map(line).collect()
}

/// `lines` as a JSON array.
pub fn write(lines: Vec<Line>) -> Result<String> {
    serde_json::to_string(&Vec::from_iter(lines.into_iter().map(LineRecord::from))).map_err(JsError::from)
}

#[derive(Serialize)]
struct LightRecord {
    id: u64,
    x: f32,
    z: f32,
    range: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    elevation: Option<f32>,
}

/// `lights` as a JSON array.
pub fn write_lights(lights: &[Light]) -> Result<String> {
    let record = |&Light { id, position, range, elevation, .. }: &Light| LightRecord {
        id,
        x: position.x,
        z: position.y,
        range,
        elevation,
    };
    serde_json::to_string(&Vec::from_iter(lights.iter().map(record))).map_err(JsError::from)
}

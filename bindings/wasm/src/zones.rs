//! Brush and forest as JSON.

use crate::Result;
use fogline::glam::Vec2;
use fogline::level::Zone;
use serde::Serialize;

#[derive(Serialize)]
struct ZoneRecord<'a> {
    id: u64,
    kind: &'a str,
    points: &'a [Vec2],
    height: f32,
    depth: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    elevation: Option<f32>,
}

impl<'a> From<&'a Zone> for ZoneRecord<'a> {
    fn from(zone: &'a Zone) -> Self {
        let &Zone { id, kind, height, depth, elevation, .. } = zone;
        Self { id, kind: kind.name(), points: &zone.points, height, depth, elevation }
    }
}

/// `zones` as a JSON array.
pub fn write<'a>(zones: impl IntoIterator<Item = &'a Zone>) -> Result<String> {
    Ok(serde_json::to_string(&Vec::from_iter(zones.into_iter().map(ZoneRecord::from)))?)
}

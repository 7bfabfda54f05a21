//! Zones, lights and bodies, as links and the page's API hold them.

use super::spot::Spot;
use fogline::Error;
use fogline::glam::Vec2;
use fogline::level::{Light, Zone};
use fogline::rules::Body;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Brush or forest. The fields are those of [`Zone`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are documented there")]
pub struct ZoneSpec {
    pub id: u64,
    pub kind: String,
    pub points: Vec<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elevation: Option<f32>,
}

impl From<&Zone> for ZoneSpec {
    fn from(zone: &Zone) -> Self {
        let usual = Zone::new(zone.id, zone.kind, []);
        Self {
            id: zone.id,
            kind: zone.kind.name().into(),
            points: zone.points.iter().map(Vec2::to_array).collect(),
            height: (zone.height != usual.height).then_some(zone.height),
            depth: (zone.depth != usual.depth).then_some(zone.depth),
            elevation: zone.elevation,
        }
    }
}

impl TryFrom<&ZoneSpec> for Zone {
    type Error = Error;

    fn try_from(spec: &ZoneSpec) -> Result<Self, Error> {
        let kind = spec.kind.parse().map_err(|cause| Error::Invalid(format!("zone {}: {cause}", spec.id)))?;
        let mut zone = Self::new(spec.id, kind, spec.points.iter().copied().map(Vec2::from));
        zone.height = spec.height.unwrap_or(zone.height);
        zone.depth = spec.depth.unwrap_or(zone.depth);
        zone.elevation = spec.elevation;
        Ok(zone)
    }
}

/// A lamp. The fields are those of [`Light`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are documented there")]
pub struct LightSpec {
    pub id: u64,
    pub x: f32,
    pub z: f32,
    pub range: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elevation: Option<f32>,
}

impl From<&Light> for LightSpec {
    fn from(&Light { id, position, range, elevation, .. }: &Light) -> Self {
        Self { id, x: position.x, z: position.y, range, elevation }
    }
}

impl From<&LightSpec> for Light {
    fn from(spec: &LightSpec) -> Self {
        let mut light = Self::new(spec.id, Vec2::new(spec.x, spec.z), spec.range);
        light.elevation = spec.elevation;
        light
    }
}

impl From<&Light> for Spot {
    fn from(light: &Light) -> Self {
        Self { xz: light.position, elevation: light.elevation }
    }
}

/// A unit's [`Body`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum BodySpec {
    /// A box's id.
    Box(u64),
    /// An object's name.
    Object(String),
}

impl TryFrom<Value> for BodySpec {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(name) if !name.is_empty() => Ok(Self::Object(name)),
            _ => value.as_u64().map(Self::Box).ok_or("body: expected a blocker's id or an object's name"),
        }
    }
}

impl From<BodySpec> for Body {
    fn from(spec: BodySpec) -> Self {
        match spec {
            BodySpec::Box(id) => Self::Blocker(id),
            BodySpec::Object(name) => Self::Object(name),
        }
    }
}

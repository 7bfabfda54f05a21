//! JSON as map editors, converters and people write it.

use super::text;
use crate::{Error, Result};
use glam::{DVec2, Vec2};
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// A finite number, in quotes or not. `true` is 1, and `false` and `null` are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Number(pub f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = match &value {
            Value::Null => Some(0.0),
            Value::Bool(is_set) => Some(f64::from(*is_set)),
            Value::String(text) => return text.parse(),
            _ => value.as_f64(),
        };
        number.map(Self).ok_or_else(|| format!("{:.20} is not a number", value.to_string()))
    }
}

impl std::str::FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let flag = || text.trim().to_lowercase().parse::<bool>().ok().map(f64::from);
        number.or_else(flag).map(Self).ok_or_else(|| format!("\"{text:.20}\" is not a number"))
    }
}

impl Number {
    pub fn is_set(self) -> bool {
        self.0 != 0.0
    }

    pub fn f32(self) -> f32 {
        self.0 as f32
    }

    pub fn u32(self) -> u32 {
        self.0 as u32
    }

    pub fn with(self, y: Self) -> Vec2 {
        Vec2::new(self.f32(), y.f32())
    }
}

/// `{"x": 1, "y": 2}` or `[1, 2]`.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    pub x: Number,
    pub y: Number,
}

impl Point {
    pub fn exact(self) -> DVec2 {
        DVec2::new(self.x.0, self.y.0)
    }

    pub fn vec2(self) -> Vec2 {
        self.x.with(self.y)
    }
}

/// Any value as text. `null` is empty.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Text(pub String);

impl From<Value> for Text {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        })
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// An array. `null` is an empty one.
#[derive(Clone, Deserialize)]
#[serde(from = "Option<Vec<T>>")]
pub(super) struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> From<Option<Vec<T>>> for List<T> {
    fn from(items: Option<Vec<T>>) -> Self {
        Self(items.unwrap_or_default())
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// `what` names the kind of file in a refusal.
pub(super) fn parse<'a, T: Deserialize<'a>>(what: &str, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| damaged(what, cause))
}

pub(super) fn damaged(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the {what} is damaged or cut short: {:.300}", cause.to_string()))
}

/// The keys of the outermost object, as far as it can be read.
pub(super) fn top_keys(bytes: &[u8]) -> Vec<String> {
    /// More than any map has.
    const MOST_KEYS: usize = 256;
    struct Keys<'a>(&'a mut Vec<String>);
    impl<'de> de::Visitor<'de> for Keys<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut pairs: A) -> Result<(), A::Error> {
            while let Some(key) = pairs.next_key()?.filter(|_| self.0.len() < MOST_KEYS) {
                self.0.push(key);
                pairs.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }
    let mut keys = Vec::new();
    // The format's own reader says what is wrong with the rest.
    _ = serde_json::Deserializer::from_str(&text::decode(bytes)).deserialize_map(Keys(&mut keys));
    keys
}

//! The machinery that derives checking, JSON and the panel's controls from one declaration.

use crate::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Describes one option, for panels, URLs and command lines.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// The name in JSON and URLs, in camelCase.
    pub key: String,
    /// A short name for a control.
    pub label: &'static str,
    /// The folder of the panel that it belongs in; empty for the top.
    pub group: &'static str,
    /// One line of explanation.
    pub help: &'static str,
    /// The value when none is given. `null` means that it follows from the level.
    pub default: Value,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: Kind,
}

/// The values that an option takes.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum Kind {
    /// A number from `min` to `max`.
    Number { min: f64, max: f64, unit: &'static str },
    /// A whole number from `min` to `max`.
    Integer { min: i64, max: i64 },
    /// `true` or `false`.
    Switch,
    /// One of a few words.
    Choice { choices: &'static [&'static str] },
    /// An sRGB colour, written `#rrggbb`.
    Color,
    /// Anything that the option's type parses.
    Text,
}

impl Kind {
    /// A number from `min` to `max`, in `unit`.
    pub const fn number(min: f64, max: f64, unit: &'static str) -> Self {
        Self::Number { min, max, unit }
    }

    /// A whole number from `min` to `max`.
    pub const fn integer(min: i64, max: i64) -> Self {
        Self::Integer { min, max }
    }

    /// One of `choices`.
    pub const fn choice(choices: &'static [&'static str]) -> Self {
        Self::Choice { choices }
    }

    /// Says what is expected, if `value` is not that.
    fn refusal(&self, value: &Value) -> Option<String> {
        // Options are held as f32, so a bound must pass after that rounding too.
        let within = |min: f64, max: f64| {
            value.as_f64().is_some_and(|v| (min as f32..=max as f32).contains(&(v as f32)))
        };
        match *self {
            Self::Number { min, max, unit } if !within(min, max) => {
                Some(format!("a number from {min} to {max} {unit}").trim_end().into())
            }
            Self::Integer { min, max } if !value.as_i64().is_some_and(|v| (min..=max).contains(&v)) => {
                Some(format!("a whole number from {min} to {max}"))
            }
            Self::Switch if !value.is_boolean() => Some("true or false".into()),
            Self::Choice { choices } if !value.as_str().is_some_and(|v| choices.contains(&v)) => {
                Some(format!("one of {}", choices.join(", ")))
            }
            _ => None,
        }
    }
}

impl Field {
    #[doc(hidden)]
    pub fn new(name: &str, [group, label, help]: [&'static str; 3], default: Value, kind: Kind) -> Self {
        let mut words = name.split('_');
        let mut key = words.next().unwrap_or_default().to_owned();
        for word in words {
            key += &word[..1].to_uppercase();
            key += &word[1..];
        }
        Self { key, label, group, help: help.trim(), default, kind }
    }

    fn check(&self, value: &Value) -> Result<()> {
        let unset = value.is_null() && self.default.is_null();
        match self.kind.refusal(value).filter(|_| !unset) {
            Some(expected) => {
                let shown: String = match value {
                    Value::Null => "NaN, infinity or null".into(),
                    _ => value.to_string().chars().take(40).collect(),
                };
                Err(Error::option(&self.key, format!("expected {expected}, got {shown}")))
            }
            None => Ok(()),
        }
    }
}

/// `value` as JSON, by way of text so that an f32 such as 0.1 stays 0.1.
#[doc(hidden)]
pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

/// A set of options that can be listed, checked and set by name.
pub trait Options: Serialize + DeserializeOwned + Default + PartialEq {
    /// Every option, in the order that a panel shows them.
    fn fields() -> Vec<Field>;

    /// Every option's value, as a JSON object.
    fn values(&self) -> Value {
        to_value(self)
    }

    /// Sets the option `key`. A refusal changes nothing.
    fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let fields = Self::fields();
        let field = fields.iter().find(|field| field.key == key);
        field.ok_or_else(|| Error::option(key, "there is no such option"))?.check(&value)?;
        let mut values = self.values();
        values[key] = value;
        *self = serde_json::from_value(values).map_err(|cause| Error::option(key, cause.to_string()))?;
        Ok(())
    }

    /// Checks that every option is within its range.
    fn validate(&self) -> Result<()> {
        let values = self.values();
        let fields = Self::fields();
        fields.iter().try_for_each(|field| field.check(&values[&field.key]))?;
        // JSON writes NaN and infinity as null, which an optional number would pass as unset.
        if Self::deserialize(&values).is_ok_and(|back| back == *self) {
            return Ok(());
        }
        let unset = fields.iter().map(|field| field.key.as_str()).filter(|&key| values[key].is_null());
        Err(Error::option(&unset.collect::<Vec<_>>().join(" or "), "expected a number, got NaN or infinity"))
    }
}

/// Declares a struct of options and implements [`Options`] for it.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $(#[doc = $help:literal] $field:ident: $type:ty = $default:expr, $kind:expr, $group:literal / $label:literal;)*
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, ::serde::Serialize, ::serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        #[non_exhaustive]
        $vis struct $name {
            $(#[doc = $help] pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::settings::Options for $name {
            fn fields() -> Vec<$crate::settings::Field> {
                let defaults = Self::default();
                vec![$($crate::settings::Field::new(
                    stringify!($field),
                    [$group, $label, $help],
                    $crate::settings::to_value(&defaults.$field),
                    $kind,
                ),)*]
            }
        }
    };
}

/// Declares an enum whose variants are written as words, listed in `NAMES`.
#[doc(hidden)]
#[macro_export]
macro_rules! choices {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, ::serde::Serialize, ::serde::Deserialize)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word for each variant.
            pub const NAMES: &'static [&'static str] = &[$($word,)*];

            /// The word for this variant.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

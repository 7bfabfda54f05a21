//! Refusals of numbers that a host gives.

use crate::level::Position;
use crate::{Error, Result, limits};

/// The largest range, radius or height, in metres.
pub(super) const FARTHEST: f32 = 2000.0;

/// No match counts this high, so a count in a save that does is damaged.
pub(super) const COUNTS: u64 = 1 << 52;

pub(super) fn check_position(Position { xz, elevation }: Position) -> Result<()> {
    [("x", xz.x), ("z", xz.y), ("elevation", elevation.unwrap_or_default())]
        .into_iter()
        .try_for_each(|(name, value)| check_range(name, value, -limits::COORDINATE, limits::COORDINATE))
}

pub(super) fn check_range(name: &str, value: f32, min: f32, max: f32) -> Result<()> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let expected = match (min == f32::MIN, max == f32::MAX) {
        (true, true) => "a finite number".into(),
        (false, true) => format!("a finite number from {min}"),
        _ => format!("a number from {min} to {max}"),
    };
    Err(Error::option(name, format!("expected {expected}, got {value}")))
}

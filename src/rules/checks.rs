//! Refusals of numbers that a host gives.

use crate::{Error, Result, limits};
use glam::Vec2;

/// The largest range, radius or height, in metres.
pub(super) const FARTHEST: f32 = 2000.0;

pub(super) fn check_position(position: Vec2) -> Result<()> {
    check_range("x", position.x, -limits::COORDINATE, limits::COORDINATE)?;
    check_range("z", position.y, -limits::COORDINATE, limits::COORDINATE)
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

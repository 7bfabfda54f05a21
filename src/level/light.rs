//! Lamps, torches and fires.

use crate::{Error, Result, limits};
use glam::Vec2;

/// A source of light.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Any number that no other light has.
    pub id: u64,
    /// Its (x, z).
    pub position: Vec2,
    /// Metres that it reaches, measured along the ground.
    pub range: f32,
    /// World Y of the floor that it stands on; the ground if `None`.
    pub elevation: Option<f32>,
}

impl Light {
    /// A light on the ground.
    pub fn new(id: u64, position: Vec2, range: f32) -> Self {
        Self { id, position, range, elevation: None }
    }

    /// Refuses too many lights, one that is not all numbers, and two with one id.
    pub(crate) fn check_all(lights: &[Self]) -> Result<()> {
        limits::check("lights", lights.len() as u64, limits::LIGHTS)?;
        let (limit, mut ids) = (limits::COORDINATE, std::collections::HashSet::new());
        for &Self { id, position, range, elevation } in lights {
            let fault =
                if ![position.x, position.y, elevation.unwrap_or(0.0)].iter().all(|it| it.abs() <= limit) {
                    format!("is not within {limit} m of the origin")
                } else if !(0.0..=limit).contains(&range) {
                    format!("has a range of {range} m: expected 0 to {limit}")
                } else if !ids.insert(id) {
                    "is given twice".into()
                } else {
                    continue;
                };
            return Err(Error::invalid(format!("the light {id} {fault}")));
        }
        Ok(())
    }
}

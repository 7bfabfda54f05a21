//! A level as an occluder.

use super::Shape;
use crate::level::Rect;
use crate::{Level, Result};

impl Shape {
    /// What stands over `area` of a level, in world space and with no spots. Take in the cameras,
    /// the subjects and what may shade them. Where that is over 300,000 height samples, it uses
    /// every second or third, and so on.
    ///
    /// # Errors
    /// If that part has over [`Shape::MAX_TRIANGLES`].
    pub fn of_level(level: &Level, area: Rect) -> Result<Self> {
        let mesh = level.triangulate(area, Some(Self::MAX_TRIANGLES));
        Self::builder(&mesh.positions, &mesh.triangles).spots(0).build()
    }
}

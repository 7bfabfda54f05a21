//! A zone as it is drawn.

use super::spot::Spot;
use crate::modelling::scan::Trapezoid;
use crate::scene::Prop;
use fogline::glam::Vec3;
use fogline::level::{Rect, ZoneKind};

pub struct Patch {
    pub kind: ZoneKind,
    /// Around its outline.
    pub area: Rect,
    pub plants: Vec<Prop>,
    /// Its outline on its floor, in short pieces.
    pub rim: Vec<[Vec3; 2]>,
    pub inside: Vec<Trapezoid>,
    /// Spots on either side of its outline.
    pub verge: Vec<Spot>,
}

//! Brush and forest: ground that hides units with no wall.

use super::polygon::Polygon;
use crate::{Error, Result, limits};
use glam::Vec2;

/// Metres, unless a zone says otherwise.
const BRUSH_HEIGHT: f32 = 2.0;
const FOREST_HEIGHT: f32 = 8.0;
const FOREST_DEPTH: f32 = 4.0;

/// How a [`Zone`] hides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZoneKind {
    /// A unit in it is hidden from viewers outside, and sees out as usual. Brush zones that touch are one. An eye more
    /// than 3 m above its height sees in.
    Brush,
    /// Sight can cross it for its depth in all, up to its height. One sees into it, and not through it.
    Forest,
}

impl ZoneKind {
    const ALL: [Self; 2] = [Self::Brush, Self::Forest];

    /// As scripts and files write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brush => "brush",
            Self::Forest => "forest",
        }
    }

    /// The kind that files and C number as `number`: its place in this list, from 0.
    #[doc(hidden)]
    pub fn of_number(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }
}

impl std::str::FromStr for ZoneKind {
    type Err = Error;

    /// Takes a [name](Self::name), in any case.
    fn from_str(text: &str) -> Result<Self> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text.trim()));
        kind.ok_or_else(|| {
            Error::invalid(format!("{text:.40?} is no kind of zone: expected brush or forest"))
        })
    }
}

/// A patch of brush or forest.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Any number that no other zone has.
    pub id: u64,
    /// How it hides.
    pub kind: ZoneKind,
    /// Its outline as (x, z), either way round. The last point is joined to the first, and no edges may cross.
    pub points: Vec<Vec2>,
    /// Metres from its foot to its top.
    pub height: f32,
    /// Metres of a forest that sight can cross.
    pub depth: f32,
    /// World Y of the floor that it stands on. Without it, it follows the ground.
    pub elevation: Option<f32>,
}

impl Zone {
    /// Brush 2 m high, or forest that is 8 m high and can be seen 4 m into, on the ground.
    pub fn new(id: u64, kind: ZoneKind, points: impl IntoIterator<Item = Vec2>) -> Self {
        let height = if kind == ZoneKind::Brush { BRUSH_HEIGHT } else { FOREST_HEIGHT };
        Self { id, kind, points: points.into_iter().collect(), height, depth: FOREST_DEPTH, elevation: None }
    }

    /// What is wrong with it, if anything.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<String> {
        let (Self { points, height, depth, elevation, .. }, limit) = (self, limits::COORDINATE);
        let is_sound = |metres: f32| metres.abs() <= limit;
        let is_in_line = || {
            let other = points.iter().find(|&&point| point != points[0]).unwrap_or(&points[0]);
            points.iter().all(|point| (other - points[0]).perp_dot(point - points[0]) == 0.0)
        };
        Some(if !(3..=limits::ZONE_POINTS).contains(&(points.len() as u64)) {
            format!("it has {} points: expected 3 to {}", points.len(), limits::ZONE_POINTS)
        } else if let Some(point) = points.iter().find(|it| !is_sound(it.x) || !is_sound(it.y)) {
            format!("the point {point} is not within {limit} m of the origin")
        } else if let Some(elevation) = elevation.filter(|&y| !is_sound(y)) {
            format!("the elevation {elevation} is not within {limit} m of the origin")
        } else if !is_sound(*height) || *height <= 0.0 {
            format!("its height is {height} m: expected more than 0")
        } else if !is_sound(*depth) || *depth < 0.0 {
            format!("its depth is {depth} m: expected 0 or more")
        } else if is_in_line() {
            "its points lie in one line, so it has no area".into()
        } else {
            format!("its outline crosses itself near {}", Polygon::new(points).knot()?)
        })
    }

    /// Refuses too many zones, a faulty one, and two with one id. Those that `is_checked` are known to be sound.
    pub(crate) fn check_all(zones: &[Self], is_checked: impl Fn(usize) -> bool) -> Result<()> {
        limits::check("zones", zones.len() as u64, limits::ZONES)?;
        let points = zones.iter().map(|zone| zone.points.len() as u64).sum();
        limits::check("points of zones", points, limits::ALL_ZONE_POINTS)?;
        let mut ids = std::collections::HashSet::with_capacity(zones.len());
        for (index, zone) in zones.iter().enumerate() {
            let is_repeated = (!ids.insert(zone.id)).then(|| "another zone has that id".into());
            if let Some(fault) = is_repeated.or_else(|| if is_checked(index) { None } else { zone.fault() }) {
                return Err(Error::invalid(format!("zone {}: {fault}", zone.id)));
            }
        }
        Ok(())
    }
}

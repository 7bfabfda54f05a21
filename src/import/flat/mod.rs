//! Flat maps. Each format is read into a [`Flat`], in squares, and that is placed in the world.

mod clip;
pub(super) mod collage;
pub(super) mod names;
pub(super) mod place;
pub(super) mod screen;
pub(super) mod zones;

use super::art::Art;
use super::grid::Grid;
use super::options::LevelOptions;
use super::raster::check_grid;
use crate::level::{Light, Line, LineKind, Rect, Zone};
use crate::{Error, Result, limits};
use glam::Vec2;

/// A map as its author drew it. Right is +X and down is +Z, in squares, and heights are in metres.
pub(super) struct Flat {
    pub area: Rect,
    /// Walls on squares, which cover `area`.
    pub tiles: Option<Grid>,
    pub lines: Vec<Line>,
    pub lights: Vec<Light>,
    zones: Vec<DrawnZone>,
    pub art: Option<Art>,
    /// From squares to the pixels of the editor that it was made in, if the file says.
    pub to_pixels: Option<glam::Affine2>,
    wall_height: f32,
    /// In all of `lines`.
    points: u64,
    /// Lines, lights and zones that lie wholly outside `area`, and so were left out.
    outside: usize,
}

/// A zone in squares, and what a warning calls it.
struct DrawnZone {
    what: String,
    zone: Zone,
}

impl Flat {
    pub fn new(size: Vec2, options: &LevelOptions) -> Result<Self> {
        if !size.cmpgt(Vec2::ZERO).all() {
            return Err(Error::invalid(format!("the map is empty: {} × {} squares", size.x, size.y)));
        }
        check_grid(size.x.ceil() as u64, size.y.ceil() as u64)?;
        Ok(Self::over(Vec2::ZERO, size, options))
    }

    pub fn of_grid(grid: Grid, options: &LevelOptions) -> Self {
        let (corner, size) = (grid.corner, grid.size());
        Self { tiles: Some(grid), ..Self::over(corner, size, options) }
    }

    /// For a size that has been checked.
    pub fn over(corner: Vec2, size: Vec2, options: &LevelOptions) -> Self {
        let area = Rect { min: corner, max: corner + size };
        let (lines, lights, wall_height) = (Vec::new(), Vec::new(), options.wall_height);
        Self {
            area,
            tiles: None,
            lines,
            lights,
            zones: Vec::new(),
            art: None,
            to_pixels: None,
            wall_height,
            points: 0,
            outside: 0,
        }
    }

    pub fn set_square_pixels(&mut self, pixels: f32) {
        self.to_pixels = Some(glam::Affine2::from_scale(Vec2::splat(pixels)));
    }

    /// A line as high as this map's walls, to change and then [`add`](Self::add).
    pub fn line(&self, kind: LineKind, points: Vec<Vec2>) -> Line {
        let mut line = Line::new(kind, points);
        line.height = self.wall_height;
        line
    }

    /// Adds what of `line` lies on the map. One with no length or no height blocks nothing.
    pub fn add(&mut self, mut line: Line) -> Result<()> {
        let mut points = std::mem::take(&mut line.points);
        points.dedup();
        if !points.iter().all(|point| point.is_finite()) {
            return Err(Error::invalid("a wall has a point that is too far away to be a number"));
        } else if points.len() < 2 || line.height <= line.bottom {
            return Ok(());
        }
        // A ring repeats its first point, and needs three corners to have an inside.
        line.solid &= points.len() > 3;
        let pieces = match line.solid {
            true => clip::shape(points, self.area).into_iter().collect(),
            false => clip::polyline(&points, self.area),
        };
        self.outside += usize::from(pieces.is_empty());
        for points in pieces {
            self.points += points.len() as u64;
            self.lines.push(Line { points, ..line.clone() });
        }
        limits::check("points of walls", self.points, limits::LINE_POINTS)
    }

    /// Its id is `index`, its place in the file. One with no range lights nothing.
    pub fn add_light(&mut self, index: usize, position: Vec2, range: f32) {
        if !self.area.contains(position) {
            self.outside += 1;
        } else if range > 0.0 {
            // No light needs to reach farther than across the map.
            let range = range.min(self.area.min.distance(self.area.max).max(limits::GRID_SIDE as f32));
            self.lights.push(Light::new(index as u64, position, range));
        }
    }
}

/// The ring round the unit square.
pub(super) const UNIT_RING: [Vec2; 5] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];

/// The turn by `degrees` from +X towards +Z. Quarter turns are exact, and every platform gets the same bits.
pub(super) fn turn(degrees: f64) -> glam::Affine2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let axis = Vec2::new(cos as f32, sin as f32);
    let axis = if degrees % 90.0 == 0.0 { axis.round() } else { axis };
    glam::Affine2::from_cols(axis, axis.perp(), Vec2::ZERO)
}

/// From the unit square to the rectangle at `corner`.
pub(super) fn rectangle(corner: Vec2, size: Vec2) -> glam::Affine2 {
    glam::Affine2::from_cols(Vec2::X * size.x, Vec2::Y * size.y, corner)
}

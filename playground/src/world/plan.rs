//! A *plan* is a flat level that is shown from above, as a 2D game's: its picture, its lines and its doors.

use super::level_edit::LevelEdit;
use super::line_spec::LineSpec;
use super::simulation::World;
use crate::parts::{Overlaid, Parts, Properties};
use crate::scene::{Art, Camera, Lens, Segment};
use fogline::Result;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::LineKind;
use std::rc::Rc;

/// Degrees of pitch from which walls are an overlay.
const FROM_ABOVE: f32 = 78.0;
/// A unit is drawn at this share of its size, at which it fits a square.
const TOKEN: f32 = 0.55;
/// On a plan of fewer metres than this, boxes, smoke and marks shrink, down to this share of their size.
const ROOMY: f32 = 100.0;
const SMALLEST: f32 = 0.4;
/// Drawn points are rounded to millimetres, which keeps links short.
const PER_METRE: f32 = 1000.0;

impl World {
    /// Whether the level is flat, and not just a bare grid of walls.
    pub fn is_plan(&self) -> bool {
        let Properties { is_flat, square, .. } = Parts::of(self.log.unedited()).properties();
        is_flat && (self.art.is_some() || self.came_with_lines || square.is_none())
    }

    /// The picture that the ground shows.
    pub fn art(&self) -> Option<&Art> {
        self.art.as_deref()
    }

    /// Shows a picture on the ground, or none. Only level ground takes one.
    pub fn set_art(&mut self, art: Option<Art>) {
        self.art = art.filter(|_| Parts::of(self.level()).properties().is_flat).map(Rc::new);
        self.patches.take();
    }

    /// The size of boxes, smoke and marks over their usual one.
    pub(super) fn prop_scale(&self) -> f32 {
        let share = (self.level().bounds().extent().max_element() / ROOMY).clamp(SMALLEST, 1.0);
        self.stature() * if self.is_plan() { share } else { 1.0 }
    }

    /// The lens of `camera` on this level. Without `outlines`, walls stand up unless there is a picture.
    pub fn lens(&self, camera: Camera, aspect: f32, outlines: bool) -> Lens {
        let lens = Lens { cut: self.cut_above(camera.floor), ..camera.lens(aspect, self.level().bounds()) };
        let is_overlaid = self.art.is_some() || outlines && camera.pitch >= FROM_ABOVE;
        let overlaid = if is_overlaid { Overlaid::Walls } else { Overlaid::Nothing };
        if self.is_plan() { Lens { overlaid, unit_scale: camera.unit_scale(TOKEN), ..lens } } else { lens }
    }

    /// The level's lines, with each door as it really is.
    pub fn lines(&self) -> impl Iterator<Item = LineSpec> + '_ {
        self.lines.iter().map(LineSpec::from)
    }

    /// What stands of those.
    pub fn segments(&self) -> &[Segment] {
        self.nav.segments()
    }

    /// The whole of the door that a segment belongs to, as the viewpoint last saw it.
    pub fn known_door(&self, segment: usize) -> impl Iterator<Item = Segment> + '_ {
        let id = &self.lines[self.segments()[segment].line].id;
        let open = self.known_level().is_door_open(id) == Some(true);
        let is_leaf = move |it: &&Segment| it.kind == LineKind::Door && self.lines[it.line].id == *id;
        self.segments().iter().filter(is_leaf).map(move |&leaf| Segment { open, ..leaf })
    }

    /// Opens the door that a segment belongs to, or shuts it if it is open.
    pub fn swing_door(&mut self, segment: usize) -> Result<()> {
        let line = &self.lines[self.segments()[segment].line];
        self.edit_level(LevelEdit::SetDoor { id: line.id.clone(), open: !line.open }).map(drop)
    }

    /// Draws a wall, a door or a window.
    pub fn draw_line(&mut self, kind: LineKind, ends: [Vec2; 2]) -> Result<bool> {
        self.edit_level(match kind {
            LineKind::Door => LevelEdit::DrawDoor(ends),
            LineKind::Window => LevelEdit::DrawWindow(ends),
            _ => LevelEdit::DrawWall(ends),
        })
    }

    /// The point that a pen at `at` draws: the end of a line within `reach` metres, or else a point on such a
    /// line, or else the nearest of a grid. That has a `step` in metres, which is half a square by default.
    pub fn snap(&self, at: Vec2, reach: f32, step: Option<f32>) -> Vec2 {
        let (bounds, Properties { square, square_origin, .. }) =
            (self.level().bounds(), Parts::of(self.level()).properties());
        let origin = if square.is_some() { square_origin } else { bounds.min.xz() };
        let step = step.map_or(square.unwrap_or(Vec2::ONE) / 2.0, Vec2::splat);
        let on_grid =
            if step.min_element() > 0.0 { origin + ((at - origin) / step).round() * step } else { at };
        let on_grid = ((on_grid * PER_METRE).round() / PER_METRE).clamp(bounds.min.xz(), bounds.max.xz());

        let distance = |point: Vec2| point.distance(at);
        let near = || self.segments().iter().filter(|it| distance(it.nearest(at)) < reach);
        let end = near().flat_map(|it| it.ends).filter(|&end| distance(end) < reach);
        let line = || near().min_by(|a, b| distance(a.nearest(at)).total_cmp(&distance(b.nearest(at))));
        let on_line = |line: &Segment| {
            let foot = line.nearest(on_grid);
            if foot.distance(on_grid) * PER_METRE < 0.1 { on_grid } else { foot }
        };
        end.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .or_else(|| line().map(on_line))
            .unwrap_or(on_grid)
    }
}

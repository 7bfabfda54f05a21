//! The wall, door or window that is being drawn, click by click or by dragging.

use super::screen::Screen;
use crate::modelling::shapes::lift;
use crate::page::Signals;
use crate::scene::{Pen, Segment, Stroke};
use crate::settings::PageSettings;
use crate::world::World;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::LineKind;

/// Metres that a line has at least. A second click this near to the first ends a run of walls.
const SHORTEST: f32 = 0.02;
/// The width of the dots at its ends, in widths of a wall's stroke.
const DOT: f32 = 3.4;

/// Points are in x and z.
#[derive(Default)]
pub struct Sketch {
    /// Where the next line begins.
    start: Option<Vec2>,
    /// Where the pointer would draw.
    tip: Option<Vec2>,
    /// Where a press began, and whether it has become a drag.
    press: Option<(Vec2, bool)>,
    /// How far the pointer snaps to a line, in half heights of the picture.
    pub slack: f32,
    /// A key is held that turns snapping off.
    pub is_freehand: bool,
}

impl Sketch {
    /// Whether a line has its first end.
    pub fn is_begun(&self) -> bool {
        self.start.is_some()
    }

    /// Moves the tip to a point of the picture.
    pub fn aim(&mut self, world: &World, screen: &Screen, page: &PageSettings, at: Vec2) {
        let lens = screen.lens();
        let ground = if world.is_plan() {
            lens.ray(at).meet_plane(world.level().bounds().min.y)
        } else {
            world.ground_at(lens, at)
        };
        self.tip = ground.map(|ground| match self.is_freehand {
            true => world.snap(ground.xz(), 0.0, Some(0.0)),
            false => world.snap(ground.xz(), self.slack * lens.half_height_at(ground), page.snap),
        });
    }

    pub fn press(&mut self) {
        self.press = self.tip.map(|tip| (tip, false));
    }

    /// The press has become a drag, which draws from where it began.
    pub fn drag(&mut self) {
        if let Some((from, is_drag)) = &mut self.press {
            (self.start, *is_drag) = (Some(*from), true);
        }
    }

    /// Ends a press. A drag draws its line if it `lands`.
    pub fn release(&mut self, world: &mut World, kind: LineKind, lands: bool, signals: &mut Signals) {
        if let Some((_, true)) = self.press.take() {
            if lands {
                self.click(world, kind, signals);
            }
            self.stop();
        }
    }

    /// Begins a line at the tip, or ends one there. The next wall begins where the last one ended.
    pub fn click(&mut self, world: &mut World, kind: LineKind, signals: &mut Signals) {
        let Some(tip) = self.tip else { return };
        signals.pace.invalidate_picture();
        let Some(start) = self.start.take() else { return self.start = Some(tip) };
        if start.distance(tip) < SHORTEST {
            return;
        }
        match world.draw_line(kind, [start, tip]) {
            Ok(_) => signals.edited(),
            Err(refusal) => return signals.events.notice("tool", &refusal.to_string()),
        }
        self.start = (kind == LineKind::Wall).then_some(tip);
    }

    /// Drops the line that was begun.
    pub fn stop(&mut self) {
        (self.start, self.tip, self.press) = (None, None, None);
    }

    /// The pointer has left the picture.
    pub fn lift(&mut self) {
        self.tip = None;
    }

    /// Adds the line as it would be drawn, with a dot at each end.
    pub fn show(&self, world: &World, kind: LineKind, strokes: &mut Vec<Stroke>) {
        let pen = Pen::of(&Segment::new(kind, [Vec2::ZERO; 2]));
        let ground = |at| lift(at, world.level().ground(at).unwrap_or(world.level().bounds().min.y));
        let stroke = |ends: [Vec2; 2], pen| Stroke { ends: ends.map(ground), pen, is_tick: false };
        strokes.extend(self.start.zip(self.tip).map(|(start, tip)| stroke([start, tip], pen)));
        let dots = self.start.into_iter().chain(self.tip);
        strokes.extend(dots.map(|at| stroke([at; 2], Pen { width: DOT, ..pen })));
    }
}

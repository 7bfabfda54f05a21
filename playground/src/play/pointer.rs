//! What the pointer is over, and what it holds.

use super::open_level::OpenLevel;
use super::plot::Plot;
use super::screen::Screen;
use super::sketch::Sketch;
use super::tools;
use crate::page::{Pace, Signals};
use crate::scene::{Pen, Segment, Stroke, minimap_point};
use crate::settings::{PageSettings, Tool};
use crate::world::{Pick, Target, World};
use fogline::glam::{Vec2, Vec3Swizzles};

/// How many times wider a door is drawn under the pointer.
const HOVERED: f32 = 1.6;

#[derive(Clone, Copy)]
enum Grip {
    /// A unit or a box, and the way on the screen from the pointer to its foot.
    Thing {
        target: Target,
        offset: Vec2,
    },
    Minimap,
    /// The sketch's next line.
    Pen,
    Plot(Plot),
    /// It removes the lines that it passes over, from this point of the picture on.
    Eraser(Vec2),
}

#[derive(Default)]
pub struct Pointer {
    grip: Option<Grip>,
    /// The ground that it was last over.
    ground: Option<Vec2>,
    /// The segment that a click would open, shut or erase.
    segment: Option<Segment>,
    pub sketch: Sketch,
}

/// The CSS cursor over nothing in particular.
pub fn tool_cursor(tool: Tool) -> &'static str {
    if tool == Tool::Select { "default" } else { "crosshair" }
}

impl Pointer {
    pub fn ground(&self) -> Option<Vec2> {
        self.ground
    }

    /// Moves with no button down. Gives the CSS cursor for what is under it.
    pub fn hover(
        &mut self,
        world: &World,
        screen: &Screen,
        page: &PageSettings,
        at: Vec2,
        slack: f32,
        pace: &mut Pace,
    ) -> &'static str {
        self.sketch.slack = slack;
        if screen.is_over_minimap(at) {
            self.leave(pace);
            return "pointer";
        }
        let draws = page.tool.draws().is_some();
        if draws {
            self.sketch.aim(world, screen, page, at);
        }
        let pick = self.pick(world, screen, page, at, slack);
        let segment = match pick.map(|pick| pick.what) {
            Some(Target::Segment(index)) if tools::aims_at_lines(page.tool) => Some(world.segments()[index]),
            _ => None,
        };
        let is_news = std::mem::replace(&mut self.segment, segment) != segment;
        self.ground = pick.map(|pick| pick.at.xz()).or(self.ground);
        if page.inspector || draws || is_news {
            pace.invalidate_picture();
        }
        match pick.map(|pick| pick.what) {
            Some(Target::Unit(_) | Target::Box(_)) => "grab",
            Some(Target::Door(_) | Target::Lamp(_)) => "pointer",
            _ if segment.is_some() => "pointer",
            _ => tool_cursor(page.tool),
        }
    }

    /// What a press at `at` would be on. A pen passes over all but the very middle of a unit or a box.
    fn pick(
        &self,
        world: &World,
        screen: &Screen,
        page: &PageSettings,
        at: Vec2,
        slack: f32,
    ) -> Option<Pick> {
        match page.tool {
            Tool::Erase => tools::aim(page.tool, world, screen, at, slack),
            tool if tool.draws().is_some() => screen.pick(world, at, 0.0).filter(|_| !self.sketch.is_begun()),
            _ => screen.pick(world, at, slack),
        }
    }

    /// It is over nothing any more.
    pub fn leave(&mut self, pace: &mut Pace) {
        self.segment = None;
        self.sketch.lift();
        pace.invalidate_picture();
    }

    /// Adds the line that is being drawn, or what a click would do to one.
    pub fn show(&self, world: &World, tool: Tool, strokes: &mut Vec<Stroke>) {
        if let Some(kind) = tool.draws() {
            return self.sketch.show(world, kind, strokes);
        }
        if let Some(Grip::Plot(plot)) = self.grip {
            return plot.show(world, strokes);
        }
        // A door may have swung since, and a line may be gone.
        let place = |over: Segment| {
            world.segments().iter().position(|it| it.ends == over.ends && it.kind == over.kind)
        };
        let Some(index) = self.segment.and_then(place).filter(|_| world.is_plan()) else { return };
        let ground = world.level().bounds().min.y;
        if tool == Tool::Erase {
            strokes.extend(
                Stroke::of(&world.segments()[index], ground).map(|it| Stroke { pen: Pen::ERASER, ..it }),
            );
        } else {
            let door = world.known_door(index).flat_map(|leaf| Stroke::of(&leaf, ground));
            strokes.extend(door.map(|it| Stroke { pen: it.pen.times(HOVERED), ..it }));
        }
    }

    /// Takes hold of the minimap, a unit or a box, or sets a pen or the eraser down, and names the gesture that begins.
    pub fn grab(
        &mut self,
        level: &mut OpenLevel,
        screen: &Screen,
        page: &PageSettings,
        at: Vec2,
        slack: f32,
        signals: &mut Signals,
    ) -> Option<&'static str> {
        if screen.is_over_minimap(at) {
            self.grip = Some(Grip::Minimap);
            self.drag(level, screen, page, at, signals);
            return Some("minimap");
        }
        self.grip = Some(match self.pick(level.world(), screen, page, at, slack) {
            Some(Pick { what: target @ (Target::Unit(_) | Target::Box(_)), at: foot }) => {
                Grip::Thing { target, offset: screen.lens().project(foot)? - at }
            }
            Some(Pick { what: Target::Segment(_), .. }) if page.tool == Tool::Erase => Grip::Eraser(at),
            _ if page.tool.grows().is_some() => Grip::Plot(Plot {
                kind: page.tool.grows()?,
                from: screen.ground_at(level.world(), at)?,
                to: None,
            }),
            _ => {
                page.tool.draws()?;
                self.sketch.press();
                Grip::Pen
            }
        });
        Some("drag")
    }

    /// Moves what is held.
    pub fn drag(
        &mut self,
        level: &mut OpenLevel,
        screen: &Screen,
        page: &PageSettings,
        at: Vec2,
        signals: &mut Signals,
    ) {
        match self.grip {
            Some(Grip::Minimap) => {
                let Some(uv) = screen.in_minimap(at) else { return };
                level.look_at(minimap_point(level.world().level().bounds(), uv), signals);
            }
            Some(Grip::Thing { target, offset }) => {
                let Some(ground) = screen.ground_at(level.world(), at + offset) else { return };
                if level.world_mut().drag(target, ground) {
                    signals.edited();
                }
            }
            Some(Grip::Pen) => {
                self.sketch.drag();
                self.sketch.aim(level.world(), screen, page, at);
                signals.pace.invalidate_picture();
            }
            Some(Grip::Plot(plot)) => {
                let to = screen.ground_at(level.world(), at).map(|spot| spot.xz).or(plot.to);
                self.grip = Some(Grip::Plot(Plot { to, ..plot }));
                signals.pace.invalidate_picture();
            }
            Some(Grip::Eraser(from)) => {
                self.grip = Some(Grip::Eraser(at));
                tools::rub_out(level.world_mut(), screen, [from, at], self.sketch.slack, signals);
            }
            None => {}
        }
    }

    pub fn is_holding(&self) -> bool {
        self.grip.is_some()
    }

    /// Lets go. A line or a zone that was dragged out is made if it `lands`.
    pub fn release(&mut self, world: &mut World, tool: Tool, lands: bool, signals: &mut Signals) {
        match (self.grip.take(), tool.draws()) {
            (Some(Grip::Pen), Some(kind)) => self.sketch.release(world, kind, lands, signals),
            (Some(Grip::Plot(plot)), _) => {
                if lands {
                    plot.finish(world, signals);
                }
                signals.pace.invalidate_picture();
            }
            _ => {}
        }
    }
}

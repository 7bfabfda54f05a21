//! What the pointer is over, and what it holds.

use super::open_level::OpenLevel;
use super::screen::Screen;
use crate::page::{Pace, Signals};
use crate::scene::minimap_point;
use crate::settings::{PageSettings, Tool};
use crate::world::{Target, World};
use fogline::glam::{Vec2, Vec3Swizzles};

#[derive(Clone, Copy)]
enum Grip {
    /// A unit or a box, and the way on the screen from the pointer to its foot.
    Thing {
        target: Target,
        offset: Vec2,
    },
    Minimap,
}

#[derive(Default)]
pub struct Pointer {
    grip: Option<Grip>,
    /// The ground that it was last over.
    ground: Option<Vec2>,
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
        if screen.is_over_minimap(at) {
            return "pointer";
        }
        let pick = screen.pick(world, at, slack);
        self.ground = pick.map(|pick| pick.at.xz()).or(self.ground);
        if page.inspector {
            pace.invalidate_picture();
        }
        match pick.map(|pick| pick.what) {
            Some(Target::Unit(_) | Target::Box(_)) => "grab",
            Some(Target::Door(_)) => "pointer",
            _ => tool_cursor(page.tool),
        }
    }

    /// Takes hold of the minimap, a unit or a box, and names the gesture that begins.
    pub fn grab(
        &mut self,
        level: &mut OpenLevel,
        screen: &Screen,
        at: Vec2,
        slack: f32,
        signals: &mut Signals,
    ) -> Option<&'static str> {
        if screen.is_over_minimap(at) {
            self.grip = Some(Grip::Minimap);
            self.drag(level, screen, at, signals);
            return Some("minimap");
        }
        let pick = screen.pick(level.world(), at, slack);
        let pick = pick.filter(|pick| matches!(pick.what, Target::Unit(_) | Target::Box(_)))?;
        self.grip = Some(Grip::Thing { target: pick.what, offset: screen.lens().project(pick.at)? - at });
        Some("drag")
    }

    /// Moves what is held.
    pub fn drag(&self, level: &mut OpenLevel, screen: &Screen, at: Vec2, signals: &mut Signals) {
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
            None => {}
        }
    }

    pub fn is_holding(&self) -> bool {
        self.grip.is_some()
    }

    pub fn release(&mut self) {
        self.grip = None;
    }
}

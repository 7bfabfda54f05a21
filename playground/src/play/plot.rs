//! The rectangle of brush or forest that is being dragged out.

use crate::modelling::scan::edges;
use crate::modelling::shapes::corners;
use crate::page::Signals;
use crate::scene::{Pen, Stroke};
use crate::world::{Spot, World};
use fogline::glam::Vec2;
use fogline::level::ZoneKind;

const PEN: Pen = Pen { color: 0x8fe05a, width: 1.6, ..Pen::WALL };
/// The strokes of each side, which follow the ground.
const PIECES: u32 = 12;

#[derive(Clone, Copy)]
pub struct Plot {
    pub kind: ZoneKind,
    /// Where the drag began, whose floor the zone takes.
    pub from: Spot,
    /// The opposite corner, once the press has become a drag.
    pub to: Option<Vec2>,
}

impl Plot {
    pub fn show(&self, world: &World, strokes: &mut Vec<Stroke>) {
        let Some(to) = self.to else { return };
        for [start, end] in edges(&corners(self.from.xz, to)) {
            let point =
                |piece| world.foot(Spot { xz: start.lerp(end, piece as f32 / PIECES as f32), ..self.from });
            strokes.extend((0..PIECES).map(|piece| Stroke {
                ends: [piece, piece + 1].map(point),
                pen: PEN,
                is_tick: false,
            }));
        }
    }

    /// Makes the zone, if one was dragged out.
    pub fn finish(&self, world: &mut World, signals: &mut Signals) {
        let Some(to) = self.to else { return };
        match world.grow_between(self.kind, self.from, to) {
            Ok(true) => {
                signals.events.withdraw("tool");
                signals.edited();
            }
            Ok(false) => {
                signals.events.notice("tool", "That is too narrow. Drag from one corner to the opposite one.")
            }
            Err(refusal) => signals.events.notice("tool", &refusal.to_string()),
        }
    }
}

//! Shows zones, lamps, radar contacts and the reach of sensors. Only units that are shown may leave a trace.

use super::patch::Patch;
use super::simulation::World;
use super::spot::Spot;
use crate::parts::Overlaid;
use crate::scene::{Effect, Frame, Lens, Line, Model, Prop};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Light, ZoneKind};
use std::f32::consts::TAU;

/// The most units that plants make room for, and the most whose rings are drawn.
const MOST_UNITS: usize = 32;
/// The share of its size that a plant keeps right beside a unit.
const PARTED: f32 = 0.35;
/// Linear colours.
const BRUSH_TINT: Vec3 = Vec3::new(0.3, 0.75, 0.1);
const FOREST_TINT: Vec3 = Vec3::new(0.02, 0.4, 0.16);
const LAMP_GLOW: Vec3 = Vec3::new(2.6, 1.7, 0.7);
const BLIP: [f32; 4] = [1.6, 0.9, 0.15, 1.0];
/// Those of the rings for detect, radar and jammer.
const RINGS: [[f32; 4]; 3] = [[0.9, 0.3, 1.6, 0.9], [1.2, 0.7, 0.12, 0.55], [0.2, 1.1, 1.3, 0.7]];
const RING_PIECES: u32 = 120;
/// The opacity of a zone's tint and of its outline, and of both while no ground beside it is explored.
const TINT: f32 = 0.26;
const RIM: f32 = 0.4;
const UNKNOWN: f32 = 0.03;
/// A blip's radius, in half heights of the picture.
const BLIP_SIZE: f32 = 0.032;

impl World {
    /// Adds the plants and the lamps to a frame that has its units.
    pub(super) fn fill_cover(&self, frame: &mut Frame) {
        frame.plants.clear();
        for patch in self.patches() {
            let room = patch.plants.first().map_or(0.0, |plant| plant.scale.x + plant.scale.y * 0.8);
            let is_near = |at: &Vec2| at.clamp(patch.area.min, patch.area.max).distance(*at) < room;
            let units = frame.props.iter().filter(|prop| prop.unit.is_some() && prop.model != Model::Flyer);
            let near: Vec<Vec2> =
                units.map(|prop| prop.position.xz()).filter(is_near).take(MOST_UNITS).collect();
            let see_through = self.is_known(patch);
            // Plants stand lower around a unit, which they would hide from the camera.
            frame.plants.extend(patch.plants.iter().map(|plant| {
                let gap = near.iter().map(|at| at.distance(plant.position.xz())).fold(room, f32::min) / room;
                Prop { scale: plant.scale * (PARTED + (1.0 - PARTED) * gap * gap), see_through, ..*plant }
            }));
        }
        for light in self.shown_lamps() {
            let post = self.lamp_prop(light);
            frame.props.push(post);
            if self.is_explored(light.into()) {
                let position = post.transform(Vec3::Y * Model::LAMP_HEAD);
                let (foot, radius) = (post.position, 2.2 * post.scale.x);
                frame.effects.push(Effect::Lantern { foot, position, radius, color: LAMP_GLOW });
            }
        }
    }

    /// A picture has its own lamps painted in, so those of its level are left out until they matter.
    pub(super) fn shown_lamps(&self) -> &[Light] {
        let are_painted = self.art.is_some() && self.edits.lights.is_none() && !self.game.settings().darkness;
        if are_painted { &[] } else { self.game.lights() }
    }

    pub(super) fn lamp_prop(&self, light: &Light) -> Prop {
        let height = Model::Lamp.extent().height;
        let scale = self.prop_scale().min(self.room_above(light.into()) / height);
        Prop { scale: Vec3::splat(scale), ..Prop::new(Model::Lamp, self.foot(light), Vec2::X) }
    }

    fn is_explored(&self, at: Spot) -> bool {
        self.game.is_explored_at(self.game.viewpoint(), self.foot(at))
    }

    /// Brush is out of sight from outside, so it is known by the ground around it.
    fn is_known(&self, patch: &Patch) -> bool {
        patch.verge.iter().any(|&at| self.is_explored(at))
    }

    /// Adds to a filled frame what only a view from above shows: zones' outlines, blips, and the selection's rings.
    /// Where walls are an overlay, zones are a tint.
    pub fn mark(&self, frame: &mut Frame, lens: &Lens) {
        let is_flat = lens.overlaid != Overlaid::Nothing;
        if is_flat {
            frame.plants.clear();
        }
        for patch in self.patches() {
            let tint = if patch.kind == ZoneKind::Forest { FOREST_TINT } else { BRUSH_TINT };
            let opacities = if self.is_known(patch) { [TINT, RIM] } else { [UNKNOWN; 2] };
            let [fill, color] = opacities.map(|opacity| tint.extend(opacity).to_array());
            frame.lines.extend(patch.rim.iter().map(|&[from, to]| Line { from, to, color }));
            if is_flat {
                let y = self.level().bounds().min.y;
                let tinted = patch.inside.iter().map(|it| Effect::Tint {
                    y,
                    rows: it.rows,
                    spans: it.spans,
                    color: fill,
                });
                frame.effects.extend(tinted);
            }
        }
        for contact in self.game.contacts(self.game.viewpoint()) {
            let position = self.foot(contact) + Vec3::Y * self.stature();
            let radius = BLIP_SIZE * lens.half_height_at(position);
            frame.effects.push(Effect::Blip { position, radius, color: BLIP });
        }
        let selected = self.selection.iter().filter(|&&id| self.is_shown(id)).filter_map(|&id| self.unit(id));
        for unit in selected.take(MOST_UNITS) {
            for (radius, color) in [unit.detect, unit.radar, unit.jammer].into_iter().zip(RINGS) {
                let point = |piece: u32| {
                    let way = Vec2::from_angle(piece as f32 / RING_PIECES as f32 * TAU);
                    Spot { xz: unit.position() + way * radius, elevation: unit.elevation }
                };
                let pieces = (0..if radius > 0.0 { RING_PIECES } else { 0 })
                    .filter_map(|piece| self.floor_line([piece, piece + 1].map(point)));
                frame.lines.extend(pieces.map(|[from, to]| Line { from, to, color }));
            }
        }
    }
}

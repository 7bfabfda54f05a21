//! Turns what the viewpoint knows into a frame. Nothing that it does not know may reach one.

use super::simulation::{DOOR_IDS, World};
use super::state::Kind;
use crate::parts::Overlaid;
use crate::scene::{Effect, Frame, Half, Lamp, Model, Prop, team_color};
use fogline::Level;
use fogline::glam::{Vec2, Vec3};
use fogline::level::{Blocker, Shape};
use fogline::rules::Unit;

impl World {
    /// Replaces all that `frame` holds with the world as the game's viewpoint knows it, and no lines.
    pub fn fill(&self, frame: &mut Frame) {
        let (game, viewpoint) = (&self.game, self.game.viewpoint());
        if !frame.level.as_ref().is_some_and(|drawn| self.is_known_unedited(drawn)) {
            (frame.level, frame.unedited) = (Some(self.known_level()), Some(self.log.unedited().clone()));
        }
        (frame.site, frame.art) = (self.site.clone(), self.art.clone());
        frame.lighting = self.light();
        frame.props.clear();
        frame.effects.clear();
        frame.cones.clear();
        frame.lines.clear();
        frame.strokes.clear();
        frame.overlaid = Overlaid::Nothing;
        (frame.split, frame.cut) = (None, None);

        frame.props.extend(game.shown_units(viewpoint).map(|unit| self.moving_prop(unit)));
        frame.props.extend(game.ghosts(viewpoint).map(|unit| Prop {
            ghost: true,
            unit: None,
            ..self.unit_prop(unit)
        }));

        self.fill_cover(frame);

        let blockers = game.known_blockers(viewpoint);
        for blocker in &blockers {
            let (base, size) = (self.foot(blocker), blocker.size);
            if blocker.shape == Shape::Smoke {
                frame.effects.push(Effect::Smoke { base, radius: size.x / 2.0, height: size.y });
            } else {
                let model =
                    if (DOOR_IDS..2 * DOOR_IDS).contains(&blocker.id) { Model::Door } else { Model::Crate };
                let prop = Prop::new(model, base, Vec2::from_angle(blocker.heading.to_radians()));
                frame.props.push(Prop { scale: size, slope: self.nav.slope(base), ..prop });
            }
        }
        for door in (0..self.site.doors.len()).map(|index| self.door(index)) {
            if !blockers.iter().any(|blocker| blocker.id == door.id) {
                frame.props.extend(self.open_leaves(&door));
            }
        }

        let teams = game.teams_of(viewpoint);
        for flare in game.flares().iter().filter(|flare| teams >> flare.team & 1 == 1) {
            let position =
                self.foot(flare.position) + Vec3::Y * flare.radius * (0.2 + 0.04 * flare.remaining.min(10.0));
            let color = Vec3::new(3.0, 1.3, 0.6) * flare.remaining.min(1.0);
            frame.effects.push(Effect::Glow { position, radius: flare.radius * 0.3, color });
            frame.lighting.lamps.push(Lamp { position, color: color * 0.4, radius: flare.radius * 1.2 });
        }
        self.show_goal(frame);
        if let Some(share) = self.ping.share_left() {
            let position = self.foot(self.ping.spot) + Vec3::Y * 0.2;
            let radius = (0.6 + 1.8 * share) * self.prop_scale();
            frame.effects.push(Effect::Marker { position, radius, color: [1.2, 1.4, 0.9, share] });
        }
    }

    /// Makes a filled frame a split view, whose right half shows the units `on_right`, lowest id first.
    pub fn split(&self, frame: &mut Frame, [left, right]: [[u32; 4]; 2], on_right: &[u64]) {
        frame.split = Some([left, right, [0, 0, left[2] + right[2], left[3]]]);
        for prop in &mut frame.props {
            if prop.ghost || prop.unit.is_some_and(|id| on_right.binary_search(&id).is_err()) {
                prop.half = Half::Left;
            }
        }
        let only_right = on_right.iter().filter(|&&id| !self.is_shown(id));
        let units = only_right.filter_map(|&id| self.game.unit(id));
        frame.props.extend(units.map(|unit| Prop { half: Half::Right, ..self.moving_prop(unit) }));
    }

    /// A unit as it is drawn now: in its stride, and with its ring if it is selected.
    fn moving_prop(&self, unit: &Unit) -> Prop {
        let walker =
            self.actor(unit.id).map(|actor| &actor.walker).filter(|walker| walker.velocity != Vec2::ZERO);
        Prop {
            stride: walker.map_or(0.0, |walker| (walker.progress * 3.0 / self.stature()).sin()),
            see_through: unit.cloaked,
            selected: self.selection.binary_search(&unit.id).is_ok(),
            ..self.unit_prop(unit)
        }
    }

    /// Whether the level has no edits and is known as `drawn`. It saves making the known level, which is
    /// dear while a breach is unseen.
    fn is_known_unedited(&self, drawn: &Level) -> bool {
        self.log.is_pristine()
            && drawn.has_edits_of(self.level())
            && drawn.breaches() == self.game.known_breaches(self.game.viewpoint())
    }

    /// The level with only those edits and destroyed walls that the viewpoint knows of.
    pub(super) fn known_level(&self) -> Level {
        // It only takes back edits that the game has accepted.
        self.game.known_level(self.game.viewpoint()).unwrap_or_else(|_| self.level().clone())
    }

    /// A unit as it is drawn, standing still.
    pub fn unit_prop(&self, unit: &Unit) -> Prop {
        let spec = self.actor(unit.id).map(|actor| actor.spec());
        let (kind, altitude) = spec.map_or((Kind::Soldier, None), |spec| (spec.kind, spec.altitude()));
        // The game holds a tower at its lookout.
        let mut position = self.foot(unit) + Vec3::Y * altitude.and(unit.eye_height).unwrap_or_default();
        position.y -= altitude.filter(|_| kind == Kind::Tower).unwrap_or_default();
        let ground =
            if unit.elevation.is_some() { self.floor_beneath(position).min(position.y) } else { position.y };
        let mut prop = Prop {
            unit: Some(unit.id),
            scale: Vec3::splat(self.stature()),
            color: team_color(unit.team),
            ground,
            slope: self.nav.slope(position.with_y(ground)),
            ..Prop::new(kind.model(), position, Vec2::from_angle(unit.heading.to_radians()))
        };
        if self.actor(unit.id).is_some_and(|it| it.traits().crouches(self.game.sight().target_height())) {
            prop.model = Model::Crouching;
        }
        if kind == Kind::Tower {
            (prop.scale.y, prop.heading) = (altitude.unwrap_or_default() / 9.0, Vec2::Y);
        }
        prop
    }

    /// The two halves of a door, swung back against its jambs.
    fn open_leaves(&self, door: &Blocker) -> [Prop; 2] {
        let along = Vec2::from_angle(door.heading.to_radians());
        [-1.0, 1.0].map(|side| {
            let hinge = self.foot(door.center + along * side * (door.size.x / 2.0 - 0.22));
            Prop {
                scale: Vec3::new(door.size.x / 2.0, door.size.y, 0.2),
                ..Prop::new(Model::Door, hinge, along.perp())
            }
        })
    }
}

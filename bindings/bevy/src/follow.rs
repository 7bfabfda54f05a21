//! Turns entities into the rules' units and blockers. Bevy's axes and units are the map's own.

use crate::components::{FogBlocker, FogElevated, FogHidden, FogId, FogTeam, FogViewer};
use crate::game::FogGame;
use crate::roster::{Entry, Member};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use fogline::glam;
use fogline::level::{Blocker, Shape};
use fogline::rules::{Body, Game, Unit};

/// What units and blockers both have.
#[derive(QueryData)]
pub(crate) struct Placement {
    entity: Entity,
    transform: &'static GlobalTransform,
    own_id: Option<&'static FogId>,
    is_elevated: Has<FogElevated>,
}

impl PlacementItem<'_, '_> {
    fn id(&self) -> u64 {
        self.own_id.map_or(self.entity.to_bits(), |id| id.0)
    }

    fn position(&self) -> glam::Vec2 {
        self.transform.translation().xz().to_array().into()
    }

    fn elevation(&self) -> Option<f32> {
        self.is_elevated.then(|| self.transform.translation().y)
    }

    /// Where one of its own axes points, in degrees from +X towards +Z.
    fn heading(&self, axis: Vec3) -> f32 {
        self.transform.affine().transform_vector3(axis).xz().to_angle().to_degrees()
    }

    fn entry<T>(&self, value: T) -> Entry<T> {
        Entry { entity: self.entity, id: self.id(), value }
    }
}

#[derive(QueryData)]
pub(crate) struct Senses {
    team: Option<&'static FogTeam>,
    viewer: Option<&'static FogViewer>,
    hidden: Option<&'static FogHidden>,
    has_body: Has<FogBlocker>,
}

type IsUnit = Or<(With<FogViewer>, With<FogHidden>)>;

/// A unit, and whether the blocker with its id is its body.
struct Embodied {
    unit: Unit,
    has_body: bool,
}

impl Embodied {
    fn new(place: &PlacementItem, senses: &SensesItem) -> Self {
        let mut unit = Unit::new(place.id(), senses.team.map_or(0, |team| team.0), place.position());
        (unit.elevation, unit.heading) = (place.elevation(), place.heading(Vec3::NEG_Z));
        (unit.gives_sight, unit.hides) = (senses.viewer.is_some(), senses.hidden.is_some());
        FogViewer {
            range: unit.range,
            angle: unit.angle,
            near: unit.near,
            eye_height: unit.eye_height,
            detect: unit.detect,
            radar: unit.radar,
            darkvision: unit.darkvision,
        } = senses.viewer.copied().unwrap_or_default();
        FogHidden {
            radius: unit.radius,
            target_height: unit.target_height,
            threshold: unit.threshold,
            cloaked: unit.cloaked,
            jammer: unit.jammer,
        } = senses.hidden.copied().unwrap_or_default();
        Self { unit, has_body: senses.has_body }
    }
}

impl Member for Embodied {
    const NAME: &str = "unit";

    fn set(self, game: &mut Game) -> fogline::Result<()> {
        let (id, own) = (self.unit.id, Body::Blocker(self.unit.id));
        game.set_unit(self.unit)?;
        // Any other body was set by the host, and stays.
        match game.body(id) {
            None if self.has_body => game.set_body(id, Some(own)),
            Some(body) if *body == own && !self.has_body => game.set_body(id, None),
            _ => Ok(()),
        }
    }

    fn remove(id: u64, game: &mut Game) {
        game.remove_unit(id);
    }
}

fn blocker(place: &PlacementItem, form: FogBlocker) -> Blocker {
    let (shape, size) = match form {
        FogBlocker::Box(size) => (Shape::Box, size),
        FogBlocker::Smoke { radius, height } => (Shape::Smoke, vec3(2.0 * radius, height, 2.0 * radius)),
    };
    let size = size * place.transform.scale().abs();
    let mut blocker = Blocker::new(place.id(), place.position(), size.to_array().into());
    (blocker.shape, blocker.elevation, blocker.heading) = (shape, place.elevation(), place.heading(Vec3::X));
    blocker
}

impl Member for Blocker {
    const NAME: &str = "blocker";

    fn set(self, game: &mut Game) -> fogline::Result<()> {
        game.set_blocker(self)
    }

    fn remove(id: u64, game: &mut Game) {
        game.remove_blocker(id);
    }
}

pub(crate) fn units(entities: Query<(Placement, Senses), IsUnit>, game: ResMut<FogGame>) {
    let FogGame { game, units, .. } = game.into_inner();
    let entries = entities.iter().map(|(place, senses)| place.entry(Embodied::new(&place, &senses)));
    units.replace(game, entries.collect());
}

pub(crate) fn blockers(entities: Query<(Placement, &FogBlocker)>, game: ResMut<FogGame>) {
    let FogGame { game, blockers, .. } = game.into_inner();
    let entries = entities.iter().map(|(place, &form)| place.entry(blocker(&place, form)));
    blockers.replace(game, entries.collect());
}

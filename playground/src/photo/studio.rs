//! The subjects in the scene, and the shot that is being taken.

use super::shot::{NEAR, Shot};
use crate::exposure::{Label, Labels, Subjects, Surroundings};
use crate::page::Outbox;
use crate::scene::{Frame, Lens, Prop, Subject};
use crate::world::World;
use fogline::exposure::Object;
use fogline::glam::Vec3Swizzles;
use fogline::level::{Bounds, Placed, Shape};
use fogline::{Error, Result};
use serde_json::Value;

/// The nearest units are measured too: this many, within this many eye heights.
const MOST_UNITS: usize = 12;
const UNIT_REACH: f32 = 40.0;

#[derive(Default)]
pub struct Studio {
    /// Those of `setSubjects`.
    script_subjects: Subjects,
    /// Photo mode's own.
    photo_subjects: Subjects,
    /// Counts changes to the subjects.
    revision: u32,
    /// Set in photo mode.
    shot: Option<Shot>,
}

impl Studio {
    /// Whether photo mode is on, which stops the world.
    pub fn is_shooting(&self) -> bool {
        self.shot.is_some()
    }

    pub fn shot(&self) -> Option<Shot> {
        self.shot
    }

    pub fn set_shot(&mut self, shot: Option<Shot>) {
        self.shot = shot;
    }

    /// Leaves photo mode, and tells the page why.
    pub fn abort(&mut self, error: &Error, events: &mut Outbox) {
        self.shot = None;
        events.notice("photo", &format!("Photo mode has stopped: {error}"));
        events.emit("photo", Value::Null);
    }

    /// Replaces the script's subjects, or photo mode's own.
    pub fn show(&mut self, subjects: Subjects, photo: bool) {
        *if photo { &mut self.photo_subjects } else { &mut self.script_subjects } = subjects;
        self.revision += 1;
    }

    pub(super) fn revision(&self) -> u32 {
        self.revision
    }

    fn groups(&self) -> impl Iterator<Item = &Subjects> {
        [&self.script_subjects, &self.photo_subjects].into_iter()
    }

    pub(super) fn drawn(&self) -> Vec<Subject<'_>> {
        self.groups().flat_map(Subjects::drawn).collect()
    }

    /// What a shot measures: the subjects, then the nearest units in `picture`, then the level. All else is
    /// in the frame's depth.
    pub(super) fn objects(
        &self,
        world: &World,
        surroundings: &mut Surroundings,
        picture: &Frame,
        serial: u32,
        lens: Lens,
    ) -> Result<(Vec<Object>, Labels)> {
        let (mut objects, mut subjects) = (Vec::new(), Vec::new());
        for mesh in self.groups().flat_map(Subjects::meshes) {
            objects.push(Object::subject(objects.len() as u64, &mesh.shape));
            subjects.push(Label { unit: None, bounds: mesh.bounds });
        }
        let reach = UNIT_REACH * world.game.sight().eye_height();
        let distance = |prop: &Prop| prop.position.distance(lens.eye);
        let mut units: Vec<_> =
            picture.props.iter().filter(|prop| prop.unit.is_some() && distance(prop) < reach).collect();
        units.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        for prop in units.into_iter().take(MOST_UNITS) {
            let size = prop.reach();
            objects.push(surroundings.prop(objects.len() as u64, prop)?);
            let bounds = Bounds { min: prop.position - size.with_y(0.0), max: prop.position + size };
            subjects.push(Label { unit: prop.unit, bounds });
        }
        let points: Vec<_> = subjects
            .iter()
            .flat_map(|label| [label.bounds.min, label.bounds.max])
            .chain([lens.eye])
            .collect();
        // A demo level's walls are drawn as houses and pines, whose outlines only the frame has.
        objects.push(surroundings.level(
            world.level(),
            picture.site.furnished,
            &points,
            picture.lighting.sun,
        )?);
        // Smoke is drawn over the picture, so it is not in the depth. From inside it, nothing at all is seen.
        let blockers = world.game.sight().placed_blockers().iter();
        let mut smoke: Vec<Placed> =
            blockers.filter(|it| it.blocker.shape == Shape::Smoke).copied().collect();
        if let Some(cloud) = smoke.iter_mut().find(|cloud| cloud.blocks(lens.eye, lens.eye)) {
            (cloud.blocker.center, cloud.blocker.size.x) = (lens.eye.xz(), 4.0 * NEAR);
        }
        surroundings.add_blockers(&smoke, &mut objects)?;
        Ok((objects, Labels { serial, subjects, lens }))
    }
}

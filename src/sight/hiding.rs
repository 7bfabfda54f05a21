//! The calls by which a game gives its sight zones, lights and bodies.

use super::bodies::{self, Body, KnownBody};
use super::senses::Lights;
use super::viewer::Target;
use super::{Sight, Viewer};
use crate::level::{Light, Zone};
use crate::{Result, Settings};
use std::sync::{Arc, OnceLock};

impl Sight {
    /// A refusal changes nothing.
    pub(crate) fn set_zones(&mut self, zones: &[Zone]) -> Result<()> {
        if self.senses.zones.given().ne(zones) {
            self.senses.zones = Arc::new(self.senses.zones.replaced(zones, &self.level)?);
            self.forget_own_sights();
        }
        Ok(())
    }

    /// A refusal changes nothing.
    pub(crate) fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        if self.senses.lights.all != lights {
            self.senses.lights = Arc::new(Lights::new(lights)?);
            self.forget_own_sights();
        }
        Ok(())
    }

    /// Takes the method, the darkness and the high ground of `settings`.
    pub(crate) fn follow_settings(&mut self, settings: &Settings) {
        (self.senses.darkness, self.senses.high_ground) = (settings.darkness, settings.high_ground);
        self.set_method(settings.method);
    }

    /// Whether it has rules that only the CPU knows: those that shade ground, and bodies.
    #[cfg(feature = "gpu")]
    pub(crate) fn needs_cpu(&self) -> bool {
        self.senses.hide_anything() || !self.bodies.is_empty()
    }

    /// The body that viewers and units name by `key`.
    pub(crate) fn body(&self, key: u64) -> Option<&Body> {
        self.bodies.get(&key).map(|known| &known.body)
    }

    /// `key` is above 0, and names no other body, now or later.
    pub(crate) fn add_body(&mut self, key: u64, body: Body) {
        Arc::make_mut(&mut self.bodies).insert(key, Arc::new(KnownBody::new(body)));
        self.own_sights = Arc::default();
    }

    pub(crate) fn remove_body(&mut self, key: u64) {
        Arc::make_mut(&mut self.bodies).remove(&key);
        self.own_sights = Arc::default();
    }

    /// Takes on the bodies of `other`, which it replaces in a game.
    pub(crate) fn carry_bodies_of(&mut self, other: &Self) {
        (self.bodies, self.own_sights) = (other.bodies.clone(), Arc::default());
    }

    /// The points on the sides of a body; none while the level lacks it.
    pub(crate) fn body_targets(&self, key: u64) -> Vec<Target> {
        let Some(known) = self.bodies.get(&key) else { return Vec::new() };
        let targets = match known.body {
            Body::Blocker(id) => {
                self.blockers.get(id).map(|it| bodies::around_blocker(it, &self.level, self.target_height()))
            }
            Body::Object(_) => known.cutout(&self.level, self.target_height()).map(|it| it.targets.clone()),
        };
        targets.unwrap_or_default()
    }

    /// Itself without the body of `viewer`.
    #[inline]
    pub(crate) fn own_to(&self, viewer: &Viewer) -> &Self {
        if viewer.body == 0 { self } else { self.without_body(viewer.body) }
    }

    fn without_body(&self, key: u64) -> &Self {
        let sights =
            self.own_sights.get_or_init(|| self.bodies.keys().map(|&key| (key, OnceLock::new())).collect());
        let Some((own, known)) = sights.get(&key).zip(self.bodies.get(&key)) else { return self };
        own.get_or_init(|| {
            let mut own = self.bare();
            own.senses = self.senses.clone();
            if let Body::Blocker(id) = known.body {
                own.blockers = Arc::new(self.blockers.without(id));
            } else if let Some(cutout) = known.cutout(&self.level, self.target_height()) {
                own.level = cutout.rest.clone();
                // The map of a mesh has the body in it.
                own.map = own.map.filter(|_| !self.level.properties().is_stepped);
            }
            own
        })
    }
}

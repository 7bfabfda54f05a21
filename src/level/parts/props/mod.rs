//! Props: the objects that stand on a level's terrain or grid. They block sight and are never ground.
//!
//! No map holds their shadows. A trunk is narrower than a cell, so the cells around a viewer would each
//! put its shadow somewhere else; from the viewer's own eye it is exact, and an edit outdates no tile.

mod shadows;
#[cfg(feature = "gpu")]
mod upload;

use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::{Breaches, Cut};
use crate::level::objects::{Instance, Objects};
use crate::level::part::{Description, Part, Properties};
use crate::level::shadow::{Shadow, ShadowView};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Ledger, Upload};
use crate::level::voxels::TriangleVisitor;
use glam::Vec3;
use std::any::Any;
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::level) struct Props {
    pub objects: Objects,
    /// Of the ground that they stand on.
    ground: Bounds,
    breaches: Arc<Breaches>,
}

impl Props {
    pub fn none_on(ground: &dyn Part) -> Self {
        let ground = ground.bounds();
        Self { objects: Objects::new(ground.rect()), ground, breaches: Arc::default() }
    }

    /// Other objects on the same ground, after the same breaches.
    pub fn with(&self, objects: Objects) -> Self {
        Self { objects, ground: self.ground, breaches: self.breaches.clone() }
    }

    /// Whether `test` holds for an object whose box the segment meets. It is given the segment in the model's space.
    #[inline]
    fn any_met(&self, from: Vec3, to: Vec3, mut test: impl FnMut(&Instance, Vec3, Vec3) -> bool) -> bool {
        self.objects.places.any_met(from, to, |it| test(it, it.to_model(from), it.to_model(to)))
    }

    /// Whether a point of an object's model is outside every breach.
    #[inline]
    fn stands(&self, instance: &Instance, point: Vec3) -> bool {
        !self.breaches.cut_away(instance.object.placing.apply(point))
    }
}

impl Part for Props {
    fn properties(&self) -> Properties {
        let triangles = self.objects.triangles;
        Properties { is_unmapped: true, is_breachable: true, triangles, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        Bounds { max: self.ground.max.with_y(self.objects.top.max(self.ground.min.y)), ..self.ground }
    }

    fn describe(&self) -> Option<Description> {
        let Objects { count, triangles, .. } = self.objects;
        (count > 0).then(|| Description {
            name: "Mesh",
            size: format!("{triangles} triangles in {count} object{}", if count == 1 { "" } else { "s" }),
            figures: vec![("triangles", triangles.into()), ("objects", count.into())],
        })
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let mut nearest = None::<f32>;
        self.any_met(from, to, |it, from, to| {
            let hit = it.object.shared.tracer().nearest(from, to - from, |point, _| self.stands(it, point));
            nearest = nearest.into_iter().chain(hit.map(|(fraction, _)| fraction)).reduce(f32::min);
            false
        });
        nearest
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.any_met(from, to, |it, from, to| {
            it.object.shared.tracer().blocks(from, to, |point, _| self.stands(it, point))
        })
    }

    /// Breaches are not taken out.
    fn triangulate(&self, out: &mut Triangulation) {
        for instance in self.objects.all().into_iter().filter(|it| it.bounds.rect().overlaps(out.area)) {
            instance.object.append_to(&mut out.positions, &mut out.triangles);
        }
    }

    fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        self.objects.over(bounds.rect(), |it| it.triangles_in(bounds, visit));
    }

    fn breach(&mut self, cut: Cut) {
        Arc::make_mut(&mut self.breaches).push(cut);
    }

    fn objects(&self) -> Option<&Objects> {
        Some(&self.objects)
    }

    fn changes_since(&self, before: Option<&dyn Part>, areas: &mut Vec<Rect>) {
        match before.and_then(|before| (before as &dyn Any).downcast_ref::<Self>()) {
            Some(before) => self.objects.changes_since(&before.objects, areas),
            None => areas.extend(self.objects.all().iter().map(|it| it.bounds.rect())),
        }
    }

    fn cast_shadows(&self, view: &ShadowView, shadows: &mut Vec<Shadow>) {
        shadows::cast(&self.objects, &self.breaches, view, shadows);
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        upload::upload(&self.objects, &self.breaches, None)
    }

    #[cfg(feature = "gpu")]
    fn upload_since(&self, before: &dyn Part, ledger: Ledger) -> Upload {
        upload::upload(&self.objects, &self.breaches, before.objects().map(|before| (before, ledger)))
    }
}

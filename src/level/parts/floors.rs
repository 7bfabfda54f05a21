//! A level's floors: those at a point, and their layers.

use super::Floor;
use super::upper_floor::UpperFloor;
use crate::Level;
use crate::level::Intact;
use crate::level::bounds::{Bounds, Rect};
use crate::level::part::Part;
use crate::level::storeys::{ABOVE_TERRAIN, AllFloors, Geometry, Layer, Storeys};
use crate::level::tracer::pierce;
use glam::{Vec2, Vec3};
use std::sync::{Arc, OnceLock};

/// Metres around an edit in which it may change a floor or what joins it.
const EDIT_MARGIN: f32 = 0.5;

impl Level {
    /// Itself, with storeys if `rule` asks for them.
    pub(in crate::level) fn with_floors(mut self, rule: Floor) -> Self {
        if rule.all {
            Arc::make_mut(&mut self.intact).all_floors =
                Some(Arc::new(AllFloors { rule, storeys: OnceLock::new() }));
        }
        self
    }

    /// Every height at (x, z) that could be stood on, lowest first. A mesh can have several, and so can
    /// objects on terrain or a grid with [`Floor::all`].
    pub fn floors(&self, point: Vec2) -> Vec<f32> {
        let mut floors =
            self.ground_part().floors(point).unwrap_or_else(|| self.ground(point).into_iter().collect());
        let Some(&AllFloors { rule, .. }) = self.intact.all_floors.as_deref() else { return floors };
        let geometry = Geometry { parts: &self.parts, rule };
        if let Some(terrain) = geometry.terrain_at(point).filter(|_| self.bounds().contains(point)) {
            let mut surfaces = Vec::new();
            geometry.triangles_over(Rect::around(point, 0.0), &mut |triangle| {
                surfaces.extend(pierce(point, triangle))
            });
            surfaces.retain(|&(y, _)| !self.breaches.cut_away(Vec3::new(point.x, y, point.y)));
            floors.extend(
                rule.storeys(&mut surfaces)
                    .filter(|&y| rule.allows(y) && (terrain.is_nan() || y > terrain + ABOVE_TERRAIN)),
            );
        } else {
            floors.retain(|&y| rule.allows(y));
        }
        floors
    }

    /// The floor or the wall's top at `point` that is nearest to world Y `y`, if one is within `reach` metres of it.
    pub(crate) fn floor_near(&self, point: Vec2, y: f32, reach: f32) -> Option<f32> {
        let (floors, away) =
            (self.floors(point).into_iter().chain(self.wall_at(point)), |it: &f32| (it - y).abs());
        floors.filter(|floor| away(floor) <= reach).min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// Whether it has floors above its ground, with their own fog and memory. That needs [`Floor::all`].
    pub fn has_storeys(&self) -> bool {
        self.storeys().is_some()
    }

    #[inline]
    pub(crate) fn storeys(&self) -> Option<&Arc<Storeys>> {
        let AllFloors { rule, storeys } = self.intact.all_floors.as_deref()?;
        storeys
            .get_or_init(|| Storeys::find(Geometry { parts: &self.intact.parts, rule: *rule }).map(Arc::new))
            .as_ref()
    }

    /// The upper layers that a map holds. It holds no object that stands on terrain or a grid, and so none of their floors.
    pub(crate) fn mapped_layers(&self) -> &[Arc<Layer>] {
        self.properties().is_stepped.then(|| self.storeys()).flatten().map_or(&[], |storeys| &storeys.upper)
    }

    /// Itself as its [bytes](Self::to_bytes) would be read: with no breaches, and no layers from before an edit.
    pub(crate) fn with_floors_found_again(&self) -> Self {
        self.with_breaches(&[]).with_floors(self.floor())
    }

    /// Itself with one of its upper layers as the ground. It [has the geometry](Self::has_geometry_of) of any
    /// other version on that layer, and its own bounds, since a viewer anywhere may see the layer.
    pub(crate) fn on_layer(&self, layer: &Arc<Layer>) -> Self {
        self.on_layer_within(layer, self.bounds())
    }

    /// The same, but it ends where the layer does, and `above` metres over its highest floor.
    pub(crate) fn on_layer_alone(&self, layer: &Arc<Layer>, above: f32) -> Self {
        let [lowest, highest] = layer.height_range();
        self.on_layer_within(
            layer,
            layer.area().between(lowest - layer.tolerance, highest + layer.tolerance + above),
        )
    }

    fn on_layer_within(&self, layer: &Arc<Layer>, bounds: Bounds) -> Self {
        let on = |whole: Self| -> Arc<[Arc<dyn Part>]> {
            let parts = whole.parts.clone();
            let ground: Arc<dyn Part> = Arc::new(UpperFloor { layer: layer.clone(), whole, bounds });
            [ground].into_iter().chain(parts.iter().cloned()).collect()
        };
        let intact = Intact::new(on(Self::unbreached(self.intact.clone())));
        let intact = Arc::new(Intact { origin: layer.stamp, columns: layer.columns(), ..intact });
        Self { intact, breaches: self.breaches.clone(), parts: on(self.clone()), columns: Arc::default() }
    }

    /// Its storeys, for [`follow_floors`](Self::follow_floors). They are found now, so that they do not depend on
    /// when they are first asked for.
    pub(crate) fn before_edit(&self) -> Option<Arc<Storeys>> {
        self.storeys().cloned()
    }

    /// Takes in that an edit has changed `areas`. Its layers are found again, at a cost
    /// that follows the whole level, only if an upper floor is or was there. Says whether they were.
    pub(crate) fn follow_floors(
        &mut self,
        before: Option<Arc<Storeys>>,
        areas: impl IntoIterator<Item = Rect>,
    ) -> bool {
        let Some(&AllFloors { rule, .. }) = self.intact.all_floors.as_deref() else { return false };
        let (storeys, whole) = (before.as_ref(), self.bounds().rect());
        let has_floors = |area: Rect| {
            storeys.is_some_and(|storeys| storeys.lie_over(area))
                || Storeys::would_be_found_in(Geometry { parts: &self.intact.parts, rule }, area)
        };
        let areas = areas.into_iter().filter(|area| area.overlaps(whole));
        let are_changed = areas.map(|area| area.grown(EDIT_MARGIN).within(whole)).any(has_floors);
        if are_changed {
            *self = self.clone().with_floors(rule);
        }
        are_changed
    }

    /// Itself with the floors of its own geometry, which a level with edits undone lacks. Those of `other`, which is
    /// another version, serve where they can.
    pub(crate) fn with_own_floors(&self, other: Option<&Self>) -> Self {
        let mut level = self.clone();
        let Some(other) = other.filter(|other| other.has_geometry_of(self)) else {
            return level.with_floors(self.floor());
        };
        Arc::make_mut(&mut level.intact).all_floors.clone_from(&other.intact.all_floors);
        level.follow_floors(other.before_edit(), self.geometry_edits_since(other));
        level
    }
}

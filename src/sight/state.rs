//! What sight is worked out from: a level, its map, its blockers and the method.

use super::Tolerance;
use super::bodies::KnownBody;
use super::senses::Senses;
use super::viewer::Target;
use crate::bake::Baker;
use crate::level::{Blocker, Blockers, Layer, Part, Placed, Rect};
use crate::map::Mended;
use crate::{BakeOptions, Error, Level, Map, Result, limits, math, settings::Method};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// A level as it is now, with its map if it has one. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Sight {
    pub(super) level: Level,
    /// The level before this sight's edits, which is what its map was baked from.
    pub(super) unedited: Level,
    /// The level after the last edit that had its floors found anew.
    pub(super) floored: Option<Level>,
    pub(super) map: Option<Map>,
    pub(super) mended: Mended,
    /// Kept from one rebake to the next while tiles are outdated.
    pub(super) baker: Option<Arc<Baker>>,
    /// `None` until one is chosen.
    method: Option<Method>,
    pub(crate) blockers: Arc<Blockers>,
    pub(crate) senses: Senses,
    /// Units' bodies by their keys, and this sight without each, once a viewer has needed that.
    pub(super) bodies: Arc<HashMap<u64, Arc<KnownBody>>>,
    pub(super) own_sights: Arc<OnceLock<HashMap<u64, OnceLock<Sight>>>>,
    eye_height: f32,
    target_height: f32,
    pub(super) range: f32,
    pub(crate) directions: Arc<[Vec2]>,
    /// Metres in one of the map's steps, and the inverse.
    pub(super) step: f32,
    pub(super) per_step: f32,
    pub(super) tolerance: Tolerance,
}

impl Sight {
    /// Sight from a map. Viewers that it cannot serve are answered from its level.
    pub fn new(map: Map) -> Self {
        let manifest = map.manifest();
        let live = Self::live(map.level().clone(), &manifest.options);
        let (step, tolerance) = (manifest.step(), Tolerance::of(manifest));
        let mended = Mended::new(manifest.tile_count());
        Self { map: Some(map), mended, step, per_step: 1.0 / step, tolerance, ..live }
    }

    /// Sight with no map, at the eye and target heights of `options`.
    pub fn live(level: Level, options: &BakeOptions) -> Self {
        let count = options.directions.clamp(1, limits::DIRECTIONS as u32);
        Self {
            unedited: level.clone(),
            level,
            floored: None,
            map: None,
            mended: Mended::new(0),
            baker: None,
            method: None,
            blockers: Arc::default(),
            senses: Senses::default(),
            bodies: Arc::default(),
            own_sights: Arc::default(),
            eye_height: options.eye_height,
            target_height: options.target_height,
            range: options.range,
            directions: (0..count).map(|index| math::nth_direction(index, count)).collect(),
            step: 0.0,
            per_step: 0.0,
            tolerance: Tolerance::default(),
        }
    }

    /// Itself before any edit, breach or blocker. It is no [clone](Self::has_origin_of) of this.
    pub(super) fn as_it_began(&self) -> Self {
        Self {
            level: self.unedited.with_breaches(&[]),
            floored: None,
            mended: Mended::new(self.map().map_or(0, |map| map.manifest().tile_count())),
            baker: None,
            blockers: Arc::default(),
            directions: self.directions.iter().copied().collect(),
            ..self.bare()
        }
    }

    /// Itself with an upper layer as the ground.
    pub(crate) fn on_layer(&self, layer: &Arc<Layer>) -> Self {
        let level = self.level.on_layer(layer);
        let map = self.map.as_ref().and_then(|map| map.on_layer(layer));
        Self { unedited: level.clone(), level, map, baker: None, senses: self.senses.clone(), ..self.bare() }
    }

    /// Itself with nothing but the level and the blockers in the way, as light goes.
    pub(crate) fn bare(&self) -> Self {
        let (senses, bodies, own_sights) = Default::default();
        Self { senses, bodies, own_sights, ..self.clone() }
    }

    /// To be called after any change, since each of them is a copy of this as it was.
    #[inline]
    pub(super) fn forget_own_sights(&mut self) {
        if !self.bodies.is_empty() {
            self.own_sights = Arc::default();
        }
    }

    /// The level, with its edits, and with its destroyed walls taken out.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The map as it was baked, if there is one. [`edited_map`](Self::edited_map) has the edits too.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// The height of an eye above its ground, for viewers without their own.
    pub fn eye_height(&self) -> f32 {
        self.eye_height
    }

    /// The height above its ground at which a target is looked for.
    pub fn target_height(&self) -> f32 {
        self.target_height
    }

    /// The distances that shape how the map is read; all 0 without a map.
    #[doc(hidden)]
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// Where sight comes from. On the CPU, live and traced are both one exact ray.
    pub fn method(&self) -> Method {
        self.method.unwrap_or(Method::Baked)
    }

    /// A copy by `method` if none has been [chosen](Self::set_method), and else itself.
    #[cfg(feature = "gpu")]
    pub(crate) fn or_by(&self, method: Method) -> Self {
        Self { method: self.method.or(Some(method)), ..self.clone() }
    }

    /// Chooses where sight comes from.
    pub fn set_method(&mut self, method: Method) {
        self.method = Some(method);
        self.forget_own_sights();
    }

    /// The movable blockers.
    pub fn blockers(&self) -> &[Blocker] {
        self.blockers.given()
    }

    /// The movable blockers, set down on the ground.
    #[doc(hidden)]
    pub fn placed_blockers(&self) -> &[Placed] {
        self.blockers.placed()
    }

    /// Replaces the movable blockers. A refusal changes nothing.
    pub fn set_blockers(&mut self, blockers: Vec<Blocker>) -> Result<()> {
        self.blockers = Arc::new(Blockers::new(blockers, &self.level)?);
        self.forget_own_sights();
        Ok(())
    }

    /// Adds a blocker, or replaces the one with its id. A refusal changes nothing.
    pub(crate) fn set_blocker(&mut self, blocker: Blocker) -> Result<()> {
        self.forget_own_sights();
        Arc::make_mut(&mut self.blockers).set(blocker, &self.level)
    }

    /// Removes a blocker, and moves the last into its place.
    pub(crate) fn remove_blocker(&mut self, id: u64) -> Option<Blocker> {
        self.blockers.get(id)?;
        self.forget_own_sights();
        Arc::make_mut(&mut self.blockers).remove(id)
    }

    /// Replaces the destroyed walls, as [`Level::with_breaches`]. A refusal changes nothing.
    pub fn set_breaches(&mut self, breaches: &[Rect]) -> Result<()> {
        check_breaches(breaches, 0)?;
        if breaches != self.level.breaches() {
            self.level = self.level.with_breaches(breaches);
            self.set_blockers(self.blockers().to_vec())?;
        }
        Ok(())
    }

    /// Destroys the walls in one more area. A refusal changes nothing.
    pub(crate) fn add_breach(&mut self, area: Rect) -> Result<()> {
        check_breaches(&[area], self.level.breaches().len())?;
        self.level.add_breach(area);
        self.forget_own_sights();
        // Walls go in whole columns, so the ground changes up to one beyond the area.
        let column = self.level.raster().size.max_element();
        Arc::make_mut(&mut self.blockers).settle_on(&self.level, area.grown(column))
    }

    /// Whether `other` is a clone of this, by the same method. Its blockers, breaches and edits may differ.
    pub(crate) fn has_origin_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.directions, &other.directions) && self.method() == other.method()
    }

    /// Whether `other` is a clone of this, and neither has changed since.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.has_origin_of(other)
            && Arc::ptr_eq(&self.blockers, &other.blockers)
            && self.level.is_same(&other.level)
            && self.mended.is_same(&other.mended)
            && self.senses.is_same(&other.senses)
    }

    /// Where the viewers stand whose tiles were outdated or baked again since `before`, which has its origin.
    pub(crate) fn tiles_changed_since(&self, before: &Self) -> Vec<Rect> {
        self.map().map_or(Vec::new(), |map| self.mended.changes_since(&before.mended, map.manifest()))
    }

    /// Whether neither the level nor a blocker hides `to` from an eye at `from`.
    pub fn clear(&self, from: Vec3, to: Vec3) -> bool {
        !self.blockers.hides(from, to) && self.level.clear(from, to)
    }

    /// The point that is looked for, of a target.
    #[inline]
    pub(crate) fn target(&self, target: impl Into<Target>) -> Option<Vec3> {
        let Target { place, height } = target.into();
        self.level.feet(place).map(|feet| feet.with_y(feet.y + height.unwrap_or(self.target_height)))
    }
}

/// Refuses areas that are no rectangles, or too many beside the `known` ones.
pub(crate) fn check_breaches(areas: &[Rect], known: usize) -> Result<()> {
    limits::check("destroyed walls", (known + areas.len()) as u64, limits::BLOCKERS)?;
    let sound = |rect: &&Rect| rect.min.is_finite() && rect.max.is_finite() && rect.min.cmple(rect.max).all();
    areas.iter().find(|rect| !sound(rect)).map_or(Ok(()), |Rect { min, max }| {
        Err(Error::invalid(format!("a destroyed wall from {min} to {max} is not a rectangle")))
    })
}

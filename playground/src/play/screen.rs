//! What shows where in the picture. Points are in NDC, from -1 to 1 with Y up.

use super::open_level::OpenLevel;
use crate::modelling::shapes::{corners, lift};
use crate::page::Viewport;
use crate::scene::Lens;
use crate::settings::PageSettings;
use crate::world::{Pick, Spot, Target, World};
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::Bounds;
use std::rc::Rc;

/// How far out a level's corners may lie for it to count as all in view.
const NEARLY_IN_VIEW: f32 = 1.2;
/// Metres across up to which a level has no minimap on a phone, where that would hide more than it shows.
const SMALL_LEVEL: f32 = 40.0;

/// Whether a minimap at `rect` would lie over a level that is all in view anyway.
fn only_covers(
    [left, top, width, height]: [f32; 4],
    bounds: Bounds,
    lens: &Lens,
    viewport: Viewport,
) -> bool {
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for corner in corners(bounds.min.xz(), bounds.max.xz()) {
        let shown =
            lens.project(lift(corner, bounds.min.y)).filter(|at| at.abs().max_element() < NEARLY_IN_VIEW);
        let Some(pixel) = shown.map(|at| viewport.pixel_at(at)) else { return false };
        (min, max) = (min.min(pixel), max.max(pixel));
    }
    min.cmplt(Vec2::new(left + width, top + height)).all() && max.cmpgt(Vec2::new(left, top)).all()
}

/// The layout of the picture at one moment.
pub struct Screen {
    lens: Lens,
    viewport: Viewport,
    minimap: Option<[f32; 4]>,
    /// Where a split view is divided, as a share of the width.
    divider: f32,
    /// In a split view, the units that show right of the divider.
    right_units: Option<Rc<[u64]>>,
}

impl Screen {
    pub fn new(
        level: &OpenLevel,
        page: &PageSettings,
        viewport: Viewport,
        right_units: Option<Rc<[u64]>>,
    ) -> Self {
        let (lens, bounds) = (level.lens(page, viewport.aspect()), level.world().level().bounds());
        let has_room = !viewport.is_small() || bounds.extent().max_element() > SMALL_LEVEL;
        let minimap = (page.minimap && has_room).then(|| viewport.minimap_rect(bounds.extent()));
        Self {
            lens,
            viewport,
            minimap: minimap.filter(|&rect| !only_covers(rect, bounds, &lens, viewport)),
            divider: page.divider,
            right_units,
        }
    }

    /// The RTS camera's lens.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// The minimap's left, top, width and height in pixels, if it is shown.
    pub fn minimap(&self) -> Option<[f32; 4]> {
        self.minimap
    }

    /// What shows at a point. A unit is also picked from `slack` away, but not through a half that hides it.
    pub fn pick(&self, world: &World, at: Vec2, slack: f32) -> Option<Pick> {
        match world.pick(&self.lens, at, slack)? {
            Pick { what: Target::Unit(id), .. } if self.split_hides(id, at) => {
                Some(Pick { at: world.ground_at(&self.lens, at)?, what: Target::Ground })
            }
            pick => Some(pick),
        }
    }

    /// Whether `at` is on the right half of a split view, and a unit does not show there.
    fn split_hides(&self, unit: u64, at: Vec2) -> bool {
        let is_right = (at.x + 1.0) / 2.0 > self.divider;
        is_right && self.right_units.as_ref().is_some_and(|shown| !shown.contains(&unit))
    }

    /// The spot on the floor that shows at a point.
    pub fn ground_at(&self, world: &World, at: Vec2) -> Option<Spot> {
        Some(world.spot_under(world.ground_at(&self.lens, at)?))
    }

    /// Where `at` is in the minimap: from 0 to 1 inside it.
    pub fn in_minimap(&self, at: Vec2) -> Option<Vec2> {
        let [left, top, width, height] = self.minimap?;
        Some((self.viewport.pixel_at(at) - Vec2::new(left, top)) / Vec2::new(width, height))
    }

    pub fn is_over_minimap(&self, at: Vec2) -> bool {
        self.in_minimap(at).is_some_and(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0)
    }
}

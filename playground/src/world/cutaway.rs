//! Which floor a view looks at, and what it then leaves out.

use super::simulation::World;
use super::spot::{Spot, floors};
use super::state::Kind;
use crate::parts::Parts;
use crate::scene::{Effect, Frame, Model, Prop, is_cut_away};
use fogline::glam::{Vec3, Vec3Swizzles};

/// The share of a floor's least headroom at which the view is cut, so that no ceiling is left.
const CUT_SHARE: f32 = 0.9;
/// Metres, for units of a person's size. A unit this near to a storey is on it. Between storeys the cut
/// moves in such steps, since each takes a new shadow map.
const CUT_STEP: f32 = 0.5;

impl World {
    /// World Y of each storey, lowest first. A level without stacked floors has none.
    pub fn storeys(&self) -> &[f32] {
        self.storeys.get_or_init(|| self.nav.storeys())
    }

    /// World Y above which a view of that floor draws nothing.
    pub fn cut_above(&self, floor: Option<f32>) -> Option<f32> {
        let floor = floor.filter(|_| !self.storeys().is_empty())?;
        Some(floor + CUT_SHARE * self.level().floor().headroom)
    }

    /// The floor to look at for feet at height `y`.
    fn floor_to_show(&self, y: f32) -> Option<f32> {
        let (storeys, step) = (self.storeys(), CUT_STEP * self.stature());
        let storey = storeys.iter().copied().find(|storey| (storey - y).abs() < step);
        (!storeys.is_empty()).then(|| storey.unwrap_or((y / step).round() * step))
    }

    /// The lowest storey from which feet at height `y` are seen.
    pub(super) fn storey_over(&self, y: f32) -> Option<f32> {
        self.floor_beyond(Some(y - CUT_STEP * self.stature()), true)
    }

    /// The floor to look at for a unit. A flyer has none, and is shown over the whole level.
    pub fn floor_of(&self, id: u64) -> Option<f32> {
        let unit = self.unit(id).filter(|unit| unit.kind != Kind::Flyer)?;
        self.floor_to_show(self.foot(unit.spot()).y)
    }

    /// The floor one storey above or below another. Above the top one there is none, and nothing is cut.
    pub fn floor_beyond(&self, floor: Option<f32>, upwards: bool) -> Option<f32> {
        let (mut storeys, y) = (self.storeys().iter().copied(), floor.unwrap_or(f32::MAX));
        if upwards {
            storeys.find(|&storey| storey > y)
        } else {
            storeys.rfind(|&storey| storey < y).or(floor)
        }
    }

    /// The spot on the next floor straight above or below another.
    pub fn spot_beyond(&self, spot: Spot, upwards: bool) -> Option<Spot> {
        let (foot, gap) = (self.foot(spot), CUT_STEP * self.stature());
        let mut floors = floors(self.level(), spot.xz).into_iter();
        let floor =
            if upwards { floors.find(|&y| y > foot.y + gap) } else { floors.rfind(|&y| y < foot.y - gap) };
        Some(self.spot_under(foot.with_y(floor?)).rounded())
    }

    /// Whether something that stands at `foot` has lost its floor to a cut. Terrain is never cut.
    pub(super) fn stands_above(&self, foot: Vec3, cut: Option<f32>) -> bool {
        let is_on_land = || {
            !Parts::of(self.level()).properties().has_free_walls
                && self.level().surface(foot.xz()).is_some_and(|land| foot.y < land + CUT_STEP)
        };
        cut.is_some_and(|cut| foot.y > cut) && !is_on_land()
    }

    /// Whether a prop is left out with its floor. A flyer needs none.
    pub(super) fn is_prop_cut(&self, prop: &Prop, cut: Option<f32>) -> bool {
        prop.model != Model::Flyer && self.stands_above(prop.position, cut)
    }

    /// Whether a point of the level's surface is left out.
    pub(super) fn is_surface_cut(&self, at: Vec3, cut: Option<f32>) -> bool {
        let is_mesh = || Parts::of(self.level()).properties().has_free_walls;
        cut.is_some_and(|cut| at.y > cut)
            && (is_mesh() || self.object_touching(at).is_some_and(|object| is_cut_away(&object)))
    }

    /// Leaves out of a filled frame the level above `cut`, and all that stands there.
    pub fn cut_away(&self, frame: &mut Frame, cut: Option<f32>) {
        frame.cut = cut;
        let Some(height) = cut else { return };
        frame.props.retain(|prop| !self.is_prop_cut(prop, cut));
        frame.plants.retain(|plant| !self.is_prop_cut(plant, cut));
        for prop in frame.props.iter_mut().filter(|prop| prop.model == Model::Flyer) {
            prop.ground = self.floor_beneath(prop.position.with_y(prop.ground.min(height)));
        }
        frame.effects.retain(|effect| match *effect {
            Effect::Smoke { base: foot, .. }
            | Effect::Lantern { foot, .. }
            | Effect::Marker { position: foot, .. } => !self.stands_above(foot, cut),
            Effect::Glow { .. } | Effect::Blip { .. } | Effect::Tint { .. } => true,
        });
        frame.lines.retain(|line| !self.stands_above(line.from, cut));
    }
}

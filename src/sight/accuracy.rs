//! Measures a [`Sight`] against exact rays.

use super::{Sight, Viewer};
use crate::Level;
use crate::level::Rect;
use glam::Vec2;

/// Targets tried from each viewer's position.
const TARGETS: u32 = 4;
/// Metres within which a target is near its viewer.
const NEAR: f32 = 10.0;
/// Metres around a wall or an object, in which a viewer counts as beside it.
const BESIDE: f32 = 2.0;
/// Points that are tried before a place is taken to have no ground.
const ATTEMPTS: usize = 200;

/// Where a viewer and a target stand.
type Pair = (Vec2, Vec2);

/// One pair that was answered wrongly.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// Where the viewer stood.
    pub from: Vec2,
    /// Where the target stood.
    pub to: Vec2,
    /// Whether it was wrongly shown, rather than wrongly hidden.
    pub shown: bool,
}

/// How often sight differs from exact rays. Shares run from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Pairs of viewer and target that were tried.
    pub pairs: u32,
    /// The share answered wrongly, either way.
    pub wrong_share: f64,
    /// The share shown that should be hidden.
    pub wrongly_shown: f64,
    /// The share hidden that should be shown.
    pub wrongly_hidden: f64,
    /// The share whose answer changes when viewer and target swap places, although the exact
    /// answer does not.
    pub asymmetric_share: f64,
    /// The share answered wrongly among other pairs, which are within 10 m of each other.
    pub wrong_share_within_10m: f64,
    /// Of the targets that an exact ray sees, the share that is hidden.
    pub visible_hidden_share: f64,
    /// Every wrong pair.
    pub errors: Vec<Miss>,
}

/// Tries about `samples` pairs. Half the viewers stand beside a wall, a cliff or an object, however little of
/// the level those take, and the rest anywhere on the ground. A target is uniform over the ground in the baked
/// range of its viewer. A level with next to no ground gives fewer.
pub fn measure(sight: &Sight, samples: u32, seed: u64) -> Accuracy {
    let (obstacles, range) = (obstacles(sight.level()), sight.range);
    let near = pairs_among(sight, &obstacles, range.min(NEAR), samples.div_ceil(TARGETS), seed);
    let is_wrong = |&&(from, to): &&Pair| {
        let viewer = Viewer::new(from, range);
        sight.can_see(&viewer, to) != sight.exact(&viewer, to)
    };
    let pairs = pairs_among(sight, &obstacles, range, samples, seed);
    let (mut errors, mut asymmetric, mut visible) = (Vec::new(), 0, 0);
    for &(from, to) in &pairs {
        let [there, back] = [(from, to), (to, from)].map(|(from, to)| {
            let viewer = Viewer::new(from, range);
            (sight.can_see(&viewer, to), sight.exact(&viewer, to))
        });
        errors.extend((there.0 != there.1).then_some(Miss { from, to, shown: there.0 }));
        asymmetric += usize::from(there.0 != back.0 && there.1 == back.1);
        visible += usize::from(there.1);
    }
    let ratio = |count: usize, all: usize| count as f64 / all.max(1) as f64;
    let share = |count: usize| ratio(count, pairs.len());
    let shown = errors.iter().filter(|miss| miss.shown).count();
    Accuracy {
        pairs: pairs.len() as u32,
        wrong_share: share(errors.len()),
        wrongly_shown: share(shown),
        wrongly_hidden: share(errors.len() - shown),
        asymmetric_share: share(asymmetric),
        wrong_share_within_10m: ratio(near.iter().filter(is_wrong).count(), near.len()),
        visible_hidden_share: ratio(errors.len() - shown, visible),
        errors,
    }
}

/// Pairs whose viewers are uniform over the ground.
#[cfg(feature = "export")]
pub(crate) fn pairs(sight: &Sight, samples: u32, seed: u64) -> Vec<Pair> {
    pairs_among(sight, &[], sight.range, samples, seed)
}

/// The areas of the level's objects, and of the open columns that touch a barrier. There are as many of
/// either, so that neither a few houses nor a short wall is lost among the others.
fn obstacles(level: &Level) -> Vec<Rect> {
    let (columns, objects) = (level.columns(), level.objects());
    let beside_barrier = (0..columns.raster.len()).filter(|&index| columns.clearance[index] == 1);
    let area_of = |index| Rect::around(columns.raster.center(columns.raster.square(index)), 0.0);
    let mut areas: Vec<_> = beside_barrier.map(area_of).collect();
    let count = areas.len().max(objects.len());
    areas = areas.iter().copied().cycle().take(count).collect();
    areas.extend(objects.iter().map(|object| object.bounds().rect()).cycle().take(count));
    areas
}

/// Pairs within `range` of each other, of which every second viewer stands beside one of `obstacles`.
fn pairs_among(sight: &Sight, obstacles: &[Rect], range: f32, samples: u32, seed: u64) -> Vec<Pair> {
    let (level, mut random) = (sight.level(), fastrand::Rng::with_seed(seed));
    let whole = level.bounds().rect();
    let pick = |random: &mut fastrand::Rng, area: Rect, fits: &dyn Fn(Vec2) -> bool| {
        let (min, max) = (area.min.max(whole.min), area.max.min(whole.max));
        let points = std::iter::repeat_with(|| min + (max - min) * Vec2::new(random.f32(), random.f32()));
        points.take(ATTEMPTS).find(|&point| fits(point) && level.ground(point).is_some())
    };
    let mut pairs = Vec::new();
    for viewer in 0..samples.div_ceil(TARGETS) {
        let is_beside = viewer % 2 == 1 && !obstacles.is_empty();
        let area = if is_beside {
            obstacles[random.u32(..obstacles.len() as u32) as usize].grown(BESIDE)
        } else {
            whole
        };
        let Some(from) = pick(&mut random, area, &|_| true) else { continue };
        let mut target = || pick(&mut random, Rect::around(from, range), &|to| to.distance(from) < range);
        pairs.extend((0..TARGETS).filter_map(|_| Some((from, target()?))));
    }
    // In this order, each tile is decoded once however large the map.
    pairs.sort_by_key(|pair| sight.map().and_then(|map| map.manifest().tile_at(pair.0)));
    pairs
}

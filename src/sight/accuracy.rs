//! Measures a [`Sight`] against exact rays.

use super::{Sight, Viewer};
use glam::{Vec2, Vec3Swizzles};

/// Targets tried from each viewer's position.
const TARGETS: u32 = 4;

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
    /// Every wrong pair.
    pub errors: Vec<Miss>,
}

/// Tries about `samples` pairs: a viewer uniform over the ground, and a target uniform over the
/// ground in the baked range of it. A level with next to no ground gives fewer.
pub fn measure(sight: &Sight, samples: u32, seed: u64) -> Accuracy {
    let (pairs, range) = (pairs(sight, samples, seed), sight.range);
    let (mut errors, mut asymmetric) = (Vec::new(), 0);
    for &(from, to) in &pairs {
        let [there, back] = [(from, to), (to, from)].map(|(from, to)| {
            let viewer = Viewer::new(from, range);
            (sight.can_see(&viewer, to), sight.exact(&viewer, to))
        });
        errors.extend((there.0 != there.1).then_some(Miss { from, to, shown: there.0 }));
        asymmetric += usize::from(there.0 != back.0 && there.1 == back.1);
    }
    let share = |count: usize| count as f64 / pairs.len().max(1) as f64;
    let shown = errors.iter().filter(|miss| miss.shown).count();
    Accuracy {
        pairs: pairs.len() as u32,
        wrong_share: share(errors.len()),
        wrongly_shown: share(shown),
        wrongly_hidden: share(errors.len() - shown),
        asymmetric_share: share(asymmetric),
        errors,
    }
}

/// The viewers and targets that [`measure`] tries.
pub(crate) fn pairs(sight: &Sight, samples: u32, seed: u64) -> Vec<(Vec2, Vec2)> {
    let (level, range) = (sight.level(), sight.range);
    let (min, max) = (level.bounds().min.xz(), level.bounds().max.xz());
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = |min: Vec2, max: Vec2, fits: &dyn Fn(Vec2) -> bool| {
        let points = std::iter::repeat_with(|| min + (max - min) * Vec2::new(random.f32(), random.f32()));
        points.take(200).find(|&point| fits(point) && level.ground(point).is_some())
    };
    let mut pairs = Vec::new();
    for _ in 0..samples.div_ceil(TARGETS) {
        let Some(from) = pick(min, max, &|_| true) else { continue };
        let (near, far) = ((from - range).max(min), (from + range).min(max));
        pairs.extend(
            (0..TARGETS).filter_map(|_| Some((from, pick(near, far, &|to| to.distance(from) < range)?))),
        );
    }
    // In this order, each tile is decoded once however large the map.
    pairs.sort_by_key(|pair| sight.map().and_then(|map| map.manifest().tile_at(pair.0)));
    pairs
}

//! What an export loses: its measured error, and the settings that its shaders do not apply.

use super::Array;
use crate::settings::Options;
use crate::{Map, Settings, Sight, Viewer};
use glam::{Vec2, Vec3Swizzles};
use serde::Serialize;
use std::fmt;

const SAMPLES: u32 = 20_000;
/// The settings that the lookup functions take.
const CARRIED: [&str; 4] = ["range", "angle", "near", "offset"];

/// How an export differs from the map that it came from. Shares run from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Pairs of viewer and target that were held against exact sight.
    pub pairs: u32,
    /// The share of them that the lookup functions answer wrongly, with no obstacle offset.
    pub wrong_share: f64,
    /// The share shown that should be hidden.
    pub wrongly_shown: f64,
    /// The share hidden that should be shown.
    pub wrongly_hidden: f64,
    /// The share of the same pairs that the map itself answers wrongly.
    pub map_wrong_share: f64,
    /// The keys of the settings that do not carry over.
    pub not_carried_over: Vec<String>,
}

pub(super) fn measure(map: &Map, array: &Array, settings: &Settings) -> Report {
    let (sight, range) = (Sight::new(map.clone()), map.manifest().options.range);
    let pairs = pairs(&sight, SAMPLES, 1);
    let (mut shown, mut hidden, mut map_wrong) = (0, 0, 0);
    for &(from, to) in &pairs {
        let viewer = Viewer::new(from, range);
        let exact = sight.exact(&viewer, to);
        map_wrong += u32::from(sight.can_see(&viewer, to) != exact);
        let (from, to) = (array.engine.position(from), array.engine.position(to));
        let seen = from.distance(to) < array.distance(from, (to - from).normalize_or(Vec2::X));
        shown += u32::from(seen && !exact);
        hidden += u32::from(!seen && exact);
    }
    let share = |count: u32| f64::from(count) / pairs.len().max(1) as f64;
    let carried = |key: &str| CARRIED.contains(&key) && (key != "range" || settings.range <= range);
    Report {
        pairs: pairs.len() as u32,
        wrong_share: share(shown + hidden),
        wrongly_shown: share(shown),
        wrongly_hidden: share(hidden),
        map_wrong_share: share(map_wrong),
        not_carried_over: Settings::fields()
            .into_iter()
            .map(|field| field.key)
            .filter(|key| !carried(key))
            .collect(),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [wrong, shown, hidden, own] =
            [self.wrong_share, self.wrongly_shown, self.wrongly_hidden, self.map_wrong_share]
                .map(|share| share * 100.0);
        writeln!(
            out,
            "With one distance a direction, {wrong:.2}% of {} pairs are wrong ({shown:.2}% shown, {hidden:.2}% hidden). \
             The map itself has {own:.2}% wrong.",
            self.pairs
        )?;
        writeln!(out, "Settings that do not carry over: {}.", self.not_carried_over.join(", "))?;
        write!(
            out,
            "Nor do doors, smoke, destroyed walls, other eye heights and ranges beyond the baked one; and sight can \
             leak through a wall thinner than a cell."
        )
    }
}

fn pairs(sight: &Sight, samples: u32, seed: u64) -> Vec<(Vec2, Vec2)> {
    let (level, range) = (sight.level(), sight.map().map_or(0.0, |map| map.manifest().options.range));
    let (min, max) = (level.bounds().min.xz(), level.bounds().max.xz());
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = |min: Vec2, max: Vec2, fits: &dyn Fn(Vec2) -> bool| {
        let points = std::iter::repeat_with(|| min + (max - min) * Vec2::new(random.f32(), random.f32()));
        points.take(200).find(|&point| fits(point) && level.ground(point).is_some())
    };
    let mut pairs = Vec::new();
    for _ in 0..samples.div_ceil(4) {
        let Some(from) = pick(min, max, &|_| true) else { continue };
        let (near, far) = ((from - range).max(min), (from + range).min(max));
        pairs.extend((0..4).filter_map(|_| Some((from, pick(near, far, &|to| to.distance(from) < range)?))));
    }
    // In this order, each tile is decoded once however large the map.
    pairs.sort_by_key(|pair| sight.map().and_then(|map| map.manifest().tile_at(pair.0)));

    pairs
}

//! What an export loses: its measured error, and the settings that its shaders do not apply.

use super::Array;
use crate::settings::Options;
use crate::sight::accuracy::pairs;
use crate::{Map, Settings, Sight, Viewer};
use glam::Vec2;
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

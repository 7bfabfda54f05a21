//! How guards' suspicion rises and falls.

use fogline::exposure::Measurement;
use std::collections::BTreeMap;

/// Seconds in which a meter fills for an intruder who is barely exposed, for one who is wholly exposed at L* 50 or
/// more, and for one who is not measured.
const SLOWEST_FILL: f32 = 1.5;
const FASTEST_FILL: f32 = 0.6;
const USUAL_FILL: f32 = 1.0;
/// Seconds in which it empties.
const DRAIN_SECONDS: f32 = 4.0;

/// One guard's suspicion.
#[derive(Debug, Default, Clone, Copy)]
pub struct Meter {
    /// From 0 to 1.
    pub level: f32,
    /// The guard sees an intruder. This alone decides whether the level rises.
    pub sees: bool,
    /// The one that it sees best, once that is measured.
    pub seen: Option<Measurement>,
}

/// How fast an intruder fills a meter, per second.
fn rate(seen: &Measurement) -> f32 {
    let exposure = (seen.relative_share * (seen.lightness / 50.0).powi(2)).min(1.0);
    (1.0 - exposure) / SLOWEST_FILL + exposure / FASTEST_FILL
}

/// The meters of guards that see an intruder or are still suspicious.
#[derive(Default)]
pub struct Meters(BTreeMap<u64, Meter>);

impl Meters {
    pub fn all(&self) -> &BTreeMap<u64, Meter> {
        &self.0
    }

    pub fn level(&self, guard: u64) -> f32 {
        self.0.get(&guard).map_or(0.0, |meter| meter.level)
    }

    /// These guards see an intruder, and no others do.
    pub fn set_seeing(&mut self, guards: impl Iterator<Item = u64>) {
        self.0.values_mut().for_each(|meter| meter.sees = false);
        guards.for_each(|guard| self.0.entry(guard).or_default().sees = true);
        self.0.values_mut().filter(|meter| !meter.sees).for_each(|meter| meter.seen = None);
    }

    /// Takes a batch with one camera for each of `guards`. It is too late for those who see nobody any more.
    pub fn answer(&mut self, guards: &[u64], measurements: &[Measurement]) {
        self.0.values_mut().for_each(|meter| meter.seen = None);
        for seen in measurements {
            if let Some(meter) = self.0.get_mut(&guards[seen.camera]).filter(|meter| meter.sees) {
                meter.seen = meter.seen.filter(|best| rate(best) >= rate(seen)).or(Some(*seen));
            }
        }
    }

    /// The highest suspicion of any guard, and the sighting that fills a meter fastest.
    pub fn highest(&self) -> (f32, Measurement) {
        let keenest =
            self.0.values().filter_map(|meter| meter.seen).max_by(|a, b| rate(a).total_cmp(&rate(b)));
        (self.0.values().map(|meter| meter.level).fold(0.0, f32::max), keenest.unwrap_or_default())
    }

    /// Says whether a level changed.
    pub fn advance(&mut self, dt: f32) -> bool {
        let mut changed = false;
        self.0.retain(|_, meter| {
            let rise = meter.seen.as_ref().map_or(1.0 / USUAL_FILL, rate);
            let level =
                (meter.level + dt * if meter.sees { rise } else { -1.0 / DRAIN_SECONDS }).clamp(0.0, 1.0);
            changed |= std::mem::replace(&mut meter.level, level) != level;
            level > 0.0 || meter.sees
        });
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(camera: usize, relative_share: f32, lightness: f32) -> Measurement {
        let mut seen = Measurement::default();
        (seen.camera, seen.share) = (camera, relative_share / 3.0);
        (seen.relative_share, seen.lightness) = (relative_share, lightness);
        seen
    }

    #[test]
    fn sight_decides_whether_a_meter_rises_and_exposure_how_fast() {
        let mut meters = Meters::default();
        let batch = [
            seen(0, 0.1, 50.0),
            seen(0, 1.0, 50.0),
            seen(1, 0.6, 50.0),
            seen(2, 0.8, 25.0),
            seen(3, 0.0, 0.0),
            seen(4, 1.0, 50.0),
        ];
        meters.set_seeing([7, 8, 9, 10, 12].into_iter());
        meters.answer(&[7, 8, 9, 10, 11], &batch);
        meters.advance(0.3);
        let percents =
            |meters: &Meters| [7, 8, 9, 10, 11, 12].map(|guard| (meters.level(guard) * 100.0).round());
        assert_eq!(percents(&meters), [50.0, 38.0, 26.0, 20.0, 0.0, 30.0]);

        meters.set_seeing([].into_iter());
        meters.advance(DRAIN_SECONDS * 0.4);
        assert_eq!(percents(&meters), [10.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(meters.all().len(), 1);
    }
}

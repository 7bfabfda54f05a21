//! How guards' suspicion rises and falls.

use fogline::exposure::Measurement;

/// Seconds in which a meter fills for an intruder who is wholly exposed at L* 50, and in which it empties.
const FILL_SECONDS: f32 = 1.5;
const DRAIN_SECONDS: f32 = 4.0;

/// One guard's suspicion.
#[derive(Debug, Default, Clone, Copy)]
pub struct Meter {
    pub guard: u64,
    /// From 0 to 1.
    pub level: f32,
    /// The intruder that it sees best, while the guard is being measured.
    pub seen: Option<Measurement>,
}

/// How fast an intruder fills a meter, per second.
fn rate(seen: &Measurement) -> f32 {
    seen.relative_share * (seen.lightness / 50.0).powi(2) / FILL_SECONDS
}

/// The meters of guards that are measured or still suspicious.
#[derive(Default)]
pub struct Meters(Vec<Meter>);

impl Meters {
    pub fn all(&self) -> &[Meter] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes a batch with one camera for each of `guards`. All other guards see nothing.
    pub fn answer(&mut self, guards: &[u64], measurements: &[Measurement]) {
        self.0.iter_mut().for_each(|meter| meter.seen = None);
        for seen in measurements {
            let guard = guards[seen.camera];
            if self.0.iter().all(|meter| meter.guard != guard) {
                self.0.push(Meter { guard, ..Meter::default() });
            }
            for meter in self.0.iter_mut().filter(|meter| meter.guard == guard) {
                meter.seen = meter.seen.filter(|best| rate(best) >= rate(seen)).or(Some(*seen));
            }
        }
    }

    /// The highest suspicion of any guard, and the sighting that fills a meter fastest.
    pub fn highest(&self) -> (f32, Measurement) {
        let keenest = self.0.iter().filter_map(|meter| meter.seen).max_by(|a, b| rate(a).total_cmp(&rate(b)));
        (self.0.iter().map(|meter| meter.level).fold(0.0, f32::max), keenest.unwrap_or_default())
    }

    pub fn advance(&mut self, dt: f32) {
        self.0.retain_mut(|meter| {
            let seen = meter.seen.filter(|seen| seen.share > 0.0);
            let change = seen.map_or(-1.0 / DRAIN_SECONDS, |seen| rate(&seen));
            meter.level = (meter.level + change * dt).clamp(0.0, 1.0);
            meter.level > 0.0 || meter.seen.is_some()
        });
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
    fn cover_and_shadow_slow_a_meter_and_hiding_drains_it() {
        let mut meters = Meters::default();
        let batch = [
            seen(0, 0.1, 50.0),
            seen(0, 1.0, 50.0),
            seen(1, 0.5, 50.0),
            seen(2, 1.0, 25.0),
            seen(3, 0.0, 0.0),
        ];
        meters.answer(&[7, 8, 9, 10], &batch);
        meters.advance(FILL_SECONDS / 2.0);
        let levels =
            |meters: &Meters| meters.0.iter().map(|meter| (meter.guard, meter.level)).collect::<Vec<_>>();
        assert_eq!(levels(&meters), [(7, 0.5), (8, 0.25), (9, 0.125), (10, 0.0)]);

        meters.answer(&[], &[]);
        meters.advance(DRAIN_SECONDS / 4.0);
        assert_eq!(levels(&meters), [(7, 0.25)]);
    }
}

//! The bushes and trees that zones are drawn as. They block nothing.

use super::patch::Patch;
use super::simulation::World;
use super::spot::Spot;
use crate::modelling::scan;
use crate::modelling::shapes::hash;
use crate::scene::{Model, Prop};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Rect, Zone, ZoneKind};
use std::f32::consts::TAU;

/// About the most plants of a level. Larger zones get larger ones.
const MOST_PLANTS: f32 = 4000.0;
/// The most rows of one zone, and the most plants in one stretch of a row.
const MOST_ROWS: f32 = 256.0;
/// How far a plant strays from its place in a row, as a share of their spacing.
const JITTER: f32 = 0.5;
/// Metres between the points of an outline that follows the ground, and the most pieces of one edge.
const RIM_STEP: f32 = 1.5;
const MOST_PIECES: f32 = 32.0;
/// Metres outside an outline at which explored ground makes a zone known.
const VERGE: f32 = 0.6;

/// How a kind of zone grows.
struct Species {
    model: Model,
    /// Metres between plants, for units of a person's size.
    spacing: f32,
    /// A plant's height, as a share of its zone's.
    height: f32,
    /// Its colour lies between these, in sRGB.
    colors: [Vec3; 2],
}

impl Species {
    fn of(kind: ZoneKind) -> Self {
        let (model, spacing, height, colors) = match kind {
            ZoneKind::Forest => (Model::Tree, 3.0, 0.85, [[44.0, 104.0, 58.0], [104.0, 142.0, 52.0]]),
            _ => (Model::Bush, 1.25, 0.65, [[62.0, 128.0, 60.0], [128.0, 168.0, 62.0]]),
        };
        Self { model, spacing, height, colors: colors.map(Vec3::from) }
    }
}

impl World {
    /// The zones as they are drawn.
    pub(super) fn patches(&self) -> &[Patch] {
        self.patches.get_or_init(|| {
            let spacing = |zone: &Zone| Species::of(zone.kind).spacing * self.prop_scale();
            let area =
                |zone: &Zone| scan::edges(&zone.points).map(|[a, b]| a.perp_dot(b)).sum::<f32>().abs() / 2.0;
            let level_area = self.level().bounds().extent().element_product();
            let wanted: f32 =
                self.game.zones().map(|zone| area(zone).min(level_area) / spacing(zone).powi(2)).sum();
            let thinning = (wanted / MOST_PLANTS).sqrt().max(1.0);
            self.game.zones().map(|zone| self.patch(zone, spacing(zone) * thinning)).collect()
        })
    }

    fn patch(&self, zone: &Zone, spacing: f32) -> Patch {
        let spot = |xz| Spot { xz, elevation: zone.elevation };
        let corners = zone.points.iter().copied();
        let area =
            Rect { min: corners.clone().fold(Vec2::MAX, Vec2::min), max: corners.fold(Vec2::MIN, Vec2::max) };
        let (mut rim, mut verge) = (Vec::new(), Vec::new());
        for [from, to] in scan::edges(&zone.points) {
            let pieces = (from.distance(to) / RIM_STEP).ceil().clamp(1.0, MOST_PIECES);
            let aside = (to - from).perp().normalize_or_zero() * VERGE;
            for piece in 0..pieces as u32 {
                let ends = [piece, piece + 1].map(|end| from.lerp(to, end as f32 / pieces));
                verge.extend([aside, -aside].map(|aside| spot(ends[0].midpoint(ends[1]) + aside)));
                rim.extend(self.floor_line(ends.map(spot)));
            }
        }
        let plants = self.plants(zone, area, spacing);
        Patch { kind: zone.kind, area, plants, rim, inside: scan::trapezoids(&zone.points), verge }
    }

    /// The line between two spots, unless one has no floor.
    pub(super) fn floor_line(&self, ends: [Spot; 2]) -> Option<[Vec3; 2]> {
        ends.iter().all(|&end| self.has_floor(end)).then(|| ends.map(|end| self.foot(end)))
    }

    /// Rows of plants about `spacing` apart, on the part of a zone that has a floor.
    fn plants(&self, zone: &Zone, area: Rect, spacing: f32) -> Vec<Prop> {
        let (species, bounds) = (Species::of(zone.kind), self.level().bounds());
        let (min, max) = (area.min.max(bounds.min.xz()), area.max.min(bounds.max.xz()));
        let places = |from: f32, to: f32| {
            let count = if from < to { ((to - from) / spacing).round().clamp(1.0, MOST_ROWS) } else { 0.0 };
            (0..count as u32).map(move |index| from + (to - from) * (index as f32 + 0.5) / count)
        };
        let mut plants = Vec::new();
        for z in places(min.y, max.y) {
            let spans = scan::spans(&zone.points, z);
            for x in spans.into_iter().flat_map(|[from, to]| places(from.max(min.x), to.min(max.x))) {
                let dice = |throw: u32| hash(x.to_bits() ^ throw, z.to_bits());
                let strayed = Vec2::new(x, z) + (Vec2::new(dice(1), dice(2)) - 0.5) * JITTER * spacing;
                let xz = if scan::contains(&zone.points, strayed) { strayed } else { Vec2::new(x, z) };
                let spot = Spot { xz, elevation: zone.elevation };
                let (width, height) = (spacing * (0.85 + 0.35 * dice(3)), 0.8 + 0.35 * dice(4));
                plants.extend(self.has_floor(spot).then(|| Prop {
                    scale: Vec3::new(width, zone.height * species.height * height, width),
                    color: species.colors[0].lerp(species.colors[1], dice(5)).to_array().map(|it| it as u8),
                    ..Prop::new(species.model, self.foot(spot), Vec2::from_angle(dice(6) * TAU))
                }));
            }
        }
        plants
    }
}

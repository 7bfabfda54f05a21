//! Whether brush, forest, high ground or darkness hides a unit wherever it and a viewer can get to.

use super::shaft::{Roam, Shaft};
use crate::Sight;
use crate::level::{Position, Rect, nearest_on};
use crate::sight::senses::{self, Shape, UNDERFOOT};
use glam::Vec2;

/// Metres between the points at which a seam between two zones is tried, and to either side of it.
const ALONG_SEAM: f32 = 0.1;
const BESIDE_SEAM: f32 = 0.02;
/// Metres between the points at which a shaft is held against forests.
const FOREST_STEP: f32 = 0.25;

pub(super) fn is_too_high(sight: &Sight, eye: &Roam, target: &Roam) -> bool {
    let ground = |place, feet| senses::ground_under(sight.level(), place, feet);
    sight.senses.high_ground > 0.0
        && target.extremes(ground)[0] > eye.extremes(|_, feet| feet.y)[1] + sight.senses.high_ground
}

pub(super) fn stays_in_brush(sight: &Sight, eye: &Roam, target: &Roam) -> bool {
    let (zones, level) = (&sight.senses.zones, sight.level());
    let Some(thicket) = zones.thicket_at(level, target.spots[0].1) else { return false };
    let near = |roam: &Roam| {
        let found = zones.brush.over(Rect::around(roam.center, roam.radius)).into_iter();
        found.filter(|&index| zones.thickets[index] == thicket).map(|index| &*zones.brush.all[index])
    };
    let highest_eye = eye.extremes(|_, feet| feet.y + eye.lift)[1];
    let hides_all_spots = |shape: &&Shape| {
        target.spots.iter().all(|&(place, feet)| {
            shape.is_level_with(level, feet) && highest_eye <= shape.overlooked_from(level, place.xz)
        })
    };
    !near(eye).any(|shape| shape.outline.distance(eye.center) <= eye.radius)
        && hold_disc(&near(target).filter(hides_all_spots).collect::<Vec<_>>(), target.center, target.radius)
}

/// Whether every line of `shaft` crosses more forest than sight can.
pub(super) fn is_lost_in_forest(sight: &Sight, shaft: &Shaft) -> bool {
    let (forests, radius, mut spent) =
        (&sight.senses.zones.forests, shaft.half_width + FOREST_STEP / 2.0, 0.0);
    let near = forests.over(Rect::holding(&[shaft.at(0.0), shaft.at(shaft.length)]).grown(radius));
    let steps = if near.is_empty() { 0 } else { ((shaft.length - 2.0 * shaft.reach) / FOREST_STEP) as u32 };
    (0..steps).map(|step| shaft.reach + (step as f32 + 0.5) * FOREST_STEP).any(|metres| {
        let (point, share) = (shaft.at(metres), metres / shaft.length);
        let [low, high] =
            [0, 1].map(|side| shaft.heights[0][side] * (1.0 - share) + shaft.heights[1][side] * share);
        let is_around = |forest: &&Shape| {
            let sides =
                [shaft.way, shaft.way.perp(), -shaft.way, -shaft.way.perp()].map(|way| point + way * radius);
            forest.outline.area.distance(point) <= radius
                && forest.zone.elevation.is_none_or(|foot| low >= foot - UNDERFOOT)
                && sides.iter().all(|&side| high <= forest.foot_at(sight.level(), side) + forest.zone.height)
        };
        let around: Vec<_> = near.iter().map(|&index| &*forests.all[index]).filter(is_around).collect();
        if hold_disc(&around, point, radius) {
            spent += FOREST_STEP / around.iter().map(|forest| forest.zone.depth).fold(0.0, f32::max);
        }
        spent > 1.0
    })
}

/// Whether a light that moves by `distance` could shine on `target`.
pub(super) fn may_be_lit(sight: &Sight, target: &Roam, distance: f32, casts_shadows: bool) -> bool {
    sight.senses.lights.any_reaching(target.center, target.radius + distance, |light| {
        let flame = Roam::new(
            sight,
            Position { xz: light.position, elevation: light.elevation },
            distance,
            sight.eye_height(),
        );
        flame.is_some_and(|flame| {
            !casts_shadows || Shaft::new(sight, &flame, target, light.range).may_be_clear()
        })
    })
}

/// Whether `shapes` together cover a disc: they hold its centre, and each of their edges in it is a seam between two.
fn hold_disc(shapes: &[&Shape], center: Vec2, radius: f32) -> bool {
    let hold = |point: Vec2| shapes.iter().any(|shape| shape.outline.contains(point));
    let is_seam = |&edge @ [from, to]: &[Vec2; 2]| {
        let (nearest, way) = (nearest_on(edge, center), (to - from).normalize_or_zero());
        let steps = if nearest.distance(center) <= radius { (2.0 * radius / ALONG_SEAM) as i32 } else { -1 };
        let points = (-steps..=steps).map(|step| nearest_on(edge, nearest + way * ALONG_SEAM * step as f32));
        let mut within = points.filter(|point| point.distance(center) <= radius);
        within.all(|point| hold(point + way.perp() * BESIDE_SEAM) && hold(point - way.perp() * BESIDE_SEAM))
    };
    hold(center) && shapes.iter().flat_map(|shape| &shape.outline.edges).all(is_seam)
}

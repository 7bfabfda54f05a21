//! Which targets some viewers could soon see. Every test here errs only towards "could".

mod barrier;
mod cover;
mod shaft;
mod slab;

use crate::math;
use crate::settings::Method;
use crate::sight::{Sight, Target, Viewer, search};
use shaft::{Roam, Shaft};
use std::cell::OnceCell;

/// A point of a unit, and how far it may move.
pub(super) struct Quarry {
    /// The unit's place in the list of answers.
    pub slot: usize,
    pub target: Target,
    pub distance: f32,
}

/// Sets `found` for each quarry that a viewer could see if that moved by `distance` metres and turned by `turn` degrees.
pub(super) fn find(
    sight: &Sight,
    viewers: &[Viewer],
    (distance, turn): (f32, f32),
    quarries: &[Quarry],
    found: &mut [bool],
) {
    let farthest = quarries.iter().map(|quarry| quarry.distance).fold(0.0, f32::max);
    let discs = viewers.iter().map(|viewer| (viewer.position, viewer.range + distance + farthest));
    let (mut pairs, casts_shadows) = (Vec::new(), sight.method() != Method::Circle);
    search::pairs(
        discs,
        quarries.iter().map(|quarry| quarry.target).enumerate(),
        |viewer, quarry, target| {
            let (it, moved) =
                (&viewers[viewer], if viewers[viewer].ignores_obstacles { 0.0 } else { distance });
            if may_cover(it, target, moved + quarries[quarry].distance, turn) {
                pairs.push((it.position.distance(target.place.xz), viewer, quarry));
            }
        },
    );
    // A near viewer is the likeliest to see, and spares the others.
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let eyes: Vec<_> = viewers.iter().map(|_| OnceCell::new()).collect();
    let targets: Vec<_> = quarries.iter().map(|_| (OnceCell::new(), OnceCell::new())).collect();
    for (apart, index, quarry) in pairs {
        let (viewer, (roam, is_lit), quarry) = (&viewers[index], &targets[quarry], &quarries[quarry]);
        if found[quarry.slot] || viewer.ignores_obstacles {
            found[quarry.slot] = true;
            continue;
        }
        let (own, Target { place, height }) = (sight.own_to(viewer), quarry.target);
        let eye_height = viewer.eye_height.unwrap_or(sight.eye_height());
        let eye = eyes[index].get_or_init(|| Roam::new(own, viewer.place(), distance, eye_height));
        let target = roam.get_or_init(|| {
            Roam::new(sight, place, quarry.distance, height.unwrap_or(sight.target_height()))
        });
        let (Some(eye), Some(target)) = (eye, target) else { continue };
        let needs_light = sight.senses.darkness && apart - distance - quarry.distance > viewer.darkvision;
        let is_open = || {
            let shaft = Shaft::new(own, eye, target, viewer.range);
            !cover::is_lost_in_forest(own, &shaft)
                && (own.clear(eye.point(), target.point())
                    || (!slab::lies_across(own.level(), &shaft) && shaft.may_be_clear()))
        };
        found[quarry.slot] = (!needs_light
            || *is_lit.get_or_init(|| cover::may_be_lit(sight, target, distance, casts_shadows)))
            && !cover::is_too_high(own, eye, target)
            && !cover::stays_in_brush(own, eye, target)
            && (!casts_shadows || is_open());
    }
}

/// Whether `target` could be in range and in the cone, if the two moved by `moved` metres between them.
fn may_cover(viewer: &Viewer, target: Target, moved: f32, turn: f32) -> bool {
    let along = target.place.xz - viewer.position;
    let (apart, half_angle) = (along.length(), viewer.angle / 2.0 + turn);
    let side = |sign: f32| math::direction(viewer.heading.rem_euclid(360.0) + sign * half_angle);
    let is_beside = |side: glam::Vec2| side.dot(along) > 0.0 && side.perp_dot(along).abs() <= moved;
    let is_in_cone = || math::direction(viewer.heading).dot(along) >= math::direction(half_angle).x * apart;
    apart <= viewer.range + moved
        && (half_angle >= 180.0
            || apart <= viewer.near + moved
            || is_in_cone()
            || is_beside(side(1.0))
            || is_beside(side(-1.0)))
}

//! Faces of which sight passes the nearest, as it does a terrain line.

use super::angles::{Arc, DIRECTIONS, TURN};
use glam::Vec2;

/// The parts of `arcs` in which each lies behind another, with its index. `distance` gives the metres to one along a
/// direction. Two arcs that share an end must not overlap.
pub(super) fn behind_others(arcs: &[Arc], distance: impl Fn(usize, Vec2) -> f32) -> Vec<(usize, Arc)> {
    let mut spokes: Vec<u32> = arcs.iter().flat_map(|arc| [arc.first, arc.end()]).chain([0, TURN]).collect();
    spokes.sort_unstable();
    spokes.dedup();
    let wedges_of = |arc: Arc| {
        let spokes = &spokes;
        arc.parts().flat_map(move |part| {
            spokes.partition_point(|&tick| tick < part.start)..spokes.partition_point(|&tick| tick < part.end)
        })
    };
    let mut nearest = vec![(f32::INFINITY, 0); spokes.len()];
    for (index, &arc) in arcs.iter().enumerate() {
        for wedge in wedges_of(arc) {
            let metres = distance(index, DIRECTIONS[spokes[wedge].midpoint(spokes[wedge + 1]) as usize]);
            if metres < nearest[wedge].0 {
                nearest[wedge] = (metres, index);
            }
        }
    }
    let mut behind = Vec::<(usize, Arc)>::new();
    for (index, &arc) in arcs.iter().enumerate() {
        for wedge in wedges_of(arc).filter(|&wedge| nearest[wedge].1 != index) {
            let (first, count) = (spokes[wedge], spokes[wedge + 1] - spokes[wedge]);
            match behind.last_mut() {
                Some((last, run)) if *last == index && run.end() == first => run.count += count,
                _ => behind.push((index, Arc { first, count })),
            }
        }
    }
    behind
}

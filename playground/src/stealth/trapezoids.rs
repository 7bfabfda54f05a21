//! Cuts what two outlines enclose into pieces that are small enough to follow the ground.

use fogline::glam::Vec2;

/// Metres. What is narrower lies between two edges that are meant to be one.
const SLIVER: f32 = 0.002;

/// A piece with two sides along X.
pub struct Trapezoid {
    /// In order around it.
    pub corners: [Vec2; 4],
    /// Whether it lies inside each outline.
    pub inside: [bool; 2],
}

/// The pieces that lie inside either of two sets of rings, by the even-odd rule. None is longer than `step`.
pub fn trapezoids(outlines: &[Vec<Vec<Vec2>>; 2], step: f32) -> Vec<Trapezoid> {
    let mut edges = Vec::new();
    for (outline, rings) in outlines.iter().enumerate() {
        for ring in rings {
            let ends = ring.iter().zip(ring.iter().cycle().skip(1));
            edges.extend(ends.map(|(&a, &b)| if a.y < b.y { (outline, a, b) } else { (outline, b, a) }));
        }
    }
    let mut cuts: Vec<f32> = edges.iter().flat_map(|(_, low, high)| [low.y, high.y]).collect();
    let (first, last) = cuts.iter().fold((f32::MAX, f32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
    cuts.extend((1..((last - first) / step).ceil() as u32).map(|row| first + row as f32 * step));
    cuts.sort_unstable_by(f32::total_cmp);
    cuts.dedup();

    let (mut pieces, mut crossings) = (Vec::new(), Vec::new());
    for (&near, &far) in cuts.iter().zip(cuts.iter().skip(1)) {
        crossings.clear();
        for &(outline, low, high) in edges.iter().filter(|(_, low, high)| low.y <= near && high.y >= far) {
            let at = |z: f32| low.lerp(high, (z - low.y) / (high.y - low.y)).with_y(z);
            crossings.push((outline, at(near), at(far)));
        }
        crossings.sort_unstable_by(|a, b| (a.1.x + a.2.x).total_cmp(&(b.1.x + b.2.x)));
        let mut inside = [false; 2];
        for (left, right) in crossings.iter().zip(crossings.iter().skip(1)) {
            inside[left.0] ^= true;
            let width = (right.1.x - left.1.x).max(right.2.x - left.2.x);
            if inside == [false; 2] || width < SLIVER {
                continue;
            }
            let count = (width / step).ceil();
            let side = |index: u32| {
                let share = index as f32 / count;
                [left.1.lerp(right.1, share).with_y(near), left.2.lerp(right.2, share).with_y(far)]
            };
            pieces.extend((0..count as u32).map(|index| {
                let ([a, d], [b, c]) = (side(index), side(index + 1));
                Trapezoid { corners: [a, b, c, d], inside }
            }));
        }
    }
    pieces
}

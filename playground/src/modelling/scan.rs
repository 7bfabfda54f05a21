//! An outline in x and z, cut into rows along X.

use fogline::glam::Vec2;

/// A part of an outline's inside, between two rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trapezoid {
    /// The z of each row.
    pub rows: [f32; 2],
    /// The x at which each begins and ends.
    pub spans: [[f32; 2]; 2],
}

/// The edges of a closed outline.
pub fn edges(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn x_at([from, to]: [Vec2; 2], z: f32) -> f32 {
    from.x + (to.x - from.x) * (z - from.y) / (to.y - from.y)
}

/// The edges that cross the row at `z`, from the lowest x. The inside lies between each two.
fn crossing(outline: &[Vec2], z: f32) -> Vec<[Vec2; 2]> {
    let mut found: Vec<_> = edges(outline).filter(|[from, to]| (from.y <= z) != (to.y <= z)).collect();
    found.sort_unstable_by(|&a, &b| x_at(a, z).total_cmp(&x_at(b, z)));
    found
}

/// The stretches of x that are inside on the row at `z`.
pub fn spans(outline: &[Vec2], z: f32) -> Vec<[f32; 2]> {
    crossing(outline, z).as_chunks::<2>().0.iter().map(|pair| pair.map(|edge| x_at(edge, z))).collect()
}

pub fn contains(outline: &[Vec2], at: Vec2) -> bool {
    spans(outline, at.y).iter().any(|&[from, to]| (from..=to).contains(&at.x))
}

/// The whole inside, with no overlap.
pub fn trapezoids(outline: &[Vec2]) -> Vec<Trapezoid> {
    let mut rows: Vec<f32> = outline.iter().map(|point| point.y).collect();
    rows.sort_unstable_by(f32::total_cmp);
    rows.dedup();
    let mut all = Vec::new();
    for rows in rows.windows(2).map(|pair| [pair[0], pair[1]]) {
        for pair in crossing(outline, rows[0].midpoint(rows[1])).as_chunks::<2>().0 {
            all.push(Trapezoid { rows, spans: rows.map(|z| pair.map(|edge| x_at(edge, z))) });
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trapezoids_of_a_notched_square_have_its_area() {
        let outline = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 1.0], [0.0, 4.0]].map(Vec2::from);
        let area = |&Trapezoid { rows, spans: [near, far] }: &Trapezoid| {
            (rows[1] - rows[0]) * (near[1] - near[0]).midpoint(far[1] - far[0])
        };
        assert_eq!(trapezoids(&outline).iter().map(area).sum::<f32>(), 10.0);
        assert!(contains(&outline, Vec2::new(0.5, 2.0)) && !contains(&outline, Vec2::new(2.0, 2.0)));
    }
}

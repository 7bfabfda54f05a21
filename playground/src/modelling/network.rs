//! Triangles for a heightfield of any size: a right-triangulated irregular network (Evans, Kirkpatrick and
//! Townsend), refined where it errs most until a budget is spent. It is made in pieces, so that an edit redoes
//! only those that it touches.

use super::shapes::lift;
use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::level::Heightfield;

/// Most cells a side that are looked at; a larger heightfield is thinned first.
const MOST_CELLS: usize = 1024;
/// Times that the two halves of the square are halved to make the pieces.
const PIECE_DEPTH: u32 = 4;
/// The error of a point depends on heights no farther away than this many times its level's half step.
const INFLUENCE: i32 = 3;

/// The points from `min` to `max`, with both.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub min: IVec2,
    pub max: IVec2,
}

impl Window {
    fn around([a, b, c]: [IVec2; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

/// The true ground: bilinear, clamped to the edge, and NaN in holes.
pub fn height_at(field: &Heightfield, at: Vec2) -> f32 {
    let width = field.width as usize;
    let last = Vec2::new(field.width as f32, field.depth as f32) - 1.0;
    let grid = ((at - field.origin) / field.spacing).clamp(Vec2::ZERO, last);
    let corner = grid.floor().min(last - 1.0);
    let (part, index) = (grid - corner, corner.y as usize * width + corner.x as usize);
    let row = |index: usize| field.heights[index] * (1.0 - part.x) + field.heights[index + 1] * part.x;
    row(index) * (1.0 - part.y) + row(index + width) * part.y
}

/// How a heightfield is cut into triangles. Its methods take the heightfield that it was made for.
pub struct Network {
    /// Cells in use along x and z, within a square of `size`, a power of two.
    cells: IVec2,
    size: i32,
    /// Of leaving out each point and all that depend on it.
    errors: Vec<f32>,
    /// Points whose error is above this are kept.
    tolerance: f32,
    /// The corners of each piece.
    pieces: Vec<[IVec2; 3]>,
}

impl Network {
    /// About `budget` triangles, plus what the edges of holes need.
    pub fn new(field: &Heightfield, budget: usize) -> Self {
        let cells = [field.width, field.depth].map(|samples| (samples as usize - 1).min(MOST_CELLS) as i32);
        let cells = IVec2::from(cells);
        let size = (cells.max_element() as u32).next_power_of_two() as i32;
        let errors = vec![0.0; (size as usize + 1).pow(2)];
        let mut network = Self { cells, size, errors, tolerance: 0.0, pieces: Vec::new() };
        network.measure(field, Window { min: IVec2::ZERO, max: IVec2::splat(size) }, &mut drop);
        network.pieces = (0..PIECE_DEPTH).fold(network.roots().to_vec(), |pieces, _| {
            pieces.into_iter().flat_map(|piece| halves(piece).map_or(vec![piece], Vec::from)).collect()
        });

        // Each point that is kept adds two triangles.
        let mut errors: Vec<f32> = network.errors.iter().copied().filter(|error| error.is_finite()).collect();
        let kept = (budget / 2).min(errors.len() - 1);
        let tolerance = *errors.select_nth_unstable_by(kept, |a, b| b.total_cmp(a)).1;
        Self { tolerance: tolerance.max(field.spacing.min_element().min(1.0) * 0.02), ..network }
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Whether a piece reaches the edge of the heightfield.
    pub fn is_on_outline(&self, piece: usize) -> bool {
        let Window { min, max } = Window::around(self.pieces[piece]);
        min.min_element() == 0 || max.cmpge(self.cells).any()
    }

    /// Takes in new heights for a window of the `field`'s samples, at the tolerance that it has. Gives the
    /// pieces that may differ.
    pub fn reshape(&mut self, field: &Heightfield, samples: Window) -> Vec<usize> {
        let share = self.cells.as_vec2() / (Vec2::new(field.width as f32, field.depth as f32) - 1.0);
        let [min, max] = [samples.min, samples.max].map(|sample| (sample.as_vec2() * share).as_ivec2());
        let changed = Window { min: min - 1, max: max + 2 };
        let mut touched = vec![changed];
        self.measure(field, changed, &mut |point| touched.push(Window { min: point, max: point }));
        let differs =
            |&piece: &usize| touched.iter().any(|it| it.overlaps(Window::around(self.pieces[piece])));
        (0..self.pieces.len()).filter(differs).collect()
    }

    /// A piece's vertices, and its triangles, which face up.
    pub fn triangulate(&self, field: &Heightfield, piece: usize) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        let Window { min, max } = Window::around(self.pieces[piece]);
        let side = max - min + 1;
        let mut vertex_of = vec![u32::MAX; side.element_product() as usize];
        let mut pending = vec![self.pieces[piece]];
        while let Some(corners) = pending.pop() {
            if let Some(halves) = self.refined(corners) {
                pending.extend(halves);
            } else if corners.iter().all(|&corner| !self.position(field, corner).is_nan()) {
                triangles.push(corners.map(|corner| {
                    let vertex = &mut vertex_of[((corner.y - min.y) * side.x + corner.x - min.x) as usize];
                    if *vertex == u32::MAX {
                        *vertex = positions.len() as u32;
                        positions.push(self.position(field, corner));
                    }
                    *vertex
                }));
            }
        }
        (positions, triangles)
    }

    /// How far the triangles lie above the true ground at a point; 0 over a hole.
    pub fn excess(&self, field: &Heightfield, at: Vec2) -> f32 {
        let extent = (Vec2::new(field.width as f32, field.depth as f32) - 1.0) * field.spacing;
        let share = ((at - field.origin) / extent).clamp(Vec2::ZERO, Vec2::splat(0.999_999));
        let (point, at) = (share * self.cells.as_vec2(), field.origin + share * extent);
        let mut corners = self.roots()[usize::from(point.y > point.x)];
        for depth in 0.. {
            let Some(halves) = (if depth < PIECE_DEPTH { halves(corners) } else { self.refined(corners) })
            else {
                break;
            };
            let [a, b, _] = corners.map(|corner| point.distance_squared(corner.as_vec2()));
            corners = halves[usize::from(b < a)];
        }
        let [a, b, c] = corners.map(|corner| self.position(field, corner));
        let normal = (b - a).cross(c - a);
        let excess = a.y - normal.xz().dot(at - a.xz()) / normal.y - height_at(field, at);
        if excess.is_finite() { excess } else { 0.0 }
    }

    /// The two halves of the square. A triangle's hypotenuse joins its first two corners.
    fn roots(&self) -> [[IVec2; 3]; 2] {
        let far = IVec2::splat(self.size);
        [[IVec2::ZERO, far, far * IVec2::X], [far, IVec2::ZERO, far * IVec2::Y]]
    }

    /// What a triangle is split into, unless it is good enough.
    fn refined(&self, corners @ [a, b, _]: [IVec2; 3]) -> Option<[[IVec2; 3]; 2]> {
        halves(corners).filter(|_| self.errors[self.index((a + b) / 2)] > self.tolerance)
    }

    fn index(&self, point: IVec2) -> usize {
        (point.y * (self.size + 1) + point.x) as usize
    }

    /// Its y is NaN where there is no ground.
    fn position(&self, field: &Heightfield, point: IVec2) -> Vec3 {
        if point.cmpgt(self.cells).any() {
            return Vec3::NAN;
        }
        let (width, depth) = (field.width as usize, field.depth as usize);
        let column = point.x as usize * (width - 1) / self.cells.x as usize;
        let row = point.y as usize * (depth - 1) / self.cells.y as usize;
        let plan = field.origin + Vec2::new(column as f32, row as f32) * field.spacing;
        lift(plan, field.heights[row * width + column])
    }

    /// Finds the errors that the heights in a window bear on. `flipped` gets each point that is now kept, or is
    /// kept no longer.
    fn measure(&mut self, field: &Heightfield, Window { min, max }: Window, flipped: &mut dyn FnMut(IVec2)) {
        let mut half = 1;
        while half < self.size {
            let first = (min / half - INFLUENCE).max(IVec2::ZERO);
            let last = (max / half + INFLUENCE).min(IVec2::splat(self.size / half));
            // Midpoints of the sides of squares, then the centres, which depend on them.
            for centres in [false, true] {
                for (column, row) in
                    (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |x| (x, row)))
                {
                    let reach = match (column % 2, row % 2, centres) {
                        (1, 0, false) => IVec2::new(half, 0),
                        (0, 1, false) => IVec2::new(0, half),
                        (1, 1, true) if (column / 2 + row / 2) % 2 == 0 => IVec2::splat(half),
                        (1, 1, true) => IVec2::new(half, -half),
                        _ => continue,
                    };
                    let point = IVec2::new(column, row) * half;
                    let (index, error) = (self.index(point), self.weigh(field, point, reach));
                    if (std::mem::replace(&mut self.errors[index], error) > self.tolerance)
                        != (error > self.tolerance)
                    {
                        flipped(point);
                    }
                }
            }
            half *= 2;
        }
    }

    /// The error of the midpoint of the hypotenuse from `point - reach` to `point + reach`.
    fn weigh(&self, field: &Heightfield, point: IVec2, reach: IVec2) -> f32 {
        let size = self.size;
        let within = |point: IVec2| point.min_element() >= 0 && point.max_element() <= size;
        let [middle, from, to] =
            [point, point - reach, point + reach].map(|point| self.position(field, point).y);
        let mut error = ((from + to) / 2.0 - middle).abs();
        if error.is_nan() {
            error = if [middle, from, to].iter().all(|y| y.is_nan()) { 0.0 } else { f32::INFINITY };
        }
        for apex in [reach.perp(), -reach.perp()].into_iter().filter(|&apex| within(point + apex)) {
            if self.position(field, point + apex).y.is_nan() != middle.is_nan() {
                error = f32::INFINITY;
            }
            if reach.length_squared() > 1 {
                for child in [(apex + reach) / 2, (apex - reach) / 2] {
                    error = error.max(self.errors[self.index(point + child)]);
                }
            }
        }
        error
    }
}

/// What a triangle is split into, unless it is half of one cell.
fn halves([a, b, apex]: [IVec2; 3]) -> Option<[[IVec2; 3]; 2]> {
    let middle = (a + b) / 2;
    ((a - apex).length_squared() > 1).then_some([[apex, a, middle], [b, apex, middle]])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(width: u32, depth: u32, height: impl Fn(f32, f32) -> f32) -> Heightfield {
        let heights = (0..width * depth).map(|i| height((i % width) as f32, (i / width) as f32)).collect();
        Heightfield::new(width as _, depth as _, heights, Vec2::new(-7.0, 3.0), Vec2::ONE).unwrap()
    }

    fn triangulate(field: &Heightfield, budget: usize) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        whole(&Network::new(field, budget), field)
    }

    fn whole(network: &Network, field: &Heightfield) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        for (more, piece) in (0..network.piece_count()).map(|piece| network.triangulate(field, piece)) {
            triangles.extend(piece.iter().map(|corners| corners.map(|index| index + positions.len() as u32)));
            positions.extend(more);
        }
        (positions, triangles)
    }

    #[test]
    fn an_edit_redoes_few_pieces_and_leaves_what_measuring_all_would() {
        for (width, pit) in [(200, IVec2::new(63, 95)), (1300, IVec2::new(700, 3))] {
            let hills = |x: f32, z: f32| 2.0 * (x * 0.05).sin() * (z * 0.07).cos();
            let is_dug = |x: f32, z: f32| (IVec2::new(x as i32, z as i32) - pit).abs().max_element() <= 2;
            let before = field(width, 150, hills);
            let after = field(width, 150, |x, z| hills(x, z) - 3.0 * f32::from(is_dug(x, z)));
            let [mut edited, mut fresh, old] = [(); 3].map(|()| Network::new(&before, 2000));
            let redone = edited.reshape(&after, Window { min: pit - 2, max: pit + 2 });
            fresh.reshape(&after, Window { min: IVec2::ZERO, max: IVec2::new(width as i32, 150) });
            assert!((1..=12).contains(&redone.len()), "{redone:?}");
            assert!(
                whole(&edited, &after) == whole(&fresh, &after)
                    && whole(&edited, &after) != whole(&old, &before)
            );
            for piece in (0..old.piece_count()).filter(|piece| !redone.contains(piece)) {
                assert!(old.triangulate(&before, piece) == fresh.triangulate(&after, piece), "{piece}");
            }
        }
    }

    #[test]
    fn the_excess_puts_a_point_on_its_triangle() {
        let field = field(70, 50, |x, z| 9.0 * (x * 0.4).sin() * (z * 0.3).cos());
        let network = Network::new(&field, 300);
        let (positions, triangles) = whole(&network, &field);
        let mut largest = 0.0_f32;
        for triangle in triangles {
            let center = triangle.iter().map(|&index| positions[index as usize]).sum::<Vec3>() / 3.0;
            let excess = network.excess(&field, center.xz());
            assert!((height_at(&field, center.xz()) + excess - center.y).abs() < 1e-3, "{center}");
            largest = largest.max(excess);
        }
        assert!(largest > 1.0);
    }

    /// Area seen from above; triangles that face down count against it.
    fn area((positions, triangles): &(Vec<Vec3>, Vec<[u32; 3]>)) -> f64 {
        let corners = triangles.iter().map(|triangle| triangle.map(|index| positions[index as usize]));
        corners.map(|[a, b, c]| f64::from((b - a).cross(c - a).y) / 2.0).sum()
    }

    #[test]
    fn any_size_is_covered_once_within_the_budget() {
        for (width, depth) in [(2, 2), (3, 9), (257, 257), (300, 101), (2500, 40)] {
            let mesh =
                triangulate(&field(width, depth, |x, z| 9.0 * (x * 0.2).sin() * (z * 0.3).cos()), 4000);
            assert_eq!(area(&mesh), f64::from((width - 1) * (depth - 1)), "{width} x {depth}");
            assert!(mesh.1.len() < 4100 + 8 * (width + depth) as usize, "{} triangles", mesh.1.len());
        }
    }

    #[test]
    fn a_hole_in_flat_ground_stays_open() {
        let mesh =
            triangulate(&field(65, 65, |x, z| if (x, z) == (21.0, 33.0) { f32::NAN } else { 0.0 }), 4000);
        assert!((2.0..=4.0).contains(&(64.0 * 64.0 - area(&mesh))));
        assert!(mesh.0.iter().all(|position| position.is_finite()));
    }
}

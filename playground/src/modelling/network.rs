//! Triangles for a heightfield of any size: a right-triangulated irregular network (Evans, Kirkpatrick and
//! Townsend), refined where it errs most until a budget is spent.

use super::shapes::lift;
use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::level::Heightfield;

/// Most cells a side that are looked at; a larger heightfield is thinned first.
const MOST_CELLS: usize = 1024;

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
}

impl Network {
    /// About `budget` triangles, plus what the edges of holes need.
    pub fn new(field: &Heightfield, budget: usize) -> Self {
        let cells = [field.width, field.depth].map(|samples| (samples as usize - 1).min(MOST_CELLS) as i32);
        let cells = IVec2::from(cells);
        let size = (cells.max_element() as u32).next_power_of_two() as i32;
        let mut network = Self { cells, size, errors: vec![0.0; (size as usize + 1).pow(2)], tolerance: 0.0 };
        network.measure(field);

        // Each point that is kept adds two triangles.
        let mut errors: Vec<f32> = network.errors.iter().copied().filter(|error| error.is_finite()).collect();
        let kept = (budget / 2).min(errors.len() - 1);
        let tolerance = *errors.select_nth_unstable_by(kept, |a, b| b.total_cmp(a)).1;
        Self { tolerance: tolerance.max(field.spacing.min_element().min(1.0) * 0.02), ..network }
    }

    /// Vertices, and triangles that face up.
    pub fn triangulate(&self, field: &Heightfield) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        let mut vertex_of = vec![u32::MAX; self.errors.len()];
        let mut pending = self.roots().to_vec();
        while let Some(corners) = pending.pop() {
            if let Some(halves) = self.halves(corners) {
                pending.extend(halves);
            } else if corners.iter().all(|&corner| !self.position(field, corner).is_nan()) {
                triangles.push(corners.map(|corner| {
                    let vertex = &mut vertex_of[self.index(corner)];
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
        while let Some(halves) = self.halves(corners) {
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
    fn halves(&self, [a, b, apex]: [IVec2; 3]) -> Option<[[IVec2; 3]; 2]> {
        let middle = (a + b) / 2;
        let splits = (a - apex).length_squared() > 1 && self.errors[self.index(middle)] > self.tolerance;
        splits.then_some([[apex, a, middle], [b, apex, middle]])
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

    fn measure(&mut self, field: &Heightfield) {
        let mut half = 1;
        while half < self.size {
            // Midpoints of the sides of squares, then the centres, which depend on them.
            for centres in [false, true] {
                for row in 0..=self.size / half {
                    for column in 0..=self.size / half {
                        let point = IVec2::new(column, row) * half;
                        match (column % 2, row % 2, centres) {
                            (1, 0, false) => self.weigh(field, point, IVec2::new(half, 0)),
                            (0, 1, false) => self.weigh(field, point, IVec2::new(0, half)),
                            (1, 1, true) if (column / 2 + row / 2) % 2 == 0 => {
                                self.weigh(field, point, IVec2::splat(half))
                            }
                            (1, 1, true) => self.weigh(field, point, IVec2::new(half, -half)),
                            _ => {}
                        }
                    }
                }
            }
            half *= 2;
        }
    }

    /// Finds the error of the midpoint of the hypotenuse from `point - reach` to `point + reach`.
    fn weigh(&mut self, field: &Heightfield, point: IVec2, reach: IVec2) {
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
        let index = self.index(point);
        self.errors[index] = error;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(width: u32, depth: u32, height: impl Fn(f32, f32) -> f32) -> Heightfield {
        let heights = (0..width * depth).map(|i| height((i % width) as f32, (i / width) as f32)).collect();
        Heightfield::new(width as _, depth as _, heights, Vec2::new(-7.0, 3.0), Vec2::ONE).unwrap()
    }

    fn triangulate(field: &Heightfield, budget: usize) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        Network::new(field, budget).triangulate(field)
    }

    #[test]
    fn the_excess_puts_a_point_on_its_triangle() {
        let field = field(70, 50, |x, z| 9.0 * (x * 0.4).sin() * (z * 0.3).cos());
        let network = Network::new(&field, 300);
        let (positions, triangles) = network.triangulate(&field);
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

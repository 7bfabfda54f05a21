//! Where units can walk, and the way from one place to another.

use crate::modelling::clipping::{bounds_of, corners_of, meets, remains};
use crate::modelling::shapes::lift;
use crate::parts::{Parts, Properties};
use fogline::Level;
use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Blocker, Bounds, Rect};
use pathfinding::directed::astar::astar;

const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Most cells along a side. A grid with more squares is walked in coarser cells.
const MOST_CELLS: f32 = 1024.0;
/// A cell of more metres than this belongs to a landscape, not to a map made for units.
const VAST_CELL: f32 = 4.0;
/// Metres above the ground between which an object is in the way of a unit of a person's size.
const KNEE: f32 = 0.4;
const HEAD: f32 = 1.7;
/// The share of a cell by which it is widened, so that a wall on the line between two cells closes both.
const OVERLAP: f32 = 0.02;

/// A raster of the level's walkable ground.
pub struct Nav {
    origin: Vec2,
    cell: Vec2,
    size: IVec2,
    /// NaN where there is no ground.
    heights: Vec<f32>,
    walkable: Vec<bool>,
    /// Under a shut door or a box.
    covered: Vec<bool>,
    /// The cells of the largest connected ground, doors and boxes aside.
    mainland: Vec<u32>,
    stature: f32,
    /// Ground below this is water.
    shore: f32,
    /// The greatest rise per metre that units climb.
    steepest: f32,
    /// Each cell is a square of the level's grid, so no wall lies between two cells.
    on_squares: bool,
    properties: Properties,
}

impl Nav {
    /// `stature` is the units' size over that of a person. Ground as low as `water` cannot be walked on.
    pub fn new(level: &Level, stature: f32, water: Option<f32>) -> Self {
        let bounds = level.bounds();
        let extent = bounds.extent().max(Vec2::splat(1e-3));
        let properties = Parts::of(level).properties();
        let holds_every_wall =
            |&square: &Vec2| !properties.has_free_walls && (extent / square).max_element() <= MOST_CELLS;
        let square = properties.square.filter(holds_every_wall);
        let finest = stature * properties.walking_cell;
        let longer = extent.max_element();
        let cell = square.unwrap_or(Vec2::splat(finest.min(longer / 16.0).max(longer / 320.0)));
        let size = (extent / cell).round().as_ivec2().max(IVec2::ONE);
        let count = size.element_product() as usize;
        let mut nav = Self {
            origin: bounds.min.xz(),
            cell: extent / size.as_vec2(),
            size,
            heights: vec![f32::NAN; count],
            walkable: vec![false; count],
            covered: vec![false; count],
            mainland: Vec::new(),
            stature,
            shore: water.map_or(f32::MIN, |water| water + 0.15),
            steepest: 0.0,
            on_squares: square.is_some(),
            properties,
        };
        // On a level that is all cliff, units make do with steeper ground.
        for steepest in [0.75, 2.0, f32::INFINITY] {
            nav.steepest = steepest;
            nav.survey(level, Rect { min: bounds.min.xz(), max: bounds.max.xz() });
            nav.mainland = nav.largest_region();
            if nav.mainland.len() * 50 > nav.heights.iter().filter(|&&y| y > nav.shore).count() {
                break;
            }
        }
        nav
    }

    /// Looks again at the ground in and around `area`. The largest connected ground stays as it was.
    pub fn survey(&mut self, level: &Level, area: Rect) {
        let first = (self.cell_at(area.min) - 2).max(IVec2::ZERO);
        let last = (self.cell_at(area.max) + 2).min(self.size - 1);
        let width = self.size.x;
        let cells =
            || (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (z * width + x) as usize));
        for index in cells() {
            self.heights[index] = level.ground(self.center(self.cell_of(index))).unwrap_or(f32::NAN);
        }
        for index in cells() {
            let mut around = STEPS.iter().filter_map(|&step| self.index(self.cell_of(index) + step));
            let walkable = self.heights[index] > self.shore
                && (self.steepest.is_infinite() || !around.any(|other| self.is_hazard(level, index, other)));
            self.walkable[index] = walkable;
        }
        self.close_under_objects(level, first, last);
    }

    /// Closes those of the cells from `first` to `last` in which a unit would touch an object.
    fn close_under_objects(&mut self, level: &Level, first: IVec2, last: IVec2) {
        let (half, slack) = (self.cell * (0.5 + OVERLAP), self.cell * OVERLAP);
        let area = Rect { min: self.center(first) - half, max: self.center(last) + half };
        for object in Parts::of(level).objects(Some(area)) {
            for triangle in corners_of(&remains(level, object)) {
                let Bounds { min, max } = bounds_of(triangle);
                let (from, to) =
                    (self.cell_at(min.xz() - slack).max(first), self.cell_at(max.xz() + slack).min(last));
                for cell in (from.y..=to.y).flat_map(|z| (from.x..=to.x).map(move |x| IVec2::new(x, z))) {
                    let Some(index) = self.index(cell).filter(|&index| self.walkable[index]) else {
                        continue;
                    };
                    let (at, ground) = (self.center(cell), self.heights[index]);
                    let body = Bounds {
                        min: lift(at - half, ground + KNEE * self.stature),
                        max: lift(at + half, ground + HEAD * self.stature),
                    };
                    self.walkable[index] = !meets(triangle, body);
                }
            }
        }
    }

    /// Whether a unit must keep away from a cell because of the step to the one beside it.
    fn is_hazard(&self, level: &Level, index: usize, other: usize) -> bool {
        let [from, to] = [index, other].map(|index| {
            let at = self.center(self.cell_of(index));
            Vec3::new(at.x, self.heights[index] + 0.9 * self.stature, at.y)
        });
        if to.y.is_nan() {
            return !self.on_squares;
        }
        let step = self.properties.step_height * self.stature;
        let thin_walls = !self.on_squares && self.properties.has_walls();
        (from.y - to.y).abs() > step.max(self.steepest * from.xz().distance(to.xz()))
            || thin_walls && !level.clear(from, to)
    }

    fn largest_region(&self) -> Vec<u32> {
        let mut left = self.walkable.clone();
        let mut largest = Vec::new();
        for first in 0..left.len() {
            if !std::mem::take(&mut left[first]) {
                continue;
            }
            let (mut region, mut done) = (vec![first as u32], 0);
            while let Some(&index) = region.get(done) {
                let around = STEPS.iter().filter_map(|&step| self.index(self.cell_of(index as usize) + step));
                region.extend(around.filter(|&next| std::mem::take(&mut left[next])).map(|next| next as u32));
                done += 1;
            }
            if region.len() > largest.len() {
                largest = region;
            }
        }
        largest.sort_unstable();
        largest
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all())
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn cell_of(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn cell_at(&self, at: Vec2) -> IVec2 {
        ((at - self.origin) / self.cell).floor().clamp(Vec2::NEG_ONE, self.size.as_vec2()).as_ivec2()
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell
    }

    fn is_open(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.walkable[index] && !self.covered[index])
    }

    /// Whether a unit may stand there.
    pub fn is_free(&self, at: Vec2) -> bool {
        self.is_open(self.cell_at(at))
    }

    /// Whether that is free, and on the largest connected ground.
    pub fn is_on_mainland(&self, at: Vec2) -> bool {
        let index = self.index(self.cell_at(at)).filter(|_| self.is_free(at));
        index.is_some_and(|index| self.mainland.binary_search(&(index as u32)).is_ok())
    }

    /// The ground's rise per metre in x and z; level beside a wall or a drop.
    pub fn slope(&self, at: Vec2) -> Vec2 {
        let cell = self.cell_at(at);
        let [right, down, left, up] =
            STEPS.map(|step| self.index(cell + step).map_or(f32::NAN, |i| self.heights[i]));
        let slope = Vec2::new(right - left, down - up) / (2.0 * self.cell);
        if slope.length_squared() < 1.0 { slope } else { Vec2::ZERO }
    }

    /// Marks the ground under these blockers, and no others, as taken.
    pub fn cover(&mut self, blockers: &[Blocker]) {
        self.covered.fill(false);
        for blocker in blockers {
            let (axis, half) = (Vec2::from_angle(-blocker.heading.to_radians()), blocker.size.xz() / 2.0);
            let reach = blocker.radius() + self.cell;
            let (first, last) = (self.cell_at(blocker.center - reach), self.cell_at(blocker.center + reach));
            for cell in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
                let local = axis.rotate(self.center(cell) - blocker.center).abs();
                if let Some(index) = self.index(cell).filter(|_| local.cmple(half + self.cell * 0.5).all()) {
                    self.covered[index] = true;
                }
            }
        }
    }

    /// Open ground near the middle of the largest connected ground.
    pub fn hub(&self) -> Vec2 {
        let cells = || self.mainland.iter().map(|&index| self.cell_of(index as usize));
        let middle =
            cells().map(|cell| cell.as_dvec2()).sum::<fogline::glam::DVec2>() / self.mainland.len() as f64;
        let hemmed = |cell: IVec2| {
            let around = [1, 2, 4, 6].into_iter().flat_map(|reach| STEPS.map(|step| cell + step * reach));
            around.filter(|&other| !self.is_open(other)).count() as f64
        };
        let cost = |&cell: &IVec2| (cell.as_dvec2().distance(middle) + 6.0 * hemmed(cell)) as u32;
        self.center(cells().min_by_key(cost).unwrap_or(self.size / 2))
    }

    /// The area of the largest connected ground.
    pub fn mainland_area(&self) -> f32 {
        self.mainland.len() as f32 * self.cell.element_product()
    }

    /// A point anywhere on the largest connected ground.
    pub fn anywhere(&self, random: &mut fastrand::Rng) -> Vec2 {
        let mut pick =
            || self.mainland.get(random.u32(..self.mainland.len().max(1) as u32) as usize).copied();
        let index = (0..8)
            .filter_map(|_| pick())
            .find(|&index| self.is_open(self.cell_of(index as usize)))
            .or_else(pick);
        self.center(index.map_or(self.size / 2, |index| self.cell_of(index as usize)))
    }

    /// A point of the largest connected ground within `radius` of `center`, or farther off where there is none.
    pub fn somewhere_near(&self, center: Vec2, radius: f32, random: &mut fastrand::Rng) -> Vec2 {
        // The cells of a vast level are wider than a view, and are no measure of what is near.
        let is_vast = self.cell.max_element() > VAST_CELL * self.stature;
        let radius = if is_vast { radius } else { radius.max(self.cell.x) };
        let tries = (0..48).map(|attempt| {
            let reach = radius * (1.0 + (attempt / 8) as f32 * 0.5) * random.f32().sqrt();
            let at = center + Vec2::from_angle(random.f32() * std::f32::consts::TAU) * reach;
            // Away from the cell's edges, so that nobody stands half in a wall.
            if is_vast && !self.on_squares { at } else { at.midpoint(self.center(self.cell_at(at))) }
        });
        let found = tries.into_iter().find(|&at| self.is_on_mainland(at));
        found.unwrap_or_else(|| self.anywhere(random))
    }

    /// The farthest point towards `to` that a straight walk reaches.
    pub fn reach(&self, from: Vec2, to: Vec2) -> Vec2 {
        // Squares that overlap along the line touch every cell that it crosses.
        let steps = (((to - from) / self.cell).abs().max_element() * 2.5).ceil().min(4.0 * MOST_CELLS) as u32;
        let (ahead, across) = (self.cell * 0.21, self.cell * Vec2::new(0.21, -0.21));
        let points = (1..=steps)
            .map(|step| if step == steps { to } else { from.lerp(to, step as f32 / steps as f32) });
        let fits =
            |&at: &Vec2| [ahead, -ahead, across, -across].iter().all(|&corner| self.is_free(at + corner));
        points.take_while(fits).last().unwrap_or(from)
    }

    /// Waypoints from `from` to `to`, last first, or to as near as a search of `budget` cells finds a way.
    /// The cells searched are taken from the budget.
    pub fn route(&self, from: Vec2, to: Vec2, budget: &mut u32) -> Vec<Vec2> {
        if self.is_free(from) && self.reach(from, to) == to {
            return vec![to];
        }
        // A unit that was dropped on a cliff or under a box first steps off it.
        let near = (0..49)
            .map(|i| self.cell_at(from) + IVec2::new(i % 7 - 3, i / 7 - 3))
            .filter(|&cell| self.is_open(cell));
        let Some(start) = near.min_by_key(|&cell| self.center(cell).distance_squared(from).to_bits()) else {
            return Vec::new();
        };
        let goal = self.cell_at(to);
        let mut closest = start;
        let cells = self.search(start, goal, budget, &mut closest);
        let cells = cells
            .or_else(|| self.search(start, closest, &mut { u32::MAX }, &mut { start }))
            .unwrap_or_default();

        let mut points: Vec<Vec2> = cells.iter().map(|&cell| self.center(cell)).collect();
        if cells.last() == Some(&goal) {
            points.push(to);
        }
        let (mut route, mut corner) = (Vec::new(), from);
        for (index, &point) in points.iter().enumerate() {
            let skips = |&next: &Vec2| self.is_free(corner) && self.reach(corner, next) == next;
            if !points.get(index + 1).is_some_and(skips) {
                route.push(point);
                corner = point;
            }
        }
        route.reverse();
        route
    }

    fn search(&self, start: IVec2, goal: IVec2, budget: &mut u32, closest: &mut IVec2) -> Option<Vec<IVec2>> {
        let estimate = |cell: &IVec2| {
            let away = (goal - *cell).abs();
            10 * away.max_element() + 4 * away.min_element()
        };
        let neighbours = |&cell: &IVec2| {
            *budget = budget.saturating_sub(1);
            if estimate(&cell) < estimate(closest) {
                *closest = cell;
            }
            let steps = STEPS.into_iter().flat_map(|step| [(step, 10), (step + step.perp(), 14)]);
            let open = move |&(step, _): &(IVec2, i32)| {
                [step, step * IVec2::X, step * IVec2::Y].iter().all(|&part| self.is_open(cell + part))
            };
            steps
                .take(if *budget > 0 { 8 } else { 0 })
                .filter(open)
                .map(move |(step, cost)| (cell + step, cost))
        };
        astar(&start, neighbours, estimate, |&cell| cell == goal).map(|(cells, _)| cells)
    }
}

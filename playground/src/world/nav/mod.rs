//! Where units can walk, and the way from one place to another.
//!
//! The level is a raster of cells. Each floor in a cell is a *node*, which is joined to the nearest in height of
//! each cell beside it. Points are feet in the world; on a level with one storey their Y is passed over.

mod fences;
mod places;
mod route;
mod storeys;
mod survey;

use super::spot::{Spot, floor_under};
use crate::modelling::segments::Segment;
use crate::modelling::shapes::lift;
use crate::parts::{Parts, Properties};
use fogline::Level;
use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Blocker, Rect};

const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Most cells along a side. A grid with more squares is walked in coarser cells.
const MOST_CELLS: f32 = 1024.0;
/// The same for a level with no such squares, and for one whose stairs have to be found.
const MOST_FREE_CELLS: f32 = 320.0;
const MOST_STOREYED_CELLS: f32 = 480.0;
/// Metres: a cell so small that a gap of a metre between two lines stays open, at any angle.
const LINE_CELL: f32 = 0.25;
/// The share of a cell by which it is widened, so that a wall on the line between two cells closes both.
const OVERLAP: f32 = 0.02;
/// Metres above the floor between which an object is in the way of a unit of a person's size.
const KNEE: f32 = 0.4;
const HEAD: f32 = 1.7;

/// A node's place in the lists of a [`Nav`]: all cells' lowest floors, then all their second, and so on.
type Node = usize;

/// What line runs through a cell. Where several do, the last of these counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fence {
    None,
    OpenDoor,
    ShutDoor,
    Wall,
}

/// A raster of the level's walkable floors.
pub struct Nav {
    origin: Vec2,
    cell: Vec2,
    size: IVec2,
    /// For each node; NaN where its cell has no such floor.
    heights: Vec<f32>,
    walkable: Vec<bool>,
    /// Under a shut door or a box.
    covered: Vec<bool>,
    /// For each cell's lowest node; empty on a level with no lines.
    fences: Vec<Fence>,
    segments: Vec<Segment>,
    /// The nodes of the largest connected ground, doors and boxes aside.
    mainland: Vec<u32>,
    stature: f32,
    /// Ground below this is water.
    shore: f32,
    /// The greatest rise per metre that units climb.
    steepest: f32,
    /// Each cell is a square of the level's grid or part of one, so none of its walls lies between two cells.
    on_squares: bool,
    /// Every floor is walked on, and not only the ground.
    all_floors: bool,
    properties: Properties,
}

impl Nav {
    /// `stature` is the units' size over that of a person. Ground as low as `water` cannot be walked on.
    pub fn new(level: &Level, stature: f32, water: Option<f32>) -> Self {
        let (bounds, all_floors) = (level.bounds(), level.floor().all);
        let extent = bounds.extent().max(Vec2::splat(1e-3));
        let properties = Parts::of(level).properties();
        let holds_every_wall = |&square: &Vec2| {
            !properties.has_free_walls && !all_floors && (extent / square).max_element() <= MOST_CELLS
        };
        let square = properties.square.filter(holds_every_wall);
        let lines = Parts::of(level).lines();
        let has_lines = !lines.is_empty();
        let finest = stature * if has_lines { LINE_CELL } else { properties.walking_cell };
        let most = match (all_floors, has_lines) {
            (true, _) => MOST_STOREYED_CELLS,
            (_, true) => MOST_CELLS,
            _ => MOST_FREE_CELLS,
        };
        let longer = extent.max_element();
        let free = Vec2::splat(finest.min(longer / 16.0).max(longer / most));
        let cut_up = |square: Vec2| square / (square / free).floor().max(Vec2::ONE);
        let cell = square.map_or(free, |square| if has_lines { cut_up(square) } else { square });
        let size = (extent / cell).round().as_ivec2().max(IVec2::ONE);
        let count = size.element_product() as usize;
        let mut nav = Self {
            origin: bounds.min.xz(),
            cell: extent / size.as_vec2(),
            size,
            heights: vec![f32::NAN; count],
            walkable: vec![false; count],
            covered: vec![false; count],
            fences: Vec::new(),
            segments: Vec::new(),
            mainland: Vec::new(),
            stature,
            shore: water.map_or(f32::MIN, |water| water + 0.15),
            steepest: 0.0,
            on_squares: square.is_some(),
            all_floors,
            properties,
        };
        nav.fence(Segment::standing(&lines, level));
        // On a level that is all cliff, units make do with steeper ground.
        for steepest in [0.75, 2.0, f32::INFINITY] {
            nav.steepest = steepest;
            nav.survey(level, Rect { min: bounds.min.xz(), max: bounds.max.xz() });
            nav.mainland = nav.largest_region();
            if nav.mainland.len() * 50 > nav.heights.iter().filter(|&&y| y > nav.shore).count()
                || properties.is_flat && has_lines
            {
                break;
            }
        }
        nav
    }

    fn fence_at(&self, node: Node) -> Fence {
        self.fences.get(node).copied().unwrap_or(Fence::None)
    }

    fn cell_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// A cell's lowest node.
    fn index(&self, cell: IVec2) -> Option<Node> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all())
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// A cell's nodes, lowest first. Some may have no floor.
    fn nodes(&self, cell: IVec2) -> impl Iterator<Item = Node> + use<> {
        (self.index(cell).unwrap_or(self.heights.len())..self.heights.len()).step_by(self.cell_count())
    }

    /// The node of a cell that is nearest to height `y`.
    fn nearest(&self, cell: IVec2, y: f32) -> Option<Node> {
        let is_nearer =
            |node: Node, best: Node| (self.heights[node] - y).abs() < (self.heights[best] - y).abs();
        self.nodes(cell).reduce(|best, node| if is_nearer(node, best) { node } else { best })
    }

    /// The node a `step` away from another, whether or not it can be walked to.
    fn beside(&self, node: Node, step: IVec2) -> Option<Node> {
        self.nearest(self.cell_of(node) + step, self.heights[node])
    }

    fn cell_of(&self, node: Node) -> IVec2 {
        IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x % self.size.y)
    }

    fn cell_at(&self, at: Vec2) -> IVec2 {
        ((at - self.origin) / self.cell).floor().clamp(Vec2::NEG_ONE, self.size.as_vec2()).as_ivec2()
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell
    }

    fn point(&self, node: Node) -> Vec3 {
        lift(self.center(self.cell_of(node)), self.heights[node])
    }

    /// Metres that a unit climbs or drops over that `distance` on the map.
    fn climb(&self, distance: f32) -> f32 {
        (self.properties.step_height * self.stature).max(self.steepest * distance)
    }

    /// Whether two heights in cells that touch, at a corner too, belong to one floor.
    fn is_same_floor(&self, y: f32, other: f32) -> bool {
        !self.all_floors || (y - other).abs() <= 2.0 * self.climb(self.cell.max_element())
    }

    fn is_open(&self, node: Node) -> bool {
        self.walkable[node] && !self.covered[node] && self.fence_at(node) < Fence::ShutDoor
    }

    /// The node of a cell that a unit at height `y` may stand on.
    fn open_node(&self, cell: IVec2, y: f32) -> Option<Node> {
        self.nearest(cell, y).filter(|&node| self.is_open(node) && self.is_same_floor(y, self.heights[node]))
    }

    fn open_node_at(&self, at: Vec3) -> Option<Node> {
        self.open_node(self.cell_at(at.xz()), at.y)
    }

    /// Whether a unit may stand there.
    pub fn is_free(&self, at: Vec3) -> bool {
        self.open_node_at(at).is_some()
    }

    /// The point on the floor at or below a spot, as the other calls take it.
    pub fn locate(&self, level: &Level, spot: Spot) -> Vec3 {
        if !self.all_floors {
            return lift(spot.xz, 0.0);
        }
        let foot = spot.foot(level);
        foot.with_y(spot.elevation.and_then(|_| floor_under(level, foot)).unwrap_or(foot.y))
    }

    /// The floor's rise per metre in x and z; level beside a wall or a drop.
    pub fn slope(&self, at: Vec3) -> Vec2 {
        let cell = self.cell_at(at.xz());
        let [right, down, left, up] =
            STEPS.map(|step| self.nearest(cell + step, at.y).map_or(f32::NAN, |node| self.heights[node]));
        let slope = Vec2::new(right - left, down - up) / (2.0 * self.cell);
        if slope.length_squared() < 1.0 { slope } else { Vec2::ZERO }
    }

    /// Marks the floors that these blockers stand in the way on, and no others, as taken.
    pub fn cover(&mut self, blockers: &[Blocker]) {
        self.covered.fill(false);
        for blocker in blockers {
            let (axis, half) = (Vec2::from_angle(-blocker.heading.to_radians()), blocker.size.xz() / 2.0);
            let reach = blocker.radius() + self.cell;
            let (first, last) = (self.cell_at(blocker.center - reach), self.cell_at(blocker.center + reach));
            for cell in cells_between(first, last) {
                let local = axis.rotate(self.center(cell) - blocker.center).abs();
                for node in self.nodes(cell).filter(|_| local.cmple(half + self.cell * 0.5).all()) {
                    let floors = |foot: f32| foot - HEAD * self.stature..foot + blocker.size.y;
                    self.covered[node] |= blocker
                        .elevation
                        .map_or(node < self.cell_count(), |foot| floors(foot).contains(&self.heights[node]));
                }
            }
        }
    }
}

/// Row by row, with both ends.
fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

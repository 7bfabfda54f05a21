//! Straight walks, and routes by A*.

use super::{MOST_CELLS, Nav, Node, STEPS, cells_between};
use crate::modelling::shapes::lift;
use fogline::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use pathfinding::directed::astar::astar;

/// The cost of a step to the next cell, and of one across a corner.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;
/// Metres that it takes to walk up or down by one, by which a search is drawn to the goal's floor.
const STAIR_RUN: f32 = 3.0;
/// Cells to each side within which a unit that stands on none finds one to step to.
const STEP_OFF: i32 = 3;
/// The fewest points of a stride that are looked at, so that it cannot jump a door that was shut meanwhile.
const STRIDE_POINTS: u32 = 4;
/// How many times more nodes a route may take where it may have to find the stairs.
const STAIR_SEARCH: u32 = 8;

impl Nav {
    /// Points so close on the way to `to` that squares around them touch every cell that it crosses.
    fn steps_between(&self, from: Vec2, to: Vec2) -> u32 {
        (((to - from) / self.cell).abs().max_element() * 2.5).ceil().min(4.0 * MOST_CELLS) as u32
    }

    /// The farthest point towards `to` that a straight walk reaches.
    pub fn reach(&self, from: Vec3, to: Vec2) -> Vec3 {
        let (steps, mut reached) = (self.steps_between(from.xz(), to), from);
        let (ahead, across) = (self.cell * 0.21, self.cell * Vec2::new(0.21, -0.21));
        for step in 1..=steps {
            let at = if step == steps { to } else { from.xz().lerp(to, step as f32 / steps as f32) };
            let under = |corner: Vec2| self.open_node_at(lift(at + corner, reached.y));
            let [Some(node), Some(_), Some(_), Some(_)] = [ahead, -ahead, across, -across].map(under) else {
                break;
            };
            reached = lift(at, self.heights[node]);
        }
        reached
    }

    /// The end of a short stride, unless something is in its way.
    pub fn stride(&self, from: Vec3, to: Vec2) -> Option<Vec3> {
        let has_thin_steps = self.all_floors || !self.segments.is_empty();
        let steps = STRIDE_POINTS.max(if has_thin_steps { self.steps_between(from.xz(), to) } else { 0 });
        (1..=steps).try_fold(from, |last, step| {
            let at = from.xz().lerp(to, step as f32 / steps as f32);
            Some(lift(at, self.heights[self.open_node_at(lift(at, last.y))?]))
        })
    }

    fn is_straight_on(&self, from: Vec3, to: Vec3) -> bool {
        let arrives = |end: Vec3| end.xz() == to.xz() && self.is_same_floor(end.y, to.y);
        self.is_free(from) && arrives(self.reach(from, to.xz()))
    }

    /// The nodes that a search may visit here, of one that may visit `usual` on a level with one storey.
    pub fn search_budget(&self, usual: u32) -> u32 {
        if self.all_floors { usual * STAIR_SEARCH } else { usual }
    }

    /// Waypoints from `from` to `to`, last first, or to as near as a search of `budget` nodes finds a way.
    /// The nodes searched are taken from the budget.
    pub fn route(&self, from: Vec3, to: Vec3, budget: &mut u32) -> Vec<Vec3> {
        if self.is_straight_on(from, to) {
            return vec![to];
        }
        // A unit that was dropped on a cliff or under a box first steps off it.
        let here = self.cell_at(from.xz());
        let near =
            cells_between(here - STEP_OFF, here + STEP_OFF).filter_map(|cell| self.open_node(cell, from.y));
        let is_free = self.is_free(from);
        let near = near.filter(|&node| is_free || !self.is_fenced_off(from.xz(), self.point(node).xz()));
        let Some(start) =
            near.min_by_key(|&node| self.point(node).xz().distance_squared(from.xz()).to_bits())
        else {
            return Vec::new();
        };
        let mut closest = start;
        let found = self.search(start, to, budget, &mut closest);
        let end = found.is_some().then_some(to);
        let nodes =
            found.or_else(|| self.search(start, self.point(closest), &mut { u32::MAX }, &mut { start }));

        let points: Vec<Vec3> = nodes.into_iter().flatten().map(|node| self.point(node)).chain(end).collect();
        let (mut route, mut corner) = (Vec::new(), from);
        for (index, &point) in points.iter().enumerate() {
            if !points.get(index + 1).is_some_and(|&next| self.is_straight_on(corner, next)) {
                route.push(point);
                corner = point;
            }
        }
        route.reverse();
        route
    }

    fn search(&self, start: Node, to: Vec3, budget: &mut u32, closest: &mut Node) -> Option<Vec<Node>> {
        let goal_cell = self.cell_at(to.xz());
        let goal = self.open_node(goal_cell, to.y);
        let cost_of_rise = if self.all_floors { STAIR_RUN * STRAIGHT as f32 / self.cell.x } else { 0.0 };
        let estimate = |&node: &Node| {
            let (away, rise) = ((goal_cell - self.cell_of(node)).abs(), (to.y - self.heights[node]).abs());
            let flat = STRAIGHT * away.max_element() + (DIAGONAL - STRAIGHT) * away.min_element();
            flat.saturating_add((rise * cost_of_rise).min(1e8) as i32)
        };
        let neighbours = |&node: &Node| {
            *budget = budget.saturating_sub(1);
            if estimate(&node) < estimate(closest) {
                *closest = node;
            }
            let open = move |step: IVec2| self.open_node(self.cell_of(node) + step, self.heights[node]);
            let steps = STEPS.into_iter().flat_map(|step| [(step, STRAIGHT), (step + step.perp(), DIAGONAL)]);
            steps.take(if *budget > 0 { 8 } else { 0 }).filter_map(move |(step, cost)| {
                open(step * IVec2::X).and(open(step * IVec2::Y)).and(open(step)).zip(Some(cost))
            })
        };
        astar(&start, neighbours, estimate, |&node| Some(node) == goal).map(|(nodes, _)| nodes)
    }
}

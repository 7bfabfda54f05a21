//! One viewer, made ready to answer for many targets.

use super::{Sight, Viewer, blend::blend};
use crate::{
    level::{Columns, in_order},
    map::{Cell, Manifest, Map, Ray, Spans},
    math,
    settings::Method,
};
use glam::{Vec2, Vec3};

/// Where a viewer's sight comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// It has no ground under it, and sees nothing.
    Blind,
    /// Nothing blocks its sight.
    Disc,
    /// One exact ray for each target.
    Traced,
    /// The geometry, because the map cannot serve it or was not asked to.
    Live,
    /// The geometry, until its tile comes.
    Waiting,
    /// The map.
    Baked,
}

/// One of the cells that a viewer's sight is blended from.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Blend {
    pub x: u32,
    pub z: u32,
    pub cell: Cell,
    /// A viewer's weights sum to 1.
    pub weight: f32,
    /// From the viewer to the cell's centre.
    pub offset: Vec2,
}

/// The distances that shape how a map is read. The GPU is given the same ones.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tolerance {
    /// Metres to which signed distances are limited, between cells and between directions.
    pub reach: f32,
    /// Spans can reach `leak + leak_per_metre * distance` metres through a wall, at most.
    pub leak: f32,
    pub leak_per_metre: f32,
}

impl Tolerance {
    pub fn of(manifest: &Manifest) -> Self {
        Self {
            reach: manifest.cell_size.max(manifest.step()),
            leak: manifest.cell_size * 1.5 + manifest.step(),
            leak_per_metre: std::f32::consts::TAU / manifest.options.directions as f32,
        }
    }
}

/// A viewer at one moment. Making one costs as much as a few answers, so ask it about all its
/// targets.
#[derive(Debug)]
pub struct Observer<'a> {
    pub(crate) sight: &'a Sight,
    pub(super) columns: &'a Columns,
    pub(crate) viewer: Viewer,
    pub(super) source: Source,
    eye: Option<Vec3>,
    /// The cone's axis and the cosine of half its width, unless it is all round.
    pub(super) cone: Option<(Vec2, f32)>,
    pub(crate) region: u16,
    /// Whether a blocker is in range.
    pub(crate) near_blockers: bool,
    pub(super) cells: [Option<Blend>; 4],
    /// Whether the cells hem the viewer in so closely that no wall tile fits between their rays.
    pub(super) surrounded: bool,
    /// Metres by which blending can move a boundary.
    pub(super) drift: f32,
}

impl<'a> Observer<'a> {
    pub(super) fn new(sight: &'a Sight, viewer: &Viewer, method: Method) -> Self {
        let (level, at) = (sight.level(), viewer.position);
        let columns = level.columns();
        let height = viewer.eye_height.unwrap_or(sight.eye_height());
        // Only an eye above a wall's top can be in its tile.
        let ground = level.ground(at).or_else(|| {
            let foot = level.heightfield().map_or(level.bounds().min.y, |field| field.height(at));
            level.wall_at(at).filter(|&top| foot + height > top).map(|_| foot)
        });
        let eye = ground.map(|ground| Vec3::new(at.x, ground + height, at.y)).filter(|eye| eye.is_finite());
        let mut observer = Self {
            sight,
            columns,
            viewer: *viewer,
            source: Source::Live,
            eye,
            cone: (viewer.angle < 360.0)
                .then(|| (math::direction(viewer.heading), math::direction(viewer.angle / 2.0).x)),
            region: columns.region[columns.index_at(at)],
            near_blockers: sight.blockers.any_near(at, viewer.range, |_| true),
            cells: Default::default(),
            surrounded: false,
            drift: 0.0,
        };
        observer.source = match (eye, method, sight.map()) {
            _ if viewer.ignores_obstacles && level.bounds().contains(at) => Source::Disc,
            (None, ..) => Source::Blind,
            (_, Method::Circle, _) => Source::Disc,
            (_, Method::Traced, _) => Source::Traced,
            (Some(eye), Method::Baked, Some(map)) => observer.find_cells(map, eye),
            _ => Source::Live,
        };
        observer
    }

    /// Takes the cells on the viewer's side of any wall or cliff, if the map can serve it.
    fn find_cells(&mut self, map: &Map, eye: Vec3) -> Source {
        let (manifest, level, viewer) = (map.manifest(), self.sight.level(), &self.viewer);
        let baked = &manifest.options;
        let reach = viewer.range + self.sight.tolerance.leak;
        if viewer.range > baked.range
            || viewer.eye_height.is_some_and(|height| height != baked.eye_height)
            || level.is_breached_near(viewer.position, reach)
        {
            return Source::Live;
        }
        let in_the_open = self.columns.room(self.columns.index_at(viewer.position)) > manifest.cell_size;
        let (mut cells, mut total, mut whole) = (<[Option<Blend>; 4]>::default(), 0.0, true);
        for (slot, (at, weight)) in cells.iter_mut().zip(manifest.cells_around(viewer.position)) {
            if weight <= 0.0 {
                continue;
            }
            let Some(cell) = map.cell(at.x, at.y) else { return Source::Waiting };
            let center = manifest.cell_center(at.x, at.y);
            let offset = center - viewer.position;
            let same_side = || {
                self.columns.open_between(viewer.position, center)
                    || level.ground(center).is_some_and(|ground| {
                        let other = Vec3::new(center.x, ground + baked.eye_height, center.y);
                        (other.y - eye.y).abs() <= 0.5 && level.clear(eye, other)
                    })
            };
            if cell.is_open() && (in_the_open || same_side()) {
                *slot = Some(Blend { x: at.x, z: at.y, cell, weight, offset });
                total += weight;
            } else {
                whole = false;
            }
        }
        // From beside a wall, the cells that are left see round it too differently. On flat ground
        // the GPU corrects that with the walls themselves; on terrain it cannot.
        let beside_wall = !whole && level.walls().is_some() && level.heightfield().is_some();
        if total < 0.05 || beside_wall {
            return Source::Live;
        }
        let mut farthest = 0.0_f32;
        for blend in cells.iter_mut().flatten() {
            blend.weight /= total;
            farthest = farthest.max(blend.offset.length_squared());
        }
        self.drift = farthest.sqrt() + if farthest > 0.0 { self.sight.tolerance.reach } else { 0.0 };
        self.surrounded = whole && manifest.cell_size <= self.columns.size.min_element();
        self.cells = cells;
        Source::Baked
    }

    /// Where its sight comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Where its eye is; `None` with no ground under it.
    pub fn eye(&self) -> Option<Vec3> {
        self.eye
    }

    /// The cells that it blends, if its source is the map.
    #[doc(hidden)]
    pub fn cells(&self) -> &[Option<Blend>; 4] {
        &self.cells
    }

    /// What the map says of its stored direction `direction`, before the checks against walls
    /// and blockers. A viewer that the map does not serve is traced at 254 points instead.
    pub fn spans(&self, direction: u32) -> Spans {
        let direction = direction as usize % self.sight.directions.len();
        if self.source == Source::Baked {
            return self.blended(direction);
        }
        let (mut spans, step) = (Spans::CLEAR, self.viewer.range / 254.0);
        for distance in (0..254).map(|index| index as f32 * step) {
            let along = self.sight.directions[direction] * (distance + step / 2.0);
            if self.unblocked(self.viewer.position + along, along, true) != spans.sees(distance) {
                spans.flip_at(distance);
            }
        }
        spans
    }

    fn blended(&self, direction: usize) -> Spans {
        let (mut rays, mut weights, mut shifts) = ([Ray::CLEAR; 4], [0.0; 4], [0.0; 4]);
        for (corner, blend) in self.cells.iter().enumerate() {
            if let Some(Blend { cell, weight, offset, .. }) = blend {
                (rays[corner], weights[corner]) = (cell.ray(direction), *weight);
                shifts[corner] = offset.dot(self.sight.directions[direction]);
            }
        }
        blend(rays, weights, shifts, self.sight.step, self.sight.tolerance.reach)
    }

    /// Whether it sees a target that stands at `target`.
    #[inline]
    pub fn sees(&self, target: Vec2) -> bool {
        self.sees_with(target, true)
    }

    /// As [`sees`](Self::sees), blending between directions or taking the nearest.
    #[inline]
    pub(super) fn sees_with(&self, target: Vec2, interpolate: bool) -> bool {
        self.covers(target) && self.unblocked(target, target - self.viewer.position, interpolate)
    }

    /// Whether `target` is within range, and within the cone or the near radius.
    #[inline]
    pub(super) fn covers(&self, target: Vec2) -> bool {
        let (viewer, along) = (&self.viewer, target - self.viewer.position);
        let distance = along.length();
        let in_cone =
            |(axis, cosine): (Vec2, f32)| distance <= viewer.near || axis.dot(along) >= cosine * distance;
        distance <= viewer.range && self.cone.is_none_or(in_cone)
    }

    #[inline]
    fn unblocked(&self, target: Vec2, along: Vec2, interpolate: bool) -> bool {
        let level = self.sight.level();
        match self.source {
            Source::Blind => false,
            Source::Disc => level.ground(target).is_some(),
            Source::Traced | Source::Live | Source::Waiting => {
                self.trace(target, |eye, to| level.clear(eye, to))
            }
            Source::Baked => {
                let distance = along.length();
                let (seen, unanimous) = self.look_up(along, distance, interpolate);
                if !seen || !level.bounds().contains(target) {
                    return false;
                }
                let column = self.columns.index_at(target);
                let apart = self.region == 0 || self.columns.region[column] != self.region;
                let doubtful = apart || self.columns.room(column) < self.leak(distance);
                if level.walls().is_some() && !apart {
                    let sure = unanimous && self.surrounded && !self.near_blockers;
                    return sure || self.trace(target, |eye, to| level.clear_of_walls(eye, to));
                }
                (!doubtful && !self.near_blockers)
                    || self.trace(target, |eye, to| !doubtful || level.clear(eye, to))
            }
        }
    }

    #[inline]
    pub(super) fn leak(&self, distance: f32) -> f32 {
        self.sight.tolerance.leak + self.sight.tolerance.leak_per_metre * distance
    }

    /// Whether the target has ground, and the line to it passes the blockers and `clear`.
    fn trace(&self, target: Vec2, clear: impl FnOnce(Vec3, Vec3) -> bool) -> bool {
        self.eye.zip(self.sight.target(target)).is_some_and(|(eye, to)| {
            let (from, to) = in_order(eye, to);
            !(self.near_blockers && self.sight.blockers.block(from, to)) && clear(from, to)
        })
    }

    /// What the map says of a target, and whether every ray around it says so by a margin.
    #[inline]
    fn look_up(&self, along: Vec2, distance: f32, interpolate: bool) -> (bool, bool) {
        let (sight, count) = (self.sight, self.sight.directions.len());
        let angle = math::turns(along) * count as f32;
        let first = (angle as usize).min(count - 1);
        let second = if first + 1 == count { 0 } else { first + 1 };

        // Most targets are far from every boundary, and need no blend.
        let nearest = ((distance - self.drift) * sight.per_step) as u8;
        let farthest = (((distance + self.drift) * sight.per_step) as u8).min(253) + 1;
        let (mut any_hidden, mut any_seen, mut close) = (false, false, false);
        for blend in self.cells.iter().flatten() {
            let (planes, mut hidden, mut plane) = (blend.cell.planes(), [false; 2], 0);
            while plane < planes.len() {
                let pair = [planes[plane + first], planes[plane + second]];
                if pair[0].min(pair[1]) > farthest {
                    break;
                }
                for (hidden, boundary) in hidden.iter_mut().zip(pair) {
                    *hidden ^= boundary < nearest;
                    close |= (boundary >= nearest) & (boundary <= farthest);
                }
                plane += count;
            }
            any_hidden |= hidden[0] | hidden[1];
            any_seen |= !(hidden[0] & hidden[1]);
        }
        if !close && any_hidden != any_seen {
            return (any_seen, true);
        }
        let share = if interpolate { angle - first as f32 } else { f32::from(angle - first as f32 >= 0.5) };
        let [a, b] =
            [first, second].map(|at| self.blended(at).signed_distance(distance, sight.tolerance.reach));
        (a + (b - a) * share > 0.0, false)
    }
}

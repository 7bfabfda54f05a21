//! One viewer, made ready to answer for many targets.

use super::senses::Gaze;
use super::viewer::Target;
use super::{Sight, Viewer, blend::blend};
use crate::level::{Columns, Light, Part, Position, Properties};
use crate::map::{Cell, Map, Mending, TILE_SIZE};
use crate::math;
use crate::settings::Method;
use crate::spans::{Ray, Spans};
use glam::{Vec2, Vec3};

/// Metres by which a cell's ground may be higher or lower than the viewer's, if a barrier lies between
/// them. More than a stair's rise, and it is the top of a wall or the foot of a cliff, with another view.
const MAX_STEP_TO_CELL: f32 = 0.5;
/// The share of the bilinear weight that must be left in usable cells. With less, the viewer stands
/// almost on a cell that it cannot use, and the others are nearly a whole cell away.
const MIN_CELL_WEIGHT: f32 = 0.05;
/// Points at which [`Observer::spans`] traces a viewer that has no map: as many as a map has steps at most.
const TRACED_STEPS: u8 = Ray::NONE - 1;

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
#[derive(Debug, Clone)]
pub(crate) struct WeightedCell {
    /// Its column and row in the map.
    pub at: glam::UVec2,
    pub cell: Cell,
    /// A viewer's weights sum to 1.
    pub weight: f32,
    /// From the viewer to the cell's centre.
    pub offset: Vec2,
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
    /// The cells that it blends, if its source is the map.
    pub(crate) cells: [Option<WeightedCell>; 4],
    /// All four cells are usable and no wider than a column, so a unanimous "seen" needs no test of faces.
    pub(super) surrounded: bool,
    /// Metres from a cell's boundary within which a target is in doubt.
    pub(super) drift: f32,
    /// Whether its cells answer for targets where they agree. Otherwise every target takes a ray.
    pub(super) trusts_cells: bool,
    /// Whether it may see through a gap between walls that all its cells miss, so that "hidden" takes a ray too.
    pub(super) doubts_hidden: bool,
    /// The rules beyond line of sight, if any apply.
    pub(crate) gaze: Option<Gaze<'a>>,
}

impl Sight {
    /// Makes `viewer` ready to answer for many targets.
    pub fn observer(&self, viewer: &Viewer) -> Observer<'_> {
        Observer::new(self, viewer, self.method())
    }

    /// As [`observer`](Self::observer), by another method than this sight's own.
    #[doc(hidden)]
    pub fn observer_by(&self, viewer: &Viewer, method: Method) -> Observer<'_> {
        Observer::new(self, viewer, method)
    }

    /// Whether `viewer` sees a target that stands at `target`. Where the map is in doubt, one exact ray
    /// decides. For several targets, an
    /// [`observer`](Self::observer) is faster.
    pub fn can_see(&self, viewer: &Viewer, target: Vec2) -> bool {
        self.observer_of_targets(viewer).sees(target)
    }

    /// As [`can_see`](Self::can_see), for a target whose `feet` are on any floor or in the air.
    pub fn can_see_at(&self, viewer: &Viewer, feet: Vec3) -> bool {
        self.observer_of_targets(viewer).sees_at(feet)
    }

    /// As [`observer`](Self::observer), for targets alone: it fetches no cells that only drawing would read.
    pub(crate) fn observer_of_targets(&self, viewer: &Viewer) -> Observer<'_> {
        let skips_map = self.method() == Method::Baked && !self.has_cells_to_trust();
        Observer::new(self, viewer, if skips_map { Method::Live } else { self.method() })
    }

    /// As [`can_see`](Self::can_see), by one exact ray whatever the method.
    pub fn exact(&self, viewer: &Viewer, target: Vec2) -> bool {
        Observer::new(self, viewer, Method::Traced).sees(target)
    }

    /// As [`can_see_at`](Self::can_see_at), by one exact ray whatever the method.
    pub fn exact_at(&self, viewer: &Viewer, feet: Vec3) -> bool {
        Observer::new(self, viewer, Method::Traced).sees_at(feet)
    }
}

impl<'a> Observer<'a> {
    fn new(sight: &'a Sight, viewer: &Viewer, method: Method) -> Self {
        let sight = sight.own_to(viewer);
        let (level, place) = (sight.level(), viewer.place());
        let at = place.xz;
        let columns = level.columns();
        let height = viewer.eye_height.unwrap_or(sight.eye_height());
        // Only an eye above a wall's top can be over the ground that it covers.
        let foot = level.feet(place).map(|feet| feet.y).or_else(|| {
            let (top, foot) =
                (level.wall_at(at).filter(|_| place.elevation.is_none())?, level.rough_ground(at));
            (foot + height > top).then_some(foot)
        });
        let eye = foot.map(|foot| Vec3::new(at.x, foot + height, at.y)).filter(|eye| eye.is_finite());
        let is_on_ground = level.is_on_ground(place);
        let mut observer = Self {
            sight,
            columns,
            viewer: *viewer,
            source: Source::Live,
            eye,
            cone: (viewer.angle < 360.0)
                .then(|| (math::direction(viewer.heading), math::direction(viewer.angle / 2.0).x)),
            region: if is_on_ground { columns.region_at(at) } else { 0 },
            near_blockers: sight.blockers.any_near(at, viewer.range, |_| true),
            cells: Default::default(),
            surrounded: false,
            drift: 0.0,
            trusts_cells: false,
            doubts_hidden: false,
            gaze: eye.and_then(|eye| Gaze::new(&sight.senses, level, viewer, eye - Vec3::Y * height, eye)),
        };
        observer.source = match (eye, method, sight.map()) {
            _ if viewer.ignores_obstacles && level.bounds().contains(at) => Source::Disc,
            (None, ..) => Source::Blind,
            (_, Method::Circle, _) => Source::Disc,
            (_, Method::Traced, _) => Source::Traced,
            (Some(eye), Method::Baked, Some(map)) if is_on_ground => observer.find_cells(map, eye),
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
            || self.sight.serves_badly(manifest, viewer)
        {
            return Source::Live;
        }
        let in_the_open = self.columns.room_at(viewer.position) > manifest.cell_size;
        let (mut cells, mut total, mut whole) = (<[Option<WeightedCell>; 4]>::default(), 0.0, true);
        for (corner, (at, weight)) in manifest.cells_around(viewer.position).into_iter().enumerate() {
            if weight <= 0.0 {
                continue;
            }
            // Most viewers' cells share a tile, which is then fetched once.
            let fetched = cells.iter().flatten().find(|other| other.at / TILE_SIZE == at / TILE_SIZE);
            let cell = match self.sight.mended.cell(manifest, at) {
                Some(Mending::Outdated) => return Source::Live,
                Some(Mending::Baked(cell)) => Some(cell),
                None => fetched.map(|other| other.cell.of_same_tile(at)).or_else(|| map.cell(at.x, at.y)),
            };
            let Some(cell) = cell else { return Source::Waiting };
            let center = manifest.cell_center(at.x, at.y);
            let offset = center - viewer.position;
            let same_side = || {
                self.columns.open_between(viewer.position, center)
                    || level.ground(center).is_some_and(|ground| {
                        let other = Vec3::new(center.x, ground + baked.eye_height, center.y);
                        (other.y - eye.y).abs() <= MAX_STEP_TO_CELL && level.clear(eye, other)
                    })
            };
            if cell.is_open() && (in_the_open || same_side()) {
                cells[corner] = Some(WeightedCell { at, cell, weight, offset });
                total += weight;
            } else {
                whole = false;
            }
        }
        // From beside a wall, the cells that are left see round it too differently. Where faces are
        // all that hides, the GPU corrects that with their exact shadows; elsewhere it cannot.
        let beside_wall = !whole && level.properties().has_faces && !level.properties().has_only_faces();
        if total < MIN_CELL_WEIGHT || beside_wall {
            return Source::Live;
        }
        let mut farthest = 0.0_f32;
        for blend in cells.iter_mut().flatten() {
            blend.weight /= total;
            farthest = farthest.max(blend.offset.length_squared());
        }
        // With cells on all sides, their boundaries lie either side of the viewer's, and so span most of the doubt.
        let spread = farthest.sqrt() * if whole { 0.5 } else { 1.0 };
        self.drift = spread + if farthest > 0.0 { self.sight.step } else { 0.0 };
        self.surrounded = whole && manifest.cell_size <= self.columns.raster.size.min_element();
        self.cells = cells;
        self.trusts_cells = self.sight.has_cells_to_trust();
        self.doubts_hidden = farthest > 0.0 && self.sight.is_beside_faces(&self.viewer);
        Source::Baked
    }

    /// The same viewer with the same eye, on `sight`, which is its own [on another layer](Sight::on_layer).
    #[cfg(feature = "gpu")]
    pub(crate) fn on<'b>(&self, sight: &'b Sight) -> Observer<'b> {
        sight.observer(&self.with_elevation())
    }

    /// Its viewer, with the elevation that its feet have.
    pub(crate) fn with_elevation(&self) -> Viewer {
        let height = self.viewer.eye_height.unwrap_or(self.sight.eye_height());
        Viewer { elevation: Some(self.eye.map_or(f32::NAN, |eye| eye.y - height)), ..self.viewer }
    }

    /// Metres that it can see in or beside the direction `index` of `count`.
    pub(crate) fn reach_towards(&self, index: usize, count: usize) -> f32 {
        let (Viewer { heading, angle, range, near, .. }, step) = (self.viewer, 360.0 / count as f32);
        let away = ((index as f32 * step - heading).rem_euclid(360.0) - 180.0).abs();
        if 180.0 - away <= angle / 2.0 + step { range } else { near.min(range) }
    }

    /// Where its sight comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Whether its profile is so rough that rays must settle the texels along its edges.
    #[cfg(feature = "gpu")]
    pub(crate) fn is_approximate(&self) -> bool {
        match self.source {
            Source::Baked if self.sight.is_read_regardless() => false,
            Source::Baked | Source::Live | Source::Waiting => self.sight.needs_corrections(&self.viewer),
            _ => false,
        }
    }

    /// Where its eye is; `None` with no ground under it.
    pub fn eye(&self) -> Option<Vec3> {
        self.eye
    }

    /// What the map says of its stored direction `direction`, before the checks against walls
    /// and blockers. A viewer that the map does not serve is traced at 254 points instead.
    pub fn spans(&self, direction: u32) -> Spans {
        let direction = direction as usize % self.sight.directions.len();
        if self.source == Source::Baked {
            return self.blended(direction);
        }
        let (mut spans, step) = (Spans::CLEAR, self.viewer.range / f32::from(TRACED_STEPS));
        for distance in (0..TRACED_STEPS).map(|index| f32::from(index) * step) {
            let along = self.sight.directions[direction] * (distance + step / 2.0);
            if self.unblocked((self.viewer.position + along).into(), along, true) != spans.sees(distance) {
                spans.flip_at(distance);
            }
        }
        spans
    }

    fn blended(&self, direction: usize) -> Spans {
        let (mut rays, mut weights, mut shifts) = ([Ray::CLEAR; 4], [0.0; 4], [0.0; 4]);
        for (corner, blend) in self.cells.iter().enumerate() {
            if let Some(WeightedCell { cell, weight, offset, .. }) = blend {
                (rays[corner], weights[corner]) = (cell.ray(direction), *weight);
                shifts[corner] = offset.dot(self.sight.directions[direction]);
            }
        }
        blend(rays, weights, shifts, self.sight.step, self.sight.tolerance.reach)
    }

    /// Whether it sees a target that stands at `target`.
    #[inline]
    pub fn sees(&self, target: Vec2) -> bool {
        self.sees_with(target.into(), true)
    }

    /// Whether it sees a target whose `feet` are on any floor or in the air.
    #[inline]
    pub fn sees_at(&self, feet: Vec3) -> bool {
        self.sees_with(feet.into(), true)
    }

    /// As [`sees`](Self::sees), for any position, blending between directions or taking the nearest.
    #[inline]
    pub(crate) fn sees_with(&self, target: Position, interpolate: bool) -> bool {
        let is_unblocked = || self.unblocked(target, target.xz - self.viewer.position, interpolate);
        self.covers(target.xz) && self.passes_rules(target.into(), is_unblocked)
    }

    /// As [`sees`](Self::sees), for a target of any height. The map knows only one.
    #[inline]
    pub(crate) fn sees_target(&self, target: Target) -> bool {
        if target.height.is_none_or(|height| height == self.sight.target_height()) {
            return self.sees_with(target.place, true);
        }
        let is_unblocked = || match self.source {
            Source::Blind | Source::Disc => self.unblocked(target.place, Vec2::ZERO, true),
            _ => self.trace(target, |eye, to| self.sight.level().clear(eye, to)),
        };
        self.covers(target.place.xz) && self.passes_rules(target, is_unblocked)
    }

    /// Whether `is_unblocked` holds, and no rule hides the target. The cheapest are asked first.
    #[inline]
    fn passes_rules(&self, target: Target, is_unblocked: impl FnOnce() -> bool) -> bool {
        let Some(gaze) = &self.gaze else { return is_unblocked() };
        let (sight, casts_shadows) = (self.sight, self.source != Source::Disc);
        let Some(feet) = sight.level().feet(target.place) else { return false };
        let point = feet + Vec3::Y * target.height.unwrap_or(sight.target_height());
        let shines = |light: &Light| {
            let foot = sight.level().feet(Position { xz: light.position, elevation: light.elevation });
            foot.is_some_and(|foot| !casts_shadows || sight.clear(foot + Vec3::Y * sight.eye_height(), point))
        };
        !gaze.misses(target.place, feet)
            && is_unblocked()
            && !(casts_shadows && gaze.is_lost_in_forest(point))
            && (!gaze.needs_light(target.place.xz)
                || gaze.senses.lights.any_reaching(target.place.xz, 0.0, shines))
    }

    /// Whether `target` is within range, and within the cone or the near radius.
    #[inline]
    pub(crate) fn covers(&self, target: Vec2) -> bool {
        let (viewer, along) = (&self.viewer, target - self.viewer.position);
        let distance = along.length();
        let in_cone =
            |(axis, cosine): (Vec2, f32)| distance <= viewer.near || axis.dot(along) >= cosine * distance;
        distance <= viewer.range && self.cone.is_none_or(in_cone)
    }

    /// `along` is the way from the viewer to `target`.
    #[inline]
    fn unblocked(&self, target: Position, along: Vec2, interpolate: bool) -> bool {
        let level = self.sight.level();
        match self.source {
            Source::Blind => false,
            Source::Disc => level.feet(target).is_some(),
            _ if self.trusts_cells && level.is_on_ground(target) => match self.read_map(along, interpolate) {
                Some(seen) => seen && self.confirm(target, along),
                None => self.trace(target.into(), |eye, to| level.clear(eye, to)),
            },
            _ => self.trace(target.into(), |eye, to| level.clear(eye, to)),
        }
    }

    /// Whether a target that all its cells see is seen. It is traced against whatever they could have missed.
    #[inline]
    fn confirm(&self, target: Position, along: Vec2) -> bool {
        let level = self.sight.level();
        if !level.bounds().contains(target.xz) {
            return false;
        }
        let Properties { has_faces, is_unmapped, has_unmapped_faces, .. } = *level.properties();
        let column = self.columns.index_at(target.xz);
        let same_region = self.region != 0 && self.columns.region[column] == self.region;
        // Regions know nothing of a door that shuts a room.
        let may_pass_door = || self.near_blockers && self.columns.room(column) < self.leak(along.length());
        if !same_region || (!has_faces && may_pass_door()) {
            return self.trace(target.into(), |eye, to| level.clear(eye, to));
        }
        let tests_faces = has_faces && (has_unmapped_faces || !self.surrounded || self.near_blockers);
        !(tests_faces || is_unmapped || self.near_blockers)
            || self.trace(target.into(), |eye, to| {
                (!tests_faces || level.clear_of_faces(eye, to)) && level.clear_of_unmapped(eye, to)
            })
    }

    /// Metres that spans can reach through a wall, at `distance` from the viewer.
    #[inline]
    pub(super) fn leak(&self, distance: f32) -> f32 {
        self.sight.tolerance.leak + self.sight.tolerance.leak_per_metre * distance
    }

    /// Whether the target has ground, and the line to it passes the blockers and `clear`.
    pub(super) fn trace(&self, target: Target, clear: impl FnOnce(Vec3, Vec3) -> bool) -> bool {
        self.eye.zip(self.sight.target(target)).is_some_and(|(eye, to)| {
            !(self.near_blockers && self.sight.blockers.hides(eye, to)) && clear(eye, to)
        })
    }

    /// What every stored ray around a target says; `None` if they differ, or one has a boundary near it.
    /// Without `interpolate`, what the nearest direction hides is in no doubt.
    #[inline]
    fn read_map(&self, along: Vec2, interpolate: bool) -> Option<bool> {
        let (sight, count, distance) = (self.sight, self.sight.directions.len(), along.length());
        let angle = math::turns(along) * count as f32;
        let first = (angle as usize).min(count - 1);
        let second = if first + 1 == count { 0 } else { first + 1 };
        let nearest = ((distance - self.drift) * sight.per_step) as u8;
        let farthest = (((distance + self.drift) * sight.per_step) as u8).min(TRACED_STEPS - 1) + 1;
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
        let is_unanimous = !close && any_hidden != any_seen && (any_seen || !self.doubts_hidden);
        let nearest = if angle - first as f32 >= 0.5 { second } else { first };
        if !is_unanimous && !interpolate && !self.blended(nearest).sees(distance) {
            return Some(false);
        }
        is_unanimous.then_some(any_seen)
    }
}

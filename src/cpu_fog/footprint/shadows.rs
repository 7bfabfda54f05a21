//! The shadows that walls and blockers cast from one eye. They are exact, whatever the map's
//! cells, so nothing leaks through a wall.

use super::angles::{Arc, DIRECTIONS, TURN, Ticks};
use super::faces::FaceBuckets;
use super::veils;
use crate::cpu_fog::chunks::Area;
use crate::level::sweep::TargetBounds;
use crate::level::{Face, HEIGHT_BATCH, Placed, Rect, Shadow, Sheet};
use crate::math::{greatest, least};
use crate::sight::{Sight, Viewer};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

/// Ticks of a face that share one ray over the ground behind it, at most: 10°.
const SLICE: u32 = TURN / 36;
/// Steps of such a ray in the viewer's range.
const STEPS: f32 = 20.0;
/// How far past the range a slice's chord must end, to hold its arc.
const PAST_RANGE: f32 = 1.01;

/// A face as the eye has it, over some of its directions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Screen {
    pub arc: Arc,
    /// The unit vector from the eye straight to the face's plane, and the metres to it.
    normal: Vec2,
    depth: f32,
    /// Metres to the face's nearest point and to its farthest.
    near: f32,
    far: f32,
    /// Metres behind it that are lit: the obstacle offset for a face that is turned to the eye. A
    /// solid's far side and a sheet have none, so the offset never reaches the ground behind it.
    lit: f32,
}

impl Screen {
    /// Metres at which its shadow begins in two of its directions, as (first, first, last, last).
    #[inline(always)]
    pub fn distances(&self, sides: Vec4) -> Vec4 {
        self.face_distances(sides) + self.lit
    }

    #[inline(always)]
    fn face_distances(&self, sides: Vec4) -> Vec4 {
        let terms = sides * Vec4::from((self.normal, self.normal));
        let slants = (terms + terms.yxwz()).max(Vec4::splat(1e-9));
        (self.depth / slants).max(Vec4::splat(self.near)).min(Vec4::splat(self.far))
    }
}

/// What shadows are cast from, and onto.
pub(super) struct Light<'a> {
    pub sight: &'a Sight,
    pub targets: &'a TargetBounds,
    pub eye: Vec3,
    pub range: f32,
    pub offset: f32,
    /// Metres by which each face is moved towards the eye, so that rounding lights nothing behind it.
    pub margin: f32,
}

pub(super) struct Shadows {
    /// Those that hide everything behind them.
    pub screens: Vec<Screen>,
    /// Those that end, because the ground behind is seen over them, and those of objects.
    pub finite: Vec<Shadow>,
    /// The directions in which no face that is still to come can matter.
    closed: Ticks,
    /// Screens' arcs that are not yet in `closed`, with the metres along either axis that they reach.
    closing: Vec<(Arc, f32)>,
    /// The faces that sight passes one of. They are cast last.
    veils: Vec<Caster>,
}

/// A face that is about to cast its shadow.
#[derive(Clone, Copy)]
struct Caster {
    screen: Screen,
    /// World Y.
    bottom: f32,
    top: f32,
    /// Metres along either axis that it reaches.
    reach: f32,
}

impl Shadows {
    pub fn new() -> Self {
        let (screens, finite, closing, veils) = Default::default();
        Self { screens, finite, closed: Ticks::NONE, closing, veils }
    }

    /// Starts with what lies outside the viewer's cone.
    pub fn start(&mut self, viewer: &Viewer) {
        self.screens.clear();
        self.finite.clear();
        self.closing.clear();
        self.closed = Ticks::NONE;
        if viewer.angle < 360.0 {
            let ticks = |degrees: f32| (degrees / 360.0 * TURN as f32).round() as u32;
            let first = ticks(viewer.heading.rem_euclid(360.0) + viewer.angle / 2.0) % TURN;
            let (arc, near) = (Arc { first, count: ticks(360.0 - viewer.angle.max(0.0)) }, viewer.near);
            self.screens.push(Screen { arc, normal: Vec2::X, depth: 0.0, near, far: near, lit: 0.0 });
            self.closing.push((arc, near));
        }
    }

    /// Casts from near to far, ring by ring of the walls' buckets, so that what is already hidden
    /// can be passed over.
    pub fn cast_all(&mut self, light: &Light, walls: Option<&mut FaceBuckets>) {
        let (eye, mut blockers) = (light.eye.xz(), Vec::new());
        light.sight.blockers.any_near(eye, light.range, |placed| {
            let Rect { min, max } = placed.area();
            blockers.extend((!placed.is_aloft).then(|| ((min - eye).max(eye - max).max_element(), placed)));
            false
        });
        blockers.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.blocker.id.cmp(&b.1.blocker.id)));
        if let Some(walls) = walls {
            let (in_range, home) = (walls.under(Rect::around(eye, light.range)), walls.bucket_at(eye));
            let Rect { min, max } = walls.rect_of(Area { min: home, end: home + 1 });
            let mut done = Area { min: home, end: home };
            for ring in 0.. {
                let square = Area { min: home, end: home + 1 }.grown(ring).within(in_range);
                if square == done || self.closed.is_full() {
                    break;
                }
                square.without(done, |bucket| self.cast_bucket(light, walls, bucket, ring > 1));
                let passed = ((eye - min).min(max - eye) + (max - min) * ring as f32).min_element();
                while let Some((_, placed)) = blockers.pop_if(|&mut (nearest, _)| nearest < passed) {
                    self.cast_blocker(light, placed);
                }
                self.pass(passed);
                done = square;
            }
        }
        for (nearest, placed) in blockers.into_iter().rev() {
            self.pass(nearest);
            self.cast_blocker(light, placed);
        }
        if !self.veils.is_empty() {
            self.cast_veils(light);
        }
    }

    fn cast_veils(&mut self, light: &Light) {
        let veils = std::mem::take(&mut self.veils);
        let arcs: Vec<_> = veils.iter().map(|veil| veil.screen.arc).collect();
        let distance = |index: usize, way: Vec2| veils[index].screen.face_distances((way, way).into()).x;
        for (index, arc) in veils::behind_others(&arcs, distance) {
            self.shade(light, Caster { screen: Screen { arc, ..veils[index].screen }, ..veils[index] });
        }
    }

    /// Takes in that every face still to come is at least `metres` away along one of the axes.
    fn pass(&mut self, metres: f32) {
        for (arc, _) in self.closing.extract_if(.., |&mut (_, reach)| reach <= metres) {
            self.closed.add(arc);
        }
    }

    #[inline]
    fn cast_bucket(&mut self, light: &Light, walls: &mut FaceBuckets, bucket: UVec2, may_be_hidden: bool) {
        let (eye, bucket) = (light.eye.xz(), walls.of(light.sight.level(), bucket));
        if !bucket.faces.is_empty()
            && bucket.rect.distance(eye) <= light.range
            && !(may_be_hidden && self.closed.holds(arc_of(bucket.rect, eye)))
        {
            bucket.faces.iter().for_each(|&face| self.cast(light, face));
        }
    }

    fn cast_blocker(&mut self, light: &Light, placed: &Placed) {
        let (eye, area) = (light.eye.xz(), placed.area());
        if area.grown(light.margin).contains(eye) || !self.closed.holds(arc_of(area, eye)) {
            placed.faces(|face| self.cast(light, face));
        }
    }

    #[inline]
    fn cast(&mut self, light: &Light, face: Face) {
        let (from, to) = (face.from - light.eye.xz(), face.to - light.eye.xz());
        let turned_away = from.perp_dot(to) > 0.0;
        let Sheet { is_one_way, is_veil } = face.sheet.unwrap_or_default();
        if is_one_way && !turned_away {
            return;
        }
        let (from, to) = if turned_away { (from, to) } else { (to, from) };
        let (arc, along) = (Arc::between(from, to), to - from);
        // The ends of a face that is seen edge on can come out in the wrong order.
        if arc.count > TURN / 4 * 3 || along == Vec2::ZERO || self.closed.holds(arc) {
            return;
        }
        let tangent = along / along.length();
        let nearest = from - tangent * least(greatest(from.dot(tangent), -along.length()), 0.0);
        let [depth, near, far] = [
            from.perp_dot(tangent),
            nearest.length(),
            greatest(from.length_squared(), to.length_squared()).sqrt(),
        ]
        .map(|metres| greatest(metres - light.margin, 0.0));
        if near >= light.range {
            return;
        }
        let lit = if turned_away || face.sheet.is_some() { 0.0 } else { light.offset };
        let screen = Screen { arc, normal: -tangent.perp(), depth, near, far, lit };
        let reach = from.abs().max(to.abs()).max_element() + lit;
        let caster = Caster { screen, bottom: face.bottom, top: face.top, reach };
        if !is_veil {
            return self.shade(light, caster);
        }
        let arc = Arc::nearest(from, to);
        self.veils.extend(
            (arc.count <= TURN / 4 * 3).then_some(Caster { screen: Screen { arc, ..screen }, ..caster }),
        );
    }

    #[inline]
    fn shade(&mut self, light: &Light, caster: Caster) {
        let Caster { screen, bottom, top, reach } = caster;
        let (eye, TargetBounds { lowest, highest, steepest, .. }) = (light.eye.y, *light.targets);
        if bottom < least(eye, lowest)
            && top - eye >= least(steepest * screen.far, greatest(highest - eye, 0.0))
        {
            self.close(screen, reach);
        } else if top >= least(eye, lowest) && bottom <= greatest(eye, highest) {
            for arc in screen.arc.slices(SLICE) {
                self.cast_over_ground(light, Caster { screen: Screen { arc, ..screen }, ..caster });
            }
        }
    }

    fn close(&mut self, screen: Screen, reach: f32) {
        self.screens.push(screen);
        self.closing.push((screen.arc, reach));
    }

    /// Follows the middle of a slice over the ground, to find where targets stand under its shadow.
    fn cast_over_ground(&mut self, light: &Light, Caster { screen, bottom, top, reach }: Caster) {
        let Arc { first, count } = screen.arc;
        let direction = |ticks: u32| DIRECTIONS[((first + ticks) % TURN) as usize];
        let (sides, middle) = (Vec4::from((direction(0), direction(count))), direction(count / 2));
        let start = greatest(screen.face_distances((middle, middle).into()).x, 1e-4);
        let [lower_slope, slope] = [bottom, top].map(|edge| (edge - light.eye.y) / start);
        let hangs = bottom > f32::NEG_INFINITY;
        let stride = greatest(light.range / STEPS, least(light.range, light.targets.stride));
        let (ground, from) = (light.sight.level().ground_part(), light.eye.xz() + middle * start);
        let (mut heights, mut steps) = ([0.0; HEIGHT_BATCH], 0);
        // Metres by which a target is under the shadow, at each step in turn; NaN over a hole.
        let mut cover = |distance: f32| {
            if steps % HEIGHT_BATCH == 0 {
                heights = ground.rough_ground_along(from, middle * stride, steps as u32);
            }
            let height = heights[steps % HEIGHT_BATCH];
            steps += 1;
            let under_top = light.eye.y + slope * distance - light.sight.target_height() - height;
            if hangs { least(under_top, (slope - lower_slope) * distance - under_top) } else { under_top }
        };

        // The shadow of a face below the eye is as long as the face is far.
        let scale = if slope < 0.0 || hangs { screen.face_distances(sides) / start } else { Vec4::ONE };
        let (at_face, mut distance, mut before) = (screen.distances(sides), start, cover(start));
        let mut begins = (before > 0.0 || before.is_nan()).then_some(at_face);
        let mut unbroken = begins.is_some();
        // Once the shadow's edge is above every target or below them all, nothing changes.
        let is_settled = |distance: f32, in_shadow: bool| match light.eye.y + slope * distance {
            edge if in_shadow => !hangs && slope >= 0.0 && edge >= light.targets.highest,
            edge => slope <= 0.0 && edge <= light.targets.lowest,
        };
        while distance < light.range && !is_settled(distance, begins.is_some()) {
            let now = cover(distance + stride);
            if !now.is_nan() && (now > 0.0) != begins.is_some() {
                let turn = distance + if before.is_nan() { 0.0 } else { stride * before / (before - now) };
                let ends =
                    (scale * turn).min(Vec4::splat(light.range * PAST_RANGE)).max(begins.unwrap_or(at_face));
                match begins.take() {
                    Some(begins) => self.finite.push(Shadow { near: sides * begins, far: sides * ends }),
                    None => begins = Some(ends),
                }
                unbroken = false;
            }
            (distance, before) = (distance + stride, now);
        }
        if unbroken {
            self.close(screen, reach);
        } else if let Some(begins) = begins {
            let ends = begins.max(Vec4::splat(light.range * PAST_RANGE));
            self.finite.push(Shadow { near: sides * begins, far: sides * ends });
        }
    }
}

/// The directions in which a rectangle lies from an eye outside it.
#[inline]
fn arc_of(rect: Rect, eye: Vec2) -> Arc {
    let (min, max) = (rect.min - eye, rect.max - eye);
    let (min, max) = (Vec4::from((min, min)), Vec4::from((max, max)));
    // Which corners are outermost follows from the sides that the eye is beyond. Beside the rectangle
    // they are the ends of the nearer side.
    let (before, after) = (min.cmpgt(Vec4::ZERO), max.cmplt(Vec4::ZERO));
    let turn = Vec4::new(1.0, -1.0, -1.0, 1.0);
    let beyond = Vec4::select(before, Vec4::ONE, Vec4::select(after, Vec4::NEG_ONE, Vec4::ZERO));
    let outward = 2.0 * beyond.yxwz() * turn - beyond;
    let ends = Vec4::select(outward.cmpgt(Vec4::ZERO), max, min);
    Arc::between(ends.xy(), ends.zw())
}

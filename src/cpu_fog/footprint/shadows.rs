//! The shadows that walls and blockers cast from one eye. They are exact, whatever the map's
//! cells, so nothing leaks through a wall.

use super::angles::{Arc, DIRECTIONS, TURN, Ticks};
use super::faces::FaceBuckets;
use super::screens::{LANES, Lanes, Screen};
use super::veils;
use crate::cpu_fog::chunks::{Area, set_bits};
use crate::level::sweep::TargetBounds;
use crate::level::{Face, HEIGHT_BATCH, Placed, Rect, Shadow, Sheet};
use crate::math::{greatest, least};
use crate::sight::{Sight, Viewer};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// Ticks in a face's arc, at most. With more, it is seen edge on and its ends have come out in the wrong order.
const WIDEST: u32 = TURN / 4 * 3;
/// Ticks of a face that share one ray over the ground behind it, at most: 10°.
const SLICE: u32 = TURN / 36;
/// Steps of such a ray in the viewer's range.
const STEPS: f32 = 20.0;
/// How far past the range a slice's chord must end, to hold its arc.
const PAST_RANGE: f32 = 1.01;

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
        self.closing.retain(|&(arc, reach)| {
            if reach <= metres {
                self.closed.add(arc);
            }
            reach > metres
        });
    }

    #[inline]
    fn cast_bucket(&mut self, light: &Light, walls: &mut FaceBuckets, bucket: UVec2, may_be_hidden: bool) {
        let (eye, bucket) = (light.eye.xz(), walls.of(light.sight.level(), bucket));
        if !bucket.faces.is_empty()
            && bucket.rect.distance(eye) <= light.range
            && !(may_be_hidden && self.closed.holds(Arc::of_rect(bucket.rect, eye)))
        {
            self.cast(light, &bucket.faces);
        }
    }

    fn cast_blocker(&mut self, light: &Light, placed: &Placed) {
        let (eye, area) = (light.eye.xz(), placed.area());
        if area.grown(light.margin).contains(eye) || !self.closed.holds(Arc::of_rect(area, eye)) {
            placed.faces(|faces| self.cast(light, faces));
        }
    }

    fn cast(&mut self, light: &Light, faces: &[Face]) {
        for faces in faces.chunks(LANES) {
            let (lanes, mut open) = (Lanes::new(faces, light.eye.xz()), 0);
            for (lane, arc) in lanes.arcs.into_iter().enumerate().take(faces.len()) {
                open |= u64::from(arc.count <= WIDEST && !self.closed.holds(arc)) << lane;
            }
            if open == 0 {
                continue;
            }
            let measures = lanes.measure(light.margin);
            open &= u64::from(measures.near.cmplt(Vec4::splat(light.range)).bitmask());
            for lane in set_bits(open).map(|lane| lane as usize % LANES) {
                let (Face { bottom, top, sheet, .. }, turned_away) =
                    (faces[lane], lanes.is_turned_away(lane));
                let lit = if sheet.is_some() || turned_away { 0.0 } else { light.offset };
                let screen = measures.screen(lane, lanes.arcs[lane], lit);
                let mut caster = Caster { screen, bottom, top, reach: measures.reach.as_ref()[lane] + lit };
                match sheet.unwrap_or_default() {
                    Sheet { is_one_way: true, .. } if !turned_away => {}
                    Sheet { is_veil: true, .. } => {
                        caster.screen.arc = Arc::nearest(lanes.ends(lane));
                        self.veils.extend((caster.screen.arc.count <= WIDEST).then_some(caster));
                    }
                    _ => self.shade(light, caster),
                }
            }
        }
    }

    #[inline(always)]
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

    #[inline(always)]
    fn close(&mut self, screen: Screen, reach: f32) {
        self.screens.push(screen);
        self.closing.push((screen.arc, reach));
    }

    /// Follows the middle of a slice over the ground, to find where targets stand under its shadow.
    #[inline(never)]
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

//! What lies under the pointer. Only what the viewpoint is shown can be picked.

use super::simulation::{DOOR_IDS, World};
use super::spot::floors;
use crate::modelling::shapes::lift;
use crate::parts::{Overlaid, Parts, Properties};
use crate::scene::{Extent, Lens, Prop, Ray, Segment};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Blocker, LineKind, Shape};

/// The most surfaces that a ray passes through because they are cut away.
const MOST_SURFACES: u32 = 128;
/// Metres from a line within which it is picked at any zoom.
const LEAST_REACH: f32 = 0.08;

/// Something that can be pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// By its id.
    Unit(u64),
    /// Open or shut, by its index.
    Door(usize),
    /// Of a line, by its place among the world's segments.
    Segment(usize),
    /// By its id.
    Box(u64),
    /// By its id.
    Lamp(u64),
    /// A wall of the level, or one of its objects.
    Wall,
    /// A floor that can be stood on.
    Ground,
}

/// What a ray from the pointer meets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pick {
    /// The point of the level that was hit, or the foot of a unit, door or box.
    pub at: Vec3,
    /// What is there.
    pub what: Target,
}

impl World {
    /// What shows at a point of the picture. A unit or a door is also picked from `slack` away, in half heights of it.
    pub fn pick(&self, lens: &Lens, ndc: Vec2, slack: f32) -> Option<Pick> {
        let ray = lens.ray(ndc);
        let hit = self.hit_level(ray, lens);
        let door = self.pick_segment(lens, ndc, slack, |segment| segment.kind == LineKind::Door);
        if let Some(pick) = self.pick_unit(lens, ray, if door.is_some() { 0.0 } else { slack }, hit).or(door)
        {
            return Some(pick);
        }
        let level = self.known_level();
        let on_level = hit.map(|at| {
            let beyond = (at + ray.direction * 0.01).xz();
            let on_ground = floors(&level, beyond).iter().any(|y| (y - at.y).abs() < 0.1 * self.stature());
            (
                at.distance(ray.origin),
                Pick { at, what: if on_ground { Target::Ground } else { Target::Wall } },
            )
        });
        let doors = (0..self.site.doors.len()).map(|index| {
            let mut door = self.door(index);
            door.size.z = 1.2;
            (door, Target::Door(index))
        });
        let boxes = self.game.known_blockers(self.game.viewpoint());
        let boxes = boxes.into_iter().filter(|blocker| blocker.id < DOOR_IDS && blocker.shape == Shape::Box);
        let things = doors.chain(boxes.map(|blocker| (blocker, Target::Box(blocker.id)))).filter_map(
            |(blocker, what)| {
                let at = self.foot(&blocker);
                let distance = enter(ray, &blocker, at).filter(|_| !self.stands_above(at, lens.cut))?;
                Some((distance, Pick { at, what }))
            },
        );
        things.chain(on_level).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
    }

    /// The `wanted` segment that shows at a point of the picture, or whose foot is nearest within `slack`.
    pub fn pick_segment(
        &self,
        lens: &Lens,
        ndc: Vec2,
        slack: f32,
        wanted: impl Fn(&Segment) -> bool,
    ) -> Option<Pick> {
        let ray = lens.ray(ndc);
        let hit = (!self.segments().is_empty()).then(|| self.hit_level(ray, lens)).flatten()?;
        let reach = (slack * lens.half_height_at(hit)).max(LEAST_REACH);
        let misses =
            self.segments().iter().enumerate().filter(|(_, it)| wanted(it)).filter_map(|(index, it)| {
                let nearest = it.nearest(hit.xz());
                let pick = |at: Vec2| Pick { at: lift(at, hit.y), what: Target::Segment(index) };
                // An open door stops no ray, and is picked by its frame.
                let passed = it.crossing(ray.origin.xz(), hit.xz()).map(|share| ray.origin.lerp(hit, share));
                let is_in_frame = |at: &Vec3| {
                    lens.overlaid == Overlaid::Nothing && at.y - self.foot(at.xz()).y < it.heights[1]
                };
                let miss = nearest.distance(hit.xz());
                passed
                    .filter(is_in_frame)
                    .map(|at| (0.0, pick(at.xz())))
                    .or((miss < reach).then(|| (miss, pick(nearest))))
            });
        misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
    }

    /// The lamp whose post shows at a point of the picture, or within `slack` of it.
    pub fn pick_lamp(&self, lens: &Lens, ndc: Vec2, slack: f32) -> Option<Pick> {
        let misses = self.shown_lamps().iter().filter_map(|light| {
            let post = Some(self.lamp_prop(light)).filter(|post| !self.is_prop_cut(post, lens.cut))?;
            let miss = miss(&post, lens, lens.ray(ndc), slack)?;
            Some((miss, Pick { at: post.position, what: Target::Lamp(light.id) }))
        });
        misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
    }

    /// A unit is picked through walls, but not through a floor above it on which the ray has its `hit`.
    fn pick_unit(&self, lens: &Lens, ray: Ray, slack: f32, hit: Option<Vec3>) -> Option<Pick> {
        let ceiling = hit.filter(|_| !self.storeys().is_empty()).map_or(f32::MIN, |hit| hit.y);
        let misses = self.game.shown_units(self.game.viewpoint()).filter_map(|unit| {
            let prop = Some(self.unit_prop(unit)).filter(|prop| !self.is_prop_cut(prop, lens.cut))?;
            let pick = Pick { at: prop.position.with_y(prop.ground), what: Target::Unit(unit.id) };
            let top = prop.position.y + prop.model.extent().height * drawn_scale(&prop, lens);
            Some((miss(&prop, lens, ray, slack).filter(|_| ceiling < top)?, pick))
        });
        misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
    }

    /// The first surface along a ray, passing through what is cut away.
    fn hit_level(&self, ray: Ray, &Lens { cut, overlaid, .. }: &Lens) -> Option<Vec3> {
        if overlaid != Overlaid::Nothing {
            return ray.meet_plane(self.level().bounds().min.y);
        }
        let level = self.known_level();
        let Properties { roof_cut, has_free_walls, .. } = Parts::of(&level).properties();
        // All of a mesh is cut, so the ray starts below the cut.
        let below_cut =
            cut.filter(|&cut| has_free_walls && ray.origin.y > cut).map(|cut| ray.meet_plane(cut));
        let mut origin = below_cut.unwrap_or(Some(ray.origin))?;
        for _ in 0..MOST_SURFACES {
            let at = origin + ray.direction * level.raycast(origin, ray.direction, f32::MAX)?;
            let before = (at - ray.direction * 0.05).xz();
            let is_under_roof = roof_cut
                .is_none_or(|cut| level.ground(before).is_some_and(|ground| at.y < ground + cut.height()));
            if is_under_roof && !self.is_surface_cut(at, cut) {
                return Some(at);
            }
            origin = at + ray.direction * 0.02;
        }
        None
    }

    /// The floor that shows at a point of the picture. It looks through walls, so that a dragged unit does not jump at them.
    pub fn ground_at(&self, lens: &Lens, ndc: Vec2) -> Option<Vec3> {
        let (level, ray) = (self.known_level(), lens.ray(ndc));
        let hit = self.hit_level(ray, lens)?;
        let (step, depth) = (0.1 * self.stature(), hit.y - level.bounds().min.y);
        let steps = (depth / step / ray.direction.y.abs().max(0.1)).min(400.0) as u32 + 2;
        let points = (0..steps).map(|index| hit + ray.direction * step * index as f32);
        // A point far under the only floor is in the ground; one far under one of several is in a room.
        let deepest = if level.floor().all { 2.0 * step } else { f32::MAX };
        let floor_at =
            |at: Vec3| floors(&level, at.xz()).into_iter().find(|y| (-step..deepest).contains(&(y - at.y)));
        let mut grounded = points.filter_map(|at| Some(at.with_y(floor_at(at)?)));
        grounded.next().or(Some(hit))
    }
}

/// A prop's size as a lens shows it.
fn drawn_scale(prop: &Prop, lens: &Lens) -> f32 {
    prop.scale.x * (1.0 + (lens.unit_scale - 1.0) * prop.model.growth())
}

/// By how much a ray misses a prop's axis, from 0 to 1 at the edge of its `slack`. Beyond that, `None`.
fn miss(prop: &Prop, lens: &Lens, ray: Ray, slack: f32) -> Option<f32> {
    let (scale, Extent { radius, height }) = (drawn_scale(prop, lens), prop.model.extent());
    // The point of the axis that the ray passes closest to.
    let (offset, flat) = (prop.position - ray.origin, ray.direction.xz());
    let passing = ray.at(offset.xz().dot(flat) / flat.length_squared().max(1e-9));
    let axis = prop.position + Vec3::Y * (passing.y - prop.position.y).clamp(0.0, height * scale);
    let along = (axis - ray.origin).dot(ray.direction);
    let miss = ray.at(along).distance(axis) / (radius * scale + slack * lens.half_height_at(axis));
    (along > 0.0 && miss < 1.0).then_some(miss)
}

/// How far along a ray it enters a box that stands at `foot`.
fn enter(ray: Ray, blocker: &Blocker, foot: Vec3) -> Option<f32> {
    let local = |vector: Vec3| vector.rotate_y(blocker.heading.to_radians());
    let (origin, direction) =
        (local(ray.origin - foot) - Vec3::Y * blocker.size.y / 2.0, local(ray.direction));
    let [low, high] = [-0.5, 0.5].map(|side| (blocker.size * side - origin) / direction);
    let (near, far) = (low.min(high).max_element(), low.max(high).min_element());
    (near <= far && far > 0.0).then_some(near)
}

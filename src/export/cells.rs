//! A map's cells as an export needs them: with the shadows of objects and lines too, which the map leaves to each viewer.

use crate::level::sweep::StepMask;
use crate::level::{SECTORS, Shadow};
use crate::spans::Ray;
use crate::{Map, math};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};

pub(super) struct Cells<'a> {
    map: &'a Map,
    directions: Vec<Vec2>,
}

impl<'a> Cells<'a> {
    pub fn of(map: &'a Map) -> Self {
        let count = map.manifest().options.directions;
        Self { map, directions: (0..count).map(|index| math::nth_direction(index, count)).collect() }
    }

    /// What the cell `at` sees in each direction; `None` if it has no ground.
    pub fn rays(&self, at: UVec2) -> Option<Vec<Ray>> {
        let (manifest, level, count) = (self.map.manifest(), self.map.level(), self.directions.len());
        let cell = self.map.cell(at.x, at.y).filter(|cell| cell.is_open())?;
        let rays = (0..count).map(|direction| cell.ray(direction));
        if level.properties().is_mapped() {
            return Some(rays.collect());
        }
        let (center, options, mut shadows) =
            (manifest.cell_center(at.x, at.y), &manifest.options, Vec::new());
        let eye = Vec3::new(center.x, level.ground(center)? + options.eye_height, center.y);
        level.cast_unmapped(eye, &[options.range; SECTORS], options.target_height, &mut shadows);

        let (steps, mut masks) = (manifest.steps as usize, rays.map(mask_of).collect::<Vec<_>>());
        let step_at = |metres: f32| ((metres / manifest.step() + 0.5) as usize).min(steps);
        for shadow in &shadows {
            for direction in self.directions_through(shadow) {
                if let Some([begin, end]) = crossing(shadow, self.directions[direction]) {
                    masks[direction].hide(step_at(begin), step_at(end));
                }
            }
        }
        if level.properties().has_unmapped_faces {
            self.hide_behind_faces(eye, &mut masks);
        }
        Some(masks.into_iter().map(|mask| mask.to_ray(steps)).collect())
    }

    /// Adds to each direction's mask the shadows of the faces that the map does not hold.
    fn hide_behind_faces(&self, eye: Vec3, masks: &mut [StepMask]) {
        let (manifest, level, mut crossings) = (self.map.manifest(), self.map.level(), Vec::new());
        let (steps, options, ground) =
            (manifest.steps as usize, &manifest.options, level.ground_part().bounds());
        let (lowest, highest) = (ground.min.y + options.target_height, ground.max.y + options.target_height);
        for (&direction, mask) in self.directions.iter().zip(masks) {
            let end = eye.xz() + direction * options.range;
            level.parts().iter().for_each(|part| part.cross_faces(eye.xz(), end, &mut crossings));
            for face in crossings
                .drain(..)
                .filter(|it| it.top >= lowest.min(eye.y) && it.bottom <= highest.max(eye.y))
            {
                let near = face.fraction * steps as f32;
                let first = (near + 0.5) as usize;
                if face.bottom <= lowest.min(eye.y) && face.top >= highest.max(eye.y) {
                    mask.hide(first, steps);
                    continue;
                }
                for step in first..mask.seen_until(steps) {
                    let far = step as f32 + 0.5;
                    let target = level.rough_ground(eye.xz() + direction * far * manifest.step())
                        + options.target_height;
                    if (face.bottom..=face.top).contains(&(eye.y + (target - eye.y) * near / far)) {
                        mask.hide(step, step + 1);
                    }
                }
            }
        }
    }

    /// The directions that may pass through a shadow, which is far less than a quarter turn wide.
    fn directions_through(&self, Shadow { near, far }: &Shadow) -> impl Iterator<Item = usize> + use<> {
        let (count, middle) = (self.directions.len(), far.xy() + far.zw());
        let aside = |corner: Vec2| {
            (math::turns(Vec2::new(middle.dot(corner), middle.perp_dot(corner))) + 0.5).fract() - 0.5
        };
        let turns = [aside(near.xy()).min(aside(far.xy())), aside(near.zw()).max(aside(far.zw()))];
        let [first, last] = turns.map(|turns| ((1.0 + math::turns(middle) + turns) * count as f32) as usize);
        (first..last + 2).map(move |direction| direction % count)
    }
}

fn mask_of(ray: Ray) -> StepMask {
    let mut mask = StepMask::default();
    for index in (0..ray.len()).step_by(2) {
        mask.hide(ray.get(index).into(), ray.get(index + 1).into());
    }
    mask
}

/// The metres at which a line from the eye enters a shadow and leaves it.
fn crossing(Shadow { near, far }: &Shadow, direction: Vec2) -> Option<[f32; 2]> {
    let corners = [near.xy(), far.xy(), far.zw(), near.zw()]
        .map(|at| Vec2::new(direction.dot(at), direction.perp_dot(at)));
    let edges = corners.into_iter().zip(corners.into_iter().cycle().skip(1));
    let crossed = edges.filter(|(from, to)| (from.y > 0.0) != (to.y > 0.0));
    let metres = crossed.map(|(from, to)| from.x + (to.x - from.x) * from.y / (from.y - to.y));
    metres.map(|at| [at; 2]).reduce(|[begin, end], [at, _]| [begin.min(at), end.max(at)])
}

//! The samplers that cast rays: Park's elevation-adaptive fan, and one level ray.
//!
//! Changhwi Park, "FOV Mapping", parts 1 to 3.

use crate::{BakeOptions, Level, Result, level::Tracer, limits, math, settings::Sampler};
use glam::{Vec2, Vec3};

pub(super) struct Fan {
    tracer: Tracer,
    /// Each ray's pitch in degrees, bottom to top, with its cosine and sine.
    pitches: Vec<(f32, Vec2)>,
    /// The upward part of a unit normal from which a surface counts as steep.
    steep: f32,
    options: BakeOptions,
}

impl Fan {
    pub fn new(level: &Level, options: &BakeOptions) -> Result<Self> {
        limits::check(
            "triangles for this sampler to trace",
            level.properties().triangles,
            limits::TRIANGLES,
        )?;
        // The flat sampler is a fan of one ray.
        let count = if options.sampler == Sampler::Flat { 1 } else { options.fan_samples };
        let share = |ray: u32| if count == 1 { 0.0 } else { ray as f32 / (count - 1) as f32 - 0.5 };
        let mut pitches: Vec<f32> = (0..count).map(|ray| share(ray) * options.fan_angle).collect();
        if count.is_multiple_of(2) {
            pitches.insert(pitches.len() / 2, 0.0);
        }
        Ok(Self {
            tracer: Tracer::new(&level.to_mesh()),
            pitches: pitches.into_iter().map(|pitch| (pitch, math::direction(pitch))).collect(),
            steep: math::direction(options.fan_steepness).x,
            options: options.clone(),
        })
    }

    /// The horizontal distance to what a ray hits within range, and whether that is steep.
    fn cast(&self, eye: Vec3, direction: Vec2, pitch: Vec2) -> Option<(f32, bool)> {
        let along = Vec3::new(direction.x, pitch.y / pitch.x, direction.y) * self.options.range;
        let (fraction, [a, b, c]) = self.tracer.nearest(eye, along, |_, _| true)?;
        let normal = (b - a).cross(c - a);
        Some((fraction * self.options.range, normal.y.abs() <= self.steep * normal.length()))
    }

    /// How many metres one sees from `eye` in `direction`.
    pub fn reach(&self, eye: Vec3, direction: Vec2) -> f32 {
        let (mut reach, mut last_hit) = (0.0_f32, None);
        for &(pitch, slant) in &self.pitches {
            match (self.cast(eye, direction, slant), last_hit) {
                (Some((distance, steep)), _) => {
                    (reach, last_hit) = (reach.max(distance), Some(pitch));
                    if steep && pitch >= self.options.fan_pitch {
                        break;
                    }
                }
                (None, Some(below)) if pitch > 0.0 => {
                    return reach.max(self.silhouette(eye, direction, below, pitch));
                }
                (None, _) => return self.options.range,
            }
        }
        reach
    }

    /// The farthest hit found while halving the pitches between a hit and a miss.
    fn silhouette(&self, eye: Vec3, direction: Vec2, mut hit: f32, mut miss: f32) -> f32 {
        let mut reach = 0.0_f32;
        for _ in 0..self.options.fan_bisections {
            let middle = (hit + miss) / 2.0;
            match self.cast(eye, direction, math::direction(middle)) {
                Some((distance, _)) => (reach, hit) = (reach.max(distance), middle),
                None => miss = middle,
            }
        }
        reach
    }
}

//! What is fixed when a map is baked.

use super::Kind;
use crate::{choices, limits, options};

choices! {
    /// How a bake finds what a cell sees.
    pub enum Sampler {
        /// Walks outwards along the ground and keeps every seen and hidden span.
        Sweep = "sweep",
        /// Park's elevation-adaptive fan of rays: one distance a direction.
        Fan = "fan",
        /// One level ray a direction.
        Flat = "flat",
    }
}

options! {
    /// How a level becomes a map.
    pub struct BakeOptions {
        /// Distance between cells; by default about 256 fit the longer side, and none is wider than a grid's tile.
        cell_size: Option<f32> = None, Kind::number(0.001, 10000.0, "m"), "Bake" / "Cell size";
        /// Directions stored for each cell.
        directions: u32 = 360, Kind::integer(4, limits::DIRECTIONS as i64), "Bake" / "Directions";
        /// Farthest distance that the map holds.
        range: f32 = 50.0, Kind::number(0.1, 2000.0, "m"), "Bake" / "Baked range";
        /// Height of a viewer's eye above its ground.
        eye_height: f32 = 1.8, Kind::number(0.01, 1000.0, "m"), "Bake" / "Eye height";
        /// Height above its ground at which a target is looked for.
        target_height: f32 = 1.0, Kind::number(0.0, 1000.0, "m"), "Bake" / "Target height";
        /// How sight is sampled: a sweep along the ground, a fan of rays, or one level ray.
        sampler: Sampler = Sampler::Sweep, Kind::choice(Sampler::NAMES), "Bake" / "Sampler";
        /// Rays that the fan casts in each direction.
        fan_samples: u32 = 9, Kind::integer(1, 255), "Fan" / "Samples";
        /// Vertical angle that the fan's rays are spread over.
        fan_angle: f32 = 140.0, Kind::number(0.0, 179.0, "°"), "Fan" / "Vertical angle";
        /// Times that the fan halves the pitch to find a silhouette.
        fan_bisections: u32 = 10, Kind::integer(0, 24), "Fan" / "Bisections";
        /// Steepness from which a surface stops the fan.
        fan_steepness: f32 = 85.0, Kind::number(0.0, 90.0, "°"), "Fan" / "Blocking steepness";
        /// Pitch from which a ray that hits such a surface stops the fan.
        fan_pitch: f32 = 0.0, Kind::number(-90.0, 90.0, "°"), "Fan" / "Blocking pitch";
    }
}

//! The camera's controls, and the lens and the light that follow from them.

use crate::scene::{Lens, Lighting};
use fogline::Level;
use fogline::exposure::Camera;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

/// A plate camera, 20 cm high: 35 mm film would show no blur at a landscape's distances.
const SENSOR_HEIGHT: f32 = 0.2;
/// Blur that is plain to see on a screen, as a share of its height.
const TOLERANCE: f32 = 1.0 / 250.0;
/// Metres to the near plane.
pub const NEAR: f32 = 0.25;

/// The camera's controls; see `Shot` in web/photo/session.js. Angles are in degrees.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    /// Changes whenever the figures may.
    pub serial: u32,
    pub unit: u64,
    yaw: f32,
    pitch: f32,
    pub fov: f32,
    pub focus: f32,
    f_number: f32,
    sun_heading: f32,
    sun_height: f32,
    pub overlay: bool,
    /// Degrees by which the picture steps around the point in focus, while the measuring camera stays.
    pub aside: f32,
}

fn direction(heading: f32, height: f32) -> Vec3 {
    let [flat, tilt] = [heading, height].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    Vec3::new(flat.x * tilt.x, tilt.y, flat.y * tilt.x)
}

impl Shot {
    /// The camera that measures.
    pub fn camera(&self, eye: Vec3, aspect: f32) -> Camera {
        let mut camera = Camera::new(eye, eye + direction(self.yaw, self.pitch) * self.focus, self.fov);
        camera.aspect = aspect;
        let lens = &mut camera.lens;
        (lens.f_number, lens.sensor_height, lens.tolerance) = (self.f_number, SENSOR_HEIGHT, TOLERANCE);
        camera
    }

    /// The lens that draws: that of `camera`, or one that has stepped `aside` by so many degrees.
    pub fn lens(&self, level: &Level, camera: &Camera, aside: f32) -> Lens {
        let (target, bounds) = (camera.position + camera.forward, level.bounds());
        let mut eye = camera.position;
        if aside != 0.0 {
            let plan = target.xz() - Vec2::from_angle(aside.to_radians()).rotate(camera.forward.xz());
            let above = eye.y.max(level.surface(plan).unwrap_or(f32::MIN) + 1.0);
            eye = Vec3::new(plan.x, above + self.focus * 0.25 * (aside.abs() / 60.0).min(1.0), plan.y);
        }
        Lens::look(eye, target, self.fov, camera.aspect, NEAR, 2.0 * bounds.min.distance(bounds.max) + 400.0)
    }

    /// A low sun is redder, and leaves the sky dimmer.
    pub fn relight(&self, lighting: &mut Lighting) {
        let day = (self.sun_height / 35.0).clamp(0.0, 1.0).sqrt();
        lighting.sun = direction(self.sun_heading, self.sun_height);
        lighting.sun_color *= Vec3::new(1.1, 0.42, 0.14).lerp(Vec3::ONE, day);
        lighting.sky *= Vec3::new(0.55, 0.4, 0.48).lerp(Vec3::ONE, day);
        lighting.bounce *= 0.4 + 0.6 * day;
    }
}

//! What the host describes: cameras, objects, lights and, optionally, its rendered frame.

use glam::{Mat4, Vec3};

use super::Shape;
use crate::{Error, Result};

/// A thin lens. Its focal length follows from the camera's field of view and the sensor's height.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// Metres along the camera's axis to the plane that is sharp.
    pub focus_distance: f32,
    /// Focal length over the aperture's diameter; 2 by default.
    pub f_number: f32,
    /// Metres; 0.024 by default, as on 35 mm film.
    pub sensor_height: f32,
    /// The circle of confusion at which focus is one half, as a share of the frame's height;
    /// 1/800 by default, which is 0.03 mm on 35 mm film.
    pub tolerance: f32,
}

impl Lens {
    /// The default lens, sharp at `focus_distance` metres.
    pub fn new(focus_distance: f32) -> Self {
        Self { focus_distance, f_number: 2.0, sensor_height: 0.024, tolerance: 1.0 / 800.0 }
    }

    /// The diameter of the circle of confusion of a point at infinity, as a share of the frame's
    /// height, at a vertical `fov` in degrees. At depth `d` it is this times `|d - focus_distance| / d`.
    pub fn blur_at_infinity(&self, fov: f32) -> f32 {
        let focal = 0.5 * self.sensor_height / libm::tanf(0.5 * fov.to_radians());
        // No lens focuses nearer than its focal length; stop at life size.
        let beyond = (self.focus_distance - focal).max(focal);
        focal * focal / (self.f_number * beyond * self.sensor_height)
    }

    /// Sharpness at `depth` metres: `1 / (1 + (circle of confusion / tolerance)²)`.
    pub fn focus(&self, fov: f32, depth: f32) -> f32 {
        let blur = self.blur_at_infinity(fov) * (depth - self.focus_distance) / depth / self.tolerance;
        1.0 / (1.0 + blur * blur)
    }
}

/// A perspective camera, or an eye that looks all round.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// Where it looks; of any length.
    pub forward: Vec3,
    /// Roughly up in the picture. Looking along it, -Z is used.
    pub up: Vec3,
    /// Vertical field of view in degrees, or `None` for no frame and no blur.
    pub fov: Option<f32>,
    /// The frame's width over its height.
    pub aspect: f32,
    /// Decides focus.
    pub lens: Lens,
    /// The id of the object that carries the camera, which neither blocks its view nor is measured.
    pub body: Option<u64>,
    /// The ids to measure, or `None` for every subject.
    pub subjects: Option<Vec<u64>>,
}

impl Camera {
    /// A square camera with `fov` in degrees that looks at `target` and is focused on it.
    pub fn new(position: Vec3, target: Vec3, fov: f32) -> Self {
        let lens = Lens::new(position.distance(target));
        Self { forward: target - position, fov: Some(fov), lens, ..Self::all_round(position) }
    }

    /// An eye with no frame, such as a guard whose cone has been tested already.
    pub fn all_round(position: Vec3) -> Self {
        Self {
            position,
            forward: Vec3::X,
            up: Vec3::Y,
            fov: None,
            aspect: 1.0,
            lens: Lens::new(1.0),
            body: None,
            subjects: None,
        }
    }

    /// Right, up and forward, scaled so that an offset `v` from the camera is in the frame when
    /// neither `|v · right|` nor `|v · up|` exceeds `v · forward`. All zero with no frame.
    pub(super) fn axes(&self) -> [Vec3; 3] {
        let Some(fov) = self.fov else { return [Vec3::ZERO; 3] };
        let forward = self.forward.normalize();
        let right = [self.up.normalize_or_zero(), Vec3::NEG_Z, Vec3::Y]
            .map(|up| forward.cross(up))
            .into_iter()
            .find(|right| right.length_squared() > 1e-12)
            .map_or(Vec3::X, Vec3::normalize);
        let half = libm::tanf(0.5 * fov.to_radians());
        [right / (half * self.aspect), right.cross(forward) / half, forward]
    }

    pub(super) fn validate(&self) -> Result<()> {
        if !self.position.is_finite() {
            return Err(Error::option("position", "must be three finite numbers"));
        }
        let Some(fov) = self.fov else { return Ok(()) };
        if !(fov > 0.0 && fov < 180.0) {
            return Err(Error::option("fov", format!("must be above 0 and below 180 degrees, not {fov}")));
        }
        if self.forward.try_normalize().is_none() {
            return Err(Error::option("target", "must be finite and differ from the camera's position"));
        }
        let Lens { focus_distance, f_number, sensor_height, tolerance } = self.lens;
        for (name, value) in [
            ("aspect", self.aspect),
            ("focusDistance", focus_distance),
            ("fNumber", f_number),
            ("sensorHeight", sensor_height),
            ("tolerance", tolerance),
        ] {
            if !(value > 0.0 && value.is_finite()) {
                return Err(Error::option(name, format!("must be a finite number above 0, not {value}")));
            }
        }
        Ok(())
    }
}

/// A placed shape. Every object blocks sight and sunlight; subjects are also measured.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Object {
    /// The host's name for it.
    pub id: Option<u64>,
    /// Its geometry, which many objects may share.
    pub shape: Shape,
    /// From the shape's space to the world: affine and invertible.
    pub transform: Mat4,
    /// Linear albedo, times the shape's own colours; white by default.
    pub color: Vec3,
    /// Whether it is measured, which takes an id.
    pub measured: bool,
}

impl Object {
    /// An object that is measured.
    pub fn subject(id: u64, shape: &Shape) -> Self {
        Self { id: Some(id), measured: true, ..Self::occluder(shape) }
    }

    /// An object that only gets in the way.
    pub fn occluder(shape: &Shape) -> Self {
        Self { id: None, shape: shape.clone(), transform: Mat4::IDENTITY, color: Vec3::ONE, measured: false }
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub fn placed(self, transform: Mat4) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn colored(self, color: Vec3) -> Self {
        Self { color, ..self }
    }
}

/// A lamp. It casts no shadow, and fades as `(1 - (distance / radius)²)²`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// Where it is.
    pub position: Vec3,
    /// The linear colour of a white surface that faces it from close by.
    pub color: Vec3,
    /// Metres at which it gives no more light.
    pub radius: f32,
}

impl PointLight {
    /// A lamp with these fields.
    pub fn new(position: Vec3, color: Vec3, radius: f32) -> Self {
        Self { position, color, radius }
    }
}

/// Lambertian lighting. Each colour is linear: that of a white surface which faces the light.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Lights {
    /// Towards the sun; of any length.
    pub sun_direction: Vec3,
    /// The sun's light. Objects cast shadows in it.
    pub sun: Vec3,
    /// Ambient light on a surface that faces up.
    pub sky: Vec3,
    /// Ambient light on a surface that faces down.
    pub ground: Vec3,
    /// Up to [`Lights::MAX_POINTS`] lamps.
    pub points: Vec<PointLight>,
}

impl Lights {
    /// The most lamps in one batch.
    pub const MAX_POINTS: usize = 64;

    /// The same light from every side, and no sun.
    pub fn even(color: Vec3) -> Self {
        Self { sun_direction: Vec3::Y, sun: Vec3::ZERO, sky: color, ground: color, points: Vec::new() }
    }

    pub(super) fn validate(&self) -> Result<()> {
        crate::limits::check("point lights", self.points.len() as u64, Self::MAX_POINTS as u64)?;
        if self.sun_direction.try_normalize().is_none() {
            return Err(Error::option("sunDirection", "must be finite and not zero"));
        }
        let sound =
            |lamp: &PointLight| lamp.position.is_finite() && lamp.color.is_finite() && lamp.radius > 0.0;
        if !((self.sun + self.sky + self.ground).is_finite() && self.points.iter().all(sound)) {
            return Err(Error::option("lights", "colours and positions must be finite, and radii above 0"));
        }
        Ok(())
    }
}

impl Default for Lights {
    /// A high sun and a dim sky.
    fn default() -> Self {
        Self {
            sun_direction: Vec3::new(0.4, 0.8, 0.45),
            sun: Vec3::splat(0.8),
            ..Self::even(Vec3::splat(0.2))
        }
    }
}

/// The host's own picture through the first camera, for occluders and lighting that exist only there.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Single-sample depth, with the subjects drawn or not. It hides spots to the nearest pixel.
    pub depth: &'a wgpu::TextureView,
    /// Linear lit colour of the same size. It gives the lightness of a subject that the frame shows at
    /// half or more of its seen spots; smaller subjects use the [`Lights`].
    pub color: Option<&'a wgpu::TextureView>,
    /// The matrix that drew it. Reversed and infinite depth both work.
    pub view_projection: Mat4,
}

impl<'a> Frame<'a> {
    /// A frame with depth only.
    pub fn new(depth: &'a wgpu::TextureView, view_projection: Mat4) -> Self {
        Self { depth, color: None, view_projection }
    }
}

/// One batch.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ExposureInput<'a> {
    /// Who looks.
    pub cameras: &'a [Camera],
    /// Subjects and occluders.
    pub objects: &'a [Object],
    /// What lights them.
    pub lights: &'a Lights,
    /// The first camera's picture.
    pub frame: Option<Frame<'a>>,
    /// Whether to write [`Exposure::marks`](super::Exposure::marks).
    pub marks: bool,
    /// Comes back in the [`Report`](super::Report).
    pub ticket: u64,
}

impl<'a> ExposureInput<'a> {
    /// A batch with no frame and no marks.
    pub fn new(cameras: &'a [Camera], objects: &'a [Object], lights: &'a Lights) -> Self {
        Self { cameras, objects, lights, frame: None, marks: false, ticket: 0 }
    }
}

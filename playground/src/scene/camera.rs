//! The RTS camera, and the lens that any view is drawn through.

use crate::parts::{Overlaid, Parts};
use fogline::Level;
use fogline::glam::camera::rh::{proj::directx, view::look_at_mat4};
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Bounds, Rect};
use serde::{Deserialize, Serialize};

/// Vertical field of view of the RTS camera, in degrees.
const FOV: f32 = 40.0;
/// Distance from which units grow with the camera's distance.
const LIFE_SIZE_DISTANCE: f32 = 62.0;

/// The most of its distance that the camera gives up to keep its picture. Beyond that it rises instead.
const MOST_SLIDE: f32 = 0.5;

/// A half-line in the world.
#[derive(Debug, Clone, Copy)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The point `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the level plane at height `y`.
    pub fn meet_plane(&self, y: f32) -> Option<Vec3> {
        let distance = (y - self.origin.y) / self.direction.y;
        (distance.is_finite() && distance >= 0.0).then(|| self.at(distance))
    }
}

/// What a view looks through. Depth runs from 0 (near) to 1 (far).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    /// From the world to the camera.
    pub view: Mat4,
    /// From the camera to clip space.
    pub projection: Mat4,
    /// The camera's position.
    pub eye: Vec3,
    /// The point looked at.
    pub target: Vec3,
    /// How much larger than life units are drawn.
    pub unit_scale: f32,
    /// A view from above: roofs are cut away, and units wear their team's badge.
    pub overview: bool,
    /// World Y above which the level is cut away.
    pub cut: Option<f32>,
    /// The walls that do not stand up, and so are not in the pointer's way.
    pub overlaid: Overlaid,
}

/// The shape of a picture, and what the page's cards leave free of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Framing {
    /// Width over height.
    pub aspect: f32,
    /// In NDC, from -1 to 1 with Y up.
    pub free: Rect,
}

impl Default for Framing {
    fn default() -> Self {
        Self { aspect: 1.0, free: Rect { min: Vec2::NEG_ONE, max: Vec2::ONE } }
    }
}

impl Lens {
    /// A free perspective camera, with `fov` its vertical angle in degrees.
    pub fn look(eye: Vec3, target: Vec3, fov: f32, aspect: f32, near: f32, far: f32) -> Self {
        Self::new(eye, target, directx::perspective(fov.to_radians(), aspect, near, far))
    }

    /// An orthographic camera that sees `half` to each side of its axis.
    pub(super) fn parallel(eye: Vec3, target: Vec3, half: Vec2, far: f32) -> Self {
        let projection = directx::orthographic(-half.x, half.x, -half.y, half.y, 0.0, far);
        Self { overview: true, ..Self::new(eye, target, projection) }
    }

    fn new(eye: Vec3, target: Vec3, projection: Mat4) -> Self {
        let vertical = (target - eye).normalize_or_zero().y.abs() > 0.999_999;
        let view = look_at_mat4(eye, target, if vertical { Vec3::NEG_Z } else { Vec3::Y });
        Self {
            view,
            projection,
            eye,
            target,
            unit_scale: 1.0,
            overview: false,
            cut: None,
            overlaid: Overlaid::Nothing,
        }
    }

    /// From the world to clip space.
    pub fn view_projection(&self) -> Mat4 {
        self.projection * self.view
    }

    /// The ray through a point of the picture, from (-1, -1) at the bottom left to (1, 1).
    pub fn ray(&self, ndc: Vec2) -> Ray {
        let (to_camera, to_world) = (self.projection.inverse(), self.view.inverse());
        let [near, far] = [0.0, 0.5].map(|depth| to_camera.project_point3(ndc.extend(depth)));
        Ray {
            origin: to_world.transform_point3(near),
            direction: to_world.transform_vector3(far - near).normalize(),
        }
    }

    /// Metres that half the picture's height covers at a point.
    pub fn half_height_at(&self, point: Vec3) -> f32 {
        (self.view_projection() * point.extend(1.0)).w / self.projection.y_axis.y
    }

    /// Where a point shows in the picture; `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.projection * (self.view * point.extend(1.0));
        (clip.w > 0.0 && clip.z >= 0.0).then(|| Vec2::new(clip.x, clip.y) / clip.w)
    }
}

/// A camera that orbits a point on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Camera {
    /// The point looked at.
    pub target: Vec3,
    /// From the target to the eye.
    pub distance: f32,
    /// The heading looked along, in degrees; -90 has +X to the right.
    pub yaw: f32,
    /// Degrees below the horizon.
    pub pitch: f32,
    /// World Y of the floor that is looked at, on a level with storeys. All above it is cut away.
    pub floor: Option<f32>,
    /// Parallel rays, at the scale that perspective has at the target.
    pub orthographic: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            distance: 110.0,
            yaw: -90.0,
            pitch: 52.0,
            floor: None,
            orthographic: false,
        }
    }
}

impl Camera {
    fn forward(&self) -> Vec3 {
        let (flat, tilt) =
            (Vec2::from_angle(self.yaw.to_radians()), Vec2::from_angle(self.pitch.to_radians()));
        Vec3::new(flat.x * tilt.x, -tilt.y, flat.y * tilt.x)
    }

    fn half_height(&self) -> f32 {
        self.distance * (FOV / 2.0).to_radians().tan()
    }

    /// The lens for a picture of that width over height, whose depth range holds a level of those bounds.
    pub fn lens(&self, aspect: f32, bounds: Bounds) -> Lens {
        let aspect = if aspect.is_finite() && aspect > 0.0 { aspect } else { 1.0 };
        let reach = bounds.min.distance(bounds.max) + 40.0;
        let lens = if self.orthographic {
            let eye = self.target - self.forward() * reach;
            Lens::parallel(eye, self.target, Vec2::new(aspect, 1.0) * self.half_height(), 2.0 * reach)
        } else {
            let eye = self.target - self.forward() * self.distance;
            Lens::look(eye, self.target, FOV, aspect, self.distance * 0.04, self.distance + reach)
        };
        // Straight down, only the yaw says which way is up.
        let ahead = Vec2::from_angle(self.yaw.to_radians());
        let view = look_at_mat4(lens.eye, lens.target, Vec3::new(ahead.x, 1.0, ahead.y));
        Lens { view, unit_scale: self.unit_scale(1.0), overview: true, ..lens }
    }

    /// How much larger than life units are drawn, if that is to be `least` from close by.
    pub fn unit_scale(&self, least: f32) -> f32 {
        (self.distance / LIFE_SIZE_DISTANCE).max(least)
    }

    /// Looks straight down with -Z up, so that level ground of these bounds fills the free part of the picture.
    pub fn over(bounds: Bounds, Framing { aspect, free }: Framing) -> Self {
        // In half heights of the picture.
        let [min, max] = [free.min, free.max].map(|corner| corner * Vec2::new(aspect, 1.0));
        let half_height = (bounds.extent() / (max - min)).max_element();
        let distance = half_height / (FOV / 2.0).to_radians().tan();
        let mut camera =
            Self { target: bounds.min.midpoint(bounds.max), distance, pitch: 90.0, ..Self::default() };
        camera.pan(min.midpoint(max));
        camera
    }

    /// Moves as if the ground were dragged by `delta`, in half heights of the picture, with y up.
    pub fn pan(&mut self, delta: Vec2) {
        let ahead = Vec2::from_angle(self.yaw.to_radians());
        let stretch = 1.0 / self.pitch.to_radians().sin().max(0.3);
        let shift = (ahead.perp() * delta.x + ahead * delta.y * stretch) * self.half_height();
        self.target -= Vec3::new(shift.x, 0.0, shift.y);
    }

    /// Turns about the target, by degrees.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.yaw = (self.yaw + yaw + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = (self.pitch + pitch).clamp(8.0, 90.0);
    }

    /// Multiplies the distance.
    pub fn zoom(&mut self, factor: f32) {
        self.distance *= factor;
    }

    /// Looks at another floor, and slides the target along the line of sight to it, so that the picture stays.
    pub fn slide_to(&mut self, floor: Option<f32>, level: &Level) {
        let mut raised = Self { floor, ..*self };
        raised.settle(level);
        let nearer = (self.target.y - raised.target.y) / self.forward().y;
        self.floor = floor;
        if nearer < self.distance * MOST_SLIDE {
            self.target -= self.forward() * nearer;
            self.distance -= if self.orthographic { 0.0 } else { nearer };
        }
    }

    /// Keeps the camera over the level and above its ground. The target's height follows from its x and z
    /// and from the floor, so a link need not hold it.
    pub fn settle(&mut self, level: &Level) {
        let Bounds { min, max } = level.bounds();
        if !(self.target.xz().is_finite() && Vec3::new(self.distance, self.yaw, self.pitch).is_finite()) {
            *self = Self { target: min.midpoint(max), orthographic: self.orthographic, ..Self::default() };
        }
        if self.yaw.abs() > 180.0 {
            self.orbit(0.0, 0.0);
        }
        self.pitch = self.pitch.clamp(8.0, 90.0);
        let size = min.distance(max);
        self.distance = self.distance.clamp(
            (size * 0.05).clamp(0.01, 6.0),
            (size * if Parts::of(level).properties().is_flat { 5.0 } else { 3.0 }).max(60.0),
        );

        // A broad average, so that the camera glides over cliffs.
        let at = self.target.xz().clamp(min.xz(), max.xz());
        let spacing = size.min(400.0) * 0.012;
        let around = (0..49).map(|i| Vec2::new((i % 7 - 3) as f32, (i / 7 - 3) as f32) * spacing);
        let heights = around.filter_map(|offset| level.ground(at + offset));
        let (sum, count) = heights.fold((0.0, 0.0), |(sum, count), y| (sum + y, count + 1.0));
        let ground = if count > 0.0 { sum / count } else { min.y };
        self.floor =
            self.floor.filter(|floor| floor.is_finite()).map(|floor| floor.clamp(min.y - 1.0, max.y));
        self.target = Vec3::new(at.x, self.floor.map_or(ground, |floor| floor.max(ground)), at.y);

        let eye = self.target - self.forward() * self.distance;
        if Parts::of(level).properties().has_hills
            && let Some(ground) = level.ground(eye.xz())
        {
            self.target.y += (ground + self.distance * 0.06 - eye.y).max(0.0);
        }
    }
}

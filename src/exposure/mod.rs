//! How much of an object a camera sees, how well lit it is and how sharp.
//!
//! A [`Shape`] carries points spread evenly over its surface, called spots. One compute dispatch
//! sends a ray from every spot to the camera and sums those that arrive, so the answer does not
//! depend on how many pixels the object covers.
//!
//! ```no_run
//! use fogline::exposure::{Camera, Exposure, ExposureInput, Lights, Object, Shape};
//! use fogline::{glam::Vec3, wgpu};
//!
//! # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder)
//! # -> fogline::Result<()> {
//! let sail = Shape::builder(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]]).build()?;
//! let mut exposure = Exposure::new(device)?;
//!
//! // Each frame:
//! let cameras = [Camera::new(Vec3::new(0.0, 1.0, 5.0), Vec3::ZERO, 50.0)];
//! let objects = [Object::subject(7, &sail)];
//! let lights = Lights::default();
//! exposure.measure(device, queue, encoder, &ExposureInput::new(&cameras, &objects, &lights))?;
//! while let Some(report) = exposure.take_report() {
//!     for seen in report?.measurements {
//!         println!("{}: {:.0}% seen", seen.id, 100.0 * seen.share);
//!     }
//! }
//! # Ok(())
//! # }
//! ```

mod batch;
mod bounds;
mod horizon;
mod input;
mod layout;
mod level;
mod measure;
mod pool;
mod shape;
mod slot;
mod spots;
mod tree;

pub use input::{Camera, ExposureInput, Frame, Lens, Lights, Object, PointLight};
pub use layout::Mark;
pub use measure::Exposure;
pub use shape::{Shape, ShapeBuilder};

/// What one camera sees of one subject. Every figure is 0 when none of it is seen.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Measurement {
    /// The camera's index in [`ExposureInput::cameras`].
    pub camera: usize,
    /// The subject's [`Object::id`].
    pub id: u64,
    /// The share of its whole surface that is seen, from 0 to 1.
    pub share: f32,
    /// `share` over what would be seen from there with nothing else in the way and no frame.
    pub relative_share: f32,
    /// Mean CIELAB L* of the seen surface, from 0 to 100.
    pub lightness: f32,
    /// Mean [sharpness](Lens::focus) of the seen surface, from 0 to 1.
    pub focus: f32,
}

/// The answers to one [`Exposure::measure`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The input's [`ticket`](ExposureInput::ticket).
    pub ticket: u64,
    /// One for each camera and subject: by camera, then in the order of the objects.
    pub measurements: Vec<Measurement>,
}

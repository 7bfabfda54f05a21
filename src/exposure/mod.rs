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
mod report;
mod shape;
mod slot;
mod spots;
mod tree;

pub use input::{Camera, ExposureInput, Frame, Lens, Lights, Object, PointLight};
pub use layout::Mark;
pub use measure::Exposure;
pub use report::{Measurement, Report};
pub use shape::{Shape, ShapeBuilder};

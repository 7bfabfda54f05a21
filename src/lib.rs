//! Line-of-sight fog of war.
//!
//! A [`Level`] is [baked](bake) into a [`Map`] of what each cell sees. [`Sight`] answers from it on
//! the CPU, [`rules::Game`] adds units, teams and memory, and with the `gpu` feature, `fog::Fog`
//! draws it. Lengths are metres with Y up, a position is (x, z), and angles are degrees from +X
//! towards +Z.
//!
//! ```
//! use fogline::{BakeOptions, Level, Sight, Viewer, glam::{Vec2, Vec3, vec2}, level::Walls};
//!
//! // Five squares of 1 m in a row, with a 3 m wall on the middle one.
//! let walls = Walls::new(5, 1, vec![0.0, 0.0, 3.0, 0.0, 0.0], Vec3::ZERO, Vec2::ONE)?;
//! let mut options = BakeOptions::default();
//! options.cell_size = Some(1.0);
//! let sight = Sight::new(fogline::bake::bake(&Level::from_walls(walls)?, &options)?);
//!
//! let guard = Viewer::new(vec2(0.5, 0.5), 20.0);
//! assert!(sight.can_see(&guard, vec2(1.5, 0.5)));
//! assert!(!sight.can_see(&guard, vec2(4.5, 0.5)));
//! # Ok::<(), fogline::Error>(())
//! ```

mod atlas;
pub mod axes;
pub mod bake;
#[cfg(feature = "gpu")]
mod bvh;
mod coder;
mod cpu_fog;
mod envelope;
mod error;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "gpu")]
pub mod exposure;
#[cfg(feature = "gpu")]
pub mod fog;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "import")]
pub mod import;
pub mod level;
pub mod limits;
pub mod map;
#[doc(hidden)]
pub mod math;
mod persistent;
mod records;
pub mod rules;
pub mod settings;
mod shells;
pub mod sight;
mod spans;
#[cfg(feature = "import")]
pub mod store;
mod team_set;

pub use error::{Error, Result};
pub use glam;
pub use level::Level;
pub use map::Map;
pub use settings::{BakeOptions, Settings};
pub use sight::{Sight, Viewer};
#[cfg(feature = "gpu")]
pub use wgpu;

/// Compiles the README's example.
#[cfg(all(doctest, feature = "import"))]
#[doc = include_str!("../README.md")]
struct Readme;

//! Line-of-sight fog of war.

pub mod bake;
mod envelope;
mod error;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "gpu")]
pub mod exposure;
#[cfg(feature = "gpu")]
pub mod fog;
#[cfg(feature = "import")]
pub mod import;
pub mod level;
pub mod limits;
pub mod map;
#[doc(hidden)]
pub mod math;
pub mod rules;
pub mod settings;
pub mod sight;
#[cfg(feature = "import")]
pub mod store;

pub use error::{Error, Result};
pub use glam;
pub use level::Level;
pub use map::Map;
pub use settings::{BakeOptions, Settings};
pub use sight::{Sight, Viewer};
#[cfg(feature = "gpu")]
pub use wgpu;

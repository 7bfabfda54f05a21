//! Line-of-sight fog of war.

mod error;
pub mod limits;
pub mod settings;

pub use error::{Error, Result};
pub use glam;
pub use settings::{BakeOptions, Settings};
#[cfg(feature = "gpu")]
pub use wgpu;

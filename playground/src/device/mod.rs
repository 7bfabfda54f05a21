//! The graphics device, and what a picture is recorded with.

mod gpu;
mod target;

pub use gpu::{Gpu, SLOW_FRAME_MS};
pub use target::DrawTarget;

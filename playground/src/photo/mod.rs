//! Photo mode: the picture through a unit's eyes, and the figures of what is in it.
//!
//! A [`Studio`] holds what must outlive a lost device, and a [`PhotoRenderer`] what is on the GPU.

mod passes;
pub mod photographer;
mod renderer;
mod shot;
mod studio;

pub use renderer::{PhotoInput, PhotoRenderer};
pub use studio::Studio;

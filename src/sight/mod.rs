//! Answers on the CPU: who sees what. They are the same on every platform, wasm included, so
//! servers and lockstep games can rely on them.

pub mod accuracy;
mod blend;
mod edits;
mod grid;
mod layout;
mod observer;
mod offset;
pub(crate) mod search;
mod state;
mod tolerance;
mod trust;
mod viewer;

pub(crate) use edits::Replaced;
pub use grid::TeamGrid;
pub use layout::GridLayout;
#[cfg(feature = "gpu")]
pub(crate) use observer::WeightedCell;
pub use observer::{Observer, Source};
pub use state::Sight;
pub use tolerance::Tolerance;
pub use viewer::{Probe, Sighting, Viewer};

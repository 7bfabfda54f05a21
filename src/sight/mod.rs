//! Answers on the CPU: who sees what. They are the same on every platform, wasm included, so
//! servers and lockstep games can rely on them.

pub mod accuracy;
mod blend;
mod bodies;
mod edits;
mod grid;
mod hiding;
mod layout;
mod observer;
mod offset;
mod save;
pub(crate) mod search;
pub(crate) mod senses;
mod state;
mod tolerance;
mod trust;
mod viewer;

#[doc(hidden)]
pub use bodies::Body;
pub(crate) use edits::Replaced;
pub use grid::TeamGrid;
pub use layout::GridLayout;
#[cfg(feature = "gpu")]
pub(crate) use observer::WeightedCell;
pub use observer::{Observer, Source};
pub(crate) use save::SightRecord;
pub use state::Sight;
pub(crate) use state::check_breaches;
pub use tolerance::Tolerance;
pub(crate) use viewer::Target;
pub use viewer::{Probe, Sighting, Viewer};

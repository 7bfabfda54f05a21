//! The open level, and what the visitor does to it. None of it is on the GPU, so it outlives a lost device.

mod config;
mod inspector;
mod maps;
mod open_level;
mod plot;
mod pointer;
mod range_warning;
mod screen;
pub mod selection;
pub mod sightings;
mod sketch;
pub mod streaming;
mod suited;
pub mod tools;

pub use config::Config;
pub use inspector::Inspector;
pub use maps::{Maps, Slot};
pub use open_level::OpenLevel;
pub use pointer::{Pointer, tool_cursor};
pub use range_warning::RangeWarning;
pub use screen::Screen;

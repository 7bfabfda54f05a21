//! The fogs that are kept up to date: the game's own, those that it is compared with, and the benchmark's.

pub mod readback;
mod set;
mod side;
mod trial;

pub use set::{Fogs, Step};
pub use trial::Trial;

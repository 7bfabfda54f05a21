//! Guards, their cones and their meters. Team 0 intrudes, and every unit that is not its ally guards.

mod cones;
mod detection;
mod meters;
mod trapezoids;
mod watch;

pub use cones::Cones;
pub(crate) use detection::Stealth;
pub use watch::{Outcome, Watch};

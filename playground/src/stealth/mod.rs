//! Guards' detection meters. Team 0 intrudes, and every unit that is not its ally guards.

mod detection;
mod meters;

pub use detection::Stealth;

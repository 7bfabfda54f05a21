//! The fog's passes, against their baselines and themselves.

pub mod accuracy;
mod baselines;
pub mod contest;
mod game;
pub mod lines;
mod rig;
mod setup;
pub mod storeys;
pub mod updates;

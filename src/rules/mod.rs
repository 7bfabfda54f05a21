//! The rules of a game under fog: units, teams, memory, a changing level and events.
//!
//! A [`Game`] runs on the CPU with [`Game::update`], or with the `gpu` feature, beside the GPU passes
//! with `Game::update_with`.

mod answers;
mod changes;
mod checks;
mod clock;
mod flare;
mod game;
mod outline;
mod questions;
mod reach;
mod relevance;
mod replication;
mod sensors;
mod serials;
mod spotters;
mod teams;
mod tracking;
mod unit;
mod units;
mod unseen_edits;
mod world;

pub use crate::atlas::FloorLookup;
pub use crate::cpu_fog::{FogFrame, ShellFrame, TexelRect};
#[doc(inline)]
pub use crate::sight::Body;
pub use flare::Flare;
pub use game::{Game, LookAhead, Update};
pub use replication::{Client, ShownUnit};
pub use teams::Viewpoint;
pub use tracking::{Event, EventKind};
pub use unit::Unit;

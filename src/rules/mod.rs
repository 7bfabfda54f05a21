//! The rules of a game under fog: units, teams, memory, a changing level and events. No GPU.
//!
//! A [`Game`] runs on its own, with [`Game::update`], or beside the GPU passes: see
//! [`Game::begin_update`].

mod answers;
mod authority;
mod changes;
mod game;
mod knowledge;
mod memory;
mod picture;
mod reach;
mod search;
mod tactics;
mod teams;
mod tracking;
mod unit;
mod update;
mod world;

pub use crate::cpu_fog::{FogFrame, TexelRect};
pub use authority::LookAhead;
pub use game::Game;
pub use teams::Viewpoint;
pub use tracking::{Event, EventKind};
pub use unit::Unit;
pub use update::Update;
pub use world::Flare;

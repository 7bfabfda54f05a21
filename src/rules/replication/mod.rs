//! Messages from a server to the clients of one team.
//!
//! The server's `feed` keeps the `view` that the team's clients have, and each `message` turns that into the next.
//! A `client` holds a view and draws its fog. Units and planes of fog are coded by the same functions at both ends.

mod client;
mod feed;
mod floors;
mod message;
mod planes;
mod units;
mod view;

pub use client::Client;
pub(super) use feed::{Feed, Knowledge};
pub use view::ShownUnit;
pub(super) use view::Told;

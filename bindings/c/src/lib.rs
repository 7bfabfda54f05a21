//! Fogline as a C library. `include/fogline.h` is generated from these sources, and opens with the
//! rules that every function follows.
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for every function")]

mod axes;
mod boundary;
mod client;
mod doors;
mod edits;
mod floors;
mod fog;
mod game;
mod knowledge;
mod lines;
mod map;
mod objects;
mod parts;
mod picture;
mod records;
mod senses;
mod shading;
mod teams;
mod texels;
mod units;
mod updates;
mod viewers;
mod world;
mod zones;

/// The team number that stands for a spectator, who has every team's sight.
pub const FOGLINE_SPECTATOR: u32 = 255;

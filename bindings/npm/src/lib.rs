//! Fogline for Node and browsers: `fogline_wasm`, and the game. The modules in `js/` are the
//! package's face; records cross to them as JSON, and ids as numbers.

mod client;
mod frame;
mod game;
mod parts;
mod records;
mod senses;
mod shells;
mod units;
mod updates;

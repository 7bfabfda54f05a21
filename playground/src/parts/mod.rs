//! A level as a list of parts, each of which says how it is drawn and walked on.
//!
//! Only this folder asks what a level is made of. A new kind of part is a file that implements
//! [`part::Part`], and a line in [`Parts::of`].

mod flat_ground;
mod lines;
mod list;
mod mesh;
mod part;
mod properties;
mod standing_objects;
mod surface;
mod terrain;
mod terrain_pieces;
mod wall_grid;

pub use list::Parts;
pub use part::Overlaid;
pub use properties::Properties;
pub use surface::{Material, Piece, Reshaped, Simplifier, Surface};

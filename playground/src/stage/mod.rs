//! Draws one stage of the technique, or the error against traced sight, over the finished picture.

mod map_layer;
mod pass;
mod shader;

pub use pass::{Layer, StagePass};

//! Everything that is lost with the device: the canvas's surface, the renderer, the fogs and the batches.

mod canvas;
mod connect;
mod renderer;
mod resources;

pub use connect::Connection;
pub use renderer::Overview;
pub use resources::Graphics;

//! Other ways to draw sight on the GPU.
//!
//! [`Quads`] and [`Triangles`] start from the very profiles that Fogline's reveal pass reads, and pay
//! for them as it does. They draw all-round viewers, and know nothing of blockers or sealed rooms.

mod profiles;
mod published;
mod quads;
mod target;
mod triangles;

pub use profiles::{Baseline, Frame};
pub use published::Published;
pub use quads::Quads;
pub use target::Target;
pub use triangles::Triangles;

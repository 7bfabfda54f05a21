//! The kinds of [`Part`](super::Part). No other folder asks which of them a level has.

mod blockers;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod example;
mod format;
mod grid;
mod plane;
mod terrain;
mod triangles;

pub(crate) use blockers::Blockers;
pub(super) use grid::Grid;
pub use grid::Walls;
pub(super) use plane::Plane;
pub use terrain::Heightfield;
pub(super) use terrain::Terrain;
pub(crate) use triangles::Tracer;
pub(super) use triangles::Triangles;
pub use triangles::{Floor, Mesh};

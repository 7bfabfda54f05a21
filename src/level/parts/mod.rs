//! The kinds of [`Part`](super::Part). No other folder asks which of them a level has.

mod blockers;
mod difference;
mod edits;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod example;
mod fingerprint;
mod floors;
mod format;
mod grid;
mod line_edits;
mod lines;
mod plane;
mod props;
mod scene;
mod terrain;
mod triangles;
mod upper_floor;

pub(crate) use blockers::Blockers;
pub(crate) use difference::Difference;
pub(crate) use format::PackedList;
pub(super) use grid::Grid;
pub use grid::Walls;
use lines::Lines;
pub(super) use plane::Plane;
use props::Props;
pub use scene::Scene;
pub use terrain::Heightfield;
pub(super) use terrain::Terrain;
pub use triangles::Floor;
pub(super) use triangles::Triangles;

//! What parts are given to find their shadows with: for a whole map, and for one viewer.

mod bake;
mod live;
mod mask;

pub(crate) use bake::{BakeSweep, Row, RowSweep, Site, SweepPlan, TileSetup};
pub(crate) use live::{HEIGHT_BATCH, HeightBounds, LiveRay, LiveView, TargetBounds};
pub(crate) use mask::{ROW_CELLS, StepMask};

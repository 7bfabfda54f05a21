//! The playground's game: units that patrol and take orders, doors, boxes and smoke.
//!
//! A [`World`] moves things and writes them to its [`Game`]; the host updates that game's sight.

mod actions;
mod building;
mod cast;
mod cover;
mod cover_spec;
mod cutaway;
mod edit_log;
mod growth;
mod level_edit;
mod line_cuts;
mod line_spec;
mod marks;
mod nav;
mod night;
mod patch;
mod picking;
mod ping;
mod plan;
mod presets;
mod reshaping;
mod scenarios;
mod showing;
mod simulation;
mod sneaking;
mod spot;
mod state;
mod walker;

pub use crate::modelling::stock::Stock;
pub use cover_spec::{BodySpec, LightSpec, ZoneSpec};
pub use edit_log::{EditLog, Followed};
pub use level_edit::LevelEdit;
pub use line_spec::{LineRun, LineSpec};
pub use picking::{Pick, Target};
pub use presets::{Preset, presets};
pub use simulation::World;
pub use spot::Spot;
pub(crate) use spot::floors;
pub use state::{BoxSpec, Kind, Population, UnitSpec, WorldState};

//! Draws the playground, with nothing that WebGL2 lacks.
//!
//! A picture takes [`Scene::prepare`] and [`Scene::draw`]; then the host draws the fog from [`View::color`] into
//! [`View::fogged`]; then [`Scene::overlay`], [`Scene::finish`] and [`Scene::minimap`].

mod camera;
mod cover_models;
mod floor_lookup;
mod frame;
pub(crate) mod gpu;
mod gpu_art;
mod gpu_cones;
mod gpu_level;
mod gpu_strokes;
mod gpu_surface;
mod instances;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod layout_tests;
mod minimap;
mod models;
mod object_look;
mod objects;
mod options;
mod patterns;
mod pipelines;
mod props;
mod renderer;
mod shadow;
mod stroke;
mod view;

pub use crate::modelling::art::Art;
pub use crate::modelling::segments::Segment;
pub use crate::modelling::site::{Doorway, Site};
pub use crate::parts::Overlaid;
pub use camera::{Camera, Framing, Lens, Ray};
pub(crate) use floor_lookup::{FLOORS_WGSL, no_floors};
pub use frame::{ConeVertex, Effect, Frame, Half, Lamp, Lighting, Line, Prop, Subject, team_color};
pub use minimap::{Minimap, minimap_point};
pub use models::{Extent, Model};
pub(crate) use object_look::is_cut_away;
pub use options::SceneOptions;
pub use renderer::Scene;
pub use stroke::{Pen, Stroke};
pub use view::{Source, View};

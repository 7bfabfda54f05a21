//! The settings whose defaults are meant for landscapes, with the values that suit a plan.

use crate::parts::Parts;
use crate::world::World;
use fogline::Settings;
use serde_json::{Map, Value, json};

/// Metres of blur at least. More than about a texel would show the room behind a wall that has no thickness.
const LEAST_SIGMA: f32 = 0.03;
/// Metres that sight reaches past such a wall: about half the thickness that a picture gives it.
const LINE_OFFSET: f32 = 0.08;
/// A level of lines that is more metres across than this gets twice the texels.
const LARGE: f32 = 150.0;

/// Those that suit `world`. The rest keep their defaults.
pub fn suited_settings(world: &World) -> Map<String, Value> {
    let (mut suited, usual) = (Map::new(), Settings::default());
    if world.is_plan() {
        let side = world.level().bounds().extent().max_element();
        let has_squares = Parts::of(world.level()).properties().square.is_some();
        let resolution = usual.resolution * if side > LARGE && !has_squares { 2 } else { 1 };
        let sigma = (side / resolution as f32).clamp(LEAST_SIGMA, usual.sigma);
        suited.insert("sigma".into(), json!((f64::from(sigma) * 100.0).round() / 100.0));
        suited.insert("resolution".into(), resolution.into());
        if !has_squares {
            suited.insert("offset".into(), fogline::settings::to_value(&LINE_OFFSET));
        }
    }
    suited
}

//! How a level is lit while `darkness` is on.

use super::simulation::World;
use crate::scene::{Lamp, Lighting};
use fogline::glam::Vec3;

/// In linear light.
const LAMPLIGHT: Vec3 = Vec3::new(2.6, 1.6, 0.6);
/// A lamp is drawn as if it hung this many of its ranges up, and faded out at this many along the ground. Its pool
/// then seems to end about where it stops showing units.
const HANG: f32 = 0.7;
const SPILL: f32 = 1.25;

impl World {
    /// The light that it is drawn and measured in. In darkness that is the moon's, and that of the game's lamps.
    pub fn light(&self) -> Lighting {
        if !self.game.settings().darkness {
            return self.lighting.clone();
        }
        let mut lights: Vec<_> = self.game.lights().iter().filter(|light| light.range > 0.0).collect();
        // Only so many light a picture, so those that matter to the viewed team come first.
        let teams = self.viewed_teams();
        if let Some(own) = self.game.units().iter().find(|unit| teams >> unit.team & 1 == 1) {
            lights.sort_by_key(|light| light.position.distance(own.position).to_bits());
        }
        let lamps = lights.into_iter().take(Lighting::LAMPS).map(|light| Lamp {
            position: self.foot(light) + Vec3::Y * HANG * light.range,
            color: LAMPLIGHT,
            radius: HANG.hypot(SPILL) * light.range,
        });
        Lighting { lamps: lamps.collect(), ..Lighting::night() }
    }
}

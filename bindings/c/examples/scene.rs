//! Plays, through the Rust library, the scene that `bindings/tests/scene.test.js` holds every
//! binding to: `scene MAP SETTINGS SCRIPT FOG_OUT`.

use fogline::glam::{vec2, vec3};
use fogline::level::Blocker;
use fogline::rules::{Game, Unit};
use fogline::{Settings, Sight, store};
use std::fs;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [map, settings, script, out] = &arguments[..] else { return Err("expected four paths".into()) };
    let settings = Settings::from_json(&fs::read_to_string(settings)?)?;
    let mut game = Game::new(Sight::new(store::open(map)?.map), settings)?;
    for line in fs::read_to_string(script)?.lines() {
        let values = line.split(' ').skip(1).map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        match (line.chars().next(), &values[..]) {
            (Some('u'), &[id, team, x, z, heading, range, angle]) => {
                let mut unit = Unit::new(id as u64, team as u8, vec2(x, z));
                (unit.heading, unit.range, unit.angle) =
                    (heading, (range >= 0.0).then_some(range), Some(angle));
                game.set_unit(unit)?;
            }
            (Some('b'), &[id, x, z, heading, width, height, depth]) => {
                let mut blocker = Blocker::new(id as u64, vec2(x, z), vec3(width, height, depth));
                blocker.heading = heading;
                game.set_blockers(&[blocker])?;
            }
            _ => {
                game.settle();
                game.update(0.0);
            }
        }
    }
    game.visible_units(0).iter().for_each(|id| print!("{id} "));
    Ok(fs::write(out, game.fog(0))?)
}

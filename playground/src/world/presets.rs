//! The presets: scenarios, with the settings that show them off.

use super::scenarios::{CROWD, NIGHT_WATCH, RTS, STRATEGY, Scenario, TABLETOP, TACTICS, UPSTAIRS};
use super::state::WorldState;
use crate::scene::Camera;
use serde_json::Value;

/// A level, units, camera and look that show one way of using fog.
#[derive(Debug, Clone)]
pub struct Preset {
    /// For the page's API.
    pub name: &'static str,
    /// For a button.
    pub label: &'static str,
    /// One line of explanation.
    pub help: &'static str,
    /// The demo level.
    pub level: &'static str,
    /// The settings that differ from their defaults, by their keys in a link.
    pub settings: Value,
    /// For `World::set_state`.
    pub state: WorldState,
    /// Where it is seen from.
    pub camera: Camera,
}

/// Every preset.
pub fn presets() -> Vec<Preset> {
    let preset = |scenario: &Scenario, label, help, settings| Preset {
        name: scenario.name,
        label,
        help,
        level: scenario.level,
        settings: serde_json::from_str(settings).unwrap_or_default(),
        state: WorldState { scenario: Some(scenario.name.into()), ..WorldState::default() },
        camera: scenario.camera(),
    };
    vec![
        preset(
            &RTS,
            "Classic RTS",
            "Soft circles push back a black shroud, and what was explored stays dim.",
            r##"{"method": "circle", "range": 20, "sigma": 1.5, "updateRate": 8, "fade": 0.4, "fogStrength": 0.75,
                "fogColor": "#000000", "unexploredColor": "#000000", "unexploredStrength": 1}"##,
        ),
        preset(
            &STRATEGY,
            "Strategy",
            "Enemies on the high ground are only radar blips until the flyer passes over, and the cloaked scout on the road shows only inside the tower's violet detector ring.",
            r##"{"highGround": 4, "range": 36, "resolution": 512, "memory": false, "ghosts": false, "fogStrength": 0.75}"##,
        ),
        preset(
            &TACTICS,
            "True-sight tactics",
            "Every wall, crate, door and cloud of smoke casts an exact shadow of sight.",
            r##"{"range": 45, "sigma": 0.2, "iterations": 1, "memory": false, "look": "desaturate", "fogStrength": 0.93}"##,
        ),
        Preset {
            name: "stealth",
            ..preset(
                &NIGHT_WATCH,
                "Stealth game",
                "Sneak past the guards' cones to the goal, by the dark, the bushes and low cover.",
                r##"{"detection": true, "darkness": true, "range": 15, "angle": 60, "near": 1, "sigma": 0.3, "iterations": 1,
                    "memory": false, "fogStrength": 0.45, "minimap": false}"##,
            )
        },
        preset(
            &UPSTAIRS,
            "Upstairs, downstairs",
            "Each floor has its own fog: look down from the balcony, up the stairwell and under the bridge.",
            r##"{"range": 45, "sigma": 0.2, "iterations": 1, "resolution": 512, "memory": false, "fogStrength": 0.88}"##,
        ),
        preset(
            &TABLETOP,
            "Tabletop",
            "A party explores a battle map by torchlight. Click the doors to find what waits behind them.",
            r##"{"range": 14, "fogColor": "#05070f", "fogStrength": 0.85, "unexploredStrength": 0.99}"##,
        ),
        preset(
            &CROWD,
            "Crowd of 10,000",
            "Ten thousand moving viewers, each with its own line of sight.",
            r##"{"units": 10000, "enemies": 2000, "range": 10, "updateRate": 10, "ghosts": false}"##,
        ),
    ]
}

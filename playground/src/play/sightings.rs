//! The page's `spotted` and `lost` events.

use crate::page::Signals;
use fogline::rules::{EventKind, Game};
use fogline::settings::to_value;
use serde_json::json;

/// Takes the game's events, and tells the page those of the viewed `team`.
pub fn report(game: &mut Game, team: u8, signals: &mut Signals) {
    for event in game.take_events() {
        signals.pace.follow_up();
        if event.team == team {
            let name = if event.kind == EventKind::Spotted { "spotted" } else { "lost" };
            let mut detail = json!({ "id": event.unit, "team": event.team });
            if let Some(elevation) = event.elevation {
                detail["elevation"] = to_value(&elevation);
            }
            if let Some(by) = event.by {
                detail["by"] = by.into();
            }
            signals.events.emit(name, detail);
        }
    }
}

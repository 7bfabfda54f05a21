//! The notice that a unit's range is beyond the bake, which costs more than the map would.

use crate::page::Outbox;
use fogline::rules::Game;
use fogline::settings::Method;
use serde_json::json;

#[derive(Default)]
pub struct RangeWarning {
    /// The longest range, while it is beyond the baked one.
    excess: Option<f32>,
}

impl RangeWarning {
    /// Gives, changes or withdraws the notice.
    pub fn update(&mut self, game: &Game, events: &mut Outbox) {
        let map = game.sight().map().filter(|_| game.settings().method == Method::Baked);
        let baked = map.map_or(f32::MAX, |map| map.manifest().options.range);
        let looking = game.viewers().iter().filter(|viewer| !viewer.ignores_obstacles);
        let longest = looking.fold(0.0, |longest: f32, viewer| longest.max(viewer.range).max(viewer.near));
        let excess = (longest > baked).then_some(longest);
        if std::mem::replace(&mut self.excess, excess) == excess {
            return;
        } else if excess.is_none() {
            return events.withdraw("range");
        }
        let message = format!(
            "A range of {longest} m is beyond the {baked} m that this map was baked for, so those units get their \
             whole range from live sight, which is slower."
        );
        events.emit("notice", json!({ "id": "range", "message": message, "range": longest }));
    }
}

//! What follows from a change: an event for the page, and work for the next frame.

use super::outbox::Outbox;
use super::pace::Pace;
use serde_json::json;

#[derive(Default)]
pub struct Signals {
    pub events: Outbox,
    pub pace: Pace,
}

impl Signals {
    /// Something in the world was changed by hand, and so has what a link holds.
    pub fn edited(&mut self) {
        self.pace.invalidate_sight();
        self.events.emit("change", json!({ "keys": [], "scene": true }));
    }

    pub fn camera_moved(&mut self) {
        self.pace.invalidate_picture();
        self.events.emit("change", json!({ "keys": [], "scene": true, "camera": true }));
    }

    /// The level looks otherwise and has these settings changed to suit it, with nothing to undo.
    pub fn refitted(&mut self, keys: &[String]) {
        self.pace.invalidate_picture();
        self.events.emit("change", json!({ "keys": keys, "scene": true, "camera": true }));
    }

    /// These units are now the selection.
    pub fn selected(&mut self, ids: &[u64]) {
        self.pace.invalidate_picture();
        self.events.emit("select", json!({ "ids": ids }));
    }
}

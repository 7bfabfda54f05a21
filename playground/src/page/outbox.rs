//! Events that wait for the page to take them.

use serde_json::{Value, json};

#[derive(Default)]
pub struct Outbox {
    events: Vec<Value>,
}

impl Outbox {
    pub fn emit(&mut self, name: &str, detail: Value) {
        self.events.push(Value::Array(vec![name.into(), detail]));
    }

    /// Shows a message, in place of any other with this id.
    pub fn notice(&mut self, id: &str, message: &str) {
        self.emit("notice", json!({ "id": id, "message": message }));
    }

    /// The notice with this id is no longer true.
    pub fn withdraw(&mut self, id: &str) {
        self.emit("withdrawn", json!({ "id": id }));
    }

    /// The events since the last call, as JSON `[name, detail]` pairs.
    pub fn take(&mut self) -> Option<String> {
        (!self.events.is_empty()).then(|| Value::Array(std::mem::take(&mut self.events)).to_string())
    }
}

//! Arguments and results of the page's calls. Structured values cross as JSON text.

use fogline::Error;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

/// What an export gives: a refusal is thrown as an `Error` with the message.
pub type Answer<T = ()> = Result<T, JsError>;

/// Reads an argument of `caller`.
pub fn parse<T: DeserializeOwned>(caller: &str, json: &str) -> fogline::Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        // The position is one in JSON that the caller never saw.
        let cause = cause.to_string();
        Error::Invalid(format!("{caller}: {}", cause.split(" at line ").next().unwrap_or_default()))
    })
}

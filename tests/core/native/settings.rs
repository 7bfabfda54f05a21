//! Settings by name and as a file.

use fogline::{
    Error, Settings,
    settings::{Color, Method, Options},
};
use serde_json::json;

#[test]
fn a_version_1_file_opens_whole() {
    let text = include_str!("../../fixtures/settings-v1.json");
    let settings = Settings::from_json(text).unwrap();
    assert_eq!(
        (settings.sigma, settings.method, settings.fog_color),
        (1.5, Method::Live, Color([0x20, 0x30, 0x40]))
    );
    let (stored, held): (serde_json::Value, _) = (serde_json::from_str(text).unwrap(), settings.values());
    assert!(stored.as_object().unwrap().iter().all(|(key, value)| key == "version" || held[key] == *value));
    assert_eq!(Settings::from_json(&settings.to_json()), Ok(settings));
}

#[test]
fn a_newer_or_broken_file_is_refused() {
    assert!(matches!(Settings::from_json(r#"{"version": 2}"#), Err(Error::Newer { found: 2, .. })));
    assert!(Settings::from_json("[1]").unwrap_err().to_string().contains("not a JSON object"));
    assert_eq!(Settings::from_json("\u{feff}{\"level\": \"town\"}\r\n"), Ok(Settings::default()));
}

#[test]
fn a_bad_value_names_its_key_and_changes_nothing() {
    let mut settings = Settings::default();
    let bad = json!({"sigma": 9, "iterations": 1.5, "range": null, "method": "x", "fogColor": "#12", "memory": 1, "nope": 1});
    for (key, value) in bad.as_object().unwrap() {
        assert!(settings.set(key, value.clone()).unwrap_err().to_string().starts_with(key));
    }
    assert_eq!(settings, Settings::default());
    settings.angle = f32::NAN;
    assert!(settings.validate().is_err());
}

#[test]
fn a_key_that_is_no_setting_is_named_with_the_one_that_it_resembles() {
    let warnings =
        Settings::warnings(r#"{"version": 1, "sigma": 1, "fog_color": 0, "rnage": 5, "weapon": 2}"#);
    let ends = ["\"fogColor\"?", "\"range\"?", "\"weapon\" is not a setting, and was passed over."];
    assert!(
        warnings.len() == 3 && warnings.iter().zip(ends).all(|(it, end)| it.ends_with(end)),
        "{warnings:?}"
    );
    assert!(Settings::warnings(&Settings::default().to_json()).is_empty());
}

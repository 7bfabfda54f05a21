//! Flat maps as other programs save them again, and broken ones.

use super::*;
use fogline::import::{LevelOptions, screen};

fn samples() -> [(&'static str, Value); 4] {
    [
        ("a.dd2vtt", uvtt::cropped()),
        ("a.json", foundry::current()),
        ("a.ldtk", ldtk::furnished()),
        ("a.tmj", shapes::as_json()),
    ]
}

fn quoted(value: &Value) -> Value {
    match value {
        Value::Number(_) | Value::Bool(_) => value.to_string().into(),
        Value::Array(items) => items.iter().map(quoted).collect(),
        Value::Object(pairs) => pairs.iter().map(|(key, value)| (key.clone(), quoted(value))).collect(),
        _ => value.clone(),
    }
}

#[test]
fn every_way_to_save_a_map_gives_the_same_level() {
    for (name, map) in samples() {
        let (text, pretty) = (map.to_string(), format!("{map:#}"));
        let expected = load(name, &text, json!({})).level.to_bytes();
        let pairs = map.as_object().unwrap().iter().rev().map(|(key, value)| format!("{key:?}:{value}"));
        let variants: [(&str, Vec<u8>); 7] = [
            (name, format!("\u{feff}\r\n{}", pretty.replace('\n', "\r\n")).into()),
            (name, format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
            (name, format!("{{{}}}", pairs.collect::<Vec<_>>().join(",")).into()),
            (name, quoted(&map).to_string().into()),
            (&name.to_uppercase(), text.clone().into()),
            ("a.json", text.clone().into()),
            ("a.txt", text.clone().into()),
        ];
        for (index, (given, bytes)) in variants.iter().enumerate() {
            let files = [("settings.json", &br#"{"version": 1, "resolution": 512}"#[..]), (given, bytes)];
            assert!(
                try_files(&files, json!({})).unwrap().level.to_bytes() == expected,
                "{name}, variant {index}"
            );
            screen(given, std::io::Cursor::new(bytes), bytes.len() as u64, &LevelOptions::default()).unwrap();
        }
    }
}

#[test]
fn a_damaged_huge_or_unknown_file_is_refused_with_its_cause() {
    for (name, map) in samples() {
        let text = map.to_string();
        let cut = &text.as_bytes()[..text.len() - 9];
        assert_refused(name, cut, json!({}), "damaged or cut short");
        let screened = screen(name, std::io::Cursor::new(cut), cut.len() as u64, &LevelOptions::default());
        assert!(screened.unwrap_err().to_string().contains("cut short"));
    }
    for (sample, pointer, value, cause) in [
        (0, "/resolution/map_size/x", json!(1e9), "over the limit"),
        (0, "/resolution/map_size/x", json!(0), "empty"),
        (0, "/resolution/map_size", json!(null), "no resolution.map_size"),
        (0, "/portals/1/bounds/0/x", json!("left"), "\"left\" is not a number"),
        (0, "/portals/1/bounds/0/x", json!(1e300), "too far away"),
        (1, "/width", json!(1e12), "over the limit"),
        (1, "/grid/size", json!(0), "grid size is 0"),
        (1, "/walls/0/c", json!([1, 2]), "length 4"),
        (1, "/walls/0/sight", json!(77), "sight is 77"),
        (2, "/levels", json!([]), "no level"),
        (2, "/levels/0/pxWid", json!(1e9), "over the limit"),
        (2, "/levels/0/layerInstances/1/__cWid", json!(5), "does not hold 5 × 1"),
    ] {
        let (name, mut map) = samples()[sample].clone();
        *map.pointer_mut(pointer).unwrap() = value;
        assert_refused(name, map.to_string(), json!({}), cause);
    }
    for text in ["[1, 2]", r#"{"name": "a goblin", "width": "wide"}"#] {
        assert_refused("a.json", text, json!({}), "not a Tiled map, a Universal VTT map");
    }
}

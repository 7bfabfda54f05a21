use fogline::import::{LevelOptions, Size, split_options};
use fogline::settings::Options;
use serde_json::json;

#[test]
fn values_are_read_as_people_write_them() {
    for size in [json!("300x100"), json!(" 300 × 100 "), json!([300, 100]), json!(["300", 100.0])] {
        assert_eq!(
            split_options(&json!({ "size": size })).unwrap().0.size,
            Some(Size { x: 300.0, z: Some(100.0) })
        );
    }
    let typed = json!({ "size": 500, "heightScale": "", "cellSize": "2", "directions": 90.0, "sampler": "Fan", "threads": 2 });
    let (level, bake) = split_options(&typed).unwrap();
    assert_eq!((level.size, level.height_scale), (Some(Size { x: 500.0, z: None }), None));
    assert_eq!((bake.cell_size, bake.directions, bake.sampler.name()), (Some(2.0), 90, "fan"));
    assert_eq!(split_options(&level.values()).unwrap().0, level);
    assert_eq!(split_options(&LevelOptions::default().values()).unwrap().0, LevelOptions::default());
}

#[test]
fn nonsense_is_refused_by_the_name_of_its_option() {
    for (key, value) in [
        ("size", json!(0)),
        ("size", json!("1,5")),
        ("size", json!("NaN")),
        ("origin", json!([1, 2])),
        ("heightScale", json!("inf")),
        ("rotate", json!(45)),
        ("directions", json!(3.5)),
        ("flipX", json!("perhaps")),
        ("hieghtScale", json!(1)),
    ] {
        let message = split_options(&json!({ key: value })).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{key}: ")), "{message}");
    }
}

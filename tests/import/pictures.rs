use crate::*;
use fogline::glam::Vec2;
use serde_json::json;

/// As much of a JPEG as tells its size, with an Exif orientation.
fn jpeg(width: u16, height: u16, orientation: u8) -> Vec<u8> {
    let exif = [
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation][..],
        &[0; 6],
    ];
    let frame = [&b"\xff\xc0\0\x0b\x08"[..], &height.to_be_bytes(), &width.to_be_bytes(), b"\x01\x01\x11\0"];
    [&b"\xff\xd8"[..], &exif.concat(), &frame.concat(), b"\xff\xd9"].concat()
}

fn webp(width: u32, height: u32) -> Vec<u8> {
    let [width, height] = [width - 1, height - 1].map(u32::to_le_bytes);
    [&b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0"[..], &width[..3], &height[..3]].concat()
}

#[test]
fn a_pictures_size_comes_from_options_or_its_name_or_is_guessed() {
    let cases = [
        ("a.jpg", json!({}), [20.0, 15.0]),
        ("Inn [40x30].JPG", json!({}), [40.0, 30.0]),
        ("inn 30 × 40.jpeg", json!({}), [40.0, 30.0]),
        ("inn_2800x2100_28x21.jpg", json!({}), [28.0, 21.0]),
        ("inn_35ppi.jpg", json!({}), [80.0, 60.0]),
        ("not its shape 10x10.jpg", json!({}), [20.0, 15.0]),
        ("misnamed.png", json!({}), [20.0, 15.0]),
        ("40x30.jpg", json!({ "tileSize": 1.5 }), [60.0, 45.0]),
        ("40x30.jpg", json!({ "pixelsPerSquare": 100 }), [28.0, 21.0]),
        ("40x30.jpg", json!({ "squares": 8, "tileSize": 2 }), [16.0, 12.0]),
        ("40x30.jpg", json!({ "size": "50x20" }), [50.0, 20.0]),
    ];
    for (name, options, extent) in cases {
        for bytes in [jpeg(2800, 2100, 1), jpeg(2100, 2800, 6), webp(2800, 2100)] {
            let imported = load(name, &bytes, options.clone());
            assert_eq!(imported.level.bounds().extent(), Vec2::from(extent), "{name} {options}");
            assert!(imported.level.is_flat() && imported.notes.iter().all(|note| !note.warning));
            let art = imported.art.unwrap();
            assert_eq!((art.area.max, &art.images[0].bytes), (Vec2::from(extent), &bytes));
        }
    }
    assert_eq!(load("odd.webp", webp(1001, 1001), json!({})).level.bounds().extent(), Vec2::splat(40.0));
    let both = load("a.jpg", jpeg(99, 99, 1), json!({ "size": 9, "squares": 3 }));
    assert!(says(&both, true, "--squares has no effect beside --size"));
}

#[test]
fn a_picture_is_placed_as_any_level_is() {
    let options = json!({ "squares": "4x2", "rotate": 90, "origin": "10,1,20" });
    let imported = load("a.jpg", jpeg(400, 200, 1), options);
    assert_eq!(imported.level.ground(Vec2::new(11.9, 23.9)), Some(1.0));
    // A quarter turn clockwise takes the top left corner to the top right.
    let place = imported.art.unwrap().stamps[0].place;
    assert_eq!(
        [Vec2::ZERO, Vec2::ONE].map(|it| place.transform_point2(it).to_array()),
        [[12.0, 20.0], [10.0, 24.0]]
    );
}

#[test]
fn a_png_stays_a_heightmap_and_offers_to_be_a_picture() {
    let colour = png(2, 2, png::ColorType::Rgb, 8, &[200, 90, 0, 10, 90, 0].repeat(2));
    let heightmap = load("a.png", &colour, json!({}));
    assert!(heightmap.art.is_none() && heightmap.level.bounds().max.y > 0.0);
    assert_eq!(cures(&heightmap), [("picture", "true")]);
    assert!(heightmap.notes[0].warning && heightmap.notes[0].text.contains("--picture"));
    for options in [json!({ "picture": true }), json!({ "squares": 3 })] {
        assert!(load("a.png", &colour, options).art.is_some());
    }
    assert_eq!(cures(&load("a.png", &colour, json!({ "heightScale": 3 }))), []);
    let beside = try_files(&[("a.png", &colour), ("photo.jpg", &jpeg(9, 9, 1))], json!({})).unwrap();
    assert!(beside.art.is_none());
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    assert_refused("a.jpg", &jpeg(9, 9, 1)[..30], json!({}), "a.jpg: the picture is damaged or cut short");
    assert_refused("a.jpg", jpeg(60_000, 9, 1), json!({}), "over the limit");
    assert_refused("a.jpg", jpeg(0, 9, 1), json!({}), "empty");
    assert_refused("a.jpg", jpeg(9, 9, 1), json!({ "heightScale": 5 }), "16-bit PNG");
    for whole in [jpeg(700, 700, 6), webp(700, 700)] {
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0xff;
            for bytes in [&whole[..at], &flipped] {
                let result = try_files(&[("a.jpg", bytes)], json!({}));
                assert!(
                    result.map_or_else(|cause| cause.to_string().contains("a.jpg"), |it| it.art.is_some())
                );
            }
        }
    }
}

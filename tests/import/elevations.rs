//! Real terrain, as GIS tools save it.

use crate::*;
use fogline::glam::vec2;
use serde_json::json;
use std::io::Cursor;
use tiff::{encoder::TiffEncoder, encoder::colortype, tags::Tag};

/// 4 × 3 integers: a hole, then 101 to 111. Pixels are `pixel` wide and twice as deep, with the top edge at `top`.
pub fn geotiff(pixel: f64, top: f64, keys: &[[u16; 2]], metadata: &str) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<colortype::GrayI16>(4, 3).unwrap();
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let directory: Vec<u16> = [1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect();
    image.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    image.encoder().write_tag(Tag::Unknown(42112), metadata).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[pixel, 2.0 * pixel, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, top, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    image.write_data(&[-9999, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111]).unwrap();
    bytes.into_inner()
}

#[test]
fn a_geotiffs_integers_are_metres_unless_a_scale_is_given() {
    let utm = geotiff(10.0, 0.0, &[[1024, 1], [3072, 32633]], "");
    let level = load("a.tif", &utm, json!({})).level;
    assert_bounds(&level, [0.0, 101.0, 0.0], [30.0, 111.0, 40.0]);
    assert_eq!(
        [vec2(1.0, 1.0), vec2(20.0, 20.0)].map(|at| level.ground(at).map(f32::round)),
        [None, Some(106.0)]
    );
    assert_bounds(
        &load("a.tif", &utm, json!({ "heightScale": 3276.7 })).level,
        [0.0, 10.1, 0.0],
        [30.0, 11.1, 40.0],
    );
    let items = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">5</Item>
        <Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>"#;
    assert_bounds(
        &load("a.tif", geotiff(10.0, 0.0, &[], items), json!({})).level,
        [0.0, 15.1, 0.0],
        [30.0, 16.1, 40.0],
    );
}

#[test]
fn pixels_become_true_metres() {
    const NORTHING_OF_60: f64 = 8_399_738.0;
    for (pixel, top, key, [width, depth]) in [
        (10.0, 0.0, [3076, 9002], [9.144, 12.192]),
        (10.0, 0.0, [3072, 2263], [9.144, 12.192]),
        (10.0, NORTHING_OF_60, [3072, 3857], [15.0, 20.0]),
        (10.0, -NORTHING_OF_60, [3072, 3857], [15.0, 20.0]),
        (1e-4, 60.0, [1024, 2], [16.698, 44.528]),
    ] {
        let level = load("a.tiff", geotiff(pixel, top, &[key], ""), json!({})).level;
        assert_bounds(&level, [0.0, 101.0, 0.0], [width, 111.0, depth]);
    }
}

#[test]
fn heights_in_feet_are_converted_or_asked_about() {
    let feet = ([0.0, 30.785, 0.0], [9.144, 33.833, 12.192]);
    for vertical in [[4099, 9003], [4096, 6360]] {
        assert_bounds(
            &load("a.tif", geotiff(10.0, 0.0, &[[3072, 2263], vertical], ""), json!({})).level,
            feet.0,
            feet.1,
        );
    }
    let unsaid = geotiff(10.0, 0.0, &[[3072, 2263]], "");
    let cure = load("a.tif", &unsaid, json!({})).notes.into_iter().find(|note| note.warning).unwrap().cure;
    assert_bounds(&load("a.tif", &unsaid, json!({ "heightScale": cure })).level, feet.0, feet.1);
}

#[test]
fn raw_floats_get_their_byte_order_however_much_is_sea() {
    let shapes: [fn(f32) -> f32; 4] = [
        |away| (12.0 - away).max(0.0).round(),
        |away| (3.0 - away).max(0.0) * 4.1,
        |away| 12.0 * (-away * away / 9.0).exp(),
        |away| if away < 9.0 { 0.1 } else { f32::NAN },
    ];
    for (shape, encode) in
        shapes.into_iter().flat_map(|shape| [f32::to_le_bytes, f32::to_be_bytes].map(|to| (shape, to)))
    {
        let heights =
            (0..65 * 65).map(|at| shape(vec2((at % 65) as f32, (at / 65) as f32).distance(vec2(20.0, 30.0))));
        let level =
            load("a.r32", heights.flat_map(encode).collect::<Vec<u8>>(), json!({ "rawSize": 65 })).level;
        assert_eq!(level.bounds().max.y, shape(0.0));
    }
}

#[test]
fn formats_that_are_not_read_are_named_with_the_way_out() {
    let packed = |encode: fn(u32) -> u32| {
        let pixels = (0..64).flat_map(|at| encode(200 + at % 8 * 7).to_be_bytes().into_iter().skip(1));
        png(8, 8, png::ColorType::Rgb, 8, &pixels.collect::<Vec<u8>>())
    };
    let (mapbox, terrarium) =
        (packed(|metres| (metres + 10_000) * 10), packed(|metres| (metres + 32_768) << 8));
    for (name, bytes, format, way_out) in [
        ("N46E007.HGT", &[1, 2, 3, 4][..], "SRTM", "gdal_translate"),
        ("ridge.asc", b"ncols 2", "Esri ASCII", "gdal_translate"),
        ("ridge.txt", b"NCOLS 2", "Esri ASCII", "gdal_translate"),
        ("scan.ply", b"ply\nformat ascii 1.0", "PLY", "GLB or OBJ"),
        ("e1m1.map", b"// Game: Quake\n{\n\"classname\" \"worldspawn\"", "Quake", "TrenchBroom"),
        ("tile.png", &mapbox, "Terrain-RGB", "/10-10000"),
        ("tile.png", &terrarium, "Terrarium", "-32768"),
    ] {
        assert_refused(name, bytes, json!({}), format);
        assert_refused(name, bytes, json!({}), way_out);
    }
    assert!(try_files(&[("tile.png", &mapbox)], json!({ "channel": "B" })).is_ok());
}

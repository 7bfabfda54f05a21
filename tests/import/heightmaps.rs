use crate::*;
use ::png::ColorType::*;
use fogline::glam::vec2;
use serde_json::json;
use std::io::Cursor;

fn hills(width: u32, depth: u32) -> Vec<u16> {
    let height = |x: f32, z: f32| (x * 0.21).sin() * (z * 0.13).cos() + (x * x * 0.003 + z * 0.05).sin();
    (0..width * depth)
        .map(|at| (32000.0 + 15000.0 * height((at % width) as f32, (at / width) as f32)) as u16)
        .collect()
}

fn heights(imported: &Imported) -> (u32, Vec<f32>) {
    let field = imported.level.heightfield().unwrap();
    (field.width, field.heights.clone())
}

#[test]
fn png_and_raw_in_both_byte_orders_give_the_same_heights() {
    for (width, depth) in [(65, 65), (97, 33), (40, 90), (128, 32)] {
        let samples = hills(width, depth);
        let big: Vec<u8> = samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
        let little: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let options = || json!({ "heightScale": 20 });
        let expected = (width, samples.iter().map(|&sample| f32::from(sample) / 65535.0 * 20.0).collect());
        assert_eq!(heights(&load("a.png", png(width, depth, Grayscale, 16, &big), options())), expected);
        for (bytes, order) in [(&big, "big"), (&little, "little")] {
            for name in ["a.r16", "My Level.RAW"] {
                let imported = load(name, bytes, options());
                assert_eq!(heights(&imported), expected, "{width} × {depth} {order} {name}");
                assert!(says(&imported, false, &format!("{order}-endian samples; --byte-order")));
                assert!(says(&imported, false, &format!("{width} × {depth} samples; --raw-size")));
            }
        }
    }
}

#[test]
fn raw_sample_types_are_told_apart() {
    let samples = hills(64, 64);
    let bytes: Vec<u8> = samples.iter().map(|sample| (sample >> 8) as u8).collect();
    let floats: Vec<u8> =
        samples.iter().flat_map(|&sample| (f32::from(sample) / 999.0).to_le_bytes()).collect();
    let eight = heights(&load("a.raw", &bytes, json!({ "heightScale": 255 })));
    assert_eq!((eight.0, eight.1[70].round()), (64, f32::from(bytes[70])));
    let float = heights(&load("a.raw", floats, json!({})));
    assert_eq!((float.0, float.1[70]), (64, f32::from(samples[70]) / 999.0));
}

#[test]
fn raw_options_override_what_is_inferred() {
    let options = json!({ "rawSize": "3x2", "byteOrder": "big", "rawBits": 16, "heightScale": 65535 });
    let bytes = [0, 1, 0, 2, 0, 3, 1, 0, 2, 0, 3, 0];
    assert_eq!(heights(&load("a.raw", bytes, options)), (3, vec![1.0, 2.0, 3.0, 256.0, 512.0, 768.0]));
    assert_refused("a.r16", bytes, json!({ "rawSize": "4x2" }), "rawSize: 4 × 2 samples");
    assert_eq!(heights(&load("flat.r16", vec![0; 31 * 11 * 2], json!({ "size": "300x100" }))).0, 31);
}

#[test]
fn a_raw_file_that_is_cut_short_is_noticed() {
    let bytes: Vec<u8> = hills(129, 129).iter().flat_map(|sample| sample.to_le_bytes()).collect();
    for length in [1001, 10_000, 16_384, 30_000, bytes.len() - 2] {
        assert_refused("a.r16", &bytes[..length], json!({}), "cut short");
    }
    assert!(says(&load("a.r16", &bytes[..128 * 128 * 2], json!({})), true, "rows look 129 samples long"));
}

#[test]
fn grey_reads_the_same_in_every_colour_type() {
    let greys = [0, 51, 102, 153, 204, 255];
    let expected = (3, vec![0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    for (color, data) in [
        (Grayscale, greys.to_vec()),
        (GrayscaleAlpha, greys.map(|grey| [grey, 255]).concat()),
        (Rgb, greys.map(|grey| [grey, grey ^ 1, grey]).concat()),
        (Rgba, greys.map(|grey| [grey, grey, grey, 9]).concat()),
        (Indexed, greys.map(|grey| 255 - grey).to_vec()),
    ] {
        let imported = load("a.PNG", png(3, 2, color, 8, &data), json!({ "heightScale": 5 }));
        assert_eq!(heights(&imported), expected, "{color:?}");
        assert!(!says(&imported, true, "colour"));
    }
    let colour = png(3, 2, Rgb, 8, &greys.map(|grey| [0, grey, 0]).concat());
    assert!(says(&load("a.png", &colour, json!({})), true, "--channel"));
    assert_eq!(heights(&load("a.png", &colour, json!({ "heightScale": 5, "channel": "g" }))), expected);
}

#[test]
fn size_and_height_have_defaults_that_are_told() {
    let file =
        png(41, 11, Grayscale, 8, &(0..41 * 11).map(|at| (at % 41 * 255 / 40) as u8).collect::<Vec<_>>());
    let plain = load("a.png", &file, json!({}));
    assert_bounds(&plain.level, [0.0; 3], [40.0, 4.0, 10.0]);
    assert!(says(&plain, false, "40 × 10 m") && says(&plain, false, "--height-scale"));
    assert_eq!(plain.options.height_scale, Some(4.0));
    assert_bounds(&load("a.png", &file, json!({ "size": 200 })).level, [0.0; 3], [200.0, 20.0, 50.0]);
    let placed = load("a.png", &file, json!({ "size": [300, 100], "heightScale": 9, "origin": "-5,2,7" }));
    assert_bounds(&placed.level, [-5.0, 2.0, 7.0], [295.0, 11.0, 107.0]);
    assert!(placed.notes.is_empty());
    assert!(says(&load("a.png", &file, json!({ "heightScale": 0.1 })), true, "implausibly flat"));
    assert!(says(&load("a.png", &file, json!({ "heightScale": 400 })), true, "implausibly steep"));
    assert!(says(&load("a.png", &file, json!({ "scale": 2 })), true, "--scale has no effect"));
}

#[test]
fn flips_and_turns_follow_the_axes() {
    let file = png(3, 2, Grayscale, 8, &[1, 2, 3, 4, 5, 6]);
    for (mut options, width, expected) in [
        (json!({ "flipX": true }), 3, [3, 2, 1, 6, 5, 4]),
        (json!({ "flipZ": true }), 3, [4, 5, 6, 1, 2, 3]),
        (json!({ "rotate": 90 }), 2, [4, 1, 5, 2, 6, 3]),
        (json!({ "rotate": 180 }), 3, [6, 5, 4, 3, 2, 1]),
        (json!({ "rotate": 270 }), 2, [3, 6, 2, 5, 1, 4]),
        (json!({ "rotate": 90, "flipX": true }), 2, [6, 3, 5, 2, 4, 1]),
    ] {
        options["heightScale"] = 255.into();
        let (found_width, found) = heights(&load("a.png", &file, options.clone()));
        let found: Vec<i32> = found.iter().map(|height| height.round() as i32).collect();
        assert_eq!((found_width, found), (width, expected.to_vec()), "{options}");
    }
}

fn exr_file() -> Vec<u8> {
    use exr::prelude::*;
    let channels =
        SpecificChannels::rgb(|Vec2(x, z)| ((x + 10 * z) as f32, f16::from_f32(x as f32), 0.0_f32));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((3, 2), channels).write().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

#[test]
fn exr_samples_are_floats_times_the_scale() {
    let red = load("a.exr", exr_file(), json!({ "heightScale": 2 }));
    assert_eq!(heights(&red), (3, vec![0.0, 2.0, 4.0, 20.0, 22.0, 24.0]));
    assert!(says(&red, false, "channel R"));
    assert_eq!(
        heights(&load("a.exr", exr_file(), json!({ "channel": "G" }))).1,
        [0.0, 1.0, 2.0, 0.0, 1.0, 2.0]
    );
    assert_refused("a.exr", exr_file(), json!({ "channel": "Y" }), "only B, G, R");
}

#[test]
fn a_mask_lays_walls_over_terrain() {
    let (ground, mask) = (png(2, 2, Grayscale, 8, &[255; 4]), png(4, 1, Grayscale, 8, &[0, 255, 51, 1]));
    let tops = |names: [&str; 2], mut options: Value| {
        (options["size"], options["heightScale"]) = (8.into(), 10.into());
        let level = try_files(&[(names[0], &mask), (names[1], &ground)], options).unwrap().level;
        [1.0, 3.0, 5.0, 7.0].map(|x| ((level.surface(vec2(x, 4.0)).unwrap() - 10.0) * 10.0).round())
    };
    assert_eq!(tops(["b.png", "a.png"], json!({ "wallMask": "b.png" })), [0.0, 30.0, 6.0, 0.0]);
    assert_eq!(tops(["walls.png", "a.png"], json!({ "tileHeights": { "51": 9 } })), [0.0, 30.0, 90.0, 0.0]);
    assert_eq!(
        tops(["mask.png", "a.png"], json!({ "invertMask": true, "flipX": true })),
        [30.0, 24.0, 0.0, 30.0]
    );
    let unclear = try_files(&[("a.png", &mask), ("b.png", &ground)], json!({})).unwrap_err();
    assert!(unclear.to_string().contains("--wall-mask"));
}

#[test]
fn wrong_and_damaged_images_are_refused_by_name() {
    let file = png(65, 65, Grayscale, 16, bytemuck::cast_slice(&hills(65, 65)));
    let (tiff, exr) = (elevations::geotiff(1.0, 0.0, &[], ""), exr_file());
    assert_refused("a.png", &file[..file.len() / 2], json!({}), "a.png: the PNG is damaged or cut short");
    assert_refused("a.tif", &tiff[..tiff.len() / 2], json!({}), "a.tif: the TIFF");
    assert_refused("a.exr", &exr[..exr.len() - 9], json!({}), "a.exr: the EXR");
    assert_refused("a.png", "<html>", json!({}), "not those of a .png file");
    assert_refused("a.png", "version https://git-lfs.github.com/spec/v1", json!({}), "git lfs pull");
    assert_refused("a.r16", "", json!({}), "empty");
    assert_refused("a.txt", "hello", json!({}), "not a kind of level");
    assert_refused("a.png", png(1, 1, Grayscale, 8, &[0]), json!({}), "at least 2 × 2");
    assert_refused("a.png", png(16_386, 1, Grayscale, 8, &[0; 16_386]), json!({}), "over the limit of 16385");
}

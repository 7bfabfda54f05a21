use crate::*;
use fogline::glam::{Affine2, Vec2};
use fogline::import::art::{Art, Image, Stamp};
use fogline::level::Rect;
use fogline::store::{self, ArtFiles};

#[test]
fn the_art_of_a_large_tile_map_is_small_and_holds_each_image_once() {
    const SIDE: u32 = 256;
    let image =
        Image { name: "/home/me/tiles.png".into(), bytes: png(1, 1, png::ColorType::Grayscale, 8, &[7]) };
    let mut random = fastrand::Rng::with_seed(1);
    let stamps = (0..SIDE * SIDE).map(|at| Stamp {
        image: at % 2,
        source: Some([16 * random.u32(..8), 16 * random.u32(..8), 16, 16]),
        place: Affine2::from_translation(Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) * 0.3),
        opacity: 1.0,
    });
    let area = Rect { min: Vec2::ZERO, max: Vec2::splat(SIDE as f32) };
    let images = vec![image.clone(), image.clone()];
    let art = Art {
        images,
        stamps: stamps.collect(),
        area,
        pixels_per_metre: 16.0,
        to_pixels: None,
        background: None,
    };
    let files = ArtFiles::new(Some(&art));
    let [(_, layout), (path, bytes)] = files.files() else { panic!("{} files", files.files().len()) };
    assert!(layout.len() < 100_000, "{} bytes", layout.len());
    assert!(path.ends_with(".png") && *bytes == image.bytes);
}

#[test]
fn art_of_version_1_is_found_and_a_map_opens_whatever_became_of_it() {
    let zip = include_bytes!("../fixtures/bundle-art-v1.zip");
    let files = store::unzip(zip).unwrap();
    let (map, art) = (store::find(&files).unwrap().unwrap().map, store::find_art(&files).unwrap());
    assert_eq!(art.files().len(), 2);
    let again = store::unzip(&store::pack_with_art(&map, &art, None).unwrap()).unwrap();
    assert_eq!(store::find_art(&again).unwrap(), art);
    let without = store::unzip(&store::pack(&map, None).unwrap()).unwrap();
    assert_eq!(store::find_art(&without).unwrap(), ArtFiles::default());

    let mut damaged = zip.to_vec();
    damaged[zip.windows(4).position(|bytes| bytes == b"IDAT").unwrap()] ^= 1;
    let missing = files.iter().filter(|(path, _)| !path.ends_with(".png")).cloned().collect();
    let mut outside = files.clone();
    let manifest = &mut outside.iter_mut().find(|(path, _)| path == "manifest.json").unwrap().1;
    *manifest = String::from_utf8_lossy(manifest).replace("art/", "art/../").into_bytes();
    let cases =
        [(store::unzip(&damaged).unwrap(), "is damaged"), (missing, "is missing"), (outside, "must list")];
    for (files, cause) in cases {
        assert_eq!(store::find(&files).unwrap().unwrap().map.manifest(), map.manifest());
        assert!(store::find_art(&files).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_picture_s_pixels_go_through_its_art_to_the_manifest() {
    let picture = png(64, 32, png::ColorType::Grayscale, 8, &[7; 64 * 32]);
    let options =
        serde_json::json!({ "picture": true, "pixelsPerSquare": 16, "origin": [10, 0, 20], "flipX": true });
    let imported = load("inn.png", picture, options);
    let mut bake_options = fogline::BakeOptions::default();
    (bake_options.cell_size, bake_options.range) = (Some(1.0), 6.0);
    let map = fogline::bake::bake(&imported.level, &bake_options).unwrap();
    // The page keeps only the art's files.
    let art = ArtFiles::checked(ArtFiles::new(imported.art.as_ref()).files().to_vec()).unwrap();
    let (_, manifest) = store::files_with_art(&map, &art).last().unwrap();
    let to_pixels = store::stated_pixels(&manifest).unwrap();
    assert_eq!(to_pixels.transform_point2(Vec2::new(11.0, 21.5)), Vec2::new(48.0, 24.0));
    assert_eq!(&fogline::map::Manifest::from_json(&manifest).unwrap(), map.manifest());
}

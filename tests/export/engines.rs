use crate::*;
use fogline::glam::{Vec2, vec2};

/// An engine's conventions, as its own documentation gives them.
struct Convention {
    engine: Engine,
    /// Where the level's (x, z) lands on the engine's ground.
    scale: Vec2,
    /// Forward on the ground, at a yaw in radians.
    forward: fn(f32) -> Vec2,
    /// Whether an image's last row is row 0.
    bottom_up: bool,
}

const CONVENTIONS: [Convention; 6] = [
    Convention { engine: Engine::Gltf, scale: Vec2::ONE, forward: Vec2::from_angle, bottom_up: false },
    Convention {
        engine: Engine::Godot,
        scale: Vec2::ONE,
        forward: |yaw| -vec2(yaw.sin(), yaw.cos()),
        bottom_up: false,
    },
    Convention {
        engine: Engine::Unity,
        scale: vec2(-1.0, 1.0),
        forward: |yaw| vec2(yaw.sin(), yaw.cos()),
        bottom_up: true,
    },
    Convention {
        engine: Engine::UnityTerrain,
        scale: Vec2::ONE,
        forward: |yaw| vec2(yaw.sin(), yaw.cos()),
        bottom_up: true,
    },
    Convention {
        engine: Engine::Unreal,
        scale: Vec2::splat(100.0),
        forward: Vec2::from_angle,
        bottom_up: false,
    },
    Convention {
        engine: Engine::UnityImage,
        scale: vec2(1.0, -1.0),
        forward: |yaw| vec2(yaw.sin(), yaw.cos()),
        bottom_up: true,
    },
];

/// The classic lookup: the nearest cell and direction of the raw bytes.
fn distance(bundle: &Bundle, at: Vec2, toward: Vec2) -> f32 {
    let origin = vec2(bundle.number("/map/origin/0"), bundle.number("/map/origin/1"));
    let (texel, [width, height, _]) =
        (((at - origin) / bundle.number("/map/cellSize")).as_usizevec2(), bundle.size());
    let count = bundle.number("/map/directions");
    let k = (toward.to_angle() / std::f32::consts::TAU * count).round().rem_euclid(count) as usize;
    let byte = bundle.files["fovmap.rgba"][((k / 4 * height + texel.y) * width + texel.x) * 4 + k % 4];
    f32::from(byte) / 255.0 * bundle.number("/map/range")
}

#[test]
fn an_f_keeps_its_shape_in_every_engine() {
    for (map, Convention { engine, scale, .. }) in
        CONVENTIONS.iter().map(|it| (&*F_MAP, it)).chain([(&bake_f(181), &CONVENTIONS[2])])
    {
        let bundle = Bundle::new(map, *engine, 8192);
        let metres = |at: Vec2, toward: Vec2| {
            distance(&bundle, (vec2(100.0, -40.0) + at) * scale, toward * scale) / scale.y.abs()
        };
        for (row, letters) in F.iter().enumerate() {
            let open =
                (0..8).map(|column| metres(vec2(column as f32, row as f32) * 2.0 + 0.75, Vec2::X) > 0.0);
            assert_eq!(
                open.map(|open| if open { '.' } else { '@' }).collect::<String>(),
                *letters,
                "{engine:?}"
            );
        }
        // From the stem: along the top arm, along the middle arm, and to each wall around.
        for (at, toward, expected) in [
            (vec2(3.25, 3.25), Vec2::X, 10.75),
            (vec2(3.25, 9.25), Vec2::X, 6.75),
            (vec2(3.25, 9.25), -Vec2::X, 1.25),
            (vec2(3.25, 5.25), Vec2::Y, 10.75),
            (vec2(3.25, 5.25), -Vec2::Y, 3.25),
        ] {
            let found = metres(at, toward);
            assert!((found - expected).abs() < 0.3, "{engine:?} from {at} towards {toward}: {found}");
        }
    }
}

#[test]
fn test_points_are_in_each_engines_positions_and_yaw() {
    for Convention { engine, scale, forward, .. } in CONVENTIONS {
        let points = Bundle::new(&F_MAP, engine, 8192).points();
        assert_eq!(points.len(), 256);
        for point in points {
            assert!(F_MAP.level().ground(vec2(point[0], point[1]) / scale).is_some(), "{engine:?} {point:?}");
            assert!(
                forward(point[6].to_radians()).abs_diff_eq(vec2(point[4], point[5]), 1e-3),
                "{engine:?} {point:?}"
            );
        }
    }
}

#[test]
fn atlases_keep_within_their_size_and_slice_into_the_raw_layers() {
    for Convention { engine, bottom_up, .. } in CONVENTIONS {
        let bundle = Bundle::new(&F_MAP, engine, 150);
        let ([width, height, _], mut sliced) = (bundle.size(), Vec::new());
        let atlases = bundle.description["atlases"].as_array().unwrap();
        assert_eq!(atlases.len(), if engine == Engine::Unreal { 30 } else { 2 });
        for atlas in atlases {
            let file = std::io::Cursor::new(&bundle.files[atlas["file"].as_str().unwrap()]);
            let mut reader = png::Decoder::new(file).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            let frame = reader.next_frame(&mut pixels).unwrap();
            assert!(frame.width.max(frame.height) <= 150 && reader.info().srgb.is_none());
            let [columns, layers] = ["columns", "layers"].map(|key| atlas[key].as_u64().unwrap() as usize);
            for (layer, row) in (0..layers).flat_map(|layer| (0..height).map(move |row| (layer, row))) {
                let y = layer / columns * height + if bottom_up { height - 1 - row } else { row };
                sliced.extend_from_slice(
                    &pixels[y * frame.line_size + layer % columns * width * 4..][..width * 4],
                );
            }
        }
        assert!(sliced == bundle.files["fovmap.rgba"], "{engine:?}");
    }
    let mut options = ExportOptions::default();
    options.atlas_size = 20;
    assert!(export(&F_MAP, &Settings::default(), &options).unwrap_err().to_string().starts_with("atlasSize"));
}

#[test]
fn version_1_of_the_description_keeps_its_keys() {
    fn assert_covers(new: &Value, old: &Value) {
        assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{new} was {old}");
        old.as_object().into_iter().flatten().for_each(|(key, value)| assert_covers(&new[key], value));
        old.get(0).into_iter().for_each(|first| assert_covers(&new[0], first));
    }
    let old = serde_json::from_str(include_str!("../fixtures/fovmap-v1.json")).unwrap();
    assert_covers(&Bundle::new(&F_MAP, Engine::Gltf, 8192).description, &old);
}

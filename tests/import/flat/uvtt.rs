use super::*;

/// A crop of 16 × 8 squares: a wall at x 8 with an open door, a shut door at x 12, and a pillar's edge.
pub fn cropped() -> Value {
    let at = |x: f32, y: f32| json!({ "x": x + 10.0, "y": y + 20.0 });
    let portal = |x, closed| json!({ "bounds": [at(x, 3.0), at(x, 5.0)], "closed": closed });
    json!({
        "format": 0.3,
        "resolution": { "map_origin": at(0.0, 0.0), "map_size": { "x": 16, "y": 8 }, "pixels_per_grid": 64 },
        "line_of_sight": [[at(8.0, -9.0), at(8.0, 3.0)], [at(8.0, 5.0), at(8.0, 8.0), at(8.0, 8.0)], [at(1.0, 1.0)]],
        "objects_line_of_sight": [[at(2.0, 6.0), at(2.0, 7.0)]],
        "portals": [portal(40.0, true), portal(8.0, false), portal(12.0, true)],
        "lights": [{ "position": at(3.0, 2.0), "range": 4.5 }, { "position": at(-3.0, 2.0), "range": 1 }],
        "image": base64::Engine::encode(&base64::engine::general_purpose::STANDARD, sheet(2, 1)),
    })
}

#[test]
fn a_crop_has_its_own_walls_doors_lights_and_picture() {
    let map = load("a.dd2vtt", cropped().to_string(), json!({}));
    assert_bounds(&map.level, [0.0; 3], [16.0, 3.0, 8.0]);
    assert!(!sees(&map, [6.0, 1.0], [10.0, 1.0]) && !sees(&map, [1.0, 6.5], [3.0, 6.5]));
    assert!(sees(&map, [6.0, 4.0], [10.0, 4.0]) && !sees(&map, [10.0, 4.0], [14.0, 4.0]));
    assert_eq!(doors(&map), [("1".into(), true), ("2".into(), false)]);
    assert_eq!(lights(&map), [(vec2(3.0, 2.0), 4.5)]);
    assert_eq!(stamps(&map), [(None, [Vec2::ZERO, vec2(16.0, 8.0)])]);
    assert!(says(&map, false, "off the map are left out: 2"));
}

#[test]
fn options_scale_turn_and_move_all_of_a_map() {
    let options = json!({ "tileSize": 2, "wallHeight": 5, "rotate": 90, "origin": "100,7,0" });
    let map = load("a.uvtt", cropped().to_string(), options);
    assert_bounds(&map.level, [100.0, 7.0, 0.0], [116.0, 12.0, 32.0]);
    assert_eq!(map.level.doors()[0].points, [vec2(110.0, 16.0), vec2(106.0, 16.0)]);
    assert_eq!(lights(&map), [(vec2(112.0, 6.0), 9.0)]);
    assert_eq!(stamps(&map), [(None, [vec2(116.0, 0.0), vec2(100.0, 32.0)])]);
    assert_eq!(map.art.unwrap().pixels_per_metre, 32.0);
}

#[test]
fn maps_combine_with_each_other_and_with_terrain_grids_and_meshes() {
    let (map, terrain) = (cropped().to_string(), sheet(21, 21));
    let files: [(&str, &[u8]); 5] = [
        ("a.dd2vtt", map.as_bytes()),
        ("b.json", map.as_bytes()),
        ("c.map", b"type octile\nheight 1\nwidth 3\nmap\n.@.\n"),
        ("d.obj", b"v 4 0 0\nv 4 9 1\nv 4 0 2\nf 1 2 3\n"),
        ("height.png", &terrain),
    ];
    for (count, width) in [(4, 16.0), (5, 20.0)] {
        let level = try_files(&files[..count], json!({})).unwrap();
        assert_eq!(level.level.bounds().max.x, width);
        assert!(is_solid(&level, 1.5, 0.5) && !is_solid(&level, 15.0, 7.0));
        assert!(!sees(&level, [3.5, 1.0], [5.0, 1.0]) && !sees(&level, [6.0, 1.0], [10.0, 1.0]));
        assert_eq!(level.level.is_door_open("b.json:1"), Some(true));
        assert_eq!((lights(&level).len(), level.art.unwrap().stamps[1].image), (2, 1));
    }
}

#[test]
fn a_picture_that_cannot_be_read_is_only_a_note() {
    let mut map = cropped();
    map["image"] = "not base64!".into();
    let map = load("a.dd2vtt", map.to_string(), json!({}));
    assert!(map.art.is_none() && says(&map, false, "picture is left out") && doors(&map).len() == 2);
}

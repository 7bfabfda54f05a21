use super::*;

/// Walls that run down the whole picture at x 1, 2 and so on. The picture's corner is at `corner`.
fn walls(corner: [f64; 2], kinds: Value) -> Value {
    let wall = |(index, mut wall): (usize, Value)| {
        let x = corner[0] + 100.0 * (index + 1) as f64;
        wall["c"] = json!([x, corner[1], x, corner[1] + 500.0]);
        wall
    };
    kinds.as_array().unwrap().iter().cloned().enumerate().map(wall).collect()
}

/// 10 × 5 squares. A quarter of that, rounded up, is 3 and 2 squares of padding.
pub fn current() -> Value {
    let kinds = json!([
        { "sight": 20 }, { "sight": 0 }, { "sight": 10 }, { "sight": 20, "dir": 1 }, { "sight": 20, "dir": 2 },
        { "_id": "abc", "sight": 20, "door": 1, "ds": 1 }, { "_id": "def", "sight": 20, "door": 2, "ds": 2 },
    ]);
    json!({
        "width": 1000, "height": 500, "padding": 0.25, "grid": { "type": 1, "size": 100, "distance": 10 },
        "background": { "src": "worlds/w/my%20inn.png", "offsetX": 20, "offsetY": -10 },
        "walls": walls([280.0, 210.0], kinds),
        "lights": [{ "x": 380, "y": 410, "config": { "dim": 30, "bright": 15 } }, { "x": 380, "y": 410, "hidden": true, "config": { "dim": 9 } }],
    })
}

#[test]
fn old_and_current_scenes_have_the_same_walls() {
    let kinds_before = json!([
        { "sense": 1 }, { "sense": 0 }, { "sense": 2 }, { "sense": 1, "dir": 1 }, { "sense": 1, "dir": 2 },
        { "_id": "abc", "sense": 1, "door": 1, "ds": 1 }, { "_id": "def", "sense": 1, "door": 2, "ds": 2 },
    ]);
    let old = json!({
        "width": 1000, "height": 500, "grid": 100, "gridDistance": 10, "shiftX": 20, "shiftY": -10, "img": "my inn.png",
        "walls": walls([280.0, 210.0], kinds_before), "lights": [{ "x": 380, "y": 410, "dim": 30, "bright": 15 }],
    });
    for scene in [old, current()] {
        let map =
            try_files(&[("a.json", scene.to_string().as_bytes()), ("my inn.png", &sheet(2, 1))], json!({}))
                .unwrap();
        assert_bounds(&map.level, [0.0; 3], [10.0, 3.0, 5.0]);
        use LineKind::*;
        assert_eq!(kinds(&map), [Wall, Terrain, OneWay, OneWay, Door, Door]);
        assert_eq!(map.level.lines()[0].points, [vec2(1.0, 0.0), vec2(1.0, 5.0)]);
        assert_eq!(doors(&map), [("abc".into(), true), ("def".into(), false)]);
        assert_eq!(lights(&map), [(vec2(1.0, 2.0), 3.0)]);
        assert_eq!(stamps(&map), [(None, [Vec2::ZERO, vec2(10.0, 5.0)])]);
        assert!(says(&map, false, "do not block sight") && !says(&map, false, "my inn.png"));
    }
}

#[test]
fn a_one_way_wall_blocks_the_side_that_foundry_does_in_a_mirror_too() {
    for is_flipped in [false, true] {
        let map = load("a.json", current().to_string(), json!({ "flipX": is_flipped }));
        let at = |x: f32| [if is_flipped { 10.0 - x } else { x }, 2.0];
        assert!(sees(&map, at(3.5), at(4.5)) && !sees(&map, at(4.5), at(3.5)));
        assert!(!sees(&map, at(4.5), at(5.5)) && sees(&map, at(5.5), at(4.5)));
    }
}

#[test]
fn a_threshold_makes_a_window_and_hexagons_have_their_own_padding() {
    let thresholds = json!([{ "sight": 30, "threshold": { "sight": 10 } }, { "sight": 30, "threshold": { "sight": null } }]);
    // Three columns of hexagons, which is odd and so adds half a row to the two.
    let corner = [3.0 * 50.0 * 3.0_f64.sqrt(), 250.0];
    let scene = json!({ "width": 1000, "height": 500, "grid": { "type": 4, "size": 100 }, "walls": walls(corner, thresholds) });
    let map = load("a.json", scene.to_string(), json!({}));
    assert_eq!(kinds(&map), [LineKind::Window, LineKind::Wall]);
    assert_eq!(map.level.lines()[0].points, [vec2(1.0, 0.0), vec2(1.0, 5.0)]);
}

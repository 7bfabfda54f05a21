//! Walls as lines: each kind's rule, joints, edits and the level file.

use crate::common::{baked, grid, options, point_in};
use crate::line_maps::{CELL, SIZE, cell, flat, hilly, is_in_cell, line, ring, ruins, with};
use crate::village::raised;
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::LineKind::{Door, OneWay, Terrain, Wall, Window};
use fogline::level::{Light, Line, Rect, Scene};
use fogline::{Level, Sight, Viewer};

const ACROSS: [[f32; 2]; 2] = [[10.0, 0.0], [10.0, 30.0]];
const WEST: Vec2 = vec2(6.0, 15.0);
const EAST: Vec2 = vec2(14.0, 15.0);

fn live(level: Level) -> Sight {
    Sight::live(level, &Default::default())
}

fn sees(sight: &Sight, from: Vec2, to: Vec2) -> bool {
    sight.can_see(&Viewer::new(from, 60.0), to)
}

#[test]
fn each_kind_blocks_as_it_should() {
    let cases = [
        (line(Wall, ACROSS), [false, false]),
        (line(Door, ACROSS), [false, false]),
        (with(line(Door, ACROSS), |it| it.open = true), [true, true]),
        (with(line(Door, ACROSS), |it| it.one_way = true), [false, true]),
        (line(Window, ACROSS), [true, true]),
        (with(line(Window, ACROSS), |it| it.sill = 1.5), [false, false]),
        (with(line(Window, ACROSS), |it| it.lintel = 1.3), [false, false]),
        (line(OneWay, ACROSS), [false, true]),
        (line(OneWay, [ACROSS[1], ACROSS[0]]), [true, false]),
        (line(Terrain, ACROSS), [true, true]),
        (with(line(Wall, ACROSS), |it| it.height = 1.3), [true, true]),
        (with(line(Wall, ACROSS), |it| it.bottom = 1.5), [true, true]),
    ];
    for (line, expected) in cases {
        let sight = live(flat(vec![line.clone()]));
        assert_eq!([sees(&sight, WEST, EAST), sees(&sight, EAST, WEST)], expected, "{line:?}");
    }
}

#[test]
fn a_boulder_is_seen_and_what_lies_behind_it_is_not() {
    let boulder = line(Terrain, [[10.0, 15.0], [12.0, 13.0], [14.0, 15.0], [12.0, 17.0], [10.0, 15.0]]);
    let sight = live(flat(vec![boulder]));
    // Straight through its corners, which count once each.
    assert_eq!([11.0, 13.9, 15.0].map(|x| sees(&sight, WEST, vec2(x, 15.0))), [true, true, false]);
    assert!(sees(&sight, vec2(12.0, 15.0), WEST));
    assert_eq!(sight.level().raycast(vec3(6.0, 1.0, 15.0), Vec3::X, 16.0), Some(8.0));
}

#[test]
fn a_solid_has_no_ground_until_a_breach_clears_it() {
    let block =
        with(line(Wall, [[8.0, 10.0], [8.0, 20.0], [12.0, 20.0], [12.0, 10.0]]), |it| it.solid = true);
    let (mut sight, inside) = (live(flat(vec![block])), vec2(9.0, 15.0));
    assert_eq!((sight.level().ground(inside), sight.level().surface(inside)), (None, Some(3.0)));
    assert_eq!(sight.level().raycast(vec3(9.0, 11.0, 15.0), Vec3::NEG_Y, 16.0), Some(8.0));
    let hole = |x: f32| Rect { min: vec2(x, 14.0), max: vec2(x + 2.0, 16.0) };
    sight.set_breaches(&[hole(7.5), hole(10.5)]).unwrap();
    assert!(sees(&sight, WEST, inside) && !sees(&sight, WEST, EAST));
    sight.set_breaches(&[hole(7.5), hole(10.5), hole(9.5)]).unwrap();
    assert!(sees(&sight, WEST, EAST) && !sees(&sight, WEST, vec2(14.0, 19.0)));
}

#[test]
fn nothing_leaks_at_a_joint() {
    let (lines, mut random) = (cell(), fastrand::Rng::with_seed(1));
    let joints: Vec<Vec2> = lines.iter().flat_map(|line| line.points.clone()).collect();
    let sight = live(flat(lines));
    let mut crossed = 0;
    for _ in 0..40_000 {
        let joint = joints[random.usize(..joints.len())];
        let from = point_in(&mut random, Vec2::ZERO, SIZE);
        let to = joint + (joint - from).normalize() * (0.1 + random.f32());
        if is_in_cell(from) != is_in_cell(to) {
            assert!(!sees(&sight, from, to), "from {from} to {to}");
            crossed += 1;
        }
    }
    assert!(crossed > 5000);
}

#[test]
fn a_unit_on_a_line_sees_one_side() {
    let sight =
        live(flat(vec![line(Wall, [[10.0, 0.0], [10.0, 15.0]]), line(Wall, [[10.0, 30.0], [10.0, 15.0]])]));
    for on_it in [vec2(10.0, 15.0), vec2(10.0, 4.0), vec2(10.0, 22.0)] {
        assert_eq!([WEST, EAST].map(|to| sees(&sight, on_it, to)), [false, true]);
        assert_eq!([WEST, EAST].map(|from| sees(&sight, from, on_it)), [false, true]);
    }
}

#[test]
fn the_index_finds_what_trying_every_line_finds() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut stroke = |index: u32| {
        let from = point_in(&mut random, -SIZE * 0.1, SIZE * 1.1);
        let reach = Vec2::splat(if index.is_multiple_of(100) { 30.0 } else { 0.3 });
        [from, point_in(&mut random, from - reach, from + reach)]
    };
    let strokes: Vec<_> = (0..1000).map(&mut stroke).collect();
    let sight = live(flat(strokes.iter().map(|&ends| Line::new(Wall, ends)).collect()));
    let side = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a) > 0.0;
    let (mut wrong, mut seen) = (0, 0);
    for _ in 0..5000 {
        let from = point_in(&mut random, Vec2::ZERO, SIZE);
        let to = point_in(&mut random, from - 6.0, from + 6.0).clamp(Vec2::ZERO, SIZE);
        let is_crossed = |&[a, b]: &[Vec2; 2]| {
            side(a, b, from) != side(a, b, to) && side(from, to, a) != side(from, to, b)
        };
        let (expected, found) = (!strokes.iter().any(is_crossed), sees(&sight, from, to));
        assert!(expected || !found);
        (wrong, seen) = (wrong + u32::from(expected != found), seen + u32::from(found));
    }
    // Each line goes on for a millimetre at its ends.
    assert!(wrong < 20 && (1000..4000).contains(&seen), "{wrong} wrong and {seen} seen");
}

#[test]
fn on_terrain_the_map_and_the_lines_answer_together() {
    let (sight, mut random) = (baked(&hilly(ruins()), 1.0, 20.0), fastrand::Rng::with_seed(3));
    let (mut wrong, mut seen) = (0, 0);
    for _ in 0..10_000 {
        let [from, to] = [0; 2].map(|_| point_in(&mut random, Vec2::ZERO, SIZE));
        let viewer = Viewer::new(from, 20.0);
        wrong += u32::from(sight.can_see(&viewer, to) != sight.exact(&viewer, to));
        seen += u32::from(sight.exact(&viewer, to));
    }
    assert!(wrong <= 10 && seen > 1500, "{wrong} wrong and {seen} seen");
}

#[test]
fn a_line_rises_with_the_ground_under_it() {
    let mut sight = live(hilly(vec![line(Wall, ACROSS)]));
    let [from, to] = [6.0, 14.0].map(|x| vec3(x, 6.0, 15.0));
    assert!(sight.clear(from, to));
    sight.set_terrain(&raised(sight.level(), [8, 13], 5, 3.8)).unwrap();
    assert!(sight.level().ground(vec2(10.0, 15.0)).unwrap() < 5.5 && !sight.clear(from, to));
}

#[test]
fn doors_and_new_lines_outdate_no_tile_and_are_saved() {
    let outside = CELL + vec2(6.0, 2.5);
    for level in [flat(Vec::new()), grid(40, 30, 1.0, |x, z| x == 3 && z == 3), hilly(Vec::new())] {
        let mut sight = baked(&level, 2.0, 20.0);
        assert!(sees(&sight, outside, CELL));
        sight
            .set_lines([cell(), vec![with(ring(Wall, WEST, 3.0, 5), |it| it.solid = true)]].concat())
            .unwrap();
        assert!(!sees(&sight, outside, CELL));
        sight.set_door("gate", true).unwrap();
        assert!(sees(&sight, outside, CELL));
        assert_eq!(sight.rebake(0).unwrap(), 0);

        let saved = sight.edited_map().unwrap();
        let opened = Level::from_bytes(&sight.level().to_bytes()).unwrap();
        assert_eq!((opened.lines(), opened.is_door_open("gate")), (sight.level().lines(), Some(true)));
        assert!(saved.files().eq(fogline::bake::bake(&opened, &options(2.0, 20.0)).unwrap().files()));
    }
}

#[test]
fn doors_without_ids_are_numbered_and_leaves_open_together() {
    let door = |id: &str| with(line(Door, ACROSS), |it| it.id = id.into());
    let mut sight = live(flat(vec![door(""), door("1"), door(""), door("1")]));
    sight.set_door("1", true).unwrap();
    let doors: Vec<_> = sight.level().doors().into_iter().map(|it| (it.id, it.open)).collect();
    assert_eq!(
        doors,
        [("0", false), ("1", true), ("1", true), ("2", false)].map(|(id, open)| (id.into(), open))
    );
    let refusal = sight.set_door("7", true).unwrap_err().to_string();
    assert!(refusal.contains("no door with the id \"7\"") && refusal.contains("\"0\""), "{refusal}");
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    let cases = [
        (line(Wall, [[1.0, 1.0]]), "at least 2 points"),
        (line(Wall, [[1.0, 1.0], [f32::NAN, 2.0]]), "NaN"),
        (line(Wall, [[1.0, 1.0], [1e9, 2.0]]), "of the origin"),
        (with(line(Wall, ACROSS), |it| it.height = 0.0), "height above its bottom"),
        (with(line(Window, ACROSS), |it| it.sill = 2.5), "lintel above its sill"),
        (with(ring(Door, WEST, 1.0, 4), |it| it.solid = true), "solid"),
        (with(line(Wall, ACROSS), |it| it.open = true), "only a door"),
    ];
    let mut sight = live(flat(cell()));
    for (bad, cause) in cases {
        let refusal = sight.set_lines(vec![line(Wall, ACROSS), bad]).unwrap_err().to_string();
        assert!(refusal.contains("line 1") && refusal.contains(cause), "{refusal}");
        assert_eq!(sight.level().lines(), cell());
    }
}

fn stored() -> Level {
    let mut scene = Scene::default();
    let door = with(line(Door, ACROSS), |it| (it.id, it.open, it.one_way) = ("hlið".into(), true, true));
    let block = with(line(Wall, [[1.0, 1.0], [2.0, 1.0], [1.0, 2.5]]), |it| it.solid = true);
    scene.lines = vec![door, block, with(line(Window, [[3.0, 4.0], [5.0, 6.0]]), |it| it.sill = 1.25)];
    scene.lights = vec![Light::new(1 << 40, vec2(2.0, 3.0), 7.5)];
    Level::from_scene(scene).unwrap()
}

#[test]
fn a_stored_level_of_lines_opens_whole() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/level-v2-lines.bin");
    let (level, expected) = (Level::from_bytes(&std::fs::read(path).unwrap()).unwrap(), stored());
    assert_eq!(
        (level.lines(), level.lights(), level.bounds()),
        (expected.lines(), expected.lights(), expected.bounds())
    );
}

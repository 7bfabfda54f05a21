//! Buildings and trees that are lit whole: in projected pixels, and in the textures that the CPU gives.

use crate::common;
use crate::game::play;
use crate::projection::{GROUND, Stage};
use crate::rig::Rig;
use fogline::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, camera::rh, vec2, vec3};
use fogline::level::{Blocker, Object, Rect, Scene};
use fogline::rules::{Game, ShellFrame, Unit};
use fogline::settings::{Color, Look};
use fogline::{BakeOptions, Level, Settings, Sight, wgpu};

const SIZE: Vec2 = vec2(120.0, 60.0);
/// West of all that stands.
const SCOUT: Vec2 = vec2(10.0, 30.0);

type Box3 = (Vec3, Vec3);

fn block(x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> Box3 {
    (vec3(x[0], y[0], z[0]), vec3(x[1], y[1], z[1]))
}

/// Four thin walls around a square of 8 m.
fn walls(x: f32, z: f32) -> Vec<Box3> {
    let (across, along, y) = ([x, x + 8.0], [z, z + 8.0], [0.0, 3.0]);
    let thin = |at: f32| [at, at + 0.2];
    [0.0, 7.8].iter().flat_map(|d| [block(thin(x + d), y, along), block(across, y, thin(z + d))]).collect()
}

fn tree(x: f32, z: f32, lift: f32) -> Vec<Box3> {
    let around = |half: f32, y| block([x - half, x + half], y, [z - half, z + half]);
    vec![around(0.3, [0.0, 3.2 + lift]), around(2.0, [3.0 + lift, 6.0 + lift])]
}

/// Every box is an object of its own, which has the name of what it is a part of.
fn village() -> Vec<(&'static str, Vec<Box3>)> {
    vec![
        ("house", [walls(20.0, 26.0), vec![block([19.5, 28.5], [3.0, 3.3], [25.5, 34.5])]].concat()),
        ("table", vec![block([26.0, 27.2], [0.0, 1.0], [31.0, 32.5])]),
        ("yard", [walls(20.0, 42.0), vec![block([20.0, 28.0], [0.0, 0.2], [42.0, 50.0])]].concat()),
        ("crate", vec![block([20.5, 22.0], [0.0, 1.5], [45.0, 46.0])]),
        ("shed", vec![block([38.0, 41.0], [0.0, 2.5], [28.5, 31.5])]),
        ("oak", tree(22.0, 16.0, 0.0)),
        // Their canopies overlap, and only the first is in range.
        ("near", tree(43.0, 10.0, 0.0)),
        ("far", tree(46.8, 10.0, 0.5)),
        ("wall", vec![block([12.0, 112.0], [0.0, 3.0], [56.0, 57.0])]),
    ]
}

fn object(name: &str, boxes: &[Box3]) -> Object {
    Object::new(name, common::boxes(boxes, false).to_mesh()).unwrap()
}

fn on_terrain() -> Level {
    let mut scene = Scene::default();
    scene.terrain = common::terrain(Vec2::ZERO, SIZE, 2.0, |_| 0.0).heightfield().cloned();
    scene.objects =
        village().iter().flat_map(|(name, boxes)| boxes.iter().map(|&it| object(name, &[it]))).collect();
    Level::from_scene(scene).unwrap()
}

fn as_one_mesh() -> Level {
    let ground = block([0.0, SIZE.x], [-1.0, 0.0], [0.0, SIZE.y]);
    common::boxes(&village().into_iter().flat_map(|it| it.1).chain([ground]).collect::<Vec<_>>(), false)
}

/// In sight is 1, explored is a half and unexplored is 0, as a share of the surface's colour.
fn start(level: Level, settings: &Settings) -> Game {
    let mut settings = settings.clone();
    (settings.unexplored_strength, settings.unexplored_color) = (1.0, Color([0; 3]));
    (settings.fog_strength, settings.fog_color, settings.range) = (0.5, Color([0; 3]), 38.0);
    let mut game = Game::new(Sight::live(level, &BakeOptions::default()), settings).unwrap();
    game.set_unit(Unit::new(1, 0, SCOUT)).unwrap();
    game
}

/// A point on a surface, the way that the surface faces, and how bright it should be.
type Spot = (&'static str, Vec3, Vec3, f32);

const ROOF: Vec3 = vec3(27.0, 3.3, 30.0);
const SHED: Vec3 = vec3(39.5, 2.5, 30.0);
const SPOTS: [Spot; 15] = [
    ("the roof", ROOF, Vec3::Y, 1.0),
    ("the far wall", vec3(28.0, 1.5, 30.0), Vec3::X, 1.0),
    ("the ground under the far eaves", vec3(28.3, 0.0, 30.0), Vec3::Y, 0.0),
    ("the ground behind", vec3(31.0, 0.0, 30.0), Vec3::Y, 0.0),
    ("the shed behind", SHED, Vec3::Y, 0.0),
    ("the yard's far wall", vec3(28.0, 1.5, 46.0), Vec3::X, 1.0),
    ("the yard's floor", vec3(24.0, 0.2, 46.0), Vec3::Y, 0.0),
    ("the crate in it", vec3(21.4, 1.5, 45.5), Vec3::Y, 0.0),
    ("the oak's canopy", vec3(23.0, 6.0, 15.0), Vec3::Y, 1.0),
    ("the oak's trunk", vec3(22.3, 1.5, 16.0), Vec3::X, 1.0),
    ("the near canopy", vec3(44.0, 6.0, 9.0), Vec3::Y, 1.0),
    ("the far canopy", vec3(47.0, 6.5, 10.0), Vec3::Y, 0.0),
    ("the long wall's far end", vec3(100.0, 3.0, 56.5), Vec3::Y, 0.0),
    ("the floor", vec3(27.0, 0.0, 28.0), Vec3::Y, 0.0),
    ("the table", vec3(26.6, 1.0, 32.0), Vec3::Y, 0.0),
];
/// In a level that is one mesh, so long a top is ground.
const LONG_WALL: [Spot; 1] = [("the long wall's near end", vec3(14.0, 3.0, 56.8), Vec3::Y, 1.0)];
/// Only a normal tells these from the outside.
const INNER_FACES: [Spot; 3] = [
    ("the house's inner wall", vec3(27.8, 1.5, 30.0), Vec3::NEG_X, 0.0),
    ("its ceiling", vec3(27.0, 3.0, 28.0), Vec3::NEG_Y, 0.0),
    ("the yard's inner wall", vec3(27.8, 1.5, 46.0), Vec3::NEG_X, 0.0),
];

/// Holds every pixel of a close look at each spot to its brightness. `drawn` is what the host draws.
async fn expect(rig: &mut Rig, drawn: &Level, spots: &[Spot]) {
    let stage = Stage::new(rig);
    for &(name, at, normal, expected) in spots {
        let view = rh::view::look_at_mat4(at + normal * 0.5, at, normal.any_orthonormal_vector());
        let camera = rh::proj::directx::orthographic(-0.15, 0.15, -0.15, 0.15, 0.1, 1.0) * view;
        assert!(drawn.raycast(at + normal * 0.4, -normal, 0.5).is_some(), "{name} is not there");
        for pixel in stage.project_level(rig, camera, drawn).await {
            let found = f32::from(pixel[0]) / f32::from(GROUND[0]);
            assert!((found - expected).abs() < 0.02, "{name} is {found} bright");
        }
    }
}

/// Sight and explored state of the shell at a point, as docs/textures.md reads them.
fn look_up(frame: &ShellFrame, at: Vec3) -> [u8; 2] {
    let place = (at - frame.origin) / frame.step;
    let index = place.z as usize * frame.width as usize + place.x as usize;
    let mut layers = frame.cells[4 * index..][..4].chunks(2);
    let piece =
        layers.find(|layer| place.y > f32::from(layer[1] / 2)).map_or(0, |layer| usize::from(layer[0]));
    [2, 3].map(|channel| frame.pieces.unwrap()[4 * piece + channel])
}

async fn lights_the_village(rig: &mut Rig, level: Level, more: &[Spot]) {
    let mut game = start(level.clone(), &rig.settings);
    play(rig, &mut game).await;
    expect(rig, &level, &[&SPOTS[..], &INNER_FACES, more].concat()).await;
    assert_eq!(rig.lit(&[ROOF.xz()]).await, [false], "the fog's textures stay the ground's");

    game.move_unit(1, vec2(110.0, 5.0), 0.0).unwrap();
    play(rig, &mut game).await;
    expect(rig, &level, &[("the remembered roof", ROOF, Vec3::Y, 0.5), ("the shed", SHED, Vec3::Y, 0.0)])
        .await;
}

gpu_tests! {
    async fn what_is_in_sight_is_lit_whole_and_neither_its_inside_nor_its_shadow(rig) {
        rig.settings.resolution = 512;
        lights_the_village(rig, on_terrain(), &LONG_WALL).await;
    }

    async fn so_it_is_without_compute_and_in_a_level_that_is_one_mesh(rig) {
        let mut plain = Rig::new(wgpu::Limits::downlevel_webgl2_defaults(), false).await.unwrap();
        (plain.settings, plain.settings.resolution) = (rig.settings.clone(), 512);
        lights_the_village(&mut plain, on_terrain(), &LONG_WALL).await;
        lights_the_village(&mut plain, as_one_mesh(), &[]).await;
    }

    async fn shells_follow_the_edits_and_breaches_that_the_team_has_seen(rig) {
        rig.settings.resolution = 512;
        let mut game = start(on_terrain(), &rig.settings);
        play(rig, &mut game).await;
        let tower = object("tower", &[block([14.0, 18.0], [0.0, 9.0], [18.0, 22.0])]);
        game.add_object(tower.clone()).unwrap();
        game.add_object(tower.instance("copy", Affine3A::from_translation(Vec3::X * 80.0)).unwrap()).unwrap();
        game.remove_object("oak").unwrap();
        play(rig, &mut game).await;
        let towers = [("the tower", vec3(16.0, 9.0, 20.0), Vec3::Y, 1.0), ("its copy", vec3(96.0, 9.0, 20.0), Vec3::Y, 0.0)];
        expect(rig, game.sight().level(), &towers).await;
        // The ground there was explored before the tower hid it, and a host that still drew the oak would show that.
        expect(rig, &on_terrain(), &[("the felled oak", vec3(21.0, 6.0, 15.0), Vec3::Y, 0.5)]).await;

        // What is built on explored ground and out of sight takes that ground's fog, and no shell's.
        game.move_unit(1, vec2(110.0, 45.0), 0.0).unwrap();
        play(rig, &mut game).await;
        game.add_object(object("secret", &[block([29.0, 35.0], [0.0, 4.0], [18.0, 31.0])])).unwrap();
        play(rig, &mut game).await;
        let secret = |brightness| [("the new barn", vec3(32.0, 4.0, 30.0), Vec3::Y, brightness)];
        expect(rig, game.sight().level(), &secret(0.0)).await;
        game.move_unit(1, vec2(32.0, 5.0), 0.0).unwrap();
        play(rig, &mut game).await;
        game.move_unit(1, SCOUT, 0.0).unwrap();
        game.remove_object("tower").unwrap();
        game.add_breach(Rect { min: vec2(19.0, 28.0), max: vec2(21.0, 32.0) }).unwrap();
        play(rig, &mut game).await;
        let opened = [("the table", vec3(26.6, 1.0, 32.0), Vec3::Y, 1.0), ("the roof", ROOF, Vec3::Y, 1.0)];
        expect(rig, game.sight().level(), &[&opened[..], &secret(1.0)].concat()).await;
    }

    async fn blockers_and_buildings_of_wall_tiles_are_lit_whole_in_every_look_and_fade_in(rig) {
        let is_hall = |x, z| (20..30).contains(&x) && (25..35).contains(&z);
        let level = common::grid(120, 60, 1.0, |x, z| is_hall(x, z) || z == 50);
        let drawn = common::boxes(&[block([20.0, 30.0], [0.0, 2.4], [25.0, 35.0]), block([20.0, 26.0], [0.0, 4.0], [7.0, 13.0])], false);
        let spots = |brightness| [("the hall's roof, drawn low", vec3(25.0, 2.4, 30.0), Vec3::Y, brightness), ("the box", vec3(23.0, 4.0, 10.0), Vec3::Y, brightness)];
        rig.settings.sigma = 0.6;
        let mut game = start(level, &rig.settings);
        game.set_blocker(Blocker::new(1, vec2(23.0, 10.0), vec3(6.0, 4.0, 6.0))).unwrap();
        for look in [Look::Cloud, Look::Outline, Look::Desaturate, Look::Darken] {
            let mut settings = game.settings().clone();
            (settings.look, settings.fade, settings.memory) = (look, 1.0, false);
            game.set_settings(settings).unwrap();
            play(rig, &mut game).await;
            expect(rig, &drawn, &spots(1.0)).await;
        }
        game.remove_unit(1);
        for brightness in [1.0, 0.5 + 0.5 / 1_f32.exp(), 0.5 + 0.5 / 2_f32.exp()] {
            rig.submit(|rig, encoder| game.update_with(&mut rig.fog, &rig.device, &rig.queue, encoder, 0.25)).unwrap();
            expect(rig, &drawn, &spots(brightness)).await;
        }
    }

    async fn a_floor_of_thick_slabs_is_ground_and_what_stands_on_it_is_not(rig) {
        let side = |index: u8| [0.0, 3.99].map(|end| 4.0 * f32::from(index) + end);
        let slabs = (0..100).map(|index| block(side(index % 10), [-2.0, 0.0], side(index / 10)));
        let hut = block([17.0, 22.5], [0.0, 3.0], [29.0, 33.0]);
        let level = common::boxes(&slabs.chain([hut]).collect::<Vec<_>>(), false);
        play(rig, &mut start(level.clone(), &rig.settings)).await;
        let spots = [("the far wall", vec3(22.5, 1.5, 31.0), Vec3::X, 1.0), ("the slab behind", vec3(23.3, 0.0, 30.0), Vec3::Y, 0.0)];
        expect(rig, &level, &spots).await;
    }

    async fn a_heap_of_vast_triangles_gets_no_shell_and_costs_the_rest_nothing(rig) {
        let sheets: Vec<_> = (0..2000).map(|index| block([0.0, SIZE.x], [20.0, 20.1 + index as f32 * 0.01], [0.0, SIZE.y])).collect();
        let mut game = start(on_terrain(), &rig.settings);
        game.add_object(object("heap", &sheets)).unwrap();
        game.update(1.0);
        let frame = game.shell_frame(0, 0).unwrap();
        assert_eq!([ROOF, vec3(5.0, 41.0, 30.0)].map(|at| look_up(&frame, at)), [[255; 2], [0; 2]]);
    }

    async fn the_cpus_textures_say_the_same_and_change_only_where_the_level_does(rig) {
        rig.settings.resolution = 512;
        for level in [as_one_mesh(), on_terrain()] {
            let mut game = start(level, &rig.settings);
            game.update(1.0);
            let frame = game.shell_frame(0, 0).unwrap();
            for (name, at, _, brightness) in SPOTS {
                assert_eq!(look_up(&frame, at), [(brightness * 255.0) as u8; 2], "{name}");
            }
            assert_eq!(look_up(&game.shell_frame(1, 0).unwrap(), ROOF), [0, 0], "another team sees nothing");
        }

        let mut game = start(on_terrain(), &rig.settings);
        game.update(1.0);
        let before = game.shell_frame(0, 0).unwrap().revision;
        game.update(1.0);
        let frame = game.shell_frame(0, before).unwrap();
        assert!(frame.changed.is_empty() && frame.pieces.is_none());
        game.remove_object("oak").unwrap();
        game.update(1.0);
        let frame = game.shell_frame(0, before).unwrap();
        let changed: u32 = frame.changed.iter().map(|rect| rect.width * rect.height).sum();
        assert!(changed > 0 && changed < frame.width * frame.height / 100, "{changed} cells");
        let heights = |frame: ShellFrame| frame.cells.iter().skip(1).step_by(2).copied().collect::<Vec<_>>();
        let (followed, mut fresh) = (heights(frame), start(game.sight().level().clone(), &rig.settings));
        assert!(followed == heights(fresh.shell_frame(0, 0).unwrap()), "an edit gives what a fresh start does");

        let mut bare = start(common::terrain(Vec2::ZERO, SIZE, 2.0, |_| 0.0), &rig.settings);
        assert!(bare.shell_frame(0, 0).unwrap().cells.is_empty());
    }
}

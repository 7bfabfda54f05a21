//! Fog and memory for each floor.

use crate::storeyed::*;
use fogline::glam::{Vec3, Vec3Swizzles, vec3};
use fogline::level::{Blocker, Object, Shape};
use fogline::rules::{Game, Unit};
use fogline::{BakeOptions, Level, Settings, Sight};

fn game(level: &Level, tune: impl FnOnce(&mut Settings)) -> Game {
    let mut settings = Settings::default();
    (settings.resolution, settings.update_rate) = (320, 0.0);
    tune(&mut settings);
    Game::new(Sight::live(level.clone(), &BakeOptions::default()), settings).unwrap()
}

fn look_from(game: &mut Game, feet: Vec3) {
    let mut unit = Unit::new(0, 0, feet.xz());
    unit.elevation = Some(feet.y);
    game.set_unit(unit).unwrap();
    assert!(game.update(0.05));
}

fn index_of(game: &Game, feet: Vec3) -> usize {
    let texel = game.texel_at(feet).unwrap();
    (texel.y * game.layout().width + texel.x) as usize
}

fn is_lit(game: &mut Game, feet: Vec3) -> bool {
    let index = index_of(game, feet);
    game.team_sight(0)[index] > 0
}

/// Blurred sight from 0 to 1, found from the lookup's texels as docs/storeys.md tells a shader to.
fn drawn_sight(game: &mut Game, world: Vec3) -> f32 {
    let (table, layout) = (&game.floor_lookup().unwrap().texels, game.layout());
    let [x, z] = [(world.x, 0), (world.z, 1)].map(|(at, axis)| ((at - table[0][axis]) * table[0][2]).floor());
    let column = (z * table[1][0] + x) as usize;
    let first = table[2 + column / 4][column % 4] as usize;
    let floor = table[first..].chunks(2).find(|floor| floor[0][0] <= world.y).unwrap().to_vec();
    let mut sight = |x: f32, z: f32| {
        let texel = layout.texel_at(world.xz() + fogline::glam::vec2(x, z)).unwrap();
        f32::from(game.fog(0)[2 * (texel.y * layout.width + texel.x) as usize]) / 255.0
    };
    sight(floor[1][0], floor[1][1]) * (1.0 - floor[0][1]) + sight(floor[1][2], floor[1][3]) * floor[0][1]
}

/// Of random spots on all floors: the wrong ones as a share of those seen, and the share of those hidden on other
/// floors that are lit.
fn errors(game: &mut Game, viewers: usize, deepest: u8) -> [f32; 2] {
    let (level, mut random) = (game.sight().level().clone(), fastrand::Rng::with_seed(3));
    let (mut seen, mut wrong, mut hidden, mut leaked) = (0, 0, 0, 0);
    for _ in 0..viewers {
        let feet = on_a_floor(&mut random, &level, deepest);
        look_from(game, feet);
        for spot in (0..600).map(|_| on_a_floor(&mut random, &level, deepest)) {
            let (expected, lit) = (game.sight().exact_at(&game.viewers()[0], spot), is_lit(game, spot));
            let is_hidden_elsewhere = !expected && (spot.y - feet.y).abs() > 1.5;
            (seen, wrong) = (seen + u32::from(expected), wrong + u32::from(expected != lit));
            (hidden, leaked) =
                (hidden + u32::from(is_hidden_elsewhere), leaked + u32::from(is_hidden_elsewhere && lit));
        }
    }
    [wrong as f32 / seen as f32, leaked as f32 / hidden as f32]
}

#[test]
fn every_floor_is_drawn_as_exact_rays_have_it() {
    for (name, level) in [("meshes", house()), ("objects on terrain", house_on_terrain())] {
        let [wrong, leaked] = errors(&mut game(&level, |settings| settings.offset = 0.0), 30, 4);
        println!("{name}: {:.1}% of those seen, {:.2}% leaked", 100.0 * wrong, 100.0 * leaked);
        assert!(wrong < 0.04 && leaked < 0.01, "{name}: {wrong}, {leaked}");
    }
}

#[cfg(feature = "import")]
#[test]
fn a_real_car_park_is_within_its_bounds_with_default_options() {
    let path = "meshes/parking_garage.obj";
    let Some(file) = crate::common::shared(path) else { return };
    let (reading, _) =
        fogline::import::split_options(&serde_json::json!({"zUp": true, "floor": "all"})).unwrap();
    let level =
        fogline::import::import(&[(path, std::fs::read(file).unwrap())], &reading, 1.8).unwrap().level;
    let [wrong, leaked] = errors(&mut game(&level, |settings| settings.resolution = 1024), 30, 6);
    println!("{path}: {:.1}% of those seen, {:.2}% leaked", 100.0 * wrong, 100.0 * leaked);
    assert!(wrong <= 0.06 && leaked <= 0.01, "{wrong}, {leaked}");
}

#[test]
fn each_of_twenty_storeys_is_explored_and_blurred_alone() {
    let mut game = game(&tower(20), |settings| (settings.sigma, settings.range) = (1.5, 4.0));
    let room = |storey: u8| HALL + Vec3::Y * STOREY * f32::from(storey);
    for storey in [0, 1, 10, 19] {
        game.reset_explored();
        look_from(&mut game, room(storey));
        for other in 0..=20 {
            assert_eq!(game.is_explored_at(0, room(other)), other == storey, "{other} from {storey}");
            let sight = drawn_sight(&mut game, room(other));
            assert!(
                if other == storey { sight > 0.7 } else { sight == 0.0 },
                "{other} from {storey}: {sight}"
            );
        }
    }
}

#[test]
fn a_viewer_sees_down_from_a_balcony_up_a_stairwell_and_under_a_bridge() {
    for level in [house(), house_on_terrain()] {
        let mut game = game(&level, |_| {});
        look_from(&mut game, BALCONY);
        assert!(is_lit(&mut game, vec3(22.0, 0.0, 7.0)) && !is_lit(&mut game, BALCONY.with_y(0.0)));
        look_from(&mut game, vec3(3.0, 0.0, 2.8));
        assert!(is_lit(&mut game, vec3(9.0, STOREY, 2.8)) && !is_lit(&mut game, HALL.with_y(STOREY)));
        look_from(&mut game, vec3(32.0, 0.0, 17.0));
        assert!(is_lit(&mut game, vec3(32.0, 0.0, 23.0)) && !is_lit(&mut game, BRIDGE));
    }
}

#[test]
fn a_sealed_room_upstairs_is_never_explored() {
    for level in [house(), house_on_terrain()] {
        let (mut game, mut random) =
            (game(&level, |settings| settings.offset = 3.0), fastrand::Rng::with_seed(1));
        let is_inside = |at: Vec3| at.y == STOREY && at.x < 5.2 && at.z > 8.8;
        for feet in (0..80).map(|_| on_a_floor(&mut random, &level, 4)).filter(|&at| !is_inside(at)) {
            look_from(&mut game, feet);
        }
        let spots =
            (0..144).map(|at| vec3(2.35 + 0.22 * (at % 12) as f32, STOREY, 9.15 + 0.22 * (at / 12) as f32));
        assert_eq!(spots.filter(|&at| game.is_explored_at(0, at)).collect::<Vec<_>>(), []);
        assert!(game.is_explored_at(0, HALL.with_y(STOREY)));
        look_from(&mut game, SEALED);
        assert!(game.is_explored_at(0, SEALED));
    }
}

#[test]
fn a_ramp_shows_no_seam_and_a_narrow_floor_is_not_dimmed() {
    let mut game = game(&house(), |settings| settings.range = 6.0);
    let along = |metres: f32| RAMP + vec3(metres, STOREY * (metres / 8.0).min(1.0), 0.0);
    for viewer in [2.0, 8.0, 13.0] {
        look_from(&mut game, along(viewer));
        let line: Vec<f32> = (0..140).map(|step| drawn_sight(&mut game, along(step as f32 / 8.0))).collect();
        let steepest = line.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
        // The blurred edge of the range falls by 0.06 in a step.
        assert!(steepest < 0.09 && line.contains(&0.0), "{steepest} from {viewer}");
    }
    assert!(drawn_sight(&mut game, BRIDGE.with_z(19.9)) > 0.95);
    assert_eq!(drawn_sight(&mut game, BRIDGE.with_y(0.0)), 0.0);
    look_from(&mut game, vec3(28.0, 0.0, RAMP.z));
    let brightest = (32..96).map(|step| drawn_sight(&mut game, along(step as f32 / 8.0))).fold(0.0, f32::max);
    assert!(brightest < 0.03, "{brightest} of the road's sight shows on the ramp");
}

#[test]
fn a_blocker_hides_on_its_own_floor_and_sight_passes_under_one_in_the_air() {
    let screen = |elevation: f32, shape| {
        let mut blocker = Blocker::new(1, HALL.xz(), vec3(2.0, 2.4, 2.0));
        (blocker.elevation, blocker.shape) = (Some(elevation), shape);
        blocker
    };
    let plain = crate::common::terrain(Default::default(), SIZE, 1.0, |_| 0.0);
    for (level, floors) in
        [(house(), &[0.0, STOREY][..]), (house_on_terrain(), &[0.0, STOREY]), (plain, &[0.0])]
    {
        let mut game = game(&level, |_| {});
        for (&floor, shape) in floors.iter().flat_map(|it| [(it, Shape::Box), (it, Shape::Smoke)]) {
            for foot in [0.0, 0.3, STOREY] {
                game.set_blocker(screen(foot, shape)).unwrap();
                look_from(&mut game, vec3(6.0, floor, HALL.z));
                assert_eq!(
                    is_lit(&mut game, vec3(12.0, floor, HALL.z)),
                    (foot - floor).abs() > 1.0,
                    "{foot} at {floor}"
                );
            }
        }
    }
}

#[test]
fn a_save_keeps_each_floor_at_any_resolution_and_blur() {
    let mut played = game(&house(), |settings| (settings.resolution, settings.range) = (64, 3.0));
    let (upstairs, attic) = (HALL.with_y(STOREY), HALL.with_y(2.0 * STOREY));
    [upstairs, BRIDGE, vec3(22.0, 0.0, 5.0)].into_iter().for_each(|feet| look_from(&mut played, feet));
    let mut same = game(&house(), |settings| settings.resolution = 64);
    same.load_explored(&played.save_explored()).unwrap();
    assert_eq!(same.explored(0), played.explored(0));

    for saved in [&played.save_explored()[..], include_bytes!("../fixtures/explored-v2.bin")] {
        let mut other = game(&house(), |settings| settings.sigma = 3.0);
        other.load_explored(saved).unwrap();
        let places = [upstairs, BRIDGE, vec3(22.0, 0.0, 5.0), HALL, attic, BRIDGE.with_y(0.0)];
        assert_eq!(places.map(|at| other.is_explored_at(0, at)), [true, true, true, false, false, false]);
    }
}

#[test]
fn damage_to_a_save_with_floors_never_panics() {
    let mut game = game(&house(), |settings| settings.resolution = 16);
    let (saved, mut random) = (include_bytes!("../fixtures/explored-v2.bin"), fastrand::Rng::with_seed(5));
    let refused = (0..300).filter(|_| {
        let mut bytes = saved.to_vec();
        let end = if random.bool() { 52 } else { saved.len() };
        bytes[random.usize(16..end)] ^= 1 << random.u8(..8);
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        game.load_explored(&bytes).is_err()
    });
    assert!(refused.count() > 100);
}

#[test]
fn a_floor_that_is_built_gets_fog_and_the_others_keep_their_memory() {
    for level in [house(), house_on_terrain()] {
        let mut game = game(&level, |settings| settings.range = 3.0);
        look_from(&mut game, BRIDGE);
        let add = |game: &mut Game, name, block| {
            game.add_object(Object::new(name, solid(&[block])).unwrap()).unwrap()
        };
        let (revision, platform) = (game.floor_lookup().unwrap().revision, vec3(30.0, 5.0, 6.0));
        add(&mut game, "post", (vec3(20.0, 0.0, 3.0), vec3(20.2, 4.0, 3.2)));
        look_from(&mut game, BRIDGE);
        assert_eq!(game.floor_lookup().unwrap().revision, revision, "no floor has changed");

        add(&mut game, "platform", (platform - vec3(4.0, 0.2, 4.0), platform + vec3(4.0, 0.0, 4.0)));
        look_from(&mut game, platform);
        let places = [platform, BRIDGE, platform.with_y(0.0), BRIDGE.with_y(0.0)];
        assert_eq!(places.map(|at| game.is_explored_at(0, at)), [true, true, false, false]);
    }
}

#[test]
fn a_gallery_over_a_grid_has_fog_above_its_walls_too() {
    let gallery = solid(&[(vec3(2.0, 4.8, 2.0), vec3(18.0, 5.0, 6.0))]);
    let mut scene = all_floors(vec![Object::new("gallery", gallery).unwrap()]);
    scene.walls = crate::common::grid(20, 9, 1.0, |x, _| x == 10).walls().cloned();
    let mut game = game(&Level::from_scene(scene).unwrap(), |_| {});
    look_from(&mut game, vec3(5.0, 5.0, 4.0));
    let places = [vec3(10.5, 5.0, 4.0), vec3(15.0, 5.0, 4.0), vec3(15.0, 0.0, 4.0)];
    assert_eq!(places.map(|at| is_lit(&mut game, at)), [true, true, false]);
}

#[test]
fn the_inner_face_of_a_wall_takes_the_fog_of_the_floor_that_it_stands_on() {
    for level in [house(), house_on_terrain()] {
        let mut game = game(&level, |_| {});
        look_from(&mut game, HALL.with_y(STOREY));
        for (x, z) in [(2.2, 6.0), (2.17, 6.0), (13.8, 10.0), (13.83, 10.0), (12.0, 11.8), (12.0, 11.83)] {
            let [own, above] = [1.5, 2.5].map(|storeys| drawn_sight(&mut game, vec3(x, storeys * STOREY, z)));
            assert!(own > 0.8 && above == 0.0, "{own} and {above} at {x}, {z}");
        }
    }
}

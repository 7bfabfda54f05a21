//! Edits to a level that is only meshes: they touch what is near them, and leave what a new level would be.

use crate::common::{baked, boxes, options, point_in};
use crate::mesh_town::{MANY, SIZE, edit, of_objects, town};
use crate::village::block;
use fogline::bake::bake;
use fogline::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use fogline::level::{Mesh, Object, Rect};
use fogline::rules::{Game, Unit};
use fogline::{Level, Map, Settings, Sight};

const RANGE: f32 = 10.0;

fn reloaded(level: &Level) -> Level {
    Level::from_bytes(&level.to_bytes()).unwrap()
}

fn lit(game: &mut Game) -> Vec<u8> {
    game.update(1.0);
    game.team_sight(0).to_vec()
}

fn game_of(sight: Sight, places: &[Vec2]) -> Game {
    let mut settings = Settings::default();
    (settings.range, settings.resolution) = (RANGE, 256);
    let mut game = Game::new(sight, settings).unwrap();
    (0..).zip(places).for_each(|(id, &at)| game.set_unit(Unit::new(id, 0, at)).unwrap());
    game
}

#[test]
fn every_answer_has_the_bits_of_one_flat_mesh() {
    for saplings in [0, MANY] {
        let (mut sight, mut random) =
            (Sight::live(town(saplings), &Default::default()), fastrand::Rng::with_seed(1));
        for _ in 0..3 {
            (0..15).for_each(|_| edit(&mut sight, &mut random));
            let level = sight.level();
            let flat = Level::from_mesh(level.mesh().unwrap().clone(), level.floor()).unwrap();
            assert_eq!(
                [level.bounds().min.y, level.bounds().max.y],
                [flat.bounds().min.y, flat.bounds().max.y]
            );
            let mut point =
                || point_in(&mut random, Vec2::splat(-6.0), SIZE + 6.0).extend(random.f32() * 5.0).xzy();
            let mut clear = 0;
            for [from, to] in (0..2000).map(|_| [point(), point()]) {
                let ask = |level: &Level| {
                    (
                        level.clear(from, to),
                        level.raycast(from, (to - from).normalize(), 30.0),
                        level.floors(to.xz()),
                    )
                };
                assert_eq!(ask(level), ask(&flat), "from {from} to {to}");
                clear += u32::from(level.clear(from, to));
            }
            assert!((200..1800).contains(&clear), "{clear}");
        }
    }
}

#[test]
fn no_ray_slips_between_floor_tiles_that_are_instances() {
    // Modelled in millimetres and far from the origin, where a model's boxes are finer than the world's floats.
    let corners = [[0.0, 0.0], [0.0, 2048.0], [2048.0, 2048.0], [2048.0, 0.0]].map(|[x, z]| vec3(x, 0.0, z));
    let tile = Object::new("tile", Mesh::new(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap()).unwrap();
    let corner = vec3(4000.0, 1.0, -3000.0);
    let pit = block("pit", corner - Vec3::Y * 9.0, corner + vec3(8.0, -8.0, 8.0));
    let mut sight = Sight::live(of_objects(vec![pit]), &Default::default());
    for index in 0..16 {
        let at = corner + vec3((index % 4) as f32, 0.0, (index / 4) as f32) * 2.0;
        let place = Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(1.0 / 1024.0));
        sight.add_object(tile.instance(&format!("tile {index}"), place).unwrap()).unwrap();
    }
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let seam = corner + vec3(2.0 * random.u8(1..4) as f32, 0.0, 1.0 + 6.0 * random.f32());
        let up = vec3(random.f32() - 0.5, 1.0, random.f32() - 0.5) * vec3(random.u8(..2).into(), 1.0, 1.0);
        assert!(!sight.clear(seam + up, seam - up) && sight.level().ground(seam.xz()) == Some(1.0), "{seam}");
    }
}

#[test]
fn any_edits_and_their_rebake_equal_a_fresh_bake() {
    for (cell_size, seed) in [(0.6, 3), (1.5, 4)] {
        let mut options = options(cell_size, RANGE);
        options.directions = 24;
        let (mut sight, mut random) =
            (Sight::new(bake(&town(0), &options).unwrap()), fastrand::Rng::with_seed(seed));
        for round in 0..4 {
            edit(&mut sight, &mut random);
            sight.rebake(2).unwrap();
            edit(&mut sight, &mut random);
            if round == 3 {
                sight.add_object(block("mast", vec3(9.0, 0.0, 9.0), vec3(11.0, 90.0, 11.0))).unwrap();
            }
            sight.rebake(u32::MAX).unwrap();
            let files = |map: Map| map.files().collect::<Vec<_>>();
            let fresh = bake(&reloaded(sight.level()), &options).unwrap();
            assert!(files(sight.edited_map().unwrap()) == files(fresh), "in round {round}");
        }
    }
}

#[test]
fn the_first_crate_on_a_plain_mesh_changes_only_what_is_near_it() {
    let floor = boxes(&[(Vec3::NEG_Y, vec3(96.0, 0.0, 32.0))], false);
    let version = |level: &Level| level.to_bytes()[4];
    assert_eq!((version(&floor), floor.objects().len()), (1, 0));
    let mut sight = baked(&floor, 1.0, RANGE);
    sight.add_object(block("crate", vec3(39.0, 0.0, 9.0), vec3(41.0, 2.0, 11.0))).unwrap();
    let areas = sight.level().edits_since(&floor);
    let is_near = |area: &Rect| [area.min, area.max].iter().all(|at| at.distance(vec2(40.0, 10.0)) < 2.0);
    assert!(!areas.is_empty() && areas.iter().all(is_near), "{areas:?}");
    assert_eq!((sight.rebake(0).unwrap(), version(sight.level())), (6, 2));
    assert_eq!(
        (floor.ground(vec2(40.0, 10.0)), sight.level().ground(vec2(40.0, 10.0))),
        (Some(0.0), Some(2.0))
    );
}

#[test]
fn fog_that_is_kept_through_edits_and_a_breach_is_that_of_a_new_game() {
    let mut random = fastrand::Rng::with_seed(5);
    let places: Vec<_> = (0..14).map(|_| point_in(&mut random, Vec2::ONE, SIZE - 1.0)).collect();
    let live = |level: Level| Sight::live(level, &options(1.0, RANGE));
    let (mut game, breach) =
        (game_of(live(town(0)), &places), Rect { min: vec2(20.0, 10.0), max: vec2(30.0, 30.0) });
    game.add_breach(breach).unwrap();
    let mut before = lit(&mut game);
    for step in 0..8 {
        let at = (places[step] + 1.5).extend(0.0).xzy();
        game.add_object(block(&format!("thing {}", step % 3), at, at + vec3(3.0, 2.5, 1.0))).unwrap();
        game.move_object(&format!("thing {}", 4 + step), Affine3A::from_translation(Vec3::X)).unwrap();
        let mut fresh = game_of(live(reloaded(game.sight().level())), &places);
        fresh.add_breach(breach).unwrap();
        let kept = lit(&mut game);
        assert!(kept == lit(&mut fresh) && kept != before, "in step {step}");
        before = kept;
    }
}

#[test]
fn a_door_shuts_off_a_hall_of_any_size_and_opens_it_again() {
    let wall = |name: &str, from: f32, to: f32| block(name, vec3(from, 0.0, 6.0), vec3(to, 3.0, 6.05));
    let ground = block("ground", Vec3::NEG_Y, vec3(160.0, 0.0, 14.0));
    let level = of_objects(vec![ground, wall("west", 0.0, 4.0), wall("east", 6.0, 160.0)]);
    let mut game = game_of(baked(&level, 2.0, RANGE), &[vec2(5.0, 5.0), vec2(150.3, 5.8)]);
    let layout = game.layout();
    let is_lit_inside = |game: &mut Game| {
        let inside = |&(index, _): &(u32, u8)| layout.center(0, index / layout.width).y > 6.05;
        (0..).zip(lit(game)).filter(inside).any(|(_, sight)| sight > 0)
    };
    assert!(is_lit_inside(&mut game));
    for _ in 0..2 {
        game.add_object(wall("door", 4.0, 6.0)).unwrap();
        for tiles in [0, u32::MAX] {
            game.rebake(tiles).unwrap();
            assert!(!is_lit_inside(&mut game));
        }
        game.remove_object("door").unwrap();
        assert!(is_lit_inside(&mut game));
    }
}

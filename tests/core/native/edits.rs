//! Edits to a level, and the rebake after them.

use crate::common::{baked, grid, options, point_in};
use crate::village::{SIZE, block, meadow, raised, village};
use fogline::bake::{Baker, bake};
use fogline::glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use fogline::level::{Blocker, Rect, Scene, TerrainPatch};
use fogline::sight::Source;
use fogline::{Level, Map, Sight, Viewer};

const RANGE: f32 = 10.0;

fn assert_equals_a_fresh_bake(sight: &Sight) {
    let level = Level::from_bytes(&sight.level().to_bytes()).unwrap();
    let fresh = bake(&level, &sight.map().unwrap().manifest().options).unwrap();
    let files = |map: &Map| map.files().collect::<Vec<_>>();
    assert!(files(&sight.edited_map().unwrap()) == files(&fresh));
}

fn walled_meadow() -> Level {
    let walls = grid(48, 32, 2.0, |x, z| (x * 5 + z * 11) % 37 == 0);
    Level::from_terrain(meadow().heightfield().unwrap().clone(), walls.walls().unwrap().clone()).unwrap()
}

fn yard() -> Level {
    let mut scene = Scene::default();
    scene.objects = vec![
        block("ground", Vec3::NEG_Y, vec3(60.0, 0.0, 20.0)),
        block("tower", vec3(50.0, 0.0, 5.0), vec3(54.0, 6.0, 9.0)),
        block("shed", vec3(8.0, 0.0, 8.0), vec3(10.0, 3.0, 12.0)),
    ];
    Level::from_scene(scene).unwrap()
}

#[test]
fn a_mound_hides_at_once_and_a_rebake_mends_only_the_tiles_near_it() {
    let mut sight = baked(&meadow(), 1.0, RANGE);
    let (near, far) = (Viewer::new(vec2(18.0, 23.0), RANGE), Viewer::new(vec2(80.0, 23.0), RANGE));
    let (before, target) = (sight.clone(), vec2(27.0, 23.0));
    sight.set_terrain(&raised(sight.level(), [21, 21], 4, 5.0)).unwrap();
    let state =
        |sight: &Sight| (sight.can_see(&near, target), [near, far].map(|it| sight.observer(&it).source()));
    assert_eq!(state(&sight), (false, [Source::Live, Source::Baked]));
    assert_eq!([0, 4, 4, 4].map(|tiles| sight.rebake(tiles).unwrap()), [9, 5, 1, 0]);
    assert_eq!(state(&sight), (false, [Source::Baked; 2]));
    assert_eq!(state(&before), (true, [Source::Baked; 2]), "a clone does not follow");
}

#[test]
fn any_edits_and_their_rebake_equal_a_fresh_bake() {
    for (level, seed) in [village(), walled_meadow()].into_iter().zip(1..) {
        let mut options = options(2.0, RANGE);
        options.directions = 40;
        let (mut sight, mut random) =
            (Sight::new(bake(&level, &options).unwrap()), fastrand::Rng::with_seed(seed));
        let mut versions = Vec::new();
        for step in 0..24 {
            let at = point_in(&mut random, Vec2::ZERO, SIZE - 8.0);
            match random.u8(..5) {
                0 => sight
                    .add_object(block(
                        &format!("hut {}", step % 3),
                        at.extend(at.y).with_y(-3.0),
                        vec3(at.x + 2.0, 5.0, at.y + 2.0),
                    ))
                    .unwrap(),
                1 => drop(sight.remove_object(&format!("fir {}", 6 + step)).unwrap()),
                2 => drop(sight.rebake(2).unwrap()),
                _ => sight
                    .set_terrain(&raised(sight.level(), at.as_uvec2().into(), 7, random.f32() * 6.0 - 3.0))
                    .unwrap(),
            }
            versions.extend((step % 5 == 0).then(|| (sight.level().clone(), sight.level().to_bytes())));
        }
        assert_equals_a_fresh_bake(&sight);
        assert!(
            versions.iter().all(|(level, bytes)| level.to_bytes() == *bytes),
            "an earlier version changed"
        );
        let fresh = Level::from_bytes(&sight.level().to_bytes()).unwrap();
        for at in (0..500).map(|_| point_in(&mut random, Vec2::ZERO, SIZE)) {
            assert_eq!(sight.level().surface(at), fresh.surface(at));
        }
    }
}

#[test]
fn objects_that_are_the_ground_can_be_edited_too() {
    let mut sight = baked(&yard(), 1.0, RANGE);
    let sees = |sight: &Sight| sight.can_see(&Viewer::new(vec2(5.0, 10.0), RANGE), vec2(13.0, 10.0));
    assert!(!sees(&sight));
    assert!(sight.move_object("shed", Affine3A::from_translation(Vec3::Z * 5.0)).unwrap());
    assert!(sees(&sight));
    assert_eq!(sight.level().ground(vec2(9.0, 15.0)), Some(3.0));
    assert!((1..8).contains(&sight.rebake(0).unwrap()));
    assert_equals_a_fresh_bake(&sight);
    assert!(sight.remove_object("tower").unwrap() && sight.remove_object("shed").unwrap());
    assert_equals_a_fresh_bake(&sight);
    assert!(sight.remove_object("ground").unwrap_err().to_string().contains("leave no ground"));
}

#[test]
fn a_name_stands_for_all_objects_that_have_it_or_are_part_of_it() {
    let part = |name: &str, x: f32| block(name, vec3(x, 0.0, 0.0), vec3(x + 1.0, 9.0, 1.0));
    let objects = vec![
        part("wall", 1.0).within(["inn".into()].into()),
        part("wall", 3.0),
        part("inn", 5.0),
        part("", 7.0),
    ];
    let mut sight = Sight::live(crate::village::on(&meadow(), objects), &Default::default());
    let left = |sight: &Sight| sight.level().objects().iter().map(|it| it.bounds().min.x).collect::<Vec<_>>();
    assert_eq!(
        ["", "barn", "inn", "inn"].map(|name| sight.remove_object(name).unwrap()),
        [false, false, true, false]
    );
    assert_eq!(left(&sight), [3.0, 7.0]);
    sight.add_object(part("wall", 11.0)).unwrap();
    assert_eq!(left(&sight), [7.0, 11.0]);
    assert!(sight.add_object(part("", 1.0)).unwrap_err().to_string().contains("needs a name"));
}

#[test]
fn blockers_settle_and_breaches_stay_through_edits() {
    let (mut sight, at) = (Sight::live(walled_meadow(), &Default::default()), vec2(1.0, 1.0));
    sight.set_blockers(vec![Blocker::new(1, vec2(4.0, 4.0), Vec3::ONE)]).unwrap();
    sight.set_breaches(&[Rect { min: at - 1.0, max: at + 1.0 }]).unwrap();
    let top = sight.placed_blockers()[0].top;
    sight.set_terrain(&raised(sight.level(), [0, 0], 8, 2.0)).unwrap();
    sight.add_object(block("post", vec3(0.5, 0.0, 0.5), vec3(1.5, 9.0, 1.5))).unwrap();
    assert!((sight.placed_blockers()[0].top - top - 2.0).abs() < 1e-4);
    assert!(sight.level().wall_top(0, 0).is_none() && sight.clear(vec3(0.1, 8.0, 1.0), vec3(3.0, 8.0, 1.0)));
    sight.set_breaches(&[]).unwrap();
    assert_eq!(sight.level().wall_top(0, 0), meadow().ground(at).map(|y| y + 2.0 + 3.0));
}

#[test]
fn a_tile_that_was_baked_before_a_later_edit_is_not_used() {
    let mut sight = baked(&meadow(), 4.0, RANGE);
    let bake_one = |sight: &Sight| {
        let (index, stamp) = sight.outdated_tiles()[0];
        let level = Level::from_bytes(&sight.level().to_bytes()).unwrap();
        (index, stamp, Baker::after_edits(&level, sight.map().unwrap().manifest()).unwrap().tile(index))
    };
    sight.set_terrain(&raised(sight.level(), [5, 5], 4, 1.0)).unwrap();
    let early = bake_one(&sight);
    sight.set_terrain(&raised(sight.level(), [9, 5], 4, 1.0)).unwrap();
    let late = bake_one(&sight);
    assert_eq!(
        [early, late].map(|(index, stamp, file)| sight.insert_rebaked(index, stamp, file).unwrap()),
        [false, true]
    );
    assert_equals_a_fresh_bake(&sight);
}

#[test]
fn a_bad_patch_is_refused_with_its_cause_and_changes_nothing() {
    let mut sight = Sight::live(meadow(), &Default::default());
    let before = sight.level().clone();
    for (patch, cause) in [
        (TerrainPatch::new(96, 0, 2, 1, vec![0.0; 2]), "leaves the terrain's 97 × 65"),
        (TerrainPatch::new(u32::MAX, 0, 2, 1, vec![0.0; 2]), "leaves the terrain"),
        (TerrainPatch::new(0, 0, 2, 2, vec![0.0; 3]), "given 3 heights"),
        (TerrainPatch::new(0, 0, 0, 2, Vec::new()), "empty"),
        (TerrainPatch::new(0, 0, 1, 1, vec![f32::INFINITY]), "over the limit"),
    ] {
        let refusal = sight.set_terrain(&patch).unwrap_err().to_string();
        assert!(refusal.contains(cause) && sight.level().is_same(&before), "{refusal}");
    }
    let refusal =
        Sight::live(yard(), &Default::default()).set_terrain(&TerrainPatch::new(0, 0, 1, 1, vec![0.0]));
    assert!(refusal.unwrap_err().to_string().contains("no terrain"));
}

//! Levels of several parts, and their files.

use crate::common::{baked, grid, point_in};
use crate::village::{SIZE, block, fir, meadow, on, standing_at, village};
use fogline::glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use fogline::level::{Object, Rect, Scene};
use fogline::{Level, Viewer};

#[test]
fn rays_through_instances_agree_with_those_through_one_mesh() {
    let (level, mut random) = (village(), fastrand::Rng::with_seed(1));
    let flat =
        on(&meadow(), level.objects().iter().map(|it| Object::new("", it.to_mesh()).unwrap()).collect());
    let mut scene = Scene::default();
    scene.objects = level.objects().into_iter().cloned().collect();
    let (mesh, ground) = (Level::from_scene(scene).unwrap(), meadow());
    let mut blocked = 0;
    for _ in 0..4000 {
        let [from, to] = [(); 2].map(|()| {
            let at = point_in(&mut random, Vec2::ZERO, SIZE);
            vec3(at.x, ground.ground(at).unwrap() + 1.0 + 6.0 * random.f32(), at.y)
        });
        let expected = mesh.clear(from, to) && ground.clear(from, to);
        assert_eq!([level.clear(from, to), flat.clear(from, to)], [expected; 2], "from {from} to {to}");
        let hit = level.raycast(from, (to - from).normalize(), from.distance(to));
        assert_eq!(hit.is_none(), expected);
        blocked += u32::from(!mesh.clear(from, to));
    }
    assert!(blocked > 1000);
}

#[test]
fn units_stand_on_the_terrain_among_objects_and_walls_that_cover_part_of_it() {
    let (ground, at) = (meadow(), vec2(60.0, 40.0));
    let mut scene = Scene::default();
    (scene.terrain, scene.walls) =
        (ground.heightfield().cloned(), grid(8, 8, 2.0, |x, _| x == 7).walls().cloned());
    scene.objects = vec![fir().instance("fir", standing_at(&ground, at, 0.0, 1.0)).unwrap()];
    let sight = baked(&Level::from_scene(scene).unwrap(), 2.0, 12.0);
    assert_eq!(sight.level().ground(at + 1.0), ground.ground(at + 1.0));
    let sees = |from: Vec2, step: Vec2| sight.can_see(&Viewer::new(from, 12.0), from + step);
    assert_eq!([0.0, 2.0].map(|aside| sees(at - vec2(2.0, aside), vec2(4.0, 0.0))), [false, true]);
    assert_eq!([8.0, 20.0].map(|z| sees(vec2(13.0, z), vec2(4.0, 0.0))), [false, true]);
}

#[test]
fn a_breach_fells_an_object_and_leaves_the_terrain() {
    let (ground, at) = (meadow(), vec2(60.0, 40.0));
    let level = on(&ground, vec![fir().instance("fir", standing_at(&ground, at, 0.0, 1.0)).unwrap()]);
    let mut sight = baked(&level, 2.0, 12.0);
    sight.set_breaches(&[Rect { min: at - 9.0, max: at + 9.0 }]).unwrap();
    assert!(sight.can_see(&Viewer::new(at - Vec2::X * 2.0, 12.0), at + Vec2::X * 2.0));
    assert_eq!(sight.level().ground(at), ground.ground(at));
    assert_eq!(sight.observer(&Viewer::new(at, 12.0)).source(), fogline::sight::Source::Baked);
    assert!(!sight.level().clear(vec3(at.x, 9.0, at.y), vec3(at.x, -9.0, at.y)));
}

#[test]
fn instances_stay_instances_in_the_file() {
    let level = village();
    let back = Level::from_bytes(&level.to_bytes()).unwrap();
    assert_eq!((back.objects(), back.heightfield()), (level.objects(), level.heightfield()));
    let models: std::collections::BTreeSet<_> = back.objects().iter().map(|it| it.model_id()).collect();
    assert_eq!(models.len(), 3);
    assert!(level.to_bytes().len() - meadow().to_bytes().len() < 56 * 64);
}

/// What the fixtures of version 2 hold: objects on terrain and walls, and objects alone.
fn second_version() -> [Level; 2] {
    let shed = block("shed", Vec3::ZERO, vec3(1.0, 2.0, 1.0));
    let other = shed.instance("höfn", Affine3A::from_translation(Vec3::X * 2.0)).unwrap();
    let mut scene = Scene::default();
    scene.objects = vec![shed, other.within(["yard".into()].into())];
    scene.floor.lowest = true;
    let alone = Level::from_scene(scene.clone()).unwrap();
    scene.terrain =
        crate::common::terrain(Vec2::ZERO, Vec2::splat(4.0), 2.0, |at| at.x / 8.0).heightfield().cloned();
    scene.walls = grid(2, 2, 2.0, |x, z| x < z).walls().cloned();
    [Level::from_scene(scene).unwrap(), alone]
}

#[test]
fn version_2_levels_open_whole() {
    for (name, expected) in ["level-v2-scene.bin", "level-v2-objects.bin"].into_iter().zip(second_version()) {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
        let level = Level::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        assert_eq!(
            (level.heightfield(), level.walls(), level.mesh(), level.objects(), level.floor()),
            (expected.heightfield(), expected.walls(), expected.mesh(), expected.objects(), expected.floor())
        );
        assert_eq!(level.objects_named("yard").iter().map(|it| it.name()).collect::<Vec<_>>(), ["höfn"]);
    }
}

#[test]
fn damage_under_a_good_checksum_never_panics() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(2), 0);
    for bytes in second_version().map(|level| level.to_bytes()).iter().cycle().take(2000) {
        let mut bytes = bytes.clone();
        let at = random.usize(16..bytes.len());
        bytes[at] = random.u8(..);
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        refused += u32::from(Level::from_bytes(&bytes).is_err());
    }
    assert!(refused > 500);
}

#[test]
fn what_is_no_object_is_refused_by_name_and_a_flattened_one_still_blocks() {
    let shed = block("", Vec3::ZERO, Vec3::ONE);
    for (scale, cause) in [(f32::NAN, "not all numbers"), (1e7, "over the limit")] {
        let refusal =
            shed.instance("shed", Affine3A::from_scale(Vec3::splat(scale))).unwrap_err().to_string();
        assert!(refusal.contains("\"shed\"") && refusal.contains(cause), "{refusal}");
    }
    assert!(Level::from_scene(Scene::default()).unwrap_err().to_string().contains("none were given"));
    let sheet = Affine3A::from_translation(vec3(5.0, 0.0, 0.0)) * Affine3A::from_scale(vec3(0.0, 9.0, 9.0));
    let level = on(&meadow(), vec![shed.instance("sheet", sheet).unwrap()]);
    assert!(!level.clear(vec3(4.0, 5.0, 4.0), vec3(6.0, 5.0, 4.0)));
}

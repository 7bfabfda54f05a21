//! Fog on every floor of a level with storeys: with compute, and as on WebGL2.

use crate::game::play;
use crate::projection::{GROUND, Stage};
use crate::rig::Rig;
use crate::storeys::{BALCONY, BRIDGE, HALL, RAMP, SEALED, STOREY, house, house_on_terrain, solid};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, camera::rh, vec3};
use fogline::level::Object;
use fogline::rules::{Game, Unit};
use fogline::settings::{Color, Look};
use fogline::{Level, Sight, Viewer, wgpu};

/// Over `HALL`.
const UPSTAIRS: Vec3 = vec3(HALL.x, STOREY, HALL.z);
const ATTIC: Vec3 = vec3(HALL.x, 2.0 * STOREY, HALL.z);

fn live(level: Level) -> Sight {
    Sight::live(level, &Default::default())
}

pub fn standing_at(feet: Vec3, range: f32) -> Viewer {
    let mut viewer = Viewer::new(feet.xz(), range);
    viewer.elevation = Some(feet.y);
    viewer
}

/// Places a quarter of a metre apart at the height of `min`.
fn patch(min: Vec3, size: Vec2) -> Vec<Vec3> {
    let count = (size * 4.0).as_uvec2();
    (0..count.x * count.y)
        .map(|at| min + vec3((at % count.x) as f32, 0.0, (at / count.x) as f32) / 4.0)
        .collect()
}

async fn explored(rig: &mut Rig, places: &[Vec3]) -> Vec<bool> {
    rig.sample_at(places).await.iter().map(|sample| sample.explored > 0.5).collect()
}

async fn webgl(rig: &Rig) -> Rig {
    let mut plain = Rig::new(wgpu::Limits::downlevel_webgl2_defaults(), false).await.unwrap();
    plain.settings = rig.settings.clone();
    plain
}

async fn keeps_floors_apart(rig: &mut Rig, sight: &Sight) {
    (rig.settings.sigma, rig.settings.offset) = (0.6, 0.5);
    for x in [7.0, 9.0, 11.0] {
        rig.show(sight, &[standing_at(UPSTAIRS.with_x(x), 6.0)]);
    }
    let room = |y| patch(vec3(7.5, y, 6.5), Vec2::splat(3.0));
    let here = rig.sample_at(&room(STOREY)).await;
    assert!(here.iter().all(|fog| fog.sight == 1.0 && fog.explored == 1.0 && fog.blurred > 0.9));
    for y in [0.0, 2.0 * STOREY, 3.0 * STOREY] {
        assert!(rig.sample_at(&room(y)).await.iter().all(|fog| *fog == Default::default()), "at {y} m");
    }
    assert_eq!(explored(rig, &[SEALED]).await, [false]);

    // From the balcony one sees the yard, and not what is under one's feet.
    rig.show(sight, &[standing_at(BALCONY, 20.0)]);
    let places = [BALCONY, vec3(22.0, 0.0, 7.0), BALCONY.with_y(0.0), vec3(28.0, STOREY, 18.0)];
    assert_eq!(explored(rig, &places).await, [true, true, false, true]);
}

/// All of the way up the ramp and over the bridge is in sight, so neither a seam nor the void beside it may dim it.
async fn shows_no_seam(rig: &mut Rig, sight: &Sight) {
    let way = |x: f32, aside: f32| vec3(x, (STOREY * (x - RAMP.x) / 8.0).clamp(0.0, STOREY), RAMP.z + aside);
    rig.show(sight, &[18.0, 24.0, 32.0].map(|x| standing_at(way(x, 0.0), 20.0)));
    let middle = (0..200).map(|step| way(16.0 + step as f32 / 10.0, 0.0));
    let places: Vec<_> = middle.chain([-1.9, 1.9].map(|aside| way(BRIDGE.x, aside))).collect();
    for (fog, place) in rig.sample_at(&places).await.iter().zip(places) {
        assert!(fog.blurred > 0.95, "{fog:?} at {place}");
    }
    assert_eq!(rig.sample_at(&[BRIDGE.with_y(0.0)]).await[0].sight, 0.0);
}

/// The middle pixel of a picture that is taken from `eye` towards `target`.
async fn pixel(rig: &mut Rig, level: &Level, eye: Vec3, target: Vec3) -> [u8; 4] {
    let camera =
        rh::proj::directx::perspective(0.2, 1.0, 0.2, 60.0) * rh::view::look_at_mat4(eye, target, Vec3::Y);
    let pixels = Stage::new(rig).project_level(rig, camera, level).await;
    pixels[pixels.len() / 2 + pixels.len().isqrt() / 2]
}

async fn projects_each_floor(rig: &mut Rig, sight: &Sight, looks: &[Look]) {
    (rig.settings.unexplored_strength, rig.settings.unexplored_color) = (1.0, Color([0; 3]));
    (rig.settings.sigma, rig.settings.memory, rig.settings.fog_strength) = (0.2, false, 1.0);
    rig.settings.fog_color = Color([0; 3]);
    // A floor, a ceiling and a wall's inner face.
    let surfaces = [vec3(1.0, 0.0, 0.0), vec3(1.0, STOREY - 0.2, 0.0), vec3(4.8, 1.0, 2.0)];
    for &look in looks {
        rig.settings.look = look;
        rig.show(sight, &[standing_at(UPSTAIRS, 8.0)]);
        for (floor, surface) in
            [HALL, UPSTAIRS, ATTIC].into_iter().flat_map(|floor| surfaces.map(|it| (floor, it)))
        {
            let color = pixel(rig, sight.level(), floor + 1.5 * Vec3::Y, floor + surface).await;
            assert!(
                if floor == UPSTAIRS { color[0] > 190 } else { color[0] < 40 },
                "{look:?}: {color:?}, {floor}, {surface}"
            );
        }
    }
    // The other side of that wall is lit from the yard alone.
    let (yard, facade) = (vec3(19.0, 0.0, 10.5), vec3(14.0, STOREY + 1.0, 10.5));
    rig.settings.look = Look::Darken;
    rig.show(sight, &[standing_at(UPSTAIRS, 8.0)]);
    assert!(pixel(rig, sight.level(), yard + Vec3::Y, facade).await[0] < 40);
    rig.show(sight, &[standing_at(yard, 8.0)]);
    assert!(pixel(rig, sight.level(), yard + Vec3::Y, facade).await[0] > GROUND[0] / 2);
}

fn platform() -> Object {
    Object::new("platform", solid(&[(vec3(20.0, 4.0, 1.0), vec3(39.0, 4.2, 13.0))])).unwrap()
}

async fn follows_a_game(rig: &mut Rig) {
    let mut game = Game::new(live(house()), rig.settings.clone()).unwrap();
    let unit = |id, team, feet: Vec3| {
        let mut unit = Unit::new(id, team, feet.xz());
        unit.elevation = Some(feet.y);
        unit
    };
    game.set_units(&[unit(1, 0, UPSTAIRS), unit(2, 1, HALL), unit(3, 1, UPSTAIRS + Vec3::X)]).unwrap();
    play(rig, &mut game).await;
    assert_eq!(game.visible_units(0), [3]);
    game.move_unit_at(1, ATTIC, 0.0).unwrap();
    play(rig, &mut game).await;
    let layout = game.layout();
    game.add_object(platform()).unwrap();
    play(rig, &mut game).await;
    assert!(game.layout() != layout && game.layout() == rig.layout());
    let places = [HALL, UPSTAIRS, ATTIC];
    assert_eq!(places.map(|feet| game.is_explored_at(0, feet)), [false, true, true]);
    assert_eq!(explored(rig, &places).await, [false, true, true]);
}

gpu_tests! {
    async fn exploring_upstairs_explores_no_other_floor_and_a_ramp_shows_no_seam(rig) {
        let mut plain = webgl(rig).await;
        for sight in [house(), house_on_terrain()].map(live) {
            for rig in [&mut *rig, &mut plain] {
                keeps_floors_apart(rig, &sight).await;
                shows_no_seam(rig, &sight).await;
            }
        }
    }

    async fn every_surface_is_projected_with_the_fog_of_the_floor_that_it_faces(rig) {
        let sight = live(house());
        projects_each_floor(&mut webgl(rig).await, &sight, &[Look::Darken]).await;
        projects_each_floor(rig, &sight, &[Look::Darken, Look::Desaturate, Look::Cloud, Look::Outline]).await;
    }

    async fn explored_floors_outlast_another_resolution_blur_or_floor_and_load_from_any(rig) {
        let (mut sight, places) = (live(house()), [HALL, UPSTAIRS, ATTIC, SEALED, BRIDGE]);
        let expected = [false, true, false, false, false];
        rig.show(&sight, &[standing_at(UPSTAIRS, 8.0)]);
        let (saved, mut layouts) = (rig.settle().await[0].take().unwrap(), vec![rig.layout()]);
        for change in 0..3 {
            match change {
                0 => rig.settings.resolution = 181,
                1 => rig.settings.sigma = 4.0,
                _ => sight.add_object(platform()).unwrap(),
            }
            rig.show(&sight, &[]);
            assert!(!layouts.contains(&rig.layout()) && rig.fog.textures().unwrap().floors.is_some());
            layouts.push(rig.layout());
            assert_eq!(explored(rig, &places).await, expected, "after change {change}");
        }
        rig.fog.load_explored(0, layouts[0], &saved).unwrap();
        rig.show(&live(house()), &[]);
        assert_eq!(explored(rig, &places).await, expected);
    }

    async fn a_game_and_its_fog_agree_on_floors_through_an_edit(rig) {
        follows_a_game(&mut webgl(rig).await).await;
        follows_a_game(rig).await;
    }
}

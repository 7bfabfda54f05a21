//! Fog on every floor of a level with storeys: with compute, and as on WebGL2.

use crate::common::{baked, point_in};
use crate::game::play;
use crate::projection::{GROUND, Stage};
use crate::rig::Rig;
use crate::scenes::{self, methods};
use crate::storeys::*;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, camera::rh, vec3};
use fogline::level::{Blocker, Object, Walls};
use fogline::rules::{Game, Unit};
use fogline::settings::{Color, Look};
use fogline::sight::Probe;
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
    let places = [BALCONY, vec3(22.0, 0.0, 7.0), vec3(14.6, 0.0, 7.0), vec3(28.0, STOREY, 18.0)];
    assert_eq!(explored(rig, &places).await, [true, true, false, true]);
}

/// All of the way up the ramp and over the bridge is in sight, so neither a seam nor the void beside it may dim it.
async fn shows_no_seam(rig: &mut Rig, sight: &Sight) {
    let way = |x: f32, aside: f32| vec3(x, (STOREY * (x - RAMP.x) / 8.0).clamp(0.0, STOREY), RAMP.z + aside);
    rig.show(sight, &[18.0, 24.0, 32.0].map(|x| standing_at(way(x, 0.0), 20.0)));
    let middle = (0..200).map(|step| way(16.0 + step as f32 / 10.0, 0.0));
    let places: Vec<_> = middle.chain([-1.9, 1.9].map(|aside| way(BRIDGE.x, aside))).collect();
    for (fog, place) in rig.sample_at(&places).await.iter().zip(places) {
        assert!(fog.blurred > 0.9, "{fog:?} at {place}");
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
        // Cloud lets a fifth through where it is thinnest, and earlier tests have let it drift for any time.
        let in_fog = if look == Look::Cloud { GROUND[0] / 5 } else { 1 };
        rig.show(sight, &[standing_at(UPSTAIRS, 8.0)]);
        for (floor, surface) in
            [HALL, UPSTAIRS, ATTIC].into_iter().flat_map(|floor| surfaces.map(|it| (floor, it)))
        {
            let color = pixel(rig, sight.level(), floor + 1.5 * Vec3::Y, floor + surface).await;
            assert!(
                if floor == UPSTAIRS { color[0] > 190 } else { color[0] <= in_fog },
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

pub fn probe_at(feet: Vec3) -> Probe {
    let mut probe = Probe::new(0, feet.xz());
    probe.elevation = Some(feet.y);
    probe
}

/// How drawn sight and the readback differ from exact rays, summed over viewers.
#[derive(Debug, Default)]
pub struct Tally {
    pub seen: u32,
    pub misdrawn: u32,
    pub misread: u32,
    /// The hidden places that are a storey away from their viewer, and those of them that are lit.
    pub hidden_elsewhere: u32,
    pub lit_elsewhere: u32,
}

impl Tally {
    pub async fn add(&mut self, rig: &mut Rig, sight: &Sight, viewer: Viewer, places: &[Vec3]) {
        let probes: Vec<_> = places.iter().copied().map(probe_at).collect();
        let read = rig.ask_about(sight, &[viewer], &probes).await;
        for ((&place, fog), teams) in places.iter().zip(rig.sample_at(places).await).zip(read) {
            let (is_seen, is_lit) = (sight.exact_at(&viewer, place), fog.sight > 0.5);
            let is_elsewhere =
                !is_seen && viewer.elevation.is_some_and(|y| (y - place.y).abs() > STOREY / 2.0);
            self.seen += u32::from(is_seen);
            self.misdrawn += u32::from(is_lit != is_seen);
            self.misread += u32::from((teams != 0) != is_seen);
            self.hidden_elsewhere += u32::from(is_elsewhere);
            self.lit_elsewhere += u32::from(is_elsewhere && is_lit);
        }
    }

    /// `misdrawn` is the share of what is seen that may be drawn wrongly.
    pub fn assert_within(&self, misdrawn: f32, what: &str) {
        println!("{what}: {self:?}");
        assert!(self.seen > 500 && self.misdrawn as f32 <= misdrawn * self.seen as f32, "{what}: {self:?}");
        assert!(self.misread * 250 <= self.seen, "{what}: {self:?}");
    }

    pub fn keeps_floors_apart(&self) -> bool {
        self.lit_elsewhere * 100 <= self.hidden_elsewhere
    }
}

/// The house and the bridge as objects on a grid, whose one wall hides part of the bridge from the house.
fn house_on_grid() -> Level {
    let mut scene = all_floors(house_on_terrain().objects().into_iter().cloned().collect());
    let heights =
        (0..40 * 24).map(|at| if at / 40 == 14 && (20..28).contains(&(at % 40)) { 6.0 } else { 0.0 });
    scene.walls = Some(Walls::new(40, 24, heights.collect(), Vec3::ZERO, Vec2::ONE).unwrap());
    Level::from_scene(scene).unwrap()
}

/// The same on terrain, with a ridge in that wall's place.
fn house_by_a_ridge() -> Level {
    let mut scene = all_floors(house_on_terrain().objects().into_iter().cloned().collect());
    let ridge = |at: Vec2| if at.y == 14.0 && (20.0..28.0).contains(&at.x) { 6.0 } else { 0.0 };
    scene.terrain = crate::common::terrain(Vec2::ZERO, SIZE, 1.0, ridge).heightfield().cloned();
    Level::from_scene(scene).unwrap()
}

fn hovering(center: Vec3, size: Vec3) -> Blocker {
    let mut blocker = Blocker::new(0, center.xz(), size);
    blocker.elevation = Some(center.y);
    blocker
}

gpu_tests! {
    async fn every_floor_is_drawn_and_read_back_as_exact_rays_see_it(rig) {
        let mut random = fastrand::Rng::with_seed(1);
        let [mesh, _, traced] = methods(&baked(&house(), 1.0, 30.0));
        let sights = [("mesh", mesh), ("traced", traced), ("terrain", live(house_by_a_ridge())), ("grid", live(house_on_grid()))];
        // A browser takes long to compile the passes for each kind of level.
        for (name, mut sight) in sights.into_iter().take(if cfg!(target_arch = "wasm32") { 1 } else { 4 }) {
            sight.set_blockers(vec![hovering(BRIDGE - Vec3::X, vec3(0.5, 2.5, 2.0))]).unwrap();
            let places: Vec<_> = (0..1500).map(|_| on_a_floor(&mut random, sight.level(), 4)).collect();
            let mut tally = Tally::default();
            for feet in [HALL, UPSTAIRS, ATTIC, BALCONY, BRIDGE, BRIDGE.with_y(0.0), vec3(6.25, 1.6, 2.8), vec3(20.0, 12.0, 9.0)] {
                tally.add(rig, &sight, standing_at(feet, 30.0), &places).await;
            }
            tally.assert_within(0.06, name);
            assert!(tally.keeps_floors_apart(), "{name}");

            // Neither the offset nor a sweep's first step may reach through the floor under a viewer.
            rig.settings.offset = 0.5;
            for feet in [BALCONY - 0.5 * Vec3::X, BRIDGE] {
                rig.show(&sight, &[standing_at(feet, 30.0)]);
                let beneath = patch(feet.with_y(0.0) - vec3(0.5, 0.0, 0.5), Vec2::ONE);
                assert!(rig.sample_at(&beneath).await.iter().all(|fog| fog.sight == 0.0), "{name}: under {feet}");
            }
            rig.settings.offset = 0.0;
        }
    }

    async fn viewers_that_come_go_and_change_floors_leave_the_fog_of_a_fresh_start(rig) {
        let (sight, mut random) = (live(house()), fastrand::Rng::with_seed(2));
        let mut viewers = Vec::new();
        for step in 0..24 {
            let viewer = standing_at(on_a_floor(&mut random, sight.level(), 4), 2.0 + 10.0 * random.f32());
            match step % 4 {
                0 | 1 => viewers.push(viewer),
                2 => *random.choice(&mut viewers).unwrap() = viewer,
                _ => drop(viewers.swap_remove(random.usize(..viewers.len()))),
            }
            rig.show(&sight, &viewers);
        }
        let places: Vec<_> = (0..4000).map(|_| on_a_floor(&mut random, sight.level(), 4)).collect();
        let lit = async |rig: &mut Rig| rig.sample_at(&places).await.iter().map(|fog| fog.sight > 0.5).collect::<Vec<_>>();
        let followed = lit(rig).await;
        assert_eq!(rig.fog.stats().live, viewers.len());
        rig.show(&live(house()), &viewers);
        assert!(followed.contains(&true) && followed == lit(rig).await);
    }

    async fn a_threshold_is_held_against_the_fog_of_a_probes_own_floor(rig) {
        rig.settings.sigma = 0.6;
        let on_ramp = |x: f32| vec3(x, STOREY * (x - RAMP.x) / 8.0, RAMP.z);
        let expected = [(UPSTAIRS, 1), (HALL, 0), (ATTIC, 0), (SEALED, 0), (BRIDGE + 1.9 * Vec3::Z, 1), (BRIDGE.with_y(0.0), 0)];
        let expected: Vec<_> = expected.into_iter().chain([18.5, 19.0, 20.0, 23.0].map(|x| (on_ramp(x), 1))).collect();
        let mut probes: Vec<_> = expected.iter().map(|it| probe_at(it.0)).collect();
        probes.iter_mut().for_each(|probe| probe.threshold = Some(0.9));
        let viewers = [UPSTAIRS, BRIDGE, on_ramp(20.0)].map(|feet| standing_at(feet, 8.0));
        for sight in [house(), house_on_terrain()].map(live) {
            let answers = rig.ask_about(&sight, &viewers, &probes).await;
            assert_eq!(answers, expected.iter().map(|it| it.1).collect::<Vec<_>>());
        }
    }

    async fn on_one_storey_flyers_see_and_are_seen_over_walls_and_sight_passes_under_what_hovers(rig) {
        let mut random = fastrand::Rng::with_seed(3);
        for (name, level) in [("maze", scenes::maze()), ("hills", scenes::walled_hills()), ("town", scenes::town())] {
            let mut sight = baked(&level, 1.0, 20.0);
            let platform = Blocker::new(1, Vec2::new(20.5, 15.5), Vec3::splat(2.0));
            sight.set_blockers(vec![hovering(vec3(14.0, 4.0, 12.0), vec3(6.0, 0.2, 6.0)), platform]).unwrap();
            rig.show(&sight, &[]);
            let centers = rig.centers().into_iter().step_by(23);
            let places: Vec<_> = centers.filter_map(|at| Some(vec3(at.x, level.ground(at)?, at.y))).collect();
            let wall = Vec2::new(17.5, 13.5);
            let perches = [vec3(14.0, 8.0, 12.0), vec3(20.5, sight.placed_blockers()[1].top, 15.5), vec3(wall.x, level.surface(wall).unwrap(), wall.y)];
            let mut tally = Tally::default();
            for viewer in perches.map(|feet| standing_at(feet, 20.0)).into_iter().chain([Viewer::new(Vec2::new(13.0, 12.0), 20.0)]) {
                tally.add(rig, &sight, viewer, &places).await;
            }
            tally.assert_within(0.06, name);

            let flyers = std::iter::repeat_with(|| point_in(&mut random, Vec2::ZERO, Vec2::splat(30.0)).extend(8.0 * random.f32()).xzy());
            let (flyers, viewer): (Vec<_>, _) = (flyers.take(1000).collect(), Viewer::new(Vec2::new(13.0, 16.0), 20.0));
            let read = rig.ask_about(&sight, &[viewer], &flyers.iter().copied().map(probe_at).collect::<Vec<_>>()).await;
            let wrong = flyers.iter().zip(read).filter(|&(&feet, teams)| (teams != 0) != sight.exact_at(&viewer, feet));
            assert!(wrong.count() <= 2, "{name}");
        }
    }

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

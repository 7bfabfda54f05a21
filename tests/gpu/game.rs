//! A game and its fog, kept in step by one call a frame: with compute, and as on WebGL2.

use crate::common::{baked, grid};
use crate::rig::Rig;
use crate::zones::patch;
use fogline::fog::{Fog, FogOptions};
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::{Blocker, ZoneKind};
use fogline::rules::{Game, Unit};
use fogline::settings::Method;
use fogline::{Sight, Viewer, wgpu};

/// Ground on either side of a wall.
const WEST: Vec2 = vec2(4.0, 6.0);
const EAST: Vec2 = vec2(16.0, 6.0);
/// In sight from the west.
const BUSH: Vec2 = vec2(7.0, 9.0);

fn divided() -> Sight {
    baked(&grid(24, 12, 1.0, |x, _| x == 10), 1.0, 20.0)
}

/// Runs frames until the game and the fog have caught up with the latest change.
pub async fn play(rig: &mut Rig, game: &mut Game) {
    game.settle();
    for frame in 0.. {
        rig.submit(|rig, encoder| game.update_with(&mut rig.fog, &rig.device, &rig.queue, encoder, 0.25))
            .unwrap();
        rig.wait().await;
        if frame > 1 && game.is_settled() && rig.fog.is_settled() {
            return game.take_answers(&mut rig.fog);
        }
    }
}

/// Whether west and east are in sight, and whether they are explored, as the fog draws them.
async fn drawn(rig: &mut Rig) -> [[bool; 2]; 2] {
    let [west, east] = rig.sample(&[WEST, EAST]).await[..] else { panic!() };
    [[west.sight, east.sight], [west.explored, east.explored]].map(|pair| pair.map(|value| value > 0.5))
}

async fn follows_the_game(rig: &mut Rig) {
    rig.settings.range = 20.0;
    let mut game = Game::new(divided(), rig.settings.clone()).unwrap();
    game.set_units(&[Unit::new(1, 0, WEST), Unit::new(2, 1, WEST + 2.0), Unit::new(3, 2, EAST)]).unwrap();
    play(rig, &mut game).await;
    assert_eq!((game.visible_units(0), drawn(rig).await), (vec![2], [[true, false], [true, false]]));
    let (west_only, in_the_west) = (game.save_explored(), game.save());

    game.move_unit(1, EAST + 2.0, 0.0).unwrap();
    play(rig, &mut game).await;
    assert_eq!((game.visible_units(0), drawn(rig).await), (vec![3], [[false, true], [true, true]]));
    assert!(game.is_explored(0, WEST) && game.is_explored(0, EAST));

    game.set_viewpoint(1).unwrap();
    play(rig, &mut game).await;
    assert_eq!(drawn(rig).await, [[true, false], [true, false]]);
    game.set_viewpoint(0).unwrap();

    game.reset_explored();
    play(rig, &mut game).await;
    assert_eq!((game.is_explored(0, WEST), drawn(rig).await), (false, [[false, true], [false, true]]));

    game.load_explored(&west_only).unwrap();
    play(rig, &mut game).await;
    assert_eq!(drawn(rig).await, [[false, true], [true, true]]);

    // Another game takes the fog over, and gives it back, as a new fog is after a lost device.
    play(rig, &mut Game::new(game.sight().clone(), rig.settings.clone()).unwrap()).await;
    assert_eq!(drawn(rig).await, [[false; 2]; 2]);
    play(rig, &mut game).await;
    assert_eq!(drawn(rig).await, [[false, true], [true, true]]);

    // A load takes back all that came after its save, while answers are on their way.
    game.set_blocker(Blocker::new(1, WEST + 1.0, vec3(1.0, 3.0, 1.0))).unwrap();
    rig.submit(|rig, encoder| game.update_with(&mut rig.fog, &rig.device, &rig.queue, encoder, 0.25))
        .unwrap();
    game.load(&in_the_west).unwrap();
    play(rig, &mut game).await;
    assert_eq!((game.visible_units(0), drawn(rig).await), (vec![2], [[true, false], [true, false]]));
}

/// Team 1's sight is uploaded, and team 0's goes on following its viewer.
async fn uploads_one_team(rig: &mut Rig) {
    let sight = divided();
    let viewers = |first: Vec2, second: Vec2| {
        let mut viewers = [first, second].map(|at| Viewer::new(at, 2.0));
        viewers[1].team = 1;
        viewers
    };
    let places = [WEST, WEST + 4.0, EAST, EAST + 4.0];
    rig.view = 0b11;
    rig.show(&sight, &viewers(WEST, EAST));
    assert_eq!(rig.lit(&places).await, [true, false, true, false]);
    let mut uploaded = sight.grid(rig.layout());
    uploaded.reveal(&sight, &[Viewer::new(EAST + 4.0, 2.0)], 0.0);
    rig.fog.upload_sight(1, uploaded.bytes());
    rig.show(&sight, &viewers(WEST, EAST));
    rig.show(&sight, &viewers(WEST + 4.0, EAST + 0.5));
    assert_eq!(rig.lit(&places).await, [false, true, false, true]);

    // It stands under a game too.
    let mut game = Game::new(sight, rig.settings.clone()).unwrap();
    game.set_units(&[Unit::new(1, 1, WEST)]).unwrap();
    game.set_viewpoint(1).unwrap();
    play(rig, &mut game).await;
    assert_eq!(rig.lit(&places).await, [false, false, false, true]);
}

async fn without_compute() -> Rig {
    let rig = Rig::new(wgpu::Limits::downlevel_webgl2_defaults(), false).await.unwrap();
    // A browser gives WebGPU's limits whatever is asked for.
    assert_eq!(FogOptions::for_device(&rig.device).compute, cfg!(target_arch = "wasm32"));
    rig
}

gpu_tests! {
    async fn one_call_a_frame_keeps_units_and_explored_ground_in_step(rig) {
        assert!(FogOptions::for_device(&rig.device).compute);
        follows_the_game(rig).await;
    }

    async fn the_same_call_serves_a_device_without_compute(_rig) {
        without_compute().await.run(async |rig| follows_the_game(rig).await).await;
    }

    async fn without_compute_viewers_are_drawn_and_probes_answered_on_the_cpu(_rig) {
        without_compute().await.run(async |rig| {
            let sight = divided();
            rig.expect(&sight, &[Viewer::new(WEST, 20.0)], &[(WEST + 1.0, true), (EAST, false)]).await;
            rig.expect(&sight, &[Viewer::new(WEST, 3.0), Viewer::new(EAST, 3.0)], &[(WEST, true), (EAST, true)]).await;
            rig.expect(&sight, &[], &[(WEST, false)]).await;
        }).await;
    }

    async fn the_method_of_the_settings_counts_unless_the_sight_has_its_own(rig) {
        let (mut sight, viewers) = (divided(), [Viewer::new(WEST, 20.0)]);
        rig.settings.method = Method::Circle;
        rig.expect(&sight, &viewers, &[(EAST, true)]).await;
        sight.set_method(Method::Baked);
        rig.expect(&sight, &viewers, &[(EAST, false)]).await;
    }

    async fn uploaded_sight_replaces_one_teams_viewers(rig) {
        let shared = std::mem::replace(&mut rig.fog, Fog::new(&rig.device, &rig.queue, FogOptions::default()).unwrap());
        uploads_one_team(rig).await;
        rig.fog = shared;
        without_compute().await.run(async |rig| uploads_one_team(rig).await).await;
    }

    async fn two_fogs_that_take_turns_are_refused(rig) {
        let mut game = Game::new(divided(), rig.settings.clone()).unwrap();
        let mut fogs = [(); 2].map(|()| Fog::new(&rig.device, &rig.queue, FogOptions::default()).unwrap());
        let accepted = [0, 0, 1, 1, 0, 1, 0].map(|which| {
            rig.submit(|rig, encoder| game.update_with(&mut fogs[which], &rig.device, &rig.queue, encoder, 0.1)).is_ok()
        });
        assert_eq!(accepted, [true, true, true, true, true, false, false]);
    }
}

gpu_tests! {
    async fn the_rules_for_hiding_hold_beside_the_passes(rig) {
        (rig.settings.range, rig.settings.hysteresis) = (20.0, 0.0);
        let mut game = Game::new(divided(), rig.settings.clone()).unwrap();
        let [mut low, mut cloaked] = [(2, vec2(8.0, 2.0)), (3, vec2(2.0, 9.0))].map(|(id, at)| Unit::new(id, 1, at));
        (low.target_height, cloaked.cloaked) = (Some(0.3), true);
        game.set_blocker(Blocker::new(1, vec2(7.3, 2.7), vec3(0.8, 0.9, 0.8))).unwrap();
        game.set_units(&[Unit::new(1, 0, EAST), low, cloaked, Unit::new(4, 1, BUSH)]).unwrap();
        play(rig, &mut game).await;
        game.move_unit(1, WEST, 0.0).unwrap();
        // Brush hands sight to the CPU and back, and explored ground stays.
        for has_brush in [false, true, false, true] {
            let bush = patch(1, ZoneKind::Brush, [BUSH.x - 1.0, BUSH.y - 1.0, BUSH.x + 1.0, BUSH.y + 1.0]);
            game.set_zones(has_brush.then_some(bush).as_slice()).unwrap();
            play(rig, &mut game).await;
            assert_eq!(game.visible_units(0), if has_brush { vec![] } else { vec![4] });
            assert_eq!((rig.lit(&[BUSH]).await[0], drawn(rig).await), (!has_brush, [[true, false], [true, true]]));
            assert_eq!(rig.fog.stats().baked + rig.fog.stats().live > 0, !has_brush);
            let spotted = game.take_events().into_iter().find(|event| event.team == 0 && event.unit == 4);
            assert_eq!(spotted.unwrap().by, (!has_brush).then_some(1));
        }
    }
}

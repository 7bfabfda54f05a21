//! What a host that fades in its own shader is given.

use crate::play::{KINDS, game, scout};
use fogline::glam::vec2;
use fogline::rules::{Game, Unit};

/// A host's two textures, which take only the parts that are said to have changed.
#[derive(Default)]
struct Host {
    textures: [Vec<u8>; 2],
    revision: u64,
}

impl Host {
    /// Checks that it then draws `team`'s faded fog, and gives the texels that it uploaded.
    fn draw(&mut self, game: &mut Game, team: u8) -> u32 {
        let width = game.layout().width;
        let frame = game.fog_frame(team, self.revision);
        for (texture, image) in self.textures.iter_mut().zip([frame.previous, frame.current]) {
            texture.resize(image.len(), 0);
            for rect in &frame.changed {
                for first in (rect.y..rect.y + rect.height).map(|row| 2 * (row * width + rect.x) as usize) {
                    let bytes = first..first + 2 * rect.width as usize;
                    texture[bytes.clone()].copy_from_slice(&image[bytes]);
                }
            }
            assert!(texture == image);
        }
        let (blend, uploaded) =
            (frame.blend, frame.changed.iter().map(|rect| rect.width * rect.height).sum());
        self.revision = frame.revision;
        let [previous, current] = &self.textures;
        assert!(current == game.fog(team));
        let mixed =
            previous.iter().zip(current).map(|(&a, &b)| f32::from(a) + (f32::from(b) - f32::from(a)) * blend);
        assert!(mixed.zip(game.faded_fog(team)).all(|(mixed, &byte)| (mixed - f32::from(byte)).abs() <= 1.0));
        uploaded
    }
}

fn small_sights() -> Game {
    let mut game =
        game(&KINDS[0].1, |s| (s.range, s.resolution, s.sigma, s.update_rate) = (3.0, 500, 0.2, 20.0));
    game.set_units(&[
        scout(vec2(0.0, 30.0)),
        Unit::new(1, 0, vec2(30.0, 50.0)),
        Unit::new(2, 1, vec2(20.0, 20.0)),
    ])
    .unwrap();
    game
}

#[test]
fn only_the_ground_near_a_moving_viewer_changes_and_only_at_updates() {
    let (mut game, mut host) = (small_sights(), Host::default());
    let all = host.draw(&mut game, 0);
    assert_eq!(all, game.layout().width * game.layout().height);
    for frame in 0..120 {
        if frame < 60 {
            game.move_unit(0, vec2(frame as f32 / 12.0, 30.0), 0.0).unwrap();
        }
        let (updated, uploaded) = (game.update(1.0 / 60.0), host.draw(&mut game, 0));
        assert_eq!(uploaded > 0, updated && frame <= 60, "frame {frame}");
        assert!(frame < 45 || uploaded < all / 6, "{uploaded} texels on frame {frame}");
    }
    assert_eq!(game.fog_frame(0, 0).blend, 1.0);
}

#[test]
fn a_host_keeps_up_through_skipped_frames_other_teams_and_other_settings() {
    let (mut game, mut random) = (small_sights(), fastrand::Rng::with_seed(4));
    let (mut hosts, mut team) = ([Host::default(), Host::default()], 0);
    for _ in 0..150 {
        game.move_unit(random.u64(..3), vec2(random.f32() * 40.0, 10.0 + random.f32() * 40.0), 0.0).unwrap();
        let mut settings = game.settings().clone();
        match random.u8(..30) {
            0 => settings.resolution = random.u32(100..400),
            1 => settings.memory ^= true,
            2 => settings.regrowth = random.f32(),
            3 => settings.fade = random.f32(),
            4 => team ^= 1,
            5 => game.reset_explored(),
            6 => game.settle(),
            7 => game.set_allied(0, 1, random.bool()).unwrap(),
            8 => game.set_remembers(0, random.bool()).unwrap(),
            _ => {}
        }
        game.set_settings(settings).unwrap();
        game.update(random.f32() / 15.0);
        hosts[usize::from(random.u8(..4) == 0)].draw(&mut game, team);
    }
}

use crate::stage::*;
use fogline::glam::{DVec2, vec2};

#[test]
fn blur_is_centred_and_as_wide_as_sigma_times_the_root_of_its_passes() {
    for (sigma, iterations) in [(0.2, 1), (0.3, 1), (0.6, 2), (1.5, 4), (2.0, 4), (1.7, 10)] {
        let mut game = game(&[]);
        tune(&mut game, |s| (s.sigma, s.iterations) = (sigma, iterations));
        // Half the level is explored, so the fog's slope across that edge is the kernel itself.
        let layout = game.layout();
        let (width, height) = (layout.width as usize, layout.height as usize);
        for (axis, stride, count) in [(0, 1, width), (1, width, height)] {
            let edge = count / 2 - 1;
            let half =
                (0..width * height).map(|at| if [at % width, at / width][axis] < edge { 0 } else { 255 });
            assert!(game.mirror_explored(0, layout, &half.collect::<Vec<u8>>()));
            let fog = game.fog(0);
            let at = |index: usize| f64::from(fog[2 * index * stride + 1]) / 255.0;
            assert_eq!((at(0), at(count - 1)), (0.0, 1.0));
            let moments = (1..count).map(|index| {
                let metres = (index as f64 - edge as f64) * f64::from(layout.texel);
                DVec2::new(metres, metres * metres) * (at(index) - at(index - 1))
            });
            let DVec2 { x: centre, y: variance } = moments.sum();
            let ratio = variance.sqrt() / (f64::from(sigma) * f64::from(iterations).sqrt());
            assert!(centre.abs() < 0.03 && (ratio - 1.0).abs() < 0.03, "{sigma}: {centre}, {ratio}");
        }
    }
}

#[test]
fn without_blur_the_fog_is_the_teams_sight() {
    let mut game = game(&[unit(1, 0, 35.0, 20.0)]);
    tune(&mut game, |s| s.iterations = 0);
    step(&mut game);
    let sight = game.team_sight(0).to_vec();
    assert!(sight.contains(&0) && sight.contains(&255));
    assert!(game.fog(0).iter().step_by(2).eq(&sight));
}

#[test]
fn the_fade_looks_the_same_at_any_frame_rate() {
    let shown = [20, 40, 120].map(|frames| {
        let mut game = game(&[unit(1, 0, 70.0, 10.0)]);
        tune(&mut game, |s| (s.update_rate, s.fade) = (10.0, 0.4));
        game.update(0.0);
        let at = 2 * texel(&game, 20.0, 10.0);
        assert_eq!(game.faded_fog(0)[at], 0);
        game.move_unit(1, vec2(20.0, 10.0), 0.0).unwrap();
        let frame = |_| {
            game.update(1.0 / frames as f32);
            game.faded_fog(0)[at]
        };
        let bytes: Vec<u8> = (0..frames).map(frame).collect();
        [1, 3, 5, 6, 10].map(|tenths| bytes[tenths * frames / 10 - 1])
    });
    assert_eq!(shown, [[0, 128, 255, 255, 255]; 3]);
}

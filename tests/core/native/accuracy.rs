//! Wrong shares on real levels with default options, against answers from Embree, and on the demo levels, against exact rays.
//! Each limit is a little over what docs/accuracy.md states.

use crate::common::{point_in, shared, truth};
use crate::demos::demo;
use fogline::rules::{Game, Unit};
use fogline::{Settings, Sight, Viewer, import};
use serde_json::{Value, json};

/// `limits` are the highest wrong shares in per cent: baked, then exact. Gives the map's size in MiB.
fn holds(path: &str, options: Value, limits: [f64; 2]) -> Option<f32> {
    let (file, mut pairs) = (shared(path)?, truth(path.split(['/', '.']).nth(1).unwrap())?);
    let (reading, options) = import::split_options(&options).unwrap();
    let level = import::import(&[(path, std::fs::read(file).unwrap())], &reading, 1.8).unwrap().level;
    let sight = Sight::new(fogline::bake::bake(&level, &options).unwrap());
    pairs.sort_by_key(|pair| sight.map().unwrap().manifest().tile_at(pair.0));
    for (answer, limit) in [Sight::can_see, Sight::exact].into_iter().zip(limits) {
        let wrong =
            pairs.iter().filter(|&&(from, to, seen)| answer(&sight, &Viewer::new(from, 50.0), to) != seen);
        let share = wrong.count() as f64 * 100.0 / pairs.len() as f64;
        println!("{path}: {share:.3}%");
        assert!(share <= limit, "{path}: {share}% wrong, over {limit}%");
    }
    Some(sight.map()?.files().map(|file| file.1.len() as f32).sum::<f32>() / (1 << 20) as f32)
}

#[test]
fn hills() {
    holds("heightmaps/fovmapping_hills.r16", json!({"size": 500, "heightScale": 160}), [0.05, 0.04]);
}

#[test]
fn stride() {
    holds("heightmaps/stride_16bit.png", json!({"size": 500, "heightScale": 150}), [0.09, 0.06]);
}

#[test]
fn real_terrain() {
    let size =
        holds("heightmaps/real_terrain_8bit.png", json!({"size": 500, "heightScale": 60}), [0.2, 0.18]);
    assert!(size.is_none_or(|size| size <= 16.0), "{size:?} MiB");
}

#[test]
fn berlin() {
    holds("grids/city_Berlin_0_256.map", json!({}), [0.03, 0.01]);
}

#[test]
fn lost_temple() {
    holds("grids/wc3_losttemple_512.map", json!({}), [0.03, 0.01]);
}

#[test]
fn nav_test() {
    holds("meshes/nav_test.obj", json!({}), [0.01, 0.01]);
}

/// `limits` are the highest wrong shares in per cent: of `can_see`, then of the texels of drawn fog.
fn demo_holds(name: &str, limits: [f32; 2]) {
    let ((sight, places), mut random) = (demo(name, 200), fastrand::Rng::with_seed(4));
    let mut settings = Settings::default();
    (settings.range, settings.offset, settings.memory) = (50.0, 0.0, false);
    let mut game = Game::new(sight.clone(), settings).unwrap();
    let (layout, mut tried, mut wrong) = (game.layout(), 0, [0; 2]);
    for from in places {
        game.set_unit(Unit::new(1, 0, from)).unwrap();
        game.update(1.0);
        let (drawn, viewer) = (game.team_sight(0), Viewer::new(from, 50.0));
        for texel in (0..200).filter_map(|_| layout.texel_at(point_in(&mut random, from - 50.0, from + 50.0)))
        {
            let to = layout.center(texel.x, texel.y);
            if to.distance(from) < 50.0 && sight.level().ground(to).is_some() {
                let answers =
                    [sight.can_see(&viewer, to), drawn[(texel.y * layout.width + texel.x) as usize] > 0];
                let exact = sight.exact(&viewer, to);
                (tried, wrong) = (tried + 1, [0, 1].map(|at| wrong[at] + u32::from(answers[at] != exact)));
            }
        }
    }
    let shares = wrong.map(|wrong| 100.0 * wrong as f32 / tried as f32);
    println!("{name}: {shares:.2?}% of {tried} wrong");
    assert!(tried > 2000 && shares[0] <= limits[0] && shares[1] <= limits[1], "{name}: {shares:?}%");
}

#[test]
fn demo_levels() {
    demo_holds("hills", [0.05, 0.55]);
    demo_holds("town", [0.05, 0.1]);
    demo_holds("dungeon", [0.05, 0.1]);
}

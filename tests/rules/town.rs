#![cfg(feature = "import")]

use crate::stage::{anywhere, tune, unit};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::import::{import, split_options};
use fogline::level::Blocker;
use fogline::rules::Game;
use fogline::{Level, Settings, Sight};

fn town() -> Sight {
    let maps = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let read = |name: &str| std::fs::read(maps.join(name)).unwrap();
    let town = &serde_json::from_slice::<serde_json::Value>(&read("levels.json")).unwrap()["town"];
    let names = town["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let (options, bake) = split_options(&town["options"]).unwrap();
    let imported =
        import(&names.map(|name| (name, read(name))).collect::<Vec<_>>(), &options, bake.eye_height);
    Sight::new(fogline::bake::bake(&imported.unwrap().level, &bake).unwrap())
}

/// Whether a segment meets a box, by slabs in the box's own frame. It shares no code with sight.
fn hits(level: &Level, blocker: &Blocker, from: Vec3, to: Vec3) -> bool {
    let ground = level.ground(blocker.center).unwrap();
    let back = Vec2::from_angle(-blocker.heading.to_radians());
    let [from, to] = [from, to].map(|at| back.rotate(at.xz() - blocker.center).extend(at.y - ground).xzy());
    let half = blocker.size / 2.0;
    let [a, b] = [-half.with_y(5.0), half.with_y(blocker.size.y)].map(|corner| (corner - from) / (to - from));
    a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
}

#[test]
fn a_hundred_moving_blockers_in_the_town_are_at_most_one_and_a_half_percent_wrong() {
    let mut game = Game::new(town(), Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.hysteresis, s.update_rate, s.resolution) = (50.0, 0.0, 0.0, 320));
    let (level, mut random) = (game.sight().level().clone(), fastrand::Rng::with_seed(100));
    let crate_ = |id| {
        let size = Vec3::new(random.f32(), random.f32(), random.f32()) * 3.0 + 1.0;
        Blocker::new(id, anywhere(&level, &mut random), size)
    };
    let mut blockers: Vec<_> = (0..100).map(crate_).collect();
    let (mut pairs, mut wrong, mut by_blockers) = (0, 0, 0);
    let (mut texels, mut wrong_texels) = (0, 0);
    for _ in 0..150 {
        for blocker in &mut blockers {
            blocker.heading += 20.0 * (random.f32() - 0.3);
            let next = blocker.center + Vec2::from_angle(blocker.heading.to_radians());
            blocker.center = if level.ground(next).is_some() { next } else { blocker.center };
        }
        let spawn = |id| {
            let at = anywhere(&level, &mut random);
            unit(id, u8::from(id > 0), at.x, at.y)
        };
        let mut units: Vec<_> = (0..600).map(spawn).collect();
        units[1..].iter_mut().for_each(|unit| unit.gives_sight = false);
        game.set_blockers(&blockers).unwrap();
        game.set_units(&units).unwrap();
        game.update(0.1);

        let (layout, drawn) = (game.layout(), game.team_sight(0).to_vec());
        let lift = |at: Vec2, height| Some(at.extend(level.ground(at)? + height).xzy());
        let eye = lift(units[0].position, 1.8).unwrap();
        let exact = |to| level.clear(eye, to) && !blockers.iter().any(|it| hits(&level, it, eye, to));
        for target in units[1..].iter().filter(|unit| unit.position.distance(eye.xz()) < 49.0) {
            let to = lift(target.position, 1.0).unwrap();
            pairs += 1;
            wrong += u32::from(game.is_visible(0, target.id) != exact(to));
            by_blockers += u32::from(level.clear(eye, to) && !exact(to));

            let texel = layout.texel_at(target.position).unwrap();
            let Some(to) = lift(layout.center(texel.x, texel.y), 1.0) else { continue };
            texels += 1;
            wrong_texels += u32::from((drawn[(texel.y * layout.width + texel.x) as usize] > 0) != exact(to));
        }
    }
    println!(
        "{wrong} of {pairs} units and {wrong_texels} of {texels} texels wrong; blockers hide {by_blockers}"
    );
    assert!(by_blockers * 100 > pairs * 3, "the blockers hide only {by_blockers} of {pairs}");
    assert!(wrong * 1000 <= pairs * 10 && wrong_texels * 1000 <= texels * 2);
}

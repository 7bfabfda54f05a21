//! The example's own scene, held against the same scene with no fog.

use crate::screen::{self, Picture, is_close, pixel_of};
use crate::{common::*, scene, village};
use bevy::prelude::*;
use bevy_fogline::fogline::{Settings, glam, level::Rect, settings::Look};
use bevy_fogline::*;

/// Metres around a point of ground that must be in one state, to be clear of blur, props and soldiers.
const MARGIN: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Debug)]
enum State {
    InSight,
    Explored,
    Unexplored,
}

/// Pixels of open ground, with what the rules say of each.
fn open_ground(app: &App, camera: Entity) -> Vec<(UVec2, State)> {
    let game = app.world().resource::<FogGame>();
    let level = game.sight().level();
    let state = |point| match (game.can_see(0, point), game.is_explored(0, point)) {
        (true, _) => State::InSight,
        (_, true) => State::Explored,
        _ => State::Unexplored,
    };
    let grid = (2..63).flat_map(|x| (2..63).map(move |z| glam::vec2(x as f32, z as f32) * 3.0));
    let probe = |point: glam::Vec2| {
        // The camera is to the south, so a tree there may stand in front.
        let clearing = Rect { min: point - MARGIN, max: point + glam::vec2(MARGIN, 4.0 * MARGIN) };
        let mut around =
            (0..12).map(|at| point + glam::Vec2::from_angle(at as f32) * MARGIN * (at + 4) as f32 / 15.0);
        let is_plain = level.objects_over(clearing).is_empty() && around.all(|it| state(it) == state(point));
        let pixel = pixel_of(app, camera, vec3(point.x, level.ground(point)?, point.y));
        pixel.filter(|_| is_plain).map(|pixel| (pixel, state(point)))
    };
    grid.filter_map(probe).collect()
}

fn darkened(bare: Vec3, state: State, settings: &Settings) -> Vec3 {
    match state {
        State::InSight => bare,
        State::Explored => bare.lerp(settings.fog_color.linear().into(), settings.fog_strength),
        State::Unexplored => {
            bare.lerp(settings.unexplored_color.linear().into(), settings.unexplored_strength)
        }
    }
}

/// A house that is lit has no dark stripes on its walls, whatever the fog at their foot.
fn check_houses_are_whole(app: &App, camera: Entity, fogged: &Picture, bare: &Picture) {
    let (level, eye) = (app.world().resource::<FogGame>().sight().level(), app.world().entity(camera));
    let hit = |pixel: UVec2| {
        let ray = eye.get::<Camera>()?.viewport_to_world(eye.get()?, pixel.as_vec2() + 0.5).ok()?;
        let (from, direction) = (ray.origin.to_array().into(), ray.direction.to_array().into());
        let point = from + direction * level.raycast(from, direction, 1000.0)?;
        Some(point)
            .filter(|it: &glam::Vec3| level.ground([it.x, it.z].into()).is_some_and(|y| it.y > y + 0.5))
    };
    let (mut lit, mut dark) = (0, 0);
    for house in level.objects().into_iter().filter(|object| object.name().starts_with("house")) {
        let bounds = house.bounds();
        let middle = pixel_of(app, camera, bounds.min.midpoint(bounds.max).to_array().into()).unwrap();
        let is_house =
            |pixel| hit(pixel).is_some_and(|it| it.clamp(bounds.min, bounds.max).distance(it) < 0.01);
        let square = |side: u32| (0..side * side).map(move |at| uvec2(at % side, at / side));
        let inner =
            square(40).map(|it| middle + it - 20).filter(|&at| square(3).all(|it| is_house(at + it - 1)));
        let (same, other): (Vec<_>, Vec<_>) =
            inner.partition(|&at| is_close(fogged.color(at), bare.color(at)));
        if same.len() > other.len() {
            (lit, dark) = (lit + same.len(), dark + other.len());
        }
    }
    println!("lit houses have {lit} lit pixels and {dark} dark ones");
    assert!(lit > 1000 && dark * 100 < lit, "lit houses have {lit} lit pixels and {dark} dark ones");
}

fn check_hidden_soldiers(app: &mut App, camera: Entity, bare: &Picture) {
    let mut soldiers =
        app.world_mut().query_filtered::<(Entity, &FogTeam, &Transform), With<scene::Soldier>>();
    let soldiers: Vec<_> =
        soldiers.iter(app.world()).map(|(entity, team, at)| (entity, team.0, at.translation)).collect();
    assert_eq!(soldiers.len(), 500);
    let (mut seen, mut hidden) = (Vec::new(), Vec::new());
    for (entity, team, at) in soldiers {
        let is_seen = team == 0 || game(app).can_see(0, [at.x, at.z].into());
        assert_eq!(app.world().get::<ViewVisibility>(entity).unwrap().get(), is_seen, "{entity} at {at}");
        if team == 1 {
            if is_seen { &mut seen } else { &mut hidden }.extend(pixel_of(app, camera, at));
        }
    }
    // One that is seen may stand in front of one that is not.
    hidden.retain(|pixel| seen.iter().all(|other| pixel.chebyshev_distance(*other) > 4));
    let reds = |picture: &Picture, pixels: &[UVec2]| {
        pixels.iter().map(|&pixel| picture.color(pixel)).filter(|color| color.x > 3.0 * color.y).count()
    };
    assert!(seen.len() > 20 && hidden.len() > 50, "{} seen, {} hidden", seen.len(), hidden.len());
    assert!(reds(bare, &seen) > seen.len() / 2);
    assert_eq!(reds(bare, &hidden), 0);
    app.insert_resource(FogViewpoint::SPECTATOR);
    assert!(reds(&Picture::take(app), &hidden) > hidden.len() / 2);
    app.insert_resource(FogViewpoint::team(0));
}

#[test]
fn the_example_draws_every_look_and_hides_unseen_soldiers() {
    let assets = tempfile::tempdir().unwrap();
    let Some(mut app) = screen::app(assets_in(assets.path()), scene::plugin) else { return };
    let app = &mut app;
    std::fs::write(assets.path().join("level.zip"), village::zip().unwrap()).unwrap();
    run_until(app, "the level", |app| app.world().contains_resource::<FogGame>());
    let camera = app.world_mut().query_filtered::<Entity, With<FogCamera>>().single(app.world()).unwrap();

    // The armies march for 15 s, which nobody needs to watch.
    app.world_mut().get_mut::<Camera>(camera).unwrap().is_active = false;
    set_step(app, 2.5);
    (0..6).for_each(|_| app.update());
    set_step(app, 0.0);
    app.world_mut().get_mut::<Camera>(camera).unwrap().is_active = true;
    game(app).settle();

    let [darken, desaturate, cloud, outline] = [Look::Darken, Look::Desaturate, Look::Cloud, Look::Outline]
        .map(|look| {
            change_settings(app, |settings| (settings.look, settings.fade) = (look, 0.0));
            Picture::take(app).saved(look.name())
        });
    app.world_mut().entity_mut(camera).remove::<FogCamera>();
    let bare = Picture::take(app).saved("bare");
    let (ground, settings) = (open_ground(app, camera), game(app).settings().clone());

    // A hill can stand in front of a point, and a sliver of shadow can lie between the points asked about.
    let holds = |what: &str, state: State, check: &dyn Fn(UVec2) -> bool| {
        let pixels: Vec<UVec2> = ground.iter().filter(|it| it.1 == state).map(|it| it.0).collect();
        let right = pixels.iter().filter(|&&pixel| check(pixel)).count();
        println!("{what}, {state:?}: {right} of {}", pixels.len());
        assert!(
            pixels.len() >= 20 && right * 100 >= pixels.len() * 95,
            "{what}, {state:?}: {right} of {}",
            pixels.len()
        );
    };
    for state in [State::InSight, State::Explored, State::Unexplored] {
        for (what, picture) in [("darken", &darken), ("outline", &outline)] {
            holds(what, state, &|pixel| {
                is_close(picture.color(pixel), darkened(bare.color(pixel), state, &settings))
            });
        }
    }
    for (what, picture) in [("desaturate", &desaturate), ("cloud", &cloud)] {
        holds(what, State::InSight, &|pixel| is_close(picture.color(pixel), bare.color(pixel)));
    }
    let greenness = |color: Vec3| color.y - color.z;
    holds("desaturate", State::Explored, &|pixel| {
        greenness(darken.color(pixel)) > 0.01 && greenness(desaturate.color(pixel)).abs() < 0.02
    });

    let unexplored = ground.iter().filter(|it| it.1 == State::Unexplored);
    let mut glows: Vec<f32> = unexplored.map(|it| cloud.color(it.0).z - darken.color(it.0).z).collect();
    glows.sort_by(f32::total_cmp);
    let [thin, thick] = [1, 9].map(|tenth| glows[glows.len() * tenth / 10]);
    assert!(thin < 0.02 && thick > 0.06, "clouds glow by {thin} to {thick}");

    let pixels = || (0..screen::SIZE.y).flat_map(|y| (0..screen::SIZE.x).map(move |x| uvec2(x, y)));
    let drawn_over = |picture: &Picture| {
        pixels().filter(|&pixel| picture.color(pixel).x > bare.color(pixel).x + 0.2).count()
    };
    assert!(drawn_over(&outline) > 300, "the outline has {} pixels", drawn_over(&outline));
    assert_eq!([&darken, &desaturate, &cloud].map(drawn_over), [0; 3]);

    check_houses_are_whole(app, camera, &darken, &bare);
    check_hidden_soldiers(app, camera, &bare);
}

//! An app with no renderer, and a yard to play in.

use bevy::camera::visibility::VisibilityPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_fogline::fogline::level::Walls;
use bevy_fogline::fogline::rules::Game;
use bevy_fogline::fogline::{BakeOptions, Level, Settings, Sight, glam};
use bevy_fogline::*;
use std::path::Path;
use std::time::{Duration, Instant};

/// How long to wait for another thread.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// Open ground of 40 × 40 m at a height of 2 m, with a wall of 3 m right across it from x = 30 to 31.
pub fn yard() -> Level {
    let heights = (0..40 * 40).map(|at| if at % 40 == 30 { 3.0 } else { 0.0 }).collect();
    Level::from_walls(Walls::new(40, 40, heights, glam::vec3(0.0, 2.0, 0.0), glam::Vec2::ONE).unwrap())
        .unwrap()
}

/// Sight follows on every frame, with no delay.
pub fn prompt_settings() -> Settings {
    Settings::from_json(r#"{"updateRate": 0, "hysteresis": 0, "fade": 0, "resolution": 128, "range": 30}"#)
        .unwrap()
}

pub fn game_on(level: Level) -> FogGame {
    FogGame::new(Game::new(Sight::live(level, &BakeOptions::default()), prompt_settings()).unwrap())
}

pub fn assets_in(folder: &Path) -> AssetPlugin {
    AssetPlugin { file_path: folder.display().to_string(), ..default() }
}

pub fn app_with_assets(assets: AssetPlugin) -> App {
    crate::log::record();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, TransformPlugin, MeshPlugin, VisibilityPlugin, FoglinePlugin));
    set_step(&mut app, 0.1);
    app
}

pub fn app_in_yard() -> App {
    let mut app = app_with_assets(default());
    app.insert_resource(game_on(yard()));
    app
}

/// Lets this many seconds pass on each frame.
pub fn set_step(app: &mut App, seconds: f32) {
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
}

/// Runs frames until work on other threads has made `is_done` true.
pub fn run_until(app: &mut App, what: &str, mut is_done: impl FnMut(&mut App) -> bool) {
    let began = Instant::now();
    while !is_done(app) {
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        app.update();
        assert_eq!(app.should_exit(), None, "while waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn game(app: &mut App) -> Mut<'_, FogGame> {
    app.world_mut().resource_mut()
}

pub fn change_settings(app: &mut App, change: impl FnOnce(&mut Settings)) {
    let mut settings = game(app).settings().clone();
    change(&mut settings);
    game(app).set_settings(settings).unwrap();
}

pub fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 2.0, z)
}

pub fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

pub fn scout(app: &mut App, x: f32, z: f32) -> Entity {
    spawn(app, (FogViewer::default(), FogHidden::default(), at(x, z)))
}

pub fn enemy(app: &mut App, x: f32, z: f32) -> Entity {
    spawn(app, (FogTeam(1), FogHidden::default(), at(x, z)))
}

/// Inserts `bundle`, and runs a frame.
pub fn set(app: &mut App, entity: Entity, bundle: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(bundle);
    app.update();
}

pub fn is_drawn(app: &App, entity: Entity) -> bool {
    app.world().get::<InheritedVisibility>(entity).unwrap().get()
}

pub fn is_in_fog(app: &App, entity: Entity) -> bool {
    app.world().get::<InFog>(entity).is_some()
}

pub fn take<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

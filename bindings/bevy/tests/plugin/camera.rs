//! The camera effect on a small white scene: fades, buildings, storeys, and the kinds of camera.

use crate::common::*;
use crate::screen::{self, Picture, SIZE, pixel_of};
use bevy::camera::{Hdr, ScalingMode, Viewport};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_fogline::fogline::level::{self, Heightfield, Object};
use bevy_fogline::fogline::{Level, glam};
use bevy_fogline::*;

/// The middle and size of a hut, and of a deck whose top is 4 m up.
const HUT: [Vec3; 2] = [vec3(120.0, 2.0, -30.0), vec3(6.0, 4.0, 6.0)];
const DECK: [Vec3; 2] = [vec3(112.0, 3.9, -10.0), vec3(16.0, 0.2, 12.0)];
const GROUND: [Vec3; 2] = [vec3(120.0, -0.5, -20.0), vec3(40.0, 1.0, 40.0)];

/// How much light is left of a white surface.
const LIT: f32 = 1.0;
const EXPLORED: f32 = 0.2;
const UNEXPLORED: f32 = 0.04;

fn cuboid([middle, size]: [Vec3; 2]) -> Mesh {
    Mesh::from(Cuboid::from_size(size)).translated_by(middle)
}

fn level_with(solid: [Vec3; 2], has_storeys: bool) -> Level {
    let corners = cuboid(solid)
        .triangles()
        .unwrap()
        .flat_map(|it| it.vertices)
        .map(|at| at.to_array().into())
        .collect();
    let mesh = level::Mesh::new(corners, (0..12).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect());
    let mut scene = level::Scene::default();
    scene.terrain =
        Heightfield::new(41, 41, vec![0.0; 41 * 41], glam::vec2(100.0, -40.0), glam::Vec2::ONE).ok();
    scene.objects = vec![Object::new("solid", mesh.unwrap()).unwrap()];
    scene.floor.all = has_storeys;
    Level::from_scene(scene).unwrap()
}

fn spawn_white(app: &mut App, solid: [Vec3; 2]) -> Entity {
    let mesh = app.world_mut().add_asset(cuboid(solid));
    let material: Handle<StandardMaterial> =
        app.world_mut().add_asset(StandardMaterial { unlit: true, ..default() });
    spawn(app, (Mesh3d(mesh), MeshMaterial3d(material)))
}

#[track_caller]
fn expect(app: &mut App, camera: Entity, name: &str, points: &[(Vec3, f32)]) {
    // A new camera or mesh takes a frame to arrive.
    app.update();
    let picture = Picture::take(app).saved(name);
    for &(point, light) in points {
        let found = picture.color(pixel_of(app, camera, point).unwrap()).x;
        assert!((found - light).abs() < 0.03, "{name}: expected {light} at {point}, found {found}");
    }
}

#[test]
fn the_effect_follows_the_game_on_every_kind_of_camera() {
    let Some(mut app) = screen::app(default(), FoglinePlugin) else { return };
    let app = &mut app;
    let view = Transform::from_xyz(120.0, 40.0, 25.0).looking_at(GROUND[0], Vec3::Y);
    let camera = spawn(app, (Camera3d::default(), FogCamera, Tonemapping::None, view));
    let watcher = spawn(app, (FogViewer::with_range(14.0), Transform::from_xyz(120.0, 0.0, -20.0)));
    let [_, hut] = [GROUND, HUT].map(|solid| spawn_white(app, solid));
    let (near, far, sky) = (vec3(120.0, 0.0, -12.0), vec3(136.0, 0.0, -4.0), vec3(120.0, 0.0, -55.0));
    let (roof, beside_hut) = (vec3(120.0, 4.0, -32.0), vec3(124.0, 0.0, -37.0));
    app.insert_resource(ClearColor(Color::linear_rgb(0.5, 0.5, 0.5)));
    expect(app, camera, "no-level", &[(near, LIT), (far, LIT), (sky, 0.5)]);

    app.insert_resource(FogLevel(Handle::default()));
    expect(app, camera, "loading", &[(near, 0.0), (far, 0.0)]);
    app.world_mut().remove_resource::<FogLevel>();

    app.insert_resource(game_on(level_with(HUT, false)));
    let first_sight = [(near, LIT), (far, UNEXPLORED), (roof, LIT), (beside_hut, UNEXPLORED), (sky, 0.5)];
    expect(app, camera, "hut", &first_sight);
    change_settings(app, |settings| settings.resolution = 200);
    expect(app, camera, "finer", &first_sight);

    let save = game(app).save();

    // One update, and then half of the fade.
    change_settings(app, |settings| (settings.fade, settings.update_rate) = (1.0, 0.1));
    set(app, watcher, Transform::from_xyz(138.0, 0.0, -2.0));
    set_step(app, 0.5);
    app.update();
    set_step(app, 0.0);
    // Half in sight, and for the rest half explored.
    let (leaving, arriving) = ((LIT + EXPLORED) / 2.0, LIT / 2.0 + (EXPLORED + UNEXPLORED) / 4.0);
    expect(app, camera, "fading", &[(near, leaving), (roof, leaving), (far, arriving)]);

    change_settings(app, |settings| (settings.fade, settings.update_rate) = (0.0, 0.0));
    let second_sight = [(near, EXPLORED), (roof, EXPLORED), (far, LIT), (beside_hut, UNEXPLORED)];
    expect(app, camera, "faded", &second_sight);
    app.insert_resource(FogViewpoint::team(1));
    expect(app, camera, "other-team", &[(near, UNEXPLORED), (roof, UNEXPLORED), (far, UNEXPLORED)]);
    app.insert_resource(FogViewpoint::team(0));

    app.update();
    let later_save = game(app).save();
    game(app).load(&save).unwrap();
    set(app, watcher, Transform::from_xyz(120.0, 0.0, -20.0));
    expect(app, camera, "loaded", &first_sight);
    game(app).load(&later_save).unwrap();
    set(app, watcher, Transform::from_xyz(138.0, 0.0, -2.0));

    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 45.0 };
    let flat =
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() });
    let viewport = Some(Viewport { physical_position: SIZE / 2, physical_size: SIZE / 2, ..default() });
    let inset = Camera { order: 1, viewport, clear_color: ClearColorConfig::None, ..default() };
    let minimap = spawn(app, (Camera3d::default(), inset, flat, FogCamera, Tonemapping::None, view));
    expect(app, minimap, "inset", &second_sight);
    let behind_inset = vec3(122.0, 0.0, -15.0);
    expect(app, camera, "inset", &[(roof, EXPLORED), (behind_inset, EXPLORED)]);
    app.world_mut().despawn(minimap);

    set(app, camera, (Hdr, Msaa::Off));
    expect(app, camera, "hdr", &second_sight);

    // The deck hides the watcher below from its top, and the ground under it from one above.
    app.world_mut().despawn(hut);
    spawn_white(app, DECK);
    let (top, under) = (vec3(112.0, 4.0, -9.0), vec3(112.0, 0.0, -5.5));
    app.insert_resource(game_on(level_with(DECK, true)));
    set(app, watcher, (FogElevated, Transform::from_xyz(112.0, 0.0, -9.0)));
    expect(app, camera, "under-deck", &[(top, UNEXPLORED), (under, LIT), (far, UNEXPLORED)]);
    set(app, watcher, Transform::from_xyz(112.0, 4.0, -9.0));
    expect(app, camera, "on-deck", &[(top, LIT), (under, EXPLORED), (far, UNEXPLORED)]);
}

//! What is drawn, and what is not.

use crate::levels::{demo, look, unit};
use crate::studio::Studio;
use fogline::glam::{Vec2, Vec3};
use fogline::level::{Floor, Mesh};
use fogline::{BakeOptions, Level, Settings, Sight};
use fogline_playground::scene::{Camera, Lens, Subject};
use fogline_playground::world::{Population, World, presets};

pub const WIDTH: u32 = 192;
pub const HEIGHT: u32 = 128;

pub fn above(world: &World, x: f32, z: f32, distance: f32) -> Lens {
    let level = world.game.sight().level();
    let mut camera = Camera { target: Vec3::new(x, 0.0, z), distance, pitch: 75.0, ..Camera::default() };
    camera.settle(level);
    camera.lens(1.5, level.bounds())
}

pub fn differing(a: &[[u8; 4]], b: &[[u8; 4]]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn a_hidden_enemy_changes_no_pixel_and_a_seen_one_does() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let mut world = demo("dungeon");
    let lens = above(&world, 80.0, 27.0, 30.0);
    let mut with = |enemy: Option<(f32, f32)>| {
        let units: Vec<_> =
            [unit(1, 0, 78.0, 32.0)].into_iter().chain(enemy.map(|(x, z)| unit(2, 1, x, z))).collect();
        world.set_units(&units).unwrap();
        world.select(&[2]);
        look(&mut world);
        studio.shoot(&world, &lens)
    };
    let (alone, in_the_vault, in_the_open) = (with(None), with(Some((82.0, 23.0))), with(Some((83.0, 32.0))));
    assert_eq!(differing(&alone, &in_the_vault), 0);
    assert!(differing(&alone, &in_the_open) > 30);
}

#[test]
fn a_wall_that_fell_in_fog_stands_until_it_is_seen() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let mut world = demo("dungeon");
    let lens = above(&world, 82.0, 27.0, 12.0);
    world.set_units(&[unit(1, 0, 10.0, 8.0)]).unwrap();
    look(&mut world);
    let before = studio.shoot(&world, &lens);
    assert!(world.destroy_wall(Vec2::new(82.0, 29.0)).unwrap());
    (0..4).for_each(|_| _ = world.step(0.25));
    look(&mut world);
    assert_eq!(differing(&before, &studio.shoot(&world, &lens)), 0);

    world.fire_flare(0, Vec2::new(82.0, 29.0)).unwrap();
    (0..5).for_each(|_| look(&mut world));
    assert!(world.game.flares().is_empty());
    assert!(differing(&before, &studio.shoot(&world, &lens)) > 500);
}

#[test]
fn every_preset_draws_and_later_frames_take_no_more_memory() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    for preset in presets() {
        let mut world = demo(preset.level);
        world.set_population(&serde_json::from_value(preset.settings).unwrap()).unwrap();
        world.set_state(&preset.state).unwrap();
        look(&mut world);
        let lens = world.home().lens(1.5, world.game.sight().level().bounds());
        let (first, bytes) = (studio.shoot(&world, &lens), studio.scene.gpu_bytes());
        assert!(first.iter().collect::<std::collections::HashSet<_>>().len() > 1000, "{}", preset.name);
        assert!(world.step(0.25));
        assert!(differing(&first, &studio.shoot(&world, &lens)) > 0, "{}", preset.name);
        assert_eq!(studio.scene.gpu_bytes(), bytes);
    }
}

/// A floor with a roof 4 m above it.
fn hall(roof: bool) -> World {
    let corners = [(0.0, 0.0), (0.0, 20.0), (20.0, 20.0), (20.0, 0.0)];
    let mut positions: Vec<_> =
        [0.0, 4.0].iter().flat_map(|&y| corners.map(|(x, z)| Vec3::new(x, y, z))).collect();
    if !roof {
        positions[5..]
            .iter_mut()
            .for_each(|corner| *corner = Vec3::new(corner.x * 1e-3, 4.0, corner.z * 1e-3));
    }
    let mesh = Mesh::new(positions, vec![[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]]).unwrap();
    let mut floor = Floor::default();
    floor.lowest = true;
    let sight = Sight::live(Level::from_mesh(mesh, floor).unwrap(), &BakeOptions::default());
    let mut world = World::new(sight, Settings::default(), None, &Population::default()).unwrap();
    world.set_units(&[unit(1, 0, 10.0, 10.0)]).unwrap();
    world
}

#[test]
fn a_roof_is_cut_away_with_its_shadow_and_clicks_pass_through_it() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let (roofed, open) = (hall(true), hall(false));
    let lens = above(&open, 10.0, 10.0, 14.0);
    assert_eq!(differing(&studio.shoot(&roofed, &lens), &studio.shoot(&open, &lens)), 0);
    assert!(roofed.ground_at(&lens, Vec2::splat(0.3)).unwrap().y.abs() < 0.01);
}

#[test]
fn a_subject_casts_a_shadow_that_follows_the_sun() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let mut world = hall(false);
    let lens = above(&world, 10.0, 10.0, 20.0);
    let positions = [Vec3::new(8.0, 3.0, 12.0), Vec3::new(12.0, 3.0, 12.0), Vec3::new(10.0, 3.0, 17.0)];
    let awning = Subject { positions: &positions, colors: &[Vec3::X], triangles: &[[0, 1, 2]] };
    studio.scene.set_subjects(&studio.device, &studio.queue, &[awning]);
    for side in [-1.0, 1.0] {
        world.lighting.sun = Vec3::new(side, 1.0, 0.0).normalize();
        let pixels = studio.shoot(&world, &lens);
        let green = |x: f32| {
            let at = (lens.project(Vec3::new(x, 0.0, 13.5)).unwrap() * Vec2::new(0.5, -0.5) + 0.5)
                * Vec2::new(WIDTH as f32, HEIGHT as f32);
            f32::from(pixels[at.y as usize * WIDTH as usize + at.x as usize][1])
        };
        assert!(green(10.0 - 3.0 * side) < 0.75 * green(10.0 + 3.0 * side));
    }
}

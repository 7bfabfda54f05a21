//! Adds Fogline's passes to a host's own wgpu renderer, by projection and from a material, and
//! writes a picture of each: `cargo run --example host_renderer -- FOLDER [SETTINGS.json]`.

mod renderer;

use fogline::fog::{Fog, FogOptions, ProjectInput};
use fogline::glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::{Heightfield, Walls};
use fogline::rules::{Game, Unit};
use fogline::{BakeOptions, Level, Settings, Sight, wgpu};
use renderer::{COLOR, DEPTH, Renderer, SIZE};
use std::{error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map_or_else(std::env::temp_dir, PathBuf::from);
    let settings = match std::env::args_os().nth(2) {
        Some(path) => {
            let text = std::fs::read_to_string(path)?;
            Settings::warnings(&text).iter().for_each(|warning| eprintln!("warning: {warning}"));
            Settings::from_json(&text)?
        }
        None => Settings::default(),
    };
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = &pollster::block_on(adapter.request_device(&Default::default()))?;

    let mut options = BakeOptions::default();
    options.cell_size = Some(2.0);
    let mut game = Game::new(Sight::new(fogline::bake::bake(&level()?, &options)?), settings)?;
    let enemies = [vec2(70.0, 50.0), vec2(84.0, 22.0), vec2(100.0, 70.0)];
    game.set_units(&enemies.iter().zip(1..).map(|(&at, id)| Unit::new(id, 1, at)).collect::<Vec<_>>())?;
    let mut fog = Fog::new(device, queue, FogOptions::for_device(device))?;

    // A scout walks, and then stands until the fog has caught up.
    for frame in 0..20 {
        game.set_unit(Unit::new(0, 0, vec2(18.0 + 3.5 * frame.min(12) as f32, 42.0)))?;
        let mut encoder = device.create_command_encoder(&Default::default());
        game.update_with(&mut fog, device, queue, &mut encoder, 0.1)?;
        queue.submit([encoder.finish()]);
        // With a window, presenting paces the frames and `PollType::Poll` is enough.
        device.poll(wgpu::PollType::wait_indefinitely())?;
    }
    println!("the scout sees the enemies {:?}", game.visible_units(0));

    let lens = perspective(0.7, SIZE.width as f32 / SIZE.height as f32, 1.0, 500.0);
    let camera = lens * look_at_mat4(vec3(60.0, 75.0, 125.0), vec3(60.0, 0.0, 44.0), Vec3::Y);
    let vertices = triangles(&game);
    let [color, depth, projected, from_material] =
        [COLOR, DEPTH, COLOR, COLOR].map(|format| renderer::texture(device, format));
    let mut encoder = device.create_command_encoder(&Default::default());

    // By projection: draw the scene as ever, then lay the fog over it by its depth.
    Renderer::new(device, camera, &vertices, None).draw(&mut encoder, [&color, &depth], None);
    fog.project(
        device,
        queue,
        &mut encoder,
        &ProjectInput::new(&color, &depth, &projected, camera.inverse()),
    );

    // From a material: the scene's own shader calls `fog_apply`.
    let fogged = Renderer::new(device, camera, &vertices, Some(fog.material_layout()));
    fogged.draw(&mut encoder, [&from_material, &depth], Some(fog.material_bind_group()));
    queue.submit([encoder.finish()]);

    for (picture, name) in [(projected, "fog-projected.ppm"), (from_material, "fog-material.ppm")] {
        renderer::save(device, queue, &picture, &folder.join(name))?;
        println!("wrote {}", folder.join(name).display());
    }
    Ok(())
}

/// Rolling ground of 120 × 80 m with a walled yard and some pillars.
fn level() -> fogline::Result<Level> {
    let hill = |at: u32| 2.2 * ((at % 121) as f32 * 0.11).sin() * ((at / 121) as f32 * 0.13).cos();
    let ground = Heightfield::new(121, 81, (0..121 * 81).map(hill).collect(), Vec2::ZERO, Vec2::ONE)?;
    let wall = |at: u32| {
        let (x, z) = (at % 120, at / 120);
        let yard = x.abs_diff(80).max(z.abs_diff(24)) == 10 && !(z == 34 && (72..76).contains(&x));
        if yard || (x % 14 < 2 && (54..56).contains(&z)) { 4.0 } else { 0.0 }
    };
    Level::from_terrain(
        ground,
        Walls::new(120, 80, (0..120 * 80).map(wall).collect(), Vec3::ZERO, Vec2::ONE)?,
    )
}

/// The level, and a pyramid for each unit that team 0 may see.
fn triangles(game: &Game) -> Vec<[Vec3; 2]> {
    let (level, mesh) = (game.sight().level(), game.sight().level().to_mesh());
    let corners = mesh.triangles.as_flattened().iter();
    let mut vertices: Vec<_> =
        corners.map(|&index| [mesh.positions[index as usize], vec3(0.36, 0.42, 0.22)]).collect();
    for unit in game.shown_units(0) {
        let foot = vec3(unit.position.x, level.ground(unit.position).unwrap_or(0.0), unit.position.y);
        let color = if unit.team == 0 { vec3(0.1, 0.35, 1.0) } else { vec3(1.0, 0.15, 0.05) };
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            vertices.extend(
                [side, Vec3::Y * 3.0, side.cross(Vec3::Y)].map(|corner| [foot + corner * 1.2, color]),
            );
        }
    }
    vertices
}

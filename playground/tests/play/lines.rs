//! Flat levels of lines: walking among them, drawing them, and their edits in a scene.

use crate::levels::{look, unit};
use fogline::glam::{Vec2, Vec3, vec2};
use fogline::level::{Bounds, Line, LineKind, Rect, Scene};
use fogline::{BakeOptions, Level, Settings, Sight};
use fogline_playground::scene::{Camera, Framing};
use fogline_playground::world::{LevelEdit, LineRun, Population, Target, World};
use serde_json::{Value, json};

fn plan(side: f32, lines: Vec<Line>) -> World {
    let (mut scene, mut settings) = (Scene::default(), Settings::default());
    scene.ground = Some(Bounds { min: Vec3::ZERO, max: Vec3::new(side, 3.0, side) });
    (scene.lines, settings.resolution) = (lines, 64);
    let sight = Sight::live(Level::from_scene(scene).unwrap(), &BakeOptions::default());
    World::new(sight, settings, None, &Population::default()).unwrap()
}

fn wall<const N: usize>(points: [[f32; 2]; N]) -> Line {
    Line::new(LineKind::Wall, points.map(Vec2::from))
}

fn written(world: &World) -> Value {
    fogline::settings::to_value(&world.lines().collect::<Vec<_>>())
}

fn set_door(world: &mut World, open: bool) {
    assert!(world.edit_level(LevelEdit::SetDoor { id: "0".into(), open }).unwrap());
}

/// Whether a unit that is sent from one point to another gets there, in the longest steps that there are.
fn arrives(world: &mut World, from: Vec2, to: Vec2) -> bool {
    world.set_units(&[unit(1, 0, from.x, from.y)]).unwrap();
    world.select(&[1]);
    world.order_move(to);
    (0..60).for_each(|_| _ = world.step(0.25));
    world.units()[0].position().distance(to) < 0.1
}

#[test]
fn units_pass_gaps_and_open_doors_at_any_angle_and_nothing_else() {
    for degrees in [0.0_f32, 17.0, 45.0, 90.0, 118.0] {
        let (along, middle) = (Vec2::from_angle(degrees.to_radians()), vec2(6.1, 6.0));
        let at = |metres: f32| middle + along * metres;
        // The wall runs from edge to edge.
        let ends = [-1.0, 1.0].map(|side| at(side * 6.2 / along.abs().max_element()));
        let mut world = plan(12.0, vec![Line::new(LineKind::Wall, ends)]);
        let (gap, beyond) = ([at(1.0), at(2.0)], middle - along.perp() * 2.0);
        // The second stands in a cell that the wall runs through.
        let starts = [2.0, 0.01].map(|metres| middle + along.perp() * metres);
        let arrivals = |world: &mut World| starts.map(|start| arrives(world, start, beyond));

        assert_eq!(arrivals(&mut world), [false; 2], "a wall at {degrees}°");
        world.draw_line(LineKind::Window, gap).unwrap();
        assert_eq!(arrivals(&mut world), [false; 2], "a window at {degrees}°");
        world.draw_line(LineKind::Door, gap).unwrap();
        assert_eq!(arrivals(&mut world), [false; 2], "a shut door at {degrees}°");
        set_door(&mut world, true);
        assert_eq!(arrivals(&mut world), [true; 2], "an open door at {degrees}°");
        world.edit_level(LevelEdit::EraseLine(gap)).unwrap();
        assert_eq!(arrivals(&mut world), [true; 2], "a gap at {degrees}°");
    }
}

#[test]
fn units_start_in_the_rooms_and_not_on_the_paper_around_them() {
    let world = plan(30.0, vec![wall([[2.0, 2.0], [16.0, 2.0], [16.0, 16.0], [2.0, 16.0], [2.0, 2.0]])]);
    let room = Rect { min: Vec2::splat(2.0), max: Vec2::splat(16.0) };
    assert!(world.units().len() > 2 && world.units().iter().all(|unit| room.contains(unit.position())));
}

#[test]
fn a_door_takes_the_place_of_the_wall_that_it_is_drawn_along() {
    let mut world =
        plan(12.0, vec![wall([[1.0, 1.0], [1.0, 5.0], [9.0, 5.0]]), wall([[4.0, 5.0], [4.0, 9.0]])]);
    world.draw_line(LineKind::Door, [vec2(5.0, 5.0), vec2(3.0, 5.0)]).unwrap();
    let expected = json!([
        {"kind": "wall", "points": [[1.0, 1.0], [1.0, 5.0], [3.0, 5.0]]},
        {"kind": "wall", "points": [[5.0, 5.0], [9.0, 5.0]]},
        {"kind": "wall", "points": [[4.0, 5.0], [4.0, 9.0]]},
        {"kind": "door", "points": [[5.0, 5.0], [3.0, 5.0]], "id": "0", "open": false},
    ]);
    assert_eq!(written(&world), expected);
}

#[test]
fn a_door_in_a_round_tower_leaves_it_sealed_until_it_opens() {
    let rim = |step: u8| vec2(6.0, 6.0) + Vec2::from_angle(f32::from(step % 48) * 7.5_f32.to_radians()) * 3.0;
    let mut world = plan(12.0, vec![Line::new(LineKind::Wall, (0..=48).map(rim))]);
    world.draw_line(LineKind::Door, [rim(3).midpoint(rim(4)), rim(7)]).unwrap();
    let rays_out = |world: &World| {
        let far = |step: u16| Vec2::from_angle(f32::from(step).to_radians() / 4.0) * 5.0 + 6.0;
        let is_clear = |at: &Vec2| world.level().clear(Vec3::new(6.0, 1.0, 6.0), Vec3::new(at.x, 1.0, at.y));
        (0..1440).map(far).filter(is_clear).count()
    };
    assert_eq!(rays_out(&world), 0);
    set_door(&mut world, true);
    assert!((103..=107).contains(&rays_out(&world)), "{}", rays_out(&world));
}

#[test]
fn a_pen_snaps_to_ends_then_onto_lines_then_to_the_grid() {
    let world = plan(12.0, vec![wall([[1.13, 3.2], [9.0, 3.2]])]);
    assert_eq!(world.snap(vec2(1.2, 3.25), 0.2, None), vec2(1.13, 3.2));
    assert!(world.snap(vec2(4.4, 3.1), 0.2, None).abs_diff_eq(vec2(4.5, 3.2), 1e-5));
    assert_eq!(world.snap(vec2(4.4, 6.1), 0.2, None), vec2(4.5, 6.0));
    assert_eq!(world.snap(vec2(4.4, 3.1), 0.0, Some(0.0)), vec2(4.4, 3.1));
    assert_eq!(world.snap(vec2(-3.0, 20.0), 0.2, None), vec2(0.0, 12.0));
}

#[test]
fn a_scene_holds_only_what_differs_from_the_level() {
    let lines: Vec<_> =
        (0..50_u8).map(|row| f32::from(row) / 5.0).map(|z| wall([[1.0, z], [3.0, z]])).collect();
    let mut world = plan(12.0, lines.clone());
    let (unedited, start) = (written(&world), world.state());
    let mut runs: Vec<_> = world.lines().map(LineRun::New).collect();
    runs[20] = serde_json::from_value(json!({"points": [[5, 1], [5, 2]], "kind": "door"})).unwrap();
    world.edit_level(LevelEdit::SetLines(runs)).unwrap();
    [true, false, true].into_iter().for_each(|open| set_door(&mut world, open));

    let door = json!({"points": [[5.0, 1.0], [5.0, 2.0]], "kind": "door", "id": "0", "open": false});
    let edits = json!([{"setLines": [[0, 20], door, [21, 29]]}, {"setDoor": {"id": "0", "open": true}}]);
    assert_eq!(fogline::settings::to_value(&world.state()), json!({ "levelEdits": edits }));
    let mut other = plan(12.0, lines);
    other.set_state(&serde_json::from_value(json!({ "levelEdits": edits })).unwrap()).unwrap();
    assert_eq!(written(&other), written(&world));

    for runs in [json!([[40, 11]]), json!([[0, 50], [0, 50]])] {
        let state = serde_json::from_value(json!({"levelEdits": [{ "setLines": runs }]})).unwrap();
        assert!(other.set_state(&state).unwrap_err().to_string().contains("lacks"));
    }
    assert_eq!(written(&other), written(&world));
    world.set_state(&start).unwrap();
    assert_eq!(written(&world), unedited);
}

#[test]
fn a_plan_fills_what_is_free_and_its_doors_are_picked_at_any_tilt() {
    let mut world = plan(12.0, vec![Line::new(LineKind::Door, [vec2(4.0, 6.0), vec2(6.0, 6.0)])]);
    world.set_units(&[]).unwrap();
    look(&mut world);
    let free = Rect { min: vec2(-1.0, -0.6), max: vec2(0.5, 1.0) };
    let camera = Camera::over(world.level().bounds(), Framing { aspect: 2.0, free });
    let camera = Camera { target: camera.target.with_y(0.0), ..camera };
    let shown = |at: Vec3| world.lens(camera, 2.0, true).project(at).unwrap();
    assert!(shown(Vec3::ZERO).abs_diff_eq(vec2(-0.65, 1.0), 1e-3), "{}", shown(Vec3::ZERO));
    assert!(shown(Vec3::new(12.0, 0.0, 12.0)).abs_diff_eq(vec2(0.15, -0.6), 1e-3));

    for (pitch, y) in [(90.0, 0.0), (40.0, 2.0)] {
        let lens = world.lens(Camera { pitch, ..camera }, 2.0, true);
        let picked =
            |x: f32| world.pick(&lens, lens.project(Vec3::new(x, y, 6.0)).unwrap(), 0.02).unwrap().what;
        assert_eq!([picked(5.0), picked(7.0)], [Target::Segment(0), Target::Ground], "{pitch}°");
    }
}

//! Objects and terrain that are edited: how they are drawn, walked round and taken back.

use crate::levels::{demo, look, unit};
use crate::pictures::{HEIGHT, WIDTH, above, differing};
use crate::studio::Studio;
use crate::walking::walk;
use fogline::glam::{Vec2, Vec3};
use fogline_playground::world::{LevelEdit, Stock, World, WorldState};

/// Open ground in the middle of the village.
const GREEN: Vec2 = Vec2::new(96.0, 102.0);

/// Lets a tool's mark fade, and sight catch up.
fn wait(world: &mut World) {
    (0..4).for_each(|_| _ = world.step(0.25));
    look(world);
}

#[test]
fn an_edit_in_fog_is_drawn_once_it_is_seen_and_undo_restores_the_picture() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let edits: [fn(&mut World) -> bool; 4] = [
        |world| world.build(Stock::Tree, GREEN).unwrap(),
        |world| world.dig(GREEN).unwrap(),
        |world| world.edit_level(LevelEdit::RemoveObject("house_1".into())).unwrap(),
        |world| world.destroy_wall(Vec2::new(88.0, 93.0)).unwrap(),
    ];
    let mut world = demo("village");
    let lens = above(&world, 91.0, 97.0, 30.0);
    world.set_units(&[unit(1, 0, 10.0, 113.0)]).unwrap();
    look(&mut world);
    let (start, before) = (world.state(), studio.shoot(&world, &lens));
    for (index, edit) in edits.into_iter().enumerate() {
        assert!(edit(&mut world));
        wait(&mut world);
        assert_eq!(differing(&before, &studio.shoot(&world, &lens)), 0, "edit {index}");

        world.fire_flare(0, Vec2::new(91.0, 97.0)).unwrap();
        (0..5).for_each(|_| look(&mut world));
        assert!(differing(&before, &studio.shoot(&world, &lens)) > 100, "edit {index}");
        world.set_state(&start).unwrap();
        look(&mut world);
        assert_eq!(differing(&before, &studio.shoot(&world, &lens)), 0, "edit {index}");
    }
}

#[test]
fn a_unit_walks_round_a_new_house_and_straight_on_once_it_is_felled() {
    let mut world = demo("village");
    let cross = |world: &mut World| {
        world.set_units(&[unit(1, 0, GREEN.x - 8.0, GREEN.y)]).unwrap();
        world.select(&[1]);
        world.order_move(GREEN + Vec2::X * 8.0);
        let metres = walk(world, 8)[0];
        assert_eq!(world.unit(1).unwrap().position(), GREEN + Vec2::X * 8.0);
        metres
    };
    assert!(cross(&mut world) < 16.1);
    assert!(!world.build(Stock::House, GREEN + Vec2::X * 7.0).unwrap());
    assert!(world.build(Stock::House, GREEN).unwrap());
    assert!(cross(&mut world) > 17.0);

    let roof = world.foot(GREEN) + Vec3::Y * 5.0;
    let house = world.object_at(roof).unwrap();
    assert_eq!(world.fell(house.name(), roof).unwrap(), 1);
    assert!(cross(&mut world) < 16.1);
}

#[test]
fn a_scene_replays_its_edits_and_a_bad_one_changes_nothing() {
    let mut world = demo("village");
    let unedited = world.level().to_bytes();
    world.set_units(&[]).unwrap();
    assert!(world.build(Stock::Tree, GREEN).unwrap() && world.dig(GREEN).unwrap());
    let foot = world.level().objects().last().unwrap().transform().translation.y;
    assert!((foot - world.foot(GREEN).y).abs() < 0.02, "the tree has sunk with the ground");
    assert!(!world.edit_level(LevelEdit::RemoveObject("nothing".into())).unwrap());
    let (state, edited) = (world.state(), world.level().to_bytes());
    assert_eq!(state.level_edits.len(), 2);

    let mut other = demo("village");
    other.set_state(&serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap()).unwrap();
    assert!(other.level().to_bytes() == edited && edited != unedited);
    let outside = LevelEdit::SetTerrain { column: 500, row: 0, width: 1, depth: 1, heights: vec![None] };
    assert!(other.set_state(&WorldState { level_edits: vec![outside], ..state }).is_err());
    assert!(other.level().to_bytes() == edited);
    other.set_state(&WorldState::default()).unwrap();
    assert!(other.level().to_bytes() == unedited);

    assert!(!demo("dungeon").dig(Vec2::new(50.0, 31.0)).unwrap());
}

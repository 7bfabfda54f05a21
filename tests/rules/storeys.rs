//! What the rules make of units on several floors.

use crate::storeyed::*;
use fogline::glam::{IVec2, Vec3, Vec3Swizzles, vec3};
use fogline::level::{Blocker, Object};
use fogline::rules::{EventKind, Game, LookAhead, Unit};
use fogline::{BakeOptions, Level, Settings, Sight};

const UPSTAIRS: Vec3 = vec3(HALL.x, STOREY, HALL.z);

fn unit(id: u64, team: u8, feet: Vec3) -> Unit {
    let mut unit = Unit::new(id, team, feet.xz());
    unit.elevation = Some(feet.y);
    unit
}

/// Unit 1 is of team 0, and the rest of team 1.
fn game(places: &[Vec3]) -> Game {
    let mut settings = Settings::default();
    (settings.resolution, settings.update_rate) = (160, 0.0);
    let mut game = Game::new(Sight::live(house(), &BakeOptions::default()), settings).unwrap();
    (1..).zip(places).for_each(|(id, &feet)| game.set_unit(unit(id, u8::from(id > 1), feet)).unwrap());
    game.update(0.01);
    game
}

#[test]
fn a_unit_that_changes_floor_is_lost_at_once_and_leaves_its_ghost_where_it_was() {
    let mut game = game(&[UPSTAIRS, UPSTAIRS + Vec3::X, HALL]);
    assert_eq!(game.visible_units(0), [2]);
    game.move_unit_at(1, HALL + Vec3::Z, 0.0).unwrap();
    game.move_unit_at(2, UPSTAIRS + Vec3::X + Vec3::Y * STOREY, 0.0).unwrap();
    [0.01; 2].into_iter().for_each(|dt| assert!(game.update(dt)));
    assert_eq!(game.visible_units(0), [3]);
    let events = game.take_events().into_iter().filter(|event| event.team == 0);
    let expected = [
        (EventKind::Spotted, 2, Some(STOREY)),
        (EventKind::Lost, 2, Some(STOREY)),
        (EventKind::Spotted, 3, Some(0.0)),
    ];
    assert_eq!(events.map(|it| (it.kind, it.unit, it.elevation)).collect::<Vec<_>>(), expected);
    assert_eq!(
        game.ghosts(0).map(|it| it.elevation).collect::<Vec<_>>(),
        [Some(STOREY)],
        "its spot is not seen from below"
    );

    game.move_unit_at(1, UPSTAIRS, 0.0).unwrap();
    game.update(0.01);
    assert!(game.ghosts(0).all(|ghost| ghost.id != 2));
}

#[test]
fn a_move_keeps_the_elevation_and_a_bad_one_is_refused() {
    let mut game = game(&[UPSTAIRS]);
    game.move_unit(1, BALCONY.xz(), 0.0).unwrap();
    let error = game.move_unit_at(1, HALL.with_y(f32::NAN), 0.0).unwrap_err().to_string();
    assert!(error.contains("elevation"), "{error}");
    assert_eq!(game.unit(1), Some(&unit(1, 0, BALCONY)));
    assert!(game.add_smoke_at(HALL.with_y(f32::INFINITY), 1.0, 2.0, 1.0).is_err());
}

#[test]
fn a_client_is_told_of_a_unit_about_to_climb_into_view_and_not_of_one_under_the_floor() {
    let on_stair = vec3(5.05, 0.8, 2.8);
    let game = game(&[vec3(12.0, STOREY, 4.6), on_stair, vec3(12.0, 0.0, 8.0)]);
    assert!(game.visible_units(0).is_empty());
    assert_eq!(game.relevant_units(0, LookAhead::new(2.0, 0.0)).unwrap(), [1, 2]);
}

#[test]
fn a_large_unit_or_one_that_hides_by_a_threshold_shows_on_its_own_floor_only() {
    for shape in [|it: &mut Unit| it.radius = 1.5, |it: &mut Unit| it.threshold = Some(0.5)] {
        let mut game = game(&[UPSTAIRS]);
        for (id, feet) in [(2, UPSTAIRS + Vec3::X), (3, HALL)] {
            let mut other = unit(id, 1, feet);
            shape(&mut other);
            game.set_unit(other).unwrap();
        }
        game.update(0.01);
        assert_eq!(game.visible_units(0), [2]);
    }
}

#[test]
fn cover_and_visible_tiles_know_floors() {
    let game = game(&[BALCONY, vec3(24.0, 0.0, 7.0), BALCONY.with_y(0.0), UPSTAIRS.with_z(7.0)]);
    assert_eq!([2, 3, 4].map(|id| game.cover(1, id).unwrap()), [0.0, 1.0, 0.0]);
    let (inside, outside) = (IVec2::new(9, 7), IVec2::new(24, 7));
    let tiles = game.visible_tiles(1, 1.0).unwrap();
    assert!(tiles.contains(&inside) && tiles.contains(&outside));
    let tiles = game.visible_floor_tiles(1, 1.0).unwrap();
    let heights = |tile| tiles.iter().filter(|it| it.0 == tile).map(|it| it.1).collect::<Vec<_>>();
    assert_eq!([heights(inside), heights(outside)], [[STOREY], [0.0]]);
}

#[test]
fn a_blocker_upstairs_is_known_only_once_that_floor_is_seen() {
    let mut game = game(&[HALL]);
    let mut crate_upstairs = Blocker::new(7, HALL.xz(), Vec3::ONE);
    crate_upstairs.elevation = Some(STOREY);
    game.set_blocker(crate_upstairs).unwrap();
    game.update(0.01);
    assert_eq!(game.known_blockers(0), []);
    game.move_unit_at(1, UPSTAIRS + 2.0 * Vec3::X, 0.0).unwrap();
    game.update(0.01);
    assert_eq!(game.known_blockers(0), [crate_upstairs]);
}

#[test]
fn an_object_built_upstairs_is_known_only_once_that_floor_is_seen() {
    let mut game = game(&[HALL]);
    let chest = solid(&[(UPSTAIRS, UPSTAIRS + Vec3::ONE)]);
    game.add_object(fogline::level::Object::new("chest", chest).unwrap()).unwrap();
    let is_known = |game: &mut Game| {
        game.update(0.01) && !game.known_level(0).unwrap().objects_named("chest").is_empty()
    };
    assert!(!is_known(&mut game));
    game.move_unit_at(1, UPSTAIRS + 3.0 * Vec3::X, 0.0).unwrap();
    assert!(is_known(&mut game));
}

#[test]
fn a_client_is_told_of_the_unit_below_through_the_smallest_hole_in_the_floor() {
    for hole in [0.0, 0.01] {
        let slab = |x: [f32; 2], z: [f32; 2]| (vec3(x[0], STOREY - 0.2, z[0]), vec3(x[1], STOREY, z[1]));
        let blocks = [
            (vec3(0.0, -0.5, 0.0), vec3(20.0, 0.0, 20.0)),
            slab([0.0, 10.3], [0.0, 20.0]),
            slab([10.3, 20.0], [0.0, 10.4]),
            slab([10.3, 20.0], [10.4 + hole, 20.0]),
            slab([10.3 + hole, 20.0], [10.0, 11.0]),
        ];
        let level =
            Level::from_scene(all_floors(vec![Object::new("decks", solid(&blocks)).unwrap()])).unwrap();
        let mut game = Game::new(Sight::live(level, &BakeOptions::default()), Settings::default()).unwrap();
        game.set_units(&[unit(1, 0, vec3(10.0, STOREY, 10.0)), unit(2, 1, vec3(10.5, 0.0, 10.0))]).unwrap();
        assert_eq!(game.relevant_units(0, LookAhead::new(1.0, 0.0)).unwrap().contains(&2), hole > 0.0);
    }
}

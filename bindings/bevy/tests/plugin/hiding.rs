//! Fog hides entities, and the game keeps its own `Visibility`.

use crate::common::*;
use bevy::prelude::*;
use bevy_fogline::*;

#[test]
fn the_games_own_visibility_is_kept_in_and_out_of_fog() {
    let app = &mut app_in_yard();
    scout(app, 20.0, 20.0);
    let foe = enemy(app, 35.0, 20.0);
    for own in [Visibility::Inherited, Visibility::Hidden, Visibility::Visible] {
        set(app, foe, (own, at(35.0, 20.0)));
        for (x, is_seen) in [(35.0, false), (25.0, true), (25.0, true), (35.0, false), (35.0, false)] {
            set(app, foe, at(x, 20.0));
            assert_eq!(app.world().get::<Visibility>(foe), Some(&own));
            assert_eq!(is_in_fog(app, foe), !is_seen);
            assert_eq!(is_drawn(app, foe), is_seen && own != Visibility::Hidden, "{own:?} at {x}");
        }
    }
}

#[test]
fn descendants_are_hidden_from_their_first_frame_even_if_forced_visible() {
    let app = &mut app_in_yard();
    scout(app, 20.0, 20.0);
    let foe = enemy(app, 35.0, 20.0);
    app.update();
    assert!(!is_drawn(app, foe));
    let arm = spawn(app, (Visibility::Inherited, ChildOf(foe)));
    let flag = spawn(app, (Visibility::Visible, ChildOf(arm)));
    let sheathed = spawn(app, (Visibility::Hidden, ChildOf(arm)));
    app.update();
    assert_eq!([arm, flag, sheathed].map(|part| is_drawn(app, part)), [false; 3]);
    set(app, foe, at(25.0, 20.0));
    assert_eq!([arm, flag, sheathed].map(|part| is_drawn(app, part)), [true, true, false]);
}

#[test]
fn the_viewpoint_and_alliances_decide_who_is_drawn() {
    let app = &mut app_in_yard();
    let units = [scout(app, 20.0, 20.0), enemy(app, 35.0, 20.0)];
    let drawn_for = |app: &mut App, viewpoint| {
        app.insert_resource::<FogViewpoint>(viewpoint).update();
        units.map(|unit| is_drawn(app, unit))
    };
    assert_eq!(drawn_for(app, FogViewpoint::team(0)), [true, false]);
    assert_eq!(drawn_for(app, FogViewpoint::SPECTATOR), [true, true]);
    assert_eq!(drawn_for(app, FogViewpoint::team(1)), [false, true]);

    // A new game takes on the entities and the viewpoint.
    app.insert_resource(game_on(yard())).update();
    assert_eq!(units.map(|unit| is_drawn(app, unit)), [false, true]);
    game(app).set_allied(0, 1, true).unwrap();
    assert_eq!(drawn_for(app, FogViewpoint::team(1)), [true, true]);
}

#[test]
fn an_entity_that_stops_hiding_is_drawn_again() {
    let app = &mut app_in_yard();
    let foe = enemy(app, 35.0, 20.0);
    app.update();
    assert!(!is_drawn(app, foe));
    app.world_mut().entity_mut(foe).remove::<FogHidden>();
    app.update();
    assert!(is_drawn(app, foe) && !is_in_fog(app, foe));
}

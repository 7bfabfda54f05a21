//! Units and blockers follow their entities.

use crate::{common::*, log};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_fogline::fogline::rules::Unit;
use bevy_fogline::*;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

#[test]
fn messages_name_who_was_spotted_by_whom_and_lost() {
    let app = &mut app_in_yard();
    let (watcher, foe) = (scout(app, 20.0, 20.0), enemy(app, 35.0, 20.0));
    app.update();
    assert_eq!(take::<Spotted>(app), []);

    set(app, foe, at(25.0, 21.0));
    let [spotted] = take::<Spotted>(app)[..] else { panic!("expected one message") };
    assert_eq!((spotted.team, spotted.entity, spotted.by), (0, foe, Some(watcher)));
    assert_eq!(spotted.position, vec3(25.0, 2.0, 21.0));

    set(app, foe, at(35.0, 20.0));
    let [lost] = take::<Lost>(app)[..] else { panic!("expected one message") };
    assert_eq!((lost.team, lost.entity, lost.position), (0, foe, spotted.position));

    set(app, foe, at(25.0, 21.0));
    app.world_mut().despawn(foe);
    app.update();
    assert_eq!(take::<Lost>(app).iter().map(|lost| lost.entity).collect::<Vec<_>>(), [foe]);
    assert_eq!(game(app).units().len(), 1);
}

#[test]
fn a_cone_follows_the_global_transform_on_the_same_frame() {
    let app = &mut app_in_yard();
    let tank = spawn(app, at(15.0, 20.0));
    let eye = spawn(app, (FogViewer { angle: Some(60.0), ..default() }, ChildOf(tank)));
    let (north, west) = (enemy(app, 15.0, 10.0), enemy(app, 5.0, 20.0));
    app.update();
    assert_eq!([north, west].map(|foe| is_drawn(app, foe)), [true, false]);
    set(app, tank, at(15.0, 20.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2)));
    assert_eq!([north, west].map(|foe| is_drawn(app, foe)), [false, true]);
    set(app, eye, FogViewer::with_range(5.0));
    assert_eq!([north, west].map(|foe| is_drawn(app, foe)), [false, false]);
}

#[test]
fn a_viewer_sees_only_while_it_has_the_component_is_enabled_and_keeps_its_team() {
    let app = &mut app_in_yard();
    let (watcher, foe) = (scout(app, 20.0, 20.0), enemy(app, 25.0, 20.0));
    let mut shows_after = |change: fn(&mut EntityWorldMut)| {
        change(&mut app.world_mut().entity_mut(watcher));
        app.update();
        is_drawn(app, foe)
    };
    assert!(!shows_after(|it| _ = it.remove::<FogViewer>()));
    assert!(shows_after(|it| _ = it.insert(FogViewer::default())));
    assert!(!shows_after(|it| _ = it.insert(Disabled)));
    assert!(shows_after(|it| _ = it.remove::<Disabled>()));
    assert!(!shows_after(|it| _ = it.insert(FogTeam(2))));
}

#[test]
fn height_counts_only_for_the_elevated_and_a_cloak_needs_a_detector() {
    let app = &mut app_in_yard();
    let (watcher, foe) = (scout(app, 25.0, 20.0), enemy(app, 38.0, 20.0));
    set(app, watcher, Transform::from_xyz(25.0, 15.0, 20.0));
    assert!(!is_drawn(app, foe));
    set(app, watcher, FogElevated);
    assert!(is_drawn(app, foe));
    set(app, foe, FogHidden { cloaked: true, ..default() });
    assert!(!is_drawn(app, foe));
    set(app, watcher, FogViewer { detect: 25.0, ..default() });
    assert!(is_drawn(app, foe));
}

#[test]
fn a_blocker_moves_turns_scales_and_goes() {
    let app = &mut app_in_yard();
    scout(app, 5.0, 20.0);
    let foe = enemy(app, 25.0, 20.0);
    let gate = spawn(app, FogBlocker::Box(vec3(10.0, 3.0, 0.5)));
    // It lies beside the line of sight until it is turned.
    let turned = |angle| at(12.0, 22.0).with_rotation(Quat::from_rotation_y(angle));
    set(app, gate, turned(0.0));
    assert!(is_drawn(app, foe));
    set(app, gate, turned(FRAC_PI_4));
    assert!(!is_drawn(app, foe));
    assert!((game(app).sight().blockers()[0].heading + 45.0).abs() < 0.01);
    set(app, gate, turned(FRAC_PI_4).with_scale(vec3(0.3, 1.0, 1.0)));
    assert!(is_drawn(app, foe));
    set(app, gate, (at(12.0, 22.0), FogBlocker::Smoke { radius: 3.0, height: 4.0 }));
    assert!(!is_drawn(app, foe));
    app.world_mut().despawn(gate);
    app.update();
    assert!(is_drawn(app, foe));
}

#[test]
fn a_unit_that_blocks_sees_out_of_itself_and_is_seen() {
    let app = &mut app_in_yard();
    let (tower, barracks) = (scout(app, 5.0, 20.0), enemy(app, 15.0, 20.0));
    let behind = enemy(app, 25.0, 20.0);
    set(app, tower, FogBlocker::Box(Vec3::splat(4.0)));
    set(app, barracks, FogBlocker::Box(Vec3::splat(4.0)));
    assert_eq!([barracks, behind].map(|foe| is_drawn(app, foe)), [true, false]);
    app.world_mut().entity_mut(barracks).remove::<FogBlocker>();
    app.update();
    assert_eq!(game(app).body(barracks.to_bits()), None);
    assert!(is_drawn(app, behind));
}

#[test]
fn ids_can_be_chosen_and_what_the_host_sets_directly_stays() {
    let app = &mut app_in_yard();
    let foe = spawn(app, (FogTeam(1), FogHidden::default(), FogId(7), at(25.0, 20.0)));
    game(app).set_unit(Unit::new(3, 0, [20.0, 20.0].into())).unwrap();
    game(app).add_smoke([5.0, 5.0].into(), 1.0, 2.0, 100.0).unwrap();
    app.update();
    let game = game(app);
    assert_eq!(game.visible_units(0), [7]);
    assert_eq!((game.id(foe), game.entity(7), game.entity(3)), (Some(7), Some(foe), None));
    assert_eq!(game.sight().blockers().len(), 1);
}

#[test]
fn a_refusal_is_logged_once_and_spoils_nothing_else() {
    let app = &mut app_in_yard();
    scout(app, 20.0, 20.0);
    let (good, bad) = (enemy(app, 25.0, 20.0), enemy(app, 25.0, 22.0));
    set(app, good, FogId(4711));
    let twin = spawn(app, (FogViewer::default(), FogId(4711)));
    let crate_ = spawn(app, FogBlocker::Box(Vec3::NEG_ONE));
    app.insert_resource(FogViewpoint::team(77));
    set(app, bad, FogTeam(99));
    for step in 0..3 {
        set(app, bad, at(25.0, step as f32));
    }
    assert_eq!(log::count(&[&format!("entity {bad} as a unit"), "expected 0 to 15, got 99"]), 1);
    assert_eq!(log::count(&[&format!("entity {twin} as a unit: {good} has the id 4711 too")]), 1);
    assert_eq!(log::count(&[&format!("entity {crate_} as a blocker"), "sizes of 0 or more"]), 1);
    assert_eq!(log::count(&["FogViewpoint", "got 77"]), 1);
    assert_eq!([good, bad].map(|foe| is_drawn(app, foe)), [true, false]);
    set(app, bad, FogTeam(1));
    assert!(is_drawn(app, bad));
}

#[test]
fn a_server_needs_no_visibility_and_no_renderer() {
    let app = &mut App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, FoglinePlugin));
    app.insert_resource(game_on(yard()));
    scout(app, 20.0, 20.0);
    let foes = [enemy(app, 25.0, 20.0), enemy(app, 35.0, 20.0)];
    app.update();
    assert_eq!(foes.map(|foe| is_in_fog(app, foe)), [false, true]);
}

#[test]
fn a_save_finds_new_entities_by_their_ids() {
    let muster = |app: &mut App, x| {
        spawn(app, (FogViewer::default(), FogId(1), at(20.0, 20.0)));
        spawn(app, (FogTeam(1), FogHidden::default(), FogId(2), at(x, 20.0)))
    };
    let first = &mut app_in_yard();
    muster(first, 25.0);
    first.update();

    let second = &mut app_in_yard();
    spawn(second, Name::new("so that the entities differ"));
    game(second).load(&game(first).save()).unwrap();
    let foe = muster(second, 35.0);
    second.update();
    let [lost] = take::<Lost>(second)[..] else { panic!("expected one message") };
    assert_eq!((lost.entity, lost.position), (foe, vec3(25.0, 2.0, 20.0)));
    assert_eq!(game(second).units().len(), 2);
}

use crate::stage::*;
use fogline::glam::vec2;
use fogline::rules::{EventKind, Game, Viewpoint};

/// Teams 0 and 1 are allies, on either side of the wall. Team 2 has a unit near each, and one far.
fn three_teams() -> Game {
    let enemies = [unit(20, 2, 15.0, 10.0), unit(21, 2, 65.0, 10.0), unit(22, 2, 60.0, 45.0)];
    let mut game = game(&[&[unit(1, 0, 10.0, 10.0), unit(10, 1, 70.0, 10.0)], &enemies[..]].concat());
    game.set_allied(0, 1, true).unwrap();
    step(&mut game);
    game
}

#[test]
fn allies_share_sight_and_memory() {
    let mut game = three_teams();
    assert_eq!(game.visible_units(0), [10, 20, 21]);
    assert_eq!(game.visible_units(1), [1, 20, 21]);
    assert_eq!(game.visible_units(2), [1, 10]);
    assert_eq!(events(&mut game, 1), [(EventKind::Spotted, 20), (EventKind::Spotted, 21)]);
    assert_eq!(game.fog(0).to_vec(), game.fog(1));
    assert!(game.can_see(0, vec2(70.0, 15.0)) && !game.can_see(0, vec2(60.0, 45.0)));

    game.set_allied(1, 0, false).unwrap();
    assert_eq!(step(&mut game), [20]);
    assert_eq!(fog_at(&mut game, 0, 70.0, 10.0), [0, 0]);
}

#[test]
fn switching_the_view_mixes_nothing() {
    let (mut game, mut unswitched) = (three_teams(), three_teams());
    for viewpoint in [Viewpoint::Team(2), Viewpoint::Spectator, Viewpoint::Team(1), Viewpoint::Team(0)] {
        game.set_viewpoint(viewpoint).unwrap();
        step(&mut game);
        game.faded_fog(viewpoint);
    }
    for team in 0..3 {
        assert_eq!(game.visible_units(team), unswitched.visible_units(team));
        assert_eq!(game.faded_fog(team), unswitched.fog(team));
    }
    assert_eq!(fog_at(&mut game, 0, 60.0, 45.0), [0, 0]);
}

#[test]
fn a_spectator_has_every_teams_sight_and_every_unit() {
    let mut game = three_teams();
    game.set_unit(with(unit(30, 3, IN_ROOM.x, IN_ROOM.y), |u| u.gives_sight = false)).unwrap();
    step(&mut game);
    assert_eq!(game.visible_units(Viewpoint::Spectator), [1, 10, 20, 21, 22, 30]);
    let texels = [texel(&game, 60.0, 45.0), texel(&game, 10.0, 10.0), texel(&game, 30.0, 45.0)];
    assert_eq!(texels.map(|at| game.fog(Viewpoint::Spectator)[2 * at]), [255, 255, 0]);
}

#[test]
fn an_allys_allies_are_not_allies() {
    let mut game = three_teams();
    game.set_allied(1, 15, true).unwrap();
    game.set_unit(unit(40, 15, 55.0, 45.0)).unwrap();
    assert_eq!(step(&mut game), [10, 20, 21]);
    assert!(game.is_visible(1, 22) && game.is_visible(15, 21) && !game.is_visible(15, 20));
}

#[test]
fn there_are_sixteen_teams() {
    let mut game = game(&(0..16).map(|team| unit(team.into(), team, 20.0, team.into())).collect::<Vec<_>>());
    step(&mut game);
    assert!((0..16).all(|team| game.visible_units(team).len() == 15));
    let refusals =
        [game.set_unit(unit(99, 16, 1.0, 1.0)), game.set_allied(0, 16, true), game.set_viewpoint(16)];
    assert!(refusals.iter().all(|result| result.as_ref().unwrap_err().to_string().contains("0 to 15")));
    assert!(game.visible_units(200).is_empty() && game.fog(200).iter().all(|&byte| byte == 0));
}

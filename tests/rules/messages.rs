//! A server's messages, and the clients that apply them.

use crate::common::point_in;
use crate::skirmish::{self, TEAMS, act};
use crate::stage::*;
use crate::storeyed;
use crate::village::{self, block};
use fastrand::Rng;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::rules::{Client, Game, ShownUnit, Unit};
use fogline::{Error, Settings, Sight};

type Pose = (u64, u8, Vec2, Option<f32>, f32);

fn poses<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<Pose> {
    let mut poses: Vec<_> = units.map(|it| (it.id, it.team, it.position, it.elevation, it.heading)).collect();
    poses.sort_by_key(|pose| pose.0);
    poses
}

fn told(units: &[ShownUnit]) -> Vec<Pose> {
    units.iter().map(|it| (it.id, it.team, it.position, it.elevation, it.heading)).collect()
}

/// Just after an update.
fn assert_in_step(client: &mut Client, game: &mut Game, when: &str) {
    let team = client.team();
    assert_eq!(told(client.units()), poses(game.shown_units(team)), "{when}");
    assert_eq!(told(client.ghosts()), poses(game.ghosts(team)), "{when}");
    assert_eq!((client.contacts(), client.settings()), (&game.contacts(team)[..], game.settings()), "{when}");
    // With storeys, a team that has missed an edit has an atlas of its own.
    let level = game.sight().level();
    if !level.floor().all || game.known_level(team).unwrap().has_edits_of(level) {
        let lookups = [client.floor_lookup(), game.floor_lookup()].map(|it| it.map(|it| &it.texels));
        assert!(client.layout() == game.layout() && lookups[0] == lookups[1], "{when}");
        assert!(client.fog() == game.fog(team), "{when}");
    }
}

#[test]
fn clients_have_their_teams_units_and_fog_bit_for_bit_whenever_they_join() {
    for (index, (name, sight)) in skirmish::levels().iter().enumerate() {
        for seed in skirmish::seeds().map(|seed| 10 * seed + index as u64) {
            let (mut game, mut random, mut clients) =
                (skirmish::start(sight), Rng::with_seed(seed), Vec::new());
            for step in 0..60 {
                // Some deltas cover several updates.
                for _ in 0..1 + step % 3 / 2 {
                    act(&mut game, &mut random);
                    assert!(game.update(0.06));
                }
                if step % 8 == 0 {
                    clients.push(Client::new(&game.snapshot(step / 8 % TEAMS).unwrap()).unwrap());
                }
                if step == 30 {
                    game.load(&game.save()).unwrap();
                }
                let deltas: Vec<_> = (0..TEAMS).map(|team| game.delta(team).unwrap()).collect();
                for client in &mut clients {
                    client.apply(&deltas[usize::from(client.team())]).unwrap();
                    assert_in_step(
                        client,
                        &mut game,
                        &format!("on the {name}, at step {step} of seed {seed}"),
                    );
                }
            }
        }
    }
}

/// Team 0's messages in a match where `secretly` runs before each update.
fn overheard(sight: &Sight, from: Vec2, secretly: impl Fn(&mut Game, u8)) -> Vec<Vec<u8>> {
    let mut game = skirmish::start(sight);
    game.set_units(&[Unit::new(5, 0, from), Unit::new(6, 1, from + Vec2::X)]).unwrap();
    game.update(0.06);
    let mut messages = Vec::new();
    for step in 0..6 {
        game.move_unit(5, from + Vec2::Y * f32::from(step) / 4.0, 0.0).unwrap();
        secretly(&mut game, step);
        game.update(0.06);
        messages.extend([game.delta(0).unwrap(), game.snapshot(0).unwrap()]);
    }
    messages
}

#[test]
fn no_byte_of_a_teams_messages_depends_on_what_happens_out_of_its_sight() {
    let plot = |far: Vec2| {
        move |game: &mut Game, step: u8| {
            let (id, at) = (u64::from(step), far + Vec2::X * f32::from(step) / 4.0);
            game.set_unit(Unit::new(10 + id, 1, at)).unwrap();
            game.set_unit(with(Unit::new(1, 1, game.units()[0].position), |it| it.cloaked = true)).unwrap();
            game.add_flare(1, at, 30.0, 1.0).unwrap();
            game.add_smoke(at, 1.0, 2.0, 1.0).unwrap();
            // A platform is a new floor, and so changes the game's own atlas.
            game.add_object(block("platform", vec3(at.x, 5.0, at.y), vec3(at.x + 5.0, 5.2, at.y + 5.0)))
                .unwrap();
            // What the team sees of unit 6 says nothing of its senses.
            let spy = with(*game.unit(6).unwrap(), |it| (it.range, it.radar) = (Some(step.into()), 50.0));
            game.set_unit(spy).unwrap();
        }
    };
    let storeys = Sight::live(storeyed::house_on_terrain(), &Default::default());
    for (sight, from, far) in
        [(sight(), vec2(20.0, 10.0), vec2(60.0, 30.0)), (storeys, vec2(4.0, 18.0), vec2(30.0, 2.0))]
    {
        let quiet = overheard(&sight, from, |_, _| {});
        assert!(overheard(&sight, from, plot(far)) == quiet);
        assert!(overheard(&sight, from, plot(from - Vec2::X * 3.0)) != quiet, "in sight, it is told");
    }
}

#[test]
fn an_enemy_that_has_moved_since_the_update_is_told_where_it_was_seen() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 25.0, 10.0)]);
    step(&mut game);
    game.move_unit(1, vec2(21.0, 10.0), 0.0).unwrap();
    game.move_unit(2, IN_ROOM, 0.0).unwrap();
    let client = Client::new(&game.delta(0).unwrap()).unwrap();
    assert_eq!(client.units().iter().map(|it| it.position.x).collect::<Vec<_>>(), [21.0, 25.0]);
}

#[test]
fn a_message_out_of_turn_or_damaged_is_refused_and_a_snapshot_mends_that() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 25.0, 10.0)]);
    let mut client = Client::new(&game.snapshot(0).unwrap()).unwrap();
    game.delta(1).unwrap();
    let [first, second] = [21.0, 22.0].map(|x| {
        go(&mut game, 1, x, 10.0);
        game.delta(0).unwrap()
    });
    let mut refusal = |message: &[u8]| client.apply(message).unwrap_err().to_string();
    assert!(
        [&second, &game.delta(1).unwrap()]
            .iter()
            .all(|it| refusal(it).contains("ask the server for a snapshot"))
    );
    assert!(refusal(&first[..first.len() - 1]).contains("cut short"));
    assert!(refusal(&game.save()).contains("other kind of file"));
    assert!(Client::new(&first).unwrap_err().to_string().contains("starts from a snapshot"));
    assert!(matches!(game.delta(16), Err(Error::Option { .. })));
    client.apply(&first).unwrap();
    assert!(client.apply(&first).is_err());
    client.apply(&game.snapshot(0).unwrap()).unwrap();
    assert_in_step(&mut client, &mut game, "after a snapshot");
}

#[test]
fn a_clients_fog_fades_and_changes_only_with_a_message() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0)]);
    tune(&mut game, |s| (s.fade, s.range) = (0.5, 5.0));
    step(&mut game);
    let mut client = Client::new(&game.snapshot(0).unwrap()).unwrap();
    let first = client.fog_frame(0);
    let (before, revision) = (first.current.to_vec(), first.revision);
    assert!(!first.changed.is_empty() && client.fog_frame(revision).changed.is_empty());
    go(&mut game, 1, 15.0, 10.0);
    client.apply(&game.delta(0).unwrap()).unwrap();
    client.update(0.25);
    let frame = client.fog_frame(revision);
    assert!(frame.previous == before && frame.current == game.fog(0));
    assert_eq!((frame.blend, frame.changed.iter().map(|it| it.width * it.height).sum()), (0.5, 64 * 64));
}

#[test]
fn version_1_opens() {
    let mut client = Client::new(include_bytes!("../fixtures/snapshot-v1.bin")).unwrap();
    client.apply(include_bytes!("../fixtures/delta-v1.bin")).unwrap();
    assert_eq!(told(client.units()), [(1, 0, vec2(70.0, 10.0), None, 0.0)]);
    assert_eq!(told(client.ghosts()), [(2, 1, vec2(25.0, 10.0), None, 0.0)]);
    let fog = [70, 20, 40 * 80 + 5].map(|texel| client.fog().as_chunks::<2>().0[texel]);
    assert_eq!(fog, [[255, 255], [0, 255], [0, 0]]);
}

/// The mean bytes of a team's deltas while 500 units walk at 5 m/s, and turn a little at every update.
fn mean_delta(sight: &Sight, teams: u64) -> usize {
    const UPDATES: usize = 20;
    let (mut settings, mut random) = (Settings::default(), Rng::with_seed(1));
    settings.resolution = 256;
    let mut game = Game::new(sight.clone(), settings).unwrap();
    let mut units: Vec<_> =
        (0..500).map(|id| Unit::new(id, (id % teams) as u8, anywhere(sight.level(), &mut random))).collect();
    units.iter_mut().for_each(|unit| unit.heading = 360.0 * random.f32());
    let mut bytes = 0;
    for update in 0..=UPDATES {
        for unit in &mut units {
            unit.heading += point_in(&mut random, Vec2::splat(-10.0), Vec2::splat(10.0)).x;
            let next = unit.position + fogline::math::direction(unit.heading) * 0.25;
            if sight.level().ground(next).is_some() { unit.position = next } else { unit.heading += 120.0 }
        }
        game.set_units(&units).unwrap();
        assert!(game.update(0.05));
        let length = game.delta(0).unwrap().len();
        bytes += if update == 0 { 0 } else { length };
    }
    println!(
        "{teams} teams: {} bytes a delta, {} in a snapshot",
        bytes / UPDATES,
        game.snapshot(0).unwrap().len()
    );
    bytes / UPDATES
}

#[test]
fn five_hundred_walking_units_take_at_most_6_kb_an_update() {
    // On the small level, a team is shown nearly every unit.
    for sight in [Some(sight()), village::real_village()].into_iter().flatten() {
        assert!([2, 4].iter().all(|&teams| mean_delta(&sight, teams) <= 6000));
    }
}

#[test]
#[ignore = "writes the fixtures of a new version"]
fn write_fixtures() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 25.0, 10.0)]);
    tune(&mut game, |s| s.resolution = 80);
    step(&mut game);
    std::fs::write("tests/fixtures/snapshot-v1.bin", game.snapshot(0).unwrap()).unwrap();
    go(&mut game, 1, 70.0, 10.0);
    std::fs::write("tests/fixtures/delta-v1.bin", game.delta(0).unwrap()).unwrap();
}

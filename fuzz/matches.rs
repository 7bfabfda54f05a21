//! The parsers of saved matches and of a server's messages.

use fogline::glam::{Vec3, vec2};
use fogline::import::{FloorRule, LevelOptions, import};
use fogline::level::{
    Blocker, Heightfield, Light, Line, LineKind, Rect, Scene, TerrainPatch, Zone, ZoneKind,
};
use fogline::rules::{Body, Client, Game, Unit};
use fogline::{BakeOptions, Level, Map, Result, Settings, Sight};
use std::sync::LazyLock;

const DECKS: &str = "o a\nv 1 0 1\nv 1 3 4\nv 4 3 1\nf 1 2 3\no b\nv 5 3 5\nv 5 3 8\nv 8 3 5\nf 4 5 6\n";

/// Terrain with objects and a door, without storeys and with them.
static MAPS: LazyLock<[Map; 2]> = LazyLock::new(|| {
    [FloorRule::Top, FloorRule::All].map(|rule| {
        let (mut reading, mut scene, mut options) =
            (LevelOptions::default(), Scene::default(), BakeOptions::default());
        reading.floor = rule;
        let decks = import(&[("a.obj", DECKS)], &reading, 1.8).unwrap().level;
        scene.terrain = Heightfield::new(4, 4, vec![0.0; 16], vec2(0.0, 0.0), vec2(3.0, 3.0)).ok();
        (scene.objects, scene.floor) = (decks.objects().into_iter().cloned().collect(), decks.floor());
        scene.lines = vec![Line::new(LineKind::Door, [vec2(4.5, 0.0), vec2(4.5, 9.0)])];
        (options.cell_size, options.directions, options.range) = (Some(2.0), 12, 4.0);
        fogline::bake::bake(&Level::from_scene(scene).unwrap(), &options).unwrap()
    })
});

fn game(map: &Map) -> Game {
    let mut settings = Settings::default();
    (settings.resolution, settings.range, settings.regrowth) = (17, 3.0, 5.0);
    Game::new(Sight::new(map.clone()), settings).unwrap()
}

/// A match with one of everything, and the snapshot and the delta that team 0 was sent.
fn played(map: &Map) -> Result<(Game, [Vec<u8>; 2])> {
    let (mut game, corner) = (game(map), vec2(8.0, 8.0));
    game.set_units(&[
        Unit::new(1, 0, vec2(1.0, 7.0)),
        Unit::new(2, 1, vec2(2.0, 7.0)),
        Unit::new(3, 1, corner),
    ])?;
    game.update(0.1);
    let snapshot = game.snapshot(0)?;
    game.move_unit(1, vec2(0.5, 0.5), 30.0)?;
    game.move_object("a", fogline::glam::Affine3A::from_translation(Vec3::X))?;
    game.set_terrain(&TerrainPatch::new(3, 0, 1, 1, vec![1.0]))?;
    game.rebake(1)?;
    game.set_door(&map.level().doors()[0].id, true)?;
    game.set_blocker(Blocker::new(1, corner, Vec3::ONE))?;
    game.set_body(3, Some(Body::Blocker(1)))?;
    game.add_breach(Rect { min: corner - 1.0, max: corner })?;
    game.add_smoke(corner, 1.0, 2.0, 3.0)?;
    game.add_flare(1, corner, 2.0, 3.0)?;
    game.reveal_unit(3, 0, 1.0)?;
    game.set_zones(&[Zone::new(1, ZoneKind::Brush, [vec2(6.0, 0.0), vec2(9.0, 0.0), vec2(9.0, 3.0)])])?;
    game.set_lights(&[Light::new(1, corner, 3.0)])?;
    game.update(0.1);
    let delta = game.delta(0)?;
    Ok((game, [snapshot, delta]))
}

pub fn match_seeds() -> Vec<Vec<u8>> {
    vec![game(&MAPS[0]).save(), played(&MAPS[0]).unwrap().0.save()]
}

/// What is accepted is played on, and a refusal must change nothing.
pub fn saved_match(bytes: &[u8]) -> Result<()> {
    let mut game = game(&MAPS[0]);
    let before = game.save();
    game.load(bytes).inspect_err(|_| assert!(game.save() == before))?;
    for dt in [0.1, 5.0] {
        for team in 0..2 {
            Client::new(&game.snapshot(team)?).unwrap().apply(&game.delta(team)?).unwrap();
            game.shell_frame(team, 0)?;
        }
        game.rebake(1)?;
        game.update(dt);
    }
    game.load(&game.save()).unwrap();
    Ok(())
}

static MESSAGES: LazyLock<[[Vec<u8>; 2]; 2]> =
    LazyLock::new(|| MAPS.each_ref().map(|map| played(map).unwrap().1));

pub fn message_seeds() -> Vec<Vec<u8>> {
    [&MESSAGES[0][..], &MESSAGES[1][..1]].concat()
}

pub fn message(bytes: &[u8]) -> Result<()> {
    let mut client = Client::new(&MESSAGES[0][0])?;
    let revision = client.fog_frame(0).revision;
    client.apply(bytes)?;
    let layout = client.layout();
    assert_eq!(client.fog_frame(revision).current.len() as u32, 2 * layout.width * layout.height);
    Ok(())
}

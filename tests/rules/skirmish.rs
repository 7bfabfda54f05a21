//! A random match that uses every rule, and all that can be asked about it.

use crate::common::{options, point_in};
use crate::village::{block, raised};
use crate::zones::{scattered_lights, scattered_zones};
use crate::{line_maps, scenes, storeyed, village};
use fastrand::Rng;
use fogline::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};
use fogline::level::{Blocker, Line, LineKind, Rect};
use fogline::rules::{Body, Game, Unit, Viewpoint};
use fogline::settings::Hiding;
use fogline::{Settings, Sight};

pub const TEAMS: u8 = 3;
const UNITS: u64 = 18;

pub fn levels() -> [(&'static str, Sight); 6] {
    let mut options = options(2.0, 12.0);
    options.directions = 90;
    [
        ("village", village::village()),
        ("maze", scenes::maze()),
        ("town", scenes::town()),
        ("ruins", line_maps::hilly([line_maps::ruins(), line_maps::cell()].concat())),
        ("house", storeyed::house()),
        ("house on terrain", storeyed::house_on_terrain()),
    ]
    .map(|(name, level)| (name, Sight::new(fogline::bake::bake(&level, &options).unwrap())))
}

pub fn start(sight: &Sight) -> Game {
    let mut settings = Settings::default();
    (settings.range, settings.resolution, settings.regrowth) = (10.0, 96, 7.0);
    Game::new(sight.clone(), settings).unwrap()
}

fn anywhere(game: &Game, random: &mut Rng) -> Vec2 {
    let bounds = game.sight().level().bounds();
    point_in(random, bounds.min.xz(), bounds.max.xz())
}

fn recruit(game: &Game, random: &mut Rng) -> Unit {
    let mut unit = Unit::new(random.u64(..UNITS) << 20, random.u8(..TEAMS), anywhere(game, random));
    unit.elevation = game.sight().level().floors(unit.position).get(1).copied();
    match random.u8(..10) {
        0 => unit.cloaked = true,
        1 => (unit.detect, unit.radar) = (8.0, 30.0),
        2 => (unit.angle, unit.near, unit.darkvision) = (Some(100.0), Some(1.0), 5.0),
        3 => (unit.target_height, unit.jammer) = (Some(0.4), 4.0),
        4 => (unit.radius, unit.eye_height) = (1.0, Some(5.0)),
        5 => unit.hides = false,
        _ => {}
    }
    unit
}

/// Units walk, and something else happens. Some calls are refused, as on a level with no terrain.
pub fn act(game: &mut Game, random: &mut Rng) {
    while game.units().len() < UNITS as usize / 2 {
        game.set_unit(recruit(game, random)).unwrap();
    }
    for unit in game.units().to_vec().iter().filter(|unit| unit.id >> 20 & 3 > 0) {
        let step = point_in(random, Vec2::splat(-0.8), Vec2::splat(0.8));
        game.move_unit(unit.id, unit.position + step, 360.0 * random.f32()).unwrap();
    }
    let (at, team, id) = (anywhere(game, random), random.u8(..TEAMS), random.u64(..UNITS) << 20);
    let (level, name) = (game.sight().level().clone(), format!("hut {}", random.u8(..3)));
    let foot = vec3(at.x, level.ground(at).unwrap_or(0.0), at.y);
    let named = |random: &mut Rng| random.choice(level.objects()).map_or("", |object| object.name());
    let _refused = match random.u8(..22) {
        0 => game.set_unit(recruit(game, random)),
        1 => Ok(_ = game.remove_unit(id)),
        2 => game.set_blocker(Blocker::new(random.u64(..3), at, vec3(3.0, 2.5, 1.0))),
        3 => Ok(_ = game.remove_blocker(random.u64(..3))),
        4 => game.add_smoke(at, 2.0, 4.0, random.f32()).map(drop),
        5 => game.add_flare(team, at, 6.0, random.f32()),
        6 => game.add_breach(Rect { min: at, max: at + 3.0 }),
        7 => game.add_object(block(&name, foot, foot + vec3(4.0, 2.5, 4.0))),
        8 => game.add_object(block(&name, foot, foot + vec3(0.3, 4.0, 0.3))),
        9 => game.remove_object(Some(named(random)).filter(|&it| it != "ground").unwrap_or("")).map(drop),
        10 => game.move_object(&name, Affine3A::from_translation(Vec3::X)).map(drop),
        11 if level.heightfield().is_some() => game.set_terrain(&raised(
            &level,
            [random.u32(..15), random.u32(..10)],
            5,
            4.0 * random.f32() - 2.0,
        )),
        12 => game.rebake(2).map(drop),
        13 => random.choice(level.doors()).map_or(Ok(()), |door| game.set_door(&door.id, !door.open)),
        14 => game.set_lines([level.lines(), vec![Line::new(LineKind::Door, [at, at + 3.0])]].concat()),
        15 => game.set_zones(&scattered_zones(random, &level, 3)),
        16 => game.set_lights(&scattered_lights(random, &level, 5)),
        17 => game.reveal_unit(id, team, random.f32()),
        18 => game.set_body(id, Some(if random.bool() { Body::Object(name) } else { Body::Blocker(0) })),
        19 => game.set_allied(team, random.u8(..TEAMS), random.u8(..3) == 0),
        20 => game.set_remembers(team, random.bool()).and(game.set_viewpoint(team)),
        _ => game.set_settings(retuned(game.settings().clone(), random)),
    };
}

fn retuned(mut settings: Settings, random: &mut Rng) -> Settings {
    match random.u8(..5) {
        0 => settings.darkness ^= true,
        1 => settings.resolution = random.u32(60..140),
        2 => settings.sigma = random.f32(),
        3 => settings.regrowth = 7.0 - settings.regrowth,
        _ => settings.hiding = if random.bool() { Hiding::Threshold } else { Hiding::Exact },
    }
    settings
}

/// What a host can learn without running an update, by subject. Bytes are given by their checksums.
pub fn observe(game: &mut Game) -> Vec<(String, String)> {
    let mut seen = Vec::new();
    let mut note = |what: &str, value: &dyn std::fmt::Debug| seen.push((what.into(), format!("{value:?}")));
    note("settings", &(game.settings(), game.viewpoint(), game.is_settled()));
    note("units", &(game.units(), game.viewers(), game.flares()));
    note(
        "bodies",
        &game.units().iter().map(|it| (game.body(it.id), game.seen_by(it.id))).collect::<Vec<_>>(),
    );
    note("zones and lights", &(game.zones().collect::<Vec<_>>(), game.lights()));
    note("outdated tiles", &game.rebake(0));
    note("events", &game.take_events());
    for view in (0..TEAMS).map(Viewpoint::Team).chain([Viewpoint::Spectator]) {
        let level = game.known_level(view).unwrap();
        let objects: Vec<_> = level.objects().iter().map(|it| (it.name(), it.transform())).collect();
        let heights = level.heightfield().map(|field| crc32fast::hash(bytemuck::cast_slice(&field.heights)));
        note(&format!("{view:?}'s level"), &(objects, heights, level.lines(), level.cuts()));
        note(&format!("{view:?}'s blockers"), &(game.known_blockers(view), game.known_breaches(view)));
        let ghosts: Vec<_> = game.ghosts(view).collect();
        note(&format!("{view:?}'s units"), &(game.visible_units(view), ghosts, game.contacts(view)));
    }
    seen
}

/// The same of fog.
pub fn observe_fog(game: &mut Game) -> Vec<(String, String)> {
    let (layout, lookup) = (game.layout(), game.floor_lookup().map(|it| bytemuck::cast_slice(&it.texels)));
    let mut seen = vec![("layout".into(), format!("{layout:?} {:?}", lookup.map(crc32fast::hash)))];
    for team in 0..TEAMS {
        let explored = (game.remembers(team), game.explored(team).map(crc32fast::hash));
        seen.push((format!("team {team}'s memory"), format!("{explored:?}")));
        seen.push((format!("team {team}'s fog"), crc32fast::hash(game.fog(team)).to_string()));
    }
    seen
}

pub fn assert_alike(one: &[(String, String)], other: &[(String, String)], when: &str) {
    one.iter().zip(other).for_each(|((what, one), (_, other))| assert_eq!(one, other, "{what}, {when}"));
}

/// More seeds, for a longer search than the suite's.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FOGLINE_SEEDS").map_or(1, |count| count.parse().unwrap())
}

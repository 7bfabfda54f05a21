//! What the rules for hiding and finding cost.

use crate::{Outcome, levels, report};
use fogline::glam::Vec2;
use fogline::level::{Light, Zone, ZoneKind};
use fogline::rules::{Game, LookAhead, Unit};
use fogline::{Settings, Sight, bake::bake, math::direction};

/// The cost with zones and lights, as a multiple of the plain update, at most.
const MOST: f64 = 2.0;
const UNITS: u64 = 500;
const TEAMS: u64 = 3;
const ZONES: u64 = 200;
const LIGHTS: u64 = 100;
/// One light in so many moves.
const MOVING_EVERY: usize = 5;
/// Metres that each thing moves between updates.
const STRIDE: f32 = 0.25;

/// What moves beside the lights.
#[derive(Clone, Copy)]
struct Moving {
    name: &'static str,
    /// One unit in so many.
    units_every: usize,
    /// Whether zones do, as many as lights.
    zones: bool,
}

const MOVING: [Moving; 3] = [
    Moving { name: "all units and a fifth of the lights", units_every: 1, zones: false },
    Moving { name: "all units and a fifth of the zones and lights", units_every: 1, zones: true },
    Moving { name: "a fifth of each", units_every: MOVING_EVERY, zones: true },
];

struct Match {
    game: Game,
    units: Vec<Unit>,
    zones: Vec<Zone>,
    lights: Vec<Light>,
    moving: Moving,
    step: Vec2,
}

impl Match {
    fn new(sight: &Sight, has_rules: bool, moving: Moving) -> Outcome<Self> {
        let (mut random, mut settings) = (fastrand::Rng::with_seed(2), Settings::default());
        let mut place = || levels::on_ground(sight.level(), &mut random, None);
        let units = (0..UNITS).map(|id| Unit::new(id, (id % TEAMS) as u8, place())).collect();
        let zone = |id: u64| {
            let (center, kind, radius) = [(ZoneKind::Brush, 5.0), (ZoneKind::Forest, 10.0)]
                .map(|(kind, radius)| (place(), kind, radius))[id as usize % 2];
            Zone::new(id, kind, (0..8).map(|corner| center + direction(corner as f32 * 45.0) * radius))
        };
        let zones = (0..ZONES * u64::from(has_rules)).map(zone).collect();
        let lights = (0..LIGHTS * u64::from(has_rules)).map(|id| Light::new(id, place(), 15.0)).collect();
        settings.darkness = has_rules;
        Ok(Self {
            game: Game::new(sight.clone(), settings)?,
            units,
            zones,
            lights,
            moving,
            step: Vec2::X * STRIDE,
        })
    }

    /// One update, with one team's fog.
    fn update(&mut self) {
        let Self { game, units, zones, lights, moving, step } = self;
        *step = -*step;
        units.iter_mut().step_by(moving.units_every).for_each(|unit| unit.position += *step);
        zones
            .iter_mut()
            .step_by(MOVING_EVERY)
            .filter(|_| moving.zones)
            .flat_map(|zone| &mut zone.points)
            .for_each(|point| *point += *step);
        lights.iter_mut().step_by(MOVING_EVERY).for_each(|light| light.position += *step);
        assert!(
            game.set_units(units).and(game.set_zones(zones)).and(game.set_lights(lights)).is_ok()
                && game.update(1.0)
        );
        std::hint::black_box(game.fog(0));
    }
}

pub fn cost() -> Outcome {
    let (level, options) = levels::HILLS.load_with_defaults()?;
    let sight = Sight::new(bake(&level, &options)?);
    for moving in MOVING {
        let (mut ruled, mut plain) = (Match::new(&sight, true, moving)?, Match::new(&sight, false, moving)?);
        let [seconds, baseline] = report::medians(41, [&mut || ruled.update(), &mut || plain.update()]);
        let work = format!("{UNITS} units, {ZONES} zones and {LIGHTS} lights; {} move", moving.name);
        report::faster(&work, seconds, ("with neither", baseline), None);
        report::check(seconds / baseline <= MOST, &format!("{MOST}× the plain update"));
    }
    let (mut asked, mut plain) =
        (Match::new(&sight, false, MOVING[0])?, Match::new(&sight, false, MOVING[0])?);
    asked.update();
    let [relevant, outline, update] = report::medians(
        9,
        [
            &mut || drop(asked.game.relevant_units(0, LookAhead::new(1.0, 10.0))),
            &mut || drop(asked.game.outline(0, None)),
            &mut || plain.update(),
        ],
    );
    report::faster(
        "`relevant_units` for one team, with a margin of 1 m",
        relevant,
        ("an update", update),
        None,
    );
    report::faster("`outline` of one unit, all round", outline, ("an update", update), None);
    Ok(())
}

//! The units and boxes that a level starts with.

use super::nav::Nav;
use super::scenarios::{Role, Scenario};
use super::spot::Spot;
use super::state::{Kind, Population, UnitSpec};
use super::walker::{Behaviour, Walker};
use crate::modelling::shapes::lift;
use fastrand::Rng;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::{Level, limits};

/// Generated enemies take their ids from here up, and team 0's units from 1.
const ENEMY_IDS: u64 = 100_001;
/// Units placed by hand take their ids from here up.
pub const PLACED_IDS: u64 = 200_001;
/// The squad and the enemies on a level that has no cast of its own.
const DEFAULT_COUNTS: [u32; 2] = [4, 8];
/// Square metres of ground for each of those. A smaller level gets fewer.
const AREA_EACH: f32 = 20.0;
/// Metres that they start apart, if one of so many places allows.
const ELBOW_ROOM: f32 = 1.5;
const PLACES_TRIED: u32 = 32;
/// More units than this on a side gather in regiments.
const FEW: u32 = 256;
const REGIMENTS: u32 = 16;

/// A unit, and how it moves.
#[derive(Debug, Clone)]
pub struct Actor {
    /// Its position and heading are the walker's.
    spec: UnitSpec,
    pub walker: Walker,
}

impl Actor {
    pub fn new(spec: UnitSpec, behaviour: Behaviour, stature: f32) -> Self {
        let (speed, flies) = (spec.kind.speed() * stature, spec.kind == Kind::Flyer);
        Self { walker: Walker::new(spec.spot(), spec.heading, speed, flies, behaviour), spec }
    }

    pub fn spec(&self) -> UnitSpec {
        UnitSpec { heading: self.walker.heading, ..self.spec.at(self.walker.spot) }
    }

    /// What it is, with its position and heading as they were at first.
    pub fn traits(&self) -> &UnitSpec {
        &self.spec
    }

    /// It then counts as placed by hand, and goes on to where it was bound.
    pub fn set_target_height(&mut self, height: Option<f32>) {
        (self.spec.target_height, self.walker.behaviour) = (height, Behaviour::Stand);
    }

    pub fn id(&self) -> u64 {
        self.spec.id
    }

    /// Whether the game holds it at an elevation.
    pub fn is_raised(&self) -> bool {
        self.walker.spot.elevation.is_some() || self.spec.altitude().is_some()
    }

    /// Whether it was put where it is, or sent there, by hand.
    pub fn is_placed(&self) -> bool {
        self.walker.behaviour == Behaviour::Stand
    }
}

/// Places generated units and boxes on a level.
pub struct Spawner<'a> {
    pub level: &'a Level,
    pub nav: &'a Nav,
    pub scenario: Option<&'static Scenario>,
    /// Open ground near the middle of the level.
    pub hub: Vec3,
    /// The units' size over that of a person.
    pub stature: f32,
}

impl Spawner<'_> {
    /// About how far from the hub the first units stand.
    pub fn neighbourhood(&self) -> f32 {
        (self.nav.mainland_area().sqrt() * 0.7).min(45.0 * self.stature)
    }

    /// The generated units, at most `room` of them. Each depends on its index alone, until there is a crowd.
    pub fn units(&self, population: &Population, room: usize) -> Vec<Actor> {
        let roles = self.scenario.map_or([&[][..]; 2], |scenario| [scenario.friends, scenario.foes]);
        let usual = if self.scenario.is_some() {
            roles.map(|roles| roles.len() as u32)
        } else {
            self.fitting_counts()
        };
        let room = room.min(limits::UNITS as usize) as u32;
        let friends = population.units.unwrap_or(usual[0]).min(room);
        let foes = population.enemies.unwrap_or(usual[1].max(population.teams - 1)).min(room - friends);

        let mut actors = Vec::<Actor>::new();
        for (side, count) in [friends, foes].into_iter().enumerate() {
            for index in 0..count {
                let id = [1, ENEMY_IDS][side] + u64::from(index);
                let group = if count > FEW { index % REGIMENTS } else { index };
                let team = (side as u32 * (1 + group % (population.teams - 1))) as u8;
                let mut random = Rng::with_seed(id.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let (spec, behaviour) = match roles[side].get(index as usize) {
                    Some(role) => role.play(self.level, id, team),
                    None => {
                        let (home, radius) = self.territory(side, group, count);
                        let others =
                            if self.scenario.is_none() && friends + foes <= FEW { &actors[..] } else { &[] };
                        let at = self.place_among(others, home, radius, &mut random);
                        let heading = (random.f32() * 360.0).floor();
                        (
                            UnitSpec { heading, ..UnitSpec::new(id, team, Spot::under(self.level, at)) },
                            Behaviour::Roam { home, radius },
                        )
                    }
                };
                actors.push(Actor::new(spec, behaviour, self.stature));
            }
        }
        actors
    }

    fn fitting_counts(&self) -> [u32; 2] {
        let room = self.nav.mainland_area() / (AREA_EACH * self.stature * self.stature);
        let share = (room / DEFAULT_COUNTS.iter().sum::<u32>() as f32).min(1.0);
        DEFAULT_COUNTS.map(|count| ((count as f32 * share) as u32).max(1))
    }

    /// A point near `home` that is clear of `others`, or as clear as was found.
    fn place_among(&self, others: &[Actor], home: Vec3, radius: f32, random: &mut Rng) -> Vec3 {
        let (wanted, mut best) = (ELBOW_ROOM * self.stature, (f32::MIN, home));
        for attempt in 0..PLACES_TRIED {
            let at = self.nav.somewhere_near(home, radius + attempt as f32 * wanted / 4.0, random);
            let gap =
                others.iter().map(|other| other.walker.spot.xz.distance(at.xz())).fold(f32::MAX, f32::min);
            if gap >= wanted {
                return at;
            } else if gap > best.0 {
                best = (gap, at);
            }
        }
        best.1
    }

    /// The centre and radius of the ground that a unit, or a regiment, keeps to.
    fn territory(&self, side: usize, group: u32, count: u32) -> (Vec3, f32) {
        let mut random = Rng::with_seed(u64::from(group) * 2 + side as u64 + 77);
        let near = self.neighbourhood();
        if count > FEW {
            (self.nav.anywhere(&mut random), ((count / REGIMENTS) as f32).sqrt() * 0.75 * self.stature + 2.0)
        } else if self.scenario.is_some() || group >= DEFAULT_COUNTS[side] {
            (self.nav.anywhere(&mut random), near * 0.4)
        } else if side == 0 {
            (self.hub, near * 0.25)
        } else {
            let bearing = Vec2::from_angle(group as f32 * 2.4) * near * (0.4 + 0.07 * group as f32);
            (self.nav.somewhere_near(self.hub + lift(bearing, 0.0), near * 0.25, &mut random), near * 0.3)
        }
    }

    /// The walkers that carry moving boxes.
    pub fn movers(&self, count: u32) -> Vec<Walker> {
        let mut random = Rng::with_seed(5);
        let mover = |_| {
            let home = self.nav.anywhere(&mut random);
            Walker::new(
                Spot::under(self.level, home),
                0.0,
                1.5 * self.stature,
                false,
                Behaviour::Roam { home, radius: self.neighbourhood() * 0.4 },
            )
        };
        (0..count).map(mover).collect()
    }
}

impl Role {
    fn play(&self, level: &Level, id: u64, team: u8) -> (UnitSpec, Behaviour) {
        let point = |(index, &[x, z]): (usize, &[u8; 2])| {
            let xz = Vec2::new(f32::from(x), f32::from(z)) + 0.5;
            let floor = self.floors.get(index).and_then(|&rank| level.floors(xz).get(rank).copied());
            Spot { xz, elevation: floor }.foot(level)
        };
        let points: Vec<Vec3> = self.beat.iter().enumerate().map(point).collect();
        let ahead = points.get(1).map(|&next| (next - points[0]).xz().to_angle().to_degrees().round());
        let spec = UnitSpec {
            kind: self.kind,
            heading: ahead.unwrap_or(self.heading),
            range: self.range,
            angle: self.angle,
            gives_sight: true,
            cloaked: self.cloaked,
            detect: self.detect,
            radar: self.radar,
            jammer: self.jammer,
            darkvision: self.darkvision,
            hides_in_fog: !self.conspicuous,
            ..UnitSpec::new(id, team, Spot::under(level, points[0]).rounded())
        };
        let on_the_spot = if self.stares { Behaviour::Stare } else { Behaviour::Watch };
        (spec, if points.len() > 1 { Behaviour::Beat(points) } else { on_the_spot })
    }
}

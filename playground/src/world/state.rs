//! The plain data that settings, links and the page's API hold.

use super::cover_spec::{BodySpec, LightSpec, ZoneSpec};
use super::level_edit::LevelEdit;
use super::spot::Spot;
use crate::scene::Model;
use fogline::glam::{Vec2, Vec3};
use fogline::level::Blocker;
use fogline::rules::Unit;
use fogline::settings::Kind as Range;
use fogline::{Sight, limits, options};
use serde::{Deserialize, Serialize};

/// Metres that a flyer keeps above a level's top floor.
const ROOF_CLEARANCE: f32 = 3.0;
/// The greatest eye height that a game takes, in metres.
const HIGHEST_EYE: f32 = 2000.0;

options! {
    /// The units and boxes that the playground makes on its own.
    pub struct Population {
        /// Units of team 0; by default, as many as the level starts with.
        units: Option<u32> = None, Range::integer(0, limits::UNITS as i64), "Units" / "Own units";
        /// Units of the other teams; by default, as many as the level starts with.
        enemies: Option<u32> = None, Range::integer(0, limits::UNITS as i64), "Units" / "Enemies";
        /// Teams that the units are spread over.
        teams: u32 = 2, Range::integer(2, limits::TEAMS as i64), "Units" / "Teams";
        /// Boxes that move about on their own and block sight.
        boxes: u32 = 0, Range::integer(0, 1000), "Units" / "Moving boxes";
        /// Units and boxes that were not placed by hand walk about.
        patrol: bool = true, Range::Switch, "Units" / "Patrol";
    }
}

/// What a unit is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// Walks.
    #[default]
    Soldier,
    /// Large: it shows when any part of it is seen.
    Vehicle,
    /// Stands still and sees over walls.
    Tower,
    /// Sees over walls and crosses them.
    Flyer,
}

impl Kind {
    /// The model that it is drawn with.
    pub fn model(self) -> Model {
        match self {
            Self::Soldier => Model::Soldier,
            Self::Vehicle => Model::Vehicle,
            Self::Tower => Model::Tower,
            Self::Flyer => Model::Flyer,
        }
    }

    /// Metres a second on patrol.
    pub(super) fn speed(self) -> f32 {
        match self {
            Self::Soldier => 2.6,
            Self::Vehicle => 3.2,
            Self::Tower => 0.0,
            Self::Flyer => 6.0,
        }
    }

    /// Metres from its spot up to its eye, if that is far above a person's.
    fn altitude(self) -> Option<f32> {
        match self {
            Self::Soldier | Self::Vehicle => None,
            Self::Tower => Some(9.0),
            Self::Flyer => Some(14.0),
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn yes() -> bool {
    true
}

/// A unit as it is written down. The fields are those of [`Unit`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "they are documented there")]
pub struct UnitSpec {
    pub id: u64,
    pub team: u8,
    pub x: f32,
    pub z: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: Option<f32>,
    #[serde(default)]
    pub heading: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub angle: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub near: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub eye_height: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub threshold: Option<f32>,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub gives_sight: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub hides_in_fog: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target_height: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<BodySpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cloaked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub detect: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radar: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jammer: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub darkvision: f32,
}

impl UnitSpec {
    /// A soldier with nothing of its own.
    pub fn new(id: u64, team: u8, at: impl Into<Spot>) -> Self {
        let Spot { xz, elevation } = at.into();
        Self {
            id,
            team,
            x: xz.x,
            z: xz.y,
            elevation,
            heading: 0.0,
            range: None,
            angle: None,
            near: None,
            eye_height: None,
            threshold: None,
            gives_sight: true,
            hides_in_fog: true,
            kind: Kind::Soldier,
            target_height: None,
            body: None,
            cloaked: false,
            detect: 0.0,
            radar: 0.0,
            jammer: 0.0,
            darkvision: 0.0,
        }
    }

    /// Its x and z.
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }

    /// Where it stands.
    pub fn spot(&self) -> Spot {
        Spot { xz: self.position(), elevation: self.elevation }
    }

    /// The same unit elsewhere.
    pub fn at(&self, Spot { xz, elevation }: Spot) -> Self {
        Self { x: xz.x, z: xz.y, elevation, ..self.clone() }
    }

    /// Metres from its spot up to a tower's lookout or to a flyer. A flyer with an elevation is there already.
    pub(super) fn altitude(&self) -> Option<f32> {
        let usual = self.kind.altitude().filter(|_| self.kind != Kind::Flyer || self.elevation.is_none());
        usual.map(|usual| self.eye_height.unwrap_or(usual))
    }

    /// The unit that the game holds. One with an altitude sees from up there, and is looked for there.
    pub(super) fn unit(&self, sight: &Sight) -> Unit {
        let mut unit = Unit::new(self.id, self.team, self.position());
        (unit.elevation, unit.eye_height) = (self.elevation, self.eye_height);
        // The game is left to refuse an eye height that is out of range.
        if let Some(altitude) = self.altitude().filter(|altitude| (0.0..=HIGHEST_EYE).contains(altitude)) {
            let level = sight.level();
            let roof =
                (self.kind == Kind::Flyer && level.floor().all).then(|| level.floors(unit.position).pop());
            let least = roof.flatten().map_or(f32::MIN, |roof| roof + ROOF_CLEARANCE.min(altitude));
            let (eye, above_feet) =
                (self.spot().foot(level).y + altitude, sight.target_height().min(altitude));
            (unit.elevation, unit.eye_height) = (Some(eye.max(least) - above_feet), Some(above_feet));
        }
        unit.heading = self.heading;
        unit.range = self.range;
        unit.angle = self.angle;
        unit.near = self.near;
        unit.threshold = self.threshold;
        unit.gives_sight = self.gives_sight;
        unit.hides = self.hides_in_fog;
        (unit.target_height, unit.cloaked, unit.darkvision) =
            (self.target_height, self.cloaked, self.darkvision);
        (unit.detect, unit.radar, unit.jammer) = (self.detect, self.radar, self.jammer);
        unit.radius = if matches!(self.kind, Kind::Vehicle | Kind::Tower) { 1.8 } else { 0.0 };
        unit
    }
}

/// A movable box, centred on (x, z), with its width along X at heading 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub struct BoxSpec {
    pub id: u64,
    pub x: f32,
    pub z: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: Option<f32>,
    pub width: f32,
    pub depth: f32,
    pub height: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
}

impl BoxSpec {
    pub(super) fn spot(&self) -> Spot {
        Spot { xz: Vec2::new(self.x, self.z), elevation: self.elevation }
    }

    pub(super) fn blocker(&self) -> Blocker {
        let mut blocker =
            Blocker::new(self.id, Vec2::new(self.x, self.z), Vec3::new(self.width, self.height, self.depth));
        (blocker.heading, blocker.elevation) = (self.heading, self.elevation);
        blocker
    }
}

/// Everything that was changed by hand. The default is the level as it starts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldState {
    /// The preset whose units, boxes and light the level starts with.
    #[serde(skip_serializing_if = "is_default")]
    pub scenario: Option<String>,
    /// There are no generated units, only those that are placed.
    #[serde(skip_serializing_if = "is_default")]
    pub only_placed: bool,
    /// Units that stand where they were put. One with the id of a generated unit takes its place.
    #[serde(skip_serializing_if = "is_default")]
    pub placed: Vec<UnitSpec>,
    /// Generated units that were removed.
    #[serde(skip_serializing_if = "is_default")]
    pub removed: Vec<u64>,
    /// The movable boxes, if they are not those that the level starts with.
    #[serde(skip_serializing_if = "is_default")]
    pub blockers: Option<Vec<BoxSpec>>,
    /// Doors that were opened or shut, by their index.
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<usize>,
    /// Destroyed walls: min x, min z, max x, max z.
    #[serde(skip_serializing_if = "is_default")]
    pub breaches: Vec<[f32; 4]>,
    /// What was built, felled and dug, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub level_edits: Vec<LevelEdit>,
    /// Where thrown smoke still hangs.
    #[serde(skip_serializing_if = "is_default")]
    pub smoke: Vec<Spot>,
    /// The brush and forest, if they are not those that the level starts with.
    #[serde(skip_serializing_if = "is_default")]
    pub zones: Option<Vec<ZoneSpec>>,
    /// The lamps, likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub lights: Option<Vec<LightSpec>>,
}

impl WorldState {
    /// Whether anything in it is for hiding and finding.
    pub fn has_senses(&self) -> bool {
        let has_any = |unit: &UnitSpec| {
            let ranges = [unit.detect, unit.radar, unit.jammer, unit.darkvision];
            unit.target_height.is_some() || unit.body.is_some() || unit.cloaked || ranges != [0.0; 4]
        };
        self.zones.is_some() || self.lights.is_some() || self.placed.iter().any(has_any)
    }

    /// Whether anything in it has an elevation.
    pub fn has_elevations(&self) -> bool {
        let (units, boxes) = (self.placed.iter().map(UnitSpec::spot), self.blockers.iter().flatten());
        units
            .chain(boxes.map(BoxSpec::spot))
            .chain(self.smoke.iter().copied())
            .any(|it| it.elevation.is_some())
    }
}

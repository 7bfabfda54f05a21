//! The page's own settings, and the one namespace that they share with the library's.

use crate::world::Population;
use fogline::level::{LineKind, ZoneKind};
use fogline::settings::{Field, Kind, Method, Options, Sampler};
use fogline::{BakeOptions, Error, Result, Settings, choices, limits, options};
use serde_json::{Map, Value};

choices! {
    /// A level that comes with the page.
    pub enum Demo {
        /// Ridges, valleys and a cliff.
        Hills = "hills",
        /// Streets and buildings.
        Town = "town",
        /// Rooms and corridors.
        Dungeon = "dungeon",
        /// Houses and woods, as objects on terrain.
        Village = "village",
        /// A house of three storeys, and a bridge over a road.
        Storeys = "storeys",
        /// A flat battle map with its own picture, doors and windows.
        Crypt = "crypt",
    }
}

choices! {
    /// What a click on the level does.
    pub enum Tool {
        /// Selects a unit, opens a door, or sends the selection somewhere.
        Select = "select",
        /// The same, and dragging selects with a box.
        Marquee = "marquee",
        /// Places a unit of the viewed team.
        Unit = "unit",
        /// Places a unit of another team.
        Enemy = "enemy",
        /// Places a tower.
        Tower = "tower",
        /// Places a flyer.
        Flyer = "flyer",
        /// Places a movable box.
        Box = "box",
        /// Opens or shuts a door.
        Door = "door",
        /// Throws smoke.
        Smoke = "smoke",
        /// Fires a flare.
        Flare = "flare",
        /// Destroys a wall.
        Breach = "breach",
        /// Builds a house.
        Build = "build",
        /// Plants a tree.
        Plant = "plant",
        /// Removes an object of the level.
        Fell = "fell",
        /// Digs a crater.
        Dig = "dig",
        /// Grows brush.
        Brush = "brush",
        /// Grows forest.
        Forest = "forest",
        /// Places a lamp.
        Lamp = "lamp",
        /// Removes a unit, a box, a lamp, a zone or a segment of a line.
        Erase = "erase",
        /// Draws walls.
        DrawWall = "drawWall",
        /// Draws a door.
        DrawDoor = "drawDoor",
        /// Draws a window.
        DrawWindow = "drawWindow",
    }
}

choices! {
    /// The camera's kind.
    pub enum Projection {
        /// Far things are smaller.
        Perspective = "perspective",
        /// Parallel rays.
        Orthographic = "orthographic",
    }
}

choices! {
    /// The sampler whose map is shown.
    pub enum ShownSampler {
        /// The one that the level's map was baked with.
        Map = "map",
        /// [`Sampler::Sweep`].
        Sweep = "sweep",
        /// [`Sampler::Fan`].
        Fan = "fan",
        /// [`Sampler::Flat`].
        Flat = "flat",
    }
}

choices! {
    /// The right half of a split view: a method, or baked sight from a sampler.
    pub enum Compare {
        /// No split view.
        Off = "off",
        /// The level's own map.
        Baked = "baked",
        /// [`Method::Live`].
        Live = "live",
        /// [`Method::Traced`].
        Traced = "traced",
        /// [`Method::Circle`].
        Circle = "circle",
        /// [`Sampler::Sweep`].
        Sweep = "sweep",
        /// [`Sampler::Fan`].
        Fan = "fan",
        /// [`Sampler::Flat`].
        Flat = "flat",
    }
}

choices! {
    /// The step of the technique that is drawn.
    pub enum Stage {
        /// The level under its fog.
        Final = "final",
        /// How far each cell of the map sees in one direction.
        Map = "map",
        /// Sight before blur.
        Sight = "sight",
        /// Sight after blur.
        Blurred = "blurred",
        /// The depth buffer, from which fog is projected.
        Depth = "depth",
    }
}

choices! {
    /// Where the inspector cuts.
    pub enum Aim {
        /// Towards the pointer.
        Pointer = "pointer",
        /// The way that the unit faces.
        Heading = "heading",
    }
}

choices! {
    /// The picture's resolution.
    pub enum Quality {
        /// As much as the device draws smoothly.
        Auto = "auto",
        /// Every device pixel.
        Full = "full",
        /// Half as many along each side.
        Half = "half",
    }
}

options! {
    /// What the playground shows, and how.
    pub struct PageSettings {
        /// The demo level.
        level: Demo = Demo::Hills, Kind::choice(Demo::NAMES), "Level" / "Level";
        /// URL of a baked map's folder, which opens in place of the demo level.
        map: String = String::new(), Kind::Text, "Level" / "Map URL";
        /// The team whose sight is shown.
        team: u8 = 0, Kind::integer(0, limits::TEAMS as i64 - 1), "Teams" / "Viewed team";
        /// Show every team's sight at once, and every unit.
        spectator: bool = false, Kind::Switch, "Teams" / "Spectator";
        /// Teams that share sight, such as 0-2,1-3.
        alliances: String = String::new(), Kind::Text, "Teams" / "Alliances";
        /// What a click on the level does.
        tool: Tool = Tool::Select, Kind::choice(Tool::NAMES), "View" / "Tool";
        /// The camera's kind.
        projection: Projection = Projection::Perspective, Kind::choice(Projection::NAMES), "View" / "Camera";
        /// Show the minimap; a click on it moves the camera.
        minimap: bool = true, Kind::Switch, "View" / "Minimap";
        /// Show the walls, doors and windows of a flat level as coloured lines.
        overlay: bool = true, Kind::Switch, "View" / "Wall overlay";
        /// The step of the grid that drawn lines snap to; by default half a square, and 0 for none.
        snap: Option<f32> = None, Kind::number(0.0, 10.0, "m"), "View" / "Snap to grid";
        /// Draw the guards' cones, and give each guard a meter that fills while it sees a unit of team 0.
        detection: bool = false, Kind::Switch, "View" / "Detection meters";
        /// Resolution of the picture; auto lowers it on a slow device.
        quality: Quality = Quality::Auto, Kind::choice(Quality::NAMES), "View" / "Picture quality";
        /// Split the view, with this method or sampler right of the divider.
        compare: Compare = Compare::Off, Kind::choice(Compare::NAMES), "See the difference" / "Compare with";
        /// Where the view is split, from the left edge.
        divider: f32 = 0.5, Kind::number(0.0, 1.0, ""), "See the difference" / "Divider";
        /// Colour the ground where sight differs from exact rays; the obstacle offset is left out meanwhile.
        errors: bool = false, Kind::Switch, "See the difference" / "Show errors";
        /// Draw one step of the technique in place of the final picture.
        stage: Stage = Stage::Final, Kind::choice(Stage::NAMES), "See the difference" / "Stage";
        /// The direction that the map stage shows.
        layer: f32 = 0.0, Kind::number(0.0, 360.0, "°"), "See the difference" / "Map direction";
        /// Show the selected unit's sight on the ground, and side-on towards the pointer.
        inspector: bool = false, Kind::Switch, "See the difference" / "Inspector";
        /// Whether the inspector's side-on plot follows the pointer or the way that the unit faces.
        aim: Aim = Aim::Pointer, Kind::choice(Aim::NAMES), "See the difference" / "Inspect towards";
        /// Bake the level again with another sampler; "map" keeps the level's own map.
        sampler: ShownSampler = ShownSampler::Map, Kind::choice(ShownSampler::NAMES), "Try a sampler" / "Sampler";
        /// Bake the level again with this many directions; few show stair steps.
        directions: Option<u32> = None, Kind::integer(4, limits::DIRECTIONS as i64), "Try a sampler" / "Directions";
        /// Rays that the fan casts in each direction.
        fan_samples: u32 = 9, Kind::integer(1, 255), "Try a sampler" / "Fan samples";
        /// Vertical angle that the fan's rays are spread over.
        fan_angle: f32 = 140.0, Kind::number(0.0, 179.0, "°"), "Try a sampler" / "Fan angle";
        /// Times that the fan halves the pitch to find a silhouette.
        fan_bisections: u32 = 10, Kind::integer(0, 24), "Try a sampler" / "Fan bisections";
        /// Steepness from which a surface stops the fan.
        fan_steepness: f32 = 85.0, Kind::number(0.0, 90.0, "°"), "Try a sampler" / "Blocking steepness";
        /// Pitch from which a ray that hits such a surface stops the fan.
        fan_pitch: f32 = 0.0, Kind::number(-90.0, 90.0, "°"), "Try a sampler" / "Blocking pitch";
        /// Preview the exported texture, which holds one distance for each direction.
        classic: bool = false, Kind::Switch, "Try a sampler" / "Preview export";
    }
}

impl Tool {
    /// The kind of zone that it grows, if any.
    pub fn grows(self) -> Option<ZoneKind> {
        match self {
            Self::Brush => Some(ZoneKind::Brush),
            Self::Forest => Some(ZoneKind::Forest),
            _ => None,
        }
    }

    /// The kind of line that it draws, if any.
    pub fn draws(self) -> Option<LineKind> {
        match self {
            Self::DrawWall => Some(LineKind::Wall),
            Self::DrawDoor => Some(LineKind::Door),
            Self::DrawWindow => Some(LineKind::Window),
            _ => None,
        }
    }
}

impl Compare {
    /// The method that draws this half, or `None` with no split view.
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Off => None,
            Self::Live => Some(Method::Live),
            Self::Traced => Some(Method::Traced),
            Self::Circle => Some(Method::Circle),
            Self::Baked | Self::Sweep | Self::Fan | Self::Flat => Some(Method::Baked),
        }
    }
}

impl PageSettings {
    /// Whether the wall overlay shows. It always does while lines are drawn.
    pub fn shows_overlay(&self) -> bool {
        self.overlay || self.tool.draws().is_some()
    }

    /// The bake that stands in for a map with the options `own`, if these settings call for another.
    pub fn variant_bake(&self, own: &BakeOptions) -> Option<BakeOptions> {
        let sampler = match self.sampler {
            ShownSampler::Map => None,
            ShownSampler::Sweep => Some(Sampler::Sweep),
            ShownSampler::Fan => Some(Sampler::Fan),
            ShownSampler::Flat => Some(Sampler::Flat),
        };
        self.other_bake(own, sampler)
    }

    /// The same for the right half of the split view.
    pub fn compare_bake(&self, own: &BakeOptions) -> Option<BakeOptions> {
        let sampler = match self.compare {
            Compare::Sweep => Sampler::Sweep,
            Compare::Fan => Sampler::Fan,
            Compare::Flat => Sampler::Flat,
            _ => return None,
        };
        self.other_bake(own, Some(sampler))
    }

    fn other_bake(&self, own: &BakeOptions, sampler: Option<Sampler>) -> Option<BakeOptions> {
        let mut options = own.clone();
        options.sampler = sampler.unwrap_or(own.sampler);
        options.directions = self.directions.unwrap_or(own.directions);
        if sampler == Some(Sampler::Fan) {
            options.fan_samples = self.fan_samples;
            options.fan_angle = self.fan_angle;
            options.fan_bisections = self.fan_bisections;
            options.fan_steepness = self.fan_steepness;
            options.fan_pitch = self.fan_pitch;
        }
        (options != *own).then_some(options)
    }

    /// For each team, itself and its allies, with a bit for each.
    pub fn allies(&self) -> Result<[u16; limits::TEAMS as usize]> {
        let mut allies = std::array::from_fn(|team| 1 << team);
        for group in self.alliances.split(',').filter(|group| !group.trim().is_empty()) {
            let mut members = 0;
            for name in group.split(['-', '+']) {
                let team = name.trim().parse().ok().filter(|&team: &u64| team < limits::TEAMS);
                members |= 1
                    << team.ok_or_else(|| Error::Option {
                        name: "alliances".into(),
                        reason: format!(
                            "expected teams from 0 to {}, grouped as in 0-2,1-3",
                            limits::TEAMS - 1
                        ),
                    })?;
            }
            for (team, allies) in allies.iter_mut().enumerate() {
                *allies |= if members >> team & 1 == 1 { members } else { 0 };
            }
        }
        Ok(allies)
    }
}

/// Every setting of the page, under the keys of its URL.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AllSettings {
    /// Sight, rules and looks.
    pub fog: Settings,
    /// The generated units.
    pub population: Population,
    /// The rest.
    pub page: PageSettings,
}

impl AllSettings {
    /// Every setting, in the order that the panel shows them.
    pub fn fields() -> Vec<Field> {
        [Settings::fields(), Population::fields(), PageSettings::fields()].concat()
    }

    /// Every setting's value.
    pub fn values(&self) -> Map<String, Value> {
        let parts = [self.fog.values(), self.population.values(), self.page.values()];
        let objects =
            parts.into_iter().filter_map(|part| if let Value::Object(it) = part { Some(it) } else { None });
        objects.flatten().collect()
    }

    /// These settings with `changes` made, and the keys whose values differ.
    pub fn with(&self, changes: &Map<String, Value>) -> Result<(Self, Vec<String>)> {
        let (mut next, before) = (self.clone(), self.values());
        let (fog, population) = (self.fog.values(), self.population.values());
        for (key, value) in changes.iter().filter(|&(key, value)| before.get(key) != Some(value)) {
            match (fog.get(key), population.get(key)) {
                (Some(_), _) => next.fog.set(key, value.clone())?,
                (_, Some(_)) => next.population.set(key, value.clone())?,
                _ => next.page.set(key, value.clone())?,
            }
        }
        next.page.allies()?;
        let changed = next.values().into_iter().filter(|(key, value)| before.get(key) != Some(value));
        Ok((next, changed.map(|(key, _)| key).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn with(changes: Value) -> Result<(AllSettings, Vec<String>)> {
        AllSettings::default().with(changes.as_object().unwrap())
    }

    #[test]
    fn no_two_settings_share_a_key() {
        assert_eq!(AllSettings::fields().len(), AllSettings::default().values().len());
    }

    #[test]
    fn only_changed_keys_are_reported() {
        let (settings, keys) = with(json!({"sigma": 2, "range": 40, "level": "town", "teams": 3})).unwrap();
        assert_eq!(keys, ["level", "sigma", "teams"]);
        assert_eq!((settings.fog.sigma, settings.page.level), (2.0, Demo::Town));
    }

    #[test]
    fn a_refusal_names_its_key() {
        for (key, value) in [("colour", json!(1)), ("alliances", json!("0-16")), ("map", json!(3))] {
            assert!(with(json!({key: value})).unwrap_err().to_string().starts_with(key));
        }
    }

    #[test]
    fn a_group_of_allies_is_mutual() {
        let allies = with(json!({"alliances": "0-2-4, 1-3"})).unwrap().0.page.allies().unwrap();
        assert_eq!(allies[..6], [0b10101, 0b1010, 0b10101, 0b1010, 0b10101, 0b100000]);
    }

    #[test]
    fn a_sampler_that_the_map_has_needs_no_bake() {
        let (own, page) =
            (BakeOptions::default(), with(json!({"sampler": "sweep", "compare": "fan"})).unwrap().0.page);
        assert_eq!(page.variant_bake(&own), None);
        assert_eq!(page.compare_bake(&own).unwrap().sampler, Sampler::Fan);
    }
}

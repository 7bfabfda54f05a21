//! What is tuned while a game runs.

use super::{Color, Field, Kind, Options};
use crate::{Error, Result, choices, limits, options};
use serde_json::Value;

choices! {
    /// Where sight comes from.
    pub enum Method {
        /// The FOV map, with live sight for the viewers that it cannot serve.
        Baked = "baked",
        /// A sweep from each viewer's exact position.
        Live = "live",
        /// One exact ray for each point and viewer: the reference.
        Traced = "traced",
        /// A disc, with no occlusion.
        Circle = "circle",
    }
}

choices! {
    /// What decides whether a unit is seen.
    pub enum Hiding {
        /// Sight at the unit's exact position.
        Exact = "exact",
        /// The blurred fog at the unit, held against a threshold.
        Threshold = "threshold",
    }
}

choices! {
    /// How fog is drawn.
    pub enum Look {
        /// Blends towards the fog's colour.
        Darken = "darken",
        /// Drains colour as well.
        Desaturate = "desaturate",
        /// Cloud that drifts.
        Cloud = "cloud",
        /// A hard edge with an outline.
        Outline = "outline",
    }
}

options! {
    /// Everything about sight, rules and looks that can change while a game runs.
    pub struct Settings {
        /// Width of one blur pass.
        sigma: f32 = 0.6, Kind::number(0.0, 8.0, "m"), "" / "Blur sigma";
        /// Blur passes; the total width is sigma times their square root.
        iterations: u32 = 2, Kind::integer(0, 10), "" / "Blur iterations";
        /// How far units see, unless they have their own range.
        range: f32 = 40.0, Kind::number(0.0, 2000.0, "m"), "" / "Sight range";
        /// Width of the cone that units see, unless they have their own.
        angle: f32 = 360.0, Kind::number(0.0, 360.0, "°"), "" / "Sight angle";
        /// Radius that units see all round, beside their cone.
        near: f32 = 0.0, Kind::number(0.0, 2000.0, "m"), "Sight" / "Near radius";
        /// Where sight comes from: the baked map, a live sweep, exact rays or plain circles.
        method: Method = Method::Baked, Kind::choice(Method::NAMES), "Sight" / "Method";
        /// How far drawn sight reaches into an obstacle, so that its face is lit.
        offset: f32 = 0.5, Kind::number(0.0, 3.0, "m"), "Sight" / "Obstacle offset";
        /// Blend between stored directions; without it, edges show stair steps.
        interpolate: bool = true, Kind::Switch, "Sight" / "Interpolate";
        /// Fog texels on the level's longer side.
        resolution: u32 = 1024, Kind::integer(16, limits::RESOLUTION as i64), "Sight" / "Fog resolution";
        /// Sight updates a second; 0 updates on every frame.
        update_rate: f32 = 20.0, Kind::number(0.0, 120.0, "Hz"), "Time" / "Update rate";
        /// Time that drawn fog takes to blend from one update to the next.
        fade: f32 = 0.15, Kind::number(0.0, 5.0, "s"), "Time" / "Fade";
        /// Remember explored ground; without it, all ground counts as explored.
        memory: bool = true, Kind::Switch, "Memory" / "Remember";
        /// Time that explored ground takes to be forgotten; 0 is never.
        regrowth: f32 = 0.0, Kind::number(0.0, 3600.0, "s"), "Memory" / "Regrowth";
        /// Show the whole level and every unit, without changing what was explored.
        reveal_all: bool = false, Kind::Switch, "Memory" / "Reveal all";
        /// Hide units by sight at their exact position, or by a threshold on the blurred fog.
        hiding: Hiding = Hiding::Exact, Kind::choice(Hiding::NAMES), "Hidden units" / "Hide by";
        /// Blurred sight at which a unit shows, unless it has its own threshold.
        threshold: f32 = 0.5, Kind::number(0.0, 1.0, ""), "Hidden units" / "Threshold";
        /// Time that a unit stays shown after sight of it is lost, so that it does not blink.
        hysteresis: f32 = 0.3, Kind::number(0.0, 5.0, "s"), "Hidden units" / "Hysteresis";
        /// Leave a ghost where a unit was last seen, until that spot is seen again.
        ghosts: bool = true, Kind::Switch, "Hidden units" / "Ghosts";
        /// A spot in line of sight is seen only if a light reaches it, or it is within the viewer's darkvision.
        darkness: bool = false, Kind::Switch, "Hidden units" / "Darkness";
        /// A viewer sees no ground that is more than this above its feet; 0 is off.
        high_ground: f32 = 0.0, Kind::number(0.0, 100.0, "m"), "Hidden units" / "High ground";
        /// How fog is drawn.
        look: Look = Look::Darken, Kind::choice(Look::NAMES), "Look" / "Look";
        /// Colour of ground that is explored and out of sight.
        fog_color: Color = Color([0x10, 0x18, 0x2c]), Kind::Color, "Look" / "Fog colour";
        /// How much of that colour covers explored ground.
        fog_strength: f32 = 0.8, Kind::number(0.0, 1.0, ""), "Look" / "Fog strength";
        /// Colour of ground that was never seen.
        unexplored_color: Color = Color([0x06, 0x08, 0x10]), Kind::Color, "Look" / "Unexplored colour";
        /// How much of that colour covers unexplored ground.
        unexplored_strength: f32 = 0.96, Kind::number(0.0, 1.0, ""), "Look" / "Unexplored strength";
        /// Colour laid over ground in sight.
        sight_color: Color = Color([0xff, 0xe9, 0xb0]), Kind::Color, "Look" / "Sight colour";
        /// How much of that colour covers ground in sight.
        sight_strength: f32 = 0.0, Kind::number(0.0, 1.0, ""), "Look" / "Sight strength";
    }
}

impl Settings {
    const VERSION: u32 = 1;

    /// The blur's total width in metres.
    pub(crate) fn blur_width(&self) -> f32 {
        self.sigma * (self.iterations as f32).sqrt()
    }

    /// The settings file that the playground saves: `version`, and every setting by its key.
    pub fn to_json(&self) -> String {
        let mut values = self.values();
        values["version"] = Self::VERSION.into();
        format!("{values:#}\n")
    }

    /// Reads a settings file. Settings that it leaves out keep their defaults, and keys that are
    /// not settings are passed over: [`warnings`](Self::warnings) names those.
    pub fn from_json(text: &str) -> Result<Self> {
        let values = parse(text)?;
        if let Some(version) = values.get("version") {
            let version =
                version.as_u64().ok_or_else(|| Error::option("version", "expected a whole number"))?;
            Error::check_version("settings file", version, Self::VERSION)?;
        }
        let mut settings = Self::default();
        for field in Self::fields() {
            if let Some(value) = values.get(&field.key) {
                settings.set(&field.key, value.clone())?;
            }
        }
        Ok(settings)
    }

    /// A sentence for each key of a settings file that is no setting, with the one that it resembles.
    pub fn warnings(text: &str) -> Vec<String> {
        let fields = Self::fields();
        let warning = |key: &String| {
            let typed = key.to_lowercase();
            let edits = |field: &Field| strsim::damerau_levenshtein(&typed, &field.key.to_lowercase());
            let nearest = fields.iter().min_by_key(|field| edits(field));
            let meant = nearest.filter(|field| edits(field) <= field.key.len() / LETTERS_PER_SLIP);
            let hint = meant.map(|field| format!(" Did you mean \"{}\"?", field.key)).unwrap_or_default();
            format!("\"{key:.40}\" is not a setting, and was passed over.{hint}")
        };
        let is_unknown = |key: &&String| *key != "version" && fields.iter().all(|field| field.key != **key);
        parse(text).unwrap_or_default().keys().filter(is_unknown).map(warning).collect()
    }
}

/// A key with at most one slip in so many letters is taken for a mistyped setting.
const LETTERS_PER_SLIP: usize = 3;

fn parse(text: &str) -> Result<serde_json::Map<String, Value>> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| Error::invalid(format!("the settings are not a JSON object: {cause}")))
}

//! What authors mean by the names that they give layers, classes, values and properties.

use crate::import::notes::{Notes, listed};
use crate::import::options::{LevelOptions, items};
use crate::import::text::name_fits;
use crate::level::{LineKind, ZoneKind};
use crate::{Error, Result};

/// These count anywhere in a name, as in "innerwalls". The lists after them are of whole words.
const WALL_STEMS: [&str; 9] =
    ["wall", "colli", "colis", "kolli", "obstac", "block", "solid", "occlu", "opaque"];
const WALL_WORDS: &str = "barrier boundary boundaries caster impassable nonwalkable unwalkable";
const NEGATIONS: &str = "no non not un without";
/// What is drawn on walls and beside them.
const TRIM_WORDS: &str =
    "shadow shade shading deco decor decoration decorative decal detail wallpaper bg background";
const FIXTURE_WORDS: &str = "trigger sensor switch button lever sign torch lamp painting";
const OVERHEAD_WORDS: &str = "above over overhead overlay canopy";
/// Layers that are drawn over units in some games, and are the walls in others.
const FRONT_WORDS: &str = "foreground fg front fringe roof rooftop ceiling";
/// What has a collision shape only so that it can be touched.
const PICKUP_WORDS: &str = "coin gem pickup collectible collectable enemy enemies ladder";
const FLOOR_WORDS: &str = "floor ground base below grass path road carpet flower sand dirt";
/// Where a unit does not walk as it likes, but sees.
const OPEN_WORDS: &str = "floor water river lake sea lava acid pit hole ladder stair spike hazard bridge path road \
    carpet empty air none void walkable passable platform oneway";
/// What a game's rules place on a map.
const MARKER_WORDS: &str = "spawn spawner spawnpoint start exit entrance trigger sensor event warp teleport \
    teleporter portal transition checkpoint waypoint patrol route camera player hero enemy enemies monster npc item \
    coin pickup collectible sound music light navmesh";
const THING_WORDS: &str = "tree rock boulder cliff mountain building house pillar column";
const LIGHT_WORDS: &str = "light lamp torch lantern candle";
const BRUSH_WORDS: &str = "brush brushes bush bushes thicket tallgrass";
const FOREST_WORDS: &str = "forest woods woodland";

/// Properties that say whether something blocks, and what `true` means. The first row that has one decides.
const BLOCKING_PROPERTIES: [(&str, bool); 6] = [
    (
        "opaque blockssight blocksight blockslight blocklight blocksvision blockvision blocksview blockslos",
        true,
    ),
    ("transparent seethrough", false),
    ("sensor trigger nocollision nocollide", false),
    ("collides collide collision collisions collidable collideable collider colliding", true),
    ("solid wall blocked blocks block blocking obstacle impassable unwalkable", true),
    ("walkable passable", false),
];

/// A name as its words, in lower case: `wallShadows_2` has "wall" and "shadows".
pub(in crate::import) struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let starts_word = |before: &char, letter: &char| before.is_lowercase() && letter.is_uppercase();
        let letters: Vec<char> = name.chars().collect();
        let runs = letters.split(|letter| !letter.is_alphabetic());
        let words = runs.flat_map(|run| run.chunk_by(|before, letter| !starts_word(before, letter)));
        Self(words.map(|word| String::from_iter(word).to_lowercase()).collect())
    }

    /// Whether one of its words is among `words`.
    pub fn has_exactly(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }

    /// The same, in the singular or the plural.
    pub fn has(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_either_among(word, words))
    }

    /// Whether it ends in one of `words`: a "front door" is a door, and a "door key" is not.
    fn is_a(&self, words: &str) -> bool {
        const QUALIFIERS: &str = "open closed locked secret hidden left right top bottom north south east west \
            horizontal vertical layer object line point zone area";
        let is_qualifier = |word: &&String| word.len() == 1 || is_either_among(word, QUALIFIERS);
        self.0.iter().rfind(|word| !is_qualifier(word)).is_some_and(|word| is_either_among(word, words))
    }

    /// Whether it says that this is a wall, or that it is none though it speaks of walls, as "NoCollision" does.
    pub fn says_wall(&self) -> Option<bool> {
        let joined = self.0.concat();
        let has_stem = WALL_STEMS.iter().any(|stem| self.0.iter().any(|it| it.contains(stem)));
        if !has_stem && !self.has(WALL_WORDS) && !joined.contains("nonwalkable") {
            return None;
        }
        let is_negated = (0..self.0.len()).any(|first| {
            let phrase = self.0[first..self.0.len().min(first + 2)].concat();
            let mut rests = NEGATIONS.split(' ').filter_map(|negation| phrase.strip_prefix(negation));
            rests.any(|rest| WALL_STEMS.iter().any(|stem| rest.starts_with(stem)))
        });
        let is_trim = (self.has(TRIM_WORDS) || joined.contains("shadow")) && !self.has("caster blocker");
        Some(!is_negated && !is_trim && !self.has(FIXTURE_WORDS))
    }

    pub fn is_about_collisions(&self) -> bool {
        self.0.iter().any(|word| word.contains("colli"))
    }

    /// Whether it is a layer that units pass under or through.
    pub fn is_only_drawn(&self) -> bool {
        self.says_wall().map_or_else(
            || self.has(OVERHEAD_WORDS) || self.has("shadow") || self.is_a(PICKUP_WORDS),
            |is_wall| !is_wall,
        )
    }

    /// Whether it is a layer that is unlikely to be the walls.
    pub fn is_scenery(&self) -> bool {
        self.is_only_drawn()
            || self.is_open()
            || [TRIM_WORDS, FLOOR_WORDS, FRONT_WORDS].iter().any(|it| self.has(it))
    }

    pub fn is_floor(&self) -> bool {
        self.has(FLOOR_WORDS)
    }

    pub fn is_open(&self) -> bool {
        self.has(OPEN_WORDS) || self.0.concat().contains("oneway")
    }

    pub fn is_marker(&self) -> bool {
        self.has(MARKER_WORDS)
    }

    /// The same, and not only near one, as a "player house" is.
    pub fn is_only_a_marker(&self) -> bool {
        self.is_a(MARKER_WORDS) || self.has("spawn trigger")
    }

    /// Whether it is something tall, such as a tree.
    pub fn is_thing(&self) -> bool {
        self.is_a(THING_WORDS)
    }

    pub fn is_light(&self) -> bool {
        self.is_a(LIGHT_WORDS) || self.0 == ["light", "source"]
    }

    /// The kind of zone that it names.
    pub fn zone(&self) -> Option<ZoneKind> {
        let is_tall_grass = self.is_a("grass") && self.has_exactly("tall long high");
        match self.is_a(FOREST_WORDS) {
            true => Some(ZoneKind::Forest),
            false => (is_tall_grass || self.is_a(BRUSH_WORDS)).then_some(ZoneKind::Brush),
        }
    }

    /// The kind of line that it names, other than a plain wall.
    pub fn kind(&self) -> Option<LineKind> {
        let joined = self.0.concat();
        if self.is_a("door gate") || joined == "secretwall" {
            Some(LineKind::Door)
        } else if self.is_a("window") {
            Some(LineKind::Window)
        } else if joined.contains("oneway") && !self.has("platform") {
            Some(LineKind::OneWay)
        } else {
            matches!(&*joined, "terrain" | "terrainwall" | "terrainwalls" | "terrainline")
                .then_some(LineKind::Terrain)
        }
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

fn is_either_among(word: &str, words: &str) -> bool {
    is_among(word, words) || word.strip_suffix('s').is_some_and(|one| is_among(one, words))
}

/// Custom properties or fields, by name.
#[derive(Clone, Default)]
pub(in crate::import) struct Properties(Vec<(String, String)>);

impl<'a> FromIterator<(&'a str, String)> for Properties {
    /// `isSolid`, `is_solid` and `Solid` are one name.
    fn from_iter<T: IntoIterator<Item = (&'a str, String)>>(pairs: T) -> Self {
        let plain = |name| match &Name::new(name).0[..] {
            [first, rest @ ..] if is_among(first, "is has can ge") => rest.concat(),
            words => words.concat(),
        };
        Self(pairs.into_iter().map(|(name, value)| (plain(name), value)).collect())
    }
}

impl Properties {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those of a template or a tile, which count where its own are missing.
    pub fn inherit(&mut self, from: &Self) {
        self.0.extend_from_slice(&from.0);
    }

    /// The value of the first that has one of `names`.
    pub fn get(&self, names: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| is_among(name, names)).map(|(_, value)| &**value)
    }

    /// A property with no value is set, as older games use them.
    pub fn flag(&self, names: &str) -> Option<bool> {
        self.get(names).map(|value| !is_among(&value.trim().to_lowercase(), "false 0 0.0 no none off"))
    }

    pub fn blocks(&self) -> Option<bool> {
        BLOCKING_PROPERTIES.iter().find_map(|&(names, blocks)| {
            // That something is no sensor does not make it a wall.
            self.flag(names)
                .filter(|&is_set| is_set || !names.starts_with("sensor"))
                .map(|is_set| is_set == blocks)
        })
    }

    pub fn is_open(&self) -> bool {
        let by_state = || self.get("state").is_some_and(|state| state.eq_ignore_ascii_case("open"));
        self.flag("open opened").or(self.flag("closed").map(|closed| !closed)).unwrap_or_else(by_state)
    }

    /// Whether it leads to another map, as the "doors" of many games do.
    pub fn leads_away(&self) -> bool {
        const STEMS: [&str; 8] = ["dest", "target", "warp", "teleport", "map", "scene", "level", "goto"];
        self.0.iter().any(|(name, value)| !value.is_empty() && STEMS.iter().any(|stem| name.contains(stem)))
    }
}

/// For each layer, given with the names of its groups and then its own, whether `wall_layer` picks it.
pub(in crate::import) fn picked(layers: &[Vec<&str>], options: &LevelOptions) -> Result<Option<Vec<bool>>> {
    let answers = |path: &Vec<&str>, wanted: &str| {
        let fits =
            |name: &&str| name_fits(&wanted.trim().to_lowercase(), &name.trim().to_lowercase(), str::eq);
        path.iter().any(fits)
    };
    let exists = |wanted: &&str| !wanted.is_empty() && layers.iter().any(|path| answers(path, wanted));
    // A layer's own name may have a comma in it.
    let whole = options.wall_layer.as_str();
    let wanted: Vec<&str> = if exists(&whole) { vec![whole] } else { items(whole).collect() };
    if let Some(missing) = wanted.iter().find(|wanted| !exists(wanted)) {
        let own = layers.iter().filter_map(|path| path.last());
        let names: Vec<String> = own.take(MOST_LISTED).map(|name| format!("{name:.120?}")).collect();
        return Err(Error::option(
            "wallLayer",
            format!("there is no layer {missing:.120?}, only {}", names.join(", ")),
        ));
    }
    let is_picked = |path| wanted.iter().any(|wanted| answers(path, wanted));
    Ok((!wanted.is_empty()).then(|| layers.iter().map(is_picked).collect()))
}

/// Layers that a message lists.
const MOST_LISTED: usize = 20;

/// Warns that nothing marks the walls. `guess` has the layers that were taken for them.
pub(in crate::import) fn offer_layers(guess: &[&str], candidates: &[&str], notes: &mut Notes) {
    let outcome = match guess {
        [] => "nothing is taken for them".into(),
        _ => format!("{} is taken for them", listed(guess)),
    };
    let names: Vec<String> =
        candidates.iter().take(MOST_LISTED).map(|name| format!("{name:.120?}")).collect();
    let text =
        format!("Nothing marks the walls, so {outcome}; --wall-layer chooses among {}.", names.join(", "));
    notes.warn(Some("wallLayer"), text).offer(candidates);
}

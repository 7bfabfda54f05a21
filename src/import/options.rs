//! How a file becomes a level, and options as people type them.

use crate::settings::{Field, Kind, Options};
use crate::{BakeOptions, Error, Result, choices, limits, options};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_json::Value;

choices! {
    /// Which surface of a mesh units stand on.
    pub enum FloorRule {
        /// The highest one.
        Top = "top",
        /// The lowest one that faces up and has room to stand.
        Lowest = "lowest",
        /// Every one that can be stood on, each with its own fog and memory.
        All = "all",
    }
}

choices! {
    /// A turn about Y, from +X towards +Z: clockwise in an image.
    pub enum Rotation {
        /// No turn.
        None = "0",
        /// A quarter turn.
        Quarter = "90",
        /// A half turn.
        Half = "180",
        /// Three quarters of a turn.
        ThreeQuarters = "270",
    }
}

choices! {
    /// The order of the bytes in a RAW file's samples.
    pub enum ByteOrder {
        /// Whichever gives the smoother terrain.
        Auto = "auto",
        /// Least significant first: "Windows" in Unity's export.
        Little = "little",
        /// Most significant first: "Mac" in Unity's export.
        Big = "big",
    }
}

choices! {
    /// The type of a RAW file's samples.
    pub enum RawBits {
        /// From the file's extension, length and contents.
        Auto = "auto",
        /// Unsigned bytes.
        U8 = "8",
        /// Unsigned 16-bit integers.
        U16 = "16",
        /// 32-bit floats.
        F32 = "32",
    }
}

const FAR: f64 = limits::COORDINATE as f64;

options! {
    /// How a file becomes a level.
    pub struct LevelOptions {
        /// A heightmap's extent in metres, as X or XxZ; by default the file's own pixel size, else 1 m a sample.
        size: Option<Size> = None, Kind::Text, "Heightmap" / "Size";
        /// Height of the largest integer sample, or the factor on floats; by default a tenth of the longer side, or metres for floats and GeoTIFFs.
        height_scale: Option<f32> = None, Kind::number(0.0, FAR, "m"), "Heightmap" / "Height scale";
        /// The sample value that means no ground; by default the file's own.
        no_data: Option<f32> = None, Kind::number(-1.0e10, 1.0e10, ""), "Heightmap" / "No-data value";
        /// The channel that holds the heights, by name or by number from 1.
        channel: String = String::new(), Kind::Text, "Heightmap" / "Channel";
        /// An image laid over the heightmap, whose black is open ground and whose white is a wall of full height.
        wall_mask: String = String::new(), Kind::Text, "Heightmap" / "Wall mask";
        /// Take the mask's dark pixels as the walls.
        invert_mask: bool = false, Kind::Switch, "Heightmap" / "Invert mask";
        /// A RAW file's samples, as WIDTH or WIDTHxHEIGHT; inferred by default.
        raw_size: Option<Size> = None, Kind::Text, "RAW" / "Samples";
        /// Bits in a RAW file's samples; 32 means floats.
        raw_bits: RawBits = RawBits::Auto, Kind::choice(RawBits::NAMES), "RAW" / "Bits";
        /// Order of the bytes in a RAW file's samples.
        byte_order: ByteOrder = ByteOrder::Auto, Kind::choice(ByteOrder::NAMES), "RAW" / "Byte order";
        /// Side of a square of a grid or a flat map.
        tile_size: f32 = 1.0, Kind::number(0.001, 10000.0, "m"), "Grid" / "Tile size";
        /// Height of a wall of a grid, a flat map or a mask.
        wall_height: f32 = 3.0, Kind::number(0.0, 10000.0, "m"), "Grid" / "Wall height";
        /// Heights by tile type, such as T=8,W=0: a .map's letters, Tiled's tile numbers or classes, LDtk's values, a mask's greys.
        tile_heights: String = String::new(), Kind::Text, "Grid" / "Tile heights";
        /// The layers of a Tiled or LDtk map that hold the walls, separated by commas.
        wall_layer: String = String::new(), Kind::Text, "Grid" / "Wall layer";
        /// The level of an LDtk project, by name; the first by default.
        level: String = String::new(), Kind::Text, "Grid" / "LDtk level";
        /// Open an image as a battle map to draw walls on, not as a heightmap. A JPEG or WebP always is one.
        picture: bool = false, Kind::Switch, "Picture" / "Plain picture";
        /// The squares that a picture spans, as 40 or 40x30; by default from its name, or else a guess.
        squares: Option<Size> = None, Kind::Text, "Picture" / "Squares";
        /// The pixels on a side of one square of a picture, in place of the number of squares.
        pixels_per_square: Option<f32> = None, Kind::number(1.0, 10000.0, ""), "Picture" / "Pixels per square";
        /// Metres in one unit of a mesh.
        scale: f32 = 1.0, Kind::number(0.000001, FAR, ""), "Mesh" / "Scale";
        /// Stand on a mesh's top surface; on the lowest one with headroom, as under a roof; or on all its floors, each with its own fog.
        floor: FloorRule = FloorRule::Top, Kind::choice(FloorRule::NAMES), "Mesh" / "Floor";
        /// Stand on no surface above this height.
        floor_below: Option<f32> = None, Kind::number(-FAR, FAR, "m"), "Mesh" / "Floor below";
        /// Nodes to leave out, such as foliage: parts of names or patterns with *, separated by commas.
        ignore: String = String::new(), Kind::Text, "Mesh" / "Ignore nodes";
        /// Nodes or materials to keep though they are glass, sky, hidden or never drawn; * keeps all.
        keep: String = String::new(), Kind::Text, "Mesh" / "Keep nodes";
        /// The mesh has Z up, not Y.
        z_up: bool = false, Kind::Switch, "Mesh" / "Z is up";
        /// Mirror the level along X.
        flip_x: bool = false, Kind::Switch, "Placement" / "Flip X";
        /// Mirror the level along Z.
        flip_z: bool = false, Kind::Switch, "Placement" / "Flip Z";
        /// Degrees to turn the level from +X towards +Z, after flipping it.
        rotate: Rotation = Rotation::None, Kind::choice(Rotation::NAMES), "Placement" / "Rotate";
        /// How far to move the level, as X,Y,Z in metres.
        origin: Origin = Origin(Vec3::ZERO), Kind::Text, "Placement" / "Origin";
    }
}

/// An extent, written `500` or `300x100`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub struct Size {
    /// Along X.
    pub x: f32,
    /// Along Z; without it, the image's aspect is kept.
    pub z: Option<f32>,
}

impl TryFrom<Value> for Size {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = text_of(&value, "x");
        match numbers(&text, &['x', 'X', '×', '*']).as_deref() {
            Some(&[x]) if x > 0.0 => Ok(Self { x, z: None }),
            Some(&[x, z]) if x > 0.0 && z > 0.0 => Ok(Self { x, z: Some(z) }),
            _ => Err(format!("expected one or two numbers above 0, such as 500 or 300x100, got {text:.40}")),
        }
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.z.map_or(size.x.to_string(), |z| format!("{}x{z}", size.x))
    }
}

/// A translation, written `X,Y,Z`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub struct Origin(pub Vec3);

impl TryFrom<Value> for Origin {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = text_of(&value, ",");
        match numbers(&text, &[',']).as_deref() {
            Some(&[x, y, z]) => Ok(Self(Vec3::new(x, y, z))),
            _ => Err(format!("expected three numbers X,Y,Z within ±{FAR}, got {text:.40}")),
        }
    }
}

impl From<Origin> for String {
    fn from(Origin(at): Origin) -> Self {
        format!("{},{},{}", at.x, at.y, at.z)
    }
}

fn numbers(text: &str, separators: &[char]) -> Option<Vec<f32>> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|v| v.abs() <= limits::COORDINATE);
    text.split(separators).map(number).collect()
}

/// `value` as someone would type it: lists joined by `separator`, objects as `key=value`.
fn text_of(value: &Value, separator: &str) -> String {
    let parts: Vec<String> = match value {
        Value::String(text) => return text.trim().to_owned(),
        Value::Array(items) => items.iter().map(|item| text_of(item, separator)).collect(),
        Value::Object(pairs) => pairs.iter().map(|(key, v)| format!("{key}={}", text_of(v, ""))).collect(),
        _ => return value.to_string(),
    };
    parts.join(separator)
}

/// Turns what was typed for `field` into the JSON type that it takes. Nothing typed is its default.
fn coerce(field: &Field, value: &Value) -> Value {
    let text = text_of(value, if field.key.to_lowercase().ends_with("size") { "x" } else { "," });
    if value.is_null() || text.is_empty() {
        return field.default.clone();
    }
    let number = text.parse::<f64>().ok().filter(|v| v.is_finite());
    let coerced = match field.kind {
        Kind::Number { .. } => number.map(Value::from),
        Kind::Integer { .. } => number.filter(|v| v.fract() == 0.0).map(|v| Value::from(v as i64)),
        Kind::Switch => text.to_lowercase().parse::<bool>().ok().map(Value::from),
        Kind::Choice { .. } => Some(text.to_lowercase().into()),
        _ => None,
    };
    coerced.unwrap_or(text.into())
}

/// Sets an option from a value as people write it: text for a number, a list for text.
#[doc(hidden)]
pub fn set_typed<T: Options>(options: &mut T, key: &str, value: &Value) -> Result<()> {
    let field = T::fields().into_iter().find(|field| field.key == key);
    options.set(key, field.map_or(Value::Null, |field| coerce(&field, value)))
}

/// Splits one flat JSON object of camelCase options, as `fogline bake` takes them, into its two sets.
///
/// Values may be written as people write them: `500`, `"500"`, `"300x100"` or `[300, 100]`. `null`
/// and `""` leave an option at its default. `threads` is passed over; any other unknown key is refused.
pub fn split_options(values: &Value) -> Result<(LevelOptions, BakeOptions)> {
    let (mut level, mut bake) = (LevelOptions::default(), BakeOptions::default());
    let pairs = match values {
        Value::Null => return Ok((level, bake)),
        Value::Object(pairs) => pairs,
        _ => return Err(Error::invalid("the options are not a JSON object")),
    };
    let level_fields = LevelOptions::fields();
    for (key, value) in pairs.iter().filter(|(key, _)| *key != "threads") {
        match level_fields.iter().any(|field| field.key == *key) {
            true => set_typed(&mut level, key, value)?,
            false => set_typed(&mut bake, key, value)?,
        }
    }
    Ok((level, bake))
}

/// The command-line flag for the option `key`: `--height-scale` for `heightScale`.
#[doc(hidden)]
pub fn flag(key: &str) -> String {
    let mut flag = String::from("--");
    for letter in key.chars() {
        if letter.is_ascii_uppercase() {
            flag.push('-');
        }
        flag.push(letter.to_ascii_lowercase());
    }
    flag
}

/// The items of a list separated by commas.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

impl LevelOptions {
    /// `tile_heights` as pairs of type and metres.
    pub(super) fn heights_by_type(&self) -> Result<Vec<(&str, f32)>> {
        items(&self.tile_heights)
            .map(|item| {
                let pair = item.rsplit_once(['=', ':']).and_then(|(kind, height)| {
                    let height = height.trim().parse::<f32>().ok()?;
                    (0.0..=10000.0).contains(&height).then_some((kind.trim(), height))
                });
                pair.ok_or_else(|| {
                    let reason =
                        format!("expected TYPE=METRES, from 0 to 10000, such as T=8, got {item:.40}");
                    Error::option("tileHeights", reason)
                })
            })
            .collect()
    }
}

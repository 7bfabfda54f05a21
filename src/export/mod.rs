//! The classic FOV map for those who already use FOV mapping: one distance for each cell and direction,
//! in an RGBA8 texture array, with shaders that read it. Nothing here touches a filesystem.

mod array;
mod atlas;
mod cells;
mod engine;
mod options;
mod points;
mod report;
mod single;

pub use engine::Engine;
pub use options::ExportOptions;
pub use report::Report;
pub use single::single_distance;

use crate::settings::{Options, to_value};
use crate::{Map, Result, Settings};
use array::Array;
use atlas::Atlases;
use serde_json::json;

/// The file of an export that describes the others.
pub const DESCRIPTION: &str = "fovmap.json";
const RAW: &str = "fovmap.rgba";
const POINTS: &str = "test-points.csv";
const VERSION: u32 = 1;

const TEXTS: [(&str, &str); 4] = [
    ("fovmap.wgsl", include_str!("../../shaders/export/fovmap.wgsl")),
    ("fovmap.glsl", include_str!("../../shaders/export/fovmap.glsl")),
    ("fovmap.hlsl", include_str!("../../shaders/export/fovmap.hlsl")),
    ("README.txt", include_str!("README.txt")),
];

/// An exported map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Export {
    /// Each file's name and contents, starting with the [`DESCRIPTION`].
    pub files: Vec<(String, Vec<u8>)>,
    /// What was lost on the way.
    pub report: Report,
}

/// Exports a whole map. `settings` give the viewer's defaults and the obstacle offset.
pub fn export(map: &Map, settings: &Settings, options: &ExportOptions) -> Result<Export> {
    options.validate()?;
    settings.validate()?;
    map.check_whole()?;
    let (manifest, engine) = (map.manifest(), options.engine);
    let atlases = Atlases::plan(manifest, options)?;
    let array = Array::new(map, engine)?;
    let report = report::measure(map, &array, settings);

    let mut files = atlases.encode(&array)?;
    let listed = atlases.describe(&files);
    files.push((POINTS.into(), points::table(map.level(), &array).into()));
    files.extend(TEXTS.map(|(name, text)| (name.into(), text.into())));
    let length = |metres: f32| to_value(&(metres * engine.units()));
    let names: Vec<&str> =
        [DESCRIPTION, RAW].into_iter().chain(files.iter().map(|file| file.0.as_str())).collect();
    let description = json!({
        "format": "fogline-textures",
        "version": VERSION,
        "engine": engine,
        "groundAxes": engine.ground_axes(),
        "unitsPerMetre": engine.units(),
        "width": array.size.x,
        "height": array.size.y,
        "layers": array.layers(),
        "map": {
            "origin": to_value(&array.origin),
            "cellSize": to_value(&array.cell_size),
            "range": to_value(&array.range),
            "directions": array.directions,
            "offset": length(settings.offset),
        },
        "viewer": {
            "range": length(settings.range.min(manifest.options.range)),
            "angle": to_value(&settings.angle),
            "nearRadius": length(settings.near),
            "eyeHeight": length(manifest.options.eye_height),
            "targetHeight": length(manifest.options.target_height),
        },
        "raw": RAW,
        "atlases": listed,
        "report": report,
        "files": names,
    });
    files.insert(0, (DESCRIPTION.into(), format!("{description:#}\n").into()));
    files.push((RAW.into(), array.bytes));
    Ok(Export { files, report })
}

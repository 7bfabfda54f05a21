//! `fogline query`.

use crate::output::{failed, print, tell};
use crate::table::{Numbers, Optional, Table};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::import::{in_file, text};
use fogline::{Map, Result, Sight, Viewer, limits, store};
use rayon::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};

type Pairs = Table<4, 4>;

const POSITIONS: [&str; 4] = ["from_x", "from_z", "to_x", "to_z"];
const HEIGHTS: [Optional; 4] = [
    Optional { name: "from_elevation", may_be_negative: true },
    Optional { name: "to_elevation", may_be_negative: true },
    Optional { name: "eye_height", may_be_negative: false },
    Optional { name: "target_height", may_be_negative: false },
];
/// Columns that seem to set a height, but could mean that of the feet, the eye or a map's second axis.
const UNREAD_HEIGHTS: [&str; 4] = ["from_y", "to_y", "from_height", "to_height"];

#[derive(clap::Args)]
pub struct Args {
    /// A map's folder or zip
    map: PathBuf,
    /// A table with the columns from_x, from_z, to_x and to_z, and any of from_elevation, to_elevation, eye_height and target_height; - for stdin
    #[arg(value_name = "PAIRS.csv")]
    pairs: PathBuf,
    /// Trace the geometry, and do not read the tiles
    #[arg(long)]
    exact: bool,
}

pub fn run(args: Args) -> Result<()> {
    let table = read_table(&args.pairs)?;
    let map = if args.exact { store::open_level(&args.map) } else { store::open(&args.map) }?.map;
    warn(&table, &map);
    let (manifest, sight) = (map.manifest(), Sight::new(map.clone()));
    let mut answers = vec!["0"; table.numbers.len()];
    let mut rows: Vec<_> = table.numbers.iter().zip(&mut answers).collect();
    // In this order, each tile is decoded about once however large the map.
    rows.sort_by_cached_key(|(row, _)| manifest.tile_at(Vec2::from_slice(&row.needed)));
    rows.into_par_iter().for_each(|(row, answer)| {
        *answer = if is_visible(&sight, manifest.options.range, row, args.exact) { "1" } else { "0" };
    });
    print(table.with_column("visible", &answers)?)
}

fn is_visible(sight: &Sight, range: f32, row: &Numbers<4, 4>, exact: bool) -> bool {
    let [from_elevation, to_elevation, eye_height, target_height] = row.optional;
    let (mut viewer, target) =
        (Viewer::new(Vec2::from_slice(&row.needed), range), Vec2::from_slice(&row.needed[2..]));
    (viewer.elevation, viewer.eye_height) = (from_elevation, eye_height);
    // Sight looks for a target at the map's own height above its feet, so another height moves the feet.
    let lift = target_height.map_or(0.0, |height| height - sight.target_height());
    if to_elevation.is_none() && lift == 0.0 {
        return if exact { sight.exact(&viewer, target) } else { sight.can_see(&viewer, target) };
    }
    to_elevation.or_else(|| sight.level().ground(target)).is_some_and(|elevation| {
        let feet = Vec3::new(target.x, elevation + lift, target.y);
        if exact { sight.exact_at(&viewer, feet) } else { sight.can_see_at(&viewer, feet) }
    })
}

fn read_table(path: &Path) -> Result<Pairs> {
    let (name, bytes) = (path.display().to_string(), read(path)?);
    let text = text::decode(&bytes);
    if let Some(loss) = text::lost_letters(&text) {
        tell(format!("warning: {name}: {loss}"));
    }
    Table::parse(&text, POSITIONS, HEIGHTS).map_err(|error| in_file(&name, error))
}

/// Says what in the table has no part in the answers, and which answers are 0 whatever stands between.
fn warn(table: &Pairs, map: &Map) {
    let options = &map.manifest().options;
    let unread: Vec<&str> = UNREAD_HEIGHTS.into_iter().filter(|name| table.has_column(name)).collect();
    if !unread.is_empty() {
        tell(format!(
            "warning: passed over {}. Y is up: give the Y of the feet as from_elevation and to_elevation, and \
             heights above them as eye_height and target_height.",
            unread.join(", ")
        ));
    }
    let (min, max) = (map.level().bounds().min.xz(), map.level().bounds().max.xz());
    let pairs = || table.numbers.iter().map(|row| [0, 2].map(|at| Vec2::from_slice(&row.needed[at..])));
    let outside = |pair: &[Vec2; 2]| pair.iter().copied().find(|&point| point.clamp(min, max) != point);
    let (all, strays) = (table.numbers.len(), pairs().filter_map(|pair| outside(&pair)).collect::<Vec<_>>());
    if let Some(Vec2 { x, y: z }) = strays.first() {
        tell(format!(
            "warning: {} of {all} pairs have a point outside the level, such as ({x}, {z}), and are 0. The level \
             spans x {} to {} and z {} to {}.",
            strays.len(),
            min.x,
            max.x,
            min.y,
            max.y
        ));
    }
    let far =
        pairs().filter(|pair| outside(pair).is_none() && pair[0].distance(pair[1]) > options.range).count();
    if far > 0 {
        tell(format!(
            "note: {far} of {all} pairs are beyond the baked range of {} m, and are 0.",
            options.range
        ));
    }
}

/// Reads a file, a pipe or stdin.
fn read(path: &Path) -> Result<Vec<u8>> {
    if path.is_file() {
        return store::read_file(path);
    }
    let pipe: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(path).map_err(failed(path))?),
    };
    let mut bytes = Vec::new();
    pipe.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed(path))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(fogline::Error::TooLarge(format!(
            "the table is over the limit of {} bytes",
            limits::FILE_BYTES
        )));
    }
    Ok(bytes)
}

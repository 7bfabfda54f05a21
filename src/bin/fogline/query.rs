//! `fogline query`.

use crate::output::{failed, print, tell};
use crate::table::Table;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::import::{in_file, text};
use fogline::{Map, Result, Sight, Viewer, limits, store};
use rayon::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Columns that seem to set the height of a viewer or a target.
const HEIGHTS: [&str; 8] = [
    "from_y",
    "to_y",
    "from_height",
    "to_height",
    "from_elevation",
    "to_elevation",
    "eye_height",
    "target_height",
];

#[derive(clap::Args)]
pub struct Args {
    /// A map's folder or zip
    map: PathBuf,
    /// A table with the columns from_x, from_z, to_x and to_z; - for stdin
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
    let mut rows: Vec<(&[f32; 4], &mut &str)> = table.numbers.iter().zip(&mut answers).collect();
    // In this order, each tile is decoded about once however large the map.
    rows.sort_by_cached_key(|(row, _)| manifest.tile_at(Vec2::from_slice(*row)));
    rows.into_par_iter().for_each(|(&[from_x, from_z, to_x, to_z], answer)| {
        let (viewer, target) =
            (Viewer::new(Vec2::new(from_x, from_z), manifest.options.range), Vec2::new(to_x, to_z));
        let seen = if args.exact { sight.exact(&viewer, target) } else { sight.can_see(&viewer, target) };
        *answer = if seen { "1" } else { "0" };
    });
    print(table.with_column("visible", &answers)?)
}

fn read_table(path: &Path) -> Result<Table<4>> {
    let (name, bytes) = (path.display().to_string(), read(path)?);
    let text = text::decode(&bytes);
    if let Some(loss) = text::lost_letters(&text) {
        tell(format!("warning: {name}: {loss}"));
    }
    Table::parse(&text, ["from_x", "from_z", "to_x", "to_z"]).map_err(|error| in_file(&name, error))
}

/// Says what in the table has no part in the answers, and which answers are 0 whatever stands between.
fn warn(table: &Table<4>, map: &Map) {
    let options = &map.manifest().options;
    let unread: Vec<&str> = HEIGHTS.into_iter().filter(|name| table.has_column(name)).collect();
    if !unread.is_empty() {
        tell(format!(
            "warning: passed over {}: eyes are {} m above the ground and targets {} m, as the map was baked. \
             Y is up, so the ground's coordinates are x and z.",
            unread.join(", "),
            options.eye_height,
            options.target_height
        ));
    }
    let (min, max) = (map.level().bounds().min.xz(), map.level().bounds().max.xz());
    let pairs = || table.numbers.iter().map(|row| [Vec2::from_slice(row), Vec2::from_slice(&row[2..])]);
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

//! `fogline bake`.

use crate::flags::Flags;
use crate::info;
use crate::input::Input;
use crate::output::{check_writable, mebibytes, print, replace_file, tell};
use fogline::bake::Baker;
use fogline::import::LevelOptions;
use fogline::store::{self, ArtFiles, Writer};
use fogline::{BakeOptions, Error, Map, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// At most one heightmap (PNG, RAW, R16, EXR, TIFF) with any meshes (glTF, GLB, OBJ), grids (.map) and flat maps (Tiled, LDtk, Universal VTT, Foundry); a picture (PNG, JPEG, WebP); or a map to bake again
    #[arg(value_name = "LEVEL", required = true)]
    files: Vec<PathBuf>,
    /// The map's folder, or a name that ends in .zip
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bake: Flags<BakeOptions>,
    #[command(flatten)]
    options: Flags<LevelOptions>,
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to bake on [default: every core]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global()
            .map_err(|cause| Error::Option { name: "threads".into(), reason: cause.to_string() })
    }
}

pub fn run(args: Args) -> Result<()> {
    let started = Instant::now();
    let mut options = args.bake.options()?;
    args.threads.start()?;
    let input = Input::open_without_tiles(&args.files, &args.options, options.eye_height)?;
    if let Input::Map(bundle) = &input {
        options = args.bake.over(bundle.map.manifest().options.clone())?;
    }
    let baker = Baker::new(input.level(), &options)?;
    tell(format!("level: {}", info::describe_level(input.level())));
    tell(format!("map: {}", info::describe_map(baker.manifest())));

    let (output, art) = (&args.output, input.art(&args.files[0]));
    let bytes = if output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        to_zip(&baker, &art, output)?
    } else {
        to_folder(&baker, &art, output)?
    };
    let name = output.display().to_string();
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "/\\._-:".contains(letter));
    let argument = if plain { name.clone() } else { format!("\"{name}\"") };
    let (size, seconds) = (mebibytes(bytes), started.elapsed().as_secs_f32());
    print(format!("Baked {name}: {size} in {seconds:.1} s. See it with:\n  fogline view {argument}\n"))
}

/// Bakes straight to disk, holding only the tiles in hand, and returns the bytes written.
pub fn to_folder(baker: &Baker, art: &ArtFiles, folder: &Path) -> Result<usize> {
    let writer = Writer::with_art(folder, baker.manifest(), art)?;
    let level = baker.level_bytes();
    writer.write_level(level)?;
    let tiles = each_tile(baker, |index, bytes| writer.write_tile(index, &bytes))?;
    writer.finish()?;
    Ok(level.len() + tiles + art.files().iter().map(|(_, bytes)| bytes.len()).sum::<usize>())
}

pub fn to_memory(baker: &Baker) -> Result<Map> {
    let map = baker.empty_map();
    each_tile(baker, |index, bytes| map.insert_tile(index, bytes))?;
    Ok(map)
}

/// An earlier map's zip is replaced, and passes its settings on.
fn to_zip(baker: &Baker, art: &ArtFiles, path: &Path) -> Result<usize> {
    check_writable(path)?;
    let earlier = path.exists().then(|| store::open_level(path)).transpose();
    let earlier = earlier.map_err(|cause| {
        Error::Io(format!("{} is not a map, so nothing was written ({cause})", path.display()))
    })?;
    let settings = earlier.and_then(|bundle| bundle.settings);
    let bytes = store::pack_with_art(&to_memory(baker)?, art, settings.as_deref())?;
    replace_file(path, &bytes)?;
    Ok(bytes.len())
}

/// Bakes every tile on every thread, with warnings and a progress bar, and returns their total size.
fn each_tile(baker: &Baker, keep: impl Fn(u32, Vec<u8>) -> Result<()> + Sync) -> Result<usize> {
    baker.warnings().iter().for_each(|warning| tell(format!("warning: {warning}")));
    let count = baker.manifest().tile_count();
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {pos}/{len} tiles, {eta} left");
    let bar =
        ProgressBar::new(count.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (next, done, total, started) =
        (AtomicU32::new(0), AtomicU32::new(0), AtomicUsize::new(0), Instant::now());
    // Each thread takes the next tile, so that all finish together however uneven the tiles are.
    let results = rayon::broadcast(|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                return Ok(());
            }
            let bytes = baker.tile(index);
            total.fetch_add(bytes.len(), Relaxed);
            keep(index, bytes).inspect_err(|_| next.store(count, Relaxed))?;
            bar.inc(1);
            // A log shows no bar, so it gets a line for each tenth.
            let done = done.fetch_add(1, Relaxed) + 1;
            let tenth = done * 10 / count > (done - 1) * 10 / count;
            if bar.is_hidden() && tenth && (done == count || started.elapsed().as_secs() >= 1) {
                tell(format!("baking: {}% ({done}/{count} tiles)", done * 100 / count));
            }
        }
    });
    bar.finish_and_clear();
    results.into_iter().collect::<Result<()>>()?;
    Ok(total.into_inner())
}

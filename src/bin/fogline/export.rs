//! `fogline export`.

use crate::flags::Flags;
use crate::input;
use crate::output::{print, replace_file};
use fogline::export::{DESCRIPTION, ExportOptions, export};
use fogline::{Error, Result, store};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A map's folder or zip
    map: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A settings file saved from the playground [default: the map's own]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Flags<ExportOptions>,
}

pub fn run(args: Args) -> Result<()> {
    let (options, bundle) = (args.options.options()?, store::open(&args.map)?);
    let (_, settings) = input::settings(args.settings.as_deref(), &args.map, bundle.settings.as_deref())?;
    let exported = export(&bundle.map, &settings, &options)?;

    let earlier = earlier_files(&args.output);
    let mut taken = exported
        .files
        .iter()
        .filter(|(name, _)| !earlier.contains(name))
        .map(|(name, _)| args.output.join(name));
    if let Some(path) = taken.find(|path| path.exists()) {
        let name = path.display();
        return Err(Error::Io(format!(
            "{name} is not from an earlier export, so nothing was written: choose another folder"
        )));
    }
    for (name, bytes) in &exported.files {
        replace_file(&args.output.join(name), bytes)?;
    }
    let is_stale = |name: &&String| is_atlas(name) && exported.files.iter().all(|file| file.0 != **name);
    for name in earlier.iter().filter(is_stale) {
        std::fs::remove_file(args.output.join(name)).ok();
    }
    print(match args.json {
        true => format!("{:#}\n", fogline::settings::to_value(&exported.report)),
        false => format!(
            "Wrote {} files to {}.\n{}\n",
            exported.files.len(),
            args.output.display(),
            exported.report
        ),
    })
}

/// The files that an earlier export in `folder` lists as its own.
fn earlier_files(folder: &Path) -> Vec<String> {
    let bytes = store::read_file(&folder.join(DESCRIPTION)).unwrap_or_default();
    let description: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    serde_json::from_value(description["files"].clone()).unwrap_or_default()
}

fn is_atlas(name: &str) -> bool {
    name.strip_prefix("atlas-")
        .and_then(|rest| rest.strip_suffix(".png"))
        .is_some_and(|n| n.parse::<u32>().is_ok())
}

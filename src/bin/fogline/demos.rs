//! `fogline demos`: bakes the playground's levels, when they have changed, for the site's build.

use crate::bake;
use crate::output::{failed, tell};
use fogline::bake::Baker;
use fogline::import::{import, split_options};
use fogline::map::Manifest;
use fogline::store::{self, ArtFiles};
use fogline::{Error, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON object that gives each level's files and options
    list: PathBuf,
    /// Where bakes are kept between builds
    #[arg(long)]
    cache: PathBuf,
    /// Where each map is put, in a folder of its name
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(serde::Deserialize)]
struct Demo {
    files: Vec<String>,
    #[serde(default)]
    options: serde_json::Value,
}

pub fn run(args: Args) -> Result<()> {
    let demos: BTreeMap<String, Demo> = serde_json::from_slice(&store::read_file(&args.list)?)
        .map_err(|cause| Error::Invalid(format!("{}: {cause}", args.list.display())))?;
    for (name, demo) in demos {
        build(&args, &name, &demo)
            .map_err(|cause| Error::Invalid(format!("the demo level {name}: {cause}")))?;
    }
    Ok(())
}

fn build(args: &Args, name: &str, demo: &Demo) -> Result<()> {
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)) {
        return Err(Error::Invalid("its name must be a plain word".into()));
    }
    let (level_options, options) = split_options(&demo.options)?;
    let files = demo.files.iter().map(|file| Ok((file, store::read_file(&args.list.with_file_name(file))?)));
    let imported = import(&files.collect::<Result<Vec<_>>>()?, &level_options, options.eye_height)?;
    let baker = Baker::new(&imported.level, &options)?;
    let art = ArtFiles::new(imported.art.as_ref());
    let current = |folder: &Path| {
        store::open(folder)
            .ok()
            .map(|bundle| bundle.map)
            .filter(|map| map.manifest().id == baker.manifest().id)
            .filter(|_| store::open_art(folder).is_ok_and(|kept| kept == art))
    };

    let (cached, output) = (args.cache.join(name), args.output.join(name));
    if current(&cached).is_none() {
        tell(format!("baking the demo level {name}"));
        forget_unreadable(&cached)?;
        bake::to_folder(&baker, &art, &cached)?;
    }
    if current(&output).is_none() {
        forget_unreadable(&output)?;
        store::save_with_art(&store::open(&cached)?.map, &art, &output)?;
    }
    Ok(())
}

/// Build output from another revision may have a manifest that this one does not read.
fn forget_unreadable(folder: &Path) -> Result<()> {
    match store::read_file(&folder.join(Manifest::PATH)) {
        Ok(bytes)
            if Manifest::from_json(&bytes).is_err()
                && String::from_utf8_lossy(&bytes).contains("fogline-map") =>
        {
            std::fs::remove_dir_all(folder).map_err(failed(folder))
        }
        _ => Ok(()),
    }
}

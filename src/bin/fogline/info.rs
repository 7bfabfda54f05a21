//! `fogline info`.

use crate::flags::Flags;
use crate::input::Input;
use crate::output::{mebibytes, print};
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::import::LevelOptions;
use fogline::level::Line;
use fogline::map::Manifest;
use fogline::settings::{Options, to_value};
use fogline::{BakeOptions, Level, Result};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A level's files, or a map's folder or zip
    #[arg(value_name = "LEVEL|MAP", required = true)]
    input: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Flags<LevelOptions>,
    // Taken so that a bake's flags can be tried here as they are. Eye height decides a mesh's floors.
    #[command(flatten)]
    bake: Flags<BakeOptions>,
}

pub fn run(args: Args) -> Result<()> {
    let input = Input::open(&args.input, &args.options, args.bake.options()?.eye_height)?;
    let (level, bounds) = (input.level(), input.level().bounds());
    let mut text = format!("level: {}\nmin: {}\nmax: {}\n", describe_level(level), bounds.min, bounds.max);
    let mut values = json!({ "min": to_value(&bounds.min), "max": to_value(&bounds.max) });
    let parts = level.describe();
    values["kind"] = parts.first().map(|ground| ground.name.to_lowercase()).into();
    values["parts"] = parts.iter().map(|part| part.name.to_lowercase()).collect();
    for (key, figure) in parts.into_iter().flat_map(|part| part.figures) {
        values[key] = figure;
    }
    values["objects"] = level.objects().len().into();
    let floors = deepest_floors(level);
    values["floors"] = floors.len().max(1).into();
    text += &describe_floors(level, &floors);
    let doors = level.doors();
    values["door_states"] =
        doors.iter().map(|door| (door.id.clone(), if door.open { "open" } else { "shut" })).collect();
    text += &describe_doors(&doors);
    for (what, count) in [("lights", level.lights().len()), ("zones", level.zones().len())] {
        values[what] = count.into();
        if count > 0 {
            text += &format!("{what}: {count}\n");
        }
    }
    match &input {
        Input::Level(imported) => values["notes"] = to_value(&imported.notes),
        Input::Map(bundle) => {
            let (manifest, bytes) =
                (bundle.map.manifest(), bundle.map.files().map(|file| file.1.len()).sum());
            text += &format!(
                "map: {}\nsize: {} in {} tiles\n",
                describe_map(manifest),
                mebibytes(bytes),
                manifest.tile_count()
            );
            values["map"] = json!({
                "id": manifest.id,
                "cells": manifest.cells,
                "cell_size": to_value(&manifest.cell_size),
                "tiles": manifest.tile_count(),
                "bytes": bytes,
                "options": manifest.options.values(),
            });
        }
    }
    print(if args.json { format!("{values:#}\n") } else { text })
}

/// The floors that have fog, at the place with the most among a grid of points and the middles of objects.
fn deepest_floors(level: &Level) -> Vec<f32> {
    const SIDE: u16 = 128;
    if !level.has_storeys() {
        return Vec::new();
    }
    let (bounds, objects) = (level.bounds(), level.objects());
    let grid = (0..SIDE * SIDE).map(|index| {
        let share = (Vec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5) / f32::from(SIDE);
        bounds.min.xz() + bounds.extent() * share
    });
    let middles = objects.iter().map(|object| object.bounds().min.midpoint(object.bounds().max).xz());
    grid.chain(middles).map(|at| level.floors(at)).max_by_key(Vec::len).unwrap_or_default()
}

fn describe_floors(level: &Level, floors: &[f32]) -> String {
    if !level.has_storeys() {
        return "floors: only the ground has fog\n".into();
    }
    let heights: Vec<String> = floors.iter().map(|&y| rounded(y).to_string()).collect();
    format!(
        "floors: up to {} deep, each with its own fog, such as at {} m\n",
        floors.len(),
        heights.join(", ")
    )
}

fn describe_doors(doors: &[Line]) -> String {
    const LISTED: usize = 12;
    if doors.is_empty() {
        return String::new();
    }
    let named = |door: &Line| format!("{:?}{}", door.id, if door.open { " (open)" } else { "" });
    let names: Vec<String> = doors.iter().take(LISTED).map(named).collect();
    format!(
        "doors: {}{}\n",
        names.join(", "),
        if doors.len() > LISTED { " and more, which --json lists" } else { "" }
    )
}

fn rounded(metres: f32) -> f64 {
    (f64::from(metres) * 1000.0).round() / 1000.0
}

pub fn describe_level(level: &Level) -> String {
    let parts =
        level.describe().into_iter().map(|part| format!("{} of {}", part.name.to_lowercase(), part.size));
    let (kind, bounds) = (parts.collect::<Vec<_>>().join(" under a "), level.bounds());
    let kind = kind.replace("under a lines of", "with").replace("lines of ", "");
    let [x, z, low, high] = [bounds.extent().x, bounds.extent().y, bounds.min.y, bounds.max.y].map(rounded);
    format!("{kind}, {x} × {z} m, with heights from {low} to {high} m")
}

pub fn describe_map(manifest: &Manifest) -> String {
    let ([x, z], size) = (manifest.cells, rounded(manifest.cell_size));
    let BakeOptions { directions, range, eye_height, target_height, sampler, .. } = manifest.options;
    format!(
        "{x} × {z} cells of {size} m, {directions} directions, range {range} m, eye {eye_height} m, target \
         {target_height} m, {} sampler",
        sampler.name()
    )
}

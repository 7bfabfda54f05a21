//! The whole `fogline bake` command, against the fan's rays on the same cores.

use crate::{
    Outcome,
    levels::{self, Source},
    rays::Rays,
    report,
};
use fogline::{Map, glam::Vec3, math};
use rayon::prelude::*;
use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

const MIB: f64 = (1 << 20) as f64;

/// Runs the release command, and returns its peak memory in bytes where the system tells that.
fn bake(level: &Path, options: &[String], output: &Path) -> Outcome<Option<f64>> {
    let built = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/release/fogline");
    let mut command = Command::new(std::env::var_os("FOGLINE_BIN").map_or_else(built, PathBuf::from));
    command
        .arg("bake")
        .arg(level)
        .arg("-o")
        .arg(output)
        .args(options)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command.spawn().map_err(|cause| format!("build the command first: {cause}"))?;
    let mut peak = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return if status.success() { Ok(peak) } else { Err(format!("{command:?} failed").into()) };
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line
            .and_then(|line| line.split_whitespace().next()?.parse().ok())
            .map(|kib: f64| kib * 1024.0)
            .or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn flags(size: Option<(String, f32)>, cell_size: f32) -> Vec<String> {
    let scale = size.map(|(size, height)| [format!("--size={size}"), format!("--height-scale={height}")]);
    scale.into_iter().flatten().chain([format!("--cell-size={cell_size}")]).collect()
}

/// Prints the row for one level, and returns the map's size in bytes. The fan is cast from every
/// `stride`th cell, and its time is scaled up to all of them.
fn against_fan(source: Source, work: &str, stride: usize, target: f64) -> Outcome<f64> {
    let (folder, file, (level, options)) = (tempfile::tempdir()?, source.file()?, source.load()?);
    let arguments = flags(source.scale.map(|(size, height)| (size.to_string(), height)), source.cell_size);
    let manifest = fogline::bake::Baker::new(&level, &options)?.manifest().clone();
    let [width, depth] = manifest.cells;
    let centers =
        (0..width * depth).step_by(stride).map(|cell| manifest.cell_center(cell % width, cell / width));
    let eyes: Vec<_> = centers
        .filter_map(|at| Some(Vec3::new(at.x, level.ground(at)? + options.eye_height, at.y)))
        .collect();
    let directions: Vec<_> = (0..360).map(|index| math::nth_direction(index, 360)).collect();
    let (rays, mut runs) = (Rays::new(&level), Vec::new());
    let mut command = || runs.push(bake(&file, &arguments, &folder.path().join(runs.len().to_string())));
    let mut fan = || {
        eyes.par_iter().for_each(|&eye| {
            black_box(
                directions.iter().map(|&direction| rays.fan(eye, direction, options.range)).sum::<f32>(),
            );
        });
    };
    let [ours, theirs] = report::medians(3, [&mut command, &mut fan]);
    runs.into_iter().collect::<Outcome<Vec<_>>>()?;
    report::faster(work, ours, ("the fan's rays, one at a time", theirs * stride as f64), Some(target));
    let map = Map::load(|path| Ok(std::fs::read(folder.path().join("0").join(path)).unwrap_or_default()))?;
    Ok(map.files().map(|file| file.1.len() as f64).sum())
}

pub fn terrain() -> Outcome {
    let source = Source { cell_size: 500.0 / 512.0, ..levels::HILLS };
    let size = against_fan(source, "`fogline bake`, hills, 512² × 360", 61, 40.0)? / MIB;
    let (measured, result) = (format!("{size:.1} MiB"), format!("{:.1}× smaller", 90.0 / size));
    report::row(&["That map on disk", &measured, "the classic array: 90 MiB", &result]);
    report::check(size <= 4.0, "4 MiB");
    Ok(())
}

pub fn mesh() -> Outcome {
    let (source, work) = (levels::NAV_TEST, "`fogline bake`, nav_test, 0.5 m cells");
    let (folder, file) = (tempfile::tempdir()?, source.file()?);
    let run = |sampler: &str| {
        let options = [flags(None, source.cell_size), vec![format!("--sampler={sampler}")]].concat();
        bake(&file, &options, &folder.path().join(sampler))
    };
    let (mut first, mut second) = (Ok(None), Ok(None));
    let [sweep, fan] = report::medians(3, [&mut || first = run("sweep"), &mut || second = run("fan")]);
    first.and(second)?;
    report::faster(work, sweep, ("`--sampler fan`", fan), Some(5.0));
    against_fan(source, work, 5, 5.0).map(drop)
}

/// The hills, against ten mirrored copies of them in one level.
pub fn growth() -> Outcome {
    let (folder, file) = (tempfile::tempdir()?, levels::HILLS.file()?);
    let (samples, large) = (std::fs::read(&file)?, folder.path().join("large.r16"));
    let mirror = |at: usize| 512 - (at % 1024).abs_diff(512);
    let sample = |at: usize| &samples[(mirror(at / 2561) * 513 + mirror(at % 2561)) * 2..][..2];
    std::fs::write(&large, (0..2561 * 1025).flat_map(sample).copied().collect::<Vec<u8>>())?;
    let options = |size: &str| flags(Some((size.into(), 160.0)), 500.0 / 512.0);
    let large_options = [options("2500x1000"), vec!["--raw-size=2561x1025".into()]].concat();
    let (mut first, mut second) = (Ok(None), Ok(None));
    let mut one = || first = bake(&file, &options("500"), &folder.path().join("one"));
    let mut ten = || second = bake(&large, &large_options, &folder.path().join("ten"));
    let [one, ten] = report::medians(1, [&mut one, &mut ten]);
    let peak = first.and(second)?;
    let memory = peak.map_or("memory unknown".into(), |bytes| format!("{:.0} MiB", bytes / MIB));
    let met = ten / one <= 12.0 && peak.is_none_or(|bytes| bytes < 1024.0 * MIB);
    let (measured, baseline) =
        (format!("{}, {memory}", report::time(ten)), format!("the hills: {}", report::time(one)));
    report::row(&["Ten times the area", &measured, &baseline, &format!("{:.1}× the time", ten / one)]);
    report::check(met, "12× the time, in 1 GiB");
    Ok(())
}

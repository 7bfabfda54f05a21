//! The fog's passes, against the published pass, ray fans and themselves.

pub mod accuracy;
mod fans;
mod published;
mod rig;

use crate::{Outcome, levels, report};
use fans::Fans;
use fogline::{Settings, Sight, wgpu};
use published::Published;
use rig::{Gpu, Match, RESOLUTION};

/// A level's map with every tile decoded, as the baselines have their data built beforehand.
fn load(source: levels::Source) -> Outcome<Sight> {
    let (level, options) = source.load()?;
    let map = fogline::bake::bake(&level, &options)?;
    let [width, depth] = map.manifest().cells;
    (0..width * depth).for_each(|cell| drop(map.cell(cell % width, cell / width)));
    Ok(Sight::new(map))
}

/// Settings that give raw sight in a texture and no more, as the baselines do.
fn sight_alone() -> Settings {
    let mut settings = whole();
    (settings.sigma, settings.fade, settings.memory) = (0.0, 0.0, false);
    settings
}

/// The default settings, with memory, blur and fade.
fn whole() -> Settings {
    let mut settings = Settings::default();
    settings.resolution = RESOLUTION;
    settings
}

/// The published pass takes seconds, so each of its runs stands beside this many of ours.
const RUNS: u32 = 5;

fn against_published(source: levels::Source, crowds: &[(usize, f64)]) -> Outcome {
    let (gpu, sight) = (Gpu::new()?, load(source)?);
    let few = Match::new(&gpu, &sight, sight_alone(), 128, 0)?;
    let published = Published::new(&gpu, &sight, few.layout());
    let mut games = Vec::new();
    for &(viewers, _) in crowds {
        games.push((Match::new(&gpu, &sight, sight_alone(), viewers, 0)?, Vec::new()));
    }
    let mut theirs = Vec::new();
    published.draw(&gpu, &few.viewers[..1]);
    for _ in 0..3 {
        theirs.extend(report::medians(1, [&mut || published.draw(&gpu, &few.viewers)]));
        for (game, ours) in &mut games {
            ours.extend(report::medians(RUNS as usize, [&mut || game.frame(1)]));
        }
    }
    let median = |seconds: &mut Vec<f64>| *seconds.select_nth_unstable_by(1, f64::total_cmp).1;
    for (&(viewers, target), (game, ours)) in crowds.iter().zip(&mut games) {
        let work = format!("Sight for {viewers} moving viewers, 2048² fog, {}", source.name());
        report::faster(
            &work,
            median(ours),
            ("the published pass with 128", median(&mut theirs)),
            Some(target),
        );
        game.explain();
    }
    eprintln!("  the published pass and ours agree on {:.1}% of texels", few.agreement(&published.target));
    Ok(())
}

pub fn hills() -> Outcome {
    against_published(levels::HILLS, &[(128, 80.0), (10_000, 3.0)])
}

pub fn temple() -> Outcome {
    against_published(levels::TEMPLE, &[(10_000, 3.0)])
}

pub fn fans() -> Outcome {
    for source in [levels::HILLS, levels::TEMPLE] {
        let (gpu, sight) = (Gpu::new()?, load(source)?);
        let mut game = Match::new(&gpu, &sight, sight_alone(), 1024, 0)?;
        let (fans, viewers) = (Fans::new(&gpu, &sight, game.layout()), game.viewers.clone());
        fans.draw(&gpu, &viewers);
        let agreement = game.agreement(&fans.target);
        let [ours, theirs] = report::medians(41, [&mut || game.frame(1), &mut || fans.draw(&gpu, &viewers)]);
        let work = format!("Sight for 1,024 moving viewers, {}", source.name());
        report::faster(&work, ours, ("36 rays and 2 bisections an edge, as fans", theirs), Some(5.0));
        game.explain();
        eprintln!("  the fans and ours agree on {agreement:.1}% of texels");
    }
    Ok(())
}

pub fn changes() -> Outcome {
    let (gpu, sight) = (Gpu::new()?, load(levels::HILLS)?);
    let [mut few, mut all] =
        [Match::new(&gpu, &sight, whole(), 1024, 0)?, Match::new(&gpu, &sight, whole(), 1024, 0)?];
    // Fades from the first updates, in which all moved, run out.
    (0..10).for_each(|_| few.frame(100));
    let [some, every] = report::medians(41, [&mut || few.frame(100), &mut || all.frame(1)]);
    report::faster(
        "An update in which 1% of 1,024 viewers moved, blur included",
        some,
        ("all moved", every),
        Some(5.0),
    );
    few.explain();
    all.explain();
    Ok(())
}

pub fn readback() -> Outcome {
    let (gpu, sight) = (Gpu::new()?, load(levels::HILLS)?);
    let game = |enemies| Match::new(&gpu, &sight, whole(), 128, enemies);
    let (mut many, mut one) = (game(4096)?, game(1)?);
    let [with_many, with_one] = report::medians(101, [&mut || many.frame(1), &mut || one.frame(1)]);
    let more = (with_many / with_one - 1.0) * 100.0;
    let (measured, baseline) = (report::time(with_many), format!("with 1: {}", report::time(with_one)));
    let work = "An update of 128 viewers with a readback for 4,096 enemies";
    report::row(work, &measured, &baseline, &format!("{more:.1}% more"), "5% more", Some(more <= 5.0));
    many.explain();
    drop((many, one));

    let (mut batched, mut singly) = (game(64)?, game(0)?);
    let (enemies, staging) = (batched.probes.clone(), gpu.staging(256));
    let mut one_by_one = || {
        singly.frame(1);
        let Some(textures) = singly.fog.textures() else { return };
        for texel in enemies.iter().filter_map(|enemy| textures.layout.texel_at(enemy.position)) {
            let origin = wgpu::Origin3d { x: texel.x, y: texel.y, z: 0 };
            let source = wgpu::TexelCopyTextureInfo { origin, ..textures.raw.texture().as_image_copy() };
            std::hint::black_box(gpu.read(source, wgpu::Extent3d::default(), &staging));
        }
    };
    let [ours, theirs] = report::medians(41, [&mut || batched.frame(1), &mut one_by_one]);
    report::faster("The same with 64 enemies", ours, ("one copy and wait for each", theirs), None);
    Ok(())
}

/// Bytes of this process that are in memory, where the system says.
fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

pub fn steady() -> Outcome {
    let (gpu, sight) = (Gpu::new()?, load(levels::HILLS)?);
    let mut settings = whole();
    settings.resolution = 128;
    let mut game = Match::with_budget(&gpu, &sight, settings, (8, 8), 1 << 20)?;
    (0..1000).for_each(|_| game.frame(1));
    let (before, resident) = (game.fog.stats(), resident_bytes());
    (0..10_000).for_each(|_| game.frame(1));
    let after = game.fog.stats();
    let (objects, bytes) =
        (after.gpu_objects - before.gpu_objects, after.gpu_bytes.abs_diff(before.gpu_bytes));
    let grown =
        resident_bytes().zip(resident).map(|(after, before)| (after as f64 - before as f64) / 1048576.0);
    let process = grown.map_or_else(String::new, |grown| format!(", process {grown:+.1} MiB"));
    let result = format!("{objects} GPU objects, GPU memory +{bytes} B{process}");
    let flat = objects == 0 && bytes == 0 && grown.is_none_or(|grown| grown < 2.0);
    report::row("10,000 frames of 8 moving viewers, 128² fog", "", "", &result, "flat", Some(flat));
    Ok(())
}

//! Whole updates: against the published pass, as few viewers move, with a readback, and over time.

use super::baselines::Published;
use super::game::{Match, Units};
use super::rig::Gpu;
use super::setup::{decoded, sight_alone, whole};
use crate::{Outcome, levels, report};
use fogline::wgpu;

/// The published pass takes seconds, so each of its runs stands beside this many of ours.
const RUNS: usize = 3;

/// Ours with 10,000 viewers, against the published pass with the 128 that it holds.
pub fn published() -> Outcome {
    let (gpu, sight) = (Gpu::new()?, decoded(levels::HILLS.load()?)?);
    let game = |viewers| Match::new(&gpu, &sight, sight_alone(), Units::viewers(viewers));
    let (few, mut many) = (game(128)?, game(10_000)?);
    let published = Published::new(&gpu, &sight, few.layout());
    published.draw(&gpu, &few.viewers[..1]);
    let mut ours = || (0..RUNS).for_each(|_| many.frame(1));
    let [ours, theirs] = report::medians(3, [&mut ours, &mut || published.draw(&gpu, &few.viewers)]);
    let baseline = ("the published pass with 128, which has no range skip", theirs);
    report::faster("Sight for 10,000 moving viewers", ours / RUNS as f64, baseline, Some(3.0));
    many.explain();
    let (ours, theirs) = (few.sight_texels(), gpu.red_channel(&published.target.view));
    let same = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours == theirs).count();
    eprintln!("  with 128, the two agree on {:.1}% of texels", 100.0 * same as f64 / ours.len() as f64);
    Ok(())
}

pub fn changes() -> Outcome {
    let (gpu, sight) = (Gpu::new()?, decoded(levels::HILLS.load()?)?);
    let game = || Match::new(&gpu, &sight, whole(), Units::viewers(1024));
    let (mut few, mut all) = (game()?, game()?);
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
    let (gpu, sight) = (Gpu::new()?, decoded(levels::HILLS.load()?)?);
    let game = |enemies| Match::new(&gpu, &sight, whole(), Units { enemies, ..Units::viewers(128) });
    let (mut many, mut one) = (game(4096)?, game(1)?);
    let [with_many, with_one] = report::medians(101, [&mut || many.frame(1), &mut || one.frame(1)]);
    let more = (with_many / with_one - 1.0) * 100.0;
    let (measured, baseline) = (report::time(with_many), format!("with 1: {}", report::time(with_one)));
    let work = "An update of 128 viewers with a readback for 4,096 enemies";
    report::row(&[work, &measured, &baseline, &format!("{more:+.1}%")]);
    report::check(more <= 5.0, "5% more");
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
    let (gpu, sight) = (Gpu::new()?, decoded(levels::HILLS.load()?)?);
    let mut settings = whole();
    settings.resolution = 128;
    let mut game =
        Match::with_budget(&gpu, &sight, settings, Units { enemies: 8, ..Units::viewers(8) }, 1 << 20)?;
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
    report::row(&["10,000 frames of 8 moving viewers, 128² fog", "", "", &result]);
    report::check(flat, "no growth");
    Ok(())
}

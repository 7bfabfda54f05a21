//! Timing, and the rows of the table.

use std::time::Instant;

pub fn header() {
    println!("| Work | Measured | Baseline | Result | Target |\n|---|---|---|---|---|");
}

/// Prints one row. `met` is `None` for a figure that has no target.
pub fn row(work: &str, measured: &str, baseline: &str, result: &str, target: &str, met: Option<bool>) {
    let verdict = if met == Some(false) { " (missed)" } else { "" };
    println!("| {work} | {measured} | {baseline} | {result} | {target}{verdict} |");
}

/// Prints a row that compares seconds, and should be `target` times faster than its baseline.
pub fn faster(work: &str, seconds: f64, baseline: (&str, f64), target: Option<f64>) {
    let ratio = baseline.1 / seconds;
    let (against, goal) =
        (format!("{}: {}", baseline.0, time(baseline.1)), target.map(|target| format!("{target}×")));
    let met = target.map(|target| ratio >= target);
    row(work, &time(seconds), &against, &format!("{ratio:.1}× faster"), &goal.unwrap_or_default(), met);
}

/// Seconds, to three figures in a fitting unit.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", 2_usize.saturating_sub(value.log10().max(0.0) as usize))
}

/// The median seconds of each piece of work. They take turns, so that noise falls on all alike.
pub fn medians<const N: usize>(repeats: usize, mut work: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut seconds = [const { Vec::new() }; N];
    for _ in 0..repeats {
        for (work, seconds) in work.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            work();
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[seconds.len() / 2]
    })
}

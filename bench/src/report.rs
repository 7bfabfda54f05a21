//! Timing, and the rows of the table.

use std::time::Instant;

/// What a group of rows returns.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The columns of most rows.
pub const COLUMNS: &[&str] = &["Work", "Measured", "Baseline", "Result"];

pub fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Flags the last row on stderr if it does not meet its target.
pub fn check(met: bool, target: &str) {
    if !met {
        eprintln!("  missed the target: {target}");
    }
}

/// Prints a row that compares seconds, and should be `target` times faster than its baseline.
pub fn faster(work: &str, seconds: f64, baseline: (&str, f64), target: Option<f64>) {
    let against = format!("{}: {}", baseline.0, time(baseline.1));
    row(&[work, &time(seconds), &against, &speedup(seconds, baseline.1)]);
    if let Some(target) = target {
        check(baseline.1 / seconds >= target, &format!("{target}× faster"));
    }
}

/// How `seconds` compares with a baseline's.
pub fn speedup(seconds: f64, baseline: f64) -> String {
    if seconds <= baseline {
        format!("{:.1}× faster", baseline / seconds)
    } else {
        format!("{:.1}× slower", seconds / baseline)
    }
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

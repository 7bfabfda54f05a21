//! The tables of docs/performance.md and docs/accuracy.md. `scripts/bench` runs them.

mod accuracy;
mod bake;
#[cfg(feature = "gpu")]
mod exposure;
#[cfg(feature = "gpu")]
mod gpu;
mod levels;
mod queries;
mod rays;
mod report;

use std::process::ExitCode;

/// What a group of rows returns.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
/// The name that selects a group of rows, and what measures and prints them.
type Group = (&'static str, fn() -> Outcome);

const GROUPS: &[Group] = &[
    #[cfg(feature = "gpu")]
    ("gpu-hills", gpu::hills),
    #[cfg(feature = "gpu")]
    ("gpu-temple", gpu::temple),
    #[cfg(feature = "gpu")]
    ("gpu-fans", gpu::fans),
    #[cfg(feature = "gpu")]
    ("gpu-changes", gpu::changes),
    #[cfg(feature = "gpu")]
    ("gpu-readback", gpu::readback),
    #[cfg(feature = "gpu")]
    ("gpu-steady", gpu::steady),
    ("bake", bake::terrain),
    ("bake-mesh", bake::mesh),
    ("bake-growth", bake::growth),
    ("can-see", queries::can_see),
    ("team-grid", queries::team_grid),
    #[cfg(feature = "gpu")]
    ("exposure", exposure::batch),
];
/// Tables of their own, run only when they are named.
const ON_REQUEST: &[Group] = &[
    ("accuracy", accuracy::table),
    #[cfg(feature = "gpu")]
    ("gpu-accuracy", gpu::accuracy::table),
];

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    if names.is_empty() {
        names = GROUPS.iter().map(|group| group.0.into()).collect();
    }
    if GROUPS.iter().any(|group| names.iter().any(|name| name == group.0)) {
        report::header();
    }
    let mut status = ExitCode::SUCCESS;
    for name in names {
        let known = || GROUPS.iter().chain(ON_REQUEST);
        let outcome = known().find(|group| group.0 == name).map(|group| group.1()).unwrap_or_else(|| {
            Err(format!(
                "no such rows; there are {}",
                known().map(|group| group.0).collect::<Vec<_>>().join(", ")
            )
            .into())
        });
        if let Err(cause) = outcome {
            eprintln!("{name}: {cause}");
            status = ExitCode::FAILURE;
        }
    }
    status
}

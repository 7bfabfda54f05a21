//! The tables of docs/performance.md and docs/accuracy.md. `scripts/bench` runs them.

mod accuracy;
mod bake;
#[cfg(feature = "gpu")]
mod exposure;
#[cfg(feature = "gpu")]
mod gpu;
mod levels;
mod lines;
mod queries;
mod rays;
mod report;
mod senses;
mod storeys;

use report::Outcome;
use std::process::ExitCode;

/// Rows that are measured together.
struct Group {
    /// What selects it on the command line.
    name: &'static str,
    /// The columns of its table.
    columns: &'static [&'static str],
    measure: fn() -> Outcome,
}

impl Group {
    const fn new(name: &'static str, measure: fn() -> Outcome) -> Self {
        Self { name, columns: report::COLUMNS, measure }
    }
}

const GROUPS: &[Group] = &[
    #[cfg(feature = "gpu")]
    Group { name: "gpu-sparse", columns: gpu::contest::COLUMNS, measure: gpu::contest::sparse },
    #[cfg(feature = "gpu")]
    Group { name: "gpu-crowds", columns: gpu::contest::COLUMNS, measure: gpu::contest::crowds },
    #[cfg(feature = "gpu")]
    Group { name: "gpu-live", columns: gpu::contest::LIVE_COLUMNS, measure: gpu::contest::live },
    #[cfg(feature = "gpu")]
    Group::new("gpu-published", gpu::updates::published),
    #[cfg(feature = "gpu")]
    Group::new("gpu-changes", gpu::updates::changes),
    #[cfg(feature = "gpu")]
    Group::new("gpu-readback", gpu::updates::readback),
    #[cfg(feature = "gpu")]
    Group::new("gpu-storeys", gpu::storeys::cost),
    #[cfg(feature = "gpu")]
    Group::new("gpu-lines", gpu::lines::cost),
    #[cfg(feature = "gpu")]
    Group::new("gpu-steady", gpu::updates::steady),
    #[cfg(feature = "gpu")]
    Group::new("exposure", exposure::batch),
    Group::new("bake", bake::terrain),
    Group::new("bake-mesh", bake::mesh),
    Group::new("bake-growth", bake::growth),
    Group::new("storeys", storeys::cost),
    Group::new("lines", lines::cost),
    Group::new("senses", senses::cost),
    Group::new("can-see", queries::can_see),
    Group::new("team-grid", queries::team_grid),
];
/// Run only when they are named.
const ON_REQUEST: &[Group] = &[
    Group { name: "accuracy", columns: accuracy::COLUMNS, measure: accuracy::table },
    #[cfg(feature = "gpu")]
    Group { name: "gpu-accuracy", columns: gpu::accuracy::COLUMNS, measure: gpu::accuracy::table },
];

fn find(name: &str) -> Outcome<&'static Group> {
    let known = || GROUPS.iter().chain(ON_REQUEST);
    known().find(|group| group.name == name).ok_or_else(|| {
        let names: Vec<_> = known().map(|group| group.name).collect();
        format!("no such rows; there are {}", names.join(", ")).into()
    })
}

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    if names.is_empty() {
        names = GROUPS.iter().map(|group| group.name.into()).collect();
    }
    let (mut status, mut columns) = (ExitCode::SUCCESS, None);
    for name in names {
        let outcome = find(&name).and_then(|group| {
            if columns.replace(group.columns) != Some(group.columns) {
                report::header(group.columns);
            }
            (group.measure)()
        });
        if let Err(cause) = outcome {
            eprintln!("{name}: {cause}");
            status = ExitCode::FAILURE;
        }
    }
    status
}

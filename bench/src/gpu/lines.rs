//! What an update on the GPU costs among lines.

use super::game::{Match, Units};
use super::rig::Gpu;
use super::setup::decoded;
use crate::{Outcome, levels, lines, report};
use fogline::{BakeOptions, Settings};

pub fn cost() -> Outcome {
    let (gpu, hills) = (Gpu::new()?, decoded(levels::HILLS.load_with_defaults()?)?);
    let units = Units { viewers: 250, enemies: 250, range: Settings::default().range };
    let mut theirs = Match::new(&gpu, &hills, Settings::default(), units)?;
    for (name, level) in lines::maps()? {
        let sight = decoded((level, BakeOptions::default()))?;
        let mut ours = Match::new(&gpu, &sight, Settings::default(), units)?;
        let seconds = report::medians(7, [&mut || ours.frame(1), &mut || theirs.frame(1)]);
        lines::report("A GPU update of 250 viewers and 250 enemies", name, seconds);
        ours.explain();
    }
    theirs.explain();
    Ok(())
}

//! What an update on the GPU costs on a level with storeys.

use super::game::{Match, Units};
use super::rig::Gpu;
use super::setup::decoded;
use crate::{Outcome, report, storeys::Pair};
use fogline::Settings;

pub fn cost() -> Outcome {
    let gpu = Gpu::new()?;
    for pair in Pair::all()? {
        let [all, lowest] = pair.levels.clone().map(decoded);
        let (all, lowest) = (all?, lowest?);
        for viewers in [4, 64] {
            let game = |sight| Match::new(&gpu, sight, Settings::default(), Units::viewers(viewers));
            let (mut ours, mut theirs) = (game(&all)?, game(&lowest)?);
            let seconds = report::medians(7, [&mut || ours.frame(1), &mut || theirs.frame(1)]);
            pair.report(&format!("A GPU update of {viewers} moving viewers"), seconds, report::time);
            ours.explain();
        }
    }
    Ok(())
}

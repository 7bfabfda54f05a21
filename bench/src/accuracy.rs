//! The wrong share of every sampler and method, against the levels' truth files.

use crate::{Outcome, levels};
use fogline::{
    BakeOptions, Level, Sight, Viewer,
    bake::Baker,
    glam::{IVec2, Vec2},
    math,
    settings::{Method, Sampler},
};
use rayon::prelude::*;
use std::collections::HashSet;

pub const COLUMNS: &[&str] = &["Level", "sweep", "fan", "flat", "`--exact`", "circle"];

/// A viewer, a target and whether it is seen.
type Pair = (Vec2, Vec2, bool);

/// The fan takes minutes on a whole level, so only the rays that `pairs` read are cast.
fn bake(level: &Level, options: &BakeOptions, pairs: &[Pair]) -> Outcome<Sight> {
    let baker = Baker::new(level, options)?;
    let (map, manifest, mut read) = (baker.empty_map(), baker.manifest(), HashSet::new());
    for &(from, to, _) in pairs {
        let first = ((from - manifest.origin) / manifest.cell_size - 0.5).as_ivec2();
        let direction = (math::turns(to - from) * 360.0) as usize;
        for cell in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| (first + corner).as_uvec2()) {
            read.extend([(cell, direction % 360), (cell, (direction + 1) % 360)]);
        }
    }
    let tile =
        |index| map.insert_tile(index, baker.tile_where(index, &|cell, at| read.contains(&(cell, at))));
    (0..manifest.tile_count()).into_par_iter().try_for_each(tile)?;
    Ok(Sight::new(map))
}

fn on_cpu(sight: &Sight, method: Method, pairs: &[Pair]) -> Vec<bool> {
    pairs.iter().map(|&(from, to, _)| sight.observer_by(&Viewer::new(from, 50.0), method).sees(to)).collect()
}

pub fn table() -> Outcome {
    for source in
        [levels::HILLS, levels::STRIDE, levels::REAL, levels::BERLIN, levels::TEMPLE, levels::NAV_TEST]
    {
        let ((level, mut options), mut pairs) = (source.load_with_defaults()?, source.truth()?);
        pairs.sort_by_key(|pair| pair.0.y as i32);
        let mut columns = Vec::new();
        for sampler in [Sampler::Sweep, Sampler::Fan, Sampler::Flat] {
            options.sampler = sampler;
            columns.push(on_cpu(&bake(&level, &options, &pairs)?, Method::Baked, &pairs));
        }
        let sight = Sight::live(level, &options);
        columns.extend([Method::Traced, Method::Circle].map(|method| on_cpu(&sight, method, &pairs)));
        print!("| {} |", source.name());
        for answers in columns {
            let wrong = answers.iter().zip(&pairs).filter(|&(&answer, pair)| answer != pair.2).count();
            print!(" {:.2} |", wrong as f64 * 100.0 / pairs.len() as f64);
        }
        println!();
    }
    Ok(())
}

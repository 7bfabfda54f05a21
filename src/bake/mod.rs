//! Turns a level into a map. The same level and options give the same bytes on every platform,
//! SIMD set and thread count.

mod fan;
mod plan;
mod warnings;

use crate::level::sweep::{BakeSweep, ROW_CELLS, Row, Site, StepMask, SweepPlan, TileSetup};
use crate::map::{Manifest, Rays, TILE_CELLS, TILE_SIZE, encode_tile, relabel_tile};
use crate::settings::{Options, Sampler};
use crate::{BakeOptions, Error, Level, Map, Result, spans::Ray};
use fan::Fan;
use glam::{UVec2, Vec3};

const _: () = assert!(ROW_CELLS == TILE_SIZE as usize);

/// Bakes a whole map in memory; with the `threads` feature, on every core.
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Map> {
    Baker::new(level, options)?.bake()
}

/// The map of `level`, which is that of `before` after edits. `file` gives each tile as it is now.
pub(crate) fn relabel<'a>(
    before: &Map,
    level: &Level,
    file: impl Fn(u32) -> Option<&'a [u8]>,
) -> Result<Map> {
    let level_bytes = level.to_bytes();
    let map = Map::of_level(
        plan::manifest_like(before.manifest(), &level_bytes),
        level.with_breaches(&[]),
        level_bytes,
    );
    for index in 0..map.manifest().tile_count() {
        let file =
            file(index).ok_or_else(|| Error::invalid(format!("the map's tile {index} has not come yet")))?;
        map.insert_tile(index, relabel_tile(before.manifest(), map.manifest(), index, file)?)?;
    }
    Ok(map)
}

/// Bakes a map one tile at a time, in any order and from any thread.
pub struct Baker {
    level: Level,
    level_bytes: Vec<u8>,
    manifest: Manifest,
    plan: SweepPlan,
    /// One for each part that casts shadows. The samplers that cast rays have a fan instead.
    sweeps: Vec<Box<dyn BakeSweep>>,
    fan: Option<Fan>,
}

impl std::fmt::Debug for Baker {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Baker").field("manifest", self.manifest()).finish_non_exhaustive()
    }
}

impl Baker {
    /// Checks the options and lays out the map. Destroyed walls are baked as standing.
    pub fn new(level: &Level, options: &BakeOptions) -> Result<Self> {
        Self::with_simd(level, options, fearless_simd::Level::new())
    }

    fn with_simd(level: &Level, options: &BakeOptions, simd: fearless_simd::Level) -> Result<Self> {
        options.validate()?;
        let level_bytes = level.to_bytes();
        let manifest = plan::manifest(&level.as_mapped(), &level_bytes, options)?;
        Ok(Self { level_bytes, ..Self::laid_out(level, manifest, simd)? })
    }

    /// Bakes tiles for the map of `manifest` again, from its `level` after edits. It has no level file.
    #[doc(hidden)]
    pub fn after_edits(level: &Level, manifest: &Manifest) -> Result<Self> {
        Self::laid_out(level, manifest.clone(), fearless_simd::Level::new())
    }

    fn laid_out(level: &Level, manifest: Manifest, simd: fearless_simd::Level) -> Result<Self> {
        let (mapped, options, plan) =
            (level.as_mapped(), &manifest.options, plan::sweep_plan(&manifest, simd));
        let fan = (options.sampler != Sampler::Sweep).then(|| Fan::new(&mapped, options)).transpose()?;
        let swept = mapped.parts().iter().filter(|_| fan.is_none());
        let sweeps = swept.filter_map(|part| part.bake_sweep(&plan, mapped.ground_part())).collect();
        Ok(Self { level: level.with_breaches(&[]), level_bytes: Vec::new(), manifest, plan, sweeps, fan })
    }

    /// The map's manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Where the cells or the steps cannot serve the range, in sentences that name the option to change.
    /// Answers are right all the same, but take longer.
    pub fn warnings(&self) -> Vec<String> {
        warnings::of(&self.level, &self.manifest)
    }

    /// The file at [`Manifest::level_path`].
    pub fn level_bytes(&self) -> &[u8] {
        &self.level_bytes
    }

    /// The map, with no tiles yet.
    pub fn empty_map(&self) -> Map {
        Map::of_level(self.manifest().clone(), self.level.clone(), self.level_bytes.clone())
    }

    /// Bakes the file at [`Manifest::tile_path`]. A tile beyond the map has no open cells.
    pub fn tile(&self, index: u32) -> Vec<u8> {
        self.tile_where(index, &|_, _| true)
    }

    /// Bakes every tile, as [`bake`] does.
    #[doc(hidden)]
    pub fn bake(&self) -> Result<Map> {
        let (map, files) = (self.empty_map(), self.tiles((0..self.manifest().tile_count()).collect()));
        (0..).zip(files).try_for_each(|(index, file)| map.insert_tile(index, file))?;
        Ok(map)
    }

    /// Bakes several; with the `threads` feature, on every core.
    pub(crate) fn tiles(&self, indices: Vec<u32>) -> Vec<Vec<u8>> {
        #[cfg(feature = "threads")]
        use rayon::prelude::*;
        #[cfg(feature = "threads")]
        let indices = indices.into_par_iter();
        #[cfg(not(feature = "threads"))]
        let indices = indices.into_iter();
        indices.map(|index| self.tile(index)).collect()
    }

    /// As [`tile`](Self::tile), but the samplers that cast rays cast them only for the cells and
    /// directions that are `wanted`. It lets a benchmark score the fan without the whole bake.
    #[doc(hidden)]
    pub fn tile_where(&self, index: u32, wanted: &dyn Fn(UVec2, usize) -> bool) -> Vec<u8> {
        let sites = self.sites(index);
        let mut rays = Rays::new(self.manifest().options.directions);
        rays.open = std::array::from_fn(|cell| sites[cell].eye.is_some());
        match &self.fan {
            Some(fan) => self.cast(fan, &sites, wanted, &mut rays),
            None if rays.open.contains(&true) => self.sweep(&sites, &mut rays),
            None => {}
        }
        encode_tile(self.manifest(), index, rays)
    }

    fn sites(&self, index: u32) -> Vec<Site> {
        let manifest = self.manifest();
        let first = manifest.tile(index.min(manifest.tile_count())) * TILE_SIZE;
        let site = |cell: u32| {
            let at = first + UVec2::new(cell % TILE_SIZE, cell / TILE_SIZE);
            let position = manifest.cell_center(at.x, at.y);
            let ground = self.level.ground(position).filter(|_| at.cmplt(manifest.cells.into()).all());
            let buried = |eye: f32| self.sweeps.iter().any(|sweep| sweep.is_buried(at, eye));
            Site {
                cell: at,
                position,
                eye: ground.map(|ground| ground + self.plan.eye_height).filter(|&eye| !buried(eye)),
            }
        };
        (0..TILE_CELLS as u32).map(site).collect()
    }

    fn cast(&self, fan: &Fan, sites: &[Site], wanted: &dyn Fn(UVec2, usize) -> bool, rays: &mut Rays) {
        for (cell, site) in sites.iter().enumerate() {
            let Some(eye) = site.eye else { continue };
            let directions = rays.of_mut(cell).iter_mut().zip(&self.plan.directions).enumerate();
            for (_, (ray, &direction)) in directions.filter(|&(index, _)| wanted(site.cell, index)) {
                let reach = fan.reach(Vec3::new(site.position.x, eye, site.position.y), direction);
                let steps = (reach / self.plan.step + 0.5) as usize;
                *ray = if steps < self.plan.steps { Ray::until(steps as u8) } else { Ray::CLEAR };
            }
        }
    }

    /// Each part hides what it hides, whatever the others do.
    fn sweep(&self, sites: &[Site], rays: &mut Rays) {
        let plan = &self.plan;
        let mut tile =
            TileSetup { first: sites[0].position, highest_ground: self.level.ground_part().bounds().max.y };
        let sweeps: Vec<_> = self.sweeps.iter().map(|sweep| sweep.for_tile(plan, &mut tile)).collect();
        let at_once = self.sweeps.iter().map(|sweep| sweep.directions_at_once()).min().unwrap_or(1);
        let has_eyes = |(_, sites): &(usize, &[Site])| sites.iter().any(|site| site.eye.is_some());
        for first in (0..plan.directions.len()).step_by(at_once) {
            for (number, sites) in sites.chunks(ROW_CELLS).enumerate().filter(has_eyes) {
                for direction in first..plan.directions.len().min(first + at_once) {
                    let mut masks = [StepMask::default(); ROW_CELLS];
                    sweeps.iter().for_each(|sweep| sweep(&Row { number, sites, direction }, &mut masks));
                    for lane in (0..ROW_CELLS).filter(|&lane| sites[lane].eye.is_some()) {
                        rays.of_mut(number * ROW_CELLS + lane)[direction] = masks[lane].to_ray(plan.steps);
                    }
                }
            }
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::level::{Floor, Heightfield};
    use fearless_simd::Level as Set;
    use glam::Vec2;

    #[test]
    fn every_simd_set_gives_the_same_bytes() {
        let mut random = fastrand::Rng::with_seed(7);
        let heights = (0..30 * 30).map(|_| random.f32() * 2.5).collect();
        let field = Heightfield::new(30, 30, heights, Vec2::splat(-3.0), Vec2::new(0.9, 1.1)).unwrap();
        let terrain = Level::from_heightfield(field).unwrap();
        let mesh = Level::from_mesh(terrain.to_mesh(), Floor::default()).unwrap();
        let options = BakeOptions { cell_size: Some(1.7), directions: 50, range: 20.0, ..Default::default() };
        let best = Set::new();
        let sets =
            [best.as_sse2().map(Set::Sse2), best.as_sse4_2().map(Set::Sse4_2), best.as_avx2().map(Set::Avx2)];
        for level in [terrain, mesh] {
            let bake = |set: Set| Baker::with_simd(&level, &options, set).unwrap().tile(0);
            for set in sets.into_iter().flatten() {
                assert!(bake(set) == bake(best), "{set:?} differs from {best:?}");
            }
        }
    }
}

//! Bakes the tiles of one floor: the ground, or an upper layer that is taken as the ground.

use super::fan::Fan;
use super::plan;
use crate::level::sweep::{BakeSweep, ROW_CELLS, Row, Site, StepMask, SweepPlan, TileSetup};
use crate::map::{Manifest, Rays, TILE_CELLS, TILE_SIZE};
use crate::{Level, Result, settings::Sampler, spans::Ray};
use glam::{UVec2, Vec3};

const _: () = assert!(ROW_CELLS == TILE_SIZE as usize);

pub(super) struct FloorBaker {
    /// Only the parts that a map holds.
    level: Level,
    /// That floor's own.
    pub manifest: Manifest,
    plan: SweepPlan,
    /// One for each part that casts shadows. The samplers that cast rays have a fan instead.
    sweeps: Vec<Box<dyn BakeSweep>>,
    fan: Option<Fan>,
}

impl FloorBaker {
    /// `level` has that floor as its ground, and no breaches.
    pub fn new(level: Level, manifest: Manifest, simd: fearless_simd::Level) -> Result<Self> {
        let (mapped, options, plan) =
            (level.as_mapped(), &manifest.options, plan::sweep_plan(&manifest, simd));
        let fan = (options.sampler != Sampler::Sweep).then(|| Fan::new(&mapped, options)).transpose()?;
        let swept = mapped.parts().iter().filter(|_| fan.is_none());
        let sweeps = swept.filter_map(|part| part.bake_sweep(&plan, mapped.ground_part())).collect();
        Ok(Self { level: mapped, manifest, plan, sweeps, fan })
    }

    /// What the cells of tile `index` see. A fan casts only for the cells and directions that are `wanted`.
    pub fn rays(&self, index: u32, wanted: &dyn Fn(UVec2, usize) -> bool) -> Rays {
        let sites = self.sites(index);
        let mut rays = Rays::new(self.manifest.options.directions);
        rays.open = std::array::from_fn(|cell| sites[cell].eye.is_some());
        match &self.fan {
            Some(fan) => self.cast(fan, &sites, wanted, &mut rays),
            None if rays.open.contains(&true) => self.sweep(&sites, &mut rays),
            None => {}
        }
        rays
    }

    fn sites(&self, index: u32) -> Vec<Site> {
        let manifest = &self.manifest;
        let first = manifest.tile(index) * TILE_SIZE;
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

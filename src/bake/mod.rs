//! Turns a level into a map. The same level and options give the same bytes on every platform,
//! SIMD set and thread count.

mod fan;
mod lattice;
mod mask;
mod plan;
mod sweep_mesh;
mod sweep_terrain;
mod sweep_walls;

use crate::{
    BakeOptions, Level, Map, Result,
    map::{Manifest, Ray, Rays, TILE_CELLS, TILE_SIZE, encode_tile},
    settings::{Options, Sampler},
};
use fan::Fan;
use glam::{UVec2, Vec2, Vec3};
use mask::Mask;
use plan::Plan;
use sweep_mesh::MeshSweep;
use sweep_terrain::TerrainSweep;
use sweep_walls::WallSweep;

/// Cells in a tile's row, which are swept together.
const SIDE: usize = TILE_SIZE as usize;
/// Directions that one row is swept in before the next row is, over terrain and over a mesh.
const BUNDLES: [usize; 2] = [24, 2];
/// Stands for a missing height: it hides nothing, and unlike NaN is the same in every SIMD set.
const VOID: f32 = -1e9;

/// Bakes a whole map in memory; with the `threads` feature, on every core.
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Map> {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;

    let baker = Baker::new(level, options)?;
    let (map, tiles) = (baker.empty_map(), 0..baker.manifest().tile_count());
    #[cfg(feature = "threads")]
    let tiles = tiles.into_par_iter();
    #[cfg(not(feature = "threads"))]
    let mut tiles = tiles;
    tiles.try_for_each(|index| map.insert_tile(index, baker.tile(index)))?;
    Ok(map)
}

/// Bakes a map one tile at a time, in any order and from any thread.
pub struct Baker {
    level: Level,
    level_bytes: Vec<u8>,
    plan: Plan,
    terrain: Option<TerrainSweep>,
    mesh: Option<MeshSweep>,
    fan: Option<Fan>,
}

impl std::fmt::Debug for Baker {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Baker").field("manifest", self.manifest()).finish_non_exhaustive()
    }
}

/// Where one cell looks from.
struct Site {
    cell: UVec2,
    position: Vec2,
    /// World Y of its eye; `None` where it has no ground.
    eye: Option<f32>,
}

impl Baker {
    /// Checks the options and lays out the map. Destroyed walls are baked as standing.
    pub fn new(level: &Level, options: &BakeOptions) -> Result<Self> {
        Self::with_simd(level, options, fearless_simd::Level::new())
    }

    fn with_simd(level: &Level, options: &BakeOptions, simd: fearless_simd::Level) -> Result<Self> {
        options.validate()?;
        let (level, level_bytes) = (level.with_breaches(&[]), level.to_bytes());
        let plan = Plan::new(&level, &level_bytes, options)?;
        let sweeps = options.sampler == Sampler::Sweep;
        let terrain =
            level.heightfield().filter(|_| sweeps).and_then(|field| TerrainSweep::new(&plan, field, simd));
        let fan = (!sweeps).then(|| Fan::new(&level, options)).transpose()?;
        let mesh = level.mesh().filter(|_| sweeps).map(|_| MeshSweep::new(&plan, &level, simd));
        Ok(Self { level, level_bytes, plan, terrain, mesh, fan })
    }

    /// The map's manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.plan.manifest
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
            let buried = |eye: f32| self.mesh.as_ref().is_some_and(|mesh| mesh.is_buried(at, eye));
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

    /// Terrain, walls and meshes each hide what they hide, whatever the others do.
    fn sweep(&self, sites: &[Site], rays: &mut Rays) {
        let (plan, level) = (&self.plan, &self.level);
        let terrain = self.terrain.as_ref().zip(level.heightfield());
        let lattice =
            terrain.map(|(sweep, field)| sweep.lattice(field, sites[0].position, plan.manifest.cell_size));
        let lattice = lattice.unwrap_or_default();
        let unswept = level.heightfield().filter(|_| terrain.is_none());
        let walls = level.walls().map(|walls| WallSweep::new(plan, level, walls, &lattice));

        // Neighbouring directions and rows read nearly the same memory, of which a mesh has more.
        let bundle = BUNDLES[usize::from(self.mesh.is_some())];
        let bundles = (0..plan.directions.len()).step_by(bundle);
        let rows =
            || sites.chunks(SIDE).enumerate().filter(|row| row.1.iter().any(|site| site.eye.is_some()));
        for (first, (row, sites)) in bundles.flat_map(|first| rows().map(move |row| (first, row))) {
            for (index, &direction) in plan.directions.iter().enumerate().skip(first).take(bundle) {
                let masks = match (terrain, &self.mesh) {
                    (Some((terrain, _)), _) => terrain.sweep(plan, &lattice, row, sites, index),
                    (_, Some(mesh)) => mesh.sweep(plan, sites, index),
                    _ => [Mask::default(); SIDE],
                };
                for (lane, (site, &(mut mask))) in sites.iter().zip(&masks).enumerate() {
                    let Some(eye) = site.eye else { continue };
                    if let Some(field) = unswept {
                        mask = sweep_terrain::sweep_one(plan, field, site.position, eye, direction);
                    }
                    if let Some(walls) = &walls {
                        walls.sweep(site.position, eye, direction, &mut mask);
                    }
                    rays.of_mut(row * SIDE + lane)[index] = mask.to_ray(plan.steps);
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

//! Turns a level into a map. The same level and options give the same bytes on every platform,
//! SIMD set and thread count.

mod fan;
mod floor;
mod plan;
mod warnings;

use crate::map::{Manifest, Rays, encode_tile, relabel_tile};
use crate::settings::Options;
use crate::{BakeOptions, Error, Level, Map, Result};
use floor::FloorBaker;
use glam::UVec2;

/// Bakes a whole map in memory; with the `threads` feature, on every core.
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Map> {
    Baker::new(level, options)?.bake()
}

/// The map of `level`, which is that of `before` after edits. `file` gives each tile as it is now.
/// Where the edits have changed its floors, it is baked afresh.
pub(crate) fn relabel<'a>(
    before: &Map,
    level: &Level,
    file: impl Fn(u32) -> Option<&'a [u8]>,
) -> Result<Map> {
    let (level_bytes, level) = (level.to_bytes(), level.with_floors_found_again());
    let manifest = plan::manifest_like(before.manifest(), &level, &level_bytes);
    if !manifest.has_floors_of(before.manifest()) {
        return bake(&level, &manifest.options);
    }
    let map = Map::of_level(manifest, level, level_bytes);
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
    /// The ground's, and one for each of the manifest's upper floors that the level still has.
    floors: Vec<FloorBaker>,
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
        let manifest = plan::manifest(level, &level_bytes, options)?;
        Ok(Self { level_bytes, ..Self::laid_out(level, manifest, simd)? })
    }

    /// Bakes tiles for the map of `manifest` again, from its `level` after edits. It has no level file.
    #[doc(hidden)]
    pub fn after_edits(level: &Level, manifest: &Manifest) -> Result<Self> {
        Self::laid_out(level, manifest.clone(), fearless_simd::Level::new())
    }

    fn laid_out(level: &Level, manifest: Manifest, simd: fearless_simd::Level) -> Result<Self> {
        let level = level.with_breaches(&[]);
        let upper = manifest.upper_floors().filter_map(|floor| {
            let layer = level.mapped_layers().iter().find(|layer| layer.checksum == floor.checksum)?;
            Some((
                level.on_layer_alone(layer, floor.options.eye_height.max(floor.options.target_height)),
                floor,
            ))
        });
        let floors = [(level.clone(), manifest.clone())].into_iter().chain(upper);
        let floors =
            floors.map(|(level, manifest)| FloorBaker::new(level, manifest, simd)).collect::<Result<_>>()?;
        Ok(Self { level, level_bytes: Vec::new(), manifest, floors })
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
        let floor = self.floors.iter().find(|floor| floor.manifest.own_tiles().contains(&index));
        let rays = floor
            .map_or_else(|| Rays::new(self.manifest.options.directions), |floor| floor.rays(index, wanted));
        encode_tile(self.manifest(), index, rays)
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

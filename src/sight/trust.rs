//! Where a map is worth reading. Elsewhere a viewer is swept from the level, and its targets take rays.

use super::{Sight, Viewer};
use crate::map::{Manifest, TILE_CELLS};
use crate::settings::Sampler;

/// Bits for each stored ray from which a tile is busy. A ray takes bits where its neighbours fail to predict it,
/// which is where blending them goes wrong: by about one texel in 80 for each bit.
const BUSY_BITS: f32 = 1.5;
/// That holds for this many steps. The same ground takes more bits by the root of its steps.
const BUSY_STEPS: f32 = 32.0;
/// On a mesh, a profile is off by much where a barrier is within this share of the range, or this many columns.
#[cfg(feature = "gpu")]
const CLUTTER_SHARE_OF_RANGE: f32 = 0.25;
const CLUTTER_COLUMNS: f32 = 100.0;
/// The share for the CPU, which corrects no profile, and whose own sweep is exact.
const UNCORRECTED_SHARE_OF_RANGE: f32 = 0.4;
/// From fewer cells away than this, a wall's corner has a very different shadow in each of a viewer's cells.
const CELLS_TO_FACES: f32 = 3.0;

impl Sight {
    /// Whether the map is by a sampler that stands for a published method, and so is read however wrong it is.
    pub(super) fn is_read_regardless(&self) -> bool {
        self.map().is_some_and(|map| map.manifest().options.sampler != Sampler::Sweep)
    }

    /// Whether cells answer for a target sooner than a ray does. A mesh's are too often in doubt, and cells
    /// that are wider than a wall's square can all miss the gap between two.
    #[inline]
    pub(super) fn has_cells_to_trust(&self) -> bool {
        let (level, cell_size) = (self.level(), self.map().map_or(0.0, |map| map.manifest().cell_size));
        let misses_gaps =
            level.properties().has_faces && cell_size > level.columns().raster.size.min_element();
        !(level.properties().is_stepped || misses_gaps || self.is_line_map()) || self.is_read_regardless()
    }

    /// Whether faces are all that hides anything, and the map lacks some. It then saves no work.
    #[inline]
    fn is_line_map(&self) -> bool {
        self.level().properties().has_unmapped_faces && self.level().properties().has_only_faces()
    }

    /// Whether the map is too coarse for `viewer`'s range, or for the ground around it.
    pub(super) fn serves_badly(&self, manifest: &Manifest, viewer: &Viewer) -> bool {
        // A mesh's live sweep is slow, and no better once rays have corrected either.
        let is_too_busy = || !self.level().properties().is_stepped && self.is_busy_at(viewer);
        !self.is_read_regardless()
            && (viewer.range < manifest.shortest_range() || self.is_line_map() || is_too_busy())
    }

    /// Whether the map's profile for `viewer` is too rough to be drawn as it is, as the CPU would.
    pub(crate) fn is_too_rough_for(&self, viewer: &Viewer) -> bool {
        !self.is_read_regardless() && self.is_among_columns(viewer, UNCORRECTED_SHARE_OF_RANGE)
    }

    /// Whether `viewer`'s profile is so rough that the GPU's rays must settle the texels along its edges.
    #[cfg(feature = "gpu")]
    pub(super) fn needs_corrections(&self, viewer: &Viewer) -> bool {
        self.is_among_columns(viewer, CLUTTER_SHARE_OF_RANGE)
    }

    /// Whether a mesh has a barrier within a `share` of `viewer`'s range, or the ground there is busy.
    fn is_among_columns(&self, viewer: &Viewer, share: f32) -> bool {
        let is_cluttered = || {
            let columns = self.level().columns();
            columns.room_at(viewer.position)
                < (share * viewer.range).min(CLUTTER_COLUMNS * columns.raster.size.x)
        };
        self.level().properties().is_stepped && (is_cluttered() || self.is_busy_at(viewer))
    }

    /// Whether `viewer` is so near a wall that a blend of its cells would hide what it sees round the corners.
    pub(crate) fn is_beside_faces(&self, viewer: &Viewer) -> bool {
        let near = self.map().map_or(0.0, |map| CELLS_TO_FACES * map.manifest().cell_size);
        self.level().properties().has_faces
            && !self.is_read_regardless()
            && self.level().columns().room_at(viewer.position) < near
    }

    /// Whether neighbouring cells see very different things there. False while the tile is missing.
    fn is_busy_at(&self, viewer: &Viewer) -> bool {
        let Some(map) = self.map() else { return false };
        let (manifest, rays) = (map.manifest(), (TILE_CELLS * self.directions.len()) as f32);
        let file = manifest
            .tile_at(viewer.position)
            .and_then(|tile| self.mended.file(tile).or(map.tile_bytes(tile)));
        let most_bits = BUSY_BITS * (manifest.steps as f32 / BUSY_STEPS).sqrt() * rays;
        file.is_some_and(|file| (8 * file.len()) as f32 > most_bits)
    }
}

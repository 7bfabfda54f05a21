//! The texture that lies over a level: see `ground_map` in common.wgsl.

use super::raster::Raster;
use super::site::Site;
use fogline::Level;
use fogline::glam::{UVec2, Vec2, Vec3};
use fogline::level::Rect;
use std::collections::VecDeque;

/// Texels on the longer side of a mesh's map.
const CUTAWAY_SIDE: usize = 256;
/// Ground is shaded by how it lies within this share of the level's longer side.
const HOLLOW_SHARE: f32 = 0.02;
/// Metres over which water deepens.
const SHALLOWS: f32 = 4.0;

/// How roofs are cut away, so that a view from above looks into the rooms.
#[derive(Debug, Clone, Copy)]
pub struct RoofCut {
    /// Metres that a floor has free above it.
    pub headroom: f32,
}

impl RoofCut {
    /// Metres from a floor up to the cut: a little more than its headroom.
    pub fn height(self) -> f32 {
        self.headroom * 1.15
    }
}

/// What colours open ground, beside its own heights.
pub struct GroundShading<'a> {
    pub site: &'a Site,
    pub raster: Raster,
    /// For each texel, the share of ambient light that walls nearby take.
    pub occlusion: Vec<f32>,
    /// For each texel, from 0 to 1: how much an edit has bared the earth.
    pub bare: Vec<f32>,
}

/// RGBA texels that cover a level's bounds, or a window of them.
pub struct GroundMap {
    pub first: UVec2,
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
}

impl GroundMap {
    fn new(raster: &Raster, texels: impl Iterator<Item = [f32; 4]>) -> Self {
        let texels = texels.map(|texel| texel.map(|value| (value * 255.0 + 0.5) as u8)).collect();
        Self { first: raster.first, size: [raster.width as u32, raster.depth as u32], texels }
    }

    /// Normals, ambient occlusion, roads, bare earth and water. `heights` holds the ground at each texel of the shading's
    /// raster, NaN in holes, and `spacing` is the metres between the samples that it was read from.
    pub fn terrain(level: &Level, shading: &GroundShading, heights: &[f32], spacing: f32) -> Self {
        let (bounds, GroundShading { site, raster, occlusion, bare }) = (level.bounds(), shading);
        let extent = bounds.extent().max_element();
        let filled: Vec<f32> = heights.iter().map(|y| y.max(bounds.min.y)).collect();
        let surroundings = raster.blur(&filled, extent * HOLLOW_SHARE);
        let mut marks = roads(raster, site);
        marks.iter_mut().zip(bare).for_each(|(mark, &bare)| *mark = mark.max(bare));
        if let Some(water) = site.water {
            let wet: Vec<f32> = filled.iter().map(|&y| f32::from(y < water + 0.1)).collect();
            for (mark, wetness) in marks.iter_mut().zip(raster.blur(&wet, SHALLOWS)) {
                *mark = mark.max(wetness * 1.7 - 0.7);
            }
        }

        // Differences span a sample at least, which hides the creases of the bilinear surface.
        let reach = (spacing / raster.texel.x * 0.5).round().max(1.0);
        Self::new(
            raster,
            (0..heights.len()).map(|index| {
                let here = filled[index];
                let [left, right, top, bottom] = raster
                    .around(index, reach as usize)
                    .map(|i| if heights[i].is_nan() { here } else { heights[i] });
                let slope = Vec2::new(right - left, bottom - top) / (raster.texel * 2.0 * reach);
                let slope = if heights[index].is_nan() { Vec2::ZERO } else { slope };
                let normal = Vec3::new(-slope.x, 1.0, -slope.y).normalize() * 0.5 + 0.5;
                let hollow = ((surroundings[index] - here) / (extent * HOLLOW_SHARE)).clamp(-0.12, 0.4);
                [normal.x, normal.z, (0.88 - hollow) * (1.0 - occlusion[index]).max(0.3), marks[index]]
            }),
        )
    }

    /// Metres from a texel within which heights and walls change its [`terrain`](Self::terrain), where samples
    /// and squares are no wider than `grain`.
    pub fn terrain_reach(level: &Level, raster: &Raster, grain: f32) -> f32 {
        let blur = (level.bounds().extent().max_element() * HOLLOW_SHARE).max(SHALLOWS).max(grain);
        // A blur has two passes, and counts its texels by their size along X.
        2.0 * (blur / raster.texel.x + 1.0) * raster.texel.max_element()
    }

    /// Its texels from `first` to before `end`.
    pub fn cropped(&self, [first, end]: [UVec2; 2]) -> Self {
        let row = |row: u32| &self.texels[(row * self.size[0]) as usize..][first.x as usize..end.x as usize];
        let texels = (first.y..end.y).flat_map(row).copied().collect();
        Self { first: self.first + first, size: (end - first).into(), texels }
    }

    /// The heights above which a mesh is not drawn: under its roofs, if they are cut, in red, and in its
    /// breaches in green.
    pub fn cutaway(level: &Level, roofs: Option<RoofCut>) -> Self {
        let raster = Raster::new(level, CUTAWAY_SIDE);
        let cuts = match roofs {
            Some(roofs) => roof_cuts(&raster, &level.with_breaches(&[]), roofs),
            None => raster.sample(|_| f32::INFINITY),
        };
        let mut map = Self::new(&raster, cuts.into_iter().map(|cut| [height_share(level, cut); 4]));
        map.mark_breaches(level);
        map
    }

    /// Brings the green of a [`cutaway`](Self::cutaway) up to date.
    pub fn mark_breaches(&mut self, level: &Level) {
        let raster = Raster::new(level, CUTAWAY_SIDE);
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let cuts = level.cuts().iter().filter(|cut| cut.rect.contains(raster.center(index)));
            let ceiling = cuts.fold(f32::INFINITY, |y, cut| y.min(cut.ceiling));
            texel[1] = (height_share(level, ceiling) * 255.0 + 0.5) as u8;
        }
    }
}

/// From 0 at the level's bottom to 1 at its top.
fn height_share(level: &Level, y: f32) -> f32 {
    let bounds = level.bounds();
    (y - bounds.min.y) / (bounds.max.y - bounds.min.y).max(1e-6)
}

/// A little over head height above the nearest broad floor.
fn roof_cuts(raster: &Raster, level: &Level, roofs: RoofCut) -> Vec<f32> {
    let floors = raster.sample(|at| level.ground(at).unwrap_or(f32::NAN));
    // The top of a wall is ground too, but too narrow to count as a floor.
    let reach = (roofs.headroom * 0.3 / raster.texel.x).ceil();
    let rise = reach * raster.texel.x * 1.2;
    let is_broad = |&index: &usize| {
        raster.around(index, reach as usize).iter().all(|&other| (floors[other] - floors[index]).abs() < rise)
    };
    let mut queue: VecDeque<usize> = (0..floors.len()).filter(is_broad).collect();
    let mut cuts = vec![f32::INFINITY; floors.len()];
    for &index in &queue {
        cuts[index] = floors[index] + roofs.height();
    }
    while let Some(index) = queue.pop_front() {
        for next in raster.around(index, 1) {
            if cuts[next].is_infinite() {
                cuts[next] = cuts[index];
                queue.push_back(next);
            }
        }
    }
    cuts
}

/// 1 along the middle of a road, falling to 0 beside it.
fn roads(raster: &Raster, site: &Site) -> Vec<f32> {
    const REACH: f32 = 3.4;
    let mut marks = vec![0.0_f32; raster.width * raster.depth];
    for pair in site.roads.iter().flat_map(|road| road.windows(2)) {
        let (from, along) = (pair[0], pair[1] - pair[0]);
        let [first, end] =
            raster.texels_over(Rect { min: from.min(pair[1]) - REACH, max: from.max(pair[1]) + REACH });
        for row in first.y as usize..end.y as usize {
            for column in first.x as usize..end.x as usize {
                let index = row * raster.width + column;
                let offset = raster.center(index) - from;
                let nearest = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                marks[index] = marks[index].max(1.0 - offset.distance(nearest) / REACH);
            }
        }
    }
    marks
}

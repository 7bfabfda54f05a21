//! A level's upright faces, in buckets that can be taken from near to far.

use crate::Level;
use crate::cpu_fog::chunks::Area;
use crate::level::{Face, Raster, Rect};
use glam::{UVec2, Vec2};

/// Columns on a bucket's side, and its metres, at least.
const BUCKET_COLUMNS: u32 = 8;
const BUCKET_METRES: f32 = 4.0;
/// Where every part counts its faces, a bucket is wide enough for this many on average, within these columns.
const FACES_IN_BUCKET: f32 = 6.0;
const COUNTED_COLUMNS: [u32; 2] = [4, 32];

#[derive(Clone)]
pub(super) struct Bucket {
    pub faces: Box<[Face]>,
    /// The least that holds them.
    pub rect: Rect,
}

/// Each bucket's faces are found when a viewer first comes near.
pub(super) struct FaceBuckets {
    columns: Raster,
    /// Columns in a bucket, and buckets in the level, along each axis.
    side: UVec2,
    count: UVec2,
    buckets: Vec<Option<Bucket>>,
}

impl FaceBuckets {
    /// `None` for a level with no faces.
    pub fn new(level: &Level) -> Option<Self> {
        let columns = level.properties().has_faces.then(|| level.raster())?;
        let side = side_on(level);
        let count = (columns.count + side - 1) / side;
        Some(Self { columns, side, count, buckets: vec![None; count.element_product() as usize] })
    }

    /// Whether new ones for `level` would lie as `buckets` do.
    pub fn fit(buckets: Option<&Self>, level: &Level) -> bool {
        buckets.map(|it| it.side) == level.properties().has_faces.then(|| side_on(level))
    }

    /// The bucket that holds `point`, or the nearest.
    pub fn bucket_at(&self, point: Vec2) -> UVec2 {
        self.columns.square_at(point) / self.side
    }

    /// The buckets that `rect` touches.
    pub fn under(&self, rect: Rect) -> Area {
        Area { min: self.bucket_at(rect.min), end: self.bucket_at(rect.max) + 1 }
    }

    /// Where some buckets lie.
    #[inline]
    pub fn rect_of(&self, buckets: Area) -> Rect {
        let [min, max] = [buckets.min, buckets.end].map(|at| self.columns.corner(at * self.side));
        Rect { min, max }
    }

    /// `point`, moved off the edge of its column so that it is clearly on one side of each face there.
    pub fn off_the_edge(&self, point: Vec2) -> Vec2 {
        let Raster { origin, size, .. } = self.columns;
        let (at, least) = ((point - origin) / size, point.abs() * f32::EPSILON * 2.0 / size);
        let (within, margin) = (at - at.floor(), least.clamp(Vec2::splat(1e-3), Vec2::splat(0.25)));
        point + (within.clamp(margin, 1.0 - margin) - within) * size
    }

    /// Drops the buckets whose faces a breach can change, and gives where they lie.
    pub fn forget(&mut self, breach: Rect) -> Rect {
        let buckets = self.under(breach.grown(2.0 * self.columns.size.max_element()));
        buckets.squares().for_each(|at| self.buckets[(at.y * self.count.x + at.x) as usize] = None);
        self.rect_of(buckets)
    }

    #[inline]
    pub fn of(&mut self, level: &Level, bucket: UVec2) -> &Bucket {
        let index = (bucket.y * self.count.x + bucket.x) as usize;
        if self.buckets[index].is_none() {
            self.buckets[index] = Some(self.find(level, bucket));
        }
        self.buckets[index].as_ref().expect("it was just found")
    }

    fn find(&self, level: &Level, bucket: UVec2) -> Bucket {
        let (area, mut faces) = (self.rect_of(Area { min: bucket, end: bucket + 1 }), Vec::new());
        level.parts().iter().for_each(|part| part.faces_in(area, &mut faces));
        let ends = faces.iter().flat_map(|face| [face.from, face.to]);
        let (min, max) = ends.fold((Vec2::MAX, Vec2::MIN), |(min, max), end| (min.min(end), max.max(end)));
        Bucket { faces: faces.into(), rect: Rect { min, max } }
    }
}

/// Columns on a bucket's side.
fn side_on(level: &Level) -> UVec2 {
    let with_faces = level.parts().iter().map(|part| part.properties()).filter(|it| it.has_faces);
    let counted: Option<u64> = with_faces.map(|it| it.has_unmapped_faces.then_some(it.triangles / 2)).sum();
    let columns = level.raster();
    let Some(faces) = counted else {
        return (BUCKET_METRES / columns.size)
            .as_uvec2()
            .min(columns.count)
            .max(UVec2::splat(BUCKET_COLUMNS));
    };
    let side = (FACES_IN_BUCKET * columns.len() as f32 / faces as f32).sqrt() as u32;
    UVec2::splat(side.clamp(COUNTED_COLUMNS[0], COUNTED_COLUMNS[1]))
}

//! The upright faces of wall tiles and blockers.

use crate::Level;
use crate::cpu_fog::tiles::Area;
use crate::level::{Placed, Rect, Shape, Walls};
use crate::math;
use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};
use std::sync::LazyLock;

/// Wall tiles on a bucket's side, and its metres, at least.
const BUCKET_TILES: u32 = 8;
const BUCKET_METRES: f32 = 4.0;
/// Metres by which two tiles' tops can differ, and still count as one wall.
const SAME_TOP: f32 = 0.25;
/// The corners of the polygon that stands for a cloud of smoke of radius 1.
static ROUND: LazyLock<[Vec2; 20]> =
    LazyLock::new(|| std::array::from_fn(|corner| math::nth_direction(corner as u32, 20)));

/// An upright rectangle from the ground up. Its solid lies on the side of `(to - from).perp()`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Face {
    pub from: Vec2,
    pub to: Vec2,
    /// World Y.
    pub top: f32,
}

/// Visits a blocker's faces.
pub(super) fn of_blocker(placed: &Placed, mut visit: impl FnMut(Face)) {
    let (center, half) = (placed.blocker.center, placed.blocker.size.xz() / 2.0);
    let mut around = |corners: &[Vec2]| {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.for_each(|(&from, &to)| visit(Face { from: center + from, to: center + to, top: placed.top }));
    };
    let (along, across) = (placed.axis * half.x, placed.axis.perp() * half.y);
    match placed.blocker.shape {
        Shape::Box => around(&[along + across, across - along, -along - across, along - across]),
        Shape::Smoke => around(&ROUND.map(|corner| corner * half.x)),
    }
}

#[derive(Clone)]
pub(super) struct Bucket {
    pub faces: Box<[Face]>,
    /// The least that holds them.
    pub rect: Rect,
}

/// A grid's faces in buckets of tiles, each found when a viewer first comes near.
pub(super) struct WallFaces {
    origin: Vec2,
    tile: Vec2,
    /// Tiles in a bucket, along each axis.
    tiles: UVec2,
    count: UVec2,
    buckets: Vec<Option<Bucket>>,
}

impl WallFaces {
    pub fn new(walls: &Walls) -> Self {
        let tiles = (BUCKET_METRES / walls.tile).as_uvec2().min(walls.size()).max(UVec2::splat(BUCKET_TILES));
        let count = (walls.size() + tiles - 1) / tiles;
        let buckets = vec![None; count.element_product() as usize];
        Self { origin: walls.origin.xz(), tile: walls.tile, tiles, count, buckets }
    }

    /// The bucket that holds `point`, or the nearest.
    pub fn bucket_at(&self, point: Vec2) -> UVec2 {
        (((point - self.origin) / self.tile).as_uvec2() / self.tiles).min(self.count - 1)
    }

    /// The buckets that `rect` touches.
    pub fn under(&self, rect: Rect) -> Area {
        Area { min: self.bucket_at(rect.min), end: self.bucket_at(rect.max) + 1 }
    }

    /// Where some buckets lie.
    #[inline]
    pub fn rect_of(&self, buckets: Area) -> Rect {
        let [min, max] = [buckets.min, buckets.end].map(|at| self.corner(at * self.tiles));
        Rect { min, max }
    }

    fn corner(&self, tile: UVec2) -> Vec2 {
        self.origin + tile.as_vec2() * self.tile
    }

    /// `point`, moved off the edge of its tile so that it is clearly on one side of each face.
    pub fn off_the_edge(&self, point: Vec2) -> Vec2 {
        let (at, least) = ((point - self.origin) / self.tile, point.abs() * f32::EPSILON * 2.0 / self.tile);
        let (within, margin) = (at - at.floor(), least.clamp(Vec2::splat(1e-3), Vec2::splat(0.25)));
        point + (within.clamp(margin, 1.0 - margin) - within) * self.tile
    }

    /// Drops the buckets whose faces a breach can change, and gives where they lie.
    pub fn forget(&mut self, breach: Rect) -> Rect {
        let buckets = self.under(breach.grown(2.0 * self.tile.max_element()));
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

    /// A tile has a face towards each neighbour that is lower. Those in a row are joined.
    fn find(&self, level: &Level, bucket: UVec2) -> Bucket {
        let (first, mut faces) = (bucket * self.tiles, Vec::new());
        let top_of = |tile: IVec2| level.wall_top(tile.x as u32, tile.y as u32).unwrap_or(f32::NEG_INFINITY);
        for (across, along) in [(0, 1), (1, 0)] {
            for (line, side) in (0..self.tiles[across]).flat_map(|line| [(line, 0), (line, 1)]) {
                // The face being grown, and the top of its first tile.
                let mut run: Option<(Face, f32)> = None;
                // The two sides of a line of tiles run opposite ways round their solid.
                let backwards = (side == 0) == (across == 0);
                for step in 0..=self.tiles[along] {
                    let tile = first + UVec2::AXES[across] * line + UVec2::AXES[along] * step;
                    let beside = tile.as_ivec2() + IVec2::AXES[across] * (2 * side as i32 - 1);
                    let top = top_of(tile.as_ivec2());
                    let exposed = step < self.tiles[along] && top > top_of(beside) + SAME_TOP;
                    if let Some((face, _)) =
                        run.take_if(|(_, first)| !exposed || (top - *first).abs() > SAME_TOP)
                    {
                        faces.push(if backwards {
                            Face { from: face.to, to: face.from, ..face }
                        } else {
                            face
                        });
                    }
                    if exposed {
                        let start = tile + UVec2::AXES[across] * side;
                        let [from, to] = [start, start + UVec2::AXES[along]].map(|at| self.corner(at));
                        let (face, _) = run.get_or_insert((Face { from, to, top }, top));
                        (face.to, face.top) = (to, face.top.max(top));
                    }
                }
            }
        }
        let ends = faces.iter().flat_map(|face| [face.from, face.to]);
        let (min, max) = ends.fold((Vec2::MAX, Vec2::MIN), |(min, max), end| (min.min(end), max.max(end)));
        Bucket { faces: faces.into(), rect: Rect { min, max } }
    }
}

//! The areas in which a level's own walls are destroyed.

use super::bounds::Rect;
use super::buckets::Buckets;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::OnceLock;

/// Metres outside a breach at which the ground around it is sampled.
const SURROUND: f32 = 0.25;
/// Metres above that ground that a breach leaves standing, so that it keeps an uneven floor.
const STUMP: f32 = 0.3;

/// A breach as it applies to a mesh: within `rect`, everything above `ceiling` is gone.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cut {
    pub rect: Rect,
    /// The ground where nothing else is left.
    pub floor: f32,
    pub ceiling: f32,
}

impl Cut {
    /// The cut of `rect` in a level whose `ground` is intact, and none of which is below `lowest`.
    pub(super) fn new(rect: Rect, ground: impl Fn(Vec2) -> Option<f32>, lowest: f32) -> Self {
        let (middle, reach) = (rect.center(), (rect.max - rect.min) / 2.0 + SURROUND);
        let around = (0..9).map(|at| middle + reach * Vec2::new((at % 3 - 1) as f32, (at / 3 - 1) as f32));
        let floor = around.filter_map(ground).reduce(f32::min).unwrap_or(lowest);
        Self { rect, floor, ceiling: floor + STUMP }
    }
}

/// Adding one takes constant time. The index of places is built again when it is next needed.
#[derive(Clone, Default)]
pub(crate) struct Breaches {
    areas: Vec<Rect>,
    /// One for each of `areas`.
    cuts: Vec<Cut>,
    buckets: OnceLock<Buckets>,
}

impl Breaches {
    pub fn areas(&self) -> &[Rect] {
        &self.areas
    }

    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    pub fn push(&mut self, cut: Cut) {
        self.areas.push(cut.rect);
        self.cuts.push(cut);
        self.buckets.take();
    }

    pub fn any_near(&self, point: Vec2, reach: f32) -> bool {
        self.any_in(Rect::around(point, reach), |index| self.areas[index].distance(point) <= reach)
    }

    /// The indices of those that overlap `area`, in order.
    pub fn over(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.any_in(area, |index| {
            found.extend(self.areas[index].overlaps(area).then_some(index));
            false
        });
        found.sort_unstable();
        found
    }

    /// Whether a point of a mesh is gone.
    pub fn cut_away(&self, point: Vec3) -> bool {
        let holds = |cut: &Cut| point.y > cut.ceiling && cut.rect.contains(point.xz());
        self.any_in(Rect::around(point.xz(), 0.0), |index| holds(&self.cuts[index]))
    }

    /// The floor of the earliest breach that holds `point`.
    pub fn floor_at(&self, point: Vec2) -> Option<f32> {
        let mut earliest = usize::MAX;
        self.any_in(Rect::around(point, 0.0), |index| {
            if self.areas[index].contains(point) {
                earliest = earliest.min(index);
            }
            false
        });
        self.cuts.get(earliest).map(|cut| cut.floor)
    }

    #[inline]
    fn any_in(&self, area: Rect, test: impl FnMut(usize) -> bool) -> bool {
        !self.areas.is_empty() && self.buckets().any_in(area, test)
    }

    /// The table that `shaders/parts/cuts.wgsl` reads, and what finds its rows.
    #[cfg(feature = "gpu")]
    pub fn upload(&self) -> (super::buckets::BucketsUniform, super::upload::Texture) {
        let rows = |&Cut { rect, ceiling, .. }: &Cut| {
            [[rect.min.x, rect.min.y, rect.max.x, rect.max.y], [ceiling; 4]]
        };
        let mut table: Vec<[u32; 4]> = self.cuts.iter().flat_map(rows).map(bytemuck::cast).collect();
        (self.buckets().upload(&mut table), super::upload::Texture::Table(table))
    }

    fn buckets(&self) -> &Buckets {
        self.buckets.get_or_init(|| Buckets::new(self.areas.iter().copied()))
    }
}

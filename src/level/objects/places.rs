//! Objects by place, in a grid of buckets that clones share.

use super::instance::Instance;
use crate::level::bounds::Rect;
use crate::level::raster::Raster;
use crate::level::tracer::inverse_of;
use crate::math;
use crate::persistent::PersistentList;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Buckets on the longer side, unless they would be narrower or wider than these metres.
const BUCKETS_ACROSS: f32 = 64.0;
const NARROWEST_BUCKET: f32 = 2.0;
const WIDEST_BUCKET: f32 = 16.0;
const MOST_BUCKETS_ACROSS: f32 = 1024.0;
/// An object over more buckets than this is tried by every query, which bounds the index's size.
const MOST_BUCKETS: u32 = 256;

/// In the order of their serials.
pub(super) type List = Arc<Vec<Arc<Instance>>>;

#[derive(Clone)]
pub(crate) struct Places {
    pub raster: Raster,
    /// One for each square of `raster`, and a last one for the large objects.
    buckets: PersistentList<List>,
}

impl Places {
    /// None yet. Those that lie over `area` are the quickest to find.
    pub fn new(area: Rect) -> Self {
        let extent = area.max - area.min;
        let side = (extent.max_element() / BUCKETS_ACROSS)
            .clamp(NARROWEST_BUCKET, WIDEST_BUCKET)
            .max(extent.max_element() / MOST_BUCKETS_ACROSS);
        let raster =
            Raster { origin: area.min, size: Vec2::splat(side), count: (extent / side).as_uvec2() + 1 };
        Self { raster, buckets: PersistentList::new(raster.len() + 1) }
    }

    /// It must have been made for buckets over the same area.
    pub fn insert(&mut self, instance: &Arc<Instance>) {
        for bucket in buckets_of(instance, self.raster) {
            Arc::make_mut(self.buckets.entry(bucket).get_or_insert_default()).push(instance.clone());
        }
    }

    pub fn remove(&mut self, gone: &[Arc<Instance>]) {
        let serials: BTreeSet<_> = gone.iter().map(|it| it.serial).collect();
        for bucket in gone.iter().flat_map(|it| buckets_of(it, self.raster)).collect::<BTreeSet<_>>() {
            let entry = self.buckets.entry(bucket);
            entry.iter_mut().for_each(|list| Arc::make_mut(list).retain(|it| !serials.contains(&it.serial)));
            entry.take_if(|list| list.is_empty());
        }
    }

    #[inline]
    fn bucket(&self, index: usize) -> &[Arc<Instance>] {
        self.buckets.get(index).map_or(&[], |list| list)
    }

    /// Visits each one whose box overlaps `area`, once.
    #[inline]
    pub fn over<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Instance)) {
        let squares = self.raster.under(area);
        let listed = squares.iter().flat_map(|square| {
            let list = self.bucket(self.raster.index(square)).iter();
            list.filter(move |it| it.buckets.first.max(squares.first) == square)
        });
        let all = listed.chain(self.bucket(self.raster.len()));
        all.filter(|it| it.bounds.rect().overlaps(area)).for_each(|it| visit(it));
    }

    /// Whether `test` holds for one whose bucket the segment crosses. None is tried twice.
    #[inline]
    fn any_along(&self, from: Vec2, to: Vec2, mut test: impl FnMut(&Instance) -> bool) -> bool {
        let Raster { origin, size, count } = self.raster;
        let [from, to] = [from, to].map(|point| (point - origin) / size);
        let mut before = UVec2::MAX;
        let visit = |square: UVec2, _, _| {
            let before = std::mem::replace(&mut before, square);
            let was_tried =
                |it: &Instance| before.cmpge(it.buckets.first).all() && before.cmplt(it.buckets.end).all();
            self.bucket(self.raster.index(square)).iter().any(|it| !was_tried(it) && test(it)).then_some(())
        };
        math::walk(from, to, count, visit).is_some()
            || self.bucket(self.raster.len()).iter().any(|it| test(it))
    }

    /// Whether `test` holds for one whose box the segment meets over the buckets. None is tried twice.
    #[inline]
    pub fn any_met(&self, from: Vec3, to: Vec3, mut test: impl FnMut(&Instance) -> bool) -> bool {
        let inverse = inverse_of(to - from);
        self.any_along(from.xz(), to.xz(), |it| {
            let [low, high] = [it.bounds.min, it.bounds.max].map(|corner| (corner - from) * inverse);
            let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
            enter <= leave && enter <= 1.0 && leave >= 0.0 && test(it)
        })
    }
}

/// The buckets that list an object.
fn buckets_of(instance: &Instance, raster: Raster) -> impl Iterator<Item = usize> + use<> {
    let is_large = instance.buckets.size().element_product() > MOST_BUCKETS;
    let own = instance.buckets.iter().take_while(move |_| !is_large).map(move |square| raster.index(square));
    own.chain(is_large.then_some(raster.len()))
}

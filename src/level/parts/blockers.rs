//! The movable blockers on a level, found by id or by place. They are a part that no map holds.

use crate::level::Level;
use crate::level::blocker::{Blocker, Placed};
use crate::level::bounds::{Bounds, Rect};
use crate::level::buckets::Buckets;
use crate::level::part::{Part, Properties};
#[cfg(feature = "gpu")]
use crate::level::upload::{Texture, Upload, snippet};
use crate::{Result, limits};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// Changing one takes constant time. The index of places is built again when it is next needed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blockers {
    list: Arc<List>,
    /// The id of one that no search finds.
    left_out: Option<u64>,
}

#[derive(Debug, Clone, Default)]
struct List {
    given: Vec<Blocker>,
    /// One for each of `given`.
    placed: Vec<Placed>,
    /// Where each id is in both lists.
    slots: HashMap<u64, usize>,
    buckets: OnceLock<Buckets>,
}

impl Blockers {
    pub fn new(given: Vec<Blocker>, level: &Level) -> Result<Self> {
        limits::check("blockers", given.len() as u64, limits::BLOCKERS)?;
        let placed = given.iter().map(|&blocker| Placed::new(blocker, level)).collect::<Result<_>>()?;
        let slots = given.iter().enumerate().map(|(slot, blocker)| (blocker.id, slot)).collect();
        Ok(Self { list: Arc::new(List { given, placed, slots, buckets: OnceLock::new() }), left_out: None })
    }

    /// Themselves as the unit whose body is the blocker `id` has them.
    pub fn without(&self, id: u64) -> Self {
        Self { list: self.list.clone(), left_out: Some(id) }
    }

    pub fn given(&self) -> &[Blocker] {
        &self.list.given
    }

    pub fn placed(&self) -> &[Placed] {
        &self.list.placed
    }

    pub fn get(&self, id: u64) -> Option<&Placed> {
        self.list.slots.get(&id).map(|&slot| &self.list.placed[slot])
    }

    /// Adds a blocker, or replaces the one with its id. A refusal changes nothing.
    pub fn set(&mut self, blocker: Blocker, level: &Level) -> Result<()> {
        let placed = Placed::new(blocker, level)?;
        let list = Arc::make_mut(&mut self.list);
        if let Some(&slot) = list.slots.get(&blocker.id) {
            (list.given[slot], list.placed[slot]) = (blocker, placed);
        } else {
            limits::check("blockers", list.given.len() as u64 + 1, limits::BLOCKERS)?;
            list.slots.insert(blocker.id, list.given.len());
            list.given.push(blocker);
            list.placed.push(placed);
        }
        list.buckets.take();
        Ok(())
    }

    /// Removes a blocker, and moves the last into its place.
    pub fn remove(&mut self, id: u64) -> Option<Blocker> {
        let list = Arc::make_mut(&mut self.list);
        let slot = list.slots.remove(&id)?;
        let removed = list.given.swap_remove(slot);
        list.placed.swap_remove(slot);
        if let Some(moved) = list.given.get(slot) {
            list.slots.insert(moved.id, slot);
        }
        list.buckets.take();
        Some(removed)
    }

    /// Sets those over `area` down again, after the ground there has changed.
    pub fn settle_on(&mut self, level: &Level, area: Rect) -> Result<()> {
        let mut slots = Vec::new();
        self.buckets().any_in(area, |slot| {
            slots.push(slot);
            false
        });
        for slot in slots {
            let list = Arc::make_mut(&mut self.list);
            list.placed[slot] = Placed::new(list.given[slot], level)?;
        }
        Ok(())
    }

    /// Whether `test` holds for one that may be within `range` of `center`. None is tried twice.
    #[inline]
    pub fn any_near<'a>(
        &'a self,
        center: Vec2,
        range: f32,
        mut test: impl FnMut(&'a Placed) -> bool,
    ) -> bool {
        self.buckets().any_in(Rect::around(center, range), |slot| {
            let placed = &self.list.placed[slot];
            let reach = range + placed.blocker.radius();
            placed.blocker.center.distance_squared(center) <= reach * reach
                && self.counts(placed)
                && test(placed)
        })
    }

    /// Whether `test` holds for one whose footprint the segment may cross.
    #[inline]
    pub fn any_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut(&Placed) -> bool) -> bool {
        self.buckets().any_along(from.xz(), to.xz(), |slot| {
            let placed = &self.list.placed[slot];
            self.counts(placed) && test(placed)
        })
    }

    #[inline]
    fn counts(&self, placed: &Placed) -> bool {
        self.left_out != Some(placed.blocker.id)
    }

    #[inline]
    fn buckets(&self) -> &Buckets {
        self.list.buckets.get_or_init(|| Buckets::new(self.list.placed.iter().map(Placed::area)))
    }
}

impl Part for Blockers {
    fn properties(&self) -> Properties {
        Properties { has_faces: true, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.list.placed.iter().fold(Bounds { min: Vec3::MAX, max: Vec3::MIN }, |all, placed| {
            let Rect { min, max } = placed.area();
            let (min, max) = (Vec3::new(min.x, placed.bottom, min.y), Vec3::new(max.x, placed.top, max.y));
            Bounds { min: all.min.min(min), max: all.max.max(max) }
        })
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let mut nearest = None::<f32>;
        self.any_along(from, to, |placed| {
            nearest = nearest.into_iter().chain(placed.hit(from, to)).reduce(f32::min);
            false
        });
        nearest
    }

    #[inline]
    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.any_along(from, to, |placed| placed.blocks(from, to))
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        struct Uniform {
            buckets: crate::level::buckets::BucketsUniform,
            count: u32,
        }
        let rows = |&Placed { blocker, axis, bottom, top, .. }: &Placed| {
            let depth = if blocker.shape == crate::level::Shape::Smoke { -1.0 } else { blocker.size.z / 2.0 };
            [[blocker.center.x, blocker.center.y, axis.x, axis.y], [blocker.size.x / 2.0, depth, bottom, top]]
        };
        let mut table: Vec<[u32; 4]> = self.list.placed.iter().flat_map(rows).map(bytemuck::cast).collect();
        let uniform =
            Uniform { buckets: self.buckets().upload(&mut table), count: self.list.placed.len() as u32 };
        Upload::new(snippet!("blockers"), uniform, vec![Texture::Table(table)])
    }
}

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
use std::sync::OnceLock;

/// Changing one takes constant time. The index of places is built again when it is next needed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blockers {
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
        Ok(Self { given, placed, slots, buckets: OnceLock::new() })
    }

    pub fn given(&self) -> &[Blocker] {
        &self.given
    }

    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    pub fn get(&self, id: u64) -> Option<&Placed> {
        self.slots.get(&id).map(|&slot| &self.placed[slot])
    }

    /// Adds a blocker, or replaces the one with its id. A refusal changes nothing.
    pub fn set(&mut self, blocker: Blocker, level: &Level) -> Result<()> {
        let placed = Placed::new(blocker, level)?;
        if let Some(&slot) = self.slots.get(&blocker.id) {
            (self.given[slot], self.placed[slot]) = (blocker, placed);
        } else {
            limits::check("blockers", self.given.len() as u64 + 1, limits::BLOCKERS)?;
            self.slots.insert(blocker.id, self.given.len());
            self.given.push(blocker);
            self.placed.push(placed);
        }
        self.buckets.take();
        Ok(())
    }

    /// Removes a blocker, and moves the last into its place.
    pub fn remove(&mut self, id: u64) -> Option<Blocker> {
        let slot = self.slots.remove(&id)?;
        let removed = self.given.swap_remove(slot);
        self.placed.swap_remove(slot);
        if let Some(moved) = self.given.get(slot) {
            self.slots.insert(moved.id, slot);
        }
        self.buckets.take();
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
            self.placed[slot] = Placed::new(self.given[slot], level)?;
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
            let placed = &self.placed[slot];
            let reach = range + placed.blocker.radius();
            placed.blocker.center.distance_squared(center) <= reach * reach && test(placed)
        })
    }

    /// Whether `test` holds for one whose footprint the segment may cross.
    #[inline]
    pub fn any_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut(&Placed) -> bool) -> bool {
        self.buckets().any_along(from.xz(), to.xz(), |slot| test(&self.placed[slot]))
    }

    #[inline]
    fn buckets(&self) -> &Buckets {
        self.buckets.get_or_init(|| Buckets::new(self.placed.iter().map(Placed::area)))
    }
}

impl Part for Blockers {
    fn properties(&self) -> Properties {
        Properties { has_faces: true, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.placed.iter().fold(Bounds { min: Vec3::MAX, max: Vec3::MIN }, |all, placed| {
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
        let mut table: Vec<[u32; 4]> = self.placed.iter().flat_map(rows).map(bytemuck::cast).collect();
        let uniform = Uniform { buckets: self.buckets().upload(&mut table), count: self.placed.len() as u32 };
        Upload::new(snippet!("blockers"), uniform, vec![Texture::Table(table)])
    }
}

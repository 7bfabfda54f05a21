//! The viewers as the GPU holds them, and which of them an update has to work on.
//!
//! A viewer's slot is its place in the list that the host gives.

use super::cache::Cache;
use super::dirty::DirtyMask;
use super::invalidation::Invalidation;
use super::profile::{Job, Jobs};
use super::record::{GpuSource, Record};
use crate::sight::{Sight, Source, Viewer};
use bytemuck::Zeroable;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// A profile has 16 bits for the whole range, so that is cut to this many of the level's diagonals.
const LONGEST_RANGE: f32 = 1.1;
/// Columns around a viewer on a barrier in which a region is looked for, and the rays that may be spent on that.
const REGION_SEARCH_COLUMNS: i32 = 8;
const REGION_SEARCH_RAYS: usize = 4;

#[derive(Clone, Copy)]
struct Entry {
    viewer: Viewer,
    source: Source,
    /// Whether its profile is to be made again, as when it is live only because the cache had no room.
    deferred: bool,
}

/// A viewer that sees anything.
#[derive(Clone, Copy)]
pub(super) struct Sighted<'a> {
    pub slot: u32,
    pub team: u8,
    pub record: &'a Record,
}

#[derive(Default)]
pub(super) struct ViewerTable {
    entries: Vec<Entry>,
    pub records: Vec<Record>,
}

/// `viewer` without what makes no difference to its sight.
fn canonical(viewer: &Viewer) -> Viewer {
    let mut viewer = Viewer { id: 0, ..*viewer };
    if viewer.angle >= 360.0 {
        (viewer.heading, viewer.angle, viewer.near) = (0.0, 360.0, 0.0);
    }
    viewer
}

/// Whether two viewers have the same profile.
fn share_a_profile(a: &Viewer, b: &Viewer) -> bool {
    (a.place(), a.range, a.eye_height, a.ignores_obstacles)
        == (b.place(), b.range, b.eye_height, b.ignores_obstacles)
}

impl ViewerTable {
    /// Takes the new list, marks the blocks that it changes, and returns the profiles to make.
    pub fn update(
        &mut self,
        sight: &Sight,
        viewers: &[Viewer],
        invalidation: &Invalidation,
        mut cache: Option<&mut Cache>,
        dirty: &mut DirtyMask,
    ) -> Jobs {
        for (entry, record) in self.entries.iter().zip(&self.records).skip(viewers.len()) {
            entry.mark(record, dirty);
        }
        let blind = Entry { viewer: Viewer::new(Vec2::NAN, 0.0), source: Source::Blind, deferred: false };
        self.entries.resize(viewers.len(), blind);
        self.records.resize(viewers.len(), Record::zeroed());

        let mut stale = Vec::new();
        for (slot, (entry, record)) in self.entries.iter_mut().zip(&mut self.records).enumerate() {
            let viewer = canonical(&viewers[slot]);
            let reach = viewer.range + sight.tolerance().leak;
            let is_stale = invalidation.profiles
                || entry.deferred
                || !share_a_profile(&viewer, &entry.viewer)
                || invalidation.is_near(viewer.position, reach)
                || (entry.source == Source::Waiting && sight.observer(&viewer).source() != Source::Waiting);
            record.set_dirty(is_stale || invalidation.sight || viewer != entry.viewer);
            if record.is_dirty() {
                entry.mark(record, dirty);
                entry.viewer = viewer;
                record.aim(&viewer);
                if is_stale { stale.push(slot) } else { entry.mark(record, dirty) }
            }
        }

        if let Some(cache) = &mut cache {
            cache.begin(stale.len());
        }
        let mut jobs = Jobs::default();
        for slot in stale {
            self.observe(sight, slot, cache.as_deref_mut(), &mut jobs);
            self.entries[slot].mark(&self.records[slot], dirty);
        }
        jobs
    }

    /// Chooses a viewer's source as the CPU does, and adds the job that makes its profile.
    fn observe(&mut self, sight: &Sight, slot: usize, cache: Option<&mut Cache>, jobs: &mut Jobs) {
        let (entry, record) = (&mut self.entries[slot], &mut self.records[slot]);
        let viewer = entry.viewer;
        let observer = sight.observer(&viewer);
        (entry.source, entry.deferred) = (observer.source(), false);
        if !viewer.position.is_finite() || viewer.range.is_nan() || viewer.range < 0.0 {
            entry.source = Source::Blind;
        }
        // It still counts as served by the map, as it does on the CPU, where faces are always cast afresh.
        let is_blended = entry.source == Source::Baked && !sight.is_beside_faces(&viewer);
        if is_blended {
            let job = cache.and_then(|cache| Job::baked(slot, &observer, cache));
            jobs.baked.extend(job);
            if job.is_none() {
                (entry.source, entry.deferred) = (Source::Live, true);
            }
        }
        let source = match entry.source {
            Source::Blind | Source::Disc => GpuSource::Disc,
            Source::Traced => {
                jobs.traced.push(Job::unbaked(slot, sight, &observer));
                GpuSource::Traced
            }
            Source::Baked if is_blended => GpuSource::Baked,
            Source::Baked | Source::Live | Source::Waiting => {
                jobs.live.push(Job::unbaked(slot, sight, &observer));
                GpuSource::Live
            }
        };
        record.eye = observer.eye().unwrap_or(viewer.position.extend(0.0).xzy());
        record.range = viewer.range.min(sight.level().bounds().extent().length() * LONGEST_RANGE);
        let is_on_barrier = observer.region == 0;
        let seen_region =
            observer.eye().filter(|_| is_on_barrier).and_then(|eye| region_in_sight(sight, eye));
        record.set_source(source, seen_region.unwrap_or(observer.region), is_on_barrier);
        if observer.is_approximate() {
            record.set_approximate();
        }
    }

    pub fn sighted(&self) -> impl Iterator<Item = Sighted<'_>> + Clone {
        let all = self.entries.iter().zip(&self.records).zip(0..);
        all.filter(|((entry, _), _)| entry.source != Source::Blind).map(|((entry, record), slot)| Sighted {
            slot,
            team: entry.viewer.team,
            record,
        })
    }

    /// Has the next update make every profile again.
    pub fn invalidate(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.deferred = true);
    }

    pub fn count(&self, source: Source) -> usize {
        self.entries.iter().filter(|entry| entry.source == source).count()
    }

    /// Whether a viewer waits for room in the cache.
    pub fn wants_update(&self) -> bool {
        self.entries.iter().any(|entry| entry.deferred)
    }
}

/// A region near an eye on a barrier that an exact ray reaches. Nothing seals that one off from the
/// viewer, so its texels need no rays of their own.
fn region_in_sight(sight: &Sight, eye: Vec3) -> Option<u16> {
    let columns = sight.level().columns();
    let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
    let steps = (1..=REGION_SEARCH_COLUMNS).flat_map(|distance| ways.map(|way| way * distance));
    let points = steps.map(|step| eye.xz() + step.as_vec2() * columns.raster.size);
    let is_seen =
        |&point: &Vec2| sight.target(point.into()).is_some_and(|target| sight.level().clear(eye, target));
    let seen = points.filter(|&point| columns.region_at(point) != 0).take(REGION_SEARCH_RAYS).find(is_seen);
    seen.map(|point| columns.region_at(point))
}

impl Entry {
    fn mark(&self, record: &Record, dirty: &mut DirtyMask) {
        if self.source != Source::Blind {
            dirty.mark(self.viewer.team, record);
        }
    }
}

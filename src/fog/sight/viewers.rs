//! The viewers as the GPU holds them, and which of them an update has to work on.

use super::cache::Cache;
use super::charts::Layers;
use super::dirty::DirtyMask;
use super::invalidation::Invalidation;
use super::profile::{Job, Jobs};
use super::record::{GpuSource, Record};
use super::slots::Slots;
use crate::level::Position;
use crate::sight::{Observer, Sight, Source, Viewer};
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
    /// `None` in a free slot.
    layer: Option<u8>,
    source: Source,
    /// Whether its profile is to be made again, as when it is live only because the cache had no room.
    deferred: bool,
}

/// A viewer that sees anything.
#[derive(Clone, Copy)]
pub(super) struct Sighted<'a> {
    pub slot: u32,
    pub team: u8,
    pub layer: u8,
    pub record: &'a Record,
}

#[derive(Default)]
pub(super) struct ViewerTable {
    pub slots: Slots,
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
    /// Takes the new list, which has been given its `slots`, marks the blocks that it changes, and returns the profiles to make.
    pub fn update(
        &mut self,
        layers: Layers,
        viewers: &[Viewer],
        invalidation: &Invalidation,
        mut cache: Option<&mut Cache>,
        dirty: &mut DirtyMask,
    ) -> Jobs {
        let (sight, seats) = (layers.ground, &self.slots.0);
        for (entry, record) in self.entries.iter().zip(&self.records).skip(seats.len()) {
            entry.mark(record, dirty);
        }
        let blind = Entry {
            viewer: Viewer::new(Vec2::NAN, 0.0),
            layer: None,
            source: Source::Blind,
            deferred: false,
        };
        self.entries.resize(seats.len(), blind);
        self.records.resize(seats.len(), Record::zeroed());

        let mut stale = Vec::new();
        for (slot, (entry, record)) in self.entries.iter_mut().zip(&mut self.records).enumerate() {
            let Some(seat) = seats[slot] else {
                std::mem::replace(entry, blind).mark(record, dirty);
                continue;
            };
            let viewer = canonical(&viewers[seat.viewer as usize]);
            let reach = viewer.range + sight.tolerance().leak;
            let is_stale = invalidation.profiles
                || entry.deferred
                || entry.layer != Some(seat.layer)
                || !share_a_profile(&viewer, &entry.viewer)
                || invalidation.is_near(viewer.position, reach)
                || (entry.source == Source::Waiting
                    && layers.observer(seat.layer, &viewer).source() != Source::Waiting);
            record.set_dirty(is_stale || invalidation.sight || viewer != entry.viewer);
            if record.is_dirty() {
                entry.mark(record, dirty);
                (entry.viewer, entry.layer) = (viewer, Some(seat.layer));
                record.aim(&viewer);
                if is_stale { stale.push(slot) } else { entry.mark(record, dirty) }
            }
        }

        if let Some(cache) = &mut cache {
            cache.begin(stale.len());
        }
        let mut jobs = Jobs::default();
        for slot in stale {
            self.observe(layers, slot, cache.as_deref_mut(), &mut jobs);
            self.entries[slot].mark(&self.records[slot], dirty);
        }
        jobs
    }

    /// Chooses a viewer's source as the CPU does, and adds the job that makes its profile.
    fn observe(&mut self, layers: Layers, slot: usize, cache: Option<&mut Cache>, jobs: &mut Jobs) {
        let (entry, record) = (&mut self.entries[slot], &mut self.records[slot]);
        let (viewer, layer) = (entry.viewer, entry.layer.unwrap_or(0));
        let (sight, observer) = (layers.sight(layer), layers.observer(layer, &viewer));
        (entry.source, entry.deferred) = (observer.source(), false);
        if !viewer.position.is_finite() || viewer.range.is_nan() || viewer.range < 0.0 {
            entry.source = Source::Blind;
        }
        // It still counts as served by the map, as it does on the CPU, where faces are always cast afresh.
        let is_blended = entry.source == Source::Baked && !sight.is_beside_faces(&viewer);
        if is_blended {
            let job = cache.and_then(|cache| Job::baked(slot, layer, &observer, cache));
            jobs.baked.extend(job);
            if job.is_none() {
                (entry.source, entry.deferred) = (Source::Live, true);
            }
        }
        let source = match entry.source {
            Source::Blind | Source::Disc => GpuSource::Disc,
            Source::Traced => {
                jobs.traced.push(Job::unbaked(slot, layer, sight, &observer));
                GpuSource::Traced
            }
            Source::Baked if is_blended => GpuSource::Baked,
            Source::Baked | Source::Live | Source::Waiting => {
                jobs.live.push(Job::unbaked(slot, layer, sight, &observer));
                GpuSource::Live
            }
        };
        record.eye = observer.eye().unwrap_or(viewer.position.extend(0.0).xzy());
        record.range = viewer.range.min(sight.level().bounds().extent().length() * LONGEST_RANGE);
        set_footing(record, source, &observer);
    }

    pub fn sighted(&self) -> impl Iterator<Item = Sighted<'_>> + Clone {
        let all = self.entries.iter().zip(&self.records).zip(0..);
        all.filter(|((entry, _), _)| entry.source != Source::Blind).map(|((entry, record), slot)| Sighted {
            slot,
            team: entry.viewer.team,
            layer: entry.layer.unwrap_or(0),
            record,
        })
    }

    /// Has the next update make every profile again.
    pub fn invalidate(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.deferred = true);
    }

    /// The viewers whose sight of the ground comes from `source`.
    pub fn count(&self, source: Source) -> usize {
        self.entries.iter().filter(|entry| entry.layer == Some(0) && entry.source == source).count()
    }

    /// Whether a viewer waits for room in the cache.
    pub fn wants_update(&self) -> bool {
        self.entries.iter().any(|entry| entry.deferred)
    }
}

/// Gives `record` its source, and says how far its profile can be trusted from where it stands.
fn set_footing(record: &mut Record, source: GpuSource, observer: &Observer) {
    let (level, region) = (observer.sight.level(), observer.region);
    let (is_aloft, properties) =
        (region == 0 && !level.is_on_ground(observer.viewer.place()), level.properties());
    // Of another upper floor little is seen, and that through gaps: all of it takes rays.
    let eye = observer.eye().filter(|_| region == 0 && !(is_aloft && properties.is_upper));
    record.set_source(
        source,
        eye.and_then(|eye| region_in_sight(observer.sight, eye)).unwrap_or(region),
        is_aloft,
    );
    let is_rough =
        matches!(source, GpuSource::Live) && (properties.is_upper || is_aloft && properties.is_stepped);
    if is_rough || observer.is_approximate() {
        record.set_approximate();
    }
}

/// A region near an eye on a barrier or in the air that an exact ray reaches. Nothing seals that one off from the
/// viewer, so its texels need no rays of their own.
fn region_in_sight(sight: &Sight, eye: Vec3) -> Option<u16> {
    let columns = sight.level().columns();
    let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
    let steps = (1..=REGION_SEARCH_COLUMNS).flat_map(|distance| ways.map(|way| way * distance));
    let points = steps.map(|step| eye.xz() + step.as_vec2() * columns.raster.size);
    let is_seen = |&point: &Vec2| {
        sight.target(Position::from(point)).is_some_and(|target| sight.level().clear(eye, target))
    };
    let seen = points.filter(|&point| columns.region_at(point) != 0).take(REGION_SEARCH_RAYS).find(is_seen);
    seen.map(|point| columns.region_at(point))
}

impl Entry {
    fn mark(&self, record: &Record, dirty: &mut DirtyMask) {
        if let Some(layer) = self.layer.filter(|_| self.source != Source::Blind) {
            dirty.mark(self.viewer.team, layer, record);
        }
    }
}

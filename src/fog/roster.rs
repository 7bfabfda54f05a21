//! The viewers as the GPU holds them, and which of them an update has to work on.
//!
//! A viewer's slot is its place in the list that the host gives.

use super::bins::Dirt;
use super::cache::Cache;
use super::profile::{Job, Jobs};
use crate::level::Rect;
use crate::sight::{Sight, Source, Viewer};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::f32::consts::TAU;

/// The two texels that `load_viewer` in `scene.wgsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    pub position: Vec2,
    pub range: f32,
    eye: f32,
    heading: f32,
    half_angle: f32,
    pub near: f32,
    /// From the low end: two bits of source, `FRESH`, and the region. `MARK` makes it a normal float.
    tags: u32,
}

/// The tag of a viewer whose sight may differ from the last update's.
const FRESH: u32 = 4;
const MARK: u32 = 1 << 30;
const QUARTER_TURN: f32 = 0.25;

impl Record {
    pub fn is_fresh(&self) -> bool {
        self.tags & FRESH != 0
    }

    /// The inward normals of three half-planes through the viewer that hold its cone. `None` for a
    /// cone over 180°, which is not convex.
    pub fn cone_normals(&self) -> Option<[Vec2; 3]> {
        (self.half_angle <= QUARTER_TURN).then(|| {
            let to_normal = QUARTER_TURN - self.half_angle;
            [-to_normal, 0.0, to_normal].map(|turns| Vec2::from_angle((self.heading + turns) * TAU))
        })
    }

    /// Roughly the share of its disc that those half-planes hold, once they are moved out by `near`.
    pub fn share_of_disc(&self) -> f32 {
        let is_convex = self.half_angle <= QUARTER_TURN;
        if is_convex { (2.0 * self.half_angle + self.near / self.range).min(1.0) } else { 1.0 }
    }

    /// Takes the cone of `viewer`.
    pub fn aim(&mut self, viewer: &Viewer) {
        self.heading = (viewer.heading / 360.0).rem_euclid(1.0);
        // The slack covers the error of the shaders' arctangent.
        self.half_angle = viewer.angle / 720.0 + 4e-6;
        self.near = viewer.near.max(1e-6);
    }
}

#[derive(Clone, Copy)]
struct Entry {
    viewer: Viewer,
    source: Source,
    /// Whether its profile is to be made again, as when it is live only because the cache had no room.
    deferred: bool,
}

/// What has changed around the viewers since the last update.
#[derive(Default)]
pub(super) struct Upheaval {
    /// Every profile is out of date.
    pub profiles: bool,
    /// The profiles hold, but all sight drawn from them is out of date.
    pub sight: bool,
    /// Where blockers or walls came or went.
    pub places: Vec<Rect>,
}

#[derive(Default)]
pub(super) struct Roster {
    entries: Vec<Entry>,
    pub records: Vec<Record>,
}

/// `viewer` without what makes no difference to its sight.
fn essence(viewer: &Viewer) -> Viewer {
    let mut viewer = Viewer { id: 0, ..*viewer };
    if viewer.angle >= 360.0 {
        (viewer.heading, viewer.angle, viewer.near) = (0.0, 360.0, 0.0);
    }
    viewer
}

/// Whether two viewers have the same profile.
fn stand_alike(a: &Viewer, b: &Viewer) -> bool {
    (a.position, a.range, a.eye_height, a.ignores_obstacles)
        == (b.position, b.range, b.eye_height, b.ignores_obstacles)
}

impl Roster {
    /// Takes the new list, marks the blocks that it changes, and returns the profiles to make.
    pub fn update(
        &mut self,
        sight: &Sight,
        viewers: &[Viewer],
        upheaval: &Upheaval,
        mut cache: Option<&mut Cache>,
        dirt: &mut Dirt,
    ) -> Jobs {
        for (entry, record) in self.entries.iter().zip(&self.records).skip(viewers.len()) {
            entry.mark(record, dirt);
        }
        let blind = Entry { viewer: Viewer::new(Vec2::NAN, 0.0), source: Source::Blind, deferred: false };
        self.entries.resize(viewers.len(), blind);
        self.records.resize(viewers.len(), Record::zeroed());

        let mut stale = Vec::new();
        for (slot, (entry, record)) in self.entries.iter_mut().zip(&mut self.records).enumerate() {
            let viewer = essence(&viewers[slot]);
            let reach = viewer.range + sight.tolerance().leak;
            let is_stale = upheaval.profiles
                || entry.deferred
                || !stand_alike(&viewer, &entry.viewer)
                || upheaval.places.iter().any(|place| place.distance(viewer.position) <= reach)
                || (entry.source == Source::Waiting && sight.observer(&viewer).source() != Source::Waiting);
            record.tags &= !FRESH;
            if is_stale || upheaval.sight || viewer != entry.viewer {
                record.tags |= FRESH;
                entry.mark(record, dirt);
                entry.viewer = viewer;
                record.aim(&viewer);
                if is_stale { stale.push(slot) } else { entry.mark(record, dirt) }
            }
        }

        if let Some(cache) = &mut cache {
            cache.begin(stale.len());
        }
        let mut jobs = Jobs::default();
        for slot in stale {
            self.observe(sight, slot, cache.as_deref_mut(), &mut jobs);
            self.entries[slot].mark(&self.records[slot], dirt);
        }
        jobs
    }

    /// Chooses a viewer's source as the CPU does, and adds the job that makes its profile.
    fn observe(&mut self, sight: &Sight, slot: usize, cache: Option<&mut Cache>, jobs: &mut Jobs) {
        let (entry, record) = (&mut self.entries[slot], &mut self.records[slot]);
        let (viewer, columns) = (entry.viewer, sight.level().columns());
        let observer = sight.observer(&viewer);
        (entry.source, entry.deferred) = (observer.source(), false);
        if !viewer.position.is_finite() || viewer.range.is_nan() || viewer.range < 0.0 {
            entry.source = Source::Blind;
        }
        if entry.source == Source::Baked {
            let job = cache.and_then(|cache| Job::baked(slot, &observer, cache));
            jobs.baked.extend(job);
            if job.is_none() {
                (entry.source, entry.deferred) = (Source::Live, true);
            }
        }
        let source = match entry.source {
            Source::Blind | Source::Disc => 0,
            Source::Traced => {
                jobs.traced.push(Job::unbaked(slot, sight, &observer));
                1
            }
            Source::Live | Source::Waiting => {
                jobs.live.push(Job::unbaked(slot, sight, &observer));
                2
            }
            Source::Baked => 3,
        };
        record.position = viewer.position;
        // A profile has 16 bits for the whole range, so none are spent beyond the level.
        record.range = viewer.range.min(sight.level().bounds().extent().length() * 1.1);
        record.eye = observer.eye().map_or(0.0, |eye| eye.y);
        record.tags =
            MARK | u32::from(columns.region[columns.index_at(viewer.position)]) << 3 | FRESH | source;
    }

    /// The slot, team and record of each viewer that sees anything.
    pub fn sighted(&self) -> impl Iterator<Item = (u32, u8, &Record)> + Clone {
        let all = self.entries.iter().zip(&self.records).zip(0..);
        all.filter(|((entry, _), _)| entry.source != Source::Blind)
            .map(|((entry, record), slot)| (slot, entry.viewer.team, record))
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

impl Entry {
    fn mark(&self, record: &Record, dirt: &mut Dirt) {
        if self.source != Source::Blind {
            dirt.mark(self.viewer.team, record);
        }
    }
}

//! Which teams see each probe: one dispatch, and one copy that never stalls a frame.

use super::charts::Layers;
use super::scene::{Dispatcher, Group, Pass};
use crate::Result;
use crate::atlas::{Atlas, Shifts};
use crate::fog::canvas::Canvas;
use crate::gpu::{Binder, Buffer, Download, Gpu, Recorder, Slot, Table};
use crate::level::upload::NONE;
use crate::settings::{Hiding, Settings};
use crate::sight::{Probe, Sighting};
use glam::Vec3;
use std::collections::VecDeque;
use wgpu::BufferUsages;

/// Copies on their way at once. Later updates go unanswered until one has been taken.
const IN_FLIGHT: usize = 4;

/// The two rows that `load_probe` in `readback.wgsl` reads.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Record {
    point: Vec3,
    threshold: f32,
    region: u32,
    is_aloft: u32,
    /// Its floor's, and then the one that this fades into.
    layers: [u16; 2],
    apron_weight: f32,
}

impl Record {
    fn new(layers: Layers, atlas: &Atlas, probe: &Probe) -> Self {
        let place = probe.place();
        // Exact sight is asked of the viewers on the ground's chart, which has them all.
        let floor = probe.threshold.map_or(Shifts::GROUND, |_| atlas.sheet.floor_of(place));
        let layer_of = |shift| atlas.charts.iter().position(|chart| chart.shift(atlas.sheet.ground) == shift);
        let [own, apron] = [floor.own, floor.apron].map(|shift| layer_of(shift).unwrap_or(0) as u8);
        let level = layers.sight(own).level();
        let is_aloft = !level.is_on_ground(place) || probe.target_height.is_some();
        Self {
            point: layers.ground.target(probe.target()).unwrap_or(Vec3::Y * NONE),
            threshold: probe.threshold.map_or(-1.0, |threshold| threshold.max(0.0)),
            region: if is_aloft { 0 } else { level.columns().region_at(probe.position).into() },
            is_aloft: is_aloft.into(),
            layers: [own, apron].map(u16::from),
            apron_weight: floor.weight,
        }
    }
}

/// One update's question. It keeps its own ids, so later changes to the units cannot mix up answers.
struct Request {
    ticket: u64,
    ids: Vec<u64>,
    /// `None` if there were no probes.
    download: Option<Download>,
}

pub(in crate::fog) struct Readback {
    binder: Binder,
    table: Table,
    answers: Buffer,
    /// The probes as last asked about, and their records.
    probes: Vec<Probe>,
    records: Vec<Record>,
    requests: VecDeque<Request>,
    idle: Vec<Download>,
    /// Whether the probes or sight have changed since the last request.
    unasked: bool,
    /// How many of the requests lead up to the first that knows of the last change.
    awaited: usize,
}

impl Readback {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] = &[Slot::Integers, Slot::Integers, Slot::WrittenBuffer];
        Self {
            binder: Binder::new(gpu, "fog.readback", wgpu::ShaderStages::COMPUTE, SLOTS, 1),
            table: Table::of_rows(gpu, "fog.readback.probes"),
            answers: gpu.buffer("fog.readback.answers", 1024, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            probes: Vec::new(),
            records: Vec::new(),
            requests: VecDeque::new(),
            idle: Vec::new(),
            unasked: false,
            awaited: 0,
        }
    }

    /// Forgets what it knows of the ground under the probes.
    pub fn forget_ground(&mut self) {
        self.probes.clear();
    }

    /// Drops the answers that are on their way.
    pub fn cancel(&mut self) {
        self.requests.clear();
        (self.awaited, self.unasked) = (0, true);
    }

    /// Takes the probes, and looks up the ground under those that moved.
    pub(super) fn set_probes(
        &mut self,
        gpu: Gpu,
        layers: Layers,
        atlas: &Atlas,
        settings: &Settings,
        probes: &[Probe],
    ) -> Result<()> {
        let threshold = (settings.hiding == Hiding::Threshold).then_some(settings.threshold);
        let mut changed = probes.len() != self.probes.len();
        self.probes.resize(probes.len(), Probe::new(0, glam::Vec2::NAN));
        self.records.resize(probes.len(), Record::default());
        for ((probe, known), record) in probes.iter().zip(&mut self.probes).zip(&mut self.records) {
            let probe = Probe {
                threshold: probe.threshold.or(threshold).filter(|_| probe.target_height.is_none()),
                ..*probe
            };
            if probe != *known {
                (*record, *known, changed) = (Record::new(layers, atlas, &probe), probe, true);
            }
        }
        self.unasked |= changed;
        if changed { self.table.set(gpu, &self.records) } else { Ok(()) }
    }

    /// Asks about the probes. `changed` says whether sight may have changed in this update.
    pub(super) fn record(
        &mut self,
        dispatcher: &mut Dispatcher,
        recorder: &mut Recorder,
        lookup: Group,
        canvas: &Canvas,
        ticket: u64,
        changed: bool,
    ) {
        self.unasked |= changed;
        if self.requests.len() == IN_FLIGHT {
            return;
        }
        let (gpu, count) = (dispatcher.gpu, self.probes.len() as u32);
        let bytes = u64::from(count * 4).next_multiple_of(8);
        if count > 0 && self.unasked {
            gpu.reserve(&mut self.answers, "fog.readback.answers", bytes);
            let group =
                self.binder.bind(gpu, &[(&self.table).into(), (&canvas.bits).into(), (&self.answers).into()]);
            let mut pass = recorder.compute("readback");
            for (entry, by_threshold) in [("exact", false), ("by_threshold", true)] {
                if self.probes.iter().any(|probe| probe.threshold.is_some() == by_threshold) {
                    dispatcher.prepare(
                        &mut pass,
                        Pass::Readback,
                        entry,
                        &[lookup, Group { binder: &self.binder, group: &group }],
                    );
                    pass.dispatch_workgroups(count.div_ceil(64), 1, 1);
                }
            }
        }
        let download = (count > 0).then(|| {
            let mut download = self.download(gpu);
            download.start(recorder.encoder, &self.answers, bytes);
            download
        });
        self.requests.push_back(Request {
            ticket,
            ids: self.probes.iter().map(|probe| probe.id).collect(),
            download,
        });
        if std::mem::take(&mut self.unasked) {
            self.awaited = self.requests.len();
        }
    }

    /// An idle download. They are all made together, so that a slow frame later creates none.
    fn download(&mut self, gpu: Gpu) -> Download {
        let bytes = self.answers.buffer.size();
        let new = || Download::new(gpu, "fog.readback.download", bytes);
        self.idle.retain(|download| download.capacity() == bytes);
        self.idle.pop().unwrap_or_else(|| {
            self.idle.resize_with(IN_FLIGHT - 1, new);
            new()
        })
    }

    /// The oldest answer, if it has come.
    pub fn take(&mut self) -> Option<(u64, Vec<Sighting>)> {
        loop {
            let Request { ids, download, .. } = self.requests.front_mut()?;
            let read = |bytes: &[u8]| {
                let sighting =
                    |(&id, word): (&u64, &[u8])| Sighting::new(id, u16::from_le_bytes([word[0], word[1]]));
                ids.iter().zip(bytes.chunks_exact(4)).map(sighting).collect()
            };
            let answer = match download {
                Some(download) => download.take(read)?,
                None => Ok(Vec::new()),
            };
            let request = self.requests.pop_front()?;
            self.idle.extend(request.download);
            self.awaited = self.awaited.saturating_sub(1);
            match answer {
                Ok(sightings) => return Some((request.ticket, sightings)),
                Err(_) => self.unasked = true,
            }
        }
    }

    /// Whether the present probes and sight have yet to be asked about.
    pub fn wants_update(&self) -> bool {
        self.unasked
    }

    /// Whether the answer about the last change has come, taken or not.
    pub fn is_settled(&self) -> bool {
        let mut awaited =
            self.requests.iter().take(self.awaited).filter_map(|request| request.download.as_ref());
        !awaited.any(Download::is_in_flight)
    }
}

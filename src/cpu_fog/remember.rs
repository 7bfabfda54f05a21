//! The calls that read and change explored ground, and keep the pictures in step with it.

use super::CpuFog;
use super::chunks::ChunkSet;
use super::explored::{Explored, Memory};
use super::image::EXPLORED;
use crate::team_set::{bit, members};
use crate::{Error, Result};
use glam::UVec2;
use serde::{Deserialize, Serialize};

/// What teams remember of the ground, as a part of a saved match.
#[derive(Serialize, Deserialize)]
pub(crate) struct MemoryRecord {
    /// As [`CpuFog::save_explored`] gives it.
    explored: Vec<u8>,
    /// The teams that keep explored ground, and those that have kept any, though it may have regrown.
    remembering: u16,
    started: u16,
    /// Regrowth that has not yet added up to one step.
    owed: f64,
}

impl CpuFog {
    pub fn explored(&self, team: u8) -> Option<&[u8]> {
        self.explored.image(team)
    }

    pub fn is_explored(&self, teams: u16, texel: UVec2) -> bool {
        members(teams).filter_map(|team| self.explored.of(team)).any(|memory| memory.at(texel) > 0)
    }

    pub fn remembers(&self, team: u8) -> bool {
        self.remembering & bit(team) != 0
    }

    pub fn set_remembers(&mut self, team: u8, remembers: bool) {
        if remembers != self.remembers(team) {
            self.remembering ^= bit(team);
            self.invalidate(bit(team), EXPLORED, &ChunkSet::all(self.layout()));
        }
    }

    /// Lets explored ground regrow for `dt` seconds, and adds the latest sight of the teams `seeing`.
    pub fn remember(&mut self, seeing: u16, dt: f32, regrowth: f32) {
        let (steps, layout) = (self.explored.steps_to_forget(dt, regrowth), self.layout());
        for team in members(u16::MAX).filter(|_| steps > 0) {
            let Some(memory) = &mut self.explored.teams[usize::from(team)] else { continue };
            let faded = memory.fade(steps);
            self.explored_changed(bit(team), &faded);
        }
        for team in members(seeing & self.remembering) {
            self.draw(team);
            let memory = self.explored.teams[usize::from(team)].get_or_insert_with(|| Memory::new(layout));
            let chunks = std::mem::take(&mut self.unremembered[usize::from(team)]);
            let changed = self.canvas.seen(team).map(|seen| memory.add(seen, &chunks)).unwrap_or_default();
            self.invalidate(bit(team), EXPLORED, &changed);
        }
    }

    #[cfg(feature = "gpu")]
    pub fn is_linked_to(&self, copy: u64) -> bool {
        self.link == Some(copy)
    }

    /// Notes that the GPU's copy with this name now holds the same explored ground.
    #[cfg(feature = "gpu")]
    pub fn link_to(&mut self, copy: u64) {
        self.link = Some(copy);
    }

    pub fn reset_explored(&mut self) {
        self.unlink();
        self.explored = Explored::new(self.explored.bounds, self.explored.sheet.clone());
        self.explored_changed(u16::MAX, &ChunkSet::all(self.layout()));
    }

    pub fn save_explored(&self) -> Vec<u8> {
        self.explored.to_bytes()
    }

    pub fn load_explored(&mut self, bytes: &[u8]) -> Result<()> {
        self.explored = self.explored.read(bytes, self.canvas.atlas())?;
        self.unlink();
        self.explored_changed(u16::MAX, &ChunkSet::all(self.layout()));
        Ok(())
    }

    pub fn record(&self) -> MemoryRecord {
        let started = members(u16::MAX).filter(|&team| self.explored.of(team).is_some()).map(bit).sum();
        let (remembering, owed) = (self.remembering, self.explored.owed);
        MemoryRecord { explored: self.save_explored(), remembering, started, owed }
    }

    /// Gives a new fog what `record` holds. It takes the place of `before`, whose frames a host may still have.
    pub fn restore(&mut self, record: MemoryRecord, before: &Self) -> Result<()> {
        if !(0.0..1.0).contains(&record.owed) {
            return Err(Error::invalid("its regrowth is not a part of a step"));
        }
        self.load_explored(&record.explored)?;
        let layout = self.layout();
        for team in members(record.started) {
            self.explored.teams[usize::from(team)].get_or_insert_with(|| Memory::new(layout));
        }
        (self.remembering, self.explored.owed, self.revision) =
            (record.remembering, record.owed, before.revision);
        Ok(())
    }

    /// Replaces `team`'s explored ground with a byte a texel. Says whether there are that many.
    pub fn set_explored(&mut self, team: u8, image: &[u8]) -> bool {
        let fits = image.len() == self.explored.texels();
        if fits {
            self.explored.teams[usize::from(team)] = Some(Memory::from_image(self.layout(), image));
            self.explored_changed(bit(team), &ChunkSet::all(self.layout()));
        }
        fits
    }

    /// After a change that may have taken away ground that is in sight.
    fn explored_changed(&mut self, teams: u16, chunks: &ChunkSet) {
        members(teams).for_each(|team| self.unremembered[usize::from(team)].merge(chunks));
        self.invalidate(teams, EXPLORED, chunks);
    }
}

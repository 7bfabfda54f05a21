//! The blocks whose sight has to be worked out again.

use super::record::Record;
use crate::atlas::Chart;
use crate::fog::canvas::{BLOCK, Canvas};
use crate::team_set::members;
use glam::UVec2;
use std::sync::Arc;

/// For each block, a bit for each team.
pub(super) struct DirtyMask {
    charts: Arc<[Chart]>,
    count: UVec2,
    blocks: Vec<u16>,
    /// The teams with any such block.
    pub teams: u16,
}

impl DirtyMask {
    pub fn new(canvas: &Canvas) -> Self {
        let blocks = vec![0; canvas.blocks.element_product() as usize];
        Self { charts: canvas.atlas.charts.clone(), count: canvas.blocks, blocks, teams: 0 }
    }

    /// Marks what a viewer reaches on a layer.
    pub fn mark(&mut self, team: u8, layer: u8, record: &Record) {
        self.teams |= 1 << team;
        record.rows_under(&self.charts[usize::from(layer)], BLOCK, |row, columns| {
            let row = &mut self.blocks[(row * self.count.x) as usize..];
            row[columns.start as usize..columns.end.max(columns.start) as usize]
                .iter_mut()
                .for_each(|teams| *teams |= 1 << team);
        });
    }

    /// Empties it, and gives the blocks of `teams` as `unpack_place` in `word.wgsl` reads them.
    pub fn take(&mut self, teams: u16) -> Vec<u32> {
        let mut list = Vec::new();
        for team in members(std::mem::take(&mut self.teams) & teams) {
            let marked = self.blocks.iter().zip(0_u32..).filter(|(teams, _)| *teams >> team & 1 == 1);
            list.extend(
                marked.map(|(_, at)| (at % self.count.x) | (at / self.count.x) << 12 | u32::from(team) << 24),
            );
        }
        self.blocks.fill(0);
        list
    }
}

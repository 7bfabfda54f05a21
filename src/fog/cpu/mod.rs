//! Sight from the CPU, which stands in for the compute passes on a device that has none.

mod upload;

pub(super) use upload::Uploads;

use super::FogInput;
use crate::cpu_fog::Canvas;
use crate::sight::{Sighting, Viewer, search};
use crate::team_set::{bit, members};
use std::collections::VecDeque;

/// Answers that may wait to be taken, as on the GPU.
const WAITING: usize = 4;

#[derive(Default)]
pub(super) struct CpuSight {
    canvas: Option<Canvas>,
    viewers: Vec<Viewer>,
    /// The teams that had viewers at the last update.
    seeing: u16,
    /// Each with its update's ticket.
    answers: VecDeque<(u64, Vec<Sighting>)>,
}

impl CpuSight {
    /// Draws the sight of the input's viewers in `teams` into `uploads`.
    pub fn draw(&mut self, input: &FogInput, teams: u16, uploads: &mut Uploads) {
        let seeing = seeing_teams(input);
        let drawn = (std::mem::replace(&mut self.seeing, seeing) | seeing) & teams;
        if drawn == 0 {
            return;
        }
        // The canvas tells viewers apart by their ids, which a host need not have set.
        self.viewers.clear();
        self.viewers.extend(input.viewers.iter().zip(0..).map(|(&viewer, id)| Viewer { id, ..viewer }));
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(input.sight, input.settings));
        canvas.fit(input.sight, input.settings);
        canvas.begin(input.sight, &self.viewers);
        for team in members(drawn) {
            uploads.set(team, canvas.bytes(team));
        }
    }

    /// Answers the input's probes, each by sight of its exact point.
    pub fn answer(&mut self, input: &FogInput) {
        if self.answers.len() == WAITING {
            return;
        }
        let mut sightings: Vec<_> = input.probes.iter().map(|probe| Sighting::new(probe.id, 0)).collect();
        for team in members(seeing_teams(input)) {
            let viewers = input.viewers.iter().filter(|viewer| viewer.team == team);
            let points = input.probes.iter().map(|probe| probe.target()).enumerate();
            search::find_seen(input.sight, viewers, points, |index| sightings[index].teams |= bit(team));
        }
        self.answers.push_back((input.ticket, sightings));
    }

    pub fn take(&mut self) -> Option<(u64, Vec<Sighting>)> {
        self.answers.pop_front()
    }
}

fn seeing_teams(input: &FogInput) -> u16 {
    input.viewers.iter().fold(0, |teams, viewer| teams | bit(viewer.team))
}

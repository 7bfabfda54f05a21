//! Fog as bytes, made on the CPU when it is asked for and kept until it is out of date.

use super::reach::Reach;
use super::teams::{TEAMS, members};
use super::{Game, Viewpoint, blur};
use crate::sight::{GridLayout, TeamGrid, Viewer};
use glam::{IVec2, UVec2, Vec2};

/// Steps each way in which sight is looked for under the blur.
const STEPS: i32 = 8;

/// One team's own sight.
pub(super) struct TeamSight {
    grid: TeamGrid,
    /// The update that it is of, and what it was drawn from. `None` once the level has changed.
    ticket: u64,
    source: Option<(Vec<Viewer>, usize)>,
    /// Empty until it is needed.
    blurred: Vec<u8>,
}

/// The fog of one set of teams.
#[derive(Default)]
struct Fog {
    teams: u16,
    /// The update and the state of memory that it is of.
    stamp: Option<(u64, u64)>,
    /// Sight and explored, each before and after blur.
    channels: [(Vec<u8>, Vec<u8>); 2],
    bytes: Vec<u8>,
    fade: Fade,
}

/// A blend that has been running since the time `start`.
#[derive(Default)]
struct Fade {
    from: Vec<u8>,
    to: Vec<u8>,
    start: f64,
    shown: Vec<u8>,
}

impl Fade {
    fn show(&mut self, now: f64, seconds: f32) {
        let part =
            if seconds > 0.0 { ((now - self.start) / f64::from(seconds)).clamp(0.0, 1.0) } else { 1.0 };
        let weight = (part * 256.0).round() as u16;
        let mix = |(&from, &to): (&u8, &u8)| {
            ((u16::from(from) * (256 - weight) + u16::from(to) * weight + 128) >> 8) as u8
        };
        self.shown.clear();
        self.shown.extend(self.from.iter().zip(&self.to).map(mix));
    }
}

#[derive(Default)]
pub(super) struct Pictures {
    teams: [Option<TeamSight>; TEAMS],
    /// Most recently used last.
    fogs: Vec<Fog>,
    /// Counts the changes to explored ground that are not an update's.
    memory: u64,
}

impl Pictures {
    pub fn level_changed(&mut self) {
        self.teams.iter_mut().flatten().for_each(|team| team.source = None);
    }

    pub fn memory_changed(&mut self) {
        self.memory += 1;
    }

    /// Empty unless [`Game::refresh_sight`] has been called for `team`.
    pub fn sight(&self, team: u8) -> &[u8] {
        self.teams.get(usize::from(team)).and_then(Option::as_ref).map_or(&[], |team| team.grid.bytes())
    }
}

impl Game {
    /// What `team`'s own viewers saw in the latest update, with the obstacle offset and no blur:
    /// 0 or 255 for each texel of the [layout](Self::layout). Empty if there is no such team.
    pub fn team_sight(&mut self, team: u8) -> &[u8] {
        if usize::from(team) < TEAMS {
            self.refresh_sight(team);
        }
        self.pictures.sight(team)
    }

    /// The blurred fog of `viewpoint` as of the latest update, for an RG8 texture: two bytes for
    /// each texel of the [layout](Self::layout), sight then explored, with 255 for seen. The first
    /// row is at the lowest z.
    pub fn fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        let index = self.refresh_fog(self.teams_of(viewpoint));
        &self.pictures.fogs[index].bytes
    }

    /// The same [`fog`](Self::fog), blending from one update to the next over the `fade` setting.
    /// Call it on every frame. The blend follows time, so it looks the same at any frame rate.
    pub fn faded_fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        let index = self.refresh_fog(self.teams_of(viewpoint));
        let Fog { bytes, fade, .. } = &mut self.pictures.fogs[index];
        if fade.to.is_empty() || self.clock.settling == self.clock.ticket {
            fade.from.clone_from(bytes);
            fade.to.clone_from(bytes);
        } else if fade.to != *bytes {
            fade.show(self.clock.last, self.settings.fade);
            std::mem::swap(&mut fade.from, &mut fade.shown);
            fade.to.clone_from(bytes);
            fade.start = self.clock.last;
        }
        fade.show(self.clock.now, self.settings.fade);
        &fade.shown
    }

    /// The blur's total width in metres.
    pub(super) fn blur_width(&self) -> f32 {
        self.settings.sigma * (self.settings.iterations as f32).sqrt()
    }

    /// Whether `team`'s own blurred sight reaches `threshold` at `point`. Blur knows nothing of
    /// walls, so some of the sight that it spread there must also be in a straight line.
    pub(super) fn shows_through_blur(&mut self, team: u8, point: Vec2, threshold: f32) -> bool {
        let GridLayout { width, height, origin, texel, .. } = self.layout();
        let (sigma, at) = (self.blur_width() / texel, (point - origin) / texel);
        let sight = self.refresh_sight(team);
        if sight.blurred.is_empty() {
            sight.blurred = blur::gaussian(sight.grid.bytes(), width as usize, sigma);
        }
        let blurred = blur::sample(&sight.blurred, width as usize, at) / 255.0;
        if blurred <= 0.0 || blurred < threshold {
            return false;
        }
        let Some(reach) = Reach::new(&self.sight, point) else { return false };
        let seen = self.pictures.sight(team);
        let stride = (3.0 * sigma / STEPS as f32).max(1.0);
        let rings = ((3.0 * sigma / stride) as i32 + 1).min(STEPS);
        let ring = |ring: i32| {
            let square = (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |x| IVec2::new(x, y)));
            square.filter(move |step| step.abs().max_element() == ring)
        };
        (0..=rings).flat_map(ring).any(|step| {
            let near = (at + step.as_vec2() * stride).as_uvec2().min(UVec2::new(width, height) - 1);
            seen[(near.y * width + near.x) as usize] > 0
                && reach.includes(origin + (near.as_vec2() + 0.5) * texel)
        })
    }

    /// Brings `team`'s sight up to the latest update.
    pub(super) fn refresh_sight(&mut self, team: u8) -> &mut TeamSight {
        let sight = self.pictures.teams[usize::from(team)].get_or_insert_with(|| {
            let mut grid = self.sight.grid(self.explored.layout);
            grid.set_interpolate(self.settings.interpolate);
            TeamSight { grid, ticket: u64::MAX, source: None, blurred: Vec::new() }
        });
        if std::mem::replace(&mut sight.ticket, self.clock.ticket) != self.clock.ticket {
            let viewers: Vec<_> = self.viewers.iter().filter(|viewer| viewer.team == team).copied().collect();
            let source = (viewers, self.sight.map().map_or(0, |map| map.tiles_loaded() as usize));
            if sight.source.as_ref() != Some(&source) {
                sight.grid.reveal(&self.sight, &source.0, self.settings.offset);
                sight.blurred.clear();
                sight.source = Some(source);
            }
        }
        sight
    }

    /// Brings the fog of `teams` up to date, and gives its place in the list.
    fn refresh_fog(&mut self, teams: u16) -> usize {
        let fogs = &mut self.pictures.fogs;
        let mut fog = match fogs.iter().position(|fog| fog.teams == teams) {
            Some(index) => fogs.remove(index),
            None => Fog { teams, ..Fog::default() },
        };
        if fogs.len() > TEAMS {
            fogs.remove(0);
        }
        let stamp = Some((self.clock.ticket, self.pictures.memory));
        if std::mem::replace(&mut fog.stamp, stamp) != stamp {
            let layout = self.layout();
            let sigma = self.blur_width() / layout.texel;
            for (sharp, kept) in self.sharp_fog(teams).into_iter().zip(&mut fog.channels) {
                if sharp != kept.0 {
                    kept.1 = blur::gaussian(&sharp, layout.width as usize, sigma);
                    kept.0 = sharp;
                }
            }
            let [(_, sight), (_, explored)] = &fog.channels;
            fog.bytes.resize(2 * sight.len(), 0);
            for ((texel, &sight), &explored) in
                fog.bytes.as_chunks_mut().0.iter_mut().zip(sight).zip(explored)
            {
                *texel = [sight, explored];
            }
        }
        self.pictures.fogs.push(fog);
        self.pictures.fogs.len() - 1
    }

    /// Sight and explored ground of `teams` together, before blur.
    fn sharp_fog(&mut self, teams: u16) -> [Vec<u8>; 2] {
        let everything = [self.settings.reveal_all, self.settings.reveal_all || !self.settings.memory];
        let [mut sight, mut explored] =
            everything.map(|all| vec![255 * u8::from(all); self.explored.texels()]);
        let merge = |all: &mut [u8], one: &[u8]| all.iter_mut().zip(one).for_each(|(a, &b)| *a = b.max(*a));
        for team in members(teams & self.seeing_teams()) {
            merge(&mut sight, self.team_sight(team));
        }
        members(teams).filter_map(|team| self.explored(team)).for_each(|plane| merge(&mut explored, plane));
        [sight, explored]
    }
}

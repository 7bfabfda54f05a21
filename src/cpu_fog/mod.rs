//! Fog drawn on the CPU. It knows viewers and a level, and nothing of units or rules.
//!
//! Each viewer's `footprint` is filled into its `team`'s layer of bits on the `canvas`. What is seen
//! is added to `explored` ground, and both are put through `blur` into a `picture`, which can
//! `fade`. Everything is kept in `chunks`, and each step hands on the set of those that it changed.
//! Buildings and trees take the fog around their `shells`.
//!
//! All floors lie in one [atlas](crate::atlas), so only the `painters` and the blur's `gain` know of storeys.

mod blur;
mod canvas;
mod chunks;
mod explored;
mod fade;
mod footprint;
mod frame;
mod gain;
mod image;
mod kernel;
mod painters;
mod picture;
mod remember;
mod replica;
mod save;
mod shells;
mod sources;
mod standing;
mod team;

pub(crate) use canvas::Canvas;
pub(crate) use fade::Timing;
pub use frame::{FogFrame, ShellFrame, TexelRect};
pub(crate) use gain::Coverage;
pub(crate) use remember::MemoryRecord;
pub(crate) use replica::{Drawn, Replica};

use crate::atlas::{Atlas, Sheet};
use crate::level::Position;
use crate::sight::{GridLayout, Sight, Viewer};
use crate::team_set::{TEAMS, bit, members};
use crate::{Level, Settings};
use blur::Blurred;
use chunks::ChunkSet;
use explored::Explored;
use gain::Gain;
use glam::{UVec2, Vec2};
use image::{EXPLORED, SIGHT};
use picture::Picture;
use shells::ShellFog;
use sources::Sources;

/// Pictures that are kept: one for each team and the spectator's.
const PICTURES: usize = TEAMS + 1;
/// Bytes that the images of those without a fade may take. They can be drawn again with no loss.
const PICTURE_BYTES: usize = 64 << 20;

/// The settings that shape a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Look {
    /// The blur's total width in metres.
    sigma: f32,
    /// For each channel, whether it is lit everywhere.
    everything: [bool; 2],
}

impl Look {
    fn new(settings: &Settings) -> Self {
        Self {
            sigma: settings.blur_width(),
            everything: [settings.reveal_all, settings.reveal_all || !settings.memory],
        }
    }
}

/// A team's own blurred sight, and the chunks of it that are out of date.
struct OwnSight {
    blurred: Blurred,
    stale: ChunkSet,
}

/// Every team's sight and explored ground, and the pictures made of them. Each is brought up to
/// date when it is asked for.
pub(crate) struct CpuFog {
    canvas: Canvas,
    explored: Explored,
    look: Look,
    /// On a level with storeys, once anything is blurred.
    gain: Option<Gain>,
    /// The teams that keep explored ground.
    remembering: u16,
    /// For each team, the chunks in which its sight may hold more than its explored ground.
    unremembered: [ChunkSet; TEAMS],
    /// For each team that units hide from by a threshold.
    blurred: [Option<Box<OwnSight>>; TEAMS],
    /// Most recently used last.
    pictures: Vec<Picture>,
    /// The same, for the viewpoints whose buildings and trees were asked for.
    shells: Vec<ShellFog>,
    /// Counts the times that any picture was brought up to date.
    revision: u64,
    /// Names the copy of explored ground that a GPU holds, while that is in step with this.
    link: Option<u64>,
}

impl CpuFog {
    pub fn new(sight: &Sight, settings: &Settings) -> Self {
        let canvas = Canvas::new(sight, settings);
        Self {
            explored: Explored::new(sight.level().bounds(), canvas.atlas().sheet.clone()),
            canvas,
            look: Look::new(settings),
            gain: None,
            remembering: u16::MAX,
            unremembered: Default::default(),
            blurred: Default::default(),
            pictures: Vec::new(),
            shells: Vec::new(),
            revision: 0,
            link: None,
        }
    }

    /// Takes other sight or settings. Explored ground is kept if the level's extent is the same.
    pub fn fit(&mut self, sight: &Sight, settings: &Settings) {
        if !sight.level().has_geometry_of(self.canvas.level()) {
            self.unlink();
        }
        let afresh = self.canvas.fit(sight, settings);
        if afresh {
            if self.explored.sheet.lookup.is_some() || sight.level().has_storeys() {
                self.unlink();
            }
            self.explored.fit(sight.level().bounds(), self.canvas.atlas());
            self.unremembered = Default::default();
            let all = ChunkSet::all(self.layout());
            self.shells.iter_mut().for_each(|view| view.stale.merge(&all));
        }
        if std::mem::replace(&mut self.look, Look::new(settings)) != self.look || afresh {
            (self.blurred, self.pictures, self.gain) = Default::default();
        }
    }

    /// Takes an update's viewers, and the level as it is now. An edit may have given that other floors.
    pub fn begin(&mut self, sight: &Sight, settings: &Settings, viewers: &[Viewer]) {
        self.fit(sight, settings);
        self.canvas.begin(sight, viewers);
    }

    pub fn layout(&self) -> GridLayout {
        self.sheet().layout
    }

    pub fn sheet(&self) -> &Sheet {
        &self.canvas.atlas().sheet
    }

    /// What `team` sees, before blur: 0 or 255 for each texel.
    pub fn sight(&mut self, team: u8) -> &[u8] {
        self.draw(team);
        self.canvas.bytes(team)
    }

    /// The same, but empty for a team that has never had a viewer.
    #[cfg(feature = "gpu")]
    pub fn sight_if_any(&mut self, team: u8) -> &[u8] {
        self.draw(team);
        if self.canvas.seen(team).is_some() { self.canvas.bytes(team) } else { &[] }
    }

    /// The blur's total width in metres.
    pub fn blur_width(&self) -> f32 {
        self.look.sigma
    }

    /// Notes that explored ground has changed in a way that a GPU's copy does not follow.
    pub fn unlink(&mut self) {
        self.link = None;
    }

    /// Whether `team` saw a texel when its sight was last asked for.
    pub fn sees(&self, team: u8, texel: UVec2) -> bool {
        self.canvas.seen(team).is_some_and(|seen| seen.get(texel))
    }

    /// `team`'s own blurred sight at `place`, from 0 to 1.
    pub fn blurred_sight(&mut self, team: u8, place: Position) -> f32 {
        self.draw(team);
        self.find_gain();
        let floor = self.sheet().floor_of(place);
        let (layout, sigma) = (self.layout(), self.look.sigma);
        let fresh = || {
            Box::new(OwnSight {
                blurred: Blurred::new(layout, sigma / layout.texel),
                stale: ChunkSet::all(layout),
            })
        };
        let OwnSight { blurred, stale } = &mut **self.blurred[usize::from(team)].get_or_insert_with(fresh);
        if !stale.is_empty() {
            let sources =
                Sources { canvas: &self.canvas, seeing: bit(team), memories: Vec::new(), everything: false };
            sources.fill(blurred, &std::mem::take(stale));
            blurred.blur();
        }
        let sample = |shift: Vec2| {
            let gain = self.gain.as_ref().zip(layout.texel_at(place.xz + shift));
            let gain = gain.map_or(1.0, |(gain, texel)| gain.at(texel));
            (blurred.sample((place.xz + shift - layout.origin) / layout.texel) * gain).min(1.0)
        };
        sample(floor.own) * (1.0 - floor.weight) + sample(floor.apron) * floor.weight
    }

    fn find_gain(&mut self) {
        if self.gain.is_none() && self.sheet().lookup.is_some() && self.look.sigma > 0.0 {
            let coverage = Coverage::new(self.canvas.atlas(), self.canvas.level());
            self.gain = Some(Gain::new(&coverage, self.layout(), self.look.sigma));
        }
    }

    /// The sight and the explored ground of `teams` before blur, each as a byte a texel.
    pub fn planes(&mut self, teams: u16) -> [Vec<u8>; 2] {
        members(teams).for_each(|team| self.draw(team));
        [SIGHT, EXPLORED].map(|channel| self.sources(teams, channel).plane())
    }

    /// The level as of the latest update, and the atlas of its floors.
    pub fn drawn_on(&self) -> (&Level, &Atlas) {
        (self.canvas.level(), self.canvas.atlas())
    }

    /// The blurred fog of `teams`.
    pub fn fog(&mut self, teams: u16, timing: Timing) -> &[u8] {
        &self.picture(teams, timing).image.bytes
    }

    /// The same, blended from the update before.
    pub fn faded(&mut self, teams: u16, timing: Timing) -> &[u8] {
        self.picture(teams, timing).faded(timing)
    }

    /// Both ends of that blend, and what has changed in them since the revision `since`.
    pub fn frame(&mut self, teams: u16, since: u64, timing: Timing) -> FogFrame<'_> {
        self.picture(teams, timing).frame(since, timing)
    }

    /// Brings `team`'s sight up to the latest update, and marks what is made of it as stale.
    fn draw(&mut self, team: u8) {
        let Some(changed) = self.canvas.draw(team) else { return };
        self.unremembered[usize::from(team)].merge(&changed);
        self.blurred[usize::from(team)].iter_mut().for_each(|own| own.stale.merge(&changed));
        self.invalidate(bit(team), SIGHT, &changed);
        self.invalidate(bit(team) & !self.remembering, EXPLORED, &changed);
    }

    fn invalidate(&mut self, teams: u16, channel: usize, chunks: &ChunkSet) {
        let pictures = self.pictures.iter_mut().filter(|picture| picture.teams & teams != 0);
        pictures.for_each(|picture| picture.stale[channel].merge(chunks));
        let views = self.shells.iter_mut().filter(|view| view.teams & teams != 0);
        views.for_each(|view| view.stale.merge(chunks));
    }

    fn picture(&mut self, teams: u16, timing: Timing) -> &mut Picture {
        members(teams).for_each(|team| self.draw(team));
        self.find_gain();
        self.revision += 1;
        let layout = self.layout();
        let mut picture = match self.pictures.iter().position(|picture| picture.teams == teams) {
            Some(index) => self.pictures.remove(index),
            None => {
                self.make_room();
                Picture::new(teams, layout, self.look.sigma / layout.texel, self.revision)
            }
        };
        for channel in [SIGHT, EXPLORED] {
            let sources = self.sources(teams, channel);
            sources.fill(&mut picture.channels[channel], &std::mem::take(&mut picture.stale[channel]));
        }
        picture.redraw(self.revision, self.gain.as_ref(), timing);
        self.pictures.push(picture);
        self.pictures.last_mut().expect("one was just added")
    }

    fn sources(&self, teams: u16, channel: usize) -> Sources<'_> {
        // A team that keeps no explored ground still knows the ground that it sees.
        let (seeing, remembering) =
            if channel == SIGHT { (teams, 0) } else { (teams & !self.remembering, teams) };
        let memories = members(remembering).filter_map(|team| self.explored.of(team)).collect();
        Sources { canvas: &self.canvas, seeing, memories, everything: self.look.everything[channel] }
    }

    /// Drops the pictures that were used longest ago, so that one more fits.
    fn make_room(&mut self) {
        let mut bytes = 0;
        for index in (0..self.pictures.len()).rev() {
            bytes += self.pictures[index].image.bytes.len();
            if bytes > PICTURE_BYTES && !self.pictures[index].has_fade() {
                self.pictures.remove(index);
            }
        }
        self.pictures.drain(..(self.pictures.len() + 1).saturating_sub(PICTURES));
    }
}

//! Every team's sight before blur, drawn when it is asked for.

use super::chunks::{self, Area, BitLayer, ChunkSet, SIDE};
use super::painters::Painters;
use super::team::TeamSight;
use crate::Settings;
use crate::atlas::Atlas;
use crate::level::{Placed, Rect};
use crate::sight::{GridLayout, Sight, Viewer, senses};
use crate::team_set::{TEAMS, bit};

/// A team's sight as a byte a texel, and the chunks of it that are out of date.
struct Image {
    bytes: Vec<u8>,
    stale: ChunkSet,
}

/// The sight of the latest update. A team that nobody asks about costs nothing.
pub(crate) struct Canvas {
    painters: Painters,
    /// The level and the viewers at the latest update.
    sight: Sight,
    viewers: Vec<Viewer>,
    /// The level as the painters know it.
    painted: Sight,
    /// The teams that are drawn as of the latest update.
    fresh: u16,
    teams: [Option<Box<TeamSight>>; TEAMS],
    images: [Option<Box<Image>>; TEAMS],
    /// In darkness, what the lights reach: they are drawn as the viewers of one more team.
    light: Option<Box<TeamSight>>,
}

impl Canvas {
    /// A canvas with no viewers.
    pub fn new(sight: &Sight, settings: &Settings) -> Self {
        let (viewers, teams, images, light) = Default::default();
        let painters = Painters::new(sight, settings);
        Self {
            painters,
            sight: sight.clone(),
            viewers,
            painted: sight.clone(),
            fresh: 0,
            teams,
            images,
            light,
        }
    }

    /// Starts afresh with the same viewers if the map, the method, the floors or a setting that shapes footprints
    /// is another. Says whether it did.
    pub fn fit(&mut self, sight: &Sight, settings: &Settings) -> bool {
        let fits = sight.has_origin_of(&self.sight) && self.painters.fit(sight, settings);
        if !fits {
            *self = Self { viewers: std::mem::take(&mut self.viewers), ..Self::new(sight, settings) };
        }
        !fits
    }

    /// Takes an update's viewers, whose ids must differ, and the blockers, breaches and edits of `sight`,
    /// which must [fit](Self::fit).
    pub fn begin(&mut self, sight: &Sight, viewers: &[Viewer]) {
        self.sight.clone_from(sight);
        viewers.clone_into(&mut self.viewers);
        self.fresh = 0;
    }

    pub(super) fn level(&self) -> &crate::Level {
        self.sight.level()
    }

    pub fn atlas(&self) -> &Atlas {
        &self.painters.atlas
    }

    /// Where its texels lie.
    pub fn layout(&self) -> GridLayout {
        self.atlas().sheet.layout
    }

    /// What `team` sees: 0 or 255 for each texel, row by row.
    pub fn bytes(&mut self, team: u8) -> &[u8] {
        self.draw(team);
        let (layout, index) = (self.layout(), usize::from(team));
        let image = self.images[index].get_or_insert_with(|| {
            let bytes = vec![0; Area::of(layout).end.element_product() as usize];
            Box::new(Image { bytes, stale: ChunkSet::all(layout) })
        });
        let mut bytes = [[0; SIDE]; SIDE];
        for chunk in std::mem::take(&mut image.stale).iter() {
            let mut bits = [0; SIDE];
            self.teams[index].iter().for_each(|team| team.seen.add_to(chunk, &mut bits));
            bits.iter().zip(&mut bytes).for_each(|(&word, row)| chunks::spread(word, row));
            chunks::copy_chunk(&bytes, chunk, &mut image.bytes, layout);
        }
        &image.bytes
    }

    /// What `team` saw when it was last [drawn](Self::draw); `None` if it has never had a viewer.
    pub(super) fn seen(&self, team: u8) -> Option<&BitLayer> {
        self.teams[usize::from(team)].as_ref().map(|team| &team.seen)
    }

    /// Brings `team`'s sight up to the latest update, and gives the chunks that changed, if it was not.
    pub(super) fn draw(&mut self, team: u8) -> Option<ChunkSet> {
        if self.fresh & bit(team) != 0 {
            return None;
        }
        if self.fresh == 0 {
            self.follow_level();
            self.draw_light();
        }
        self.fresh |= bit(team);
        let (layout, index) = (self.layout(), usize::from(team));
        let mut viewers = self.viewers.iter().filter(|viewer| viewer.team == team).copied().peekable();
        if self.teams[index].is_none() && viewers.peek().is_none() {
            return None;
        }
        let sight = self.teams[index].get_or_insert_with(|| Box::new(TeamSight::new(layout)));
        let lit = self.light.as_ref().map(|light| &light.seen);
        let changed = sight.update(&mut self.painters, &self.sight, lit, viewers);
        self.images[index].iter_mut().for_each(|image| image.stale.merge(&changed));
        Some(changed)
    }

    /// Brings what the lights reach up to date, and tells the teams where that changes.
    fn draw_light(&mut self) {
        let layout = self.layout();
        if !self.sight.senses.darkness {
            self.light = None;
            return;
        }
        let light = self.light.get_or_insert_with(|| Box::new(TeamSight::new(layout)));
        let lights = self.sight.senses.lights.all.iter().map(senses::viewer_of);
        let changed = light.update(&mut self.painters, &self.sight.bare(), None, lights);
        self.teams.iter_mut().flatten().for_each(|team| team.relit.merge(&changed));
    }

    /// Invalidates the chunks in which a blocker, a zone or a breach has come, gone or moved, or an edit has been made.
    fn follow_level(&mut self) {
        if self.sight.is_same(&self.painted) {
            return;
        }
        let before = std::mem::replace(&mut self.painted, self.sight.clone());
        self.painters.follow(&self.sight);
        let (layout, mut invalid) = (self.layout(), ChunkSet::default());
        for (one, other) in [(&before, &self.sight), (&self.sight, &before)] {
            let differs = |placed: &&Placed| other.blockers.get(placed.blocker.id) != Some(placed);
            let blockers = one.placed_blockers().iter().filter(differs).map(Placed::area);
            let breaches = breaches_only_in(one, other).map(|area| self.painters.forget(&self.sight, area));
            blockers.chain(breaches).for_each(|area| invalid.add(Area::under(layout, area).chunks()));
        }
        let edited = self.sight.level().edits_since(before.level());
        let edited = edited.into_iter().map(|area| self.painters.forget(&self.sight, area));
        for area in edited.chain(self.sight.tiles_changed_since(&before)) {
            invalid.add(Area::under(layout, area).chunks());
        }
        self.light.iter_mut().for_each(|light| light.invalid.merge(&invalid));
        let (now, then) = (&self.sight.senses, &before.senses);
        for area in now.zones.changes_since(&then.zones) {
            self.painters.forget_zones(area);
            invalid.add(Area::under(layout, area).chunks());
        }
        if (now.darkness, now.high_ground) != (then.darkness, then.high_ground) {
            invalid = ChunkSet::all(layout);
        }
        self.teams.iter_mut().flatten().for_each(|team| team.invalid.merge(&invalid));
    }
}

/// The breaches of `one` that `other` does not have at the same place in its list.
fn breaches_only_in<'a>(one: &'a Sight, other: &'a Sight) -> impl Iterator<Item = Rect> + 'a {
    let areas = one.level().breaches().iter().enumerate();
    areas.filter(|&(index, area)| other.level().breaches().get(index) != Some(area)).map(|(_, &area)| area)
}

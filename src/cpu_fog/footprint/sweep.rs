//! The shadows of triangles, and of blockers that are off the ground. One viewer's slices are cut once, for all floors.

use super::profile::Profile;
use crate::Level;
use crate::level::slices::{Boundaries, Slices, Targets};
use crate::level::sweep::TargetBounds;
use crate::level::{Bounds, Layer, Rect};
use crate::sight::{Observer, Source};
use glam::{Vec3, Vec3Swizzles};

/// Directions of a profile that is swept among triangles. A level with more than `CLUTTERED` of them for each
/// square metre has so many narrow shadows that it gets twice as many.
const DIRECTIONS: usize = 360;
const CLUTTERED: f32 = 10.0;
/// The ground is looked at this often in a viewer's range, or once in each column if that is less often.
const LOOKS_IN_RANGE: f32 = 200.0;
/// The share of its range within which neighbouring boundaries are one edge.
pub(super) const JOIN: f32 = 0.02;
/// Metres by which targets may be higher or lower than their columns say.
const HEIGHT_SLACK: f32 = 0.1;

pub(super) fn directions(level: &Level) -> usize {
    let is_cluttered =
        level.properties().triangles as f32 > CLUTTERED * level.bounds().extent().element_product();
    DIRECTIONS << u8::from(is_cluttered)
}

#[derive(Default)]
pub(in crate::cpu_fog) struct Sweep {
    /// All that stands around the viewer.
    slices: Slices,
    /// World Y of the lowest and the highest target on the upper floors in its range.
    upstairs: Option<[f32; 2]>,
    /// Only the blockers that are off the ground.
    aloft: Slices,
    /// For each direction, the distances between which there are targets.
    windows: Vec<[f32; 2]>,
    found: Boundaries,
}

impl Sweep {
    /// Begins with another viewer, who has `decks` in range. Where the ground needs no slices, they are cut for those now.
    pub fn start<'a>(&mut self, observer: &Observer, decks: impl Iterator<Item = &'a Bounds> + Clone) {
        let (level, lift) = (observer.sight.level(), observer.sight.target_height());
        self.upstairs = decks.clone().map(|deck| [deck.min.y + lift, deck.max.y + lift]).reduce(joined);
        let is_swept = matches!(observer.source(), Source::Baked | Source::Live | Source::Waiting);
        if let Some((eye, heights)) =
            observer.eye().zip(self.upstairs).filter(|_| is_swept && !level.properties().is_stepped)
        {
            let count = directions(level);
            let mut reaches: Vec<_> = (0..count).map(|index| observer.reach_towards(index, count)).collect();
            self.slices.start(eye, &reaches, heights);
            reaches.fill(0.0);
            for deck in decks {
                self.slices
                    .crossings(deck.rect(), |index, [_, far]| reaches[index] = far.max(reaches[index]));
            }
            self.cut(observer, eye, &reaches, heights);
        }
    }

    fn cut(&mut self, observer: &Observer, eye: Vec3, reaches: &[f32], [lowest, highest]: [f32; 2]) {
        let (sight, level) = (observer.sight, observer.sight.level());
        let slack = HEIGHT_SLACK + level.columns().raster.size.x;
        self.slices.start(eye, reaches, [lowest - HEIGHT_SLACK, highest + slack]);
        self.slices.add_parts(level.parts().iter().map(|part| &**part), level.cuts());
        sight.blockers.any_near(eye.xz(), observer.viewer.range, |placed| {
            // The shadows of the others are cast more sharply as faces, unless there are floors for them to miss.
            if placed.is_aloft || level.has_storeys() {
                self.slices.add_blocker(placed);
            }
            false
        });
    }

    /// Hides in `profile` what is hidden of a mesh's ground, as far as `reaches`. The same slices then serve its upper floors.
    pub(super) fn hide_ground(
        &mut self,
        observer: &Observer,
        eye: Vec3,
        targets: &TargetBounds,
        reaches: &[f32],
        profile: &mut Profile,
    ) {
        let heights = self.upstairs.into_iter().fold([targets.lowest, targets.highest], joined);
        match self.upstairs {
            // A blocker that stops sight along the ground may not stop it above.
            Some(_) => {
                let reaches: Vec<_> =
                    (0..reaches.len()).map(|index| observer.reach_towards(index, reaches.len())).collect();
                self.cut(observer, eye, &reaches, heights);
            }
            None => self.cut(observer, eye, reaches, heights),
        }
        self.hide(observer, [observer.sight.level().bounds().rect()].into_iter(), None, profile);
    }

    /// The same of an upper layer, which is the ground of the `observer`'s level.
    pub(super) fn hide_layer(&mut self, observer: &Observer, layer: &Layer, profile: &mut Profile) {
        let decks = layer.decks_near(observer.viewer.position, observer.viewer.range);
        self.hide(observer, decks.map(|deck| deck.rect()), Some(layer.height_range()), profile);
    }

    /// Hides what the blockers that are off the ground hide of any other ground.
    pub(super) fn hide_behind_blockers(
        &mut self,
        observer: &Observer,
        eye: Vec3,
        range: f32,
        profile: &mut Profile,
    ) {
        std::mem::swap(&mut self.slices, &mut self.aloft);
        self.slices.start(eye, &vec![range; profile.directions()], [f32::MIN, f32::MAX]);
        observer.sight.blockers.any_near(eye.xz(), range, |placed| {
            placed.is_aloft.then(|| self.slices.add_blocker(placed));
            false
        });
        self.hide(observer, [observer.sight.level().bounds().rect()].into_iter(), None, profile);
        std::mem::swap(&mut self.slices, &mut self.aloft);
    }

    /// The targets are those in `areas`, whose floors may be known to lie between two `heights`.
    fn hide(
        &mut self,
        observer: &Observer,
        areas: impl Iterator<Item = Rect>,
        heights: Option<[f32; 2]>,
        profile: &mut Profile,
    ) {
        let (level, Self { slices, windows, found, .. }) = (observer.sight.level(), self);
        windows.clear();
        windows.resize(slices.directions(), [f32::MAX, 0.0]);
        for area in areas {
            slices.crossings(area, |index, [near, far]| {
                windows[index] = [windows[index][0].min(near), windows[index][1].max(far)]
            });
        }
        let (column, lift) = (level.columns().raster.size.min_element(), observer.sight.target_height());
        let stride = column.max(profile.range() / LOOKS_IN_RANGE);
        let targets = Targets { ground: &**level.ground_part(), column, lift, stride, heights };
        for (index, &window) in windows.iter().enumerate() {
            slices.look(index, &targets, window, found);
            profile.hide(index, &found.flips);
        }
    }
}

fn joined([low, high]: [f32; 2], [lowest, highest]: [f32; 2]) -> [f32; 2] {
    [low.min(lowest), high.max(highest)]
}

//! One team's sight: the union of its viewers' footprints, redone only where they changed.
//!
//! No footprint is kept. When one changes, its tiles are cleared, and every viewer that touches them
//! is painted again. Viewers that stand still have a layer of their own, so that those who walk past
//! do not make them be painted too. The result does not depend on which layer a viewer is in.

use super::footprint::Painter;
use super::tiles::{Area, BitLayer, SIDE, TileSet};
use crate::level::Rect;
use crate::sight::{GridLayout, Sight, Source, Viewer};
use std::collections::HashMap;

/// Updates without a change after which a viewer counts as resting. A game that moves its units less
/// often than sight is updated must not send them back and forth.
const UPDATES_TO_REST: u8 = 8;

/// A viewer whose footprint is in one of the layers.
#[derive(Clone, Copy)]
struct Member {
    viewer: Viewer,
    /// The tiles that its footprint touches.
    tiles: Area,
    /// Updates for which it has not changed, up to `UPDATES_TO_REST`.
    unchanged: u8,
    /// Whether its tile of the map had not come.
    waiting: bool,
    painted: bool,
}

impl Member {
    fn new(viewer: Viewer, unchanged: u8) -> Self {
        Self { viewer, tiles: Area::default(), unchanged, waiting: false, painted: false }
    }

    fn layer(&self) -> usize {
        usize::from(self.unchanged == UPDATES_TO_REST)
    }
}

pub(super) struct TeamSight {
    layout: GridLayout,
    /// By their viewers' ids.
    members: HashMap<u64, Member>,
    /// Of the moving viewers, and of the resting ones.
    layers: [BitLayer; 2],
    /// Both together.
    pub seen: BitLayer,
    /// Tiles in which the level has changed since the last update.
    pub invalid: TileSet,
}

impl TeamSight {
    pub fn new(layout: GridLayout) -> Self {
        let layer = || BitLayer::new(Area::of(layout));
        let (members, invalid) = Default::default();
        Self { layout, members, layers: [layer(), layer()], seen: layer(), invalid }
    }

    /// Makes it the sight of `viewers`, and gives the tiles that changed.
    pub fn update(
        &mut self,
        painter: &mut Painter,
        sight: &Sight,
        viewers: impl Iterator<Item = Viewer>,
    ) -> TileSet {
        let (mut members, stale) = self.follow(sight, viewers);
        let mut touched = TileSet::default();
        for (layer, stale) in self.layers.iter_mut().zip(&stale) {
            stale.iter().for_each(|tile| layer[tile].iter_mut().for_each(|bits| bits.fill(0)));
            touched.merge(stale);
        }
        for mut member in members.drain(..) {
            if !member.painted || stale[member.layer()].meets(member.tiles) {
                let observer = painter.observer(sight, &member.viewer);
                member.tiles = painter.paint(&observer, &mut self.layers[member.layer()]);
                (member.waiting, member.painted) = (observer.source() == Source::Waiting, true);
                touched.add(member.tiles);
            }
            self.members.insert(member.viewer.id, member);
        }
        self.join_layers(&touched)
    }

    /// Takes the members out, and gives those of `viewers`, with the tiles of each layer that hold a
    /// footprint that no longer belongs there.
    fn follow(
        &mut self,
        sight: &Sight,
        viewers: impl Iterator<Item = Viewer>,
    ) -> (Vec<Member>, [TileSet; 2]) {
        let (invalid, mut stale) = (std::mem::take(&mut self.invalid), <[TileSet; 2]>::default());
        let (layout, level_changed) = (self.layout, !invalid.is_empty());
        let still_holds = |member: &Member| {
            let Viewer { position, range, .. } = member.viewer;
            let disturbed =
                level_changed && invalid.meets(Area::under(layout, Rect::around(position, range)).tiles());
            let served = member.waiting && sight.observer(&member.viewer).source() != Source::Waiting;
            !disturbed && !served
        };
        let follow = |viewer: Viewer| {
            let viewer = viewer.without_idle_heading();
            let Some(old) = self.members.remove(&viewer.id) else { return Member::new(viewer, 0) };
            let same = old.viewer == viewer && still_holds(&old);
            let unchanged = if same { (old.unchanged + 1).min(UPDATES_TO_REST) } else { 0 };
            let kept = Member { unchanged, ..old };
            if same && kept.layer() == old.layer() {
                return kept;
            }
            stale[old.layer()].add(old.tiles);
            Member::new(viewer, unchanged)
        };
        let members = viewers.map(follow).collect();
        self.members.drain().for_each(|(_, gone)| stale[gone.layer()].add(gone.tiles));
        (members, stale)
    }

    /// Brings `seen` up to date in `tiles`, and gives those that differ.
    fn join_layers(&mut self, tiles: &TileSet) -> TileSet {
        let mut changed = TileSet::default();
        for tile in tiles.iter() {
            let mut bits = [0; SIDE];
            self.layers.iter().for_each(|layer| layer.add_to(tile, &mut bits));
            if bits != *self.seen[tile].as_deref().unwrap_or(&[0; SIDE]) {
                changed.insert(tile);
                *self.seen.bits_mut(tile) = bits;
            }
            if bits == [0; SIDE] {
                (self.seen[tile], self.layers[0][tile], self.layers[1][tile]) = (None, None, None);
            }
        }
        changed
    }
}

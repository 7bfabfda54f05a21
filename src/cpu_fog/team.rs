//! One team's sight: the union of its viewers' footprints, redone only where they changed.
//!
//! No footprint is kept. When one changes, its chunks are cleared, and every viewer that touches them
//! is painted again. Viewers that stand still have a layer of their own, so that those who walk past
//! do not make them be painted too. The result does not depend on which layer a viewer is in.

use super::chunks::{Area, BitLayer, ChunkSet, SIDE};
use super::painters::{Painters, Touched};
use crate::level::Rect;
use crate::sight::{GridLayout, Sight, Source, Viewer};
use std::collections::HashMap;

/// Updates without a change after which a viewer counts as resting. A game that moves its units less
/// often than sight is updated must not send them back and forth.
const UPDATES_TO_REST: u8 = 8;

/// A viewer whose footprint is in one of the layers.
struct Member {
    viewer: Viewer,
    /// The chunks that its footprint touches.
    chunks: Touched,
    /// Updates for which it has not changed, up to `UPDATES_TO_REST`.
    unchanged: u8,
    /// Whether its tile of the map had not come.
    waiting: bool,
    painted: bool,
}

impl Member {
    fn new(viewer: Viewer, unchanged: u8) -> Self {
        Self { viewer, chunks: Touched::default(), unchanged, waiting: false, painted: false }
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
    /// Chunks in which the level has changed since the last update.
    pub invalid: ChunkSet,
}

impl TeamSight {
    pub fn new(layout: GridLayout) -> Self {
        let layer = || BitLayer::new(Area::of(layout));
        let (members, invalid) = Default::default();
        Self { layout, members, layers: [layer(), layer()], seen: layer(), invalid }
    }

    /// Makes it the sight of `viewers`, and gives the chunks that changed. `lit` is the texels that light reaches.
    pub fn update(
        &mut self,
        painters: &mut Painters,
        sight: &Sight,
        lit: Option<&BitLayer>,
        viewers: impl Iterator<Item = Viewer>,
    ) -> ChunkSet {
        let (mut members, stale) = self.follow(sight, viewers);
        let mut touched = ChunkSet::default();
        for (layer, stale) in self.layers.iter_mut().zip(&stale) {
            stale.iter().for_each(|chunk| layer[chunk].iter_mut().for_each(|bits| bits.fill(0)));
            touched.merge(stale);
        }
        for mut member in members.drain(..) {
            if !member.painted || member.chunks.meets(&stale[member.layer()]) {
                let (chunks, source) =
                    painters.paint(sight, lit, &member.viewer, &mut self.layers[member.layer()]);
                chunks.add_to(&mut touched);
                (member.chunks, member.waiting, member.painted) = (chunks, source == Source::Waiting, true);
            }
            self.members.insert(member.viewer.id, member);
        }
        self.join_layers(&touched)
    }

    /// Takes the members out, and gives those of `viewers`, with the chunks of each layer that hold a
    /// footprint that no longer belongs there.
    fn follow(
        &mut self,
        sight: &Sight,
        viewers: impl Iterator<Item = Viewer>,
    ) -> (Vec<Member>, [ChunkSet; 2]) {
        let (invalid, mut stale) = (std::mem::take(&mut self.invalid), <[ChunkSet; 2]>::default());
        let (layout, level_changed) = (self.layout, !invalid.is_empty());
        let still_holds = |member: &Member| {
            let Viewer { position, range, .. } = member.viewer;
            let disturbed =
                level_changed && invalid.meets(Area::under(layout, Rect::around(position, range)).chunks());
            let served = member.waiting && sight.observer(&member.viewer).source() != Source::Waiting;
            !disturbed && !served
        };
        let follow = |viewer: Viewer| {
            let viewer = viewer.without_idle_heading();
            let Some(old) = self.members.remove(&viewer.id) else { return Member::new(viewer, 0) };
            let same = old.viewer == viewer && still_holds(&old);
            let unchanged = if same { (old.unchanged + 1).min(UPDATES_TO_REST) } else { 0 };
            let (layer, kept) = (old.layer(), Member { unchanged, ..old });
            if same && kept.layer() == layer {
                return kept;
            }
            kept.chunks.add_to(&mut stale[layer]);
            Member::new(viewer, unchanged)
        };
        let members = viewers.map(follow).collect();
        self.members.drain().for_each(|(_, gone)| gone.chunks.add_to(&mut stale[gone.layer()]));
        (members, stale)
    }

    /// Brings `seen` up to date in `chunks`, and gives those that differ.
    fn join_layers(&mut self, chunks: &ChunkSet) -> ChunkSet {
        let mut changed = ChunkSet::default();
        for chunk in chunks.iter() {
            let mut bits = [0; SIDE];
            self.layers.iter().for_each(|layer| layer.add_to(chunk, &mut bits));
            if bits != *self.seen[chunk].as_deref().unwrap_or(&[0; SIDE]) {
                changed.insert(chunk);
                *self.seen.bits_mut(chunk) = bits;
            }
            if bits == [0; SIDE] {
                (self.seen[chunk], self.layers[0][chunk], self.layers[1][chunk]) = (None, None, None);
            }
        }
        changed
    }
}

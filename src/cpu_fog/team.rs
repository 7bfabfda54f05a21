//! One team's sight: the union of its viewers' footprints, redone only where they changed.
//!
//! No footprint is kept. When one changes, its chunks are cleared, and every viewer that touches them
//! is painted again. Viewers that stand still have a layer of their own, so that those who walk past
//! do not make them be painted too. The result does not depend on which layer a viewer is in.

use super::chunks::{Area, BitLayer, ChunkSet, SIDE};
use super::footprint::Footprints;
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
    layers: [Footprints; 2],
    /// Both together, where they have light or need none.
    pub seen: BitLayer,
    /// Chunks in which the level has changed since the last update.
    pub invalid: ChunkSet,
    /// Those in which the light has. No footprint depends on that.
    pub relit: ChunkSet,
}

impl TeamSight {
    pub fn new(layout: GridLayout) -> Self {
        let layer = || BitLayer::new(Area::of(layout));
        let (members, invalid, relit) = Default::default();
        let footprints = || Footprints { all: layer(), unlit: layer() };
        Self { layout, members, layers: [footprints(), footprints()], seen: layer(), invalid, relit }
    }

    /// Makes it the sight of `viewers`, and gives the chunks that changed. In darkness, `lit` is the texels that light reaches.
    pub fn update(
        &mut self,
        painters: &mut Painters,
        sight: &Sight,
        lit: Option<&BitLayer>,
        viewers: impl Iterator<Item = Viewer>,
    ) -> ChunkSet {
        let (mut members, stale) = self.follow(sight, viewers);
        let mut touched = std::mem::take(&mut self.relit);
        for (layer, stale) in self.layers.iter_mut().zip(&stale) {
            for chunk in stale.iter() {
                layer.all[chunk].iter_mut().chain(&mut layer.unlit[chunk]).for_each(|bits| bits.fill(0));
            }
            touched.merge(stale);
        }
        for mut member in members.drain(..) {
            if !member.painted || member.chunks.meets(&stale[member.layer()]) {
                let (chunks, source) =
                    painters.paint(sight, &member.viewer, &mut self.layers[member.layer()]);
                chunks.add_to(&mut touched);
                (member.chunks, member.waiting, member.painted) = (chunks, source == Source::Waiting, true);
            }
            self.members.insert(member.viewer.id, member);
        }
        self.join_layers(&touched, lit)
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
    fn join_layers(&mut self, chunks: &ChunkSet, lit: Option<&BitLayer>) -> ChunkSet {
        let mut changed = ChunkSet::default();
        for chunk in chunks.iter() {
            let mut bits = [0; SIDE];
            self.layers.iter().for_each(|layer| layer.all.add_to(chunk, &mut bits));
            let is_empty = bits == [0; SIDE];
            if let Some(lit) = lit {
                bits.iter_mut()
                    .zip(lit[chunk].as_deref().unwrap_or(&[0; SIDE]))
                    .for_each(|(row, lit)| *row &= lit);
                self.layers.iter().for_each(|layer| layer.unlit.add_to(chunk, &mut bits));
            }
            if bits != *self.seen[chunk].as_deref().unwrap_or(&[0; SIDE]) {
                changed.insert(chunk);
                *self.seen.bits_mut(chunk) = bits;
            }
            if is_empty {
                self.seen[chunk] = None;
                self.layers
                    .iter_mut()
                    .for_each(|layer| (layer.all[chunk], layer.unlit[chunk]) = (None, None));
            }
        }
        changed
    }
}

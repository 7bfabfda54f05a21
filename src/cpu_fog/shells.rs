//! The fog of buildings and trees: the greatest at each piece's feet, before blur, with a fade of its own.

use super::chunks::{CHUNK, ChunkSet};
use super::fade::Timing;
use super::frame::{ShellFrame, TexelRect};
use crate::level::Squares;
use crate::shells::{PIECES_ACROSS, Piece, Shells};
use glam::{UVec2, Vec3Swizzles};

/// Sight and explored state at the start of a fade, and then at its end.
type State = [u8; 4];

/// The shells that one viewpoint knows, and their fog.
pub(super) struct ShellFog {
    /// The team whose knowledge they are, unless it is everything, and the teams whose sight lights them.
    pub knower: Option<u8>,
    pub teams: u16,
    /// The chunks in which those teams' fog has changed.
    pub stale: ChunkSet,
    pub shells: Shells,
    /// The shells' lineage and revision that `states` are of.
    lit: (u64, u32),
    states: Vec<State>,
    /// Counts the changes to `states`.
    changes: u16,
    fade_start: f64,
}

impl ShellFog {
    pub fn new(knower: Option<u8>, teams: u16, shells: Shells) -> Self {
        let (stale, lit, states, changes, fade_start) = Default::default();
        Self { knower, teams, stale, shells, lit, states, changes, fade_start }
    }

    fn share(&self, time: f64, length: f32) -> f32 {
        if length > 0.0 { ((time - self.fade_start) / f64::from(length)).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// Takes the fog of the pieces that are new or stale from `fog_of`. A new one does not fade in.
    pub fn light(&mut self, timing: Timing, fog_of: impl Fn(&Piece) -> [u8; 2]) {
        let (now, stale) = ((self.shells.lineage, self.shells.revision()), std::mem::take(&mut self.stale));
        let (lineage, revision) = std::mem::replace(&mut self.lit, now);
        if (lineage, revision) == now && stale.is_empty() {
            return;
        }
        let (pieces, share) = (self.shells.pieces(), self.share(timing.updated, timing.length));
        let (mut states, mut has_changed) = (self.states.clone(), false);
        states.resize(pieces.len().next_multiple_of(PIECES_ACROSS as usize), [0; 4]);
        for (piece, state) in pieces.iter().zip(&mut states) {
            let is_new = lineage != now.0 || piece.born > revision;
            let is_stale = || piece.feet.iter().any(|foot| stale.contains(foot.as_uvec2() / CHUNK));
            let end = if is_new || is_stale() { fog_of(piece) } else { [state[2], state[3]] };
            let shown = |at: usize| f32::from(state[at]) * (1.0 - share) + f32::from(state[at + 2]) * share;
            let start = if is_new { end } else { [0, 1].map(|at| shown(at).round() as u8) };
            has_changed |= is_new || end != state[2..];
            *state = [start[0], start[1], end[0], end[1]];
        }
        if has_changed {
            (self.states, self.changes, self.fade_start) =
                (states, self.changes.wrapping_add(1), timing.updated);
        }
    }

    pub fn frame(&self, since: u64, timing: Timing) -> ShellFrame<'_> {
        let (layer, lineage) = (&self.shells.layer, self.shells.lineage as u16);
        let revision = u64::from(lineage) << 48 | u64::from(self.changes) << 32 | u64::from(self.lit.1);
        let size = if layer.cells.is_empty() { UVec2::ZERO } else { layer.raster.count };
        let changed = match since as u32 {
            had if (since >> 48) as u16 != lineage || had == 0 => {
                vec![Squares { first: UVec2::ZERO, end: size }]
            }
            had if had == self.lit.1 => Vec::new(),
            had => layer.changed_since(had),
        };
        let rect = |Squares { first, end }| TexelRect {
            x: first.x,
            y: first.y,
            width: end.x - first.x,
            height: end.y - first.y,
        };
        ShellFrame {
            width: size.x,
            height: size.y,
            origin: layer.raster.origin.extend(layer.lowest).xzy(),
            step: layer.raster.size.extend(layer.step).xzy(),
            cells: layer.cells.as_flattened(),
            changed: changed.into_iter().map(rect).filter(|rect| rect.width > 0).collect(),
            pieces: (since != revision).then_some(self.states.as_flattened()),
            blend: self.share(timing.now, timing.length),
            revision,
        }
    }
}

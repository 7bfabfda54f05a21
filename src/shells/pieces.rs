//! The table of pieces: the things that are each lit as one.

use glam::U16Vec2;
use std::sync::Arc;

/// Pieces in a row of a texture that holds the fog of each.
pub(crate) const PIECES_ACROSS: u32 = 256;

#[derive(Clone, Default)]
pub(crate) struct Piece {
    /// Texels of the fog. A number that is not in use has none.
    pub feet: Arc<[U16Vec2]>,
    /// The revision in which it got its number.
    pub born: u32,
}

/// Number 0 is no piece, and is never lit.
#[derive(Clone)]
pub(super) struct Pieces {
    pub all: Vec<Piece>,
    free: Vec<u16>,
    /// Counts the changes to the shells.
    pub revision: u32,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { all: vec![Piece::default()], free: Vec::new(), revision: 0 }
    }
}

impl Pieces {
    /// Gives the new piece's number; `None` once those have run out.
    pub fn add(&mut self, feet: Vec<U16Vec2>) -> Option<u16> {
        let number = self.free.pop().or_else(|| u16::try_from(self.all.len()).ok())?;
        self.all.resize(self.all.len().max(usize::from(number) + 1), Piece::default());
        self.all[usize::from(number)] = Piece { feet: feet.into(), born: self.revision };
        Some(number)
    }

    pub fn remove(&mut self, number: u16) {
        self.all[usize::from(number)].feet = Arc::default();
        self.free.push(number);
    }
}

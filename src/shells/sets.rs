//! Disjoint sets of indices, by union-find with path halving.

#[derive(Clone)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    /// Each of `count` indices on its own.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The lowest index in the set that holds `index`.
    pub fn root(&mut self, mut index: u32) -> u32 {
        while self.0[index as usize] != index {
            self.0[index as usize] = self.0[self.0[index as usize] as usize];
            index = self.0[index as usize];
        }
        index
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}

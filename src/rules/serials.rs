//! Numbers that tell a unit, flare or cloud from every other that a game has had or will have.

#[derive(Default)]
pub(super) struct Serials(u64);

impl Serials {
    pub fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

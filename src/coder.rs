//! An adaptive binary arithmetic coder, in integers alone.

/// How likely the next bit of one context is to be set, learnt from those before.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    /// Out of 65,536.
    set: u16,
    /// Bits seen so far, up to the last index of `RATES`.
    seen: u16,
}

/// Shifts by which odds follow a new bit: fast at first, then steady.
const RATES: [u8; 64] = {
    let mut rates = [0; 64];
    let mut seen = 0;
    while seen < 64 {
        rates[seen] = (seen + 2).ilog2() as u8;
        seen += 1;
    }
    rates
};

impl Odds {
    pub const EVEN: Self = Self { set: 1 << 15, seen: 0 };

    #[inline(always)]
    fn learn(&mut self, bit: bool) {
        let rate = RATES[usize::from(self.seen & 63)];
        let goal = if bit { 65_535 - 16 } else { 80 };
        self.set = (i32::from(self.set) + ((goal - i32::from(self.set)) >> rate)) as u16;
        self.seen += u16::from(self.seen < 63);
    }
}

impl Default for Odds {
    fn default() -> Self {
        Self::EVEN
    }
}

/// The odds of the numbers below `N`, which is a power of two: each bit's, given those above it.
pub(crate) struct Tree<const N: usize>([Odds; N]);

impl<const N: usize> Default for Tree<N> {
    fn default() -> Self {
        Self([Odds::EVEN; N])
    }
}

impl<const N: usize> Tree<N> {
    /// Writes `value` and returns it, or returns the next one read.
    pub fn code(&mut self, coder: &mut impl Coder, value: usize) -> usize {
        let places = (0..N.ilog2()).rev();
        places.fold(1, |node, place| {
            node << 1 | usize::from(coder.bit(&mut self.0[node], value >> place & 1 == 1))
        }) - N
    }
}

/// Either end of the coder, so that one model serves both.
pub(crate) trait Coder {
    /// Writes `bit` and returns it, or returns the next bit read.
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool;
}

/// The values that the bytes still to come may spell.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last value that stands for a set bit.
    #[inline(always)]
    fn split(self, odds: Odds) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(odds.set)) >> 16) as u32
    }

    /// Keeps one side of `split`, and passes on each leading byte that this settles.
    #[inline(always)]
    fn narrow(&mut self, split: u32, bit: bool, mut settled: impl FnMut(u8)) {
        self.high = if bit { split } else { self.high };
        self.low = if bit { self.low } else { split.wrapping_add(1) };
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            *self = Self { low: self.low << 8, high: (self.high << 8) | 0xff };
        }
    }
}

pub(crate) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    /// Writes after `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { interval: Interval::WHOLE, bytes }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        self.interval.narrow(self.interval.split(*odds), bit, |byte| self.bytes.push(byte));
        odds.learn(bit);
        bit
    }
}

/// Reads zeros past the end, so that any input decodes to something.
pub(crate) struct Decoder<'a> {
    interval: Interval,
    value: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut bytes = bytes.iter();
        let value = u32::from_be_bytes(std::array::from_fn(|_| bytes.next().copied().unwrap_or(0)));
        Self { interval: Interval::WHOLE, value, bytes }
    }
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, _: bool) -> bool {
        let split = self.interval.split(*odds);
        let bit = self.value <= split;
        self.interval.narrow(split, bit, |_| {
            self.value = (self.value << 8) | u32::from(self.bytes.next().copied().unwrap_or(0));
        });
        odds.learn(bit);
        bit
    }
}

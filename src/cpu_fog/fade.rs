//! The blend of drawn fog from one update to the next. It touches only the chunks that differ.

use super::chunks::ChunkSet;
use super::image::Image;

/// The whole of a blend, as a weight.
const WHOLE: u16 = 256;

/// Times in seconds, as a fade needs them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Timing {
    pub now: f64,
    /// When the latest update began.
    pub updated: f64,
    /// How long a fade takes; 0 shows the latest update at once.
    pub length: f32,
}

pub(super) struct Fade {
    /// The fog that it starts from. Outside `fading`, that is the current fog.
    pub from: Image,
    fading: ChunkSet,
    start: f64,
    /// The blend as bytes, once that is asked for.
    shown: Option<Shown>,
}

struct Shown {
    image: Image,
    /// The weight that the fading chunks were mixed by, and other chunks that are out of date.
    weight: Option<u16>,
    stale: ChunkSet,
}

impl Fade {
    /// One that has ended.
    pub fn new(current: &Image) -> Self {
        Self { from: current.clone(), fading: ChunkSet::default(), start: 0.0, shown: None }
    }

    /// How far it has come at `time`, from 0 to 1.
    pub fn share(&self, time: f64, length: f32) -> f32 {
        if length > 0.0 && !self.fading.is_empty() {
            ((time - self.start) / f64::from(length)).clamp(0.0, 1.0) as f32
        } else {
            1.0
        }
    }

    fn weight(&self, time: f64, length: f32) -> u16 {
        (self.share(time, length) * f32::from(WHOLE)).round() as u16
    }

    /// Starts again from what it showed at the latest update, just before the chunks `changing` of
    /// `current` are redrawn. Gives the chunks in which `from` changed.
    pub fn restart(&mut self, current: &Image, changing: &ChunkSet, timing: Timing) -> ChunkSet {
        let (weight, moved) = (self.weight(timing.updated, timing.length), self.fading.clone());
        for chunk in moved.iter() {
            let mut differs = 0;
            for place in current.rows_of(chunk) {
                for (from, &to) in self.from.bytes[place.clone()].iter_mut().zip(&current.bytes[place]) {
                    // Rounding towards the target lets a fade that restarts often still end.
                    *from = mix(*from, to, weight, if to > *from { WHOLE - 1 } else { 0 });
                    differs |= *from ^ to;
                }
            }
            if differs == 0 {
                self.fading.remove(chunk);
            }
        }
        self.fading.merge(changing);
        self.start = timing.updated;
        if let Some(shown) = &mut self.shown {
            shown.stale.merge(&moved);
            shown.weight = None;
        }
        moved
    }

    /// The blend now.
    pub fn show(&mut self, current: &Image, timing: Timing) -> &[u8] {
        let weight = self.weight(timing.now, timing.length);
        let fresh = || Shown { image: current.clone(), weight: None, stale: ChunkSet::default() };
        let shown = self.shown.get_or_insert_with(fresh);
        if shown.weight.replace(weight) != Some(weight) {
            shown.stale.merge(&self.fading);
        }
        for place in std::mem::take(&mut shown.stale).iter().flat_map(|chunk| current.rows_of(chunk)) {
            let ends = self.from.bytes[place.clone()].iter().zip(&current.bytes[place.clone()]);
            for (byte, (&from, &to)) in shown.image.bytes[place].iter_mut().zip(ends) {
                *byte = mix(from, to, weight, WHOLE / 2);
            }
        }
        &shown.image.bytes
    }
}

#[inline(always)]
fn mix(from: u8, to: u8, weight: u16, rounding: u16) -> u8 {
    ((u16::from(from) * (WHOLE - weight) + u16::from(to) * weight + rounding) / WHOLE) as u8
}

//! Fog for a client, which is given sight and explored ground and has no level. It blurs them as the server does.

use super::blur::Content;
use super::chunks::{self, Area};
use super::fade::Timing;
use super::frame::FogFrame;
use super::gain::{Coverage, Gain};
use super::image::CHANNELS;
use super::picture::Picture;
use crate::sight::GridLayout;

#[derive(Default)]
pub(crate) struct Replica {
    /// Both are made when fog is first asked for.
    picture: Option<Picture>,
    gain: Option<Gain>,
    is_fresh: bool,
    revision: u64,
}

impl Replica {
    /// Takes in that the planes have changed.
    pub fn outdate(&mut self) {
        self.is_fresh = false;
    }

    /// Takes in that the texels or the blur have.
    pub fn start_over(&mut self) {
        *self = Self { revision: self.revision, ..Self::default() };
    }

    /// Brings the picture up to date, and gives it. `sigma` is the blur's total width in metres.
    pub fn draw(
        &mut self,
        planes: &[Vec<u8>; CHANNELS],
        (layout, coverage): (GridLayout, Option<&Coverage>),
        sigma: f32,
        timing: Timing,
    ) -> Drawn<'_> {
        self.revision += 1;
        let picture = self.picture.get_or_insert_with(|| {
            self.gain = coverage.filter(|_| sigma > 0.0).map(|coverage| Gain::new(coverage, layout, sigma));
            Picture::new(0, layout, sigma / layout.texel, self.revision)
        });
        if !std::mem::replace(&mut self.is_fresh, true) {
            for (channel, plane) in picture.channels.iter_mut().zip(planes) {
                for chunk in Area::of(layout).chunks().squares() {
                    channel.set(chunk, Content::Mixed(&mut chunks::chunk_of(plane, chunk, layout)));
                }
            }
            picture.redraw(self.revision, self.gain.as_ref(), timing);
        }
        Drawn { picture, timing }
    }
}

/// A picture that is up to date.
pub(crate) struct Drawn<'a> {
    picture: &'a mut Picture,
    timing: Timing,
}

impl<'a> Drawn<'a> {
    pub fn image(self) -> &'a [u8] {
        &self.picture.image.bytes
    }

    pub fn frame(self, since: u64) -> FogFrame<'a> {
        self.picture.frame(since, self.timing)
    }
}

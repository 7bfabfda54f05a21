//! The blurred fog of one set of teams, as the bytes of an RG8 texture.

use super::blur::Blurred;
use super::chunks::{Area, CHUNK, ChunkSet, PerChunk};
use super::fade::{Fade, Timing};
use super::frame::{FogFrame, TexelRect};
use super::gain::Gain;
use super::image::{CHANNELS, EXPLORED, Image, SIGHT};
use crate::sight::GridLayout;

pub(super) struct Picture {
    pub teams: u16,
    pub channels: [Blurred; CHANNELS],
    /// For each channel, the chunks that have changed before blur.
    pub stale: [ChunkSet; CHANNELS],
    pub image: Image,
    /// Kept from when a fade is first asked for.
    fade: Option<Fade>,
    /// The revision in which each chunk of the image or of the fade's start last changed, and the
    /// first and latest of all.
    revisions: PerChunk<u64>,
    first: u64,
    latest: u64,
}

impl Picture {
    /// `sigma` is in texels.
    pub fn new(teams: u16, layout: GridLayout, sigma: f32, revision: u64) -> Self {
        let texels = Area::of(layout);
        Self {
            teams,
            channels: [(); CHANNELS].map(|()| Blurred::new(layout, sigma)),
            stale: [(); CHANNELS].map(|()| ChunkSet::all(layout)),
            image: Image::new(texels),
            fade: None,
            revisions: PerChunk::new(texels),
            first: revision,
            latest: revision,
        }
    }

    pub fn has_fade(&self) -> bool {
        self.fade.is_some()
    }

    /// Blurs what was set in the channels, and draws it as `revision`.
    pub fn redraw(&mut self, revision: u64, gain: Option<&Gain>, timing: Timing) {
        let [mut sight, mut explored] = self.channels.each_mut().map(Blurred::blur);
        if let Some(gain) = gain {
            sight.keep(&gain.charted);
            explored.keep(&gain.charted);
        }
        let mut changed = sight.clone();
        changed.merge(&explored);
        if changed.is_empty() {
            return;
        }
        if let Some(fade) = &mut self.fade {
            changed.merge(&fade.restart(&self.image, &changed, timing));
        }
        sight.iter().for_each(|chunk| self.image.put::<SIGHT>(chunk, &self.channels[SIGHT], gain));
        explored.iter().for_each(|chunk| self.image.put::<EXPLORED>(chunk, &self.channels[EXPLORED], gain));
        changed.iter().for_each(|chunk| self.revisions[chunk] = revision);
        self.latest = revision;
    }

    pub fn faded(&mut self, timing: Timing) -> &[u8] {
        self.fade.get_or_insert_with(|| Fade::new(&self.image)).show(&self.image, timing)
    }

    /// `since` is the revision that the host has, which may be of other teams.
    pub fn frame(&mut self, since: u64, timing: Timing) -> FogFrame<'_> {
        let since = (since as u16 == self.teams).then_some(since >> u16::BITS);
        let (texels, mut chunks) = (self.image.texels, ChunkSet::default());
        match since.filter(|since| (self.first..=self.latest).contains(since)) {
            Some(since) if since == self.latest => {}
            Some(since) => texels
                .chunks()
                .squares()
                .filter(|&chunk| self.revisions[chunk] > since)
                .for_each(|chunk| chunks.insert(chunk)),
            None => chunks.add(texels.chunks()),
        }
        let rect = |Area { min, end }: Area| {
            let area = Area { min: min * CHUNK, end: end * CHUNK }.within(texels);
            TexelRect { x: area.min.x, y: area.min.y, width: area.size().x, height: area.size().y }
        };
        let fade = self.fade.get_or_insert_with(|| Fade::new(&self.image));
        FogFrame {
            current: &self.image.bytes,
            previous: &fade.from.bytes,
            blend: fade.share(timing.now, timing.length),
            revision: self.latest << u16::BITS | u64::from(self.teams),
            changed: chunks.areas().into_iter().map(rect).collect(),
        }
    }
}

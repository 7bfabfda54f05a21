//! The blurred fog of one set of teams, as the bytes of an RG8 texture.

use super::blur::Blurred;
use super::fade::{Fade, Timing};
use super::frame::{FogFrame, TexelRect};
use super::tiles::{Area, PerTile, TILE, TileSet};
use crate::sight::GridLayout;
use glam::UVec2;
use std::ops::Range;

/// Bytes in a texel: sight, then explored ground.
const CHANNELS: usize = 2;
pub(super) const SIGHT: usize = 0;
pub(super) const EXPLORED: usize = 1;

/// Two bytes a texel, row by row.
#[derive(Clone)]
pub(super) struct Image {
    texels: Area,
    pub bytes: Vec<u8>,
}

impl Image {
    /// Where each row of a tile lies in `bytes`.
    pub fn rows_of(&self, tile: UVec2) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = Area::of_tile(tile).within(self.texels).rows_in(self.texels.end.x);
        rows.map(|row| row.start * CHANNELS..row.end * CHANNELS)
    }

    /// Replaces one channel of a tile.
    #[inline(always)]
    fn put<const CHANNEL: usize>(&mut self, tile: UVec2, blurred: &Blurred) {
        let mut rows = self.rows_of(tile);
        blurred.read(tile, |values| {
            let row = self.bytes[rows.next().unwrap_or_default()].as_chunks_mut::<CHANNELS>().0;
            // Whole texels are written, so that this is done for many at once.
            for (texel, &value) in row.iter_mut().zip(values) {
                let other = u16::from_le_bytes(*texel) & 0xff00 >> (8 * CHANNEL);
                *texel = (other | u16::from(value) << (8 * CHANNEL)).to_le_bytes();
            }
        });
    }
}

pub(super) struct Picture {
    pub teams: u16,
    pub channels: [Blurred; CHANNELS],
    /// For each channel, the tiles that have changed before blur.
    pub stale: [TileSet; CHANNELS],
    pub image: Image,
    /// Kept from when a fade is first asked for.
    fade: Option<Fade>,
    /// The revision in which each tile of the image or of the fade's start last changed, and the
    /// first and latest of all.
    revisions: PerTile<u64>,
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
            stale: [(); CHANNELS].map(|()| TileSet::all(layout)),
            image: Image { texels, bytes: vec![0; texels.end.element_product() as usize * CHANNELS] },
            fade: None,
            revisions: PerTile::new(texels),
            first: revision,
            latest: revision,
        }
    }

    pub fn has_fade(&self) -> bool {
        self.fade.is_some()
    }

    /// Blurs what was set in the channels, and draws it as `revision`.
    pub fn redraw(&mut self, revision: u64, timing: Timing) {
        let [sight, explored] = self.channels.each_mut().map(Blurred::blur);
        let mut changed = sight.clone();
        changed.merge(&explored);
        if changed.is_empty() {
            return;
        }
        if let Some(fade) = &mut self.fade {
            changed.merge(&fade.restart(&self.image, &changed, timing));
        }
        sight.iter().for_each(|tile| self.image.put::<SIGHT>(tile, &self.channels[SIGHT]));
        explored.iter().for_each(|tile| self.image.put::<EXPLORED>(tile, &self.channels[EXPLORED]));
        changed.iter().for_each(|tile| self.revisions[tile] = revision);
        self.latest = revision;
    }

    pub fn faded(&mut self, timing: Timing) -> &[u8] {
        self.fade.get_or_insert_with(|| Fade::new(&self.image)).show(&self.image, timing)
    }

    /// `since` is the revision that the host has, if it is of these teams.
    pub fn frame(&mut self, since: Option<u64>, timing: Timing) -> FogFrame<'_> {
        let (texels, mut tiles) = (self.image.texels, TileSet::default());
        match since.filter(|since| (self.first..=self.latest).contains(since)) {
            Some(since) if since == self.latest => {}
            Some(since) => texels
                .tiles()
                .squares()
                .filter(|&tile| self.revisions[tile] > since)
                .for_each(|tile| tiles.insert(tile)),
            None => tiles.add(texels.tiles()),
        }
        let rect = |Area { min, end }: Area| {
            let area = Area { min: min * TILE, end: end * TILE }.within(texels);
            TexelRect { x: area.min.x, y: area.min.y, width: area.size().x, height: area.size().y }
        };
        let fade = self.fade.get_or_insert_with(|| Fade::new(&self.image));
        FogFrame {
            current: &self.image.bytes,
            previous: &fade.from.bytes,
            blend: fade.share(timing.now, timing.length),
            revision: self.latest << u16::BITS | u64::from(self.teams),
            changed: tiles.areas().into_iter().map(rect).collect(),
        }
    }
}

//! Makes up for the void beside a floor, which would dim its blurred fog: a normalised convolution.

use super::blur::{Blurred, Content};
use super::chunks::{self, Area, ChunkSet, PerChunk, SIDE};
use crate::Level;
use crate::atlas::{Atlas, Chart};
use crate::sight::GridLayout;
use glam::UVec2;
use serde::{Deserialize, Serialize};

/// A factor of 1.
const ONE: u32 = 256;
/// Texels beyond a floor that a shader's filter or outline reads.
const READ_BEYOND: u32 = 2;

/// Where an atlas has floors.
#[derive(Serialize, Deserialize)]
pub(crate) struct Coverage {
    /// 255 for each texel on a floor, and else 0.
    texels: Vec<u8>,
    /// The first texel and the end of the ground, and of each deck.
    charts: Vec<[UVec2; 2]>,
}

impl Coverage {
    pub fn new(atlas: &Atlas, level: &Level) -> Self {
        let decks = atlas.upper().flat_map(|(chart, layer)| {
            layer.decks.iter().map(move |deck| (chart, Area::under(chart.layout, deck.rect())))
        });
        let charts = decks.chain([(&atlas.charts[0], Area::of(atlas.sheet.ground))]);
        let charts = charts.map(|(Chart { corner, .. }, Area { min, end })| [corner + min, corner + end]);
        Self { texels: atlas.coverage(level), charts: charts.collect() }
    }

    /// Whether it can be of an atlas with this layout.
    pub fn fits(&self, layout: GridLayout) -> bool {
        let end = Area::of(layout).end;
        self.texels.len() == end.element_product() as usize
            && self.charts.as_flattened().iter().all(|corner| corner.cmple(end).all())
    }
}

/// What each texel of a blurred image is multiplied by.
pub(super) struct Gain {
    /// It is 1 in the chunks that have none.
    factors: PerChunk<Option<Box<[[u16; SIDE]; SIDE]>>>,
    /// The chunks that a shader may read. Nothing need be drawn where there is no floor.
    pub charted: ChunkSet,
}

impl Gain {
    /// `sigma` is in metres.
    pub fn new(coverage: &Coverage, layout: GridLayout, sigma: f32) -> Self {
        let (mut blurred, texels) = (Blurred::new(layout, sigma / layout.texel), Area::of(layout));
        for chunk in texels.chunks().squares() {
            blurred.set(chunk, Content::Mixed(&mut chunks::chunk_of(&coverage.texels, chunk, layout)));
        }
        blurred.blur();
        let mut factors = PerChunk::new(texels);
        for chunk in texels.chunks().squares() {
            let mut all = Box::new([[ONE as u16; SIDE]; SIDE]);
            let mut rows = all.iter_mut();
            blurred.read(chunk, |covered| {
                for (factor, &covered) in
                    rows.next().into_iter().flatten().zip(covered).filter(|(_, it)| **it > 0)
                {
                    *factor = (ONE * u32::from(u8::MAX)).div_ceil(covered.into()) as u16;
                }
            });
            factors[chunk] = (*all != [[ONE as u16; SIDE]; SIDE]).then_some(all);
        }
        let mut charted = ChunkSet::default();
        for &[min, end] in &coverage.charts {
            charted.add(Area { min, end }.grown(READ_BEYOND).within(texels).chunks());
        }
        Self { factors, charted }
    }

    /// As [`Blurred::read`], with the gain.
    #[inline]
    pub fn read(&self, blurred: &Blurred, chunk: UVec2, mut take: impl FnMut(&[u8])) {
        let Some(factors) = &self.factors[chunk] else { return blurred.read(chunk, take) };
        let mut rows = factors.iter();
        blurred.read(chunk, |values| {
            let (values, factors) = (&values[..SIDE], rows.next().unwrap_or(&factors[0]));
            take(&std::array::from_fn::<u8, SIDE, _>(|x| {
                (u32::from(values[x]) * u32::from(factors[x]) / ONE).min(u8::MAX.into()) as u8
            }));
        });
    }

    pub fn at(&self, texel: UVec2) -> f32 {
        let (factors, within) = (&self.factors[texel / chunks::CHUNK], texel % chunks::CHUNK);
        factors.as_ref().map_or(1.0, |it| f32::from(it[within.y as usize][within.x as usize]) / ONE as f32)
    }
}

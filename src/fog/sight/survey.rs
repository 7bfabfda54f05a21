//! What the level holds under each fog texel, worked out once: ground, rims and regions.

use super::charts::Layers;
use crate::atlas::Chart;
use crate::fog::canvas::{Canvas, WORD};
use crate::gpu::{Gpu, Image};
use crate::level::{Rect, upload::NONE};
use crate::sight::{GridLayout, Sight};
use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

const WORD_TEXELS: usize = (WORD.x * WORD.y) as usize;

/// One word's survey, as `load_survey` in `lookup.wgsl` reads it. The first three are sets of its texels.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Facts {
    ground: u32,
    /// Those with ground in a column that a barrier crosses, and those on a wall's rim.
    barrier_or_rim: u32,
    in_region: u32,
    region: u16,
    /// The least of its columns'.
    clearance: u8,
    layer: u8,
}

pub(super) struct Survey {
    pub words: Image,
    /// The height of each texel's ground, on the layers where that is stepped, as all upper ones are.
    pub grounds: Image,
}

/// One layer, as it is surveyed.
#[derive(Clone, Copy)]
struct Site<'a> {
    /// With that layer as the ground.
    sight: &'a Sight,
    /// Its chart's.
    layout: GridLayout,
    layer: u8,
    offset: f32,
}

impl Survey {
    /// `offset` is the obstacle offset.
    pub fn new(gpu: Gpu, canvas: &Canvas, layers: Layers, offset: f32) -> Self {
        let level = layers.ground.level();
        let has_steps = level.properties().is_stepped || level.has_storeys();
        let (grounds, usage) =
            (if has_steps { canvas.words() * WORD } else { UVec2::ONE }, TextureUsages::COPY_DST);
        let survey = Self {
            words: gpu.image("fog.survey.words", canvas.words().into(), TextureFormat::Rgba32Uint, usage),
            grounds: gpu.image("fog.survey.grounds", grounds.into(), TextureFormat::R32Float, usage),
        };
        survey.redo(gpu, canvas, layers, offset, level.bounds().rect());
        survey
    }

    /// Surveys the words that `rect` touches, on every layer.
    pub fn redo(&self, gpu: Gpu, canvas: &Canvas, layers: Layers, offset: f32, rect: Rect) {
        let is_touched = canvas.atlas.upper().map(|(_, layer)| layer.area().overlaps(rect));
        let charts = canvas.atlas.charts.iter().zip(0..).zip([true].into_iter().chain(is_touched));
        for ((&Chart { layout, corner }, layer), _) in charts.filter(|&(_, is_touched)| is_touched) {
            self.redo_chart(
                gpu,
                Site { sight: layers.sight(layer), layout, layer, offset },
                corner / WORD,
                rect,
            );
        }
    }

    /// `corner` is the chart's first word.
    fn redo_chart(&self, gpu: Gpu, site: Site, corner: UVec2, rect: Rect) {
        let GridLayout { width, height, origin, texel } = site.layout;
        let word_at =
            |point: Vec2| ((point - origin) / texel).as_uvec2().min(UVec2::new(width, height) - 1) / WORD;
        let first = word_at(rect.min);
        let size = word_at(rect.max) - first + 1;
        let (is_stepped, width) = (site.sight.level().properties().is_stepped, size.x * WORD.x);
        let mut grounds = vec![NONE; if is_stepped { (size * WORD).element_product() as usize } else { 0 }];
        let mut words = Vec::with_capacity(size.element_product() as usize);
        for word in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let mut heights = [NONE; WORD_TEXELS];
            words.push(survey_word(site, first + word, &mut heights));
            for (row, y) in heights.chunks(WORD.x as usize).zip(word.y * WORD.y..).filter(|_| is_stepped) {
                grounds[(y * width + word.x * WORD.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        gpu.write(&self.words, (corner + first).extend(0).into(), size.into(), &words);
        if is_stepped {
            gpu.write(
                &self.grounds,
                ((corner + first) * WORD).extend(0).into(),
                (size * WORD).into(),
                &grounds,
            );
        }
    }
}

/// Also sets the `heights` of the texels that have ground.
fn survey_word(site: Site, word: UVec2, heights: &mut [f32; WORD_TEXELS]) -> Facts {
    let (Site { sight, layout, layer, offset }, level) = (site, site.sight.level());
    let (columns, mut regions) = (level.columns(), [0_u16; WORD_TEXELS]);
    let mut facts = Facts { clearance: u8::MAX, layer, ..Facts::default() };
    for bit in 0..WORD_TEXELS {
        let texel = word * WORD + UVec2::new(bit as u32 % WORD.x, bit as u32 / WORD.x);
        if texel.x >= layout.width || texel.y >= layout.height {
            continue;
        }
        // The last row or column may have its centres past the level's edge.
        let point = layout.center(texel.x, texel.y).min(level.bounds().rect().max);
        let column = columns.index_at(point);
        let (region, clearance) = (columns.region[column], columns.clearance[column]);
        facts.clearance = facts.clearance.min(clearance);
        if let Some(height) = ground_at(sight, point, region) {
            facts.ground |= 1 << bit;
            facts.barrier_or_rim |= u32::from(clearance == 0) << bit;
            (heights[bit], regions[bit]) = (height, region);
        } else if layer == 0 {
            facts.barrier_or_rim |= u32::from(level.is_on_rim(point, offset)) << bit;
        }
    }
    // A word seldom holds more than two regions, so its first and its last are tried.
    let members =
        |region: u16| (0..WORD_TEXELS).map(|bit| u32::from(regions[bit] == region) << bit).sum::<u32>();
    let mut found = regions.into_iter().filter(|&region| region != 0);
    if let Some(region) =
        [found.next(), found.next_back()].into_iter().flatten().max_by_key(|&it| members(it).count_ones())
    {
        (facts.region, facts.in_region) = (region, members(region));
    }
    facts
}

/// The ground at `point`, in `region`. Stepped ground is slow to find, so in the open its rough height serves.
fn ground_at(sight: &Sight, point: Vec2, region: u16) -> Option<f32> {
    let level = sight.level();
    if !level.properties().is_stepped || region == 0 {
        return level.ground(point);
    }
    // The column's centre may lie lower, and a target must stay above the true ground.
    Some(level.rough_ground(point) + (level.columns().raster.size.x - sight.target_height()).max(0.0))
        .filter(|y| !y.is_nan())
}

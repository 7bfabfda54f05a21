//! What the level holds under each fog texel, worked out once: ground, rims and regions.

use crate::fog::FogInput;
use crate::fog::canvas::{Canvas, WORD};
use crate::gpu::{Gpu, Image};
use crate::level::{Rect, upload::NONE};
use crate::sight::Sight;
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
    clearance: u16,
}

pub(super) struct Survey {
    pub words: Image,
    /// The height of each texel's ground, on a level where that is stepped.
    pub grounds: Image,
}

impl Survey {
    pub fn new(gpu: Gpu, canvas: &Canvas, input: &FogInput) -> Self {
        let level = input.sight.level();
        let grounds = if level.properties().is_stepped { canvas.words() * WORD } else { UVec2::ONE };
        let usage = TextureUsages::COPY_DST;
        let survey = Self {
            words: gpu.image("fog.survey.words", canvas.words().into(), TextureFormat::Rgba32Uint, usage),
            grounds: gpu.image("fog.survey.grounds", grounds.into(), TextureFormat::R32Float, usage),
        };
        survey.redo(gpu, canvas, input, level.bounds().rect());
        survey
    }

    /// Surveys the words that `rect` touches.
    pub fn redo(&self, gpu: Gpu, canvas: &Canvas, input: &FogInput, rect: Rect) {
        let word_at = |point: Vec2| {
            (((point - canvas.layout.origin) / canvas.layout.texel).as_uvec2() / WORD).min(canvas.words() - 1)
        };
        let first = word_at(rect.min);
        let size = word_at(rect.max) - first + 1;
        let (is_stepped, width) = (input.sight.level().properties().is_stepped, size.x * WORD.x);
        let mut grounds = vec![NONE; if is_stepped { (size * WORD).element_product() as usize } else { 0 }];
        let mut words = Vec::with_capacity(size.element_product() as usize);
        for word in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let mut heights = [NONE; WORD_TEXELS];
            words.push(survey_word(canvas, input, first + word, &mut heights));
            for (row, y) in heights.chunks(WORD.x as usize).zip(word.y * WORD.y..).filter(|_| is_stepped) {
                grounds[(y * width + word.x * WORD.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        gpu.write(&self.words, first.extend(0).into(), size.into(), &words);
        if is_stepped {
            gpu.write(&self.grounds, (first * WORD).extend(0).into(), (size * WORD).into(), &grounds);
        }
    }
}

/// Also sets the `heights` of the texels that have ground.
fn survey_word(canvas: &Canvas, input: &FogInput, word: UVec2, heights: &mut [f32; WORD_TEXELS]) -> Facts {
    let (level, offset) = (input.sight.level(), input.settings.offset);
    let (columns, mut regions) = (level.columns(), [0_u16; WORD_TEXELS]);
    let mut facts = Facts { clearance: u8::MAX.into(), ..Facts::default() };
    for bit in 0..WORD_TEXELS {
        let texel = word * WORD + UVec2::new(bit as u32 % WORD.x, bit as u32 / WORD.x);
        if texel.cmpge(canvas.size()).any() {
            continue;
        }
        // The last row or column may have its centres past the level's edge.
        let point = canvas.layout.center(texel.x, texel.y).min(level.bounds().rect().max);
        let column = columns.index_at(point);
        let (region, clearance) = (columns.region[column], columns.clearance[column]);
        facts.clearance = facts.clearance.min(clearance.into());
        if let Some(height) = ground_at(input.sight, point, region) {
            facts.ground |= 1 << bit;
            facts.barrier_or_rim |= u32::from(clearance == 0) << bit;
            (heights[bit], regions[bit]) = (height, region);
        } else {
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
}

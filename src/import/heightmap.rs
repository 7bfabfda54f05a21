//! From decoded samples to terrain in metres, with walls from a mask.

use super::grid;
use super::image::Image;
use super::notes::{Notes, short};
use super::options::{LevelOptions, Size};
use super::raster::Raster;
use crate::level::{Heightfield, Walls};
use crate::{Error, Result};
use glam::{Vec2, Vec3Swizzles};

pub(super) fn terrain(
    image: Image,
    mask: Option<Image>,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<(Heightfield, Option<Walls>)> {
    let Raster { width, depth, .. } = image.raster;
    if width < 2 || depth < 2 {
        return Err(Error::invalid(format!(
            "a heightmap needs at least 2 × 2 samples, not {width} × {depth}"
        )));
    }
    let mut raster = image.raster.oriented(options);
    let gaps = Vec2::new(raster.width as f32, raster.depth as f32) - 1.0;
    let pixel =
        image.pixel.map(|pixel| if options.swaps_axes() { Vec2::new(pixel.y, pixel.x) } else { pixel });
    let size = extent(gaps, pixel, options, notes);
    let scale = height_scale(image.maximum, image.unit, size, options, notes);
    notes.dimensions = Some((Size { x: size.x, z: Some(size.y) }, scale));

    let no_data = options.no_data.or(image.no_data);
    let (maximum, origin) = (image.maximum.unwrap_or(1.0), options.origin.0);
    let base = origin.y + if options.height_scale.is_none() { image.datum } else { 0.0 };
    let mut missing = 0;
    for value in &mut raster.values {
        // GIS tools mark holes with the largest float, often without declaring it.
        if value.is_nan() || value.abs() > 1.0e30 || Some(*value) == no_data {
            missing += 1;
            *value = f32::NAN;
        } else {
            *value = *value / maximum * scale + base;
        }
    }
    if missing == raster.values.len() {
        return Err(Error::invalid("every sample is no-data, so there is no ground"));
    }
    if missing > 0 {
        notes.tell(Some("noData"), format!("{missing} samples are no-data and have no ground."));
    }
    let spacing = size / gaps;
    judge_relief(&raster, spacing, notes);
    if image.maximum.is_none() && no_data.is_none() && scale > 0.0 {
        suspect_holes(&raster.values, |height| (height - base) / scale, notes);
    }

    let terrain =
        Heightfield::new(raster.width as _, raster.depth as _, raster.values, origin.xz(), spacing)?;
    let Some(mask) = mask else { return Ok((terrain, None)) };
    let walls = grid::mask_walls(mask, options, notes)?.oriented(options);
    let tile = size / Vec2::new(walls.width as f32, walls.depth as f32);
    Ok((terrain, Some(Walls::new(walls.width as _, walls.depth as _, walls.values, origin, tile)?)))
}

fn extent(gaps: Vec2, pixel: Option<Vec2>, options: &LevelOptions, notes: &mut Notes) -> Vec2 {
    let natural = gaps * pixel.unwrap_or(Vec2::ONE);
    if let Some(size) = options.size {
        let aspect = f64::from(natural.y) / f64::from(natural.x);
        return Vec2::new(size.x, size.z.unwrap_or((f64::from(size.x) * aspect) as f32));
    }
    let source = match pixel {
        Some(pixel) => format!("the file's {} × {} m a sample", short(pixel.x), short(pixel.y)),
        None => "1 m a sample".into(),
    };
    notes.assume("size", format!("a size of {} × {} m, from {source}", short(natural.x), short(natural.y)));
    natural
}

fn height_scale(
    maximum: Option<f32>,
    unit: Option<f32>,
    size: Vec2,
    options: &LevelOptions,
    notes: &mut Notes,
) -> f32 {
    options.height_scale.unwrap_or_else(|| match (maximum, unit) {
        (_, Some(unit)) if unit != 1.0 => {
            notes.assume(
                "heightScale",
                format!("that a step of the samples is {} m, as the file says", short(unit)),
            );
            maximum.unwrap_or(1.0) * unit
        }
        (None, _) | (_, Some(_)) => {
            notes.assume("heightScale", "that the samples are metres");
            maximum.unwrap_or(1.0)
        }
        (Some(maximum), None) => {
            let scale = size.max_element() / 10.0;
            let what =
                format!("that a sample of {maximum} is {} m high, a tenth of the longer side", short(scale));
            notes.assume("heightScale", what);
            scale
        }
    })
}

/// Warns of a terrain that hides nothing, or that is mostly cliff.
fn judge_relief(raster: &Raster, spacing: Vec2, notes: &mut Notes) {
    let Raster { width, depth, values } = raster;
    let (low, high) = values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let side = (spacing * Vec2::new(*width as f32 - 1.0, *depth as f32 - 1.0)).max_element();
    let (relief, side_text) = (short(high - low), short(side));
    if high - low < (side / 100.0).min(2.0) {
        let text = format!(
            "The terrain is implausibly flat: it rises {relief} m in {side_text} m. Set --height-scale and --size."
        );
        notes.warn(Some("heightScale"), text);
        return;
    }
    let (mut steep, mut all) = (0, 0);
    for row in (0..depth - 1).step_by(depth.div_ceil(128)) {
        for at in (row * width..(row + 1) * width - 1).step_by(width.div_ceil(128)) {
            let slope = (Vec2::new(values[at + 1], values[at + width]) - values[at]) / spacing;
            all += usize::from(slope.is_finite());
            steep += usize::from(slope.length_squared() > 3.0);
        }
    }
    if steep * 2 > all || high - low > 2.0 * side {
        let text = format!(
            "The terrain is implausibly steep: it rises {relief} m in {side_text} m, and {}% of it is steeper \
             than 60°. Check --height-scale and --size.",
            steep * 100 / all.max(1)
        );
        notes.warn(Some("heightScale"), text);
    }
}

/// Warns where some samples share a lowest value far below all others: an undeclared no-data value.
fn suspect_holes(heights: &[f32], sample: impl Fn(f32) -> f32, notes: &mut Notes) {
    let low = heights.iter().copied().fold(f32::MAX, f32::min);
    let others = || heights.iter().copied().filter(|&height| height > low);
    let (next, high) = others().fold((f32::MAX, f32::MIN), |(next, high), v| (next.min(v), high.max(v)));
    let count = heights.iter().filter(|&&height| height == low).count();
    if next < high && next - low > (high - next) / 4.0 && count * 4 < heights.len() {
        let value = short(sample(low));
        let text = format!(
            "{count} samples are {value}, far below all others. If they are holes, use --no-data {value}."
        );
        notes.warn(Some("noData"), text).cured_by(sample(low));
    }
}

//! Headerless heightmaps. What the options leave open is inferred from terrain being smooth.

use super::image::Image;
use super::notes::Notes;
use super::options::{ByteOrder, LevelOptions, RawBits};
use super::raster::{Raster, check_image};
use crate::{Error, Result, limits};

/// Samples that inference looks at: several rows of the widest image.
const WINDOW: usize = 1 << 17;

fn square_side(count: u64) -> Option<u64> {
    Some(count.isqrt()).filter(|side| side * side == count)
}

/// Bytes in a sample, as far as the options, the extension and the length tell.
fn declared_bytes(extension: &str, length: u64, options: &LevelOptions) -> Result<Option<usize>> {
    Ok(match (options.raw_bits, extension) {
        (RawBits::U8, _) | (RawBits::Auto, "r8") => Some(1),
        (RawBits::U16, _) | (RawBits::Auto, "r16") => Some(2),
        (RawBits::F32, _) | (RawBits::Auto, "r32" | "f32") => Some(4),
        _ => match declared_size(options)? {
            Some((width, depth)) => {
                let count = width * depth.unwrap_or(width);
                [1, 2, 4].into_iter().find(|&bytes| count * bytes as u64 == length).or(depth.map(|_| 2))
            }
            None => square_side(length * 2).map(|_| 2),
        },
    })
}

fn declared_size(options: &LevelOptions) -> Result<Option<(u64, Option<u64>)>> {
    let Some(size) = options.raw_size else { return Ok(None) };
    if size.x.fract() != 0.0 || size.z.is_some_and(|z| z.fract() != 0.0) {
        return Err(Error::option("rawSize", "expected whole numbers of samples, such as 513 or 1025x513"));
    }
    check_image(size.x as u64, size.z.unwrap_or(1.0) as u64)?;
    Ok(Some((size.x as u64, size.z.map(|z| z as u64))))
}

/// Refuses a file that is over the limit by its length alone.
pub(super) fn screen(extension: &str, length: u64, options: &LevelOptions) -> Result<()> {
    let count = length / declared_bytes(extension, length, options)?.unwrap_or(4) as u64;
    limits::check("samples", count, limits::IMAGE_SIDE * limits::IMAGE_SIDE)
}

pub(super) fn read(
    extension: &str,
    bytes: &[u8],
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Image> {
    let length = bytes.len() as u64;
    screen(extension, length, options)?;
    let start = (bytes.len() / 2).saturating_sub(WINDOW * 2) & !3;
    let window = &bytes[start..bytes.len().min(start + WINDOW * 4)];
    let size =
        declared_bytes(extension, length, options)?.unwrap_or_else(|| infer_bytes(window, bytes.len()));
    if options.raw_bits == RawBits::Auto && extension == "raw" {
        notes.assume("rawBits", format!("{}-bit samples", size * 8));
    }
    if !bytes.len().is_multiple_of(size) {
        return Err(Error::invalid(format!(
            "{length} bytes are not a whole number of {}-bit samples: the file is cut short, or needs --raw-bits",
            size * 8
        )));
    }
    let big = match options.byte_order {
        ByteOrder::Auto if size > 1 => {
            let big = match size {
                4 => wild_floats(bytes, f32::from_be_bytes) < wild_floats(bytes, f32::from_le_bytes),
                _ => roughness(&samples(window, size, true)) < 0.9 * roughness(&samples(window, size, false)),
            };
            notes.assume("byteOrder", if big { "big-endian samples" } else { "little-endian samples" });
            big
        }
        order => order == ByteOrder::Big,
    };

    let count = length / size as u64;
    let (width, depth) = match declared_size(options)? {
        Some((width, depth)) => (width, depth.unwrap_or(count / width)),
        None => {
            let width = infer_width(&samples(window, size, big), count, options, notes).ok_or_else(|| {
                Error::invalid(format!(
                    "{count} samples of {} bits make no square, and no rows show in them: the file is cut short, \
                     or needs --raw-size WIDTHxHEIGHT",
                    size * 8
                ))
            })?;
            notes.assume("rawSize", format!("{width} × {} samples", count / width));
            (width, count / width)
        }
    };
    if width * depth != count {
        let reason =
            format!("{width} × {depth} samples of {} bits are not the file's {length} bytes", size * 8);
        return Err(Error::option("rawSize", reason));
    }
    check_image(width, depth)?;
    let raster = Raster { width: width as usize, depth: depth as usize, values: samples(bytes, size, big) };
    Ok(Image::new(raster, (size < 4).then(|| ((1 << (8 * size)) - 1) as f32)))
}

fn samples(bytes: &[u8], size: usize, big: bool) -> Vec<f32> {
    match (size, big) {
        (1, _) => bytes.iter().map(|&v| v.into()).collect(),
        (2, false) => bytes.as_chunks().0.iter().map(|&v| u16::from_le_bytes(v).into()).collect(),
        (2, true) => bytes.as_chunks().0.iter().map(|&v| u16::from_be_bytes(v).into()).collect(),
        (_, false) => bytes.as_chunks().0.iter().map(|&v| f32::from_le_bytes(v)).collect(),
        (_, true) => bytes.as_chunks().0.iter().map(|&v| f32::from_be_bytes(v)).collect(),
    }
}

/// Counts the floats that are no heights, or that leap by orders of magnitude from the one before.
///
/// In the wrong byte order the lowest digits become the exponent, which is then noise or zero. Sea, at 0,
/// reads the same either way and may fill most of a file, so all of it is looked at.
fn wild_floats(bytes: &[u8], decode: fn([u8; 4]) -> f32) -> usize {
    const HEIGHTS: std::ops::Range<f32> = 1.0e-30..1.0e7;
    const LEAP: f32 = 1.0e4;
    let sizes = bytes.as_chunks().0.iter().map(|&sample| decode(sample).abs());
    // NaN and the largest floats mark holes.
    let sizes = sizes.filter(|&size| size > 0.0 && size < 1.0e38);
    let mut before = 1.0_f32;
    sizes
        .filter(|&size| {
            let before = std::mem::replace(&mut before, size);
            !HEIGHTS.contains(&size) || size.max(before) > LEAP * size.min(before)
        })
        .count()
}

/// The steps between neighbours as a share of the whole range; infinite for floats that are no heights.
fn roughness(values: &[f32]) -> f64 {
    let absurd = values.iter().filter(|v| **v != 0.0 && !(1.0e-12..1.0e7).contains(&v.abs())).count();
    if absurd * 4 > values.len() {
        return f64::INFINITY;
    }
    let sane = || values.iter().map(|&v| f64::from(v)).filter(|v| v.abs() < 1.0e7);
    let (low, high) = sane().fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
    sane().zip(sane().skip(1)).map(|(a, b)| (a - b).abs()).sum::<f64>() / (high - low).max(1.0e-30)
}

/// Bytes resemble those one whole sample away more than they resemble nearer ones.
fn infer_bytes(window: &[u8], length: usize) -> usize {
    let difference = |lag: usize| -> u64 {
        window.iter().zip(window.iter().skip(lag)).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
    };
    let (one, two, four) = (difference(1), difference(2), difference(4));
    let floats = [false, true].into_iter().any(|big| roughness(&samples(window, 4, big)).is_finite());
    // Eight-bit heights widened to 16 bits repeat each byte.
    let doubled = one > 0 && window.as_chunks().0.iter().all(|[a, b]| a == b);
    if length.is_multiple_of(4) && four < two && floats {
        4
    } else if length.is_multiple_of(2) && (two < one || doubled)
        || square_side(length as u64).is_none() && one >= two
    {
        2
    } else {
        1
    }
}

/// The steps between neighbouring samples, which repeat from one row to the next.
struct Slopes(Vec<f32>);

impl Slopes {
    fn new(window: &[f32]) -> Self {
        let slopes = window.windows(2).take(WINDOW).map(|pair| pair[1] - pair[0]);
        Self(slopes.map(|slope| if slope.abs() < 1.0e7 { slope } else { 0.0 }).collect())
    }

    /// The mean squared difference between slopes `lag` samples apart.
    fn mismatch(&self, lag: u64) -> f64 {
        let pairs = self.0.iter().zip(self.0.get(lag as usize..).unwrap_or_default());
        let count = pairs.len() as f64;
        pairs.map(|(a, b)| f64::from((a - b) * (a - b))).sum::<f64>() / count
    }

    /// Whether they repeat better at `lag` than at one sample more or less, by the factor `margin`.
    fn repeat_at(&self, lag: u64, margin: f64) -> bool {
        let at = self.mismatch(lag);
        at < margin * self.mismatch(lag - 1) && at < margin * self.mismatch(lag + 1)
    }
}

/// The length of the rows that the samples show, or else the side of the square that they make.
fn infer_width(window: &[f32], count: u64, options: &LevelOptions, notes: &mut Notes) -> Option<u64> {
    let slopes = Slopes::new(window);
    let is_plausible = |width: &u64| {
        count.is_multiple_of(*width) && (count / width).max(*width) <= 32 * (count / width).min(*width)
    };
    let widths = (2..=limits::IMAGE_SIDE.min(count / 2)).filter(is_plausible);
    let mut ranked: Vec<(u64, f64)> = widths.clone().map(|width| (width, slopes.mismatch(width))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let square = square_side(count).filter(|&side| side > 1);
    let to_beat = square.map_or(f64::INFINITY, |side| 0.5 * slopes.mismatch(side));
    // Rounding to 8 bits blurs the rows of smooth ground, so a clear winner needs less of a margin.
    let is_clear = |at: f64| ranked.get(1).is_none_or(|second| at < 0.9 * second.1) && window.len() > 4096;
    let shows_rows = |&&(width, at): &&(u64, f64)| {
        at < to_beat && slopes.repeat_at(width, if is_clear(at) { 0.97 } else { 0.8 })
    };
    if let Some(&(width, _)) = ranked.iter().find(shows_rows) {
        return Some(width);
    }
    if let Some(side) = square.filter(|&side| !slopes.repeat_at(side, 1.0)) {
        let mut usual =
            (4..15).flat_map(|power| [1 << power, (1 << power) + 1]).filter(|&width| width > side);
        if let Some(width) =
            usual.find(|&width| slopes.mismatch(width) < to_beat / 4.0 && slopes.repeat_at(width, 0.5))
        {
            let text = format!(
                "The rows look {width} samples long, not {side}: the file may be cut short. --raw-size states its size."
            );
            notes.warn(Some("rawSize"), text);
        }
    }
    // Featureless ground shows no rows, but the size asked for has its aspect.
    square.or_else(|| {
        let size = options.size?;
        let aspect = if options.swaps_axes() { size.z? / size.x } else { size.x / size.z? };
        widths
            .clone()
            .find(|&width| ((width - 1) as f32 / (count / width - 1) as f32 / aspect - 1.0).abs() < 0.02)
    })
}

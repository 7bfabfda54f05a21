//! The CPU's twin of the blur pass: a true, centred Gaussian, with the edge texels repeated beyond.

use glam::Vec2;

/// Widths, in texels, above which the blur runs on a smaller copy.
const WIDEST: f32 = 6.0;

/// Blurs rows of `width` bytes. Passes of a Gaussian add up to one wider pass, so `sigma` is the
/// total width, in texels.
pub(super) fn gaussian(bytes: &[u8], width: usize, sigma: f32) -> Vec<u8> {
    if sigma < 0.01 || bytes.is_empty() {
        return bytes.to_vec();
    }
    if sigma <= WIDEST {
        return separable(bytes, width, &kernel(sigma));
    }
    let factor = (2.0 * sigma / WIDEST) as usize;
    let (small, small_width) = shrink(bytes, width, factor);
    // Averaging blocks and interpolating back blur too: by 1/12 and 1/6 of a small texel squared.
    let scale = 1.0 / factor as f32;
    let small = separable(&small, small_width, &kernel((sigma * sigma * scale * scale - 0.25).sqrt()));
    let mut blurred = Vec::with_capacity(bytes.len());
    for y in 0..bytes.len() / width {
        let at = |x: usize| (Vec2::new(x as f32, y as f32) + 0.5) * scale + 1.0;
        blurred.extend((0..width).map(|x| (sample(&small, small_width, at(x)) + 0.5) as u8));
    }
    blurred
}

/// The value at `at`, in texels from the corner, blended between the four texels around it.
pub(super) fn sample(bytes: &[u8], width: usize, at: Vec2) -> f32 {
    let last = Vec2::new((width - 1) as f32, (bytes.len() / width - 1) as f32);
    let at = (at - 0.5).max(Vec2::ZERO).min(last);
    let (low, high) = (at.as_uvec2(), (at + 1.0).min(last).as_uvec2());
    let part = at - low.as_vec2();
    let row = |y: u32| {
        let [left, right] = [low.x, high.x].map(|x| f32::from(bytes[y as usize * width + x as usize]));
        left + (right - left) * part.x
    };
    row(low.y) + (row(high.y) - row(low.y)) * part.y
}

/// Weights that add up to 1, with the centre in the middle.
fn kernel(sigma: f32) -> Vec<f32> {
    // Sampling the curve makes a narrow kernel too narrow; three taps can have the exact variance.
    if sigma < 0.55 {
        let side = sigma * sigma / 2.0;
        return vec![side, 1.0 - 2.0 * side, side];
    }
    let reach = (3.0 * sigma).ceil() as i32;
    let curve = (-reach..=reach).map(|x| libm::expf(-((x * x) as f32) / (2.0 * sigma * sigma)));
    let total: f32 = curve.clone().sum();
    curve.map(|weight| weight / total).collect()
}

/// Averages blocks of `factor` texels a side, with a border one block wide that repeats the edge.
fn shrink(bytes: &[u8], width: usize, factor: usize) -> (Vec<u8>, usize) {
    let blocks = |count: usize| {
        let texels = move |block: usize| {
            (block * factor..(block + 1) * factor).map(move |at| at.saturating_sub(factor).min(count - 1))
        };
        (0..count.div_ceil(factor) + 2).map(texels)
    };
    let area = (factor * factor) as u64;
    let mut small = Vec::new();
    for rows in blocks(bytes.len() / width) {
        let mut sums = vec![0; width];
        for y in rows {
            sums.iter_mut().zip(&bytes[y * width..]).for_each(|(sum, &byte)| *sum += u32::from(byte));
        }
        let total =
            |columns: &mut dyn Iterator<Item = usize>| columns.map(|x| u64::from(sums[x])).sum::<u64>();
        small.extend(blocks(width).map(|mut columns| ((total(&mut columns) + area / 2) / area) as u8));
    }
    (small, width.div_ceil(factor) + 2)
}

/// Blurs down, then across, a row at a time, skipping the columns that are dark all around it.
fn separable(bytes: &[u8], width: usize, kernel: &[f32]) -> Vec<u8> {
    let (reach, height) = (kernel.len() / 2, bytes.len() / width);
    let lit: Vec<_> = bytes
        .chunks(width)
        .map(|row| {
            Some((row.iter().position(|&byte| byte > 0)?, row.iter().rposition(|&byte| byte > 0)? + 1))
        })
        .collect();
    let mut blurred = vec![0; bytes.len()];
    let (mut padded, mut sums) = (vec![0.0; width + 2 * reach], vec![0.0; width]);
    for (y, out) in blurred.chunks_mut(width).enumerate() {
        let rows = (y..y + kernel.len()).map(|row| row.saturating_sub(reach).min(height - 1));
        let span = rows.clone().filter_map(|row| lit[row]).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((first, end)) = span else { continue };
        padded.fill(0.0);
        for (row, weight) in rows.zip(kernel) {
            let taps = &bytes[row * width + first..row * width + end];
            padded[reach + first..]
                .iter_mut()
                .zip(taps)
                .for_each(|(sum, &tap)| *sum += f32::from(tap) * weight);
        }
        let (left, right) = (padded[reach], padded[reach + width - 1]);
        padded[..reach].fill(left);
        padded[reach + width..].fill(right);

        let columns = first.saturating_sub(reach)..(end + reach).min(width);
        let sums = &mut sums[columns.clone()];
        sums.fill(0.5);
        for (tap, weight) in kernel.iter().enumerate() {
            sums.iter_mut().zip(&padded[columns.start + tap..]).for_each(|(sum, tap)| *sum += tap * weight);
        }
        out[columns].iter_mut().zip(sums).for_each(|(byte, sum)| *byte = *sum as u8);
    }
    blurred
}

//! What a raster of barriers divides: connected regions, and the distance to the nearest barrier.

/// Gives each area that edges of open columns join the next of `numbers`. Barriers get 0, as does any area
/// after the numbers run out, which only makes sight into it be traced.
pub(super) fn label<T: Copy + Default>(
    barrier: &[bool],
    width: usize,
    mut numbers: impl Iterator<Item = T>,
) -> Vec<T> {
    let mut region = vec![T::default(); barrier.len()];
    let mut open: Vec<bool> = barrier.iter().map(|&barrier| !barrier).collect();
    let mut seeds = Vec::new();
    for start in 0..open.len() {
        if !open[start] {
            continue;
        }
        let Some(number) = numbers.next() else { break };
        seeds.push(start);
        while let Some(seed) = seeds.pop() {
            if !open[seed] {
                continue;
            }
            let row = seed - seed % width;
            let first = (row..seed).rfind(|&index| !open[index]).map_or(row, |index| index + 1);
            let end = (seed..row + width).find(|&index| !open[index]).unwrap_or(row + width);
            open[first..end].fill(false);
            region[first..end].fill(number);
            for beside in [first.checked_sub(width), Some(first + width).filter(|&at| at < open.len())] {
                let Some(beside) = beside else { continue };
                let run = beside..beside + (end - first);
                seeds.extend(run.filter(|&index| open[index] && (index == beside || !open[index - 1])));
            }
        }
    }
    region
}

/// The chessboard distance from each column to the nearest barrier, up to 255.
pub(crate) fn clearance(barrier: &[bool], width: usize) -> Vec<u8> {
    let mut distance: Vec<u8> = barrier.iter().map(|&barrier| if barrier { 0 } else { u8::MAX }).collect();
    spread(&mut distance, width);
    distance
}

/// Lowers each of a raster's distances until it is at most one more than any of its eight neighbours.
pub(super) fn spread(distance: &mut [u8], width: usize) {
    // Reversing the raster turns the forward pass into the backward one.
    for _ in 0..2 {
        let mut above = vec![u8::MAX; width + 2];
        for row in distance.chunks_mut(width) {
            for (((value, a), b), c) in row.iter_mut().zip(&above).zip(&above[1..]).zip(&above[2..]) {
                *value = (*value).min(a.min(b).min(c).saturating_add(1));
            }
            let mut left = u32::from(u8::MAX);
            for value in row.iter_mut() {
                left = (left + 1).min((*value).into());
                *value = left as u8;
            }
            above[1..=width].copy_from_slice(row);
        }
        distance.reverse();
    }
}

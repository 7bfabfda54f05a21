//! What a raster of barriers divides: connected regions, and the distance to the nearest barrier.

/// Numbers the areas that edges of open columns join, from 1. Barriers get 0, as does any area
/// after the numbers run out, which only makes sight into it be traced.
pub(super) fn label(barrier: &[bool], width: usize) -> Vec<u16> {
    let mut region = vec![0_u16; barrier.len()];
    let mut open: Vec<bool> = barrier.iter().map(|&barrier| !barrier).collect();
    let mut numbers = 1..=u16::MAX;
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
    // Reversing the raster turns the forward pass into the backward one.
    for _ in 0..2 {
        let mut above = vec![u8::MAX; width + 2];
        for row in distance.chunks_mut(width) {
            let mut left = u8::MAX;
            for (value, near) in row.iter_mut().zip(above.windows(3)) {
                left = (*value).min(left.min(near[0]).min(near[1]).min(near[2]).saturating_add(1));
                *value = left;
            }
            above[1..=width].copy_from_slice(row);
        }
        distance.reverse();
    }
    distance
}

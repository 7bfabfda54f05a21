//! Codes fog by how it differs from a prediction. Sight is predicted to stay, and explored ground to fade evenly and
//! take in what is seen. As in JBIG2's refinement coding, a texel's odds follow its neighbours in both images, so an edge
//! that has moved costs a fraction of a bit for each texel along it.

use crate::coder::{Coder, Odds, Tree};

/// Texels of a row that one flag passes over.
const RUN: usize = 8;
/// The neighbours that pick a texel's odds.
const NEIGHBOURS: usize = 9;

/// How far explored ground has faded from one plane to the next. What was seen again in between has faded less.
pub(super) fn fading(before: &[u8], now: &[u8]) -> u8 {
    before.iter().zip(now).fold(0, |most, (before, &now)| most.max(before.saturating_sub(now)))
}

/// Turns `planes`, which are sight and explored ground in rows of `width`, into the next: those in `now` when writing.
pub(super) fn code(
    coder: &mut impl Coder,
    [sight, explored]: &mut [Vec<u8>; 2],
    now: Option<&[Vec<u8>; 2]>,
    width: usize,
    fading: u8,
) {
    Model::new().code_plane(coder, sight, now.map(|[sight, _]| &sight[..]), width);
    explored.iter_mut().zip(&*sight).for_each(|(byte, &seen)| *byte = byte.saturating_sub(fading).max(seen));
    Model::new().code_plane(coder, explored, now.map(|[_, explored]| &explored[..]), width);
}

struct Model {
    /// Whether a row differs, by whether the one above did.
    rows: [Odds; 2],
    /// Whether a run does, by the runs to its left and above it, and by whether an edge crosses it.
    runs: [Odds; 8],
    texels: [Odds; 1 << NEIGHBOURS],
    /// Whether a texel that differs went from dark to wholly lit, or from lit to dark. With regrowth it has other values.
    flips: Odds,
    values: Tree<256>,
}

/// A row as it is coded. The one above it is done, and the one below is still the prediction.
struct Row<'a> {
    above: &'a [u8],
    texels: &'a mut [u8],
    below: &'a [u8],
    /// For each column, whether its last coded texel differed: this row's on the left, and that above from here on.
    differed: &'a mut [bool],
}

impl Model {
    fn new() -> Self {
        let (rows, runs, flips, values) = Default::default();
        Self { rows, runs, texels: [Odds::EVEN; 1 << NEIGHBOURS], flips, values }
    }

    fn code_plane(&mut self, coder: &mut impl Coder, plane: &mut [u8], now: Option<&[u8]>, width: usize) {
        let (outside, mut differed, mut row_differed) = (vec![0; width], vec![false; width], false);
        for start in (0..plane.len()).step_by(width) {
            let (done, rest) = plane.split_at_mut(start);
            let (texels, rest) = rest.split_at_mut(width);
            let goal = now.map(|now| &now[start..start + width]);
            let differs = goal.is_some_and(|goal| goal != texels);
            row_differed = coder.bit(&mut self.rows[usize::from(row_differed)], differs);
            if !row_differed {
                differed.fill(false);
                continue;
            }
            let above = start.checked_sub(width).map_or(&outside[..], |start| &done[start..]);
            let below = rest.get(..width).unwrap_or(&outside);
            self.code_row(coder, Row { above, texels, below, differed: &mut differed }, goal);
        }
    }

    fn code_row(&mut self, coder: &mut impl Coder, mut row: Row, goal: Option<&[u8]>) {
        let (width, mut run_differed) = (row.texels.len(), false);
        for run in (0..width).step_by(RUN).map(|x| x..width.min(x + RUN)) {
            let texels = &row.texels[run.clone()];
            let has_edge = texels != &row.above[run.clone()] || texels.first() != texels.last();
            let context = bits([run_differed, row.differed[run.clone()].contains(&true), has_edge]);
            let differs = goal.is_some_and(|goal| &goal[run.clone()] != texels);
            run_differed = coder.bit(&mut self.runs[context], differs);
            if run_differed {
                run.for_each(|x| self.code_texel(coder, &mut row, x, goal.map_or(0, |goal| goal[x])));
            } else {
                row.differed[run].fill(false);
            }
        }
    }

    #[inline]
    fn code_texel(&mut self, coder: &mut impl Coder, row: &mut Row, x: usize, goal: u8) {
        let (left, right, predicted) =
            (x.saturating_sub(1), (x + 1).min(row.texels.len() - 1), row.texels[x]);
        let is_lit = |value: u8| value > 0;
        let context = bits::<NEIGHBOURS>([
            is_lit(row.above[left]),
            is_lit(row.above[x]),
            is_lit(row.above[right]),
            is_lit(row.texels[left]),
            is_lit(predicted),
            is_lit(row.texels[right]),
            is_lit(row.below[x]),
            row.differed[left],
            row.differed[x],
        ]);
        row.differed[x] = coder.bit(&mut self.texels[context], goal != predicted);
        if row.differed[x] {
            let flipped = if is_lit(predicted) { 0 } else { u8::MAX };
            let flips = coder.bit(&mut self.flips, goal == flipped);
            row.texels[x] = if flips { flipped } else { self.values.code(coder, goal.into()) as u8 };
        }
    }
}

#[inline]
fn bits<const N: usize>(flags: [bool; N]) -> usize {
    flags.into_iter().fold(0, |bits, flag| bits << 1 | usize::from(flag))
}

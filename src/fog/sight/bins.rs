//! Which viewers can reach which part of the fog.

use super::viewers::Sighted;
use crate::atlas::ALIGN;
use crate::fog::canvas::{BLOCK, Canvas};
use glam::{UVec2, Vec2};

/// Entries that all lists hold together before bins are made larger. No list has a cap.
const ENTRIES: f32 = 3.0e6;
/// Bins across a typical viewer's disc. Finer ones would cost more to fill than they save.
const BINS_ACROSS_DISC: f32 = 7.0;
/// The least share of its disc that a cone counts as, since even a line touches a row of bins.
const MIN_SHARE_OF_DISC: f32 = 1.0 / 16.0;
/// A list is ordered by rings around its bin: viewers within it, beside it, two bins off, and the
/// rest. These are the rings' squared radii, in bins.
const RINGS: [f32; 3] = [0.3, 1.2, 4.0];
/// Each ring for the dirty viewers, and then each for the others.
const CLASSES: usize = 2 * (RINGS.len() + 1);

/// One viewer in one bin.
struct Listing {
    /// The bin's index times `CLASSES`, plus the viewer's class there.
    key: u32,
    slot: u32,
}

/// For each team and bin, the viewers that touch it: the dirty ones first, and roughly nearest first.
#[derive(Default)]
pub(super) struct Bins {
    pub count: UVec2,
    /// A bin is 2^shift texels wide.
    pub shift: u32,
    /// Bin `i` owns `slots[starts[i]..starts[i + 1]]`.
    pub starts: Vec<u32>,
    pub slots: Vec<u32>,
    /// The most viewers in one bin.
    pub longest: u32,
    cursors: Vec<u32>,
    listings: Vec<Listing>,
}

impl Bins {
    /// Sorts `viewers` into lists for the teams below `teams`.
    pub fn fill<'a>(
        &mut self,
        canvas: &Canvas,
        teams: u32,
        viewers: impl Iterator<Item = Sighted<'a>> + Clone,
    ) {
        let side = bin_side(canvas, viewers.clone());
        (self.shift, self.count) = (side.ilog2(), (canvas.blocks * BLOCK + (side - 1)) / side);

        // A viewer on another floor lights little, and only by rays. So the last ring is kept for those.
        let has_storeys = canvas.atlas.charts.len() > 1;
        let last_ring = RINGS.len() - usize::from(has_storeys);

        // A counting sort: each key's count becomes its start, and then its end.
        self.cursors.clear();
        self.cursors.resize((teams * self.count.element_product()) as usize * CLASSES + 1, 0);
        self.listings.clear();
        for Sighted { slot, team, layer, record } in viewers {
            let chart = &canvas.atlas.charts[usize::from(layer)];
            let in_texels =
                (record.position() - chart.layout.origin) / chart.layout.texel + chart.corner.as_vec2();
            let center = in_texels / side as f32 - 0.5;
            let first_class = if record.is_dirty() { 0 } else { CLASSES / 2 };
            let is_elsewhere = has_storeys && record.is_aloft();
            record.rows_under(chart, side, |row, columns| {
                let first = (u32::from(team) * self.count.y + row) * self.count.x;
                self.listings.extend(columns.map(|column| {
                    let away = center.distance_squared(Vec2::new(column as f32, row as f32));
                    let ring = RINGS.iter().filter(|&&ring| away > ring).count();
                    let class = first_class + if is_elsewhere { RINGS.len() } else { ring.min(last_ring) };
                    let key = (first + column) * CLASSES as u32 + class as u32;
                    self.cursors[key as usize] += 1;
                    Listing { key, slot }
                }));
            });
        }
        let mut total = 0;
        for cursor in &mut self.cursors {
            total += std::mem::replace(cursor, total);
        }
        self.starts.clear();
        self.starts.extend(self.cursors.iter().step_by(CLASSES));
        self.longest = self.starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        self.slots.resize(total as usize, 0);
        for &Listing { key, slot } in &self.listings {
            let cursor = &mut self.cursors[key as usize];
            self.slots[*cursor as usize] = slot;
            *cursor += 1;
        }
    }
}

/// Texels on a bin's side: a power of two, and at least a block. No bin lies over two charts.
fn bin_side<'a>(canvas: &Canvas, viewers: impl Iterator<Item = Sighted<'a>>) -> u32 {
    // The texels of a square around a viewer's disc, or its cone's share of them.
    let footprint = |Sighted { record, .. }: Sighted| {
        let diameter = (2.0 * record.range / canvas.layout.texel).min(canvas.size().max_element() as f32);
        diameter * diameter * record.share_of_disc().max(MIN_SHARE_OF_DISC)
    };
    let (count, area) =
        viewers.map(footprint).fold((0.0, 0.0), |(count, sum), area| (count + 1.0, sum + area));
    let side = ((area / f32::max(count, 1.0)).sqrt() / BINS_ACROSS_DISC).max((area / ENTRIES).sqrt());
    let most = if canvas.atlas.charts.len() > 1 { ALIGN } else { u32::MAX };
    (side as u32).max(BLOCK).next_power_of_two().min(most)
}

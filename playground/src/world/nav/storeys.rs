//! The heights that a level's storeys lie at: the peaks of a histogram of its stacked floors.

use super::{Nav, Node, STEPS};
use std::collections::BTreeMap;

/// Metres of height in one bar of the histogram.
const BAR: f32 = 0.25;
/// Rise per metre up to which a floor is level, and not a ramp or a roof.
const LEVEL: f32 = 0.03;
/// Metres between two storeys at least, for units of a person's size.
const LEAST_GAP: f32 = 1.5;
/// The least that a storey has of the largest one's area.
const LEAST_SHARE: f32 = 0.08;

impl Nav {
    /// World Y of each storey, lowest first. There are none unless floors lie over each other.
    pub fn storeys(&self) -> Vec<f32> {
        let count = self.cell_count();
        if self.heights.len() == count {
            return Vec::new();
        }
        let is_stacked = |&node: &Node| self.walkable[node] && !self.heights[node % count + count].is_nan();
        let stacked = || (0..self.heights.len()).filter(is_stacked);
        let is_level = |&node: &Node| {
            let mut around = STEPS.iter().filter_map(|&step| self.beside(node, step));
            around.all(|other| (self.heights[other] - self.heights[node]).abs() <= LEVEL * self.cell.x)
        };
        // One room under a pitched roof, or a car park that is all ramp, has too few level floors to go by.
        let level = self.peaks(stacked().filter(is_level));
        if level.len() > 1 { level } else { self.peaks(stacked()) }
    }

    fn peaks(&self, nodes: impl Iterator<Item = Node>) -> Vec<f32> {
        let mut bars = BTreeMap::<i32, Vec<f32>>::new();
        for y in nodes.map(|node| self.heights[node]) {
            bars.entry((y / BAR).round() as i32).or_default().push(y);
        }
        let mut bars: Vec<_> = bars.into_values().collect();
        bars.sort_by_key(|bar| std::cmp::Reverse(bar.len()));
        let least = bars.first().map_or(0.0, |largest| largest.len() as f32 * LEAST_SHARE);
        let mut storeys = Vec::<f32>::new();
        for mut bar in bars.into_iter().take_while(|bar| bar.len() as f32 >= least) {
            let middle = bar.len() / 2;
            let median = (*bar.select_nth_unstable_by(middle, f32::total_cmp).1 * 100.0).round() / 100.0;
            if storeys.iter().all(|other| (other - median).abs() >= LEAST_GAP * self.stature) {
                storeys.push(median);
            }
        }
        storeys.sort_unstable_by(f32::total_cmp);
        storeys
    }
}

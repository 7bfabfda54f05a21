//! Which viewers can reach which part of the fog, and which blocks need working out again.

use super::canvas::{BLOCK, Canvas};
use super::roster::Record;
use crate::sight::GridLayout;
use glam::{UVec2, Vec2};
use std::ops::Range;

/// Entries that all lists hold together before bins are made larger. No list has a cap.
const ENTRIES: f32 = 3.0e6;
/// Classes that order each list: four of distance for viewers that changed, then four for the rest.
const RINGS: usize = 8;

/// Squares by which a cone is widened, against the error of the shaders' arctangent.
const CONE_SLACK: f32 = 0.05;
/// The least share of its disc that a cone counts as, since even a line touches a row of bins.
const MIN_SHARE_OF_DISC: f32 = 1.0 / 16.0;

/// Visits each row of squares of `side` texels that a viewer's sight may touch, with its columns.
fn rows_under(
    record: &Record,
    layout: GridLayout,
    side: u32,
    count: UVec2,
    mut visit: impl FnMut(u32, Range<u32>),
) {
    let scale = 1.0 / (layout.texel * side as f32);
    let (center, radius) = ((record.position - layout.origin) * scale, record.range * scale + 1e-3);
    let (cone, margin) = (record.cone_normals(), record.near * scale + CONE_SLACK);
    let span =
        |low: f32, high: f32, count: u32| (low as u32).min(count - 1)..((high + 1.0) as u32).min(count);
    for row in span(center.y - radius, center.y + radius, count.y) {
        let middle = row as f32 + 0.5 - center.y;
        let across = (middle.abs() - 0.5).max(0.0);
        let half_chord = (radius * radius - across * across).max(0.0).sqrt();
        let (mut left, mut right) = (-half_chord, half_chord);
        for normal in cone.iter().flatten() {
            // Where the half-plane's edge leaves the row, on the side that keeps most of it.
            let edge = -(margin + normal.y * middle + 0.5 * normal.y.abs()) / normal.x;
            if normal.x.is_sign_positive() { left = left.max(edge) } else { right = right.min(edge) }
        }
        if left <= right {
            visit(row, span(center.x + left, center.x + right, count.x));
        }
    }
}

/// For each team and bin, the viewers that touch it: those that changed first, and roughly nearest first.
#[derive(Default)]
pub(super) struct Bins {
    pub count: UVec2,
    /// A bin is 2^shift texels wide.
    pub shift: u32,
    /// Bin `i` owns `entries[starts[i]..starts[i + 1]]`.
    pub starts: Vec<u32>,
    /// Slots, as the floats that shaders fetch.
    pub entries: Vec<f32>,
    pub longest: u32,
    cursors: Vec<u32>,
    keys: Vec<(u32, u32)>,
}

impl Bins {
    /// Sorts `viewers`, each a slot, a team and a record, into lists for teams below `teams`.
    pub fn fill<'a>(
        &mut self,
        canvas: &Canvas,
        teams: u32,
        viewers: impl Iterator<Item = (u32, u8, &'a Record)> + Clone,
    ) {
        let (layout, longer) = (canvas.layout, canvas.size().max_element() as f32);
        // The texels of a square around a viewer's disc, or its cone's share of them.
        let footprint = |(_, _, record): (u32, u8, &Record)| {
            let diameter = (2.0 * record.range / layout.texel).min(longer);
            diameter * diameter * record.share_of_disc().max(MIN_SHARE_OF_DISC)
        };
        let (count, area) = viewers.clone().map(footprint).fold((0.0, 0.0), |(n, sum), a| (n + 1.0, sum + a));
        // Some seven bins span a disc. Finer ones would cost more to fill than they save.
        let side = ((area / f32::max(count, 1.0)).sqrt() / 7.0).max((area / ENTRIES).sqrt());
        self.shift = (side as u32).max(BLOCK).next_power_of_two().ilog2();
        let side = 1 << self.shift;
        self.count = (canvas.blocks * BLOCK + (side - 1)) / side;

        self.cursors.clear();
        self.cursors.resize((teams * self.count.element_product()) as usize * RINGS + 1, 0);
        self.keys.clear();
        for (slot, team, record) in viewers {
            let center = (record.position - layout.origin) / (layout.texel * side as f32) - 0.5;
            rows_under(record, layout, side, self.count, |row, columns| {
                let first = (u32::from(team) * self.count.y + row) * self.count.x;
                self.keys.extend(columns.map(|column| {
                    let away = center.distance_squared(Vec2::new(column as f32, row as f32));
                    let ring = u32::from(away > 0.3) + u32::from(away > 1.2) + u32::from(away > 4.0);
                    let key = (first + column) * RINGS as u32 + ring + if record.is_fresh() { 0 } else { 4 };
                    self.cursors[key as usize] += 1;
                    (key, slot)
                }));
            });
        }
        let mut total = 0;
        for cursor in &mut self.cursors {
            total += std::mem::replace(cursor, total);
        }
        self.starts.clear();
        self.starts.extend(self.cursors.iter().step_by(RINGS));
        self.longest = self.starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        self.entries.resize(total as usize, 0.0);
        for &(key, slot) in &self.keys {
            let cursor = &mut self.cursors[key as usize];
            self.entries[*cursor as usize] = slot as f32;
            *cursor += 1;
        }
    }
}

/// The blocks whose sight must be worked out again, with a bit for each team.
pub(super) struct Dirt {
    layout: GridLayout,
    count: UVec2,
    blocks: Vec<u16>,
    /// The teams with any such block.
    pub teams: u16,
}

impl Dirt {
    pub fn new(canvas: &Canvas) -> Self {
        let blocks = vec![0; canvas.blocks.element_product() as usize];
        Self { layout: canvas.layout, count: canvas.blocks, blocks, teams: 0 }
    }

    /// Marks what a viewer reaches.
    pub fn mark(&mut self, team: u8, record: &Record) {
        self.teams |= 1 << team;
        rows_under(record, self.layout, BLOCK, self.count, |row, columns| {
            let row = &mut self.blocks[(row * self.count.x) as usize..];
            row[columns.start as usize..columns.end.max(columns.start) as usize]
                .iter_mut()
                .for_each(|teams| *teams |= 1 << team);
        });
    }

    /// Empties it into a list of blocks as `reveal.wgsl` reads them.
    pub fn take(&mut self) -> Vec<u32> {
        let mut list = Vec::new();
        for team in super::canvas::teams_of(std::mem::take(&mut self.teams)) {
            let marked = self.blocks.iter().zip(0_u32..).filter(|(teams, _)| *teams >> team & 1 == 1);
            list.extend(
                marked.map(|(_, at)| (at % self.count.x) | (at / self.count.x) << 12 | u32::from(team) << 24),
            );
        }
        self.blocks.fill(0);
        list
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::Viewer;
    use bytemuck::Zeroable;

    const LAYOUT: GridLayout = GridLayout { origin: Vec2::ZERO, texel: 1.0, width: 64, height: 64 };

    /// The squares of 1 m that `viewer` is listed in.
    fn squares_under(viewer: &Viewer) -> Vec<UVec2> {
        let (mut record, mut squares) = (Record::zeroed(), Vec::new());
        (record.position, record.range) = (viewer.position, viewer.range);
        record.aim(viewer);
        rows_under(&record, LAYOUT, 1, UVec2::splat(64), |row, columns| {
            squares.extend(columns.map(|column| UVec2::new(column, row)));
        });
        squares
    }

    #[test]
    fn a_viewer_is_listed_wherever_its_cone_or_its_near_disc_reaches() {
        let mut random = fastrand::Rng::with_seed(1);
        for heading in (0..360).step_by(15) {
            for (angle, near) in [(0.0, 0.0), (3.0, 5.0), (90.0, 0.0), (179.9, 2.0), (180.1, 0.0)] {
                let mut viewer = Viewer::new(31.0 + Vec2::new(random.f32(), random.f32()), 30.0);
                (viewer.heading, viewer.angle, viewer.near) = (heading as f32, angle, near);
                let squares = squares_under(&viewer);
                for (width, reach) in [(angle, viewer.range), (360.0, near)].repeat(100) {
                    let degrees = viewer.heading + width * (random.f32() - 0.5);
                    let along = Vec2::from_angle(degrees.to_radians()) * reach * random.f32();
                    let square = (viewer.position + along).as_uvec2();
                    assert!(squares.contains(&square), "{square} for {angle}° at {heading}°");
                }
            }
        }
    }

    #[test]
    fn a_quarter_cone_is_listed_in_under_a_third_of_its_disc() {
        let all_round = Viewer::new(Vec2::splat(32.0), 30.0);
        let cone = Viewer { heading: 30.0, angle: 90.0, near: 0.0, ..all_round };
        assert!(3 * squares_under(&cone).len() < squares_under(&all_round).len());
    }
}

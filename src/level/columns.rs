//! The occluder model: solid intervals for each column of a raster, and the regions that walls
//! cut it into. The exact geometry stays behind it, in [`Level`].

use super::{Cut, Heightfield, Level, Walls, regions, voxelize};
use crate::math::walk;
use glam::{UVec2, Vec2, Vec3Swizzles};

/// Columns on the longer side of a bare heightfield, at most.
const TERRAIN_SIDE: u32 = 2048;

/// A level as a raster of columns. A grid's columns are its tiles; a mesh's are small, and hold
/// every triangle that touches them; terrain is sampled from its heightfield and adds no solids.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Columns {
    /// The outer corner of the first column.
    pub origin: Vec2,
    /// One column's size in metres.
    pub size: Vec2,
    pub width: u32,
    pub depth: u32,
    /// The ground at each column's centre; NaN for none.
    pub ground: Vec<f32>,
    /// Column `i` owns `solids[first[i]..first[i + 1]]`. Empty where the level has no solids.
    pub first: Vec<u32>,
    /// Bottom and top in world Y, lowest first within a column.
    pub solids: Vec<[f32; 2]>,
    /// Equal for columns that open ground joins; 0 where a wall, step or hole crosses the column.
    pub region: Vec<u16>,
    /// Columns to the nearest one of region 0, in the larger axis, up to 255.
    pub clearance: Vec<u8>,
}

impl Columns {
    pub(super) fn new(level: &Level) -> Self {
        let (mut columns, mut barrier) = match (level.walls(), level.heightfield()) {
            (Some(walls), _) => Self::of_walls(level, walls),
            (None, Some(field)) => {
                let stride = field.quads().max_element().div_ceil(TERRAIN_SIDE);
                let count = (field.quads() + (stride - 1)) / stride;
                let columns = Self::blank(field.origin, field.spacing * stride as f32, count).grounded(level);
                (columns, vec![false; count.element_product() as usize])
            }
            (None, None) => voxelize::columns(level),
        };
        if let Some(field) = level.heightfield() {
            columns.mark_cliffs(field, &mut barrier);
        }
        columns.region = regions::label(&barrier, columns.width as usize);
        columns.clearance = regions::clearance(&barrier, columns.width as usize);
        columns
    }

    pub(super) fn blank(origin: Vec2, size: Vec2, count: UVec2) -> Self {
        let (ground, first, solids, region, clearance) = Default::default();
        Self { origin, size, width: count.x, depth: count.y, ground, first, solids, region, clearance }
    }

    fn grounded(mut self, level: &Level) -> Self {
        let count = (self.width * self.depth) as usize;
        self.ground = (0..count).map(|index| level.ground(self.center(index)).unwrap_or(f32::NAN)).collect();
        self
    }

    fn of_walls(level: &Level, walls: &Walls) -> (Self, Vec<bool>) {
        let mut columns = Self::blank(walls.origin.xz(), walls.tile, walls.size()).grounded(level);
        let barrier: Vec<bool> = level.tops.iter().map(|top| top.is_finite()).collect();
        columns.first.push(0);
        for &top in level.tops.iter() {
            columns.solids.extend(top.is_finite().then_some([level.bounds().min.y - 1.0, top]));
            columns.first.push(columns.solids.len() as u32);
        }
        (columns, barrier)
    }

    /// Marks the columns over holes, and over terrain steep enough to be a wall.
    fn mark_cliffs(&self, field: &Heightfield, barrier: &mut [bool]) {
        let run = field.spacing.min_element();
        let steep = (2.0 * run).min(run.max(1.8)).max(0.4);
        for z in 0..field.depth - 1 {
            for x in 0..field.width - 1 {
                let [a, b, c, d] = field.quad(UVec2::new(x, z));
                let gentle = |from: f32, to: f32| (from - to).abs() <= steep;
                if gentle(a, b) && gentle(c, d) && gentle(a, c) && gentle(b, d) {
                    continue;
                }
                let corner = |inset: f32| field.origin + (UVec2::new(x, z).as_vec2() + inset) * field.spacing;
                let (first, last) = (self.column_at(corner(0.01)), self.column_at(corner(0.99)));
                for row in first.y..=last.y {
                    barrier[(row * self.width) as usize..][first.x as usize..=last.x as usize].fill(true);
                }
            }
        }
    }

    /// A copy with what `level` has had destroyed taken out. Those columns join no region.
    pub(super) fn edited(&self, level: &Level) -> Self {
        let mut edited = self.clone();
        let mut ceiling = vec![f32::INFINITY; self.ground.len()];
        let count = UVec2::new(self.width, self.depth);
        for &Cut { rect, ceiling: above, .. } in level.cuts() {
            let touched: Vec<usize> = match (level.walls(), level.mesh()) {
                (Some(walls), _) => walls.within(rect).collect(),
                (_, Some(_)) => {
                    rect.covered(self.origin, self.size, count).map(|at| self.index(at)).collect()
                }
                _ => Vec::new(),
            };
            for index in touched {
                ceiling[index] = if level.walls().is_some() { f32::NEG_INFINITY } else { above };
                edited.ground[index] = level.ground(self.center(index)).unwrap_or(f32::NAN);
                edited.region[index] = 0;
            }
        }
        edited.solids.clear();
        for (index, &ceiling) in ceiling.iter().enumerate().take(self.first.len().saturating_sub(1)) {
            let kept = self.solids_of(index).iter().filter(|solid| solid[0] < ceiling);
            edited.solids.extend(kept.map(|&[bottom, top]| [bottom, top.min(ceiling)]));
            edited.first[index + 1] = edited.solids.len() as u32;
        }
        edited
    }

    /// The column that holds `point`, or the nearest.
    #[inline]
    pub fn column_at(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / self.size).as_uvec2().min(UVec2::new(self.width - 1, self.depth - 1))
    }

    #[inline]
    pub fn index(&self, column: UVec2) -> usize {
        (column.y * self.width + column.x) as usize
    }

    /// The index of the column that holds `point`, or of the nearest.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.index(self.column_at(point))
    }

    pub fn center(&self, index: usize) -> Vec2 {
        let column = UVec2::new(index as u32 % self.width, index as u32 / self.width);
        self.origin + (column.as_vec2() + 0.5) * self.size
    }

    pub fn solids_of(&self, index: usize) -> &[[f32; 2]] {
        match self.first.get(index..index + 2) {
            Some(&[first, end]) => &self.solids[first as usize..end as usize],
            _ => &[],
        }
    }

    /// As [`walk`], between two points in metres, but visits only the columns of clearance 0.
    #[inline(always)]
    pub(crate) fn walk_near_barriers<T>(
        &self,
        from: Vec2,
        to: Vec2,
        mut visit: impl FnMut(UVec2, f32, f32) -> Option<T>,
    ) -> Option<T> {
        /// A leap costs about as much as this many steps.
        const WORTH_A_LEAP: u8 = 6;
        let [from, to] = [from, to].map(|point| (point - self.origin) / self.size);
        let (along, count) = (to - from, UVec2::new(self.width, self.depth));
        let per_column = 1.0 / along.abs().max_element();
        let leap = |clearance: u8| (f32::from(clearance) - 1.5) * per_column;
        let mut done = 0.0;
        while done < 1.0 {
            let start = from + along * done;
            let inside = start.cmpge(Vec2::ZERO).all() && start.cmplt(count.as_vec2()).all();
            let clearance = if inside { self.clearance[self.index(start.as_uvec2())] } else { 0 };
            if clearance > 2 {
                done += leap(clearance);
                continue;
            }
            let whole = |part: f32| done + part * (1.0 - done);
            let stop =
                walk(start, to, count, |column, enter, leave| match self.clearance[self.index(column)] {
                    0 => visit(column, whole(enter), whole(leave)).map(Ok),
                    clearance @ WORTH_A_LEAP.. => Some(Err(whole(enter) + leap(clearance))),
                    _ => None,
                });
            match stop? {
                Ok(answer) => return Some(answer),
                Err(next) => done = next.max(done.next_up()),
            }
        }
        None
    }

    /// Whether no wall, step or hole lies on the way between two points.
    pub(crate) fn open_between(&self, from: Vec2, to: Vec2) -> bool {
        self.walk_near_barriers(from, to, |_, _, _| Some(())).is_none()
    }

    /// Metres that are surely free of walls, steps and holes around any point of a column;
    /// negative for a column that one crosses.
    #[inline]
    pub fn room(&self, index: usize) -> f32 {
        (f32::from(self.clearance[index]) - 1.0) * self.size.min_element()
    }
}

//! A model as a few upright prisms, whose shadows are far quicker to draw than those of its triangles.
//!
//! Upright walls and trunks are exact. Whatever slopes becomes steps, which are joined again where they
//! taper evenly. So the work follows a model's size and not its triangles. They serve drawing alone.

mod body;
mod fit;
mod hull;

pub(super) use body::{Body, Corners, MOST_EDGES};
pub(super) use fit::Prism;

use super::bounds::Rect;
use super::buckets::Buckets;
use super::mesh::Mesh;
use glam::{Mat3, Vec2, Vec3Swizzles};
use hull::{Piece, cut_all, span_of};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Metres across a stack, at most, unless the model is this many stacks wide.
const WIDEST_STACK: f32 = 12.0;
const MOST_STACKS_ACROSS: f32 = 256.0;

/// The prisms over one small part of a model's ground. They are fitted when they are first needed.
pub(super) struct Stack {
    /// A circle that holds them.
    pub center: Vec2,
    pub radius: f32,
    pieces: Mutex<Vec<Piece>>,
    bodies: OnceLock<Vec<Body>>,
}

impl Stack {
    fn new(pieces: Vec<Piece>) -> Self {
        let center = span_of(&pieces).map(|corner| corner.xz()).into_iter().sum::<Vec2>() / 2.0;
        let corners = pieces.iter().flat_map(|piece| &piece.corners);
        let radius = corners.map(|corner| corner.xz().distance(center)).fold(0.0, f32::max);
        Self { center, radius, pieces: pieces.into(), bodies: OnceLock::new() }
    }

    #[inline]
    pub fn bodies(&self) -> &[Body] {
        let pieces = || std::mem::take(&mut *self.pieces.lock().unwrap_or_else(PoisonError::into_inner));
        self.bodies.get_or_init(|| body::bodies_of(fit::prisms_around(pieces())))
    }
}

/// A model's stacks, once it is turned upright and scaled to about its size in the world.
pub(super) struct Stacks {
    all: Vec<Stack>,
    buckets: Buckets,
}

impl Stacks {
    fn new(mesh: &Mesh, axes: Mat3) -> Self {
        let piece = |triangle: usize| Piece::new(mesh.corners(triangle).map(|corner| axes * corner).into());
        let pieces: Vec<_> = (0..mesh.triangles.len()).map(piece).collect();
        let [min, max] = span_of(&pieces);
        let widest = WIDEST_STACK.max((max - min).xz().max_element() / MOST_STACKS_ACROSS);
        let (mut all, mut left) = (Vec::new(), vec![pieces]);
        while let Some(pieces) = left.pop() {
            let [min, max] = span_of(&pieces);
            let axis = if max.x - min.x > max.z - min.z { 0 } else { 2 };
            let middle = (min[axis] + max[axis]) / 2.0;
            let gap = (max[axis] - min[axis] > widest)
                .then(|| gap_nearest(&pieces, axis, middle).unwrap_or(middle));
            match gap {
                Some(at) => {
                    left.extend(cut_all(pieces, axis, at).into_iter().filter(|side| !side.is_empty()))
                }
                None => all.push(Stack::new(pieces)),
            }
        }
        Self { buckets: Buckets::new(all.iter().map(|stack| Rect::around(stack.center, stack.radius))), all }
    }

    /// Visits those that may be within `reach` of `point`.
    #[inline]
    pub fn near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Stack)) {
        self.buckets.any_in(Rect::around(point, reach), |index| {
            visit(&self.all[index]);
            false
        });
    }
}

/// The place along an axis that no piece crosses and that is nearest to `middle`, if pieces lie on both sides.
fn gap_nearest(pieces: &[Piece], axis: usize, middle: f32) -> Option<f32> {
    let mut spans: Vec<_> = pieces.iter().map(|piece| [piece.min[axis], piece.max[axis]]).collect();
    spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let mut reached = spans[0][1];
    let gaps = spans.into_iter().filter_map(|[from, to]| {
        let gap = (from > reached).then_some(reached);
        reached = reached.max(to);
        gap
    });
    gaps.min_by(|a, b| (a - middle).abs().total_cmp(&(b - middle).abs()))
}

/// The stacks of one model, for each way in which its instances stand upright.
#[derive(Default)]
pub(super) struct SharedStacks(Mutex<Vec<(Mat3, Arc<Stacks>)>>);

/// Stacks where an instance has them, but for its origin.
pub(super) struct PlacedStacks {
    pub stacks: Arc<Stacks>,
    /// Where their +X and +Z point to, and the most that those stretch anything.
    pub axes: [Vec2; 2],
    pub widest: f32,
    /// What their heights are multiplied by.
    pub tallness: f32,
}

impl SharedStacks {
    /// The stacks of an instance with these `axes`. Those that differ by a turn about the upright, or a
    /// little in size, share theirs.
    pub fn placed(&self, mesh: &Mesh, axes: Mat3) -> PlacedStacks {
        /// The share of its height by which an instance may lean, and still count as upright.
        const LEAN: f32 = 1e-3;
        let columns = [axes.x_axis, axes.y_axis, axes.z_axis];
        let size = columns.map(|column| column.length()).into_iter().fold(0.0, f32::max);
        let is_up = |up: usize| {
            let leans =
                |axis: usize| if axis == up { columns[axis].xz().length() } else { columns[axis].y.abs() };
            (0..3).all(|axis| leans(axis) <= LEAN * columns[axis].length())
        };
        let Some(up) = (0..3).find(|&up| is_up(up)) else {
            let stacks = Arc::new(Stacks::new(mesh, axes));
            return PlacedStacks { stacks, axes: Vec2::AXES, widest: 1.0, tallness: 1.0 };
        };
        // The nearest power of two: a float with its fraction cleared.
        let scale = f32::from_bits((size * std::f32::consts::SQRT_2).to_bits() & f32::INFINITY.to_bits());
        let [across, along] = [(up + 2) % 3, (up + 1) % 3];
        let rows = [across, up, along].map(|axis| glam::Vec3::AXES[axis] * scale);
        let upright = Mat3::from_cols(rows[0], rows[1] * columns[up].y.signum(), rows[2]).transpose();

        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = known.iter().position(|(axes, _)| *axes == upright).unwrap_or_else(|| {
            known.push((upright, Arc::new(Stacks::new(mesh, upright))));
            known.len() - 1
        });
        let [x, z] = [across, along].map(|axis| columns[axis].xz() / scale);
        let widest = (x.length_squared().max(z.length_squared()) + x.dot(z).abs()).sqrt();
        PlacedStacks {
            stacks: known[place].1.clone(),
            axes: [x, z],
            widest,
            tallness: columns[up].y.abs() / scale,
        }
    }
}

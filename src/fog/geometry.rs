//! The level on the GPU: heights, columns, a mesh's BVH, blockers and destroyed walls.

use super::gpu::{Gpu, Image, Table};
use super::pipeline::Resource;
use crate::level::{BvhNode, Columns, Heightfield, Placed, Shape};
use crate::{Level, Result};
use glam::{UVec2, Vec2, Vec3};
use wgpu::TextureFormat::{R32Float, Rg32Float, Rg32Uint, Rgba32Float, Rgba32Uint};

/// Stands for "no ground" and "no wall", as WGSL promises neither NaN nor infinities.
pub(super) const NONE: f32 = -1e30;
/// Height samples on one side, at most. Larger terrain is resampled.
const FIELD_SIDE: u32 = 4097;

pub(super) struct Geometry {
    pub level: Level,
    pub placed: Vec<Placed>,
    /// Height samples in a metre.
    pub field_scale: Vec2,
    pub steepest: f32,
    pub node_count: u32,
    pub largest_region: u16,
    heights: Image,
    columns: Image,
    solids: Table,
    nodes: Table,
    triangles: Table,
    shapes: Table,
}

fn or_none(y: f32) -> f32 {
    if y.is_finite() { y } else { NONE }
}

impl Geometry {
    pub fn new(gpu: Gpu, level: &Level) -> Result<Self> {
        let (size, heights, field_scale) =
            level.heightfield().map_or((UVec2::ONE, vec![NONE], Vec2::ONE), heights);
        gpu.fit("the terrain", size.max_element())?;
        let solid = level.walls().is_some() || level.mesh().is_some();
        let columns =
            if solid { UVec2::new(level.columns().width, level.columns().depth) } else { UVec2::ONE };
        gpu.fit("the level's walls", columns.max_element())?;
        let (tree, corners) = level.bvh();
        let mut geometry = Self {
            level: level.clone(),
            placed: Vec::new(),
            field_scale,
            steepest: steepest(&heights, size.x as usize, field_scale),
            node_count: 0,
            largest_region: largest_region(level.columns()),
            heights: gpu.filled("fog.level.heights", size.into(), R32Float, &heights),
            columns: gpu.image("fog.level.columns", columns.into(), Rg32Uint, wgpu::TextureUsages::COPY_DST),
            solids: Table::new(gpu, "fog.level.solids", Rg32Float),
            nodes: Table::new(gpu, "fog.level.nodes", Rgba32Uint),
            triangles: Table::new(gpu, "fog.level.triangles", Rgba32Float),
            shapes: Table::new(gpu, "fog.level.shapes", Rgba32Float),
        };
        let edges = |&[a, b, c]: &[Vec3; 3]| [a, b - a, c - a].map(|part| part.extend(0.0).to_array());
        geometry.triangles.set(gpu, &corners.iter().map(edges).collect::<Vec<_>>())?;
        let threaded = thread(&tree);
        geometry.node_count = threaded.len() as u32;
        geometry.nodes.set(gpu, &threaded)?;
        geometry.set_breaches(gpu, level)?;
        geometry.set_blockers(gpu, &[])?;
        Ok(geometry)
    }

    /// Takes the destroyed walls of `level`, which has this geometry. Call `set_blockers` after it.
    pub fn set_breaches(&mut self, gpu: Gpu, level: &Level) -> Result<()> {
        self.level = level.clone();
        let columns = level.columns();
        let texel: fn(&Columns, usize) -> [u32; 2] = match (level.walls(), level.mesh()) {
            (Some(_), _) => |columns, index| {
                let top = columns.solids_of(index).first().map_or(NONE, |solid| solid[1]);
                [top.to_bits(), columns.clearance[index].into()]
            },
            (_, Some(_)) => |columns, index| {
                let count = columns.solids_of(index).len().min(63) as u32;
                [or_none(columns.ground[index]).to_bits(), columns.first[index] << 6 | count]
            },
            _ => return Ok(()),
        };
        let texels: Vec<_> = (0..columns.ground.len()).map(|index| texel(columns, index)).collect();
        gpu.write(&self.columns, [0; 3], [columns.width, columns.depth], &texels);
        if level.mesh().is_some() { self.solids.set(gpu, &columns.solids) } else { Ok(()) }
    }

    pub fn set_blockers(&mut self, gpu: Gpu, placed: &[Placed]) -> Result<()> {
        placed.clone_into(&mut self.placed);
        let blockers = placed.iter().map(|&Placed { blocker, axis, bottom, top }| {
            let depth = if blocker.shape == Shape::Smoke { -1.0 } else { blocker.size.z / 2.0 };
            [blocker.center.x, blocker.center.y, axis.x, axis.y, blocker.size.x / 2.0, depth, bottom, top]
        });
        let cuts = self.level.cuts().iter().map(|cut| {
            [cut.rect.min.x, cut.rect.min.y, cut.rect.max.x, cut.rect.max.y, cut.ceiling, 0.0, 0.0, 0.0]
        });
        self.shapes.set(gpu, &blockers.chain(cuts).collect::<Vec<_>>())
    }

    /// Bindings 1 to 6 of `scene.wgsl`.
    pub fn resources(&self) -> [Resource; 6] {
        let tables = [&self.solids, &self.nodes, &self.triangles, &self.shapes].map(|table| &table.image);
        [&self.heights, &self.columns, tables[0], tables[1], tables[2], tables[3]].map(Resource::from)
    }
}

fn largest_region(columns: &Columns) -> u16 {
    let mut areas = vec![0_u32; 1 << 16];
    columns.region.iter().for_each(|&region| areas[usize::from(region)] += 1);
    (1..=u16::MAX).max_by_key(|&region| areas[usize::from(region)]).unwrap_or(0)
}

/// The size of the heights' texture, its texels, and its samples in a metre.
fn heights(field: &Heightfield) -> (UVec2, Vec<f32>, Vec2) {
    let whole = UVec2::new(field.width, field.depth);
    let size = whole.min(UVec2::splat(FIELD_SIDE));
    if size == whole {
        return (size, field.heights.iter().copied().map(or_none).collect(), field.spacing.recip());
    }
    let spacing = field.spacing * (whole - 1).as_vec2() / (size - 1).as_vec2();
    let sample = |at: u32| {
        or_none(field.height(field.origin + UVec2::new(at % size.x, at / size.x).as_vec2() * spacing))
    };
    (size, (0..size.element_product()).map(sample).collect(), spacing.recip())
}

/// A slope that the surface between `heights` never exceeds. A hole makes it huge.
fn steepest(heights: &[f32], width: usize, scale: Vec2) -> f32 {
    let rise =
        |from: &[f32], to: &[f32]| from.iter().zip(to).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
    let across = heights.chunks(width).fold(0.0, |most, row| rise(row, &row[1..]).max(most));
    (Vec2::new(across, rise(heights, &heights[width..])) * scale).min(Vec2::splat(1e9)).length()
}

/// The tree in depth-first order, where an inner node's `first` is the node after its subtree.
fn thread(tree: &[BvhNode]) -> Vec<BvhNode> {
    enum Step {
        Enter(u32),
        Leave(usize),
    }
    let mut threaded: Vec<BvhNode> = Vec::with_capacity(tree.len());
    let mut steps = Vec::from_iter(tree.first().map(|_| Step::Enter(0)));
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(index) => threaded[index].first = threaded.len() as u32,
            Step::Enter(index) => {
                let node = tree[index as usize];
                if node.count == 0 {
                    steps.extend([
                        Step::Leave(threaded.len()),
                        Step::Enter(node.first + 1),
                        Step::Enter(node.first),
                    ]);
                }
                threaded.push(node);
            }
        }
    }
    threaded
}

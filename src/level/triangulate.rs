//! Any level as triangles.

use super::{Heightfield, Level, Mesh, Walls};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

impl Level {
    /// The level's surfaces as triangles: two for each quad of terrain and each face of a wall.
    pub fn to_mesh(&self) -> Mesh {
        let mut mesh = self.mesh().cloned().unwrap_or(Mesh { positions: Vec::new(), triangles: Vec::new() });
        if let Some(field) = self.heightfield() {
            add_terrain(&mut mesh, field);
        }
        if let Some(walls) = self.walls() {
            add_walls(&mut mesh, self, walls);
        }
        mesh
    }
}

fn lift(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

fn add_terrain(mesh: &mut Mesh, field: &Heightfield) {
    for (index, &y) in (0..).zip(&field.heights) {
        let (x, z) = (index % field.width, index / field.width);
        let point = field.origin + Vec2::new(x as f32, z as f32) * field.spacing;
        mesh.positions.push(lift(point, if y.is_nan() { 0.0 } else { y }));
        let whole = x + 1 < field.width && z + 1 < field.depth;
        if whole && !field.quad((x, z).into()).iter().any(|y| y.is_nan()) {
            let far = index + field.width;
            mesh.triangles.extend([[index, far, far + 1], [index, far + 1, index + 1]]);
        }
    }
}

fn add_walls(mesh: &mut Mesh, level: &Level, walls: &Walls) {
    let mut add = |corners: [Vec3; 4]| {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners);
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    };
    // Anticlockwise seen from above, each with the neighbour across the edge that starts there.
    let corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];
    let across = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];
    let place = |corner: IVec2, y: f32| lift(walls.origin.xz() + corner.as_vec2() * walls.tile, y);
    let top_at = |tile: IVec2| level.wall_top(tile.x as u32, tile.y as u32);
    let foot = level.bounds().min.y;
    if level.heightfield().is_none() {
        add(corners.map(|corner| place(corner * walls.size().as_ivec2(), foot)));
    }
    for tile in (0..walls.depth as i32).flat_map(|z| (0..walls.width as i32).map(move |x| IVec2::new(x, z))) {
        let Some(top) = top_at(tile) else { continue };
        add(corners.map(|corner| place(tile + corner, top)));
        for side in 0..4 {
            let (from, to) = (tile + corners[side], tile + corners[(side + 1) % 4]);
            let bottom = top_at(tile + across[side]).unwrap_or(foot);
            if bottom < top {
                add([place(from, top), place(from, bottom), place(to, bottom), place(to, top)]);
            }
        }
    }
}

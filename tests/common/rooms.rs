//! Sealed rooms of every make, in the middle of a level of 24 m.

use crate::common::{baked, boxes, grid, terrain};
use crate::village::{block, on};
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::{Blocker, TerrainPatch};
use fogline::{Level, Sight};

pub const MIDDLE: Vec2 = Vec2::splat(12.0);
pub const RANGE: f32 = 20.0;

pub struct Room {
    pub sight: Sight,
    /// Positive on the room's floor, and below -0.25 outside its walls.
    pub depth: fn(Vec2) -> f32,
}

impl Room {
    fn new(level: &Level, cell_size: f32, depth: fn(Vec2) -> f32) -> Self {
        Self { sight: baked(level, cell_size, RANGE), depth }
    }

    /// Adds blockers, each by its centre and its size on the ground.
    fn shut_by(mut self, blockers: &[(Vec2, Vec2)]) -> Self {
        let blocker =
            |(id, &(center, size)): (u64, &(Vec2, Vec2))| Blocker::new(id, center, vec3(size.x, 3.0, size.y));
        self.sight.set_blockers((0..).zip(blockers).map(blocker).collect()).unwrap();
        self
    }

    /// Places all around it: at its wall, near it and far from it.
    pub fn outside(&self) -> impl Iterator<Item = Vec2> {
        (0..18).map(|index| {
            let direction = Vec2::from_angle(index as f32 * 0.53);
            let mut steps = (0..).map(|step| step as f32 * 0.01);
            let wall = steps.find(|&far| (self.depth)(MIDDLE + direction * far) < -0.25).unwrap();
            MIDDLE + direction * (wall + [0.0, 1.1, 6.0][index % 3])
        })
    }
}

fn square(at: Vec2) -> f32 {
    3.0 - (at - MIDDLE).abs().max_element()
}

fn diamond(at: Vec2) -> f32 {
    (3.0 - (at - MIDDLE - 0.1).abs().element_sum()) / 2.0
}

/// Walls 0.2 m thick around `square`, as centre and size.
fn walls() -> [(Vec2, Vec2); 4] {
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|side| (MIDDLE + side * 3.1, side.abs() * 0.2 + side.perp().abs() * 6.4))
}

fn tiles(wall: impl Fn(u32, u32) -> bool) -> Level {
    grid(120, 120, 0.2, wall)
}

fn around_square(x: u32, z: u32) -> bool {
    (-0.2..0.0).contains(&square((vec2(x as f32, z as f32) + 0.5) * 0.2))
}

/// These tiles touch only at their corners.
fn around_diamond(x: u32, z: u32) -> bool {
    x.abs_diff(60) + z.abs_diff(60) == 16
}

/// The tiles on a slope. A spike, lower than the walls, puts cliffs in the room.
fn on_terrain(tiles: Level) -> Level {
    let height = |at: Vec2| 0.03 * at.x + if at == MIDDLE { 1.9 } else { 0.0 };
    let ground = terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, height);
    Level::from_terrain(ground.heightfield().unwrap().clone(), tiles.walls().unwrap().clone()).unwrap()
}

fn mesh(walls: &[(Vec2, Vec2)], floor_height: f32, lowest: bool) -> Level {
    let wall = |&(center, size): &(Vec2, Vec2)| {
        let (min, max) = (center - size / 2.0, center + size / 2.0);
        (vec3(min.x, 0.0, min.y), vec3(max.x, 3.0, max.y))
    };
    let floors = [
        (vec3(0.0, -1.0, 0.0), vec3(24.0, 0.0, 24.0)),
        (vec3(9.0, -0.5, 9.0), vec3(15.0, floor_height, 15.0)),
    ];
    boxes(&walls.iter().map(wall).chain(floors).collect::<Vec<_>>(), lowest)
}

pub fn of_thin_tiles() -> Vec<Room> {
    [1.0, 5.0].map(|cell_size| Room::new(&tiles(around_square), cell_size, square)).into()
}

pub fn of_tiles_that_touch_at_corners() -> Vec<Room> {
    vec![Room::new(&tiles(around_diamond), 2.0, diamond)]
}

pub fn of_tiles_on_terrain() -> Vec<Room> {
    [1.0, 2.0].map(|cell_size| Room::new(&on_terrain(tiles(around_square)), cell_size, square)).into()
}

pub fn in_a_mesh() -> Vec<Room> {
    [mesh(&walls(), 0.0, true), mesh(&walls(), 0.6, false)].map(|level| Room::new(&level, 2.0, square)).into()
}

pub fn in_a_heightmap() -> Vec<Room> {
    let height = |at| if (-0.25..-0.05).contains(&square(at)) { 4.0 } else { 0.0 };
    let level = terrain(Vec2::ZERO, Vec2::splat(24.0), 0.1, height);
    vec![Room::new(&level, 2.0, |at| square(at).min(square(at) * 0.7))]
}

pub fn in_a_coarse_heightmap() -> Vec<Room> {
    let level = terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |at| if square(at) == -1.0 { 6.0 } else { 0.0 });
    // Some viewers stand on the wall's outer slope.
    vec![Room::new(&level, 2.0, |at| if square(at) > 0.0 { square(at) } else { square(at) * 0.14 })]
}

/// The coarse room's walls, raised one by one on flat ground, and thin ones that are added to a mesh. Both are baked again.
pub fn thrown_up_by_edits() -> Vec<Room> {
    let mut room = Room {
        sight: baked(&terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |_| 0.0), 2.0, RANGE),
        ..in_a_coarse_heightmap().remove(0)
    };
    for [column, row, width, depth] in [[8, 8, 9, 1], [8, 16, 9, 1], [8, 8, 1, 9], [16, 8, 1, 9]] {
        room.sight.set_terrain(&TerrainPatch::new(column, row, width, depth, vec![6.0; 9])).unwrap();
    }
    let mut built = Room::new(&mesh(&[], 0.0, true), 2.0, square);
    for (index, (center, size)) in walls().into_iter().enumerate() {
        let (min, max) = (center - size / 2.0, center + size / 2.0);
        let wall = block(&format!("wall {index}"), vec3(min.x, 0.0, min.y), vec3(max.x, 3.0, max.y));
        built.sight.add_object(wall).unwrap();
    }
    let mut rooms = vec![room, built];
    rooms.iter_mut().for_each(|room| assert_eq!(room.sight.rebake(u32::MAX).unwrap(), 0));
    rooms
}

pub fn of_blockers() -> Vec<Room> {
    vec![Room::new(&terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |_| 0.0), 2.0, square).shut_by(&walls())]
}

pub fn of_tiles_with_the_door_shut() -> Vec<Room> {
    let level = tiles(|x, z| around_square(x, z) && !(x < 60 && (55..65).contains(&z)));
    vec![Room::new(&level, 2.0, square).shut_by(&[(vec2(8.9, 12.0), vec2(0.2, 2.0))])]
}

/// The door's gap makes both sides one region.
pub fn on_terrain_with_the_door_shut() -> Vec<Room> {
    let level = on_terrain(tiles(|x, z| around_diamond(x, z) && x > 44));
    vec![Room::new(&level, 2.0, diamond).shut_by(&[(vec2(8.9, 12.1), vec2(0.2, 0.6))])]
}

pub fn in_a_mesh_with_the_door_shut() -> Vec<Room> {
    let [east, south, _, north] = walls();
    let jambs = [9.9, 14.1].map(|z| (vec2(8.9, z), vec2(0.2, 2.2)));
    let level = mesh(&[east, south, north, jambs[0], jambs[1]], 0.0, true);
    vec![Room::new(&level, 2.0, square).shut_by(&[(vec2(8.9, 12.0), vec2(0.2, 2.0))])]
}

/// The walls as objects on a slope that is steep enough to look down on them from, and a roof if `roofed`.
fn objects(walls: &[(Vec2, Vec2)], roofed: bool) -> Level {
    let rise = if roofed { 0.3 } else { 0.03 };
    let ground = terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |at| rise * (at.x - 15.0));
    let between = |(center, size): (Vec2, Vec2), bottom: f32, top: f32| {
        let (min, max) = (center - size / 2.0, center + size / 2.0);
        block("room", vec3(min.x, bottom, min.y), vec3(max.x, top, max.y))
    };
    let roof = roofed.then(|| between((MIDDLE, Vec2::splat(6.4)), 2.4, 2.5));
    on(&ground, walls.iter().map(|&wall| between(wall, -3.0, 2.5)).chain(roof).collect())
}

pub fn of_objects() -> Vec<Room> {
    [false, true].map(|roofed| Room::new(&objects(&walls(), roofed), 2.0, square)).into()
}

pub fn of_objects_with_the_door_shut() -> Vec<Room> {
    let [east, south, _, north] = walls();
    let jambs = [9.9, 14.1].map(|z| (vec2(8.9, z), vec2(0.2, 2.2)));
    let level = objects(&[east, south, north, jambs[0], jambs[1]], false);
    vec![Room::new(&level, 2.0, square).shut_by(&[(vec2(8.9, 12.0), vec2(0.2, 2.0))])]
}

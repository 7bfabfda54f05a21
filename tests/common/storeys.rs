//! Levels with several floors. All start at (0, 0), with their ground at 0.
#![allow(dead_code, reason = "each binary uses its own part")]

use crate::common::{boxes, point_in, terrain};
use fogline::Level;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use fogline::level::{Floor, Mesh, Object, Scene};

pub const SIZE: Vec2 = vec2(40.0, 24.0);
/// Metres from one floor to the next.
pub const STOREY: f32 = 3.0;

/// In the middle of the house's ground floor, with a room over it on both upper floors.
pub const HALL: Vec3 = vec3(9.0, 0.0, 8.0);
/// In a room of the first floor that has no door and no window.
pub const SEALED: Vec3 = vec3(3.5, STOREY, 10.5);
/// On the first floor's balcony, which looks towards +X.
pub const BALCONY: Vec3 = vec3(15.5, STOREY, 7.0);
/// On the bridge, 6 m past the top of its ramp. The road is beneath.
pub const BRIDGE: Vec3 = vec3(32.0, STOREY, 18.0);
/// The foot of that ramp, which rises along +X for 8 m and is 4 m wide.
pub const RAMP: Vec3 = vec3(18.0, 0.0, 18.0);

type Block = (Vec3, Vec3);

/// A storey of the house, which covers x from 2 to 14 and z from 2 to 12. A stair rises along +X from (4, 2.8).
fn storey(floor: f32, has_stair: bool) -> Vec<Block> {
    let block = |x: [f32; 2], y: [f32; 2], z: [f32; 2]| {
        (vec3(x[0], floor + y[0], z[0]), vec3(x[1], floor + y[1], z[1]))
    };
    let (wall, ceiling) = ([0.0, STOREY - 0.2], [STOREY - 0.2, STOREY]);
    let mut blocks = vec![
        block([2.0, 2.2], wall, [2.0, 12.0]),
        block([2.0, 14.0], wall, [2.0, 2.2]),
        // The wall towards +Z has a window, and the one towards +X a door.
        block([2.0, 8.0], wall, [11.8, 12.0]),
        block([8.0, 10.0], [0.0, 0.9], [11.8, 12.0]),
        block([8.0, 10.0], [2.2, wall[1]], [11.8, 12.0]),
        block([10.0, 14.0], wall, [11.8, 12.0]),
        block([13.8, 14.0], wall, [2.0, 6.4]),
        block([13.8, 14.0], [2.2, wall[1]], [6.4, 7.6]),
        block([13.8, 14.0], wall, [7.6, 12.0]),
        block([2.0, 14.0], ceiling, [if has_stair { 3.4 } else { 2.0 }, 12.0]),
    ];
    if has_stair {
        blocks.extend([block([2.0, 4.0], ceiling, [2.0, 3.4]), block([8.5, 14.0], ceiling, [2.0, 3.4])]);
        let step = |index: u8| [0.0, 1.0].map(|side| f32::from(index) + side);
        blocks.extend(
            (0..15)
                .map(step)
                .map(|[a, b]| block([4.0 + 0.3 * a, 4.0 + 0.3 * b], [0.2 * a, 0.2 * b], [2.2, 3.4])),
        );
    }
    blocks
}

/// The house and the bridge, without the ground.
fn buildings() -> Vec<Object> {
    let mut house = [storey(0.0, true), storey(STOREY, true), storey(2.0 * STOREY, false)].concat();
    let top = 2.0 * STOREY - 0.2;
    house.extend([
        (vec3(5.0, STOREY, 9.0), vec3(5.2, top, 11.8)),
        (vec3(2.2, STOREY, 8.8), vec3(5.2, top, 9.0)),
        (vec3(14.0, STOREY - 0.2, 5.0), vec3(16.0, STOREY, 9.0)),
    ]);
    let deck = (vec3(26.0, STOREY - 0.3, 16.0), vec3(38.0, STOREY, 20.0));
    let mut ramp = solid(&[(vec3(18.0, -0.1, 16.0), vec3(26.0, STOREY, 20.0))]);
    ramp.positions
        .iter_mut()
        .filter(|corner| corner.x == 18.0)
        .for_each(|corner| corner.y = corner.y.min(0.0));
    let named = [("house", solid(&house)), ("deck", solid(&[deck])), ("ramp", ramp)];
    named.map(|(name, mesh)| Object::new(name, mesh).unwrap()).into()
}

pub fn solid(blocks: &[Block]) -> Mesh {
    boxes(blocks, false).to_mesh()
}

pub fn all_floors(objects: Vec<Object>) -> Scene {
    let (mut scene, mut floor) = (Scene::default(), Floor::default());
    floor.all = true;
    (scene.objects, scene.floor) = (objects, floor);
    scene
}

fn ground() -> Object {
    Object::new("ground", solid(&[(vec3(0.0, -0.5, 0.0), vec3(SIZE.x, 0.0, SIZE.y))])).unwrap()
}

/// A house of three storeys and a flat roof, with stairs, windows and a balcony, beside a bridge. It is all meshes.
pub fn house() -> Level {
    Level::from_scene(all_floors([vec![ground()], buildings()].concat())).unwrap()
}

/// The same buildings as objects on terrain.
pub fn house_on_terrain() -> Level {
    let mut scene = all_floors(buildings());
    scene.terrain = terrain(Vec2::ZERO, SIZE, 1.0, |_| 0.0).heightfield().cloned();
    Level::from_scene(scene).unwrap()
}

/// The house with this many storeys, and nothing else.
pub fn tower(storeys: u8) -> Level {
    let blocks: Vec<_> =
        (0..storeys).flat_map(|it| storey(STOREY * f32::from(it), it + 1 < storeys)).collect();
    Level::from_scene(all_floors(vec![ground(), Object::new("tower", solid(&blocks)).unwrap()])).unwrap()
}

/// Feet that are uniform over all floors of `level`, up to `deepest` in one place.
pub fn on_a_floor(random: &mut fastrand::Rng, level: &Level, deepest: u8) -> Vec3 {
    loop {
        let at = point_in(random, level.bounds().min.xz(), level.bounds().max.xz());
        if let Some(&y) = level.floors(at).get(usize::from(random.u8(..deepest))) {
            return vec3(at.x, y, at.y);
        }
    }
}

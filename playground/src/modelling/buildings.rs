//! Houses, towers, pines, lamp posts and rubble. Each keeps close to the block that sight knows it as.

use super::shapes::{Paint, Shapes, hash, lift, sides};
use super::site::Site;
use fogline::glam::{Vec2, Vec3};

pub const STONE: Paint = Paint::masonry(0xb3ab9c);
const TIMBER: Paint = Paint::new(0x5a4030);
const PLASTERS: [u32; 4] = [0xeadfc6, 0xe6cda0, 0xd9d6cc, 0xe3bfa5];
const ROOFS: [u32; 5] = [0xbf5f3e, 0xa84c38, 0xcc7a48, 0x62738a, 0xb3563c];

fn pick(colors: &[u32], seed: f32) -> u32 {
    colors[(seed.fract() * colors.len() as f32) as usize]
}

/// A half-timbered house, with its ridge along its longer side.
pub fn house(shapes: &mut Shapes, min: Vec2, max: Vec2, [bottom, top]: [f32; 2], seed: f32) {
    let (center, half) = (min.midpoint(max), (max - min) / 2.0);
    let plaster = Paint { grime: 0.12, ..Paint::rough(pick(&PLASTERS, seed)) };
    let eaves = top - 0.6;
    let storeys = ((eaves - bottom) / 2.4).floor().max(1.0);
    let storey = (eaves - bottom) / storeys;

    for (side, ([from, to], outwards)) in sides(min, max).into_iter().enumerate() {
        shapes.wall([from, to], [bottom - 0.5, bottom + 0.8], outwards, STONE);
        shapes.wall([from, to], [bottom + 0.8, eaves], outwards, plaster);
        let (length, along) = (from.distance(to), (to - from).normalize());
        let mut panel = |at: f32, width: f32, heights: [f32; 2], paint: Paint| {
            let ends = [-0.5, 0.5].map(|end| from + along * (at + end * width) + outwards * 0.04);
            shapes.wall(ends, heights, outwards, paint);
        };
        panel(0.13, 0.26, [bottom + 0.8, eaves], TIMBER);
        panel(length - 0.13, 0.26, [bottom + 0.8, eaves], TIMBER);
        let bays = (length / 2.4).floor().max(1.0);
        for level in 0..storeys as u32 {
            let floor = bottom + level as f32 * storey;
            panel(length / 2.0, length, [floor + storey - 0.22, floor + storey], TIMBER);
            for bay in 0..bays as u32 {
                let at = (bay as f32 + 0.5) * length / bays;
                if level == 0 && side % 2 == 0 && bay == bays as u32 / 2 {
                    panel(at, 1.1, [floor, floor + 2.0], TIMBER);
                } else {
                    let lit = hash(bay + 16 * level + 64 * side as u32, seed.to_bits()) < 0.3;
                    let glass = if lit { Paint::glowing(0xe0a850, 60) } else { Paint::new(0x364252) };
                    panel(at, 0.8, [floor + storey * 0.42, floor + storey * 0.78], glass);
                }
            }
        }
    }

    let along = if half.x >= half.y { Vec2::X } else { Vec2::Y };
    let (length, width) = (half.max_element(), half.min_element());
    let rise = (width * 0.62).min(2.8);
    let point =
        |a: f32, b: f32| lift(center + along * a + along.perp() * b, eaves + rise * (1.0 - b.abs() / width));
    let (inside, roof) = (lift(center, eaves - 1.0), Paint::tiles(pick(&ROOFS, seed * 7.0)));
    for sign in [-1.0, 1.0] {
        let (end, edge) = (length + 0.3, sign * (width + 0.35));
        let slope = [point(-end, 0.0), point(end, 0.0), point(end, edge), point(-end, edge)];
        shapes.face(&slope, inside, roof);
        shapes.face(&slope, inside + Vec3::Y * 20.0, TIMBER);
        shapes.face(&[-width, 0.0, width].map(|b| point(sign * length, b)), inside, plaster);
    }
    let chimney = point(length * (seed - 0.5) * 1.4, width * 0.35);
    shapes.block(chimney - 0.35, chimney + Vec3::new(0.35, 1.4, 0.35), STONE);
}

/// A square tower with a pointed roof.
pub fn tower(shapes: &mut Shapes, min: Vec2, max: Vec2, [bottom, top]: [f32; 2]) {
    shapes.block(lift(min, bottom - 1.0), lift(max, top - 1.2), STONE);
    shapes.block(lift(min - 0.2, top - 1.2), lift(max + 0.2, top - 0.2), STONE.times(1.08));
    for ([from, to], outwards) in sides(min, max) {
        let ends = [0.44, 0.56].map(|share| from.lerp(to, share) + outwards * 0.04);
        shapes.wall(ends, [top - 3.4, top - 2.0], outwards, Paint::new(0x2a2c33));
    }
    let radius = (max - min).max_element() * 0.71 + 0.55;
    shapes.column(
        lift(min.midpoint(max), top - 0.2),
        radius * 0.95,
        [radius, 0.0],
        4,
        Paint::tiles(0x5c7090),
    );
}

/// Battlements along a thin wall.
pub fn merlons(shapes: &mut Shapes, min: Vec2, max: Vec2, top: f32) {
    let size = max - min;
    let along = if size.x > size.y { Vec2::X } else { Vec2::Y };
    for index in (0..size.max_element() as u32).step_by(2) {
        let corner = min + along * index as f32;
        shapes.block(lift(corner, top), lift(corner + 1.0, top + 0.45), Paint::rough(0xb8b0a0));
    }
}

/// A pine about as thick as the square that it blocks, with a wider crown.
pub fn pine(shapes: &mut Shapes, at: Vec2, [bottom, top]: [f32; 2], seed: f32) {
    let height = top - bottom;
    let green = Paint { grime: 0.3, ..Paint::rough(pick(&[0x4f8a4a, 0x437c4c, 0x62934a], seed)) };
    shapes.column(lift(at, bottom - 0.3), height * 0.4, [0.36, 0.0], 4, TIMBER);
    for (start, radius) in [(0.14, 0.25), (0.38, 0.2), (0.62, 0.14)] {
        let sides = 5 + u32::from(start < 0.5);
        shapes.column(lift(at, bottom + height * start), height * 0.46, [height * radius, 0.0], sides, green);
    }
}

/// A post with a lantern.
pub fn lamp_post(shapes: &mut Shapes, base: Vec3) {
    let iron = Paint::new(0x33363d);
    let lantern = base + Vec3::Y * (Site::LAMP_HEIGHT - 0.2);
    shapes.column(base, Site::LAMP_HEIGHT - 0.2, [0.12, 0.06], 4, iron);
    shapes.column(lantern, 0.45, [0.18, 0.28], 4, Paint::glowing(0xffc46b, 200));
    shapes.column(lantern + Vec3::Y * 0.45, 0.2, [0.26, 0.0], 4, iron);
}

/// A low stone where a wall stood.
pub fn rubble(shapes: &mut Shapes, base: Vec3, seed: f32) {
    let radius = 0.2 + 0.35 * seed;
    shapes.column(
        base,
        radius * 0.7,
        [radius, radius * 0.5],
        5,
        Paint::rough(0x9a9385).times(0.8 + 0.3 * seed),
    );
}

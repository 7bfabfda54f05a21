//! The models of brush, forest and lamps. A plant is 1 m tall, fills about a square metre, and takes its prop's colour.

use crate::modelling::shapes::{Paint, Shapes};

const LEAVES: Paint = Paint { grime: 0.22, ..Paint::team(0xffffff) };
const BARK: Paint = Paint::new(0x5c4028);
const POST: Paint = Paint::new(0x30343c);
const FLAME: Paint = Paint::glowing(0xffd890, 220);

/// A ball of leaves from `base` up.
fn crown(shapes: &mut Shapes, [x, y, z]: [f32; 3], radius: f32, height: f32, paint: Paint) {
    for (from, to, radii) in [(0.0, 0.4, [0.7, 1.0]), (0.4, 0.78, [1.0, 0.74]), (0.78, 1.0, [0.74, 0.0])] {
        let paint = paint.times(0.8 + 0.2 * to);
        shapes.column([x, y + from * height, z], (to - from) * height, radii.map(|it| it * radius), 6, paint);
    }
}

pub fn bush(shapes: &mut Shapes) {
    crown(shapes, [-0.12, -0.15, 0.0], 0.5, 1.15, LEAVES);
    crown(shapes, [0.33, -0.15, 0.2], 0.36, 0.85, LEAVES.times(0.85));
}

pub fn tree(shapes: &mut Shapes) {
    shapes.column([0.0, -0.05, 0.0], 0.45, [0.09, 0.06], 4, BARK);
    crown(shapes, [0.0, 0.3, 0.0], 0.6, 0.7, LEAVES);
}

pub fn lamp(shapes: &mut Shapes, head: f32) {
    shapes.column([0.0, -0.1, 0.0], 0.5, [0.22, 0.12], 6, POST);
    shapes.column([0.0, 0.4, 0.0], head - 0.6, [0.08, 0.06], 4, POST);
    shapes.column([0.0, head - 0.25, 0.0], 0.45, [0.16, 0.3], 6, FLAME);
    shapes.column([0.0, head + 0.2, 0.0], 0.2, [0.2, 0.0], 6, POST);
}

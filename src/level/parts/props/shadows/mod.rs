//! The shadows that props cast from one eye, for the CPU's fog.
//!
//! Each stack of [prisms](crate::level::prisms) is cut into narrow [wedges](wedge), across which the ground
//! behind it is taken to be straight. Walls and trunks cast [`upright`] shadows there, and crowns and
//! roofs [`tapered`] ones.

mod tapered;
mod upright;
mod wedge;

use crate::level::bounds::Rect;
use crate::level::breaches::Breaches;
use crate::level::objects::Objects;
use crate::level::prisms::Stack;
use crate::level::shadow::{SECTORS, Shadow, ShadowView};
use crate::math::{self, greatest};
use glam::{Vec2, Vec3Swizzles};
use wedge::{Fan, NEAREST, Placing, SIDE_MARGIN};

/// Turns in a wedge, at most; and near a breach, which can take any part of a wall.
const WEDGE: f32 = 1.0 / SECTORS as f32;
const BREACHED_WEDGE: f32 = 1.0 / 360.0;

pub(super) fn cast(objects: &Objects, breaches: &Breaches, view: &ShadowView, shadows: &mut Vec<Shadow>) {
    let (eye, mut fan) = (view.eye.xz(), Fan::new(view));
    objects.over(Rect::around(eye, view.range), |instance| {
        if instance.bounds.rect().distance(eye) >= view.range {
            return;
        }
        let (placed, origin) = (instance.stacks(), instance.object.placing.origin - view.eye);
        let placing = Placing { axes: placed.axes, origin, widest: placed.widest, tallness: placed.tallness };
        let ([x, z], per_area) = (placed.axes, 1.0 / placing.winding());
        let eye_in_model = Vec2::new(z.perp_dot(origin.xz()), origin.xz().perp_dot(x)) * per_area;
        placed.stacks.near(eye_in_model, view.range * placed.widest * per_area.abs(), |stack| {
            let (center, radius) = placing.circle(stack.center, stack.radius);
            let breaches = Some(breaches).filter(|it| it.any_near(eye + center, radius));
            let widest = if breaches.is_some() { BREACHED_WEDGE } else { WEDGE };
            if center.length() - radius < view.range {
                each_wedge(center, radius, widest, |ahead, half_width, first| {
                    cast_stack(stack, &placing, &mut fan, (ahead, half_width, first), breaches, shadows);
                });
            }
        });
    });
}

/// Covers a circle with wedges of at most `widest` turns. `visit` is given each one's middle, the slope of
/// its sides to that, and the metres ahead at which the circle begins.
#[inline(always)]
fn each_wedge(center: Vec2, radius: f32, widest: f32, mut visit: impl FnMut(Vec2, f32, f32)) {
    let distance = center.length();
    let toward = if distance > NEAREST { center / distance } else { Vec2::X };
    let tangent = Vec2::new(greatest(distance * distance - radius * radius, 0.0).sqrt(), radius);
    let half_turns = if distance > radius { math::turns(tangent) + SIDE_MARGIN } else { 0.5 };
    let count = (2.0 * half_turns / widest) as u32 + 1;
    let angle = half_turns / count as f32 * std::f32::consts::TAU;
    // The tangent of so small an angle.
    let half_width = angle * (1.0 + angle * angle / 3.0);
    let half = Vec2::new(1.0, half_width) / (1.0 + half_width * half_width).sqrt();
    // They fan out on both sides of the middle.
    let mut turn = if count % 2 == 1 { Vec2::X } else { half };
    for index in count % 2..count + count % 2 {
        visit(toward.rotate(turn), half_width + SIDE_MARGIN, greatest((distance - radius) * half.x, NEAREST));
        turn.y = -turn.y;
        if index % 2 == 1 {
            turn = turn.rotate(half).rotate(half);
        }
    }
}

fn cast_stack(
    stack: &Stack,
    placing: &Placing,
    fan: &mut Fan,
    (ahead, half_width, first): (Vec2, f32, f32),
    breaches: Option<&Breaches>,
    shadows: &mut Vec<Shadow>,
) {
    let Some(wedge) = fan.wedge(ahead, half_width, first, breaches) else { return };
    let placing = placing.seen_along(ahead);
    for body in stack.bodies() {
        let (center, radius) = placing.circle(body.center, body.radius);
        if !wedge.passes(center, radius, placing.heights([body.bottom, body.top])) {
            continue;
        }
        if !body.edges.is_empty() && breaches.is_none() && center.y - radius > NEAREST {
            tapered::cast(&wedge, body, &placing, shadows);
        } else {
            body.layers.iter().for_each(|prism| upright::cast(&wedge, prism, &placing, shadows));
        }
    }
}

//! A whole part to copy from: one slanted fence, higher than any eye. It is built only for its tests,
//! which show that baking, sight and fog take a kind of part that they have never heard of.

use crate::level::bounds::{Bounds, Rect};
use crate::level::part::{Face, Part, Properties};
use crate::level::raster::Raster;
use crate::level::sweep::{BakeSweep, Row, RowSweep, SweepPlan, TileSetup};
#[cfg(feature = "gpu")]
use crate::level::upload::{Upload, snippet};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

#[cfg(feature = "backends")]
#[path = "../../../tests/common/skip.rs"]
mod skip;

#[derive(Clone)]
struct Fence {
    from: Vec2,
    to: Vec2,
    /// The level's, up to the fence's top.
    bounds: Bounds,
}

impl Fence {
    /// The multiple of `along` at which a flat line meets it.
    fn crossing(&self, start: Vec2, along: Vec2) -> Option<f32> {
        let (fence, gap) = (self.to - self.from, self.from - start);
        let [on_line, on_fence] = [fence, along].map(|way| gap.perp_dot(way) / along.perp_dot(fence));
        (on_line >= 0.0 && (0.0..=1.0).contains(&on_fence)).then_some(on_line)
    }
}

impl Part for Fence {
    fn properties(&self) -> Properties {
        Properties { has_faces: true, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.crossing(from.xz(), (to - from).xz()).filter(|&fraction| fraction <= 1.0)
    }

    fn raster(&self) -> Option<Raster> {
        Some(Raster { origin: self.bounds.min.xz(), size: Vec2::ONE, count: self.bounds.extent().as_uvec2() })
    }

    fn steps_needed(&self, _range: f32, _cell_size: f32) -> f32 {
        f32::INFINITY
    }

    fn bake_sweep(&self, _plan: &SweepPlan, _ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        Some(Box::new(self.clone()))
    }

    /// A face for each side, in the area that holds its middle.
    fn faces_in(&self, area: Rect, faces: &mut Vec<Face>) {
        if area.contains(self.from.midpoint(self.to)) {
            let sides = [(self.from, self.to), (self.to, self.from)];
            faces.extend(sides.map(|(from, to)| Face::of_solid(from, to, self.bounds.max.y)));
        }
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        Upload::new(snippet!("example"), [self.from, self.to], Vec::new())
    }
}

impl BakeSweep for Fence {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, _tile: &mut TileSetup) -> RowSweep<'a> {
        Box::new(move |row: &Row, masks| {
            for (site, mask) in row.sites.iter().zip(masks) {
                if let Some(distance) = self.crossing(site.position, plan.directions[row.direction]) {
                    mask.hide(((distance / plan.step).round() as usize).min(plan.steps), plan.steps);
                }
            }
        })
    }
}

mod tests {
    use super::*;
    use crate::level::parts::Plane;
    use crate::rules::{Game, Unit};
    use crate::settings::Method;
    use crate::{BakeOptions, Level, Settings, Sight};
    use glam::{vec2, vec3};

    const EYE: Vec2 = vec2(4.3, 9.6);
    const METHODS: [Method; 3] = [Method::Baked, Method::Live, Method::Traced];

    /// A game in which one unit faces the fence, and the middles of its texels with whether they are in sight.
    fn yard(method: Method) -> (Game, Vec<Vec2>, Vec<bool>) {
        let bounds = Bounds { min: Vec3::ZERO, max: vec3(24.0, 5.0, 24.0) };
        let fence = Fence { from: vec2(9.2, 8.4), to: vec2(12.7, 14.1), bounds };
        let level = Level::new([Arc::new(Plane::under(bounds)), Arc::new(fence.clone())]);
        let options = BakeOptions { cell_size: Some(1.0), ..BakeOptions::default() };
        let settings =
            Settings { method, range: 40.0, offset: 0.0, fade: 0.0, resolution: 128, ..Settings::default() };
        let mut game = Game::new(Sight::new(crate::bake::bake(&level, &options).unwrap()), settings).unwrap();
        game.set_unit(Unit::new(1, 0, EYE)).unwrap();
        let layout = game.layout();
        let points: Vec<_> = (0..128 * 128).map(|index| layout.center(index % 128, index / 128)).collect();
        let is_seen = |&at: &Vec2| fence.crossing(EYE, at - EYE).is_none_or(|fraction| fraction > 1.0);
        let seen = points.iter().map(is_seen).collect();
        (game, points, seen)
    }

    /// Over a fifth of the yard is hidden, and at most one texel in a hundred may be wrong.
    fn assert_agrees(what: &str, method: Method, answers: impl Iterator<Item = bool>, seen: &[bool]) {
        let wrong = answers.zip(seen).filter(|(answer, seen)| answer != *seen).count();
        assert!(seen.iter().filter(|&&seen| !seen).count() > seen.len() / 5);
        assert!(wrong <= seen.len() / 100, "{what} by {method:?}: {wrong} of {} are wrong", seen.len());
    }

    #[test]
    fn a_new_kind_of_part_hides_on_the_cpu() {
        for method in METHODS {
            let (mut game, points, seen) = yard(method);
            game.update(1.0);
            let observer = game.sight().observer(&game.viewers()[0]);
            assert_agrees("can_see", method, points.iter().map(|&at| observer.sees(at)), &seen);
            assert_agrees("fog", method, game.team_sight(0).iter().map(|&byte| byte > 0), &seen);
        }
    }

    #[cfg(feature = "backends")]
    #[test]
    fn a_new_kind_of_part_hides_on_the_gpu() {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else {
            skip::unless_in_ci::<()>("there is no GPU adapter");
            return;
        };
        let (device, queue) = &pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        for method in METHODS {
            let (mut game, points, seen) = yard(method);
            let mut fog = crate::fog::Fog::new(device, queue, Default::default()).unwrap();
            let mut encoder = device.create_command_encoder(&Default::default());
            game.update_with(&mut fog, device, queue, &mut encoder, 1.0).unwrap();
            let samples = fog.sample(device, queue, &mut encoder, &points);
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            let samples = pollster::block_on(samples).unwrap();
            assert_agrees("fog", method, samples.iter().map(|sample| sample.sight > 0.5), &seen);
        }
    }
}

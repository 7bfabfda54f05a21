//! The calls that give fog as bytes, and hiding by a threshold on it.

use super::reach::Reach;
use super::{FogFrame, Game, Viewpoint};
use crate::cpu_fog::Timing;
use crate::sight::GridLayout;
use crate::team_set::TEAMS;
use glam::{IVec2, UVec2, Vec2};

/// Steps each way in which sight is looked for under the blur.
const STEPS: i32 = 8;

impl Game {
    /// What `team`'s own viewers saw in the latest update, with the obstacle offset and no blur:
    /// 0 or 255 for each texel of the [layout](Self::layout). Empty if there is no such team.
    pub fn team_sight(&mut self, team: u8) -> &[u8] {
        if usize::from(team) < TEAMS { self.fog.sight(team) } else { &[] }
    }

    /// The blurred fog of `viewpoint` as of the latest update, for an RG8 texture: two bytes for
    /// each texel of the [layout](Self::layout), sight then explored, with 255 for seen. The first
    /// row is at the lowest z.
    pub fn fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        self.fog.fog(self.teams_of(viewpoint), self.timing())
    }

    /// The same [`fog`](Self::fog), blending from one update to the next over the `fade` setting.
    /// Call it on every frame. The blend follows time, so it looks the same at any frame rate.
    ///
    /// It mixes texels on each call. [`fog_frame`](Self::fog_frame) leaves that to a shader.
    pub fn faded_fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        self.fog.faded(self.teams_of(viewpoint), self.timing())
    }

    /// The two ends of [`faded_fog`](Self::faded_fog)'s blend, for a shader to mix, and where they
    /// have changed. Call it on every frame, with the [`revision`](FogFrame::revision) of the frame
    /// before as `since`, or 0 to be given all. Between updates it touches no texel.
    pub fn fog_frame(&mut self, viewpoint: impl Into<Viewpoint>, since: u64) -> FogFrame<'_> {
        self.fog.frame(self.teams_of(viewpoint), since, self.timing())
    }

    fn timing(&self) -> Timing {
        let settled = self.clock.settling == self.clock.ticket;
        Timing {
            now: self.clock.now,
            updated: self.clock.last,
            length: if settled { 0.0 } else { self.settings.fade },
        }
    }

    /// Whether `team`'s own blurred sight reaches `threshold` at `point`. Blur knows nothing of
    /// walls, so some of the sight that it spread there must also be in a straight line.
    pub(super) fn shows_through_blur(&mut self, team: u8, point: Vec2, threshold: f32) -> bool {
        let GridLayout { width, height, origin, texel, .. } = self.layout();
        let (sigma, at) = (self.settings.blur_width() / texel, (point - origin) / texel);
        let blurred = self.fog.blurred_sight(team, point);
        if blurred <= 0.0 || blurred < threshold {
            return false;
        }
        let Some(reach) = Reach::new(&self.sight, point) else { return false };
        let stride = (3.0 * sigma / STEPS as f32).max(1.0);
        let rings = ((3.0 * sigma / stride) as i32 + 1).min(STEPS);
        let ring = |ring: i32| {
            let square = (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |x| IVec2::new(x, y)));
            square.filter(move |step| step.abs().max_element() == ring)
        };
        (0..=rings).flat_map(ring).any(|step| {
            let near = (at + step.as_vec2() * stride).as_uvec2().min(UVec2::new(width, height) - 1);
            self.fog.sees(team, near) && reach.includes(origin + (near.as_vec2() + 0.5) * texel)
        })
    }
}

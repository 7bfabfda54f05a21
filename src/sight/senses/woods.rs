//! How much forest sight crosses in one direction.

use super::zones::{Shape, UNDERFOOT};
use crate::Level;
use crate::math::{greatest, least};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres that a forest can be seen into at least, so that its depth can be divided by.
const LEAST_DEPTH: f32 = 1e-3;

/// A stretch of forest along a direction.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    forest: &'a Shape,
    /// Metres from the eye to where it begins and ends.
    span: [f32; 2],
    /// Metres from the eye up to its top at those two, once [measured](Woods::measure).
    tops: [f32; 2],
    /// The same to its underside, if sight can pass beneath it.
    bottom: Option<f32>,
    depth: f32,
}

impl Stretch<'_> {
    /// The metres between which a line of that slope is in it.
    #[inline]
    fn crossed(&self, slope: f32) -> [f32; 2] {
        let [near, far] = self.span;
        let mut inside = self.span;
        let mut keep_where_positive = |at_near: f32, at_far: f32| {
            let turn = near + (far - near) * at_near / (at_near - at_far);
            match (at_near >= 0.0, at_far >= 0.0) {
                (true, true) => {}
                (true, false) => inside[1] = least(inside[1], turn),
                (false, true) => inside[0] = greatest(inside[0], turn),
                (false, false) => inside[1] = inside[0],
            }
        };
        keep_where_positive(self.tops[0] - slope * near, self.tops[1] - slope * far);
        if let Some(bottom) = self.bottom {
            keep_where_positive(slope * near - bottom, slope * far - bottom);
        }
        inside
    }
}

/// The forests along one direction from an eye, nearest first.
#[derive(Default)]
pub(crate) struct Woods<'a> {
    stretches: Vec<Stretch<'a>>,
    crossings: Vec<f32>,
}

impl<'a> Woods<'a> {
    /// Makes it what `forests` hold of the first `reach` metres along the unit vector `way`.
    #[inline]
    pub fn find(&mut self, forests: impl Iterator<Item = &'a Shape>, eye: Vec3, way: Vec2, reach: f32) {
        self.stretches.clear();
        for forest in forests {
            forest.outline.cross(eye.xz(), way, &mut self.crossings);
            let bottom = forest.zone.elevation.map(|y| y - UNDERFOOT - eye.y);
            for &[near, far] in self.crossings.as_chunks().0 {
                let (span, depth) =
                    ([greatest(near, 0.0), least(far, reach)], greatest(forest.zone.depth, LEAST_DEPTH));
                if span[0] < span[1] {
                    self.stretches.push(Stretch { forest, span, tops: [f32::MAX; 2], bottom, depth });
                }
            }
        }
        if self.stretches.len() > 1 {
            self.stretches.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]).then(a.depth.total_cmp(&b.depth)));
        }
    }

    /// Finds how high they are, which all but [`soonest_end`](Self::soonest_end) needs.
    #[inline]
    pub fn measure(&mut self, level: &Level, eye: Vec3, way: Vec2) {
        for Stretch { forest, span, tops, .. } in &mut self.stretches {
            let foot = |metres: f32| forest.foot_at(level, eye.xz() + way * metres).max(level.bounds().min.y);
            *tops = span.map(|metres| foot(metres) + forest.zone.height - eye.y);
        }
    }

    /// Metres at which sight along a line of that slope has crossed all the forest that it can.
    #[inline]
    pub fn end_of_sight(&self, slope: f32) -> Option<f32> {
        self.spend(|stretch| stretch.crossed(slope))
    }

    /// The same for a line that stays in every forest's crowns. No other ends sooner.
    #[inline]
    pub fn soonest_end(&self) -> Option<f32> {
        self.spend(|stretch| stretch.span)
    }

    /// The steepest slope up to which every line ends [that soon](Self::soonest_end), at `end` metres.
    #[inline]
    pub fn steepest_within(&self, end: f32) -> f32 {
        let slope_of = |it: &Stretch| match it.bottom {
            Some(_) => f32::MIN,
            None => least(it.tops[0] / greatest(it.span[0], LEAST_DEPTH), it.tops[1] / it.span[1]),
        };
        self.stretches.iter().take_while(|it| it.span[0] <= end).map(slope_of).fold(f32::MAX, least)
    }

    /// Where forests overlap, each metre counts once.
    #[inline]
    fn spend(&self, crossed: impl Fn(&Stretch) -> [f32; 2]) -> Option<f32> {
        let (mut left, mut passed) = (1.0, 0.0);
        for stretch in &self.stretches {
            let [near, far] = crossed(stretch);
            let near = greatest(near, passed);
            if far - near > left * stretch.depth {
                return Some(near + left * stretch.depth);
            } else if far > near {
                (left, passed) = (left - (far - near) / stretch.depth, far);
            }
        }
        None
    }
}

//! The disc around a viewer, cut into wedges in which every edge of its footprint is straight.
//!
//! There is a spoke between each two directions of the profile, and one at each end of a screen.
//! A value for a wedge's two sides is held as (first, first, last, last), to go with its two points.

use super::angles::{DIRECTIONS, TURN, Ticks};
use super::mask::{Line, Mask};
use super::profile::Profile;
use super::screens::Screen;
use crate::math::{greatest, least};
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

/// Spokes all round, at least, so that the range is a circle.
const ROUND: u32 = 120;

#[derive(Clone, Copy)]
struct Wedge {
    /// The directions of its first spoke and its last.
    sides: Vec4,
    /// Metres along each to the nearest screen.
    limits: Vec4,
    /// The profile's direction that it lies in, and how far through that its sides are, from 0 to 1.
    sector: u16,
    shares: [f32; 2],
}

/// What a wedge that begins at some tick needs to know of it.
#[derive(Clone, Copy)]
struct Spoke {
    direction: Vec2,
    /// How far through its sector it is; 0 on a border, where the sector before ends.
    share: f32,
    sector: u16,
    /// The wedge that begins here, if one does.
    wedge: u16,
}

/// One plane's boundary on the first and the last side of each direction.
#[derive(Default)]
struct Boundary([Vec<f32>; 2]);

/// The wedges for profiles of some number of directions.
pub(super) struct Wedges {
    directions: usize,
    /// The spokes that every viewer has.
    plain: Ticks,
    /// One for each tick, and the first again.
    spokes: Vec<Spoke>,
    wedges: Vec<Wedge>,
    is_plain: bool,
    boundaries: [Boundary; 2],
}

impl Wedges {
    pub fn new(directions: usize) -> Self {
        let (count, mut plain, mut spokes) = (directions as i32, Ticks::NONE, Vec::new());
        let border = |sector: i32| ((2 * sector - 1) * TURN as i32 + count).div_euclid(2 * count);
        // The first direction's sector lies across the end of the turn, so it comes twice.
        for sector in 0..=count {
            let (first, end) = (border(sector), border(sector + 1));
            plain.insert(first.max(0) as u32 % TURN);
            spokes.extend((first.max(0)..end.min(TURN as i32 + 1)).map(|tick| Spoke {
                direction: DIRECTIONS[tick as usize],
                share: (tick - first) as f32 / (end - first) as f32,
                sector: (sector % count) as u16,
                wedge: 0,
            }));
        }
        if directions < ROUND as usize {
            (0..ROUND).for_each(|spoke| plain.insert(spoke * TURN / ROUND));
        }
        Self {
            directions,
            plain,
            spokes,
            wedges: Vec::new(),
            is_plain: false,
            boundaries: Default::default(),
        }
    }

    pub fn directions(&self) -> usize {
        self.directions
    }

    /// Cuts the wedges anew, and ends each at the nearest of `screens`.
    pub fn cut(&mut self, screens: &[Screen]) {
        if std::mem::replace(&mut self.is_plain, screens.is_empty()) && screens.is_empty() {
            return;
        }
        let mut ticks = self.plain.clone();
        for screen in screens {
            ticks.insert(screen.arc.first);
            ticks.insert(screen.arc.end());
        }
        let mut before = self.spokes[0];
        self.wedges.clear();
        self.wedges.extend((1..).zip(ticks.ends()).map(|(wedge, tick)| {
            let spoke = &mut self.spokes[usize::from(tick)];
            spoke.wedge = wedge;
            let first = std::mem::replace(&mut before, *spoke);
            Wedge {
                sides: (first.direction, spoke.direction).into(),
                limits: Vec4::MAX,
                sector: first.sector,
                shares: [first.share, spoke.share + f32::from(spoke.share == 0.0)],
            }
        }));
        for screen in screens {
            screen.arc.for_each_part(|ticks| {
                let wedge_at = |tick: u32| usize::from(self.spokes[tick as usize].wedge);
                for wedge in &mut self.wedges[wedge_at(ticks.start)..wedge_at(ticks.end)] {
                    wedge.limits = wedge.limits.min(screen.distances(wedge.sides));
                }
            });
        }
    }

    /// The farthest that the screens let sight go in each of the profile's directions, up to `range`.
    pub fn reaches(&self, range: f32) -> Vec<f32> {
        let mut reaches = vec![0.0; self.directions];
        for Wedge { sector, limits, .. } in &self.wedges {
            let reach = &mut reaches[usize::from(*sector)];
            *reach = least(greatest(*reach, greatest(limits.x, limits.z)), range);
        }
        reaches
    }

    /// Draws the outline of what `profile` sees within the screens. Boundaries of neighbouring
    /// directions are joined if they are within `join` metres; otherwise the outline steps.
    pub fn outline(&mut self, profile: &Profile, join: f32, mask: &mut Mask) {
        let mut planes = profile.planes();
        self.boundaries[0].follow(planes.next().unwrap_or_default(), join);
        let ends = self.boundaries[0].trace(&self.wedges, mask);
        mask.edge(ends);
        while let (Some(begins), Some(ends)) = (planes.next(), planes.next()) {
            self.boundaries[0].follow(begins, join);
            self.boundaries[1].follow(ends, join);
            let is_seen = |wedge: &Wedge| {
                let sector = usize::from(wedge.sector);
                begins[sector] < least(ends[sector], greatest(wedge.limits.x, wedge.limits.z))
            };
            for band in self.wedges.split(|wedge| !is_seen(wedge)).filter(|band| !band.is_empty()) {
                let [inner, outer] = self.boundaries.each_ref().map(|boundary| boundary.trace(band, mask));
                mask.edge((inner.xy(), outer.xy()).into());
                mask.edge((inner.zw(), outer.zw()).into());
            }
        }
    }
}

impl Boundary {
    fn follow(&mut self, plane: &[f32], join: f32) {
        let towards = |(&own, &other): (&f32, &f32)| {
            if (own - other).abs() <= join { (own + other) / 2.0 } else { own }
        };
        let ([first, last], end) = (&mut self.0, plane.len() - 1);
        first.clear();
        first.push(towards((&plane[0], &plane[end])));
        first.extend(plane[1..].iter().zip(plane).map(towards));
        last.clear();
        last.extend(plane.iter().zip(&plane[1..]).map(towards));
        last.push(towards((&plane[end], &plane[0])));
    }

    /// Draws it through a run of wedges, and gives its first point and its last.
    #[inline(never)]
    fn trace(&self, wedges: &[Wedge], mask: &mut Mask) -> Line {
        let firsts = &self.0[0][..];
        let lasts = &self.0[1][..firsts.len()];
        mask.chain(wedges.iter().map(|wedge| {
            let sector = usize::from(wedge.sector);
            let shares = Vec2::from(wedge.shares).xxyy();
            wedge.sides * wedge.limits.min((1.0 - shares) * firsts[sector] + shares * lasts[sector])
        }))
    }
}

//! One viewer's footprint: the texels that it lights, filled as whole words.
//!
//! 1. The [`profile`] says how far the ground lets it see, from the map or from the level's live sweep.
//!    Among triangles that is a [`sweep`] of slices, which a viewer's floors share.
//! 2. The [`shadows`] of walls and blockers cut that short, in [`wedges`].
//! 3. The outline is filled in a [`mask`], and shadows that end, such as those of objects, are cleared in it.
//! 4. Each chunk's [`survey`] takes out what has no ground, and the [`inspector`] those [`enclosures`]
//!    that are shut off.
//! 5. Brush and high ground [`shade`] what is left. [`forests`] are shadows in the profile.

mod angles;
mod enclosures;
mod faces;
mod forests;
mod inspector;
mod mask;
mod profile;
mod screens;
mod shade;
mod shadows;
mod style;
mod survey;
mod sweep;
mod veils;
mod wedges;

use super::chunks::{Area, BitLayer, set_bits};
use crate::level::sweep::{LiveRay, LiveView, TargetBounds};
use crate::level::{Layer, Level, Part, Rect, Shadow};
use crate::settings::Method;
use crate::sight::senses::Gaze;
use crate::sight::{Observer, Sight, Source, Viewer};
use faces::FaceBuckets;
use forests::Forests;
use glam::{UVec2, Vec3, Vec3Swizzles};
use inspector::Inspector;
use mask::{Mask, Piece};
use profile::Profile;
use shade::Shade;
use shadows::{Light, Shadows};
use std::cell::LazyCell;
pub(super) use style::Style;
use survey::Survey;
pub(super) use sweep::Sweep;
use wedges::Wedges;

/// The share of a texel by which faces are moved towards the eye: more than the mask rounds by.
const FACE_MARGIN: f32 = 1.0 / 256.0;
/// Metres within which a swept profile's neighbouring boundaries are one edge.
const SWEPT_JOIN: f32 = 2.0;
/// A swept target stands at least this many metres high, or level ground would hide it.
const LEAST_LIFT: f32 = 0.02;

/// What a footprint is painted on.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    /// With the viewer's body, which its observer's lacks.
    pub sight: &'a Sight,
    /// The layer that is its level's ground, if that is an upper one.
    pub upper: Option<&'a Layer>,
}

/// The texels that some viewers have in their line of sight.
pub(super) struct Footprints {
    pub all: BitLayer,
    /// In darkness, those of them that they see with no light.
    pub unlit: BitLayer,
}

/// Paints footprints on one level, and keeps what it has learnt of it.
pub(super) struct Painter {
    pub style: Style,
    survey: Survey,
    shade: Shade,
    faces: Option<FaceBuckets>,
    profile: Profile,
    shadows: Shadows,
    /// One for each number of directions that profiles have had.
    wedges: Vec<Wedges>,
    mask: Mask,
}

impl Painter {
    pub fn new(sight: &Sight, style: Style) -> Self {
        let (profile, wedges, mask) = (Profile::default(), Vec::new(), Mask::new());
        let faces = FaceBuckets::new(sight.level()).filter(|_| !sight.level().properties().is_upper);
        Self {
            style,
            survey: Survey::new(style),
            shade: Shade::new(style),
            faces,
            profile,
            shadows: Shadows::new(),
            wedges,
            mask,
        }
    }

    /// Whether it can paint on the level of `sight`. An edit can give that many more faces.
    pub fn fits(&self, sight: &Sight) -> bool {
        FaceBuckets::fit(self.faces.as_ref(), sight.level())
    }

    /// Drops what it knows of the level around a breach or an edit, and gives the ground
    /// on which viewers' footprints may change.
    pub fn forget(&mut self, sight: &Sight, breach: Rect) -> Rect {
        let changed = self.faces.as_mut().map_or(breach, |faces| faces.forget(breach));
        let reach = self.style.offset + sight.tolerance().leak + sight.level().raster().size.max_element();
        self.survey.forget(changed.grown(reach));
        self.shade.forget_ground(changed.grown(reach));
        changed.grown(reach)
    }

    /// Drops what it knows of the zones in `area`.
    pub fn forget_zones(&mut self, area: Rect) {
        self.shade.forget_zones(area);
    }

    /// `viewer`, made ready to be painted. The map holds the shadows of faces too, less sharply than they are cast
    /// here, so among them it is not read. Nor is a mesh's close to its walls, or if the viewer `sees_floors`, for
    /// which the mesh is sliced anyway.
    pub fn observer<'a>(&self, sight: &'a Sight, viewer: &Viewer, sees_floors: bool) -> Observer<'a> {
        let is_sliced = sees_floors && sight.level().properties().is_stepped;
        let skips_map = || self.faces.is_some() || is_sliced || sight.is_too_rough_for(viewer);
        let method = sight.method();
        sight.observer_by(viewer, if method == Method::Baked && skips_map() { Method::Live } else { method })
    }

    /// Adds a viewer's footprint to `footprints`, and gives the chunks of them that it touches. `sweep` has been started
    /// for it.
    pub fn paint(
        &mut self,
        mut observer: Observer,
        Stage { sight, upper }: Stage,
        sweep: &mut Sweep,
        footprints: &mut Footprints,
    ) -> Area {
        let (viewer, source, style, gaze) = (observer.viewer, observer.source(), self.style, observer.gaze);
        // The rays that confirm a footprint ask for line of sight alone.
        // Light is never a footprint's concern.
        observer.gaze =
            gaze.filter(|_| source == Source::Traced).map(|gaze| Gaze { darkvision: f32::INFINITY, ..gaze });
        let observer = &observer;
        if source == Source::Blind {
            return Area::default();
        }
        let Rect { min, max } = Area::of(style.layout).on(style.layout);
        // Beyond the farthest corner, a longer range would only overflow the mask's numbers.
        let farthest = (viewer.position - min).max(max - viewer.position).length();
        let range = viewer.range.min(farthest + style.layout.texel * 2.0);
        let at = self.faces.as_ref().map_or(viewer.position, |faces| faces.off_the_edge(viewer.position));
        self.mask.start(style.layout, at, range);
        let forests = gaze.and_then(|gaze| Forests::around(gaze, range));
        match (source, observer.eye().map(|eye| Vec3::new(at.x, eye.y, at.y))) {
            (Source::Disc, _) => self.fill_disc(observer, range),
            (Source::Traced, _) => self.mask.fill_all(),
            (_, Some(eye)) if !is_in_blocker(observer, eye) => match upper {
                Some(layer) => self.fill_layer(observer, sweep, layer, forests, range),
                None => self.fill_sight(observer, sight.level(), sweep, forests, eye, range),
            },
            _ => return Area::default(),
        }

        let (mut touched, mut inspector) = (Area::default(), Inspector::new(observer, style));
        for chunk in self.mask.chunks().squares() {
            let mut piece = self.mask.piece(chunk);
            if piece.is_empty() {
                continue;
            }
            if let Some(gaze) = &gaze {
                self.shade.apply(gaze, sight.level(), &mut piece);
            }
            let ground = self.survey.ground(sight, chunk);
            piece
                .rows
                .iter_mut()
                .zip(&ground.lightable[piece.first_row..])
                .for_each(|(row, bits)| *row &= bits);
            match source {
                Source::Traced => test_each(observer, style, &ground.lightable, &mut piece),
                Source::Disc => {
                    ground.rim.iter().for_each(|rim| test_each(observer, style, &rim[..], &mut piece))
                }
                _ => inspector.inspect(&ground.enclosures, &mut piece),
            }
            let chunk = chunk + style.corner;
            let darkvision = gaze.map_or(f32::INFINITY, |gaze| gaze.darkvision);
            if sight.senses.darkness && darkvision > 0.0 {
                shade::add_within(
                    &piece,
                    style,
                    viewer.position,
                    darkvision,
                    footprints.unlit.bits_mut(chunk),
                );
            }
            let rows = footprints.all.bits_mut(chunk)[piece.first_row..].iter_mut();
            rows.zip(piece.rows).for_each(|(row, bits)| *row |= *bits);
            touched = touched.with(Area { min: chunk, end: chunk + 1 });
        }
        touched
    }

    fn fill_disc(&mut self, observer: &Observer, range: f32) {
        self.shadows.start(&observer.viewer);
        self.profile.open(1, range);
        wedges_for(&mut self.wedges, 1).cut(&self.shadows.screens);
        self.fill(0.0);
    }

    fn fill_layer(
        &mut self,
        observer: &Observer,
        sweep: &mut Sweep,
        layer: &Layer,
        forests: Option<Forests>,
        range: f32,
    ) {
        self.shadows.start(&observer.viewer);
        let count = sweep::directions(observer.sight.level());
        wedges_for(&mut self.wedges, count).cut(&self.shadows.screens);
        self.profile.open(count, range);
        sweep.hide_layer(observer, layer, &mut self.profile);
        self.profile.carry_on(self.style.offset);
        forests.inspect(|forests| {
            forests.hide(&mut self.profile, observer.sight.level(), observer.sight.target_height())
        });
        self.fill(sweep::JOIN * range);
    }

    /// `whole` is the level with the viewer's body.
    fn fill_sight(
        &mut self,
        observer: &Observer,
        whole: &Level,
        sweep: &mut Sweep,
        forests: Option<Forests>,
        eye: Vec3,
        range: f32,
    ) {
        let (sight, Style { layout, offset, interpolate, .. }) = (observer.sight, self.style);
        let targets = LazyCell::new(|| {
            let (foot, lift) = (sight.level().rough_ground(eye.xz()), sight.target_height());
            TargetBounds::new(self.survey.heights(whole, self.mask.chunks()), eye, foot, range, lift)
        });
        self.shadows.start(&observer.viewer);
        if self.faces.is_some() || observer.near_blockers {
            let light =
                Light { sight, targets: &targets, eye, range, offset, margin: FACE_MARGIN * layout.texel };
            self.shadows.cast_all(&light, self.faces.as_mut());
        }
        let (level, lift) = (sight.level(), sight.target_height().max(LEAST_LIFT));
        let has_aloft = observer.near_blockers && sight.blockers.any_near(eye.xz(), range, |it| it.is_aloft);
        let is_sliced = observer.source() != Source::Baked && level.properties().is_stepped;
        let join = if observer.source() == Source::Baked {
            wedges_for(&mut self.wedges, sight.directions.len()).cut(&self.shadows.screens);
            self.profile.blend(observer, range);
            if interpolate { 2.0 * sight.tolerance().reach } else { 0.0 }
        } else {
            let view = LiveView { eye, range, lift, targets: &targets };
            let fewest = if is_sliced || has_aloft {
                sweep::directions(level)
            } else {
                Forests::directions(forests.as_ref())
            };
            let count = level.parts().iter().map(|part| part.live_directions(&view)).fold(fewest, usize::max);
            let wedges = wedges_for(&mut self.wedges, count);
            wedges.cut(&self.shadows.screens);
            self.profile.open(count, range);
            if is_sliced {
                sweep.hide_ground(observer, eye, &targets, &wedges.reaches(range), &mut self.profile);
            } else if count > 1 {
                let rays = live_rays(&wedges.reaches(range));
                for part in level.parts() {
                    part.sweep_live(&view, &rays, &mut |direction, spans| {
                        self.profile.hide(direction, spans.boundaries())
                    });
                }
            }
            if is_sliced { sweep::JOIN * range } else { SWEPT_JOIN }
        };
        if has_aloft && !is_sliced {
            sweep.hide_behind_blockers(observer, eye, range, &mut self.profile);
        }
        self.profile.carry_on(offset);
        forests.inspect(|forests| forests.hide(&mut self.profile, level, sight.target_height()));
        if level.properties().is_unmapped {
            level.cast_unmapped(eye, &self.profile.reaches(), lift, &mut self.shadows.finite);
        }
        self.fill(join);
    }

    /// Fills the mask from the profile, the wedges that were cut for it, and the shadows that end.
    fn fill(&mut self, join: f32) {
        wedges_for(&mut self.wedges, self.profile.directions()).outline(&self.profile, join, &mut self.mask);
        self.mask.fill();
        for &Shadow { near, far } in &self.shadows.finite {
            self.mask.clear(self.mask.line(near), self.mask.line(far));
        }
    }
}

/// Rays all round, each with the metres that matter in its direction.
fn live_rays(reaches: &[f32]) -> Vec<LiveRay> {
    let ray = |(index, &reach)| LiveRay { direction: angles::nth_of(index, reaches.len()), reach };
    reaches.iter().enumerate().map(ray).collect()
}

fn wedges_for(all: &mut Vec<Wedges>, directions: usize) -> &mut Wedges {
    let place = all.iter().position(|wedges| wedges.directions() == directions).unwrap_or_else(|| {
        all.push(Wedges::new(directions));
        all.len() - 1
    });
    &mut all[place]
}

fn is_in_blocker(observer: &Observer, eye: Vec3) -> bool {
    observer.near_blockers && observer.sight.blockers.blocks(eye, eye)
}

/// Asks the observer about each lit texel of `piece` that is in `texels`, and clears those it does not light.
fn test_each(observer: &Observer, style: Style, texels: &[u64], piece: &mut Piece) {
    for (row, bits) in (piece.first_row..).zip(piece.rows.iter_mut()) {
        for x in set_bits(*bits & texels[row]) {
            let point = enclosures::center(style, piece.chunk, UVec2::new(x, row as u32));
            *bits ^= u64::from(!observer.lights(point, style.offset, style.interpolate)) << x;
        }
    }
}

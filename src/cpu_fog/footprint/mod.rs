//! One viewer's footprint: the texels that it lights, filled as whole words.
//!
//! 1. The [`profile`] says how far the ground lets it see, from the map or from a [`sweep`].
//! 2. The [`shadows`] of wall tiles and blockers cut that short, in [`wedges`].
//! 3. The outline is filled in a [`mask`].
//! 4. Each tile's [`survey`] takes out what has no ground, and the [`inspector`] those [`enclosures`]
//!    that are shut off.
//!
//! A rule that shades ground, such as a zone or a light, is a shadow in step 2 or a mask in step 4.

mod angles;
mod enclosures;
mod faces;
mod inspector;
mod mask;
mod outlook;
mod profile;
mod relief;
mod shadows;
mod survey;
mod sweep;
mod wedges;

use super::tiles::{Area, BitLayer, set_bits};
use crate::Settings;
use crate::level::Rect;
use crate::settings::Method;
use crate::sight::{GridLayout, Observer, Sight, Source, Viewer};
use faces::WallFaces;
use glam::{UVec2, Vec3, Vec3Swizzles};
use inspector::Inspector;
use mask::{Mask, Piece};
use outlook::Outlook;
use profile::Profile;
use relief::Relief;
use shadows::{Light, Shadows};
use std::cell::LazyCell;
use survey::Survey;
use wedges::Wedges;

/// The share of a texel by which faces are moved towards the eye: more than the mask rounds by.
const FACE_MARGIN: f32 = 1.0 / 256.0;
/// Metres within which a swept profile's neighbouring boundaries are one edge.
const SWEPT_JOIN: f32 = 2.0;

/// The settings that shape a footprint.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub layout: GridLayout,
    offset: f32,
    interpolate: bool,
}

impl Style {
    pub fn new(sight: &Sight, settings: &Settings) -> Self {
        let layout = GridLayout::new(sight.level().bounds(), settings.resolution);
        Self { layout, offset: settings.offset, interpolate: settings.interpolate }
    }
}

/// Paints footprints on one level, and keeps what it has learnt of it.
pub(super) struct Painter {
    pub style: Style,
    survey: Survey,
    walls: Option<WallFaces>,
    profile: Profile,
    shadows: Shadows,
    /// One for each number of directions that profiles have had.
    wedges: Vec<Wedges>,
    mask: Mask,
}

impl Painter {
    pub fn new(sight: &Sight, style: Style) -> Self {
        let (profile, wedges, mask) = (Profile::default(), Vec::new(), Mask::new());
        let walls = sight.level().walls().map(WallFaces::new);
        Self { style, survey: Survey::new(style), walls, profile, shadows: Shadows::new(), wedges, mask }
    }

    /// Drops what it knows of the level around a breach that has come or gone, and gives the ground
    /// on which viewers' footprints may change.
    pub fn forget(&mut self, sight: &Sight, breach: Rect) -> Rect {
        let changed = self.walls.as_mut().map_or(breach, |walls| walls.forget(breach));
        let reach = self.style.offset + sight.tolerance().leak + sight.level().columns().size.max_element();
        self.survey.forget(changed.grown(reach));
        changed.grown(reach)
    }

    /// `viewer`, made ready to be painted. The map holds the shadows of wall tiles too, less sharply
    /// than they are cast here, so among them it is not read.
    pub fn observer<'a>(&self, sight: &'a Sight, viewer: &Viewer) -> Observer<'a> {
        let is_walled = sight.method() == Method::Baked && self.walls.is_some();
        sight.observer_by(viewer, if is_walled { Method::Live } else { sight.method() })
    }

    /// Adds a viewer's footprint to `layer`, and gives the tiles that it touches.
    pub fn paint(&mut self, observer: &Observer, layer: &mut BitLayer) -> Area {
        let (viewer, source, style) = (observer.viewer, observer.source(), self.style);
        if source == Source::Blind {
            return Area::default();
        }
        let Rect { min, max } = Area::of(style.layout).on(style.layout);
        // Beyond the farthest corner, a longer range would only overflow the mask's numbers.
        let farthest = (viewer.position - min).max(max - viewer.position).length();
        let range = viewer.range.min(farthest + style.layout.texel * 2.0);
        let at = self.walls.as_ref().map_or(viewer.position, |walls| walls.off_the_edge(viewer.position));
        self.mask.start(style.layout, at, range);
        match (source, observer.eye().map(|eye| Vec3::new(at.x, eye.y, at.y))) {
            (Source::Disc, _) => self.fill_disc(observer, range),
            (Source::Traced, _) => self.mask.fill_all(),
            (_, Some(eye)) if !is_in_blocker(observer, eye) => self.fill_sight(observer, eye, range),
            _ => return Area::default(),
        }

        let (mut touched, mut inspector) = (Area::default(), Inspector::new(observer, style));
        for tile in self.mask.tiles().squares() {
            let mut piece = self.mask.piece(tile);
            if piece.is_empty() {
                continue;
            }
            let ground = self.survey.ground(observer.sight, tile);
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
            let rows = layer.bits_mut(tile)[piece.first_row..].iter_mut();
            rows.zip(piece.rows).for_each(|(row, bits)| *row |= *bits);
            touched = touched.with(Area { min: tile, end: tile + 1 });
        }
        touched
    }

    fn fill_disc(&mut self, observer: &Observer, range: f32) {
        self.shadows.start(&observer.viewer);
        self.profile.open(1, range);
        wedges_for(&mut self.wedges, 1).cut(&self.shadows.screens);
        self.fill(0.0);
    }

    fn fill_sight(&mut self, observer: &Observer, eye: Vec3, range: f32) {
        let (sight, Style { layout, offset, interpolate }) = (observer.sight, self.style);
        let outlook = LazyCell::new(|| {
            let (foot, lift) = (sight.level().rough_ground(eye.xz()), sight.target_height());
            Outlook::new(self.survey.contours(sight.level(), self.mask.tiles()), eye, foot, range, lift)
        });
        self.shadows.start(&observer.viewer);
        if self.walls.is_some() || observer.near_blockers {
            let (relief, margin) = (sight.level().heightfield().map(Relief::new), FACE_MARGIN * layout.texel);
            let light = Light { sight, relief, outlook: &outlook, eye, range, offset, margin };
            self.shadows.cast_all(&light, self.walls.as_mut());
        }
        let join = if observer.source() == Source::Baked {
            wedges_for(&mut self.wedges, sight.directions.len()).cut(&self.shadows.screens);
            self.profile.blend(observer, range);
            if interpolate { 2.0 * sight.tolerance().reach } else { 0.0 }
        } else {
            let wedges = wedges_for(&mut self.wedges, sweep::directions(sight, &outlook, range));
            wedges.cut(&self.shadows.screens);
            self.profile.open(wedges.directions(), range);
            if wedges.directions() > 1 {
                sweep::sweep(&mut self.profile, sight, &outlook, eye, &wedges.reaches(range));
            }
            SWEPT_JOIN
        };
        self.profile.carry_on(offset);
        self.fill(join);
    }

    /// Fills the mask from the profile, the wedges that were cut for it, and the shadows that end.
    fn fill(&mut self, join: f32) {
        wedges_for(&mut self.wedges, self.profile.directions()).outline(&self.profile, join, &mut self.mask);
        self.mask.fill();
        for patch in &self.shadows.patches {
            self.mask
                .clear(self.mask.line(patch.sides * patch.begins), self.mask.line(patch.sides * patch.ends));
        }
    }
}

fn wedges_for(all: &mut Vec<Wedges>, directions: usize) -> &mut Wedges {
    let place = all.iter().position(|wedges| wedges.directions() == directions).unwrap_or_else(|| {
        all.push(Wedges::new(directions));
        all.len() - 1
    });
    &mut all[place]
}

fn is_in_blocker(observer: &Observer, eye: Vec3) -> bool {
    observer.near_blockers && observer.sight.blockers.block(eye, eye)
}

/// Asks the observer about each lit texel of `piece` that is in `texels`, and clears those it does not light.
fn test_each(observer: &Observer, style: Style, texels: &[u64], piece: &mut Piece) {
    for (row, bits) in (piece.first_row..).zip(piece.rows.iter_mut()) {
        for x in set_bits(*bits & texels[row]) {
            let point = enclosures::center(style, piece.tile, UVec2::new(x, row as u32));
            *bits ^= u64::from(!observer.lights(point, style.offset, style.interpolate)) << x;
        }
    }
}

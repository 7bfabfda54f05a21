//! The atlas: one sheet of fog texels that holds a chart for each of a level's layers.
//!
//! ```text
//! ┌──────────────┐  ┌───────┐  ┌────┐
//! │ the ground,  │  │layer 1│  │ 2  │      A gutter as wide as the blur's reach lies between them, so
//! │ at its place │  └───────┘  └────┘      memory, blur, fade and uploads know nothing of floors.
//! └──────────────┘
//! ```
//!
//! A level with one storey has one chart, which is the whole sheet.

mod lookup;
mod packing;

pub use lookup::FloorLookup;
pub(crate) use lookup::Shifts;

use crate::level::{Bounds, Layer, Position, Storeys};
use crate::sight::GridLayout;
use crate::{Level, Settings, limits};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// Texels to which charts' corners are aligned: the CPU's chunks, and so the GPU's blocks too.
pub(crate) const ALIGN: u32 = 64;
/// Widths of the blur that a gutter holds.
const BLUR_REACH: f32 = 3.5;
/// Metres in the narrowest gutter. Wider ones double it, so that few changes of the blur move a chart.
const NARROWEST_GUTTER: f32 = 3.0;
/// Metres that feet may be under their floor.
const SUNK: f32 = 0.3;
/// Metres between two floors, at most, for what was explored of one to be carried to the other.
const SAME_FLOOR: f32 = 1.0;

/// One layer's part of the atlas.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Chart {
    /// Where its texels lie in the world.
    pub layout: GridLayout,
    /// The atlas's texel that is its first.
    pub corner: UVec2,
}

impl Chart {
    /// Metres from a point to its fog, as the lookup has them.
    pub fn shift(&self, ground: GridLayout) -> Vec2 {
        ground.origin + self.corner.as_vec2() * ground.texel - self.layout.origin
    }
}

/// How texels are laid over a level's floors. It is all that is needed to read them, and so is saved with them.
#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    /// All charts. Its origin is the ground's.
    pub layout: GridLayout,
    /// The ground's texels on its longer side. It is less than the setting where the charts would not fit.
    pub resolution: u32,
    /// The ground's chart.
    pub ground: GridLayout,
    pub lookup: Option<Arc<FloorLookup>>,
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        let has_same_floors = match (&self.lookup, &other.lookup) {
            (Some(ours), Some(theirs)) => Arc::ptr_eq(ours, theirs) || ours.texels == theirs.texels,
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        (self.layout, self.ground) == (other.layout, other.ground) && has_same_floors
    }
}

impl Sheet {
    /// Of one storey.
    pub fn plain(bounds: Bounds, resolution: u32) -> Self {
        let layout = GridLayout::new(bounds, resolution);
        Self { layout, resolution, ground: layout, lookup: None }
    }

    /// Where the fog of `position` lies: that of the highest floor at or just below it.
    pub fn floor_of(&self, Position { xz, elevation }: Position) -> Shifts {
        let floor = self.lookup.as_ref().zip(elevation);
        floor.map_or(Shifts::GROUND, |(lookup, y)| lookup.floor_at(Vec3::new(xz.x, y + SUNK, xz.y)))
    }

    /// The texel that holds its fog.
    pub fn texel_at(&self, position: Position) -> Option<UVec2> {
        let on_ground = self.ground.texel_at(position.xz)?;
        let shift = (self.floor_of(position).own / self.layout.texel).round().as_ivec2();
        Some(on_ground.wrapping_add_signed(shift))
            .filter(|at| at.x < self.layout.width && at.y < self.layout.height)
    }
}

/// Clones are cheap.
#[derive(Clone)]
pub(crate) struct Atlas {
    pub sheet: Sheet,
    /// One for each layer, the ground's first.
    pub charts: Arc<[Chart]>,
    storeys: Option<Arc<Storeys>>,
    /// The resolution that was asked for, and the metres in a gutter.
    wanted: (u32, f32),
}

impl Atlas {
    pub fn new(level: &Level, settings: &Settings) -> Self {
        Self::laid_out(level, wanted(level, settings))
    }

    /// The sheet of `level` that has `layout`, if any settings give one.
    #[cfg(feature = "gpu")]
    pub fn sheet_with(&self, level: &Level, layout: GridLayout) -> Option<Sheet> {
        let resolution = (level.bounds().extent().max_element() / layout.texel)
            .round()
            .min(limits::RESOLUTION as f32) as u32;
        let doubled = std::iter::successors(Some(NARROWEST_GUTTER), |gutter| Some(2.0 * gutter));
        let mut gutters = [self.wanted.1].into_iter().chain(doubled.take(u8::BITS as usize));
        let (ground, layers) = (GridLayout::new(level.bounds(), resolution), &self.storeys.as_ref()?.upper);
        let gutter =
            gutters.find(|&it| lay_out(ground, layers, it).1 == (layout.width, layout.height).into())?;
        Some(Self::laid_out(level, (resolution, gutter)).sheet).filter(|sheet| sheet.layout == layout)
    }

    fn laid_out(level: &Level, wanted: (u32, f32)) -> Self {
        let (storeys, mut sheet) = (level.storeys().cloned(), Sheet::plain(level.bounds(), wanted.0));
        let Some(found) = &storeys else {
            let charts = [Chart { layout: sheet.ground, corner: UVec2::ZERO }].into();
            return Self { sheet, charts, storeys, wanted };
        };
        let charts = loop {
            let (charts, size) = lay_out(sheet.ground, &found.upper, wanted.1);
            if u64::from(size.max_element()) <= limits::RESOLUTION || sheet.resolution == 1 {
                (sheet.layout.width, sheet.layout.height) = size.into();
                break charts;
            }
            sheet = Sheet::plain(level.bounds(), sheet.resolution * 7 / 8);
        };
        let shift = |it: &Chart| it.shift(sheet.ground);
        sheet.lookup = Some(Arc::new(FloorLookup::new(found, &charts.iter().map(shift).collect::<Vec<_>>())));
        Self { sheet, charts, storeys, wanted }
    }

    /// Whether a new one would be the same.
    pub fn fits(&self, level: &Level, settings: &Settings) -> bool {
        self.storeys.as_ref().map(Arc::as_ptr) == level.storeys().map(Arc::as_ptr)
            && self.wanted == wanted(level, settings)
            && self.sheet.ground == GridLayout::new(level.bounds(), self.sheet.resolution)
    }

    /// The charts after the ground's, each with its layer.
    pub fn upper(&self) -> impl Iterator<Item = (&Chart, &Arc<Layer>)> {
        self.charts[1..].iter().zip(self.storeys.iter().flat_map(|storeys| &storeys.upper))
    }

    /// A byte for each texel: 255 where a chart has a floor, which the ground's has everywhere, and else 0. Blurred
    /// fog is divided by this after the same blur, so that a narrow floor is not dimmed by the void beside it.
    /// Breaches do not count, or fog would depend on when this was asked for.
    pub fn coverage(&self, level: &Level) -> Vec<u8> {
        let GridLayout { width, height, .. } = self.sheet.layout;
        let (mut image, level) = (vec![0; (width * height) as usize], level.with_breaches(&[]));
        self.fill(&mut image, &self.charts[0], |_| u8::MAX);
        for (chart, layer) in self.upper() {
            let level = level.on_layer(layer);
            let has_floor = |point| layer.is_open_at(point) || level.ground(point).is_some();
            self.fill(&mut image, chart, |point| u8::MAX * u8::from(has_floor(point)));
        }
        image
    }

    /// An `image` on another sheet of the same ground, laid on this one. It takes the nearest
    /// texel, never a blend: that would spread memory through walls. A floor that the other has not gets 0.
    pub fn carry<T: Copy + From<u8>>(&self, from: &Sheet, image: &[T]) -> Vec<T> {
        let none = T::from(0);
        let GridLayout { width, height, .. } = self.sheet.layout;
        let (mut carried, last) = (
            vec![none; (width * height) as usize],
            from.ground.center(from.ground.width - 1, from.ground.height - 1),
        );
        let read = |point: Vec2, elevation| {
            let at = from.texel_at(Position { xz: point.min(last).max(from.ground.origin), elevation });
            at.map_or(none, |at| image[(at.y * from.layout.width + at.x) as usize])
        };
        self.fill(&mut carried, &self.charts[0], |point| read(point, None));
        for (chart, layer) in self.upper() {
            self.fill(&mut carried, chart, |point| {
                let y = layer.height_at(point);
                let floor = from.floor_of(Vec3::new(point.x, y, point.y).into());
                let is_same = floor.from > y - SAME_FLOOR
                    || floor.from == Shifts::GROUND.from && self.is_ground(point.extend(y).xzy());
                if !y.is_nan() && is_same { read(point, Some(y)) } else { none }
            });
        }
        carried
    }

    fn is_ground(&self, point: Vec3) -> bool {
        self.storeys.as_ref().is_some_and(|storeys| {
            let floors = &storeys.floors;
            let ground = floors.spots[floors.of(floors.raster.index_at(point.xz())).start];
            (ground.height - point.y).abs() < SAME_FLOOR
        })
    }

    /// Sets each texel of a chart to the value at its centre.
    fn fill<T>(&self, image: &mut [T], Chart { layout, corner }: &Chart, value: impl Fn(Vec2) -> T) {
        for y in 0..layout.height {
            let row = &mut image[((corner.y + y) * self.sheet.layout.width + corner.x) as usize..];
            (0..layout.width).zip(row).for_each(|(x, byte)| *byte = value(layout.center(x, y)));
        }
    }
}

fn wanted(level: &Level, settings: &Settings) -> (u32, f32) {
    let doublings =
        ((BLUR_REACH * settings.blur_width() / NARROWEST_GUTTER).ceil() as u32).next_power_of_two();
    (settings.resolution, if level.has_storeys() { NARROWEST_GUTTER * doublings as f32 } else { 0.0 })
}

/// The charts, with `gutter` metres between them, and the texels of the whole.
fn lay_out(ground: GridLayout, layers: &[Arc<Layer>], gutter: f32) -> (Arc<[Chart]>, UVec2) {
    let size_of = |layout: &GridLayout| UVec2::new(layout.width, layout.height);
    // Every chart's texels line up with the ground's.
    let crop = |layer: &Arc<Layer>| {
        let texel_at = |at: Vec2| ((at - ground.origin) / ground.texel).as_uvec2().min(size_of(&ground) - 1);
        let (first, last) = (texel_at(layer.area().min), texel_at(layer.area().max));
        let (width, height) = (last - first + 1).into();
        GridLayout { width, height, origin: ground.origin + first.as_vec2() * ground.texel, ..ground }
    };
    let layouts: Vec<_> = [ground].into_iter().chain(layers.iter().map(crop)).collect();
    let sizes: Vec<_> = layouts.iter().map(size_of).collect();
    let gutter = (gutter / ground.texel).ceil().clamp(2.0, limits::RESOLUTION as f32) as u32;
    let corners = packing::pack(&sizes, gutter, ALIGN, limits::RESOLUTION as u32);
    let charts = layouts.into_iter().zip(&corners).map(|(layout, &corner)| Chart { layout, corner });
    (charts.collect(), packing::extent(&sizes, &corners))
}

//! Paints a viewer's footprint on every chart of the atlas.

use super::chunks::{Area, CHUNK, ChunkSet};
use super::footprint::{Footprints, Painter, Stage, Style, Sweep};
use crate::Settings;
use crate::atlas::{ALIGN, Atlas};
use crate::level::{Layer, Rect};
use crate::sight::{Sight, Source, Viewer};
use std::sync::Arc;

const _: () = assert!(ALIGN.is_multiple_of(CHUNK));

/// The chunks of the atlas that a footprint touches.
#[derive(Clone, Default)]
pub(super) struct Touched {
    ground: Area,
    upper: Vec<Area>,
}

impl Touched {
    pub fn add_to(&self, set: &mut ChunkSet) {
        set.add(self.ground);
        self.upper.iter().for_each(|&area| set.add(area));
    }

    pub fn meets(&self, set: &ChunkSet) -> bool {
        set.meets(self.ground) || self.upper.iter().any(|&area| set.meets(area))
    }
}

struct Upper {
    painter: Painter,
    layer: Arc<Layer>,
    /// The level with that layer as its ground.
    sight: Sight,
}

pub(super) struct Painters {
    pub atlas: Atlas,
    ground: Painter,
    upper: Vec<Upper>,
    sweep: Sweep,
}

impl Painters {
    pub fn new(sight: &Sight, settings: &Settings) -> Self {
        let atlas = Atlas::new(sight.level(), settings);
        let upper = atlas.upper().map(|(chart, layer)| {
            let sight = sight.on_layer(layer);
            Upper { painter: Painter::new(&sight, Style::new(chart, settings)), layer: layer.clone(), sight }
        });
        let ground = Painter::new(sight, Style::new(&atlas.charts[0], settings));
        Self { upper: upper.collect(), atlas, ground, sweep: Sweep::default() }
    }

    /// Whether new ones would paint the same.
    pub fn fit(&self, sight: &Sight, settings: &Settings) -> bool {
        self.atlas.fits(sight.level(), settings)
            && self.ground.fits(sight)
            && self.ground.style == Style::new(&self.atlas.charts[0], settings)
    }

    /// Takes the blockers, breaches and edits of `sight`.
    pub fn follow(&mut self, sight: &Sight) {
        self.upper.iter_mut().for_each(|upper| upper.sight = sight.on_layer(&upper.layer));
    }

    /// Drops what they know of the level around a breach or an edit, and gives the ground on which viewers'
    /// footprints may change.
    pub fn forget(&mut self, sight: &Sight, area: Rect) -> Rect {
        for Upper { painter, sight, .. } in self.upper.iter_mut().filter(|it| it.layer.area().overlaps(area))
        {
            painter.forget(sight, area);
        }
        self.ground.forget(sight, area)
    }

    /// Drops what they know of the zones in `area`.
    pub fn forget_zones(&mut self, area: Rect) {
        self.upper.iter_mut().for_each(|upper| upper.painter.forget_zones(area));
        self.ground.forget_zones(area);
    }

    /// Adds the footprint of `viewer` to `bits`, and says where its sight of the ground came from.
    pub fn paint(&mut self, sight: &Sight, viewer: &Viewer, bits: &mut Footprints) -> (Touched, Source) {
        let is_in_range = |layer: &Layer| layer.decks_near(viewer.position, viewer.range).next().is_some();
        let observer =
            self.ground.observer(sight, viewer, self.upper.iter().any(|it| is_in_range(&it.layer)));
        self.sweep.start(
            &observer,
            self.upper.iter().flat_map(|upper| upper.layer.decks_near(viewer.position, viewer.range)),
        );
        let (own, standing, source, gaze) =
            (observer.sight, observer.with_elevation(), observer.source(), observer.gaze);
        let ground = self.ground.paint(observer, Stage { sight, upper: None }, &mut self.sweep, bits);
        let mut touched = Touched { ground, upper: Vec::new() };
        for Upper { painter, layer, sight: whole } in
            self.upper.iter_mut().filter(|it| is_in_range(&it.layer))
        {
            let on_layer = (!std::ptr::eq(own, sight)).then(|| own.on_layer(layer));
            let mut observer = painter.observer(on_layer.as_ref().unwrap_or(whole), &standing, true);
            observer.gaze = gaze;
            let stage = Stage { sight: whole, upper: Some(layer) };
            touched.upper.push(painter.paint(observer, stage, &mut self.sweep, bits));
        }
        (touched, source)
    }
}

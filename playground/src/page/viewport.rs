//! The picture's size, and the minimap's place in it.

use crate::scene::Framing;
use fogline::glam::Vec2;
use fogline::level::Rect;

/// CSS pixels between the cards and a level that is fitted among them.
const MARGIN: f32 = 8.0;
/// The least share of each side that such a level gets.
const LEAST_FREE: f32 = 0.25;
/// CSS pixels that a phone's shorter side stays under.
const PHONE_SIDE: f32 = 480.0;
/// The minimap's longer side at most, and its distance from the canvas's edges, in CSS pixels.
const MINIMAP_SIDE: f32 = 190.0;
const MINIMAP_MARGIN: f32 = 12.0;
/// The most that it takes of the canvas's shorter side.
const MINIMAP_SHARE: f32 = 0.28;
/// It keeps its top this far below the canvas's, where the page has its header.
const HEADER: f32 = 120.0;

/// The page's tools take the bottom of a narrow canvas. In CSS pixels.
struct Toolbar {
    narrower_than: f32,
    taller_than: f32,
    height: f32,
}

const TOOLBARS: [Toolbar; 3] = [
    Toolbar { narrower_than: 521.0, taller_than: 480.0, height: 142.0 },
    Toolbar { narrower_than: 720.0, taller_than: 0.0, height: 100.0 },
    Toolbar { narrower_than: 1120.0, taller_than: 0.0, height: 48.0 },
];

#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// In pixels; either may be zero.
    size: [u32; 2],
    /// Pixels for each CSS pixel.
    density: f32,
    /// CSS pixels that the page's cards take along the left, top, right and bottom edge.
    insets: [f32; 4],
}

impl Viewport {
    pub fn resize(&mut self, size: [u32; 2], density: f32) {
        (self.size, self.density) = (size, density);
    }

    pub fn set_insets(&mut self, insets: [f32; 4]) {
        self.insets = insets;
    }

    /// What the cards leave free, unless that is next to nothing.
    pub fn framing(&self) -> Framing {
        let [left, top, right, bottom] = self.insets.map(|css| 2.0 * (css + MARGIN) * self.density);
        let [min, max] =
            [Vec2::new(left, bottom) / self.pixels() - 1.0, 1.0 - Vec2::new(right, top) / self.pixels()];
        let has_room = self.has_area() && (max - min).min_element() > 2.0 * LEAST_FREE;
        Framing {
            aspect: self.aspect(),
            free: if has_room { Rect { min, max } } else { Framing::default().free },
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn has_area(&self) -> bool {
        !self.size.contains(&0)
    }

    /// Whether it is a phone's.
    pub fn is_small(&self) -> bool {
        self.pixels().min_element() < PHONE_SIDE * self.density
    }

    /// Width over height.
    pub fn aspect(&self) -> f32 {
        let size = self.pixels().max(Vec2::ONE);
        size.x / size.y
    }

    fn pixels(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32))
    }

    /// A point in NDC, in pixels from the top left.
    pub fn pixel_at(&self, ndc: Vec2) -> Vec2 {
        (ndc * Vec2::new(0.5, -0.5) + 0.5) * self.pixels()
    }

    /// The left, top, width and height in pixels of the minimap of a level of that extent.
    pub fn minimap_rect(&self, extent: Vec2) -> [f32; 4] {
        let canvas = self.pixels() / self.density;
        let side = MINIMAP_SIDE.min(canvas.min_element() * MINIMAP_SHARE);
        let size = (extent / extent.max_element() * side).max(Vec2::splat(8.0));
        let fits = |bar: &&Toolbar| canvas.x < bar.narrower_than && canvas.y > bar.taller_than;
        let tools = TOOLBARS.iter().find(fits).map_or(0.0, |bar| bar.height.max(self.insets[3]));
        let bottom = (canvas.y - tools).max(HEADER + side).min(canvas.y) - MINIMAP_MARGIN;
        [MINIMAP_MARGIN, bottom - size.y, size.x, size.y].map(|css| (css * self.density).round())
    }
}

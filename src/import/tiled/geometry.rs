//! Where Tiled draws a tile or an object. The screen is the editor's picture of the map, in pixels.

use super::document::{Document, Layer, NUMBER, Object, Picture, Shape, Tile, Tileset};
use crate::import::flat::{UNIT_RING, rectangle, turn};
use glam::{Affine2, I64Vec2, Vec2, Vec2Swizzles};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP_AXES: u32 = 1 << 29;
/// How far the sides of a round shape may lie inside it, in squares, and how many a quarter of it may have.
const SAG: f32 = 0.003;
const QUARTER_SIDES: [f32; 2] = [3.0, 32.0];

/// A tile as its number gives it.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'a> {
    pub tileset: &'a Tileset,
    /// There is one only if the tileset says something about it.
    pub tile: Option<&'a Tile>,
    pub id: u32,
    /// Its own width and height.
    pub size: Vec2,
    flips: u32,
}

impl Sprite<'_> {
    pub fn image(&self) -> Option<&Picture> {
        self.tile.and_then(|tile| tile.image.as_ref()).or(self.tileset.image.as_ref())
    }

    /// Takes the unit square to itself.
    fn flip(&self) -> Affine2 {
        let mirrored = Vec2::new(f32::from(self.flips & FLIP_X != 0), f32::from(self.flips & FLIP_Y != 0));
        let mirror = rectangle(mirrored, 1.0 - 2.0 * mirrored);
        if self.flips & SWAP_AXES != 0 {
            mirror * Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO)
        } else {
            mirror
        }
    }
}

impl Document {
    /// A map that states no size of tile has one pixel to each.
    fn cell(&self) -> Vec2 {
        if self.tile.min_element() > 0.0 { self.tile } else { Vec2::ONE }
    }

    /// The squares that a step along a row and a column covers.
    pub fn square(&self) -> Vec2 {
        if self.is_isometric() { Vec2::ONE } else { self.cell() / self.cell().x }
    }

    /// From columns and rows to the screen.
    fn project(&self) -> Affine2 {
        let half = self.cell() / 2.0;
        match self.is_isometric() {
            true => Affine2::from_cols(half, Vec2::new(-half.x, half.y), Vec2::ZERO),
            false => Affine2::from_scale(self.cell()),
        }
    }

    /// From squares to the screen, if the map states the size of its tiles.
    pub fn to_pixels(&self) -> Option<Affine2> {
        let from_above = Affine2::from_scale(self.tile.xx());
        (self.tile.min_element() > 0.0).then(|| if self.is_isometric() { self.project() } else { from_above })
    }

    /// From the screen to squares, for what is on `layer`. On an isometric map an offset only draws it higher.
    pub fn to_squares(&self, layer: &Layer) -> Affine2 {
        match self.is_isometric() {
            true => self.project().inverse(),
            false => Affine2::from_scale(self.cell().xx().recip()) * Affine2::from_translation(layer.offset),
        }
    }

    pub fn sprite(&self, number: u32) -> Option<Sprite<'_>> {
        let after = self.tilesets.partition_point(|tileset| tileset.first <= number & NUMBER);
        let tileset = self.tilesets[..after].last()?;
        let id = (number & NUMBER) - tileset.first;
        let tile = tileset.tiles.get(&id);
        let own = tile.and_then(|tile| Some([tile.part[1], tile.image.as_ref()?.size]));
        let size = own.into_iter().flatten().chain([tileset.tile]).find(|size| size.min_element() > 0.0);
        Some(Sprite { tileset, tile, id, size: size.unwrap_or(self.cell()), flips: number & !NUMBER })
    }

    /// From the unit square of a tile that is painted at `square` to the screen. A tall one reaches upwards.
    pub fn place_tile(&self, sprite: &Sprite, square: I64Vec2) -> Affine2 {
        let size = if sprite.flips & SWAP_AXES != 0 { sprite.size.yx() } else { sprite.size };
        let size = if sprite.tileset.fits_grid { self.cell() } else { size };
        let left = if self.is_isometric() { -self.cell().x / 2.0 } else { 0.0 };
        let corner =
            self.project().transform_point2(square.as_vec2()) + Vec2::new(left, self.cell().y - size.y);
        rectangle(corner + sprite.tileset.offset, size) * sprite.flip()
    }

    /// From an object's own pixels to the screen, before it is turned. An isometric map counts a tile's height
    /// along both of its axes.
    fn object_axes(&self) -> Affine2 {
        match self.is_isometric() {
            true => self.project() * Affine2::from_scale(self.cell().yy().recip()),
            false => Affine2::IDENTITY,
        }
    }

    fn object_frame(&self, object: &Object) -> Affine2 {
        Affine2::from_translation(self.object_axes().transform_point2(object.position))
            * turn(object.rotation.unwrap_or(0.0))
    }

    /// From a shape's own pixels to the screen.
    pub fn place_shape(&self, object: &Object) -> Affine2 {
        self.object_frame(object) * self.object_axes()
    }

    /// From the unit square of a tile object to the screen.
    pub fn place_tile_object(&self, sprite: &Sprite, object: &Object) -> Affine2 {
        let size = if object.size().min_element() > 0.0 { object.size() } else { sprite.size };
        let alignment = match &*sprite.tileset.alignment {
            "" | "unspecified" if self.is_isometric() => "bottom",
            "" | "unspecified" => "bottomleft",
            other => other,
        };
        let share = |low, high| {
            0.5 + (f32::from(alignment.contains(high)) - f32::from(alignment.contains(low))) / 2.0
        };
        let anchor = Vec2::new(share("left", "right"), share("top", "bottom"));
        let corner = (sprite.tileset.offset / sprite.size - anchor) * size;
        self.object_frame(object) * rectangle(corner, size) * sprite.flip()
    }

    /// The points of a shape in its own pixels, and whether it has an inside. A ring repeats its first point.
    pub fn outline(&self, object: &Object) -> (Vec<Vec2>, bool) {
        let size = object.size();
        let points = match &object.shape {
            Some(Shape::Polyline(points)) => return (points.clone(), false),
            Some(Shape::Polygon(points)) => points.iter().chain(points.first()).copied().collect(),
            Some(Shape::Label | Shape::Tile(_)) => Vec::new(),
            _ if size.x == 0.0 || size.y == 0.0 => return (vec![Vec2::ZERO, size], false),
            Some(Shape::Ellipse) => self.rounded(size, size / 2.0),
            Some(Shape::Capsule) => self.rounded(size, Vec2::splat(size.min_element() / 2.0)),
            None => UNIT_RING.map(|corner| corner * size).into(),
        };
        (points, true)
    }

    /// A rectangle whose corners are quarters of an ellipse.
    fn rounded(&self, size: Vec2, radii: Vec2) -> Vec<Vec2> {
        let radius = radii.abs().max_element() / self.cell().x;
        let [fewest, most] = QUARTER_SIDES;
        let sides =
            (std::f32::consts::FRAC_PI_4 * (radius / (2.0 * SAG)).sqrt()).ceil().clamp(fewest, most) as u32;
        let mut points = Vec::new();
        for (quarter, corner) in (0..).zip([Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X]) {
            let middle = radii + corner * (size - 2.0 * radii);
            let degrees = (0..=sides).map(|side| 90.0 * f64::from(quarter * sides + side) / f64::from(sides));
            points.extend(degrees.map(|degrees| middle + radii * turn(degrees).matrix2.x_axis));
        }
        points.push(points[0]);
        points
    }

    /// From a collision shape's own pixels to the unit square of its tile.
    pub fn place_in_tile(sprite: &Sprite, shape: &Object) -> Affine2 {
        Affine2::from_scale(sprite.size.recip())
            * Affine2::from_translation(shape.position)
            * turn(shape.rotation.unwrap_or(0.0))
    }
}

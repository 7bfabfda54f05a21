//! A Tiled map's picture: its visible tiles, tile objects and image layers.

use super::document::{Document, Layer, Shape};
use super::geometry::Sprite;
use crate::Result;
use crate::import::flat::collage::Collage;
use crate::import::flat::rectangle;
use crate::import::sidecars::Sidecars;
use glam::{Affine2, Vec2};

struct Painter<'a, 's> {
    document: &'a Document,
    sidecars: Sidecars<'s>,
    collage: Collage,
}

pub(super) fn collage(document: &Document, sidecars: Sidecars) -> Result<Collage> {
    let mut painter = Painter { document, sidecars, collage: Collage::default() };
    for layer in document.layers.iter().filter(|layer| layer.opacity > 0.0) {
        painter.paint(layer)?;
    }
    Ok(painter.collage)
}

impl Painter<'_, '_> {
    fn paint(&mut self, layer: &Layer) -> Result<()> {
        let (document, to_squares) = (self.document, self.document.to_squares(layer));
        layer.each_tile(|square, number| {
            if let Some(sprite) = document.sprite(number).filter(|_| !self.collage.is_full()) {
                self.stamp(&sprite, || to_squares * document.place_tile(&sprite, square), layer);
            }
            Ok(())
        })?;
        let mut objects: Vec<_> = layer.objects.iter().filter(|object| !object.is_hidden).collect();
        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        for object in objects {
            if let Some(Shape::Tile(number)) = object.shape
                && let Some(sprite) = document.sprite(number)
            {
                self.stamp(&sprite, || to_squares * document.place_tile_object(&sprite, object), layer);
            }
        }
        if let Some(picture) = &layer.image
            && let Some(image) = self.collage.image(&picture.path, self.sidecars)
        {
            // An isometric map's picture starts at its left corner, and not at its top one.
            let left = Vec2::X * document.tile.x * document.size[1] as f32 / 2.0;
            let corner = if document.is_isometric() { layer.offset - left } else { Vec2::ZERO };
            self.collage.stamp(
                image,
                None,
                to_squares * rectangle(corner, self.collage.size(image)),
                layer.opacity,
            );
        }
        Ok(())
    }

    fn stamp(&mut self, sprite: &Sprite, place: impl Fn() -> Affine2, layer: &Layer) {
        let Some(image) = sprite.image().and_then(|it| self.collage.image(&it.path, self.sidecars)) else {
            return;
        };
        let corner = match sprite.tile.filter(|tile| tile.image.is_some()) {
            Some(tile) => tile.part[0],
            None => {
                let sheet = sprite.tileset;
                let (margin, step) = (sheet.margin as f32, sprite.size + sheet.spacing as f32);
                let fitting = (self.collage.size(image).x - margin + sheet.spacing as f32) / step.x;
                let columns = if sheet.columns > 0 { sheet.columns } else { (fitting as u32).max(1) };
                margin + Vec2::new((sprite.id % columns) as f32, (sprite.id / columns) as f32) * step
            }
        };
        let source = [corner.x, corner.y, sprite.size.x, sprite.size.y].map(|pixels| pixels as u32);
        self.collage.stamp(image, Some(source), place(), layer.opacity);
    }
}

//! Puts flat maps in the world, as the options say, and lays them over each other.

use super::{Flat, rectangle, turn, zones};
use crate::Result;
use crate::import::art::Art;
use crate::import::grid;
use crate::import::notes::Notes;
use crate::import::options::{LevelOptions, Rotation};
use crate::level::{Bounds, Light, Line, LineKind, Rect, Walls, Zone};
use glam::{Affine2, Vec2, Vec2Swizzles, Vec3Swizzles};
use std::collections::HashSet;

/// What the grids and flat maps of a level come to, in the world.
#[derive(Default)]
pub(in crate::import) struct Placed<'a> {
    /// Each with its file's name.
    pub grids: Vec<(&'a str, Walls)>,
    /// The ground of the maps that have no grid.
    pub ground: Option<Bounds>,
    pub lines: Vec<Line>,
    pub lights: Vec<Light>,
    pub zones: Vec<Zone>,
    pub art: Option<Art>,
    /// From (x, z) to the pixels of the first map that has any.
    pub to_pixels: Option<Affine2>,
}

impl<'a> FromIterator<(&'a str, Walls)> for Placed<'a> {
    fn from_iter<T: IntoIterator<Item = (&'a str, Walls)>>(grids: T) -> Self {
        Self { grids: grids.into_iter().collect(), ..Self::default() }
    }
}

impl<'a> Placed<'a> {
    pub fn is_empty(&self) -> bool {
        self.grids.is_empty() && self.ground.is_none()
    }

    pub fn add(
        &mut self,
        name: &'a str,
        flat: Flat,
        options: &LevelOptions,
        notes: &mut Notes,
    ) -> Result<()> {
        let Flat { area, tiles, lines, lights, zones, art, to_pixels, outside, .. } = flat;
        let to_world = to_world(area, options);
        let area = moved(area, to_world);
        self.to_pixels = self.to_pixels.or(to_pixels.map(|from_squares| from_squares * to_world.inverse()));
        if outside > 0 {
            notes.tell(
                None,
                format!("Walls, doors, lights and zones that lie off the map are left out: {outside}."),
            );
        }
        let has_walls = |grid: &grid::Grid| grid.walls.values.iter().any(|&height| height > 0.0);
        if let Some(grid) = tiles.filter(|grid| lines.is_empty() || has_walls(grid)) {
            self.grids.push((name, grid::walls(grid, options, notes)?));
        } else {
            let has_usual_height = lines.iter().any(|line| line.height == options.wall_height);
            grid::tell_defaults(area.max - area.min, has_usual_height, options, notes);
            self.add_ground(area, options.origin.0.y);
        }
        self.add_lines(name, lines, to_world);
        zones::place(zones, to_world, &mut self.zones, notes);
        let first_id = self.lights.iter().map(|light| light.id + 1).max().unwrap_or(0);
        self.lights.extend(lights.into_iter().map(|light| {
            let position = to_world.transform_point2(light.position);
            Light::new(first_id + light.id, position, light.range * options.tile_size)
        }));
        if let Some(mut art) = art {
            art.stamps.iter_mut().for_each(|stamp| stamp.place = to_world * stamp.place);
            (art.area, art.pixels_per_metre) = (area, art.pixels_per_metre / options.tile_size);
            self.add_art(art);
        }
        Ok(())
    }

    /// Makes the ground reach over `area` too.
    fn add_ground(&mut self, area: Rect, y: f32) {
        let area = self.ground.map_or(area, |ground| ground.rect().with(area));
        self.ground = Some(area.between(y, y));
    }

    /// A door whose id an earlier file has taken gets its own file's name before it.
    fn add_lines(&mut self, name: &str, mut lines: Vec<Line>, to_world: Affine2) {
        let taken: HashSet<&str> = self.lines.iter().map(|line| &*line.id).collect();
        let is_mirrored = to_world.matrix2.determinant() < 0.0;
        for line in &mut lines {
            line.points.iter_mut().for_each(|point| *point = to_world.transform_point2(*point));
            // The side that is blocked follows from the direction, and a mirror swaps left and right.
            if is_mirrored && (line.one_way || line.kind == LineKind::OneWay) {
                line.points.reverse();
            }
            if !line.id.is_empty() && taken.contains(&*line.id) {
                line.id = format!("{}:{}", crate::import::format::file_name(name), line.id);
            }
        }
        self.lines.append(&mut lines);
    }

    fn add_art(&mut self, mut art: Art) {
        let Some(under) = &mut self.art else { return self.art = Some(art) };
        art.stamps.iter_mut().for_each(|stamp| stamp.image += under.images.len() as u32);
        under.images.append(&mut art.images);
        under.stamps.append(&mut art.stamps);
        under.area = under.area.with(art.area);
        under.pixels_per_metre = under.pixels_per_metre.max(art.pixels_per_metre);
    }
}

/// From squares to metres. As for a grid, `area` is flipped and turned so that its least corner stays.
pub(in crate::import) fn to_world(area: Rect, options: &LevelOptions) -> Affine2 {
    let size = area.max - area.min;
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    let flip = Affine2::from_scale(Vec2::new(sign(options.flip_x), sign(options.flip_z)));
    let degrees = match options.rotate {
        Rotation::None => 0.0,
        Rotation::Quarter => 90.0,
        Rotation::Half => 180.0,
        Rotation::ThreeQuarters => 270.0,
    };
    let about_middle = turn(degrees) * flip * Affine2::from_translation(-area.min - size / 2.0);
    let middle = area.min + if options.swaps_axes() { size.yx() } else { size } / 2.0;
    rectangle(options.origin.0.xz(), Vec2::splat(options.tile_size))
        * Affine2::from_translation(middle)
        * about_middle
}

pub(in crate::import) fn moved(area: Rect, by: Affine2) -> Rect {
    let [a, b] = [area.min, area.max].map(|corner| by.transform_point2(corner));
    Rect { min: a.min(b), max: a.max(b) }
}

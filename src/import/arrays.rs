//! Levels and objects from a host's own arrays, for the bindings.

use super::notes::Notes;
use super::objects::{self, Lineage, Node, Piece};
use super::options::LevelOptions;
use super::raster::{self, Raster};
use super::soup::Soup;
use super::{given_lines, grid, heightmap, image::Image, mesh, scene};
use crate::level::{Heightfield, Line, Object, Walls};
use crate::{Error, Level, Result, limits};
use glam::{Affine3A, DMat4, DVec4, Vec2};
use std::collections::VecDeque;
use std::rc::Rc;

/// Models that an edit can share with those before it. Each is kept in memory, whether or not it is in use.
const RECENT_MODELS: usize = 32;

/// Width, depth, and a value for each column of each row.
pub type Samples = (u32, u32, Vec<f32>);

/// A 4 × 4 matrix from its numbers, column by column. With none it changes nothing.
fn matrix(numbers: &[f64]) -> Result<DMat4> {
    /// What rounding can leave in the last row of a product or an inverse.
    const SLACK: f64 = 1e-5;
    let matrix = match numbers.try_into() {
        Ok(numbers) => DMat4::from_cols_array(numbers),
        Err(_) if numbers.is_empty() => DMat4::IDENTITY,
        Err(_) => return Err(Error::invalid(format!("a matrix has 16 numbers, not {}", numbers.len()))),
    };
    if !matrix.is_finite() {
        return Err(Error::invalid("the matrix is not all numbers"));
    } else if !matrix.row(3).abs_diff_eq(DVec4::W, SLACK) {
        return Err(Error::invalid("the matrix's last row is not 0, 0, 0, 1: give it column by column"));
    }
    Ok(matrix)
}

/// The same, as edits take it.
pub fn transform(numbers: &[f64]) -> Result<Affine3A> {
    Ok(objects::affine(matrix(numbers)?))
}

fn in_object(name: &str) -> impl Fn(Error) -> Error {
    move |error| super::format::in_file(&format!("the object {name:.200?}"), error)
}

/// Triangles that several objects can share.
#[derive(Clone)]
pub struct Model(Rc<Soup>);

impl Model {
    /// From arrays as [`from_triangles`](super::from_triangles) takes them. A refusal names the object `name`.
    pub fn new(name: &str, positions: &[f32], indices: &[u32]) -> Result<Self> {
        Ok(Self(Soup::of_arrays(positions, indices).map_err(in_object(name))?.into()))
    }
}

/// The arrays that a level is made of.
#[derive(Default)]
pub struct Parts {
    /// Terrain, as [`from_heights`](super::from_heights) takes it.
    pub heights: Option<Samples>,
    /// A grid, as [`from_tiles`](super::from_tiles) takes it. On terrain with as many samples, or one more
    /// each way, a square lies between four of those unless the options give it a size.
    pub walls: Option<Samples>,
    /// Walls, doors and windows, in world coordinates.
    pub lines: Vec<Line>,
    /// Metres of level ground from the origin, where there are no heights, walls or files.
    pub ground: Option<Vec2>,
    pub(super) pieces: Vec<Piece>,
    triangles: u64,
}

impl Parts {
    /// Adds an object. `path` has the names of the nodes that it is a part of, and then its own.
    pub fn add_object(&mut self, path: &[&str], model: &Model, numbers: &[f64]) -> Result<()> {
        let lineage = path.iter().fold(Lineage::default(), |lineage, name| lineage.child(Some(name)));
        let place = matrix(numbers).map_err(in_object(path.last().unwrap_or(&"")))?;
        self.triangles += model.0.triangles.len() as u64;
        limits::check("triangles", self.triangles, limits::TRIANGLES)?;
        self.pieces
            .push(Piece { node: Node { lineage, places: vec![place] }.into(), shape: model.0.clone() });
        Ok(())
    }

    pub(super) fn level(self, options: &LevelOptions, eye_height: f32, notes: &mut Notes) -> Result<Level> {
        let has_raster = self.heights.is_some() || self.walls.is_some();
        if has_raster && self.ground.is_some() {
            return Err(Error::invalid("level ground cannot be given together with heights or walls"));
        } else if !has_raster && (self.ground.is_some() || !self.lines.is_empty()) {
            let objects = objects::assemble(&self.pieces, mesh::to_world(options, false), notes)?;
            return given_lines::on_level_ground(
                (self.lines, objects),
                self.ground,
                options,
                eye_height,
                notes,
            );
        }
        let terrain = self.heights.map(|heights| terrain(heights, options, notes)).transpose()?;
        let walls = self.walls.map(|it| walls(it, terrain.as_ref(), options, notes)).transpose()?;
        let to_world = mesh::to_world(options, terrain.is_none() && walls.is_none());
        let objects = objects::assemble(&self.pieces, to_world, notes)?;
        let grids = walls.into_iter().map(|walls| ("the walls", walls)).collect();
        let mut level = scene::level(terrain, grids, objects, options, eye_height, notes)?;
        given_lines::add(self.lines, &mut level, notes)?;
        Ok(level)
    }
}

pub(super) fn terrain(
    (width, depth, heights): Samples,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Heightfield> {
    raster::check_image(width.into(), depth.into())?;
    let image = Image::new(Raster::new(width, depth, heights)?, None);
    Ok(heightmap::terrain(image, None, options, notes)?.0)
}

pub(super) fn walls(
    (width, depth, heights): Samples,
    terrain: Option<&Heightfield>,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Walls> {
    raster::check_grid(width.into(), depth.into())?;
    let given = Raster::new(width, depth, heights)?;
    let fitting =
        terrain.filter(|_| options.tile_size == LevelOptions::default().tile_size).and_then(|terrain| {
            let mut quads = [terrain.width - 1, terrain.depth - 1];
            quads.rotate_left(options.swaps_axes().into());
            [quads, quads.map(|side| side + 1)].contains(&[width, depth]).then_some((terrain.spacing, quads))
        });
    let Some((spacing, [across, along])) = fitting else { return grid::walls(given.into(), options, notes) };
    let rows = given.values.chunks(given.width).take(along as usize);
    let inside: Vec<f32> = rows.flat_map(|row| &row[..across as usize]).copied().collect();
    let count = |heights: &[f32]| heights.iter().filter(|&&height| height != 0.0).count();
    if let outside @ 1.. = count(&given.values) - count(&inside) {
        let text = format!(
            "{outside} walls of the last row and column are left out: the terrain ends at its last sample."
        );
        notes.tell(None, text);
    }
    notes.assume("tileSize", "that each tile lies between four of the terrain's samples");
    let Raster { width, depth, values } = Raster::new(across, along, inside)?.oriented(options);
    Walls::new(width as u32, depth as u32, values, options.origin.0, spacing)
}

/// Makes the objects for a game's edits. Those with the same triangles as a recent one share its model.
#[derive(Default)]
pub struct RecentModels(VecDeque<Object>);

impl RecentModels {
    /// The object `name`, which is `model` placed by the matrix of `numbers`.
    pub fn object(&mut self, name: &str, model: Model, numbers: &[f64]) -> Result<Object> {
        let transform = transform(numbers).map_err(in_object(name))?;
        let mesh = Rc::unwrap_or_clone(model.0).into_mesh();
        let known = self.0.iter().position(|object| *object.model() == mesh);
        let model =
            known.and_then(|index| self.0.remove(index)).map_or_else(|| Object::new(name, mesh), Ok)?;
        self.0.truncate(RECENT_MODELS - 1);
        self.0.push_front(model);
        self.0[0].instance(name, transform)
    }
}

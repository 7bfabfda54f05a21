//! Level files to levels: heightmaps, meshes and grids. Nothing here touches a filesystem.
//!
//! ```
//! use fogline::import::{LevelOptions, import};
//!
//! let file = "type octile\nheight 1\nwidth 3\nmap\n.@.\n";
//! let imported = import(&[("corridor.map", file)], &LevelOptions::default(), 1.8)?;
//! assert_eq!(imported.level.bounds().max.x, 3.0);
//! # Ok::<(), fogline::Error>(())
//! ```

mod exr;
mod format;
mod geotiff;
mod gltf;
mod grid;
mod heightmap;
mod image;
mod mesh;
mod movingai;
mod notes;
mod obj;
mod options;
mod patterns;
mod png;
mod polygon;
mod raster;
mod raw;
mod scenery;
mod sidecars;
#[doc(hidden)]
pub mod text;
mod tiff;
mod tiled;

pub use notes::Note;
pub use options::{
    ByteOrder, FloorRule, LevelOptions, Origin, RawBits, Rotation, Size, flag, set_typed, split_options,
};

use crate::settings::Options;
use crate::{BakeOptions, Error, Level, Result, level::Mesh, limits};
use format::Format;
use glam::Vec3;
use image::Image;
use mesh::Soup;
use notes::Notes;
use raster::Raster;
use scenery::Sieve;
use sidecars::Sidecars;
use std::borrow::Cow;
use std::io::{BufRead, Seek};

/// A level, and what its user should be told about it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// The level.
    pub level: Level,
    /// What was assumed, and what looks wrong.
    pub notes: Vec<Note>,
    /// The options as they were applied: with a heightmap's size, height scale and mask filled in.
    pub options: LevelOptions,
}

/// Reads a level from files given as names and contents.
///
/// One file is the level. The others are what it names (a glTF's buffers, Tiled's tilesets) or its
/// wall mask; textures and the like are passed over. `eye_height` is the headroom that a floor of a
/// mesh needs.
pub fn import(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    let files: Vec<(&str, &[u8])> =
        files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref())).collect();
    let names: Vec<&str> = files.iter().map(|file| file.0).collect();
    let mut notes = Notes::default();
    let (level, mask) = format::choose(&names, options, &mut notes)?;
    let sidecars = |path: &str| match format::find(&names, path) {
        Some(index) => Ok(files[index].1.into()),
        None => Err(Error::invalid(format!("it needs the file {path:.200}: give that together with it"))),
    };
    let mut options = options.clone();
    if let Some(mask) = mask {
        options.wall_mask = names[mask].into();
    }
    let mut imported = import_with(files[level], &sidecars, &options, eye_height)?;
    imported.notes.splice(0..0, notes.list);
    Ok(imported)
}

/// Reads a mesh file whole, with the skinned and see-through parts that a level leaves out.
#[doc(hidden)]
pub fn import_mesh(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Mesh> {
    let options = LevelOptions { keep: "*".into(), ..LevelOptions::default() };
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_ref()).collect();
    let (chosen, _) = format::choose(&names, &options, &mut Notes::default())?;
    if !matches!(Format::of(names[chosen], files[chosen].1.as_ref()), Ok(Format::Obj | Format::Gltf) | Err(_))
    {
        return Err(Error::invalid("that is not a mesh: give a GLB, glTF or OBJ"));
    }
    Ok(import(files, &options, BakeOptions::default().eye_height)?.level.to_mesh())
}

/// Reads a level from one file, and asks `sidecars` for the files that it names and for the wall mask.
#[doc(hidden)]
pub fn import_with<'a>(
    (name, bytes): (&str, &[u8]),
    sidecars: &dyn Fn(&str) -> Result<Cow<'a, [u8]>>,
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    let sidecars: Sidecars = &|path| sidecars(path);
    let imported = with_notes(options, |notes| {
        limits::check("bytes", bytes.len() as u64, limits::FILE_BYTES)?;
        match Format::of(name, bytes)? {
            format @ (Format::Png | Format::Raw | Format::Exr | Format::Tiff) => {
                let mut read = vec!["Heightmap"];
                read.extend((format == Format::Raw).then_some("RAW"));
                read.extend(["wallHeight", "tileHeights"].iter().filter(|_| !options.wall_mask.is_empty()));
                notes.unread(options, "this heightmap", &read);
                let image = read_image(format, (name, bytes), options, notes)?;
                heightmap::level(image, read_mask(&options.wall_mask, sidecars)?, options, notes)
            }
            Format::MovingAi => {
                notes.unread(options, "a .map grid", &["tileSize", "wallHeight", "tileHeights"]);
                grid::level(movingai::read(&read_text(bytes, notes), options, notes)?.into(), options, notes)
            }
            Format::Tiled => {
                notes.unread(options, "a grid", &["Grid"]);
                grid::level(tiled::read(&read_text(bytes, notes), sidecars, options, notes)?, options, notes)
            }
            format @ (Format::Obj | Format::Gltf) => {
                notes.unread(options, "a mesh", &["Mesh"]);
                let mut sieve = Sieve::new(options);
                let soup = match format {
                    Format::Obj => obj::read(&read_text(bytes, notes), sidecars, &mut sieve)?,
                    _ => gltf::read(bytes, sidecars, &mut sieve, notes)?,
                };
                mesh::level(sieve.sift(soup, options, notes), options, eye_height, notes)
            }
        }
    });
    imported.map_err(|error| in_file(name, error))
}

/// Refuses a file of `length` bytes that is beyond a limit, without holding it in memory.
#[doc(hidden)]
pub fn screen(name: &str, mut file: impl BufRead + Seek, length: u64, options: &LevelOptions) -> Result<()> {
    let screen = || {
        limits::check("bytes", length, limits::FILE_BYTES)?;
        let start = file.fill_buf().map_err(|cause| Error::Io(cause.to_string()))?;
        match Format::of(name, start)? {
            Format::Png => png::open(file).map(drop),
            Format::Exr => exr::open(file).map(drop),
            Format::Tiff => tiff::open(file).map(drop),
            Format::Raw => raw::screen(&format::extension(name), length, options),
            Format::MovingAi => {
                movingai::header(&mut text::lines(&text::decode(start)).enumerate()).map(drop)
            }
            Format::Obj => obj::screen(file),
            Format::Gltf => gltf::screen(file, &mut Sieve::new(options)),
            Format::Tiled => tiled::screen(file),
        }
    };
    screen().map_err(|error| in_file(name, error))
}

/// Makes terrain from `width` × `depth` heights, as if they were a float heightmap.
///
/// The array is row-major, with columns along +X and rows along +Z, and NaN where there is no ground.
pub fn from_heights(width: u32, depth: u32, heights: Vec<f32>, options: &LevelOptions) -> Result<Imported> {
    with_notes(options, |notes| {
        raster::check_image(width.into(), depth.into())?;
        heightmap::level(Image::new(Raster::new(width, depth, heights)?, None), None, options, notes)
    })
}

/// Makes a grid from `width` × `depth` wall heights in metres, 0 for open ground.
///
/// The array is row-major, with columns along +X and rows along +Z.
pub fn from_tiles(
    width: u32,
    depth: u32,
    wall_heights: Vec<f32>,
    options: &LevelOptions,
) -> Result<Imported> {
    with_notes(options, |notes| {
        raster::check_grid(width.into(), depth.into())?;
        grid::level(Raster::new(width, depth, wall_heights)?.into(), options, notes)
    })
}

/// Makes a mesh level from flat arrays: x, y, z for each vertex, and three indices for each triangle.
///
/// With no indices, every three vertices are a triangle. Floors face the side from which their corners
/// run anticlockwise.
pub fn from_triangles(
    positions: &[f32],
    indices: &[u32],
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    with_notes(options, |notes| {
        let corners = if indices.is_empty() { positions.len() / 3 } else { indices.len() };
        limits::check("triangles", corners as u64 / 3, limits::TRIANGLES)?;
        if !positions.len().is_multiple_of(3) || !corners.is_multiple_of(3) {
            return Err(Error::invalid("positions and corners must each come in threes"));
        }
        let triangles = match indices {
            [] => (0..corners as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };
        let positions = positions.chunks_exact(3).map(Vec3::from_slice).collect();
        mesh::level(Soup { positions, triangles }, options, eye_height, notes)
    })
}

fn with_notes(options: &LevelOptions, build: impl FnOnce(&mut Notes) -> Result<Level>) -> Result<Imported> {
    options.validate()?;
    let mut notes = Notes::default();
    let level = build(&mut notes)?;
    let mut options = options.clone();
    (options.size, options.height_scale) = notes.dimensions.unzip();
    Ok(Imported { level, notes: notes.list, options })
}

fn read_text<'a>(bytes: &'a [u8], notes: &mut Notes) -> Cow<'a, str> {
    let text = text::decode(bytes);
    if let Some(loss) = text::lost_letters(&text) {
        notes.tell(None, loss);
    }
    text
}

fn read_image(
    format: Format,
    (name, bytes): (&str, &[u8]),
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Image> {
    match format {
        Format::Png => png::read(bytes, &options.channel, notes),
        Format::Exr => exr::read(bytes, &options.channel, notes),
        Format::Tiff => tiff::read(bytes, options, notes),
        Format::Raw => raw::read(&format::extension(name), bytes, options, notes),
        _ => Err(Error::invalid("not an image")),
    }
}

fn read_mask(name: &str, sidecars: Sidecars) -> Result<Option<Image>> {
    if name.is_empty() {
        return Ok(None);
    }
    let bytes = sidecars(name)?;
    let image = Format::of(name, &bytes).and_then(|format| match format {
        Format::Png => png::read_mask(&bytes),
        _ => read_image(format, (name, &bytes), &LevelOptions::default(), &mut Notes::default()),
    });
    image.map(Some).map_err(|error| in_file(name, error))
}

/// Puts the file's name before a complaint about its contents.
#[doc(hidden)]
pub fn in_file(name: &str, error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("{name}: {cause}")),
        Error::TooLarge(cause) => Error::TooLarge(format!("{name}: {cause}")),
        other => other,
    }
}

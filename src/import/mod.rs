//! Level files to levels: heightmaps, meshes, grids and flat maps. Nothing here touches a filesystem.
//!
//! ```
//! use fogline::import::{LevelOptions, import};
//!
//! let file = "type octile\nheight 1\nwidth 3\nmap\n.@.\n";
//! let imported = import(&[("corridor.map", file)], &LevelOptions::default(), 1.8)?;
//! assert_eq!(imported.level.bounds().max.x, 3.0);
//! # Ok::<(), fogline::Error>(())
//! ```

#[doc(hidden)]
pub mod arrays;
#[doc(hidden)]
pub mod art;
mod exr;
mod files;
mod flat;
mod format;
mod foundry;
mod geotiff;
mod given_lines;
mod gltf;
mod grid;
mod heightmap;
mod image;
mod json;
mod ldtk;
mod mesh;
mod movingai;
mod notes;
mod obj;
mod objects;
mod options;
mod patterns;
mod picture;
mod png;
mod polygon;
mod raster;
mod raw;
mod roles;
mod scene;
mod scenery;
mod sidecars;
mod soup;
#[doc(hidden)]
pub mod text;
mod tiff;
mod tiled;
mod uvtt;

#[doc(hidden)]
pub use format::in_file;
pub use notes::Note;
pub use options::{
    ByteOrder, FloorRule, LevelOptions, Origin, RawBits, Rotation, Size, flag, set_typed, split_options,
};

use crate::settings::Options;
use crate::{BakeOptions, Error, Level, Result, level::Mesh, limits};
use arrays::Parts;
use format::Format;
use notes::Notes;
use scenery::Sieve;
use soup::Soup;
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
    /// A flat map's picture.
    #[doc(hidden)]
    pub art: Option<art::Art>,
    /// From (x, z) to a flat map's own pixels, with or without its picture.
    #[doc(hidden)]
    pub to_pixels: Option<glam::Affine2>,
}

/// Reads one level from files given as names and contents: at most one heightmap, and any meshes, grids and flat maps.
///
/// Each option applies to the kinds of file that have it. Units stand on the heightmap, or else on the
/// grids' ground, and meshes there keep their world coordinates. The other files are what those name (a
/// glTF's buffers, Tiled's tilesets) or the wall mask; textures and the like are passed over with a note.
/// `eye_height` is the headroom that a floor of a mesh needs.
pub fn import(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    if files.is_empty() {
        return Err(format::none_given());
    }
    from_parts(files, Parts::default(), options, eye_height)
}

/// Makes one level from `parts`, or from `files` and the objects and lines among `parts`.
#[doc(hidden)]
pub fn from_parts(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    parts: Parts,
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    let files = borrowed(files);
    if files.is_empty() {
        return with_notes(options, |notes| parts.level(options, eye_height, notes));
    } else if parts.heights.is_some() || parts.walls.is_some() || parts.ground.is_some() {
        return Err(Error::invalid("level ground, heights and walls cannot be given together with files"));
    }
    let sidecars = |from: &str, path: &str| among(&files, from, path).map(Into::into);
    let mut imported = read_files(&files, &sidecars, parts.pieces, options, eye_height)?;
    let mut notes = Notes::default();
    given_lines::add(parts.lines, &mut imported.level, &mut notes)?;
    imported.notes.extend(notes.list);
    Ok(imported)
}

fn borrowed(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<(&str, &[u8])> {
    files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref())).collect()
}

/// The contents of the one of `files` that the file called `from` means by `path`.
#[doc(hidden)]
pub fn among<'a>(files: &[(&str, &'a [u8])], from: &str, path: &str) -> Result<&'a [u8]> {
    let names: Vec<&str> = files.iter().map(|file| file.0).collect();
    // Models in different folders often give their buffers one name.
    let beside = format!("{}{path}", &from[..from.len() - format::file_name(from).len()]);
    let index = names.iter().position(|&name| name == beside).or_else(|| format::find(&names, path));
    let missing = || Error::invalid(format!("it needs the file {path:.200}: give that together with it"));
    Ok(files[index.ok_or_else(missing)?].1)
}

/// Reads mesh files whole, with the skinned and see-through parts that a level leaves out.
#[doc(hidden)]
pub fn import_mesh(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Mesh> {
    let options = LevelOptions { keep: "*".into(), ..LevelOptions::default() };
    let files = borrowed(files);
    let mut meshes = roles::Roles::of(&files)?.geometry;
    meshes.retain(|(name, bytes)| Format::of(name, bytes).map_or(true, Format::is_mesh));
    if meshes.is_empty() {
        return Err(Error::invalid("that is not a mesh: give a GLB, glTF or OBJ"));
    }
    let sidecars = |from: &str, path: &str| among(&files, from, path).map(Into::into);
    Ok(import_with(&meshes, &sidecars, &options, BakeOptions::default().eye_height)?.level.to_mesh())
}

/// As [`import`], but asks `sidecars` for the wall mask and for the files that one of `files` names. It is
/// given the name of that one, and the path from there.
#[doc(hidden)]
pub fn import_with<'a>(
    files: &[(&'a str, &'a [u8])],
    sidecars: files::Fetch<'a, '_>,
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    read_files(files, sidecars, Vec::new(), options, eye_height)
}

fn read_files<'a>(
    files: &[(&'a str, &'a [u8])],
    sidecars: files::Fetch<'a, '_>,
    pieces: Vec<objects::Piece>,
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    if let Some(file) = picture::chosen(files, options).filter(|_| pieces.is_empty()) {
        return read_picture(file, files, options);
    }
    let mut extras = files::Extras::default();
    let mut imported = with_notes(options, |notes| {
        let level;
        (level, extras) = files::level(files, sidecars, pieces, options, eye_height, notes)?;
        picture::offer(files, options, notes);
        Ok(level)
    })?;
    imported.options.wall_mask = extras.mask_name;
    Ok(Imported { art: extras.art, to_pixels: extras.to_pixels, ..imported })
}

fn read_picture(file: (&str, &[u8]), files: &[(&str, &[u8])], options: &LevelOptions) -> Result<Imported> {
    let mut art = None;
    let imported = with_notes(options, |notes| {
        let (level, picture) = picture::read(file, files, options, notes)?;
        art = Some(picture);
        Ok(level)
    })?;
    let to_pixels = art.as_ref().and_then(|art| art.to_pixels);
    Ok(Imported { art, to_pixels, options: LevelOptions { picture: true, ..options.clone() }, ..imported })
}

/// Refuses a file of `length` bytes that is beyond a limit, without holding it in memory.
#[doc(hidden)]
pub fn screen(name: &str, mut file: impl BufRead + Seek, length: u64, options: &LevelOptions) -> Result<()> {
    let screen = || {
        limits::check("bytes", length, limits::FILE_BYTES)?;
        let start = file.fill_buf().map_err(|cause| Error::Io(cause.to_string()))?;
        if picture::chosen(&[(name, start)], &LevelOptions::default()).is_some() {
            return Ok(());
        }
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
            Format::Uvtt | Format::Foundry | Format::Ldtk => flat::screen::screen(file),
        }
    };
    screen().map_err(|error| in_file(name, error))
}

/// Makes terrain from `width` × `depth` heights, as if they were a float heightmap.
///
/// The array is row-major, with columns along +X and rows along +Z, and NaN where there is no ground.
pub fn from_heights(width: u32, depth: u32, heights: Vec<f32>, options: &LevelOptions) -> Result<Imported> {
    with_notes(options, |notes| {
        Level::from_heightfield(arrays::terrain((width, depth, heights), options, notes)?)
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
        Level::from_walls(arrays::walls((width, depth, wall_heights), None, options, notes)?)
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
        let mut placed = Soup::default();
        placed.append(&Soup::of_arrays(positions, indices)?, mesh::to_world(options, true));
        mesh::plain_level(placed.into_mesh(), options, eye_height, notes)
    })
}

fn with_notes(options: &LevelOptions, build: impl FnOnce(&mut Notes) -> Result<Level>) -> Result<Imported> {
    options.validate()?;
    let mut notes = Notes::default();
    let level = build(&mut notes)?;
    let mut options = options.clone();
    (options.size, options.height_scale) = notes.dimensions.unzip();
    Ok(Imported { level, notes: notes.list, options, art: None, to_pixels: None })
}

//! Reads each file of a level with the reader of its format.

use super::art::Art;
use super::flat::Flat;
use super::flat::place::Placed;
use super::format::{self, Format, in_file};
use super::image::Image;
use super::notes::Notes;
use super::objects::Piece;
use super::options::LevelOptions;
use super::roles::{File, Roles};
use super::scenery::Sieve;
use super::sidecars::{Named, Sidecars};
use super::{
    exr, foundry, gltf, heightmap, ldtk, mesh, movingai, obj, objects, png, raw, scene, text, tiff, tiled,
    uvtt,
};
use crate::level::Heightfield;
use crate::{Error, Level, Result, limits};
use glam::Affine2;
use std::borrow::Cow;

/// Fetches a file by the name of the level's file that asks for it, and its path from there.
pub(super) type Fetch<'a, 'f> = &'f dyn Fn(&str, &str) -> Result<Cow<'a, [u8]>>;

/// What has been read so far.
struct Reader<'a, 'f> {
    fetch: Fetch<'a, 'f>,
    options: &'f LevelOptions,
    notes: &'f mut Notes,
    named: Named<'a>,
    sieve: Sieve,
    flats: Placed<'a>,
    /// The files that are parts of the level.
    parts: Vec<(&'a str, Format)>,
}

/// What a level's files say besides its geometry.
#[derive(Default)]
pub(super) struct Extras {
    pub mask_name: String,
    pub art: Option<Art>,
    pub to_pixels: Option<Affine2>,
}

/// The level that `files` make together with the `pieces` of other meshes.
pub(super) fn level<'a>(
    files: &[File<'a>],
    fetch: Fetch<'a, '_>,
    pieces: Vec<Piece>,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<(Level, Extras)> {
    let roles = Roles::of(files)?;
    let (named, flats, parts) = Default::default();
    let mut reader = Reader { fetch, options, notes, named, sieve: Sieve::new(options), flats, parts };
    for &file in &roles.geometry {
        reader.read_geometry(file).map_err(|error| in_file(file.0, error))?;
    }
    let (mut terrain, mut mask_name) = (None, options.wall_mask.clone());
    if let Some((file, mask)) = roles.heightmap(&reader.named, options, reader.notes)? {
        terrain = Some(reader.read_terrain(file, mask).map_err(|error| in_file(file.0, error))?);
        mask_name = mask.map_or(mask_name, |mask| mask.0.into());
    }
    reader.report_unread(!mask_name.is_empty(), !pieces.is_empty());
    let names = reader.parts.iter().map(|part| part.0).collect::<Vec<_>>().join(", ");
    let to_pixels = reader.flats.to_pixels.filter(Affine2::is_finite);
    let art = reader.flats.art.take().map(|art| Art { to_pixels, ..art });
    let level = reader.finish(terrain, pieces, eye_height).map_err(|error| in_file(&names, error))?;
    Ok((level, Extras { mask_name, art, to_pixels }))
}

impl<'a> Reader<'a, '_> {
    fn format_of(&mut self, (name, bytes): File<'a>) -> Result<Format> {
        limits::check("bytes", bytes.len() as u64, limits::FILE_BYTES)?;
        let format = Format::of(name, bytes)?;
        self.parts.push((name, format));
        Ok(format)
    }

    fn read_geometry(&mut self, (name, bytes): File<'a>) -> Result<()> {
        let (format, pieces) = (self.format_of((name, bytes))?, self.sieve.len());
        let Self { fetch, options, notes, named, sieve, flats, .. } = self;
        named.add_level(name, bytes);
        let sidecars: Sidecars = &|path| {
            let found = fetch(name, path);
            named.add_sidecar(path, &found);
            found
        };
        let mut add_flat = |flat, notes| flats.add(name, flat, options, notes);
        match format {
            Format::MovingAi => {
                let grid = movingai::read(&read_text(bytes, notes), options, notes)?;
                add_flat(Flat::of_grid(grid.into(), options), notes)
            }
            Format::Tiled => {
                add_flat(tiled::read(&read_text(bytes, notes), sidecars, options, notes)?, notes)
            }
            Format::Ldtk => add_flat(ldtk::read(&read_text(bytes, notes), sidecars, options, notes)?, notes),
            Format::Uvtt => add_flat(uvtt::read(&read_text(bytes, notes), options, notes)?, notes),
            Format::Foundry => {
                add_flat(foundry::read(name, &read_text(bytes, notes), sidecars, options, notes)?, notes)
            }
            Format::Obj => obj::read(&read_text(bytes, notes), sidecars, sieve),
            Format::Gltf => gltf::read(bytes, sidecars, sieve, notes),
            _ => Err(Error::invalid("this is an image under the name of a mesh or a grid: rename it")),
        }?;
        if format.is_mesh() && self.sieve.len() == pieces {
            self.notes.warn(None, format!("{name} adds nothing: {}.", mesh::no_triangles(self.options)));
        }
        Ok(())
    }

    /// Adds the mask's walls to the grids. Without `mask`, that is the one that the options name.
    fn read_terrain(&mut self, file: File<'a>, mask: Option<File<'a>>) -> Result<Heightfield> {
        let image = read_image(self.format_of(file)?, file, self.options, self.notes)?;
        let mask = match (mask, self.options.wall_mask.as_str()) {
            (Some(mask), _) => Some(read_mask(mask)?),
            (None, "") => None,
            (None, name) => Some(read_mask((name, &(self.fetch)(file.0, name)?))?),
        };
        let (terrain, walls) = heightmap::terrain(image, mask, self.options, self.notes)?;
        self.flats.grids.extend(walls.map(|walls| ("the wall mask", walls)));
        Ok(terrain)
    }

    /// Warns of the options that none of the parts reads.
    fn report_unread(&mut self, has_mask: bool, has_objects: bool) {
        let (mut kinds, mut read) = (Vec::new(), Vec::new());
        for (_, format) in &self.parts {
            let (kind, keys): (_, &[&str]) = match format {
                Format::Raw => ("this heightmap", &["Heightmap", "RAW"]),
                Format::Png | Format::Exr | Format::Tiff => ("this heightmap", &["Heightmap"]),
                Format::MovingAi => ("a .map grid", &["tileSize", "wallHeight", "tileHeights"]),
                Format::Tiled => ("a grid", &["tileSize", "wallHeight", "tileHeights", "wallLayer"]),
                Format::Ldtk => ("a grid", &["Grid"]),
                Format::Uvtt | Format::Foundry => ("a tabletop map", &["tileSize", "wallHeight"]),
                Format::Obj | Format::Gltf => ("a mesh", &["Mesh"]),
            };
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
            read.extend(keys);
            read.extend(["wallHeight", "tileHeights"].iter().filter(|_| has_mask && format.is_image()));
        }
        read.extend(has_objects.then_some("Mesh"));
        self.notes.unread(self.options, &kinds.join(" or "), &read);
    }

    fn finish(self, terrain: Option<Heightfield>, mut pieces: Vec<Piece>, eye_height: f32) -> Result<Level> {
        let Self { options, notes, sieve, flats, parts, .. } = self;
        let is_alone = terrain.is_none() && flats.is_empty();
        if parts.iter().any(|(_, format)| format.is_mesh()) {
            pieces.splice(0..0, sieve.sift(is_alone && pieces.is_empty(), options, notes));
        }
        let objects = objects::assemble(&pieces, mesh::to_world(options, is_alone), notes)?;
        scene::level(terrain, flats, objects, options, eye_height, notes)
    }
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
    (name, bytes): File,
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

fn read_mask((name, bytes): File) -> Result<Image> {
    let image = Format::of(name, bytes).and_then(|format| match format {
        Format::Png => png::read_mask(bytes),
        _ => read_image(format, (name, bytes), &LevelOptions::default(), &mut Notes::default()),
    });
    image.map_err(|error| in_file(name, error))
}

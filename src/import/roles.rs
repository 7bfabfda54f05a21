//! What each of the files that were given together is for.

use super::flat::names::Name;
use super::format::{self, Format, extension, file_name};
use super::notes::{Notes, listed};
use super::options::LevelOptions;
use super::sidecars::Named;
use super::{png, text};
use crate::{Error, Result};

/// A name and contents.
pub(super) type File<'a> = (&'a str, &'a [u8]);

/// Words in the names of textures and pictures, of heightmaps, and of wall masks.
const TEXTURE_WORDS: &str = "albedo alpha ao atlas basecolor bump color colormap colour diffuse displacement \
    emission emissive gloss glossiness hdri icon lightmap metal metallic metalness normal normals occlusion \
    opacity orm preview rough roughness screenshot sky skybox spec specular splat tex texture thumbnail tileset";
const HEIGHT_WORDS: &str = "dem dsm dtm elevation height heightfield heightmap heights terrain";
const MASK_WORDS: [&str; 2] = ["mask", "wall"];

/// Files by what their names and first bytes say.
#[derive(Default)]
pub(super) struct Roles<'a> {
    /// Meshes, grids and flat maps.
    pub geometry: Vec<File<'a>>,
    /// Heightmaps, masks and textures.
    images: Vec<File<'a>>,
    /// Buffers, materials, tilesets, and what has nothing to do with the level.
    others: Vec<File<'a>>,
}

impl<'a> Roles<'a> {
    pub fn of(files: &[File<'a>]) -> Result<Self> {
        let mut roles = Self::default();
        let has_project = files.iter().any(|(name, _)| is_ldtk_level(name))
            && files
                .iter()
                .any(|(name, bytes)| !is_ldtk_level(name) && Format::of(name, bytes) == Ok(Format::Ldtk));
        // Finder and editors leave hidden files in folders.
        let visible = files.iter().filter(|(name, _)| files.len() == 1 || !file_name(name).starts_with('.'));
        for &(name, bytes) in visible {
            let list = match Format::by_name(name).or(Format::of(name, bytes).ok()) {
                Some(format) if format.is_image() => &mut roles.images,
                Some(Format::Tiled) if !is_map(name, bytes) => &mut roles.others,
                Some(Format::Ldtk) if has_project && is_ldtk_level(name) => continue,
                Some(_) => &mut roles.geometry,
                None => &mut roles.others,
            };
            list.push((name, bytes));
        }
        if roles.geometry.is_empty() && roles.images.is_empty() {
            // Reading the likeliest one says what is wrong with it.
            let likeliest = roles.others.iter().find(|(name, _)| Format::by_name(name).is_some());
            roles.geometry.push(*likeliest.or(files.first()).ok_or_else(format::none_given)?);
        }
        Ok(roles)
    }

    /// Picks the heightmap, and its wall mask if one is plain from its name. Tells of every file that is
    /// neither, unless the meshes and grids have read it.
    pub fn heightmap(
        mut self,
        named: &Named,
        options: &LevelOptions,
        notes: &mut Notes,
    ) -> Result<Option<(File<'a>, Option<File<'a>>)>> {
        let names: Vec<&str> = self.images.iter().map(|image| image.0).collect();
        let mask = format::find(&names, &options.wall_mask).filter(|_| !options.wall_mask.is_empty());
        if let Some(mask) = mask.filter(|_| names.len() > 1) {
            self.images.remove(mask);
        }
        for files in [&mut self.others, &mut self.images] {
            files.retain(|(name, _)| !named.was_read(name));
        }
        let is_named = |(name, _): &mut File| named.mentions(name);
        let textures = self.images.extract_if(.., is_named).chain(self.others.extract_if(.., is_named));
        let textures: Vec<&str> = textures.map(|file| file.0).collect();
        if !textures.is_empty() {
            notes.tell(None, format!("Passed over as the level's textures: {}.", listed(&textures)));
        }
        if !self.geometry.is_empty() {
            self.drop_pictures(named.is_incomplete(), options, notes);
        }
        report_others(&self.others, notes);
        match self.images[..] {
            [] => Ok(None),
            [only] => Ok(Some((only, None))),
            [a, b] if options.wall_mask.is_empty() && is_mask(a.0) != is_mask(b.0) => {
                let (heightmap, mask) = if is_mask(a.0) { (b, a) } else { (a, b) };
                notes.assume("wallMask", format!("that {} is a wall mask", mask.0));
                Ok(Some((heightmap, Some(mask))))
            }
            _ => Err(Error::invalid(format!(
                "a level has at most one heightmap, and several files could be it ({}): give only one, or name \
                 the mask with --wall-mask",
                listed(&self.images.iter().map(|image| image.0).collect::<Vec<_>>())
            ))),
        }
    }

    /// Takes out the images that no mesh or grid names, but that are not heightmaps either. With
    /// `names_are_missing`, a file that could have named them was not given.
    fn drop_pictures(&mut self, names_are_missing: bool, options: &LevelOptions, notes: &mut Notes) {
        let wants_terrain =
            options.size.is_some() || options.height_scale.is_some() || !options.channel.is_empty();
        if wants_terrain && self.images.len() == 1 {
            return;
        }
        let is_picture = |image: &mut File| is_picture(*image, wants_terrain, names_are_missing);
        let mut pictures: Vec<File> = self.images.extract_if(.., is_picture).collect();
        // A mask is of no use without a heightmap, and `wall.png` is a common name for a texture.
        if !wants_terrain && self.images.iter().all(|image| is_mask(image.0)) {
            pictures.append(&mut self.images);
        }
        if !pictures.is_empty() {
            let names = listed(&pictures.iter().map(|image| image.0).collect::<Vec<_>>());
            let advice =
                "To use one as the heightmap, give no other image and set --size; --wall-mask names a mask.";
            notes.tell(None, format!("Taken for textures, and passed over: {names}. {advice}"));
        }
    }
}

/// Whether an image beside a mesh or a grid is plainly no heightmap, or more likely a texture than one.
fn is_picture((name, bytes): File, wants_terrain: bool, names_are_missing: bool) -> bool {
    let format = Format::by_name(name);
    let in_colour = if format == Some(Format::Png) { png::is_in_colour(bytes) } else { Ok(false) };
    let folder = name.rsplit(['/', '\\']).nth(1).unwrap_or_default();
    let words = Name::new(file_name(name));
    match in_colour {
        _ if format == Some(Format::Raw) => false,
        Ok(true) => true,
        _ if words.has_exactly(TEXTURE_WORDS) => true,
        _ if wants_terrain || words.has_exactly(HEIGHT_WORDS) => false,
        Ok(false) => names_are_missing || Name::new(folder).has_exactly("textures"),
        Err(_) => true,
    }
}

/// JSON and XML beside a level are more often tilesets or settings.
fn is_map(name: &str, bytes: &[u8]) -> bool {
    extension(name).starts_with("tm")
        || Format::by_keys(bytes).is_some()
        || text::decode(bytes).contains("<map")
}

/// Such a file is read when its project asks for it.
fn is_ldtk_level(name: &str) -> bool {
    extension(name) == "ldtkl"
}

fn is_mask(name: &str) -> bool {
    MASK_WORDS.iter().any(|word| file_name(name).to_lowercase().contains(word))
}

/// Warns of a level in a format that is not read, and lists the rest.
fn report_others(others: &[File], notes: &mut Notes) {
    let mut rest = Vec::new();
    for &(name, bytes) in others {
        match format::unread_format(name, bytes) {
            Some(advice) => _ = notes.warn(None, format!("{name} is left out: {advice}.")),
            None => rest.push(name),
        }
    }
    if !rest.is_empty() {
        notes.tell(None, format!("Passed over as no kind of level that is read: {}.", listed(&rest)));
    }
}

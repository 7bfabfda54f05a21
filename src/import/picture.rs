//! A battle map that is only a picture: level ground with art on it, and no walls yet.

use super::art::{Art, Image, Stamp};
use super::flat::{place, rectangle};
use super::format::{self, Format, file_name, in_file};
use super::notes::{Notes, listed, short};
use super::options::{LevelOptions, Size};
use super::raster::check_image;
use super::roles::File;
use crate::level::{Rect, Scene};
use crate::{Error, Level, Result, limits};
use glam::{UVec2, Vec2};
use imagesize::ImageType;

/// The pixels that map makers give a square, the most usual first.
const USUAL_SQUARES: [u32; 10] = [140, 70, 100, 72, 150, 200, 256, 128, 50, 64];
/// The squares that a battle map has on its longer side, and the number that is taken when nothing tells.
const USUAL_SIDES: std::ops::RangeInclusive<u32> = 10..=100;
const FALLBACK_SIDE: f32 = 40.0;
/// With fewer pixels to a square than this, numbers in a name are the picture's size in pixels.
const LEAST_SQUARE: f32 = 8.0;
/// The share by which a square's width and height may differ, for a size in a name to be believed.
const MOST_SKEW: f32 = 0.05;
const SIZE_OPTIONS: [&str; 3] = ["size", "squares", "pixelsPerSquare"];

/// The one picture among `files`, if it is to be read as one: any JPEG or WebP, and a PNG only on request, since
/// that may be a heightmap.
pub(super) fn chosen<'a>(files: &[File<'a>], options: &LevelOptions) -> Option<File<'a>> {
    let (picture, kind) = alone(files)?;
    let is_asked = options.picture || options.squares.is_some() || options.pixels_per_square.is_some();
    (is_asked || kind != ImageType::Png && !wants_heights(options)).then_some(picture)
}

/// Offers to read a PNG that was taken for a heightmap as a picture.
pub(super) fn offer(files: &[File], options: &LevelOptions, notes: &mut Notes) {
    /// The place in a PNG of its bits for a sample. No picture has 16.
    const BIT_DEPTH: usize = 24;
    if alone(files).is_some_and(|((_, bytes), _)| bytes.get(BIT_DEPTH) != Some(&16))
        && !wants_heights(options)
    {
        let text = "The image is read as a heightmap. If it is a battle map to draw walls on, use --picture.";
        // An image in colour has been warned of, and this is the likelier cure.
        let warning = notes.list.iter().any(|note| note.warning && note.option.as_deref() == Some("channel"));
        let note = notes.tell(Some("picture"), text);
        note.cured_by(true);
        note.warning = warning;
        notes.list.rotate_right(usize::from(warning));
    }
}

fn wants_heights(options: &LevelOptions) -> bool {
    options.height_scale.is_some() || !options.channel.is_empty() || !options.wall_mask.is_empty()
}

/// The only picture among `files`, where none of the others is a level.
fn alone<'a>(files: &[File<'a>]) -> Option<(File<'a>, ImageType)> {
    let is_part = |&&(name, bytes): &&File| {
        let is_level = Format::by_name(name).is_some() || format::unread_format(name, bytes).is_some();
        is_level || imagesize::image_type(bytes).is_ok() || Format::of(name, bytes).is_ok()
    };
    let visible = files.iter().filter(|(name, _)| files.len() == 1 || !file_name(name).starts_with('.'));
    match visible.filter(is_part).collect::<Vec<_>>()[..] {
        // Any bytes can start a RAW file.
        [&(name, bytes)] if Format::by_name(name) != Some(Format::Raw) => {
            Some(((name, bytes), imagesize::image_type(bytes).ok()?))
        }
        _ => None,
    }
}

/// The ground that `picture`, one of `files`, covers, and its art.
pub(super) fn read(
    picture: File,
    files: &[File],
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<(Level, Art)> {
    let (name, bytes) = picture;
    let pixels = pixels_of(bytes).map_err(|error| in_file(name, error))?;
    let extent = extent(name, pixels, options, notes);
    let own = Rect { min: Vec2::ZERO, max: extent };
    // The extent is in metres already.
    let to_world = place::to_world(own, &LevelOptions { tile_size: 1.0, ..options.clone() });
    let (area, place) = (place::moved(own, to_world), to_world * rectangle(Vec2::ZERO, extent));
    let ground = area.between(options.origin.0.y, options.origin.0.y);
    let level = Level::from_scene(Scene { ground: Some(ground), ..Scene::default() });

    notes.tell(
        None,
        "A picture has no walls, so nothing blocks sight yet. Draw them in the playground, and save its zip.",
    );
    let others: Vec<&str> = files.iter().map(|file| file.0).filter(|&other| other != name).collect();
    if !others.is_empty() {
        notes.tell(None, format!("Passed over as no kind of level that is read: {}.", listed(&others)));
    }
    notes.unread(options, "a picture", &["Picture", "size", "tileSize"]);
    let art = Art {
        images: vec![Image { name: name.into(), bytes: bytes.to_vec() }],
        stamps: vec![Stamp { image: 0, source: None, place, opacity: 1.0 }],
        area,
        pixels_per_metre: (pixels.as_vec2() / extent).max_element(),
        to_pixels: Some(rectangle(Vec2::ZERO, pixels.as_vec2()) * place.inverse()),
        background: None,
    };
    Ok((level.map_err(|error| in_file(name, error))?, art))
}

/// Its width and height as a browser shows it: a camera stores a JPEG on its side, and says so in its Exif.
fn pixels_of(bytes: &[u8]) -> Result<UVec2> {
    /// Exif's orientations that swap the sides.
    const ON_ITS_SIDE: std::ops::RangeInclusive<u32> = 5..=8;
    limits::check("bytes", bytes.len() as u64, limits::FILE_BYTES)?;
    let size = imagesize::blob_size(bytes)
        .map_err(|cause| Error::invalid(format!("the picture is damaged or cut short: {cause}")))?;
    check_image(size.width as u64, size.height as u64)?;
    let exif = exif::Reader::new().read_from_container(&mut std::io::Cursor::new(bytes)).ok();
    let orientation = exif
        .filter(|_| imagesize::image_type(bytes).is_ok_and(|kind| kind == ImageType::Jpeg))
        .and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0));
    let (width, height) = (size.width as u32, size.height as u32);
    let is_turned = orientation.is_some_and(|it| ON_ITS_SIDE.contains(&it));
    Ok(if is_turned { UVec2::new(height, width) } else { UVec2::new(width, height) })
}

/// Its width and height in metres, before it is turned.
fn extent(name: &str, pixels: UVec2, options: &LevelOptions, notes: &mut Notes) -> Vec2 {
    let natural = pixels.as_vec2();
    let filled = |size: Size| Vec2::new(size.x, size.z.unwrap_or(size.x * natural.y / natural.x));
    let given = [
        options.size.map(filled),
        options.squares.map(|squares| filled(squares) * options.tile_size),
        options.pixels_per_square.map(|square| natural / square * options.tile_size),
    ];
    let mut given = SIZE_OPTIONS.into_iter().zip(given).filter_map(|(key, extent)| Some((key, extent?)));
    if let Some((first, extent)) = given.next() {
        for (key, _) in given {
            let [key_flag, first_flag] = [key, first].map(super::flag);
            notes.warn(Some(key), format!("{key_flag} has no effect beside {first_flag}."));
        }
        return extent;
    }
    let named = squares_in_name(name, natural);
    let squares = named.unwrap_or_else(|| usual_squares(pixels));
    let text = format!(
        "Assumed {} × {} squares of {} pixels and {} m, {}; --squares or --pixels-per-square changes that.",
        short(squares.x),
        short(squares.y),
        short(natural.x / squares.x),
        short(options.tile_size),
        if named.is_some() { "as its name says" } else { "since its name gives no size such as 40x30" },
    );
    notes.tell(Some("squares"), text);
    squares * options.tile_size
}

/// The squares that a name such as `Inn [40x30].jpg` or `inn_70ppi.png` gives a picture of `pixels`.
fn squares_in_name(name: &str, pixels: Vec2) -> Option<Vec2> {
    let name = file_name(name).to_lowercase().replace('×', "x").replace(" x ", "x");
    let is_digit = |letter: char| letter.is_ascii_digit();
    let number_before = |at: usize| name[..at].rsplit(|letter| !is_digit(letter)).next()?.parse::<f32>().ok();
    let number_after = |at: usize| name[at..].split(|letter| !is_digit(letter)).next()?.parse::<f32>().ok();
    let sizes = name.match_indices('x').filter_map(|(at, _)| number_before(at).zip(number_after(at + 1)));
    let sizes = sizes.flat_map(|(a, b)| [Vec2::new(a, b), Vec2::new(b, a)]);
    let densities = ["ppi", "dpi", "ppg"].into_iter().filter_map(|unit| number_before(name.find(unit)?));
    sizes.chain(densities.map(|square| pixels / square)).find(|squares| {
        let square = pixels / *squares;
        square.is_finite()
            && square.min_element() >= LEAST_SQUARE
            && square.max_element() <= square.min_element() * (1.0 + MOST_SKEW)
    })
}

fn usual_squares(pixels: UVec2) -> Vec2 {
    let fits = |&square: &u32| {
        pixels % square == UVec2::ZERO && USUAL_SIDES.contains(&(pixels / square).max_element())
    };
    match USUAL_SQUARES.into_iter().find(fits) {
        Some(square) => (pixels / square).as_vec2(),
        None => pixels.as_vec2() * FALLBACK_SIDE / pixels.max_element() as f32,
    }
}

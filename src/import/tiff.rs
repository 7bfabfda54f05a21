//! TIFF heightmaps, with GeoTIFF's pixel size and GDAL's no-data value.

use super::heightmap::{Image, find_channel};
use super::notes::Notes;
use super::raster::{Raster, check_image};
use crate::{Error, Result, limits};
use glam::{DVec2, Vec2};
use std::io::{Cursor, Read, Seek};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::{TiffError, tags::Tag};

fn damaged(cause: TiffError) -> Error {
    match cause {
        TiffError::UnsupportedError(what) => Error::invalid(format!(
            "the TIFF uses something that is not read ({what}): save it as grey, with LZW, Deflate or no compression"
        )),
        TiffError::LimitsExceeded => Error::TooLarge("the TIFF unpacks to more than the limit".into()),
        _ => Error::invalid(format!("the TIFF is damaged or cut short: {cause}")),
    }
}

/// Reads the directory and checks the dimensions.
pub(super) fn open<R: Read + Seek>(file: R) -> Result<Decoder<R>> {
    let mut allowed = Limits::default();
    allowed.decoding_buffer_size = (limits::UNPACKED_BYTES - 1) as usize;
    allowed.intermediate_buffer_size = limits::FILE_BYTES as usize;
    let mut decoder = Decoder::new(file).map_err(damaged)?;
    let (width, depth) = decoder.dimensions().map_err(damaged)?;
    check_image(width.into(), depth.into())?;
    Ok(decoder.with_limits(allowed))
}

pub(super) fn read(bytes: &[u8], channel: &str, notes: &mut Notes) -> Result<Image> {
    let mut decoder = open(Cursor::new(bytes))?;
    let (width, depth) = decoder.dimensions().map_err(damaged)?;
    let count = width as usize * depth as usize;
    let color = decoder.colortype().map_err(damaged)?;
    if color.bit_depth() < 8 {
        return Err(Error::invalid(format!(
            "the TIFF has {}-bit samples: save it with 8 or more",
            color.bit_depth()
        )));
    }
    let bands: Vec<String> = (1..=color.num_samples()).map(|band| band.to_string()).collect();
    let band = if channel.is_empty() { 0 } else { find_channel(channel, &bands)? };
    if channel.is_empty() && bands.len() > 1 {
        notes.assume("channel", format!("that the first of {} bands holds the heights", bands.len()));
    }
    let planar = decoder.find_tag_unsigned::<u16>(Tag::PlanarConfiguration).map_err(damaged)? == Some(2);
    let (first, stride) = if planar { (band * count, 1) } else { (band, bands.len()) };

    let mut samples = DecodingResult::U8(Vec::new());
    decoder.read_image_to_buffer(&mut samples).map_err(damaged)?;
    macro_rules! band {
        ($samples:ident, $convert:expr) => {
            $samples.into_iter().skip(first).step_by(stride).take(count).map($convert).collect()
        };
    }
    let (values, maximum): (Vec<f32>, _) = match samples {
        DecodingResult::U8(all) => (band!(all, f32::from), Some(u8::MAX.into())),
        DecodingResult::I8(all) => (band!(all, f32::from), Some(i8::MAX.into())),
        DecodingResult::U16(all) => (band!(all, f32::from), Some(u16::MAX.into())),
        DecodingResult::I16(all) => (band!(all, f32::from), Some(i16::MAX.into())),
        DecodingResult::U32(all) => (band!(all, |v| v as f32), Some(u32::MAX as f32)),
        DecodingResult::I32(all) => (band!(all, |v| v as f32), Some(i32::MAX as f32)),
        DecodingResult::U64(all) => (band!(all, |v| v as f32), Some(u64::MAX as f32)),
        DecodingResult::I64(all) => (band!(all, |v| v as f32), Some(i64::MAX as f32)),
        DecodingResult::F16(all) => (band!(all, f32::from), None),
        DecodingResult::F32(all) => (band!(all, |v| v), None),
        DecodingResult::F64(all) => (band!(all, |v| v as f32), None),
    };
    let mut image = Image::new(Raster::new(width, depth, values)?, maximum);
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    image.no_data =
        no_data.and_then(|text| text.trim_matches(['\0', ' ']).parse::<f64>().ok()).map(|v| v as f32);
    image.pixel = pixel_size(&mut decoder, depth, notes);
    if let (Some(_), Some(maximum)) = (image.pixel, maximum) {
        let text = format!("If this GeoTIFF's samples are whole metres, use --height-scale {maximum}.");
        notes.tell(Some("heightScale"), text);
    }
    Ok(image)
}

/// Metres between samples, from a GeoTIFF's scale in metres, feet or degrees.
fn pixel_size(decoder: &mut Decoder<Cursor<&[u8]>>, rows: u32, notes: &mut Notes) -> Option<Vec2> {
    const MODEL_TYPE: u16 = 1024;
    const GEOGRAPHIC: u16 = 2;
    const LINEAR_UNITS: u16 = 3076;
    const FEET: [u16; 2] = [9002, 9003];
    const METRES_A_DEGREE: f64 = 111_320.0;

    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag), numbers(Tag::ModelTiepointTag));
    let (mut size, top) = match (&scale[..], &numbers(Tag::ModelTransformationTag)[..]) {
        (&[x, y, ..], _) => (DVec2::new(x, y).abs(), tie.get(4).copied().unwrap_or(0.0)),
        (_, &[a, b, _, _, c, d, _, top, ..]) => (DVec2::new(libm::hypot(a, c), libm::hypot(b, d)), top),
        _ => return None,
    };
    let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |id| keys.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[0] == id).map(|entry| entry[3]);
    if key(MODEL_TYPE) == Some(GEOGRAPHIC) {
        let latitude = top - size.y * f64::from(rows) / 2.0;
        size *= DVec2::new(libm::cos(latitude.to_radians()), 1.0) * METRES_A_DEGREE;
        notes.tell(
            Some("size"),
            format!("The pixel size is in degrees, and was converted at latitude {latitude:.2}."),
        );
    } else if key(LINEAR_UNITS).is_some_and(|units| FEET.contains(&units)) {
        size *= 0.3048;
        notes.tell(
            Some("heightScale"),
            "The pixel size is in feet. If the heights are too, use --height-scale 0.3048.",
        );
    }
    Some(size.as_vec2()).filter(|size| size.is_finite() && size.min_element() > 0.0)
}

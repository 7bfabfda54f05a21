//! TIFF heightmaps, with GDAL's no-data value.

use super::image::{Image, find_channel};
use super::notes::Notes;
use super::options::LevelOptions;
use super::raster::{Raster, check_image};
use crate::{Error, Result, limits};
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

pub(super) fn read(bytes: &[u8], options: &LevelOptions, notes: &mut Notes) -> Result<Image> {
    let (mut decoder, channel) = (open(Cursor::new(bytes))?, &options.channel);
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
    super::geotiff::apply(&mut decoder, band, &mut image, options, notes);
    Ok(image)
}

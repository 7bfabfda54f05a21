//! PNG heightmaps and masks: grey, or grey saved as RGB, RGBA or a palette.

use super::image::{Image, find_channel};
use super::notes::Notes;
use super::raster::{Raster, check_image};
use crate::{Error, Result};
use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};
use std::io::{BufRead, Cursor, Seek};

fn damaged(cause: DecodingError) -> Error {
    Error::invalid(format!("the PNG is damaged or cut short: {cause}"))
}

/// Reads the header and checks the dimensions.
pub(super) fn open<R: BufRead + Seek>(file: R) -> Result<Decoder<R>> {
    let mut decoder = Decoder::new(file);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    check_image(header.width.into(), header.height.into())?;
    Ok(decoder)
}

/// Interleaved samples of 8 or 16 bits.
struct Pixels {
    width: usize,
    depth: usize,
    channels: &'static [&'static str],
    wide: bool,
    bytes: Vec<u8>,
}

impl Pixels {
    fn decode(bytes: &[u8]) -> Result<Self> {
        let mut reader = open(Cursor::new(bytes))?.read_info().map_err(damaged)?;
        // Deflate packs at most 1032 to 1, which exposes a header that promises more than is there.
        if reader.info().raw_bytes() / 1032 > bytes.len() {
            return Err(Error::invalid("the PNG is cut short: it is too small for the size in its header"));
        }
        let length = reader.output_buffer_size().ok_or_else(|| damaged(DecodingError::LimitsExceeded))?;
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        bytes.truncate(frame.buffer_size());
        let channels: &[&str] = match frame.color_type {
            ColorType::Rgb => &["R", "G", "B"],
            ColorType::Rgba => &["R", "G", "B", "A"],
            ColorType::GrayscaleAlpha => &["Y", "A"],
            ColorType::Grayscale | ColorType::Indexed => &["Y"],
        };
        let wide = frame.bit_depth == BitDepth::Sixteen;
        Ok(Self { width: frame.width as usize, depth: frame.height as usize, channels, wide, bytes })
    }

    fn maximum(&self) -> f32 {
        if self.wide { 65535.0 } else { 255.0 }
    }

    fn channel(&self, index: usize) -> impl Iterator<Item = f32> {
        self.bytes.chunks_exact(self.channels.len() << usize::from(self.wide)).map(move |pixel| {
            match self.wide {
                true => u16::from_be_bytes([pixel[2 * index], pixel[2 * index + 1]]).into(),
                false => pixel[index].into(),
            }
        })
    }

    /// The name and formula of the encoding, if these look like elevation tiles for web maps.
    ///
    /// In those, red is the highest digit, and has only the few values that Earth's elevations give it.
    fn packing(&self) -> Option<(&'static str, &'static str)> {
        let within =
            |channel, low: f32, high: f32| self.channel(channel).all(|value| (low..=high).contains(&value));
        let variation = |channel| -> f32 {
            self.channel(channel).zip(self.channel(channel).skip(1)).map(|(a, b)| (a - b).abs()).sum()
        };
        if self.wide || variation(1) + variation(2) <= 8.0 * variation(0) {
            None
        } else if within(0, 0.0, 2.0) && !within(0, 0.0, 0.0) {
            Some(("Terrain-RGB", "(A*65536.0+B*256.0+C)/10-10000"))
        } else {
            within(0, 85.0, 163.0)
                .then_some(("Terrain-RGB in the Terrarium encoding", "A*256.0+B+C/256.0-32768"))
        }
    }

    fn is_in_colour(&self) -> bool {
        let differs = |other| {
            self.channel(0).zip(self.channel(other)).any(|(a, b)| (a - b).abs() > self.maximum() / 50.0)
        };
        self.channels.len() >= 3 && (differs(1) || differs(2))
    }

    fn image(&self, values: Vec<f32>) -> Image {
        Image::new(Raster { width: self.width, depth: self.depth, values }, Some(self.maximum()))
    }
}

/// Whether a PNG's colours are not all grey.
pub(super) fn is_in_colour(bytes: &[u8]) -> Result<bool> {
    Ok(Pixels::decode(bytes)?.is_in_colour())
}

pub(super) fn read(bytes: &[u8], channel: &str, notes: &mut Notes) -> Result<Image> {
    let pixels = Pixels::decode(bytes)?;
    let index = if channel.is_empty() { 0 } else { find_channel(channel, pixels.channels)? };
    if channel.is_empty() && pixels.is_in_colour() {
        if let Some((name, formula)) = pixels.packing() {
            return Err(Error::invalid(format!(
                "this looks like {name}, which packs each height into three channels, and is not read. Unpack it \
                 with GDAL: `gdal_calc -A IN.png -B IN.png --B_band=2 -C IN.png --C_band=3 --type=Float32 \
                 --outfile=OUT.tif --calc=\"{formula}\"`. To read one channel as it is, set --channel. If it is a battle map, use --picture"
            )));
        }
        let text = "The image is in colour, not grey. Its red channel is taken as the heights; --channel chooses another.";
        notes.warn(Some("channel"), text);
    }
    Ok(pixels.image(pixels.channel(index).collect()))
}

/// The brightest colour channel, darkened by transparency; or alpha alone, for black on a clear background.
pub(super) fn read_mask(bytes: &[u8]) -> Result<Image> {
    let pixels = Pixels::decode(bytes)?;
    let alpha = pixels.channels.iter().position(|&name| name == "A");
    let mut values: Vec<f32> = pixels.channel(0).collect();
    for index in 1..alpha.unwrap_or(pixels.channels.len()) {
        values.iter_mut().zip(pixels.channel(index)).for_each(|(value, other)| *value = value.max(other));
    }
    if let Some(alpha) = alpha {
        let half = pixels.maximum() / 2.0;
        values.iter_mut().zip(pixels.channel(alpha)).for_each(|(value, alpha)| *value = value.min(alpha));
        if values.iter().all(|&value| value < half) && pixels.channel(alpha).any(|alpha| alpha < half) {
            values = pixels.channel(alpha).collect();
        }
    }
    Ok(pixels.image(values))
}

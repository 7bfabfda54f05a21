//! OpenEXR heightmaps.

use super::image::{Image, find_channel};
use super::notes::Notes;
use super::raster::{Raster, check_image};
use crate::{Error, Result};
use exr::block::reader::{ChunksReader, Reader};
use exr::meta::attribute::SampleType;
use exr::prelude::{Vec2, f16};
use std::io::{Cursor, Read, Seek};

fn damaged(cause: exr::error::Error) -> Error {
    match cause {
        exr::error::Error::NotSupported(what) => Error::invalid(format!(
            "the EXR uses something that is not read ({what}): save it with ZIP compression"
        )),
        _ => Error::invalid(format!("the EXR is damaged or cut short: {cause}")),
    }
}

/// Reads the headers and checks the dimensions.
pub(super) fn open<R: Read + Seek>(file: R) -> Result<Reader<R>> {
    let reader = exr::block::read(file, false).map_err(damaged)?;
    for header in reader.headers() {
        check_image(header.layer_size.0 as u64, header.layer_size.1 as u64)?;
    }
    Ok(reader)
}

pub(super) fn read(bytes: &[u8], channel: &str, notes: &mut Notes) -> Result<Image> {
    let reader = open(Cursor::new(bytes))?;
    let header = reader.headers().first().ok_or_else(|| Error::invalid("the EXR has no image"))?.clone();
    let names: Vec<String> = header.channels.list.iter().map(|channel| channel.name.to_string()).collect();
    let index = if channel.is_empty() {
        let named = |wanted: &str| {
            names
                .iter()
                .position(|name| name.rsplit('.').next().is_some_and(|n| n.eq_ignore_ascii_case(wanted)))
        };
        ["height", "Y", "R", "Z", "V"].into_iter().find_map(named).unwrap_or(0)
    } else {
        find_channel(channel, &names)?
    };
    if channel.is_empty() && names.len() > 1 {
        notes.assume("channel", format!("that channel {} holds the heights", names[index]));
    }
    let kind =
        header.channels.list.get(index).ok_or_else(|| Error::invalid("the EXR has no channel"))?.sample_type;

    let Vec2(width, depth) = header.layer_size;
    let mut values = vec![0.0; width * depth];
    let mut filled = 0;
    let blocks = reader.filter_chunks(false, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0));
    for block in blocks.map_err(damaged)?.sequential_decompressor(false) {
        let block = block.map_err(damaged)?;
        for line in block.lines(&header.channels).filter(|line| line.location.channel == index) {
            let start = line.location.position.1 * width + line.location.position.0;
            let row = values.get_mut(start..start + line.location.sample_count);
            let row =
                row.ok_or_else(|| Error::invalid("the EXR is damaged: a block lies outside the image"))?;
            filled += row.len();
            for (value, sample) in row.iter_mut().zip(line.value.chunks_exact(kind.bytes_per_sample())) {
                *value = match kind {
                    SampleType::F16 => f16::from_bits(bytemuck::pod_read_unaligned(sample)).to_f32(),
                    SampleType::F32 => bytemuck::pod_read_unaligned(sample),
                    SampleType::U32 => bytemuck::pod_read_unaligned::<u32>(sample) as f32,
                };
            }
        }
    }
    if filled < values.len() {
        return Err(Error::invalid("the EXR is cut short: some rows are missing"));
    }
    Ok(Image::new(Raster { width, depth, values }, (kind == SampleType::U32).then_some(u32::MAX as f32)))
}

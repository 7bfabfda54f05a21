//! Zips, in memory.

use super::art;
use crate::{Error, Result, limits};
use std::io::{Cursor, Read, Seek, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Entries in a zip: room for every tile of the largest map.
const ENTRIES: u64 = 1 << 17;
/// Beyond this many bytes, a zip may unpack to at most `RATIO` times its size. No real level packs tighter.
const RATIO_FROM: u64 = 160 << 20;
const RATIO: u64 = 200;

/// Files as paths with `/` and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Whether `start`, the first bytes of a file, are those of a zip.
pub fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// Packs files as a zip. The same files always give the same bytes.
pub fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            let packed = path.ends_with(".bin") || path.ends_with(".png") || art::is_entry(&path);
            let method = if packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            writer.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))?;
            writer.write_all(&bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|cause| Error::Io(format!("the zip could not be written: {cause}")))
}

/// Unpacks a zip. One that is over the [limit](limits::UNPACKED_BYTES), or has a path that leads
/// outside it, is refused before anything is unpacked.
pub fn unzip(bytes: &[u8]) -> Result<Files> {
    unzip_from(Cursor::new(bytes), bytes.len() as u64, |_| true)
}

/// Unpacks the files whose paths are `chosen`.
pub(super) fn unzip_from(
    file: impl Read + Seek,
    length: u64,
    chosen: impl Fn(&str) -> bool,
) -> Result<Files> {
    fn damaged(cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!("the zip is damaged, cut short or not a plain zip: {cause}"))
    }
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    limits::check("files in a zip", archive.len() as u64, ENTRIES)?;
    let (mut wanted, mut total) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        let path = entry.name().map_err(damaged)?.replace('\\', "/");
        let drive = path.as_bytes().get(1) == Some(&b':');
        if drive || path.starts_with('/') || path.split('/').any(|part| part == "..") || entry.is_symlink() {
            return Err(Error::invalid(format!("the zip holds a path that leads outside it: {path:.200}")));
        }
        total = total.saturating_add(entry.size());
        limits::check("unpacked bytes", total, (length * RATIO).clamp(RATIO_FROM, limits::UNPACKED_BYTES))?;
        limits::check("bytes in one file", entry.size(), limits::FILE_BYTES)?;
        if chosen(&path) && !path.ends_with('/') && !path.starts_with("__MACOSX/") {
            wanted.push((index, path.trim_start_matches("./").to_owned(), entry.size()));
        }
    }
    let mut unpack = |index, path: &str, size: u64| {
        let mut bytes = Vec::new();
        archive.by_index(index).map_err(damaged)?.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("{path:.200} is not the size that it declares")));
        }
        Ok(bytes)
    };
    let mut files = Files::new();
    for (index, path, size) in wanted {
        match unpack(index, &path, size) {
            Ok(bytes) => files.push((path, bytes)),
            // The map opens without its art. Whoever reads that finds this file empty, and so damaged.
            Err(_) if art::is_entry(&path) => files.push((path, Vec::new())),
            Err(error) => return Err(error),
        }
    }
    Ok(files)
}

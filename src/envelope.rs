//! The header that every binary file starts with: magic, version, length and checksum.

use crate::{Error, Result};

/// One kind of binary file.
pub(crate) struct Envelope {
    pub magic: [u8; 4],
    /// The version that is written, and the latest that is read.
    pub version: u32,
    /// What messages call it.
    pub what: &'static str,
}

impl Envelope {
    pub fn seal(&self, payload: &[u8]) -> Vec<u8> {
        let words = [self.version, payload.len() as u32, crc32fast::hash(payload)].map(u32::to_le_bytes);
        [&self.magic, words.as_flattened(), payload].concat()
    }

    /// Whether a file that [opens](Self::open) has this very version, and not an earlier one.
    pub fn is_version_of(&self, bytes: &[u8]) -> bool {
        bytes.get(4..8) == Some(&self.version.to_le_bytes())
    }

    /// The payload of a file that is whole and of this kind.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let refuse = |cause: &str| Error::invalid(format!("the {} {cause}", self.what));
        if looks_like_html(bytes) {
            return Err(refuse(HTML));
        }
        if !bytes.starts_with(&self.magic[..bytes.len().min(4)]) {
            return Err(refuse("is some other kind of file"));
        }
        let (header, payload) = bytes.split_first_chunk::<16>().ok_or_else(|| refuse("is cut short"))?;
        let [_, version, length, checksum] =
            bytemuck::cast::<_, [[u8; 4]; 4]>(*header).map(u32::from_le_bytes);
        Error::check_version(self.what, version.into(), self.version)?;
        if payload.len() < length as usize {
            return Err(refuse(&format!("is cut short: {} of {length} bytes", payload.len())));
        }
        if crc32fast::hash(payload) != checksum {
            return Err(refuse("is corrupt: its checksum does not match"));
        }
        Ok(payload)
    }
}

/// What to say of a file that [`looks_like_html`].
pub(crate) const HTML: &str = "is an HTML page: the server probably does not have the file";

/// Many hosts answer a missing file with their front page, and status 200.
pub(crate) fn looks_like_html(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"<")
}

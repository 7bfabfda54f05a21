//! Text as editors and spreadsheets save it.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte order mark, and drops the mark. Anything else is read as Latin-1.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.as_chunks().0.iter().map(|pair| unit(*pair));
        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => text.into(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    }
}

/// Lines that end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Undoes `%20` and its like.
#[doc(hidden)]
pub fn unescape(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// Decodes base64, with or without padding and line breaks.
pub(super) fn base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let letters: Vec<u8> = text.bytes().filter(|&letter| letter > b' ' && letter != b'=').collect();
    base64::Engine::decode(&base64::engine::general_purpose::STANDARD_NO_PAD, letters)
}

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
pub(super) fn unescape(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// Decodes base64, with or without padding and line breaks.
pub(super) fn base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let letters: Vec<u8> = text.bytes().filter(|&letter| letter > b' ' && letter != b'=').collect();
    base64::Engine::decode(&base64::engine::general_purpose::STANDARD_NO_PAD, letters)
}

/// Parses XML. Early versions of Tiled name a DTD, which is never fetched.
pub(super) fn xml(text: &str) -> Result<roxmltree::Document<'_>, String> {
    // The parser recurses, so absurd nesting is refused before it can exhaust the stack.
    const DEEPEST: u32 = 128;
    let mut depth = 0_u32;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.contains("/>") {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err("its elements nest too deeply".into());
        }
    }
    let options = roxmltree::ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(|cause| cause.to_string())
}

/// Metres from a length as people type it: `0.5`, `0,5`, `0.5 m` or `50 cm`. `1,500` could be either of two.
pub(super) fn length(text: &str) -> Option<f32> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = match text.trim()[number.len()..].to_lowercase().as_str() {
        "" | "m" | "metre" | "metres" | "meter" | "meters" => 1.0,
        "cm" => 0.01,
        "ft" | "feet" => 0.3048,
        _ => return None,
    };
    let groups_thousands =
        number.trim().split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    let value: f32 = number.trim().replace(',', ".").parse().ok().filter(|_| !groups_thousands)?;
    Some(value * unit)
}

//! Text as editors and spreadsheets save it.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte order mark, and drops the mark. Other bytes become `\u{fffd}`.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// What to tell the user if [`decode`] could not read every letter of `text`.
#[doc(hidden)]
pub fn lost_letters(text: &str) -> Option<String> {
    let before = &text[..text.find(char::REPLACEMENT_CHARACTER)? + char::REPLACEMENT_CHARACTER.len_utf8()];
    Some(format!(
        "Some letters are not UTF-8 and are read as \u{fffd}, the first on line {}. Save the file as UTF-8 to keep them.",
        lines(before).count()
    ))
}

/// Whether `fits` holds for a name as a user typed it and a name from a file. A letter that
/// [`decode`] lost from the file stands for any beyond ASCII.
pub(super) fn name_fits(typed: &str, name: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
    let lose = |letter: char| if letter.is_ascii() { letter } else { char::REPLACEMENT_CHARACTER };
    fits(typed, name)
        || (name.contains(char::REPLACEMENT_CHARACTER)
            && fits(&typed.chars().map(lose).collect::<String>(), name))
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

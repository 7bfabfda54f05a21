//! The files that a level names: buffers, tilesets, materials, masks and textures.

use super::format::{extension, file_name};
use super::text;
use crate::Result;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

/// Fetches a file that the level names, by its path relative to the level.
pub(super) type Sidecars<'a> = &'a dyn Fn(&str) -> Result<Cow<'a, [u8]>>;

/// The files that meshes and grids have asked for, and the text in which they could name their textures.
#[derive(Default)]
pub(super) struct Named<'a> {
    /// File names, in lower case.
    read: RefCell<HashSet<String>>,
    texts: RefCell<Vec<Cow<'a, [u8]>>>,
    /// The same once all have been read: in lower case, and with a URI's escapes undone.
    words: std::cell::OnceCell<String>,
    is_incomplete: Cell<bool>,
}

impl<'a> Named<'a> {
    /// Records a mesh or a grid.
    pub fn add_level(&self, name: &str, bytes: &'a [u8]) {
        /// A GLB's JSON follows its length, the file's header and its own.
        const JSON_FROM: usize = 20;
        let text = match *bytes {
            [b'g', b'l', b'T', b'F', _, _, _, _, _, _, _, _, a, b, c, d, ..] => {
                bytes.get(JSON_FROM..).and_then(|rest| rest.get(..u32::from_le_bytes([a, b, c, d]) as usize))
            }
            _ => Some(bytes).filter(|_| extension(name) != "obj"),
        };
        self.texts.borrow_mut().extend(text.map(Cow::from));
    }

    /// Records what came of asking for the file at `path`.
    pub fn add_sidecar(&self, path: &str, found: &Result<Cow<'a, [u8]>>) {
        self.read.borrow_mut().insert(file_name(path).to_lowercase());
        match found {
            _ if !matches!(&*extension(path), "mtl" | "tsx" | "tsj" | "json" | "xml") => {}
            Ok(bytes) => self.texts.borrow_mut().push(bytes.clone()),
            Err(_) => self.is_incomplete.set(true),
        }
    }

    pub fn was_read(&self, path: &str) -> bool {
        self.read.borrow().contains(&file_name(path).to_lowercase())
    }

    /// Whether a file of materials or a tileset was asked for and not found.
    pub fn is_incomplete(&self) -> bool {
        self.is_incomplete.get()
    }

    /// Whether the name of the file at `path` stands in any of the text, and not as the end of a longer one.
    pub fn mentions(&self, path: &str) -> bool {
        let plain = |bytes: &Cow<[u8]>| text::unescape(&text::decode(bytes)).to_lowercase() + "\n";
        let words = self.words.get_or_init(|| self.texts.borrow().iter().map(plain).collect());
        let is_part_of_name = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
        let name = file_name(path).to_lowercase();
        self.was_read(path)
            || words.match_indices(&name).any(|(at, _)| !words[..at].ends_with(is_part_of_name))
    }
}

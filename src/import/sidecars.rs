//! The files that a level names: buffers, tilesets, materials and masks.

use crate::Result;
use std::borrow::Cow;

/// Fetches a file that the level names, by its path relative to the level.
pub(super) type Sidecars<'a> = &'a dyn Fn(&str) -> Result<Cow<'a, [u8]>>;

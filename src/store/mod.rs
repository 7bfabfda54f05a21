//! Where maps are kept: a folder on disk, or one zip with the settings.

mod archive;
mod art;
mod bundle;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod tiles;

pub use archive::{Files, is_zip, unzip, zip};
#[doc(hidden)]
pub use art::{ArtFiles, manifest_json, stated_pixels};
pub use bundle::{
    Bundle, SETTINGS, files_with_art, files_with_pixels, find, find_art, find_pixels, pack, pack_files,
    pack_with_art,
};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{Writer, open, open_art, open_level, read_file, save, save_with_art};

//! Where maps are kept: a folder on disk, or one zip with the settings.

mod archive;
mod art;
mod bundle;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod tiles;

pub use archive::{Files, is_zip, unzip, zip};
#[doc(hidden)]
pub use art::ArtFiles;
pub use bundle::{Bundle, SETTINGS, files_with_art, find, find_art, pack, pack_with_art};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{Writer, open, open_art, open_level, read_file, save, save_with_art};

//! Where maps are kept: a folder on disk, or one zip with the settings.

mod archive;
mod bundle;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod tiles;

pub use archive::{Files, is_zip, unzip, zip};
pub use bundle::{Bundle, SETTINGS, find, pack};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{Writer, open, open_level, read_file, save};

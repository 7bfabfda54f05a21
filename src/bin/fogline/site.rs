//! Finding the built playground.

use fogline::{Error, Result};
use std::path::{Path, PathBuf};

const HOW: &str = "The page is built apart from the command. To get it, either
  - run `scripts/build` (or `trunk build --release`) in a clone of Fogline's repository, which leaves it in dist/, or
  - unpack the site's zip from a Fogline release.
Then pass that folder as `--site DIR`, set FOGLINE_SITE to it, or put it beside this program under the name dist.
Any copy of the page also opens a level's file, or a map's folder or zip, that is dropped on it.";

/// The site's folder: the one that was named, or else one near the program or its source.
pub fn find(named: Option<PathBuf>) -> Result<PathBuf> {
    if let Some(folder) =
        named.or_else(|| std::env::var_os("FOGLINE_SITE").filter(|it| !it.is_empty()).map(PathBuf::from))
    {
        if folder.join("index.html").is_file() {
            return Ok(folder);
        }
        return Err(Error::Io(format!(
            "{} is not the playground: it has no index.html.\n{HOW}",
            folder.display()
        )));
    }
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    // Beside the program, or above it as from target/release; the source it was built from; the working folder.
    let homes =
        program.ancestors().skip(1).take(4).chain([Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(".")]);
    let mut folders = homes.flat_map(|home| ["dist", "site", "fogline-site"].map(|name| home.join(name)));
    folders
        .find(|folder| is_site(folder))
        .ok_or_else(|| Error::Io(format!("the playground's files were not found.\n{HOW}")))
}

/// Many projects have a `dist`, so only Fogline's own will do.
fn is_site(folder: &Path) -> bool {
    folder.join("index.html").is_file() && folder.join("core/fogline.js").is_file()
}

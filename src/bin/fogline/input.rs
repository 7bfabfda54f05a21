//! Opening what a LEVEL or MAP argument names.

use crate::flags::Flags;
use crate::output::{failed, tell};
use fogline::import::{self, Imported, LevelOptions, in_file};
use fogline::map::Manifest;
use fogline::store::{self, Bundle};
use fogline::{Error, Level, Result, Settings};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// Larger files are held against the limits as a stream, before they are read into memory.
const SCREEN_FROM: u64 = 16 << 20;

pub enum Input {
    Level(Box<Imported>),
    Map(Bundle),
}

impl Input {
    /// Opens a level's file or zip, or a map's folder, manifest or zip, and tells what was assumed.
    pub fn open(path: &Path, flags: &Flags<LevelOptions>, eye_height: f32) -> Result<Self> {
        Self::read(path, &flags.options()?, eye_height)?.reported(path, flags)
    }

    /// The same for a new bake, which a map's damaged or missing tiles must not stop.
    pub fn open_without_tiles(path: &Path, flags: &Flags<LevelOptions>, eye_height: f32) -> Result<Self> {
        match store::open_level(path) {
            Ok(bundle) => Self::Map(bundle).reported(path, flags),
            Err(_) => Self::open(path, flags, eye_height),
        }
    }

    fn reported(self, path: &Path, flags: &Flags<LevelOptions>) -> Result<Self> {
        match (&self, flags.first()) {
            (Self::Level(imported), _) => {
                for note in &imported.notes {
                    tell(format!("{}: {}", if note.warning { "warning" } else { "note" }, note.text));
                }
            }
            (Self::Map(_), Some(key)) => {
                let reason =
                    format!("{} is a baked map, whose level is fixed: give the level's file", path.display());
                return Err(Error::Option { name: key.into(), reason });
            }
            (Self::Map(_), None) => {}
        }
        Ok(self)
    }

    fn read(path: &Path, options: &LevelOptions, eye_height: f32) -> Result<Self> {
        if path.is_dir() || path.ends_with(Manifest::PATH) {
            return store::open(path).map(Self::Map);
        }
        let name = path.display().to_string();
        let bytes = read_screened(path, options)?;
        if store::is_zip(&bytes) {
            let in_zip = || {
                let files = store::unzip(&bytes)?;
                Ok(match store::find(&files)? {
                    Some(bundle) => Self::Map(bundle),
                    None => Self::Level(import::import(&files, options, eye_height)?.into()),
                })
            };
            return in_zip().map_err(|error| in_file(&name, error));
        }
        let sidecars = |wanted: &str| {
            let beside = path.with_file_name(wanted.replace('\\', "/"));
            // A mask is named on the command line, so from the working folder first.
            if wanted == options.wall_mask {
                let typed = Path::new(wanted);
                let mask = if typed.exists() || !beside.exists() { typed } else { &beside };
                return read_screened(mask, &LevelOptions::default()).map(Into::into);
            }
            let bytes = store::read_file(&beside)
                .map_err(|cause| Error::Invalid(format!("it needs the file {cause}")));
            bytes.map(Into::into)
        };
        Ok(Self::Level(import::import_with((&name, &bytes), &sidecars, options, eye_height)?.into()))
    }

    pub fn level(&self) -> &Level {
        match self {
            Self::Level(imported) => &imported.level,
            Self::Map(bundle) => bundle.map.level(),
        }
    }
}

fn read_screened(path: &Path, options: &LevelOptions) -> Result<Vec<u8>> {
    let length = path.metadata().map_err(failed(path))?.len();
    if length >= SCREEN_FROM {
        let mut file = BufReader::with_capacity(1 << 20, File::open(path).map_err(failed(path))?);
        if !store::is_zip(file.fill_buf().map_err(failed(path))?) {
            import::screen(&path.display().to_string(), file, length, options)?;
        }
    }
    store::read_file(path)
}

/// The text of the settings in `file`, or else of those saved with the map at `map`, and what it says.
pub fn settings(file: Option<&Path>, map: &Path, saved: Option<&str>) -> Result<(Option<String>, Settings)> {
    let (name, text) = match (file, saved) {
        (Some(file), _) => (file.to_owned(), import::text::decode(&store::read_file(file)?).into_owned()),
        (None, Some(saved)) => (map.join(store::SETTINGS), saved.to_owned()),
        (None, None) => return Ok((None, Settings::default())),
    };
    let settings =
        Settings::from_json(&text).map_err(|cause| Error::Invalid(format!("{}: {cause}", name.display())))?;
    for warning in Settings::warnings(&text) {
        tell(format!("warning: {}: {warning}", name.display()));
    }
    Ok((Some(text), settings))
}

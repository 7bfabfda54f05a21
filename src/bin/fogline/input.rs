//! Opening what a LEVEL or MAP argument names.

use crate::flags::Flags;
use crate::output::{failed, tell};
use fogline::import::{self, Imported, LevelOptions, in_file};
use fogline::map::Manifest;
use fogline::store::{self, ArtFiles, Bundle};
use fogline::{Error, Level, Result, Settings};
use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// Larger files are held against the limits as a stream, before they are read into memory.
const SCREEN_FROM: u64 = 16 << 20;

pub enum Input {
    Level(Box<Imported>),
    Map(Bundle),
}

impl Input {
    /// Opens a level's files or zips, or a map's folder, manifest or zip, and tells what was assumed.
    pub fn open(paths: &[PathBuf], flags: &Flags<LevelOptions>, eye_height: f32) -> Result<Self> {
        Self::read(paths, &flags.options()?, eye_height)?.reported(&paths[0], flags)
    }

    /// The same for a new bake, which a map's damaged or missing tiles must not stop.
    pub fn open_without_tiles(
        paths: &[PathBuf],
        flags: &Flags<LevelOptions>,
        eye_height: f32,
    ) -> Result<Self> {
        if let [path] = paths
            && let Ok(bundle) = store::open_level(path)
        {
            return Self::Map(bundle).reported(path, flags);
        }
        Self::open(paths, flags, eye_height)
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

    fn read(paths: &[PathBuf], options: &LevelOptions, eye_height: f32) -> Result<Self> {
        let (mut loose, mut zipped) = (store::Files::new(), store::Files::new());
        for path in paths {
            let name = path.display().to_string();
            let alone = |map| match paths.len() {
                1 => Ok(Self::Map(map)),
                _ => Err(Error::Invalid(format!(
                    "{name} is a baked map, which cannot be a part of a level: give its level's files"
                ))),
            };
            if path.is_dir() || path.ends_with(Manifest::PATH) {
                return alone(store::open(path)?);
            }
            let bytes = read_screened(path, options)?;
            if !store::is_zip(&bytes) {
                loose.push((name, bytes));
                continue;
            }
            let files = store::unzip(&bytes).map_err(|error| in_file(&name, error))?;
            if let Some(bundle) = store::find(&files).map_err(|error| in_file(&name, error))? {
                return alone(bundle);
            } else if files.is_empty() {
                return Err(Error::Invalid(format!("{name}: the zip is empty")));
            }
            zipped.extend(files.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        }
        Ok(Self::Level(import_level(&loose, &zipped, options, eye_height)?.into()))
    }

    /// The level's art, or that of the map at `path`. Damaged art is left out, with a warning.
    pub fn art(&self, path: &Path) -> ArtFiles {
        match self {
            Self::Level(imported) => ArtFiles::new(imported.art.as_ref()),
            Self::Map(_) => store::open_art(path).unwrap_or_else(|cause| {
                tell(format!("warning: the art of {} is left out: {cause}", path.display()));
                ArtFiles::default()
            }),
        }
    }

    pub fn level(&self) -> &Level {
        match self {
            Self::Level(imported) => &imported.level,
            Self::Map(bundle) => bundle.map.level(),
        }
    }
}

/// Files in a zip find what they name in it, and `loose` ones find it on disk.
fn import_level(
    loose: &store::Files,
    zipped: &store::Files,
    options: &LevelOptions,
    eye_height: f32,
) -> Result<Imported> {
    let files: Vec<_> = loose.iter().chain(zipped).map(|(name, bytes)| (&**name, &**bytes)).collect();
    let sidecars = |from: &str, wanted: &str| {
        let given = || import::among(&files, from, wanted).map(Into::into);
        if zipped.iter().any(|(name, _)| name == from) {
            return given();
        }
        let is_elsewhere = |bytes: &Cow<[u8]>| files.iter().all(|file| file.0 != from || file.1 != &**bytes);
        let on_disk = read_sidecar(Path::new(from), wanted, options);
        on_disk.map(Into::into).or_else(|cause| given().ok().filter(is_elsewhere).ok_or(cause))
    };
    import::import_with(&files, &sidecars, options, eye_height)
}

fn read_sidecar(from: &Path, wanted: &str, options: &LevelOptions) -> Result<Vec<u8>> {
    let beside = from.with_file_name(wanted.replace('\\', "/"));
    // A mask is named on the command line, so from the working folder first.
    if wanted == options.wall_mask {
        let typed = Path::new(wanted);
        return read_screened(
            if typed.exists() || !beside.exists() { typed } else { &beside },
            &LevelOptions::default(),
        );
    }
    store::read_file(&beside).map_err(|cause| Error::Invalid(format!("it needs the file {cause}")))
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

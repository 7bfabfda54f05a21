//! Maps on disk.
//!
//! A bake's files lie in a folder named by its id, and the manifest says which id is current. So a new
//! map is staged beside the old one, and takes over in the one rename that replaces the manifest.

use super::archive;
use super::art::{self, ArtFiles};
use super::bundle::{Bundle, MANIFEST, SETTINGS, find_art, find_with};
use super::tiles::Tiles;
use crate::import::{in_file, text};
use crate::map::Manifest;
use crate::{Error, Map, Result, limits};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

/// Holds a map that is being written, and after a kill, what is left of it.
const STAGE: &str = ".fogline-baking";
const LOCK: &str = "lock";
/// A copy of the manifest that says which files the stage made, and of the one that it replaces.
const RECORDS: [&str; 2] = ["new.json", "old.json"];
/// What file managers and Git leave in a folder that people think of as empty.
const CLUTTER: [&str; 5] = [".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"];

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io(format!("{}: {cause}", path.display()))
}

/// Reads an ordinary file that is within the [limit](limits::FILE_BYTES).
#[doc(hidden)]
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let (name, about) = (path.display().to_string(), fs::metadata(path).map_err(failed(path))?);
    if !about.is_file() {
        return Err(Error::Io(format!("{name}: not a file")));
    }
    limits::check("bytes", about.len(), limits::FILE_BYTES).map_err(|error| in_file(&name, error))?;
    fs::read(path).map_err(failed(path))
}

/// Opens a map's folder, its `manifest.json` or its zip.
pub fn open(path: impl AsRef<Path>) -> Result<Bundle> {
    open_with(path.as_ref(), Tiles::Read)
}

/// The same for its level, manifest and settings alone.
#[doc(hidden)]
pub fn open_level(path: &Path) -> Result<Bundle> {
    open_with(path, Tiles::Skip)
}

/// The art of the map that [`open`] finds at `path`.
#[doc(hidden)]
pub fn open_art(path: &Path) -> Result<ArtFiles> {
    match folder_at(path) {
        Some(folder) => ArtFiles::load(|path| read_file(&folder.join(path))),
        None => find_art(&read_zip(path, |path| art::is_entry(path) || path.ends_with(MANIFEST))?),
    }
}

fn open_with(path: &Path, tiles: Tiles) -> Result<Bundle> {
    let open = || {
        fs::metadata(path).map_err(failed(path))?;
        if let Some(folder) = folder_at(path) {
            return open_folder(folder, tiles);
        }
        let bundle = find_with(&read_zip(path, |path| tiles.needs(path))?, tiles)?;
        bundle.ok_or_else(|| Error::invalid("the zip holds no map: it has no manifest.json"))
    };
    open().map_err(|error| in_file(&path.display().to_string(), error))
}

/// The folder that `path` names, itself or by its manifest.
fn folder_at(path: &Path) -> Option<&Path> {
    if path.is_dir() { Some(path) } else { path.parent().filter(|_| path.ends_with(MANIFEST)) }
}

fn read_zip(path: &Path, chosen: impl Fn(&str) -> bool) -> Result<archive::Files> {
    let length = fs::metadata(path).map_err(failed(path))?.len();
    limits::check("bytes", length, limits::FILE_BYTES)?;
    let (mut file, mut start) = (File::open(path).map_err(failed(path))?, [0; 4]);
    if file.read_exact(&mut start).is_err() || !archive::is_zip(&start) {
        return Err(Error::invalid("not a map's folder or zip: make one with `fogline bake`"));
    }
    archive::unzip_from(BufReader::new(file), length, chosen)
}

fn open_folder(folder: &Path, tiles: Tiles) -> Result<Bundle> {
    if !folder.join(MANIFEST).exists() {
        let unfinished = folder.join(STAGE).exists();
        let cause =
            if unfinished { "its bake did not finish: bake it again" } else { "it has no manifest.json" };
        return Err(Error::invalid(format!("not a map: {cause}")));
    }
    let map = tiles.load(|path| read_file(&folder.join(path)))?;
    let settings = Some(folder.join(SETTINGS)).filter(|path| path.exists()).map(|path| read_file(&path));
    Ok(Bundle { map, settings: settings.transpose()?.map(|bytes| text::decode(&bytes).into_owned()) })
}

/// Writes a whole map to `folder`, as a [`Writer`] does.
pub fn save(map: &Map, folder: impl AsRef<Path>) -> Result<()> {
    save_with_art(map, &ArtFiles::default(), folder.as_ref())
}

/// The same with its art.
#[doc(hidden)]
pub fn save_with_art(map: &Map, art: &ArtFiles, folder: &Path) -> Result<()> {
    let writer = Writer::with_art(folder, map.manifest(), art)?;
    for (path, bytes) in map.files().filter(|(path, _)| path != MANIFEST) {
        writer.write(&path, &bytes)?;
    }
    writer.finish()
}

/// Writes a map one file at a time, from any thread.
///
/// The folder's earlier map stays whole until [`finish`](Self::finish), even if the process is
/// killed. Only files that an earlier map's manifest lists are ever deleted.
#[derive(Debug)]
pub struct Writer {
    folder: PathBuf,
    manifest: Manifest,
    /// The paths of its art.
    art: Vec<String>,
    to_pixels: Option<glam::Affine2>,
    made_folder: bool,
    lock: Option<File>,
}

impl Writer {
    /// Starts a map in `folder`, which must be absent, empty or a map.
    pub fn new(folder: impl AsRef<Path>, manifest: &Manifest) -> Result<Self> {
        Self::with_art(folder.as_ref(), manifest, &ArtFiles::default())
    }

    /// The same for a map that has art, which is written at once.
    #[doc(hidden)]
    pub fn with_art(folder: &Path, manifest: &Manifest, art: &ArtFiles) -> Result<Self> {
        let earlier = earlier_map(folder)?;
        let (stage, made_folder) = (folder.join(STAGE), !folder.exists());
        fs::create_dir_all(&stage).map_err(failed(folder))?;
        let lock = File::create(stage.join(LOCK)).map_err(failed(folder))?;
        // Some network filesystems have no locks, and are written without.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Io(format!("{}: another bake is writing there", folder.display())));
        }
        let writer = Self {
            folder: folder.into(),
            manifest: manifest.clone(),
            art: art.paths(),
            to_pixels: art.to_pixels(),
            made_folder,
            lock: Some(lock),
        };
        writer.sweep();
        let earlier = earlier.map(|it| art::manifest_json(&it, &listed_art(&folder.join(MANIFEST)), None));
        for (name, json) in RECORDS.into_iter().zip([Some(writer.manifest_json()), earlier]) {
            json.map_or(Ok(()), |json| writer.write(name, json.as_ref()))?;
        }
        let first_tile = stage.join(manifest.tile_path(0));
        fs::create_dir_all(first_tile.parent().unwrap_or(&stage)).map_err(failed(folder))?;
        for (path, bytes) in art.files() {
            fs::create_dir_all(stage.join(art::FOLDER)).map_err(failed(folder))?;
            writer.write(path, bytes)?;
        }
        Ok(writer)
    }

    fn manifest_json(&self) -> String {
        art::manifest_json(&self.manifest, &self.art, self.to_pixels)
    }

    /// Writes the level's geometry.
    pub fn write_level(&self, bytes: &[u8]) -> Result<()> {
        self.write(&self.manifest.level_path(), bytes)
    }

    /// Writes one tile.
    pub fn write_tile(&self, index: u32, bytes: &[u8]) -> Result<()> {
        self.write(&self.manifest.tile_path(index), bytes)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.folder.join(STAGE).join(path), bytes).map_err(failed(&self.folder))
    }

    /// Makes the new map the folder's, and deletes the earlier one.
    pub fn finish(mut self) -> Result<()> {
        let (folder, stage) = (&self.folder, self.folder.join(STAGE));
        if let Some(path) = paths(&self.manifest).find(|path| !stage.join(path).exists()) {
            return Err(Error::invalid(format!("the map is not complete: {path} was not written")));
        }
        let commit = || {
            let id = &self.manifest.id;
            // The same bake is there already, perhaps damaged: its files are replaced one by one.
            if fs::rename(stage.join(id), folder.join(id)).is_err() {
                fs::create_dir_all(folder.join(self.manifest.tile_path(0)).parent().unwrap_or(folder))?;
                paths(&self.manifest)
                    .try_for_each(|path| fs::rename(stage.join(&path), folder.join(&path)))?;
            }
            // A file of art that the earlier map has too has the same contents.
            for path in &self.art {
                fs::create_dir_all(folder.join(art::FOLDER))?;
                fs::rename(stage.join(path), folder.join(path))?;
            }
            fs::write(stage.join(MANIFEST), self.manifest_json())?;
            fs::rename(stage.join(MANIFEST), folder.join(MANIFEST))
        };
        commit().map_err(failed(folder))?;
        self.made_folder = false;
        Ok(())
    }

    /// Deletes what the stage's records list, other than the current map.
    fn sweep(&self) {
        let stage = self.folder.join(STAGE);
        let current =
            Some(self.folder.join(MANIFEST)).filter(|path| path.exists()).map(|path| read_manifest(&path));
        for record in RECORDS.map(|name| stage.join(name)) {
            if let Ok(manifest) = read_manifest(&record) {
                remove_bake(&stage, &manifest);
                if current
                    .as_ref()
                    .is_none_or(|current| current.as_ref().is_ok_and(|it| it.id != manifest.id))
                {
                    remove_bake(&self.folder, &manifest);
                }
                let mut art = listed_art(&record);
                remove_art(&stage, &art);
                if current.as_ref().is_none_or(Result::is_ok) {
                    let in_use = listed_art(&self.folder.join(MANIFEST));
                    art.retain(|path| !in_use.contains(path));
                    remove_art(&self.folder, &art);
                }
            }
            fs::remove_file(record).ok();
        }
        fs::remove_file(stage.join(MANIFEST)).ok();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.sweep();
        self.lock = None;
        fs::remove_file(self.folder.join(STAGE).join(LOCK)).ok();
        fs::remove_dir(self.folder.join(STAGE)).ok();
        if self.made_folder {
            fs::remove_dir(&self.folder).ok();
        }
    }
}

fn paths(manifest: &Manifest) -> impl Iterator<Item = String> {
    (0..manifest.tile_count()).map(|index| manifest.tile_path(index)).chain([manifest.level_path()])
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    Manifest::from_json(&read_file(path)?)
}

/// The art that the manifest at `path` lists; none if that list cannot be read.
fn listed_art(path: &Path) -> Vec<String> {
    read_file(path).and_then(|bytes| art::listed(&bytes)).unwrap_or_default()
}

/// Deletes files of art, and their folder if that empties it. A link is not followed.
fn remove_art(root: &Path, paths: &[String]) {
    let folder = root.join(art::FOLDER);
    if paths.is_empty() || folder.is_symlink() {
        return;
    }
    for path in paths {
        fs::remove_file(root.join(path)).ok();
    }
    fs::remove_dir(folder).ok();
}

/// Deletes a bake's own files, and its folders if that empties them. Links are not followed.
fn remove_bake(root: &Path, manifest: &Manifest) {
    let first_tile = root.join(manifest.tile_path(0));
    let folders: Vec<&Path> = first_tile.ancestors().skip(1).take(2).collect();
    if folders.iter().any(|folder| folder.is_symlink()) || !folders.iter().any(|folder| folder.exists()) {
        return;
    }
    for path in paths(manifest) {
        fs::remove_file(root.join(path)).ok();
    }
    for folder in folders {
        fs::remove_dir(folder).ok();
    }
}

/// The map in `folder`, if there is one; a refusal if something else is there.
fn earlier_map(folder: &Path) -> Result<Option<Manifest>> {
    let refuse = |cause: &str| {
        let name = folder.display();
        Err(Error::Io(format!("{name}: {cause}, so nothing was written: choose a new or empty folder")))
    };
    if !folder.exists() {
        return Ok(None);
    } else if !folder.is_dir() {
        return refuse("it is a file");
    } else if folder.join(MANIFEST).exists() {
        return match read_manifest(&folder.join(MANIFEST)) {
            Ok(manifest) => Ok(Some(manifest)),
            Err(Error::Newer { .. }) => refuse("it holds a map from a newer version of Fogline"),
            Err(_) => refuse("it is not a map: its manifest.json is damaged or not Fogline's"),
        };
    }
    let mut entries = fs::read_dir(folder).map_err(failed(folder))?.flatten();
    if folder.join(STAGE).is_dir()
        || entries.all(|entry| CLUTTER.iter().any(|name| entry.file_name() == *name))
    {
        return Ok(None);
    }
    refuse("it is not a map and not empty")
}

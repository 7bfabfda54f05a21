//! Telling what a file is.

use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Raw,
    Exr,
    Tiff,
    MovingAi,
    /// Also any JSON or XML that is not plainly something else.
    Tiled,
    Ldtk,
    Uvtt,
    Foundry,
    Obj,
    Gltf,
}

const READ: &str = "a heightmap (PNG, RAW, R16, EXR, TIFF), a mesh (glTF, GLB, OBJ), a grid (.map), a flat map (Tiled, LDtk, \
     Universal VTT, Foundry) or a picture (PNG, JPEG, WebP)";

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The extension in lower case.
pub(super) fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

impl Format {
    pub fn by_name(name: &str) -> Option<Self> {
        Some(match extension(name).as_str() {
            "png" => Self::Png,
            "raw" | "r8" | "r16" | "r32" | "f32" => Self::Raw,
            "exr" => Self::Exr,
            "tif" | "tiff" => Self::Tiff,
            "map" => Self::MovingAi,
            "tmx" | "tmj" | "json" | "xml" => Self::Tiled,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "dd2vtt" | "uvtt" | "df2vtt" => Self::Uvtt,
            "obj" => Self::Obj,
            "gltf" | "glb" => Self::Gltf,
            _ => return None,
        })
    }

    /// By the signature in the file's first bytes if it has one, else by its name.
    pub fn of(name: &str, start: &[u8]) -> Result<Self> {
        let by_name = Self::by_name(name);
        let signed = match start {
            [] => return Err(Error::invalid("the file is empty")),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            _ if start.starts_with(b"version https://git-lfs") => {
                return Err(Error::invalid(
                    "this is a Git LFS pointer, not the file itself: run `git lfs pull`",
                ));
            }
            // Any four bytes can start a RAW file.
            _ if by_name == Some(Self::Raw) => by_name,
            [0x76, 0x2f, 0x31, 0x01, ..] => Some(Self::Exr),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [b'g', b'l', b'T', b'F', ..] => Some(Self::Gltf),
            [0xff, 0xd8, 0xff, ..] => {
                return Err(Error::invalid(
                    "JPEG is not read as heights: save the heightmap as a 16-bit PNG",
                ));
            }
            _ if start.starts_with(b"type octile") => Some(Self::MovingAi),
            _ if by_name.is_none_or(Self::is_flat_map) => Self::by_keys(start),
            _ => None,
        };
        if let Some(advice) = unread_format(name, start).filter(|_| signed.is_none()) {
            return Err(Error::invalid(advice));
        }
        match (signed, by_name) {
            (Some(format), _) => Ok(format),
            (None, Some(format)) if format.is_image() => {
                Err(Error::invalid(format!("the contents are not those of a .{} file", extension(name))))
            }
            (None, Some(format)) => Ok(format),
            (None, None) => Err(Error::invalid(format!("not a kind of level that is read, which is {READ}"))),
        }
    }

    /// Of a JSON map, by the keys that only its format has.
    pub fn by_keys(start: &[u8]) -> Option<Self> {
        let keys = super::json::top_keys(start);
        let has = |wanted: &str| keys.iter().any(|key| wanted.split(' ').any(|it| it == key));
        if has("line_of_sight objects_line_of_sight") || (has("resolution") && has("format portals image")) {
            Some(Self::Uvtt)
        } else if has("__header__ jsonVersion layerInstances") || (has("defs") && has("levels")) {
            Some(Self::Ldtk)
        } else if has("layers") && has("tilewidth") {
            Some(Self::Tiled)
        } else {
            let is_scene =
                has("walls") && has("grid padding width") || has("gridDistance tokenVision navigation");
            is_scene.then_some(Self::Foundry)
        }
    }

    pub fn is_flat_map(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk | Self::Uvtt | Self::Foundry)
    }

    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Obj | Self::Gltf)
    }

    pub fn is_image(self) -> bool {
        matches!(self, Self::Png | Self::Raw | Self::Exr | Self::Tiff)
    }
}

/// Names a format that levels come in and that is not read, with the way to convert it.
pub(super) fn unread_format(name: &str, start: &[u8]) -> Option<String> {
    const HEAD_BYTES: usize = 4096;
    let head = super::text::decode(&start[..start.len().min(HEAD_BYTES)]).to_lowercase();
    let with_gdal = |format: &str, extension: &str| {
        format!("{format} is not read: convert it with GDAL, `gdal_translate IN.{extension} OUT.tif`")
    };
    let extension = extension(name);
    Some(match (extension.as_str(), head.split_whitespace().next().unwrap_or_default()) {
        (kind @ ("fbx" | "blend" | "dae" | "stl" | "usd" | "usdz"), _) => {
            format!(".{kind} is not read: export it as GLB or OBJ")
        }
        ("hgt", _) => with_gdal("an SRTM tile (.hgt)", "hgt"),
        ("asc", _) | (_, "ncols") => with_gdal("an Esri ASCII grid (.asc)", "asc"),
        ("ply", _) | (_, "ply") => "PLY is not read: export it as GLB or OBJ, from Blender or MeshLab".into(),
        ("map", first) if first == "{" || head.contains("\"classname\"") => {
            "a Quake .map of brushes is not read: export it as OBJ from TrenchBroom, and set --scale".into()
        }
        _ => return None,
    })
}

/// The index of the file that `path` names: by its whole path, or else by its name in any case.
pub(super) fn find(names: &[&str], path: &str) -> Option<usize> {
    let ends =
        |name: &&str| name.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    names
        .iter()
        .position(ends)
        .or_else(|| names.iter().position(|name| file_name(name).eq_ignore_ascii_case(file_name(path))))
}

pub(super) fn none_given() -> Error {
    Error::invalid(format!("no file was given: a level is {READ}"))
}

/// Puts the file's name before a complaint about its contents.
pub fn in_file(name: &str, error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("{name}: {cause}")),
        Error::TooLarge(cause) => Error::TooLarge(format!("{name}: {cause}")),
        other => other,
    }
}

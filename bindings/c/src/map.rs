//! Baking, loading and saving maps.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{attempt, c_string, create, destroy, handle, json, keep, put, slice, text};
use crate::lines::FoglineLine;
use crate::objects::FoglineObject;
use crate::records::FoglineFile;
use fogline::glam::Vec2;
use fogline::import::arrays::{Model, Parts};
use fogline::import::{self, Imported, LevelOptions};
use fogline::store::{self, Bundle};
use fogline::{Error, Map, Result, limits};
use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::ptr::null;

/// A baked level.
pub struct FoglineMap {
    pub(crate) map: Map,
    /// The settings that were saved with it.
    pub(crate) settings: Option<String>,
    notes: CString,
    zip: Vec<u8>,
}

impl From<Bundle> for FoglineMap {
    fn from(Bundle { map, settings, .. }: Bundle) -> Self {
        Self::new(map, settings)
    }
}

impl FoglineMap {
    pub(crate) fn new(map: Map, settings: Option<String>) -> Self {
        Self { map, settings, notes: CString::default(), zip: Vec::new() }
    }
}

/// Bakes what `import` makes of the level options and the eye height.
unsafe fn bake(
    options: *const c_char,
    import: impl FnOnce(&LevelOptions, f32) -> Result<Imported>,
) -> *mut FoglineMap {
    create(|| {
        let options = serde_json::from_str(unsafe { json("options", options) }?)
            .map_err(|cause| Error::Invalid(format!("the options are not JSON: {cause}")))?;
        let (level, options) = import::split_options(&options)?;
        let imported = import(&level, options.eye_height)?;
        let baker = fogline::bake::Baker::new(&imported.level, &options)?;
        let notes = imported.notes.into_iter().map(|note| note.text).chain(baker.warnings());
        let (notes, map) = (notes.map(|text| text + "\n").collect::<String>(), baker.bake()?);
        Ok(FoglineMap { map, settings: None, notes: c_string(&notes), zip: Vec::new() })
    })
}

unsafe fn named<'a>(files: *const FoglineFile, count: usize) -> Result<Vec<(&'a str, &'a [u8])>> {
    let read = |file: &FoglineFile| unsafe {
        Ok((text("a file's name", file.name)?, slice("bytes", file.bytes, file.length)?))
    };
    unsafe { slice("files", files, count) }?.iter().map(read).collect()
}

pub unsafe fn raster(values: *const f32, width: u32, depth: u32, side: u64) -> Result<Vec<f32>> {
    if u64::from(width.max(depth)) > side {
        return Err(Error::TooLarge(format!("{width} × {depth} is over the limit of {side} a side")));
    }
    Ok(unsafe { slice("heights", values, width as usize * depth as usize) }?.to_vec())
}

/// Opens a map's folder or zip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_open(path: *const c_char) -> *mut FoglineMap {
    create(|| Ok(store::open(unsafe { text("path", path) }?)?.into()))
}

/// Opens a map's zip from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_from_zip(bytes: *const u8, length: usize) -> *mut FoglineMap {
    create(|| {
        let found = store::find(&store::unzip(unsafe { slice("bytes", bytes, length) }?)?)?;
        Ok(found
            .ok_or_else(|| Error::Invalid("the zip holds no map: it has no manifest.json".into()))?
            .into())
    })
}

/// Bakes a level from at most one heightmap and any meshes, grids and flat maps, given with the files that they
/// need. `options` is a JSON object of the options of `fogline bake`, in camelCase and in metres. A bake
/// uses every core, and returns when done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_files(
    files: *const FoglineFile,
    count: usize,
    options: *const c_char,
) -> *mut FoglineMap {
    unsafe { bake(options, |level, eye| import::import(&named(files, count)?, level, eye)) }
}

/// Bakes terrain from `width` × `depth` heights, row by row, with NaN for no ground. Columns run
/// along the map's +X and rows along its +Z; the options `size` and `origin` place them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_heights(
    heights: *const f32,
    width: u32,
    depth: u32,
    options: *const c_char,
) -> *mut FoglineMap {
    unsafe {
        bake(options, |level, _| {
            import::from_heights(width, depth, raster(heights, width, depth, limits::IMAGE_SIDE)?, level)
        })
    }
}

/// Bakes a grid from `width` × `depth` wall heights in metres, row by row, with 0 for open ground.
/// The options `tileSize` and `origin` place it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_walls(
    heights: *const f32,
    width: u32,
    depth: u32,
    options: *const c_char,
) -> *mut FoglineMap {
    unsafe {
        bake(options, |level, _| {
            import::from_tiles(width, depth, raster(heights, width, depth, limits::GRID_SIDE)?, level)
        })
    }
}

/// Bakes world-space triangles, in the axes and winding of an engine. With no indices, every three
/// vertices are a triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_triangles(
    vertices: *const FoglineVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    axes: u32,
    options: *const c_char,
) -> *mut FoglineMap {
    unsafe {
        bake(options, |level, eye| {
            let (vertices, indices) =
                (slice("vertices", vertices, vertex_count)?, slice("indices", indices, index_count)?);
            let (positions, indices) = Axes::new(axes)?.triangles(vertices, indices);
            import::from_triangles(&positions, &indices, level, eye)
        })
    }
}

/// Bakes any of terrain, walls and objects together. `heights` and `walls` are as for the calls above, or
/// NULL. On terrain a wall's tile lies between four samples, unless the option `tileSize` is set. Objects
/// are in an engine's axes and keep their places; those with the same arrays share their triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_scene(
    heights: *const f32,
    walls: *const f32,
    width: u32,
    depth: u32,
    objects: *const FoglineObject,
    object_count: usize,
    axes: u32,
    options: *const c_char,
) -> *mut FoglineMap {
    let level = FoglineLevel {
        files: null(),
        file_count: 0,
        heights,
        walls,
        width,
        depth,
        objects,
        object_count,
        lines: null(),
        line_count: 0,
        ground_width: 0.0,
        ground_depth: 0.0,
    };
    unsafe { fogline_map_bake_level(&level, axes, options) }
}

/// The parts of a level. Those that are zero or NULL are left out.
#[repr(C)]
pub struct FoglineLevel {
    /// As for `fogline_map_bake_files`. They do not go with heights or walls.
    pub files: *const FoglineFile,
    pub file_count: usize,
    /// These six are as for `fogline_map_bake_scene`.
    pub heights: *const f32,
    pub walls: *const f32,
    pub width: u32,
    pub depth: u32,
    pub objects: *const FoglineObject,
    pub object_count: usize,
    /// In an engine's axes. They keep their places.
    pub lines: *const FoglineLine,
    pub line_count: usize,
    /// Metres of level ground along the map's X and Z, where there are no files, heights or walls. The
    /// option `origin` places it.
    pub ground_width: f32,
    pub ground_depth: f32,
}

/// Bakes a level from any of its parts, lines among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_bake_level(
    level: *const FoglineLevel,
    axes: u32,
    options: *const c_char,
) -> *mut FoglineMap {
    unsafe {
        bake(options, |options, eye| {
            let (level, axes) = (&slice("level", level, 1)?[0], Axes::new(axes)?);
            let &FoglineLevel { width, depth, .. } = level;
            let samples = |values: *const f32, side| {
                (!values.is_null())
                    .then(|| Ok::<_, Error>((width, depth, raster(values, width, depth, side)?)))
                    .transpose()
            };
            let mut parts = parts_of(slice("objects", level.objects, level.object_count)?, axes)?;
            parts.heights = samples(level.heights, limits::IMAGE_SIDE)?;
            parts.walls = samples(level.walls, limits::GRID_SIDE)?;
            parts.lines = axes.lines(level.lines, level.line_count, options.wall_height)?;
            parts.ground =
                Some(Vec2::new(level.ground_width, level.ground_depth)).filter(|&it| it != Vec2::ZERO);
            import::from_parts(&named(level.files, level.file_count)?, parts, options, eye)
        })
    }
}

unsafe fn parts_of(objects: &[FoglineObject], axes: Axes) -> Result<Parts> {
    let (mut parts, mut models) = (Parts::default(), HashMap::<_, Model>::new());
    for object in objects {
        let arrays = (object.vertices, object.vertex_count, object.indices, object.index_count);
        let model = models.remove(&arrays).map_or_else(|| unsafe { object.model(axes) }, Ok)?;
        unsafe { parts.add_object(&[object.name()?], &model, &axes.matrix(object.matrix)) }?;
        models.insert(arrays, model);
    }
    Ok(parts)
}

/// What the bake assumed or found wrong, a sentence a line. Empty for a map that was opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_notes(map: *mut FoglineMap, notes: *mut *const c_char) -> bool {
    attempt(|| unsafe { put(notes, handle("map", map)?.notes.as_ptr()) })
}

/// Writes a map's folder. An earlier map there is replaced; any other folder with files is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_save(map: *mut FoglineMap, folder: *const c_char) -> bool {
    attempt(|| unsafe { store::save(&handle("map", map)?.map, text("folder", folder)?) })
}

/// Packs a map as one zip, which the playground and the command open too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_to_zip(
    map: *mut FoglineMap,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    attempt(|| unsafe {
        let FoglineMap { map, settings, zip, .. } = handle("map", map)?;
        keep(zip, store::pack(map, settings.as_deref())?, bytes, length)
    })
}

/// Frees a map. NULL is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_map_free(map: *mut FoglineMap) {
    unsafe { destroy(map) }
}

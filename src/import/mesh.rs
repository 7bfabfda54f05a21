//! A level of meshes alone: where they are put, and what is found about their floors.

use super::notes::{Notes, short};
use super::options::{FloorRule, LevelOptions, Rotation};
use crate::level::{Floor, Mesh, Object, Scene};
use crate::{Error, Level, Result};
use glam::{DMat4, DVec4, Vec2, Vec3, Vec3Swizzles};

/// From a mesh's own space to the level's. The options that place a level move a mesh only if it `is_alone`:
/// otherwise they lay the terrain or the grid under it.
pub(super) fn to_world(options: &LevelOptions, is_alone: bool) -> DMat4 {
    let defaults = LevelOptions::default();
    let &LevelOptions { flip_x, flip_z, rotate, origin, .. } = if is_alone { options } else { &defaults };
    let sign = |flip| if flip { -1.0 } else { 1.0 };
    let scale = Vec3::new(sign(flip_x), 1.0, sign(flip_z)) * options.scale;
    let [x, y, z] = Vec3::AXES.map(|axis| {
        let upright = if options.z_up { Vec3::new(axis.x, axis.z, -axis.y) } else { axis };
        let Vec3 { x, y, z } = upright * scale;
        let (x, z) = match rotate {
            Rotation::None => (x, z),
            Rotation::Quarter => (-z, x),
            Rotation::Half => (-x, -z),
            Rotation::ThreeQuarters => (z, -x),
        };
        DVec4::new(x.into(), y.into(), z.into(), 0.0)
    });
    DMat4::from_cols(x, y, z, origin.0.as_dvec3().extend(1.0))
}

pub(super) fn no_triangles(options: &LevelOptions) -> String {
    format!("there are no triangles{}", if options.ignore.is_empty() { "" } else { " that --ignore leaves" })
}

pub(super) fn level(
    objects: Vec<Object>,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<Level> {
    match &objects[..] {
        [] => Err(Error::invalid(no_triangles(options))),
        [only] if only.name().is_empty() => plain_level(only.to_mesh(), options, eye_height, notes),
        _ => {
            let scene = Scene { objects, floor: floor(options, eye_height), ..Scene::default() };
            Ok(judged(Level::from_scene(scene)?, options, eye_height, notes))
        }
    }
}

/// The same of triangles that have no names.
pub(super) fn plain_level(
    mesh: Mesh,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<Level> {
    if mesh.triangles.is_empty() {
        return Err(Error::invalid(no_triangles(options)));
    }
    Ok(judged(Level::from_mesh(mesh, floor(options, eye_height))?, options, eye_height, notes))
}

pub(super) fn floor(options: &LevelOptions, eye_height: f32) -> Floor {
    let (lowest, all) = (options.floor == FloorRule::Lowest, options.floor == FloorRule::All);
    Floor { lowest, all, below: options.floor_below, headroom: eye_height }
}

fn judged(level: Level, options: &LevelOptions, eye_height: f32, notes: &mut Notes) -> Level {
    judge_size(&level, options, eye_height, notes);
    judge_floors(&level, options, eye_height, notes);
    level
}

fn judge_size(level: &Level, options: &LevelOptions, eye_height: f32, notes: &mut Notes) {
    let size = level.bounds().max - level.bounds().min;
    let (side, text) = (size.xz().max_element(), format!("{} × {} m", short(size.x), short(size.z)));
    if side < 2.0 * eye_height || side > 20_000.0 {
        notes.warn(
            Some("scale"),
            format!("The mesh covers {text}. If its units are not metres, set --scale."),
        );
    } else if !options.z_up && size.y > 3.0 * size.z && size.x > 3.0 * size.z {
        notes
            .warn(
                Some("zUp"),
                format!(
                    "The mesh covers {text} and is {} m high. If it stands on edge, use --z-up.",
                    short(size.y)
                ),
            )
            .cured_by(true);
    }
}

/// Looks for roofs and stacked floors on a grid of points.
fn judge_floors(level: &Level, options: &LevelOptions, eye_height: f32, notes: &mut Notes) {
    const SIDE: u16 = 64;
    let (min, max) = (level.bounds().min.xz(), level.bounds().max.xz());
    let (mut grounded, mut covered, mut stacked) = (0_u32, 0_u32, 0_u32);
    for index in 0..SIDE * SIDE {
        let at = min
            + (max - min) * (Vec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5) / f32::from(SIDE);
        let Some(ground) = level.ground(at) else { continue };
        let mut floors = level.floors(at);
        floors.retain(|&floor| options.floor_below.is_none_or(|limit| floor <= limit));
        grounded += 1;
        covered += u32::from(floors.first().is_some_and(|&lowest| lowest + eye_height <= ground));
        stacked += u32::from(floors.len() > 1);
    }
    if grounded == 0 {
        let text = "No ground to stand on was found. Check --floor, --floor-below and --z-up.";
        notes.warn(Some("floor"), text);
        return;
    } else if options.floor == FloorRule::All {
        return;
    }
    let percent = |count: u32| (100 * count).div_ceil(grounded);
    if covered > 0 {
        let text = format!(
            "{}% of the level is roofed or bridged, and the ground is on top. To put it beneath, use --floor lowest or --floor-below Y.",
            percent(covered)
        );
        let note = if percent(covered) >= 25 {
            notes.warn(Some("floor"), text)
        } else {
            notes.tell(Some("floor"), text)
        };
        note.cured_by(FloorRule::Lowest.name());
    }
    if stacked > 0 {
        let text = format!(
            "{}% of the level has stacked floors, and only the {} one has fog. To give each its own, use --floor all.",
            percent(stacked),
            if options.floor == FloorRule::Lowest { "lowest" } else { "top" }
        );
        notes.tell(Some("floor"), text).cured_by(FloorRule::All.name());
    }
}

//! Puts terrain, grids, flat maps and objects together as one level, and says where they do not fit each other.

use super::flat::place::Placed;
use super::notes::{Notes, listed, short};
use super::options::{FloorRule, LevelOptions, flag};
use super::{grid, mesh};
use crate::level::{Floor, Heightfield, Object, Scene, Walls};
use crate::settings::Options;
use crate::{Level, Result};
use glam::{Vec2, Vec3Swizzles};

/// Objects that are held against the ground, at most.
const SAMPLED: usize = 4096;
/// Metres of air under an object, or of earth over it, from which it is not on the ground.
const GAP: f32 = 0.5;
/// With less than this share of the objects in the air, they are lamps and signs, and no cause to warn.
const MOST_IN_THE_AIR: f32 = 0.1;
/// Square metres of level surface overhead from which an object has an upstairs, and not just a lid.
const LEAST_UPSTAIRS: f32 = 9.0;
/// The Y of the normal of the steepest surface that counts as level.
const LEVEL_NORMAL: f32 = 0.98;

/// `objects` are where [`mesh::to_world`] puts them.
pub(super) fn level(
    terrain: Option<Heightfield>,
    Placed { grids, ground: level_ground, lines, lights, zones, .. }: Placed,
    objects: Vec<Object>,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<Level> {
    let walls = grid::merged(grids, notes)?;
    let ground = match (&terrain, &walls) {
        (None, None) if level_ground.is_none() => return mesh::level(objects, options, eye_height, notes),
        (Some(terrain), Some(walls)) => {
            judge_walls(terrain, walls, notes);
            Ground::Terrain
        }
        (Some(_), None) => Ground::Terrain,
        (None, _) => Ground::Grid,
    };
    let has_floors = options.floor == FloorRule::All;
    let floor = if has_floors { mesh::floor(options, eye_height) } else { Floor::default() };
    let level = Level::from_scene(Scene {
        terrain,
        ground: level_ground,
        walls,
        lines,
        objects,
        floor,
        lights,
        zones,
    })?;
    tell_senses(&level, notes);
    if !level.objects().is_empty() {
        judge_options(ground, options, notes);
        judge_objects(&level, ground, notes);
        if !has_floors {
            offer_floors(&level, ground, eye_height, notes);
        }
    }
    Ok(level)
}

/// Says how many zones and lights came with the level.
fn tell_senses(level: &Level, notes: &mut Notes) {
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    if let zones @ 1.. = level.zones().len() {
        notes.tell(None, format!("The level has {} of brush or forest.", counted(zones, "zone")));
    }
    if let lights @ 1.. = level.lights().len() {
        notes.tell(None, format!("The level has {}, for the setting `darkness`.", counted(lights, "light")));
    }
}

/// What objects stand on.
#[derive(Clone, Copy)]
enum Ground {
    Terrain,
    Grid,
}

impl Ground {
    fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Grid => "grid",
        }
    }

    /// The options that set its extent, and its heights.
    fn options(self) -> [&'static str; 2] {
        match self {
            Self::Terrain => ["size", "heightScale"],
            Self::Grid => ["tileSize", "origin"],
        }
    }
}

/// Tells of the options that would do more to a mesh alone.
fn judge_options(ground: Ground, options: &LevelOptions, notes: &mut Notes) {
    let (values, ground) = (options.values(), ground.name());
    for field in LevelOptions::fields().into_iter().filter(|field| values[&field.key] != field.default) {
        let (key, flag) = (Some(&*field.key), flag(&field.key));
        if field.group == "Placement" {
            notes
                .tell(key, format!("{flag} places the {ground}. Meshes on it keep their world coordinates."));
        } else if matches!(key, Some("floor" | "floorBelow")) && options.floor != FloorRule::All {
            let reason =
                format!("the {ground} is the ground, and its objects have floors only with --floor all");
            notes.warn(key, format!("{flag} has no effect: {reason}."));
        }
    }
}

fn judge_walls(terrain: &Heightfield, walls: &Walls, notes: &mut Notes) {
    let extent = (Vec2::new(terrain.width as f32, terrain.depth as f32) - 1.0) * terrain.spacing;
    let is_outside = |&(_, index): &(&f32, u32)| {
        let square = Vec2::new((index % walls.width) as f32, (index / walls.width) as f32);
        let middle = walls.origin.xz() + (square + 0.5) * walls.tile - terrain.origin;
        middle.cmplt(Vec2::ZERO).any() || middle.cmpgt(extent).any()
    };
    let outside =
        walls.heights.iter().zip(0..).filter(|(height, _)| **height > 0.0).filter(is_outside).count();
    if outside > 0 {
        let (x, z) = (short(extent.x), short(extent.y));
        let text = format!(
            "{outside} walls lie outside the terrain, which is {x} × {z} m. Check --size and --tile-size."
        );
        notes.warn(Some("tileSize"), text);
    }
}

/// How an object misses the ground.
#[derive(Clone, Copy, PartialEq)]
enum Miss {
    Outside,
    Above,
    Under,
}

fn miss_of(object: &Object, level: &Level) -> Option<Miss> {
    let (corners, transform) = (&object.model().positions, object.transform());
    let (mut lowest, mut highest, mut outside) = (f32::MAX, f32::MIN, 0);
    for corner in corners.iter().map(|&corner| transform.transform_point3(corner)) {
        outside += usize::from(!level.bounds().rect().grown(GAP).contains(corner.xz()));
        if let Some(ground) = level.ground(corner.xz()) {
            (lowest, highest) = (lowest.min(corner.y - ground), highest.max(corner.y - ground));
        }
    }
    let bounds = object.bounds();
    // A roof rests on its walls, and a crown on its trunk.
    let is_held_up = || {
        let mut near = level.objects_over(bounds.rect()).into_iter().map(Object::bounds);
        near.any(|other| other.min.y < bounds.min.y && other.max.y + GAP > bounds.min.y)
    };
    if outside * 2 > corners.len() {
        Some(Miss::Outside)
    } else if lowest > highest {
        None
    } else if highest < -GAP {
        Some(Miss::Under)
    } else {
        (lowest > GAP && !is_held_up()).then_some(Miss::Above)
    }
}

fn judge_objects(level: &Level, ground: Ground, notes: &mut Notes) {
    let objects = level.objects();
    let step = objects.len().div_ceil(SAMPLED);
    let misses: Vec<_> = objects.iter().step_by(step).map(|it| (it.name(), miss_of(it, level))).collect();
    let [extent, heights] = ground.options();
    let kinds = [
        (Miss::Outside, "outside", extent),
        (Miss::Above, "above", heights),
        (Miss::Under, "under", heights),
    ];
    for (miss, place, option) in kinds {
        let names: Vec<&str> = misses.iter().filter(|it| it.1 == Some(miss)).map(|it| it.0).collect();
        if names.is_empty() {
            continue;
        }
        let text = format!(
            "Objects lie {place} the {}: {}{} of {}, such as {}. Check {} and {}, and --scale for the meshes.",
            ground.name(),
            if step > 1 { "about " } else { "" },
            names.len() * step,
            objects.len(),
            listed(&names[..1]),
            flag(extent),
            flag(heights),
        );
        match miss == Miss::Above && (names.len() as f32) < MOST_IN_THE_AIR * misses.len() as f32 {
            true => notes.tell(Some(option), text),
            false => notes.warn(Some(option), text),
        };
    }
}

/// Square metres of `object` that are level, face up and lie over `headroom` above the ground.
fn area_upstairs(object: &Object, level: &Level, headroom: f32) -> f32 {
    let mesh = object.to_mesh();
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        let (normal, middle) = ((b - a).cross(c - a), (a + b + c) / 3.0);
        let is_level = normal.y > LEVEL_NORMAL * normal.length();
        (is_level && middle.y > level.ground(middle.xz())? + headroom).then_some(normal.y / 2.0)
    };
    mesh.triangles.iter().filter_map(area).sum()
}

fn offer_floors(level: &Level, ground: Ground, eye_height: f32, notes: &mut Notes) {
    let objects = level.objects();
    let mut sampled = objects.iter().step_by(objects.len().div_ceil(SAMPLED));
    if let Some(object) = sampled.find(|object| area_upstairs(object, level, eye_height) >= LEAST_UPSTAIRS) {
        let text = format!(
            "Objects such as {} have floors or flat roofs above the {}. To give each its own fog, use --floor all.",
            listed(&[object.name()]),
            ground.name()
        );
        notes.tell(Some("floor"), text).cured_by(FloorRule::All.name());
    }
}

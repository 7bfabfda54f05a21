//! Lines from a host's own arrays. Like objects on terrain, they keep their world coordinates.

use super::mesh;
use super::notes::{Notes, short};
use super::options::{FloorRule, LevelOptions, Rotation, flag};
use crate::level::{Bounds, Floor, Line, Object, Scene};
use crate::{Level, Result};
use glam::{Vec2, Vec3};

/// Metres by which a line may pass the edge of the ground unremarked, as an outer wall's rounding does.
const SLACK: f32 = 0.5;

/// `lines` and `objects` on level ground of `size` metres, or without that on as much as they need.
pub(super) fn on_level_ground(
    (lines, objects): (Vec<Line>, Vec<Object>),
    size: Option<Vec2>,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<Level> {
    let origin = options.origin.0;
    let ground = size.map(|size| Bounds { min: origin, max: origin + Vec3::new(size.x, 0.0, size.y) });
    let floor =
        if options.floor == FloorRule::All { mesh::floor(options, eye_height) } else { Floor::default() };
    notes.unread(options, "lines", &["wallHeight", if objects.is_empty() { "" } else { "Mesh" }]);
    let placements = [
        ("flipX", options.flip_x),
        ("flipZ", options.flip_z),
        ("rotate", options.rotate != Rotation::None),
        ("origin", size.is_none() && origin != Vec3::ZERO),
    ];
    for (key, _) in placements.into_iter().filter(|&(_, is_set)| is_set) {
        notes.warn(Some(key), format!("{} has no effect: lines keep their world coordinates.", flag(key)));
    }
    let level = Level::from_scene(Scene { ground, lines, objects, floor, ..Scene::default() })?;
    match size {
        Some(_) => judge(&level.lines(), &level, notes),
        None => _ = notes.tell(None, "The ground ends just beyond the lines: give its width and depth."),
    }
    Ok(level)
}

/// Adds `lines` to those that `level` has. They come first, so that a refusal counts as their giver does.
pub(super) fn add(lines: Vec<Line>, level: &mut Level, notes: &mut Notes) -> Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    judge(&lines, level, notes);
    level.set_lines([lines, level.lines()].concat())
}

/// Warns of lines that leave the ground, as those in pixels do.
fn judge(lines: &[Line], level: &Level, notes: &mut Notes) {
    let ground = level.bounds().rect();
    let leaves = |line: &&Line| !line.points.iter().all(|&point| ground.grown(SLACK).contains(point));
    if let outside @ 1.. = lines.iter().filter(leaves).count() {
        let [x0, z0, x1, z1] = [ground.min.x, ground.min.y, ground.max.x, ground.max.y].map(short);
        let text = format!(
            "{outside} of {} lines reach outside the ground, which is from ({x0}, {z0}) to ({x1}, {z1}). \
             Their points are world coordinates, in metres.",
            lines.len()
        );
        notes.warn(None, text);
    }
}

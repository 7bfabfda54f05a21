//! Edits to the level itself: as a scene holds them, and as the library takes them.

use super::line_cuts::{with_drawn, with_erased};
use super::line_spec::LineRun;
use crate::modelling::stock::Stock;
use crate::parts::Parts;
use fogline::glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Line, LineKind, Mesh, Object, Rect, TerrainPatch};
use fogline::rules::Game;
use fogline::{Error, Level, Result, Sight};
use serde::{Deserialize, Serialize};

/// A crater's radius and depth in metres, for units of a person's size. They can walk out of one.
const CRATER_RADIUS: f32 = 6.0;
const CRATER_DEPTH: f32 = 2.6;

/// The columns of an affine transform: three axes, then the offset.
type Transform = [f32; 12];

/// One edit. Links hold these, so what each does must stay as it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum LevelEdit {
    /// Adds triangles, in place of any objects of that name. With no indices, each three corners are a
    /// triangle, and with no transform, they are in the world.
    AddObject {
        name: String,
        positions: Vec<f32>,
        indices: Option<Vec<u32>>,
        transform: Option<Transform>,
    },
    /// Removes the objects of a name.
    RemoveObject(String),
    /// Moves them from where they are, in the world's axes.
    MoveObject {
        name: String,
        motion: Transform,
    },
    /// Replaces height samples. `None` is a hole.
    SetTerrain {
        column: u32,
        row: u32,
        width: u32,
        depth: u32,
        heights: Vec<Option<f32>>,
    },
    /// Adds an instance of one of the page's own models.
    Build {
        name: String,
        model: Stock,
        at: Vec3,
        heading: f32,
    },
    /// Digs a crater. The objects that stand in it sink with the ground.
    Dig(Vec2),
    /// Opens or shuts a door.
    SetDoor {
        id: String,
        open: bool,
    },
    /// Replaces all lines.
    SetLines(Vec<LineRun>),
    /// Adds a line between two points, in place of those that it runs along. So do the next two.
    DrawWall([Vec2; 2]),
    DrawDoor([Vec2; 2]),
    DrawWindow([Vec2; 2]),
    /// Removes the lines between two points.
    EraseLine([Vec2; 2]),
}

/// One call to the library.
pub enum Change {
    Add(Object),
    Remove(String),
    Move(String, Affine3A),
    Terrain(TerrainPatch),
    Door(String, bool),
    Lines(Vec<Line>),
}

impl LevelEdit {
    /// The calls that make it on `level`, whose units are `stature` times a person's size. There are none
    /// if it names no object, or leaves lines and doors as they are.
    pub(super) fn changes(&self, level: &Level, stature: f32) -> Result<Vec<Change>> {
        let redraw = |change: &dyn Fn(&[Line]) -> Result<Vec<Line>>| -> Result<Vec<Change>> {
            let before = Parts::of(level).lines();
            let after = change(&before)?;
            Ok(Vec::from_iter((after != before).then_some(Change::Lines(after))))
        };
        let draw = |kind, ends| redraw(&|lines| Ok(with_drawn(lines, kind, ends)));
        Ok(match self {
            Self::AddObject { name, positions, indices, transform } => {
                let object = Object::new(name, mesh(positions, indices.as_deref())?)?;
                let placed = transform.map(|it| object.instance(name, Affine3A::from_cols_array(&it)));
                vec![Change::Add(placed.unwrap_or(Ok(object))?)]
            }
            Self::RemoveObject(name) | Self::MoveObject { name, .. }
                if level.objects_named(name).is_empty() =>
            {
                Vec::new()
            }
            Self::RemoveObject(name) => vec![Change::Remove(name.clone())],
            Self::MoveObject { name, motion } => {
                vec![Change::Move(name.clone(), Affine3A::from_cols_array(motion))]
            }
            &Self::SetTerrain { column, row, width, depth, ref heights } => {
                let heights = heights.iter().map(|y| y.unwrap_or(f32::NAN)).collect();
                vec![Change::Terrain(TerrainPatch::new(column, row, width, depth, heights))]
            }
            Self::Build { name, model, at, heading } => {
                let turn = Quat::from_rotation_y(-heading.to_radians());
                let place = Affine3A::from_scale_rotation_translation(Vec3::splat(stature), turn, *at);
                vec![Change::Add(model.model().instance(name, place)?)]
            }
            &Self::Dig(at) => crater(level, at, stature)?,
            Self::SetDoor { id, open } if level.is_door_open(id) == Some(*open) => Vec::new(),
            Self::SetDoor { id, open } => vec![Change::Door(id.clone(), *open)],
            Self::SetLines(runs) => redraw(&|lines| LineRun::expand(runs, lines))?,
            &Self::DrawWall(ends) => draw(LineKind::Wall, ends)?,
            &Self::DrawDoor(ends) => draw(LineKind::Door, ends)?,
            &Self::DrawWindow(ends) => draw(LineKind::Window, ends)?,
            &Self::EraseLine(ends) => redraw(&|lines| Ok(with_erased(lines, ends)))?,
        })
    }

    /// The door that it opens or shuts.
    pub(super) fn door(&self) -> Option<&str> {
        if let Self::SetDoor { id, .. } = self { Some(id) } else { None }
    }

    /// Whether it is of lines or doors, and of nothing else.
    pub(super) fn is_of_lines(&self) -> bool {
        use LevelEdit::{DrawDoor, DrawWall, DrawWindow, EraseLine, SetDoor, SetLines};
        matches!(
            self,
            SetDoor { .. } | SetLines(_) | DrawWall(_) | DrawDoor(_) | DrawWindow(_) | EraseLine(_)
        )
    }

    /// Takes in `next` if both move the same objects, so that a script's animation stays one edit.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        match (self, next) {
            (Self::MoveObject { name, motion }, Self::MoveObject { name: other, motion: more })
                if name == other =>
            {
                *motion =
                    (Affine3A::from_cols_array(more) * Affine3A::from_cols_array(motion)).to_cols_array();
                true
            }
            _ => false,
        }
    }
}

impl Change {
    pub(super) fn apply(&self, game: &mut Game) -> Result<()> {
        match self {
            Self::Add(object) => game.add_object(object.clone()),
            Self::Remove(name) => game.remove_object(name).map(drop),
            Self::Move(name, motion) => game.move_object(name, *motion).map(drop),
            Self::Terrain(patch) => game.set_terrain(patch),
            Self::Door(id, open) => game.set_door(id, *open),
            Self::Lines(lines) => game.set_lines(lines.clone()),
        }
    }

    pub(super) fn apply_to_sight(&self, sight: &mut Sight) -> Result<()> {
        match self {
            Self::Add(object) => sight.add_object(object.clone()),
            Self::Remove(name) => sight.remove_object(name).map(drop),
            Self::Move(name, motion) => sight.move_object(name, *motion).map(drop),
            Self::Terrain(patch) => sight.set_terrain(patch),
            Self::Door(id, open) => sight.set_door(id, *open),
            Self::Lines(lines) => sight.set_lines(lines.clone()),
        }
    }
}

fn mesh(positions: &[f32], indices: Option<&[u32]>) -> Result<Mesh> {
    let in_order: Vec<u32> = (0..positions.len() as u32 / 3).collect();
    let refuse = |cause: &str, count: usize| Err(Error::Invalid(format!("{cause}, and got {count}")));
    match (positions.as_chunks(), indices.unwrap_or(&in_order).as_chunks(), indices) {
        ((corners, []), (triangles, []), _) => {
            Mesh::new(corners.iter().copied().map(Vec3::from).collect(), triangles.into())
        }
        ((_, []), _, Some(indices)) => refuse("expected 3 indices for each triangle", indices.len()),
        ((_, []), _, None) => {
            refuse("with no indices, expected 9 positions for each triangle", positions.len())
        }
        _ => refuse("expected 3 positions for each corner", positions.len()),
    }
}

fn crater(level: &Level, at: Vec2, stature: f32) -> Result<Vec<Change>> {
    let parts = Parts::of(level);
    let radius = (CRATER_RADIUS * stature).max(2.0 * parts.properties().sample_spacing);
    let depth = |point: Vec2| {
        let share = (point.distance_squared(at) / (radius * radius)).min(1.0);
        CRATER_DEPTH * stature * (1.0 - share).powi(2)
    };
    let area = Rect { min: at - radius, max: at + radius };
    let patch =
        parts.lowered(area, &depth).ok_or_else(|| Error::Invalid("there is no terrain to dig".into()))?;
    let sink = |object: &Object| {
        let bounds = object.bounds();
        let drop = depth(bounds.min.midpoint(bounds.max).xz());
        // A name moves all that have it, and something wider than the crater rests on its rim.
        let is_alone = level.objects_named(object.name()).len() == 1;
        (drop > 0.0 && is_alone && bounds.extent().max_element() < 2.0 * radius)
            .then(|| Change::Move(object.name().into(), Affine3A::from_translation(Vec3::NEG_Y * drop)))
    };
    Ok([Change::Terrain(patch)]
        .into_iter()
        .chain(parts.objects(Some(area)).into_iter().filter_map(sink))
        .collect())
}

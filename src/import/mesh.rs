//! From triangles in a file's own space to a level, and what is found about its floors.

use super::notes::{Notes, short};
use super::options::{FloorRule, LevelOptions, Rotation};
use crate::level::{Floor, Mesh};
use crate::{Error, Level, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Triangles whose front is the side from which they run anticlockwise.
#[derive(Default)]
pub(super) struct Soup {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn level(
    mut soup: Soup,
    options: &LevelOptions,
    eye_height: f32,
    notes: &mut Notes,
) -> Result<Level> {
    if soup.triangles.is_empty() {
        let hint = if options.ignore.is_empty() { "" } else { " that --ignore leaves" };
        return Err(Error::invalid(format!("there are no triangles{hint}")));
    }
    soup.drop_unused()?;
    let sign = |flip| if flip { -1.0 } else { 1.0 };
    let scale = Vec3::new(sign(options.flip_x), 1.0, sign(options.flip_z)) * options.scale;
    for position in &mut soup.positions {
        let upright = if options.z_up { Vec3::new(position.x, position.z, -position.y) } else { *position };
        let Vec3 { x, y, z } = upright * scale;
        let (x, z) = match options.rotate {
            Rotation::None => (x, z),
            Rotation::Quarter => (-z, x),
            Rotation::Half => (-x, -z),
            Rotation::ThreeQuarters => (z, -x),
        };
        *position = Vec3::new(x, y, z) + options.origin.0;
    }
    if options.flip_x != options.flip_z {
        soup.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    let floor = Floor {
        lowest: options.floor == FloorRule::Lowest,
        below: options.floor_below,
        headroom: eye_height,
    };
    let level = Level::from_mesh(Mesh::new(soup.positions, soup.triangles)?, floor)?;
    judge_size(&level, options, eye_height, notes);
    judge_floors(&level, options, eye_height, notes);
    Ok(level)
}

impl Soup {
    /// Drops the vertices that no triangle uses, which would otherwise stretch the bounds.
    pub fn drop_unused(&mut self) -> Result<()> {
        let count = self.positions.len();
        let mut moved = vec![u32::MAX; count];
        let mut kept = Vec::with_capacity(count);
        for index in self.triangles.as_flattened_mut() {
            let old = *index as usize;
            let slot = moved.get_mut(old);
            let slot = slot.ok_or_else(|| {
                Error::invalid(format!("a triangle uses vertex {old}, and there are {count}"))
            })?;
            if *slot == u32::MAX {
                *slot = kept.len() as u32;
                kept.push(self.positions[old]);
            }
            *index = *slot;
        }
        self.positions = kept;
        Ok(())
    }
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
        let floors = level.floors(at);
        grounded += 1;
        covered += u32::from(floors.first().is_some_and(|&lowest| lowest + eye_height <= ground));
        stacked += u32::from(floors.len() > 1);
    }
    if grounded == 0 {
        let text = "No ground to stand on was found. Check --floor, --floor-below and --z-up.";
        notes.warn(Some("floor"), text);
        return;
    }
    let percent = |count: u32| (100 * count).div_ceil(grounded);
    if covered > 0 {
        let text = format!(
            "{}% of the level is roofed or bridged, and units stand on top. To walk beneath, use --floor lowest or --floor-below Y.",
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
            "{}% of the level has stacked floors, which is beyond the limit of one storey: units stand on the {} \
             one only. --floor and --floor-below choose it.",
            percent(stacked),
            if options.floor == FloorRule::Lowest { "lowest" } else { "top" }
        );
        notes.tell(Some("floorBelow"), text);
    }
}

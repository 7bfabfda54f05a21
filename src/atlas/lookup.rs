//! The table that finds a world position's floor in the atlas. `shaders/fog/output/floors.wgsl` is the twin of
//! [`FloorLookup::floor_at`], and docs/storeys.md has the layout.

use crate::level::Storeys;
use crate::persistent::new_stamp;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;

/// Texels before the columns' own.
const HEADER: usize = 2;
/// The ground applies from this world Y on.
const BOTTOMLESS: f32 = -1e30;
/// Metres below its lowest step from which a floor applies.
const BENEATH: f32 = 0.05;
/// Heights and weights are rounded to these parts of 1, so that most columns share their list of floors.
const STEPS: f32 = 32.0;

/// One RGBA32F texture, from which a shader finds the floor of a world position. docs/storeys.md says how.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FloorLookup {
    /// Texels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Row by row. They are read one by one, never filtered.
    pub texels: Vec<[f32; 4]>,
    /// Differs between two tables that differ. It is never 0.
    pub revision: u64,
}

/// Where a floor's fog lies in the atlas.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Shifts {
    /// World Y from which it applies.
    pub from: f32,
    /// Metres from a point to its fog in the floor's own layer, and in one whose apron lies there.
    pub own: Vec2,
    pub apron: Vec2,
    /// The second's share.
    pub weight: f32,
}

impl Shifts {
    pub const GROUND: Self = Self { from: BOTTOMLESS, own: Vec2::ZERO, apron: Vec2::ZERO, weight: 0.0 };

    fn texels(self) -> [[f32; 4]; 2] {
        [[self.from, self.weight, 0.0, 0.0], [self.own.x, self.own.y, self.apron.x, self.apron.y]]
    }
}

impl FloorLookup {
    /// `shifts` has one for each layer.
    pub(super) fn new(storeys: &Storeys, shifts: &[Vec2]) -> Self {
        let raster = storeys.floors.raster;
        let mut texels = vec![[0.0; 4]; HEADER + raster.len().div_ceil(4)];
        texels[0] = [raster.origin.x, raster.origin.y, 1.0 / raster.size.x, 0.0];
        texels[1] = [raster.count.x as f32, raster.count.y as f32, 0.0, 0.0];
        let (mut listed, mut spots, mut list) = (HashMap::<Vec<u32>, f32>::new(), Vec::new(), Vec::new());
        for column in 0..raster.len() {
            spots_around(storeys, raster.square(column), &mut spots);
            list.clear();
            list.extend(spots[1..].iter().rev().flat_map(|&spot| shifts_of(storeys, spot, shifts).texels()));
            list.extend(Shifts { from: BOTTOMLESS, ..shifts_of(storeys, spots[0], shifts) }.texels());
            let key: &[u32] = bytemuck::cast_slice(&list);
            texels[HEADER + column / 4][column % 4] = listed.get(key).copied().unwrap_or_else(|| {
                let first = texels.len() as f32;
                texels.extend(&list);
                listed.insert(key.to_vec(), first);
                first
            });
        }
        Self::of_texels(texels)
    }

    /// Pads them to whole rows.
    pub(crate) fn of_texels(mut texels: Vec<[f32; 4]>) -> Self {
        let width = (texels.len().saturating_sub(1).isqrt() + 1).next_power_of_two();
        texels.resize(texels.len().next_multiple_of(width), [0.0; 4]);
        Self { width: width as u32, height: (texels.len() / width) as u32, texels, revision: new_stamp() }
    }

    /// The highest floor at or below `world`. A damaged table gives the ground.
    pub(crate) fn floor_at(&self, world: Vec3) -> Shifts {
        let find = || {
            let (&[x, z, scale, _], &[across, down, ..]) = (self.texels.first()?, self.texels.get(1)?);
            let at = ((world.xz() - Vec2::new(x, z)) * scale).floor();
            let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(Vec2::new(across, down)).all();
            let column = is_inside.then_some((at.y * across + at.x) as usize)?;
            let first = self.texels.get(HEADER + column / 4)?[column % 4] as usize;
            let mut floors =
                self.texels.get(first..)?.as_chunks().0.iter().take(crate::limits::LAYERS as usize * 2);
            let &[[from, weight, ..], [x, z, apron_x, apron_z]] =
                floors.find(|[[from, ..], _]| *from <= world.y)?;
            Some(Shifts { from, own: Vec2::new(x, z), apron: Vec2::new(apron_x, apron_z), weight })
        };
        find().unwrap_or(Shifts::GROUND)
    }
}

/// A column's ground and its floors that have fog, from the lowest. Those that end beside it count too, for the
/// sake of their edges and of the walls that stand there.
fn spots_around(storeys: &Storeys, column: UVec2, spots: &mut Vec<usize>) {
    const AROUND: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let (floors, has_fog) = (&storeys.floors, |&spot: &usize| storeys.owners[spot].layer.is_some());
    let height = |spot: usize| floors.spots[spot].height;
    spots.clear();
    spots.extend(floors.of(floors.raster.index(column)).filter(has_fog));
    let beside = AROUND.map(|way| column.wrapping_add_signed(IVec2::from(way)));
    for other in beside.into_iter().filter(|other| other.cmplt(floors.raster.count).all()) {
        for spot in floors.of(floors.raster.index(other)).skip(1).filter(has_fog) {
            let is_upper_there = |&own: &usize| (height(own) - height(spot)).abs() <= floors.step();
            let is_ground_there = (-BENEATH..floors.step()).contains(&(height(spots[0]) - height(spot)));
            if !is_ground_there && !spots[1..].iter().any(is_upper_there) {
                spots.push(spot);
            }
        }
    }
    // In a mesh's wall, the ground is the wall's top. It then comes twice: over the floors beside it, and under them.
    if spots[1..].iter().any(|&spot| height(spot) < height(spots[0])) {
        spots.push(spots[0]);
    }
    spots[1..].sort_unstable_by(|&a, &b| height(a).total_cmp(&height(b)));
}

fn shifts_of(storeys: &Storeys, spot: usize, shifts: &[Vec2]) -> Shifts {
    let (floors, owners) = (&storeys.floors, storeys.owners[spot]);
    // Part of its column may be as low as the next one.
    let upper = floors.neighbours(spot).filter(|&other| !floors.is_ground(other));
    let lowest = upper.chain([spot]).map(|it| floors.spots[it].height).fold(f32::MAX, f32::min);
    let from = ((lowest - BENEATH) * STEPS).floor() / STEPS;
    let [own, apron] = [owners.layer.unwrap_or(0), owners.apron].map(|layer| shifts[usize::from(layer)]);
    let weight = (owners.apron_weight * STEPS).round() / STEPS;
    Shifts { from, own, apron: if weight > 0.0 { apron } else { own }, weight }
}

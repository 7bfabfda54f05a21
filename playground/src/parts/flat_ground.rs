//! The level floor that there is where neither terrain nor a mesh is the ground.

use super::part::Part;
use super::properties::Properties;
use super::surface::{Material, Piece, Surface};
use crate::modelling::ground_map::{GroundMap, GroundShading};
use crate::modelling::shapes::{corners, lift};
use crate::modelling::skirt::skirt;
use fogline::Level;
use fogline::glam::Vec3Swizzles;

const TRIANGLES: &[[u32; 3]] = &[[0, 2, 1], [0, 3, 2]];

pub struct FlatGround<'a> {
    level: &'a Level,
}

impl<'a> FlatGround<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        (level.mesh().is_none() && level.heightfield().is_none()).then_some(Self { level })
    }
}

impl Part for FlatGround<'_> {
    fn properties(&self) -> Properties {
        Properties { is_flat: true, ..Properties::default() }
    }

    fn surface(&self, shading: &GroundShading, _triangle_budget: usize) -> Option<Surface<'_>> {
        let (bounds, raster) = (self.level.bounds(), &shading.raster);
        let positions = corners(bounds.min.xz(), bounds.max.xz()).map(|corner| lift(corner, bounds.min.y));
        Some(Surface {
            material: Material::Ground,
            pieces: vec![Piece {
                positions: positions.to_vec().into(),
                triangles: TRIANGLES.into(),
                skirt: skirt(&positions, TRIANGLES, bounds),
            }],
            map: GroundMap::terrain(self.level, shading, &raster.sample(|_| bounds.min.y), raster.texel.x),
            simplifier: None,
        })
    }
}

//! A checksum that tells one level from another. Saved matches hold it, so it must never change for a level. That rules
//! out the level's file, whose bytes follow the compressor.

use crate::Level;
use crate::level::mesh::Mesh;
use crate::level::objects::Objects;
use bytemuck::{bytes_of, cast_slice};
use crc32fast::Hasher;
use std::collections::HashMap;

impl Level {
    /// Of its extent, terrain, walls, objects, lines and choice of floors.
    pub(crate) fn fingerprint(&self) -> u32 {
        let (mut sum, area, floor) = (Hasher::new(), self.bounds().rect(), self.floor());
        sum.update(bytes_of(&[area.min, area.max]));
        sum.update(&[floor.lowest.into(), floor.all.into()]);
        sum.update(bytes_of(&floor.below.unwrap_or(f32::INFINITY)));
        if let Some(field) = self.heightfield() {
            // A hole is any NaN.
            let bits = |y: &f32| if y.is_nan() { u32::MAX } else { y.to_bits() };
            for row in field.heights.chunks(field.width as usize) {
                sum.update(cast_slice(&row.iter().map(bits).collect::<Vec<_>>()));
            }
        }
        self.walls().into_iter().for_each(|walls| sum.update(cast_slice(&walls.heights)));
        let mut models = HashMap::new();
        for object in self.all_objects().into_iter().flat_map(Objects::all).map(|it| &it.object) {
            sum.update(object.name().as_bytes());
            sum.update(bytes_of(&object.transform().to_cols_array()));
            sum.update(bytes_of(models.entry(object.model_id()).or_insert_with(|| of_mesh(object.model()))));
        }
        for line in self.lines() {
            sum.update(&[line.kind as u8]);
            sum.update(cast_slice(&line.points));
        }
        sum.finalize()
    }
}

fn of_mesh(Mesh { positions, triangles }: &Mesh) -> [u32; 2] {
    [cast_slice(positions), cast_slice(triangles)].map(crc32fast::hash)
}

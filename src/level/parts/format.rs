//! A level's geometry as bytes: the `level.bin` of a map. docs/map-format.md has the layout.

use super::{Floor, Heightfield, Mesh, Walls};
use crate::{Error, Level, Result, envelope::Envelope, limits};
use glam::{Vec2, Vec3};

const ENVELOPE: Envelope = Envelope { magic: *b"FOGL", version: 1, what: "level file" };
const TERRAIN: u32 = 1;
const WALLS: u32 = 2;
const TERRAIN_AND_WALLS: u32 = TERRAIN | WALLS;
const MESH: u32 = 4;
/// Deflate never packs tighter than this.
const BEST_RATIO: u64 = 1040;

impl Level {
    /// The geometry, compressed and checksummed, without any destroyed walls taken out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut head, mut body) = (vec![0_u32], Vec::new());
        if let Some(field) = self.heightfield() {
            head[0] |= TERRAIN;
            head.extend([field.width, field.depth]);
            head.extend([field.origin, field.spacing].iter().flat_map(|v| v.to_array()).map(f32::to_bits));
            pack(&mut body, bytemuck::cast_slice(&field.heights), field.width as usize);
        }
        if let Some(walls) = self.walls() {
            head[0] |= WALLS;
            head.extend([walls.width, walls.depth]);
            head.extend(walls.origin.to_array().into_iter().chain(walls.tile.to_array()).map(f32::to_bits));
            pack(&mut body, bytemuck::cast_slice(&walls.heights), walls.width as usize);
        }
        if let Some(mesh) = self.mesh() {
            let floor = self.floor();
            head[0] |= MESH;
            head.extend([mesh.positions.len() as u32, mesh.triangles.len() as u32, floor.lowest.into()]);
            head.extend([floor.below.unwrap_or(f32::INFINITY), floor.headroom].map(f32::to_bits));
            pack(&mut body, bytemuck::cast_slice(&mesh.positions), 3);
            pack(&mut body, mesh.triangles.as_flattened(), 3);
        }
        let mut payload: Vec<u8> = head.iter().flat_map(|word| word.to_le_bytes()).collect();
        let effort = if body.len() > 1 << 24 { 1 } else { 6 };
        payload.extend(miniz_oxide::deflate::compress_to_vec(&body, effort));
        ENVELOPE.seal(&payload)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut head = Head(ENVELOPE.open(bytes)?);
        let parts = head.word()?;
        if !matches!(parts, TERRAIN | WALLS | TERRAIN_AND_WALLS | MESH) {
            return Err(damaged());
        }
        if parts == MESH {
            let ([corners, triangles, lowest], [below, headroom]) = (head.words()?, head.floats()?);
            limits::check("triangles", triangles.into(), limits::TRIANGLES)?;
            let [positions, indices] = head.unpack([[3, corners], [3, triangles]])?;
            let positions = bytemuck::cast_slice(&positions).to_vec();
            let mesh = Mesh::new(positions, bytemuck::cast_slice(&indices).to_vec())?;
            let below = Some(below).filter(|below| *below != f32::INFINITY);
            return Self::from_mesh(mesh, Floor { lowest: lowest != 0, below, headroom });
        }
        let (samples, [x, z, dx, dz]) =
            if parts & TERRAIN != 0 { (head.words()?, head.floats()?) } else { Default::default() };
        let (tiles, [wx, wy, wz, tx, tz]) =
            if parts & WALLS != 0 { (head.words()?, head.floats()?) } else { Default::default() };
        let [ground, walls] = head.unpack([samples, tiles])?.map(bytemuck::cast_vec::<u32, f32>);
        let field = || Heightfield::new(samples[0], samples[1], ground, Vec2::new(x, z), Vec2::new(dx, dz));
        let walls = || Walls::new(tiles[0], tiles[1], walls, Vec3::new(wx, wy, wz), Vec2::new(tx, tz));
        match parts {
            TERRAIN => Self::from_heightfield(field()?),
            WALLS => Self::from_walls(walls()?),
            _ => Self::from_terrain(field()?, walls()?),
        }
    }
}

fn damaged() -> Error {
    Error::invalid("the level file is damaged: bake the map again")
}

/// The unread part of a level file.
struct Head<'a>(&'a [u8]);

impl Head<'_> {
    fn word(&mut self) -> Result<u32> {
        let (word, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*word))
    }

    fn words<const N: usize>(&mut self) -> Result<[u32; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Ok(words)
    }

    fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        Ok(self.words()?.map(f32::from_bits))
    }

    /// Inflates the rest into two tables, each of the given width and number of rows.
    fn unpack(self, tables: [[u32; 2]; 2]) -> Result<[Vec<u32>; 2]> {
        let sizes = tables.map(|[width, rows]| (u64::from(width) * u64::from(rows)).saturating_mul(4));
        let total = sizes[0].saturating_add(sizes[1]);
        limits::check("unpacked bytes of geometry", total, limits::UNPACKED_BYTES - 1)?;
        if total > self.0.len() as u64 * BEST_RATIO {
            return Err(damaged());
        }
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(self.0, total as usize);
        let body = body.ok().filter(|body| body.len() as u64 == total).ok_or_else(damaged)?;
        let (first, second) = body.split_at(sizes[0] as usize);
        Ok([unpack(first, tables[0][0] as usize), unpack(second, tables[1][0] as usize)])
    }
}

/// A word's expected value, from its neighbours in a table `width` wide. Rows of three are
/// vectors, whose columns are unrelated.
fn predict(words: &[u32], index: usize, width: usize) -> u32 {
    let back = |distance: usize| index.checked_sub(distance).map_or(0, |index| words[index]);
    if width == 3 { back(3) } else { back(1).wrapping_add(back(width)).wrapping_sub(back(width + 1)) }
}

/// Appends the words' differences from their predictions, as four planes of bytes.
fn pack(body: &mut Vec<u8>, words: &[u32], width: usize) {
    let start = body.len();
    body.resize(start + words.len() * 4, 0);
    for (index, word) in words.iter().enumerate() {
        let difference = word.wrapping_sub(predict(words, index, width)) as i32;
        for (plane, byte) in ((difference << 1) ^ (difference >> 31)).to_le_bytes().into_iter().enumerate() {
            body[start + plane * words.len() + index] = byte;
        }
    }
}

fn unpack(planes: &[u8], width: usize) -> Vec<u32> {
    let count = planes.len() / 4;
    let mut words = Vec::with_capacity(count);
    for index in 0..count {
        let folded = u32::from_le_bytes(std::array::from_fn(|plane| planes[plane * count + index]));
        let difference = (folded >> 1) ^ (folded & 1).wrapping_neg();
        words.push(difference.wrapping_add(predict(&words, index, width)));
    }
    words
}

//! Explored ground for each team, and the format that it is saved in.
//!
//! Version 1, after the common header with the magic `FOGX`, and little-endian: the level's lowest
//! and highest x and z as four f32, u32 resolution, u32 width, u32 height, a u32 with a bit for
//! each team stored, and those teams' planes deflated as one stream.

use super::teams::{TEAMS, bit, members};
use crate::envelope::Envelope;
use crate::level::Bounds;
use crate::sight::GridLayout;
use crate::{Error, Result, limits};
use miniz_oxide::{deflate, inflate};

const SAVE: Envelope = Envelope { magic: *b"FOGX", version: 1, what: "saved explored state" };
/// The u32s before the planes.
const WORDS: usize = 8;

pub(super) struct Explored {
    bounds: Bounds,
    resolution: u32,
    pub layout: GridLayout,
    /// A byte a texel: 255 when seen, falling to 0 with regrowth. Empty until a team has any.
    planes: [Vec<u8>; TEAMS],
    /// Regrowth that has not yet added up to one step of a byte.
    owed: f64,
}

fn extent(bounds: Bounds) -> [f32; 4] {
    [bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z]
}

impl Explored {
    pub fn new(bounds: Bounds, resolution: u32) -> Self {
        let layout = GridLayout::new(bounds, resolution);
        Self { bounds, resolution, layout, planes: Default::default(), owed: 0.0 }
    }

    pub fn texels(&self) -> usize {
        self.layout.width as usize * self.layout.height as usize
    }

    pub fn plane(&self, team: u8) -> Option<&[u8]> {
        self.planes.get(usize::from(team)).filter(|plane| !plane.is_empty()).map(Vec::as_slice)
    }

    pub fn plane_mut(&mut self, team: u8) -> &mut [u8] {
        let texels = self.texels();
        let plane = &mut self.planes[usize::from(team)];
        plane.resize(texels, 0);
        plane
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.bounds, self.resolution);
    }

    /// Moves to another resolution, keeping what was explored, or to another level, forgetting it.
    pub fn fit(&mut self, bounds: Bounds, resolution: u32) {
        let same_level = extent(bounds) == extent(self.bounds);
        if same_level && resolution == self.resolution {
            return;
        }
        let old = std::mem::replace(self, Self::new(bounds, resolution));
        let (from, to) = (old.layout, self.layout);
        // The nearest texel, never a blend: that would spread memory through walls.
        let source = |index: u32, count: u32| {
            (((index as f32 + 0.5) * to.texel / from.texel) as usize).min(count as usize - 1)
        };
        let columns: Vec<usize> = (0..to.width).map(|x| source(x, from.width)).collect();
        for (plane, old) in self.planes.iter_mut().zip(old.planes) {
            for y in 0..if same_level && !old.is_empty() { to.height } else { 0 } {
                let row = &old[source(y, from.height) * from.width as usize..];
                plane.extend(columns.iter().map(|&x| row[x]));
            }
        }
    }

    /// Forgets for `dt` seconds, at a rate that forgets everything in `regrowth` seconds.
    pub fn regrow(&mut self, dt: f32, regrowth: f32) {
        if regrowth > 0.0 {
            self.owed += 255.0 * f64::from(dt) / f64::from(regrowth);
            let steps = self.owed as u8;
            self.owed = self.owed.fract();
            for plane in self.planes.iter_mut().filter(|_| steps > 0) {
                plane.iter_mut().for_each(|texel| *texel = texel.saturating_sub(steps));
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |&team: &u8| self.plane(team).is_some_and(|plane| plane.iter().any(|&texel| texel > 0));
        let teams = members(u16::MAX).filter(stored).fold(0, |teams, team| teams | bit(team));
        let planes: Vec<&[u8]> = members(teams).filter_map(|team| self.plane(team)).collect();
        let [x0, z0, x1, z1] = extent(self.bounds).map(f32::to_bits);
        let header: [u32; WORDS] =
            [x0, z0, x1, z1, self.resolution, self.layout.width, self.layout.height, teams.into()];
        let packed = deflate::compress_to_vec(&planes.concat(), 4);
        SAVE.seal(&[header.map(u32::to_le_bytes).as_flattened(), &packed].concat())
    }

    /// Reads a save of the same level, at this one's resolution.
    pub fn read(&self, bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::invalid("the saved explored state is damaged");
        let (header, packed) = SAVE.open(bytes)?.split_at_checked(4 * WORDS).ok_or_else(damaged)?;
        let words = header.as_chunks().0;
        let [x0, z0, x1, z1, resolution, width, height, teams]: [u32; WORDS] =
            std::array::from_fn(|index| u32::from_le_bytes(words[index]));

        let (saved, here) = ([x0, z0, x1, z1].map(f32::from_bits), extent(self.bounds));
        if saved != here {
            let span = |[x0, z0, x1, z1]: [f32; 4]| format!("({x0}, {z0}) to ({x1}, {z1})");
            return Err(Error::invalid(format!(
                "this explored state was saved on another level: one from {}, not {}",
                span(saved),
                span(here)
            )));
        }
        limits::check("texels a side", resolution.into(), limits::RESOLUTION)?;
        let mut read = Self::new(self.bounds, resolution.max(1));
        let teams = u16::try_from(teams).map_err(|_| damaged())?;
        let size = read.texels() * teams.count_ones() as usize;
        let planes = inflate::decompress_to_vec_with_limit(packed, size).map_err(|_| damaged())?;
        if (width, height, planes.len()) != (read.layout.width, read.layout.height, size) {
            return Err(damaged());
        }
        for (team, plane) in members(teams).zip(planes.chunks(read.texels())) {
            read.planes[usize::from(team)] = plane.to_vec();
        }
        read.fit(self.bounds, self.resolution);
        Ok(read)
    }
}

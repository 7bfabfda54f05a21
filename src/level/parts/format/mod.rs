//! A level's geometry as bytes: the `level.bin` of a map. docs/map-format.md has the layout.
//!
//! A level of only terrain, a grid or a plain mesh is written as version 1, which every release reads. Version 2 is a list of
//! sections, so that a new kind of part is a new section.

mod lines;
mod lists;
mod objects;
mod senses;
mod tables;

pub(crate) use lists::PackedList;

use super::scene::Scene;
use super::{Floor, Heightfield, Plane, Triangles, Walls};
use crate::level::bounds::{Bounds, Rect};
use crate::level::mesh::Mesh;
use crate::level::object::Object;
use crate::level::part::Part;
use crate::{Error, Level, Result, envelope::Envelope, limits};
use glam::{Vec2, Vec3};
use tables::{Head, Writer, damaged};

const VERSION_1: Envelope = Envelope { magic: *b"FOGL", version: 1, what: "level file" };
const VERSION_2: Envelope = Envelope { version: 2, ..VERSION_1 };

/// Version 1's flags.
const TERRAIN: u32 = 1;
const WALLS: u32 = 2;
const TERRAIN_AND_WALLS: u32 = TERRAIN | WALLS;
const MESH: u32 = 4;

/// Version 2's sections: terrain and walls as version 1 has them, objects, and the ground that objects alone make.
const RASTERS: [u8; 4] = *b"RAST";
const OBJECTS: [u8; 4] = *b"OBJS";
const FLOOR: [u8; 4] = *b"FLOR";
/// The rule for floors, where all have fog.
const STOREYS: [u8; 4] = *b"STOR";
/// Level ground that is not just the grid's, lines, lights and zones.
const PLANE: [u8; 4] = *b"FLAT";
const LINES: [u8; 4] = *b"LINE";
const LIGHTS: [u8; 4] = *b"LITE";
const ZONES: [u8; 4] = *b"ZONE";

impl Level {
    /// The geometry with its edits, compressed and checksummed, without any destroyed walls taken out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut objects, floor) = (self.objects(), self.floor());
        let whole =
            (floor.all && objects.is_empty()).then(|| Object::new("", self.mesh()?.clone()).ok()).flatten();
        objects.extend(&whole);
        let mut sections = Vec::new();
        let mut add = |tag: [u8; 4], write: &dyn Fn(&mut Writer)| {
            let mut out = Writer::default();
            write(&mut out);
            sections.push((tag, out.finish()));
        };
        if !objects.is_empty() || floor.all {
            add(OBJECTS, &|out| objects::write(&objects, out));
        }
        if floor.all {
            add(STOREYS, &|out| write_floor(floor, out));
        }
        let under_walls = self.walls().and_then(|walls| Some(Plane::under(walls.measure().ok()?).bounds()));
        if let Some(Bounds { min, max }) =
            self.part().map(Plane::bounds).filter(|&it| Some(it) != under_walls)
        {
            add(PLANE, &|out| out.floats([min.x, min.z, max.x, max.z, min.y]));
        }
        if let lines @ [_, ..] = &self.lines()[..] {
            add(LINES, &|out| lines::write(lines, out));
        }
        if !self.lights().is_empty() {
            add(LIGHTS, &|out| senses::write_lights(self.lights(), out));
        }
        if !self.zones().is_empty() {
            add(ZONES, &|out| senses::write_zones(self.zones(), out));
        }
        if sections.is_empty() {
            return VERSION_1.seal(&self.mesh().map_or_else(|| self.rasters(), |mesh| self.plain_mesh(mesh)));
        }
        let section = |(tag, bytes): ([u8; 4], Vec<u8>)| {
            [&tag, &(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat()
        };
        VERSION_2
            .seal(&self.ground_section().into_iter().chain(sections).flat_map(section).collect::<Vec<_>>())
    }

    /// `None` for level ground with no grid.
    fn ground_section(&self) -> Option<([u8; 4], Vec<u8>)> {
        if self.part::<Triangles>().is_none() {
            return (self.heightfield().is_some() || self.walls().is_some())
                .then(|| (RASTERS, self.rasters()));
        }
        let (mut out, Rect { min, max }) = (Writer::default(), self.bounds().rect());
        write_floor(self.floor(), &mut out);
        out.floats([min.x, min.y, max.x, max.y]);
        Some((FLOOR, out.finish()))
    }

    fn rasters(&self) -> Vec<u8> {
        let (mut out, field, walls) = (Writer::default(), self.heightfield(), self.walls());
        out.words([field.map_or(0, |_| TERRAIN) | walls.map_or(0, |_| WALLS)]);
        if let Some(field) = field {
            out.words([field.width, field.depth]);
            out.floats([field.origin, field.spacing].iter().flat_map(Vec2::to_array));
            out.table(bytemuck::cast_slice(&field.heights), field.width);
        }
        if let Some(walls) = walls {
            out.words([walls.width, walls.depth]);
            out.floats(walls.origin.to_array().into_iter().chain(walls.tile.to_array()));
            out.table(bytemuck::cast_slice(&walls.heights), walls.width);
        }
        out.finish()
    }

    fn plain_mesh(&self, mesh: &Mesh) -> Vec<u8> {
        let mut out = Writer::default();
        out.words([MESH, mesh.positions.len() as u32, mesh.triangles.len() as u32]);
        write_floor(self.floor(), &mut out);
        out.table(bytemuck::cast_slice(&mesh.positions), 3);
        out.table(mesh.triangles.as_flattened(), 3);
        out.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut head = Head(VERSION_2.open(bytes)?);
        if VERSION_2.is_version_of(bytes) {
            return read_sections(head);
        }
        match head.word()? {
            MESH => {
                let ([corners, triangles], floor) = (head.words()?, read_floor(&mut head)?);
                limits::check("triangles", triangles.into(), limits::TRIANGLES)?;
                let [positions, indices] = head.unpack([[3, corners], [3, triangles]])?;
                let positions = bytemuck::cast_slice(&positions).to_vec();
                Self::from_mesh(Mesh::new(positions, bytemuck::cast_slice(&indices).to_vec())?, floor)
            }
            flags => match read_rasters(flags, head)? {
                (Some(terrain), Some(walls)) => Self::from_terrain(terrain, walls),
                (terrain, walls) => Self::from_scene(Scene { terrain, walls, ..Scene::default() }),
            },
        }
    }
}

fn read_sections(mut file: Head) -> Result<Level> {
    let (mut scene, mut area, mut tags) = (Scene::default(), None, Vec::new());
    while !file.0.is_empty() {
        let [tag, length] = file.words()?;
        let mut section = file.split(length)?;
        match tag.to_le_bytes() {
            _ if tags.contains(&tag) => return Err(damaged()),
            RASTERS => (scene.terrain, scene.walls) = read_rasters(section.word()?, section)?,
            OBJECTS => scene.objects = objects::read(section)?,
            STOREYS => scene.floor = Floor { all: true, ..read_floor(&mut section)? },
            LINES => scene.lines = lines::read(section)?,
            LIGHTS => scene.lights = senses::read_lights(section)?,
            ZONES => scene.zones = senses::read_zones(section)?,
            PLANE => {
                let [x, z, far_x, far_z, y] = section.floats()?;
                scene.ground = Some(Bounds { min: Vec3::new(x, y, z), max: Vec3::new(far_x, y, far_z) });
            }
            FLOOR => {
                scene.floor = read_floor(&mut section)?;
                let [x, z, far_x, far_z] = section.floats()?;
                let bounds =
                    Bounds { min: Vec3::new(x, 0.0, z), max: Vec3::new(far_x, 0.0, far_z) }.checked()?;
                area = Some(Some(bounds.rect()).filter(|it| it.min.cmple(it.max).all()).ok_or_else(damaged)?);
            }
            _ => {
                return Err(Error::invalid(
                    "the level file has a part that this Fogline does not know: update Fogline",
                ));
            }
        }
        tags.push(tag);
    }
    Level::from_scene_over(scene, area)
}

fn read_rasters(flags: u32, mut head: Head) -> Result<(Option<Heightfield>, Option<Walls>)> {
    if !matches!(flags, TERRAIN | WALLS | TERRAIN_AND_WALLS) {
        return Err(damaged());
    }
    let (has_terrain, has_walls) = (flags & TERRAIN != 0, flags & WALLS != 0);
    let (samples, [x, z, dx, dz]) =
        if has_terrain { (head.words()?, head.floats()?) } else { Default::default() };
    let (squares, [wx, wy, wz, tx, tz]) =
        if has_walls { (head.words()?, head.floats()?) } else { Default::default() };
    let [ground, walls] = head.unpack([samples, squares])?.map(bytemuck::cast_vec::<u32, f32>);
    let field = || Heightfield::new(samples[0], samples[1], ground, Vec2::new(x, z), Vec2::new(dx, dz));
    let walls = || Walls::new(squares[0], squares[1], walls, Vec3::new(wx, wy, wz), Vec2::new(tx, tz));
    Ok((has_terrain.then(field).transpose()?, has_walls.then(walls).transpose()?))
}

fn write_floor(floor: Floor, out: &mut Writer) {
    out.words([floor.lowest.into()]);
    out.floats([floor.below.unwrap_or(f32::INFINITY), floor.headroom]);
}

fn read_floor(head: &mut Head) -> Result<Floor> {
    let (lowest, [below, headroom]) = (head.word()? != 0, head.floats()?);
    Ok(Floor { lowest, all: false, below: Some(below).filter(|below| *below != f32::INFINITY), headroom })
}

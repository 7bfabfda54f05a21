//! A level's lines and lights in its file.

use super::tables::{Head, Writer, damaged};
use crate::level::light::Light;
use crate::level::line::{Line, LineKind};
use crate::{Result, limits};
use glam::Vec2;

/// Words in a line's row: its kind, its flags, its points, the bytes of its id, and four heights.
const LINE_WORDS: u32 = 8;
const OPEN: u32 = 1;
const SOLID: u32 = 2;
const ONE_WAY: u32 = 4;
/// Words in a light's row: the halves of its id, x, z, its range, and its elevation or infinity.
const LIGHT_WORDS: u32 = 6;

pub(super) fn write(lines: &[Line], out: &mut Writer) {
    let row = |line: &Line| {
        let flags = [(line.open, OPEN), (line.solid, SOLID), (line.one_way, ONE_WAY)];
        let flags = flags.into_iter().map(|(is_set, flag)| u32::from(is_set) * flag).sum();
        let heights = [line.bottom, line.height, line.sill, line.lintel].map(f32::to_bits);
        [line.kind as u32, flags, line.points.len() as u32, line.id.len() as u32].into_iter().chain(heights)
    };
    let points: Vec<Vec2> = lines.iter().flat_map(|line| &line.points).copied().collect();
    let text: Vec<u32> = lines.iter().flat_map(|line| line.id.bytes()).map(u32::from).collect();
    out.words([lines.len(), points.len(), text.len()].map(|count| count as u32));
    out.table(&lines.iter().flat_map(row).collect::<Vec<_>>(), LINE_WORDS);
    out.table(bytemuck::cast_slice(&points), 2);
    out.table(&text, 1);
}

pub(super) fn read(mut head: Head) -> Result<Vec<Line>> {
    let [lines, points, bytes] = head.words()?;
    limits::check("points of lines", lines.max(points).into(), limits::LINE_POINTS)?;
    let [rows, points, text] = head.unpack([[LINE_WORDS, lines], [2, points], [1, bytes]])?;
    let (mut points, mut text): (&[Vec2], &[u32]) = (bytemuck::cast_slice(&points), &text);
    let line = |row: &[u32]| {
        let id = text.split_off(..row[3] as usize)?.iter().map(|&byte| byte as u8).collect();
        let [bottom, height, sill, lintel] = std::array::from_fn(|index| f32::from_bits(row[4 + index]));
        let [open, solid, one_way] = [OPEN, SOLID, ONE_WAY].map(|flag| row[1] & flag != 0);
        let (kind, points) = (LineKind::of_number(row[0])?, points.split_off(..row[2] as usize)?.to_vec());
        Some(Line {
            kind,
            points,
            id: String::from_utf8(id).ok()?,
            open,
            solid,
            one_way,
            bottom,
            height,
            sill,
            lintel,
        })
    };
    rows.chunks(LINE_WORDS as usize).map(line).collect::<Option<_>>().ok_or_else(damaged)
}

pub(super) fn write_lights(lights: &[Light], out: &mut Writer) {
    let row = |&Light { id, position, range, elevation }: &Light| {
        let floats = [position.x, position.y, range, elevation.unwrap_or(f32::INFINITY)];
        [id as u32, (id >> 32) as u32].into_iter().chain(floats.map(f32::to_bits))
    };
    out.words([lights.len() as u32]);
    out.table(&lights.iter().flat_map(row).collect::<Vec<_>>(), LIGHT_WORDS);
}

pub(super) fn read_lights(mut head: Head) -> Result<Vec<Light>> {
    let count = head.word()?;
    limits::check("lights", count.into(), limits::LIGHTS)?;
    let light = |row: &[u32]| {
        let [x, z, range, elevation] = std::array::from_fn(|index| f32::from_bits(row[2 + index]));
        let (id, elevation) =
            (u64::from(row[0]) | u64::from(row[1]) << 32, Some(elevation).filter(|y| y.is_finite()));
        Light { id, position: Vec2::new(x, z), range, elevation }
    };
    let [rows] = head.unpack([[LIGHT_WORDS, count]])?;
    Ok(rows.chunks(LIGHT_WORDS as usize).map(light).collect())
}

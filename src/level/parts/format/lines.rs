//! A level's lines in its file.

use super::tables::{Head, Writer, damaged};
use crate::level::line::{Line, LineKind};
use crate::{Result, limits};
use glam::Vec2;

/// Words in a line's row: its kind, its flags, its points, the bytes of its id, and four heights.
const LINE_WORDS: u32 = 8;
const OPEN: u32 = 1;
const SOLID: u32 = 2;
const ONE_WAY: u32 = 4;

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

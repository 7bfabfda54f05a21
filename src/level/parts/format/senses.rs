//! A level's lights and zones in its file.

use super::tables::{Head, Writer, damaged};
use crate::level::light::Light;
use crate::level::zone::{Zone, ZoneKind};
use crate::{Result, limits};
use glam::Vec2;

/// Words in a light's row: the halves of its id, x, z, its range, and its elevation or infinity.
const LIGHT_WORDS: u32 = 6;
/// Words in a zone's row: the halves of its id, its kind, its points, its height, its depth, and its elevation or infinity.
const ZONE_WORDS: u32 = 7;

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

pub(super) fn write_zones(zones: &[Zone], out: &mut Writer) {
    let row = |zone: &Zone| {
        let floats = [zone.height, zone.depth, zone.elevation.unwrap_or(f32::INFINITY)].map(f32::to_bits);
        [zone.id as u32, (zone.id >> 32) as u32, zone.kind as u32, zone.points.len() as u32]
            .into_iter()
            .chain(floats)
    };
    let points: Vec<Vec2> = zones.iter().flat_map(|zone| &zone.points).copied().collect();
    out.words([zones.len() as u32, points.len() as u32]);
    out.table(&zones.iter().flat_map(row).collect::<Vec<_>>(), ZONE_WORDS);
    out.table(bytemuck::cast_slice(&points), 2);
}

pub(super) fn read_zones(mut head: Head) -> Result<Vec<Zone>> {
    let [zones, points] = head.words()?;
    limits::check("points of zones", zones.max(points).into(), limits::ALL_ZONE_POINTS)?;
    let [rows, points] = head.unpack([[ZONE_WORDS, zones], [2, points]])?;
    let mut points: &[Vec2] = bytemuck::cast_slice(&points);
    let zone = |row: &[u32]| {
        let [height, depth, elevation] = std::array::from_fn(|index| f32::from_bits(row[4 + index]));
        let (id, elevation) =
            (u64::from(row[0]) | u64::from(row[1]) << 32, Some(elevation).filter(|y| y.is_finite()));
        let (kind, points) = (ZoneKind::of_number(row[2])?, points.split_off(..row[3] as usize)?.to_vec());
        Some(Zone { id, kind, points, height, depth, elevation })
    };
    rows.chunks(ZONE_WORDS as usize).map(zone).collect::<Option<_>>().ok_or_else(damaged)
}

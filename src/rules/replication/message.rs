//! The format of a message: a head that says what it follows, and then units and fog, arithmetic-coded. docs/servers.md
//! has the layout.

use super::view::{Texels, Told, View};
use super::{planes, units};
use crate::atlas::FloorLookup;
use crate::coder::{Decoder, Encoder};
use crate::cpu_fog::Coverage;
use crate::envelope::Envelope;
use crate::level::Rect;
use crate::level::records::RectRecord;
use crate::records::{self, record};
use crate::sight::GridLayout;
use crate::{Error, Result, Settings, limits};
use glam::Vec2;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const VERSION_1: Envelope = Envelope { magic: *b"FOGD", version: 1, what: "message" };
/// Deflate's effort, from 0 to 10.
const EFFORT: u8 = 6;
/// Bytes that a floor lookup and its coverage may unpack to.
const MOST_FLOOR_BYTES: usize = 128 << 20;

/// A view, and the checksum of the messages that led to it. A delta says which one it follows, so that one after a gap, or
/// of another team or match, is never applied.
pub(super) struct Named {
    pub view: View,
    pub name: u32,
}

record!(LayoutRecord for GridLayout { width: u32, height: u32, origin: Vec2, texel: f32 });

#[derive(Serialize, Deserialize)]
struct TexelsRecord {
    layout: LayoutRecord,
    area: RectRecord,
    /// The floor lookup's texels and the coverage, deflated.
    floors: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Head {
    /// `None` in a snapshot.
    follows: Option<u32>,
    name: u32,
    team: u8,
    /// Each only if it has changed.
    settings: Option<String>,
    texels: Option<TexelsRecord>,
    fading: u8,
}

/// The message that makes `view` of `before`, or of nothing, and the name that it gives it: `name`, if it has one.
pub(super) fn write(before: Option<&Named>, view: &View, name: Option<u32>) -> (Vec<u8>, u32) {
    let (follows, before) = (before.map(|it| it.name), before.map(|it| &it.view));
    let mut planes = start_of_planes(before, &view.texels);
    let (fading, mut coder) = (planes::fading(&planes[1], &view.planes[1]), Encoder::new(Vec::new()));
    units::code(&mut coder, before.map_or(&Told::default(), |it| &it.told), &view.told);
    planes::code(&mut coder, &mut planes, Some(&view.planes), view.texels.layout.width as usize, fading);
    let body = coder.finish();

    let has_same_texels = before.is_some_and(|it| Arc::ptr_eq(&it.texels, &view.texels));
    let mut head = Head {
        follows,
        name: 0,
        team: view.team,
        settings: before.is_none_or(|it| it.settings != view.settings).then(|| view.settings.to_json()),
        texels: (!has_same_texels).then(|| write_texels(&view.texels)),
        fading,
    };
    let payload = |head: &Head| [&records::to_bytes(head), &body[..]].concat();
    head.name = name.unwrap_or_else(|| crc32fast::hash(&payload(&head)));
    (VERSION_1.seal(&payload(&head)), head.name)
}

/// What a message makes of `before`.
pub(super) fn read(before: Option<&Named>, message: &[u8]) -> Result<Named> {
    let (head, body): (Head, _) =
        postcard::take_from_bytes(VERSION_1.open(message)?).map_err(|_| damaged())?;
    let before = match (head.follows, before) {
        (None, _) => None,
        (Some(name), Some(before)) if name == before.name => Some(&before.view),
        (_, None) => {
            return Err(Error::invalid("a client starts from a snapshot, and this message is a delta"));
        }
        _ => {
            return Err(Error::invalid(
                "this delta does not follow the last message that was applied: ask the server for a snapshot",
            ));
        }
    };
    let settings = head.settings.as_deref().map(Settings::from_json).transpose()?;
    let settings = settings.or(before.map(|it| it.settings.clone())).ok_or_else(damaged)?;
    let texels = match head.texels {
        Some(record) => read_texels(record).map(Arc::new),
        None => before.map(|it| it.texels.clone()),
    };
    let texels = texels.filter(|_| u64::from(head.team) < limits::TEAMS).ok_or_else(damaged)?;

    let (mut coder, nothing, mut planes) =
        (Decoder::new(body), Told::default(), start_of_planes(before, &texels));
    let told =
        units::code(&mut coder, before.map_or(&nothing, |it| &it.told), &nothing).ok_or_else(damaged)?;
    planes::code(&mut coder, &mut planes, None, texels.layout.width as usize, head.fading);
    Ok(Named { view: View { team: head.team, settings, texels, told, planes }, name: head.name })
}

/// The planes of `before` if they lie on `texels`, and otherwise dark ones.
fn start_of_planes(before: Option<&View>, texels: &Arc<Texels>) -> [Vec<u8>; 2] {
    let before = before.filter(|it| Arc::ptr_eq(&it.texels, texels));
    before.map_or_else(|| [(); 2].map(|()| vec![0; texels.count()]), |it| it.planes.clone())
}

fn write_texels(&Texels { layout, area, ref floors }: &Texels) -> TexelsRecord {
    let floors = floors.as_ref().map(|(lookup, coverage)| records::to_bytes(&(&lookup.texels, coverage)));
    let floors = floors.map(|bytes| deflate::compress_to_vec(&bytes, EFFORT));
    TexelsRecord { layout: layout.into(), area: area.into(), floors }
}

fn read_texels(record: TexelsRecord) -> Option<Texels> {
    let (layout, area): (GridLayout, Rect) = (record.layout.into(), record.area.into());
    let fits =
        [layout.width, layout.height].iter().all(|&side| (1..=limits::RESOLUTION).contains(&side.into()));
    let is_placed = [layout.origin, area.min, area.max].iter().all(|corner| corner.is_finite());
    if !(fits && is_placed && layout.texel.is_normal() && layout.texel > 0.0) {
        return None;
    }
    let Some(packed) = record.floors else { return Some(Texels { layout, area, floors: None }) };
    let bytes = inflate::decompress_to_vec_with_limit(&packed, MOST_FLOOR_BYTES).ok()?;
    let (lookup, coverage): (Vec<[f32; 4]>, Coverage) = postcard::from_bytes(&bytes).ok()?;
    (!lookup.is_empty() && coverage.fits(layout)).then(|| Texels {
        layout,
        area,
        floors: Some((FloorLookup::of_texels(lookup).into(), coverage)),
    })
}

fn damaged() -> Error {
    Error::invalid("the message is damaged")
}

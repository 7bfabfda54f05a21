//! What a game has made of its sight, as a part of a saved match.

use super::bodies::Body;
use super::state::{Sight, check_breaches};
use crate::level::records::{BlockerRecord, CutRecord};
use crate::level::{Cut, Difference, PackedList};
use crate::map::Mended;
use crate::records::convert;
use crate::{Error, Result, limits};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum BodyRecord {
    Blocker(u64),
    Object(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SightRecord {
    /// The edits up to the last that had the floors found anew, and those since. Floors depend on what stood around them then.
    floored: Option<Difference>,
    edits: Difference,
    /// The id of the map, and each of its tiles that an edit has reached, with its file if it was baked again.
    tiles: Option<(String, Vec<MendedTile>)>,
    /// A breach keeps the height at which it was cut, whatever becomes of the ground.
    cuts: Vec<CutRecord>,
    blockers: Vec<BlockerRecord>,
    zones: PackedList,
    lights: PackedList,
    /// By their keys, lowest first.
    bodies: Vec<(u64, BodyRecord)>,
}

type MendedTile = (u32, Option<Vec<u8>>);

impl Sight {
    /// Names the level that it began with.
    pub(crate) fn fingerprint(&self) -> u32 {
        self.unedited.fingerprint()
    }

    pub(crate) fn record(&self) -> SightRecord {
        let body = |body: &Body| match body {
            Body::Blocker(id) => BodyRecord::Blocker(*id),
            Body::Object(name) => BodyRecord::Object(name.clone()),
        };
        let mut bodies: Vec<_> = self.bodies.iter().map(|(&key, known)| (key, body(&known.body))).collect();
        bodies.sort_unstable_by_key(|&(key, _)| key);
        SightRecord {
            floored: self.floored.as_ref().map(|level| level.difference_from(&self.unedited)),
            edits: self.level.difference_from(self.floored.as_ref().unwrap_or(&self.unedited)),
            tiles: self.map().map(|map| (map.manifest().id.clone(), self.mended.tiles())),
            cuts: convert(self.level.cuts().iter().copied()),
            blockers: convert(self.blockers().iter().copied()),
            zones: PackedList::of_zones(&self.senses.zones.given().cloned().collect::<Vec<_>>()),
            lights: PackedList::of_lights(&self.senses.lights.all),
            bodies,
        }
    }

    /// What it began as, with all that `record` holds.
    pub(crate) fn restored(&self, record: SightRecord) -> Result<Self> {
        let mut sight = self.as_it_began();
        if let Some(edits) = record.floored {
            sight.level.apply(edits)?;
            sight.level = sight.level.with_own_floors(None);
            sight.floored = Some(sight.level.clone());
        }
        sight.level.before_edit();
        sight.level.apply(record.edits)?;
        sight.restore_tiles(record.tiles)?;

        let cuts: Vec<Cut> = convert(record.cuts);
        check_breaches(&cuts.iter().map(|cut| cut.rect).collect::<Vec<_>>(), 0)?;
        if !cuts.iter().all(|cut| cut.floor.abs() <= limits::COORDINATE && cut.ceiling.is_finite()) {
            return Err(Error::invalid("a destroyed wall has no height"));
        }
        cuts.into_iter().for_each(|cut| sight.level.add_cut(cut));
        sight.set_blockers(convert(record.blockers))?;
        sight.set_zones(&record.zones.zones()?)?;
        sight.set_lights(&record.lights.lights()?)?;
        limits::check("bodies", record.bodies.len() as u64, limits::UNITS)?;
        for (key, body) in record.bodies {
            match body {
                BodyRecord::Blocker(id) => sight.add_body(key, Body::Blocker(id)),
                BodyRecord::Object(name) => sight.add_body(key, Body::Object(name)),
            }
        }
        Ok(sight)
    }

    /// Tiles of another bake are of no use, so then all that the edits reach wait for a rebake.
    fn restore_tiles(&mut self, saved: Option<(String, Vec<MendedTile>)>) -> Result<()> {
        match self.map().zip(saved).filter(|(map, (id, _))| map.manifest().id == *id) {
            Some((map, (_, tiles))) => self.mended = Mended::of_tiles(map.manifest(), tiles)?,
            None => self.outdate(&self.level.mapped_edits_since(&self.unedited))?,
        }
        Ok(())
    }
}

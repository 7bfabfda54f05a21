//! The calls that save and load a whole match. docs/rules.md has the format.

use super::Game;
use crate::cpu_fog::{CpuFog, MemoryRecord};
use crate::envelope::Envelope;
use crate::records::{self, convert};
use crate::rules::clock::Clock;
use crate::rules::questions::Questions;
use crate::rules::serials::Serials;
use crate::rules::teams::{self, Alliances, Viewpoint};
use crate::rules::unit::{ViewerRecord, check_viewers};
use crate::rules::units::{Units, UnitsRecord};
use crate::rules::world::WorldRecord;
use crate::{Error, Result, Settings, Viewer};
use serde::{Deserialize, Serialize};

const VERSION_1: Envelope = Envelope { magic: *b"FOGM", version: 1, what: "saved match" };

#[derive(Serialize, Deserialize)]
struct Match {
    /// The fingerprint of the level that it began on.
    level: u32,
    /// As a settings file, which has a version of its own.
    settings: String,
    alliances: Alliances,
    /// The team that the host draws from; `None` for the spectator.
    viewpoint: Option<u8>,
    serials: Serials,
    clock: Clock,
    units: UnitsRecord,
    world: WorldRecord,
    /// Those of the latest update. Fog is drawn from them until the next.
    viewers: Vec<ViewerRecord>,
    memory: MemoryRecord,
    labels: String,
}

impl Game {
    /// The whole match, in a versioned format: settings, units, edits, timers, and what each team knows. It holds
    /// what has changed of the level, and not the level.
    pub fn save(&self) -> Vec<u8> {
        VERSION_1.seal(&records::to_bytes(&Match {
            level: self.sight().fingerprint(),
            settings: self.settings.to_json(),
            alliances: self.alliances.clone(),
            viewpoint: if let Viewpoint::Team(team) = self.viewpoint { Some(team) } else { None },
            serials: self.serials.clone(),
            clock: self.clock.clone(),
            units: self.units.record(),
            world: self.world.record(),
            viewers: convert(self.viewers().iter().copied()),
            memory: self.fog.record(),
            labels: self.labels.clone(),
        }))
    }

    /// Replaces the match with a [saved](Self::save) one of the same level. On the same bake, play goes on bit for bit
    /// as it would have. A save that is damaged or of another level is refused, and changes nothing.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let damaged =
            |cause: &dyn std::fmt::Display| Error::invalid(format!("the saved match is damaged: {cause}"));
        let saved: Match = postcard::from_bytes(VERSION_1.open(bytes)?).map_err(|cause| damaged(&cause))?;
        if saved.level != self.sight().fingerprint() {
            return Err(Error::invalid(
                "this match was saved on another level: load it in a game on the map that it began on",
            ));
        }
        *self = self.restored(saved).map_err(|cause| match cause {
            Error::Newer { .. } => cause,
            _ => damaged(&cause),
        })?;
        Ok(())
    }

    /// Text that is saved and loaded with the match. The npm package keeps there the ids that are strings.
    #[doc(hidden)]
    pub fn labels(&mut self) -> &mut String {
        &mut self.labels
    }

    fn restored(&self, saved: Match) -> Result<Self> {
        let settings = Settings::from_json(&saved.settings)?;
        saved.viewpoint.map_or(Ok(()), teams::check)?;
        let (world, viewers): (_, Vec<Viewer>) =
            (self.world.restored(saved.world, &settings)?, convert(saved.viewers));
        check_viewers(&viewers)?;
        let mut fog = CpuFog::new(world.sight(), &settings);
        fog.begin(world.sight(), &settings, &viewers);
        fog.restore(saved.memory, &self.fog)?;
        Ok(Self {
            alliances: saved.alliances.checked()?,
            viewpoint: saved.viewpoint.map_or(Viewpoint::Spectator, Viewpoint::Team),
            units: Units::restored(saved.units)?,
            serials: saved.serials.checked()?,
            clock: saved.clock.checked()?,
            earlier_tickets: self.earlier_tickets + self.clock.ticket(),
            questions: Questions::after(viewers),
            feeds: Default::default(),
            labels: saved.labels,
            settings,
            world,
            fog,
            #[cfg(feature = "gpu")]
            recent_fogs: self.recent_fogs,
        })
    }
}

//! The edits that teams have not seen, as a part of a saved match.

use super::UnseenEdits;
use super::belief::Belief;
use crate::level::records::{PatchRecord, RectRecord};
use crate::level::{PackedList, Rect, TerrainPatch};
use crate::{Error, Level, Result};
use serde::{Deserialize, Serialize};

/// A belief about an object takes the next of the record's objects.
#[derive(Serialize, Deserialize)]
enum BeliefRecord {
    Lacks,
    Has,
    Heights(PatchRecord),
    Door(String, bool),
}

#[derive(Serialize, Deserialize)]
pub(in crate::rules) struct UnseenRecord {
    /// Oldest first, each with the teams that hold it and the ground that would put them right.
    beliefs: Vec<(BeliefRecord, u16, RectRecord)>,
    objects: PackedList,
}

impl UnseenEdits {
    pub fn record(&self) -> UnseenRecord {
        let (mut beliefs, mut objects) = (Vec::new(), Vec::new());
        for mistake in self.mistakes.values() {
            if let Belief::Lacks(object) | Belief::Has(object) = &mistake.belief {
                objects.push(object);
            }
            let belief = match &mistake.belief {
                Belief::Lacks(_) => BeliefRecord::Lacks,
                Belief::Has(_) => BeliefRecord::Has,
                Belief::Heights(patch) => BeliefRecord::Heights(patch.clone().into()),
                Belief::Door(id, open) => BeliefRecord::Door(id.clone(), *open),
            };
            beliefs.push((belief, mistake.teams, mistake.area.into()));
        }
        UnseenRecord { beliefs, objects: PackedList::of_objects(&objects) }
    }

    pub fn restored(record: UnseenRecord, level: &Level) -> Result<Self> {
        let (mut unseen, mut objects) = (Self::default(), record.objects.objects()?.into_iter());
        for (belief, teams, area) in record.beliefs {
            let area = Rect::from(area);
            let belief = match belief {
                BeliefRecord::Lacks => objects.next().map(Belief::Lacks),
                BeliefRecord::Has => objects.next().map(Belief::Has),
                BeliefRecord::Heights(patch) => {
                    let patch =
                        Some(TerrainPatch::from(patch)).filter(|patch| level.samples_of(patch).is_ok());
                    patch.map(Belief::Heights)
                }
                BeliefRecord::Door(id, open) => level.is_door_open(&id).map(|_| Belief::Door(id, open)),
            };
            let belief = belief.filter(|_| area.min.is_finite() && area.max.is_finite());
            let belief = belief
                .ok_or_else(|| Error::invalid("a team believes in something that the level cannot have"))?;
            unseen.add(level, belief, teams, area);
        }
        Ok(unseen)
    }
}

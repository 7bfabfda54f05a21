//! The server's end of one team's messages.

use super::floors::KnownAtlas;
use super::message::{self, Named};
use super::view::{Told, View};
use crate::atlas::Atlas;
use crate::{Level, Settings};

/// What the team's clients have been sent.
#[derive(Default)]
pub(in crate::rules) struct Feed {
    atlas: Option<KnownAtlas>,
    sent: Option<Named>,
}

/// What the team knows now.
pub(in crate::rules) struct Knowledge<'a> {
    pub team: u8,
    pub settings: &'a Settings,
    pub told: Told,
    pub level: Level,
    /// Its sight and explored ground before blur, and the level and the atlas that those were drawn on.
    pub planes: [Vec<u8>; 2],
    pub drawn_on: (&'a Level, &'a Atlas),
}

impl Feed {
    /// The message that brings the team's clients up to date. The first is a snapshot.
    pub fn delta(
        &mut self,
        Knowledge { team, settings, told, level, planes, drawn_on }: Knowledge,
    ) -> Vec<u8> {
        let atlas = KnownAtlas::following(self.atlas.take(), &level, drawn_on, settings);
        let planes = planes.map(|plane| atlas.carry(&drawn_on.1.sheet, plane));
        let view = View { team, settings: settings.clone(), texels: atlas.texels.clone(), told, planes };
        let (message, name) = message::write(self.sent.as_ref(), &view, None);
        (self.atlas, self.sent) = (Some(atlas), Some(Named { view, name }));
        message
    }

    /// The message that brings a new client to where the others are; `None` before the first delta.
    pub fn snapshot(&self) -> Option<Vec<u8>> {
        self.sent.as_ref().map(|sent| message::write(None, &sent.view, Some(sent.name)).0)
    }
}

//! The atlas that a team's messages lay their fog on. The game's own has every floor, and would tell of one that was
//! built or felled out of the team's sight.

use super::view::Texels;
use crate::atlas::{Atlas, Sheet};
use crate::cpu_fog::Coverage;
use crate::{Level, Settings};
use std::sync::Arc;

pub(super) struct KnownAtlas {
    /// The level as the team knows it, with the floors that are found in that.
    level: Level,
    atlas: Atlas,
    pub texels: Arc<Texels>,
}

impl KnownAtlas {
    /// For a team that believes in the level `known`. `game` is the level and the atlas of the game's fog.
    pub fn following(last: Option<Self>, known: &Level, game: (&Level, &Atlas), settings: &Settings) -> Self {
        let (level, atlas) = if known.has_edits_of(game.0) || !known.floor().all {
            (known.clone(), game.1.clone())
        } else {
            let level = known.with_own_floors(last.as_ref().map(|last| &last.level));
            let kept = last.as_ref().map(|last| &last.atlas).filter(|atlas| atlas.fits(&level, settings));
            let atlas = kept.cloned().unwrap_or_else(|| Atlas::new(&level, settings));
            (level, atlas)
        };
        let texels = last.filter(|last| last.atlas.sheet == atlas.sheet).map_or_else(
            || {
                let floors = atlas.sheet.lookup.clone().map(|lookup| (lookup, Coverage::new(&atlas, &level)));
                Arc::new(Texels { layout: atlas.sheet.layout, area: level.bounds().rect(), floors })
            },
            |last| last.texels,
        );
        Self { level, atlas, texels }
    }

    /// A plane that lies on `sheet`, laid on this atlas.
    pub fn carry(&self, sheet: &Sheet, plane: Vec<u8>) -> Vec<u8> {
        if *sheet == self.atlas.sheet { plane } else { self.atlas.carry(sheet, &plane) }
    }
}

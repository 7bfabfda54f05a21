//! Gives each viewer a slot for every layer that it could see. The passes take each as a viewer of its own, on that
//! layer's chart. With one storey, a viewer's slot is its place in the host's list.

use crate::atlas::Atlas;
use crate::sight::Viewer;

const _: () = assert!(crate::limits::LAYERS <= u64::BITS as u64);

/// What a slot holds.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    /// The viewer's place in the host's list.
    pub viewer: u32,
    pub layer: u8,
}

/// Seats keep their slots from one update to the next, and so their profiles.
#[derive(Default)]
pub(super) struct Slots(pub Vec<Option<Seat>>);

impl Slots {
    pub fn assign(&mut self, atlas: &Atlas, viewers: &[Viewer]) {
        if atlas.charts.len() == 1 {
            self.0.truncate(viewers.len());
            let new = self.0.len() as u32..viewers.len() as u32;
            return self.0.extend(new.map(|viewer| Some(Seat { viewer, layer: 0 })));
        }
        let mut unseated: Vec<_> = viewers.iter().map(|viewer| layers_in_range(atlas, viewer)).collect();
        for slot in &mut self.0 {
            *slot = slot.filter(|seat| {
                let Some(layers) = unseated.get_mut(seat.viewer as usize) else { return false };
                std::mem::replace(layers, *layers & !(1 << seat.layer)) != *layers
            });
        }
        let mut seats =
            unseated.into_iter().zip(0..).filter(|&(layers, _)| layers != 0).flat_map(|(layers, viewer)| {
                (0..u64::BITS as u8)
                    .filter(move |layer| layers >> layer & 1 == 1)
                    .map(move |layer| Seat { viewer, layer })
            });
        self.0.iter_mut().filter(|slot| slot.is_none()).for_each(|slot| *slot = seats.next());
        self.0.extend(seats.map(Some));
        self.0.truncate(self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    }
}

/// A bit for the ground, and for each layer that has a deck in range.
fn layers_in_range(atlas: &Atlas, viewer: &Viewer) -> u64 {
    let has_deck =
        atlas.upper().map(|(_, layer)| layer.decks_near(viewer.position, viewer.range).next().is_some());
    has_deck.zip(1..).fold(1, |layers, (is_near, layer)| layers | u64::from(is_near) << layer)
}

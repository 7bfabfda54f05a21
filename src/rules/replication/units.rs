//! Codes a list of units by how it differs from the list before. No bit of a position is lost: a step changes only the
//! low bits of a float, so the difference between the two as integers is short.

use super::view::{ShownUnit, Told};
use crate::coder::{Coder, Odds, Tree};
use crate::limits;
use glam::Vec2;

/// Ghosts outnumber units.
const LONGEST_LIST: u64 = 4 * limits::UNITS;

/// Whole numbers, as their count of bits and then the bits under the highest.
#[derive(Default)]
struct Numbers(Tree<128>);

impl Numbers {
    fn code(&mut self, coder: &mut impl Coder, value: u64) -> u64 {
        let length = self.0.code(coder, (u64::BITS - value.leading_zeros()) as usize).min(u64::BITS as usize);
        let lower = (0..length.saturating_sub(1)).rev();
        lower.fold(u64::from(length > 0), |number, place| {
            number << 1 | u64::from(coder.bit(&mut { Odds::EVEN }, value >> place & 1 == 1))
        })
    }

    fn code_change(&mut self, coder: &mut impl Coder, before: f32, now: f32) -> f32 {
        let change = now.to_bits().wrapping_sub(before.to_bits()) as i32;
        // The sign goes in the lowest bit, so that a small step either way is a small number.
        let folded = self.code(coder, ((change << 1 ^ change >> 31) as u32).into()) as u32;
        f32::from_bits(before.to_bits().wrapping_add(folded >> 1 ^ (folded & 1).wrapping_neg()))
    }
}

#[derive(Default)]
struct Model {
    counts: Numbers,
    is_next: Odds,
    gaps: Numbers,
    /// Each is apart for units that were in the list before and for those that are new.
    units: [UnitModel; 2],
}

#[derive(Default)]
struct UnitModel {
    is_same: Odds,
    teams: Tree<{ limits::TEAMS as usize }>,
    is_elevated: Odds,
    places: Numbers,
    elevations: Numbers,
    headings: Numbers,
}

impl UnitModel {
    fn code(&mut self, coder: &mut impl Coder, before: ShownUnit, now: ShownUnit) -> ShownUnit {
        if coder.bit(&mut self.is_same, now == before) {
            return before;
        }
        let team = before.team ^ self.teams.code(coder, (now.team ^ before.team).into()) as u8;
        let [x, z] =
            [0, 1].map(|axis| self.places.code_change(coder, before.position[axis], now.position[axis]));
        let elevation = coder.bit(&mut self.is_elevated, now.elevation.is_some()).then(|| {
            self.elevations.code_change(coder, before.elevation.unwrap_or(0.0), now.elevation.unwrap_or(0.0))
        });
        let heading = self.headings.code_change(coder, before.heading, now.heading);
        ShownUnit { id: before.id, team, position: Vec2::new(x, z), elevation, heading }
    }
}

/// Writes `now` and gives it, or reads what follows `before`. `None` if what is read is no such list.
pub(super) fn code(coder: &mut impl Coder, before: &Told, now: &Told) -> Option<Told> {
    let numbered = |contacts: &[Vec2]| -> Vec<_> {
        contacts
            .iter()
            .zip(0..)
            .map(|(&position, id)| ShownUnit { id, position, ..Default::default() })
            .collect()
    };
    let units = code_list(coder, &before.units, &now.units)?;
    let ghosts = code_list(coder, &before.ghosts, &now.ghosts)?;
    let contacts = code_list(coder, &numbered(&before.contacts), &numbered(&now.contacts))?;
    Some(Told { units, ghosts, contacts: contacts.iter().map(|contact| contact.position).collect() })
}

fn code_list(coder: &mut impl Coder, mut before: &[ShownUnit], now: &[ShownUnit]) -> Option<Vec<ShownUnit>> {
    let (mut model, mut list) = (Model::default(), Vec::<ShownUnit>::new());
    let count = Some(model.counts.code(coder, now.len() as u64)).filter(|&count| count <= LONGEST_LIST)?;
    for index in 0..count as usize {
        let unit = now.get(index).copied().unwrap_or_default();
        let lowest = list.last().map_or(Some(0), |last| last.id.checked_add(1))?;
        let id = match before.first() {
            Some(next) if coder.bit(&mut model.is_next, next.id == unit.id) => next.id,
            _ => lowest.checked_add(model.gaps.code(coder, unit.id.wrapping_sub(lowest)))?,
        };
        let passed = before.split_off(..before.partition_point(|it| it.id <= id))?;
        let known = passed.last().filter(|it| it.id == id).copied();
        let start = known.unwrap_or(ShownUnit { id, ..Default::default() });
        let unit = model.units[usize::from(known.is_some())].code(coder, start, unit);
        let is_sound = unit.position.extend(unit.heading).extend(unit.elevation.unwrap_or(0.0)).is_finite();
        list.push(is_sound.then_some(unit)?);
    }
    Some(list)
}

//! Divides upper floors into decks: joined floors at about one height, of which no column has two.
//!
//! Decks are cut half way up the ramps and stairs between them. There one goes on over the other for a short
//! way, as its apron, so that their fogs can be cross-faded.

use super::floors::Floors;
use std::collections::{BTreeMap, VecDeque};

/// Metres of an apron.
pub(super) const APRON: f32 = 2.0;
/// Metres more, at full weight, where it joins ground that is beside a drop, as the head of a ramp is beside the
/// road under a bridge. The ground's own fog is blurred across that drop.
pub(super) const LANDING: f32 = 1.5;
/// Square metres and columns in the smallest deck. Less is a beam or a sill, which takes the fog of the floor beneath.
const LEAST_AREA: f32 = 0.2;
const FEWEST_COLUMNS: usize = 3;
/// Metres to which heights are rounded to find the commonest.
const HEIGHT_BIN: f32 = 0.1;
/// The share of a floor's headroom that two decks' heights differ by, at least.
const DECKS_APART: f32 = 0.9;
/// The same in metres, however low the eye is.
const LEAST_APART: f32 = 0.5;

/// Spots of [`Floors`].
pub(super) struct Deck {
    pub own: Vec<usize>,
    /// Those of the ground or of a larger deck, each with this one's weight there, which falls from 1 to 0.
    pub apron: Vec<(usize, f32)>,
}

impl Deck {
    pub fn spots(&self) -> impl Iterator<Item = usize> + Clone {
        self.own.iter().copied().chain(self.apron.iter().map(|&(spot, _)| spot))
    }
}

/// The largest first.
pub(super) fn find(floors: &Floors, headroom: f32) -> Vec<Deck> {
    let mut found = split_by_height(floors, headroom);
    let fewest = FEWEST_COLUMNS.max((LEAST_AREA / floors.raster.size.element_product()) as usize);
    found.retain(|own| own.len() >= fewest);
    found.sort_by_key(|own| std::cmp::Reverse(own.len()));
    let mut is_earlier: Vec<bool> = (0..floors.spots.len()).map(|spot| floors.is_ground(spot)).collect();
    let mut columns = Claims::new(floors);
    let with_apron = |own: Vec<usize>| {
        let apron = apron_of(floors, &own, &is_earlier, &mut columns);
        own.iter().for_each(|&spot| is_earlier[spot] = true);
        Deck { own, apron }
    };
    found.into_iter().map(with_apron).collect()
}

/// The columns that one deck has.
struct Claims<'a> {
    floors: &'a Floors,
    /// The deck that last claimed each, counted from 1.
    owners: Vec<u32>,
    deck: u32,
}

impl<'a> Claims<'a> {
    fn new(floors: &'a Floors) -> Self {
        Self { floors, owners: vec![0; floors.raster.len()], deck: 0 }
    }

    fn next_deck(&mut self) {
        self.deck += 1;
    }

    /// False if the deck has that spot's column already.
    fn claim(&mut self, spot: usize) -> bool {
        std::mem::replace(&mut self.owners[self.floors.spots[spot].column as usize], self.deck) != self.deck
    }
}

fn split_by_height(floors: &Floors, headroom: f32) -> Vec<Vec<usize>> {
    let is_upper = |spot| !floors.is_ground(spot) && !floors.is_steep(spot);
    let mut unjoined: Vec<bool> = (0..floors.spots.len()).map(is_upper).collect();
    let (mut unplaced, mut columns, mut decks) = (unjoined.clone(), Claims::new(floors), Vec::new());
    for start in 0..unjoined.len() {
        if !unjoined[start] {
            continue;
        }
        let joined = flood(floors, start, |spot| std::mem::take(&mut unjoined[spot]));
        let levels = common_heights(floors, &joined, (DECKS_APART * headroom).max(LEAST_APART));
        let level_of = |spot: usize| {
            let height = floors.spots[spot].height;
            let above = levels.partition_point(|&level| level < height).clamp(1, levels.len());
            above
                - usize::from(
                    levels.get(above).is_none_or(|level| height - levels[above - 1] <= level - height),
                )
        };
        for &seed in &joined {
            if unplaced[seed] {
                columns.next_deck();
                let level = level_of(seed);
                decks.push(flood(floors, seed, |spot| {
                    unplaced[spot]
                        && level_of(spot) == level
                        && columns.claim(spot)
                        && std::mem::take(&mut unplaced[spot])
                }));
            }
        }
    }
    decks
}

/// The spots that are joined to `start` through those that `take` accepts, which it must do only once each.
fn flood(floors: &Floors, start: usize, mut take: impl FnMut(usize) -> bool) -> Vec<usize> {
    let (mut taken, mut next) = (Vec::from_iter(take(start).then_some(start)), 0);
    while let Some(&spot) = taken.get(next) {
        taken.extend(floors.neighbours(spot).filter(|&other| take(other)));
        next += 1;
    }
    taken
}

/// Heights, from the lowest, that are at least `apart` from each other, and one of which is that near to each spot. Those that
/// most spots have are preferred.
fn common_heights(floors: &Floors, spots: &[usize], apart: f32) -> Vec<f32> {
    let mut counts = BTreeMap::<i32, u32>::new();
    spots.iter().for_each(|&spot| {
        *counts.entry((floors.spots[spot].height / HEIGHT_BIN).round() as i32).or_default() += 1
    });
    let (mut bins, mut heights) = (Vec::from_iter(counts), Vec::<f32>::new());
    bins.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for height in bins.into_iter().map(|(bin, _)| bin as f32 * HEIGHT_BIN) {
        if heights.iter().all(|other| (other - height).abs() >= apart) {
            heights.push(height);
        }
    }
    heights.sort_unstable_by(f32::total_cmp);
    heights
}

fn apron_of(floors: &Floors, own: &[usize], is_earlier: &[bool], columns: &mut Claims) -> Vec<(usize, f32)> {
    columns.next_deck();
    let mut front: VecDeque<_> =
        own.iter().filter(|&&spot| columns.claim(spot)).map(|&spot| (spot, 1.0)).collect();
    let (fall, mut apron) = ((floors.raster.size.x / APRON).min(0.5), Vec::new());
    while let Some((spot, weight)) = front.pop_front() {
        for next in
            floors.neighbours(spot).filter(|&next| weight > fall && is_earlier[next] && columns.claim(next))
        {
            let beneath = floors.spots[floors.of(floors.spots[spot].column as usize).start];
            let is_over_a_drop =
                floors.is_ground(next) && floors.spots[next].height - beneath.height > 2.0 * floors.step();
            let weight = weight - fall + if is_over_a_drop { LANDING / APRON } else { 0.0 };
            apron.push((next, weight.min(1.0)));
            front.push_back((next, weight));
        }
    }
    apron
}

//! How an object is coloured. A level holds no materials, so its name decides.

use crate::modelling::shapes::hash;
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Vec3, Vec3Swizzles};
use fogline::level::Object;

/// In the order of object.wgsl's constants.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    Stone,
    House,
    Ashlar,
    Plaster,
    Timber,
    Conifer,
    Broadleaf,
}

/// The first style with a keyword that begins or ends a word of the name.
const KEYWORDS: [(Style, &[&str]); 6] = [
    (Style::Ashlar, &["ashlar"]),
    (Style::Plaster, &["plaster"]),
    (Style::Timber, &["timber"]),
    (Style::House, &["house", "cottage", "barn"]),
    (Style::Broadleaf, &["oak", "birch", "bush", "hedge"]),
    (Style::Conifer, &["tree", "pine", "spruce"]),
];

impl Style {
    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let has = |keyword: &&str| {
            let mut words = name.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| word.starts_with(keyword) || word.ends_with(keyword))
        };
        KEYWORDS.iter().find(|(_, keywords)| keywords.iter().any(has)).map(|&(style, _)| style)
    }

    fn of(object: &Object) -> Self {
        let mut names = [object.name()].into_iter().chain(object.parents().iter().rev().map(|name| &**name));
        names.find_map(Self::named).unwrap_or(Self::Stone)
    }
}

/// Whether a cutaway takes the top off an object that stands on the ground. Trees stay whole.
pub fn is_cut_away(object: &Object) -> bool {
    !matches!(Style::of(object), Style::Conifer | Style::Broadleaf)
}

/// See `Look` in object.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Look {
    /// Its middle, at the height where it meets the ground.
    foot: Vec3,
    radius: f32,
    style: f32,
    /// From 0 to 1: picks its shades.
    seed: f32,
}

impl Look {
    pub fn of(object: &Object) -> Self {
        let (bounds, origin) = (object.bounds(), Vec3::from(object.transform().translation));
        // A model's origin is usually at its foot, and what lies below that is its foundation.
        let has_origin = origin != Vec3::ZERO && origin == origin.clamp(bounds.min, bounds.max);
        Self {
            foot: bounds.min.midpoint(bounds.max).with_y(if has_origin { origin.y } else { bounds.min.y }),
            radius: (bounds.max - bounds.min).xz().max_element() / 2.0,
            style: f32::from(Style::of(object) as u8),
            seed: object.name().bytes().fold(0.0, |seed: f32, byte| hash(seed.to_bits(), byte.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_counts_at_either_end_of_a_word() {
        let styles = ["SM_PineTree.003", "Trees", "farmhouse 2", "street_lamp", ""].map(Style::named);
        assert_eq!(styles, [Some(Style::Conifer), Some(Style::Conifer), Some(Style::House), None, None]);
    }
}

//! What an import assumed, and what looks wrong.

use super::options::{LevelOptions, Size, flag};
use crate::settings::Options;
use serde::Serialize;

/// Names that a note lists.
pub(super) const LISTED: usize = 5;
/// Values that a note offers.
const MOST_CHOICES: usize = 256;

/// One thing that the user should know about an import.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// Whether the level is probably not what was meant.
    pub warning: bool,
    /// The camelCase key of the option that changes it, if one does.
    pub option: Option<String>,
    /// A sentence, which names that option as a flag.
    pub text: String,
    /// A value of that option to try, as it would be typed, where one is plain.
    pub cure: Option<String>,
    /// Values of that option to choose among, such as a map's layers.
    pub choices: Vec<String>,
}

impl Note {
    /// A warning that comes from elsewhere, such as the bake.
    #[doc(hidden)]
    pub fn warning(text: String) -> Self {
        Self { warning: true, option: None, text, cure: None, choices: Vec::new() }
    }

    pub(super) fn offer(&mut self, choices: &[&str]) {
        let mut seen = std::collections::HashSet::new();
        let distinct = choices.iter().filter(|choice| !choice.trim().is_empty() && seen.insert(**choice));
        self.choices = distinct.take(MOST_CHOICES).map(ToString::to_string).collect();
    }

    pub(super) fn cured_by(&mut self, value: impl ToString) {
        self.cure = Some(value.to_string());
    }
}

#[derive(Default)]
pub(super) struct Notes {
    pub list: Vec<Note>,
    /// The size and height scale that a heightmap came out with.
    pub dimensions: Option<(Size, f32)>,
}

impl Notes {
    /// Records a guess that `option` overrides.
    pub fn assume(&mut self, option: &str, what: impl std::fmt::Display) {
        let text = format!("Assumed {what}; {} changes that.", flag(option));
        self.tell(Some(option), text);
    }

    pub fn tell(&mut self, option: Option<&str>, text: impl Into<String>) -> &mut Note {
        self.add(false, option, text.into())
    }

    pub fn warn(&mut self, option: Option<&str>, text: impl Into<String>) -> &mut Note {
        self.add(true, option, text.into())
    }

    fn add(&mut self, warning: bool, option: Option<&str>, text: String) -> &mut Note {
        let index = self.list.len();
        self.list.push(Note {
            warning,
            option: option.map(Into::into),
            text,
            cure: None,
            choices: Vec::new(),
        });
        &mut self.list[index]
    }

    /// Warns of each option that was set, but that a `kind` of level does not read. `read` lists
    /// groups and keys.
    pub fn unread(&mut self, options: &LevelOptions, kind: &str, read: &[&str]) {
        let values = options.values();
        for field in LevelOptions::fields() {
            let is_read =
                field.group == "Placement" || read.iter().any(|r| [field.group, &field.key].contains(r));
            if !is_read && values[&field.key] != field.default {
                self.warn(Some(&field.key), format!("{} has no effect on {kind}.", flag(&field.key)));
            }
        }
    }
}

/// The first few of `names` in quotes, and how many more there are.
pub(super) fn listed(names: &[&str]) -> String {
    let shown =
        |name: &&str| if name.is_empty() { "a node with no name".into() } else { format!("\"{name:.120}\"") };
    let list = names.iter().take(LISTED).map(shown).collect::<Vec<_>>().join(", ");
    if names.len() > LISTED { format!("{list} and {} more", names.len() - LISTED) } else { list }
}

/// `value` to four significant digits or whole, without trailing zeros.
pub(super) fn short(value: f32) -> String {
    let decimals = (3 - libm::floorf(libm::log10f(value.abs().max(1.0e-6))) as i32).max(0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

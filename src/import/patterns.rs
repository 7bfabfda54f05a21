//! The names in the `ignore` and `keep` options.

use super::notes::Notes;
use super::options::{flag, items};
use super::text::name_fits;

/// Matches the names of nodes against one option's patterns.
pub(super) struct Patterns {
    option: &'static str,
    /// Each pattern in lower case, and how many names it has matched.
    list: Vec<(String, usize)>,
}

impl Patterns {
    pub fn new(option: &'static str, list: &str) -> Self {
        Self { option, list: items(list).map(|pattern| (pattern.to_lowercase(), 0)).collect() }
    }

    pub fn matches(&mut self, name: &str) -> bool {
        if self.list.is_empty() {
            return false;
        }
        let name = name.to_lowercase();
        let found = self.list.iter_mut().filter(|(pattern, _)| name_fits(pattern, &name, fits));
        found.map(|(_, count)| *count += 1).count() > 0
    }

    /// Says how many nodes each pattern had `outcome`, and warns of one that matched none.
    pub fn report(&self, outcome: &str, notes: &mut Notes) {
        for (pattern, count) in &self.list {
            match count {
                0 => notes
                    .warn(Some(self.option), format!("{} {pattern:?} matches no node.", flag(self.option))),
                _ => notes
                    .tell(Some(self.option), format!("Nodes {outcome} for matching {pattern:?}: {count}.")),
            };
        }
    }
}

/// A pattern with `*` must match the whole name; one without may match any part.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return name.contains(pattern) };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    inner
        .and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1)))
        .is_some()
}

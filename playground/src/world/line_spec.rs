//! Lines as links and the page's API hold them.

use fogline::glam::Vec2;
use fogline::level::{Line, LineKind};
use fogline::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A line as it is written down. The fields are those of [`Line`], and are absent where they have its defaults.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "they are documented there")]
pub struct LineSpec {
    pub points: Vec<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_way: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bottom: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sill: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lintel: Option<f32>,
}

impl From<&Line> for LineSpec {
    /// It always has its kind, and a door its state.
    fn from(line: &Line) -> Self {
        let usual = Line::new(line.kind, []);
        let unless = |usual: f32, metres: f32| (metres != usual).then_some(metres);
        Self {
            points: line.points.clone(),
            kind: Some(line.kind.name().into()),
            id: Some(line.id.clone()).filter(|id| !id.is_empty()),
            open: (line.kind == LineKind::Door).then_some(line.open),
            solid: line.solid.then_some(true),
            one_way: line.one_way.then_some(true),
            bottom: unless(usual.bottom, line.bottom),
            height: unless(usual.height, line.height),
            sill: unless(usual.sill, line.sill),
            lintel: unless(usual.lintel, line.lintel),
        }
    }
}

impl LineSpec {
    fn line(&self) -> Result<Line> {
        let kind = self.kind.as_deref().map_or(Ok(LineKind::Wall), str::parse)?;
        let mut line = Line::new(kind, self.points.iter().copied());
        line.id = self.id.clone().unwrap_or_default();
        [line.open, line.solid, line.one_way] =
            [self.open, self.solid, self.one_way].map(|it| it == Some(true));
        line.bottom = self.bottom.unwrap_or(line.bottom);
        line.height = self.height.unwrap_or(line.height);
        line.sill = self.sill.unwrap_or(line.sill);
        line.lintel = self.lintel.unwrap_or(line.lintel);
        Ok(line)
    }
}

/// Some of a new list of lines. A link need not repeat those that the level has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum LineRun {
    /// The first of some lines of the list before, and their count.
    Kept([u32; 2]),
    /// One line.
    New(LineSpec),
}

impl LineRun {
    /// The list that `runs` make of the one `before`.
    pub(super) fn expand(runs: &[Self], before: &[Line]) -> Result<Vec<Line>> {
        let (mut lines, mut unused) = (Vec::new(), before.len());
        for run in runs {
            match *run {
                Self::New(ref spec) => {
                    let refuse = |cause| Error::Invalid(format!("line {}: {cause}", lines.len()));
                    let line = spec.line().map_err(refuse)?;
                    lines.push(line);
                }
                Self::Kept([first, count]) => {
                    let kept = before.get(first as usize..).and_then(|rest| rest.get(..count as usize));
                    let kept = kept.filter(|kept| kept.len() <= unused);
                    let kept =
                        kept.ok_or_else(|| Error::Invalid("it keeps lines that this level lacks".into()))?;
                    unused -= kept.len();
                    lines.extend_from_slice(kept);
                }
            }
        }
        Ok(lines)
    }

    /// Runs that make `after` of the list `before`, and keep each of its lines once at most.
    pub(super) fn between(before: &[Line], after: &[Line]) -> Vec<Self> {
        let key = |line: &Line| bytemuck::cast_slice::<Vec2, u32>(&line.points).to_vec();
        let mut places = HashMap::<_, Vec<usize>>::new();
        before.iter().enumerate().for_each(|(place, line)| places.entry(key(line)).or_default().push(place));
        let mut runs = Vec::new();
        for line in after {
            let place = places.get_mut(&key(line)).and_then(|places| {
                Some(places.remove(places.iter().position(|&place| before[place] == *line)?) as u32)
            });
            match (place, runs.last_mut()) {
                (Some(place), Some(Self::Kept([first, count]))) if *first + *count == place => *count += 1,
                (Some(place), _) => runs.push(Self::Kept([place, 1])),
                (None, _) => runs.push(Self::New(line.into())),
            }
        }
        runs
    }
}

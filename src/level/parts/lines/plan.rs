//! A level's lines as they were given, checked, with their doors numbered.

use super::segment::Segment;
use super::solids::Solids;
use crate::level::bounds::Rect;
use crate::level::breaches::Breaches;
use crate::level::line::{Line, LineKind};
use crate::{Error, Result, limits};
use std::collections::{HashMap, HashSet};

pub(super) struct Plan {
    /// Each door has an id, and is shut.
    pub lines: Vec<Line>,
    /// The places in `lines` of each door's leaves.
    pub doors: Vec<Vec<usize>>,
    /// Each door's number, by its id.
    pub numbers: HashMap<String, u32>,
    pub solids: Solids,
    pub stretches: u64,
    /// Metres above the ground.
    pub tallest: f32,
}

impl Plan {
    /// Also gives whether each door is open.
    pub fn new(mut lines: Vec<Line>) -> Result<(Self, Vec<bool>)> {
        let points = lines.iter().map(|line| line.points.len() as u64).sum();
        limits::check("points of lines", points, limits::LINE_POINTS)?;
        if let Some((index, fault)) = (0..).zip(&lines).find_map(|(index, line)| Some((index, line.fault()?)))
        {
            return Err(Error::invalid(format!("line {index}: {fault}")));
        }
        let is_door = |line: &Line| line.kind == LineKind::Door;
        let taken: HashSet<String> = lines.iter().filter(|it| is_door(it)).map(|it| it.id.clone()).collect();
        let mut free = (0_u32..).map(|number| number.to_string()).filter(|id| !taken.contains(id));
        let (mut doors, mut numbers, mut open) = (Vec::<Vec<usize>>::new(), HashMap::new(), Vec::new());
        for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| is_door(line)) {
            if line.id.is_empty() {
                line.id = free.next().unwrap_or_default();
            }
            let number = *numbers.entry(line.id.clone()).or_insert_with(|| {
                doors.push(Vec::new());
                open.push(line.open);
                doors.len() as u32 - 1
            });
            if std::mem::take(&mut line.open) != open[number as usize] {
                let id = &line.id;
                return Err(Error::invalid(format!("line {index}: the door {id:?} is both open and shut")));
            }
            doors[number as usize].push(index);
        }
        let stretches = lines.iter().map(|line| line.stretches().count() as u64).sum();
        let tallest = lines.iter().map(|line| line.height).fold(0.0, f32::max);
        Ok((Self { solids: Solids::of(&lines), lines, doors, numbers, stretches, tallest }, open))
    }

    pub fn door_of(&self, line: &Line) -> Option<u32> {
        (line.kind == LineKind::Door).then(|| self.numbers[&line.id])
    }

    /// What stands in `area` after `breaches`.
    pub fn segments(&self, area: Rect, breaches: &Breaches) -> Vec<Segment> {
        let whole = self.lines.iter().flat_map(|line| Segment::all_of(line, self.door_of(line)));
        let mut left = Vec::new();
        let mut sides = vec![Vec::new(); breaches.areas().len()];
        for segment in whole.filter_map(|segment| segment.within(area)) {
            let holes = breaches.over(segment.area());
            holes.iter().filter(|_| segment.sheet.is_none()).for_each(|&hole| sides[hole].push(segment));
            cut(segment, holes.into_iter().map(|hole| breaches.areas()[hole]), &mut left);
        }
        for (index, (&hole, sides)) in breaches.areas().iter().zip(&sides).enumerate() {
            for wall in self.solids.walls_around(hole, sides).into_iter().filter_map(|it| it.within(area)) {
                let others = breaches.over(wall.area()).into_iter().filter(|&other| other != index);
                // A hole that shares this edge has the same wall, and must not take it away.
                let is_beyond = |other: &Rect| {
                    let outward = (wall.to - wall.from).perp();
                    (other.center() - wall.from).dot(outward)
                        + ((other.max - other.min) / 2.0).dot(outward.abs())
                        > 0.0
                };
                cut(wall, others.map(|other| breaches.areas()[other]).filter(is_beyond), &mut left);
            }
        }
        left.into_iter().filter(|it| it.from != it.to).map(Segment::sealed).collect()
    }
}

/// Adds what `holes` leave of `segment`.
fn cut(segment: Segment, holes: impl Iterator<Item = Rect>, left: &mut Vec<Segment>) {
    let first = left.len();
    left.push(segment);
    for hole in holes {
        let pieces = left.split_off(first);
        left.extend(pieces.into_iter().flat_map(|piece| piece.without(hole)));
    }
}

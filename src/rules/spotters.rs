//! Finds who spotted each unit. Only the units that have just come into sight are asked about.

use super::sensors;
use super::teams::Alliances;
use super::tracking::{Event, EventKind};
use super::unit::Unit;
use super::units::Units;
use crate::Settings;
use crate::sight::{Sight, Viewer, search};
use crate::team_set::bit;
use std::cell::LazyCell;

/// Names in each of the latest `count` events the unit of lowest id among `watchers` that saw it. One that shows
/// through the blur alone is put down to the nearest.
pub(super) fn name(
    units: &mut Units,
    count: usize,
    watchers: &[(u64, Viewer)],
    sight: &Sight,
    alliances: &Alliances,
    settings: &Settings,
) {
    let events: Vec<Event> = units.tracker.latest_events(count).map(|event| *event).collect();
    let (mut targets, mut through_blur) = (Vec::new(), Vec::new());
    let detections = LazyCell::new(|| sensors::detections(units.all(), alliances, 0.0));
    for (index, event) in events.iter().enumerate().filter(|(_, event)| event.kind == EventKind::Spotted) {
        let Some(slot) = units.slot(event.unit) else { continue };
        let unit = Unit { position: event.position, elevation: event.elevation, ..units.all()[slot] };
        // A reveal shows a cloaked unit that nobody detects.
        if unit.cloaked && detections[slot] & bit(event.team) == 0 {
            continue;
        }
        targets.extend(unit.targets(sight, units.body(slot)).map(|target| (index, target)));
        through_blur.extend(unit.threshold_in(sight, units.body(slot), settings).map(|_| index));
    }
    drop(detections);
    let is_for = |event: &Event, viewer: &Viewer| alliances.of(event.team) & bit(viewer.team) != 0;
    let (mut spotters, mut observer) = (vec![None::<u64>; events.len()], None);
    let discs = watchers.iter().map(|(_, viewer)| (viewer.position, viewer.range));
    search::pairs(discs, targets.into_iter(), |watcher, index, target| {
        let (id, viewer) = &watchers[watcher];
        if is_for(&events[index], viewer) && spotters[index].is_none_or(|lowest| *id < lowest) {
            observer.take_if(|(made_for, _)| *made_for != watcher);
            let (_, observer) = observer.get_or_insert_with(|| (watcher, sight.observer_of_targets(viewer)));
            if observer.sees_target(target) {
                spotters[index] = Some(*id);
            }
        }
    });
    let spill = settings.offset + 3.0 * settings.blur_width();
    for index in through_blur {
        let away = |viewer: &Viewer| viewer.position.distance(events[index].position);
        let near =
            watchers.iter().filter(|(_, it)| is_for(&events[index], it) && away(it) <= it.range + spill);
        let nearest =
            || near.min_by(|a, b| away(&a.1).total_cmp(&away(&b.1)).then(a.0.cmp(&b.0))).map(|it| it.0);
        spotters[index] = spotters[index].or_else(nearest);
    }
    units.tracker.latest_events(count).zip(spotters).for_each(|(event, by)| event.by = by);
}

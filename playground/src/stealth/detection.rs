//! Which guards are measured and when, and what the page is told of them.

use super::meters::Meters;
use crate::device::Gpu;
use crate::exposure::{Batches, Purpose, Surroundings, lights};
use crate::page::Outbox;
use crate::scene::Lens;
use crate::world::{Spot, World};
use fogline::exposure::{Camera, ExposureInput, Measurement};
use fogline::glam::Vec3;
use fogline::rules::{Game, Unit};
use fogline::{Result, Sight, Viewer};
use serde_json::{Value, json};
use std::collections::HashSet;

/// The most intruders that one guard is measured against, nearest first, and the most guards in one batch.
const INTRUDERS: usize = 8;
const GUARDS: usize = 64;
/// Seconds between batches, at least.
const INTERVAL: f32 = 0.1;
/// Half an intruder's width, in eye heights.
const SHOULDER: f32 = 0.25;

/// The meters, and when they were last measured.
#[derive(Default)]
pub struct Stealth {
    meters: Meters,
    /// Something may have moved since the latest batch.
    dirty: bool,
    since_batch: f32,
    /// More guards had an intruder in sight than one batch holds.
    overflowed: bool,
    /// What the latest `stealth` event said.
    reported: Value,
}

/// Whether the map lets `guard` see the middle or a shoulder of an intruder.
fn may_see(open: &Sight, guard: &Viewer, &Unit { position, elevation, .. }: &Unit) -> bool {
    if position.distance(guard.position) > guard.range.max(guard.near) + open.eye_height() {
        return false;
    }
    let aside = (position - guard.position).perp().normalize_or_zero() * SHOULDER * open.eye_height();
    let observer = open.observer(guard);
    [position, position + aside, position - aside]
        .into_iter()
        .any(|xz| Spot { xz, elevation }.is_seen_by(&observer))
}

fn guards(game: &Game) -> impl Iterator<Item = &Unit> {
    let allies = game.teams_of(0);
    game.units().iter().filter(move |unit| allies >> unit.team & 1 == 0 && unit.gives_sight)
}

impl Stealth {
    /// Something may have moved.
    pub fn invalidate(&mut self) {
        self.dirty = true;
    }

    /// Calms every guard.
    pub fn reset(&mut self) {
        self.meters.clear();
    }

    /// Takes a finished batch, with one camera for each of `guards`.
    pub fn answer(&mut self, guards: &[u64], measurements: &[Measurement]) {
        self.meters.answer(guards, measurements);
    }

    /// Lets `dt` seconds pass for the guards.
    pub fn advance(&mut self, dt: f32) {
        self.meters.advance(dt);
        self.since_batch += dt;
    }

    /// Tells the page of the meters in a world as seen through a lens, or that none are shown, if that is news.
    pub fn report(&mut self, shown: Option<(&World, &Lens)>, events: &mut Outbox) {
        let detail = shown.map_or(Value::Null, |(world, lens)| self.describe(world, lens));
        if detail != self.reported {
            self.reported = detail.clone();
            events.emit("stealth", detail);
        }
    }

    /// Submits a batch for the guards that may see an intruder, if one is due and no other is in flight.
    pub fn measure(
        &mut self,
        world: &World,
        surroundings: &mut Surroundings,
        gpu: &Gpu,
        batches: &mut Batches,
    ) -> Result<()> {
        if !(self.dirty && self.since_batch >= INTERVAL && batches.is_idle()) {
            return Ok(());
        }
        (self.dirty, self.since_batch) = (false, 0.0);
        let game = &world.game;
        let intruders: Vec<_> = game.units().iter().filter(|unit| unit.team == 0).collect();
        // Sight tests one height, so a crate would excuse a guard who can see a head above it.
        let mut open = game.sight().clone();
        open.set_blockers(Vec::new())?;

        let (mut picked, mut cameras) = (Vec::new(), Vec::new());
        self.overflowed = false;
        for guard in guards(game) {
            let Some(viewer) = game.viewer(guard.id) else { continue };
            let mut in_sight: Vec<_> = intruders.iter().filter(|it| may_see(&open, &viewer, it)).collect();
            let Some(eye) = in_sight.first().and_then(|_| open.observer(&viewer).eye()) else { continue };
            if picked.len() == GUARDS {
                self.overflowed = true;
                break;
            }
            in_sight.sort_by_key(|intruder| intruder.position.distance(viewer.position).to_bits());
            let mut camera = Camera::all_round(eye);
            camera.subjects = Some(in_sight.iter().take(INTRUDERS).map(|intruder| intruder.id).collect());
            cameras.push(camera);
            picked.push(guard.id);
        }
        if picked.is_empty() {
            self.meters.answer(&[], &[]);
            return Ok(());
        }

        let mut points: Vec<_> = cameras.iter().map(|camera| camera.position).collect();
        let mut objects = Vec::new();
        let watched: HashSet<u64> =
            cameras.iter().flat_map(|camera| camera.subjects.iter().flatten()).copied().collect();
        for intruder in intruders.into_iter().filter(|intruder| watched.contains(&intruder.id)) {
            let prop = world.unit_prop(intruder);
            points.extend([prop.position - Vec3::ONE, prop.position + Vec3::ONE]);
            objects.push(surroundings.prop(intruder.id, &prop)?);
        }
        objects.push(surroundings.level(world.level(), false, &points, world.lighting.sun)?);
        surroundings.add_blockers(game.sight().placed_blockers(), &mut objects)?;
        let lights = lights(&world.lighting);
        let input = ExposureInput::new(&cameras, &objects, &lights);
        batches.submit(gpu, &input, Purpose::Guards(picked)).map(drop)
    }

    /// The detail of a `stealth` event. A guard that the fog hides gets no meter of its own, and counts overall.
    fn describe(&self, world: &World, lens: &Lens) -> Value {
        let (game, meters) = (&world.game, self.meters.all());
        let shown = |unit: &&Unit| world.is_shown(unit.id);
        let rows = meters.iter().filter_map(|meter| {
            let prop = world.unit_prop(game.unit(meter.guard).filter(shown)?);
            let growth = if prop.model.grows() { lens.unit_scale } else { 1.0 };
            let top = lens.project(prop.position + Vec3::Y * prop.model.extent().height * prop.scale.y * growth)?;
            let seen = meter.seen.unwrap_or_default();
            Some(json!({
                "guard": meter.guard, "level": meter.level, "top": top.to_array(), "measured": meter.seen.is_some(),
                "relativeShare": seen.relative_share, "lightness": seen.lightness,
            }))
        });
        let (level, keenest) = self.meters.highest();
        let overall = json!({
            "level": level, "relativeShare": keenest.relative_share, "lightness": keenest.lightness,
            "measured": meters.iter().filter(|meter| meter.seen.is_some()).count(),
            "guards": guards(game).count(), "overflowed": self.overflowed,
        });
        json!({ "guards": guards(game).filter(shown).count(), "meters": rows.collect::<Vec<_>>(), "overall": overall })
    }
}

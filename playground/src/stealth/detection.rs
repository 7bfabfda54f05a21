//! Which guards are measured and when, and what the page is told of them.

use super::cones::Cones;
use super::watch::{Watch, guards, intruders};
use crate::device::Gpu;
use crate::exposure::{Batches, Purpose, Surroundings, lights};
use crate::page::{Outbox, Signals};
use crate::scene::{Frame, Lens};
use crate::world::World;
use fogline::Result;
use fogline::exposure::{Camera, ExposureInput, Measurement};
use fogline::glam::Vec3;
use fogline::rules::Unit;
use serde_json::{Value, json};
use std::collections::HashSet;

/// The most intruders that one guard is measured against, nearest first, and the most guards in one batch.
const INTRUDERS: usize = 8;
const GUARDS: usize = 64;
/// Seconds between batches, at least.
const INTERVAL: f32 = 0.1;

/// The meters and the cones, and when exposure was last measured.
#[derive(Default)]
pub struct Stealth {
    watch: Watch,
    cones: Cones,
    /// The guards have looked since the latest batch.
    dirty: bool,
    since_batch: f32,
    /// What the latest `stealth` event said.
    reported: Value,
}

impl Stealth {
    /// Follows an update of sight. Meters and cones are of the same moment, so they agree.
    pub fn look(&mut self, world: &World) {
        self.watch.look(&world.game);
        self.cones.update(world);
        self.dirty = true;
    }

    /// Calms every guard, and starts the game afresh.
    pub fn reset(&mut self) {
        (self.watch, self.cones) = Default::default();
    }

    /// Takes a finished batch, with one camera for each of `guards`.
    pub fn answer(&mut self, guards: &[u64], measurements: &[Measurement]) {
        self.watch.meters.answer(guards, measurements);
    }

    /// Lets `dt` seconds pass for the guards.
    pub fn advance(&mut self, world: &mut World, dt: f32, signals: &mut Signals) {
        self.since_batch += dt;
        if self.watch.advance(dt) {
            signals.pace.invalidate_picture();
        }
        if self.watch.judge(world) {
            signals.edited();
        }
    }

    /// Adds the cones to a picture.
    pub fn show(&self, world: &World, frame: &mut Frame) {
        self.cones.show(world, &self.watch, &mut frame.cones);
    }

    /// Tells the page of the meters in a world as seen through a lens, or that none are shown, if that is news.
    pub fn report(&mut self, shown: Option<(&World, &Lens)>, events: &mut Outbox) {
        let detail = shown.map_or(Value::Null, |(world, lens)| self.describe(world, lens));
        if detail != self.reported {
            self.reported = detail.clone();
            events.emit("stealth", detail);
        }
    }

    /// Submits a batch for the guards that see an intruder, if one is due and no other is in flight.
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
        let (mut picked, mut cameras) = (Vec::new(), Vec::new());
        for (&guard, seen) in self.watch.sightings.iter().take(GUARDS) {
            let Some(viewer) = game.viewer(guard) else { continue };
            let Some(eye) = game.sight().observer(&viewer).eye() else { continue };
            let mut in_sight: Vec<_> = seen.iter().filter_map(|&id| game.unit(id)).collect();
            in_sight.sort_by_key(|intruder| intruder.position.distance(viewer.position).to_bits());
            let mut camera = Camera::all_round(eye);
            camera.subjects = Some(in_sight.iter().take(INTRUDERS).map(|intruder| intruder.id).collect());
            cameras.push(camera);
            picked.push(guard);
        }
        if picked.is_empty() {
            return Ok(());
        }

        let mut points: Vec<_> = cameras.iter().map(|camera| camera.position).collect();
        let mut objects = Vec::new();
        let watched: HashSet<u64> =
            cameras.iter().flat_map(|camera| camera.subjects.iter().flatten()).copied().collect();
        for intruder in intruders(game).filter(|intruder| watched.contains(&intruder.id)) {
            let prop = world.unit_prop(intruder);
            points.extend([prop.position - Vec3::ONE, prop.position + Vec3::ONE]);
            objects.push(surroundings.prop(intruder.id, &prop)?);
        }
        let lighting = world.light();
        objects.push(surroundings.level(world.level(), false, &points, lighting.sun)?);
        surroundings.add_blockers(game.sight().placed_blockers(), &mut objects)?;
        let lights = lights(&lighting);
        let input = ExposureInput::new(&cameras, &objects, &lights);
        batches.submit(gpu, &input, Purpose::Guards(picked)).map(drop)
    }

    /// The detail of a `stealth` event. A guard that the fog hides gets no meter of its own, and counts overall.
    fn describe(&self, world: &World, lens: &Lens) -> Value {
        let (game, meters) = (&world.game, self.watch.meters.all());
        let shown = |unit: &&Unit| world.is_shown(unit.id);
        let rows = meters.iter().filter_map(|(&guard, meter)| {
            let prop = world.unit_prop(game.unit(guard).filter(shown)?);
            let growth = if prop.model.grows() { lens.unit_scale } else { 1.0 };
            let top = lens.project(prop.position + Vec3::Y * prop.model.extent().height * prop.scale.y * growth)?;
            let seen = meter.seen.unwrap_or_default();
            Some(json!({
                "guard": guard, "sees": meter.sees, "level": meter.level, "top": top.to_array(), "measured": meter.seen.is_some(),
                "relativeShare": seen.relative_share, "lightness": seen.lightness,
            }))
        });
        let (level, keenest) = self.watch.meters.highest();
        let seeing = self.watch.sightings.len();
        let overall = json!({
            "level": level, "relativeShare": keenest.relative_share, "lightness": keenest.lightness,
            "measured": meters.values().filter(|meter| meter.seen.is_some()).count(),
            "guards": guards(game).count(), "seeing": seeing, "overflowed": seeing > GUARDS,
        });
        let play = |_| json!({ "outcome": self.watch.outcome(), "crouching": world.intruders_crouch() });
        json!({
            "guards": guards(game).filter(shown).count(), "meters": rows.collect::<Vec<_>>(), "overall": overall,
            "game": world.goal().map(play),
        })
    }
}

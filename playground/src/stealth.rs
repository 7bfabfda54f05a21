//! Guards' detection meters. Team 0 intrudes, and every unit that is not its ally guards.

use crate::app::{App, Play};
use crate::photo::{Purpose, lights};
use crate::stealth_meters::Meters;
use fogline::exposure::{Camera, ExposureInput};
use fogline::glam::{Vec2, Vec3};
use fogline::rules::Unit;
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
pub(crate) struct Stealth {
    pub meters: Meters,
    /// Something may have moved since the latest batch.
    stale: bool,
    since_batch: f32,
    /// More guards had an intruder in sight than one batch holds.
    overflowed: bool,
    /// What the latest `stealth` event said.
    told: Value,
}

impl Stealth {
    pub fn touch(&mut self) {
        self.stale = true;
    }
}

/// Whether the map lets `guard` see the middle or a shoulder of someone at `position`.
fn may_see(open: &Sight, guard: &Viewer, position: Vec2) -> bool {
    if position.distance(guard.position) > guard.range.max(guard.near) + open.eye_height() {
        return false;
    }
    let aside = (position - guard.position).perp().normalize_or_zero() * SHOULDER * open.eye_height();
    [position, position + aside, position - aside].into_iter().any(|point| open.can_see(guard, point))
}

fn guards(play: &Play) -> impl Iterator<Item = &Unit> {
    let game = &play.world.game;
    let allies = game.teams_of(0);
    game.units().iter().filter(move |unit| allies >> unit.team & 1 == 0 && unit.gives_sight)
}

impl App {
    pub(crate) fn advance_stealth(&mut self, dt: f32) -> Result<()> {
        let compute = self.gpu.as_ref().is_none_or(|gpu| gpu.compute);
        let is_on = self.settings.page.detection && compute && !self.studio.is_shooting();
        let stealth = &mut self.studio.stealth;
        if !is_on {
            stealth.meters.0.clear();
        }
        stealth.meters.advance(dt);
        stealth.since_batch += dt;
        let idle = self.gpu.as_ref().is_some_and(|gpu| gpu.darkroom.is_idle());
        let is_due = is_on && stealth.stale && stealth.since_batch >= INTERVAL && idle;
        let detail = if is_on { self.describe_meters() } else { Value::Null };
        if detail != self.studio.stealth.told {
            self.studio.stealth.told = detail.clone();
            self.emit("stealth", detail);
        }
        if is_due { self.measure_guards() } else { Ok(()) }
    }

    fn measure_guards(&mut self) -> Result<()> {
        let (Some(play), Some(gpu)) = (&self.play, &mut self.gpu) else { return Ok(()) };
        let (world, game, studio) = (&play.world, &play.world.game, &mut self.studio);
        (studio.stealth.stale, studio.stealth.since_batch) = (false, 0.0);
        let intruders: Vec<_> = game.units().iter().filter(|unit| unit.team == 0).collect();
        // Sight tests one height, so a crate would excuse a guard who can see a head above it.
        let mut open = game.sight().clone();
        open.set_blockers(Vec::new())?;

        let (mut picked, mut cameras) = (Vec::new(), Vec::new());
        studio.stealth.overflowed = false;
        for guard in guards(play) {
            let Some(viewer) = game.viewer(guard.id) else { continue };
            let mut in_sight: Vec<_> =
                intruders.iter().filter(|it| may_see(&open, &viewer, it.position)).collect();
            let Some(eye) = in_sight.first().and_then(|_| open.observer(&viewer).eye()) else { continue };
            if picked.len() == GUARDS {
                studio.stealth.overflowed = true;
                break;
            }
            in_sight.sort_by_key(|intruder| intruder.position.distance(viewer.position).to_bits());
            let mut camera = Camera::all_round(eye);
            camera.subjects = Some(in_sight.iter().take(INTRUDERS).map(|intruder| intruder.id).collect());
            cameras.push(camera);
            picked.push(guard.id);
        }
        if picked.is_empty() {
            studio.stealth.meters.answer(&[], &[]);
            return Ok(());
        }

        let mut points: Vec<_> = cameras.iter().map(|camera| camera.position).collect();
        let mut objects = Vec::new();
        let watched: HashSet<u64> =
            cameras.iter().flat_map(|camera| camera.subjects.iter().flatten()).copied().collect();
        for intruder in intruders.into_iter().filter(|intruder| watched.contains(&intruder.id)) {
            let prop = world.unit_prop(intruder);
            points.extend([prop.position - Vec3::ONE, prop.position + Vec3::ONE]);
            objects.push(studio.surroundings.prop(intruder.id, &prop)?);
        }
        objects.push(studio.surroundings.level(play.level(), false, &points, world.lighting.sun)?);
        studio.surroundings.add_blockers(game.sight().placed_blockers(), &mut objects)?;
        let lights = lights(&world.lighting);
        let input = ExposureInput::new(&cameras, &objects, &lights);
        gpu.darkroom.submit((&gpu.device, &gpu.queue), &input, Purpose::Guards(picked)).map(drop)
    }

    /// The detail of a `stealth` event. A guard that the fog hides gets no meter of its own, and counts overall.
    fn describe_meters(&self) -> Value {
        let (Some(play), Some(lens)) = (&self.play, self.lens()) else { return Value::Null };
        let (game, meters) = (&play.world.game, &self.studio.stealth.meters.0);
        let shown = |unit: &&Unit| game.is_visible(game.viewpoint(), unit.id);
        let rows = meters.iter().filter_map(|meter| {
            let prop = play.world.unit_prop(game.unit(meter.guard).filter(shown)?);
            let growth = if prop.model.grows() { lens.unit_scale } else { 1.0 };
            let top = lens.project(prop.position + Vec3::Y * prop.model.extent().height * prop.scale.y * growth)?;
            let seen = meter.seen.unwrap_or_default();
            Some(json!({
                "guard": meter.guard, "level": meter.level, "top": top.to_array(), "measured": meter.seen.is_some(),
                "relativeShare": seen.relative_share, "lightness": seen.lightness,
            }))
        });
        let (level, keenest) = self.studio.stealth.meters.highest();
        let overall = json!({
            "level": level, "relativeShare": keenest.relative_share, "lightness": keenest.lightness,
            "measured": meters.iter().filter(|meter| meter.seen.is_some()).count(),
            "guards": guards(play).count(), "overflowed": self.studio.stealth.overflowed,
        });
        json!({ "guards": guards(play).filter(shown).count(), "meters": rows.collect::<Vec<_>>(), "overall": overall })
    }
}

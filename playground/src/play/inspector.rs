//! One unit's sight: its profile on the ground, and a side-on cut towards the pointer.

use crate::page::Outbox;
use crate::scene::{Lens, Line};
use crate::settings::{Aim, PageSettings};
use crate::world::{Spot, World};
use fogline::glam::{Vec2, Vec3};
use fogline::settings::{Method, Sampler};
use fogline::sight::Source;
use fogline::{BakeOptions, Sight, Viewer};
use serde_json::{Value, json};

/// Points along the cut, and along each spoke of the profile.
const CUT_STEPS: u32 = 240;
const SPOKE_STEPS: u32 = 64;
const SPOKES: u32 = 72;
/// A line on the ground bends at every so many of those points.
const BEND_STEPS: f32 = 3.0;
/// Lines start this many eye heights from the unit as it is drawn, so that they do not hide it.
const CLEARING: f32 = 1.6;
const SPOKE_COLOR: [f32; 4] = [1.0, 0.85, 0.3, 0.55];
const CUT_SEEN: [f32; 4] = [1.6, 1.6, 1.6, 1.0];
const CUT_HIDDEN: [f32; 4] = [1.2, 0.12, 0.08, 1.0];

fn direction(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

/// A half-line on the ground from a viewer.
struct Spoke<'a> {
    sight: &'a Sight,
    viewer: Viewer,
    along: Vec2,
}

impl Spoke<'_> {
    /// The spot that far out: on the viewer's floor, or else on the one below.
    fn at(&self, distance: f32) -> Spot {
        let xz = self.viewer.position + self.along * distance;
        self.viewer.elevation.map_or(xz.into(), |y| Spot::under(self.sight.level(), Vec3::new(xz.x, y, xz.y)))
    }

    /// World Y of that spot, if it has a floor.
    fn floor(&self, distance: f32) -> Option<f32> {
        let spot = self.at(distance);
        spot.elevation.or_else(|| self.sight.level().ground(spot.xz))
    }

    fn reach(&self) -> f32 {
        self.viewer.range.max(self.viewer.near)
    }

    /// The stretches where `sees` holds, found at `steps` points.
    fn spans(&self, steps: u32, sees: impl Fn(Spot) -> bool) -> Vec<[f32; 2]> {
        let (mut spans, mut was_seen) = (Vec::<[f32; 2]>::new(), false);
        for step in 0..steps {
            let [from, to] = [step, step + 1].map(|step| step as f32 * self.reach() / steps as f32);
            let seen = sees(self.at(from.midpoint(to)));
            match spans.last_mut() {
                Some(span) if seen && was_seen => span[1] = to,
                _ if seen => spans.push([from, to]),
                _ => {}
            }
            was_seen = seen;
        }
        spans
    }

    /// Draws a stretch, following the ground.
    fn draw(&self, [from, to]: [f32; 2], color: [f32; 4], lines: &mut Vec<Line>) {
        let bends = ((to - from) / self.reach() * SPOKE_STEPS as f32 / BEND_STEPS).ceil();
        let lift = self.reach() * 0.006;
        let point = |bend: u32| {
            // Just inside its ends, which may lie on a wall's face.
            let distance = from + (to - from) * (bend as f32 / bends).clamp(0.005, 0.995);
            let at = self.viewer.position + self.along * distance;
            Some(Vec3::new(at.x, self.floor(distance)? + lift, at.y))
        };
        lines.extend(
            (0..bends as u32)
                .filter_map(|bend| Some(Line { from: point(bend)?, to: point(bend + 1)?, color })),
        );
    }

    /// The top of the level and of any blocker, `distance` out.
    fn height(&self, distance: f32) -> Option<f32> {
        let Spot { xz: at, elevation } = self.at(distance);
        let surface = elevation.or_else(|| self.sight.level().surface(at))?;
        let covers = |placed: &&fogline::level::Placed| {
            let local =
                Vec2::new(placed.axis.x, -placed.axis.y).rotate(at - placed.blocker.center).abs() * 2.0;
            local.x <= placed.blocker.size.x
                && local.y <= placed.blocker.size.z
                && placed.bottom <= surface + self.sight.eye_height()
        };
        Some(
            self.sight
                .placed_blockers()
                .iter()
                .filter(covers)
                .fold(surface, |top, placed| top.max(placed.top)),
        )
    }

    /// Where the rays of a bake end, as distance and height: those that its sampler casts, or for the
    /// sweep those to the targets at which sight changes.
    fn rays(&self, eye: Vec3, bake: Option<&BakeOptions>, spans: &[[f32; 2]]) -> Vec<[f32; 2]> {
        let cast = |pitch: f32| {
            let tilt = direction(pitch);
            let (direction, longest) =
                (Vec3::new(self.along.x * tilt.x, tilt.y, self.along.y * tilt.x), self.reach() / tilt.x);
            let length = self.sight.level().raycast(eye, direction, longest).unwrap_or(longest);
            [length * tilt.x, eye.y + length * tilt.y]
        };
        match bake {
            Some(bake) if bake.sampler == Sampler::Fan && bake.fan_samples > 1 => {
                let pitch = |ray| bake.fan_angle * (ray as f32 / (bake.fan_samples - 1) as f32 - 0.5);
                (0..bake.fan_samples).map(pitch).map(cast).collect()
            }
            Some(bake) if bake.sampler != Sampler::Sweep => vec![cast(0.0)],
            _ => {
                let inside = self.reach() / CUT_STEPS as f32 / 2.0;
                let ends = spans.iter().flat_map(|&[from, to]| [from + inside, to - inside]).skip(1);
                let target = |end| Some([end, self.floor(end)? + self.sight.target_height()]);
                ends.filter_map(target).collect()
            }
        }
    }
}

/// The spoke that is plotted side-on.
struct Cut<'a> {
    unit: u64,
    spoke: Spoke<'a>,
    /// Metres to the pointer, or 0 where the cut follows the unit's heading.
    pointer: f32,
}

impl<'a> Cut<'a> {
    /// From the selected unit, or else the viewed team's first, towards the ground that is `pointed_at`.
    fn new(world: &'a World, page: &PageSettings, pointed_at: Option<Vec2>) -> Option<Self> {
        let own = || world.game.units().iter().find(|unit| unit.team == page.team).map(|unit| unit.id);
        let unit = world.selection().first().copied().or_else(own)?;
        let viewer = world.game.viewer(unit).filter(|viewer| viewer.range.max(viewer.near) > 0.0)?;
        let pointed_at = pointed_at.filter(|_| page.aim == Aim::Pointer);
        let towards = pointed_at.map_or(Vec2::ZERO, |ground| ground - viewer.position);
        let along = towards.normalize_or(direction(viewer.heading));
        Some(Self {
            unit,
            spoke: Spoke { sight: world.game.sight(), viewer, along },
            pointer: towards.length(),
        })
    }

    /// What the page plots.
    fn plot(&self) -> Option<Value> {
        let cut = &self.spoke;
        let mut exact = cut.sight.clone();
        exact.set_method(Method::Traced);
        let (observer, traced) = (cut.sight.observer(&cut.viewer), exact.observer(&cut.viewer));
        let eye = observer.eye()?;
        let spans = cut.spans(CUT_STEPS, |spot| spot.is_seen_by(&observer));
        let bake =
            cut.sight.map().filter(|_| observer.source() == Source::Baked).map(|map| &map.manifest().options);
        let distances = (0..=CUT_STEPS).map(|step| step as f32 * cut.reach() / CUT_STEPS as f32);
        Some(json!({
            "id": self.unit,
            "direction": cut.along.to_angle().to_degrees().rem_euclid(360.0),
            "range": cut.reach(),
            "eye": eye.y,
            "targetHeight": cut.sight.target_height(),
            "pointer": self.pointer,
            "source": format!("{:?}", observer.source()).to_lowercase(),
            "terrain": distances.map(|distance| json!([distance, cut.height(distance)])).collect::<Value>(),
            "rays": cut.rays(eye, bake, &spans),
            "exact": cut.spans(CUT_STEPS, |spot| spot.is_seen_by(&traced)),
            "spans": spans,
        }))
    }

    /// The unit's profile and the cut, as lines on the ground.
    fn lines(&self, lens: &Lens) -> Vec<Line> {
        let cut = &self.spoke;
        let (observer, mut lines) = (cut.sight.observer(&cut.viewer), Vec::new());
        let clearing = (CLEARING * cut.sight.eye_height() * lens.unit_scale).min(cut.reach() / 4.0);
        let outside = |[from, to]: [f32; 2]| (to > clearing).then_some([from.max(clearing), to]);
        for index in 0..SPOKES {
            let spoke = Spoke { along: direction(index as f32 * 360.0 / SPOKES as f32), ..*cut };
            for span in
                spoke.spans(SPOKE_STEPS, |spot| spot.is_seen_by(&observer)).into_iter().filter_map(outside)
            {
                spoke.draw(span, SPOKE_COLOR, &mut lines);
            }
        }
        for (seen, color) in [(true, CUT_SEEN), (false, CUT_HIDDEN)] {
            for span in cut
                .spans(CUT_STEPS, |spot| spot.is_seen_by(&observer) == seen)
                .into_iter()
                .filter_map(outside)
            {
                cut.draw(span, color, &mut lines);
            }
        }
        lines
    }
}

#[derive(Default)]
pub struct Inspector {
    /// What the latest `inspect` event said, so that it is not repeated.
    reported: Value,
}

impl Inspector {
    /// The cut's plot, or `null` if there is no unit to inspect.
    pub fn plot(world: &World, page: &PageSettings, pointed_at: Option<Vec2>) -> Value {
        Cut::new(world, page, pointed_at).and_then(|cut| cut.plot()).unwrap_or_default()
    }

    /// Gives the lines that a picture shows, and tells the page if the plot has changed.
    pub fn show(
        &mut self,
        world: &World,
        page: &PageSettings,
        pointed_at: Option<Vec2>,
        lens: &Lens,
        events: &mut Outbox,
    ) -> Vec<Line> {
        let cut = page.inspector.then(|| Cut::new(world, page, pointed_at)).flatten();
        let plot = cut.as_ref().and_then(Cut::plot).unwrap_or_default();
        if plot != self.reported {
            events.emit("inspect", plot.clone());
            self.reported = plot;
        }
        cut.map_or_else(Vec::new, |cut| cut.lines(lens))
    }
}

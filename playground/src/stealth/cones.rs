//! What each guard sees, as triangles on the ground: solid for any stance, and striped for a standing one alone.

use super::trapezoids::{Trapezoid, trapezoids};
use super::watch::{Watch, guards, intruders};
use crate::modelling::shapes::lift;
use crate::scene::ConeVertex;
use crate::world::World;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Blocker, Light, Zone};
use fogline::{Level, Settings, Viewer};

/// The most guards with a cone, nearest to an intruder first.
const CONES: usize = 12;
/// A cone follows the ground in steps of its range over this.
const STEPS: f32 = 20.0;
/// The colour of a cone in sRGB, as its meter fills.
const CALM: Vec3 = Vec3::new(70.0, 225.0, 150.0);
const WARY: Vec3 = Vec3::new(255.0, 205.0, 60.0);
const ALARMED: Vec3 = Vec3::new(255.0, 50.0, 35.0);
/// The share of a meter at which a cone is wary, which is soon, so that being seen shows at once.
const WARY_LEVEL: f32 = 0.15;
/// A cone's opacity out of 255, while its meter is empty and while it is full.
const OPACITY: [f32; 2] = [56.0, 110.0];

/// What all cones depend on.
struct Setting {
    level: Level,
    settings: Settings,
    zones: Vec<Zone>,
    lights: Vec<Light>,
    stances: [f32; 2],
}

impl Setting {
    fn of(world: &World) -> Self {
        Self {
            level: world.level().clone(),
            settings: world.game.settings().clone(),
            zones: world.game.zones().cloned().collect(),
            lights: world.game.lights().to_vec(),
            stances: world.stances(),
        }
    }

    fn holds(&self, world: &World) -> bool {
        self.level.is_same(world.level())
            && self.settings == *world.game.settings()
            && self.zones.iter().eq(world.game.zones())
            && self.lights == world.game.lights()
            && self.stances == world.stances()
    }
}

struct Cone {
    guard: u64,
    viewer: Viewer,
    /// Those that may cast a shadow in it.
    blockers: Vec<Blocker>,
    /// With no colour yet.
    vertices: Vec<ConeVertex>,
}

/// The cones of the guards that are shown.
#[derive(Default)]
pub struct Cones {
    setting: Option<Setting>,
    cones: Vec<Cone>,
}

impl Cones {
    /// Traces the cones of guards who have moved or whose surroundings have changed, and says how many those were.
    pub fn update(&mut self, world: &World) -> usize {
        let (game, mut before) = (&world.game, std::mem::take(&mut self.cones));
        if self.setting.take_if(|setting| !setting.holds(world)).is_some() {
            before.clear();
        }
        let stances = self.setting.get_or_insert_with(|| Setting::of(world)).stances;
        let shown = guards(game).filter(|guard| world.is_shown(guard.id));
        let mut viewers: Vec<_> =
            shown.filter_map(|guard| Some((guard.id, game.viewer(guard.id)?))).collect();
        viewers.retain(|(_, viewer)| viewer.angle < 360.0);
        if let Some(intruder) = intruders(game).next().filter(|_| viewers.len() > CONES) {
            viewers.sort_by_key(|(_, viewer)| viewer.position.distance(intruder.position).to_bits());
        }
        // A blocker beyond a guard's range may still shade a lamp.
        let lamplight = game.lights().iter().map(|light| light.range).fold(0.0, f32::max);

        let mut traced = 0;
        for (guard, viewer) in viewers.into_iter().take(CONES) {
            let reach = viewer.range.max(viewer.near) + lamplight;
            let is_near = |it: &&Blocker| it.center.distance(viewer.position) < reach + it.size.xz().length();
            let blockers: Vec<_> = game.sight().blockers().iter().filter(is_near).copied().collect();
            let is_same =
                |cone: &Cone| cone.guard == guard && cone.viewer == viewer && cone.blockers == blockers;
            self.cones.push(match before.iter().position(is_same) {
                Some(index) => before.swap_remove(index),
                None => {
                    traced += 1;
                    Cone { guard, viewer, blockers, vertices: trace(world, guard, &viewer, stances) }
                }
            });
        }
        traced
    }

    /// Adds the triangles of those whose guards are still shown, in the colours of their meters.
    pub fn show(&self, world: &World, watch: &Watch, vertices: &mut Vec<ConeVertex>) {
        for cone in self.cones.iter().filter(|cone| world.is_shown(cone.guard)) {
            let color = color(watch.level(cone.guard));
            vertices.extend(cone.vertices.iter().map(|&vertex| ConeVertex { color, ..vertex }));
        }
    }
}

fn color(level: f32) -> [u8; 4] {
    let color = if level < WARY_LEVEL {
        CALM.lerp(WARY, level / WARY_LEVEL)
    } else {
        WARY.lerp(ALARMED, (level - WARY_LEVEL) / (1.0 - WARY_LEVEL))
    };
    color.extend(OPACITY[0] + (OPACITY[1] - OPACITY[0]) * level).to_array().map(|channel| channel as u8)
}

/// The triangles of one cone. `stances` are the target heights of one who crouches and of one who stands.
fn trace(world: &World, guard: u64, viewer: &Viewer, stances: [f32; 2]) -> Vec<ConeVertex> {
    let outlines = stances.map(|height| world.game.outline(guard, Some(height)).unwrap_or_default());
    let level = world.level();
    let feet = viewer.elevation.or_else(|| level.surface(viewer.position)).unwrap_or_default();
    let on_floor = |at: Vec2| {
        let floor = world.spot_under(lift(at, feet)).elevation;
        lift(at, floor.or_else(|| level.ground(at)).unwrap_or(feet))
    };
    let triangles = |Trapezoid { corners, inside: [sees_crouching, _] }| {
        let striped = f32::from(!sees_crouching);
        let [a, b, c, d] = corners.map(|at| ConeVertex { position: on_floor(at), striped, color: [0; 4] });
        [a, b, c, a, c, d]
    };
    let step = viewer.range.max(viewer.near).min(level.bounds().extent().length()) / STEPS;
    trapezoids(&outlines, step).into_iter().flat_map(triangles).collect()
}

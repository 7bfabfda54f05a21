//! The level, its blockers, its units and its light, as exposure takes them.

use crate::parts::Parts;
use crate::scene::{Lighting, Model, Prop};
use fogline::exposure::{Lights, Object, PointLight, Shape};
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use fogline::level::{self, Placed, Rect};
use fogline::{Level, Result};

/// Metres of level that are taken beyond what is needed, so that small moves rebuild nothing.
const SPARE: f32 = 24.0;
/// Shadows are followed no further than this, in metres.
const LONGEST_SHADOW: f32 = 150.0;
/// How far a walking model strays from its mesh.
const STRIDE: f32 = 0.35;

/// Some of a level, as exposure takes it.
struct LevelShape {
    level: Level,
    /// What stands on the land is left out.
    bare: bool,
    area: Rect,
    shape: Shape,
}

/// Shapes that are made once and kept.
#[derive(Default)]
pub struct Surroundings {
    level: Option<LevelShape>,
    /// A box and a cylinder that stand on the origin and fill a cube of side 1.
    solids: [Option<Shape>; 2],
    models: Vec<(Model, Shape)>,
}

pub fn lights(lighting: &Lighting) -> Lights {
    let mut lights = Lights::even(lighting.sky);
    (lights.ground, lights.sun, lights.sun_direction) = (lighting.bounce, lighting.sun_color, lighting.sun);
    let lamps = lighting.lamps.iter().take(Lighting::LAMPS);
    lights.points = lamps.map(|lamp| PointLight::new(lamp.position, lamp.color, lamp.radius)).collect();
    lights
}

/// Scales, turns +X to `heading` and moves to `base`.
fn standing(base: Vec3, heading: Vec2, scale: Vec3) -> Mat4 {
    let (ahead, scale) = (Vec3::new(heading.x, 0.0, heading.y), scale.max(Vec3::splat(1e-4)));
    let [x, y, z] =
        [ahead * scale.x, Vec3::Y * scale.y, ahead.cross(Vec3::Y) * scale.z].map(|axis| axis.extend(0.0));
    Mat4::from_cols(x, y, z, base.extend(1.0))
}

fn prism(outline: &[Vec2]) -> Result<Shape> {
    let positions: Vec<_> =
        outline.iter().flat_map(|at| [0.0, 1.0].map(|y| Vec3::new(at.x, y, at.y))).collect();
    let count = positions.len() as u32;
    let faces = |a: u32| {
        let b = (a + 2) % count;
        [[a, b, b + 1], [a, b + 1, a + 1], [0, a, b], [1, a + 1, b + 1]]
    };
    Shape::builder(&positions, &(0..count).step_by(2).flat_map(faces).collect::<Vec<_>>()).spots(0).build()
}

impl Surroundings {
    /// The part of `level` that lies between `points` or can shade them from `sun`.
    pub fn level(&mut self, level: &Level, bare: bool, points: &[Vec3], sun: Vec3) -> Result<Object> {
        let bounds = level.bounds();
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for point in points {
            let reach = ((bounds.max.y - point.y) / sun.y.max(1e-3)).clamp(0.0, LONGEST_SHADOW);
            let sunward = (point + sun * reach).xz();
            (min, max) = (min.min(point.xz()).min(sunward), max.max(point.xz()).max(sunward));
        }
        let [min, max] = [min, max].map(|corner| corner.clamp(bounds.min.xz(), bounds.max.xz()));
        let wanted = Rect { min: min - SPARE, max: max + SPARE };
        // A large area may have been thinned, so it does not serve for a much smaller one.
        let size = |area: &Rect| (area.max - area.min).element_product();
        self.level.take_if(|LevelShape { level: kept, bare: was_bare, area, .. }| {
            let covers = area.contains(min) && area.contains(max) && size(area) < 16.0 * size(&wanted);
            !(kept.is_same(level) && *was_bare == bare && covers)
        });
        if let Some(LevelShape { shape, .. }) = &self.level {
            return Ok(Object::occluder(shape));
        }
        let source = if bare { Parts::of(level).bare_land()? } else { level.clone() };
        let shape = Shape::of_level(&source, wanted)?;
        let kept = self.level.insert(LevelShape { level: level.clone(), bare, area: wanted, shape });
        Ok(Object::occluder(&kept.shape))
    }

    /// Boxes, doors and smoke.
    pub fn add_blockers(&mut self, blockers: &[Placed], objects: &mut Vec<Object>) -> Result<()> {
        for &Placed { blocker, axis, bottom, top, .. } in blockers {
            let round = blocker.shape == level::Shape::Smoke;
            let shape = match &mut self.solids[usize::from(round)] {
                Some(shape) => shape,
                none if round => {
                    let around = |step: u8| Vec2::from_angle(f32::from(step) * 15_f32.to_radians()) / 2.0;
                    none.insert(prism(&(0..24).map(around).collect::<Vec<_>>())?)
                }
                none => {
                    none.insert(prism(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner - 0.5))?)
                }
            };
            let size =
                Vec3::new(blocker.size.x, top - bottom, if round { blocker.size.x } else { blocker.size.z });
            let base = Vec3::new(blocker.center.x, bottom, blocker.center.y);
            objects.push(Object::occluder(shape).placed(standing(base, axis, size)));
        }
        Ok(())
    }

    /// A model as a subject, in about its team's colour.
    pub fn prop(&mut self, id: u64, prop: &Prop) -> Result<Object> {
        let known = self.models.iter().position(|(model, _)| *model == prop.model);
        if known.is_none() {
            let (positions, triangles) = prop.model.geometry();
            self.models.push((prop.model, Shape::builder(&positions, &triangles).stands_in(STRIDE).build()?));
        }
        let shape = &self.models[known.unwrap_or(self.models.len() - 1)].1;
        let color = Vec3::from(prop.color.map(|byte| f32::from(byte) / 255.0)).powf(2.2) * 0.6;
        Ok(Object::subject(id, shape)
            .placed(standing(prop.position, prop.heading, prop.scale))
            .colored(color))
    }
}

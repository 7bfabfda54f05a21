//! Photo mode: the picture through a unit's eyes, and the figures of what is in it.

use super::{Purpose, Studio, lights};
use crate::app::{Answer, App, Play};
use crate::photo_passes::{Develop, Optics};
use crate::scene::{Frame, Lens, Lighting, Prop, Source};
use crate::world::Target;
use fogline::exposure::{self, Camera, ExposureInput, Measurement, Object};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Placed, Shape};
use fogline::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A plate camera, 20 cm high: 35 mm film would show no blur at a landscape's distances.
const SENSOR_HEIGHT: f32 = 0.2;
/// Blur that is plain to see on a screen, as a share of its height.
const TOLERANCE: f32 = 1.0 / 250.0;
/// The nearest units are measured too: this many, within this many eye heights.
const UNITS: (usize, f32) = (12, 40.0);
const NEAR: f32 = 0.25;

/// The camera's controls; see `Shot` in web/photo/session.js. Angles are in degrees.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Shot {
    /// Changes whenever the figures may.
    serial: u32,
    unit: u64,
    yaw: f32,
    pitch: f32,
    fov: f32,
    focus: f32,
    f_number: f32,
    sun_heading: f32,
    sun_height: f32,
    overlay: bool,
    /// Degrees by which the picture steps around the point in focus, while the measuring camera stays.
    aside: f32,
}

/// What the page needs to place a label, for each subject of a batch.
pub(crate) struct Labels {
    serial: u32,
    /// A unit's id, and the bounds.
    subjects: Vec<(Option<u64>, [Vec3; 2])>,
    lens: Lens,
}

fn direction(heading: f32, height: f32) -> Vec3 {
    let [flat, tilt] = [heading, height].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    Vec3::new(flat.x * tilt.x, tilt.y, flat.y * tilt.x)
}

fn eye(play: &Play, id: u64) -> Result<Vec3> {
    let game = &play.world.game;
    let unit = game.unit(id).ok_or_else(|| Error::Invalid("its unit is gone".into()))?;
    let ground = play.level().surface(unit.position).unwrap_or(play.level().bounds().min.y);
    Ok(Vec3::new(
        unit.position.x,
        ground + unit.eye_height.unwrap_or(game.sight().eye_height()),
        unit.position.y,
    ))
}

impl Labels {
    /// The detail of a `photo` event.
    pub fn with(&self, measurements: &[Measurement]) -> Value {
        let forward = (self.lens.target - self.lens.eye).normalize();
        let rows = self.subjects.iter().zip(measurements).map(|(&(unit, [min, max]), seen)| {
            let center = min.midpoint(max);
            let [top, foot] =
                [max.y, min.y].map(|y| self.lens.project(center.with_y(y)).map(|at| at.to_array()));
            // To about its near side.
            let depth = (center - self.lens.eye).dot(forward) - (max - min).xz().min_element() / 4.0;
            json!({
                "unit": unit, "top": top, "foot": foot, "depth": depth, "share": seen.share,
                "relativeShare": seen.relative_share, "lightness": seen.lightness, "focus": seen.focus,
            })
        });
        json!({ "serial": self.serial, "subjects": rows.collect::<Vec<_>>() })
    }
}

impl Shot {
    fn camera(&self, eye: Vec3, aspect: f32) -> Camera {
        let mut camera = Camera::new(eye, eye + direction(self.yaw, self.pitch) * self.focus, self.fov);
        camera.aspect = aspect;
        let lens = &mut camera.lens;
        (lens.f_number, lens.sensor_height, lens.tolerance) = (self.f_number, SENSOR_HEIGHT, TOLERANCE);
        camera
    }

    fn lens(&self, play: &Play, camera: &Camera, aside: f32) -> Lens {
        let (target, bounds) = (camera.position + camera.forward, play.level().bounds());
        let mut eye = camera.position;
        if aside != 0.0 {
            let plan = target.xz() - Vec2::from_angle(aside.to_radians()).rotate(camera.forward.xz());
            let above = eye.y.max(play.level().surface(plan).unwrap_or(f32::MIN) + 1.0);
            eye = Vec3::new(plan.x, above + self.focus * 0.25 * (aside.abs() / 60.0).min(1.0), plan.y);
        }
        Lens::look(eye, target, self.fov, camera.aspect, NEAR, 2.0 * bounds.min.distance(bounds.max) + 400.0)
    }

    /// A low sun is redder, and leaves the sky dimmer.
    fn relight(&self, lighting: &mut Lighting) {
        let day = (self.sun_height / 35.0).clamp(0.0, 1.0).sqrt();
        lighting.sun = direction(self.sun_heading, self.sun_height);
        lighting.sun_color *= Vec3::new(1.1, 0.42, 0.14).lerp(Vec3::ONE, day);
        lighting.sky *= Vec3::new(0.55, 0.4, 0.48).lerp(Vec3::ONE, day);
        lighting.bounce *= 0.4 + 0.6 * day;
    }
}

impl Studio {
    /// The subjects, then the nearest units in `picture`, then the level. All else is in the frame's depth.
    fn cast(
        &mut self,
        play: &Play,
        picture: &Frame,
        shot: &Shot,
        lens: Lens,
    ) -> Result<(Vec<Object>, Labels)> {
        let (mut objects, mut subjects) = (Vec::new(), Vec::new());
        for mesh in self.groups.iter().flat_map(|group| group.meshes()) {
            objects.push(Object::subject(objects.len() as u64, &mesh.shape));
            subjects.push((None, mesh.bounds));
        }
        let reach = UNITS.1 * play.world.game.sight().eye_height();
        let distance = |prop: &Prop| prop.position.distance(lens.eye);
        let mut units: Vec<_> =
            picture.props.iter().filter(|prop| prop.unit.is_some() && distance(prop) < reach).collect();
        units.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        for prop in units.into_iter().take(UNITS.0) {
            let size = prop.reach();
            objects.push(self.surroundings.prop(objects.len() as u64, prop)?);
            subjects.push((prop.unit, [prop.position - size.with_y(0.0), prop.position + size]));
        }
        let points: Vec<_> = subjects.iter().flat_map(|(_, bounds)| *bounds).chain([lens.eye]).collect();
        // A demo level's walls are drawn as houses and pines, whose outlines only the frame has.
        objects.push(self.surroundings.level(
            play.level(),
            picture.site.furnished,
            &points,
            picture.lighting.sun,
        )?);
        // Smoke is drawn over the picture, so it is not in the depth. From inside it, nothing at all is seen.
        let blockers = play.world.game.sight().placed_blockers().iter();
        let mut smoke: Vec<Placed> =
            blockers.filter(|it| it.blocker.shape == Shape::Smoke).copied().collect();
        if let Some(cloud) = smoke.iter_mut().find(|cloud| cloud.blocks(lens.eye, lens.eye)) {
            (cloud.blocker.center, cloud.blocker.size.x) = (lens.eye.xz(), 4.0 * NEAR);
        }
        self.surroundings.add_blockers(&smoke, &mut objects)?;
        Ok((objects, Labels { serial: shot.serial, subjects, lens }))
    }
}

impl App {
    pub(super) fn draw_shot(
        &mut self,
        shot: &Shot,
        encoder: &mut wgpu::CommandEncoder,
        surface: &wgpu::TextureView,
    ) -> Result<()> {
        let (Some(play), Some(gpu)) = (&self.play, &mut self.gpu) else { return Ok(()) };
        let Some(view) = &gpu.view else { return Ok(()) };
        let (device, queue, darkroom) = (&gpu.device, &gpu.queue, &mut gpu.darkroom);
        let camera = shot.camera(eye(play, shot.unit)?, view.size()[0] as f32 / view.size()[1] as f32);
        // Stepping aside shows marks that were made from the unit's own place, so those come first.
        let aside = shot.aside != 0.0 && darkroom.marked == Some(shot.serial);
        let lens = shot.lens(play, &camera, if aside { shot.aside } else { 0.0 });

        let picture = &mut self.picture;
        play.world.fill(picture);
        picture.props.retain(|prop| !prop.ghost && (aside || prop.unit != Some(shot.unit)));
        picture.props.iter_mut().for_each(|prop| prop.selected = false);
        shot.relight(&mut picture.lighting);
        gpu.scene.prepare(device, queue, encoder, picture);
        gpu.scene.draw(queue, encoder, view, &lens);

        let mut marked = aside;
        if !aside {
            let (objects, labels) = self.studio.cast(play, picture, shot, lens)?;
            let lights = lights(&picture.lighting);
            let mut input = ExposureInput::new(std::slice::from_ref(&camera), &objects, &lights);
            input.frame.insert(exposure::Frame::new(view.depth(), lens.view_projection())).color =
                Some(view.color());
            input.marks = shot.overlay || shot.aside != 0.0;
            marked = darkroom.measure((device, queue), encoder, &input, Purpose::Photo(labels))?;
            darkroom.marked = (marked && input.marks).then_some(shot.serial);
            self.pace.redraw |= !marked || shot.aside != 0.0;
        }

        let blur = if aside { 0.0 } else { camera.lens.blur_at_infinity(shot.fov) };
        let develop = darkroom.develop.get_or_insert_with(|| Develop::new(device, view));
        develop.prepare(device, queue, view, &Optics::new(&lens, view, shot.focus, blur));
        if let Some(exposure) = darkroom.exposure.as_ref().filter(|_| marked && (shot.overlay || aside)) {
            develop.paint(encoder, view, exposure.marks(), aside);
        }
        develop.blur(encoder, view);
        gpu.scene.overlay(encoder, view);
        gpu.scene.finish(encoder, view, Source::Fogged, surface);
        Ok(())
    }
}

#[wasm_bindgen]
impl App {
    /// Looks through a unit's eyes with these controls, or with none goes back to the view from above.
    #[wasm_bindgen(js_name = setShot)]
    pub fn set_shot(&mut self, json: Option<String>) -> Answer {
        self.studio.shot = json.map(|json| serde_json::from_str(&json)).transpose()?;
        self.pace.redraw = true;
        Ok(())
    }

    /// Where a unit's eye is, and the height of an ordinary one.
    #[wasm_bindgen(js_name = photoEye)]
    pub fn photo_eye(&self, unit: f64) -> Answer<Vec<f32>> {
        let play = self.play()?;
        let eye = eye(play, unit as u64)?;
        Ok(vec![eye.x, eye.y, eye.z, play.world.game.sight().eye_height()])
    }

    /// Moves a unit to (x, z), if there is ground and the way is clear.
    #[wasm_bindgen(js_name = photoWalk)]
    pub fn photo_walk(&mut self, unit: f64, x: f32, z: f32) -> Answer {
        let (play, id) = (self.play_mut()?, unit as u64);
        let from = eye(play, id)?;
        if play.world.game.sight().clear(from, Vec3::new(x, from.y, z))
            && play.world.drag(Target::Unit(id), Vec2::new(x, z))
        {
            self.pace.touch();
            self.emit("change", json!({ "keys": [], "scene": true }));
        }
        Ok(())
    }

    /// The ground's height, and whether it is the demo level's water.
    #[wasm_bindgen(js_name = photoGround)]
    pub fn photo_ground(&self, x: f32, z: f32) -> Answer<Option<Vec<f32>>> {
        let ground = self.play()?.level().ground(Vec2::new(x, z));
        let is_wet = |y: f32| self.picture.site.water.is_some_and(|water| y <= water + 0.01);
        Ok(ground.map(|y| vec![y, f32::from(u8::from(is_wet(y)))]))
    }

    /// The share of the segment `[x, y, z, x, y, z]` that lies before the level.
    #[wasm_bindgen(js_name = photoRay)]
    pub fn photo_ray(&self, segment: &[f32]) -> Answer<f32> {
        let &[x, y, z, u, v, w] = segment else { return Err(JsError::new("no segment")) };
        let from = Vec3::new(x, y, z);
        let (direction, length) = (Vec3::new(u, v, w) - from).normalize_and_length();
        Ok(self.play()?.level().raycast(from, direction, length).map_or(1.0, |distance| distance / length))
    }
}

//! Subjects, `measureExposure` and photo mode.

use super::{App, opened};
use crate::exposure::{Batches, Subjects};
use crate::graphics::Graphics;
use crate::page::Answer;
use crate::photo::photographer;
use fogline::exposure::{Camera, Measurement};
use fogline::glam::{Vec2, Vec3};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// An empty list.
    #[wasm_bindgen(js_name = newSubjects)]
    pub fn new_subjects(&self) -> Subjects {
        Subjects::default()
    }

    /// Replaces the subjects in the scene: the script's, or photo mode's own.
    #[wasm_bindgen(js_name = showSubjects)]
    pub fn show_subjects(&mut self, subjects: &Subjects, photo: bool) {
        self.studio.show(subjects.clone(), photo);
        self.signals.pace.invalidate_picture();
    }

    /// Measures `subjects` among the level and its blockers, unless the GPU is busy. `camera` holds the
    /// position, the target, the field of view, the focus distance and the f-number.
    #[wasm_bindgen(js_name = beginExposure)]
    pub fn begin_exposure(&mut self, call: u32, subjects: &Subjects, camera: &[f32]) -> Answer<bool> {
        let (Some(level), Some(Graphics { gpu, batches, .. })) = (&self.level, &mut self.graphics) else {
            return Ok(false);
        };
        let &[x, y, z, u, v, w, fov, focus, f_number] = camera else { return Err(JsError::new("no camera")) };
        let mut camera = Camera::new(Vec3::new(x, y, z), Vec3::new(u, v, w), fov);
        (camera.lens.focus_distance, camera.lens.f_number) = (focus, f_number);
        Ok(subjects.measure(call, camera, level.world(), &mut self.surroundings, gpu, batches)?)
    }

    /// The share, relative share, lightness and focus of each subject, once they have arrived.
    #[wasm_bindgen(js_name = finishExposure)]
    pub fn finish_exposure(&mut self, call: u32) -> Answer<Option<Vec<f32>>> {
        let answer = self.graphics.as_mut().ok_or_else(Batches::lost)?.batches.take_answer(call)?;
        let figures = |seen: &Measurement| [seen.share, seen.relative_share, seen.lightness, seen.focus];
        Ok(answer.map(|measurements| measurements.iter().flat_map(figures).collect()))
    }

    /// Looks through a unit's eyes with these controls, or with none goes back to the view from above.
    #[wasm_bindgen(js_name = setShot)]
    pub fn set_shot(&mut self, json: Option<String>) -> Answer {
        self.studio.set_shot(json.map(|json| serde_json::from_str(&json)).transpose()?);
        self.signals.pace.invalidate_picture();
        Ok(())
    }

    /// Where a unit's eye is, and the height of an ordinary one.
    #[wasm_bindgen(js_name = photoEye)]
    pub fn photo_eye(&self, unit: f64) -> Answer<Vec<f32>> {
        let world = opened(self.world())?;
        let eye = photographer::eye(world, unit as u64)?;
        Ok(vec![eye.x, eye.y, eye.z, world.game.sight().eye_height()])
    }

    /// Moves a unit to (x, z), if there is ground and the way is clear.
    #[wasm_bindgen(js_name = photoWalk)]
    pub fn photo_walk(&mut self, unit: f64, x: f32, z: f32) -> Answer {
        if photographer::walk(opened(self.world_mut())?, unit as u64, Vec2::new(x, z))? {
            self.signals.edited();
        }
        Ok(())
    }

    /// The ground's height, and whether it is the demo level's water.
    #[wasm_bindgen(js_name = photoGround)]
    pub fn photo_ground(&self, x: f32, z: f32) -> Answer<Option<Vec<f32>>> {
        let ground = opened(self.world())?.level().ground(Vec2::new(x, z));
        Ok(ground.map(|y| vec![y, f32::from(self.picture.site.is_water(y))]))
    }

    /// The share of the segment `[x, y, z, x, y, z]` that lies before the level.
    #[wasm_bindgen(js_name = photoRay)]
    pub fn photo_ray(&self, segment: &[f32]) -> Answer<f32> {
        let &[x, y, z, u, v, w] = segment else { return Err(JsError::new("no segment")) };
        Ok(photographer::clear_share(opened(self.world())?.level(), Vec3::new(x, y, z), Vec3::new(u, v, w)))
    }
}

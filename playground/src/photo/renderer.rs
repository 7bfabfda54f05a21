//! Draws and measures a shot.

use super::passes::{Optics, PhotoPasses};
use super::photographer::eye;
use super::shot::Shot;
use super::studio::Studio;
use crate::device::{DrawTarget, Gpu};
use crate::exposure::{Batches, Purpose, Surroundings, lights};
use crate::page::Pace;
use crate::scene::{Frame, Scene, Source};
use crate::world::World;
use fogline::Result;
use fogline::exposure::{self, ExposureInput};

/// A shot, and what it is taken of.
pub struct PhotoInput<'a> {
    pub shot: Shot,
    pub studio: &'a Studio,
    pub world: &'a World,
    pub surroundings: &'a mut Surroundings,
    /// Filled anew.
    pub picture: &'a mut Frame,
}

/// Nothing is made on the device until the first shot.
#[derive(Default)]
pub struct PhotoRenderer {
    /// The revision of the studio's subjects that the scene holds.
    revision: u32,
    /// The serial of the shot that the marks belong to.
    marked: Option<u32>,
    passes: Option<PhotoPasses>,
}

impl PhotoRenderer {
    /// Gives the scene the studio's subjects, if they have changed.
    pub fn upload_subjects(&mut self, gpu: &Gpu, scene: &mut Scene, studio: &Studio) {
        if std::mem::replace(&mut self.revision, studio.revision()) != studio.revision() {
            scene.set_subjects(gpu.device(), gpu.queue(), &studio.drawn());
        }
    }

    pub fn draw(
        &mut self,
        target: &mut DrawTarget,
        scene: &mut Scene,
        batches: &mut Batches,
        input: PhotoInput,
        pace: &mut Pace,
    ) -> Result<()> {
        let PhotoInput { shot, studio, world, surroundings, picture } = input;
        let DrawTarget { gpu, ref mut encoder, view, surface } = *target;
        let (device, queue) = (gpu.device(), gpu.queue());
        let camera = shot.camera(eye(world, shot.unit)?, view.size()[0] as f32 / view.size()[1] as f32);
        // Stepping aside shows marks that were made from the unit's own place, so those come first.
        let aside = shot.aside != 0.0 && self.marked == Some(shot.serial);
        let lens = shot.lens(world.level(), &camera, if aside { shot.aside } else { 0.0 });

        world.fill(picture);
        picture.props.retain(|prop| !prop.ghost && (aside || prop.unit != Some(shot.unit)));
        picture.props.iter_mut().for_each(|prop| prop.selected = false);
        shot.relight(&mut picture.lighting);
        scene.prepare(device, queue, encoder, picture);
        scene.draw(queue, encoder, view, &lens);

        let mut marked = aside;
        if !aside {
            let (objects, labels) = studio.objects(world, surroundings, picture, shot.serial, lens)?;
            let lights = lights(&picture.lighting);
            let mut input = ExposureInput::new(std::slice::from_ref(&camera), &objects, &lights);
            input.frame.insert(exposure::Frame::new(view.depth(), lens.view_projection())).color =
                Some(view.color());
            input.marks = shot.overlay || shot.aside != 0.0;
            marked = batches.record(gpu, encoder, &input, Purpose::Photo(labels))?;
            self.marked = (marked && input.marks).then_some(shot.serial);
            if !marked || shot.aside != 0.0 {
                pace.invalidate_picture();
            }
        }

        let blur = if aside { 0.0 } else { camera.lens.blur_at_infinity(shot.fov) };
        let passes = self.passes.get_or_insert_with(|| PhotoPasses::new(device, view));
        passes.prepare(device, queue, view, &Optics::new(&lens, view, shot.focus, blur));
        if let Some(marks) = batches.marks().filter(|_| marked && (shot.overlay || aside)) {
            passes.paint(encoder, view, marks, aside);
        }
        passes.blur(encoder, view);
        scene.overlay(encoder, view);
        scene.finish(encoder, view, Source::Fogged, surface);
        Ok(())
    }
}

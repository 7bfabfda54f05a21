//! Draws the playground, with nothing that WebGL2 lacks.
//!
//! A picture takes [`Scene::prepare`] and [`Scene::draw`]; then the host draws the fog from [`View::color`] into
//! [`View::fogged`]; then [`Scene::overlay`], [`Scene::finish`] and [`Scene::minimap`].

mod buildings;
mod camera;
mod frame;
pub(crate) mod gpu;
mod ground_map;
mod minimap;
mod models;
mod patterns;
mod pipelines;
mod props;
mod shadow;
mod shapes;
mod site;
mod stage;
mod terrain;
mod view;
mod walls;

pub use camera::{Camera, Lens, Ray};
pub use frame::{Effect, Frame, Half, Lamp, Lighting, Line, Prop, Subject, team_color};
pub use minimap::{Minimap, minimap_point};
pub use models::Model;
pub use site::{Doorway, Site};
pub use view::{Source, View};

use bytemuck::Zeroable;
use fogline::glam::Vec3;
use gpu::Geometry;
use pipelines::{Draw, Pipelines};
use shapes::{Shapes, Vertex};
use stage::Stage;
use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};

/// What a scene needs to know of its host.
#[derive(Debug, Clone, Copy)]
pub struct SceneOptions {
    /// Of the texture that [`Scene::finish`] draws into.
    pub surface_format: TextureFormat,
    /// Of a view's colour; it must be possible to filter and blend it.
    pub hdr_format: TextureFormat,
    /// The adapter is a CPU: use fewer triangles and texture samples.
    pub software: bool,
}

/// The renderer. It holds no state of the game, so it can be made again after a lost device.
pub struct Scene {
    options: SceneOptions,
    pipelines: Pipelines,
    patterns: TextureView,
    shadow: shadow::Shadow,
    props: props::Props,
    overview: minimap::Overview,
    stage: Option<Stage>,
    subjects: Option<Geometry>,
}

impl Scene {
    /// A scene with no level yet.
    pub fn new(device: &Device, queue: &Queue, options: SceneOptions) -> Self {
        let pipelines = Pipelines::new(device, options);
        Self {
            options,
            patterns: stage::pattern_texture(device, queue),
            shadow: shadow::Shadow::new(device, &pipelines, options.software),
            props: props::Props::new(device, queue, if options.software { 400 } else { 2500 }),
            overview: minimap::Overview::new(device, &pipelines, options.hdr_format),
            pipelines,
            stage: None,
            subjects: None,
        }
    }

    /// Replaces the extra meshes.
    pub fn set_subjects(&mut self, device: &Device, queue: &Queue, subjects: &[Subject]) {
        let mut all = Shapes::default();
        for subject in subjects {
            let base = all.vertices.len() as u32;
            all.vertices.extend(subject.positions.iter().enumerate().map(|(index, &position)| {
                let linear = subject.colors.get(index).or(subject.colors.last()).unwrap_or(&Vec3::ONE);
                let color =
                    (linear.powf(1.0 / 2.2) * 255.0 + 0.5).extend(0.0).to_array().map(|value| value as u8);
                Vertex { position, color, ..Vertex::zeroed() }
            }));
            all.triangles
                .extend(subject.triangles.iter().map(|corners| corners.map(|i| i.saturating_add(base))));
        }
        let geometry = || Geometry::new(device, queue, "scene.subjects", &all.vertices, &all.triangles);
        self.subjects = (!all.triangles.is_empty()).then(geometry);
        self.shadow.sun = None;
    }

    /// Uploads a frame for every view that is drawn in this submission. GPU objects are made only when the
    /// level changes, or when there is more to draw than ever before.
    pub fn prepare(&mut self, device: &Device, queue: &Queue, encoder: &mut CommandEncoder, frame: &Frame) {
        let Some(level) = &frame.level else {
            self.stage = None;
            return;
        };
        match self.stage.as_mut().filter(|stage| stage.has_ground_of(level, &frame.site)) {
            Some(stage) if stage.level.breaches() == level.breaches() => {}
            kept => {
                match kept {
                    Some(stage) => stage.set_breached(device, queue, level),
                    None => self.stage = Some(Stage::new(device, queue, self, level, &frame.site)),
                }
                self.shadow.sun = None;
            }
        }
        let Some(stage) = &self.stage else { return };
        if self.shadow.sun != Some(frame.lighting.sun) {
            let (min, max) = stage.bounds();
            let (low, high) = self.subjects.as_ref().map_or((min, max), Geometry::bounds);
            self.shadow.aim(queue, frame.lighting.sun, (min.min(low), max.max(high)));
            self.overview.fresh = false;
            let mut pass = gpu::pass(encoder, "scene.shadow", None, Some(&self.shadow.map), true);
            pass.set_bind_group(0, &self.shadow.camera.group, &[]);
            pass.set_bind_group(1, &stage.group, &[]);
            stage.draw(&mut pass, &self.pipelines, self.shadow.fit.0, true);
            if let Some(subjects) = &self.subjects {
                subjects.draw(&mut pass, self.pipelines.get(Draw::SolidShadow), self.shadow.fit.0);
            }
        }
        stage.light(queue, &frame.lighting, self.shadow.fit);
        self.props.upload(device, queue, frame, stage);
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, stage: &Stage, view: &View) {
        pass.set_bind_group(0, &view.camera.group, &[]);
        pass.set_bind_group(1, &stage.group, &[]);
        pass.set_bind_group(2, &self.shadow.group, &[]);
    }

    /// Draws all that the fog covers into the view's colour and depth.
    pub fn draw(&self, queue: &Queue, encoder: &mut CommandEncoder, view: &View, lens: &Lens) {
        view.camera.write(queue, lens, view.size());
        let mut pass = gpu::pass(encoder, "scene.draw", Some(view.color()), Some(view.depth()), true);
        let Some(stage) = &self.stage else { return };
        self.bind(&mut pass, stage, view);
        self.props.draw_models(&mut pass, &self.pipelines, false);
        if let Some(subjects) = &self.subjects {
            subjects.draw(&mut pass, self.pipelines.get(Draw::Subject), lens.view_projection());
        }
        stage.draw(&mut pass, &self.pipelines, lens.view_projection(), false);
        pass.set_pipeline(self.pipelines.get(Draw::Sky));
        pass.draw(0..3, 0..1);
        self.props.draw_ground_marks(&mut pass, &self.pipelines, lens.overview);
    }

    /// Draws ghosts, selection rings, smoke, flares and lines over the view's fogged texture.
    pub fn overlay(&self, encoder: &mut CommandEncoder, view: &View) {
        if let Some(stage) = self.stage.as_ref().filter(|_| self.props.has_overlay()) {
            let mut pass =
                gpu::pass(encoder, "scene.overlay", Some(view.fogged()), Some(view.depth()), false);
            self.bind(&mut pass, stage, view);
            self.props.draw_overlay(&mut pass, &self.pipelines);
        }
    }

    /// Tone-maps one of the view's textures and stretches it over `surface`.
    pub fn finish(&self, encoder: &mut CommandEncoder, view: &View, source: Source, surface: &TextureView) {
        let mut pass = gpu::pass(encoder, "scene.finish", Some(surface), None, true);
        // A software adapter that already draws at a lower resolution has no time for anti-aliasing.
        let hurried = self.options.software && view.size()[0] < surface.texture().width();
        pass.set_pipeline(self.pipelines.get(if hurried { Draw::Finish } else { Draw::FinishSmoothed }));
        pass.set_bind_group(0, &view.pictures[source as usize], &[]);
        pass.draw(0..3, 0..1);
    }

    /// The GPU memory that it holds, views apart.
    pub fn gpu_bytes(&self) -> u64 {
        let textures = gpu::texture_bytes(&self.patterns) * 4 / 3 + gpu::texture_bytes(&self.shadow.map);
        let geometry =
            self.stage.as_ref().map_or(0, Stage::bytes) + self.subjects.as_ref().map_or(0, Geometry::bytes);
        textures + geometry + self.props.bytes() + self.overview.view.gpu_bytes()
    }
}

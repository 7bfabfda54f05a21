//! The scene's passes, in the order that a picture takes them.

use super::camera::Lens;
use super::floor_lookup::no_floors;
use super::frame::{Frame, Subject};
use super::gpu::{self, Geometry};
use super::gpu_cones::GpuCones;
use super::gpu_level::GpuLevel;
use super::gpu_strokes::GpuStrokes;
use super::minimap::{Minimap, MinimapPass};
use super::options::SceneOptions;
use super::patterns;
use super::pipelines::{Draw, Pipelines};
use super::props::Props;
use super::shadow::Shadow;
use super::view::{Source, View};
use crate::modelling::shapes::{Shapes, Vertex};
use bytemuck::Zeroable;
use fogline::glam::Vec3;
use wgpu::{CommandEncoder, Device, Queue, TextureView};

/// The renderer. It holds no state of the game, so it can be made again after a lost device.
pub struct Scene {
    pipelines: Pipelines,
    patterns: TextureView,
    shadow: Shadow,
    props: Props,
    strokes: GpuStrokes,
    cones: GpuCones,
    shows_outlines: bool,
    minimap: MinimapPass,
    level: Option<GpuLevel>,
    subjects: Option<Geometry>,
}

impl Scene {
    /// A scene with no level yet.
    pub fn new(device: &Device, queue: &Queue, options: SceneOptions) -> Self {
        let pipelines = Pipelines::new(device, options);
        Self {
            patterns: gpu::image(device, queue, "scene.patterns", [patterns::SIZE; 2], &patterns::texels()),
            shadow: Shadow::new(device, &pipelines, options.software),
            props: Props::new(device, queue, if options.software { 400 } else { 2500 }),
            strokes: GpuStrokes::new(device),
            cones: GpuCones::new(device),
            shows_outlines: false,
            minimap: MinimapPass::new(device, &pipelines),
            pipelines,
            level: None,
            subjects: None,
        }
    }

    /// A view of that many pixels, kept within what the device allows.
    pub fn view(&self, device: &Device, size: [u32; 2]) -> View {
        View::new(device, &self.pipelines, size)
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
            self.level = None;
            return;
        };
        let (pipelines, patterns) = (&self.pipelines, &self.patterns);
        match self.level.as_mut().filter(|kept| kept.is_version_of(level, &frame.site)) {
            Some(kept) if kept.source().is_same(level) => {}
            Some(kept) => {
                kept.follow(device, queue, pipelines, patterns, level);
                self.shadow.sun = None;
            }
            None => {
                self.level = Some(GpuLevel::new(device, queue, pipelines, patterns, level, frame));
                self.shadow.sun = None;
            }
        }
        let Some(level) = &mut self.level else { return };
        if level.set_cut(device, queue, frame.cut)
            | level.set_overlaid(device, queue, frame.overlaid)
            | level.set_art(device, queue, pipelines, frame.art.as_ref())
        {
            self.shadow.sun = None;
        }
        if self.shadow.sun != Some(frame.lighting.sun) {
            let casters = self.subjects.iter().map(Geometry::bounds).fold(level.bounds(), gpu::union);
            self.shadow.aim(queue, frame.lighting.sun, casters, frame.cut);
            self.minimap.invalidate();
            let from_sun = self.shadow.fit.view_projection;
            let mut pass = gpu::pass(encoder, "scene.shadow", None, Some(&self.shadow.map), true);
            pass.set_bind_group(0, &self.shadow.camera.group, &[]);
            level.bind(&mut pass);
            level.draw(&mut pass, &self.pipelines, from_sun, true);
            if let Some(subjects) = &self.subjects {
                subjects.draw(&mut pass, self.pipelines.get(Draw::SolidShadow), from_sun);
            }
        }
        level.light(queue, &frame.lighting, self.shadow.fit);
        self.props.upload(device, queue, frame, level);
        self.strokes.upload(device, queue, &frame.strokes);
        self.cones.upload(device, queue, &frame.cones);
        self.shows_outlines = frame.outlines && !level.outlines.is_empty();
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, level: &GpuLevel, view: &View) {
        pass.set_bind_group(0, &view.camera.group, &[]);
        level.bind(pass);
        pass.set_bind_group(2, &self.shadow.group, &[]);
    }

    /// Draws all that the fog covers into the view's colour and depth.
    pub fn draw(&self, queue: &Queue, encoder: &mut CommandEncoder, view: &View, lens: &Lens) {
        view.camera.write(queue, lens, view.size());
        let mut pass = gpu::pass(encoder, "scene.draw", Some(view.color()), Some(view.depth()), true);
        let Some(level) = &self.level else { return };
        self.bind(&mut pass, level, view);
        self.props.draw_models(&mut pass, &self.pipelines, false);
        if let Some(subjects) = &self.subjects {
            subjects.draw(&mut pass, self.pipelines.get(Draw::Subject), lens.view_projection());
        }
        level.draw(&mut pass, &self.pipelines, lens.view_projection(), false);
        pass.set_pipeline(self.pipelines.get(Draw::Sky));
        pass.draw(0..3, 0..1);
        if self.shows_outlines {
            level.outlines.draw(&mut pass, &self.pipelines);
        }
        self.props.draw_ground_marks(&mut pass, &self.pipelines, lens.overview);
    }

    /// Draws cones, outlines, ghosts, selection rings, smoke, flares and lines over the view's fogged texture.
    pub fn overlay(&self, encoder: &mut CommandEncoder, view: &View) {
        let has_any = self.props.has_overlay()
            || self.shows_outlines
            || !self.strokes.is_empty()
            || !self.cones.is_empty();
        if let Some(level) = self.level.as_ref().filter(|_| has_any) {
            let mut pass =
                gpu::pass(encoder, "scene.overlay", Some(view.fogged()), Some(view.depth()), false);
            self.bind(&mut pass, level, view);
            self.cones.draw(&mut pass, &self.pipelines);
            if self.shows_outlines {
                level.outlines.draw_faintly(&mut pass, &self.pipelines);
            }
            self.strokes.draw(&mut pass, &self.pipelines);
            self.props.draw_overlay(&mut pass, &self.pipelines);
        }
    }

    /// Tone-maps one of the view's textures and stretches it over `surface`.
    pub fn finish(&self, encoder: &mut CommandEncoder, view: &View, source: Source, surface: &TextureView) {
        let mut pass = gpu::pass(encoder, "scene.finish", Some(surface), None, true);
        // A software adapter that already draws at a lower resolution has no time for anti-aliasing.
        let hurried = self.pipelines.options.software && view.size()[0] < surface.texture().width();
        pass.set_pipeline(self.pipelines.get(if hurried { Draw::Finish } else { Draw::FinishSmoothed }));
        pass.set_bind_group(0, &view.pictures[source as usize], &[]);
        pass.draw(0..3, 0..1);
    }

    /// Sets the minimap's fog: sight in red and explored ground in green, with its `floors` if it has any. Call it
    /// when a texture is replaced.
    pub fn set_minimap_fog(&mut self, device: &Device, fog: &TextureView, floors: Option<&TextureView>) {
        let floors = floors.cloned().unwrap_or_else(|| no_floors(device));
        self.minimap.set_fog(device, &self.pipelines, fog, &floors);
    }

    /// Draws the minimap over a finished picture, with the outline of what `lens` sees.
    pub fn minimap(
        &mut self,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        surface: &TextureView,
        minimap: &Minimap,
        lens: &Lens,
    ) {
        let Some(level) = self.level.as_ref().filter(|_| self.minimap.has_fog() && minimap.fits(surface))
        else {
            return;
        };
        let bounds = level.source().bounds();
        if let Some(above) = self.minimap.redraw_backdrop(bounds) {
            let view = self.minimap.backdrop();
            view.camera.write(queue, &Lens { cut: lens.cut, ..above }, view.size());
            let mut pass = gpu::pass(encoder, "scene.overview", Some(view.color()), Some(view.depth()), true);
            self.bind(&mut pass, level, view);
            level.draw(&mut pass, &self.pipelines, above.view_projection(), false);
            if !level.has_art() {
                level.outlines.draw(&mut pass, &self.pipelines);
            }
        }
        self.minimap.prepare(queue, minimap, bounds, lens, self.props.is_crowded());
        let mut pass = gpu::pass(encoder, "scene.minimap", Some(surface), None, false);
        self.minimap.draw(&mut pass, &self.pipelines, minimap, &self.props);
    }

    /// The GPU memory that it holds, views apart.
    pub fn gpu_bytes(&self) -> u64 {
        let textures = gpu::texture_bytes(&self.patterns) * 4 / 3 + gpu::texture_bytes(&self.shadow.map);
        let geometry = self.level.as_ref().map_or(0, GpuLevel::bytes)
            + self.subjects.as_ref().map_or(0, Geometry::bytes);
        textures
            + geometry
            + self.props.bytes()
            + self.strokes.bytes()
            + self.cones.bytes()
            + self.minimap.backdrop().gpu_bytes()
    }
}

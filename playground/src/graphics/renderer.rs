//! The picture from above: the scene, the fog of each half, a stage or the errors, and the minimap.

use crate::device::{DrawTarget, Gpu, SLOW_FRAME_MS};
use crate::fogs::Fogs;
use crate::page::{Pace, now};
use crate::play::Screen;
use crate::scene::{Frame, Lens, Minimap, Scene, SceneOptions, Source};
use crate::settings::{AllSettings, Stage};
use crate::stage::{Layer, StagePass};
use crate::world::World;
use fogline::fog::{Fog, ProjectInput};
use wgpu::{TextureFormat, TextureView};

/// The map stage decodes tiles for this many frames' time in each frame, so that it needs few where they are
/// slow, but for no less and no more than these milliseconds.
const DECODE_FRAMES: f64 = 3.0;
const LEAST_DECODE_MS: f64 = 50.0;
const MOST_DECODE_MS: f64 = 2000.0;

/// What the picture from above shows.
pub struct Overview<'a> {
    pub world: &'a World,
    pub settings: &'a AllSettings,
    pub screen: &'a Screen,
    /// Already filled from the world.
    pub picture: &'a mut Frame,
}

/// The scissor rectangles left and right of the divider. With no split view, the right one is empty.
type Halves = [[u32; 4]; 2];

pub struct Renderer {
    scene: Scene,
    surface_format: TextureFormat,
    /// Made when it is first shown.
    stage: Option<StagePass>,
    /// The fog and its floor lookup, as the minimap is bound to them.
    minimap_fog: Option<(TextureView, Option<TextureView>)>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, options: SceneOptions) -> Self {
        let scene = Scene::new(gpu.device(), gpu.queue(), options);
        Self { scene, surface_format: options.surface_format, stage: None, minimap_fog: None }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub fn draw(&mut self, target: &mut DrawTarget, fogs: &mut Fogs, shown: Overview, pace: &mut Pace) {
        let (device, queue, view) = (target.gpu.device(), target.gpu.queue(), target.view);
        let (page, lens, right_units) = (&shown.settings.page, shown.screen.lens(), fogs.right_units());
        let decode_ms = (DECODE_FRAMES * target.gpu.frame_ms().unwrap_or(SLOW_FRAME_MS))
            .clamp(LEAST_DECODE_MS, MOST_DECODE_MS);
        let deadline = now() + decode_ms;
        let [width, height] = view.size();
        let divider = if right_units.is_some() { (page.divider * width as f32) as u32 } else { width };
        let halves = [[0, 0, divider, height], [divider, 0, width - divider, height]];
        if let Some(units) = right_units {
            shown.world.split(shown.picture, halves, &units);
        }
        shown.world.cut_away(shown.picture, lens.cut);

        self.scene.prepare(device, queue, target.encoder, shown.picture);
        self.scene.draw(queue, target.encoder, view, lens);
        if page.stage == Stage::Final {
            project_fog(target, fogs, halves, lens);
            self.scene.overlay(target.encoder, view);
        }
        let source = if page.stage == Stage::Final { Source::Fogged } else { Source::Color };
        self.scene.finish(target.encoder, view, source, target.surface);
        if (page.stage != Stage::Final || page.errors)
            && self.draw_stage(target, fogs, &shown, halves, deadline)
        {
            pace.invalidate_picture();
        }
        self.draw_minimap(target, fogs.main(), &shown);
    }

    /// Says whether another frame would show more.
    fn draw_stage(
        &mut self,
        target: &mut DrawTarget,
        fogs: &Fogs,
        shown: &Overview,
        halves: Halves,
        deadline: f64,
    ) -> bool {
        let pass = self.stage.get_or_insert_with(|| StagePass::new(target.gpu.device(), self.surface_format));
        let traced = fogs.traced().and_then(Fog::textures).map(|textures| textures.raw);
        let mut unfinished = false;
        for (index, (fog, sight)) in fogs.halves(&shown.world.game).enumerate() {
            let Some(textures) = fog.textures() else { continue };
            let layer = Layer { index, scissor: halves[index], textures, traced, map: sight.map(), deadline };
            unfinished |= pass.draw(target, shown.screen.lens(), &shown.settings.page, &layer);
        }
        unfinished
    }

    fn draw_minimap(&mut self, target: &mut DrawTarget, fog: &Fog, shown: &Overview) {
        let (Some(rect), Some(textures)) = (shown.screen.minimap(), fog.textures()) else { return };
        let bound = (textures.blurred.clone(), textures.floors.cloned());
        if self.minimap_fog.as_ref() != Some(&bound) {
            self.scene.set_minimap_fog(target.gpu.device(), textures.blurred, textures.floors);
            self.minimap_fog = Some(bound);
        }
        let look = &shown.settings.fog;
        let shade = [look.unexplored_strength, look.fog_strength].map(|strength| 1.0 - strength);
        let minimap =
            Minimap { rect, fog_origin: textures.layout.origin, fog_size: textures.blurred_size, shade };
        self.scene.minimap(target.gpu.queue(), target.encoder, target.surface, &minimap, shown.screen.lens());
    }
}

/// Draws each half's fog from the view's colour into its second texture.
fn project_fog(target: &mut DrawTarget, fogs: &mut Fogs, halves: Halves, lens: &Lens) {
    let (view, inverse) = (target.view, lens.view_projection().inverse());
    for (fog, half) in fogs.halves_mut().zip(halves).filter(|&(_, [_, _, width, _])| width > 0) {
        let mut input = ProjectInput::new(view.color(), view.depth(), view.fogged(), inverse);
        input.scissor = Some(half);
        fog.project(target.gpu.device(), target.gpu.queue(), target.encoder, &input);
    }
}

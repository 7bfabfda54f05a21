//! The picture: the scene, its fog on each side of the divider, a stage or the errors, and the minimap.

use super::stage::{Layer, StagePass};
use super::{App, now};
use crate::scene::{Minimap, Source};
use crate::settings::Stage;
use fogline::fog::ProjectInput;
use fogline::glam::Vec2;
use wgpu::{CommandEncoder, TextureView};

/// The minimap's longer side at most, and its distance from the canvas's edges, in CSS pixels.
const MINIMAP_SIDE: f32 = 190.0;
const MINIMAP_MARGIN: f32 = 12.0;
/// On a canvas narrower than the first of a pair, the page's tools take the second of its bottom.
const TOOLS: [(f32, f32); 2] = [(720.0, 100.0), (1120.0, 48.0)];
/// The minimap keeps its top this far below the canvas's, where the page has its header.
const HEADER: f32 = 120.0;

impl App {
    /// The minimap's left, top, width and height in the picture's pixels.
    pub(super) fn minimap_rect(&self) -> Option<[f32; 4]> {
        let extent = self.play.as_ref().filter(|_| self.settings.page.minimap)?.level().bounds().extent();
        let canvas = Vec2::from(self.size.map(|side| side as f32)) / self.density;
        let side = MINIMAP_SIDE.min(canvas.min_element() * 0.28);
        let size = (extent / extent.max_element() * side).max(Vec2::splat(8.0));
        let tools = TOOLS.iter().find(|(width, _)| canvas.x < *width).map_or(0.0, |&(_, height)| height);
        let bottom = (canvas.y - tools).max(HEADER + side).min(canvas.y) - MINIMAP_MARGIN;
        Some([MINIMAP_MARGIN, bottom - size.y, size.x, size.y].map(|css| (css * self.density).round()))
    }

    pub(super) fn draw(&mut self, encoder: &mut CommandEncoder, surface: &TextureView) {
        if self.draw_photo(encoder, surface) {
            return;
        }
        let (Some(lens), Some(play)) = (self.lens(), &self.play) else { return };
        play.world.fill(&mut self.picture);
        self.inspect_in_picture();
        let minimap_rect = self.minimap_rect();
        // Where frames are slow, the map stage does more in each, so that it needs few.
        let deadline = now() + (3.0 * self.frame_ms()).clamp(50.0, 2000.0);

        let (Some(play), Some(gpu)) = (&self.play, &mut self.gpu) else { return };
        let (Some(view), Some(sides)) = (&gpu.view, &mut gpu.sides) else { return };
        let (device, queue, page) = (&gpu.device, &gpu.queue, &self.settings.page);
        let [width, height] = view.size();
        let divider = if sides.compare.is_some() { (page.divider * width as f32) as u32 } else { width };
        let halves = [[0, 0, divider, height], [divider, 0, width - divider, height]];
        if sides.compare.is_some() {
            play.world.split(&mut self.picture, halves, &sides.compare_units);
        }
        gpu.scene.prepare(device, queue, encoder, &self.picture);
        gpu.scene.draw(queue, encoder, view, &lens);

        if page.stage == Stage::Final {
            let fogs = [Some(&mut sides.main), sides.compare.as_mut().map(|side| &mut side.fog)];
            for (fog, half) in fogs.into_iter().flatten().zip(halves).filter(|(_, half)| half[2] > 0) {
                let inverse = lens.view_projection().inverse();
                let mut input = ProjectInput::new(view.color(), view.depth(), view.fogged(), inverse);
                input.scissor = Some(half);
                fog.project(device, queue, encoder, &input);
            }
            gpu.scene.overlay(encoder, view);
        }
        let source = if page.stage == Stage::Final { Source::Fogged } else { Source::Color };
        gpu.scene.finish(encoder, view, source, surface);

        if page.stage != Stage::Final || page.errors {
            let pass = gpu.stage.get_or_insert_with(|| StagePass::new(device, gpu.config.format));
            let traced = sides.traced.as_ref().and_then(|side| side.fog.textures());
            let compare = sides.compare.as_ref().map(|side| (&side.fog, &side.sight));
            let shown = std::iter::once((&sides.main, play.world.game.sight())).chain(compare);
            for (index, (fog, sight)) in shown.enumerate() {
                let Some(textures) = fog.textures() else { continue };
                let traced = traced.as_ref().map(|traced| traced.raw);
                let layer =
                    Layer { index, scissor: halves[index], textures, traced, map: sight.map(), deadline };
                self.pace.redraw |= pass.draw((device, queue), encoder, (view, surface), &lens, page, &layer);
            }
        }

        let (Some(rect), Some(textures)) = (minimap_rect, sides.main.textures()) else { return };
        if gpu.minimap_fog.as_ref() != Some(textures.blurred) {
            gpu.scene.set_minimap_fog(device, gpu.minimap_fog.insert(textures.blurred.clone()));
        }
        let fog = &self.settings.fog;
        let shade = [fog.unexplored_strength, fog.fog_strength].map(|strength| 1.0 - strength);
        let minimap =
            Minimap { rect, fog_origin: textures.layout.origin, fog_size: textures.blurred_size, shade };
        gpu.scene.minimap(queue, encoder, surface, &minimap, &lens);
    }
}

//! Gestures: the camera, picking, dragging and the tools. Screen points are in NDC, from -1 to 1 with Y up.

use super::{App, opened};
use crate::page::{Answer, parse};
use crate::play::{Inspector, OpenLevel, selection, tool_cursor, tools};
use crate::world::Spot;
use fogline::glam::{Vec2, Vec3};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// Where the point `above` the ground or the `elevation` at (x, z) shows; nothing if it is behind the camera.
    #[wasm_bindgen(js_name = toScreen)]
    pub fn to_screen(&self, x: f32, z: f32, above: f32, elevation: Option<f32>) -> Vec<f32> {
        let spot = Spot { xz: Vec2::new(x, z), elevation };
        let project = || self.screen()?.lens().project(self.world()?.foot(spot) + Vec3::Y * above);
        project().map_or_else(Vec::new, |point| point.to_array().into())
    }

    /// Drags the ground from one point of the screen to another.
    pub fn pan(&mut self, from_x: f32, from_y: f32, to_x: f32, to_y: f32) {
        let Some(level) = &mut self.level else { return };
        let delta = Vec2::new((to_x - from_x) * self.viewport.aspect(), to_y - from_y);
        level.move_camera(&mut self.signals, |camera| camera.pan(delta));
    }

    /// Turns the camera, by degrees.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        let Some(level) = &mut self.level else { return };
        level.move_camera(&mut self.signals, |camera| camera.orbit(yaw, pitch));
    }

    /// Multiplies the camera's distance, and keeps the ground at (x, y) about where it is.
    pub fn zoom(&mut self, factor: f32, x: f32, y: f32) {
        let Some(level) = &mut self.level else { return };
        level.zoom(factor, Vec2::new(x * self.viewport.aspect(), y), &mut self.signals);
    }

    /// The storeys' heights, and that of the floor that is looked at.
    pub fn storeys(&self) -> String {
        self.level.as_ref().map_or(json!({ "elevations": [], "shown": null }), OpenLevel::storeys).to_string()
    }

    /// Looks at the storey above or below.
    #[wasm_bindgen(js_name = stepStorey)]
    pub fn step_storey(&mut self, upwards: bool) {
        self.level.iter_mut().for_each(|level| level.step_storey(upwards, &mut self.signals));
    }

    /// The pointer has moved with no button down. Gives the cursor for what is under it.
    pub fn hover(&mut self, x: f32, y: f32, reach: f32) -> String {
        let page = self.config.page();
        let (Some(screen), Some(level)) = (self.screen(), &self.level) else {
            return tool_cursor(page.tool).into();
        };
        self.pointer
            .hover(level.world(), &screen, page, Vec2::new(x, y), reach, &mut self.signals.pace)
            .into()
    }

    /// A press begins. Says what it has taken hold of, if anything.
    pub fn grab(&mut self, x: f32, y: f32, reach: f32) -> Option<String> {
        self.hover(x, y, reach);
        let (screen, level) = (self.screen()?, self.level.as_mut()?);
        self.pointer
            .grab(level, &screen, self.config.page(), Vec2::new(x, y), reach, &mut self.signals)
            .map(Into::into)
    }

    /// Moves what is held.
    #[wasm_bindgen(js_name = dragTo)]
    pub fn drag_to(&mut self, x: f32, y: f32) {
        let (Some(screen), Some(level)) = (self.screen(), &mut self.level) else { return };
        self.pointer.drag(level, &screen, self.config.page(), Vec2::new(x, y), &mut self.signals);
    }

    /// Lets go. A line that was dragged out is drawn if it `lands`.
    pub fn release(&mut self, lands: bool) {
        if let Some(level) = &mut self.level {
            self.pointer.release(level.world_mut(), self.config.page().tool, lands, &mut self.signals);
        }
    }

    /// The pointer has left the picture.
    pub fn leave(&mut self) {
        self.pointer.leave(&mut self.signals.pace);
    }

    /// Turns snapping off while a key is held.
    #[wasm_bindgen(js_name = setFreehand)]
    pub fn set_freehand(&mut self, is_freehand: bool) {
        self.pointer.sketch.is_freehand = is_freehand;
    }

    /// Drops the line that was begun, and says whether there was one.
    #[wasm_bindgen(js_name = stopDrawing)]
    pub fn stop_drawing(&mut self) -> bool {
        let was_begun = self.pointer.sketch.is_begun();
        self.pointer.sketch.stop();
        self.signals.pace.invalidate_picture();
        was_begun
    }

    /// Uses the tool. With `add`, a unit joins the selection or leaves it.
    pub fn click(&mut self, x: f32, y: f32, reach: f32, add: bool) {
        let (Some(screen), Some(level)) = (self.screen(), &mut self.level) else { return };
        let page = self.config.page();
        if let Some(kind) = page.tool.draws() {
            self.pointer.sketch.aim(level.world(), &screen, page, Vec2::new(x, y));
            self.pointer.sketch.click(level.world_mut(), kind, &mut self.signals);
        } else if let Some(pick) = tools::aim(page.tool, level.world(), &screen, Vec2::new(x, y), reach) {
            tools::click(level.world_mut(), page, pick, add, &mut self.signals);
        }
    }

    /// Sends the selection to a point, whatever the tool.
    pub fn order(&mut self, x: f32, y: f32) {
        let (Some(screen), Some(world)) = (self.screen(), self.world_mut()) else { return };
        if let Some(goal) = screen.ground_at(world, Vec2::new(x, y)) {
            world.order_move(goal);
            self.signals.edited();
        }
    }

    /// Selects those of these units that are shown.
    pub fn select(&mut self, ids: &str) -> Answer {
        let ids: Vec<u64> = parse("select", ids)?;
        if let Some(level) = &mut self.level {
            selection::set(level.world_mut(), &ids, &mut self.signals);
        }
        Ok(())
    }

    /// Selects the viewed teams' units between two corners.
    #[wasm_bindgen(js_name = selectBox)]
    pub fn select_box(&mut self, from_x: f32, from_y: f32, to_x: f32, to_y: f32) {
        let (Some(screen), Some(level)) = (self.screen(), &mut self.level) else { return };
        level.world_mut().select_within(screen.lens(), Vec2::new(from_x, from_y), Vec2::new(to_x, to_y));
        self.signals.selected(level.world().selection());
    }

    /// Selects the viewed teams' next unit, and looks at it.
    #[wasm_bindgen(js_name = selectNext)]
    pub fn select_next(&mut self, backwards: bool) {
        let Some(level) = &mut self.level else { return };
        if let Some(position) = selection::next(level.world_mut(), backwards, &mut self.signals) {
            level.follow_selection(&mut self.signals);
            level.look_at(position, &mut self.signals);
        }
    }

    /// Moves the selection a step across the screen, where there is ground.
    #[wasm_bindgen(js_name = nudgeSelection)]
    pub fn nudge_selection(&mut self, right: f32, up: f32) -> Answer {
        let Some(level) = &mut self.level else { return Ok(()) };
        let camera = level.camera();
        selection::nudge(level.world_mut(), camera, Vec2::new(right, up))?;
        self.signals.edited();
        Ok(())
    }

    /// Moves the selection to the next floor above or below.
    #[wasm_bindgen(js_name = liftSelection)]
    pub fn lift_selection(&mut self, upwards: bool) -> Answer {
        self.world_mut().map_or(Ok(()), |world| selection::change_floor(world, upwards))?;
        self.signals.edited();
        Ok(())
    }

    /// Turns the selection, by degrees.
    #[wasm_bindgen(js_name = turnSelection)]
    pub fn turn_selection(&mut self, degrees: f32) -> Answer {
        self.world_mut().map_or(Ok(()), |world| selection::turn(world, degrees))?;
        self.signals.edited();
        Ok(())
    }

    /// Has the soldiers of team 0 crouch or stand up, and go on their way.
    #[wasm_bindgen(js_name = setCrouching)]
    pub fn set_crouching(&mut self, crouching: bool) -> Answer {
        opened(self.world_mut())?.set_crouching(crouching)?;
        self.signals.edited();
        Ok(())
    }

    /// Sets these fields on every selected unit.
    #[wasm_bindgen(js_name = editSelection)]
    pub fn edit_selection(&mut self, changes: &str) -> Answer {
        let changes = parse("editSelection", changes)?;
        self.world_mut().map_or(Ok(()), |world| selection::set_fields(world, changes))?;
        self.signals.edited();
        Ok(())
    }

    /// The cut, or `null` if there is no unit to inspect.
    pub fn inspect(&self) -> String {
        let plot = |world| Inspector::plot(world, self.config.page(), self.pointer.ground());
        self.world().map_or(Value::Null, plot).to_string()
    }
}

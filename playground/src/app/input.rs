//! Gestures: the camera, picking, dragging and the tools. Screen points are in NDC, from -1 to 1 with Y up.

use super::{Answer, App, Play, parse};
use crate::scene::{Camera, minimap_point};
use crate::settings::Tool;
use crate::world::{Kind, Pick, Target, UnitSpec};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::{Result, limits};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A key press moves the selection by this share of the camera's distance.
const NUDGE: f32 = 0.01;

#[derive(Clone, Copy)]
enum Grip {
    /// A unit or a box, and the way on the screen from the pointer to its foot.
    Thing(Target, Vec2),
    Minimap,
}

/// What the pointer is doing.
#[derive(Default)]
pub(super) struct Hand {
    grip: Option<Grip>,
    /// The ground that it was last over.
    pub ground: Option<Vec2>,
}

impl App {
    fn pick(&self, at: Vec2, reach: f32) -> Option<Pick> {
        let (world, lens) = (&self.play.as_ref()?.world, self.lens()?);
        match world.pick(&lens, at, reach)? {
            Pick { what: Target::Unit(id), .. } if self.split_hides(id, at) => {
                Some(Pick { at: world.ground_at(lens.ray(at))?, what: Target::Ground })
            }
            pick => Some(pick),
        }
    }

    /// Whether `at` is on the right half of a split view, and a unit does not show there.
    fn split_hides(&self, unit: u64, at: Vec2) -> bool {
        let sides = self.gpu.as_ref().and_then(|gpu| gpu.sides.as_ref());
        let is_right = (at.x + 1.0) / 2.0 > self.settings.page.divider;
        is_right && sides.is_some_and(|sides| sides.compare.is_some() && !sides.compare_units.contains(&unit))
    }

    fn ground_at(&self, at: Vec2) -> Option<Vec2> {
        Some(self.play.as_ref()?.world.ground_at(self.lens()?.ray(at))?.xz())
    }

    /// Where `at` is in the minimap: from 0 to 1 inside it.
    fn in_minimap(&self, at: Vec2) -> Option<Vec2> {
        let [left, top, width, height] = self.minimap_rect()?;
        let pixel = (at * Vec2::new(0.5, -0.5) + 0.5) * Vec2::from(self.size.map(|side| side as f32));
        Some((pixel - Vec2::new(left, top)) / Vec2::new(width, height))
    }

    fn is_over_minimap(&self, at: Vec2) -> bool {
        self.in_minimap(at).is_some_and(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0)
    }

    fn move_camera(&mut self, change: impl FnOnce(&mut Camera)) {
        let Some(play) = &mut self.play else { return };
        change(&mut play.camera);
        play.camera.settle(play.world.game.sight().level());
        self.pace.redraw = true;
        self.emit("change", json!({ "keys": [], "scene": true, "camera": true }));
    }

    fn set_selection(&mut self, ids: &[u64]) {
        let Some(Play { world, .. }) = &mut self.play else { return };
        let shown = |&id: &u64| world.game.is_visible(world.game.viewpoint(), id);
        world.select(&ids.iter().copied().filter(shown).collect::<Vec<_>>());
        self.selection_changed();
    }

    fn selection(&self) -> Vec<u64> {
        self.play.as_ref().map_or_else(Vec::new, |play| play.world.selection().to_vec())
    }

    pub(super) fn selection_changed(&mut self) {
        self.pace.redraw = true;
        self.emit("select", json!({ "ids": self.selection() }));
    }

    /// A unit that fog has hidden must not stay selected, or the inspector would tell where it is.
    pub(super) fn drop_hidden_selection(&mut self) {
        let Some(Play { world, .. }) = &self.play else { return };
        if !world.selection().iter().all(|&id| world.game.is_visible(world.game.viewpoint(), id)) {
            self.set_selection(&self.selection());
        }
    }

    fn edit_selected(&mut self, change: impl Fn(UnitSpec) -> Option<UnitSpec>) -> Result<()> {
        for id in self.selection() {
            let world = &mut self.play_mut()?.world;
            world.unit(id).and_then(&change).map_or(Ok(()), |unit| world.edit_unit(unit))?;
        }
        self.edited();
        Ok(())
    }

    /// Uses the tool on what was picked. Gives a hint if the tool is of no use there, or if fog hides what it did.
    fn use_tool(&mut self, Pick { at, what }: Pick, add: bool) -> Result<Option<&'static str>> {
        let (tool, team, at) = (self.settings.page.tool, self.settings.page.team, at.xz());
        let mut selection = if add { self.selection() } else { Vec::new() };
        let play = self.play_mut()?;
        let world = &mut play.world;
        let rival = (0..limits::TEAMS as u8).find(|other| world.game.teams_of(team) >> other & 1 == 0);
        let in_fog = !world.game.settings().reveal_all && !world.game.can_see(world.game.viewpoint(), at);
        match (tool, what) {
            (Tool::Select | Tool::Marquee, Target::Unit(id)) => {
                match selection.iter().position(|&other| other == id) {
                    Some(place) => _ = selection.remove(place),
                    None => selection.push(id),
                }
                self.set_selection(&selection);
                return Ok(None);
            }
            (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(door)) => world.toggle_door(door)?,
            (Tool::Select | Tool::Marquee, _) => world.order_move(at),
            (Tool::Door, _) => {
                return Ok(Some("Click a door to open or shut it. The town and the dungeon have some."));
            }
            (Tool::Smoke, _) => world.throw_smoke(at)?,
            (Tool::Flare, _) => world.fire_flare(team, at)?,
            (Tool::Breach, _) if !world.destroy_wall(at)? => {
                return Ok(Some("There is no wall there to destroy."));
            }
            (Tool::Erase, _) if !world.remove(what) => {
                return Ok(Some("Click a unit or a box to remove it."));
            }
            (Tool::Erase, _) => self.selection_changed(),
            (Tool::Breach, _) => {}
            _ if world.game.sight().level().ground(at).is_none() => {
                return Ok(Some("There is no ground there."));
            }
            (Tool::Unit, _) => _ = world.place(Kind::Soldier, team, at)?,
            (Tool::Enemy, _) => match rival {
                Some(rival) => _ = world.place(Kind::Soldier, rival, at)?,
                None => {
                    return Ok(Some(
                        "Every team is an ally. Change Alliances, under Teams, to have enemies.",
                    ));
                }
            },
            (Tool::Tower, _) => _ = world.place(Kind::Tower, team, at)?,
            (Tool::Flyer, _) => _ = world.place(Kind::Flyer, team, at)?,
            (Tool::Box, _) => _ = world.place_box(at)?,
        }
        self.edited();
        let hint = match (tool, what) {
            (Tool::Enemy, _) if !self.settings.page.spectator => {
                "The enemy stands there in the fog, and shows once it is seen."
            }
            (Tool::Smoke, _) => "The smoke rises there in the fog, and shows once it is seen.",
            (Tool::Breach, _) => "The wall is destroyed. Where it is in the fog, that shows once it is seen.",
            (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(_)) => {
                "The door has moved. If it is in the fog, that shows once it is seen."
            }
            _ => return Ok(None),
        };
        Ok(in_fog.then_some(hint))
    }
}

#[wasm_bindgen]
impl App {
    /// Where the point `above` the ground at (x, z) shows; nothing if it is behind the camera.
    #[wasm_bindgen(js_name = toScreen)]
    pub fn to_screen(&self, x: f32, z: f32, above: f32) -> Vec<f32> {
        let project = || {
            let level = self.play.as_ref()?.level();
            let ground = level.surface(Vec2::new(x, z)).unwrap_or(level.bounds().min.y);
            self.lens()?.project(Vec3::new(x, ground + above, z))
        };
        project().map_or_else(Vec::new, |point| point.to_array().into())
    }

    /// Drags the ground from one point of the screen to another.
    pub fn pan(&mut self, from_x: f32, from_y: f32, to_x: f32, to_y: f32) {
        let delta = Vec2::new((to_x - from_x) * self.aspect(), to_y - from_y);
        self.move_camera(|camera| camera.pan(delta));
    }

    /// Turns the camera, by degrees.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.move_camera(|camera| camera.orbit(yaw, pitch));
    }

    /// Multiplies the camera's distance, and keeps the ground at (x, y) about where it is.
    pub fn zoom(&mut self, factor: f32, x: f32, y: f32) {
        let Some(before) = self.play.as_ref().map(|play| play.camera.distance) else { return };
        self.move_camera(|camera| camera.zoom(factor));
        let anchor = Vec2::new(x * self.aspect(), y);
        self.move_camera(|camera| camera.pan(anchor * (1.0 - before / camera.distance)));
    }

    /// The pointer has moved with no button down. Gives the cursor for what is under it.
    pub fn hover(&mut self, x: f32, y: f32, reach: f32) -> String {
        let at = Vec2::new(x, y);
        if self.is_over_minimap(at) {
            return "pointer".into();
        }
        let pick = self.pick(at, reach);
        self.hand.ground = pick.map(|pick| pick.at.xz()).or(self.hand.ground);
        self.pace.redraw |= self.settings.page.inspector;
        let cursor = match pick.map(|pick| pick.what) {
            Some(Target::Unit(_) | Target::Box(_)) => "grab",
            Some(Target::Door(_)) => "pointer",
            _ if self.settings.page.tool == Tool::Select => "default",
            _ => "crosshair",
        };
        cursor.into()
    }

    /// A press begins. Says what it has taken hold of, if anything.
    pub fn grab(&mut self, x: f32, y: f32, reach: f32) -> Option<String> {
        let at = Vec2::new(x, y);
        self.hover(x, y, reach);
        if self.is_over_minimap(at) {
            self.hand.grip = Some(Grip::Minimap);
            self.drag_to(x, y);
            return Some("minimap".into());
        }
        let pick =
            self.pick(at, reach).filter(|pick| matches!(pick.what, Target::Unit(_) | Target::Box(_)))?;
        self.hand.grip = Some(Grip::Thing(pick.what, self.lens()?.project(pick.at)? - at));
        Some("drag".into())
    }

    /// Moves what is held.
    #[wasm_bindgen(js_name = dragTo)]
    pub fn drag_to(&mut self, x: f32, y: f32) {
        let (at, Some(grip), Some(play)) = (Vec2::new(x, y), self.hand.grip, &self.play) else { return };
        match grip {
            Grip::Minimap => {
                let Some(uv) = self.in_minimap(at) else { return };
                let point = minimap_point(play.level().bounds(), uv);
                self.move_camera(|camera| camera.target = Vec3::new(point.x, 0.0, point.y));
            }
            Grip::Thing(target, offset) => {
                let Some(ground) = self.ground_at(at + offset) else { return };
                if self.play.as_mut().is_some_and(|play| play.world.drag(target, ground)) {
                    self.edited();
                }
            }
        }
    }

    /// Lets go.
    pub fn release(&mut self) {
        self.hand.grip = None;
    }

    /// Uses the tool. With `add`, a unit joins the selection or leaves it.
    pub fn click(&mut self, x: f32, y: f32, reach: f32, add: bool) {
        let aims_at_units = matches!(self.settings.page.tool, Tool::Select | Tool::Marquee | Tool::Erase);
        let Some(pick) = self.pick(Vec2::new(x, y), if aims_at_units { reach } else { 0.0 }) else { return };
        match self.use_tool(pick, add) {
            Ok(None) => self.withdraw("tool"),
            Ok(Some(hint)) => self.notice("tool", hint),
            Err(refusal) => self.notice("tool", &refusal.to_string()),
        }
    }

    /// Sends the selection to a point, whatever the tool.
    pub fn order(&mut self, x: f32, y: f32) {
        if let (Some(goal), Some(play)) = (self.ground_at(Vec2::new(x, y)), &mut self.play) {
            play.world.order_move(goal);
            self.edited();
        }
    }

    /// Selects those of these units that are shown.
    pub fn select(&mut self, ids: &str) -> Answer {
        self.set_selection(&parse::<Vec<u64>>("select", ids)?);
        Ok(())
    }

    /// Selects the viewed teams' units between two corners.
    #[wasm_bindgen(js_name = selectBox)]
    pub fn select_box(&mut self, from_x: f32, from_y: f32, to_x: f32, to_y: f32) {
        let (Some(lens), Some(play)) = (self.lens(), &mut self.play) else { return };
        play.world.select_within(&lens, Vec2::new(from_x, from_y), Vec2::new(to_x, to_y));
        self.selection_changed();
    }

    /// Selects the viewed teams' next unit, and looks at it.
    #[wasm_bindgen(js_name = selectNext)]
    pub fn select_next(&mut self, backwards: bool) {
        let Some(play) = &self.play else { return };
        let (view, current) = (play.view(), play.world.selection().first().copied().unwrap_or(u64::MAX));
        let own = play.world.game.units().iter().filter(|unit| view >> unit.team & 1 == 1);
        let gap = |id: u64| if backwards { current.wrapping_sub(id) } else { id.wrapping_sub(current) };
        let Some(&next) = own.min_by_key(|unit| gap(unit.id).wrapping_sub(1)) else { return };
        self.set_selection(&[next.id]);
        self.move_camera(|camera| camera.target = Vec3::new(next.position.x, 0.0, next.position.y));
    }

    /// Moves the selection a step across the screen, where there is ground.
    #[wasm_bindgen(js_name = nudgeSelection)]
    pub fn nudge_selection(&mut self, right: f32, up: f32) -> Answer {
        let Some(play) = &self.play else { return Ok(()) };
        let (level, ahead) = (play.level().clone(), Vec2::from_angle(play.camera.yaw.to_radians()));
        let step = (ahead.perp() * right + ahead * up) * play.camera.distance * NUDGE;
        Ok(self.edit_selected(|unit| {
            let to = unit.position() + step;
            level.ground(to).map(|_| UnitSpec { x: to.x, z: to.y, ..unit })
        })?)
    }

    /// Turns the selection, by degrees.
    #[wasm_bindgen(js_name = turnSelection)]
    pub fn turn_selection(&mut self, degrees: f32) -> Answer {
        Ok(self.edit_selected(|unit| {
            Some(UnitSpec { heading: (unit.heading + degrees).rem_euclid(360.0), ..unit })
        })?)
    }
}

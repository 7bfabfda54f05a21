//! The game's calls that the package has.
#![allow(missing_docs, reason = "js/game.js and js/game/ document each, and so does fogline::rules::Game")]

use crate::frame::{self, Frame};
use crate::parts;
use crate::records::{self, id, list, team, viewpoint};
use crate::senses;
use crate::shells::ShellChanges;
use fogline::Settings;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::import::LevelOptions;
use fogline::import::arrays::{self, Model, RecentModels};
use fogline::level::TerrainPatch;
use fogline::rules::{self, Body, LookAhead, Unit};
use fogline_wasm::{LoadedMap, Result, lines, zones};
use js_sys::Uint8Array;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game(pub(crate) rules::Game, RecentModels);

pub fn array(records: impl Iterator<Item = Value>) -> String {
    records.collect::<Value>().to_string()
}

fn numbers(ids: Vec<u64>) -> Vec<f64> {
    ids.into_iter().map(|id| id as f64).collect()
}

impl Game {
    /// `units` are in the game, and js/senses.js has checked `bodies`, so nothing is refused halfway.
    fn set_bodies(&mut self, units: &[Unit], bodies: Vec<Option<Body>>) -> Result<()> {
        for (unit, body) in units.iter().zip(bodies) {
            if self.0.body(unit.id) != body.as_ref() {
                self.0.set_body(unit.id, body)?;
            }
        }
        Ok(())
    }
}

#[wasm_bindgen]
pub fn settings_warnings(settings: &str) -> Vec<String> {
    Settings::warnings(settings)
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &LoadedMap, settings: &str) -> Result<Self> {
        let game = rules::Game::new(map.sight().clone(), Settings::from_json(settings)?)?;
        Ok(Self(game, RecentModels::default()))
    }

    pub fn settings(&self) -> String {
        self.0.settings().to_json()
    }

    pub fn set_settings(&mut self, settings: &str) -> Result<()> {
        Ok(self.0.set_settings(Settings::from_json(settings)?)?)
    }

    pub fn set_sight(&mut self, map: &LoadedMap) -> Result<()> {
        Ok(self.0.set_sight(map.sight().clone())?)
    }

    pub fn teams_of(&self, view: f64) -> Result<u16> {
        Ok(self.0.teams_of(viewpoint(view)?))
    }

    pub fn viewpoint(&self) -> f64 {
        records::viewpoint_number(self.0.viewpoint())
    }

    pub fn set_viewpoint(&mut self, view: f64) -> Result<()> {
        Ok(self.0.set_viewpoint(viewpoint(view)?)?)
    }

    pub fn texel_at(&self, x: f32, y: Option<f32>, z: f32) -> Option<Vec<u32>> {
        let y = y.or_else(|| self.0.sight().level().ground(Vec2::new(x, z))).unwrap_or(f32::MIN);
        self.0.texel_at(Vec3::new(x, y, z)).map(|texel| texel.to_array().into())
    }

    pub fn team_sight(&mut self, side: f64) -> Result<Uint8Array> {
        Ok(self.0.team_sight(team(side)?).into())
    }

    pub fn explored(&self, side: f64) -> Result<Option<Uint8Array>> {
        Ok(self.0.explored(team(side)?).map(Uint8Array::from))
    }

    pub fn layout(&self) -> String {
        frame::layout_json(self.0.layout())
    }

    pub fn fog_width(&self) -> u32 {
        self.0.layout().width
    }

    pub fn fog_height(&self) -> u32 {
        self.0.layout().height
    }

    /// Changes when the floor lookup does. `None` on one storey.
    pub fn floor_revision(&self) -> Option<u64> {
        self.0.floor_lookup().map(|lookup| lookup.revision)
    }

    pub fn floor_lookup(&self) -> JsValue {
        frame::lookup_record(self.0.floor_lookup(), self.0.sight().level().bounds().max.xz())
    }

    pub fn floors(&self, x: f32, z: f32) -> Vec<f32> {
        self.0.sight().level().floors(Vec2::new(x, z))
    }

    pub fn update(&mut self, seconds: f32) -> bool {
        self.0.update(seconds)
    }

    pub fn settle(&mut self) {
        self.0.settle();
        self.0.update(0.0);
    }

    /// The x and z of each unit that gives sight, by which a streamed map orders its tiles.
    pub fn viewer_positions(&self) -> Vec<f32> {
        let viewers = self.0.units().iter().filter(|unit| unit.gives_sight);
        viewers.flat_map(|unit| unit.position.to_array()).collect()
    }

    pub fn set_allied(&mut self, a: f64, b: f64, allied: bool) -> Result<()> {
        Ok(self.0.set_allied(team(a)?, team(b)?, allied)?)
    }

    pub fn set_unit(
        &mut self,
        unit: &str,
        senses: Option<Vec<f64>>,
        names: Option<Vec<String>>,
    ) -> Result<()> {
        let mut units = [records::unit(&serde_json::from_str(unit)?)?];
        let bodies = senses::give(&mut units, &senses.unwrap_or_default(), &names.unwrap_or_default())?;
        self.0.set_unit(units[0])?;
        self.set_bodies(&units, bodies)
    }

    pub fn set_units(
        &mut self,
        units: &str,
        senses: Option<Vec<f64>>,
        names: Option<Vec<String>>,
    ) -> Result<()> {
        let mut units = list(units, records::unit)?;
        let bodies = senses::give(&mut units, &senses.unwrap_or_default(), &names.unwrap_or_default())?;
        self.0.set_units(&units)?;
        self.set_bodies(&units, bodies)
    }

    pub fn move_unit(
        &mut self,
        unit: f64,
        x: f32,
        y: Option<f32>,
        z: f32,
        heading: Option<f32>,
    ) -> Result<()> {
        let unit = id(unit)?;
        let heading = heading.or(self.0.unit(unit).map(|unit| unit.heading)).unwrap_or(0.0);
        Ok(match y {
            None => self.0.move_unit(unit, Vec2::new(x, z), heading),
            Some(y) => self.0.move_unit_at(unit, Vec3::new(x, y, z), heading),
        }?)
    }

    pub fn remove_unit(&mut self, unit: f64) -> Result<bool> {
        Ok(self.0.remove_unit(id(unit)?).is_some())
    }

    pub fn set_blockers(&mut self, blockers: &[f64]) -> Result<()> {
        let blockers = blockers.as_chunks().0.iter().map(records::blocker).collect::<Result<Vec<_>>>()?;
        Ok(self.0.set_blockers(&blockers)?)
    }

    pub fn set_blocker(&mut self, blocker: &[f64]) -> Result<()> {
        blocker.as_chunks().0.iter().try_for_each(|it| Ok(self.0.set_blocker(records::blocker(it)?)?))
    }

    pub fn remove_blocker(&mut self, blocker: f64) -> Result<bool> {
        Ok(self.0.remove_blocker(id(blocker)?))
    }

    pub fn add_breach(&mut self, area: &str) -> Result<()> {
        Ok(self.0.add_breach(records::area(&serde_json::from_str(area)?)?)?)
    }

    pub fn set_breaches(&mut self, areas: &str) -> Result<()> {
        Ok(self.0.set_breaches(&list(areas, records::area)?)?)
    }

    pub fn add_object(
        &mut self,
        name: &str,
        positions: &[f32],
        indices: &[u32],
        matrix: &[f64],
    ) -> Result<()> {
        let Self(game, models) = self;
        Ok(game.add_object(models.object(name, Model::new(name, positions, indices)?, matrix)?)?)
    }

    pub fn remove_object(&mut self, name: &str) -> Result<bool> {
        Ok(self.0.remove_object(name)?)
    }

    pub fn move_object(&mut self, name: &str, motion: &[f64]) -> Result<bool> {
        Ok(self.0.move_object(name, arrays::transform(motion)?)?)
    }

    pub fn set_terrain(
        &mut self,
        column: u32,
        row: u32,
        width: u32,
        depth: u32,
        heights: Vec<f32>,
    ) -> Result<()> {
        Ok(self.0.set_terrain(&TerrainPatch::new(column, row, width, depth, heights))?)
    }

    pub fn set_door(&mut self, id: &str, open: bool) -> Result<()> {
        Ok(self.0.set_door(id, open)?)
    }

    pub fn set_lines(&mut self, json: &str) -> Result<()> {
        Ok(self.0.set_lines(lines::read(json, LevelOptions::default().wall_height)?)?)
    }

    pub fn lines(&self) -> Result<String> {
        lines::write(self.0.sight().level().lines())
    }

    pub fn doors(&self) -> Result<String> {
        lines::write(self.0.sight().level().doors())
    }

    pub fn known_doors(&self, view: f64) -> Result<String> {
        lines::write(self.0.known_level(viewpoint(view)?)?.doors())
    }

    pub fn rebake(&mut self, tiles: u32) -> Result<u32> {
        Ok(self.0.rebake(tiles)?)
    }

    pub fn edited_map(&self) -> Result<LoadedMap> {
        Ok(LoadedMap::new(self.0.sight().edited_map()?, Some(self.settings())))
    }

    pub fn announce_changes(&mut self) {
        self.0.announce_changes();
    }

    pub fn add_smoke(
        &mut self,
        x: f32,
        y: Option<f32>,
        z: f32,
        radius: f32,
        height: f32,
        seconds: f32,
    ) -> Result<f64> {
        let id = match y {
            None => self.0.add_smoke(Vec2::new(x, z), radius, height, seconds),
            Some(y) => self.0.add_smoke_at(Vec3::new(x, y, z), radius, height, seconds),
        };
        Ok(id? as f64)
    }

    pub fn add_flare(&mut self, side: f64, x: f32, z: f32, radius: f32, seconds: f32) -> Result<()> {
        Ok(self.0.add_flare(team(side)?, Vec2::new(x, z), radius, seconds)?)
    }

    pub fn flares(&self) -> String {
        array(self.0.flares().iter().map(records::flare_record))
    }

    pub fn set_zones(&mut self, records: &[f64], points: &[f32]) -> Result<()> {
        Ok(self.0.set_zones(&senses::zones(records, points)?)?)
    }

    pub fn zones(&self) -> Result<String> {
        zones::write(self.0.zones())
    }

    pub fn set_lights(&mut self, records: &[f64]) -> Result<()> {
        Ok(self.0.set_lights(&Vec::from_iter(records.as_chunks().0.iter().map(senses::light)))?)
    }

    pub fn lights(&self) -> Result<String> {
        lines::write_lights(self.0.lights())
    }

    pub fn reveal_unit(&mut self, unit: f64, side: f64, seconds: f32) -> Result<()> {
        Ok(self.0.reveal_unit(id(unit)?, team(side)?, seconds)?)
    }

    pub fn contacts(&self, view: f64) -> Result<Vec<f32>> {
        Ok(self.0.contacts(viewpoint(view)?).iter().flat_map(Vec2::to_array).collect())
    }

    pub fn seen_by(&self, unit: f64) -> Result<Vec<f64>> {
        Ok(numbers(self.0.seen_by(id(unit)?)?))
    }

    pub fn outline(&self, unit: f64, target_height: Option<f32>) -> Result<String> {
        Ok(serde_json::to_string(&self.0.outline(id(unit)?, target_height)?)?)
    }

    pub fn is_visible(&self, view: f64, unit: f64) -> Result<bool> {
        Ok(self.0.is_visible(viewpoint(view)?, id(unit)?))
    }

    pub fn visible_units(&self, view: f64) -> Result<Vec<f64>> {
        Ok(numbers(self.0.visible_units(viewpoint(view)?)))
    }

    pub fn relevant_units(&self, side: f64, distance: f32, turn: f32) -> Result<Vec<f64>> {
        Ok(numbers(self.0.relevant_units(team(side)?, LookAhead::new(distance, turn))?))
    }

    pub fn can_see(&self, view: f64, x: f32, y: Option<f32>, z: f32) -> Result<bool> {
        Ok(match y {
            None => self.0.can_see(viewpoint(view)?, Vec2::new(x, z)),
            Some(y) => self.0.can_see_at(viewpoint(view)?, Vec3::new(x, y, z)),
        })
    }

    pub fn unit_can_see(&self, unit: f64, x: f32, y: Option<f32>, z: f32) -> Result<bool> {
        Ok(match y {
            None => self.0.unit_can_see(id(unit)?, Vec2::new(x, z)),
            Some(y) => self.0.unit_can_see_at(id(unit)?, Vec3::new(x, y, z)),
        }?)
    }

    pub fn is_explored(&self, view: f64, x: f32, y: Option<f32>, z: f32) -> Result<bool> {
        Ok(match y {
            None => self.0.is_explored(viewpoint(view)?, Vec2::new(x, z)),
            Some(y) => self.0.is_explored_at(viewpoint(view)?, Vec3::new(x, y, z)),
        })
    }

    pub fn take_events(&mut self) -> Vec<f64> {
        self.0.take_events().iter().flat_map(records::event_numbers).collect()
    }

    pub fn ghosts(&self, view: f64) -> Result<String> {
        Ok(array(self.0.ghosts(viewpoint(view)?).map(records::unit_record)))
    }

    pub fn known_blockers(&self, view: f64) -> Result<String> {
        Ok(array(self.0.known_blockers(viewpoint(view)?).iter().map(records::blocker_record)))
    }

    pub fn known_breaches(&self, view: f64) -> Result<String> {
        Ok(array(self.0.known_breaches(viewpoint(view)?).iter().map(records::area_record)))
    }

    pub fn known_objects(&self, view: f64) -> Result<JsValue> {
        Ok(parts::objects(&self.0.known_level(viewpoint(view)?)?))
    }

    pub fn known_terrain(&self, view: f64) -> Result<JsValue> {
        Ok(parts::terrain(&self.0.known_level(viewpoint(view)?)?))
    }

    pub fn visible_tiles(&self, unit: f64, tile_size: f32) -> Result<String> {
        Ok(serde_json::to_string(&self.0.visible_tiles(id(unit)?, tile_size)?)?)
    }

    pub fn visible_floor_tiles(&self, unit: f64, tile_size: f32) -> Result<String> {
        let tiles = self.0.visible_floor_tiles(id(unit)?, tile_size)?.into_iter();
        Ok(array(tiles.map(|(tile, elevation)| json!([tile.x, tile.y, elevation]))))
    }

    pub fn cover(&self, viewer: f64, target: f64) -> Result<f32> {
        Ok(self.0.cover(id(viewer)?, id(target)?)?)
    }

    /// Copies into `into` if that has the right length.
    pub fn fog(&mut self, view: f64, faded: bool, into: Option<Uint8Array>) -> Result<Uint8Array> {
        let view = viewpoint(view)?;
        let bytes = if faded { self.0.faded_fog(view) } else { self.0.fog(view) };
        let into = into.filter(|into| into.length() as usize == bytes.len());
        Ok(into.inspect(|into| into.copy_from(bytes)).unwrap_or_else(|| bytes.into()))
    }

    /// The images must have the layout's size.
    pub fn fog_frame(
        &mut self,
        view: f64,
        since: u64,
        current: &Uint8Array,
        previous: &Uint8Array,
    ) -> Result<Frame> {
        let width = self.0.layout().width;
        Ok(Frame::copy(&self.0.fog_frame(viewpoint(view)?, since), width, current, previous))
    }

    pub fn shell_frame(&mut self, view: f64, since: u64) -> Result<ShellChanges> {
        Ok(self.0.shell_frame(viewpoint(view)?, since)?.into())
    }

    pub fn remembers(&self, side: f64) -> Result<bool> {
        Ok(self.0.remembers(team(side)?))
    }

    pub fn set_remembers(&mut self, side: f64, remembers: bool) -> Result<()> {
        Ok(self.0.set_remembers(team(side)?, remembers)?)
    }

    pub fn reset_explored(&mut self) {
        self.0.reset_explored();
    }

    pub fn save_explored(&self) -> Vec<u8> {
        self.0.save_explored()
    }

    pub fn load_explored(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.0.load_explored(bytes)?)
    }
}

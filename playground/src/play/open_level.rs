//! A level with its maps, the game on it, and the camera over it.

use super::maps::{Maps, Slot};
use crate::page::{Signals, parse};
use crate::scene::{Camera, Lens};
use crate::settings::Projection;
use crate::world::{Followed, Population, World, WorldState};
use fogline::glam::{Vec2, Vec3};
use fogline::settings::to_value;
use fogline::{Map, Result, Settings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A camera as a link holds it.
#[derive(Serialize, Deserialize)]
struct Pose {
    x: f32,
    z: f32,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl From<Camera> for Pose {
    fn from(Camera { target, yaw, pitch, distance, .. }: Camera) -> Self {
        Self { x: target.x, z: target.z, yaw, pitch, distance }
    }
}

impl From<Pose> for Camera {
    fn from(Pose { x, z, yaw, pitch, distance }: Pose) -> Self {
        Self { target: Vec3::new(x, 0.0, z), yaw, pitch, distance, orthographic: false }
    }
}

pub struct OpenLevel {
    world: World,
    maps: Maps,
    camera: Camera,
    /// The camera that the level starts with.
    home: Camera,
}

impl OpenLevel {
    /// Starts a new game on `maps`. `demo` is the level's name, if it is one of the demo levels.
    pub fn new(maps: Maps, settings: Settings, demo: Option<&str>, population: &Population) -> Result<Self> {
        let world = World::new(maps.sight(Slot::Main), settings, demo, population)?;
        let mut home = world.home();
        home.settle(world.level());
        Ok(Self { world, maps, camera: home, home })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn maps(&self) -> &Maps {
        &self.maps
    }

    /// Puts another map, or none, under the running game.
    pub fn replace_map(&mut self, slot: Slot, map: Option<Map>) -> Result<()> {
        self.maps.set(slot, map);
        self.world.set_sight(self.maps.sight(Slot::Variant))
    }

    /// The level's own map as a fresh bake of the edited level would be. It first bakes what is outdated.
    pub fn edited_map(&self) -> Result<Map> {
        if self.maps.get(Slot::Variant).is_none() {
            return self.world.game.sight().edited_map();
        }
        let unedited = self.maps.sight(Slot::Main);
        let mut sight = unedited.clone();
        self.world.edit_log().lead(&mut sight, &unedited, &mut Followed::default())?;
        sight.edited_map()
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn lens(&self, projection: Projection, aspect: f32) -> Lens {
        let orthographic = projection == Projection::Orthographic;
        Camera { orthographic, ..self.camera }.lens(aspect, self.world.level().bounds())
    }

    /// Changes the camera, and keeps it over the level.
    pub fn move_camera(&mut self, signals: &mut Signals, change: impl FnOnce(&mut Camera)) {
        change(&mut self.camera);
        self.camera.settle(self.world.level());
        signals.camera_moved();
    }

    pub fn look_at(&mut self, point: Vec2, signals: &mut Signals) {
        self.move_camera(signals, |camera| camera.target = Vec3::new(point.x, 0.0, point.y));
    }

    /// Multiplies the camera's distance. The ground at `anchor`, in half heights of the picture from its
    /// middle, stays about where it is.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2, signals: &mut Signals) {
        let before = self.camera.distance;
        self.move_camera(signals, |camera| camera.zoom(factor));
        self.move_camera(signals, |camera| camera.pan(anchor * (1.0 - before / camera.distance)));
    }

    /// The camera and what was changed by hand, as a link holds them.
    pub fn scene(&self) -> Value {
        let mut scene = to_value(&self.world.state());
        if self.camera != self.home {
            scene["camera"] = to_value(&Pose::from(self.camera));
        }
        scene
    }

    /// Starts the level afresh with this scene. A refusal changes nothing.
    pub fn set_scene(&mut self, json: &str) -> Result<()> {
        #[derive(Deserialize)]
        struct Posed {
            camera: Option<Pose>,
        }
        let (state, Posed { camera }): (WorldState, _) = (parse("scene", json)?, parse("camera", json)?);
        self.world.set_state(&state)?;
        self.home = self.world.home();
        self.camera = camera.map_or(self.home, Camera::from);
        self.camera.settle(self.world.level());
        Ok(())
    }
}

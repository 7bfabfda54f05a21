//! A level with its maps, the game on it, and the camera over it.

use super::maps::{Maps, Slot};
use crate::page::{Signals, parse};
use crate::scene::{Camera, Framing, Lens};
use crate::settings::{PageSettings, Projection};
use crate::world::{Followed, Population, World, WorldState};
use fogline::glam::{Vec2, Vec3};
use fogline::settings::to_value;
use fogline::{Error, Map, Result, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The version of a scene that holds zones, lamps or a unit's senses.
const SCENE_VERSION: u32 = 3;
/// That of one without, which holds an elevation. Any other is of version 1, and does not say so.
const ELEVATED_VERSION: u32 = 2;

/// A camera as a link holds it.
#[derive(Serialize, Deserialize)]
struct Pose {
    x: f32,
    z: f32,
    yaw: f32,
    pitch: f32,
    distance: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    floor: Option<f32>,
}

impl From<Camera> for Pose {
    fn from(Camera { target, yaw, pitch, distance, floor, .. }: Camera) -> Self {
        Self { x: target.x, z: target.z, yaw, pitch, distance, floor }
    }
}

impl From<Pose> for Camera {
    fn from(Pose { x, z, yaw, pitch, distance, floor }: Pose) -> Self {
        Self { target: Vec3::new(x, 0.0, z), yaw, pitch, distance, floor, orthographic: false }
    }
}

/// The camera that a level starts with.
fn home(world: &World, framing: Framing) -> Camera {
    let mut camera =
        if world.is_plan() { Camera::over(world.level().bounds(), framing) } else { world.home() };
    camera.settle(world.level());
    camera
}

pub struct OpenLevel {
    world: World,
    maps: Maps,
    camera: Camera,
    /// The camera that the level starts with.
    home: Camera,
    framing: Framing,
    /// The selected unit, and its floor when the view last went there.
    followed: Option<(u64, Option<f32>)>,
}

impl OpenLevel {
    /// Starts a new game on `maps`. `demo` is the level's name, if it is one of the demo levels.
    pub fn new(maps: Maps, settings: Settings, demo: Option<&str>, population: &Population) -> Result<Self> {
        let world = World::new(maps.sight(Slot::Main), settings, demo, population)?;
        let home = home(&world, Framing::default());
        Ok(Self { world, maps, camera: home, home, framing: Framing::default(), followed: None })
    }

    /// Fits a plan to another picture, or a level that has become a plan, unless the camera was moved.
    pub fn reframe(&mut self, framing: Framing, signals: &mut Signals) {
        let before = std::mem::replace(&mut self.home, home(&self.world, framing));
        self.framing = framing;
        if self.camera == before && before != self.home {
            self.camera = self.home;
            signals.pace.invalidate_picture();
        }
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

    pub fn lens(&self, page: &PageSettings, aspect: f32) -> Lens {
        let orthographic = page.projection == Projection::Orthographic;
        self.world.lens(Camera { orthographic, ..self.camera }, aspect, page.shows_overlay())
    }

    /// Changes the camera, and keeps it over the level.
    pub fn move_camera(&mut self, signals: &mut Signals, change: impl FnOnce(&mut Camera)) {
        change(&mut self.camera);
        self.camera.settle(self.world.level());
        signals.camera_moved();
    }

    /// Looks at the storey above or below. The camera rises and sinks from one to the next.
    pub fn step_storey(&mut self, upwards: bool, signals: &mut Signals) {
        let floor = self.world.floor_beyond(self.camera.floor, upwards);
        if floor.is_some() && self.camera.floor.is_some() {
            self.move_camera(signals, |camera| camera.floor = floor);
        } else {
            self.slide_to(floor, signals);
        }
    }

    /// Looks at the selected unit's floor, if another unit was selected or it has gone to another floor.
    pub fn follow_selection(&mut self, signals: &mut Signals) {
        let selected = self.world.selection().first().map(|&id| (id, self.world.floor_of(id)));
        if std::mem::replace(&mut self.followed, selected) != selected
            && let Some((_, floor)) = selected
        {
            self.slide_to(floor, signals);
        }
    }

    fn slide_to(&mut self, floor: Option<f32>, signals: &mut Signals) {
        let level = self.world.level().clone();
        if floor != self.camera.floor {
            self.move_camera(signals, |camera| camera.slide_to(floor, &level));
        }
    }

    /// The storeys' heights, and that of the floor that is looked at.
    pub fn storeys(&self) -> Value {
        let elevations = self.world.storeys();
        let shown = self.camera.floor.filter(|_| !elevations.is_empty());
        json!({ "elevations": to_value(&elevations), "shown": to_value(&shown) })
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
        let state = self.world.state();
        let mut scene = to_value(&state);
        if state.has_senses() {
            scene["version"] = SCENE_VERSION.into();
        } else if state.has_elevations() {
            scene["version"] = ELEVATED_VERSION.into();
        }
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
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        if let Versioned { version: Some(version) } = parse("scene", json)?
            && version > SCENE_VERSION
        {
            let cause = format!("it is of version {version}, and this page reads up to {SCENE_VERSION}");
            return Err(Error::Invalid(format!("scene: {cause}")));
        }
        let (state, Posed { camera }): (WorldState, _) = (parse("scene", json)?, parse("camera", json)?);
        self.world.set_state(&state)?;
        self.home = home(&self.world, self.framing);
        self.camera = camera.map_or(self.home, Camera::from);
        self.camera.settle(self.world.level());
        Ok(())
    }
}

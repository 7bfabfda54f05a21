//! Every test is in this one binary, since Bevy is slow to link.

#[path = "../../examples/skirmish/scene.rs"]
mod scene;
#[path = "../../../../tests/common/skip.rs"]
mod skip;
#[path = "../../examples/skirmish/village.rs"]
mod village;

mod camera;
mod common;
mod entities;
mod example;
mod hiding;
mod loading;
mod log;
mod screen;

//! The Fogline playground

pub mod scene;
pub mod world;

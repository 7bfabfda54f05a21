//! Two armies of 250 march about a village, under the blue one's fog. Tab shows the other side's.
//!
//! `cargo run --release --example skirmish`, followed by the path of a playground's zip to play on that.

mod scene;
mod village;

use bevy::prelude::*;

fn main() -> Result<AppExit> {
    let assets = tempfile::tempdir()?;
    let zip = std::env::args().nth(1).map_or_else(village::zip, |path| Ok(std::fs::read(path)?))?;
    std::fs::write(assets.path().join("level.zip"), zip)?;
    let assets = AssetPlugin { file_path: assets.path().display().to_string(), ..default() };
    Ok(App::new().add_plugins((DefaultPlugins.set(assets), scene::plugin)).run())
}

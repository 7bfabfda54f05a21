//! The zip as an asset, and the life of its game.

use crate::{common::*, log};
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_fogline::fogline::{BakeOptions, bake::bake, store};
use bevy_fogline::*;
use tempfile::TempDir;

fn zip(settings: &str) -> Vec<u8> {
    let mut options = BakeOptions::default();
    options.cell_size = Some(4.0);
    store::pack(&bake(&yard(), &options).unwrap(), Some(settings)).unwrap()
}

fn load(zip: &[u8]) -> (App, Handle<FogMap>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("yard.zip"), zip).unwrap();
    let mut app = app_with_assets(assets_in(folder.path()));
    let map = app.world().resource::<AssetServer>().load("yard.zip");
    app.insert_resource(FogLevel(map.clone()));
    (app, map, folder)
}

fn has_game(app: &mut App) -> bool {
    app.world().contains_resource::<FogGame>()
}

#[test]
fn a_zip_starts_a_game_that_lasts_through_a_reload_and_ends_with_its_level() {
    let (mut app, map, folder) = load(&zip(r#"{"range": 12, "sigmma": 2}"#));
    let app = &mut app;
    let (watcher, foe) = (scout(app, 5.0, 5.0), enemy(app, 5.0, 35.0));
    run_until(app, "the game", has_game);
    assert_eq!(game(app).settings().range, 12.0);
    assert_eq!(log::count(&["yard.zip", "\"sigmma\" is not a setting"]), 1);
    app.update();
    set(app, watcher, at(25.0, 35.0));
    assert!(!is_drawn(app, foe));
    let has_explored = |app: &mut App| game(app).is_explored(0, [5.0, 5.0].into());

    std::fs::write(folder.path().join("yard.zip"), zip(r#"{"range": 22}"#)).unwrap();
    app.world().resource::<AssetServer>().reload("yard.zip");
    run_until(app, "the new settings", |app| game(app).settings().range == 22.0);
    assert!(is_drawn(app, foe) && has_explored(app));

    app.insert_resource(FogLevel(map)).update();
    assert!(is_drawn(app, foe) && !has_explored(app));

    set(app, foe, at(35.0, 5.0));
    assert!(!is_drawn(app, foe));
    app.world_mut().remove_resource::<FogLevel>();
    app.update();
    assert!(!has_game(app) && is_drawn(app, foe));
}

#[test]
fn a_damaged_zip_fails_with_its_cause_and_shows_no_enemy() {
    let whole = zip("{}");
    let without = |part: &str| {
        store::zip(store::unzip(&whole).unwrap().into_iter().filter(|(path, _)| !path.contains(part)))
            .unwrap()
    };
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "zip"),
        (without("manifest"), "no manifest.json"),
        (without("tiles"), "is missing"),
        (zip(r#"{"sigma": -1}"#), "sigma"),
        (zip(r#"{"version": 99}"#), "update Fogline"),
    ] {
        let (mut app, map, _folder) = load(&bytes);
        let app = &mut app;
        let (own, foe) = (scout(app, 5.0, 5.0), enemy(app, 6.0, 5.0));
        let state = |app: &App| app.world().resource::<AssetServer>().load_state(&map);
        run_until(app, "the failure", |app| state(app).is_failed() || has_game(app));
        let LoadState::Failed(error) = state(app) else { panic!("it loaded in spite of: {cause}") };
        let error = error.to_string();
        assert!(error.split_once("ZipLoader").unwrap().1.contains(cause), "{error}");
        assert_eq!([own, foe].map(|unit| is_drawn(app, unit)), [true, false]);
    }
}

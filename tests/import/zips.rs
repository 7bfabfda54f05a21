use crate::common;
use fogline::rules::Game;
use fogline::store::{self, Files};
use fogline::{Map, Settings, Sight, Viewer};

fn map() -> Map {
    common::baked(&common::grid(20, 6, 1.0, |column, _| column == 9), 1.0, 10.0).map().unwrap().clone()
}

#[test]
fn a_zip_holds_the_map_and_its_settings() {
    let (map, settings) = (map(), Settings::default().to_json());
    let files = store::unzip(&store::pack(&map, Some(&settings)).unwrap()).unwrap();
    let in_folder: Files = files
        .iter()
        .map(|(path, bytes)| (format!("My Map\\{path}").replace('/', "\\"), bytes.clone()))
        .collect();
    for files in [&files, &in_folder, &store::unzip(&store::zip(in_folder.clone()).unwrap()).unwrap()] {
        let bundle = store::find(files).unwrap().unwrap();
        assert!(bundle.map.files().eq(map.files()));
        assert_eq!(bundle.settings.as_ref(), Some(&settings));
    }
    assert!(store::find(&files[1..]).unwrap_err().to_string().contains("level.bin is missing"));
    assert!(store::find(&[("level.png", "")]).unwrap().is_none());
    let partial = Map::new(map.manifest().clone(), map.level_bytes()).unwrap();
    assert!(store::pack(&partial, None).unwrap_err().to_string().contains("0 of its 2 tiles"));
}

#[test]
fn a_zip_of_version_1_keeps_opening() {
    let files = store::unzip(include_bytes!("../fixtures/bundle-v1.zip")).unwrap();
    let bundle = store::find(&files).unwrap().unwrap();
    assert_eq!(Settings::from_json(&bundle.settings.unwrap()).unwrap().sigma, 2.5);
    let (sight, viewer) = (Sight::new(bundle.map), Viewer::new([0.5, 0.5].into(), 5.0));
    assert!(sight.can_see(&viewer, [1.5, 1.5].into()) && !sight.can_see(&viewer, [3.5, 0.5].into()));
}

#[test]
fn no_path_leads_outside_a_zip() {
    for path in ["../x", "a/../../x", "/x", "C:\\x", "a\\..\\..\\x"] {
        let zip = store::zip(map().files().chain([(path.into(), vec![1])])).unwrap();
        assert!(store::unzip(&zip).unwrap_err().to_string().contains("leads outside"), "{path}");
    }
}

#[test]
fn a_zip_is_held_to_the_size_that_it_declares() {
    let zip = store::zip([("zeros".into(), vec![0; 100_000])]).unwrap();
    let declaring = |size: u32| {
        let (mut zip, directory) =
            (zip.clone(), zip.windows(4).position(|word| word == b"PK\x01\x02").unwrap());
        for at in [22, directory + 24] {
            zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        store::unzip(&zip).unwrap_err().to_string()
    };
    assert!(declaring(4_000_000_000).contains("over the limit"));
    assert!(declaring(900_000_000).contains("over the limit"));
    assert!(declaring(10).contains("damaged"));
    assert!(store::unzip(&zip[..zip.len() - 5]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn one_call_opens_a_saved_game_with_its_settings() {
    let (mut settings, folder) = (Settings::default(), tempfile::tempdir().unwrap());
    settings.range = 7.0;
    let zip = store::pack(&map(), Some(&settings.to_json())).unwrap();
    std::fs::write(folder.path().join("level.zip"), &zip).unwrap();
    for game in [Game::open(folder.path().join("level.zip")).unwrap(), Game::from_zip(&zip).unwrap()] {
        assert_eq!(game.settings(), &settings);
        assert!(game.sight().map().unwrap().files().eq(map().files()));
    }
    let open = |settings| Game::from_zip(&store::pack(&map(), settings).unwrap());
    assert_eq!(open(None).unwrap().settings(), &Settings::default());
    assert!(open(Some(r#"{"range": -1}"#)).unwrap_err().to_string().contains("range"));
    let no_map = store::zip([("notes.txt".to_owned(), vec![0])]).unwrap();
    assert!(Game::from_zip(&no_map).unwrap_err().to_string().contains("holds no map"));
}

use crate::*;
use std::process::Stdio;

#[test]
fn a_bake_tells_what_it_assumed_and_ends_by_naming_view() {
    let desk = Desk::new();
    desk.write("My Levels/Old Town.MAP", town());
    let (code, out, errors) =
        desk.run("bake My~Levels/Old~Town.MAP -o new/my~map --origin -5,0,-3 --cell-size 1");
    assert_eq!(code, Some(0));
    assert!(out.ends_with("fogline view \"new/my map\"\n"), "{out}");
    assert!(["21 × 8 m", "--tile-size", "100%"].iter().all(|words| errors.contains(words)), "{errors}");
    assert_eq!(desk.json("info new/my~map --json")["min"], serde_json::json!([-5.0, 0.0, -3.0]));
}

#[test]
fn any_thread_count_writes_the_same_bytes() {
    let desk = Desk::new();
    desk.ok("bake town.map -o one --threads 1 --cell-size 0.4 --directions 40");
    desk.ok("bake town.map -o five --threads 5 --cell-size 0.4 --directions 40");
    assert_eq!(desk.files("one"), desk.files("five"));
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_earlier_map() {
    let desk = Desk::baked();
    desk.write("cut.map", &town()[..100]);
    for (arguments, cause) in [
        ("town.map --cell-size 0", "--cell-size: expected a number"),
        ("town.map --range nan", "--range"),
        ("town.map --eye-height -1", "--eye-height"),
        ("town.map --directions 100000", "--directions"),
        ("town.map --size 3x", "--size"),
        ("town.map --sampler best", "one of sweep, fan, flat"),
        ("town.map --threads 0", "--threads"),
        ("town.map --cell-size 0.001", "limit"),
        ("town.map --colour red", "--colour"),
        ("cut.map", "cut.map: the map is cut short"),
        ("gone.png", "gone.png"),
        ("out --tile-size 2", "--tile-size: out is a baked map"),
    ] {
        desk.refuses(&format!("bake {arguments} -o out"), cause);
    }
    desk.refuses("bake cut.map -o fresh", "cut.map");
}

#[test]
fn nothing_of_the_users_is_replaced_or_deleted() {
    let desk = Desk::baked();
    desk.write("photos/cat.jpg", "cat");
    desk.write("site/manifest.json", "{\"name\": \"a web app\"}");
    desk.write("backup.zip", "not a map");
    for output in ["photos", "site", "town.map", "backup.zip", "."] {
        desk.refuses(&format!("bake town.map -o {output}"), "nothing was written");
    }

    let old = desk.json("info out --json")["map"]["id"].as_str().unwrap().to_owned();
    let kept = ["out/notes.txt".to_owned(), format!("out/{old}/tiles/mine.txt")];
    kept.iter().for_each(|path| desk.write(path, "mine"));
    desk.ok("bake town.map -o out --range 9 --cell-size 1");
    assert!(kept.iter().all(|path| desk.read(path) == "mine"));
    assert_eq!(desk.files(&format!("out/{old}")).len(), 2, "the earlier bake's own files are gone");
}

#[test]
fn baking_again_repairs_a_damaged_map() {
    let desk = Desk::baked();
    let whole = desk.files("out");
    let tile = whole.keys().find(|path| path.ends_with("1_0.bin")).unwrap();
    desk.write(&format!("out/{}", tile.display()), "FOGT");
    desk.refuses("check out", "1_0.bin: the tile is cut short");
    desk.ok("bake town.map -o out --range 15 --cell-size 1");
    assert_eq!(desk.files("out"), whole);
}

#[test]
fn a_killed_bake_leaves_the_earlier_map_whole_and_the_next_one_tidies_up() {
    let desk = Desk::baked();
    let (whole, described) = (desk.files("out"), desk.ok("info out --json"));
    for output in ["out", "first"] {
        let slow = format!("bake town.map -o {output} --cell-size 0.01 --threads 1");
        let mut child = desk.command(&slow).stderr(Stdio::null()).spawn().unwrap();
        let stage = format!("{output}/.fogline-baking");
        while !(desk.path(&stage).exists() && desk.files(&stage).keys().any(|path| path.ends_with("1_0.bin")))
        {
            assert!(child.try_wait().unwrap().is_none(), "the bake ended before it could be killed");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let second = desk.run(&format!("bake town.map -o {output}"));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(second.2.contains("another bake is writing there"), "{second:?}");
    }
    assert_eq!(desk.ok("info out --json"), described);
    desk.refuses("info first", "its bake did not finish");
    for output in ["out", "first"] {
        desk.ok(&format!("bake town.map -o {output} --range 15 --cell-size 1"));
        assert_eq!(desk.files(output), whole);
    }
}

#[test]
fn a_newer_or_escaping_manifest_is_refused() {
    let desk = Desk::baked();
    let manifest = desk.json("info out --json")["map"]["id"].clone();
    let (text, id) = (desk.read("out/manifest.json"), manifest.as_str().unwrap());
    desk.write("out/manifest.json", text.replace("\"version\": 1", "\"version\": 3"));
    desk.refuses("info out", "format version 3");
    desk.refuses("bake town.map -o out", "newer version");
    desk.write("out/manifest.json", text.replace(id, &format!("../out/{id}")));
    desk.refuses("info out", "id must be");
    desk.refuses("bake town.map -o out", "nothing was written");
}

#[test]
fn a_zip_is_a_map_like_any_other() {
    let desk = Desk::baked();
    desk.ok("bake town.map -o town.ZIP --range 15 --cell-size 1");
    assert_eq!(desk.ok("info town.ZIP --json"), desk.ok("info out/manifest.json --json"));
    desk.ok("bake town.ZIP -o again");
    assert_eq!(desk.files("again"), desk.files("out"));
}

#[test]
fn demo_levels_are_baked_only_when_they_change() {
    let desk = Desk::new();
    let bakes = |range: u32| {
        desk.write(
            "levels.json",
            format!(
                r#"{{ "a": {{ "files": ["town.map"], "options": {{ "range": {range}, "cellSize": 1 }} }} }}"#
            ),
        );
        let (code, _, errors) = desk.run("demos levels.json --cache cache -o maps");
        assert_eq!((code, desk.files("maps")), (Some(0), desk.files("cache")), "{errors}");
        errors.contains("baking the demo level a")
    };
    assert_eq!([bakes(9), bakes(9), bakes(10)], [true, false, true]);
}

#[test]
fn a_map_with_a_bad_tile_is_mended_from_itself() {
    let desk = Desk::baked();
    desk.ok("bake out -o out.zip");
    let whole = desk.files("");
    let tile = whole.keys().find(|path| path.ends_with("1_0.bin")).unwrap();
    desk.write(tile.to_str().unwrap(), "FOGT");
    let mut zip = std::fs::read(desk.path("out.zip")).unwrap();
    let first_tile = zip.windows(4).position(|bytes| bytes == b"FOGT").unwrap();
    zip[first_tile + 9] ^= 1;
    desk.write("out.zip", zip);
    for map in ["out", "out.zip"] {
        assert_ne!(desk.run(&format!("check {map}")).0, Some(0));
        desk.ok(&format!("bake {map} -o {map}"));
    }
    assert_eq!(desk.files(""), whole);
}

#[test]
fn a_zip_that_cannot_be_written_is_refused_before_the_bake() {
    let (code, _, said) = Desk::new().run("bake town.map -o town.map/out.zip");
    assert!(code == Some(1) && said.contains("out.zip") && !said.contains("baking"), "{said}");
}

#[test]
fn a_mistyped_setting_is_named() {
    let desk = Desk::baked();
    desk.write("out/settings.json", r#"{"rnage": 12}"#);
    assert!(desk.run("export out -o textures").2.contains("\"rnage\" is not a setting"));
}

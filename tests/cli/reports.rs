use crate::*;
use serde_json::json;

#[test]
fn info_gives_bounds_and_triangles() {
    let desk = Desk::new();
    desk.write("a.obj", "v 0 0 0\nv 0 0 4\nv 3 1 4\nv 3 1 0\nf 1 2 3 4\n");
    let info = desk.json("info a.obj --json --scale 2 --origin=-1,0,0.1");
    assert_eq!(
        [&info["min"], &info["max"], &info["triangles"]],
        [&json!([-1.0, 0.0, 0.1]), &json!([5.0, 2.0, 8.1]), &json!(2)]
    );
    assert!(desk.ok("info town.map").contains("grid of 21 × 8 tiles"));
}

#[test]
fn info_tells_the_floors() {
    let desk = Desk::new();
    let deck = |y| format!("v 1 {y} 1\nv 1 {y} 6\nv 6 {y} 6\nv 6 {y} 1\nf -4 -3 -2 -1\n");
    desk.write("decks.obj", [3, 6].map(deck).concat());
    let floors = |level: &str| desk.json(&format!("info {level} --json"))["floors"].clone();
    assert_eq!(
        [floors("decks.obj"), floors("decks.obj --floor all"), floors("town.map decks.obj --floor all")],
        [1, 2, 3]
    );
    desk.ok("bake town.map decks.obj --floor all --floor-below 4 -o out --range 15 --cell-size 1");
    let text = desk.ok("info out");
    assert!(text.contains("floors: up to 2 deep, each with its own fog, such as at 0, 3 m"), "{text}");
}

#[test]
fn check_tells_the_two_kinds_of_error_apart_and_draws_them() {
    let desk = Desk::new();
    // Flat for x under 40, and a slope from there, up which a level ray is blind.
    desk.write(
        "a.r8",
        (0..65 * 65).map(|at| (at % 65_u32).saturating_sub(40) as u8 * 10).collect::<Vec<u8>>(),
    );
    let check = |sampler: &str| {
        desk.ok(&format!(
            "bake a.r8 -o out --height-scale 20 --cell-size 4 --range 10 --directions 60 --sampler {sampler}"
        ));
        desk.json("check out --json --samples 4000 --image errors.png")
    };
    let (sweep, flat) = (check("sweep"), check("flat"));
    let share = |report: &serde_json::Value, key: &str| report[key].as_f64().unwrap();
    assert!(share(&sweep, "wrong_share") < 0.005 && share(&flat, "wrongly_hidden") > 0.03, "{sweep} {flat}");
    assert!(
        (share(&flat, "wrong_share") - share(&flat, "wrongly_hidden") - share(&flat, "wrongly_shown")).abs()
            < 1e-9
    );
    assert!(share(&flat, "visible_hidden_share") >= share(&flat, "wrongly_hidden"), "{flat}");
    assert!(share(&sweep, "wrong_share_within_10m") < 0.005 && share(&flat, "wrong_share_within_10m") > 0.02);
    let text = desk.ok("check out --samples 400");
    assert!(
        text.contains("wrong within 10 m: ") && text.contains("visible targets that are hidden: "),
        "{text}"
    );
    assert!(share(&flat, "asymmetric_share") > 0.03 && flat["worst"][0].as_f64().unwrap() > 35.0, "{flat}");

    let file = std::io::Cursor::new(std::fs::read(desk.path("errors.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let blue = pixels.chunks(3).enumerate().filter(|(_, pixel)| pixel[2] > pixel[0].saturating_add(40));
    let columns: Vec<usize> = blue.map(|(at, _)| at % width).collect();
    assert!(!columns.is_empty() && columns.iter().all(|&column| column > width * 4 / 10));
    desk.refuses("check out --image town.map", "--image");
}

#[test]
fn export_replaces_only_its_own_files() {
    let desk = Desk::baked();
    let report = desk.ok("export out -o textures --engine unreal");
    assert!(report.contains("% of") && report.contains("do not carry over: sigma"), "{report}");
    desk.write("textures/mine.txt", "mine");
    desk.write("look.json", r#"{ "version": 1, "angle": 60 }"#);
    assert!(desk.json("export out -o textures --settings look.json --json")["wrong_share"].is_f64());
    assert_eq!(desk.files("textures").len(), 9, "the 89 other atlases are gone");
    assert!(desk.read("textures/fovmap.json").contains("\"angle\": 60"));
    desk.write("game/README.txt", "mine");
    desk.refuses("export out -o game", "nothing was written");
    desk.write("look.json", r#"{ "version": 2 }"#);
    desk.refuses(
        "export out -o textures --settings look.json",
        "look.json: this settings file has format version 2",
    );
}

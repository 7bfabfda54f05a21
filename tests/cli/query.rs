use crate::*;

const PAIRS: &str =
    "from_x,from_z,to_x,to_z\n5.5,2.5,8.25,3\n5.5,2.5,14,2.5\n5,7.5,15,7.5\n1,7.5,19,7.5\n-3,2,2,2\n";

#[test]
fn the_table_comes_back_with_a_last_column() {
    let desk = Desk::baked();
    desk.write("pairs.csv", PAIRS);
    let rows = PAIRS.lines().zip(["visible", "1", "0", "1", "0", "0"]);
    let expected: String = rows.map(|(row, answer)| format!("{row},{answer}\n")).collect();
    assert_eq!(desk.ok("query out pairs.csv"), expected);
    assert_eq!(desk.ok("query out pairs.csv --exact"), expected);
    desk.write("pairs.csv", "name,to_z,to_x,from_z,from_x\n\"Smith, \"\"J\"\"\",3,8,2.50,5\n");
    assert_eq!(
        desk.ok("query out pairs.csv"),
        "name,to_z,to_x,from_z,from_x,visible\n\"Smith, \"\"J\"\"\",3,8,2.50,5,1\n"
    );
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    let desk = Desk::baked();
    let tabs = PAIRS.replace(',', "\t");
    let texts = [
        format!("\u{feff}{}\r\n,,,\r\n", PAIRS.replace('\n', "\r\n")),
        format!("sep=;\n{}", PAIRS.replace(',', ";").replace('.', ",")),
        format!("Sight lines,,,\n\n{}", PAIRS.replace("from_x", "From X (m)").replace("-3", "−3")),
        PAIRS.replace(',', ", ").replace('\n', ",\n"),
        PAIRS.replace("8.25", "\"8,25\""),
    ];
    let utf16 = [0xfeff].into_iter().chain(tabs.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        desk.write("pairs.csv", &bytes);
        let answers: String =
            desk.ok("query out pairs.csv").lines().skip(1).filter_map(|row| row.chars().last()).collect();
        assert_eq!(answers, "10100", "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_table_in_a_legacy_code_page_is_answered_with_a_warning() {
    let desk = Desk::baked();
    desk.write("pairs.csv", b"name,from_x,from_z,to_x,to_z\nT\xfcr,5,2.5,8,3\n");
    let (code, out, errors) = desk.run("query out pairs.csv");
    assert!(code == Some(0) && out.ends_with(",5,2.5,8,3,1\n"), "{out}");
    assert!(
        errors.contains("pairs.csv: Some letters are not UTF-8") && errors.contains("line 2"),
        "{errors}"
    );
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    let desk = Desk::baked();
    for (text, cause) in [
        (PAIRS.replace("to_z", "to_y"), "pairs.csv: no column named to_z"),
        (PAIRS.replace("14", "far").replace('\n', "\r\n"), "line 3: to_x is \"far\""),
        (PAIRS.replace("14", "NaN"), "line 3"),
        (PAIRS.replace(",14,2.5", ""), "line 3: to_x is \"\""),
        (PAIRS.replace("8.25", "8,25"), "line 2: 5 values under 4"),
        ("from_x,from_z,to_x,to_z\n1,1,\"1,234\",1".into(), "decimals or thousands"),
        (String::new(), "no column named"),
    ] {
        desk.write("pairs.csv", text);
        desk.refuses("query out pairs.csv", cause);
    }
    desk.write("pairs.csv", PAIRS);
    desk.refuses("query town.map pairs.csv", "fogline bake");
}

#[test]
fn what_has_no_part_in_the_answers_is_named() {
    let desk = Desk::baked();
    desk.write("pairs.csv", "from_x,From Y,from_z,to_x,to_z\n1,9,1,2,2\n1,9,1,500,2\n1,9,7.5,19,7.5\n");
    let (code, _, said) = desk.run("query out pairs.csv");
    let expected =
        ["passed over from_y", "1 of 3 pairs have a point outside", "(500, 2)", "baked range of 15 m"];
    assert!(code == Some(0) && expected.iter().all(|words| said.contains(words)), "{said}");
    desk.write("pairs.csv", "from_x,from_z,to_x,to_z\n1,1,2,2\n");
    assert_eq!(desk.run("query out pairs.csv").2, "");
}

/// Pairs across the town's wall, which is 3 m high, each with its answer.
const HEIGHTS: &str = "from_x,from_z,to_x,to_z,from_elevation,to_elevation,eye_height,target_height,expected
5.5,2.5,15.5,2.5,,,,,0
5.5,2.5,15.5,2.5,0,0,1.8,1,0
5.5,2.5,15.5,2.5,5,,,,1
5.5,2.5,15.5,2.5,,5,,,1
5.5,2.5,15.5,2.5,,,6,,1
5.5,2.5,15.5,2.5,,,,4.6,1
5.5,2.5,15.5,2.5,,,,4.3,0
5.5,2.5,15.5,2.5,2,2,1.1,1.1,1
5.5,2.5,15.5,2.5,2,2,0.9,0.9,0
10.5,2.5,15.5,2.5,3,,,,1
5.5,2.5,10.5,2.5,,3,,,1
5.5,2.5,10.5,2.5,,,,4,0
5.5,2.5,8.5,2.5,,,,0,1
5.5,2.5,8.5,2.5,,-0.5,,,1
";

/// The rows of a query's output whose last two cells differ.
fn wrong_rows(out: &str) -> Vec<&str> {
    out.lines().skip(1).filter(|row| !row.ends_with(",0,0") && !row.ends_with(",1,1")).collect()
}

#[test]
fn elevations_and_heights_are_read_where_present() {
    let desk = Desk::baked();
    desk.write("pairs.csv", HEIGHTS);
    for line in ["query out pairs.csv", "query out pairs.csv --exact"] {
        let (_, out, said) = desk.run(line);
        assert_eq!((out.lines().count(), wrong_rows(&out), &*said), (HEIGHTS.lines().count(), vec![], ""));
    }
    for (text, cause) in [
        (HEIGHTS.replace(",5,,,,", ",roof,,,,"), "line 4: from_elevation is \"roof\""),
        (HEIGHTS.replace(",6,", ",-6,"), "line 6: eye_height is \"-6\", which is below 0"),
        (HEIGHTS.replace("expected", "Eye height"), "two columns named eye_height"),
    ] {
        desk.write("pairs.csv", text);
        desk.refuses("query out pairs.csv", cause);
    }
}

/// Bakes `files` of the shared levels with `options`, and holds the map to the answers in `truth`.
fn assert_true_to(truth: &str, files: &[&str], options: &str) {
    const MOST_WRONG: f64 = 0.002;
    let desk = Desk::new();
    let truth = format!("truth/{truth}");
    for path in files.iter().chain([&&*truth]) {
        let Some(file) = skip::shared(path) else { return };
        desk.write(path, std::fs::read(file).unwrap());
    }
    desk.ok(&format!("bake {} -o out {options}", files.join(" ")));
    let out = desk.ok(&format!("query out {truth}"));
    let (wrong, pairs) = (wrong_rows(&out).len(), out.lines().count() - 1);
    assert!(pairs == 20_000 && wrong as f64 <= MOST_WRONG * pairs as f64, "{wrong} of {pairs} are wrong");
}

#[test]
fn a_real_car_park_is_answered_on_every_deck() {
    assert_true_to("parking_garage.csv", &["meshes/parking_garage.obj"], "--z-up --floor all");
}

#[test]
fn a_real_inn_is_answered_on_every_floor() {
    assert_true_to("fantasy_game_inn.csv", &["meshes/fantasy_game_inn.glb"], "--floor all");
}

#[test]
fn a_real_village_is_answered_on_its_hills() {
    let files = ["heightmaps/fovmapping_hills.r16", "meshes/hills_village.glb"];
    assert_true_to("hills_village.csv", &files, "--size 500 --height-scale 160");
}

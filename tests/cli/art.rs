use crate::*;
use fogline::store;

/// Bakes a picture of one pixel, which is that grey.
pub fn bake_picture(desk: &Desk, grey: u8, output: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap().write_image_data(&[grey]).unwrap();
    desk.write("inn.png", &bytes);
    desk.ok(&format!("bake inn.png --squares 4 --cell-size 1 -o {output}"));
    bytes
}

fn image(desk: &Desk, map: &str) -> (String, Vec<u8>) {
    store::open_art(&desk.path(map)).unwrap().files()[1].clone()
}

#[test]
fn art_goes_with_a_map_from_folder_to_zip_and_back() {
    let desk = Desk::new();
    let picture = bake_picture(&desk, 1, "out");
    desk.ok("bake out -o out.zip");
    desk.ok("bake out.zip -o again");
    desk.ok("bake again -o again");
    assert_eq!(desk.files("again"), desk.files("out"));
    assert_eq!(image(&desk, "out.zip").1, picture);
    assert_eq!(desk.json("info out --json")["max"][0], 4.0);
}

#[test]
fn a_rebake_replaces_the_art_and_no_other_file() {
    let desk = Desk::new();
    bake_picture(&desk, 1, "out");
    let second = bake_picture(&desk, 2, "out");
    bake_picture(&desk, 2, "fresh");
    assert_eq!((desk.files("out"), image(&desk, "out").1), (desk.files("fresh"), second));

    // A bake that does not finish leaves all as it was.
    let (before, map) = (desk.files("out"), store::open(desk.path("out")).unwrap().map);
    bake_picture(&desk, 3, "other");
    let other = store::open_art(&desk.path("other")).unwrap();
    drop(store::Writer::with_art(&desk.path("out"), map.manifest(), &other).unwrap());
    assert_eq!(desk.files("out"), before);

    desk.write("out/art/mine.png", "mine");
    for map in ["out", "fresh"] {
        desk.ok(&format!("bake town.map -o {map} --range 15 --cell-size 1"));
    }
    assert_eq!(desk.files("out/art").into_keys().collect::<Vec<_>>(), [Path::new("mine.png")]);
    assert_eq!(desk.files("fresh"), Desk::baked().files("out"));
}

#[test]
fn damaged_art_is_a_warning_where_it_is_wanted_and_nothing_elsewhere() {
    let desk = Desk::new();
    bake_picture(&desk, 1, "out");
    let path = image(&desk, "out").0;
    desk.write(&format!("out/{path}"), "cut");
    desk.write("pairs.csv", "from_x,from_z,to_x,to_z\n1,1,3,3\n");
    assert_eq!(desk.run("query out pairs.csv").2, "");
    let (code, _, said) = desk.run("bake out -o again");
    assert!(
        code == Some(0) && said.contains(&format!("art of out is left out: {path} is damaged")),
        "{said}"
    );
}

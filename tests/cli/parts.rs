//! One level from several files.

use crate::*;
use serde_json::json;

/// A fence across the gap in the town's wall.
const FENCE: &str = "mtllib fence.mtl\no fence\nv 10.5 0 6\nv 10.5 0 9\nv 10.5 4 9\nv 10.5 4 6\nf 1 2 3 4\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("props/fence.obj", FENCE);
    desk.write("land.r16", [0; 2 * 9 * 9]);
    desk.write("pairs.csv", "from_x,from_z,to_x,to_z\n8,7.5,13,7.5\n8,3,13,3\n2,3,8,3\n");
    desk
}

#[test]
fn bake_and_info_take_a_heightmap_a_grid_and_a_mesh_together() {
    let desk = desk();
    let seen = |files: &str| {
        desk.ok(&format!("bake {files} --size 24 -o out --range 15 --cell-size 1"));
        String::from_iter(desk.ok("query out pairs.csv").lines().skip(1).map(|row| &row[row.len() - 1..]))
    };
    assert_eq!(seen("land.r16 town.map"), "101");
    assert_eq!(seen("props/fence.obj land.r16"), "011");
    assert_eq!(seen("land.r16 town.map props/fence.obj"), "001");
    for input in ["out", "town.map land.r16 props/fence.obj --size 24"] {
        let info = desk.json(&format!("info {input} --json"));
        assert_eq!(info["parts"], json!(["heightmap", "grid", "mesh"]));
        assert_eq!(
            [&info["triangles"], &info["objects"], &info["max"][0]],
            [&json!(2), &json!(1), &json!(24.0)]
        );
    }
}

#[test]
fn a_zip_can_be_one_of_the_parts_and_a_map_cannot() {
    let desk = desk();
    desk.write("props.zip", fogline::store::zip([("fence.obj".into(), FENCE.into())]).unwrap());
    desk.ok("bake town.map props.zip -o out --range 15 --cell-size 1");
    assert_eq!(desk.json("info out --json")["objects"], 1);
    desk.refuses("bake out land.r16 -o new", "out is a baked map");
    desk.refuses("bake land.r16 land.r16 -o new", "at most one heightmap");
    desk.refuses("bake land.r16 gone.glb -o new", "gone.glb");
}

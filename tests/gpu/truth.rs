//! Drawn sight against exact rays: live on real terrain, and baked on the demo levels and on hard ones.

use crate::common::{shared, truth};
use crate::demos::demo;
use crate::real_levels::{Sample, samples};
use crate::rig::Rig;
use crate::stacked::{Tally, probe_at, standing_at};
use crate::storeys::on_a_floor;
use fogline::bake::Baker;
use fogline::glam::{Vec2, Vec3, vec2};
use fogline::level::Rect;
use fogline::{Sight, Viewer, import};

/// A viewer with a narrow cone that just holds `to`.
fn looking(from: Vec2, to: Vec2) -> Viewer {
    let mut viewer = Viewer::new(from, from.distance(to) + 0.5);
    (viewer.heading, viewer.angle, viewer.near) = ((to - from).to_angle().to_degrees(), 8.0, 3.0);
    viewer
}

/// The wrong share of drawn live sight on the first pairs of a truth file, or on as many as `FOGLINE_PAIRS` says.
async fn wrong_share(rig: &mut Rig, name: &str, extension: &str, height_scale: f32) -> Option<f32> {
    let path = format!("heightmaps/{name}.{extension}");
    let files = [(path.as_str(), std::fs::read(shared(&path)?).unwrap())];
    let (reading, options) =
        import::split_options(&serde_json::json!({ "size": 500, "heightScale": height_scale })).unwrap();
    let sight = Sight::live(import::import(&files, &reading, options.eye_height).unwrap().level, &options);
    let count = std::env::var("FOGLINE_PAIRS").map_or(2000, |count| count.parse().unwrap());
    let mut pairs = truth(name)?[..count].to_vec();
    (rig.settings.resolution, rig.settings.memory) = (2048, false);
    let mut wrong = 0;
    while !pairs.is_empty() {
        // Pairs share an update where no viewer looks at another's target.
        let covers = |from: Vec2, to: Vec2, point: Vec2| {
            let (along, distance) = (point - from, point.distance(from));
            distance < 4.0 || (distance < from.distance(to) + 1.0 && along.angle_to(to - from).abs() < 0.15)
        };
        let mut batch: Vec<(Vec2, Vec2, bool)> = Vec::new();
        pairs.retain(|&pair| {
            let waits =
                batch.iter().any(|other| covers(other.0, other.1, pair.1) || covers(pair.0, pair.1, other.1));
            batch.extend((!waits).then_some(pair));
            waits
        });
        rig.show(&sight, &batch.iter().map(|pair| looking(pair.0, pair.1)).collect::<Vec<_>>());
        let lit = rig.lit(&batch.iter().map(|pair| pair.1).collect::<Vec<_>>()).await;
        wrong += batch.iter().zip(lit).filter(|(pair, lit)| pair.2 != *lit).count();
    }
    println!("{name}: {wrong} of {count} wrong");
    Some(wrong as f32 / count as f32)
}

/// The shares in per cent of the texels with ground in a viewer's range that are drawn wrongly, and that the
/// readback answers wrongly. With a `room`, they are of all the texels in that.
async fn wrong_shares(
    rig: &mut Rig,
    sight: &Sight,
    places: Vec<Vec2>,
    room: Option<Rect>,
    resolution: u32,
) -> [f32; 2] {
    let (mut tried, mut wrong) = (0, [0; 2]);
    (rig.settings.resolution, rig.settings.memory) = (resolution, false);
    for viewer in places.into_iter().map(|at| Viewer::new(at, 50.0)) {
        rig.show(sight, &[viewer]);
        let in_range = |&at: &Vec2| at.distance(viewer.position) < 50.0 && sight.level().ground(at).is_some();
        let centers = rig.centers().into_iter().filter(|&at| room.is_none_or(|room| room.contains(at)));
        let points: Vec<_> = centers.step_by(if room.is_some() { 1 } else { 37 }).filter(in_range).collect();
        let exact: Vec<_> = points.iter().map(|&at| sight.exact(&viewer, at)).collect();
        let read = rig.ask(sight, &[viewer], &points).await.iter().map(|&teams| teams != 0).collect();
        for (wrong, answers) in wrong.iter_mut().zip([rig.lit(&points).await, read]) {
            *wrong += answers.iter().zip(&exact).filter(|(answer, exact)| answer != exact).count();
        }
        tried += points.len();
    }
    wrong.map(|wrong| 100.0 * wrong as f32 / tried as f32)
}

/// The default bake of a shared mesh with all its floors.
fn with_storeys(file: &str, z_up: bool) -> Option<Baker> {
    let files = [(file, std::fs::read(shared(&format!("meshes/{file}"))?).unwrap())];
    let (reading, options) =
        import::split_options(&serde_json::json!({ "zUp": z_up, "floor": "all" })).unwrap();
    Some(Baker::new(&import::import(&files, &reading, options.eye_height).unwrap().level, &options).unwrap())
}

/// The share of a truth file's first pairs, or of as many as `FOGLINE_PAIRS` says, that the readback answers wrongly.
async fn misread_share(rig: &mut Rig, sight: &Sight, name: &str) -> Option<f32> {
    let text = std::fs::read_to_string(shared(&format!("truth/{name}.csv"))?).unwrap();
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f32>>();
    let count = std::env::var("FOGLINE_PAIRS").map_or(256, |count| count.parse().unwrap());
    let rows: Vec<_> = text.lines().skip(1).take(count).map(row).collect();
    (rig.settings.resolution, rig.settings.memory) = (32, false);
    let mut wrong = 0;
    // Each pair of a batch has a team of its own.
    for batch in rows.chunks(fogline::limits::TEAMS as usize) {
        let mut viewers: Vec<_> =
            batch.iter().map(|row| looking(vec2(row[0], row[2]), vec2(row[3], row[5]))).collect();
        for ((viewer, row), team) in viewers.iter_mut().zip(batch).zip(0..) {
            (viewer.elevation, viewer.team) = (Some(row[1]), team);
        }
        let probes: Vec<_> = batch.iter().map(|row| probe_at(Vec3::from_slice(&row[3..]))).collect();
        let answers = rig.ask_about(sight, &viewers, &probes).await;
        wrong += (0..batch.len()).filter(|&at| f32::from(answers[at] >> at & 1) != batch[at][6]).count();
    }
    println!("{name}: {wrong} of {count} read back wrongly");
    Some(wrong as f32 / count as f32)
}

gpu_tests! {
    async fn real_levels_with_storeys_are_drawn_and_read_back_rightly(rig) {
        for (name, extension, z_up) in [("parking_garage", "obj", true), ("fantasy_game_inn", "glb", false)] {
            let Some(baker) = with_storeys(&format!("{name}.{extension}"), z_up) else { return };
            let map = baker.empty_map();
            let sight = Sight::new(map.clone());
            let (mut random, mut tally) = (fastrand::Rng::with_seed(1), Tally::default());
            let places: Vec<_> = (0..2000).map(|_| on_a_floor(&mut random, sight.level(), 6)).collect();
            rig.settings.resolution = 512;
            for &feet in &places[..8] {
                baker.manifest().tiles_around(vec2(feet.x, feet.z)).for_each(|tile| map.insert_tile(tile, baker.tile(tile)).unwrap());
                tally.add(rig, &sight, standing_at(feet, 40.0), &places).await;
            }
            tally.assert_within(0.06, name);
            // The inn's beams and steep roofs have no fog of their own, and show that of the floor beneath.
            assert!(name == "fantasy_game_inn" || tally.keeps_floors_apart());
            assert!(misread_share(rig, &sight, name).await.is_none_or(|share| share <= 0.004));
        }
    }

    async fn baked_sight_on_the_demo_levels_is_as_right_as_the_manual_says(rig) {
        for (name, limit) in [("hills", 1.55), ("town", 0.75), ("dungeon", 0.45)] {
            let (sight, places) = demo(name, 60);
            let [drawn, read] = wrong_shares(rig, &sight, places, None, 512).await;
            println!("{name}: {drawn:.2}% drawn wrongly, {read:.2}% read back wrongly");
            assert!(drawn <= limit && read <= 0.05, "{name}: {drawn}% and {read}%");
        }
    }

    async fn default_sight_is_right_on_hard_levels(rig) {
        for Sample { name, sight, places, area } in samples(10) {
            let resolution = if sight.level().bounds().extent().x > 200.0 { 1024 } else { 256 };
            let room = Some(area).filter(|area| area.max.x - area.min.x < 10.0);
            let [drawn, read] = wrong_shares(rig, &sight, places, room, resolution).await;
            println!("{name}: {drawn:.2}% drawn wrongly, {read:.2}% read back wrongly");
            assert!(drawn <= 2.0 && read <= 0.05, "{name}: {drawn}% and {read}%");
        }
    }

    async fn live_sight_is_at_most_four_in_a_thousand_wrong_on_real_terrain(rig) {
        for (name, extension, height_scale) in [("fovmapping_hills", "r16", 160.0), ("stride_16bit", "png", 150.0)] {
            if let Some(share) = wrong_share(rig, name, extension, height_scale).await {
                assert!(share <= 0.004, "{name}: {share}");
            }
        }
    }
}

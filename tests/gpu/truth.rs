//! Drawn sight against exact rays: live on real terrain, and baked on the demo levels.

use crate::common::{shared, truth};
use crate::demos::demo;
use crate::rig::Rig;
use fogline::glam::Vec2;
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

/// The share in per cent of the texels with ground in a viewer's range that are drawn wrongly.
async fn wrong_on_demo(rig: &mut Rig, name: &str) -> f32 {
    let ((sight, places), mut tried, mut wrong) = (demo(name, 60), 0, 0);
    (rig.settings.resolution, rig.settings.memory) = (512, false);
    for viewer in places.into_iter().map(|at| Viewer::new(at, 50.0)) {
        rig.show(&sight, &[viewer]);
        let in_range = |&at: &Vec2| at.distance(viewer.position) < 50.0 && sight.level().ground(at).is_some();
        let points: Vec<_> = rig.centers().into_iter().step_by(37).filter(in_range).collect();
        let lit = rig.lit(&points).await;
        tried += points.len();
        wrong += points.iter().zip(lit).filter(|&(&at, lit)| lit != sight.exact(&viewer, at)).count();
    }
    100.0 * wrong as f32 / tried as f32
}

gpu_tests! {
    async fn baked_sight_on_the_demo_levels_is_as_right_as_the_manual_says(rig) {
        for (name, limit) in [("hills", 1.65), ("town", 1.25), ("dungeon", 1.4)] {
            let share = wrong_on_demo(rig, name).await;
            println!("{name}: {share:.2}% wrong");
            assert!(share <= limit, "{name}: {share}%");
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

use crate::*;
use fogline::export::single_distance;
use fogline::glam::{Vec2, vec2};

#[test]
fn one_distance_loses_a_hidden_valley_and_the_report_says_so() {
    let ridges =
        common::terrain(Vec2::ZERO, vec2(60.0, 20.0), 1.0, |at| 2.5 * (at.x * 0.4).sin() + at.x * 0.2);
    let map = common::baked(&ridges, 1.0, 30.0).map().unwrap().clone();
    let mut settings = Settings::default();
    settings.range = 25.0;
    let report = export(&map, &settings, &ExportOptions::default()).unwrap().report;
    assert!(report.wrong_share > 0.03 && report.wrong_share > 2.0 * report.map_wrong_share, "{report}");
    let dropped = |key: &str| report.not_carried_over.iter().any(|it| it == key);
    assert!(dropped("sigma") && dropped("memory") && !dropped("range") && !dropped("angle"));

    let (preview, bundle) = (single_distance(&map).unwrap(), Bundle::new(&map, Engine::Gltf, 8192));
    let mut simplified = 0;
    for x in 0..60 {
        let spans = preview.cell(x, 10).unwrap().spans(0);
        let stored = f32::from(bundle.files["fovmap.rgba"][(10 * 60 + x as usize) * 4]) / 255.0 * 30.0;
        assert!(
            spans.boundaries().len() <= 1
                && (spans.boundaries().first().unwrap_or(&30.0) - stored).abs() < 0.15
        );
        simplified += usize::from(map.cell(x, 10).unwrap().spans(0).boundaries().len() > 1);
    }
    assert!(simplified > 10);
}

#[test]
fn corridors_lose_little() {
    let report = export(&F_MAP, &Settings::default(), &ExportOptions::default()).unwrap().report;
    assert!(report.pairs > 10_000 && report.wrong_share < 0.05 && report.wrongly_shown < 0.01, "{report}");
    assert!(report.not_carried_over.contains(&"range".into()), "the default range is beyond the baked 16 m");
}

#[test]
fn an_export_holds_the_shadows_of_objects() {
    let ground = common::terrain(Vec2::ZERO, vec2(30.0, 20.0), 1.0, |_| 0.0);
    let barn =
        village::block("barn", fogline::glam::vec3(12.0, 0.0, 6.0), fogline::glam::vec3(18.0, 4.0, 14.0));
    let map = common::baked(&village::on(&ground, vec![barn]), 0.5, 20.0).map().unwrap().clone();
    let report = export(&map, &Settings::default(), &ExportOptions::default()).unwrap().report;
    assert!(report.wrong_share < 0.04, "{report}");
    let spans = single_distance(&map).unwrap().cell(8, 20).unwrap().spans(0);
    assert!((spans.boundaries()[0] - 7.75).abs() < 0.2, "{spans:?}");
}

#[test]
fn an_export_holds_the_shadows_of_lines() {
    let map = common::baked(&line_maps::flat(line_maps::ruins()), 0.5, 20.0).map().unwrap().clone();
    let report = export(&map, &Settings::default(), &ExportOptions::default()).unwrap().report;
    assert!(report.wrong_share < 0.06, "{report}");
}

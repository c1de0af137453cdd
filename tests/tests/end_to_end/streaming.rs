//! Streamed ground, on a generated world.

use landloom_tests::{Desk, SMALL, number};

/// In place of the overlay: how far each pixel's ground is below the camera, in millimetres.
const SOUNDER: &str = r#"
#include "render/patches.wgsl"
@fragment
fn shade_overlay(point: GroundPoint) -> @location(0) vec4f {
    return unpack4x8unorm(u32(-1000.0 * point.offset_m.y) | 0xff000000u);
}"#;
const UNTOUCHED: &str = include_str!("../../../engine/crates/render/src/tests/untouched.wgsl");

#[test]
fn a_carved_channel_is_drawn_within_five_centimetres_of_query() {
    const WORLD: &str =
        "--set world.resolution=128 --set render.quality=low --set settlements.enabled=off";
    let desk = Desk::default();
    desk.write("shaders/render/overlay.wgsl", SOUNDER);
    desk.write("shaders/render/finish.wgsl", UNTOUCHED);
    desk.run(&format!("export {WORLD} --to raw -o out")).exits(0);
    let features: serde_json::Value =
        serde_json::from_str(&desk.text("out/features.json")).unwrap();
    let rivers = features["rivers"].as_array().unwrap();

    let mut most_carved_m: f64 = 0.0;
    for river in [&rivers[rivers.len() / 2], &rivers[rivers.len() - 1]] {
        let points = river["points"].as_array().unwrap();
        let [x, level_m, z] = [0, 1, 2].map(|axis| number(&points[points.len() / 3][axis]));
        let y = level_m + 3.0;
        desk.json(&format!(
            "render {WORLD} --shaders shaders --overlay height --size 60x10 -o a.png \
             --set picture.smooth_edges=false --camera {x},{y},{z},0,-90"
        ));
        let (mut places, mut drawn_m) = (String::new(), Vec::new());
        for (pixel, [low, middle, high]) in (0..).zip(desk.picture("a.png").1) {
            let below_m = f64::from(u32::from_le_bytes([low, middle, high, 0])) / 1e3;
            let pixel_m = below_m * 20_f64.to_radians().tan() / 5.0;
            let (east, south) = (f64::from(pixel % 60) - 29.5, f64::from(pixel / 60) - 4.5);
            places += &format!(" --at={:.4},{:.4}", x + east * pixel_m, z + south * pixel_m);
            drawn_m.push(y - below_m);
        }
        let heights_m = |flags: &str| -> Vec<f64> {
            let answers = desk.json(&format!("query {WORLD} {flags} {places}"));
            answers.as_array().unwrap().iter().map(|answer| number(&answer["height_m"])).collect()
        };
        let furthest_m = |others: Vec<f64>| {
            drawn_m.iter().zip(others).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
        };
        let miss_m = furthest_m(heights_m(""));
        assert!(miss_m < 0.05, "{miss_m} m at {x}, {z}");
        most_carved_m = most_carved_m.max(furthest_m(heights_m("--set water.carve=false")));
    }
    assert!(most_carved_m > 0.3, "only {most_carved_m} m was carved");
}

#[test]
fn a_flight_keeps_within_the_budget_and_a_tour_reports_each_leg() {
    let flight = Desk::default().json(&format!(
        "bench {SMALL} --only flight,tour --seconds 2 --size 32x18 \
         --set render.tile_memory_mib=16 --set render.quality=low"
    ));
    let figure = |name: &str| number(&flight[format!("flight_{name}")]);
    assert!(figure("frames") > 0.0 && figure("streaming_ms") > 0.0);
    assert!(figure("streaming_ms") <= figure("thread_ms"));
    assert!((1.0..(16 << 20) as f64 / (56.0 * 64.0 * 8.0)).contains(&figure("tiles_cached")));
    for leg in ["forest", "flight", "vista"] {
        let times = ["median_ms", "p95_ms", "worst_ms"].map(|t| number(&flight["tour"][leg][t]));
        assert!(times[0] > 0.0 && times.is_sorted(), "{leg}");
    }
    if cfg!(target_os = "linux") {
        assert!(number(&flight["gpu_memory_bytes"]) > f64::from(16 << 20));
        assert_eq!(flight["flight_memory_bytes"].as_array().unwrap().len(), 10);
    }
}

//! The water and grounds that `query` reports, and the benchmark of queries.

use landloom_tests::{Desk, SMALL, number};
use serde_json::{Value, json};

#[test]
fn the_flow_follows_the_exported_rivers_and_the_sea_is_still() {
    let (desk, world) = (Desk::default(), "--backend cpu --set world.resolution=257");
    desk.json(&format!("export {world} --to raw -o out"));
    let features: Value = serde_json::from_slice(&desk.read("out/features.json")).unwrap();
    let (mut line, mut headings) = (format!("query {world} --at -8000,-8000"), Vec::new());
    for river in features["rivers"].as_array().unwrap().iter().take(20) {
        let points = river["points"].as_array().unwrap();
        let [from, to] =
            [1, 0].map(|back| [0, 2].map(|axis| number(&points[points.len() / 2 - back][axis])));
        line += &format!(" --at {},{}", from[0].midpoint(to[0]), from[1].midpoint(to[1]));
        headings.push([to[0] - from[0], to[1] - from[1]]);
    }
    let answers = desk.json(&line);
    let (sea, along) = answers.as_array().unwrap().split_first().unwrap();
    assert_eq!((&sea["water"], &sea["flow_m_per_s"]), (&json!("sea"), &json!([0.0, 0.0])));
    assert_eq!(number(&sea["water_depth_m"]), -number(&sea["height_m"]));

    let running: Vec<_> =
        along.iter().zip(headings).filter(|(at, _)| at["water"] == "river").collect();
    assert!(running.len() >= 5, "{answers}");
    for (point, [east, south]) in running {
        let [x, z] = [0, 1].map(|axis| number(&point["flow_m_per_s"][axis]));
        assert!(x * east + z * south > 0.95 * x.hypot(z) * east.hypot(south), "{point}");
        assert_eq!(point["underfoot"][0]["name"], "gravel", "{point}");
    }
}

#[test]
fn bench_gives_a_rate_for_each_query() {
    let bench =
        Desk::default().json(&format!("bench {SMALL} --backend cpu --only queries --runs 1"));
    let names = "heights_walking heights_walking_batched heights_scattered \
                 heights_scattered_batched normals waters materials sight_lines";
    for name in names.split(' ') {
        assert!(number(&bench[format!("{name}_per_s")]) > 0.0, "{name}");
    }
}

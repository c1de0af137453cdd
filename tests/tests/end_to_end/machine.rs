//! `doctor`, `bench`, and a machine with no graphics adapter.

use landloom_tests::{Desk, LEVEL_FIELD, SMALL, number};
use serde_json::json;

const ADVICE: &str = "mesa-vulkan-drivers";

#[test]
fn doctor_finds_that_gpu_and_cpu_agree() {
    let desk = Desk::default();
    // Custom shaders give another world on purpose, which is no fault of the machine.
    desk.write("mine/hooks/field.wgsl", LEVEL_FIELD);
    let doctor = desk.json("doctor --shaders mine");
    assert!(doctor["agree"] == true && doctor["cpu_digest"] == doctor["gpu_digest"], "{doctor}");
    assert!(number(&doctor["adapters"][0]["limits"]["buffer_bytes"]) > 0.0);
    assert_eq!(doctor["folders"]["data"], desk.path("data").to_str().unwrap());
}

#[test]
fn bench_measures_everything_on_the_world_that_was_asked_for() {
    let desk = Desk::default();
    let bench = desk.json(&format!("bench {SMALL} --runs 1 --size 32x18"));
    let timed =
        "build field erosion drainage erosion_step frame slider_to_ground slider_to_picture";
    for name in timed.split(' ') {
        assert!(number(&bench[format!("{name}_ms")]) > 0.0, "{name}");
    }
    assert!(number(&bench["build_ms"]) > number(&bench["erosion_ms"]));
    assert!(number(&bench["slider_to_picture_ms"]) > number(&bench["slider_to_ground_ms"]));
    assert_eq!(bench["digest"], desk.json(&format!("build {SMALL}"))["digest"]);
    if cfg!(target_os = "linux") {
        assert!(number(&bench["peak_memory_bytes"]) > 1e6);
    }
}

#[test]
fn with_no_adapter_the_cpu_does_all_that_draws_nothing() {
    let desk = Desk::without_adapter();
    for command in ["new a.ron", "check", "params", "presets"] {
        assert_eq!(desk.run(&format!("{command} {SMALL}")).exits(0).stderr, "");
    }
    for command in
        ["export --to raw -o out", "query --at 0,0", "bench --runs 1 --only build,slider"]
    {
        desk.run(&format!("{command} a.ron")).exits(0).says(ADVICE);
    }
    assert_eq!(desk.json("build a.ron")["adapter"], "cpu");
    let doctor = desk.run("doctor --json").exits(0).says(ADVICE).json();
    assert_eq!((&doctor["adapters"], &doctor["agree"]), (&json!([]), &json!(null)));
}

#[test]
fn with_no_adapter_what_needs_one_says_once_what_to_install() {
    let desk = Desk::without_adapter();
    for command in ["", "render -o a.png", "build --backend gpu"] {
        let outcome = desk.run(&format!("{command} {SMALL}"));
        assert_eq!(outcome.exits(1).stderr.matches(ADVICE).count(), 1, "{outcome:#?}");
    }
}

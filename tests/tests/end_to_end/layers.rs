//! Each crate uses only those in the layers before its own.

use std::process::Command;

use landloom_tests::repository;
use serde_json::Value;

const LAYERS: &[&[&str]] = &[
    &["landloom-derive"],
    &["landloom-base"],
    &["landloom-recipe", "landloom-world", "landloom-gpu"],
    &["landloom-hydro", "landloom-mesh", "landloom-sim"],
    &["landloom-flora", "landloom-generate", "landloom-io", "landloom-stream"],
    &["landloom-render"],
    &["landloom-engine"],
    &["landloom", "landloom-tests"],
];

/// Every crate of the workspace, paired with each crate that it is built with.
fn dependencies() -> Vec<(String, String)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let output = cargo.current_dir(repository()).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().to_owned();
    let mut pairs = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let used = package["dependencies"].as_array().unwrap().iter();
        pairs.extend(used.filter(|d| d["kind"] != "dev").map(|d| (name(package), name(d))));
    }
    pairs
}

#[test]
fn each_crate_keeps_to_its_layer() {
    let layer = |name: &str| {
        let found = LAYERS.iter().position(|layer| layer.contains(&name));
        found.unwrap_or_else(|| panic!("{name} has no layer"))
    };
    let dependencies = dependencies();
    assert!(dependencies.contains(&("landloom".into(), "landloom-engine".into())));
    for (user, used) in dependencies {
        if used.starts_with("landloom") {
            assert!(layer(&used) < layer(&user), "{user} may not use {used}");
            assert!(
                user != "landloom" || used == "landloom-engine",
                "the app uses only the facade"
            );
        }
        let is_ui = ["egui", "eframe", "winit"].iter().any(|ui| used.starts_with(ui));
        assert!(!is_ui || user == "landloom", "only the app may use {used}, not {user}");
    }
}

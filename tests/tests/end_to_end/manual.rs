//! The pages under `docs` against the program that they describe.

use std::fs;

use landloom_tests::{Desk, SMALL, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

#[test]
fn the_parameter_reference_is_up_to_date() {
    let printed = Desk::default().run("params --markdown");
    assert!(
        printed.exits(0).stdout.lines().eq(page("parameters.md").lines()),
        "run: cargo run -- params --markdown > docs/parameters.md"
    );
}

#[test]
fn every_command_and_flag_is_described() {
    let (desk, page) = (Desk::default(), page("commands.md"));
    let help = desk.run("--help").stdout;
    let listing = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listing.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"doctor"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(page.contains(&format!("## {command}")), "{command}");
        let help = desk.run(&format!("{command} -h")).stdout;
        let flags = help.lines().filter_map(|line| line.split_whitespace().next());
        for flag in flags.filter(|word| word.starts_with('-') && *word != "-h,") {
            assert!(page.contains(flag.trim_end_matches(',')), "{command} {flag}");
        }
    }
}

#[test]
fn every_json_field_is_described() {
    let (desk, page) = (Desk::default(), page("commands.md"));
    let words: Vec<_> = page.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    for command in ["export --to raw -o out", "query --at 0,0", "params", "presets"] {
        let report = desk.json(&format!("{command} {SMALL} --backend cpu"));
        for field in report.get(0).unwrap_or(&report).as_object().unwrap().keys() {
            assert!(words.contains(&field.as_str()), "{command}: {field}");
        }
    }
}

#[test]
fn the_example_recipes_and_presets_have_no_faults() {
    let (desk, page) = (Desk::default(), page("recipes.md"));
    let examples: Vec<_> = page.split("```ron").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        desk.write("example.ron", example.split("```").next().unwrap());
        desk.run("check --apply example.ron").exits(0);
    }
}

#[test]
fn the_whole_game_in_the_manual_is_the_one_that_is_built() {
    let built = fs::read_to_string(repository().join("examples/game/src/bin/walk.rs")).unwrap();
    let page = page("runtime.md");
    let shown = page.split("```rust").nth(1).unwrap().split("```").next().unwrap();
    assert!(shown.lines().skip(1).eq(built.lines()));
}

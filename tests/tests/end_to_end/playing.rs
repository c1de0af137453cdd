//! `landloom play --headless`, on a machine with no adapter.

use landloom_tests::{Desk, SMALL, number};
use serde_json::json;

#[test]
fn a_match_ends_the_same_way_twice_and_from_its_pack() {
    let desk = Desk::without_adapter();
    let rules = "--set gameplay.rules.round_s=20 --set gameplay.rules.rounds=2";
    desk.run(&format!("new duel.ron --preset island {SMALL} {rules}")).exits(0);
    desk.run("build duel.ron -o duel.loom").exits(0);

    let report = desk.json("play duel.ron --headless");
    let phases = ["lobby", "warm-up", "round", "round end", "round", "round end", "end"];
    assert_eq!((&report["phases"], &report["rounds"]), (&json!(phases), &json!(2)));
    assert_eq!(number(&report["seconds"]), 5.0 + 2.0 * (20.0 + 4.0));
    assert!(number(&report["scores"]["Red"]) > 0.0 && number(&report["scores"]["Blue"]) > 0.0);
    assert_eq!(desk.json("play duel.ron --headless"), report);
    assert_eq!(desk.json("play duel.loom --headless --seconds 1000"), report);
}

#[test]
fn seconds_stop_a_match_early_and_a_score_limit_ends_it() {
    let (desk, play) = (Desk::without_adapter(), format!("play blank --headless {SMALL}"));
    let early = desk.run(&format!("{play} --seconds 6"));
    let text = &early.exits(0).stdout;
    assert!(
        text.contains("lobby, warm-up, round\n") && text.contains("Stopped after 6 s"),
        "{text}"
    );

    let limit = "--set gameplay.rules.teams=0 --set gameplay.rules.score_limit=3";
    let report = desk.json(&format!("{play} {limit}"));
    assert_eq!(report["phases"], json!(["lobby", "warm-up", "round", "round end", "end"]));
    assert_eq!(report["scores"].as_object().unwrap().len(), 6);
    assert!(number(&report["scores"][report["winner"].as_str().unwrap()]) >= 3.0);
}

#[test]
fn a_match_that_cannot_start_is_refused() {
    let desk = Desk::without_adapter();
    desk.run("play --headless --set gameplay.rules.bots=1").exits(1).says("players_to_start is 2");
    desk.run("play --set gameplay.rules.bots=0").exits(1).says("players_to_start is 2");
    desk.run("play --seconds 5").exits(2).says("--headless");
    desk.run("play --headless --seconds NaN").exits(2);
}

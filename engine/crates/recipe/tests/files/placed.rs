//! Lists of things that are placed on the map.

use landloom_base::param::{Params, Value};
use landloom_recipe::{CheckpointSite, Preset, Recipe, SpawnPoint, Table};

use crate::random::Dice;

fn with(settings: &[(&str, &str)]) -> Recipe {
    let mut recipe = Recipe::default();
    settings.iter().for_each(|(path, text)| recipe.set_text(path, text).unwrap());
    recipe
}

fn gate(x_m: f64) -> CheckpointSite {
    let mut gate = CheckpointSite::default();
    gate.at_m = [x_m, 0.0];
    gate
}

#[test]
fn setting_a_field_adds_its_row_which_is_one_plain_line() {
    let recipe = with(&[
        ("gameplay.spawns.west.at_m", "-40,12.5"),
        ("gameplay.spawns.east.like", "west"),
        ("gameplay.spawns.east.team", "2"),
    ]);
    let lines = "        spawns: (
            west: (at_m: (-40.0, 12.5), yaw_degrees: 0.0, team: 0),
            east: (at_m: (-40.0, 12.5), yaw_degrees: 0.0, team: 2),
        ),\n";
    assert!(recipe.to_text().contains(lines));
    assert_eq!(recipe.placed_count(), 2);
    let loose = Recipe::from_text("(gameplay: (spawns: (a: ()), pickups: ()))").unwrap();
    assert_eq!(Vec::from_iter(loose.gameplay.spawns.iter()), [("a", &SpawnPoint::default())]);
}

#[test]
fn a_refused_setting_adds_no_row() {
    let mut recipe = Recipe::default();
    for (path, text, remedy) in [
        ("gameplay.spawns.a.at_m", "1", "takes 2 numbers"),
        ("gameplay.spawns.a.at_m", "nan,0", "takes 2 numbers"),
        ("gameplay.spawns.a.at", "1,2", "did you mean `gameplay.spawns.a.at_m`?"),
        ("gameplay.spawns.1.team", "1", "starts with a letter"),
        ("gameplay.spawns.a.like", "b", "has no `b`; it is empty"),
        ("gameplay.destructibles.a.prop", "crat", "did you mean `crate`?"),
    ] {
        let refusal = recipe.set_text(path, text).unwrap_err().to_string();
        assert!(refusal.contains(remedy), "{path}: {refusal}");
    }
    assert_eq!(recipe, Recipe::default());
}

#[test]
fn each_mistake_in_a_list_is_one_fault_at_its_place() {
    for (rows, at, remedy) in [
        ("a: (helth: 3)", "helth", "did you mean `health`?"),
        ("a: (at_m: (1, 2, 3))", "(1", "takes 2 numbers"),
        ("a: (scale: 0)", "0", "must be from 0.1 to 20"),
        ("a: (decal: scorh)", "scorh", "did you mean `scorch`?"),
        ("\"Big One\": (scale: 2, health: 9)", "\"Big", "write `big_one`"),
        ("a: (like: b, scale: 2)", "b,", "has no `b`"),
        ("a: 3", "3", "takes `(name: value, ...)`"),
        ("a: (scale: 1), a: (scale : 2)", "scale :", "given twice"),
    ] {
        let text = format!("(gameplay: (destructibles: (\n{rows})))");
        let faults = Recipe::from_text(&text).unwrap_err();
        let [fault] = Vec::from_iter(faults.iter())[..] else { panic!("{rows}: {faults}") };
        assert_eq!((fault.line, fault.column), (2, rows.find(at).unwrap() + 1), "{rows}");
        assert!(fault.message.contains(remedy), "{rows}: {}", fault.message);
    }
}

#[test]
fn any_run_of_edits_agrees_with_a_plain_list_and_leaves_earlier_copies_alone() {
    let (mut dice, mut table) = (Dice(3), Table::open());
    let mut twin: Vec<(String, CheckpointSite)> = Vec::new();
    for step in 0..3000 {
        let (before, twin_before) = (table.clone(), twin.clone());
        let (name, row) = (format!("gate_{}", dice.below(40)), gate(f64::from(step)));
        let (found, other) = (twin.iter().position(|(it, _)| *it == name), dice.below(45));
        match (dice.below(6), found) {
            (0, _) if twin.len() < 60 => {
                let free = table.push(&name, row.clone()).unwrap();
                assert!(twin.iter().all(|(it, _)| *it != free));
                twin.push((free, row));
            }
            (1, _) => assert_eq!(table.remove(&name), found.map(|index| twin.remove(index).1)),
            (2, _) => {
                assert_eq!(table.move_to(&name, other), found.is_some());
                if let Some(row) = found.map(|index| twin.remove(index)) {
                    twin.insert(other.min(twin.len()), row);
                }
            }
            (3, Some(index)) => {
                let new = format!("gate_{other}");
                let is_free = new == name || twin.iter().all(|(it, _)| *it != new);
                assert_eq!(table.rename(&name, &new).is_ok(), is_free);
                twin[index].0 = if is_free { new } else { name };
            }
            (4, _) if other == 0 => {
                table.retain(|_, row| row.at_m[0] % 3.0 != 0.0);
                twin.retain(|(_, row)| row.at_m[0] % 3.0 != 0.0);
            }
            (_, found) => {
                table.insert(&name, row.clone()).unwrap();
                match found {
                    Some(index) => twin[index].1 = row,
                    None => twin.push((name, row)),
                }
            }
        }
        assert_eq!(table == before, twin == twin_before);
        for (table, twin) in [(&table, &twin), (&before, &twin_before)] {
            assert!(table.iter().eq(twin.iter().map(|(name, row)| (name.as_str(), row))));
            assert!(
                twin.iter().enumerate().all(|(at, (name, _))| table.index_of(name) == Some(at))
            );
        }
    }
}

#[test]
fn ten_thousand_rows_read_back_and_one_more_is_refused_where_it_stands() {
    let mut recipe = Recipe::default();
    for index in 0..10_000 {
        recipe.gameplay.checkpoints.push("gate", gate(f64::from(index))).unwrap();
    }
    assert_eq!(recipe.get("gameplay.checkpoints.gate_10000.radius_m"), Some(Value::Number(3.0)));
    assert_eq!(recipe.validate(), Ok(()));
    let text = recipe.to_text();
    assert_eq!(text.lines().count(), Recipe::default().to_text().lines().count() + 10_000);
    assert!(Recipe::from_text(&text).unwrap() == recipe);

    let refusal = recipe.gameplay.checkpoints.push("gate", gate(0.0)).unwrap_err();
    assert_eq!(refusal.to_string(), "`gate_10001` does not fit: the table holds 10000 rows");
    let overfull = text.replace("gate_1: ", "extra: (), gate_1: ");
    let faults = Recipe::from_text(&overfull).unwrap_err();
    let [fault] = Vec::from_iter(faults.iter())[..] else { panic!("{faults}") };
    assert_eq!(&overfull[fault.span.clone()], "gate_10000");

    recipe.gameplay.checkpoints.get_mut("gate_9000").unwrap().at_m[1] = f64::NAN;
    assert!(recipe.validate().unwrap_err().to_string().contains("gate_9000.at_m"));
}

#[test]
fn built_in_rows_stay_as_and_where_they_are() {
    let mut recipe = with(&[("look.grounds.lawn.like", "grass")]);
    let grounds = &mut recipe.look.grounds;
    let grass = grounds.get("grass").unwrap().clone();
    assert!(grounds.remove("grass").is_none() && !grounds.move_to("grass", 3));
    assert!(grounds.rename("grass", "turf").is_err() && grounds.push("turf", grass).is_err());
    assert!(grounds.move_to("lawn", 0) && grounds.name(grounds.len() - 1) == "lawn");
    grounds.clear();
    assert_eq!(recipe, Recipe::default());
}

fn arena() -> Recipe {
    with(&[
        ("decals.kinds.soot.like", "scorch"),
        ("gameplay.destructibles.keg.decal", "soot"),
        ("gameplay.spawns.start.at_m", "5,6"),
        ("gameplay.zone.centre_m", "1,2"),
        ("gameplay.zone.radius_m", "70"),
    ])
}

#[test]
fn only_a_world_preset_holds_or_replaces_what_is_placed() {
    for kind in Preset::kinds() {
        let text = Preset::capture(kind, "Mine", &arena()).unwrap().to_text();
        let (mut bare, mut kept) = (Recipe::default(), arena());
        Preset::parse("Mine", &text).unwrap().apply(&mut bare);
        Preset::capture(kind, "Plain", &Recipe::default()).unwrap().apply(&mut kept);
        let (bare_then, kept_then) = match kind {
            "world" => (arena(), Recipe::default()),
            _ => (Recipe::default(), arena()),
        };
        assert_eq!(bare.gameplay, bare_then.gameplay, "{kind}");
        assert!(kept == kept_then, "{kind}");
    }
}

#[test]
fn a_gameplay_preset_holds_the_rules_and_says_why_not_the_places() {
    let mut recipe = arena();
    let text = "(preset: gameplay, gameplay: (rules: (bots: 9), zone: (stages: 5)))";
    Preset::parse("x", text).unwrap().apply(&mut recipe);
    assert_eq!((recipe.gameplay.rules.bots, recipe.gameplay.zone.stages), (9, 5));
    let text = "(preset: gameplay, gameplay: (spawns: (a: (team: 1), b: (team: 2))))";
    assert_eq!(
        Preset::parse("x", text).unwrap_err().to_string(),
        "1:31: `gameplay.spawns` is placed on the map, so only a whole recipe holds it"
    );
}

use egui::{Key, Modifiers, Pos2, Shape, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::{DVec2, DVec3};
use landloom_engine::param::Params;
use landloom_engine::recipe::{CheckpointSite, Gameplay, PickupKind};
use landloom_engine::{Camera, Recipe};

use super::Rig;
use crate::session::Command;
use crate::tools::place::Place;
use crate::widgets::theme;

/// From a pin's foot to its badge.
const TO_BADGE: Vec2 = vec2(0.0, -26.0);

/// A beach 200 m square, seen from the south with the Gameplay panel open. It rises to the east by
/// 1 in 10, out of a sea that ends at x = -60, to a cliff that starts at x = 70.
fn on_a_beach(gameplay: &str) -> Rig {
    let mut rig = Rig::new();
    let height_m = |x_m: f32| (x_m + 60.0) / 10.0 + (x_m - 70.0).max(0.0) * 2.0;
    let row: String = (-50..=50).map(|at| format!("{} ", height_m(at as f32 * 2.0))).collect();
    let grid = format!("ncols 101\nnrows 101\ncellsize 2\n{}", (row + "\n").repeat(101));
    std::fs::write(rig.path("beach.asc"), grid).unwrap();
    let values = format!(
        r#"import: (file: "beach.asc", sea_level_m: 0), erosion: (enabled: false), water: (rivers: 0),
        landforms: (enabled: false), detail: (enabled: false), gameplay: ({gameplay})"#
    );
    rig.open(&rig.write_recipe("beach.ron", &values));
    rig.build();
    rig.click("Show Gameplay");
    let camera = Camera::new(DVec3::new(0.0, 190.0, 130.0), 0.0, -55.0);
    rig.editor().workspace.viewport.set_camera(camera);
    rig.settle();
    rig
}

fn on_screen(rig: &Rig, [x_m, z_m]: [f64; 2]) -> Pos2 {
    let ground = DVec3::new(x_m, rig.session().world().unwrap().height_at(x_m, z_m), z_m);
    let viewport = &rig.harness.state().workspace.viewport;
    viewport.project(ground).filter(|&at| viewport.rect().contains(at)).expect("it is in view")
}

fn click_ground(rig: &mut Rig, at_m: [f64; 2]) {
    rig.drag(on_screen(rig, at_m), Vec2::ZERO);
}

fn drag_ground(rig: &mut Rig, from_m: [f64; 2], to_m: [f64; 2], held_by: Vec2) {
    let (from, to) = (on_screen(rig, from_m), on_screen(rig, to_m));
    rig.drag(from + held_by, to - from);
}

fn gameplay(rig: &Rig) -> &Gameplay {
    &rig.recipe().gameplay
}

fn steps(rig: &Rig) -> usize {
    rig.session().history().current()
}

fn count(rig: &Rig, text: &str) -> usize {
    rig.harness.query_all_by_label_contains(text).count()
}

#[track_caller]
fn assert_near(found_m: [f64; 2], wanted_m: [f64; 2]) {
    assert!(DVec2::from(found_m).abs_diff_eq(wanted_m.into(), 0.1), "{found_m:?}");
}

#[test]
fn clicks_place_each_sort_where_they_land_with_no_rebuild_and_a_save_keeps_them() {
    let mut rig = on_a_beach("");
    click_ground(&mut rig, [0.0, 0.0]);
    assert_eq!(rig.recipe().placed_count(), 0);
    for (button, at_m) in [
        ("Place spawns", [-30.0, 20.0]),
        ("Place checkpoints", [0.0, -30.0]),
        ("Place destructibles", [30.0, 20.0]),
        ("Place pickups", [0.0, 40.0]),
    ] {
        rig.click(button);
        click_ground(&mut rig, at_m);
        assert!(!rig.session().is_building());
    }
    assert_near(gameplay(&rig).spawns[0].at_m, [-30.0, 20.0]);
    assert_near(gameplay(&rig).checkpoints[0].at_m, [0.0, -30.0]);
    assert_near(gameplay(&rig).destructibles[0].at_m, [30.0, 20.0]);
    assert_eq!(steps(&rig), 4);
    assert_eq!(rig.editor().workspace.stage.runtime().unwrap().breakables.len(), 1);

    // The next one takes the settings of the selected one.
    rig.click("Gameplay › Pickups › Pickup 1 › Kind");
    rig.click("Shield");
    click_ground(&mut rig, [40.0, -20.0]);
    assert_eq!(gameplay(&rig).pickups.get("pickup_2").unwrap().kind, PickupKind::Shield);

    rig.command(Key::S);
    let saved = Recipe::from_text(&std::fs::read_to_string(rig.path("beach.ron")).unwrap());
    assert_eq!(saved.unwrap().gameplay, *gameplay(&rig));
    assert_eq!(rig.recipe().placed_count(), 5);
}

#[test]
fn a_drag_moves_or_turns_a_pin_in_one_step_and_elsewhere_orbits() {
    let mut rig =
        on_a_beach("spawns: (a: (at_m: (-20, 0), yaw_degrees: 90)), zone: (enabled: false)");
    let camera = rig.editor().workspace.viewport.camera();
    drag_ground(&mut rig, [-20.0, 0.0], [10.0, 25.0], TO_BADGE);
    assert_near(gameplay(&rig).spawns[0].at_m, [10.0, 25.0]);
    assert_eq!((steps(&rig), rig.editor().workspace.viewport.camera()), (1, camera));

    // The handle is 58 points along the way that it faces.
    let foot = on_screen(&rig, [10.0, 25.0]);
    let (handle, south) = (foot + vec2(58.0, 0.0), on_screen(&rig, [10.0, 45.0]));
    rig.drag(handle, south - handle);
    assert_eq!((steps(&rig), gameplay(&rig).spawns[0].yaw_degrees), (2, 180.0));
    rig.press(Key::R);
    assert_eq!(gameplay(&rig).spawns[0].yaw_degrees, 195.0);

    drag_ground(&mut rig, [-40.0, -40.0], [0.0, -40.0], Vec2::ZERO);
    assert!(steps(&rig) == 3 && rig.editor().workspace.viewport.camera() != camera);
    (0..3).for_each(|_| rig.command(Key::Z));
    assert!(!rig.session().is_dirty());
}

#[test]
fn a_prop_turns_clockwise_with_r_although_its_yaw_runs_the_other_way() {
    let mut rig = on_a_beach("destructibles: (keg: (prop: barrel))");
    rig.click("Keg");
    rig.press(Key::R);
    assert_eq!(gameplay(&rig).destructibles[0].yaw_degrees, 345.0);
    rig.harness.key_press_modifiers(Modifiers::SHIFT, Key::R);
    rig.settle();
    assert_eq!(gameplay(&rig).destructibles[0].yaw_degrees, 0.0);
}

#[test]
fn a_selected_thing_is_duplicated_renamed_and_deleted() {
    let mut rig = on_a_beach("pickups: (a: (kind: speed, at_m: (10, 10)))");
    let badge = on_screen(&rig, [10.0, 10.0]) + TO_BADGE;
    rig.drag(badge, Vec2::ZERO);
    rig.command(Key::D);
    let copy = gameplay(&rig).pickups.get("pickup_1").unwrap();
    assert!(copy.kind == PickupKind::Speed && copy.at_m[0] > 11.0 && copy.at_m[1] == 10.0);

    rig.enter("Name of the selected thing", "A");
    assert!(rig.shows("already a row"));
    // Keys that edit the name must not delete the thing.
    rig.click("Name of the selected thing");
    rig.press(Key::Backspace);
    rig.type_over("By the rock");
    rig.press(Key::Enter);
    assert_eq!(gameplay(&rig).pickups.name(1), "by_the_rock");

    rig.press(Key::Delete);
    assert_eq!(gameplay(&rig).pickups.len(), 1);
    assert!(!rig.shows("Name of the selected thing"));
    rig.click("A");
    rig.click("Delete A");
    assert_eq!((rig.recipe().placed_count(), steps(&rig)), (0, 4));
}

#[test]
fn a_checkpoint_goes_after_the_selected_one_and_names_follow_the_order() {
    let mut rig = on_a_beach("");
    let course = |rig: &Rig| {
        let stops = gameplay(rig).checkpoints.iter();
        Vec::from_iter(stops.map(|(name, it)| format!("{name} {:.0}", it.at_m[0]))).join(", ")
    };
    rig.click("Place checkpoints");
    [-40.0, 40.0].into_iter().for_each(|x_m| click_ground(&mut rig, [x_m, 0.0]));
    rig.click("Checkpoint 1");
    click_ground(&mut rig, [10.0, 30.0]);
    assert_eq!(course(&rig), "checkpoint_1 -40, checkpoint_2 10, checkpoint_3 40");
    rig.click("Earlier in the course");
    assert_eq!(course(&rig), "checkpoint_1 10, checkpoint_2 -40, checkpoint_3 40");

    rig.enter("Gameplay › Checkpoints › Checkpoint 1 › Radius", "12");
    drag_ground(&mut rig, [22.0, 30.0], [30.0, 30.0], Vec2::ZERO);
    assert_eq!(gameplay(&rig).checkpoints[0].radius_m, 20.0);
    rig.press(Key::Delete);
    assert_eq!(course(&rig), "checkpoint_1 -40, checkpoint_2 40");
}

#[test]
fn the_zone_is_drawn_moved_and_resized_a_step_at_a_time() {
    let mut rig = on_a_beach("zone: (enabled: false)");
    let ring = |rig: &Rig| {
        let zone = &gameplay(rig).zone;
        (zone.centre_m.unwrap().map(f64::round), zone.radius_m.unwrap().round(), steps(rig))
    };
    rig.click("Place the zone");
    drag_ground(&mut rig, [-10.0, 5.0], [20.0, 45.0], Vec2::ZERO);
    assert_eq!((ring(&rig), gameplay(&rig).zone.enabled), (([-10.0, 5.0], 50.0, 1), true));
    rig.click("Select and move");
    drag_ground(&mut rig, [-10.0, 5.0], [5.0, -5.0], 2.0 * TO_BADGE);
    assert_eq!(ring(&rig), ([5.0, -5.0], 50.0, 2));
    drag_ground(&mut rig, [55.0, -5.0], [35.0, -5.0], Vec2::ZERO);
    assert_eq!(ring(&rig), ([5.0, -5.0], 30.0, 3));

    rig.reach("Preset: Last stand");
    assert_eq!((ring(&rig), gameplay(&rig).zone.final_share), (([5.0, -5.0], 30.0, 4), 0.0));
    assert_eq!(rig.control("Preset: Last stand").accesskit_node().toggled(), Some(true.into()));
}

#[test]
fn each_warning_comes_with_its_cause_and_goes_with_it() {
    let mut rig = on_a_beach("spawns: (a: ()), zone: (centre_m: (0, 0), radius_m: 500)");
    for (path, value, warning) in [
        ("spawns.a.at_m", "-90,0", "A is under water."),
        ("spawns.a.at_m", "85,0", "A is on ground too steep to stand on."),
        ("spawns.a.at_m", "0,140", "A is off the edge of the world."),
        ("spawns.a.team", "1", "Team 2 has no spawn."),
        ("spawns.a.team", "3", "A is for team 3, which does not play."),
        ("zone.centre_m", "900,0", "A is outside the zone."),
        ("zone.centre_m", "200,0", "The zone's centre is off the edge"),
        ("rules.players_to_start", "8", "waits for 8 fighters"),
        ("pickups.far.at_m", "5000,0", "across, and a fighter runs"),
    ] {
        assert!(!rig.shows(warning), "{warning}");
        let path = format!("gameplay.{path}");
        let value = rig.recipe().parse(&path, value).unwrap();
        rig.editor().workspace.apply(Command::set(path, value));
        rig.settle();
        assert!(rig.shows(warning), "{warning}");
        rig.command(Key::Z);
        assert!(!rig.shows(warning), "{warning}");
    }
}

#[test]
fn a_match_that_is_laid_out_needs_no_warning_and_is_watched_with_the_recipe_untouched() {
    let mut rig = on_a_beach("rules: (bots: 2, countdown_s: 0.1)");
    rig.click("Lay out a match for me");
    let before = rig.recipe().clone();
    let warnings = &rig.editor().workspace.tools.get::<Place>().survey.warnings;
    assert!(warnings.is_empty(), "{warnings:?}");
    assert!(!before.gameplay.spawns.is_empty() && !before.gameplay.checkpoints.is_empty());

    rig.control("Watch the bots").click();
    assert!((0..600).any(|_| {
        rig.harness.step();
        rig.shows("Round 1 of 3: ")
    }));
    assert!(rig.shows("Zone, stage 1: ") && rig.shows("Red: ") && rig.shows("Blue: "));
    assert_eq!(count(&rig, "% health, "), 2);
    rig.control("Stop the match").click();
    rig.harness.run_steps(3);
    assert!(!rig.shows("Round 1 of 3") && *rig.recipe() == before);
}

#[test]
fn a_full_list_shows_only_what_fits_and_refuses_one_more() {
    let mut rig = on_a_beach("zone: (enabled: false)");
    let mut recipe = rig.recipe().clone();
    for index in 0..10_000 {
        let mut stop = CheckpointSite::default();
        stop.at_m = [f64::from(index % 100) * 0.4, f64::from(index / 100) * 0.4];
        recipe.gameplay.checkpoints.push("checkpoint", stop).unwrap();
    }
    rig.editor().workspace.apply(Command::replace("Fill", recipe));
    rig.click("Place checkpoints");
    assert!(count(&rig, "Checkpoint ") < 12);
    click_ground(&mut rig, [-40.0, -40.0]);
    assert!(rig.shows("holds 10000 rows") && steps(&rig) == 1);

    // The list scrolls to a pin that is picked in the viewport.
    click_ground(&mut rig, [39.6, 39.6]);
    rig.control("Checkpoint 10000");
}

#[test]
fn the_map_shows_a_spawn_and_the_zone_where_they_are() {
    let placed = "spawns: (a: (at_m: (-30, 50), team: 2), b: (at_m: (60, 0))), \
        zone: (centre_m: (10, -20), radius_m: 40)";
    let mut rig = on_a_beach(placed);
    rig.click("Show Map");
    rig.until("the map", |rig| rig.shows("Contours every"));
    let map = rig.control("Map from above").rect();
    let points_a_metre = map.size().min_elem() / 200.0;
    let circle_at = |at_m: Vec2, colour| {
        rig.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Circle(circle) if [circle.fill, circle.stroke.color].contains(&colour) => {
                let off = circle.center.distance(map.center() + at_m * points_a_metre);
                (off < 1.0).then_some(circle.radius / points_a_metre)
            }
            _ => None,
        })
    };
    assert!(circle_at(vec2(-30.0, 50.0), theme::TEAMS[1]).is_some());
    assert!((circle_at(vec2(10.0, -20.0), theme::ZONE).unwrap() - 40.0).abs() < 1.0);
}

use egui::{Pos2, vec2};
use glam::DVec3;
use landloom_engine::{Camera, Runtime};

use super::Rig;
use crate::editor::Action;
use crate::panels::Panel;

/// With the tool in hand, and a crate placed from high above.
fn with_a_crate() -> (Rig, Pos2) {
    let mut rig = Rig::new();
    let ground_m = rig.session().world().unwrap().height_at(0.0, 0.0);
    let workspace = &mut rig.editor().workspace;
    workspace.viewport.set_camera(Camera::new(DVec3::Y * (ground_m + 400.0), 0.0, -80.0));
    workspace.request(Action::Show(Panel::Shatter));
    rig.settle();
    rig.click("Place and smash");
    rig.click("Prop: Crate");
    let middle = rig.editor().workspace.viewport.rect().center();
    rig.drag(middle + vec2(30.0, 20.0), vec2(0.0, 0.0));
    (rig, middle)
}

fn runtime(rig: &Rig) -> &Runtime {
    rig.harness.state().workspace.stage.runtime().unwrap()
}

/// The editor does not settle while shards fly.
fn smash_at(rig: &mut Rig, at: Pos2) {
    rig.harness.hover_at(at);
    rig.harness.drag_at(at);
    rig.harness.drop_at(at);
    rig.harness.step();
}

fn press(rig: &mut Rig, name: &str) {
    rig.control(name).click();
    rig.harness.step();
}

fn shards(rig: &Rig) -> Vec<DVec3> {
    runtime(rig).debris.iter().map(|shard| shard.spin).collect()
}

#[test]
fn a_click_places_a_prop_and_brings_the_camera_and_a_second_smashes_it() {
    let (mut rig, middle) = with_a_crate();
    let (before, camera) = (rig.recipe().clone(), rig.editor().workspace.viewport.camera());
    let [prop] = runtime(&rig).breakables.iter().collect::<Vec<_>>()[..] else { panic!() };
    assert!(prop.kind() == "crate" && camera.position.distance(prop.position) < 8.0);

    smash_at(&mut rig, middle);
    assert_eq!((runtime(&rig).breakables.len(), runtime(&rig).debris.len()), (0, 60 + 8));
    press(&mut rig, "Mend the smashed props");
    assert_eq!((runtime(&rig).breakables.len(), runtime(&rig).debris.len()), (1, 0));
    rig.click("Clear away the props and shards");
    assert!(runtime(&rig).breakables.is_empty());
    assert!(*rig.recipe() == before && rig.session().history().current() == 0);
}

#[test]
fn a_replay_is_the_same_burst_slowly_and_takes_up_new_options() {
    let (mut rig, middle) = with_a_crate();
    rig.enter("Replay speed", "0.02");
    smash_at(&mut rig, middle);
    // Spins stay as they were thrown until the first bounce.
    let thrown = shards(&rig);
    rig.until("the shards have gone", |rig| runtime(rig).debris.is_still());
    press(&mut rig, "Replay");
    let replayed = shards(&rig);
    assert!(thrown.iter().zip(&replayed).filter(|(one, other)| one == other).count() > 30);
    assert_eq!(rig.editor().workspace.stage.time_scale, 0.02);

    press(&mut rig, "Mend the smashed props");
    rig.enter("Shatter › Count", "20");
    press(&mut rig, "Replay");
    assert_eq!((runtime(&rig).breakables.len(), runtime(&rig).debris.len()), (0, 60 + 20));
}

#[test]
fn the_constants_are_folded_away_and_are_saved_in_the_preset() {
    let (mut rig, _) = with_a_crate();
    assert!(!rig.shows("Gravity"));
    rig.click("Shatter › Constants");
    rig.enter("Shatter › Constants › Gravity", "3");
    rig.click("Shatter › Constants");
    rig.enter("Shatter preset name", "Floaty");
    rig.click("Preset: Explosion");
    assert_eq!(rig.recipe().shatter.constants.gravity_m_per_s2, 17.0);
    rig.click("Preset: Floaty");
    assert_eq!(rig.recipe().shatter.constants.gravity_m_per_s2, 3.0);
}

#[test]
fn a_placed_prop_follows_its_row_and_the_ground() {
    let (mut rig, _) = with_a_crate();
    let prop = |rig: &Rig| runtime(rig).breakables.iter().next().unwrap().clone();
    let before = prop(&rig);
    rig.enter("Seed", "77");
    rig.build();
    let DVec3 { x, y, z } = prop(&rig).position;
    assert!(y != before.position.y && (runtime(&rig).world().height_at(x, z) - y).abs() < 0.33);
    rig.click("Edit or copy Crate");
    rig.enter("Shatter › Breakable props › Crate › Height", "2");
    assert_eq!(prop(&rig).height_m, 2.0);
}

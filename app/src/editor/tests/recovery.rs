use std::fs;

use egui::Key;

use super::Rig;
use crate::session::Autosave;

#[test]
fn unsaved_changes_are_autosaved_unasked_and_recovered_after_a_crash() {
    let mut rig = Rig::new();
    let path = rig.write_recipe("world.ron", "seed: 3");
    let before = fs::read(&path).unwrap();
    rig.open(&path);
    rig.enter("Seed", "8");
    rig.build();
    rig.until("the autosave", |rig| rig.session().autosave().unwrap().snapshot().is_some());

    let mut rig = rig.crash();
    rig.click("Recover");
    assert_eq!((rig.recipe().seed, rig.session().is_dirty()), (8, true));
    assert_eq!(fs::read(&path).unwrap(), before);
    rig.command(Key::Z);
    assert_eq!((rig.recipe().seed, rig.session().document().path.as_ref()), (3, Some(&path)));
}

#[test]
fn recovery_is_offered_until_it_is_taken_or_discarded() {
    let mut rig = Rig::new();
    rig.enter("Seed", "8");
    let mut rig = rig.crash();
    rig.click("Not now");
    let mut rig = rig.restart();
    rig.click("Recover");
    assert_eq!(rig.recipe().seed, 8);

    let mut rig = rig.crash();
    rig.click("Discard");
    assert!(!rig.shows("Recover"));
    assert!(!rig.restart().shows("Recover"));
}

#[test]
fn changes_given_up_on_quitting_are_not_offered_again() {
    let mut rig = Rig::new();
    rig.enter("Seed", "8");
    rig.command(Key::Q);
    rig.click("Don't save");
    assert!(!rig.restart().shows("Recover"));
}

#[test]
fn the_last_world_is_reopened_unless_opening_it_crashed_the_editor() {
    let mut rig = Rig::new();
    let path = rig.write_recipe("world.ron", "seed: 3");
    for name in ["File", "Open recent", "Reopen last world at start"] {
        rig.click(name);
    }
    rig.open(&path);
    let mut rig = rig.restart();
    assert_eq!(rig.session().document().name, "world");
    assert_eq!(rig.session().autosave().and_then(Autosave::opening), None);

    // With no frame in between, this is a crash before the world was drawn.
    rig.editor().load(&path);
    let mut rig = rig.crash();
    assert_eq!(rig.session().document().name, "Untitled");
    rig.click("Open it anyway");
    assert_eq!(rig.session().document().name, "world");
}

use egui::vec2;

use super::Rig;

#[test]
fn dragging_a_level_makes_the_levels_the_users_own_in_one_step() {
    let mut rig = Rig::new();
    rig.click("Show Terraces");
    rig.click("Terraces › Enabled");
    rig.build();
    let levels_m = |rig: &Rig| {
        rig.session().world().unwrap().ground.terraces.as_ref().unwrap().levels_m().to_vec()
    };
    let before_m = levels_m(&rig);
    rig.drag(rig.control("Level 8").rect().center(), vec2(0.0, -8.0));
    rig.build();
    let after_m = levels_m(&rig);
    assert_eq!(rig.recipe().terraces.levels_m, after_m);
    assert!(after_m[7] > before_m[7] + 0.1 && (after_m[6] - before_m[6]).abs() < 0.1);

    rig.editor().workspace.session.undo();
    assert!(rig.recipe().terraces.enabled && rig.recipe().terraces.levels_m.is_empty());
    rig.enter("Terraces › Levels", "30, 5");
    assert_eq!(rig.recipe().terraces.levels_m, [30.0, 5.0]);
}

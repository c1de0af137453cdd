use glam::Vec3Swizzles;

use super::Rig;

#[test]
fn the_panels_list_what_was_built_and_a_click_goes_there() {
    let mut rig = Rig::settled();
    let works = rig.session().world().unwrap().places.as_ref().unwrap().works().clone();
    let last = works.settlements.last().unwrap();
    rig.click("Show Settlements");
    rig.reach(&last.name);
    let camera = rig.editor().workspace.viewport.camera();
    let seen = rig.session().world().unwrap().ray_cast(camera.position, camera.forward()).unwrap();
    assert!(seen.position.xz().distance(last.position_m.xz()) < 0.2 * f64::from(last.radius_m));

    rig.click("Show Roads");
    assert!(rig.shows(&format!("Bridges {}", works.bridges.len())));
    let off = crate::session::Command::set(
        "settlements.enabled",
        landloom_engine::param::Value::Toggle(false),
    );
    rig.editor().workspace.apply(off);
    rig.build();
    assert!(rig.shows("There are no roads.") && rig.shows("Roads join settlements."));
}

use egui::{Pos2, vec2};
use glam::DVec3;
use landloom_engine::{Camera, Overlay};

use super::Rig;
use crate::editor::Action;
use crate::panels::Panel;

/// With the panel open, looking down on the world's middle.
fn open() -> (Rig, Pos2) {
    let mut rig = Rig::new();
    let ground_m = rig.session().world().unwrap().height_at(0.0, 0.0);
    let workspace = &mut rig.editor().workspace;
    workspace.viewport.set_camera(Camera::new(DVec3::Y * (ground_m + 900.0), 0.0, -80.0));
    workspace.request(Action::Show(Panel::Resources));
    rig.settle();
    let above_middle = rig.editor().workspace.viewport.rect().center() - vec2(0.0, 120.0);
    (rig, above_middle)
}

#[test]
fn the_drill_and_the_section_name_what_lies_under_the_cursor_and_change_nothing() {
    let (mut rig, at) = open();
    rig.click("Drill");
    rig.harness.hover_at(at);
    rig.settle();
    let ground = rig.editor().workspace.viewport.under_cursor().unwrap();
    let world = rig.session().world().unwrap().clone();
    let deepest = *world.column_at(ground.x, ground.z).unwrap().layers.last().unwrap();
    let rock = landloom_engine::recipe::row_label(&deepest.material.name);
    assert!(rig.shows("Core: ") && rig.shows(&format!(", {rock} ")));
    rig.drag(at, vec2(0.0, 0.0));
    rig.click("Cross-section");
    assert!(rig.shows(&format!("Core at {:.0}, {:.0}", ground.x, ground.z)));
    rig.click("Throw the core away");
    assert!(!rig.shows("Core: "));

    let camera = rig.editor().workspace.viewport.camera();
    rig.drag(at - vec2(60.0, 0.0), vec2(120.0, 0.0));
    rig.until("the section is drawn", |rig| rig.shows("Section through") && rig.shows(&rock));
    rig.click("Close the cross-section");
    assert!(!rig.shows("Section through") && rig.editor().workspace.viewport.camera() == camera);
    assert_eq!(rig.session().history().current(), 0);
}

#[test]
fn a_resources_chip_shows_its_overlay_and_leads_to_its_row() {
    let (mut rig, _) = open();
    rig.reach("Copper");
    assert_eq!(rig.editor().workspace.viewport.overlay, Overlay::resource("copper"));
    assert!(rig.shows("Copper (m)"));
    rig.reach("Edit Copper");
    rig.enter("Resources › Resources › Copper › Rarity", "1");
    rig.build();
    let world = rig.session().world().unwrap();
    let image = Overlay::resource("copper").image(world, 32).unwrap();
    assert!(image.cells().iter().all(|texel| *texel == image.cells()[0]));
}

#[test]
fn a_cave_in_the_list_is_seen_whole_under_the_x_ray_and_from_its_mouth_without() {
    let mut rig = Rig::settled();
    rig.editor().workspace.request(Action::Show(Panel::Underground));
    rig.settle();
    let world = rig.session().world().unwrap().clone();
    let cave = &world.underground.as_ref().unwrap().caves()[0];
    rig.reach(&cave.name);
    let viewport = &rig.editor().workspace.viewport;
    let seen: Vec<_> = cave.nodes.iter().map(|it| viewport.project(it.floor_m).unwrap()).collect();
    let span = egui::Rect::from_points(&seen);
    assert!(viewport.rect().contains_rect(span) && span.size().max_elem() > 100.0, "{span}");
    rig.reach("X-ray");
    rig.reach(&cave.name);
    assert!(
        rig.editor().workspace.viewport.camera().position.distance(cave.nodes[0].floor_m) < 15.0
    );
}

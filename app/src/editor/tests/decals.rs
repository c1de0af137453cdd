use egui::{Key, Pos2, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::recipe::Stamp;
use landloom_engine::{Camera, Recipe};

use super::Rig;
use crate::editor::Action;
use crate::panels::Panel;

/// With the Decals panel open, looking straight down from 20 m.
fn close_up() -> (Rig, Pos2) {
    let mut rig = Rig::new();
    let ground_m = rig.session().world().unwrap().height_at(0.0, 0.0);
    let workspace = &mut rig.editor().workspace;
    workspace.viewport.set_camera(Camera::new(DVec3::Y * (ground_m + 20.0), 0.0, -90.0));
    workspace.request(Action::Show(Panel::Decals));
    rig.settle();
    let middle = rig.editor().workspace.viewport.rect().center();
    (rig, middle)
}

fn click_at(rig: &mut Rig, at: Pos2) {
    rig.harness.hover_at(at);
    rig.harness.drag_at(at);
    rig.harness.drop_at(at);
    rig.settle();
}

fn stamps(rig: &Rig) -> Vec<Stamp> {
    rig.recipe().decals.stamps.iter().map(|(_, stamp)| stamp.clone()).collect()
}

fn passing(rig: &mut Rig) -> usize {
    rig.editor().workspace.stage.runtime().unwrap().decals.len()
}

#[test]
fn a_click_keeps_a_stamp_under_the_cursor_and_a_drag_is_one_undo_step() {
    let (mut rig, middle) = close_up();
    let world = rig.session().world().unwrap().digest();
    rig.click("Crack");
    click_at(&mut rig, middle + vec2(60.0, -40.0));
    let [crack] = &stamps(&rig)[..] else { panic!("{:?}", stamps(&rig)) };
    let [x, z] = crack.at_m;
    let place = DVec3::new(x, rig.session().world().unwrap().height_at(x, z), z);
    let shown = rig.editor().workspace.viewport.project(place).unwrap();
    assert!(crack.kind == "crack" && shown.distance(middle + vec2(60.0, -40.0)) < 1.0);

    rig.click("Footprint");
    rig.drag(middle - vec2(150.0, 0.0), vec2(300.0, 0.0));
    let prints = stamps(&rig).split_off(1);
    assert!(prints.len() > 6 && prints.iter().all(|it| it.rotation_degrees == Some(90.0)));
    for pair in prints.windows(2) {
        assert!((pair[1].at_m[0] - pair[0].at_m[0] - 1.8 * 0.42).abs() < 0.01);
        assert_ne!(pair[0].mirrored, pair[1].mirrored);
    }
    let runtime = rig.editor().workspace.stage.runtime().unwrap();
    assert_eq!(runtime.decals.kept(runtime.world()).count(), prints.len() + 1);
    rig.command(Key::Z);
    assert_eq!((stamps(&rig).len(), rig.session().world().unwrap().digest()), (1, world));
}

#[test]
fn passing_stamps_leave_the_recipe_alone_and_are_erased_or_cleared() {
    let (mut rig, middle) = close_up();
    let before = rig.recipe().clone();
    rig.click("Scorch");
    rig.click("Brush › Keep in the world");
    for east in [-150.0, 0.0, 150.0] {
        click_at(&mut rig, middle + vec2(east, 0.0));
    }
    assert!(passing(&mut rig) == 3 && *rig.recipe() == before);
    rig.click("Erase");
    click_at(&mut rig, middle);
    let left = rig.editor().workspace.stage.runtime().unwrap().decals.clone();
    assert!(left.len() == 2 && left.iter().all(|(_, it)| it.position.xz().length() > 2.0));
    rig.click("Clear the passing decals");
    assert!(passing(&mut rig) == 0 && *rig.recipe() == before);
}

#[test]
fn the_eraser_takes_what_it_crosses_and_a_preset_takes_nothing() {
    let (mut rig, middle) = close_up();
    rig.click("Splat");
    for offset in [vec2(-90.0, 0.0), vec2(90.0, 0.0), vec2(0.0, 150.0)] {
        click_at(&mut rig, middle + offset);
    }
    rig.click("Erase");
    rig.drag(middle - vec2(200.0, 0.0), vec2(400.0, 0.0));
    let left = stamps(&rig);
    assert!(left.len() == 1 && DVec2::from(left[0].at_m).y > 2.0);
    rig.command(Key::Z);
    rig.reach("Preset: Paintball");
    assert!(stamps(&rig).len() == 3 && rig.recipe().decals.kinds.get("blue_splat").is_some());
    rig.reach("Remove all kept stamps");
    assert_eq!(stamps(&rig), []);
}

#[test]
fn an_image_becomes_a_kind_of_its_name_and_aspect_that_can_be_edited() {
    let (mut rig, middle) = close_up();
    let (sign, notes) = (rig.path("Road Sign.png"), rig.path("notes.png"));
    landloom_engine::write_png(&sign, 6, 4, &[200; 6 * 4 * 4]).unwrap();
    std::fs::write(&notes, "not an image").unwrap();
    rig.drop_file(&notes);
    assert!(
        rig.shows("neither a PNG nor a JPEG") && rig.recipe().decals == Recipe::default().decals
    );

    rig.reach("Add from an image…");
    rig.give_path(&sign);
    rig.drop_file(&sign);
    for name in ["road_sign", "road_sign_2"] {
        let kind = rig.recipe().decals.kinds.get(name).unwrap();
        assert!(kind.texture.ends_with("Road Sign.png"));
        assert_eq!((kind.aspect, kind.tint), (1.5, [1.0; 3]));
    }
    click_at(&mut rig, middle);
    assert_eq!(stamps(&rig)[0].kind, "road_sign_2");

    rig.reach("Edit");
    rig.control("Preview of Road sign 2");
    rig.enter("Decals › Decal kinds › Road sign 2 › Life", "5");
    assert_eq!(rig.recipe().decals.kinds.get("road_sign_2").unwrap().life_s, 5.0);
}

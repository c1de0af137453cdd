use egui::{Key, Modifiers, Pos2, Vec2, vec2};
use glam::{DVec2, Vec3Swizzles};
use landloom_engine::{Camera, Recipe};

use super::Rig;

const MAP: &str = "Map from above";

/// A plane of 1000 m square that rises to the east by 3 in 4, with the Map panel open.
fn on_a_ramp() -> Rig {
    let mut rig = Rig::new();
    let row: String = (0..=100).map(|column| format!("{} ", column as f32 * 7.5)).collect();
    let grid = format!("ncols 101\nnrows 101\ncellsize 10\n{}", (row + "\n").repeat(101));
    std::fs::write(rig.path("ramp.asc"), grid).unwrap();
    let untouched = "erosion: (enabled: false), landforms: (enabled: false), \
        detail: (enabled: false), water: (rivers: 0)";
    rig.open(&rig.write_recipe("ramp.ron", &format!(r#"import: (file: "ramp.asc"), {untouched}"#)));
    rig.build();
    rig.click("Show Map");
    rig.until("the map", |rig| rig.shows("Contours every"));
    rig
}

/// Where a place is on the whole map.
fn on_map(rig: &Rig, x_m: f32, z_m: f32) -> Pos2 {
    let rect = rig.control(MAP).rect();
    rect.center() + vec2(x_m, z_m) / 1000.0 * rect.size().min_elem()
}

fn click_at(rig: &mut Rig, at: Pos2) {
    rig.drag(at, Vec2::ZERO);
}

fn click_map(rig: &mut Rig, x_m: f32, z_m: f32) {
    click_at(rig, on_map(rig, x_m, z_m));
}

fn camera(rig: &mut Rig) -> Camera {
    rig.editor().workspace.viewport.camera()
}

#[track_caller]
fn assert_looks_at(rig: &mut Rig, place_m: [f64; 2]) {
    let camera = camera(rig);
    let seen = rig.session().world().unwrap().ray_cast(camera.position, camera.forward()).unwrap();
    assert!(seen.position.xz().abs_diff_eq(DVec2::from(place_m), 1.0), "{seen:?}");
}

#[test]
fn a_click_takes_the_camera_there_and_zooming_keeps_the_place_under_the_pointer() {
    let mut rig = on_a_ramp();
    click_map(&mut rig, -300.0, 250.0);
    assert_looks_at(&mut rig, [-300.0, 250.0]);

    let at = on_map(&rig, 200.0, -100.0);
    rig.harness.hover_at(at);
    rig.harness.event(egui::Event::Zoom(4.0));
    rig.settle();
    assert!(rig.shows("525 m  ·  37°"));
    click_at(&mut rig, at);
    assert_looks_at(&mut rig, [200.0, -100.0]);
    let east = on_map(&rig, 400.0, -100.0);
    click_at(&mut rig, east);
    assert_looks_at(&mut rig, [250.0, -100.0]);
}

#[test]
fn a_measured_path_gives_its_figures_and_follows_a_dragged_point() {
    let mut rig = on_a_ramp();
    rig.press(Key::F);
    let before = camera(&mut rig);
    rig.press(Key::M);
    click_map(&mut rig, -200.0, 0.0);
    click_map(&mut rig, 200.0, 0.0);
    for figure in
        ["Distance 400 m", "On the ground 500 m", "Ascent 300 m", "Steepest 37°", "Height profile"]
    {
        assert!(rig.shows(figure), "{figure}");
    }
    rig.drag(on_map(&rig, 200.0, 0.0), on_map(&rig, -400.0, 0.0) - on_map(&rig, 200.0, 0.0));
    assert!(rig.shows("Descent 150 m") && rig.shows("Net rise -150 m"));
    assert_eq!(camera(&mut rig), before);

    let place = rig.editor().workspace.viewport.project(glam::DVec3::new(-400.0, 75.0, 300.0));
    click_at(&mut rig, place.unwrap());
    assert!(rig.shows("Distance 500 m"), "a click in the 3D view adds a point");

    rig.click("Clear the measurement");
    assert!(!rig.shows("Distance"));
}

#[test]
fn the_histogram_and_the_contours_follow_the_ground() {
    let mut rig = on_a_ramp();
    rig.until("the histogram", |rig| rig.shows("Highest 750 m") && rig.shows("Mean 375 m"));
    assert!(rig.shows("Contours every 20 m"));
    rig.click("Import");
    rig.enter("Import › Exaggeration", "2");
    rig.until("twice the height", |rig| {
        rig.shows("Highest 1500 m") && rig.shows("Contours every 50 m")
    });
    rig.click("Contours");
    rig.until("no contours", |rig| !rig.shows("Contours every"));
}

#[test]
fn the_map_has_an_overlay_of_its_own_with_its_legend() {
    let mut rig = on_a_ramp();
    rig.click("Map overlay");
    rig.click("Slope");
    rig.until("the legend", |rig| rig.shows("Slope (°)"));
    rig.click("Map overlay");
    rig.click("Sediment");
    rig.until("the reason", |rig| rig.shows("Sediment is not known for this world"));
}

#[test]
fn bookmarks_are_visited_renamed_saved_and_undone_without_a_new_build() {
    let mut rig = on_a_ramp();
    let ground = rig.session().world().unwrap().ground.clone();
    click_map(&mut rig, -300.0, 100.0);
    rig.click("Bookmark this view");
    click_map(&mut rig, 300.0, -300.0);
    rig.press(Key::B);
    assert!(!rig.session().is_building());
    rig.click("Rename View 1");
    rig.type_over("Foot");
    rig.press(Key::Enter);

    rig.click("Go to Foot");
    assert_looks_at(&mut rig, [-300.0, 100.0]);
    rig.harness.key_press_modifiers(Modifiers::SHIFT, Key::B);
    rig.settle();
    assert_looks_at(&mut rig, [300.0, -300.0]);

    rig.command(Key::S);
    let saved = Recipe::from_text(&std::fs::read_to_string(rig.path("ramp.ron")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(saved.bookmarks.iter().map(|one| &*one.name)), ["Foot", "View 2"]);
    rig.click("Delete Foot");
    assert!(!rig.shows("Go to Foot"));
    rig.command(Key::Z);
    assert_eq!(*rig.recipe(), saved);
    assert!(std::sync::Arc::ptr_eq(&ground, &rig.session().world().unwrap().ground));
}

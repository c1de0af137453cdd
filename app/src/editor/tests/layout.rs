use egui::{Rect, Role};
use egui_kittest::kittest::Queryable;

use super::Rig;
use crate::editor::Action;
use crate::panels::Panel;

#[test]
fn the_layout_the_size_and_the_scale_are_remembered_until_they_are_reset() {
    let mut rig = Rig::new();
    for name in ["Show History", "Warp", "Window", "Interface size", "Interface at 125%"] {
        rig.click(name);
    }
    let mut rig = rig.restart();
    assert!(rig.shows("Step 0: Open") && rig.shows("Warp › Strength"));
    assert_eq!(rig.harness.ctx.zoom_factor(), 1.25);

    rig.click("Window");
    rig.click("Reset layout, size and scale");
    assert!(!rig.shows("Step 0: Open") && rig.shows("Erosion › Talus"));
    assert_eq!(rig.harness.ctx.zoom_factor(), 1.0);

    rig.harness.set_size([1000.0, 640.0].into());
    rig.settle();
    eframe::App::on_exit(rig.editor());
    let file = rig.editor().workspace.folders.settings();
    assert_eq!(crate::editor::settings::Settings::load(&file).window, [1000.0, 640.0]);
}

#[test]
fn damaged_settings_give_the_defaults_and_an_unknown_layout_costs_nothing_else() {
    for (text, scale) in [("{\"scale\": 1.", 1.0), (r#"{"scale": 1.5, "dock": {"tree": 7}}"#, 1.5)]
    {
        let mut rig = Rig::new();
        std::fs::write(rig.editor().workspace.folders.settings(), text).unwrap();
        let rig = rig.crash();
        assert!(rig.shows("Erosion › Talus") && rig.harness.ctx.zoom_factor() == scale, "{text}");
    }
}

#[test]
fn the_world_fills_most_of_a_small_window_and_no_panel_is_wider_than_its_place() {
    let mut rig = Rig::new();
    let window = Rect::from_min_size(egui::Pos2::ZERO, [1280.0, 720.0].into());
    assert!(rig.control("3D view").rect().area() > window.area() * 0.65);
    for &panel in Panel::ALL {
        rig.editor().workspace.request(Action::Show(panel));
        rig.settle();
        let view = rig.control("3D view").rect();
        for slider in rig.harness.query_all_by_role(Role::Slider).map(|node| node.rect()) {
            assert!(slider.right() <= window.right() && !slider.intersects(view), "{panel:?}");
        }
    }
}

#[test]
fn the_left_column_holds_one_panel_at_a_time_and_gives_its_room_back() {
    let mut rig = Rig::new();
    let view = |rig: &Rig| rig.control("3D view").rect();
    let whole = view(&rig);
    rig.click("Show History");
    let narrowed = view(&rig);
    rig.click("Show Search");
    assert!(!rig.shows("Step 0"));
    assert!(view(&rig) == narrowed && narrowed.width() < whole.width() - 250.0);
    rig.click("Hide Search");
    assert!(
        (view(&rig).width() - whole.width()).abs() <= 2.0 && rig.editor().settings.dock.is_sound()
    );
}

#[test]
fn columns_that_a_narrow_window_squeezed_get_their_widths_back() {
    let mut rig = Rig::new();
    rig.click("Show History");
    let before = rig.control("3D view").rect();
    for size in [[720.0, 440.0], [1280.0, 720.0]] {
        rig.harness.set_size(size.into());
        rig.settle();
    }
    assert!((rig.control("3D view").rect().width() - before.width()).abs() <= 1.0);
}

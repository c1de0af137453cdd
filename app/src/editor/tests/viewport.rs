use std::time::Duration;

use egui::{Event, Key, Modifiers, MouseWheelUnit, Pos2, TouchPhase, ViewportId, vec2};
use glam::DVec3;
use landloom_engine::Camera;

use super::Rig;
use crate::viewport::{Screen, Viewport};

fn viewport(rig: &Rig) -> &Viewport {
    &rig.harness.state().workspace.viewport
}

fn screen(rig: &Rig) -> &Screen {
    viewport(rig).screen.as_ref().unwrap()
}

fn ground_under(rig: &mut Rig, at: Pos2) -> DVec3 {
    rig.harness.hover_at(at);
    rig.settle();
    viewport(rig).under_cursor().expect("the cursor is over the ground")
}

#[test]
fn picking_finds_the_ground_in_the_pixel_under_the_cursor_at_every_scale() {
    let mut rig = Rig::drawing(1.0);
    for (display, interface) in [(1.0, 1.0), (1.5, 1.0), (2.0, 1.0), (1.0, 1.5)] {
        let window = rig.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.native_pixels_per_point = Some(display);
        rig.harness.ctx.set_zoom_factor(interface);
        let eye = DVec3::new(500.0, 9000.0, -300.0);
        let camera = Camera::new(eye, 0.0, -90.0);
        rig.editor().workspace.viewport.set_camera(camera);
        rig.settle();
        rig.until("the full picture", |rig| viewport(rig).is_settled());

        let (rect, scale) = (viewport(&rig).rect(), display * interface);
        let [width, height] = screen(&rig).size_px().unwrap().map(f64::from);
        assert!((rect.size() * scale - vec2(width as f32, height as f32)).length() < 0.01);
        let from_centre = vec2(70.0, -45.0);
        let ground = ground_under(&mut rig, rect.center() + from_centre);

        // A pinhole that looks straight down, with north at the top.
        let focal_px = height / 2.0 / (camera.fov_degrees / 2.0).to_radians().tan();
        let seen_px = (ground - eye) * focal_px / (eye.y - ground.y);
        let miss_px = vec2(seen_px.x as f32, seen_px.z as f32) - from_centre * scale;
        assert!(miss_px.length() < 0.1, "{miss_px} pixels off at {scale}");
        assert!(rig.shows(&format!("Height {:.1} m", ground.y)));
        assert_eq!(rig.editor().workspace.viewport.take_errors(), [""; 0]);
    }
}

#[test]
fn an_idle_editor_asks_for_no_frame_and_a_moving_cursor_draws_no_world() {
    let mut rig = Rig::drawing(1.0);
    rig.enter("Seed", "8");
    rig.click("Seed");
    let asleep = |rig: &Rig| {
        rig.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    };
    rig.until("an idle editor", |rig| asleep(rig) && !rig.session().is_building());
    let pictures = screen(&rig).pictures_drawn();
    assert!(pictures > 0 && viewport(&rig).is_settled());
    for _ in 0..10 {
        rig.harness.step();
        assert!(asleep(&rig), "{:?}", rig.harness.ctx.repaint_causes());
    }
    let centre = viewport(&rig).rect().center();
    ground_under(&mut rig, centre);
    assert_eq!(screen(&rig).pictures_drawn(), pictures);
}

#[test]
fn tiles_arrive_unasked_at_eye_height_and_the_rings_overlay_counts_them() {
    let mut rig = Rig::drawing(1.0);
    rig.build();
    let eye = DVec3::Y * (rig.session().world().unwrap().top_at(0.0, 0.0) + 2.0);
    let view = &mut rig.editor().workspace.viewport;
    view.overlay = landloom_engine::Overlay::Rings;
    view.set_camera(Camera::new(eye, 0.0, -10.0));
    rig.harness.step();
    assert!(!viewport(&rig).is_settled());
    rig.until("the tiles", |rig| viewport(rig).is_settled());
    let tiles = screen(&rig).tiles();
    assert!(
        tiles.in_view > 10 && rig.shows(&format!("{} tiles in view, 0 loading", tiles.in_view))
    );
}

#[test]
fn the_mouse_orbits_and_zooms_about_the_ground_under_it_and_f_frames_the_world() {
    let mut rig = Rig::new();
    let (framed, at) = (viewport(&rig).camera(), viewport(&rig).rect().center() + vec2(30.0, 10.0));
    let ground = ground_under(&mut rig, at);
    let stays_put = |rig: &Rig| viewport(rig).project(ground).unwrap().distance(at) < 1.0;
    let distance_m = |rig: &Rig| viewport(rig).camera().position.distance(ground);

    let before_m = distance_m(&rig);
    let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
    let (delta, source) = (vec2(0.0, 3.0), egui::MouseWheelSource::Wheel);
    rig.harness.event(Event::MouseWheel { unit, delta, phase, modifiers, source });
    rig.settle();
    assert!(stays_put(&rig) && distance_m(&rig) < before_m * 0.8);

    rig.drag(at, vec2(100.0, 20.0));
    assert!(
        stays_put(&rig) && (viewport(&rig).camera().yaw_degrees - framed.yaw_degrees).abs() > 20.0
    );
    rig.press(Key::F);
    let (world, rect) = (rig.session().world().unwrap(), viewport(&rig).rect());
    for step in 0..17 * 17 {
        let [x, z] = [step % 17, step / 17].map(|at| f64::from(at - 8) * 1000.0);
        let land = DVec3::new(x, world.height_at(x, z), z);
        assert!(land.y <= 0.0 || rect.contains(viewport(&rig).project(land).unwrap()), "{land}");
    }
}

#[test]
fn flight_ends_above_the_ground_however_long_it_dives() {
    let mut rig = Rig::new();
    let world = rig.session().world().unwrap().clone();
    let start = DVec3::new(0.0, world.top_at(0.0, 0.0) + 10.0, 0.0);
    rig.editor().workspace.viewport.set_camera(Camera::new(start, 90.0, -70.0));
    rig.harness.key_down(Key::W);
    rig.harness.run_steps(90);
    let DVec3 { x, y, z } = viewport(&rig).camera().position;
    assert!(x > 5.0 && (0.5..2.0).contains(&(y - world.top_at(x, z))), "{x} {y} {z}");
}

#[test]
fn holding_c_shows_the_pinned_world_and_changes_nothing() {
    let mut rig = Rig::new();
    let centre = viewport(&rig).rect().center();
    let pinned = ground_under(&mut rig, centre);
    rig.enter("Seed", "8");
    rig.build();
    let present = ground_under(&mut rig, centre);
    assert_ne!(present, pinned);

    rig.harness.key_down(Key::C);
    assert_eq!(ground_under(&mut rig, centre), pinned);
    rig.harness.key_up(Key::C);
    assert_eq!((ground_under(&mut rig, centre), rig.recipe().seed), (present, 8));
}

use egui::{Key, ViewportId, vec2};
use landloom_engine::param::{Params, Value};
use landloom_engine::recipe::{Quality, WeatherKind};
use landloom_engine::{Preset, Recipe, SceneState};

use super::Rig;
use crate::editor::Action;
use crate::panels::Panel;
use crate::session::{Command, full_label};
use crate::viewport::Screen;

fn state(rig: &Rig) -> SceneState {
    *rig.session().timeline().simulation().state()
}

fn screen(rig: &Rig) -> &Screen {
    rig.harness.state().workspace.viewport.screen.as_ref().unwrap()
}

fn show(rig: &mut Rig, panel: Panel) {
    rig.editor().workspace.request(Action::Show(panel));
    rig.settle();
}

#[test]
fn space_plays_and_pauses_and_only_playing_time_asks_for_frames() {
    let mut rig = Rig::new();
    let delay = |rig: &Rig| rig.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    rig.click("Speed of time");
    rig.click("5×");
    rig.harness.key_press(Key::Space);
    rig.harness.run_steps(5);
    let before_s = state(&rig).clock_s;
    rig.harness.run_steps(12);
    assert!((state(&rig).clock_s - before_s - 1.0).abs() < 1e-3 && delay(&rig).is_zero());

    rig.click("Pause (Space)");
    let paused = state(&rig);
    rig.harness.run_steps(3);
    assert!(state(&rig) == paused && !delay(&rig).is_zero());
    assert!(!rig.session().is_dirty());
}

#[test]
fn the_scrubber_the_typed_time_and_rewind_each_move_the_clock() {
    let mut rig = Rig::new();
    let track = rig.control("Time scrubber").rect();
    rig.drag(track.left_center() + vec2(20.0, 0.0), vec2(track.width() / 2.0 - 20.0, 0.0));
    assert_eq!(state(&rig).clock_s, 60.0);
    rig.enter("Time", "3600");
    assert_eq!(state(&rig).clock_s, 3600.0);
    rig.click("Rewind to the opening");
    assert_eq!(state(&rig).clock_s, 0.0);
    rig.enter("Time of day", "7,5");
    assert_eq!(state(&rig).sky.hour, 7.5);
}

#[test]
fn while_the_day_runs_the_time_bar_sets_the_present_hour() {
    let mut rig = Rig::new();
    rig.click("Show Sky");
    rig.enter(&full_label(Recipe::schema().param("sky.day_minutes").unwrap()), "4");
    rig.enter("Time", "60");
    rig.enter("Time of day", "3");
    assert!((state(&rig).sky.hour - 3.0).abs() < 1e-3);
    assert!((rig.recipe().sky.hour - 21.0).abs() < 1e-3);
}

#[test]
fn a_kind_of_weather_is_one_undo_step_and_no_slider_hides_it() {
    let mut rig = Rig::new();
    rig.click("Show Weather");
    rig.click("Weather: Rain");
    rig.enter("Weather › Cloudiness", "0.3");
    assert!(state(&rig).weather.rain == 0.0 && rig.shows("Nothing falls"));
    rig.click("Choose the weather");
    rig.click("Snow");
    assert!(state(&rig).weather.snowfall > 0.5 && !rig.shows("Nothing falls"));
    rig.command(Key::Z);
    let weather = &rig.recipe().weather;
    assert_eq!((weather.kind, weather.cloudiness), (WeatherKind::Rain, Some(0.3)));
}

#[test]
fn the_compass_turns_the_wind_in_one_step_and_leaves_the_climate_alone() {
    let mut rig = Rig::new();
    rig.click("Show Wind");
    let centre = rig.control("Wind compass").rect().center();
    rig.drag(centre + vec2(40.0, 0.0), vec2(-40.0, -50.0));
    assert_eq!(rig.recipe().wind.heading_degrees, Some(270.0));
    assert!(state(&rig).wind.velocity().z < -0.9 && rig.shows("toward the north"));
    assert!(!rig.session().is_building());
    rig.command(Key::Z);
    assert_eq!(rig.recipe().wind.heading_degrees, None);
}

#[test]
fn every_live_parameter_and_preset_can_be_reached_in_its_panel() {
    let mut rig = Rig::new();
    for section in ["sky", "weather", "wind", "water_look", "picture", "render"] {
        let panel = Panel::ALL.iter().find(|panel| panel.paths().contains(&section));
        show(&mut rig, *panel.unwrap());
        rig.unfold_all();
        for param in Recipe::schema().section(section).unwrap().params() {
            let name = if param.path == "weather.kind" {
                "Weather: Fog".into()
            } else {
                full_label(param)
            };
            assert!(rig.shows(&name), "{}", param.path);
        }
        for preset in Preset::built_in().iter().filter(|preset| preset.kind == section) {
            rig.reach(&format!("Preset: {}", crate::widgets::sentence_case(&preset.name)));
            assert_eq!(&rig.editor().workspace.with_preset(preset), rig.recipe());
        }
    }
}

#[test]
fn the_paused_picture_follows_the_weather_is_timed_and_can_leave_the_fast_preview() {
    let mut rig = Rig::drawing(1.0);
    show(&mut rig, Panel::Weather);
    let settled = |rig: &Rig| screen(rig).is_settled();
    rig.until("the picture", settled);
    let fair = screen(&rig).middle_pixel();
    rig.click("Weather: Snow");
    rig.until("the snow", settled);
    assert_ne!(screen(&rig).middle_pixel(), fair);

    show(&mut rig, Panel::Profiler);
    rig.control("Frame budget").scroll_to_me();
    rig.settle();
    rig.enter("Frame budget", "0");
    rig.editor().workspace.session.timeline_mut().scrub(5.0);
    rig.harness.step();
    let newest =
        |rig: &Rig| screen(rig).renderer().unwrap().profiler().frames().next_back().copied();
    let before = newest(&rig);
    rig.editor().workspace.session.timeline_mut().scrub(6.0);
    rig.until("a frame's times", |rig| newest(rig) != before);
    let last = newest(&rig).unwrap();
    assert!(screen(&rig).log.slow.contains(&last) && rig.shows(&format!("Frame {}:", last.number)));
    assert!(rig.shows("Late pipelines 0") && rig.shows("Ground "));

    assert_eq!(screen(&rig).is_fast, screen(&rig).gpu.is_software());
    rig.editor().workspace.viewport.screen.as_mut().unwrap().is_fast = true;
    show(&mut rig, Panel::Picture);
    assert!(rig.shows("Fast preview is on") && rig.recipe().render.quality == Quality::Medium);
    rig.click("Render › Quality");
    rig.click("Low");
    assert!(!screen(&rig).is_fast && !rig.shows("Fast preview is on"));

    // The view goes on at the old quality while the new one's pipelines are made.
    rig.until("the low picture", settled);
    let medium = Command::set("render.quality", Value::Text("medium".into()));
    rig.editor().workspace.apply(medium);
    rig.harness.step();
    if screen(&rig).gpu.is_software() {
        assert!(screen(&rig).quality_drawn() == Some(Quality::Low) && !settled(&rig));
    }
    rig.until("the new quality", |rig| screen(rig).quality_drawn() == Some(Quality::Medium));
}

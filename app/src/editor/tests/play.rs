use egui::{Key, Modifiers, vec2};
use glam::Vec3Swizzles;
use landloom_engine::gameplay::GamePhase;
use landloom_engine::param::Value;

use super::Rig;
use crate::editor::{Action, Workspace};
use crate::session::Command;

fn workspace(rig: &Rig) -> &Workspace {
    &rig.harness.state().workspace
}

/// A game never stops asking for frames, so these tests count their own.
fn tap(rig: &mut Rig, modifiers: Modifiers, key: Key) {
    rig.harness.key_press_modifiers(modifiers, key);
    rig.harness.run_steps(2);
}

#[test]
fn g_drops_the_user_under_the_cursor_and_escape_returns_to_an_untouched_editor() {
    let mut rig = Rig::new();
    rig.enter("Seed", "8");
    rig.build();
    rig.harness.hover_at(workspace(&rig).viewport.rect().center() + vec2(40.0, 60.0));
    rig.settle();
    let state = |rig: &Rig| {
        let Workspace { session, viewport, stage, .. } = workspace(rig);
        let (runtime, timeline) = (stage.runtime().unwrap(), session.timeline());
        let stage = (stage.revision(), runtime.decals.len(), runtime.breakables.len());
        let time = (timeline.playing, timeline.clock_s());
        (session.recipe().clone(), session.history().current(), viewport.camera(), stage, time)
    };
    let (before, ground) = (state(&rig), workspace(&rig).viewport.under_cursor().unwrap());

    tap(&mut rig, Modifiers::NONE, Key::G);
    let feet = |rig: &Rig| workspace(rig).play.game().unwrap().player_feet().unwrap();
    assert!(feet(&rig).xz().distance(ground.xz()) < 5.0, "{} {ground}", feet(&rig));
    assert!(rig.shows("Smash") && !rig.shows("Erosion"));
    let start = feet(&rig);
    rig.harness.key_down(Key::W);
    for key in [Key::Space, Key::F, Key::B, Key::P, Key::E, Key::V, Key::F1] {
        tap(&mut rig, Modifiers::NONE, key);
    }
    [Key::Z, Key::R, Key::K].into_iter().for_each(|key| tap(&mut rig, Modifiers::COMMAND, key));
    rig.harness.run_steps(60);
    assert!(feet(&rig).distance(start) > 1.0);

    // W is still down, and must not fly the editor's camera off.
    rig.press(Key::Escape);
    rig.harness.key_up(Key::W);
    rig.settle();
    assert!(workspace(&rig).play.game().is_none() && rig.editor().dialog.is_none());
    assert!(state(&rig) == before);
}

#[test]
fn the_toolbar_and_the_palette_start_a_game_and_closing_the_window_still_asks_first() {
    let mut rig = Rig::new();
    rig.control("Play: walk the world (G)").click();
    rig.harness.run_steps(2);
    assert!(workspace(&rig).play.is_playing() && workspace(&rig).play.arena().is_none());
    rig.press(Key::Escape);

    rig.enter("Seed", "8");
    rig.build();
    rig.command(Key::K);
    rig.type_over("match against bots");
    tap(&mut rig, Modifiers::NONE, Key::Enter);
    assert_eq!(workspace(&rig).play.arena().unwrap().player().unwrap().name, "You");
    assert!(!rig.close_window() && rig.shows("Save") && !workspace(&rig).play.is_playing());
}

#[test]
fn a_watched_match_leaves_the_editor_usable_and_starts_again_under_new_rules() {
    let mut rig = Rig::new();
    rig.editor().workspace.request(Action::WatchMatch);
    rig.harness.run_steps(20);
    let fighters = |rig: &Rig| workspace(rig).play.arena().unwrap().fighters().len();
    let arena = workspace(&rig).play.arena().unwrap();
    assert!(arena.player().is_none() && arena.phase() == GamePhase::WarmUp && fighters(&rig) == 6);
    let view = &workspace(&rig).viewport;
    assert!(view.project(arena.centre()).is_some_and(|at| view.rect().contains(at)));
    assert!(rig.shows("Warm-up") && rig.shows("Erosion"));

    let watched_s = arena.time_s();
    rig.editor().workspace.apply(Command::set("sky.hour", Value::Number(9.0)));
    rig.harness.run_steps(2);
    assert!(workspace(&rig).play.arena().unwrap().time_s() > watched_s);
    rig.editor().workspace.apply(Command::set("gameplay.rules.bots", Value::Whole(3)));
    rig.harness.run_steps(2);
    assert_eq!(fighters(&rig), 3);
    rig.press(Key::Escape);
    assert!(workspace(&rig).play.game().is_none());
}

#[test]
fn a_match_is_drawn_with_no_error_and_no_late_pipeline() {
    let mut rig = Rig::drawing(1.0);
    rig.build();
    rig.editor().workspace.apply(Command::set("sky.hour", Value::Number(12.0)));
    tap(&mut rig, Modifiers::SHIFT, Key::G);
    // From straight above, the player's red hood is in the middle of the picture.
    rig.harness.hover_at(egui::pos2(300.0, 200.0));
    rig.harness.event(egui::Event::MouseMoved(vec2(0.0, 1000.0)));
    rig.harness.run_steps(2);
    let screen = workspace(&rig).viewport.screen.as_ref().unwrap();
    let [red, green, blue] = screen.middle_pixel().map(u32::from);
    assert!(2 * red > 3 * green.max(blue), "{red} {green} {blue}");
    assert_eq!(screen.stats.pipelines_created_after_warmup, 0);
    assert!(workspace(&rig).play.is_playing() && workspace(&rig).toasts.is_empty());
}

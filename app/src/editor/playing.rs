//! Starts and ends Play. A game has a runtime of its own, so nothing that it does is an edit.

use egui::{CentralPanel, Context, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::shatter::Breakable;
use landloom_engine::{Camera, Runtime, SizeLayer, World};

use super::{Editor, Workspace};
use crate::play::Game;
use crate::session::output_keys;

/// Nobody is dropped nearer than this share of the world to its edge.
const EDGE_SHARE: f64 = 0.01;
const WATCHING_PITCH_DEGREES: f64 = -42.0;

impl Editor {
    /// Drops the user on the ground under the cursor, or else on that in the middle of the view.
    /// From inside a cave, it is where the camera is.
    pub(super) fn start_walk(&mut self) {
        let Some(runtime) = self.runtime_for_a_game() else { return };
        let Workspace { viewport, stage, play, .. } = &mut self.workspace;
        let camera = viewport.camera();
        let at_m = landing(runtime.world(), &camera, viewport.under_cursor());
        let props = stage.runtime().map(passing_props).unwrap_or_default();
        let mut game = Game::stroll(runtime, at_m, camera.yaw_degrees, props);
        game.enter_cave_at(camera.position);
        play.start(game);
    }

    pub(super) fn start_match(&mut self) {
        if let Some(runtime) = self.runtime_for_a_game() {
            self.workspace.play.start(Game::contest(runtime, true));
        }
    }

    /// Has bots play in the viewport, and looks at them unless they are in view. Or stops them.
    pub(super) fn toggle_watching(&mut self) {
        if self.workspace.play.is_watching() {
            return self.workspace.play.stop(&self.ctx);
        }
        let Some(runtime) = self.runtime_for_a_game() else { return };
        let Workspace { viewport, play, .. } = &mut self.workspace;
        play.start(Game::contest(runtime, false));
        let Some((game, arena)) = play.game().zip(play.arena()) else { return };
        let (centre, radius_m, camera) = (arena.centre(), arena.radius_m(), viewport.camera());
        let is_in_view = viewport.project(centre).is_some_and(|at| viewport.rect().contains(at));
        if !is_in_view || camera.position.distance(centre) > 4.0 * radius_m {
            viewport.set_camera(grandstand(game.runtime.world(), camera, centre, radius_m));
        }
    }

    /// Moves a watched match on. It starts again when an edit has changed its world or its rules.
    pub(super) fn follow_watched(&mut self, ctx: &Context) {
        let Workspace { session, play, .. } = &mut self.workspace;
        let (Some(game), Some(world)) = (play.game_mut(), session.world()) else {
            return play.stop(ctx);
        };
        let (old, new) = (game.runtime.recipe(), session.recipe());
        let has_same_rules = old.gameplay == new.gameplay && old.shatter == new.shatter;
        if has_same_rules && output_keys(game.runtime.world()) == output_keys(world) {
            game.runtime.set_recipe(new);
        } else if !session.in_gesture()
            && !session.is_building()
            && let Some(runtime) = self.runtime_for_a_game()
        {
            self.workspace.play.start(Game::contest(runtime, false));
        }
        self.workspace.play.watch(ctx);
    }

    /// Gives the window to the game, so that no key or click of it reaches the editor.
    pub(super) fn show_game(&mut self, ui: &mut Ui) {
        let Workspace { viewport, play, toasts, .. } = &mut self.workspace;
        CentralPanel::no_frame().show(ui, |ui| play.show(ui, viewport.screen.as_mut()));
        let failure = play.failure().map(|cause| format!("The game cannot be drawn: {cause}"));
        if failure.is_some() || !self.questions.is_empty() {
            play.stop(ui.ctx());
        }
        failure.into_iter().for_each(|failure| toasts.error(failure));
        // The editor's clocks stand still meanwhile.
        (self.played_at, self.framed_at) = (None, ui.input(|input| input.time));
        (viewport.has_keyboard, self.holds_game_keys) = (false, true);
    }

    /// The world as it is on show, at this moment, or the reason why it cannot be played yet.
    fn runtime_for_a_game(&mut self) -> Option<Runtime> {
        let Workspace { session, stage, viewport, toasts, .. } = &mut self.workspace;
        stage.follow(session);
        let is_ready = !session.is_preview() && viewport.warming().is_none();
        let Some(shown) = stage.runtime().filter(|_| is_ready) else {
            toasts.warn("There is no finished world to play in yet.");
            return None;
        };
        let mut runtime = Runtime::new(shown.world().clone(), shown.recipe().clone());
        runtime.simulation.clone_from(&shown.simulation);
        runtime.set_files(shown.files().clone());
        Some(runtime)
    }
}

/// Where on the map a walk starts.
fn landing(world: &World, camera: &Camera, pointed_at: Option<DVec3>) -> DVec2 {
    let ray = pointed_at.map_or(camera.forward(), |at| (at - camera.position).normalize());
    let hit = world.ray_cast_top(camera.position, ray, f64::INFINITY);
    let half_m = DVec2::from(world.ground.layout.size_m()) * (0.5 - EDGE_SHARE);
    hit.map_or(camera.position, |hit| hit.position).xz().clamp(-half_m, half_m)
}

/// A camera that looks down on a match, from the side with the fewest trees in the way.
fn grandstand(world: &World, camera: Camera, centre: DVec3, radius_m: f64) -> Camera {
    const TREE_REACH_M: f64 = 12.0;
    let sides = (0..8).map(|turn| {
        let mut side = camera;
        side.yaw_degrees = (camera.yaw_degrees + 45.0 * f64::from(turn)).rem_euclid(360.0);
        side.pitch_degrees = WATCHING_PITCH_DEGREES;
        side.position = centre - side.forward() * 2.2 * radius_m;
        side
    });
    let trees = |side: &Camera| {
        let under = centre.lerp(side.position, 0.5).xz();
        world.instances_in(SizeLayer::Large, under - TREE_REACH_M, under + TREE_REACH_M).count()
    };
    sides.min_by_key(trees).unwrap_or(camera)
}

/// The props that were stood by hand, and are no part of the recipe.
fn passing_props(runtime: &Runtime) -> Vec<Breakable> {
    let kept: std::collections::BTreeSet<_> = runtime.destructibles().map(|(_, id)| id).collect();
    runtime.breakables.iter().filter(|prop| !kept.contains(&prop.id)).cloned().collect()
}

//! What is written over the game.

mod board;
mod labels;
mod legend;
mod vitals;

use egui::{Align2, Area, Color32, Id, Label, Rect, RichText, Sense, Ui, Vec2, vec2};
use landloom_engine::Camera;
use landloom_engine::gameplay::GamePhase;

use super::Game;
use super::controls::Mouse;
use crate::arena::Arena;
use crate::tools::Canvas;
use crate::widgets::{self, theme};

const MARGIN: f32 = 14.0;
/// What the editor's toolbar takes from the top of a match that is watched.
const TOOLBAR: f32 = 36.0;

pub fn is_over(arena: &Arena) -> bool {
    arena.phase() == GamePhase::End
}

/// Over a game that the user is in.
pub fn playing(ui: &Ui, rect: Rect, game: &Game, mouse: Mouse) {
    let room = rect.shrink(MARGIN);
    if game.chase.is_first_person {
        ui.painter().circle(rect.center(), 2.0, theme::TEXT, (1.0, theme::BACKDROP));
    }
    if let Some(arena) = game.arena() {
        let canvas = Canvas::new(ui, rect, game.runtime.world(), game.camera);
        labels::show(ui, &canvas, arena, &game.runtime);
        if is_over(arena) {
            return board::results(ui, room, arena, "R  Play again      Esc  Leave");
        }
        labels::waypoint(&canvas, room, arena);
        vitals::show(ui, rect, room, arena);
        board::show(ui, room, arena);
        if mouse == Mouse::Free {
            glass(ui, "standing", room, Align2::LEFT_TOP, |ui| {
                ui.set_width(260.0);
                crate::panels::standing(ui, arena);
            });
        }
    }
    legend::show(ui, room, game, mouse);
}

/// Over a match of bots, in the editor's viewport.
pub fn watching(ui: &Ui, rect: Rect, game: &Game, camera: Camera) {
    let Some(arena) = game.arena() else { return };
    let room = rect.shrink(10.0).with_min_y(rect.top() + 10.0 + TOOLBAR);
    labels::show(ui, &Canvas::new(ui, rect, game.runtime.world(), camera), arena, &game.runtime);
    if is_over(arena) {
        board::results(ui, room, arena, "The bots have finished");
    } else {
        board::show(ui, room, arena);
    }
}

/// In place of the game, while its pipelines are made.
pub fn warming(ui: &Ui, rect: Rect, doing: &str, done: f32) {
    glass(ui, "warming", rect, Align2::CENTER_CENTER, |ui| {
        ui.set_width(200.0);
        ui.vertical_centered(|ui| {
            widgets::progress_bar(ui, "Warm-up", 200.0, done);
            ui.label(format!("{doing}…"));
        });
    });
}

/// Puts `contents` at one side of `room`, where the mouse passes through them.
fn float(ui: &Ui, name: &str, room: Rect, side: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("game", name))).interactable(false).fade_in(false);
    area.pivot(side).fixed_pos(side.pos_in_rect(&room)).show(ui.ctx(), |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        contents(ui);
    });
}

fn glass(ui: &Ui, name: &str, room: Rect, side: Align2, contents: impl FnOnce(&mut Ui)) {
    float(ui, name, room, side, |ui| _ = theme::glass().show(ui, contents));
}

fn text(ui: &mut Ui, words: impl Into<String>, size: f32, colour: Color32) {
    ui.add(Label::new(RichText::new(words).size(size).color(colour)).extend());
}

fn dot(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.5, colour);
}

/// A bar that is `share` full.
fn bar(painter: &egui::Painter, rect: Rect, share: f64, colour: Color32) {
    let radius = rect.height() / 2.0;
    painter.rect_filled(rect.expand(1.0), radius + 1.0, theme::GLASS);
    let size = rect.size() * Vec2::new(share as f32, 1.0);
    painter.rect_filled(Rect::from_min_size(rect.min, size), radius, colour);
}

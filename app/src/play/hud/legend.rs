//! The keys.

use egui::{Align2, Grid, Rect, Ui, vec2};

use super::{glass, text};
use crate::play::Game;
use crate::play::controls::Mouse;
use crate::widgets::theme;

/// After this long, only the way out stays.
const READING_S: f64 = 14.0;

pub fn show(ui: &Ui, room: Rect, game: &Game, mouse: Mouse) {
    let look = match mouse {
        Mouse::Refused => "Drag, arrows",
        Mouse::Free => "Click first",
        Mouse::Held | Mouse::Wanted => "Mouse",
    };
    let is_match = game.arena().is_some();
    let mut keys = vec![
        ("W A S D", "Walk"),
        (look, "Look"),
        ("Shift", "Run"),
        ("Space", "Jump"),
        ("Click, E", if is_match { "Strike" } else { "Smash" }),
        ("V", "First or third person"),
    ];
    keys.extend((!is_match).then_some(("R", "Stand the props up")));
    keys.extend(
        (mouse == Mouse::Held).then_some((
            "Tab",
            if is_match { "Details, and the cursor" } else { "Free the cursor" },
        )),
    );
    let is_asked = mouse == Mouse::Free || ui.input(|input| input.key_down(egui::Key::H));
    if game.clock_s > READING_S && !is_asked {
        keys = vec![("H", "Keys")];
    }
    keys.push(("Esc", "Leave"));
    glass(ui, "legend", room, Align2::LEFT_BOTTOM, |ui| {
        Grid::new(("keys", keys.len())).spacing(vec2(12.0, 3.0)).show(ui, |ui| {
            for (key, what) in keys {
                text(ui, key, 12.0, theme::ACCENT);
                text(ui, what, 12.0, theme::LABEL);
                ui.end_row();
            }
        });
    });
}

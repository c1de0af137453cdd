//! The Help menu's list of what the keyboard and the mouse do.

use egui::{Align2, Context, RichText, Sense, Ui, vec2};

use super::Action;
use crate::widgets::{self, theme};

const CAMERA: &[(&str, &str)] = &[
    ("Orbit the point under the cursor", "Drag"),
    ("Pan", "Middle drag, Shift+drag"),
    ("Look around", "Right drag"),
    ("Zoom to the cursor", "Wheel"),
    ("Fly; Shift is faster", "W A S D"),
    ("Sink and rise", "Q E"),
    ("Show the pinned state", "Hold C"),
    ("Orbit while a tool is armed", "Alt+drag"),
    ("Put a tool down, or leave Play", "Esc"),
];

const NUMBERS: &[(&str, &str)] = &[
    ("Change", "Drag"),
    ("Change finely", "Shift+drag"),
    ("Type a value", "Click"),
    ("Step, once reached by Tab", "Left, Right"),
];

/// Returns whether the list stays open.
pub fn show(ctx: &Context) -> bool {
    let (closed, dismissed) = widgets::dialog(ctx, "Keyboard and mouse", 720.0, |ui| {
        widgets::dialog_scroll(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(32.0, 0.0);
            ui.columns_const(|[left, right]| {
                for (title, rows) in [("In the viewport", CAMERA), ("On a number", NUMBERS)] {
                    heading(left, title);
                    rows.iter().for_each(|(what, how)| line(left, what, how));
                }
                heading(right, "Anywhere");
                for action in Action::listed().iter().filter(|one| !one.shortcuts().is_empty()) {
                    let keys: Vec<_> =
                        action.shortcuts().iter().map(|keys| ctx.format_shortcut(keys)).collect();
                    line(right, action.describe().0.trim_end_matches('…'), &keys.join(", "));
                }
                let [larger, smaller] =
                    [egui::gui_zoom::kb_shortcuts::ZOOM_IN, egui::gui_zoom::kb_shortcuts::ZOOM_OUT];
                line(right, "Larger interface", &ctx.format_shortcut(&larger));
                line(right, "Smaller interface", &ctx.format_shortcut(&smaller));
            });
        });
        widgets::dialog_buttons(ui, |ui| widgets::dialog_button(ui, "Close").clicked())
    });
    !closed && !dismissed
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).color(theme::ACCENT));
    ui.add_space(2.0);
}

fn line(ui: &mut Ui, what: &str, how: &str) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{what}: {how}"))
    });
    let keys = widgets::fitted_text(ui, rect, Align2::RIGHT_CENTER, how, theme::TEXT);
    let room = rect.with_max_x(keys.left() - theme::GAP);
    widgets::fitted_text(ui, room, Align2::LEFT_CENTER, what, theme::LABEL);
}

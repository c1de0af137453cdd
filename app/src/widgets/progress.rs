//! A thin bar that fills.

use egui::{Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::theme;

/// Shows the share of something that is `done`.
pub fn progress_bar(ui: &mut Ui, name: &str, width: f32, done: f32) {
    let (track, response) = ui.allocate_exact_size(vec2(width, 4.0), Sense::hover());
    response.widget_info(|| WidgetInfo {
        value: Some(f64::from(done) * 100.0),
        ..WidgetInfo::labeled(Role::ProgressIndicator, true, name)
    });
    let filled = Rect::from_min_size(track.min, track.size() * vec2(done.clamp(0.03, 1.0), 1.0));
    ui.painter().rect_filled(track, 2.0, theme::FIELD_HOVER);
    ui.painter().rect_filled(filled, 2.0, theme::ACCENT);
}

//! Lines of a list that each stand for a colour.

use egui::{
    Align2, Color32, Rect, Response, Rgba, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::{fitted_text, theme};

/// A colour in linear red, green and blue, as the screen shows it.
pub fn from_linear([red, green, blue]: [f32; 3]) -> Color32 {
    Rgba::from_rgb(red, green, blue).into()
}

/// A colour, its label, and the share of the land that it has.
pub struct Swatch<'a> {
    pub colour: Color32,
    pub label: &'a str,
    /// From 0 to 1, if it is known.
    pub share: Option<f32>,
    /// Marks it with a dot.
    pub changed: bool,
}

impl Swatch<'_> {
    /// Shows it as a full-width button called `name`.
    pub fn show(&self, ui: &mut Ui, name: &str) -> Response {
        let size = vec2(ui.available_width(), theme::ROW);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo {
            value: self.share.map(|share| f64::from(share) * 100.0),
            ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), name)
        });
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD_HOVER);
        }
        let chip = Rect::from_center_size(rect.left_center() + vec2(11.0, 0.0), Vec2::splat(13.0));
        ui.painter().rect(chip, 3.0, self.colour, (1.0, theme::FILL), StrokeKind::Outside);
        let mut room = rect.with_min_x(chip.right() + theme::GAP).with_max_x(rect.right() - 4.0);
        if let Some(share) = self.share.filter(|&share| share > 0.0) {
            fitted_text(ui, room, Align2::RIGHT_CENTER, &percent(share), theme::LABEL);
            let track =
                Rect::from_center_size(room.right_center() - vec2(68.0, 0.0), vec2(52.0, 4.0));
            let filled = track.with_max_x(track.left() + (track.width() * share).max(1.5));
            ui.painter().rect_filled(track, 2.0, theme::FIELD);
            ui.painter().rect_filled(filled, 2.0, theme::LABEL);
            room.max.x = track.left() - 2.0 * theme::GAP;
        }
        let colour = if self.share == Some(0.0) { theme::MUTED } else { theme::TEXT };
        let text = fitted_text(ui, room, Align2::LEFT_CENTER, self.label, colour);
        if self.changed {
            ui.painter().circle_filled(text.right_center() + vec2(8.0, 0.0), 2.5, theme::ACCENT);
        }
        response
    }
}

/// A share above 0, with a decimal only while it is small.
pub fn percent(share: f32) -> String {
    match share * 100.0 {
        ..0.05 => "<0.1%".into(),
        small @ ..9.95 => format!("{small:.1}%"),
        large => format!("{large:.0}%"),
    }
}

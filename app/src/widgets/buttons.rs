//! Buttons and switches, each with an accessible name that leaves out its icon.

use egui::style::WidgetVisuals;
use egui::{
    Align2, Button, Rect, Response, RichText, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::theme;

/// An icon as text.
pub fn glyph(icon: Icon) -> RichText {
    RichText::new(icon.unicode())
}

/// The arrow of a drop-down list.
pub fn paint_chevron(ui: &Ui, rect: Rect, _: &WidgetVisuals, _open: bool) {
    let chevron = Icon::ChevronDown.unicode();
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, chevron, theme::body(), theme::MUTED);
}

/// A square button that shows only an icon. `name` is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

/// An [`icon_button`] that is lit while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let hot = response.hovered() || response.has_focus();
    if hot {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD_HOVER);
    }
    let colour = match (on, hot) {
        (true, _) => theme::ACCENT,
        (false, true) => theme::TEXT,
        (false, false) => theme::LABEL,
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), theme::body(), colour);
    response.on_hover_text(name)
}

/// A button with an icon before its label.
pub fn labelled_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    ui.add(Button::new((glyph(icon), label))).accessible_name(label)
}

/// An [`icon_toggle`] with a word after its icon.
pub fn labelled_toggle(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    let colour = if on { theme::ACCENT } else { theme::LABEL };
    let button = Button::new((glyph(icon).color(colour), RichText::new(label).color(colour)));
    ui.add(button.frame_when_inactive(false))
}

/// The button that a dialog expects to be pressed.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let text = RichText::new(label).color(theme::CHROME);
    ui.add(Button::new(text).fill(theme::ACCENT).min_size(DIALOG_BUTTON))
}

/// Any other button of a dialog.
pub fn dialog_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(label).min_size(DIALOG_BUTTON))
}

const DIALOG_BUTTON: Vec2 = vec2(0.0, 26.0);

/// An on-off switch. The caller flips the value when it is clicked.
pub fn switch(ui: &mut Ui, on: bool, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    let radius = track.height() / 2.0;
    let (fill, knob, x) = if on {
        (theme::ACCENT, theme::CHROME, track.right() - radius)
    } else {
        (theme::FILL, theme::LABEL, track.left() + radius)
    };
    ui.painter().rect_filled(track, radius, fill);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(track, radius, (1.0, theme::TEXT), egui::StrokeKind::Outside);
    }
    ui.painter().circle_filled(pos2(x, track.center().y), radius - 2.5, knob);
    response
}

/// A full-width line of a list or menu: an icon, a label, and a muted note at the right.
pub fn list_row(
    ui: &mut Ui,
    icon: Option<Icon>,
    label: &str,
    note: &str,
    selected: bool,
) -> Response {
    let size = vec2(ui.available_width(), theme::ROW + 2.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, label));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if selected {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::ACCENT_FILL);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD_HOVER);
    }
    let mut inner = rect.shrink2(vec2(theme::GAP, 0.0));
    if let Some(icon) = icon {
        let (at, anchor) = (inner.left_center(), Align2::LEFT_CENTER);
        ui.painter().text(at, anchor, icon.unicode(), theme::body(), theme::LABEL);
    }
    inner.min.x += theme::ROW;
    let note_colour = if selected { theme::LABEL } else { theme::MUTED };
    let note_room = inner.with_min_x(inner.center().x - theme::ROW);
    let note = super::fitted_text(ui, note_room, Align2::RIGHT_CENTER, note, note_colour);
    inner.max.x = note.left() - theme::GAP;
    super::fitted_text(ui, inner, Align2::LEFT_CENTER, label, theme::TEXT);
    response
}

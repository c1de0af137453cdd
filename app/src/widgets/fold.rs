//! Headers that fold their contents away.

use egui::{Align2, Id, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{fitted_text, theme};

/// How a fold's header looks, and whether it starts open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    /// A banded heading over a group that starts open.
    OpenGroup,
    /// A banded heading over a group that starts closed.
    ClosedGroup,
    /// A quiet line over rarely needed things; it starts closed.
    Quiet,
}

/// Shows a header and returns whether its contents should follow. A dot marks it while it hides
/// something `changed`. `name` tells it apart from other folds with the same title.
pub fn fold(ui: &mut Ui, title: &str, name: &str, kind: Fold, changed: bool) -> (Response, bool) {
    let id = Id::unique(("fold", name));
    let mut open = ui.data(|data| data.get_temp(id)).unwrap_or(kind == Fold::OpenGroup);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW + 2.0), Sense::click());
    if response.clicked() {
        open = !open;
        ui.data_mut(|data| data.insert_temp(id, open));
    }
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), open, name));

    let hot = response.hovered() || response.has_focus();
    let colour = if kind == Fold::Quiet && !hot { theme::MUTED } else { theme::TEXT };
    if kind != Fold::Quiet {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if hot { theme::FIELD } else { theme::RAISED },
        );
    }
    let chevron = if open { Icon::ChevronDown } else { Icon::ChevronRight }.unicode();
    let at = rect.left_center() + vec2(4.0, 0.0);
    ui.painter().text(at, Align2::LEFT_CENTER, chevron, theme::body(), theme::MUTED);
    let room = rect.with_min_x(rect.left() + theme::ROW);
    let text = fitted_text(ui, room, Align2::LEFT_CENTER, title, colour);
    if changed && !open {
        ui.painter().circle_filled(text.right_center() + vec2(8.0, 0.0), 2.5, theme::ACCENT);
    }
    (response, open)
}

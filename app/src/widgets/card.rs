//! A grid of pictures to choose from.

use egui::{
    Align2, Image, Rect, Response, Role, Sense, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::{fitted_text, theme};

/// A card's picture is this much wider than it is high.
pub const CARD_ASPECT: f32 = 1.6;

/// What a card has to show.
#[derive(Clone)]
pub enum Thumbnail {
    /// It is still being made.
    Waiting,
    /// The picture.
    Ready(TextureHandle),
    /// Why there is none.
    Failed(String),
}

/// Lays out `count` cards in as many equal columns as fit, calling `card(ui, index, width)`.
pub fn card_grid(
    ui: &mut Ui,
    count: usize,
    least_width: f32,
    mut card: impl FnMut(&mut Ui, usize, f32),
) {
    let room = ui.available_width() + theme::GAP;
    let columns = ((room / (least_width + theme::GAP)) as usize).max(1);
    let width = (room / columns as f32 - theme::GAP).floor();
    for first in (0..count).step_by(columns) {
        ui.horizontal(|ui| {
            (first..count.min(first + columns)).for_each(|index| card(ui, index, width));
        });
    }
}

/// A picture over a caption. `thumbnail` is called only while the card can be seen.
pub fn card(
    ui: &mut Ui,
    caption: &str,
    width: f32,
    selected: bool,
    thumbnail: impl FnOnce() -> Thumbnail,
) -> Response {
    let picture_size = vec2(width, (width / CARD_ASPECT).round());
    let (rect, mut response) =
        ui.allocate_exact_size(picture_size + vec2(0.0, theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, caption));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let picture = Rect::from_min_size(rect.min, picture_size);
    let placeholder = |icon: Icon| {
        ui.painter().rect_filled(picture, theme::RADIUS, theme::FIELD);
        let (font, anchor) = (egui::FontId::proportional(22.0), Align2::CENTER_CENTER);
        ui.painter().text(picture.center(), anchor, icon.unicode(), font, theme::FILL);
    };
    match thumbnail() {
        Thumbnail::Ready(texture) => {
            Image::new(&texture).corner_radius(theme::RADIUS).paint_at(ui, picture);
        }
        Thumbnail::Waiting => placeholder(Icon::Mountain),
        Thumbnail::Failed(reason) => {
            placeholder(Icon::TriangleAlert);
            response = response.on_hover_text(reason);
        }
    }
    let lit = selected || response.hovered() || response.has_focus();
    if lit {
        let colour = if selected { theme::ACCENT } else { theme::TEXT };
        ui.painter().rect_stroke(picture, theme::RADIUS, (2.0, colour), StrokeKind::Inside);
    }
    let room = rect.with_min_y(picture.bottom()).shrink2(vec2(2.0, 0.0));
    fitted_text(
        ui,
        room,
        Align2::LEFT_CENTER,
        caption,
        if lit { theme::TEXT } else { theme::LABEL },
    );
    response
}

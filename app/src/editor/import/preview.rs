//! The dialog's pictures: the ground from above with its crop, and from the side.

use egui::emath::GuiRounding;
use egui::{
    Align, Align2, Color32, Label, Layout, Pos2, Rect, RichText, Role, Sense, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};
use landloom_engine::Recipe;
use lucide_icons::Icon;

use super::crop::Crop;
use super::study::Shown;
use super::wording;
use crate::widgets::{self, theme};

const SIDE_VIEW_HEIGHT: f32 = 76.0;
const CAPTION_HEIGHT: f32 = 20.0;
/// Room round the picture for the crop's handles.
const MARGIN: f32 = 8.0;

/// Fills `ui`.
pub fn show(
    ui: &mut Ui,
    shown: Option<&Shown>,
    waiting: bool,
    crop: &mut Crop,
    draft: &mut Recipe,
) {
    let mut room = ui.max_rect();
    let Some(shown) = shown else {
        ui.painter().rect_filled(room, theme::RADIUS, theme::CHROME);
        let text = if waiting { "Reading the file…" } else { "No preview" };
        ui.place(room, Label::new(RichText::new(text).color(theme::MUTED)));
        return;
    };
    if room.height() > 4.0 * SIDE_VIEW_HEIGHT {
        side_view(
            ui,
            room.with_min_y(room.bottom() - SIDE_VIEW_HEIGHT),
            shown,
            draft.import.sea_level_m,
        );
        room.max.y -= SIDE_VIEW_HEIGHT + theme::GAP;
    }
    ui.painter().rect_filled(room, theme::RADIUS, theme::CHROME);
    let caption = room.with_min_y(room.bottom() - CAPTION_HEIGHT).shrink2(vec2(MARGIN, 0.0));
    let facts = RichText::new(wording::file_facts(&shown.findings)).small().color(theme::MUTED);
    ui.new_child(UiBuilder::new().max_rect(caption)).add(Label::new(facts).truncate());

    let frame = room.with_max_y(caption.top());
    let (within, size_m) =
        (frame.shrink(MARGIN), vec2(shown.size_m.x as f32, shown.size_m.y as f32));
    let size = (size_m * (within.size() / size_m).min_elem()).max(vec2(2.0, 2.0));
    let picture =
        Rect::from_center_size(within.center(), size).round_to_pixels(ui.pixels_per_point());
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    ui.painter().image(shown.texture.id(), picture, whole, Color32::WHITE);

    let canvas =
        ui.interact(picture.expand(MARGIN), ui.make_persistent_id("crop"), Sense::click_and_drag());
    canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Preview: drag to crop"));
    crop.show(ui, &canvas, picture, shown.window, &mut draft.import.crop_samples);
}

/// Lays the reason that the draft cannot be used over the top of the preview.
pub fn explain(ui: &mut Ui, problem: &str) {
    let builder = UiBuilder::new()
        .max_rect(ui.max_rect().shrink(MARGIN))
        .layout(Layout::top_down(Align::Min));
    widgets::callout(&mut ui.new_child(builder), Icon::CircleAlert, theme::ERROR, problem);
}

/// The cropped ground from the south, with one scale across and up, so that it shows how steep
/// the spacing, the range and the exaggeration make it.
fn side_view(ui: &Ui, room: Rect, shown: &Shown, sea_level_m: Option<f32>) {
    let painter = ui.painter_at(room);
    painter.rect_filled(room, theme::RADIUS, theme::CHROME);
    let plot = room.shrink(MARGIN);
    let heights_m = || shown.skylines_m.iter().flatten().copied();
    let (low_m, high_m) =
        (heights_m().fold(f32::MAX, f32::min), heights_m().fold(f32::MIN, f32::max));
    let width_m = shown.cropped_width_m as f32;
    let foot = plot.bottom() - 2.0;
    let scale = (plot.width() / width_m).min((foot - plot.top()) / (high_m - low_m));
    let across =
        (plot.center().x - width_m * scale / 2.0)..=(plot.center().x + width_m * scale / 2.0);
    let level = |height_m: f32| foot - (height_m - low_m) * scale;

    for (index, skyline_m) in shown.skylines_m.iter().enumerate() {
        let x =
            |at: usize| egui::lerp(across.clone(), at as f32 / (skyline_m.len().max(2) - 1) as f32);
        let top: Vec<_> = skyline_m
            .iter()
            .enumerate()
            .map(|(at, &height_m)| pos2(x(at), level(height_m)))
            .collect();
        let floor: Vec<_> = top.iter().map(|at| pos2(at.x, plot.bottom())).collect();
        let colour =
            theme::FILL.lerp_to_gamma(theme::MUTED, index as f32 / shown.skylines_m.len() as f32);
        painter.add(widgets::band(&top, &floor, colour));
        painter.line(top, (1.0, colour));
    }
    if let Some(y) = sea_level_m.map(level).filter(|&y| y < plot.bottom()) {
        let sea = Rect::from_x_y_ranges(across, y.max(plot.top())..=plot.bottom());
        painter.rect_filled(sea, 0.0, theme::WATER.gamma_multiply(0.7));
    }
    painter.text(
        room.left_top() + vec2(MARGIN, 4.0),
        Align2::LEFT_TOP,
        "From the south, to scale",
        theme::small(),
        theme::MUTED,
    );
}

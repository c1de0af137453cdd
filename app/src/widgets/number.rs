//! A slider and a number field in one: drag it, or click it and type.

use egui::{
    Align2, CursorIcon, EventFilter, Id, Key, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui,
    WidgetInfo, accesskit, vec2,
};

use super::{Scale, focus_and_select, line_edit, theme};

/// What the user did to a number.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberEdit {
    /// It is being dragged or stepped with the arrow keys, and more may follow.
    Dragged(f64),
    /// It was typed. The value may be out of range.
    Typed(f64),
    /// What was typed is not a number of this kind.
    Unreadable(String),
}

/// A drag in progress: the value that it began with, and how far it has gone in slider widths.
#[derive(Clone, Copy)]
struct Drag {
    start: f64,
    distance: f64,
}

/// How much slower a drag is while Shift is held.
const FINE: f64 = 0.1;

/// Shows a number of the given width. While it has a `stand_in`, such as "auto", that is shown
/// instead, and `value` is only where a drag begins.
pub fn number_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    value: f64,
    scale: &Scale,
    width: f32,
    stand_in: Option<&str>,
) -> (Response, Option<NumberEdit>) {
    let (_, rect) = ui.allocate_space(vec2(width, theme::ROW));
    let (typing_id, shown) =
        (id.with("typing"), stand_in.map_or_else(|| scale.write(value), str::to_owned));
    if let Some(draft) = ui.data(|data| data.get_temp::<String>(typing_id)) {
        return type_in(ui, typing_id, rect, name, draft, &shown, scale);
    }

    let response = ui.interact(rect, id, Sense::click_and_drag());
    let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo {
        value: stand_in.is_none().then_some(value),
        ..WidgetInfo::labeled(Role::Slider, ui.is_enabled(), name)
    });
    if response.clicked() {
        let draft = shown;
        focus_and_select(ui.ctx(), typing_id, [0, draft.chars().count()]);
        ui.data_mut(|data| data.insert_temp(typing_id, draft));
        ui.ctx().request_repaint();
    }
    let moved = drag(ui, &response, value, scale).or_else(|| step(ui, &response, value, scale));
    paint(ui, &response, moved.unwrap_or(value), scale, stand_in.filter(|_| moved.is_none()));
    let edit = moved.filter(|&moved| moved != value).map(NumberEdit::Dragged);
    let edit = edit.or_else(|| assisted(ui, id).map(NumberEdit::Typed));
    (response, edit)
}

fn drag(ui: &Ui, response: &Response, value: f64, scale: &Scale) -> Option<f64> {
    if !response.dragged() {
        return None;
    }
    let (mut drag, points) = match ui.data(|data| data.get_temp::<Drag>(response.id)) {
        Some(drag) if !response.drag_started() => (drag, response.drag_delta().x),
        _ => (Drag { start: value, distance: 0.0 }, response.total_drag_delta()?.x),
    };
    let speed = if ui.input(|input| input.modifiers.shift) { FINE } else { 1.0 };
    drag.distance += f64::from(points / response.rect.width()) * speed;
    ui.data_mut(|data| data.insert_temp(response.id, drag));
    Some(scale.dragged(drag.start, drag.distance))
}

fn step(ui: &Ui, response: &Response, value: f64, scale: &Scale) -> Option<f64> {
    if !response.has_focus() {
        return None;
    }
    let arrows = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    let direction = f64::from(pressed(Key::ArrowRight)) - f64::from(pressed(Key::ArrowLeft));
    (direction != 0.0).then(|| scale.nudged(value, direction))
}

/// The value that a screen reader asked for.
fn assisted(ui: &Ui, id: Id) -> Option<f64> {
    ui.input(|input| {
        input.accesskit_action_requests(id, accesskit::Action::SetValue).find_map(|request| {
            match request.data {
                Some(accesskit::ActionData::NumericValue(value)) => Some(value),
                _ => None,
            }
        })
    })
}

fn type_in(
    ui: &mut Ui,
    id: Id,
    rect: Rect,
    name: &str,
    mut draft: String,
    before: &str,
    scale: &Scale,
) -> (Response, Option<NumberEdit>) {
    let field = line_edit(&mut draft, rect.width()).id(id).align(Align2::RIGHT_CENTER);
    let response = ui.place(rect, field).accessible_name(name);
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return (response, None);
    }
    ui.data_mut(|data| data.remove::<String>(id));
    ui.ctx().request_repaint();
    if ui.input(|input| input.key_pressed(Key::Escape)) || draft == before {
        return (response, None);
    }
    (response, Some(scale.read(&draft).map_or(NumberEdit::Unreadable(draft), NumberEdit::Typed)))
}

fn paint(ui: &Ui, response: &Response, value: f64, scale: &Scale, stand_in: Option<&str>) {
    let (rect, painter) = (response.rect, ui.painter());
    let hot = response.hovered() || response.dragged();
    painter.rect_filled(rect, theme::RADIUS, if hot { theme::FIELD_HOVER } else { theme::FIELD });
    if let Some(fraction) = scale.fraction(value).filter(|_| stand_in.is_none()) {
        let x = rect.left() + rect.width() * fraction.clamp(0.0, 1.0) as f32;
        let filled = painter.with_clip_rect(rect.with_max_x(x));
        filled.rect_filled(rect, theme::RADIUS, if hot { theme::ACCENT_FILL } else { theme::FILL });
    }
    if response.has_focus() {
        painter.rect_stroke(rect, theme::RADIUS, (1.0, theme::ACCENT), StrokeKind::Inside);
    }
    let (end, anchor) = (rect.right_center() - vec2(theme::GAP, 0.0), Align2::RIGHT_CENTER);
    painter.text(end, anchor, scale.unit, theme::body(), theme::MUTED);
    if let Some(word) = stand_in {
        let start = rect.left_center() + vec2(theme::GAP, 0.0);
        painter.text(start, Align2::LEFT_CENTER, word, theme::body(), theme::TEXT);
    } else {
        painter.text(
            end_of_number(ui, rect, scale),
            anchor,
            scale.write(value),
            theme::body(),
            theme::TEXT,
        );
    }
}

/// Writes, muted, the value that a field's stand-in comes to at present.
pub fn paint_beside_stand_in(ui: &Ui, rect: Rect, value: f64, scale: &Scale) {
    let (at, anchor) = (end_of_number(ui, rect, scale), Align2::RIGHT_CENTER);
    ui.painter().text(at, anchor, scale.write(value), theme::body(), theme::MUTED);
}

/// Where the digits end, short of the unit.
fn end_of_number(ui: &Ui, rect: Rect, scale: &Scale) -> Pos2 {
    let unit = ui.painter().layout_no_wrap(scale.unit.into(), theme::body(), theme::MUTED);
    let space = if matches!(scale.unit, "" | "°") { 0.0 } else { 3.0 };
    rect.right_center() - vec2(theme::GAP + unit.size().x + space, 0.0)
}

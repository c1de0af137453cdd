//! Text that fits its place, and fields to type it in.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Context, Frame, Id, Key, Label, Margin, Rect, Response, RichText, TextEdit,
    Ui, vec2,
};
use lucide_icons::Icon;

use super::{glyph, theme};

/// Paints one line inside `room`, cut short with an ellipsis if need be. Returns where it lies.
pub fn fitted_text(ui: &Ui, room: Rect, anchor: Align2, text: &str, colour: Color32) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), theme::body(), colour);
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    let rect = anchor.align_size_within_rect(galley.size(), room);
    ui.painter().galley(rect.min, galley, colour);
    rect
}

/// A muted line of explanation.
pub fn hint(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(theme::MUTED)).wrap())
}

/// An icon and a wrapped message, on a card.
pub fn callout(ui: &mut Ui, icon: Icon, colour: Color32, text: &str) {
    Frame::new().fill(theme::RAISED).corner_radius(theme::RADIUS).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_top(|ui| {
            ui.label(glyph(icon).color(colour));
            ui.add(Label::new(text).wrap());
        });
    });
}

/// A one-line field of the editor's height.
pub fn line_edit(text: &mut String, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(text)
        .desired_width(width)
        .min_size(vec2(0.0, theme::ROW))
        .margin(Margin::symmetric(6, 3))
        .align(Align2::LEFT_CENTER)
}

/// A full-width field with a magnifying glass.
pub fn search_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = line_edit(text, f32::INFINITY).prefix(glyph(Icon::Search).color(theme::MUTED));
    ui.add(field.hint_text(name.to_owned())).accessible_name(name)
}

/// Gives the keyboard to a field, with a range of its characters selected.
pub fn focus_and_select(ctx: &Context, id: Id, [start, end]: [usize; 2]) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// A field that shows `value`, and returns other text once Enter or a click elsewhere ends the
/// typing. Escape abandons it. At rest, a path shows only its end.
pub fn committed_text(
    ui: &mut Ui,
    id: Id,
    value: &str,
    name: &str,
    width: f32,
) -> (Response, Option<String>) {
    let draft_id = id.with("draft");
    let draft: Option<String> = ui.data(|data| data.get_temp(draft_id));
    let at_rest = draft.is_none() && !ui.memory(|memory| memory.has_focus(id));
    let mut text = match value.rsplit_once(std::path::is_separator) {
        Some((_, file_name)) if at_rest => format!("…/{file_name}"),
        _ => draft.unwrap_or_else(|| value.to_owned()),
    };
    let field = line_edit(&mut text, width).id(id).background_color(theme::FIELD);
    let response = ui.add(field).accessible_name(name);
    if at_rest {
        value.clone_into(&mut text);
    }
    if response.gained_focus() {
        focus_and_select(ui.ctx(), id, [0, text.chars().count()]);
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(draft_id, text));
        return (response, None);
    }
    ui.data_mut(|data| data.remove::<String>(draft_id));
    let abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    (response, (!abandoned && text != value).then_some(text))
}

/// Whether every word of `query` occurs in `text`, in any letter case.
pub fn matches_words(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Turns `snake_case` into `Snake case`.
pub fn sentence_case(name: &str) -> String {
    capitalised(name.replace('_', " "))
}

/// A message with its first letter in upper case.
pub fn capitalised(message: impl ToString) -> String {
    let message = message.to_string();
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

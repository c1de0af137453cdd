//! A colour that opens a picker: a square of shades, a bar of hues, and its hexadecimal code.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, Id, Mesh, Popup, PopupCloseBehavior, Response, Rgba, Role, Sense, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::{committed_text, from_linear, theme};

const PICKER_WIDTH: f32 = 200.0;

/// Shows a colour in linear red, green and blue, and returns the one that is picked, if one is.
pub fn colour_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    linear: [f32; 3],
    width: f32,
) -> (Response, Option<[f32; 3]>) {
    let (_, rect) = ui.allocate_space(vec2(width, theme::ROW));
    let button = ui.interact(rect, id, Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), name));
    let rim = if button.hovered() || button.has_focus() { theme::TEXT } else { theme::FILL };
    ui.painter().rect(rect, theme::RADIUS, from_linear(linear), (1.0, rim), StrokeKind::Inside);
    let popup = Popup::from_toggle_button_response(&button).gap(4.0);
    let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| picker(ui, id, from_linear(linear))).and_then(|it| it.inner);
    (button, picked.map(|it| [it.r(), it.g(), it.b()]))
}

fn picker(ui: &mut Ui, id: Id, colour: Color32) -> Option<Rgba> {
    // Black and the greys have no hue, so the one that led to them is kept.
    let kept = ui.data(|data| data.get_temp::<HsvaGamma>(id));
    let is_same =
        |kept: &HsvaGamma| (0..3).all(|at| Color32::from(*kept)[at].abs_diff(colour[at]) <= 1);
    let before = kept.filter(is_same).unwrap_or_else(|| colour.into());

    let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..before };
    let shaded = pad(ui, "Shade", 140.0, vec2(before.s, 1.0 - before.v), shade).map(shade);
    let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    let turned =
        pad(ui, "Hue", 14.0, vec2(before.h, 0.5), hue).map(|at| HsvaGamma { h: at.x, ..before });
    if let Some(picked) = shaded.or(turned) {
        ui.data_mut(|data| data.insert_temp(id, picked));
    }
    let code = format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b());
    let (_, typed) = committed_text(ui, id.with("code"), &code, "Hexadecimal code", PICKER_WIDTH);
    let typed = typed
        .and_then(|it| Color32::from_hex(&format!("#{}", it.trim().trim_start_matches('#'))).ok());
    shaded.or(turned).map(Rgba::from).or(typed.map(|it| it.to_opaque().into()))
}

/// A field of colours with a ring at `mark`. Places run from 0 to 1. Returns the one that is pressed.
fn pad(
    ui: &mut Ui,
    name: &str,
    height: f32,
    mark: Vec2,
    colour: impl Fn(Vec2) -> HsvaGamma,
) -> Option<Vec2> {
    /// A multiple of six, so that the primary and secondary hues fall on vertices.
    const CELLS: u32 = 12;
    let (rect, response) =
        ui.allocate_exact_size(vec2(PICKER_WIDTH, height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    let mut mesh = Mesh::default();
    for index in 0..(CELLS + 1) * (CELLS + 1) {
        let (column, row) = (index % (CELLS + 1), index / (CELLS + 1));
        let at = vec2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(rect.lerp_inside(at), colour(at).into());
        if column < CELLS && row < CELLS {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 1, index + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    for (width, colour) in [(3.0, theme::CHROME), (1.5, theme::TEXT)] {
        ui.painter().circle_stroke(rect.lerp_inside(mark), 4.0, (width, colour));
    }
    let pressed = response.interact_pointer_pos()?;
    Some(((pressed - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::ONE))
}

//! The key to an overlay's colours.

use egui::{Align2, Color32, Id, Mesh, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use landloom_engine::{Legend, LegendClass, Overlay, World};

use crate::session::{OutputKeys, output_keys};
use crate::widgets::{self, theme};

/// An overlay's legend, kept between frames: that of biomes takes a pass over the whole world.
pub fn legend_of(ui: &Ui, overlay: Overlay, world: &World) -> Option<Legend> {
    type Kept = ((Overlay, OutputKeys), Option<Legend>);
    let (id, subject) = (Id::unique("legend"), (overlay, output_keys(world)));
    let kept = ui.data(|data| data.get_temp::<Kept>(id)).filter(|kept| kept.0 == subject);
    let kept = kept.unwrap_or_else(|| (subject, overlay.legend(world)));
    ui.data_mut(|data| data.insert_temp(id, kept.clone()));
    kept.1
}

/// Shows a title, and a list of the classes or a bar of the colours with the values under it.
pub fn legend(ui: &mut Ui, legend: &Legend, width: f32) {
    let title = match legend.unit {
        "" => legend.title.to_owned(),
        unit => format!("{} ({unit})", legend.title),
    };
    ui.label(RichText::new(title).small().color(theme::TEXT));
    if !legend.classes.is_empty() {
        return classes(ui, &legend.classes, width);
    }
    let (rect, _) = ui.allocate_exact_size(vec2(width, 27.0), Sense::hover());
    let bar = rect.with_max_y(rect.top() + 9.0);
    ui.painter().add(gradient(bar, &legend.colours));

    let mut taken_to = f32::MIN;
    for (place, label) in &legend.ticks {
        let x = bar.left() + bar.width() * place;
        let text = ui.painter().layout_no_wrap(label.clone(), theme::small(), theme::LABEL);
        let mut at = Align2::CENTER_TOP.anchor_size(pos2(x, bar.bottom() + 4.0), text.size());
        at = at.translate(vec2(
            (bar.left() - at.left()).max(0.0) - (at.right() - bar.right()).max(0.0),
            0.0,
        ));
        if at.left() > taken_to {
            ui.painter().vline(x, bar.bottom()..=bar.bottom() + 3.0, (1.0, theme::LABEL));
            ui.painter().galley(at.min, text, theme::LABEL);
            taken_to = at.right() + theme::GAP;
        }
    }
}

/// Runs down each column in turn.
fn classes(ui: &mut Ui, classes: &[LegendClass], width: f32) {
    const LINE: f32 = 16.0;
    let rows = classes.len().div_ceil(((width / 130.0) as usize).max(1));
    let cell = vec2(width / classes.len().div_ceil(rows) as f32, LINE);
    let (rect, whole) = ui.allocate_exact_size(vec2(width, rows as f32 * LINE), Sense::hover());
    for (index, class) in classes.iter().enumerate() {
        let corner = rect.min + cell * vec2((index / rows) as f32, (index % rows) as f32);
        let line = Rect::from_min_size(corner, cell);
        let [red, green, blue] = class.colour;
        let chip = Rect::from_center_size(line.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0));
        ui.painter().rect_filled(chip, 2.0, Color32::from_rgb(red, green, blue));
        let painter = ui.painter_at(line.with_max_x(line.right() - 2.0));
        let at = line.left_center() + vec2(15.0, 0.0);
        painter.text(at, Align2::LEFT_CENTER, &class.label, theme::small(), theme::LABEL);
        let text = format!("{}: {} of the world", class.label, widgets::percent(class.share));
        let response = ui.interact(line, whole.id.with(index), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
        response.on_hover_text(text);
    }
}

fn gradient(bar: Rect, colours: &[[u8; 3]]) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, &[red, green, blue]) in (0u32..).zip(colours) {
        let x = bar.left() + bar.width() * index as f32 / (colours.len().max(2) - 1) as f32;
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(pos2(x, y), Color32::from_rgb(red, green, blue));
        }
        if let Some(first) = (2 * index).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    mesh
}

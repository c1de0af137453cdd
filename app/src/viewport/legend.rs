//! The key to an overlay's colours.

use egui::{Align2, Color32, Mesh, Rect, RichText, Sense, Ui, pos2, vec2};
use landloom_engine::Legend;

use crate::widgets::theme;

/// Shows a title, a bar of the colours, and the values under it.
pub fn legend(ui: &mut Ui, legend: &Legend, width: f32) {
    let title = match legend.unit {
        "" => legend.title.to_owned(),
        unit => format!("{} ({unit})", legend.title),
    };
    ui.label(RichText::new(title).small().color(theme::TEXT));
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

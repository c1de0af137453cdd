//! A drill's core, with what it passes through written beside it.

use egui::{Align2, Color32, Mesh, Painter, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use glam::DVec2;
use landloom_engine::internal::chart::hollows;
use landloom_engine::internal::scramble;
use landloom_engine::recipe::row_label;
use landloom_engine::{Band, Column, Layer, World};

use crate::widgets::quantity::metres;
use crate::widgets::{self, from_linear, percent, theme};

/// A core's height, where there is room.
pub const HEIGHT: f32 = 340.0;
/// The share of the height above each band's bottom. Soil is thin, so the scale changes by band.
const BOTTOMS: [f32; 5] = [0.1, 0.22, 0.48, 0.8, 1.0];
/// The room for depths, and the core's width.
const GUTTER: f32 = 44.0;
const CORE: f32 = 34.0;
const LINE: f32 = 14.0;

/// One line of the log.
struct Entry {
    name: String,
    figure: String,
    span: Rangef,
    /// A find's colour. A plain layer has none.
    colour: Option<Color32>,
}

/// Shows the column under a place, if the world has one.
pub fn show(ui: &mut Ui, world: &World, place_m: DVec2, height: f32) {
    let Some(column) = world.column_at(place_m.x, place_m.y) else { return };
    let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let table = format!("Water at {}", metres(column.water_table_m));
    let table = ui.painter().text(
        head.right_center(),
        Align2::RIGHT_CENTER,
        table,
        theme::small(),
        theme::MUTED,
    );
    let [_, biome] = world.biome_at(place_m.x, place_m.y).map(|it| it.titles()).unwrap_or_default();
    widgets::fitted_text(
        ui,
        head.with_max_x(table.left() - theme::GAP),
        Align2::LEFT_CENTER,
        &biome,
        theme::TEXT,
    );

    let (rect, response) = ui.allocate_exact_size(vec2(head.width(), height), Sense::hover());
    let (painter, left) = (ui.painter_at(rect), rect.left() + GUTTER);
    let core = Rect::from_x_y_ranges(left..=left + CORE, rect.y_range().shrink(LINE / 2.0));
    let bottoms_m = Band::ALL.map(|band| {
        column.layers.iter().rfind(|layer| layer.band <= band).map_or(0.0, |layer| layer.bottom_m)
    });
    let y = |depth_m: f64| {
        let band = bottoms_m[..4].partition_point(|&bottom_m| bottom_m < depth_m);
        let (top_m, top) =
            band.checked_sub(1).map_or((0.0, 0.0), |it| (bottoms_m[it], BOTTOMS[it]));
        let within = ((depth_m - top_m) / (bottoms_m[band] - top_m).max(1e-9)).clamp(0.0, 1.0);
        core.top() + core.height() * (top + (BOTTOMS[band] - top) * within as f32)
    };
    for depth_m in [0.0].into_iter().chain(bottoms_m) {
        painter.hline(left - 4.0..=left, y(depth_m), (1.0, theme::MUTED));
        let at = pos2(left - 7.0, y(depth_m));
        painter.text(at, Align2::RIGHT_CENTER, metres(depth_m), theme::small(), theme::MUTED);
    }

    let span = |top_m: f64, bottom_m: f64| Rangef::new(y(top_m), y(bottom_m));
    let mut entries = layers(&painter, core, &column, span);
    entries.extend(finds(&painter, core, &column, span));
    for hollow in hollows(world, place_m, column.ground_m) {
        let [roof_m, floor_m] = hollow.depths_m;
        let (name, span) = (hollow.cave.name.clone(), span(roof_m, floor_m));
        painter.rect_filled(Rect::from_x_y_ranges(core.x_range(), span), 0.0, theme::CHROME);
        let figure = metres(floor_m - roof_m.max(0.0));
        entries.push(Entry { name, figure, span, colour: Some(theme::ACCENT) });
    }
    painter.add(roundness(core));
    entries.sort_by(|a, b| a.span.center().total_cmp(&b.span.center()));
    let words: Vec<_> = entries.iter().map(|it| format!("{} {}", it.name, it.figure)).collect();
    let words = format!("Core: {}", words.join(", "));
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &words));
    write_beside(&painter, rect.with_min_x(core.right() + 8.0), entries);
}

fn layers(
    painter: &Painter,
    core: Rect,
    column: &Column,
    span: impl Fn(f64, f64) -> Rangef,
) -> Vec<Entry> {
    for layer in &column.layers {
        texture(
            painter,
            Rect::from_x_y_ranges(core.x_range(), span(layer.top_m, layer.bottom_m)),
            layer,
        );
    }
    // A material that runs on into the next band is written once.
    let runs = column.layers.chunk_by(|a, b| a.material.name == b.material.name);
    let entry = |run: &[Layer]| {
        let (top_m, bottom_m) = (run[0].top_m, run[run.len() - 1].bottom_m);
        let (name, figure) = (row_label(&run[0].material.name), metres(bottom_m - top_m));
        Entry { name, figure, span: span(top_m, bottom_m), colour: None }
    };
    runs.map(entry).filter(|entry| entry.span.span() >= 2.0).collect()
}

/// Veins cross the core, and aquifers run down beside it.
fn finds(
    painter: &Painter,
    core: Rect,
    column: &Column,
    span: impl Fn(f64, f64) -> Rangef,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    let visible = |span: Rangef| span.expand((1.5 - span.span() / 2.0).max(0.0));
    for it in &column.aquifers {
        let (span, colour) =
            (span(it.depth_m, it.depth_m + it.thickness_m), from_linear(it.water.color));
        let rect = Rect::from_x_y_ranges(core.x_range(), visible(span));
        painter.rect_filled(rect, 0.0, colour.gamma_multiply(0.15 + 0.2 * it.saturation));
        painter.rect_filled(
            rect.with_min_x(core.right() + 2.0).with_max_x(core.right() + 6.0),
            2.0,
            colour,
        );
        let figure = format!("{} full", percent(it.saturation));
        entries.push(Entry { name: row_label(&it.water.name), figure, span, colour: Some(colour) });
    }
    for it in &column.veins {
        let (span, colour) = (span(it.top_m, it.bottom_m), from_linear(it.vein.resource.color));
        let rect = Rect::from_x_y_ranges(core.x_range().expand(2.0), visible(span));
        painter.rect(rect, 2.0, colour, (1.0, theme::CHROME), egui::StrokeKind::Outside);
        let figure = format!("{} · {}", metres(it.bottom_m - it.top_m), percent(it.grade));
        entries.push(Entry {
            name: row_label(&it.vein.resource.name),
            figure,
            span,
            colour: Some(colour),
        });
    }
    entries
}

/// Soil is gritty, soft rock is bedded, and hard rock is flecked.
fn texture(painter: &Painter, rect: Rect, layer: &Layer) {
    let (dark, light) = (Color32::from_black_alpha(46), Color32::from_white_alpha(30));
    painter.rect_filled(rect, 0.0, from_linear(layer.material.color));
    painter.hline(rect.x_range(), rect.top(), (1.0, Color32::from_black_alpha(70)));
    // Marks keep their places on the screen, so that they do not crawl as the cursor moves.
    for row in (rect.top() / 3.0).ceil() as u32..(rect.bottom() / 3.0) as u32 {
        let [a, b, c, d] = scramble(row).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let at =
            |share: f32| pos2(rect.left() + 2.0 + share * (CORE - 4.0), row as f32 * 3.0 + 1.0);
        if layer.band == Band::SoftRock {
            painter.line_segment(
                [at(a * 0.4), at(0.6 + b * 0.4)],
                (0.8, if c < 0.6 { dark } else { light }),
            );
        } else {
            painter.circle_filled(at(a), 0.6 + 0.7 * c, dark);
            painter.circle_filled(at(b), 0.6 + 0.7 * d, light);
        }
    }
}

/// Light and shade that make a rectangle a cylinder.
fn roundness(core: Rect) -> Mesh {
    let (shade, shine) = (Color32::from_black_alpha, Color32::from_white_alpha(22));
    let stops =
        [(0.0, shade(80)), (0.16, shade(0)), (0.32, shine), (0.58, shade(0)), (1.0, shade(120))];
    let mut mesh = Mesh::default();
    for (index, (share, colour)) in (0u32..).zip(stops) {
        [0.0, 1.0]
            .into_iter()
            .for_each(|y| mesh.colored_vertex(core.lerp_inside(vec2(share, y)), colour));
        if let Some(first) = (2 * index).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    mesh
}

/// Writes each entry as near its depth as the others allow. The thinnest layers give way first.
fn write_beside(painter: &Painter, room: Rect, mut entries: Vec<Entry>) {
    // Some room is left, so that names can stay near their layers.
    while entries.len() as f32 * LINE > 0.8 * room.height() {
        let worth = |it: &Entry| it.span.span() + it.colour.map_or(0.0, |_| room.height());
        let thinnest =
            (0..entries.len()).min_by(|&a, &b| worth(&entries[a]).total_cmp(&worth(&entries[b])));
        entries.remove(thinnest.unwrap_or(0));
    }
    let mut rows: Vec<_> = entries.iter().map(|entry| entry.span.center()).collect();
    let mut least = room.top() + LINE / 2.0;
    for row in &mut rows {
        (*row, least) = (row.max(least), row.max(least) + LINE);
    }
    let mut most = room.bottom() - LINE / 2.0;
    for row in rows.iter_mut().rev() {
        (*row, most) = (row.min(most), row.min(most) - LINE);
    }
    for (entry, y) in entries.iter().zip(rows) {
        let (from, to) = (pos2(room.left(), entry.span.center()), pos2(room.left() + 14.0, y));
        painter.line_segment([from, to], (1.0, entry.colour.unwrap_or(theme::FILL)));
        entry.colour.inspect(|&colour| _ = painter.circle(to, 3.5, colour, (1.0, theme::MUTED)));
        let [name, figure] = match entry.colour {
            Some(_) => [theme::TEXT, theme::LABEL],
            None => [theme::LABEL, theme::MUTED],
        };
        let figure = painter.text(
            pos2(room.right(), y),
            Align2::RIGHT_CENTER,
            &entry.figure,
            theme::small(),
            figure,
        );
        let clipped = painter.with_clip_rect(room.with_max_x(figure.left() - 4.0));
        clipped.text(to + vec2(8.0, 0.0), Align2::LEFT_CENTER, &entry.name, theme::small(), name);
    }
}

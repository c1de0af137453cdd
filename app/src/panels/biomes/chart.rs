//! The chart of heat and moisture: the macro biomes, the world's land, and borders to drag.

use egui::epaint::TextShape;
use egui::{
    Align2, Color32, CursorIcon, Label, Mesh, Painter, Pos2, Rect, Response, RichText, Role, Sense,
    Ui, Vec2, WidgetInfo, vec2,
};
use landloom_engine::internal::chart::HEAT_CELSIUS;
use landloom_engine::recipe::{Biomes, row_label};

use super::border::{Border, ranges};
use super::survey::{CELLS, Survey};
use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::{self, theme};

/// How near a border the pointer takes hold of it, in points.
const GRIP: f32 = 6.0;
/// The room for the scales, at the left and below.
const SCALES: Vec2 = vec2(26.0, 16.0);

#[derive(Default)]
pub struct Chart {
    held: Option<Border>,
}

/// Heat runs to the right, and moisture up.
#[derive(Clone, Copy)]
struct Plot(Rect);

impl Plot {
    fn screen(self, [heat, moisture]: [f32; 2]) -> Pos2 {
        self.0.lerp_inside(vec2(heat, 1.0 - moisture))
    }

    fn climate(self, at: Pos2) -> [f32; 2] {
        let share = (at - self.0.min) / self.0.size();
        [share.x, 1.0 - share.y]
    }

    fn area(self, [heat, moisture]: [[f32; 2]; 2]) -> Rect {
        Rect::from_two_pos(self.screen([heat[0], moisture[0]]), self.screen([heat[1], moisture[1]]))
    }

    fn line(self, border: &Border) -> Rect {
        let mut ranges = [border.span; 2];
        ranges[border.axis] = [border.at; 2];
        self.area(ranges)
    }
}

impl Chart {
    /// Returns the row of the macro biome that was clicked, if one was.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        survey: Option<&Survey>,
    ) -> Option<usize> {
        let width = ui.available_width();
        let (_, room) = ui.allocate_space(vec2(width, (width * 0.68).min(280.0).round()));
        let plot =
            Plot(room.with_min_x(room.left() + SCALES.x).with_max_y(room.bottom() - SCALES.y));
        let canvas = ui.interact(plot.0, ui.make_persistent_id("chart"), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Heat and moisture chart"));
        let lit = self.take_input(ui, &canvas, plot, workspace);

        let (biomes, painter) = (&workspace.session.recipe().biomes, ui.painter());
        paint_biomes(painter, plot, biomes);
        if let Some(survey) = survey {
            painter.add(land(plot, survey));
        }
        paint_names(painter, plot, biomes);
        for border in Border::all(biomes) {
            paint_border(painter, plot, &border, theme::CHROME);
        }
        if let Some(border) = &lit {
            paint_border(painter, plot, border, theme::ACCENT);
        }
        paint_scales(painter, plot);

        let pointed = canvas.hover_pos().map(|at| plot.climate(at));
        let row = pointed.and_then(|[heat, moisture]| biomes.macro_at(heat, moisture));
        let line = match (&lit, pointed) {
            (Some(border), _) => {
                format!("{}  ·  {}", name(border, biomes), measure(border.axis, border.at))
            }
            (None, Some([heat, moisture])) => {
                let name = row.map_or("No biome".into(), |row| row_label(biomes.macros.name(row)));
                format!("{name}  ·  {}  ·  {}", measure(0, heat), measure(1, moisture))
            }
            (None, None) => "The dots are this world's land. Drag a border.".into(),
        };
        let colour = if lit.is_some() || pointed.is_some() { theme::TEXT } else { theme::MUTED };
        ui.add(Label::new(RichText::new(line).small().color(colour)).truncate());
        row.filter(|_| canvas.clicked() && lit.is_none())
    }

    /// Returns the border that is held or pointed at.
    fn take_input(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        plot: Plot,
        workspace: &mut Workspace,
    ) -> Option<Border> {
        let recipe = workspace.session.recipe();
        let nearest = |at: Pos2| {
            let borders = Border::all(&recipe.biomes).into_iter();
            let gaps = borders.map(|border| (plot.line(&border).distance_to_pos(at), border));
            gaps.filter(|it| it.0 < GRIP).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
        };
        if canvas.drag_started() {
            self.held = ui.input(|input| input.pointer.press_origin()).and_then(nearest);
        } else if !canvas.dragged() {
            self.held = None;
        }
        let hovered = canvas.hover_pos().and_then(nearest);
        if let (Some(border), Some(at)) = (&mut self.held, canvas.interact_pointer_pos()) {
            let mut moved = recipe.clone();
            border.move_to(plot.climate(at)[border.axis], &mut moved.biomes);
            if moved != *recipe {
                let step = format!("Move the border {}", name(border, &moved.biomes));
                workspace.drag(Command::replace(step, moved));
            }
        }
        let lit = self.held.clone().or(hovered)?;
        ui.ctx()
            .set_cursor_icon([CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][lit.axis]);
        Some(lit)
    }
}

fn name(border: &Border, biomes: &Biomes) -> String {
    let sides = border.sides().filter(|&row| row < biomes.macros.len());
    Vec::from_iter(sides.map(|row| row_label(biomes.macros.name(row)))).join(" | ")
}

fn measure(axis: usize, value: f32) -> String {
    let [coldest, hottest] = HEAT_CELSIUS;
    match axis {
        0 => format!(
            "heat {value:.2} ({} °C)",
            (coldest + (hottest - coldest) * value).round() + 0.0
        ),
        _ => format!("moisture {value:.2}"),
    }
}

fn paint_biomes(painter: &Painter, plot: Plot, biomes: &Biomes) {
    painter.rect_filled(plot.0, 0.0, theme::CHROME);
    // Where rows overlap, the first has the place.
    for (_, row) in biomes.macros.iter().rev().filter(|(_, row)| row.priority == 0) {
        let colour = theme::PANEL.lerp_to_gamma(widgets::from_linear(row.color), 0.5);
        painter.rect_filled(plot.area(ranges(row)), 0.0, colour);
    }
}

/// Each name goes in a corner of its biome: on one line, on several or on its side, as fits.
fn paint_names(painter: &Painter, plot: Plot, biomes: &Biomes) {
    for (name, row) in biomes.macros.iter().filter(|(_, row)| row.priority == 0) {
        let room = plot.area(ranges(row)).shrink2(vec2(2.0, 3.0)).translate(vec2(1.0, 0.0));
        let label = row_label(name);
        let [line, lines] = [label.clone(), label.replace(' ', "\n")]
            .map(|text| painter.layout_no_wrap(text, theme::small(), theme::TEXT));
        let fits = |size: Vec2| size.x <= room.width() + 1.0 && size.y <= room.height() + 2.0;
        let (at, text, angle) = match (line, lines) {
            (line, _) if fits(line.size()) => (room.min, line, 0.0),
            (_, lines) if fits(lines.size()) => (room.min, lines, 0.0),
            (line, _) if fits(line.size().yx()) => {
                (room.min + vec2(0.0, line.size().x), line, -std::f32::consts::FRAC_PI_2)
            }
            _ => continue,
        };
        for (down, colour) in [(1.0, theme::CHROME), (0.0, theme::TEXT)] {
            let shape = TextShape::new(at + vec2(0.0, down), text.clone(), colour);
            painter.add(shape.with_override_text_color(colour).with_angle(angle));
        }
    }
}

/// A dot for each cell that has land, larger and brighter the more it has.
fn land(plot: Plot, survey: &Survey) -> Mesh {
    let most = survey.land.cells().iter().copied().max().unwrap_or(0) as f32;
    let (mut mesh, cells) = (Mesh::default(), Vec2::from(CELLS.map(|it| it as f32)));
    for (index, &count) in survey.land.cells().iter().enumerate().filter(|it| *it.1 > 0) {
        let cell = vec2((index % CELLS[0]) as f32 + 0.5, (index / CELLS[0]) as f32 + 0.5) / cells;
        let weight = (count as f32 / most).powf(0.4);
        let size = plot.0.size() / cells * (0.55 + 0.45 * weight);
        let dot = Rect::from_center_size(plot.screen(cell.into()), size);
        mesh.add_colored_rect(dot, theme::TEXT.gamma_multiply(0.25 + 0.75 * weight));
    }
    mesh
}

fn paint_border(painter: &Painter, plot: Plot, border: &Border, colour: Color32) {
    let line = plot.line(border);
    painter.line_segment([line.min, line.max], (1.5, colour));
    let size = [vec2(5.0, 14.0), vec2(14.0, 5.0)][border.axis];
    let grip = if colour == theme::CHROME { theme::LABEL } else { colour };
    let stroke = (1.0, theme::CHROME);
    painter.rect(
        Rect::from_center_size(line.center(), size),
        2.0,
        grip,
        stroke,
        egui::StrokeKind::Outside,
    );
}

fn paint_scales(painter: &Painter, plot: Plot) {
    let text =
        |at: Pos2, anchor, text: &str| painter.text(at, anchor, text, theme::small(), theme::MUTED);
    let [coldest, hottest] = HEAT_CELSIUS;
    for (heat, anchor) in [
        (0.0, Align2::LEFT_TOP),
        (1.0 / 3.0, Align2::CENTER_TOP),
        (2.0 / 3.0, Align2::CENTER_TOP),
        (1.0, Align2::RIGHT_TOP),
    ] {
        let celsius = (coldest + (hottest - coldest) * heat).round() + 0.0;
        text(plot.screen([heat, 0.0]) + vec2(0.0, 2.0), anchor, &format!("{celsius} °C"));
    }
    text(plot.0.left_top() - vec2(4.0, 0.0), Align2::RIGHT_TOP, "Wet");
    text(plot.0.left_bottom() - vec2(4.0, 0.0), Align2::RIGHT_BOTTOM, "Dry");
}

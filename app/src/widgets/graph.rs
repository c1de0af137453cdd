//! The frame and axes of a plot.

use egui::{
    Align, Align2, Layout, Painter, Pos2, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo,
    pos2, vec2,
};
use landloom_engine::internal::chart::round_step;

use super::theme;

const AXIS_HEIGHT: f32 = 16.0;

/// A place to plot in. Neither of its ranges is empty.
pub struct Graph {
    pub response: Response,
    pub painter: Painter,
    pub plot: Rect,
    across: [f64; 2],
    up: [f64; 2],
}

impl Graph {
    pub fn new(ui: &mut Ui, name: &str, height: f32, across: [f64; 2], up: [f64; 2]) -> Self {
        Self::allocate(ui, name, [height, AXIS_HEIGHT], across, up)
    }

    /// A graph with no room under it for [`Graph::label_across`].
    pub fn without_axis(
        ui: &mut Ui,
        name: &str,
        height: f32,
        across: [f64; 2],
        up: [f64; 2],
    ) -> Self {
        Self::allocate(ui, name, [height, 0.0], across, up)
    }

    fn allocate(
        ui: &mut Ui,
        name: &str,
        [height, below]: [f32; 2],
        across: [f64; 2],
        up: [f64; 2],
    ) -> Self {
        let size = vec2(ui.available_width(), height + below);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let (painter, plot) = (ui.painter_at(rect), rect.with_max_y(rect.top() + height));
        painter.rect_filled(plot, 0.0, theme::CHROME);
        Self { response, painter, plot, across, up }
    }

    pub fn screen_from_values(&self, across: f64, up: f64) -> Pos2 {
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)) as f32;
        self.plot.lerp_inside(vec2(share(across, self.across), 1.0 - share(up, self.up)))
    }

    /// The value across that the pointer is over.
    pub fn pointed(&self) -> Option<f64> {
        let share = (self.response.hover_pos()?.x - self.plot.left()) / self.plot.width();
        Some(self.across[0] + f64::from(share.clamp(0.0, 1.0)) * (self.across[1] - self.across[0]))
    }

    /// Writes what the pointer is over, in the plot's corner.
    pub fn read_out(&self, text: String) {
        let at = self.plot.right_top() + vec2(-4.0, 2.0);
        self.painter.text(at, Align2::RIGHT_TOP, text, theme::small(), theme::TEXT);
    }

    /// Writes round values under the plot.
    pub fn label_across(&self, write: impl Fn(f64) -> String) {
        for value in ticks(self.across, self.plot.width() / 52.0) {
            let (x, y) = (self.screen_from_values(value, 0.0).x, self.plot.bottom());
            self.painter.vline(x, y..=y + 3.0, (1.0, theme::MUTED));
            let text = self.painter.layout_no_wrap(write(value), theme::small(), theme::MUTED);
            let left = (x - text.size().x / 2.0)
                .min(self.plot.right() - text.size().x)
                .max(self.plot.left());
            self.painter.galley(pos2(left, y + 3.0), text, theme::MUTED);
        }
    }

    /// Rules the plot at round values, and writes each at the left.
    pub fn label_up(&self, write: impl Fn(f64) -> String) {
        for value in ticks(self.up, self.plot.height() / 22.0) {
            let y = self.screen_from_values(0.0, value).y;
            self.painter.hline(self.plot.x_range(), y, (1.0, theme::TEXT.gamma_multiply(0.08)));
            if y > self.plot.top() + 13.0 {
                let at = pos2(self.plot.left() + 3.0, y);
                self.painter.text(
                    at,
                    Align2::LEFT_BOTTOM,
                    write(value),
                    theme::small(),
                    theme::LABEL,
                );
            }
        }
    }
}

fn ticks([low, high]: [f64; 2], most: f32) -> impl Iterator<Item = f64> {
    let step = round_step((high - low) / f64::from(most.max(1.0)));
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(move |index| index as f64 * step)
}

/// Named figures, in two columns.
pub fn figures(ui: &mut Ui, figures: &[(&str, String)]) {
    let gap = 3.0 * theme::GAP;
    let width = ((ui.available_width() - gap) / 2.0).floor();
    for pair in figures.chunks(2) {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
        for (left, (name, value)) in [row.left(), row.right() - width].into_iter().zip(pair) {
            let cell = Rect::from_min_size(pos2(left, row.top()), vec2(width, row.height()));
            ui.painter().text(
                cell.left_center(),
                Align2::LEFT_CENTER,
                name,
                theme::small(),
                theme::MUTED,
            );
            let builder =
                egui::UiBuilder::new().max_rect(cell).layout(Layout::right_to_left(Align::Center));
            let label = ui.new_child(builder).label(RichText::new(value).color(theme::TEXT));
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {value}")));
        }
    }
}

//! The map's picture, drawn on a thread of its own for just the part that is in view.

use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2,
};
use glam::DVec2;
use landloom_engine::internal::chart::Sheet;
use landloom_engine::{Legend, Overlay, World};

use super::lens::Placed;
use crate::platform::Worker;
use crate::session::{OutputKeys, output_keys};
use crate::widgets::{self, quantity};

/// A larger map is drawn at this size and stretched, so that it still follows a drag.
const MOST_PIXELS_A_SIDE: f32 = 1600.0;

struct Drawn {
    sheet: Sheet,
    texture: TextureHandle,
    legend: Option<Legend>,
    contour_m: Option<f64>,
}

#[derive(Default)]
pub struct Picture {
    worker: Option<Worker<(World, Sheet), Drawn>>,
    asked: Option<(OutputKeys, Sheet)>,
    drawn: Option<Drawn>,
}

impl Picture {
    /// Paints the newest picture where it belongs, and asks for another if it is out of date.
    pub fn show(
        &mut self,
        painter: &Painter,
        placed: Placed,
        world: &World,
        overlay: Overlay,
        contours: bool,
    ) {
        let scale = painter.pixels_per_point();
        let on_screen = |corners_m: [DVec2; 2]| {
            let [min, max] = corners_m.map(|at_m| placed.screen_from_world(at_m));
            Rect { min, max }.round_to_pixels(scale)
        };
        let bounds_m = [placed.rect.min, placed.rect.max].map(|at| placed.on_world(at));
        let points = on_screen(bounds_m).size();
        let line_px = scale.min(MOST_PIXELS_A_SIDE / points.max_elem());
        let size = [points.x, points.y].map(|side| ((side * line_px).round() as usize).max(1));
        let sheet = Sheet { bounds_m, size, line_px, overlay, contours };

        let worker = self.worker.get_or_insert_with(|| start(painter.ctx()));
        let keys = output_keys(world);
        if self.asked.replace((keys, sheet)) != Some((keys, sheet)) {
            worker.ask((world.clone(), sheet));
        }
        self.drawn = worker.take().or(self.drawn.take());
        if let Some(drawn) = &self.drawn {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(
                drawn.texture.id(),
                on_screen(drawn.sheet.bounds_m),
                whole,
                Color32::WHITE,
            );
        }
    }

    /// Explains the colours and contours of the picture on show.
    pub fn show_key(&self, ui: &mut Ui, is_building: bool) {
        let Some(drawn) = &self.drawn else { return };
        let top_right = ui.cursor().right_top();
        match &drawn.legend {
            Some(legend) => crate::viewport::legend(ui, legend, ui.available_width()),
            None => {
                let when = if is_building { "yet" } else { "for this world" };
                widgets::hint(
                    ui,
                    &format!("\n{} is not known {when}.", drawn.sheet.overlay.label()),
                );
            }
        }
        if let Some(contour_m) = drawn.contour_m {
            let text = format!("Contours every {}", quantity::distance(contour_m));
            let room = Rect::from_min_max(
                pos2(ui.cursor().left(), top_right.y),
                top_right + egui::vec2(0.0, 14.0),
            );
            let mut corner = ui.new_child(
                egui::UiBuilder::new()
                    .max_rect(room)
                    .layout(egui::Layout::right_to_left(egui::Align::Min)),
            );
            widgets::hint(&mut corner, &text);
        }
    }
}

fn start(ctx: &Context) -> Worker<(World, Sheet), Drawn> {
    let (ctx, waker) = (ctx.clone(), ctx.clone());
    let draw = move |(world, sheet): (World, Sheet)| {
        let chart = sheet.draw(&world);
        let image = ColorImage::from_rgb(sheet.size, chart.pixels.cells().as_flattened());
        let texture = ctx.load_texture("map", image, TextureOptions::LINEAR);
        Drawn { sheet, texture, legend: chart.legend, contour_m: chart.contour_m }
    };
    Worker::start(draw, move || waker.request_repaint())
}

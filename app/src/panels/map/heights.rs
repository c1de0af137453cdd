//! The histogram of the ground's heights.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Rect, Ui};
use landloom_engine::internal::chart::Histogram;
use landloom_engine::{Ground, Key, World};

use crate::platform::Worker;
use crate::widgets::quantity::{metres, tidy};
use crate::widgets::{self, Fold, theme};
use crate::widgets::{Graph, figures};

#[derive(Default)]
pub struct Heights {
    worker: Option<Worker<Arc<Ground>, Histogram>>,
    asked: Option<Key>,
    histogram: Option<Histogram>,
}

impl Heights {
    pub fn show(&mut self, ui: &mut Ui, world: &World) {
        if !widgets::fold(ui, "Heights", "Map › Heights", Fold::OpenGroup, false).1 {
            return;
        }
        let worker = self.worker.get_or_insert_with(|| {
            let ctx = ui.ctx().clone();
            Worker::start(
                |ground: Arc<Ground>| Histogram::of(&ground),
                move || ctx.request_repaint(),
            )
        });
        if self.asked.replace(world.ground.key) != Some(world.ground.key) {
            worker.ask(Arc::clone(&world.ground));
        }
        self.histogram = worker.take().or(self.histogram.take());
        let Some(histogram) = &self.histogram else { return };
        bars(ui, histogram, world.ground.sea_level_m.map_or(f64::MIN, f64::from));
        let [lowest_m, highest_m] = histogram.extremes_m;
        figures(
            ui,
            &[
                ("Lowest", metres(lowest_m)),
                ("Highest", metres(highest_m)),
                ("Mean", metres(histogram.mean_m)),
                ("Median", metres(histogram.median_m)),
            ],
        );
    }
}

fn bars(ui: &mut Ui, histogram: &Histogram, sea_level_m: f64) {
    let Histogram { start_m, bar_m, shares, .. } = histogram;
    let edge_m = |index: usize| start_m + index as f64 * bar_m;
    let is_dry = |index: usize| edge_m(index) + bar_m / 2.0 >= sea_level_m;
    let tallest = |dry: bool| {
        (0..shares.len())
            .filter(|&index| is_dry(index) == dry)
            .map(|index| shares[index])
            .fold(0.0, f64::max)
    };
    // A level sea bed would dwarf the land, so its bars may run off the top.
    let top = if tallest(true) > 0.0 { tallest(true) } else { tallest(false) };
    let graph = Graph::new(
        ui,
        "Histogram of heights",
        72.0,
        [*start_m, edge_m(shares.len())],
        [0.0, top * 1.3],
    );
    graph.label_across(metres);

    let pointed =
        graph.pointed().map(|at_m| (((at_m - start_m) / bar_m) as usize).min(shares.len() - 1));
    let scale = ui.pixels_per_point();
    for (index, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        let (min, max) = (
            graph.screen_from_values(edge_m(index), share),
            graph.screen_from_values(edge_m(index + 1), 0.0),
        );
        let mut bar = Rect { min, max }.round_to_pixels(scale);
        bar.min.y = bar.min.y.min(bar.max.y - 1.0).max(graph.plot.top());
        bar.max.x = (bar.max.x - 1.0 / scale).max(bar.min.x + 1.0 / scale);
        let colour = match (pointed == Some(index), is_dry(index)) {
            (true, _) => theme::ACCENT,
            (false, true) => theme::MUTED,
            (false, false) => theme::WATER,
        };
        graph.painter.rect_filled(bar, 0.0, colour);
    }
    if let Some(index) = pointed {
        let percent = |share: f64| tidy(100.0 * share, 1);
        let text = format!(
            "{} to {} m: {}%  ·  {}% is lower",
            tidy(edge_m(index), 2),
            tidy(edge_m(index + 1), 2),
            percent(shares[index]),
            percent(shares[..index].iter().sum()),
        );
        graph.read_out(text);
    }
}

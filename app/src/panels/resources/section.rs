//! The cross-section along the line that was drawn, on a card over the viewport.

use egui::{
    Align, Align2, Area, Context, Id, Layout, Order, Rect, RichText, Role, Sense, Ui, WidgetInfo,
    vec2,
};
use glam::DVec3;
use landloom_engine::internal::chart::Cut;
use landloom_engine::{Overlay, World};
use lucide_icons::Icon;

use super::section_picture::{Drawn, tag};
use crate::editor::Workspace;
use crate::platform::Worker;
use crate::session::{OutputKeys, output_keys};
use crate::tools::slice::Slice;
use crate::widgets::quantity::distance;
use crate::widgets::{self, theme};

/// The depths to choose from. The last is beyond any floor.
const DEPTHS_M: [(&str, f64); 3] = [("Soil", 12.0), ("Shallow", 80.0), ("All", f64::MAX)];
/// The room left of the picture and under it, for the scales.
const SCALES: egui::Vec2 = vec2(46.0, 17.0);
const MOST_PIXELS: f32 = 1800.0;

pub struct SectionCard {
    depth_m: f64,
    /// Whether it lies at the foot of the viewport, rather than over the sky.
    is_low: bool,
    worker: Option<Worker<(World, Cut), Option<Drawn>>>,
    asked: Option<(OutputKeys, Cut)>,
    drawn: Option<Drawn>,
}

impl Default for SectionCard {
    fn default() -> Self {
        Self { depth_m: f64::MAX, is_low: false, worker: None, asked: None, drawn: None }
    }
}

impl SectionCard {
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace) {
        let world = workspace.session.world().cloned();
        let is_armed = workspace.tools.is_armed::<Slice>();
        let slice = workspace.tools.get::<Slice>();
        if !is_armed {
            slice.let_go();
        }
        let (Some(ends_m), Some(world)) = (slice.line_m(), world) else {
            return (self.asked, self.drawn, self.is_low) = (None, None, false);
        };
        // The toolbar lies over it, and the tool's hint and an overlay's legend under it.
        let mut room = workspace.viewport.rect().shrink(10.0);
        room.min.y += 36.0;
        room.max.y -= if workspace.viewport.overlay == Overlay::None { 34.0 } else { 102.0 };
        let size = vec2(room.width() - 20.0, (room.height() * 0.4).clamp(90.0, 380.0));
        if size.x < 200.0 || room.height() < 130.0 {
            return;
        }
        let on_screen = ends_m.map(|at_m| {
            workspace.viewport.project(DVec3::new(at_m.x, world.height_at(at_m.x, at_m.y), at_m.y))
        });
        let covered = |is_low| {
            let card = side(is_low).align_size_within_rect(size + vec2(20.0, 40.0), room);
            on_screen.iter().flatten().filter(|at| card.contains(**at)).count()
        };
        // It moves off the line, but never during a drag or from under the cursor.
        if !ctx.input(|input| input.pointer.any_down()) && slice.pointed.is_none() {
            self.is_low ^= covered(!self.is_low) < covered(self.is_low);
        }
        // While an end is held, the ground behind the card can still be pointed at.
        let area =
            Area::new(Id::unique("section")).order(Order::Middle).interactable(!slice.is_held());
        let corner = side(self.is_low);
        let area = area.fade_in(false).pivot(corner).fixed_pos(corner.pos_in_rect(&room));
        area.show(ctx, |ui| {
            theme::glass().fill(theme::PANEL).show(ui, |ui| {
                ui.set_width(size.x);
                if ui.horizontal(|ui| self.title(ui, ends_m[0].distance(ends_m[1]))).inner {
                    *slice = Slice::default();
                }
                let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                let plot = Rect::from_min_max(
                    rect.min + vec2(SCALES.x, 0.0),
                    rect.max - vec2(0.0, SCALES.y),
                );
                let line_px = ctx.pixels_per_point().min(MOST_PIXELS / plot.width());
                let size =
                    [plot.width(), plot.height()].map(|side| (side * line_px).round() as usize);
                if let Some(resources) = &world.resources {
                    let depth_m = self.depth_m.min(resources.floor_m());
                    self.ask(ctx, &world, Cut { ends_m, depth_m, size, line_px });
                }
                self.drawn =
                    self.worker.as_mut().and_then(Worker::take).flatten().or(self.drawn.take());
                let Some(drawn) = &self.drawn else { return };
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, drawn.in_words()));
                drawn.paint(&ui.painter_at(rect), plot);
                let at = response.hover_pos().filter(|at| plot.contains(*at));
                let shares = at.map(|at| (at - plot.min) / plot.size());
                slice.pointed = shares.map(|shares| shares.x.into());
                if let Some((at, shares)) = at.zip(shares) {
                    ui.painter().vline(
                        at.x,
                        plot.y_range(),
                        (1.0, theme::TEXT.gamma_multiply(0.5)),
                    );
                    if let Some(text) = drawn.describe(&world, shares) {
                        tag(&ui.painter_at(plot), plot, at - vec2(0.0, 16.0), text, theme::TEXT);
                    }
                }
            });
        });
    }

    /// Returns whether it is to be closed.
    fn title(&mut self, ui: &mut Ui, length_m: f64) -> bool {
        ui.label(RichText::new("Cross-section").color(theme::TEXT));
        let note = self.drawn.as_ref().map(Drawn::note).unwrap_or_default();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = widgets::icon_button(ui, Icon::X, "Close the cross-section").clicked();
            for (label, depth_m) in DEPTHS_M.into_iter().rev() {
                ui.selectable_value(&mut self.depth_m, depth_m, label);
            }
            let text = format!("A to B, {}{note}", distance(length_m));
            widgets::fitted_text(
                ui,
                ui.available_rect_before_wrap(),
                Align2::LEFT_CENTER,
                &text,
                theme::MUTED,
            );
            close
        })
        .inner
    }

    fn ask(&mut self, ctx: &Context, world: &World, cut: Cut) {
        let worker = self.worker.get_or_insert_with(|| {
            let (ctx, waker) = (ctx.clone(), ctx.clone());
            let draw = move |(world, cut): (World, Cut)| Drawn::new(&ctx, &world, cut);
            Worker::start(draw, move || waker.request_repaint())
        });
        let wanted = (output_keys(world), cut);
        if self.asked.replace(wanted) != Some(wanted) {
            worker.ask((world.clone(), cut));
        }
    }
}

fn side(is_low: bool) -> Align2 {
    if is_low { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP }
}

//! The cross-section along the line that was drawn, on a card over the foot of the viewport.

use egui::{
    Align, Align2, Area, Color32, ColorImage, Context, Id, Layout, Order, Painter, Rect, RichText,
    Role, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use landloom_engine::internal::chart::{Caption, Cut, hollows, round_step};
use landloom_engine::recipe::row_label;
use landloom_engine::{Overlay, World};
use lucide_icons::Icon;

use crate::editor::Workspace;
use crate::platform::Worker;
use crate::session::{OutputKeys, output_keys};
use crate::tools::slice::Slice;
use crate::widgets::quantity::{distance, metres};
use crate::widgets::{self, percent, theme};

/// The depths to choose from. The last is beyond any floor.
const DEPTHS_M: [(&str, f64); 3] = [("Soil", 12.0), ("Shallow", 80.0), ("All", f64::MAX)];
/// The room left of the picture and under it, for the scales.
const SCALES: egui::Vec2 = vec2(46.0, 17.0);
const MOST_PIXELS: f32 = 1800.0;

pub struct SectionCard {
    depth_m: f64,
    worker: Option<Worker<(World, Cut), Option<Drawn>>>,
    asked: Option<(OutputKeys, Cut)>,
    drawn: Option<Drawn>,
}

struct Drawn {
    cut: Cut,
    texture: TextureHandle,
    is_levelled: bool,
    heights_m: [f64; 2],
    captions: Vec<Caption>,
}

impl Default for SectionCard {
    fn default() -> Self {
        Self { depth_m: f64::MAX, worker: None, asked: None, drawn: None }
    }
}

impl SectionCard {
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace) {
        let world = workspace.session.world().cloned();
        // The tool's hint and an overlay's legend lie under it.
        let below = if workspace.viewport.overlay == Overlay::None { 34.0 } else { 76.0 };
        let mut room = workspace.viewport.rect().shrink(10.0);
        room.max.y -= below;
        let is_armed = workspace.tools.is_armed::<Slice>();
        let slice = workspace.tools.get::<Slice>();
        if !is_armed {
            slice.let_go();
        }
        let (Some(ends_m), Some(world)) = (slice.line_m(), world) else {
            return (self.asked, self.drawn) = (None, None);
        };
        let size = vec2(room.width() - 20.0, (room.height() * 0.42).clamp(90.0, 380.0));
        if size.x < 200.0 || room.height() < 150.0 {
            return;
        }
        // While an end is held, the ground behind the card can still be pointed at.
        let area =
            Area::new(Id::unique("section")).order(Order::Middle).interactable(!slice.is_held());
        let area = area.fade_in(false).pivot(Align2::LEFT_BOTTOM).fixed_pos(room.left_bottom());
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
                let names: Vec<_> = drawn.captions.iter().map(|it| row_label(&it.name)).collect();
                let words = format!("Section through {}", names.join(", "));
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &words));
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
            let draw = move |(world, cut): (World, Cut)| {
                let it = cut.draw(&world)?;
                let size = [it.pixels.width(), it.pixels.height()];
                let image = ColorImage::from_rgb(size, it.pixels.cells().as_flattened());
                let texture = ctx.load_texture("section", image, TextureOptions::LINEAR);
                let (is_levelled, heights_m, captions) =
                    (it.is_levelled, it.heights_m, it.captions);
                Some(Drawn { cut, texture, is_levelled, heights_m, captions })
            };
            Worker::start(draw, move || waker.request_repaint())
        });
        let wanted = (output_keys(world), cut);
        if self.asked.replace(wanted) != Some(wanted) {
            worker.ask((world.clone(), cut));
        }
    }
}

impl Drawn {
    fn length_m(&self) -> f64 {
        self.cut.ends_m[0].distance(self.cut.ends_m[1])
    }

    fn note(&self) -> String {
        let [width, height] = self.cut.size.map(|side| side as f64);
        let stretch = self.length_m() / width * height / (self.heights_m[1] - self.heights_m[0]);
        let levelled = if self.is_levelled { ", ground drawn level" } else { "" };
        format!(", heights × {stretch:.1}{levelled}")
    }

    fn paint(&self, painter: &Painter, plot: Rect) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(self.texture.id(), plot, whole, Color32::WHITE);
        let [low_m, high_m] = self.heights_m;
        let step_m = round_step((high_m - low_m) * 30.0 / f64::from(plot.height()));
        for step in (low_m / step_m).ceil() as i64..=(high_m / step_m).floor() as i64 {
            let height_m = step as f64 * step_m;
            let y = plot.bottom() - plot.height() * ((height_m - low_m) / (high_m - low_m)) as f32;
            if y > plot.top() + 6.0 {
                painter.hline(plot.left() - 3.0..=plot.left(), y, (1.0, theme::MUTED));
                let at = pos2(plot.left() - 6.0, y);
                painter.text(
                    at,
                    Align2::RIGHT_CENTER,
                    metres(height_m),
                    theme::small(),
                    theme::MUTED,
                );
            }
        }
        let step_m = round_step(self.length_m() * 70.0 / f64::from(plot.width()));
        let along = |step: u32| (f64::from(step) * step_m / self.length_m()) as f32 * plot.width();
        let steps = (1..).take_while(|&step| along(step) < plot.width() - 36.0);
        let marks =
            steps.map(|step| (along(step), distance(f64::from(step) * step_m), theme::MUTED));
        let ends = [(4.0, "A"), (plot.width() - 4.0, "B")]
            .map(|(x, it)| (x, it.to_owned(), theme::ACCENT));
        for (x, text, colour) in marks.chain(ends) {
            let at = plot.left_bottom() + vec2(x, 3.0);
            painter.text(at, Align2::CENTER_TOP, text, theme::small(), colour);
        }
        self.write_captions(painter, plot);
    }

    fn write_captions(&self, painter: &Painter, plot: Rect) {
        let mut taken: Vec<Rect> = Vec::new();
        for caption in &self.captions {
            let (text, thickness) =
                (row_label(&caption.name), caption.thickness_px / self.cut.line_px);
            let size = painter.layout_no_wrap(text.clone(), theme::small(), theme::TEXT).size();
            // A vein's name stands beside it, so as not to hide it.
            let lift = if caption.is_spread { 0.0 } else { thickness.min(30.0) / 2.0 + 10.0 };
            let at = plot.lerp_inside(vec2(caption.at.x, caption.at.y)) - vec2(0.0, lift);
            let rect = Rect::from_center_size(at, size + vec2(14.0, 4.0));
            let is_wide_enough = thickness >= if caption.is_spread { 11.0 } else { 1.0 };
            if is_wide_enough
                && plot.contains_rect(rect)
                && !taken.iter().any(|it| it.intersects(rect))
            {
                taken.push(rect);
                if caption.is_spread {
                    let halo = Color32::from_black_alpha(70);
                    painter.rect_filled(rect.shrink2(vec2(3.0, 2.0)), theme::RADIUS, halo);
                    painter.text(at, Align2::CENTER_CENTER, text, theme::small(), theme::TEXT);
                } else {
                    painter.vline(at.x, at.y..=at.y + lift, (1.0, theme::GLASS));
                    tag(painter, plot, at, text, theme::ACCENT);
                }
            }
        }
    }

    /// What lies at a place of the picture, given as shares of its size.
    fn describe(&self, world: &World, shares: egui::Vec2) -> Option<String> {
        let ([from_m, to_m], [low_m, high_m]) = (self.cut.ends_m, self.heights_m);
        let place_m = from_m.lerp(to_m, shares.x.into());
        let column = world.column_at(place_m.x, place_m.y)?;
        let ground_m = if self.is_levelled { 0.0 } else { column.ground_m };
        let depth_m = ground_m - (high_m + (low_m - high_m) * f64::from(shares.y));
        let holds = |top_m: f64, bottom_m: f64| (top_m..bottom_m).contains(&depth_m);
        let caves = hollows(world, place_m, column.ground_m);
        let caves = caves.iter().filter(|it| holds(it.depths_m[0], it.depths_m[1]));
        let point_m = glam::DVec3::new(place_m.x, column.ground_m - depth_m, place_m.y);
        let veins = column.veins.iter().filter(|it| holds(it.top_m, it.bottom_m)).map(|it| {
            format!("{} {}", row_label(&it.vein.resource.name), percent(it.vein.grade_at(point_m)))
        });
        let waters =
            column.aquifers.iter().filter(|it| holds(it.depth_m, it.depth_m + it.thickness_m));
        let words = (caves.map(|it| it.cave.name.clone()).chain(veins))
            .chain([row_label(&column.layer_at(depth_m)?.material.name)])
            .chain(waters.map(|it| row_label(&it.water.name)))
            .chain([format!("{} down", metres(depth_m))]);
        Some(words.collect::<Vec<_>>().join("  ·  "))
    }
}

/// A few words on glass, centred on a point but kept inside `room`.
fn tag(painter: &Painter, room: Rect, at: egui::Pos2, text: String, colour: Color32) {
    let text = painter.layout_no_wrap(text, theme::small(), colour);
    let size = text.size() + vec2(8.0, 2.0);
    let rect = Rect::from_min_size((at - size / 2.0).min(room.max - size).max(room.min), size);
    painter.rect_filled(rect, theme::RADIUS, theme::GLASS);
    painter.galley(rect.min + vec2(4.0, 1.0), text, colour);
}

//! A drawn cross-section, with its scales and its names.

use egui::{
    Align2, Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2,
};
use glam::DVec3;
use landloom_engine::World;
use landloom_engine::internal::chart::{Caption, Cut, Section, hollows, round_step};
use landloom_engine::recipe::row_label;

use crate::widgets::quantity::{distance, metres};
use crate::widgets::{percent, theme};

pub struct Drawn {
    cut: Cut,
    texture: TextureHandle,
    is_levelled: bool,
    heights_m: [f64; 2],
    captions: Vec<Caption>,
}

impl Drawn {
    pub fn new(ctx: &Context, world: &World, cut: Cut) -> Option<Self> {
        let Section { pixels, is_levelled, heights_m, captions } = cut.draw(world)?;
        let size = [pixels.width(), pixels.height()];
        let image = ColorImage::from_rgb(size, pixels.cells().as_flattened());
        let texture = ctx.load_texture("section", image, TextureOptions::LINEAR);
        Some(Self { cut, texture, is_levelled, heights_m, captions })
    }

    pub fn in_words(&self) -> String {
        let names: Vec<_> = self.captions.iter().map(|it| row_label(&it.name)).collect();
        format!("Section through {}", names.join(", "))
    }

    fn length_m(&self) -> f64 {
        self.cut.ends_m[0].distance(self.cut.ends_m[1])
    }

    pub fn note(&self) -> String {
        let [width, height] = self.cut.size.map(|side| side as f64);
        let stretch = self.length_m() / width * height / (self.heights_m[1] - self.heights_m[0]);
        let levelled = if self.is_levelled { ", ground drawn level" } else { "" };
        format!(", heights × {stretch:.1}{levelled}")
    }

    pub fn paint(&self, painter: &Painter, plot: Rect) {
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
    pub fn describe(&self, world: &World, shares: egui::Vec2) -> Option<String> {
        let ([from_m, to_m], [low_m, high_m]) = (self.cut.ends_m, self.heights_m);
        let place_m = from_m.lerp(to_m, shares.x.into());
        let column = world.column_at(place_m.x, place_m.y)?;
        let ground_m = if self.is_levelled { 0.0 } else { column.ground_m };
        let depth_m = ground_m - (high_m + (low_m - high_m) * f64::from(shares.y));
        let holds = |top_m: f64, bottom_m: f64| (top_m..bottom_m).contains(&depth_m);
        let caves = hollows(world, place_m, column.ground_m);
        let caves = caves.iter().filter(|it| holds(it.depths_m[0], it.depths_m[1]));
        let point_m = DVec3::new(place_m.x, column.ground_m - depth_m, place_m.y);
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

/// A few words on a label, centred on a point but kept inside `room`.
pub fn tag(painter: &Painter, room: Rect, at: egui::Pos2, text: String, colour: Color32) {
    let text = painter.layout_no_wrap(text, theme::small(), colour);
    let size = text.size() + vec2(8.0, 2.0);
    let rect = Rect::from_min_size((at - size / 2.0).min(room.max - size).max(room.min), size);
    painter.rect_filled(rect, theme::RADIUS, theme::PANEL);
    painter.galley(rect.min + vec2(4.0, 1.0), text, colour);
}

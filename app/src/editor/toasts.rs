//! Short messages that float above the status bar.

use std::fmt::Display;

use egui::{Align2, Area, Context, Frame, Id, Label, Order, vec2};
use lucide_icons::Icon;

use crate::widgets::{self, theme};

const MOST_AT_ONCE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Done,
    Warning,
    Error,
}

struct Toast {
    tone: Tone,
    text: String,
    /// When it was first shown, on egui's clock.
    since: Option<f64>,
}

/// The messages on show.
#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    /// Confirms that something worked. It goes after a moment.
    pub fn done(&mut self, text: impl Display) {
        self.add(Tone::Done, text);
    }

    /// Says something that the user should know. It stays long enough to be read twice.
    pub fn warn(&mut self, text: impl Display) {
        self.add(Tone::Warning, text);
    }

    /// Says that something failed. It stays until it is dismissed.
    pub fn error(&mut self, text: impl Display) {
        self.add(Tone::Error, text);
    }

    /// Whether nothing is on show.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, tone: Tone, text: impl Display) {
        let text = text.to_string();
        self.0.retain(|toast| toast.text != text);
        if self.0.len() == MOST_AT_ONCE {
            let least_grave = self.0.iter().position(|toast| toast.tone != Tone::Error);
            self.0.remove(least_grave.unwrap_or(0));
        }
        self.0.push(Toast { tone, text, since: None });
    }

    /// Shows the messages at the foot of `room`.
    pub(super) fn show(&mut self, ctx: &Context, room: egui::Rect) {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|toast| {
            let seconds = match toast.tone {
                Tone::Done => 4.0,
                Tone::Warning => 8.0 + toast.text.len() as f64 / 20.0,
                Tone::Error => return true,
            };
            let left = *toast.since.get_or_insert(now) + seconds - now;
            ctx.request_repaint_after_secs(left.max(0.0) as f32);
            left > 0.0
        });
        if self.is_empty() {
            return;
        }
        let width = (room.width() - 80.0).clamp(160.0, 440.0);
        let area =
            Area::new(Id::unique("toasts")).order(Order::Tooltip).pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(room.right_bottom() - vec2(10.0, 10.0)).show(ctx, |ui| {
            self.0.retain(|toast| {
                let frame = Frame::popup(ui.style()).inner_margin(8);
                !frame.show(ui, |ui| toast.show(ui, width)).inner
            });
        });
    }
}

impl Toast {
    /// Returns whether it was dismissed.
    fn show(&self, ui: &mut egui::Ui, width: f32) -> bool {
        let (icon, colour) = match self.tone {
            Tone::Done => (Icon::Check, theme::ACCENT),
            Tone::Warning => (Icon::Info, theme::ACCENT),
            Tone::Error => (Icon::CircleAlert, theme::ERROR),
        };
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.set_width(16.0);
                ui.label(widgets::glyph(icon).color(colour));
            });
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.set_width(width - 2.0 * theme::ROW);
                ui.add(Label::new(egui::RichText::new(&self.text).color(theme::TEXT)).wrap());
            });
            widgets::icon_button(ui, Icon::X, "Dismiss").clicked()
        });
        row.inner
    }
}

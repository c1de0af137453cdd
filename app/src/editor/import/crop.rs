//! The rectangle that is dragged over the preview.

use egui::{CursorIcon, Pos2, Rect, Response, StrokeKind, Ui, Vec2, pos2, vec2};
use landloom_engine::internal::Window;

use crate::widgets::theme;

/// How near the pointer must come to an edge to take hold of it, in points.
const REACH: f32 = 7.0;

/// The first and last sample along each axis: `[[west, east], [north, south]]`.
type Edges = [[f64; 2]; 2];

/// The edges as they were when a drag began, and those that follow the pointer.
#[derive(Clone, Copy)]
struct Grip {
    start: Edges,
    held: [[bool; 2]; 2],
}

#[derive(Default)]
pub struct Crop {
    grip: Option<Grip>,
}

impl Crop {
    /// Lets `canvas` change `crop`, and draws it over the `picture` of `window`.
    pub fn show(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        picture: Rect,
        window: Window,
        crop: &mut Option<[u32; 4]>,
    ) {
        let bounds =
            edges([window.column, window.row, window.width, window.height].map(|n| n as u32));
        let points_a_sample =
            [0, 1].map(|i| f64::from(picture.size()[i]) / (bounds[i][1] - bounds[i][0]));
        let on_screen = |crop: Option<[u32; 4]>| {
            let kept = crop.map_or(bounds, edges);
            let at = |i: usize, end: usize| {
                picture.min[i] + ((kept[i][end] - bounds[i][0]) * points_a_sample[i]) as f32
            };
            let [min, max] = [0, 1].map(|end| picture.clamp(pos2(at(0, end), at(1, end))));
            Rect { min, max }
        };
        let grip_at = |at: Pos2| match held_at(on_screen(*crop), crop.is_some(), at) {
            Some(held) => Grip { start: crop.map_or(bounds, edges), held },
            None => {
                let sample = |i: usize| {
                    bounds[i][0] + f64::from(at[i] - picture.min[i]) / points_a_sample[i]
                };
                Grip { start: [0, 1].map(|i| [sample(i); 2]), held: [[false, true]; 2] }
            }
        };

        if canvas.drag_started() {
            self.grip = ui.input(|input| input.pointer.press_origin()).map(grip_at);
        }
        self.grip = self.grip.filter(|_| canvas.dragged());
        if let Some(grip) = self.grip.or(canvas.hover_pos().map(grip_at)) {
            ui.ctx().set_cursor_icon(grip.cursor());
        }
        if let Some((grip, moved)) = self.grip.zip(canvas.total_drag_delta()) {
            let kept = grip.moved([0, 1].map(|i| f64::from(moved[i]) / points_a_sample[i]), bounds);
            let [[west, east], [north, south]] = kept;
            *crop = (kept != bounds)
                .then(|| [west, north, east - west + 1.0, south - north + 1.0].map(|n| n as u32));
        } else if canvas.double_clicked() {
            *crop = None;
        }
        paint(ui, picture, on_screen(*crop));
    }
}

fn edges(crop: [u32; 4]) -> Edges {
    let [column, row, width, height] = crop.map(f64::from);
    [[column, column + width - 1.0], [row, row + height - 1.0]]
}

/// The edges that a press takes hold of; none where it starts a new rectangle.
fn held_at(kept: Rect, is_cropped: bool, at: Pos2) -> Option<[[bool; 2]; 2]> {
    let held = [0, 1].map(|i| {
        let [low, high] = [kept.min[i], kept.max[i]].map(|edge| (at[i] - edge).abs());
        [low <= REACH && low < high, high <= REACH && high <= low]
    });
    match held.as_flattened().contains(&true) {
        _ if !kept.expand(REACH).contains(at) => None,
        true => Some(held),
        false => is_cropped.then_some([[true; 2]; 2]),
    }
}

impl Grip {
    /// The edges after a drag of some samples: whole, in order, apart, and within `bounds`.
    fn moved(self, by: [f64; 2], bounds: Edges) -> Edges {
        [0, 1].map(|i| {
            let ([first, last], [low, high]) = (self.start[i], bounds[i]);
            // A rectangle that slides against the edge keeps its size.
            let slides = self.held[i] == [true; 2];
            let by = if slides { by[i].round().min(high - last).max(low - first) } else { by[i] };
            let [a, b] =
                [0, 1].map(|end| (self.start[i][end] + by * f64::from(self.held[i][end])).round());
            let first = a.min(b).clamp(low, high - 1.0);
            [first, a.max(b).clamp(first + 1.0, high)]
        })
    }

    fn cursor(self) -> CursorIcon {
        match self.held {
            _ if self.start[0][0] == self.start[0][1] => CursorIcon::Crosshair,
            [[true, true], _] => CursorIcon::Move,
            [[false, false], _] => CursorIcon::ResizeVertical,
            [_, [false, false]] => CursorIcon::ResizeHorizontal,
            [across, down] if across == down => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}

fn paint(ui: &Ui, picture: Rect, kept: Rect) {
    let (painter, beside) =
        (ui.painter(), Rect::from_x_y_ranges(picture.x_range(), kept.y_range()));
    let lost = [
        picture.with_max_y(kept.top()),
        picture.with_min_y(kept.bottom()),
        beside.with_max_x(kept.left()),
        beside.with_min_x(kept.right()),
    ];
    for part in lost.into_iter().filter(Rect::is_positive) {
        painter.rect_filled(part, 0.0, theme::CHROME.gamma_multiply(0.68));
    }
    painter.rect_stroke(kept, 0.0, (1.0, theme::ACCENT), StrokeKind::Outside);
    for handle in (0..9u8).filter(|&handle| handle != 4) {
        let at = kept.lerp_inside(vec2((handle % 3).into(), (handle / 3).into()) / 2.0);
        let square = Rect::from_center_size(at, Vec2::splat(6.0));
        painter.rect(square, 1.0, theme::ACCENT, (1.0, theme::CHROME), StrokeKind::Outside);
    }
}

#[cfg(test)]
mod tests {
    use landloom_engine::internal::scramble;

    use super::*;

    #[test]
    fn no_drag_leaves_a_crop_that_the_file_would_refuse() {
        let bounds = edges([40, 7, 100, 2]);
        let mut kept = bounds;
        for turn in 0..2000 {
            let random = |lane: u32| scramble(turn * 8 + lane);
            let held = [0, 1].map(|i| [0, 1].map(|end| random(2 * i + end) % 2 == 0));
            let moved = Grip { start: kept, held }
                .moved([4, 5].map(|lane| f64::from(random(lane) % 3000) / 10.0 - 150.0), bounds);
            for i in 0..2 {
                let [first, last] = moved[i];
                assert!(bounds[i][0] <= first && first < last && last <= bounds[i][1], "{moved:?}");
                assert!(first.fract() == 0.0 && last.fract() == 0.0);
                assert!(held[i] != [true; 2] || last - first == kept[i][1] - kept[i][0]);
            }
            kept = moved;
        }
    }
}

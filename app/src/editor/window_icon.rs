//! The picture in the title bar and the task bar: two peaks on a rounded tile.

use egui::{Color32, IconData, Vec2, vec2};

use crate::widgets::theme;

const SIDE_PX: u32 = 128;

pub fn window_icon() -> IconData {
    let pixel = |index: u32| {
        let at = vec2((index % SIDE_PX) as f32 + 0.5, (index / SIDE_PX) as f32 + 0.5);
        colour_at(at / SIDE_PX as f32).to_srgba_unmultiplied()
    };
    let rgba = (0..SIDE_PX * SIDE_PX).flat_map(pixel).collect();
    IconData { rgba, width: SIDE_PX, height: SIDE_PX }
}

/// `at` runs from 0 to 1, rightward and downward.
fn colour_at(at: Vec2) -> Color32 {
    let cover = |inside: f32| (inside * SIDE_PX as f32 + 0.5).clamp(0.0, 1.0);
    let peak = |top: Vec2| cover((0.55 * (at.y - top.y) - (at.x - top.x).abs()).min(0.76 - at.y));
    let beyond_core = ((at - Vec2::splat(0.5)).abs() - Vec2::splat(0.28)).max(Vec2::ZERO);
    theme::PANEL
        .lerp_to_gamma(theme::LABEL, peak(vec2(0.66, 0.4)))
        .lerp_to_gamma(theme::ACCENT, peak(vec2(0.43, 0.22)))
        .gamma_multiply(cover(0.2 - beyond_core.length()))
}

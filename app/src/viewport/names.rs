//! The names of settlements, over the picture.

use egui::{Align2, Rect, vec2};
use glam::DVec3;
use landloom_engine::SettlementKind;
use landloom_engine::maths::smoothstep;

use crate::panels::places::describe;
use crate::tools::Canvas;
use crate::widgets::theme;

/// A name hangs this far over its settlement's middle, which clears the roofs.
const OVER_M: f64 = 22.0;
/// And then this many points higher.
const STALK: f32 = 12.0;
/// In its settlement's radii: a name fades out as the camera arrives, and is left out far away.
const NEAR_RADII: [f64; 2] = [1.3, 2.0];
const FAR_RADII: f64 = 130.0;
/// A castle is small, but is seen from as far as a village is.
const LEAST_RADIUS_M: f64 = 65.0;

/// Names every settlement that no hill hides. In a crowd, the higher rank keeps its name.
pub fn paint(canvas: &Canvas) {
    let Some(places) = &canvas.world.places else { return };
    let mut taken: Vec<Rect> = Vec::new();
    for settlement in &places.works().settlements {
        let top = settlement.position_m + DVec3::Y * OVER_M;
        let radius_m = f64::from(settlement.radius_m).max(LEAST_RADIUS_M);
        let radii = top.distance(canvas.camera.position) / radius_m;
        let (opacity, mut painter) =
            (smoothstep(NEAR_RADII[0], NEAR_RADII[1], radii), canvas.painter.clone());
        let Some(foot) = canvas.project(top).filter(|_| opacity > 0.0 && radii < FAR_RADII) else {
            continue;
        };

        let (icon, _) = describe(settlement.kind);
        let is_major = matches!(settlement.kind, SettlementKind::City | SettlementKind::Town);
        let (font, colour) =
            if is_major { (theme::body(), theme::TEXT) } else { (theme::small(), theme::LABEL) };
        let text = format!("{} {}", icon.unicode(), settlement.name);
        let text = painter.layout_no_wrap(text, font, colour);
        let place = Align2::CENTER_BOTTOM.anchor_size(foot - vec2(0.0, STALK + 2.0), text.size());
        let backing = place.expand2(vec2(5.0, 2.0));
        let is_free = !taken.iter().any(|other| other.intersects(backing));
        if !painter.clip_rect().contains_rect(backing) || !is_free || canvas.is_hidden(top) {
            continue;
        }
        taken.push(backing.expand(3.0));
        painter.set_opacity(opacity as f32);
        painter
            .line_segment([foot, backing.center_bottom()], (1.0, theme::TEXT.gamma_multiply(0.7)));
        painter.rect_filled(backing, theme::RADIUS, theme::GLASS.gamma_multiply(0.8));
        painter.galley(place.min, text, colour);
    }
}

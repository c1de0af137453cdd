//! What is drawn over the map: the camera, the bookmarks, the match and the scale.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};
use glam::{DVec2, Vec3Swizzles};
use landloom_engine::Camera;
use landloom_engine::internal::chart::round_step;
use landloom_engine::recipe::{Bookmark, Gameplay};
use lucide_icons::Icon;

use super::lens::Placed;
use crate::tools::place::{Sort, badge, markers, pin};
use crate::widgets::{quantity, theme};

/// How near a click must come to a mark, in points.
pub const REACH: f32 = 8.0;

/// A dot and the fan that it sees. A camera beyond the map's edge is a ring at that edge.
pub fn camera(painter: &Painter, placed: Placed, camera: Camera, aspect: f64) {
    const FAN_LENGTH: f32 = 52.0;
    const FAN_STEPS: u32 = 8;
    let true_place = placed.screen_from_world(camera.position.xz());
    let at = placed.rect.shrink(7.0).clamp(true_place);
    let half_angle = ((camera.fov_degrees.to_radians() / 2.0).tan() * aspect).atan();
    let ray = |share: f64| {
        let heading = (camera.yaw_degrees.to_radians() + half_angle * (2.0 * share - 1.0)) as f32;
        at + vec2(heading.sin(), -heading.cos()) * FAN_LENGTH
    };
    let mut fan = Mesh::default();
    fan.colored_vertex(at, theme::TEXT.gamma_multiply(0.85));
    for step in 0..=FAN_STEPS {
        fan.colored_vertex(
            ray(f64::from(step) / f64::from(FAN_STEPS)),
            theme::TEXT.gamma_multiply(0.1),
        );
        if step > 0 {
            fan.add_triangle(0, step, step + 1);
        }
    }
    painter.add(fan);
    painter.line(vec![ray(0.0), at, ray(1.0)], (1.0, theme::GLASS.gamma_multiply(0.6)));
    let (fill, edge) =
        if at == true_place { (theme::TEXT, theme::GLASS) } else { (theme::GLASS, theme::TEXT) };
    painter.circle(at, 4.0, fill, (1.5, edge));
}

/// Each bookmark's number, where its camera stands.
pub fn bookmarks(painter: &Painter, placed: Placed, bookmarks: &[Bookmark]) {
    for (number, bookmark) in (1..).zip(bookmarks) {
        let at = place_of(placed, bookmark);
        painter.circle_filled(at, REACH, theme::GLASS);
        painter.text(at, Align2::CENTER_CENTER, format!("{number}"), theme::small(), theme::TEXT);
    }
}

/// The zone, the course and everything placed for a match. Where badges would cover one another,
/// all but the first are dots, and a match that is only a speck is one pin.
pub fn placed(painter: &Painter, placed: Placed, gameplay: &Gameplay, zone: Option<(DVec2, f64)>) {
    const BADGE_RADIUS: f32 = 7.0;
    const MOST_BADGES: usize = 200;
    if let Some((centre_m, radius_m)) = zone {
        let (at, radius) = (placed.screen_from_world(centre_m), (radius_m / placed.point_m) as f32);
        painter.circle(at, radius, theme::ZONE.gamma_multiply(0.12), (3.0, theme::GLASS));
        painter.circle_stroke(at, radius + 0.75, (1.5, theme::ZONE));
    }
    let on_map = || markers(gameplay).map(|it| (placed.screen_from_world(it.at_m), it));
    let bounds = on_map().fold(Rect::NOTHING, |all, (at, _)| all.union(Rect::from_pos(at)));
    if bounds.is_finite() && bounds.size().max_elem() < 4.0 * BADGE_RADIUS {
        let (foot, sign) = (bounds.center(), Icon::Swords.unicode().to_string());
        return pin(painter, [foot, foot - 22.0 * Vec2::Y], &sign, theme::ACCENT, false);
    }
    let course = on_map().filter(|(_, marker)| marker.sort == Sort::Checkpoint).map(|(at, _)| at);
    let course = Vec::from_iter(course);
    for stroke in [(3.0, theme::GLASS), (1.5, theme::CHECKPOINT)] {
        course.windows(2).for_each(|leg| _ = painter.line_segment([leg[0], leg[1]], stroke));
    }
    let mut badges: Vec<(Pos2, _)> = Vec::new();
    for (at, marker) in on_map().filter(|(at, _)| placed.rect.expand(BADGE_RADIUS).contains(*at)) {
        let is_clear = |(other, _): &(Pos2, _)| other.distance(at) > 1.5 * BADGE_RADIUS;
        if badges.len() < MOST_BADGES && badges.iter().all(is_clear) {
            badges.push((at, marker));
        } else {
            painter.circle(at, 2.0, marker.colour, (0.75, theme::GLASS));
        }
    }
    for (at, marker) in badges {
        badge(painter, at, BADGE_RADIUS, &marker.sign(), marker.colour);
    }
}

/// The topmost bookmark whose mark is at a point of the window.
pub fn bookmark_at(placed: Placed, bookmarks: &[Bookmark], at: Pos2) -> Option<&Bookmark> {
    bookmarks.iter().rfind(|bookmark| place_of(placed, bookmark).distance(at) <= REACH)
}

fn place_of(placed: Placed, bookmark: &Bookmark) -> Pos2 {
    placed.screen_from_world(DVec2::new(bookmark.position_m[0], bookmark.position_m[2]))
}

/// A bar of a round length, at the bottom left.
pub fn scale_bar(painter: &Painter, placed: Placed) {
    let length_m = round_step(placed.point_m * 32.0);
    let length = (length_m / placed.point_m) as f32;
    let text =
        painter.layout_no_wrap(quantity::distance(length_m), theme::small(), Color32::PLACEHOLDER);
    let size = vec2(length + text.size().x + 3.0 * theme::GAP, 18.0);
    let backing: Rect =
        Align2::LEFT_BOTTOM.anchor_size(placed.rect.left_bottom() + vec2(4.0, -4.0), size);
    painter.rect_filled(backing, theme::RADIUS, theme::GLASS);
    let (left, y) = (backing.left() + theme::GAP, backing.center().y + 2.0);
    let ends = [left, left + length].map(|x| pos2(x, y));
    painter.line(
        vec![ends[0] - 4.0 * Vec2::Y, ends[0], ends[1], ends[1] - 4.0 * Vec2::Y],
        (1.0, theme::TEXT),
    );
    let corner = pos2(ends[1].x + theme::GAP, backing.center().y - text.size().y / 2.0);
    painter.galley(corner, text, theme::TEXT);
}

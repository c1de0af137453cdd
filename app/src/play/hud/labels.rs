//! Names, health bars and the way to the next checkpoint, at their places in the world.

use egui::{Align2, FontId, Id, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::DVec3;
use landloom_engine::Runtime;
use landloom_engine::gameplay::GamePhase;

use super::bar;
use crate::arena::Arena;
use crate::play::scenery::colour;
use crate::tools::Canvas;
use crate::widgets::theme;

const OVER_HEAD: DVec3 = DVec3::new(0.0, 1.85, 0.0);
/// Beyond the first, a fighter has only its bar, and beyond the second nothing.
const SIGHT_M: [f64; 2] = [90.0, 600.0];

/// Labels every fighter but the player, and every damaged prop, unless a hill is in the way.
pub fn show(ui: &Ui, canvas: &Canvas, arena: &Arena, runtime: &Runtime) {
    let distance_m = |point: DVec3| point.distance(canvas.camera.position);
    let seen = |point: DVec3| {
        let at = canvas.project(point).filter(|at| canvas.painter.clip_rect().contains(*at))?;
        (distance_m(point) < SIGHT_M[1] && !canvas.is_hidden(point)).then_some(at)
    };
    for prop in runtime.breakables.iter() {
        let share = arena.prop_health(prop.id).map(|health| health.share());
        if let Some(share) = share.filter(|&share| share < 1.0)
            && let Some(at) = seen(prop.position + DVec3::Y * (prop.height_m + 0.25))
        {
            bar(&canvas.painter, Rect::from_center_size(at, vec2(26.0, 3.0)), share, theme::LABEL);
        }
    }

    let others = arena.fighters().iter().skip(usize::from(arena.player().is_some()));
    let mut others: Vec<_> = others.filter(|fighter| fighter.health.is_alive()).collect();
    others.sort_by(|a, b| distance_m(a.position()).total_cmp(&distance_m(b.position())));
    // In a crowd, the nearest keep their labels.
    let mut taken: Vec<Rect> = Vec::new();
    let mut claim = |place: Rect| {
        let is_free = !taken.iter().any(|other| other.intersects(place));
        taken.extend(is_free.then_some(place));
        is_free
    };
    for fighter in others {
        let Some(at) = seen(fighter.position() + OVER_HEAD) else { continue };
        let away_m = distance_m(fighter.position());
        let width = (60.0 / away_m.max(1.0).powf(0.2)).clamp(20.0, 44.0) as f32;
        let track = Rect::from_center_size(at, vec2(width, 4.0));
        if !claim(track) {
            continue;
        }
        bar(&canvas.painter, track, fighter.health.share(), colour(fighter.colour));

        let name = canvas.painter.layout_no_wrap(fighter.name.clone(), theme::small(), theme::TEXT);
        let place = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 6.0), name.size());
        let backing = place.expand2(vec2(4.0, 1.0));
        if away_m < SIGHT_M[0] && claim(backing) {
            canvas.painter.rect_filled(backing, 4.0, theme::BACKDROP);
            canvas.painter.galley(place.min, name, theme::TEXT);
            let label = ui.interact(place, Id::unique(("name", &fighter.name)), Sense::hover());
            let words = format!("{}, {:.0}% health", fighter.name, 100.0 * fighter.health.share());
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        }
    }
}

/// Marks the player's next checkpoint, or points to it from the edge of `room`.
pub fn waypoint(canvas: &Canvas, room: Rect, arena: &Arena) {
    let next = arena.next_checkpoint(0).filter(|_| arena.phase() == GamePhase::Round);
    let (Some(player), Some(next)) = (arena.player(), next) else { return };
    let goal = arena.checkpoints()[next].position;
    let top = goal + DVec3::Y * 3.7;
    let (at, toward) = match canvas.project(top).filter(|at| room.shrink(30.0).contains(*at)) {
        Some(at) => (at, Vec2::DOWN),
        None => {
            let (to, right) = (goal - canvas.camera.position, canvas.camera.right());
            let flat =
                vec2(to.dot(right) as f32, to.dot(right.cross(DVec3::Y)) as f32).normalized();
            (room.center() + flat * room.size() * 0.36, flat)
        }
    };
    let arrow =
        [toward * 9.0, toward.rot90() * 8.0 - toward * 6.0, toward.rot90() * -8.0 - toward * 6.0];
    let (corners, edge) =
        (arrow.map(|corner| at + corner).to_vec(), Stroke::new(1.5, theme::GLASS));
    canvas.painter.add(Shape::convex_polygon(corners, theme::CHECKPOINT, edge));
    let words = format!("{:.0} m", goal.distance(player.position()));
    let words = canvas.painter.layout_no_wrap(words, FontId::proportional(12.0), theme::CHECKPOINT);
    let place = Align2::CENTER_CENTER.anchor_size(at - toward * vec2(30.0, 19.0), words.size());
    canvas.painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 4.0, theme::GLASS);
    canvas.painter.galley(place.min, words, theme::CHECKPOINT);
}

//! The player's health and buffs, and a flush at the picture's edge when something hurts.

use egui::{Align2, Color32, Mesh, Rect, Sense, Ui, vec2};
use landloom_engine::gameplay::GamePhase;
use landloom_engine::recipe::PickupKind;
use lucide_icons::Icon;

use super::{bar, glass, text};
use crate::arena::Arena;
use crate::play::scenery::{colour, pickup_colour};
use crate::widgets::theme;

pub fn show(ui: &Ui, rect: Rect, room: Rect, arena: &Arena) {
    let Some(player) = arena.player() else { return };
    let is_outside = arena.phase() == GamePhase::Round
        && player.health.is_alive()
        && arena.zone().is_some_and(|zone| !zone.contains(player.position()));
    if let Some(done) = player.flinch() {
        flush(ui, rect, theme::ERROR.gamma_multiply(0.5 * (1.0 - done as f32)));
    } else if is_outside {
        flush(ui, rect, theme::ZONE.gamma_multiply(0.5));
    }
    if is_outside {
        let above = room.with_max_y(room.bottom() - 44.0);
        glass(ui, "outside", above, Align2::CENTER_BOTTOM, |ui| {
            text(ui, "Get back inside the zone", 15.0, theme::ZONE);
        });
    }
    glass(ui, "vitals", room, Align2::CENTER_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            let tint = colour(player.colour);
            text(ui, Icon::Heart.unicode(), 16.0, tint);
            let (place, _) = ui.allocate_exact_size(vec2(170.0, 20.0), Sense::hover());
            let track = place.shrink2(vec2(0.0, 5.0));
            ui.painter().rect_filled(track.expand(1.0), 6.0, theme::LABEL);
            bar(ui.painter(), track, player.health.share(), tint);
            text(ui, format!("{:.0}", player.health.points().ceil()), 15.0, theme::TEXT);
            for buff in player.buffs.iter() {
                let icon = match buff.stat {
                    PickupKind::Speed => Icon::Zap,
                    PickupKind::Power => Icon::Star,
                    _ => Icon::Shield,
                };
                let words = format!(" {} {:.0} s", icon.unicode(), buff.left_s.ceil());
                text(ui, words, 14.0, pickup_colour(buff.stat));
            }
        });
    });
}

fn flush(ui: &Ui, rect: Rect, colour: Color32) {
    let inner = rect.shrink(0.2 * rect.size().min_elem());
    let corners = |it: Rect| [it.left_top(), it.right_top(), it.right_bottom(), it.left_bottom()];
    let mut mesh = Mesh::default();
    for (edge, inside) in corners(rect).into_iter().zip(corners(inner)) {
        mesh.colored_vertex(edge, colour);
        mesh.colored_vertex(inside, Color32::TRANSPARENT);
    }
    (0..8).for_each(|first| mesh.add_triangle(first, (first + 1) % 8, (first + 2) % 8));
    ui.painter().add(mesh);
}

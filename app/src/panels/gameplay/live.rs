//! Starting a match, and how the one that is running stands.

use egui::{Align2, Button, Color32, Frame, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use landloom_engine::gameplay::{GamePhase, ShrinkingZone};
use landloom_engine::param::Choice;
use lucide_icons::Icon;

use crate::arena::{Arena, Fighter};
use crate::editor::{Action, Workspace};
use crate::tools::place::pickup_look;
use crate::widgets::{self, quantity, theme};

const LINE_HEIGHT: f32 = 18.0;
const LATEST_EVENTS: usize = 3;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let is_running = workspace.play.is_watching();
    let width = ((ui.available_width() - theme::GAP) / 2.0).floor();
    let watch =
        if is_running { (Icon::Square, "Stop the match") } else { (Icon::Eye, "Watch the bots") };
    ui.horizontal(|ui| {
        for ((icon, label), action) in
            [((Icon::Play, "Play the match"), Action::PlayMatch), (watch, Action::WatchMatch)]
        {
            let button =
                Button::new((widgets::glyph(icon), label)).min_size(vec2(width, theme::ROW));
            if ui.add(button).accessible_name(label).clicked() {
                workspace.tools.put_down();
                workspace.request(action);
            }
        }
    });
    if let Some(arena) = workspace.play.arena() {
        let card = Frame::new().fill(theme::RAISED).corner_radius(theme::RADIUS).inner_margin(8);
        card.show(ui, |ui| standing(ui, arena));
    }
}

/// Fills the width with how a match stands. Play shows it too, since that hides the panels.
pub fn standing(ui: &mut Ui, arena: &Arena) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let clock = arena.time_left_s().map(clock).unwrap_or_default();
    pair(ui, &phase(arena), theme::TEXT, &clock);
    if let Some(zone) = arena.zone() {
        let (stage, radius) = describe_zone(zone);
        pair(ui, &stage, theme::ZONE, &radius);
    }
    ui.add_space(theme::GAP);
    for line in arena.scores() {
        pair(ui, &line.name, colour(line.colour), &line.points.to_string());
    }
    ui.add_space(theme::GAP);
    arena.fighters().iter().for_each(|one| fighter(ui, one));
    ui.add_space(theme::GAP);
    // Always as many lines, so that what lies below keeps still.
    let mut events = arena.events().iter().rev().map(|event| arena.describe(event));
    for _ in 0..LATEST_EVENTS {
        pair(ui, &events.next().unwrap_or_default(), theme::MUTED, "");
    }
}

fn phase(arena: &Arena) -> String {
    let round = format!("Round {} of {}", arena.round(), arena.rounds());
    match arena.phase() {
        GamePhase::Lobby => "Waiting for players".into(),
        GamePhase::WarmUp => "Warm-up".into(),
        GamePhase::Round => round,
        GamePhase::RoundEnd => format!("{round} is over"),
        _ => arena.winner().map_or("Over, with no winner".into(), |it| format!("{} won", it.name)),
    }
}

fn describe_zone(zone: &ShrinkingZone) -> (String, String) {
    let stage = format!("Zone, stage {}", zone.stages_done() + 1);
    let radius = quantity::distance(zone.radius_m());
    match zone.closes_in_s() {
        Some(wait_s) if wait_s > 0.0 => (stage, format!("{radius}, closes in {}", clock(wait_s))),
        Some(_) => (stage, format!("{radius}, closing")),
        None => ("Zone, closed".into(), radius),
    }
}

fn clock(left_s: f64) -> String {
    let seconds = left_s.ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn colour(index: usize) -> Color32 {
    theme::TEAMS[index % theme::TEAMS.len()]
}

/// Room for a line, which a screen reader reads as `text`.
fn line(ui: &mut Ui, text: &str) -> Rect {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    rect
}

fn pair(ui: &mut Ui, name: &str, colour: Color32, value: &str) {
    let rect = line(
        ui,
        if value.is_empty() { name.to_owned() } else { format!("{name}: {value}") }.as_str(),
    );
    let value = widgets::fitted_text(ui, rect, Align2::RIGHT_CENTER, value, theme::TEXT);
    let room = rect.with_max_x(value.left() - theme::GAP);
    widgets::fitted_text(ui, room, Align2::LEFT_CENTER, name, colour);
}

/// Its name, its health, its buffs and what it is doing.
fn fighter(ui: &mut Ui, fighter: &Fighter) {
    let (health, colour) = (&fighter.health, colour(fighter.colour));
    let buffs = || fighter.buffs.iter().map(|buff| buff.stat);
    let doing = match health.respawn_in_s() {
        _ if health.is_alive() => fighter.doing().to_owned(),
        Some(wait_s) if wait_s < 100.0 => format!("back in {:.0} s", wait_s.ceil()),
        _ => "out".to_owned(),
    };
    let named = String::from_iter(buffs().map(|kind| format!(", {}", kind.name())));
    let percent = 100.0 * health.share();
    let rect = line(ui, &format!("{}: {percent:.0}% health{named}, {doing}", fighter.name));

    let (name, rest) = rect.split_left_right_at_fraction(0.24);
    let (bar, rest) = rest.split_left_right_at_fraction(0.36);
    let ink = if health.is_alive() { colour } else { theme::MUTED };
    widgets::fitted_text(ui, name, Align2::LEFT_CENTER, &fighter.name, ink);
    let (bar, painter) = (bar.shrink2(vec2(0.0, 6.5)), ui.painter());
    painter.rect_filled(bar, 2.0, theme::FIELD_HOVER);
    if health.is_alive() {
        let full = bar.with_max_x(bar.left() + bar.width() * health.share() as f32);
        painter.rect_filled(full, 2.0, if health.is_invulnerable() { theme::TEXT } else { colour });
    }
    let mut at = rest.left_center() + vec2(theme::GAP, 0.0);
    for (icon, colour) in buffs().map(pickup_look) {
        at.x +=
            painter.text(at, Align2::LEFT_CENTER, icon.unicode(), theme::small(), colour).width();
    }
    widgets::fitted_text(ui, rest.with_min_x(at.x), Align2::RIGHT_CENTER, &doing, theme::MUTED);
}

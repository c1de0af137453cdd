//! The state of a match: its clock, its scores, its news and its result.

use egui::{Align, Align2, Color32, Layout, Rect, Ui, vec2};
use landloom_engine::gameplay::GamePhase;
use lucide_icons::Icon;

use super::{dot, float, glass, text};
use crate::arena::{Arena, ScoreLine, What};
use crate::play::scenery::colour;
use crate::widgets::theme;

const MOST_SCORES: usize = 6;
const MOST_NEWS: usize = 3;
const NEWS_S: f64 = 4.0;
const ANNOUNCED_S: f64 = 1.2;
/// In a narrower view, the scores would run into the clock.
const ROOMY_WIDTH: f32 = 440.0;

pub fn show(ui: &Ui, room: Rect, arena: &Arena) {
    clock(ui, room, arena);
    if room.width() >= ROOMY_WIDTH {
        float(ui, "scores", room, Align2::RIGHT_TOP, |ui| {
            ui.set_width(260.0);
            ui.with_layout(Layout::top_down(Align::Max), |ui| standings(ui, arena));
        });
    }
    if let Some((words, size)) = announcement(arena) {
        let upper = room.with_max_y(room.top() + 0.5 * room.height());
        float(ui, "announcement", upper, Align2::CENTER_CENTER, |ui| {
            let frame = theme::glass().fill(theme::BACKDROP).corner_radius(16);
            frame.inner_margin(vec2(26.0, 8.0)).show(ui, |ui| text(ui, words, size, theme::TEXT));
        });
    }
}

fn clock(ui: &Ui, room: Rect, arena: &Arena) {
    let round = format!("Round {} of {}", arena.round(), arena.rounds());
    let phase = match arena.phase() {
        GamePhase::Lobby => "Lobby".to_owned(),
        GamePhase::WarmUp => "Warm-up".to_owned(),
        GamePhase::RoundEnd => "Intermission".to_owned(),
        _ => round,
    };
    let is_round = arena.phase() == GamePhase::Round;
    glass(ui, "clock", room, Align2::CENTER_TOP, |ui| {
        ui.set_width(130.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.vertical_centered(|ui| {
            text(ui, phase, 12.0, theme::LABEL);
            if let Some(left_s) = arena.time_left_s().map(|left_s| left_s.ceil() as u32) {
                let tint = if is_round && left_s <= 10 { theme::ACCENT } else { theme::TEXT };
                text(ui, format!("{}:{:02}", left_s / 60, left_s % 60), 26.0, tint);
            }
            let closes_in_s = arena.zone().filter(|_| is_round).and_then(|zone| zone.closes_in_s());
            match closes_in_s.map(f64::ceil) {
                Some(0.0) => text(ui, "The zone is closing", 11.5, theme::ZONE),
                Some(wait_s) => text(ui, format!("Zone closes in {wait_s} s"), 11.5, theme::ZONE),
                None => {}
            }
        });
    });
}

fn standings(ui: &mut Ui, arena: &Arena) {
    let scores = arena.scores();
    if !scores.is_empty() {
        ui.allocate_ui_with_layout(vec2(140.0, 0.0), Layout::top_down(Align::Min), |ui| {
            theme::glass().show(ui, |ui| score_lines(ui, arena, &scores));
        });
    }
    let recent = arena.events().iter().rev().take_while(|it| arena.time_s() - it.time_s < NEWS_S);
    let has_player = arena.player().is_some();
    let news = recent.filter(|event| match event.what {
        What::Knockout { .. } => true,
        What::Checkpoint { who, .. } | What::Pickup { who, .. } => has_player && who == 0,
        _ => false,
    });
    for event in news.take(MOST_NEWS) {
        let frame = theme::glass().inner_margin(vec2(8.0, 3.0));
        frame.show(ui, |ui| text(ui, arena.describe(event), 11.5, theme::LABEL));
    }
}

/// The best few, and the player's own wherever it comes.
fn score_lines(ui: &mut Ui, arena: &Arena, scores: &[ScoreLine]) {
    for (rank, line) in scores.iter().enumerate() {
        let is_own = is_own(arena, line);
        if rank < MOST_SCORES || is_own {
            let tint = if is_own { theme::TEXT } else { theme::LABEL };
            let is_team = arena.player().is_some_and(|player| player.name != line.name);
            let name = format!("{}{}", line.name, if is_own && is_team { " (you)" } else { "" });
            row(ui, colour(line.colour), &name, &line.points.to_string(), 14.0, tint);
        }
    }
}

fn is_own(arena: &Arena, line: &ScoreLine) -> bool {
    let is_fighter = arena.fighters().iter().any(|fighter| fighter.name == line.name);
    arena.player().is_some_and(|own| match is_fighter {
        true => own.name == line.name,
        false => own.colour == line.colour,
    })
}

fn row(ui: &mut Ui, mark: Color32, name: &str, figure: &str, size: f32, tint: Color32) {
    ui.horizontal(|ui| {
        dot(ui, mark);
        text(ui, name, size, tint);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| text(ui, figure, size, tint));
    });
}

/// What is written large, and how large.
fn announcement(arena: &Arena) -> Option<(String, f32)> {
    let is_start = |what: &What| matches!(what, What::Phase(GamePhase::Round));
    let start = arena.events().iter().rfind(|event| is_start(&event.what));
    let has_just_begun = start.is_some_and(|start| arena.time_s() - start.time_s < ANNOUNCED_S);
    Some(match arena.phase() {
        GamePhase::Lobby => ("Waiting for more players".to_owned(), 24.0),
        GamePhase::WarmUp => (format!("{}", arena.time_left_s()?.ceil().max(1.0)), 64.0),
        GamePhase::RoundEnd => (format!("Round {} is over", arena.round()), 30.0),
        _ if has_just_begun => ("Go!".to_owned(), 56.0),
        _ => {
            let back_in_s = arena.player()?.health.respawn_in_s()?;
            (format!("Knocked out. Back in {}", back_in_s.ceil().max(1.0)), 26.0)
        }
    })
}

/// The end screen, at the side, so that the winners are seen to cheer.
pub fn results(ui: &Ui, room: Rect, arena: &Arena, keys: &str) {
    let (scores, winner) = (arena.scores(), arena.winner());
    let (title, tint) = match &winner {
        Some(line) if is_own(arena, line) => ("You win!".to_owned(), colour(line.colour)),
        Some(line) => (format!("{} wins", line.name), colour(line.colour)),
        None if scores.is_empty() => ("The match is over".to_owned(), theme::ACCENT),
        None => ("A draw".to_owned(), theme::ACCENT),
    };
    let side = room.shrink2(vec2(0.05 * room.width(), 0.0));
    float(ui, "results", side, Align2::RIGHT_CENTER, |ui| {
        theme::glass().inner_margin(18).show(ui, |ui| {
            ui.set_width(220.0);
            ui.vertical_centered(|ui| {
                text(ui, Icon::Trophy.unicode(), 32.0, tint);
                text(ui, title, 26.0, theme::TEXT);
            });
            ui.add_space(theme::GAP);
            score_lines(ui, arena, &scores);
            let mut best: Vec<_> = arena.fighters().iter().filter(|it| it.knockouts > 0).collect();
            best.sort_by_key(|fighter| std::cmp::Reverse(fighter.knockouts));
            if !best.is_empty() && room.height() > 400.0 {
                ui.separator();
                text(ui, "Most knockouts", 11.5, theme::MUTED);
                for it in best.into_iter().take(3) {
                    row(
                        ui,
                        colour(it.colour),
                        &it.name,
                        &it.knockouts.to_string(),
                        13.0,
                        theme::LABEL,
                    );
                }
            }
            ui.separator();
            ui.vertical_centered(|ui| text(ui, keys, 12.0, theme::ACCENT));
        });
    });
}

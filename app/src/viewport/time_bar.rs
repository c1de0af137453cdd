//! The strip under the picture: pause, speed, the scrubber, the hour and the weather.

use egui::{Align, Id, Layout, Popup, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use landloom_engine::param::{Choice, Params, Value};
use landloom_engine::{Recipe, Simulation};
use lucide_icons::Icon;

use super::hud::drop_down;
use crate::editor::{Action, Workspace};
use crate::panels::weather;
use crate::session::{Command, SPEEDS, Timeline};
use crate::widgets::{self, NumberEdit, Scale, theme};

pub const HEIGHT: f32 = 30.0;
/// In a narrower bar, the hour and the weather are left to their panels.
const ROOMY_WIDTH: f32 = 560.0;
/// The scrubber spans the first of these that holds every time seen so far.
const SPANS_S: [f64; 7] =
    [120.0, 600.0, 3600.0, 21_600.0, 86_400.0, 604_800.0, Simulation::LONGEST_S];

pub fn show(ui: &mut Ui, rect: Rect, workspace: &mut Workspace) {
    ui.painter().rect_filled(rect, 0.0, theme::PANEL);
    let row = Rect::from_center_size(rect.center(), vec2(rect.width() - 12.0, theme::ROW));
    let backward = UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center));
    let mut ui = ui.new_child(backward);
    if rect.width() >= ROOMY_WIDTH {
        weather_menu(&mut ui, workspace);
        hour(&mut ui, workspace);
        ui.add_space(2.0 * theme::GAP);
    }
    clock(&mut ui, workspace);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let playing = workspace.session.timeline().playing;
        let (icon, verb) = if playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let name = format!("{verb} ({})", Action::PlayOrPause.shortcut_text(ui.ctx()));
        if widgets::icon_toggle(ui, icon, &name, !playing).clicked() {
            workspace.request(Action::PlayOrPause);
        }
        let (name, icon) = Action::Rewind.describe();
        if widgets::icon_button(ui, icon, &name).clicked() {
            workspace.request(Action::Rewind);
        }
        speed_menu(ui, workspace.session.timeline_mut());
        scrubber(ui, workspace.session.timeline_mut());
    });
}

fn speed_menu(ui: &mut Ui, timeline: &mut Timeline) {
    let button = drop_down(ui, Icon::FastForward, &format!("{}×", timeline.speed));
    Popup::menu(&button.accessible_name("Speed of time")).show(|ui| {
        ui.set_width(110.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for speed in SPEEDS {
            let tick = (speed == timeline.speed).then_some(Icon::Check);
            if widgets::list_row(ui, tick, &format!("{speed}×"), "", false).clicked() {
                timeline.speed = speed;
            }
        }
    });
}

fn scrubber(ui: &mut Ui, timeline: &mut Timeline) {
    const KNOB: f32 = 5.0;
    let size = vec2(ui.available_width().max(0.0), theme::ROW);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let track = rect.shrink2(vec2(KNOB + theme::GAP, theme::ROW / 2.0 - 2.0));
    if track.width() < KNOB {
        return;
    }
    let span_s = SPANS_S.into_iter().find(|&span_s| span_s >= timeline.reached_s());
    let span_s = span_s.unwrap_or(Simulation::LONGEST_S);
    let time_at = |x: f32| {
        let share = f64::from((x - track.left()) / track.width()).clamp(0.0, 1.0);
        // Short of the end, so that playing on does not widen the span under the pointer.
        ((share * span_s * 10.0).round() / 10.0).min(span_s * 0.999)
    };
    let held_s = response.interact_pointer_pos().map(|at| time_at(at.x));
    if let Some(time_s) = held_s.filter(|&time_s| time_s != timeline.clock_s()) {
        timeline.scrub(time_s);
        ui.ctx().request_repaint();
    }
    response.widget_info(|| WidgetInfo {
        value: Some(timeline.clock_s()),
        ..WidgetInfo::labeled(Role::Slider, true, "Time scrubber")
    });

    let x = track.left() + track.width() * (timeline.clock_s() / span_s).min(1.0) as f32;
    ui.painter().rect_filled(track, 2.0, theme::FIELD_HOVER);
    ui.painter().rect_filled(track.with_max_x(x), 2.0, theme::ACCENT_FILL);
    let colour = if response.hovered() || response.dragged() { theme::TEXT } else { theme::ACCENT };
    ui.painter().circle_filled(pos2(x, track.center().y), KNOB, colour);
    if let Some(at) = response.hover_pos().filter(|_| held_s.is_none()) {
        response.on_hover_text_at_pointer(format!("Replay to {:.1} s", time_at(at.x)));
    }
}

/// The time, which can be typed as `--time` takes it.
fn clock(ui: &mut Ui, workspace: &mut Workspace) {
    let limits = [0.0, Simulation::LONGEST_S];
    let scale = Scale { limits, slider: None, logarithmic: false, whole: false, unit: "s" };
    let shown_s = (workspace.session.timeline().clock_s() * 10.0).round() / 10.0;
    // Tenths would flicker past, and change the number's width.
    let shown_s = if workspace.session.timeline().playing { shown_s.floor() } else { shown_s };
    let (field, edit) =
        widgets::number_field(ui, Id::unique("clock"), "Time", shown_s, &scale, 68.0, None);
    field.on_hover_text("The time since the world opened, as `landloom render --time` takes it");
    match edit {
        Some(NumberEdit::Dragged(time_s) | NumberEdit::Typed(time_s)) => {
            workspace.session.timeline_mut().scrub(time_s);
            ui.ctx().request_repaint();
        }
        Some(NumberEdit::Unreadable(text)) => {
            workspace.toasts.warn(format!("“{text}” is not a number of seconds."));
        }
        None => {}
    }
}

fn hour(ui: &mut Ui, workspace: &mut Workspace) {
    let Ok(param) = Recipe::schema().param("sky.hour") else { return };
    let day = [0.0, 24.0];
    let scale =
        Scale { limits: day, slider: Some(day), logarithmic: false, whole: false, unit: "h" };
    let (session, opening) = (&workspace.session, workspace.session.value(param).as_f64());
    let (sky, opening) = (session.timeline().simulation().state().sky, opening.unwrap_or_default());
    // While the day runs, the field shows the present hour, and moves the opening one to suit.
    let runs = session.recipe().sky.day_minutes > 0.0;
    let hour = if runs { scale.rounded(sky.hour.into()) } else { opening };
    let opening_for = |wanted: f64| match runs {
        true => (opening + wanted - f64::from(sky.hour)).rem_euclid(24.0),
        false => wanted,
    };
    let (field, edit) =
        widgets::number_field(ui, Id::unique("hour"), "Time of day", hour, &scale, 120.0, None);
    let icon = if sky.dayness < 0.5 { Icon::Moon } else { Icon::Sun }.unicode();
    let at = field.rect.left_center() + vec2(theme::GAP, 0.0);
    ui.painter().text(at, egui::Align2::LEFT_CENTER, icon, theme::body(), theme::LABEL);
    field.on_hover_text("The time of day");
    let set = |hour| Command::set(&param.path, Value::Number(opening_for(hour)));
    match edit {
        Some(NumberEdit::Dragged(hour)) => workspace.drag(set(hour)),
        Some(NumberEdit::Typed(hour)) => workspace.apply(set(hour)),
        Some(NumberEdit::Unreadable(text)) => workspace.refuse(&param.refuse(&text)),
        None => {}
    }
}

fn weather_menu(ui: &mut Ui, workspace: &mut Workspace) {
    let now = workspace.session.timeline().simulation().kind();
    // Its own layout, so that its parts read from the left and the scrubber keeps its length.
    let (size, forward) = (vec2(108.0, theme::ROW), Layout::left_to_right(Align::Center));
    let button = ui.allocate_ui_with_layout(size, forward, |ui| {
        ui.set_min_size(size);
        drop_down(ui, weather::icon(now), &widgets::sentence_case(now.name()))
    });
    Popup::menu(&button.inner.accessible_name("Choose the weather")).show(|ui| {
        ui.set_width(130.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (kind, variant) in weather::kinds() {
            let icon = Some(weather::icon(kind));
            if widgets::list_row(ui, icon, &variant.label(), "", kind == now).clicked() {
                weather::choose(workspace, kind);
            }
        }
    });
}

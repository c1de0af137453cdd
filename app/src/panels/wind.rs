//! The Wind panel: a compass to drag, the gusts as they come, and the sliders.

use egui::{Align2, CursorIcon, Pos2, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};
use landloom_engine::Simulation;
use landloom_engine::param::Value;

use super::form;
use super::presets::preset_strip;
use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::{self, Graph, theme};

const COMPASS_WIDTH: f32 = 150.0;
/// The seconds before and after now that the plot spans.
const PLOT_S: [f64; 2] = [-24.0, 6.0];
const SAMPLES_A_SECOND: f64 = 6.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    ui.vertical_centered(|ui| {
        compass(ui, workspace);
        let wind = workspace.session.timeline().simulation().state().wind;
        let toward = point_of_compass(wind.heading_radians().to_degrees());
        let speed = format!("{:.1} m/s toward the {toward}", wind.speed_m_per_s);
        widgets::hint(ui, if wind.speed_m_per_s > 0.0 { &speed } else { "No wind" });
    });
    gusts(ui, workspace.session.timeline().simulation());
    ui.add_space(2.0);
    form(ui, workspace, "wind");
    preset_strip(ui, workspace, "wind");
}

/// North is up, so a heading is also an angle on the screen.
fn compass(ui: &mut Ui, workspace: &mut Workspace) {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(COMPASS_WIDTH), Sense::click_and_drag());
    let (centre, radius) = (rect.center(), COMPASS_WIDTH / 2.0 - 16.0);
    if let Some(at) = response.interact_pointer_pos().filter(|at| at.distance(centre) > 4.0) {
        let degrees = f64::from((at - centre).angle().to_degrees()).round().rem_euclid(360.0);
        workspace.drag(Command::set("wind.heading_degrees", Value::Number(degrees + 0.0)));
    }
    let recipe = workspace.session.recipe();
    let prevailing = recipe.wind.heading_degrees.unwrap_or(recipe.climate.wind_heading_degrees);
    response.widget_info(|| WidgetInfo {
        value: Some(prevailing.into()),
        ..WidgetInfo::labeled(Role::Slider, true, "Wind compass")
    });

    let painter = ui.painter();
    let at = |degrees: f32, reach: f32| centre + Vec2::angled(degrees.to_radians()) * reach;
    painter.circle(centre, radius, theme::CHROME, (1.0, theme::FILL));
    for degrees in (0..24).map(|tick| tick as f32 * 15.0) {
        let length = if degrees % 45.0 == 0.0 { 8.0 } else { 4.0 };
        painter
            .line_segment([at(degrees, radius - length), at(degrees, radius)], (1.0, theme::FILL));
    }
    for (degrees, letter) in [(0.0, "E"), (90.0, "S"), (180.0, "W"), (270.0, "N")] {
        let place = at(degrees, radius + 11.0);
        painter.text(place, Align2::CENTER_CENTER, letter, theme::small(), theme::MUTED);
    }
    let wander = |step: i8| prevailing + recipe.wind.wander_degrees * f32::from(step) / 24.0;
    let arc = (-24..=24).map(|step| at(wander(step), radius)).collect();
    painter.line(arc, (4.0, theme::ACCENT_FILL));
    let hot = response.hovered() || response.dragged();
    painter.circle_filled(
        at(prevailing, radius),
        5.0,
        if hot { theme::TEXT } else { theme::ACCENT },
    );

    let wind = workspace.session.timeline().simulation().state().wind;
    let colour = if wind.speed_m_per_s > 0.0 { theme::TEXT } else { theme::FILL };
    let (heading, reach) = (wind.heading_radians().to_degrees(), radius - 13.0);
    painter.line_segment([at(heading, -reach), at(heading, reach - 10.0)], (2.0, colour));
    let head = [(0.0, reach), (11.0, reach - 14.0), (-11.0, reach - 14.0)];
    let head = head.map(|(turn, reach)| at(heading + turn, reach));
    painter.add(Shape::convex_polygon(head.into(), colour, Stroke::NONE));
    response.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to where the wind should blow");
}

fn gusts(ui: &mut Ui, simulation: &Simulation) {
    let now_s = simulation.state().clock_s;
    // Samples keep their times as the plot slides, so that its line does not shimmer.
    let [first, last] = PLOT_S.map(|end_s| ((now_s + end_s) * SAMPLES_A_SECOND) as i64);
    let times_s = (first - 1..=last + 1).map(|sample| sample as f64 / SAMPLES_A_SECOND);
    let winds = Vec::from_iter(times_s.map(|time_s| (time_s - now_s, simulation.wind_at(time_s))));
    let base = winds.iter().map(|(_, wind)| wind.base_m_per_s).fold(0.5, f32::max);
    let graph = Graph::new(ui, "Gusts", 84.0, PLOT_S, [0.0, f64::from(base) * 1.7]);
    let points =
        winds.iter().map(|(s, wind)| graph.screen_from_values(*s, wind.speed_m_per_s.into()));
    let points: Vec<Pos2> = points.collect();

    let wind = simulation.state().wind;
    let now = graph.screen_from_values(0.0, wind.speed_m_per_s.into());
    graph.label_up(|speed| format!("{} m/s", (speed * 10.0).round() / 10.0));
    graph.label_across(|s| if s == 0.0 { "now".into() } else { format!("{s:+} s") });
    graph.painter.line(points.clone(), (1.0, theme::FILL));
    let past = graph.painter.with_clip_rect(graph.plot.with_max_x(now.x));
    past.line(points, (1.5, theme::ACCENT));
    graph.painter.circle_filled(now, 3.0, theme::TEXT);
    graph.read_out(format!("Gust {:.2}", wind.strength));
}

fn point_of_compass(heading_degrees: f32) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    POINTS[((heading_degrees / 45.0).round() as i32).rem_euclid(8) as usize]
}

//! A measured path's height profile and figures.

use egui::{Pos2, Ui, pos2};

use super::profile::{Profile, Station};
use crate::widgets::quantity::{distance, metres};
use crate::widgets::{self, theme};
use crate::widgets::{Graph, figures};

pub fn list_figures(ui: &mut Ui, profile: &Profile) {
    let [first, last] = [0.0, f64::MAX].map(|along_m| profile.station_at(along_m));
    let rise_m = last.ground_m - first.ground_m;
    figures(
        ui,
        &[
            ("Distance", distance(profile.length_m)),
            ("On the ground", distance(profile.walked_m)),
            ("Ascent", metres(profile.ascent_m)),
            ("Descent", metres(profile.descent_m)),
            ("Net rise", metres(rise_m)),
            ("Steepest", format!("{:.0}°", profile.steepest_degrees)),
        ],
    );
}

/// Returns the station that the pointer is over.
pub fn plot(ui: &mut Ui, profile: &Profile) -> Option<Station> {
    let [low_m, high_m] = profile.extremes_m();
    let span_m = (high_m - low_m).max(1.0);
    let up = [low_m - span_m * 0.1, low_m + span_m * 1.25];
    let graph = Graph::new(ui, "Height profile", 92.0, [0.0, profile.length_m], up);
    let columns = (graph.plot.width() as u32).max(1);
    let along =
        |column: u32| profile.station_at(profile.length_m * f64::from(column) / f64::from(columns));
    let stations: Vec<_> = (0..=columns).map(along).collect();
    let line = |height_m: fn(&Station) -> f64| -> Vec<Pos2> {
        stations.iter().map(|at| graph.screen_from_values(at.along_m, height_m(at))).collect()
    };
    let (ground, top) = (line(|at| at.ground_m), line(|at| at.top_m));
    let floor: Vec<_> = ground.iter().map(|at| pos2(at.x, graph.plot.bottom())).collect();
    graph.painter.add(widgets::band(&top, &ground, theme::WATER));
    graph.painter.add(widgets::band(&ground, &floor, theme::ACCENT_FILL));
    graph.painter.line(ground, (1.25, theme::ACCENT));
    graph.label_up(metres);
    graph.label_across(distance);

    let station = profile.station_at(graph.pointed()?);
    let at = graph.screen_from_values(station.along_m, station.ground_m);
    graph.painter.vline(at.x, graph.plot.y_range(), (1.0, theme::MUTED));
    graph.painter.circle(at, 3.5, theme::TEXT, (1.5, theme::GLASS));
    let text = format!("{} at {}", metres(station.ground_m), distance(station.along_m));
    graph.read_out(text);
    Some(station)
}

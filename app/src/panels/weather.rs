//! The Weather panel: a button for each kind, then the sliders that override it.

use egui::{Align2, FontId, Role, Sense, Ui, WidgetInfo, vec2};
use landloom_engine::param::{Choice, Variant};
use landloom_engine::recipe::WeatherKind;
use landloom_engine::{Simulation, WeatherState};
use lucide_icons::Icon;

use super::form::form_without;
use super::presets::preset_strip;
use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::{self, theme};

const KINDS_A_ROW: usize = 4;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let now = workspace.session.timeline().simulation().kind();
    let gap = 4.0;
    let width = ((ui.available_width() + gap) / KINDS_A_ROW as f32 - gap).floor();
    for row in Vec::from_iter(kinds()).chunks(KINDS_A_ROW) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for &(kind, variant) in row {
                if kind_button(ui, kind, variant, width, kind == now) {
                    choose(workspace, kind);
                }
            }
        });
    }
    ui.add_space(2.0);
    form_without(ui, workspace, "weather", &["weather.kind"]);
    if is_held_dry(workspace) {
        let text =
            format!("Nothing falls while the cloudiness is {} or less.", WeatherState::OVERCAST);
        widgets::callout(ui, Icon::Info, theme::ACCENT, &text);
    }
    preset_strip(ui, workspace, "weather");
}

pub fn kinds() -> impl Iterator<Item = (WeatherKind, &'static Variant)> {
    WeatherKind::VARIANTS.iter().filter_map(|it| Some((WeatherKind::from_name(it.name)?, it)))
}

pub fn icon(kind: WeatherKind) -> Icon {
    match kind {
        WeatherKind::Clear => Icon::Sun,
        WeatherKind::Cloudy => Icon::CloudSun,
        WeatherKind::Rain => Icon::CloudRain,
        WeatherKind::Storm => Icon::CloudLightning,
        WeatherKind::Snow => Icon::Snowflake,
        WeatherKind::Fog => Icon::CloudFog,
        _ => Icon::Cloudy,
    }
}

/// Changes to a kind of weather. The sliders go back to auto, or they would hide it.
pub fn choose(workspace: &mut Workspace, kind: WeatherKind) {
    let mut recipe = workspace.session.recipe().clone();
    let weather = &mut recipe.weather;
    (weather.kind, weather.cloudiness, weather.gloom, weather.fog) = (kind, None, None, None);
    (weather.rain, weather.snowfall, weather.wetness) = (None, None, None);
    (weather.snow_cover, weather.strikes_per_minute) = (None, None);
    let label = format!("Weather: {}", widgets::sentence_case(kind.name()));
    workspace.apply(Command::replace(label, recipe));
    workspace.session.timeline_mut().start_spell();
}

/// What a sky, weather or wind parameter that is on auto stands at now.
pub fn live_value(workspace: &Workspace, path: &str) -> Option<f64> {
    let (recipe, timeline) = (workspace.session.recipe(), workspace.session.timeline());
    let state = timeline.simulation().state();
    Some(f64::from(match path {
        "weather.cloudiness" => state.weather.cloudiness,
        "weather.gloom" => state.weather.gloom,
        "weather.fog" => state.weather.fog,
        "weather.rain" => state.weather.rain,
        "weather.snowfall" => state.weather.snowfall,
        "weather.wetness" => state.weather.wetness,
        "weather.snow_cover" => state.weather.snow_cover,
        "sky.latitude_degrees" => match recipe.climate.latitude_degrees {
            Some(degrees) => degrees,
            None => workspace.session.world()?.climate.as_ref()?.latitude_degrees,
        },
        "wind.heading_degrees" => recipe.climate.wind_heading_degrees.rem_euclid(360.0),
        "wind.gustiness" => state.wind.gustiness,
        "wind.base_speed_m_per_s" if state.wind.base_m_per_s > 0.0 => {
            state.wind.base_m_per_s / recipe.wind.strength
        }
        _ => return None,
    }))
}

/// Whether rain or snow would fall, were it not for the cloudiness slider.
fn is_held_dry(workspace: &Workspace) -> bool {
    let recipe = workspace.session.recipe();
    recipe.weather.cloudiness.is_some_and(|share| share <= WeatherState::OVERCAST) && {
        let mut free = recipe.clone();
        free.weather.cloudiness = None;
        let weather = Simulation::without_world(&free).state().weather;
        weather.rain + weather.snowfall > 0.0
    }
}

fn kind_button(ui: &mut Ui, kind: WeatherKind, variant: &Variant, width: f32, on: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 44.0), Sense::click());
    let label = variant.label();
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, on, format!("Weather: {label}")));
    let (fill, colour) = match (on, response.hovered() || response.has_focus()) {
        (true, _) => (theme::ACCENT_FILL, theme::ACCENT),
        (false, true) => (theme::FIELD_HOVER, theme::TEXT),
        (false, false) => (theme::FIELD, theme::LABEL),
    };
    let (painter, middle) = (ui.painter_at(rect), Align2::CENTER_CENTER);
    painter.rect_filled(rect, theme::RADIUS, fill);
    let large = FontId::proportional(17.0);
    painter.text(rect.center() - vec2(0.0, 7.0), middle, icon(kind).unicode(), large, colour);
    painter.text(rect.center() + vec2(0.0, 12.0), middle, label, theme::small(), theme::TEXT);
    response
        .on_hover_text(format!("{}\nPuts the sliders below back on auto.", variant.doc))
        .clicked()
}

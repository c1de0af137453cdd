use landloom_engine::param::{Params, Value};
use landloom_engine::{Backend, Recipe, Shaders, Simulation};

use super::{Command, Session, small_recipe, untitled, worldless};

fn rain() -> Command {
    Command::set("weather.kind", Value::Text("rain".into()))
}

fn weather(session: &Session) -> landloom_engine::WeatherState {
    session.timeline().simulation().state().weather
}

#[test]
fn no_parameter_of_the_sky_the_weather_the_wind_or_the_picture_regenerates_anything() {
    let mut session =
        Session::new(untitled(small_recipe()), Backend::Cpu, Shaders::embedded(), || {});
    session.wait_until_built();
    for section in ["sky", "weather", "wind", "water_look", "picture", "render", "foliage", "grass"]
    {
        let before = session.recipe().clone();
        for param in Recipe::schema().section(section).unwrap().params() {
            let flipped = Value::Toggle(param.default != Value::Toggle(true));
            let highest = param.range.as_ref().map(|range| Value::Number(*range.end()));
            session.apply(Command::set(&param.path, highest.unwrap_or(flipped))).ok();
            assert!(!session.is_building(), "{}", param.path);
        }
        assert_ne!(*session.recipe(), before, "{section}");
    }
}

#[test]
fn a_new_weather_shows_at_once_while_paused_and_eases_in_while_playing() {
    let mut session = worldless(untitled(Recipe::default()));
    session.apply(rain()).unwrap();
    assert!(weather(&session).rain > 0.5 && weather(&session).wetness == 1.0);
    session.undo();
    assert_eq!(weather(&session), Default::default());

    session.timeline_mut().playing = true;
    session.apply(rain()).unwrap();
    session.timeline_mut().advance(1.0 / 60.0);
    assert!((0.2501..0.26).contains(&weather(&session).cloudiness));
    session.timeline_mut().speed = 15.0;
    session.timeline_mut().advance(0.7);
    assert!(weather(&session).rain > 0.5);
}

#[test]
fn a_slider_moves_the_air_at_once_and_leaves_the_ground_to_dry() {
    let mut session = worldless(untitled(Recipe::default()));
    session.apply(rain()).unwrap();
    session.timeline_mut().playing = true;
    session.drag(Command::set("weather.rain", Value::Number(0.0))).unwrap();
    assert_eq!((weather(&session).rain, weather(&session).wetness), (0.0, 1.0));
}

#[test]
fn paused_time_stands_still_and_the_scrubber_replays_as_the_command_line_does() {
    let mut session = worldless(untitled(Recipe::default()));
    session.timeline_mut().advance(0.5);
    assert_eq!(session.timeline().clock_s(), 0.0);
    session.timeline_mut().playing = true;
    session.timeline_mut().advance(0.3);
    session.apply(Command::set("weather.cycle", Value::Toggle(true))).unwrap();
    session.timeline_mut().scrub(777.7);

    let mut fresh = Simulation::without_world(session.recipe());
    fresh.replay(777.7);
    assert_eq!(session.timeline().simulation().moment(), fresh.moment());
    session.open(untitled(Recipe::default()));
    assert!(session.timeline().clock_s() == 0.0 && session.timeline().playing);
}

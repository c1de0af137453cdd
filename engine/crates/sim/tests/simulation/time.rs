use landloom_base::param::{Params, Value};
use landloom_recipe::{Recipe, WeatherKind};
use landloom_sim::Simulation;

use crate::{WEEK_S, open, recipe, run};

const RESTLESS: &str = "weather.cycle=on weather.spell_s=12 weather.kind=storm";

#[test]
fn the_state_is_the_same_at_any_frame_rate() {
    let after = |frames_per_s: f64| {
        let mut simulation = open("");
        simulation.set_kind(WeatherKind::Storm);
        run(&mut simulation, 8.0, frames_per_s);
        *simulation.state()
    };
    let whole = after(0.125);
    assert!((0.1..0.9).contains(&whole.weather.rain) && whole.weather.wetness > 0.0);
    // Powers of two add up to the very same clock.
    assert!([1.0, 16.0, 256.0].map(after) == [whole; 3]);
    for state in [7.0, 60.0, 144.0].map(after) {
        assert!((state.weather.rain - whole.weather.rain).abs() < 1e-6);
        assert!((state.weather.wetness - whole.weather.wetness).abs() < 1e-6);
        assert!(state.wind.travel_m.distance(whole.wind.travel_m) < 1e-6);
    }
}

#[test]
fn a_replay_reaches_the_state_that_playing_does_from_wherever_it_was() {
    let (mut played, mut scrubbed) = (open(RESTLESS), open(RESTLESS));
    for frame in 0..4000 {
        played.tick(f64::from(landloom_base::scramble(frame) % 100) / 997.0);
    }
    scrubbed.tick(900.0);
    scrubbed.replay(played.state().clock_s);
    assert_eq!(scrubbed.state(), played.state());
    assert_eq!(scrubbed.moment().previous, scrubbed.moment().current);
}

#[test]
fn a_week_of_changing_weather_is_the_same_on_every_machine() {
    let mut simulation = open("weather.cycle=on");
    simulation.replay(WEEK_S);
    let state = simulation.state();
    let figures = (state.weather.rain_clock_s, state.wind.travel_m.to_array());
    assert_eq!(figures, (90637.95823788643, [1659928.3619636446, 1392186.8590846136]));
}

#[test]
fn a_moment_holds_the_states_on_either_side_of_the_last_tick() {
    let mut simulation = open(RESTLESS);
    simulation.tick(0.25);
    let before = *simulation.state();
    simulation.tick(0.5);
    assert_eq!((simulation.moment().previous, simulation.moment().current.clock_s), (before, 0.75));
}

#[test]
fn a_time_that_is_negative_or_not_finite_is_no_time() {
    let mut simulation = open(RESTLESS);
    simulation.tick(1.3);
    let before = *simulation.state();
    for dt_s in [0.0, -1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        simulation.tick(dt_s);
        assert_eq!(*simulation.state(), before);
        assert!(simulation.wind_at(dt_s).velocity().is_finite());
    }
    simulation.replay(f64::NAN);
    assert_eq!(simulation, open(RESTLESS));
    simulation.tick(1e300);
    assert_eq!(simulation.state().clock_s, Simulation::LONGEST_S);
}

#[test]
fn values_out_of_range_count_as_their_defaults() {
    let mut faulty = recipe("weather.kind=rain");
    faulty.weather.rain = Some(f32::NAN);
    (faulty.weather.drying_s, faulty.wind.strength, faulty.sky.hour) = (0.0, -1.0, f32::INFINITY);
    faulty.climate.wind_heading_degrees = f32::NAN;
    assert_eq!(Simulation::without_world(&faulty), open("weather.kind=rain"));
}

#[test]
fn every_number_changes_the_course_and_keeps_it_finite_at_either_end_of_its_range() {
    let course = |recipe: &Recipe| {
        let mut simulation = Simulation::without_world(recipe);
        let mut states = run(&mut simulation, 4.0, 1.0);
        for kind in [WeatherKind::Clear, WeatherKind::Snow, WeatherKind::Rain] {
            simulation.set_kind(kind);
            states.extend(run(&mut simulation, 100.0, 0.25));
        }
        format!("{states:?}")
    };
    let usual = recipe("weather.cycle=on weather.spell_s=40 weather.kind=storm");
    for param in Recipe::schema().params() {
        let ours = param.path.starts_with("weather.") || param.path.starts_with("wind.");
        let Some(range) = param.range.clone().filter(|_| ours) else { continue };
        let [low, high] = [*range.start(), *range.end()].map(|end| {
            let mut recipe = usual.clone();
            // The ends of a heading are the same direction.
            let end = if param.path == "wind.heading_degrees" { end / 4.0 } else { end };
            recipe.set(&param.path, Value::Number(end)).unwrap();
            course(&recipe)
        });
        assert!(low != high, "{} does nothing", param.path);
        assert!(!(low + &high).contains("NaN"), "{}", param.path);
    }
}

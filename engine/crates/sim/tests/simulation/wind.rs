use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, Vec3, Vec3Swizzles};
use landloom_recipe::WeatherKind;

use crate::{WEEK_S, kinds, open, recipe, run};

fn extremes(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

#[test]
fn over_a_week_the_heading_and_the_gusts_fill_their_bounds_and_never_leave_them() {
    let mut simulation = open("");
    let week = (0..(WEEK_S / 13.1) as u32).map(|_| {
        simulation.tick(13.1);
        simulation.state().wind
    });
    let week = Vec::from_iter(week);
    let (low, high) = extremes(week.iter().map(|wind| wind.heading_radians()));
    assert!((0.23..0.25).contains(&low) && (1.15..1.17).contains(&high), "{low} {high}");
    let (low, high) = extremes(week.iter().map(|wind| wind.strength));
    assert!((0.12..0.14).contains(&low) && (1.03..1.05).contains(&high), "{low} {high}");
    for wind in week {
        let speed = 1.6 * (0.5 + 0.85 * wind.strength);
        assert!((wind.velocity().length() - speed).abs() < 1e-5 && wind.velocity().y == 0.0);
    }
}

#[test]
fn gustiness_widens_the_swings_within_the_same_bounds() {
    let swings = ["0", "0.5", "1", "3"].map(|gustiness| {
        let simulation = open(&format!("wind.gustiness={gustiness}"));
        let gusts = (0..20_000).map(|at| simulation.wind_at(f64::from(at) * 0.37).strength);
        let (low, high) = extremes(gusts.clone());
        assert!(low >= 0.12 && high <= 1.05);
        gusts.map(|gust| (gust - 0.585).abs()).sum::<f32>()
    });
    assert!(swings[0] < 0.01 && swings.is_sorted_by(|a, b| a * 1.3 < *b), "{swings:?}");
}

#[test]
fn the_wind_is_known_from_the_clock_whatever_the_seed() {
    let mut simulation = open("seed=9 weather.seed=4");
    simulation.tick(5000.25);
    let (now, foretold) = (simulation.state().wind, open("").wind_at(5000.25));
    assert_eq!((now.velocity(), now.strength), (foretold.velocity(), foretold.strength));
}

#[test]
fn the_heading_is_the_climates_unless_the_wind_has_its_own() {
    let steady = "wind.wander_degrees=0 climate.wind_heading_degrees=90";
    let wind = open(steady).state().wind;
    assert!((wind.heading_radians() - FRAC_PI_2).abs() < 1e-6 && wind.velocity().z > 0.9);
    let wind = open(&format!("{steady} wind.heading_degrees=180")).state().wind;
    assert!(wind.velocity().normalize().abs_diff_eq(Vec3::NEG_X, 1e-6));
}

#[test]
fn a_storm_is_a_gale_and_the_windiest_weather() {
    let mut simulation = open("");
    let mut speeds = Vec::from_iter(kinds().map(|kind| {
        simulation.set_kind(kind);
        simulation.tick(10.0);
        let states = run(&mut simulation, 120.0, 1.0);
        (states.iter().map(|it| it.wind.speed_m_per_s).sum::<f32>() / 121.0, kind)
    }));
    speeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    assert!(speeds[0].1 == WeatherKind::Storm && speeds[0].0 > 17.2, "{speeds:?}");
    let doubled = open("wind.strength=2").state().wind.speed_m_per_s;
    assert_eq!(doubled, 2.0 * open("").state().wind.speed_m_per_s);
}

#[test]
fn disabled_or_indoors_it_is_exactly_zero_at_once_and_the_air_stands_still() {
    for indoors in [false, true] {
        let mut simulation = open("weather.kind=storm");
        simulation.tick(3.3);
        let before = simulation.state().wind;
        simulation.set_indoors(indoors);
        simulation.set_recipe(&recipe(&format!("weather.kind=storm wind.enabled={indoors}")));
        for wind in run(&mut simulation, 2.0, 30.0).iter().map(|state| state.wind) {
            assert_eq!((wind.velocity(), wind.strength, wind.base_m_per_s), (Vec3::ZERO, 0.0, 0.0));
            assert_eq!(wind.travel_m, before.travel_m);
        }
        simulation.set_indoors(false);
        simulation.set_recipe(&recipe("weather.kind=storm"));
        assert_eq!(simulation.state().wind.base_m_per_s, before.base_m_per_s);
    }
}

#[test]
fn the_travel_is_the_integral_of_the_velocity() {
    let mut simulation = open("");
    simulation.set_kind(WeatherKind::Storm);
    let states = run(&mut simulation, 30.0, 200.0);
    let mut summed = DVec2::ZERO;
    for state in &states[1..] {
        summed += state.wind.velocity().xz().as_dvec2() / 200.0;
        assert!(summed.distance(state.wind.travel_m) < 0.3, "at {} s", state.clock_s);
    }
    assert!(summed.length() > 300.0);
}

#[test]
fn the_steady_travel_has_no_gusts_and_does_not_jump_when_the_heading_changes() {
    let mut simulation = open("weather.kind=storm wind.heading_degrees=90");
    for state in run(&mut simulation, 30.0, 7.0) {
        assert!(state.wind.steady_travel_m.abs_diff_eq(DVec2::Y * 18.0 * state.clock_s, 1e-6));
    }
    simulation.set_recipe(&recipe("weather.kind=storm wind.heading_degrees=0"));
    simulation.tick(2.0);
    assert!(simulation.state().wind.steady_travel_m.abs_diff_eq(DVec2::new(36.0, 540.0), 1e-6));
}

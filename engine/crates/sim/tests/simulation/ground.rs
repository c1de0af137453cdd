use landloom_recipe::WeatherKind;

use crate::{open, recipe, run};

#[test]
fn the_ground_stays_wet_after_the_last_drop_and_dries_in_three_minutes() {
    let mut simulation = open("weather.kind=rain");
    simulation.set_kind(WeatherKind::Clear);
    let states = run(&mut simulation, 190.0, 1.0);
    let at = |second: usize| states[second].weather;
    assert!(at(5).rain == 0.0 && at(5).wetness > 0.97);
    assert!((at(30).wetness - at(120).wetness - 0.5).abs() < 1e-5);
    assert!(at(175).wetness > 0.0 && at(190).wetness == 0.0);
}

#[test]
fn nothing_gets_wet_before_the_first_drop_and_drizzle_wets_less_than_rain() {
    let mut simulation = open("");
    simulation.set_kind(WeatherKind::Rain);
    let states = run(&mut simulation, 30.0, 10.0);
    assert!(states.iter().all(|it| it.weather.rain > 0.0 || it.weather.wetness == 0.0));
    assert!(states[120].weather.wetness < 0.5 && states[300].weather.wetness == 1.0);
    assert!((0.2..0.6).contains(&open("weather.rain=0.1").state().weather.wetness));
}

#[test]
fn the_rain_clock_runs_exactly_while_rain_falls() {
    let (mut simulation, mut rained_s) = (open(""), 0.0);
    for kind in [WeatherKind::Rain, WeatherKind::Snow, WeatherKind::Storm, WeatherKind::Clear] {
        simulation.set_kind(kind);
        for pair in run(&mut simulation, 14.3, 50.0).windows(2) {
            let (before, after) = (pair[0].weather, pair[1].weather);
            if before.rain == 0.0 && after.rain == 0.0 {
                assert!((after.rain_clock_s - before.rain_clock_s).abs() < 1e-9);
            }
            rained_s += if after.rain > 0.0 { 0.02 } else { 0.0 };
            assert!((after.rain_clock_s - rained_s).abs() < 0.1);
        }
    }
    assert!(rained_s > 30.0);
}

#[test]
fn snow_builds_up_and_melts_gradually_into_wet_ground_and_faster_in_rain() {
    let mut simulation = open("");
    simulation.set_kind(WeatherKind::Snow);
    let states = run(&mut simulation, 75.0, 1.0);
    assert!((0.4..0.6).contains(&states[38].weather.snow_cover));
    assert_eq!((states[75].weather.snow_cover, states[75].weather.wetness), (1.0, 0.0));
    let [sun, rain] = [WeatherKind::Clear, WeatherKind::Rain].map(|kind| {
        let mut thaw = simulation.clone();
        thaw.set_kind(kind);
        run(&mut thaw, 400.0, 1.0)
    });
    assert!((0.7..0.8).contains(&sun[60].weather.snow_cover) && sun[60].weather.wetness > 0.3);
    assert!(rain[60].weather.snow_cover < 0.55);
    assert_eq!((sun[400].weather.snow_cover, sun[400].weather.wetness), (0.0, 0.0));
}

#[test]
fn held_ground_eases_to_its_slider_and_stays_there() {
    let mut simulation = open("");
    simulation.set_recipe(&recipe("weather.wetness=0.25 weather.snow_cover=1"));
    let states = run(&mut simulation, 600.0, 1.0);
    assert_eq!(states[5].weather.snow_cover, 0.5);
    assert_eq!((states[600].weather.wetness, states[600].weather.snow_cover), (0.25, 1.0));
}

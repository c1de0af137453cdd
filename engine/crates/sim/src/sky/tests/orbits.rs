use landloom_recipe::Preset;

use super::*;
use crate::Simulation;

fn sun(hour: f32, season: f32, latitude_degrees: f32) -> Vec3 {
    fair(&settings(hour, season, false), latitude_degrees).sun_direction
}

#[test]
fn the_noon_sun_has_the_height_that_latitude_and_season_give() {
    for even_days in [false, true] {
        for latitude in [-55.0_f32, -30.0, 30.0, 45.0, 60.0] {
            for (season, tilt) in [(0.0, -1.0), (0.25, 0.0), (0.5, 1.0), (0.75, 0.0)] {
                let noon = fair(&settings(12.0, season, even_days), latitude).sun_direction;
                let expected = 90.0 - latitude.abs() + tilt * TILT_DEGREES;
                assert!((degrees_of(noon.y) - expected).abs() < 0.01, "{latitude} {season}");
                assert!(noon.x.abs() < 1e-5 && noon.z * latitude > 0.0, "it faces the equator");
            }
        }
    }
}

#[test]
fn true_days_are_as_long_as_the_sunrise_equation_says() {
    for latitude in [-50.0_f32, 0.0, 20.0, 45.0, 63.0] {
        for (season, declination) in [(0.0, -TILT_DEGREES), (0.25, 0.0), (0.5, TILT_DEGREES)] {
            let cosine = -latitude.abs().to_radians().tan() * declination.to_radians().tan();
            let expected_minutes = 2.0 * cosine.acos().to_degrees() * 4.0;
            let up = minutes().filter(|&hour| sun(hour, season, latitude).y > 0.0).count();
            assert!((up as f32 - expected_minutes).abs() < 2.0, "{latitude} {season}: {up}");
        }
    }
}

#[test]
fn beyond_the_polar_circles_summer_has_no_night_and_winter_no_day() {
    for latitude in [70.0, -70.0, 90.0] {
        assert!(minutes().all(|hour| sun(hour, 0.5, latitude).y > 0.0));
        assert!(minutes().all(|hour| sun(hour, 0.0, latitude).y < 0.0));
    }
}

#[test]
fn even_days_run_from_due_east_at_six_to_due_west_at_eighteen() {
    for latitude in [-90.0, -38.0, 0.0, 45.0, 90.0] {
        for season in [0.0, 0.38, 0.5] {
            let sun = |hour| fair(&settings(hour, season, true), latitude).sun_direction;
            assert!(sun(6.0).abs_diff_eq(Vec3::X, 1e-5) && sun(18.0).abs_diff_eq(-Vec3::X, 1e-5));
            assert!(sun(12.0).y > 0.1 && sun(0.0).y < -0.1);
        }
    }
}

#[test]
fn the_skys_own_latitude_comes_before_the_climates() {
    let mut sky = Sky::default();
    let tropical = fair(&sky, 10.0);
    assert_ne!(fair(&sky, 60.0), tropical);
    sky.latitude_degrees = Some(10.0);
    assert_eq!(fair(&sky, 60.0), tropical);
}

#[test]
fn the_moon_stands_as_far_from_the_sun_as_its_phase_says() {
    for phase in [0.0, 0.1, 0.25, 0.5, 0.8] {
        let mut sky = settings(21.3, 0.61, false);
        sky.moon_phase = phase;
        let state = fair(&sky, 52.0);
        let apart = state.moon_direction.dot(state.sun_direction);
        assert!((apart - (phase * std::f32::consts::TAU).cos()).abs() < 1e-4, "{phase}");
    }
    let mut first_quarter = settings(18.0, 0.25, false);
    first_quarter.moon_phase = 0.25;
    assert!(fair(&first_quarter, 52.0).moon_direction.x.abs() < 1e-4, "due south at sunset");
}

#[test]
fn the_stars_wheel_about_the_pole_and_carry_the_sun_with_them() {
    let (up, north) = 52.0_f32.to_radians().sin_cos();
    let among_stars = |hour| {
        let state = fair(&settings(hour, 0.3, false), 52.0);
        assert!((state.stars_from_world * Vec3::new(0.0, up, -north)).abs_diff_eq(Vec3::Y, 1e-5));
        state.stars_from_world * state.sun_direction
    };
    assert!(minutes().all(|hour| among_stars(hour).abs_diff_eq(among_stars(0.0), 1e-4)));
}

#[test]
fn a_running_day_comes_round_in_its_length_and_a_still_one_stays() {
    let mut sky = settings(16.0, 0.4, true);
    let after = |sky: &Sky, clock_s| SkyState::at(sky, 45.0, clock_s, &WeatherState::default());
    assert_eq!(after(&sky, 5000.0), after(&sky, 0.0));
    sky.day_minutes = 10.0;
    for (clock_s, hour) in [(0.0, 16.0), (150.0, 22.0), (300.0, 4.0), (600_000.0, 16.0)] {
        assert!((after(&sky, clock_s).hour - hour).abs() < 1e-3);
    }
    let a_week_on = after(&sky, 600.0 * 29.53 / 4.0).moon_phase;
    assert!((a_week_on - sky.moon_phase - 0.25).abs() < 1e-4);
}

#[test]
fn every_world_opens_under_a_low_warm_sun_in_the_west() {
    let worlds: Vec<_> =
        Preset::built_in().iter().filter(|preset| preset.kind == "world").collect();
    assert!(worlds.len() > 10);
    // The stylised island sets an hour of its own.
    for world in worlds.into_iter().filter(|world| world.name != "terraces") {
        let (name, recipe) = (&world.name, world.recipe());
        let SkyState { sun_direction: sun, key, .. } =
            Simulation::without_world(&recipe).state().sky;
        let south_of_west = sun.z.atan2(-sun.x).to_degrees();
        assert!((15.0..=20.0).contains(&degrees_of(sun.y)), "{name}: {sun}");
        assert!((-8.0..=30.0).contains(&south_of_west), "{name}: {south_of_west}");
        assert!(key.x > 1.5 * key.z, "{name}: {key}");
    }
}

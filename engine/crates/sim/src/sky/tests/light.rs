use super::*;

fn under(hour: f32, change: impl FnOnce(&mut WeatherState)) -> SkyState {
    let mut weather = WeatherState::default();
    change(&mut weather);
    SkyState::at(&settings(hour, 0.38, true), 45.0, 0.0, &weather)
}

fn on_level_ground(state: &SkyState) -> Vec3 {
    state.ambient + state.key * state.key_direction.y.max(0.0)
}

#[test]
fn before_any_update_it_is_full_day_in_the_documented_colours() {
    let linear = |byte: u8| ((f32::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
    let state = SkyState::default();
    assert!(state.zenith.abs_diff_eq([0x7f, 0xb2, 0xe5].map(linear).into(), 1e-6));
    assert!(state.horizon.abs_diff_eq([0xdf, 0xe9, 0xd8].map(linear).into(), 1e-6));
    assert_eq!((state.key_direction, state.dayness), (Vec3::new(0.3, 0.8, 0.3).normalize(), 1.0));
}

#[test]
fn no_light_jumps_from_one_minute_to_the_next() {
    for (latitude, even_days, moon_phase) in
        [(0.0, true, 0.5), (45.0, true, 0.3), (-66.0, false, 0.8)]
    {
        let lights = |hour| {
            let mut sky = settings(hour, 0.2, even_days);
            sky.moon_phase = moon_phase;
            let SkyState { key, key_direction, ambient, zenith, horizon, glow, .. } =
                fair(&sky, latitude);
            [key_direction * key.length() * 0.3, ambient, zenith, horizon, glow]
        };
        for hour in minutes() {
            let (now, next) = (lights(hour), lights(hour + 1.0 / 60.0));
            let most = (0..5).map(|i| now[i].distance(next[i])).fold(0.0, f32::max);
            assert!(most < 0.09, "{most} at {hour} and {latitude}");
        }
    }
}

#[test]
fn the_key_light_is_the_warm_sun_by_day_and_the_blue_moon_by_night() {
    let (day, night) = (under(15.0, |_| ()), under(23.0, |_| ()));
    assert_eq!((day.key_direction, day.dayness), (day.sun_direction, 1.0));
    assert_eq!((night.key_direction, night.dayness), (night.moon_direction, 0.0));
    assert!(day.key.x > day.key.z && day.ambient.z > day.ambient.x);
    assert!(night.key.z > 2.0 * night.key.x && night.ambient.z > 2.0 * night.ambient.x);
    let share = luminance(on_level_ground(&night)) / luminance(on_level_ground(&day));
    assert!((0.15..0.35).contains(&share), "night is dim and readable: {share}");
}

#[test]
fn the_sun_reddens_as_it_sinks() {
    let blueness =
        [12.0, 15.0, 16.5, 17.5, 17.95].map(|hour| under(hour, |_| ()).key).map(|k| k.z / k.x);
    assert!(blueness.is_sorted_by(|high, low| high > low) && blueness[4] < 0.2, "{blueness:?}");
}

#[test]
fn a_new_moon_leaves_only_the_skys_light() {
    let mut sky = settings(0.0, 0.38, true);
    sky.moon_phase = 0.0;
    let state = fair(&sky, 45.0);
    assert!(state.key == Vec3::ZERO && luminance(state.ambient) > 0.08);
}

#[test]
fn soaked_ground_on_a_rainy_night_is_about_as_bright_as_dry_ground_under_the_moon() {
    let rainy = under(23.0, |w| (w.cloudiness, w.gloom, w.wetness) = (0.98, 0.6, 1.0));
    let [wet, dry] = [rainy, under(23.0, |_| ())].map(|state| luminance(on_level_ground(&state)));
    assert!((0.7..1.1).contains(&(0.7 * wet / dry)), "{wet} against {dry}");
}

#[test]
fn a_closed_sky_has_no_hard_light_and_a_storm_is_darker_until_lightning_strikes() {
    let storm = |w: &mut WeatherState| (w.cloudiness, w.gloom) = (1.0, 1.0);
    let struck =
        |w: &mut WeatherState| (w.cloudiness, w.gloom, w.lightning.flash) = (1.0, 1.0, 1.0);
    let (overcast, storm) = (under(12.0, |w| w.cloudiness = 1.0), under(12.0, storm));
    assert_eq!((overcast.key, storm.key), (Vec3::ZERO, Vec3::ZERO));
    let levels = [storm, overcast, under(12.0, |_| ())].map(|s| luminance(on_level_ground(&s)));
    assert!(levels.is_sorted_by(|dark, light| 1.3 * dark < *light), "{levels:?}");
    assert!(storm.zenith.z > 1.5 * storm.zenith.x && storm.zenith.y < 0.5 * storm.horizon.y);
    assert!(luminance(under(12.0, struck).ambient) > 1.5 * levels[0]);
}

#[test]
fn every_light_is_finite_and_not_negative_anywhere_on_the_globe() {
    let weather = WeatherState { cloudiness: 0.8, fog: 1.0, snowfall: 1.0, ..Default::default() };
    for latitude in [-90.0, -23.44, 0.0, 66.56, 90.0] {
        for step in 0..2000 {
            let mut sky =
                settings((step % 97) as f32 / 4.0, (step % 5) as f32 / 4.0, step % 2 == 0);
            sky.day_minutes = [0.0, 1e-30, 20.0][step % 3];
            let state = SkyState::at(&sky, latitude, 1e3 * step as f64, &weather);
            for colour in [state.key, state.ambient, state.zenith, state.horizon, state.glow] {
                assert!(colour.cmpge(Vec3::ZERO).all() && colour.max_element() < 4.0, "{state:?}");
            }
            assert!(state.key_direction.is_normalized() && (0.0..=24.0).contains(&state.hour));
        }
    }
}

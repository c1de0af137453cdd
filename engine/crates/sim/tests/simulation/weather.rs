use std::collections::HashSet;

use landloom_base::param::Choice;
use landloom_recipe::{Preset, WeatherKind};
use landloom_sim::{SceneState, Simulation, WeatherState};

use crate::{kinds, open, recipe, run};

fn eased(state: &SceneState) -> [f32; 6] {
    let WeatherState { cloudiness, gloom, fog, rain, snowfall, .. } = state.weather;
    [cloudiness, gloom, fog, rain, snowfall, state.wind.base_m_per_s / 20.0]
}

fn clouds_lead(state: &SceneState) -> bool {
    let weather = &state.weather;
    weather.rain + weather.snowfall + weather.lightning.flash == 0.0 || weather.cloudiness >= 0.9
}

fn settled(kind: WeatherKind) -> Simulation {
    open(&format!("weather.kind={}", kind.name()))
}

#[test]
fn the_default_weather_is_the_state_before_the_first_update() {
    let state = SceneState::default();
    assert_eq!(Simulation::default().state().weather, state.weather);
    assert_eq!(
        (state.weather.wetness, state.wind.direction.x, state.wind.strength),
        (0.0, 1.0, 0.4)
    );
}

#[test]
fn a_world_opens_with_its_weather_settled() {
    let presets = Preset::built_in().iter().filter(|preset| preset.kind == "weather");
    let presets = presets.map(Preset::recipe).filter(|recipe| !recipe.weather.cycle);
    for mut simulation in
        kinds().map(settled).chain(presets.map(|it| Simulation::without_world(&it)))
    {
        let opening = *simulation.state();
        simulation.tick(2000.0);
        let (before, after) = (opening.weather, simulation.state().weather);
        assert_eq!(eased(&opening), eased(simulation.state()));
        assert_eq!((before.wetness, before.snow_cover), (after.wetness, after.snow_cover));
    }
    assert_eq!(settled(WeatherKind::Rain).state().weather.wetness, 1.0);
    assert_eq!(settled(WeatherKind::Snow).state().weather.snow_cover, 1.0);
}

#[test]
fn every_change_takes_ten_seconds_with_clouds_leading_and_no_overshoot_or_jump() {
    for (from, to) in kinds().flat_map(|from| kinds().map(move |to| (from, to))) {
        let mut simulation = settled(from);
        simulation.tick(3.3);
        let before = eased(simulation.state());
        simulation.set_kind(to);
        let states = run(&mut simulation, 10.05, 40.0);
        let goal = eased(settled(to).state());
        assert_eq!((eased(&states[0]), eased(simulation.state())), (before, goal));
        assert!(from == to || eased(&states[1]) != before && eased(&states[380]) != goal);
        for pair in states.windows(2) {
            assert!(clouds_lead(&pair[1]), "{from:?} to {to:?}");
            for ((was, is), goal) in eased(&pair[0]).into_iter().zip(eased(&pair[1])).zip(goal) {
                assert!((was.min(goal)..=was.max(goal)).contains(&is), "{from:?} to {to:?}");
                assert!((is - was).abs() < 0.012, "{from:?} to {to:?}: {was} then {is}");
            }
        }
    }
}

#[test]
fn clouds_lead_and_nothing_jumps_however_often_a_change_is_interrupted() {
    let (kinds, mut simulation) = (Vec::from_iter(kinds()), open(""));
    let mut last = *simulation.state();
    for turn in 0..300 {
        let dice = landloom_base::scramble(turn) as usize;
        simulation.set_kind(kinds[dice % kinds.len()]);
        for state in run(&mut simulation, (dice >> 8) as f64 % 90.0 / 10.0, 20.0) {
            let mut moves = eased(&state).into_iter().zip(eased(&last));
            assert!(clouds_lead(&state) && moves.all(|(is, was)| (is - was).abs() < 0.03));
            last = state;
        }
    }
}

#[test]
fn sliders_override_the_kind_and_rain_brings_its_own_clouds() {
    let weather = open("weather.kind=storm weather.rain=0.3 weather.gloom=0.2").state().weather;
    assert_eq!((weather.rain, weather.gloom, weather.cloudiness), (0.3, 0.2, 1.0));
    let shower = open("weather.rain=0.3").state().weather;
    assert!(shower.rain == 0.3 && shower.cloudiness >= 0.9);
    let held_open = open("weather.kind=rain weather.cloudiness=0.5").state().weather;
    assert_eq!((held_open.rain, held_open.cloudiness), (0.0, 0.5));
}

#[test]
fn a_target_that_moves_in_every_frame_is_still_followed() {
    let (mut simulation, mut recipe) = (open(""), recipe(""));
    for frame in 0..1200 {
        recipe.weather.rain = Some(0.5 + (frame % 2) as f32 * 0.01);
        simulation.set_recipe(&recipe);
        simulation.tick(1.0 / 30.0);
    }
    assert!(simulation.state().weather.rain > 0.4);
}

#[test]
fn the_cycle_is_seeded_visits_every_kind_and_keeps_its_pace() {
    let spells = |settings: &str| {
        let mut simulation = open(&format!("weather.cycle=on weather.spell_s=20 {settings}"));
        let mut spells = vec![simulation.kind()];
        for _ in 0..2000 {
            simulation.tick(3.0);
            assert!(clouds_lead(simulation.state()));
            spells.push(simulation.kind());
        }
        spells.dedup();
        spells
    };
    let usual = spells("");
    assert!(usual == spells("") && usual != spells("weather.seed=2"));
    assert_eq!(HashSet::<_>::from_iter(usual.clone()), kinds().collect());
    assert!(usual[0] == WeatherKind::Clear && (270..330).contains(&usual.len()), "{}", usual.len());
    assert!(!spells("climate.latitude_degrees=10").contains(&WeatherKind::Snow));
    assert!(!spells("climate.latitude_degrees=-80").contains(&WeatherKind::Rain));
    assert!(!spells("weather.snow_share=1").contains(&WeatherKind::Rain));
}

#[test]
fn only_storms_flash_at_about_their_rate_and_not_when_switched_off() {
    let bolts = |settings: &str| {
        let strikes =
            run(&mut open(settings), 1200.0, 4.0).into_iter().map(|it| it.weather.lightning);
        let strikes = strikes.filter(|strike| strike.flash > 0.0).inspect(|strike| {
            assert!(strike.flash <= 1.0 && strike.place.abs().max_element() <= 1.0);
        });
        HashSet::<_>::from_iter(strikes.map(|strike| strike.seed)).len()
    };
    assert!((150..210).contains(&bolts("weather.kind=storm")));
    assert_eq!(bolts("weather.kind=storm weather.lightning=off") + bolts("weather.kind=rain"), 0);
    let mut storm = settled(WeatherKind::Storm);
    assert_eq!(storm.state().weather.lightning.flash, 0.0);
    storm.replay(1.0);
    assert_eq!(storm.state().weather.lightning.flash, 1.0);
}

#[test]
fn a_game_can_set_the_weather_at_once_and_it_eases_on_from_there() {
    let (mut simulation, mut weather) = (open(""), WeatherState::default());
    (weather.fog, weather.wetness, weather.gloom, weather.rain) = (0.8, 0.5, f32::NAN, -3.0);
    simulation.set_weather(&weather);
    let now = simulation.state().weather;
    assert_eq!((now.fog, now.wetness, now.gloom, now.rain), (0.8, 0.5, 0.0, 0.0));
    simulation.tick(5.0);
    assert!((0.1..0.7).contains(&simulation.state().weather.fog));
    simulation.settle();
    assert_eq!(simulation.state().weather, WeatherState::default());
}

use glam::Vec3;
use landloom_sim::sky::model::{self, HORIZON_RISE, Palette};
use landloom_sim::{Moment, SceneState};

use super::*;
use crate::sky::air::{Atmosphere, CLOUD_TILE, TRAVEL_A_UNIT_M};
use crate::sky::heavens::Heavens;

fn plain() -> World {
    world(None, |_, _| 0.0)
}

/// It sees no ground, and its horizon hardly dips.
fn looking_up([x, z]: [f64; 2]) -> Camera {
    Camera::new(DVec3::new(x, 2.0, z), 0.0, 60.0)
}

impl Studio {
    /// Paints the sky white where a WGSL condition on `uv` holds, and black elsewhere.
    fn probe(&mut self, condition: &str) {
        let shader = format!(
            "#include \"render/air.wgsl\"\n#include \"render/screen.wgsl\"\n
            fn near(one: vec3f, other: vec3f) -> bool {{ return all(abs(one - other) < 0.04 * other + 0.002); }}
            fn clouded(ray: vec3f) -> bool {{
                return textureSampleLevel(cloud_dome, bilinear, 0.5 + 0.5 * ray.xz / (1.0 + ray.y), 0.0).a > 0.6;
            }}
            @fragment fn shade_sky(point: ScreenPoint) -> @location(0) vec4f {{
                read_params();
                let uv = point.uv;
                return vec4f(vec3f(select(0.0, 0.6, {condition})), 1.0);
            }}"
        );
        self.save("render/sky.wgsl", &shader).unwrap();
    }

    fn set_all(&mut self, settings: &str) {
        for (path, value) in settings.split_whitespace().filter_map(|word| word.split_once('=')) {
            self.recipe.set_text(path, value).unwrap();
        }
    }

    fn shoot_changed(
        &mut self,
        world: &World,
        camera: Camera,
        change: impl Fn(&mut SceneState),
    ) -> Picture {
        let mut state = Scene::new(world, &self.recipe, camera).moment.current;
        change(&mut state);
        let scene = Scene::at(Moment::still(state), world, &self.recipe, camera);
        self.renderer.picture(&scene, SIZE).unwrap()
    }
}

fn white_share(picture: &Picture) -> f64 {
    pixels().filter(|&pixel| colour_at(picture, pixel)[1] > 100).count() as f64
        / SIZE_PX.element_product()
}

fn mean_difference(one: &Picture, other: &Picture) -> f64 {
    let sum: u32 = one.rgba.iter().zip(&other.rgba).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    f64::from(sum) / one.rgba.len() as f64
}

#[test]
fn the_skys_blocks_and_constants_match_their_twins() {
    let twins =
        |name, fields, size| crate::uniforms::assert_twins("render/sky.wgsl", name, fields, size);
    twins("Atmosphere", Atmosphere::FIELDS, size_of::<Atmosphere>());
    twins("Heavens", Heavens::FIELDS, size_of::<Heavens>());
    let shader = include_str!("../../../../../shaders/render/air.wgsl");
    assert!(shader.contains(&format!("CLOUD_TILE = {CLOUD_TILE:?};")));
}

#[test]
fn the_gpus_sky_has_the_colours_that_the_simulation_gives() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.probe(
        "near(sky_colour(vec3f(0.0, 1.0, 0.0)), state.zenith) && near(sky_colour(
            vec3f(-atmosphere.sun_heading.x, -1.0, -atmosphere.sun_heading.y)), state.horizon)",
    );
    studio.set_all("weather.cloudiness=auto");
    for kind in ["clear", "fog", "storm"] {
        for hour in [0.0, 6.3, 10.0, 16.7, 18.3] {
            studio.set_all(&format!("weather.kind={kind} sky.hour={hour}"));
            assert!(
                white_share(&studio.shoot(&world, looking_up([0.0; 2]))) > 0.9,
                "{kind} {hour}"
            );
        }
    }
}

#[test]
fn the_sky_view_table_matches_the_cpus_march_in_any_direction() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.set_all("sky.hour=17.6");
    let state = Scene::new(&world, &studio.recipe, looking_up([0.0; 2])).moment.current;
    let sun = state.sky.sun_direction;
    let palette = Palette::new(sun, state.sky.moon_direction, state.sky.moon_phase, &state.weather);
    let conditions =
        [(0.3, 0.1), (1.7, 0.6), (3.0, 0.05), (3.3, 0.3), (4.9, 0.15)].map(|(turn, rise)| {
            let toward = |rise: f32| {
                (Vec3::new(f32::cos(turn), 0.0, f32::sin(turn)) * (1.0 - rise * rise).sqrt())
                    .with_y(rise)
            };
            let read_at = toward(HORIZON_RISE + rise * (1.0 - HORIZON_RISE));
            let daylit = model::developed(model::Atmosphere::earth().radiance(read_at, sun));
            let sky =
                palette.sky(daylit * palette.day.gain, read_at.y, 0.5 + 0.5 * read_at.dot(sun));
            let wgsl = |v: Vec3| format!("vec3f({:?}, {:?}, {:?})", v.x, v.y, v.z);
            format!("near(sky_colour({}), {})", wgsl(toward(rise)), wgsl(sky))
        });
    studio.probe(&conditions.join(" && "));
    assert!(white_share(&studio.shoot(&world, looking_up([0.0; 2]))) > 0.9);
    studio.set_all("sky.hour=17");
    assert!(white_share(&studio.shoot(&world, looking_up([0.0; 2]))) < 0.1, "the probe can fail");
}

#[test]
fn clouds_cover_about_the_share_of_the_sky_that_the_weather_asks_for() {
    let (world, mut studio) = (plain(), Studio::new());
    // Even in solid angle, from 6 degrees up.
    studio.probe(
        "clouded(vec3f(cos(TAU * uv.x), 0.0, sin(TAU * uv.x)) * sqrt(1.0 - pow(0.1 + 0.9 * uv.y, 2.0))
            + vec3f(0.0, 0.1 + 0.9 * uv.y, 0.0))",
    );
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0].map(|cloudiness| {
        studio.set_all(&format!("weather.cloudiness={cloudiness}"));
        let places = (0..8).map(|i| [f64::from(i) * 610.0, f64::from(i) * 1790.0]);
        let seen = places.map(|place| white_share(&studio.shoot(&world, looking_up(place))));
        (cloudiness, seen.sum::<f64>() / 8.0)
    });
    assert!(shares.iter().all(|(asked, seen)| (asked - seen).abs() < 0.13), "{shares:?}");
    assert_eq!((shares[0].1, shares[4].1), (0.0, 1.0));
}

#[test]
fn a_place_is_in_shade_when_a_cloud_hides_the_sun_from_it() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.set_all("weather.cloudiness=0.55 sky.hour=15 sky.cloud_shadows=1");
    studio.probe("select(clouded(state.key_direction), cloud_shade(vec3f(0.0)) < 0.6, uv.x < 0.5)");
    let mut cases = [[0; 2]; 2];
    for step in 0..30 {
        let picture =
            studio.shoot(&world, looking_up([f64::from(step) * 290.0, f64::from(step) * 410.0]));
        let [shaded, hidden] =
            [40.0, 120.0].map(|x| colour_at(&picture, DVec2::new(x, 60.0))[1] > 100);
        cases[usize::from(shaded)][usize::from(hidden)] += 1;
    }
    assert!(cases[0][0] >= 6 && cases[1][1] >= 6 && cases[0][1] + cases[1][0] <= 4, "{cases:?}");
}

#[test]
fn clouds_drift_with_the_wind_and_do_not_jump_where_their_travel_wraps() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.set_all("weather.cloudiness=0.5");
    let mut after = |travel_m: f64, camera_m: f64| {
        let blow = |state: &mut SceneState| state.wind.steady_travel_m = DVec2::new(travel_m, 0.0);
        studio.shoot_changed(&world, looking_up([camera_m, 0.0]), blow)
    };
    let still = after(0.0, 0.0);
    assert!(mean_difference(&still, &after(TRAVEL_A_UNIT_M, 0.0)) > 3.0);
    // A cloud unit is a sixteenth of this world.
    assert!(mean_difference(&still, &after(TRAVEL_A_UNIT_M, 125.0)) < 0.5, "they move downwind");
    for wrap_m in [crate::uniforms::TRAVEL_WRAP_M, 1e3 * CLOUD_TILE * TRAVEL_A_UNIT_M] {
        assert!(mean_difference(&after(wrap_m - 0.05, 0.0), &after(wrap_m + 0.05, 0.0)) < 0.3);
    }
}

#[test]
fn no_cloud_comes_between_a_high_camera_and_the_land() {
    let (world, mut studio) = (plain(), Studio::painted("vec3f(0.0)"));
    studio.set_all("weather.cloudiness=0.6");
    let picture = studio.shoot(&world, from_above());
    for place in [[0.0, 0.0], [-700.0, 300.0], [500.0, -600.0], [800.0, 800.0], [-300.0, -800.0]] {
        assert!(colour_of(&picture, &world, from_above(), place).iter().all(|&level| level < 12));
    }
}

#[test]
fn fog_fills_the_valleys_and_leaves_the_ridges_and_so_does_the_dawns_mist() {
    let world = world(None, |x, _| 150.0 - 150.0 * (x / 130.0).cos());
    let mut studio = Studio::painted("vec3f(0.0)");
    let mut valley_and_ridge = |settings| {
        studio.set_all(settings);
        let picture = studio.shoot(&world, from_above());
        [0.0, 408.0].map(|x| colour_of(&picture, &world, from_above(), [x, 0.0])[2])
    };
    let [valley, ridge] = valley_and_ridge("weather.fog=1");
    assert!(valley > 90 && 2 * ridge < valley, "{valley} {ridge}");
    let [misty, _] = valley_and_ridge("weather.fog=0 sky.haze=1 sky.hour=6 sky.dawn_mist=1");
    let [clear, _] = valley_and_ridge("sky.dawn_mist=0");
    assert!(misty > clear + 12, "{misty} {clear}");
}

#[test]
fn rain_and_snow_thicken_the_air_and_lightning_lights_the_deck() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.set_all("weather.cloudiness=1 weather.gloom=1");
    let mut lit = |flash| {
        let strike = |state: &mut SceneState| state.weather.lightning.flash = flash;
        white_share(&studio.shoot_changed(&world, looking_up([0.0; 2]), strike))
    };
    let (dark, struck) = (lit(0.0), lit(1.0));
    assert!(struck > dark + 0.3, "{dark} {struck}");

    studio.probe("air_to(vec3f(2000.0, 0.0, 0.0), 0.0).clear.g < 0.5");
    for (falling, is_thick) in [("rain=0", false), ("rain=1", true), ("snowfall=1", true)] {
        studio.set_all(&format!("weather.rain=0 weather.{falling}"));
        let share = white_share(&studio.shoot(&world, looking_up([0.0; 2])));
        assert_eq!(share > 0.5, is_thick, "{falling}");
    }
}

#[test]
fn the_moon_stands_where_the_state_says_and_shows_its_phase() {
    let (world, mut studio) = (plain(), Studio::new());
    let mut lit_pixels = |settings| {
        studio.set_all(settings);
        let moon = Scene::new(&world, &studio.recipe, looking_up([0.0; 2]))
            .moment
            .current
            .sky
            .moon_direction;
        let mut camera = Camera::looking_at(DVec3::Y, DVec3::Y + moon.as_dvec3());
        camera.fov_degrees = 5.0;
        let picture = studio.shoot(&world, camera);
        pixels().filter(|&pixel| colour_at(&picture, pixel)[0] > 165).count() as f64
    };
    let full = lit_pixels("sky.hour=23 sky.moon_phase=0.5");
    let half = lit_pixels("sky.hour=20 sky.moon_phase=0.25");
    assert!(full > 1500.0 && (0.35..0.6).contains(&(half / full)), "{full} {half}");
}

#[test]
fn tables_are_redone_only_when_what_they_show_changes() {
    let (world, mut studio) = (plain(), Studio::new());
    studio.set_all("weather.cloudiness=0.4");
    let camera = looking_up([0.0; 2]);
    let first = studio.shoot(&world, camera);
    let still = studio.shoot(&world, camera).stats.draw_calls;
    let drift = |state: &mut SceneState| state.wind.steady_travel_m = DVec2::ONE;
    assert_eq!(studio.shoot_changed(&world, camera, drift).stats.draw_calls, still + 2);
    for [change, back] in [
        ["sky.cloud_seed=1", "sky.cloud_seed=0"],
        ["sky.cloud_size=2", "sky.cloud_size=1"],
        ["sky.hour=17", "sky.hour=12"],
        ["weather.gloom=1", "weather.gloom=0"],
    ] {
        studio.set_all(change);
        assert!(mean_difference(&first, &studio.shoot(&world, camera)) > 1.0, "{change}");
        studio.set_all(back);
        assert_eq!(mean_difference(&first, &studio.shoot(&world, camera)), 0.0, "{back}");
    }
}

//! Wet ground, snow cover, falling rain and snow, and lightning.

use glam::Vec2;
use landloom_sim::{Moment, SceneState};

use super::post::linear;
use super::*;
use crate::uniforms::{CLOCK_WRAP_S, TRAVEL_WRAP_M};

/// In place of `drops.wgsl`, so that nothing falls in front of what is looked at.
const NO_DROPS: &str = "#include \"render/weather/falling.wgsl\"\noverride SNOW: bool = false;
    @vertex fn place_drop() -> @builtin(position) vec4f { return vec4f(0.0); }
    @fragment fn shade_drop() -> @location(0) vec4f { return vec4f(0.0); }";

/// Grey ground under a cloudless, windless sky, but for `change`.
fn shoot(
    studio: &mut Studio,
    world: &World,
    camera: Camera,
    change: impl Fn(&mut SceneState),
) -> Picture {
    let mut scene = Scene { overlay: studio.overlay, ..Scene::new(world, &studio.recipe, camera) };
    let mut state = scene.moment.current;
    (state.wind.speed_m_per_s, state.wind.travel_m) = (0.0, DVec2::ZERO);
    change(&mut state);
    scene.moment = Moment::still(state);
    let picture = studio.renderer.picture(&scene, SIZE).unwrap();
    assert_eq!((GPU.take_errors().len(), picture.stats.pipelines_created_after_warmup), (0, 0));
    picture
}

fn studio() -> Studio {
    let mut studio = Studio::painted("vec3f(0.1)");
    studio.recipe.look.texture = 0.0;
    (studio.recipe.picture.smooth_edges, studio.recipe.picture.bloom) = (false, 0.0);
    studio
}

fn plain() -> World {
    world(None, |_, _| 0.0)
}

fn looking_down(height_m: f64) -> Camera {
    Camera::new(DVec3::Y * height_m, 0.0, -90.0)
}

fn green(picture: &Picture, pixel: DVec2) -> i32 {
    colour_at(picture, pixel)[1]
}

fn unlike(one: &Picture, other: &Picture) -> usize {
    pixels().filter(|&at| (green(one, at) - green(other, at)).abs() > 4).count()
}

#[test]
fn wet_ground_sends_back_seven_tenths_of_the_light() {
    let (world, camera) = (world(None, |x, _| 0.3 * x), looking_down(50.0));
    let mut studio = studio();
    studio.save("render/finish.wgsl", include_str!("untouched.wgsl")).unwrap();
    let [dry, wet] = [0.0, 1.0].map(|wetness| {
        let picture = shoot(&mut studio, &world, camera, |state| state.weather.wetness = wetness);
        pixels().map(|at| f64::from(green(&picture, at))).sum::<f64>()
    });
    assert!((0.66..0.78).contains(&(wet / dry)), "{}", wet / dry);
}

#[test]
fn puddles_lie_on_level_ground_and_shrink_as_it_dries() {
    let mut studio = studio();
    // The last puddles are single pixels, which only this quality shades one by one.
    studio.recipe.render.quality = Quality::High;
    let mut puddled = |world: &World, wetness| {
        let picture =
            shoot(&mut studio, world, looking_down(40.0), |state| state.weather.wetness = wetness);
        // Most of the picture is the ground's one colour.
        let mut blues: Vec<_> = pixels().map(|at| colour_at(&picture, at)[2]).collect();
        blues.sort_unstable();
        blues.iter().filter(|&&blue| blue > blues[blues.len() / 3] + 8).count()
    };
    let areas = [0.15, 0.6, 1.0].map(|wetness| puddled(&plain(), wetness));
    assert!(areas[0] == 0 && areas[1] > 20 && areas[2] > 2 * areas[1], "{areas:?}");
    let on_a_slope = puddled(&world(None, |x, _| 0.3 * x), 1.0);
    assert!(30 * on_a_slope < areas[2], "{on_a_slope} against {areas:?}");
}

#[test]
fn rings_follow_the_rain_clock_alone_and_stop_with_the_rain() {
    let mut studio = Studio::painted(
        "vec3f(0.2 + 0.4 * length(rain_rings(ground.position_m - frame.camera, 0.005)))",
    );
    studio.save("render/weather/drops.wgsl", NO_DROPS).unwrap();
    let mut with = |rain, clock_s, rain_clock_s| {
        shoot(&mut studio, &plain(), looking_down(1.5), |state| {
            (state.weather.rain, state.weather.rain_clock_s) = (rain, rain_clock_s);
            state.clock_s = clock_s;
        })
    };
    let ringed = with(1.0, 0.0, 0.0);
    assert!(unlike(&ringed, &with(1.0, 0.0, 0.3)) > 1000);
    assert_eq!(unlike(&ringed, &with(1.0, 0.3, 0.0)), 0);
    assert!(unlike(&ringed, &with(1.0, 0.0, CLOCK_WRAP_S - 0.001)) < 50);
    assert_eq!(unlike(&with(0.0, 0.0, 0.0), &with(0.0, 0.0, 0.3)), 0);
}

#[test]
fn snow_spreads_over_level_ground_and_leaves_a_cliff_bare() {
    let (mut studio, world) = (studio(), world(None, |x, _| 2.5 * x.clamp(0.0, 200.0)));
    let camera = Camera::new(DVec3::new(0.0, 1500.0, 0.0), 0.0, -90.0);
    let pictures = [0.0, 0.3, 1.0]
        .map(|cover| shoot(&mut studio, &world, camera, |state| state.weather.snow_cover = cover));
    let white_rows = |cover: usize, x: f64| {
        let at = |picture, row| colour_of(picture, &world, camera, [x, 8.0 * f64::from(row)])[1];
        (-50..50).filter(|&row| at(&pictures[cover], row) > at(&pictures[0], row) + 65).count()
    };
    let level = [white_rows(1, -400.0), white_rows(2, -400.0)];
    assert!((5..90).contains(&level[0]) && level[1] == 100, "{level:?}");
    let cliff = pictures.each_ref().map(|picture| colour_of(picture, &world, camera, [100.0, 0.0]));
    assert_eq!(cliff[0], cliff[2]);
}

/// A dark wall, seen level from the south, for pale things to fall in front of.
fn before_a_wall() -> (World, Camera) {
    let wall = world(None, |_, z| (-10.0 * (z + 100.0)).clamp(0.0, 600.0));
    (wall, Camera::new(DVec3::Y * 100.0, 0.0, 0.0))
}

#[test]
fn streaks_slant_with_the_wind() {
    let (mut studio, (world, camera)) = (studio(), before_a_wall());
    let mut slant = |east_m_per_s: f32| {
        let picture = shoot(&mut studio, &world, camera, |state| {
            state.weather.rain = 1.0;
            state.wind.direction = Vec2::X * east_m_per_s.signum();
            state.wind.speed_m_per_s = east_m_per_s.abs();
        });
        // The picture changes least along the streaks.
        let change = |across: i32| {
            let inner = pixels().filter(|at| (4.0..156.0).contains(&at.x) && at.y < 116.0);
            let step = DVec2::new(across.into(), 3.0);
            inner.map(|at| (green(&picture, at) - green(&picture, at + step)).pow(2)).sum::<i32>()
        };
        (-4..=4).min_by_key(|&across| change(across)).unwrap()
    };
    // Rain falls at 9 m/s, and takes on half of the wind.
    assert_eq!([-18.0, 0.0, 12.0].map(&mut slant), [-3, 0, 2]);
}

#[test]
fn distant_showers_lean_with_the_steady_wind_and_keep_still_in_its_gusts() {
    let (mut studio, (world, camera)) = (studio(), before_a_wall());
    studio.save("render/weather/drops.wgsl", NO_DROPS).unwrap();
    let camera = Camera { yaw_degrees: 180.0, pitch_degrees: 21.0, ..camera };
    let mut with = |base_m_per_s, gust: Vec2| {
        shoot(&mut studio, &world, camera, |state| {
            (state.weather.rain, state.wind.base_m_per_s) = (1.0, base_m_per_s);
            (state.wind.direction, state.wind.speed_m_per_s) = gust.normalize_and_length();
        })
    };
    let lull = with(6.0, Vec2::new(3.0, 1.0));
    assert_eq!(unlike(&lull, &with(6.0, Vec2::new(4.0, 7.0))), 0);
    assert!(unlike(&lull, &with(0.0, Vec2::new(3.0, 1.0))) > 200);
}

#[test]
fn the_fall_thickens_with_its_amount_and_does_not_jump_when_anything_wraps() {
    let (mut studio, (world, camera)) = (studio(), before_a_wall());
    for snowy in [0.0, 1.0] {
        let mut with = |amount: f32, lag: f64| {
            let camera = Camera::new(camera.position - DVec3::X * lag, 0.0, 0.0);
            shoot(&mut studio, &world, camera, |state| {
                state.weather.rain = amount * (1.0 - snowy);
                state.weather.snowfall = amount * snowy;
                state.clock_s = CLOCK_WRAP_S - 0.2 * lag;
                state.wind.travel_m = DVec2::splat(TRAVEL_WRAP_M - lag);
            })
        };
        let (light, heavy) = (with(0.3, 0.0), with(1.0, 0.0));
        let specks = |picture: &Picture| {
            let peak = |at| green(picture, at) > green(picture, at - 2.0 * DVec2::X) + 6;
            pixels().filter(|&at| at.x > 2.0 && peak(at)).count()
        };
        assert!(specks(&heavy) > 2 * specks(&light) && specks(&light) > 20);
        let (wrapped, later) = (unlike(&heavy, &with(1.0, 5e-4)), unlike(&heavy, &with(1.0, 0.5)));
        assert!(10 * wrapped < later, "{wrapped} against {later}");
    }
}

#[test]
fn flakes_stay_in_the_world_as_the_camera_moves_with_the_air() {
    let (mut studio, (world, camera)) = (studio(), before_a_wall());
    let mut with = |camera_m: f64, air_m: f64| {
        let camera = Camera::new(camera.position + DVec3::X * camera_m, 0.0, 0.0);
        shoot(&mut studio, &world, camera, |state| {
            (state.weather.snowfall, state.wind.travel_m.x) = (1.0, air_m);
        })
    };
    let still = with(0.0, 0.0);
    let (carried, passed) = (unlike(&still, &with(0.5, 0.5)), unlike(&still, &with(0.5, 0.0)));
    assert!(5 * carried < passed, "{carried} against {passed}");
}

#[test]
fn snow_does_not_glow_at_night_and_none_falls_under_water_or_on_an_overlay() {
    let (mut studio, (wall, camera)) = (studio(), before_a_wall());
    let snowing = |state: &mut SceneState| state.weather.snowfall = 1.0;
    let [noon, midnight] = [12.0, 0.0].map(|hour| {
        studio.recipe.sky.hour = hour;
        let picture = shoot(&mut studio, &wall, camera, snowing);
        pixels().map(|at| linear(green(&picture, at))).fold(0.0, f64::max)
    });
    assert!(midnight < 0.6 * noon, "{midnight} against {noon}");

    let sea = world(Some(200.0), |_, _| 0.0);
    for (world, overlay) in [(&sea, Overlay::None), (&wall, Overlay::Slope)] {
        studio.overlay = overlay;
        let dry = shoot(&mut studio, world, camera, |_| {});
        assert_eq!(shoot(&mut studio, world, camera, snowing).stats.triangles, dry.stats.triangles);
    }

    let ponds = [crate::Pond::new(camera.position + DVec3::Y)];
    let mut in_pond = Scene { ponds: &ponds, ..Scene::new(&wall, &studio.recipe, camera) };
    let dry = studio.renderer.picture(&in_pond, SIZE).unwrap();
    snowing(&mut in_pond.moment.current);
    assert_eq!(
        studio.renderer.picture(&in_pond, SIZE).unwrap().stats.triangles,
        dry.stats.triangles
    );
}

#[test]
fn a_bolt_reaches_from_high_in_the_sky_to_the_place_that_it_strikes() {
    let (mut studio, world) = (studio(), plain());
    studio.recipe.sky.hour = 0.0;
    let camera = Camera::new(DVec3::new(0.0, 300.0, 1000.0), 0.0, 0.0);
    let mut with = |seed| {
        shoot(&mut studio, &world, camera, |state| {
            let lightning = &mut state.weather.lightning;
            (lightning.flash, lightning.place, lightning.seed) = (1.0, Vec2::new(0.3, -0.5), seed);
        })
    };
    let (picture, other) = (with(1), with(2));
    let bolt: Vec<_> = pixels().filter(|&at| green(&picture, at) > 235).collect();
    let foot = camera.project(DVec3::new(300.0, 0.0, -500.0), SIZE_PX).unwrap();
    let lowest = bolt.last().unwrap();
    assert!(lowest.distance(foot) < 3.0, "{lowest} against {foot}");
    assert!((55..foot.y as u32 - 1).all(|row| bolt.iter().any(|at| at.y as u32 == row)));
    assert!(bolt.len() < 1000 && unlike(&picture, &other) > 50);
}

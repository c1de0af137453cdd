//! Where and when particles appear, how they drift, and tumbleweeds.

use glam::{Vec2, Vec3, Vec3Swizzles};
use landloom_recipe::ParticleKind;
use landloom_sim::SceneState;
use landloom_world::rules::{Community, Member, Rules};
use landloom_world::{Biome, Climate, Cover, Distances, Feature, River, RiverEnd, RiverPoint};
use landloom_world::{InstanceClass, InstanceKind, Scatter, SizeLayer, Waters};

use super::*;
use crate::particles::conditions::{suits_place, suits_time};
use crate::particles::rolling::Rolling;
use crate::particles::sources::{MOST_SOURCES, Sources};
use crate::plumbing::texture;

/// A built-in sub-biome, one ground, the heat, the moisture and the density of trees.
type Country = (&'static str, &'static str, f32, f32, u8);

const WOOD: Country = ("mixed_forest", "grass", 0.6, 0.6, 240);
const PLAINS: Country = ("plains", "grass", 0.6, 0.5, 0);
const DUNES: Country = ("sandy_desert", "red_sand", 0.8, 0.1, 0);

fn country(mut world: World, (biome, ground, heat, moisture, trees): Country) -> World {
    let Ground { key, layout, .. } = *world.ground;
    let even = |value| Grid::from_fn(layout.width, layout.height, |_, _| value);
    world.climate = Some(Arc::new(Climate::new(key, layout, even(heat), even(moisture), 45.0)));
    let (mut cover, recipe) = (Cover::blank(key, layout), Recipe::default());
    let features = &recipe.biomes.subs.get(biome).unwrap().features;
    cover.features = features.iter().map(|name| Feature::new(name, vec![0])).collect();
    cover.biomes = vec![Biome::new(biome, "any", [0.0; 3], [0.0; 3])];
    cover.biomes[0].features = (0..features.len()).collect();
    cover.grounds = vec![ground.into()];
    cover.shares.cells_mut().fill([[0, 255], [0, 0], [0, 0], [0, 0]]);
    cover.trees.cells_mut().fill(trees);
    world.cover = Some(Arc::new(cover));
    world
}

fn level(kind: Country) -> World {
    country(world(None, |_, _| 0.0), kind)
}

fn kind(name: &str) -> ParticleKind {
    Recipe::default().particles.kinds.get(name).unwrap().clone()
}

fn sources(name: &str, world: &World) -> Vec<Vec3> {
    let mut sources = Sources::new(name, &kind(name), world);
    sources.follow(world, DVec2::ZERO, true);
    sources.near.iter().map(|source| source.place_m).collect()
}

#[test]
fn each_kind_keeps_to_its_own_country_and_its_own_time() {
    type Change = fn(&mut SceneState);
    let (any, gale): (Change, Change) = (|_| {}, |it| it.wind.speed_m_per_s = 9.0);
    let (rain, snow): (Change, Change) =
        (|it| it.weather.wetness = 1.0, |it| it.weather.snow_cover = 1.0);
    let calm: Change = |it| it.wind.speed_m_per_s = 0.5;
    let (autumn, summer): (Change, Change) = (|it| it.sky.season = 0.8, |it| it.sky.season = 0.5);
    let (night, day): (Change, Change) = (|it| it.sky.dayness = 0.0, |it| it.sky.dayness = 1.0);
    let spindrift: Change = |it| (it.weather.snow_cover, it.wind.speed_m_per_s) = (1.0, 9.0);
    let meadow = ("meadow", "grass", 0.6, 0.6, 0);
    // Where and when it appears; then a country, and a change to that time, that it does not.
    let cases: [(&str, Country, Change, Country, Change); 9] = [
        ("falling_leaves", WOOD, autumn, ("taiga", "moss", 0.35, 0.6, 240), summer),
        ("falling_leaves", WOOD, autumn, ("mixed_forest", "grass", 0.9, 0.6, 240), summer),
        ("drifting_snow", ("ice_cap", "snow", 0.1, 0.5, 0), gale, PLAINS, calm),
        ("fresh_drift", PLAINS, spindrift, WOOD, |it| it.weather.snow_cover = 0.0),
        ("ash", ("ash_plain", "ash", 0.6, 0.5, 0), any, PLAINS, rain),
        ("blown_sand", DUNES, gale, ("beach", "sand", 0.6, 0.7, 0), rain),
        ("fireflies", meadow, night, ("meadow", "grass", 0.3, 0.6, 0), day),
        ("spores", WOOD, any, PLAINS, autumn),
        ("tumbleweeds", DUNES, any, PLAINS, snow),
    ];
    for (name, home, suits, abroad, spoils) in cases {
        let (kind, mut state) = (kind(name), SceneState::default());
        summer(&mut state);
        suits(&mut state);
        assert_eq!(suits_time(&kind, &state), 1.0, "{name}");
        spoils(&mut state);
        assert_eq!(suits_time(&kind, &state), 0.0, "{name}");
        assert!((200..=MOST_SOURCES).contains(&sources(name, &level(home)).len()), "{name}");
        assert_eq!(sources(name, &level(abroad)), [], "{name}");
    }

    let (mut wintry, mut state) = (kind("ash"), SceneState::default());
    wintry.when.season = Some([0.9, 1.1]);
    let suits = [0.95, 0.05, 0.5].map(|season| {
        state.sky.season = season;
        suits_time(&wintry, &state)
    });
    assert_eq!(suits, [1.0, 1.0, 0.0]);
    for nowhere in [DVec2::NAN, DVec2::splat(1e30), DVec2::splat(-1100.0)] {
        assert_eq!(suits_place(&wintry, &level(("ash_plain", "ash", 0.6, 0.5, 0)), nowhere), 0.0);
    }
}

#[test]
fn spray_rises_only_on_the_seas_edge_and_at_falls() {
    // The sea lies west of x = -30. A river runs south along x = 60, with a fall at z = 0.
    let watered = |kind| {
        let mut world = world(Some(0.0), |x, _| 0.1 * (x + 30.0));
        let point = |step: i32| {
            let (z_m, mut point) = (f64::from(step) * 5.0, RiverPoint::default());
            point.place_m = DVec2::new(60.0, z_m);
            point.level_m = 8.0 - 0.6 * z_m.clamp(-5.0, 5.0) as f32;
            (point.width_m, point.depth_m, point.wet, point.reach_m) = (6.0, 1.0, 1.0, 4.0);
            point
        };
        let rivers = vec![River::new((-40..=40).map(point).collect(), None, RiverEnd::Edge)];
        let mut grids = [(); 4].map(|()| Grid::from_fn(201, 201, |_, _| 2000.0));
        grids[0] = Grid::from_fn(201, 201, |column, _| 10.0 * column as f32 - 970.0);
        let Ground { key, layout, .. } = *world.ground;
        let waters = Waters::new(key, layout, rivers, Vec::new(), Distances::new(grids), 0.0);
        world.waters = Some(Arc::new(waters));
        country(world, kind)
    };
    let coast = watered(("sea", "sand", 0.6, 0.5, 0));
    let spray = sources("sea_spray", &coast);
    let on_the_edge = spray.iter().filter(|at| (at.x + 30.0).abs() < 2.0 && at.y == 0.0).count();
    assert!(on_the_edge > 10 && on_the_edge == spray.len(), "{spray:?}");
    assert_eq!(sources("sea_spray", &watered(("lake", "silt", 0.6, 0.5, 0))), []);
    let falls = sources("falls_spray", &coast);
    assert!(!falls.is_empty() && falls.iter().all(|at| at.x == 60.0 && at.z.abs() <= 5.0));
}

#[test]
fn steam_rises_from_the_vents_that_the_world_has() {
    let mut world = level(("geothermal", "gravel", 0.6, 0.5, 0));
    assert_eq!(sources("steam", &world), []);
    let vent = habitat([1.0; 2], 1.0);
    let member = Member {
        habitat: 0,
        per_m2: 2e-4,
        share: 1.0,
        follows_foliage: false,
        grounds: vec![true],
    };
    let mut community = Community { size: 1.0, ..Community::default() };
    community.others[SizeLayer::Large as usize].push(member);
    let (habitats, communities) = (vec![vent], vec![community]);
    let rules = Rules { seed: 1, habitats, communities, glades: 0.0, lone_trees: 1.0 };
    let kinds = vec![InstanceKind::new("vent", InstanceClass::LargeRock)];
    world.scatter = Some(Arc::new(Scatter::new(world.ground.key, kinds, rules)));

    let vents = world.instances_near(SizeLayer::Large, 0.0, 0.0, 300.0);
    let mut steam = sources("steam", &world);
    assert!(vents.len() > 10 && vents.iter().all(|it| steam.contains(&it.position.as_vec3())));
    steam.retain(|at| at.xz().length() <= 300.0);
    assert_eq!(steam.len(), vents.len());

    // Live frames find the same ones, a few cells at a time.
    let mut live = Sources::new("steam", &kind("steam"), &world);
    let frames = (0..200).position(|_| {
        live.follow(&world, DVec2::ZERO, false);
        live.centre.is_some()
    });
    assert!(frames.is_some_and(|frames| frames > 10));
    assert_eq!(live.near.len(), sources("steam", &world).len());
}

#[test]
fn tumbleweeds_roll_downwind_on_the_ground_without_slipping() {
    let world = country(world(None, |x, z| 4.0 * (x / 40.0).sin() + 0.05 * z), DUNES);
    let (kind, mut wind) = (kind("tumbleweeds"), SceneState::default().wind);
    let rolling = Rolling { kind: &kind, salt: 1, count: 24, share: 1.0 };
    let [before, again, after] = [5000.0, 5000.0, 5000.2].map(|travel_m| {
        (wind.travel_m, wind.speed_m_per_s) = (DVec2::new(0.6, -0.8) * travel_m, 8.0);
        rolling.near(&world, &wind, DVec3::Y * 2.0)
    });
    assert!((12..48).contains(&before.len()) && before == again, "{}", before.len());
    let middle = |it: &crate::Plant| it.position + (it.tilt * Vec3::Y * it.scale / 2.0).as_dvec3();
    for weed in before.iter().filter(|weed| weed.position.length() < 70.0) {
        let later = after.iter().find(|later| later.variant == weed.variant).unwrap();
        let (from, radius_m) = (middle(weed), f64::from(weed.scale) / 2.0);
        let above = (from.y - world.height_at(from.x, from.z)) / radius_m;
        assert!((0.999..2.6).contains(&above), "{above}");
        let moved_m = (middle(later) - from).xz();
        assert!(moved_m.normalize().distance(DVec2::new(0.6, -0.8)) < 1e-3);
        // Its top goes forward, by as much as a wheel's would.
        let top = (later.tilt * weed.tilt.inverse() * Vec3::Y).as_dvec3().xz();
        assert!(top.distance(moved_m.normalize() * (moved_m.length() / radius_m).sin()) < 1e-3);
    }
    assert_eq!(rolling.near(&level(PLAINS), &wind, DVec3::Y), []);
    let cliffs = country(super::world(None, |x, _| x), DUNES);
    assert_eq!(rolling.near(&cliffs, &wind, DVec3::Y), []);
}

#[test]
fn particles_ride_the_wind_in_a_fixed_pool_and_cost_nothing_elsewhere() {
    let (world, mut studio) = (level(("ash_plain", "ash", 0.6, 0.5, 0)), Studio::new());
    studio.recipe.set_text("look.grounds.ash.pattern", "flat").unwrap();
    let ash = studio.recipe.particles.kinds.get_mut("ash").unwrap();
    (ash.color, ash.second_color, ash.size_m, ash.carried) = ([1.0; 3], [1.0; 3], 0.2, 0.5);
    let mut shoot = |travel_m: f64, east_m: f64| {
        let camera = Camera::new(DVec3::new(east_m, 9.0, 0.5), 0.0, -90.0);
        studio.shoot_in(&world, camera, |state| {
            (state.wind.direction, state.wind.travel_m) = (Vec2::X, DVec2::X * travel_m);
        })
    };
    let (first, followed, left) = (shoot(0.0, 0.5), shoot(1.0, 1.0), shoot(1.0, 0.5));
    let white = Vec::from_iter(pixels().filter(|&pixel| colour_at(&first, pixel)[1] > 170));
    let kept = |picture| white.iter().filter(|&&pixel| colour_at(picture, pixel)[1] > 170).count();
    let (all, followed, left) = (white.len(), kept(&followed), kept(&left));
    assert!(all > 50 && followed > all * 7 / 10 && left < all / 4, "{all} {followed} {left}");

    let camera = Camera::new(DVec3::Y * 1.7, 0.0, 0.0);
    let target = texture::drawable(&GPU, "target", SIZE, Renderer::FORMAT, false);
    let mut live = |world: &World, amount: f32| {
        studio.recipe.particles.amount = amount;
        let scene = Scene { culls: false, ..Scene::new(world, &studio.recipe, camera) };
        studio.renderer.picture(&scene, SIZE).unwrap();
        studio.renderer.draw(&scene, &target, SIZE);
        studio.renderer.draw(&scene, &target, SIZE)
    };
    let [none, usual, flood] = [0.0, 1.0, 1e9].map(|amount| live(&world, amount));
    assert_eq!((usual.uploaded_bytes, usual.draw_calls), (0, none.draw_calls + 1));
    assert!(flood.triangles > usual.triangles);
    assert!(flood.triangles - none.triangles <= 2 * 128 * MOST_SOURCES as u64);
    let plains = level(PLAINS);
    assert_eq!(live(&plains, 1.0).draw_calls, live(&plains, 0.0).draw_calls);
}

//! Roads, squares and fields on the ground, and the corn that stands in them.

use landloom_world::{Paving, Places, Plot, PlotUse, Road, RoadPoint, Works};

use super::grass::meadow;
use super::*;

/// A cobbled road along x = 0, with grain to its east and ploughland to its west.
fn farm() -> World {
    let mut world = meadow();
    let mut road = Road::default();
    (road.paving, road.width_m) = (Paving::Cobble, 6.0);
    road.points = (-200..=200).map(|at| RoadPoint::new(DVec3::Z * 4.0 * f64::from(at))).collect();
    let field = |(used_as, side): (PlotUse, f64)| {
        let mut plot = Plot::default();
        plot.used_as = used_as;
        plot.corners_m = [[6.0, -150.0], [6.0, 150.0], [200.0, 150.0], [200.0, -150.0]]
            .map(|[x, z]| DVec2::new(side * x, z));
        plot
    };
    let mut works = Works::default();
    works.roads.push(road);
    works.plots.extend([(PlotUse::Grain, 1.0), (PlotUse::Ploughed, -1.0)].map(field));
    world.places = Some(Arc::new(Places::new(world.ground.key, &world, works)));
    world
}

#[test]
fn roads_and_fields_show_where_they_lie_from_near_and_far_and_corn_ripens() {
    let (world, mut studio) = (farm(), Studio::new());
    let mut bare = world.clone();
    bare.places = None;
    let is_green = |[red, green, _]: [i32; 3]| green > red + 4;
    studio.recipe.sky.season = 0.55;
    for height_m in [30.0, 500.0, 2700.0] {
        let camera = Camera::new(DVec3::Y * height_m, 0.0, -90.0);
        let [with, without] = [&world, &bare].map(|world| studio.shoot(world, camera));
        let seen = |picture, place_m| colour_of(picture, &world, camera, place_m);
        let aside_m = (0.33 * height_m).min(100.0);
        assert!(!is_green(seen(&with, [aside_m, 0.0])) && !is_green(seen(&with, [-aside_m, 0.0])));
        assert!(seen(&with, [aside_m, 0.0])[0] > seen(&with, [-aside_m, 0.0])[0] + 30);
        // From the highest, the road is a quarter of a pixel wide.
        let on_road = [0.0, 0.25 * height_m];
        assert!(seen(&with, on_road)[2] > seen(&without, on_road)[2] + 3, "from {height_m}");
        assert!(height_m < 400.0 || is_green(seen(&with, [0.42 * height_m, 0.25 * height_m])));
    }
    studio.recipe.sky.season = 0.25;
    let camera = Camera::new(DVec3::Y * 500.0, 0.0, -90.0);
    assert!(is_green(colour_of(&studio.shoot(&world, camera), &world, camera, [100.0, 0.0])));
}

#[test]
fn blades_keep_off_roads_and_furrows_and_stand_tall_as_corn_until_it_is_reaped() {
    let (world, mut studio) = (farm(), Studio::new());
    let camera = Camera::new(DVec3::Y * 1.7, 0.0, -25.0);
    let [summer_m, autumn_m] = [0.5, 0.76].map(|season| {
        studio.recipe.sky.season = season;
        let scene = Scene { culls: false, ..Scene::new(&world, &studio.recipe, camera) };
        studio.renderer.picture(&scene, SIZE).unwrap();
        let tufts = studio.tufts(camera);
        let between = |west_m: f64, east_m: f64| {
            let within = tufts.values().filter(|tuft| (west_m..east_m).contains(&tuft.place_m.x));
            within.map(|tuft| tuft.height_m).collect::<Vec<_>>()
        };
        assert!(between(-2.7, 2.7).is_empty() && between(-200.0, -7.5).is_empty());
        assert!(between(4.0, 5.5).len() > 20);
        between(7.0, 200.0).into_iter().fold(0.0, f32::max)
    });
    assert!(summer_m > 0.8 && (0.05..0.3).contains(&autumn_m), "{summer_m} {autumn_m}");
}

//! The shape of the finished land.

use landloom_base::Grid;
use landloom_hydro::direction::{OUTLET, STEPS};
use landloom_world::World;

use super::wild::{build, recipe};
use super::*;

fn dry_share(world: &World) -> f32 {
    slopes_degrees(world).len() as f32 / world.ground.layout.samples() as f32
}

#[test]
fn every_seed_has_mountains_plains_and_sea_all_round() {
    for seed in 0..12 {
        let world = build(&format!("seed={seed}"));
        let (ground, slopes) = (&world.ground, slopes_degrees(&world));
        assert!((0.4..0.75).contains(&dry_share(&world)), "seed {seed}: {}", dry_share(&world));
        assert!((750.0..1750.0).contains(&ground.max_m), "seed {seed}: {} m", ground.max_m);
        assert!(percentile(slopes.clone(), 0.08) < 8.0, "seed {seed} has no plains");
        assert!(percentile(slopes, 0.9) > 25.0, "seed {seed} has no mountains");
        let mut border = (0..257).flat_map(|i| [(i, 0), (0, i), (i, 256), (256, i)]);
        assert!(border.all(|at| ground.height_m[at] < 0.0), "seed {seed} touches the border");
    }
}

#[test]
fn silted_plains_slope_enough_to_drain() {
    let world = build("seed=21 world.resolution=513");
    let (height_m, drainage) = (&world.ground.height_m, world.drainage.as_ref().unwrap());
    let falls_m = Grid::from_fn(513, 513, |x, z| {
        let here_m = height_m[(x, z)];
        let around_m =
            STEPS.map(|[east, south]| height_m.clamped(x as isize + east, z as isize + south));
        let is_river =
            here_m > 1.0 && here_m == drainage.filled_m[(x, z)] && drainage.flow[(x, z)] > 500;
        is_river.then(|| here_m - around_m.into_iter().fold(f32::MAX, f32::min))
    });
    let least_m = percentile(falls_m.into_vec().into_iter().flatten().collect(), 0.01);
    assert!(least_m > 0.02, "large rivers fall {least_m} m in a cell");
}

#[test]
fn every_size_gives_walkable_land_with_some_relief() {
    for size_m in [250, 2000, 128_000] {
        let world = build(&format!("world.size_m={size_m}"));
        let slopes = slopes_degrees(&world);
        assert!(percentile(slopes.clone(), 0.3) < 15.0, "{size_m} m");
        assert!((12.0..60.0).contains(&percentile(slopes, 0.99)), "{size_m} m");
    }
}

#[test]
fn peaks_stand_about_as_high_as_asked() {
    for settings in ["", "world.edge=open", "world.size_m=40000"] {
        for asked_m in [200.0, 700.0, 2000.0] {
            let found_m = build(&format!("{settings} world.peak_height_m={asked_m}")).ground.max_m;
            assert!(
                (0.7..1.3).contains(&(found_m / asked_m)),
                "{settings}: {found_m} m, not {asked_m}"
            );
        }
    }
}

#[test]
fn every_resolution_has_the_same_mountains_and_valleys() {
    let mut pipeline = Pipeline::default();
    let mut at = |settings| probe(&build_with(&mut pipeline, &recipe(settings), None).ground);
    let reference = at("world.resolution=512");
    for settings in ["world.resolution=250", "world.resolution=700", "world.resolution=1009"] {
        let moved_m = difference_m(&reference, &at(settings), 0.99);
        assert!(moved_m < 50.0, "{settings} moves the ground {moved_m} m");
    }
    assert!(difference_m(&reference, &at("world.resolution=512 seed=77"), 0.99) > 500.0);
}

#[test]
fn a_nudge_of_a_slider_moves_the_land_only_a_little() {
    let mut pipeline = Pipeline::default();
    let mut at = |settings| probe(&build_with(&mut pipeline, &recipe(settings), None).ground);
    let before = at("");
    for nudge in [
        "erosion.talus_degrees=40.1",
        "erosion.strength=0.997",
        "erosion.hardness=0.503",
        "world.lowlands=0.501",
        "world.size_m=16020",
        "fractal.continental.exponent=1.204",
        "warp.strength=0.151",
    ] {
        let moved_m = difference_m(&before, &at(nudge), 0.999);
        assert!(moved_m > 0.0 && moved_m < 10.0, "{nudge} moves the ground {moved_m} m");
    }
}

#[test]
fn flat_drowned_and_extreme_worlds_build_and_conserve_flow() {
    let mut pipeline = Pipeline::default();
    for settings in [
        "world.land=0",
        "world.peak_height_m=0",
        "world.peak_height_m=0 world.edge=open",
        "world.size_m=50 world.peak_height_m=20000 erosion.talus_degrees=80 erosion.strength=2",
        "world.size_m=512000 world.peak_height_m=0.001 world.landform_size_m=10",
        "world.aspect=0.0625 world.resolution=64 erosion.strength=0",
    ] {
        let world = build_with(&mut pipeline, &recipe(settings), None);
        assert!(world.ground.height_m.cells().iter().all(|m| m.is_finite()), "{settings}");
        let drainage = world.drainage.as_ref().unwrap();
        let cells = drainage.direction.cells().iter().zip(drainage.flow.cells());
        let drained: u32 = cells.filter(|(code, _)| **code == OUTLET).map(|(_, flow)| flow).sum();
        assert_eq!(drained as usize, world.ground.layout.samples(), "{settings}");
    }
    assert_eq!(dry_share(&build("world.land=0")), 0.0);
    let level = build("world.peak_height_m=0 world.edge=open");
    assert_eq!((level.ground.min_m, level.ground.max_m, dry_share(&level)), (0.0, 0.0, 1.0));
}

#[test]
fn surreal_shapes_survive_erosion() {
    let moved_m = |style: &str| {
        let [field, eroded] = ["false", "true"]
            .map(|on| probe(&build(&format!("{style} erosion.enabled={on}")).ground));
        difference_m(&field, &eroded, 0.9)
    };
    let (surreal_m, earth_m) = (moved_m("style.surreal_share=1"), moved_m(""));
    assert!(surreal_m < 100.0 && surreal_m < earth_m * 0.6, "{surreal_m} m against {earth_m} m");
}

#[test]
fn eroding_imported_ground_leaves_no_wall_round_its_border() {
    let hills = hills(300, 200);
    let world = build_with(&mut Pipeline::default(), &recipe("erosion.strength=2"), Some(&hills));
    let cut_m = |row| difference_m(world.ground.height_m.row(row), hills.height_m.row(row), 0.5);
    assert!(cut_m(0) > cut_m(1) * 0.7, "{} m on the border, {} m inside", cut_m(0), cut_m(1));
}

#[test]
fn imported_ground_is_kept_exactly_or_eroded_in_place() {
    let (hills, mut pipeline) = (hills(300, 200), Pipeline::default());
    let mut ground = |settings| -> Grid<f32> {
        build_with(&mut pipeline, &recipe(settings), Some(&hills)).ground.height_m.clone()
    };
    let given = hills.height_m.cells();
    assert_eq!(ground("erosion.enabled=false").cells(), given);
    let detail_m =
        difference_m(ground("erosion.enabled=false import.detail=1").cells(), given, 0.9);
    assert!((1.0..25.0).contains(&detail_m), "{detail_m} m");
    let [weak_m, strong_m] = ["erosion.strength=0.5", "erosion.strength=2"]
        .map(|settings| difference_m(ground(settings).cells(), given, 0.9));
    assert!(1.0 < weak_m && weak_m < strong_m && strong_m < 80.0, "{weak_m} m, {strong_m} m");
}

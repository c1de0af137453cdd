use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;
use landloom_base::{Grid, Key, Layout};

use super::*;
use crate::{Detail, Distances, Ground, River, RiverEnd, RiverPoint, nearest_on};

/// 400 m across.
fn land(height_m: impl Fn(f64, f64) -> f64, detail: f32) -> World {
    let layout = Layout::new(41, 41, [10.0; 2]);
    let grid = Grid::from_fn(41, 41, |column, row| {
        let [x, z] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x, z) as f32
    });
    let ground = Ground::new(Key::builder("land").finish(), layout, grid);
    World { detail: Detail::new(3, detail), ..World::new(Arc::new(ground)) }
}

fn built(land: &World, roads: Vec<Road>, plots: Vec<Plot>) -> World {
    let works = Works { roads, plots, ..Works::default() };
    let places = Places::new(Key::builder("places").finish(), land, works);
    World { places: Some(Arc::new(places)), ..land.clone() }
}

fn road(paving: Paving, points: impl IntoIterator<Item = DVec3>) -> Road {
    let points = points.into_iter().map(RoadPoint::new).collect();
    Road { paving, width_m: 4.0, points, ..Road::default() }
}

/// From -100 to 100 along x, with a point every 4 m.
fn straight(level_m: impl Fn(f64) -> f64) -> Road {
    let along = (-25..=25).map(|at| 4.0 * f64::from(at));
    road(Paving::Gravel, along.map(|x| DVec3::new(x, level_m(x), 0.0)))
}

fn plot(used_as: PlotUse, [west, north, east, south]: [f64; 4], level_m: Option<f32>) -> Plot {
    let corners_m = [[west, north], [east, north], [east, south], [west, south]].map(DVec2::from);
    Plot { used_as, corners_m, level_m, ..Plot::default() }
}

/// Switchbacks up a rough hill, with a branch, a row of pads in steps, a ditch and a square.
fn crowded() -> (World, World) {
    let hill = land(|_, z| 0.6 * z, 1.0);
    let (mut at, mut heading, mut points) = (DVec3::new(-30.0, -18.0, -30.0), 0.0_f64, Vec::new());
    for step in 0..150 {
        points.push(at);
        if step % 30 >= 22 {
            heading += std::f64::consts::FRAC_PI_8 * if step / 30 % 2 == 0 { 1.0 } else { -1.0 };
        }
        at += 2.0 * DVec3::new(libm::cos(heading), 0.11, libm::sin(heading));
    }
    let branch = (0..12).map(|step| points[10] + f64::from(step) * DVec3::new(1.0, -0.36, -3.0));
    let roads = vec![road(Paving::Dirt, branch), road(Paving::Cobble, points)];
    let step = |at: i32| {
        let west_m = -2.0 + 6.0 * f64::from(at);
        plot(PlotUse::Yard, [west_m, -42.0, west_m + 6.0, -32.6], Some(-17.0 + at as f32))
    };
    let mut plots: Vec<_> = (0..4).map(step).collect();
    plots.push(plot(PlotUse::Ditch, [45.0, 0.0, 100.0, 1.6], None));
    plots.push(plot(PlotUse::Square, [-45.0, -38.0, -27.0, -26.0], Some(-18.0)));
    (built(&hill, roads, plots), hill)
}

fn scattered(count: usize, half_m: f64) -> Vec<DVec2> {
    let mut random = mulberry32(5);
    let mut side_m = || random.between(-half_m, half_m);
    (0..count).map(|_| DVec2::new(side_m(), side_m())).collect()
}

#[test]
fn crowded_roads_and_pads_each_keep_their_own_level() {
    let (world, _) = crowded();
    let works = world.places.as_ref().unwrap().works();
    for pair in works.roads.iter().flat_map(|road| road.points.windows(2)) {
        for share in [0.0, 0.3, 0.5] {
            let on = pair[0].position_m.lerp(pair[1].position_m, share);
            assert!((world.height_at(on.x, on.z) - on.y).abs() < 1e-6, "{on}");
        }
    }
    for plot in works.plots.iter().filter(|plot| plot.used_as == PlotUse::Yard) {
        for share in [0.02, 0.5, 0.98] {
            let on = plot.corners_m[0].lerp(plot.corners_m[2], share);
            let level_m = f64::from(plot.level_m.unwrap());
            assert!((world.height_at(on.x, on.y) - level_m).abs() < 1e-6, "{on}");
        }
    }
    // Away from the junction and the square, the road is nearly level from edge to edge.
    for pair in works.roads[1].points[16..].windows(2) {
        let (from, to) = (pair[0].position_m, pair[1].position_m);
        for side in [-1.9, 1.9] {
            let edge_m = from.midpoint(to).xz() + (to - from).xz().normalize().perp() * side;
            let off_m = world.height_at(edge_m.x, edge_m.y) - from.midpoint(to).y;
            assert!(off_m.abs() < 0.1, "{off_m} at {edge_m}");
        }
    }
}

#[test]
fn the_surface_has_no_step_stays_within_its_reach_and_is_the_same_in_a_batch() {
    let ((world, hill), places_m) = (crowded(), scattered(40_000, 70.0));
    assert_ne!(world.surface_key(), hill.surface_key());
    for (&DVec2 { x, y: z }, height_m) in places_m.iter().zip(world.heights_at(&places_m)) {
        assert_eq!(height_m.to_bits(), world.height_at(x, z).to_bits());
        assert!((height_m - world.ground.spline_at(x, z)).abs() <= world.surface_reach_m());
        assert_eq!(world.surface_at(x, z, 50.0), hill.surface_at(x, z, 50.0));
    }
    // These lines pass west of the pads, which do step where they touch.
    for footprint_m in [0.0, 3.0, 7.0] {
        for x in [-36.0, -24.0, -9.0] {
            let at = |step: i32| world.surface_at(x, 0.02 * f64::from(step), footprint_m);
            let most_m =
                (-4000..3000).map(|step| (at(step + 1) - at(step)).abs()).fold(0.0, f64::max);
            assert!(most_m < 0.1, "{most_m} at {x}, {footprint_m}");
        }
    }
    assert_eq!(world.height_at(150.0, 90.0), hill.height_at(150.0, 90.0));
    assert!((hill.height_at(80.0, 0.8) - world.height_at(80.0, 0.8) - 0.45).abs() < 1e-9);
}

#[test]
fn a_graded_road_is_a_plane_whose_batters_have_their_slopes() {
    let world = built(&land(|_, _| 0.0, 0.0), vec![straight(|x| 0.1 * x)], Vec::new());
    for DVec2 { x, y } in scattered(2000, 90.0) {
        assert!((world.height_at(x, y / 45.0) - 0.1 * x).abs() < 1e-6, "{x} {y}");
    }
    let fall = |x| world.height_at(x, 6.0) - world.height_at(x, 7.0);
    assert!((0.55..0.7).contains(&fall(80.0)), "{}", fall(80.0));
    assert!((0.8..0.95).contains(&-fall(-80.0)), "{}", fall(-80.0));
    assert_eq!([80.0, -80.0].map(|x| world.height_at(x, 22.0)), [0.0; 2]);
}

#[test]
fn the_banks_up_to_a_bridge_leave_the_river_as_it_was() {
    let mut valley = land(|_, _| 1.0, 0.0);
    let point = |step: i32| RiverPoint {
        place_m: DVec2::new(0.0, 10.0 * f64::from(step)),
        width_m: 12.0,
        depth_m: 1.0,
        wet: 1.0,
        bank_m: 0.5,
        reach_m: 8.0,
        hold: 1.0,
        ..RiverPoint::default()
    };
    let rivers = vec![River::new((-19..20).map(point).collect(), None, RiverEnd::Edge)];
    let distances = Distances::new([(); 4].map(|()| Grid::from_fn(41, 41, |_, _| 400.0)));
    let (key, layout) = (valley.ground.key, valley.ground.layout);
    valley.waters = Some(Arc::new(Waters::new(key, layout, rivers, Vec::new(), distances, 9.0)));
    let mut crossing = straight(|_| 9.0);
    crossing.points[23..27].iter_mut().for_each(|point| point.is_bridged = true);
    let world = built(&valley, vec![crossing], Vec::new());
    for DVec2 { x, y } in scattered(2000, 6.0) {
        assert!(
            (world.height_at(x, 3.0 * y) - valley.height_at(x, 3.0 * y)).abs() < 1e-5,
            "{x} {y}"
        );
    }
    assert_eq!([-8.0, 8.0].map(|x| world.height_at(x, 0.0)), [9.0; 2]);
    assert!(world.road_at(0.0, 0.0).is_some() && world.built_ground_at(0.0, 0.0).is_none());
}

#[test]
fn queries_agree_with_looking_at_every_road_and_plot() {
    let (world, _) = crowded();
    let places = world.places.as_ref().unwrap();
    let mut grounds = std::collections::BTreeSet::new();
    for place_m in scattered(4000, 64.0) {
        let off_road_m = |road: &Road| {
            let ends = road.points.windows(2).map(|it| [0, 1].map(|end| it[end].position_m.xz()));
            ends.map(|ends_m| nearest_on(ends_m, place_m).1.length() - 2.0).fold(f64::MAX, f64::min)
        };
        let off_plot_m = |plot: &Plot| {
            let out_m = (plot.corners_m[0] - place_m).max(place_m - plot.corners_m[2]);
            out_m.max(DVec2::ZERO).length() + out_m.max_element().min(0.0)
        };
        let (Works { roads, plots, .. }, DVec2 { x, y: z }) = (places.works(), place_m);
        let all_m = roads.iter().map(off_road_m).chain(plots.iter().map(off_plot_m));
        assert!((places.clearance_m(place_m) - all_m.fold(8.0, f64::min)).abs() < 1e-9);
        assert_eq!(world.road_at(x, z).is_some(), roads.iter().any(|it| off_road_m(it) <= 0.0));
        assert_eq!(world.plot_at(x, z), plots.iter().find(|it| off_plot_m(it) <= 0.0));
        grounds.insert(world.built_ground_at(x, z));
    }
    assert_eq!(Vec::from_iter(grounds), [None, Some("cobble"), Some("dirt"), Some("road")]);
    assert_eq!(world.built_ground_at(-20.0, -30.0), Some("cobble"));
}

#[test]
fn works_from_a_damaged_file_are_passed_over() {
    let flat = land(|_, _| 0.0, 0.0);
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let ends = [DVec3::ONE, DVec3::ONE, DVec3::new(bad, 1.0, 0.0)];
        let wide = Road { width_m: bad as f32, ..straight(|_| 5.0) };
        let roads = vec![road(Paving::Dirt, ends), road(Paving::Dirt, []), wide];
        let plots =
            [PlotUse::Yard, PlotUse::Ditch].map(|it| plot(it, [bad, 0.0, 9.0, 9.0], Some(4.0)));
        let world = built(&flat, roads, plots.into());
        assert!(scattered(200, 12.0).iter().all(|at| world.height_at(at.x, at.y) == 0.0));
        assert!(world.road_at(bad, 0.0).is_none() && world.plot_at(1.0, 1.0).is_none());
    }
}

use std::sync::Arc;

use landloom_base::{Key, Layout, scramble};
use landloom_world::{
    Biome, Climate, Cover, Distances, Ground, River, RiverEnd, RiverPoint, Waters,
};

use super::*;

/// A kilometre square.
fn ground(height_m: impl Fn(f64, f64) -> f64) -> Ground {
    let layout = Layout::new(101, 101, [10.0; 2]);
    let heights_m = Grid::from_fn(101, 101, |column, row| {
        let [x, z] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x, z) as f32
    });
    Ground::new(Key::builder("chart").finish(), layout, heights_m)
}

/// Five metres to a pixel.
const SHEET: Sheet = Sheet {
    bounds_m: [DVec2::splat(-500.0), DVec2::splat(500.0)],
    size: [200; 2],
    line_px: 1.0,
    overlay: Overlay::None,
    contours: false,
};

fn brightness(colour: [u8; 3]) -> f32 {
    floats(colour).element_sum()
}

fn is_blue([red, _, blue]: [u8; 3]) -> bool {
    i32::from(blue) > i32::from(red) + 40
}

#[test]
fn contours_lie_at_multiples_of_their_interval_and_nowhere_else() {
    let world = World::new(Arc::new(ground(|x, _| 100.0 + 0.2 * x)));
    let (bare, lined) = (SHEET.draw(&world), Sheet { contours: true, ..SHEET }.draw(&world));
    let interval_m = lined.contour_m.unwrap();
    assert_eq!((bare.contour_m, interval_m), (None, 5.0));
    for x in 1..199 {
        // The ground rises by a metre a pixel, from half a metre.
        let off_m = ((x as f64 + 3.0) % interval_m - 2.5).abs();
        assert_eq!(lined.pixels[(x, 50)] != bare.pixels[(x, 50)], off_m < 1.0, "column {x}");
    }
}

#[test]
fn level_ground_at_a_round_height_has_no_contours() {
    let world = World::new(Arc::new(ground(|_, _| 0.0)));
    assert_eq!(Sheet { contours: true, ..SHEET }.draw(&world).pixels, SHEET.draw(&world).pixels);
}

#[test]
fn north_is_up_and_the_light_is_from_the_north_west() {
    let cone = |x: f64, z: f64| (200.0 - (x - 200.0).hypot(z + 200.0)).max(0.0);
    let pixels = SHEET.draw(&World::new(Arc::new(ground(cone)))).pixels;
    assert!(brightness(pixels[(125, 45)]) > brightness(pixels[(155, 75)]) + 150.0);
    assert_eq!(pixels[(125, 145)], pixels[(45, 145)]);
}

#[test]
fn the_sea_and_a_river_are_blue_where_they_lie() {
    let mut ground = ground(|x, _| x * 0.05);
    ground.sea_level_m = Some(-15.0);
    let river = |z_m: f64, wet: f32| {
        let points = [400.0, 100.0, -300.0].map(|x_m| {
            let mut point = RiverPoint::default();
            (point.place_m, point.width_m, point.wet) = (DVec2::new(x_m, z_m), 20.0, wet);
            point
        });
        River::new(points.into(), None, RiverEnd::Sea)
    };
    let far = Distances::new([(); 4].map(|()| Grid::from_fn(101, 101, |_, _| 1000.0)));
    let rivers = vec![river(-200.0, 1.0), river(100.0, 0.0)];
    let waters = Waters::new(ground.key, ground.layout, rivers, Vec::new(), far, 0.0);
    let mut world = World::new(Arc::new(ground));
    world.waters = Some(Arc::new(waters));
    let pixels = SHEET.draw(&world).pixels;
    let blue = [(20, 150), (60, 150), (120, 60), (190, 60)].map(|at| is_blue(pixels[at]));
    assert_eq!(blue, [true, false, true, false]);
    // Twenty metres are four pixels.
    assert_eq!((50..70).filter(|&y| is_blue(pixels[(120, y)])).count(), 4);
    assert_eq!(pixels[(120, 120)], bytes(DRY_BED));
}

/// Level land whose western quarter is cold tundra, and the rest warm meadow and heath.
fn covered() -> World {
    let mut world = World::new(Arc::new(ground(|_, _| 7.0)));
    let (key, coarse) = (world.ground.key, Layout::covering([1000.0; 2], 40));
    let mut cover = Cover::blank(key, coarse);
    let (red, green, blue) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
    cover.biomes = vec![
        Biome::new("tundra", "polar", red, blue),
        Biome::new("long_meadow", "temperate", blue, green),
        Biome::new("heath", "temperate", green, green),
        Biome::new("absent", "arid", red, red),
    ];
    cover.biome = Grid::from_fn(40, 40, |x, _| [0, 1, 1, 2][x / 10]);
    cover.foliage = Grid::from_fn(40, 40, |x, _| if x < 10 { 0 } else { 255 });
    let heat = Grid::from_fn(40, 40, |x, _| if x < 10 { 0.0 } else { 1.0 });
    let climate = Climate::new(key, coarse, heat, Grid::from_fn(40, 40, |_, _| 0.5), 45.0);
    (world.cover, world.climate) = (Some(Arc::new(cover)), Some(Arc::new(climate)));
    world
}

#[test]
fn a_legend_of_biomes_lists_those_that_are_painted_with_their_shares() {
    let chart = Sheet { overlay: Overlay::Biome, ..SHEET }.draw(&covered());
    let classes = chart.legend.unwrap().classes;
    let listed: Vec<_> = classes.iter().map(|it| (&*it.label, it.colour, it.share)).collect();
    assert_eq!(listed, [("Temperate", [0, 255, 0], 0.75), ("Polar", [0, 0, 255], 0.25)]);
    assert_eq!([chart.pixels[(40, 9)], chart.pixels[(60, 9)]], [[0, 0, 255], [0, 255, 0]]);

    let subs = Overlay::SubBiome.legend(&covered()).unwrap().classes;
    assert_eq!((subs.len(), &*subs[0].label, subs[0].share), (3, "Long meadow", 0.5));
}

#[test]
fn a_coarse_field_is_painted_where_it_lies_in_the_colours_of_its_legend() {
    for overlay in [Overlay::Heat, Overlay::Foliage] {
        let chart = Sheet { overlay, ..SHEET }.draw(&covered());
        let colours = chart.legend.unwrap().colours;
        let ends = [colours[0], colours[colours.len() - 1]];
        assert_eq!([chart.pixels[(40, 9)], chart.pixels[(60, 9)]], ends, "{overlay}");
    }
}

#[test]
fn an_overlay_that_the_world_lacks_is_drawn_grey_with_no_legend() {
    let world = World::new(Arc::new(ground(|_, _| 7.0)));
    let chart = Sheet { overlay: Overlay::Flow, ..SHEET }.draw(&world);
    assert_eq!((chart.legend, chart.pixels[(9, 9)]), (None, [190; 3]));
}

#[test]
fn the_histogram_agrees_with_sorting_the_samples() {
    let ground = ground(|x, z| {
        f64::from(scramble((x * 7.0 + z * 1e3 + 1e6) as u32) % 1000).powi(2) / 700.0 - 90.0
    });
    let histogram = Histogram::of(&ground);
    let mut sorted: Vec<_> = ground.height_m.cells().iter().copied().map(f64::from).collect();
    sorted.sort_by(f64::total_cmp);
    let samples = sorted.len() as f64;
    assert!((histogram.median_m - sorted[sorted.len() / 2]).abs() < histogram.bar_m / 256.0);
    assert!((histogram.mean_m - sorted.iter().sum::<f64>() / samples).abs() < 1e-6);
    assert!((histogram.shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    for (bar, share) in histogram.shares.iter().enumerate() {
        let low_m = histogram.start_m + bar as f64 * histogram.bar_m;
        let within = sorted.iter().filter(|m| (low_m..low_m + histogram.bar_m).contains(m));
        assert_eq!(*share, within.count() as f64 / samples, "bar {bar}");
    }
}

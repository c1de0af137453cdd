//! Real elevation files, in the folder that `LANDLOOM_TEST_DATA` names.

use std::path::PathBuf;

use landloom_base::Grid;
use landloom_world::Elevation;

use crate::scratch::*;

const RANGE: &str = "import.height_range_m=347,1989";

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LANDLOOM_TEST_DATA").expect("LANDLOOM_TEST_DATA")).join(name)
}

fn extremes(grid: &Grid<f32>) -> [f32; 2] {
    grid.cells().iter().fold([f32::MAX, f32::MIN], |[low, high], &h| [low.min(h), high.max(h)])
}

#[track_caller]
fn assert_facts(
    elevation: &Elevation,
    size: [usize; 2],
    range: [f32; 2],
    mean: f64,
    corners: [f32; 4],
) {
    let grid = &elevation.height_m;
    assert_eq!(([grid.width(), grid.height()], extremes(grid)), (size, range));
    let sum: f64 = grid.cells().iter().map(|&height| f64::from(height)).sum();
    assert!((sum / grid.cells().len() as f64 - mean).abs() < 1e-4);
    let [east, south] = size.map(|samples| samples - 1);
    assert_eq!([(0, 0), (east, 0), (0, south), (east, south)].map(|at| grid[at]), corners);
}

fn truth() -> Grid<f32> {
    load(&data("bigtujunga.tif"), &["import.crop_samples=0,0,513,513"]).height_m
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn the_utm_geotiff_is_exact() {
    let elevation = load(&data("bigtujunga.tif"), &[]);
    assert_facts(
        &elevation,
        [1197, 643],
        [315.0, 2295.0],
        1226.6306,
        [945.0, 1375.0, 336.0, 872.0],
    );
    assert_eq!((elevation.layout.spacing_m, elevation.notices), ([30.0; 2], vec![]));
    assert_eq!(elevation.georeference.unwrap().epsg, Some(32611));
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn the_ascii_grid_in_degrees_is_exact() {
    let elevation = load(&data("colorado_srtmgl3.asc"), &[]);
    assert_facts(
        &elevation,
        [240, 144],
        [1943.0, 3286.0],
        2547.0784,
        [2569.0, 2151.0, 3089.0, 2028.0],
    );
    assert_near(elevation.layout.spacing_m, [71.0, 92.5], 0.05);
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn the_gully_is_filled_within_its_own_heights() {
    let elevation = load(&data("west_bijou_gully.asc"), &[]);
    assert_eq!([elevation.layout.width, elevation.layout.height], [43, 89]);
    assert_eq!(elevation.layout.spacing_m, [3.0; 2]);
    assert_near(extremes(&elevation.height_m).map(f64::from), [1680.78, 1725.43], 0.005);
    assert_notice(&elevation, "2739 voids");
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn one_crop_saved_in_many_ways_gives_the_same_ground() {
    for name in
        ["i16_lzw_pred2.tif", "f32_deflate_pred3_tiled.tif", "RGB_f32_metres.exr", "terrarium.png"]
    {
        let elevation = load(&data(&format!("tuj513_{name}")), &[]);
        assert_facts(
            &elevation,
            [513; 2],
            [347.0, 1989.0],
            1074.3727,
            [945.0, 1156.0, 350.0, 1299.0],
        );
        assert_eq!(elevation.height_m, truth(), "{name}");
    }
    for (name, slack_m) in [
        ("u16.png", 0.026),
        ("le.r16", 0.026),
        ("be.raw", 0.026),
        ("Y_half_unit.exr", 0.41),
        ("u8.png", 3.23),
    ] {
        let path = data(&format!("tuj513_{name}"));
        assert_ground(&load(&path, &[RANGE]), &truth(), slack_m);
        assert_notice(&load(&path, &[]), "import.height_range_m");
        assert_notice(&load(&path, &[]), "import.spacing_m");
    }
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn holes_are_filled_close_to_the_ground_that_was_there() {
    for name in ["tuj513_f32_hole_nan.tif", "tuj513_f32_hole_fltmin.tif"] {
        let elevation = load(&data(name), &[]);
        assert_notice(&elevation, "100 voids");
        assert_ground(&elevation, &truth(), 60.0);
        let changed =
            elevation.height_m.cells().iter().zip(truth().into_vec()).filter(|(a, b)| *a != b);
        assert!(changed.count() <= 100);
    }
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn smoothing_brings_an_8_bit_file_nearer_to_the_truth() {
    let truth = truth();
    let [stepped, smooth] =
        ["import.smooth_steps=false", "import.smooth_steps=true"].map(|setting| {
            let grid = load(&data("tuj513_u8.png"), &[RANGE, setting]).height_m;
            grid.cells()
                .iter()
                .zip(truth.cells())
                .map(|(a, b)| f64::from(a - b).powi(2))
                .sum::<f64>()
        });
    assert!(smooth < stepped, "{smooth} against {stepped}");
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn no_corruption_of_a_real_file_causes_a_panic() {
    for name in [
        "tuj513_i16_lzw_pred2.tif",
        "tuj513_f32_deflate_pred3_tiled.tif",
        "tuj513_Y_half_unit.exr",
        "tuj513_u8.png",
        "west_bijou_gully.asc",
    ] {
        crate::damage::assert_survives_corruption(name, &std::fs::read(data(name)).unwrap(), 60);
    }
}

//! Files that GDAL wrote. Each holds the same plane, of 37 by 21 samples.

use std::path::{Path, PathBuf};

use landloom_base::Grid;

use crate::scratch::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/gdal").join(name)
}

fn plane() -> Grid<f32> {
    Grid::from_fn(37, 21, |x, z| (500 + 3 * x + 2 * z) as f32)
}

/// Columns 13 to 17 of rows 14 to 17 hold 0, and only the mask says that they are voids.
#[test]
fn voids_that_only_a_mask_marks_are_filled() {
    for name in ["masked-strips.tif", "masked-tiles-and-overviews.tif"] {
        let elevation = load(&fixture(name), &[]);
        assert_notice(&elevation, "20 voids");
        assert_ground(&elevation, &plane(), 0.01);
        let cropped = load(&fixture(name), &["import.crop_samples=9,10,20,11"]);
        assert_ground(&cropped, &part(&plane(), [9, 10, 20, 11]), 0.01);
        crate::damage::assert_survives_corruption(
            name,
            &std::fs::read(fixture(name)).unwrap(),
            300,
        );
    }
}

/// At 128 samples to a degree, those of Mars lie 463 m apart, and half that across at 60 north.
#[test]
fn degrees_on_another_planet_have_that_planets_length() {
    for name in ["mars.tif", "mars.asc"] {
        let elevation = load(&fixture(name), &[]);
        assert_ground(&elevation, &plane(), 0.0);
        assert_near(elevation.layout.spacing_m, [231.54, 463.08], 0.01);
    }
}

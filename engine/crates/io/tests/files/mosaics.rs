//! SRTM tiles, adjacent files, and crops by latitude and longitude.

use landloom_base::Grid;

use crate::scratch::*;
use crate::tiff_writer::{FLOAT, SIGNED, Tiff};

/// A slope on which a height tells its own longitude and latitude.
fn height_at([longitude, latitude]: [f64; 2]) -> f32 {
    (longitude.rem_euclid(360.0) % 7.0 * 1200.0 + latitude.rem_euclid(5.0) * 2400.0).round() as f32
}

fn tile([west, south]: [f64; 2]) -> Grid<f32> {
    Grid::from_fn(1201, 1201, |x, z| {
        height_at([west + x as f64 / 1200.0, south + 1.0 - z as f64 / 1200.0])
    })
}

fn hgt(grid: &Grid<f32>) -> Vec<u8> {
    bytes(grid, |metres| (metres as i16).to_be_bytes())
}

#[test]
fn an_srtm_tile_is_placed_by_its_name_and_its_voids_are_filled() {
    let ground = tile([170.0, -44.0]);
    let mut holed = ground.clone();
    holed[(600, 7)] = -32768.0;
    let elevation = load_bytes("s44e170.SRTMGL3.HGT", hgt(&holed), &[]);
    assert_ground(&elevation, &ground, 0.0);
    assert_notice(&elevation, "1 void");
    assert_near(elevation.layout.spacing_m, [67.39, 92.585], 0.01);
    let place = elevation.georeference.unwrap();
    assert_eq!((place.epsg, place.north_west), (Some(4326), [170.0, -43.0]));
    assert_near(place.south_east, [171.0, -44.0], 1e-12);

    let unnamed = load_bytes("alps.hgt", hgt(&ground), &[]);
    assert_eq!(unnamed.layout.spacing_m, [90.0; 2]);
    assert_notice(&unnamed, "import.spacing_m");
}

#[test]
fn a_one_second_tile_is_read_only_where_it_is_cropped() {
    let mut file = vec![0; 3601 * 3601 * 2];
    file[(1800 * 3601 + 900) * 2..][..2].copy_from_slice(&4321_i16.to_be_bytes());
    let crop = ["import.crop_latitude_degrees=0.49,0.5", "import.crop_longitude_degrees=0.25,0.26"];
    let elevation = load_bytes("N00E000.hgt", file, &crop);
    assert_eq!((elevation.layout.width, elevation.height_m[(0, 0)]), (37, 4321.0));
    assert_near(elevation.layout.spacing_m, [30.92, 30.715], 0.01);
}

#[test]
fn a_crop_finds_the_neighbouring_srtm_tiles_even_across_the_equator_and_the_date_line() {
    let scratch = Scratch::new();
    let ground = |[longitude, latitude]: [f64; 2]| {
        ((longitude - 179.0) * 1200.0 + latitude * 2400.0).round() as f32
    };
    for (name, [west, north]) in [
        ("N00E179", [179.0, 1.0]),
        ("N00W180", [180.0, 1.0]),
        ("S01E179", [179.0, 0.0]),
        ("S01W180", [180.0, 0.0]),
    ] {
        let grid = Grid::from_fn(1201, 1201, |x, z| {
            ground([west + x as f64 / 1200.0, north - z as f64 / 1200.0])
        });
        scratch.write(&format!("{name}.hgt"), hgt(&grid));
    }
    let crop =
        ["import.crop_latitude_degrees=-0.05,0.1", "import.crop_longitude_degrees=179.9,-179.8"];
    let path = scratch.path().join("S01E179.hgt");
    let elevation = load(&path, &crop);
    let wanted = Grid::from_fn(361, 181, |x, z| {
        ground([179.9 + x as f64 / 1200.0, 0.1 - z as f64 / 1200.0])
    });
    assert_ground(&elevation, &wanted, 0.0);
    assert_eq!(elevation.notices, [""; 0]);
    let place = elevation.georeference.unwrap();
    assert_near(place.north_west, [179.9, 0.1], 1e-9);
    assert_near(place.south_east, [180.2, -0.05], 1e-9);

    std::fs::remove_file(scratch.path().join("N00W180.hgt")).unwrap();
    let gapped = load(&path, &crop);
    assert_notice(&gapped, "N00W180.hgt");
    assert_notice(&gapped, "28800 voids");
}

#[test]
fn adjacent_geotiffs_join_whether_they_abut_or_overlap() {
    let scratch = Scratch::new();
    let ground = hills(60, 50);
    let corner = |column, row| [376_000.0 + 30.0 * column as f64, 3_807_000.0 - 30.0 * row as f64];
    let write = |name, format, window: [usize; 4]| {
        let tiff = Tiff::of(format, 4).in_utm(corner(window[0], window[1]));
        scratch.write(name, tiff.write(&part(&ground, window)))
    };
    let path = write("se.tif", FLOAT, [25, 20, 35, 30]);
    write("sw.tif", SIGNED, [0, 20, 31, 30]);
    write("n.tif", FLOAT, [0, 0, 60, 20]);
    let whole = load(&path, &["import.tiles=sw.tif,n.tif"]);
    assert_ground(&whole, &ground, 0.0);
    assert_eq!(whole.georeference.unwrap().north_west, [376_015.0, 3_806_985.0]);

    let cropped = load(&path, &["import.tiles=sw.tif,n.tif", "import.crop_samples=20,10,30,25"]);
    assert_ground(&cropped, &part(&ground, [20, 10, 30, 25]), 0.0);
    assert_eq!(cropped.georeference.unwrap().north_west, [376_615.0, 3_806_685.0]);

    let misfits = [
        (Tiff::of(FLOAT, 4).in_utm([376_010.0, 3_807_000.0]), "off that file's"),
        (Tiff::of(FLOAT, 4).placed(corner(0, 0), [10.0; 2], &[[1024, 1]]), "cells are 10 by 10"),
        (
            Tiff::of(FLOAT, 4).placed(corner(0, 0), [30.0; 2], &[[3072, 32612]]),
            "coordinate systems",
        ),
        (Tiff::of(FLOAT, 4), "georeference"),
    ];
    for (tiff, why) in misfits {
        scratch.write("odd.tif", tiff.write(&ground));
        assert_refused(&path, &["import.tiles=odd.tif"], &["odd.tif", "se.tif", why]);
    }
}

#[test]
fn a_utm_file_is_cropped_by_latitude_and_longitude() {
    let scratch = Scratch::new();
    let ground = hills(200, 150);
    let path =
        scratch.write("a.tif", Tiff::of(SIGNED, 2).in_utm([387_000.0, 3_798_000.0]).write(&ground));
    let crop =
        ["import.crop_latitude_degrees=34.29,34.3", "import.crop_longitude_degrees=-118.2,-118.18"];
    // By PROJ, that box's corners span eastings 389,558 to 391,411 and northings 3,794,942 to 3,796,072.
    let elevation = load(&path, &crop);
    assert_ground(&elevation, &part(&ground, [85, 64, 62, 38]), 0.0);
    let centre = elevation.georeference.unwrap().longitude_latitude_at([0.5; 2]).unwrap();
    assert_near(centre, [-118.19, 34.295], 2e-4);

    assert_notice(&load(&path, &["import.crop_latitude_degrees=34.3,35"]), "cut short");
    assert_refused(&path, &["import.crop_longitude_degrees=118.18,118.2"], &["longitudes -118.2"]);
    assert_refused(&path, &[crop[0], "import.epsg=27700"], &["EPSG:27700", "import.crop_samples"]);
}

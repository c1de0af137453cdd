use std::io::Cursor;

use tiff::encoder::{TiffEncoder, colortype};

use crate::scratch::*;
use crate::tiff_writer::{Entry, FLOAT, SIGNED, Tiff, UNSIGNED};

const CORNER: [f64; 2] = [376_000.0, 3_807_000.0];

#[test]
fn every_sample_type_layout_compression_predictor_and_byte_order_gives_the_same_ground() {
    let ground = hills(37, 21);
    for (format, bytes) in
        [(UNSIGNED, 2), (UNSIGNED, 4), (SIGNED, 2), (SIGNED, 4), (FLOAT, 4), (FLOAT, 8)]
    {
        for compression in [1, 5, 8, 32773] {
            let predictors = if format == FLOAT { 3 } else { 2 };
            for predictor in 1..=if matches!(compression, 5 | 8) { predictors } else { 1 } {
                for flags in 0..8 {
                    let [big_endian, big_tiff, tiled] = [1, 2, 4].map(|flag| flags & flag != 0);
                    let plain = Tiff::of(format, bytes).in_utm(CORNER);
                    let tiff =
                        Tiff { big_endian, big_tiff, tiled, compression, predictor, ..plain };
                    let elevation = load_bytes("Höhe 山.TIF", tiff.write(&ground), &[]);
                    assert_eq!(elevation.height_m, ground, "{tiff:?}");
                    assert_eq!(elevation.layout.spacing_m, [30.0; 2]);
                    assert_eq!(elevation.notices, [""; 0]);
                }
            }
        }
    }
}

#[test]
fn the_georeference_is_that_of_the_samples_whether_pixels_are_areas_or_points() {
    let place = |raster_type| {
        let keys = [[1024, 1], [1025, raster_type], [3072, 32611]];
        let tiff = Tiff::of(SIGNED, 2).placed(CORNER, [30.0, 20.0], &keys);
        load_bytes("a.tif", tiff.write(&hills(11, 6)), &[]).georeference.unwrap()
    };
    assert_eq!(place(1).epsg, Some(32611));
    assert_eq!(place(1).north_west, [376_015.0, 3_806_990.0]);
    assert_eq!(place(2).north_west, CORNER);
    assert_eq!(place(2).south_east, [376_300.0, 3_806_900.0]);
}

#[test]
fn degrees_and_web_mercator_become_metres_of_ground_at_the_centre() {
    let tiff = Tiff::of(SIGNED, 2).placed([10.0, 60.01], [0.001; 2], &[[1024, 2], [2048, 4326]]);
    let elevation = load_bytes("a.tif", tiff.write(&hills(20, 20)), &[]);
    // At 60 degrees, a degree of longitude is 55,800 m and one of latitude is 111,412 m.
    assert_near(elevation.layout.spacing_m, [55.800, 111.412], 0.001);
    assert!(elevation.georeference.unwrap().degrees);

    let tiff =
        Tiff::of(SIGNED, 2).placed([0.0, 8_399_838.0], [10.0; 2], &[[1024, 1], [3072, 3857]]);
    assert_near(
        load_bytes("a.tif", tiff.write(&hills(20, 20)), &[]).layout.spacing_m,
        [5.0; 2],
        0.02,
    );
}

#[test]
fn a_file_that_starts_in_the_south_is_turned_over_and_a_rotated_one_loses_its_place() {
    let ground = hills(9, 7);
    let with_matrix = |[a, b, d, e]: [f64; 4]| {
        let matrix = [[a, b, 0.0, 1000.0], [d, e, 0.0, 2000.0], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        let tiff = Tiff::of(FLOAT, 4).tag(34264, Entry::Doubles(matrix.concat()));
        load_bytes("a.tif", tiff.write(&ground), &[])
    };
    let south_first = with_matrix([10.0, 0.0, 0.0, 10.0]);
    assert_ground(&south_first, &flipped(&ground), 0.0);
    assert_eq!(south_first.georeference.unwrap().north_west, [1005.0, 2065.0]);

    let rotated = with_matrix([8.0, 6.0, 6.0, -8.0]);
    assert_ground(&rotated, &ground, 0.0);
    assert_notice(&rotated, "rotated");
    assert_eq!((rotated.layout.spacing_m, rotated.georeference), ([10.0; 2], None));
}

#[test]
fn feet_are_converted_across_and_up() {
    let ground = hills(9, 7);
    let in_feet = |keys: &[[u16; 2]], settings| {
        load_bytes(
            "a.tif",
            Tiff::of(FLOAT, 4).placed(CORNER, [10.0; 2], keys).write(&ground),
            settings,
        )
    };
    let state_plane = [[1024, 1], [3072, 2229], [3076, 9003]];
    let elevation = in_feet(&state_plane, &[]);
    assert_near(elevation.layout.spacing_m, [3.048_006; 2], 1e-6);
    assert_ground(&elevation, &mapped(&ground, |feet| feet * 0.304_800_6), 1e-4);
    assert_notice(&elevation, "import.height_unit");
    assert_ground(&in_feet(&state_plane, &["import.height_unit=metres"]), &ground, 0.0);

    let elevation = in_feet(&[[1024, 1], [3072, 32611], [4099, 9002]], &[]);
    assert_eq!(elevation.layout.spacing_m, [10.0; 2]);
    assert_ground(&elevation, &mapped(&ground, |feet| feet * 0.3048), 1e-4);
}

#[test]
fn gdal_scale_and_offset_are_applied() {
    let ground = hills(9, 7);
    let metadata = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-100</Item>
        <Item name="SCALE" sample="0" role="scale">0.05</Item></GDALMetadata>"#;
    let tiff = Tiff::of(UNSIGNED, 2).in_utm(CORNER).tag(42112, Entry::Text(metadata));
    let stored = mapped(&ground, |metres| (metres + 100.0) * 20.0);
    assert_ground(&load_bytes("a.tif", tiff.write(&stored), &[]), &ground, 1e-4);
}

#[test]
fn every_kind_of_void_is_filled_and_counted() {
    let slope = landloom_base::Grid::from_fn(30, 20, |x, z| (500 + 3 * x + 2 * z) as f32);
    let markers = [
        -1.0,
        f32::NAN,
        -3.4e38,
        f32::MIN,
        f32::INFINITY,
        32767.0,
        -32767.0,
        -32768.0,
        -9999.0,
        7.0,
    ];
    let mut holed = slope.clone();
    for (index, marker) in markers.into_iter().enumerate() {
        holed[(5 + index, 8)] = marker;
    }
    let tiff = Tiff::of(FLOAT, 4).in_utm(CORNER).tag(42113, Entry::Text("-1"));
    let elevation = load_bytes("a.tif", tiff.write(&holed), &["import.no_data=7"]);
    assert_ground(&elevation, &slope, 0.01);
    assert_notice(&elevation, "10 voids");

    let nothing = Scratch::new();
    let path = nothing.write("void.tif", tiff.write(&mapped(&slope, |_| -1.0)));
    assert_refused(&path, &[], &["void.tif", "every sample is a void"]);
}

#[test]
fn a_plain_tiff_is_metres_or_shades_by_its_values() {
    let ground = hills(40, 30);
    let metres = load_bytes("a.tif", Tiff::of(UNSIGNED, 2).write(&ground), &[]);
    assert_ground(&metres, &ground, 0.0);
    assert_notice(&metres, "import.spacing_m");
    assert_notice(&metres, "import.height_range_m");
    assert_eq!(metres.georeference, None);

    let range = ["import.height_range_m=0,2000"];
    let shades = Tiff::of(UNSIGNED, 2).write(&mapped(&ground, |m| (m / 2000.0 * 65535.0).round()));
    assert_ground(&load_bytes("a.tif", shades, &range), &ground, 0.02);
    let unit = Tiff::of(FLOAT, 4).write(&mapped(&ground, |m| m / 2000.0));
    assert_ground(&load_bytes("a.tif", unit, &range), &ground, 0.001);
}

#[test]
fn terrarium_colours_in_a_tiff_are_heights() {
    let ground = hills(40, 30);
    let mut file = Cursor::new(Vec::new());
    let colours = bytes(&ground, crate::png::terrarium);
    TiffEncoder::new(&mut file).unwrap().write_image::<colortype::RGB8>(40, 30, &colours).unwrap();
    assert_ground(&load_bytes("a.tiff", file.into_inner(), &[]), &ground, 0.0);
}

#[test]
fn a_world_file_and_a_prj_place_a_plain_tiff() {
    let scratch = Scratch::new();
    let path = scratch.write("a.tif", Tiff::of(SIGNED, 2).write(&hills(9, 7)));
    scratch.write("a.tfw", "2.5\r\n0\r\n0\r\n-2.5\r\n500000.0\r\n4000000.0\r\n");
    let esri = r#"PROJCS["NAD_1983_UTM_Zone_13N",GEOGCS["GCS_North_American_1983",
        UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],UNIT["Meter",1.0]]"#;
    scratch.write("a.prj", esri);
    let elevation = load(&path, &[]);
    assert_eq!(elevation.layout.spacing_m, [2.5; 2]);
    let place = elevation.georeference.unwrap();
    assert_eq!((place.epsg, place.north_west), (Some(26913), [500_000.0, 4_000_000.0]));
}

#[test]
fn a_compression_that_cannot_be_read_is_named_with_a_way_out() {
    let scratch = Scratch::new();
    let tiff = Tiff { compression: 50000, ..Tiff::of(FLOAT, 4) };
    assert_refused(
        &scratch.write("a.tif", tiff.write(&hills(9, 7))),
        &[],
        &["Zstandard", "gdal_translate"],
    );
}

#[test]
fn a_sidecar_is_read_as_windows_saves_it_and_a_broken_one_is_named() {
    let scratch = Scratch::new();
    let path = scratch.write("a.tif", Tiff::of(SIGNED, 2).write(&hills(9, 7)));
    let text = "\u{feff}2,5\r\n0\r\n0\r\n\u{2212}2,5\r\n500000,0\r\n4000000,0\r\n";
    scratch.write("a.tfw", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.write("a.prj", "Projection UTM\nZone 13\n");
    let elevation = load(&path, &[]);
    assert_eq!(elevation.layout.spacing_m, [2.5; 2]);
    assert_notice(&elevation, "a.prj lies beside the file but was not used");

    scratch.write("a.tfw", "2.5\n0\n0\n-2.5\n");
    assert_notice(
        &load(&path, &[]),
        "a.tfw lies beside the file but was not used: it has 4 numbers",
    );
}

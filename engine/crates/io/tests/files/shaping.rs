//! Cropping, resizing, scaling and offsetting.

use landloom_base::Grid;

use crate::scratch::*;
use crate::tiff_writer::{FLOAT, Tiff};

fn geotiff(ground: &Grid<f32>) -> Vec<u8> {
    Tiff { tiled: true, ..Tiff::of(FLOAT, 4) }.in_utm([376_000.0, 3_807_000.0]).write(ground)
}

#[test]
fn by_default_every_bit_of_the_ground_is_kept() {
    let ground = mapped(&hills(70, 40), |metres| (metres - 800.0) / 7.0);
    let scratch = Scratch::new();
    let path = scratch.write("a.tif", geotiff(&ground));
    assert_eq!(load(&path, &[]).height_m, ground);
    assert!(!recipe(&path, &[]).0.erosion.enabled);
}

#[test]
fn heights_are_exaggerated_and_then_offset() {
    let ground = hills(20, 20);
    let elevation =
        load_bytes("a.tif", geotiff(&ground), &["import.exaggeration=2.5", "import.offset_m=-300"]);
    assert_ground(&elevation, &mapped(&ground, |metres| metres * 2.5 - 300.0), 0.0);
}

#[test]
fn a_range_stretches_a_file_of_metres() {
    let ramp = Grid::from_fn(5, 2, |x, _| 100.0 + 50.0 * x as f32);
    let scratch = Scratch::new();
    let path = scratch.write("a.tif", geotiff(&ramp));
    let elevation = load(&path, &["import.height_range_m=-10,30"]);
    assert_eq!(elevation.height_m.row(0), [-10.0, 0.0, 10.0, 20.0, 30.0]);
    assert_refused(&path, &["import.height_range_m=30,-10"], &["MIN,MAX"]);
}

#[test]
fn a_resolution_resamples_the_same_ground_in_the_same_place() {
    let file = geotiff(&hills(129, 65));
    let own = load_bytes("a.tif", &file, &[]);
    for (resolution, rows) in [(257, 129), (65, 33)] {
        let resized = load_bytes("a.tif", &file, &[&format!("world.resolution={resolution}")]);
        assert_eq!([resized.layout.width, resized.layout.height], [resolution, rows]);
        assert_eq!(resized.layout.size_m(), own.layout.size_m());
        assert_eq!((&resized.georeference, resized.source_spacing_m), (&own.georeference, 30.0));
        for (x, z) in (0..=64).flat_map(|x| (0..=32).map(move |z| (x, z))) {
            let step = (resolution - 1) / 64;
            assert!(
                (resized.height_m[(x * step, z * step)] - own.height_m[(x * 2, z * 2)]).abs() < 4.0
            );
        }
    }
}

#[test]
fn a_size_scales_real_ground_like_a_model_but_only_states_the_width_of_an_image() {
    let ground = hills(101, 51);
    let model = load_bytes("a.tif", geotiff(&ground), &["world.size_m=1500"]);
    assert_eq!(model.layout.size_m(), [1500.0, 750.0]);
    assert_ground(&model, &mapped(&ground, |metres| metres / 2.0), 0.0);
    assert_notice(&model, "import.exaggeration=2");

    let image = crate::png::image(&ground, png::ColorType::Grayscale, |m| (m as u16).to_be_bytes());
    let stated =
        load_bytes("a.png", image, &["world.size_m=1500", "import.height_range_m=0,65535"]);
    assert_eq!(stated.layout.spacing_m, [15.0; 2]);
    assert_ground(&stated, &ground, 0.0);
}

#[test]
fn the_spacing_can_be_overruled_along_each_axis() {
    let settings = ["import.spacing_m=2", "import.row_spacing_m=3"];
    assert_eq!(load_bytes("a.tif", geotiff(&hills(9, 9)), &settings).layout.spacing_m, [2.0, 3.0]);
}

#[test]
fn a_crop_must_lie_within_the_file() {
    let scratch = Scratch::new();
    let path = scratch.write("a.tif", geotiff(&hills(40, 30)));
    for crop in ["30,0,11,5", "0,0,1,30", "0,30,5,5"] {
        assert_refused(&path, &[&format!("import.crop_samples={crop}")], &[crop, "40 x 30"]);
    }
}

#[test]
fn a_file_wider_than_a_world_is_refused_until_it_is_cropped_or_resized() {
    let (scratch, ground) = (Scratch::new(), hills(9000, 4));
    let path = scratch.write("a.tif", geotiff(&ground));
    assert_refused(&path, &[], &["9000 x 4", "8192", "world.resolution", "import.crop_samples"]);
    assert_eq!(load(&path, &["world.resolution=4096"]).layout.width, 4096);
    assert_ground(
        &load(&path, &["import.crop_samples=808,0,8192,4"]),
        &part(&ground, [808, 0, 8192, 4]),
        0.0,
    );
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let mut ground = hills(150, 90);
    ground.cells_mut()[3000..6000].fill(f32::NAN);
    let file = geotiff(&ground);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            load_bytes("a.tif", &file, &["world.resolution=100", "import.smooth_steps=true"]).key
        })
    });
    assert_eq!(one, five);
}

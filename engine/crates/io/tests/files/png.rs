use landloom_base::{Grid, scramble};
use png::{BitDepth, ColorType, Encoder};

use crate::scratch::*;

const RANGE: [&str; 1] = ["import.height_range_m=100,1630"];

fn shade(metres: f32, full: f32) -> f32 {
    ((metres - 100.0) / 1530.0 * full).round()
}

pub fn terrarium(metres: f32) -> [u8; 3] {
    let [_, red, green, blue] = (((metres + 32768.0) * 256.0) as u32).to_be_bytes();
    [red, green, blue]
}

fn terrain_rgb(metres: f32) -> [u8; 3] {
    let [_, red, green, blue] = (((metres + 10000.0) * 10.0).round() as u32).to_be_bytes();
    [red, green, blue]
}

/// The depth follows from the bytes that `pixel` gives. Every image claims a gamma.
pub fn image<const N: usize>(
    grid: &Grid<f32>,
    colour: ColorType,
    pixel: impl Fn(f32) -> [u8; N],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, grid.width() as u32, grid.height() as u32);
    encoder.set_color(colour);
    encoder.set_depth(if N == colour.samples() { BitDepth::Eight } else { BitDepth::Sixteen });
    encoder.set_source_gamma(png::ScaledFloat::new(0.45455));
    if colour == ColorType::Indexed {
        encoder.set_palette((0..=255).rev().flat_map(|grey: u8| [grey; 3]).collect::<Vec<_>>());
    }
    encoder.write_header().unwrap().write_image_data(&bytes(grid, pixel)).unwrap();
    file
}

#[test]
fn sixteen_bit_greys_span_the_height_range_however_they_are_stored() {
    let ground = hills(50, 31);
    let grey = |metres| (shade(metres, 65535.0) as u16).to_be_bytes();
    let spread =
        |metres, i: usize, opaque_from| if i < opaque_from { grey(metres)[i % 2] } else { 255 };
    for file in [
        image(&ground, ColorType::Grayscale, grey),
        image::<4>(&ground, ColorType::GrayscaleAlpha, |m| {
            std::array::from_fn(|i| spread(m, i, 2))
        }),
        image::<6>(&ground, ColorType::Rgb, |m| std::array::from_fn(|i| spread(m, i, 6))),
        image::<8>(&ground, ColorType::Rgba, |m| std::array::from_fn(|i| spread(m, i, 6))),
    ] {
        let elevation = load_bytes("a.Png", file, &[RANGE[0], "import.spacing_m=2"]);
        assert_ground(&elevation, &ground, 0.012);
        assert_eq!((elevation.layout.spacing_m, elevation.notices), ([2.0; 2], vec![]));
    }
}

#[test]
fn eight_bit_greys_come_with_a_notice_however_they_are_stored() {
    let ground = hills(50, 31);
    let grey = |metres| shade(metres, 255.0) as u8;
    for file in [
        image(&ground, ColorType::Grayscale, |m| [grey(m)]),
        image(&ground, ColorType::Grayscale, |m| [grey(m); 2]),
        image(&ground, ColorType::GrayscaleAlpha, |m| [grey(m), 200]),
        image(&ground, ColorType::Rgb, |m| [grey(m); 3]),
        image(&ground, ColorType::Rgb, |m| [grey(m), 0, 0]),
        image(&ground, ColorType::Rgba, |m| [grey(m), grey(m), grey(m), 255]),
        image(&ground, ColorType::Indexed, |m| [255 - grey(m)]),
    ] {
        let elevation = load_bytes("a.png", file, &RANGE);
        assert_ground(&elevation, &ground, 3.001);
        assert_notice(&elevation, "8-bit, so the ground rises in steps of 6 m");
        assert_notice(&elevation, "import.smooth_steps");
    }
}

#[test]
fn an_image_gets_a_stated_range_and_spacing() {
    let ramp = Grid::from_fn(513, 2, |x, _| (x as f32 / 512.0 * 65535.0).round());
    let file = image(&ramp, ColorType::Grayscale, |value| (value as u16).to_be_bytes());
    let elevation = load_bytes("a.png", &file, &[]);
    assert_eq!([elevation.height_m[(0, 0)], elevation.height_m[(512, 0)]], [0.0, 1000.0]);
    assert_eq!(elevation.layout.spacing_m, [16.0; 2]);
    assert_notice(&elevation, "0 to 1000 m. Set import.height_range_m");
    assert_notice(&elevation, "16 m apart, for a world 8192 m across. Set import.spacing_m");
    assert_ground(&load_bytes("a.png", file, &["import.height_unit=metres"]), &ramp, 0.0);
}

#[test]
fn transparent_pixels_are_voids() {
    let mut slope = Grid::from_fn(9, 9, |x, _| 10.0 * x as f32 + 10.0);
    slope[(4, 4)] = 0.0;
    let file =
        image(&slope, ColorType::GrayscaleAlpha, |value| [value as u8, value.min(1.0) as u8]);
    let elevation = load_bytes("a.png", file, &["import.height_range_m=0,255"]);
    assert_eq!(elevation.height_m[(4, 4)], 50.0);
    assert_notice(&elevation, "1 void");
}

#[test]
fn terrarium_and_terrain_rgb_are_told_apart_and_can_be_overruled() {
    let ground = mapped(&hills(60, 40), |metres| metres - 600.5);
    for (encode, name) in
        [(terrarium as fn(f32) -> [u8; 3], "Terrarium"), (terrain_rgb, "Terrain-RGB")]
    {
        let elevation = load_bytes("a.png", image(&ground, ColorType::Rgb, encode), &[]);
        assert_ground(&elevation, &ground, 0.0);
        assert_notice(&elevation, name);
    }
    let sea = mapped(&ground, |_| 0.0);
    assert_ground(&load_bytes("a.png", image(&sea, ColorType::Rgb, terrarium), &[]), &sea, 0.0);

    let olympus = mapped(&ground, |metres| metres + 20_000.0);
    let file = image(&olympus, ColorType::Rgb, terrain_rgb);
    assert_ground(&load_bytes("a.png", file, &["import.encoding=terrain_rgb"]), &olympus, 0.0);
}

#[test]
fn a_colour_picture_is_refused_unless_the_user_insists() {
    let scratch = Scratch::new();
    let ground = hills(60, 40);
    let noise =
        |metres: f32| std::array::from_fn::<_, 3, _>(|i| scramble(metres as u32).to_le_bytes()[i]);
    // Its red lies where Terrarium's does.
    let tinted = |metres: f32| [(80.0 + metres / 20.0) as u8, (metres / 8.0) as u8, 40];
    for file in [image(&ground, ColorType::Rgb, noise), image(&ground, ColorType::Rgb, tinted)] {
        let path = scratch.write("map.png", file);
        assert_refused(&path, &[], &["map.png", "not a heightmap", "import.encoding"]);
    }
    let red = load(
        &scratch.path().join("map.png"),
        &["import.encoding=red", "import.height_range_m=0,255"],
    );
    assert_ground(&red, &mapped(&ground, |metres| tinted(metres)[0].into()), 0.0);
}

use landloom_base::Grid;

use crate::scratch::*;

const RANGE: &str = "import.height_range_m=0,2000";

fn shade(metres: f32) -> u16 {
    (metres / 2000.0 * 65535.0).round() as u16
}

#[test]
fn a_square_file_gives_up_its_size_sample_type_and_byte_order() {
    let ground = hills(64, 64);
    let little = bytes(&ground, |m| shade(m).to_le_bytes());
    let big = bytes(&ground, |m| shade(m).to_be_bytes());
    for (name, file, how) in [
        ("a.r16", &little, "little-endian 16-bit"),
        ("a.R16", &big, "big-endian 16-bit"),
        ("a.raw", &little, "little-endian 16-bit"),
        ("a.raw", &big, "big-endian 16-bit"),
        ("a.r32", &bytes(&ground, |m| (m / 2000.0).to_le_bytes()), "little-endian 32-bit"),
        ("a.raw", &bytes(&ground, |m| (m / 2000.0).to_be_bytes()), "big-endian 32-bit"),
    ] {
        let elevation = load_bytes(name, file, &[RANGE]);
        assert_ground(&elevation, &ground, 0.016);
        assert_notice(&elevation, &format!("64 x 64 {how}"));
    }
    let coarse =
        load_bytes("a.raw", bytes(&ground, |m| [(m / 2000.0 * 255.0).round() as u8]), &[RANGE]);
    assert_ground(&coarse, &ground, 4.0);
    assert_notice(&coarse, "8-bit");
}

#[test]
fn floats_and_signed_integers_are_metres() {
    let coast = mapped(&hills(65, 65), |metres| metres - 700.0);
    for name in ["a.r32", "a.raw"] {
        assert_ground(&load_bytes(name, bytes(&coast, f32::to_le_bytes), &[]), &coast, 0.0);
        assert_ground(&load_bytes(name, bytes(&coast, f32::to_be_bytes), &[]), &coast, 0.0);
    }
    assert_ground(
        &load_bytes("a.raw", bytes(&coast, |m| (m as i16).to_le_bytes()), &[]),
        &coast,
        0.0,
    );
}

#[test]
fn mid_grey_is_no_void_and_flat_ground_loads() {
    let flat = Grid::from_fn(33, 33, |_, _| 32767.0);
    let file = bytes(&flat, |value| (value as u16).to_le_bytes());
    assert_ground(&load_bytes("a.r16", file, &["import.height_range_m=0,65535"]), &flat, 0.0);
}

#[test]
fn the_byte_order_and_the_row_order_can_be_overruled() {
    let ground = hills(40, 40);
    let file = bytes(&ground, |m| (m as u16).to_le_bytes());
    let swapped = load_bytes(
        "a.raw",
        &file,
        &["import.byte_order=big", "import.raw_sample=u16", "import.height_unit=metres"],
    );
    assert_ground(&swapped, &mapped(&ground, |m| (m as u16).swap_bytes().into()), 0.0);
    let unity =
        load_bytes("a.raw", &file, &["import.south_row_first=true", "import.height_unit=metres"]);
    assert_ground(&unity, &flipped(&ground), 0.0);
}

#[test]
fn an_oblong_file_is_refused_with_the_size_that_fits_even_if_its_length_makes_a_square() {
    let scratch = Scratch::new();
    for [width, height] in [[90, 50], [128, 64], [256, 64]] {
        let ground = hills(width, height);
        let path = scratch.write("a.raw", bytes(&ground, |m| shade(m).to_le_bytes()));
        assert_refused(&path, &[], &["a.raw", "import.raw_size", &format!("{width}x{height}")]);
        assert_ground(
            &load(&path, &[RANGE, &format!("import.raw_size={width}x{height}")]),
            &ground,
            0.016,
        );
    }
    let path = scratch.path().join("a.raw");
    assert_refused(&path, &["import.raw_size=100x100"], &["20000 bytes", "has 32768"]);
    assert_notice(&load(&path, &["import.raw_size=64x256"]), "import.raw_size=256x64");
}

//! Files that are truncated, mislabelled, corrupted or absurd.

use std::path::Path;

use exr::prelude::Encoding;
use landloom_base::scramble;
use png::ColorType;

use crate::scratch::*;
use crate::tiff_writer::{Entry, FLOAT, SIGNED, Tiff};

fn sound_files() -> Vec<(&'static str, Vec<u8>)> {
    let ground = hills(20, 18);
    let plain = Tiff::of(SIGNED, 2).in_utm([376_000.0, 3_807_000.0]);
    let tiled = Tiff {
        tiled: true,
        compression: 8,
        predictor: 3,
        format: FLOAT,
        bytes: 4,
        ..plain.clone()
    };
    let big =
        Tiff { big_tiff: true, big_endian: true, compression: 5, predictor: 2, ..plain.clone() };
    let exr =
        |encoding| crate::exr::file(&ground, vec![("Y", crate::exr::floats(&ground))], encoding);
    vec![
        ("plain.tif", plain.write(&ground)),
        ("tiled.tif", tiled.write(&ground)),
        ("big.tif", big.write(&ground)),
        (
            "grey.png",
            crate::png::image(&ground, ColorType::Grayscale, |m| (m as u16).to_be_bytes()),
        ),
        ("colour.png", crate::png::image(&ground, ColorType::Rgb, crate::png::terrarium)),
        ("lines.exr", exr(Encoding::SMALL_LOSSLESS)),
        ("tiles.exr", exr(Encoding::SMALL_FAST_LOSSLESS)),
        ("grid.asc", crate::ascii::PLAIN.into()),
        ("floats.r32", bytes(&hills(19, 19), f32::to_le_bytes)),
    ]
}

/// Corrupts a file in many ways. Each must be refused by name, or give ground that is usable.
pub fn assert_survives_corruption(name: &str, sound: &[u8], turns: u32) {
    let scratch = Scratch::new();
    for turn in 0..turns {
        let random = |salt: u32| scramble(scramble(turn) ^ salt) as usize;
        let mut file = sound.to_vec();
        for edit in 0..1 + random(0) as u32 % 3 {
            // Headers lie near one end or the other.
            let near = random(10 + edit) % file.len().min(400);
            let at = [near, file.len() - 1 - near, random(20 + edit) % file.len()]
                [random(30 + edit) % 3];
            file[at] = [0, 1, 0xff, 0x7f, b'9', file[at] ^ 1 << (random(40) % 8), random(50) as u8]
                [random(60 + edit) % 7];
        }
        match try_load(&scratch.write(name, file), &[]) {
            Ok(elevation) => {
                assert!(
                    elevation.height_m.cells().iter().all(|h| h.is_finite()),
                    "{name}, turn {turn}"
                );
                assert!(elevation.layout.spacing_m.iter().all(|m| m.is_finite() && *m > 0.0));
            }
            Err(error) => assert!(error.to_string().contains(name)),
        }
    }
}

#[test]
fn no_corruption_causes_a_panic_or_unusable_ground() {
    for (name, file) in sound_files() {
        assert_survives_corruption(name, &file, 600);
    }
}

#[test]
fn a_truncated_file_is_refused_wherever_it_is_cut() {
    let scratch = Scratch::new();
    for (name, file) in sound_files() {
        for sixteenths in 0..16 {
            let cut = scratch.write(name, &file[..file.len() * sixteenths / 16]);
            assert_refused(&cut, &[], &[name]);
        }
        assert_refused(&scratch.write(name, &file[..file.len() * 15 / 16]), &[], &["truncated"]);
    }
    assert_refused(
        &scratch.write("N10E010.hgt", vec![1; 2_000_000]),
        &[],
        &["byte 2000000", "truncated"],
    );
}

#[test]
fn a_mislabelled_file_is_refused_as_what_it_is() {
    let scratch = Scratch::new();
    let files = sound_files();
    let (tiff, png) = (&files[0].1[..], &files[3].1[..]);
    let cases: [(&str, &[u8], &str); 8] = [
        ("a.tif", png, "content is PNG; rename it to end in .png"),
        ("a.r16", png, "content is PNG"),
        ("a.asc", tiff, "content is TIFF"),
        ("N10E010.hgt", b"PK\x03\x04 and the rest", "ZIP archive"),
        ("a.tif", b"\n<!DOCTYPE HTML><html>Sign in", "web page"),
        ("a.exr", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.raw", b"Not heights at all", "text"),
        ("a.png", b"Not heights at all", "does not start as PNG"),
    ];
    for (name, file, what) in cases {
        assert_refused(&scratch.write(name, file), &[], &[name, what]);
    }
}

#[test]
fn a_header_that_promises_too_much_is_refused_before_anything_is_allocated() {
    let scratch = Scratch::new();
    let huge = |tag| (tag, Entry::Longs(vec![2_000_000_000]));
    let tiff =
        Tiff { compression: 8, tags: vec![huge(256), huge(257), huge(278)], ..Tiff::of(FLOAT, 4) };
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 20_000, 20_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 64]).unwrap();
    drop(writer);
    for (name, file) in [("a.tif", tiff.write(&hills(4, 4))), ("a.png", png)] {
        assert_refused(
            &scratch.write(name, file),
            &["world.resolution=512"],
            &["header", "cannot fit"],
        );
    }
}

#[test]
fn a_missing_file_a_folder_and_a_single_row_are_refused() {
    let scratch = Scratch::new();
    assert_refused(Path::new("no/such.tif"), &[], &["such.tif", "cannot be read"]);
    std::fs::create_dir(scratch.path().join("folder.tif")).unwrap();
    assert_refused(&scratch.path().join("folder.tif"), &[], &["a folder"]);
    assert_refused(
        &scratch.write("a.tif", Tiff::of(FLOAT, 4).write(&hills(9, 1))),
        &[],
        &["9 x 1"],
    );
}

use std::io::Cursor;

use exr::prelude::*;
use landloom_base::Grid;

use crate::scratch::*;

pub fn file(grid: &Grid<f32>, channels: Vec<(&str, FlatSamples)>, encoding: Encoding) -> Vec<u8> {
    let channels = channels.into_iter().map(|(name, samples)| AnyChannel::new(name, samples));
    let attributes = LayerAttributes::default().with_position(Vec2(-7, 12));
    let size = (grid.width(), grid.height());
    let layer = Layer::new(size, attributes, encoding, AnyChannels::sort(channels.collect()));
    let mut file = Cursor::new(Vec::new());
    Image::from_layer(layer).write().to_buffered(&mut file).unwrap();
    file.into_inner()
}

pub fn floats(grid: &Grid<f32>) -> FlatSamples {
    FlatSamples::F32(grid.cells().to_vec())
}

#[test]
fn the_red_channel_holds_metres_in_lines_or_tiles() {
    let ground = hills(90, 70);
    let zero = mapped(&ground, |_| 0.0);
    for encoding in [
        Encoding::UNCOMPRESSED,
        Encoding::FAST_LOSSLESS,
        Encoding::SMALL_LOSSLESS,
        Encoding::SMALL_FAST_LOSSLESS,
    ] {
        let channels = vec![("R", floats(&ground)), ("G", floats(&zero)), ("B", floats(&zero))];
        let file = file(&ground, channels, encoding);
        assert_ground(&load_bytes("a.EXR", &file, &[]), &ground, 0.0);
        let cropped = load_bytes("a.exr", &file, &["import.crop_samples=60,65,20,5"]);
        assert_ground(&cropped, &part(&ground, [60, 65, 20, 5]), 0.0);
    }
}

#[test]
fn halves_from_zero_to_one_span_the_height_range() {
    let ground = hills(40, 30);
    let halves = ground.cells().iter().map(|metres| f16::from_f32(metres / 2000.0)).collect();
    let file = file(&ground, vec![("Y", FlatSamples::F16(halves))], Encoding::SMALL_LOSSLESS);
    assert_ground(&load_bytes("a.exr", &file, &["import.height_range_m=0,2000"]), &ground, 0.5);
    assert_notice(&load_bytes("a.exr", &file, &[]), "import.height_range_m");
}

#[test]
fn a_file_with_no_channel_for_heights_is_refused_with_its_channels() {
    let (scratch, ground) = (Scratch::new(), hills(8, 8));
    let file = file(
        &ground,
        vec![("flow", floats(&ground)), ("wear", floats(&ground))],
        Encoding::UNCOMPRESSED,
    );
    assert_refused(&scratch.write("a.exr", file), &[], &["no channel Y or R", "flow, wear"]);
}

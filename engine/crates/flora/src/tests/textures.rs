use super::{linear, mean};
use crate::random::Random;
use crate::textures::FIRST_PROP_LAYER;
use crate::{Textures, textures};

/// The species' layers at a mip, if they are cut-outs or if they are not.
fn layers(mip: usize, is_cut_out: bool) -> impl Iterator<Item = (usize, &'static [[u8; 4]])> {
    let layer = |mip: usize, layer: usize| {
        textures().mips[mip].chunks((256 >> mip) * (256 >> mip)).nth(layer).unwrap()
    };
    (0..FIRST_PROP_LAYER as usize)
        .filter(move |&number| layer(0, number).iter().any(|texel| texel[3] < 128) == is_cut_out)
        .map(move |number| (number, layer(mip, number)))
}

/// The share that passes the alpha test, sampled as a GPU does: anywhere between texels.
fn coverage(texels: &[[u8; 4]]) -> f32 {
    let side = texels.len().isqrt();
    let alpha = |x: usize, y: usize| f32::from(texels[y % side * side + x % side][3]);
    let mut random = Random::new(1);
    mean((0..20_000).map(|_| {
        let [x, y] = [(); 2].map(|()| random.unit() * side as f32);
        let (across, up, x, y) = (x.fract(), y.fract(), x as usize, y as usize);
        let row = |y| alpha(x, y) * (1.0 - across) + alpha(x + 1, y) * across;
        f32::from(row(y) * (1.0 - up) + row(y + 1) * up >= 127.5)
    }))
}

#[test]
fn every_mip_holds_every_layer() {
    let sizes: Vec<usize> = textures().mips.iter().map(Vec::len).collect();
    let side = |mip| (Textures::SIDE_PX >> mip) as usize;
    let wanted: Vec<_> = (0..9).map(|mip| side(mip).pow(2) * textures().layers as usize).collect();
    assert_eq!(sizes, wanted);
}

#[test]
fn a_cut_out_neither_thins_nor_thickens_with_distance() {
    assert!(layers(0, true).count() > 10);
    for mip in 1..=5 {
        for ((layer, finest), (_, texels)) in layers(0, true).zip(layers(mip, true)) {
            let ratio = coverage(texels) / coverage(finest);
            assert!((0.75..1.25).contains(&ratio), "layer {layer} covers {ratio} at mip {mip}");
        }
    }
}

#[test]
fn holes_have_the_colour_of_leaves_and_edges_are_clear() {
    for (layer, texels) in layers(0, true) {
        let holes = texels.iter().filter(|texel| texel[3] == 0);
        let green = mean(holes.map(|&texel| linear(texel).y));
        assert!((0.4..0.8).contains(&green), "layer {layer} has {green} under its holes");
        let edge = (0..256).flat_map(|k| [k, 255 * 256 + k, 256 * k, 256 * k + 255]);
        assert!(edge.filter(|&index| texels[index][3] > 127).count() < 24, "layer {layer}");
    }
}

#[test]
fn barks_tile() {
    for (layer, texels) in layers(0, false) {
        for (along, across) in [(1, 256), (256, 1)] {
            let step = |from: usize| {
                let green = |line: usize, k: usize| f32::from(texels[line * across + k * along][1]);
                mean((0..256).map(|k| (green(from, k) - green((from + 1) % 256, k)).abs()))
            };
            let inside = (0..255).map(step).fold(0.0, f32::max);
            assert!(step(255) <= 1.2 * inside + 0.5, "layer {layer} has a seam");
        }
    }
}

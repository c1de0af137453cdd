//! The noise that water and grass share, baked once. `shaders/render/water/noise.wgsl` reads it.

use glam::Vec2;
use landloom_base::Grid;
use landloom_world::paint::noise::{gradient_noise, place, signed_byte};

const SIDE: usize = 256;
/// The cells along each lattice, and its weight.
const OCTAVES: [(i32, f32); 3] = [(8, 0.55), (16, 0.3), (32, 0.15)];
/// The change over a cell of the coarsest lattice that fills a channel of the gradient.
const FULL_GRADIENT: f32 = 4.0;

/// Tiling fBm in red, its gradient in green and blue, and a second, unrelated fBm in alpha.
pub fn bake() -> Grid<[u8; 4]> {
    let first = Grid::from_fn(SIDE, SIDE, |column, row| fbm(place(column, row), 11));
    let texels_a_cell = SIDE as f32 / OCTAVES[0].0 as f32;
    Grid::from_fn(SIDE, SIDE, |x, y| {
        let at = |x: usize, y: usize| first[(x % SIDE, y % SIDE)];
        let change =
            Vec2::new(at(x + 1, y) - at(x + SIDE - 1, y), at(x, y + 1) - at(x, y + SIDE - 1));
        let gradient = change / 2.0 * texels_a_cell / FULL_GRADIENT;
        [at(x, y), gradient.x, gradient.y, fbm(place(x, y), 12)].map(signed_byte)
    })
}

/// Within -1 to 1.
fn fbm(point: Vec2, seed: u32) -> f32 {
    // Brings gradient noise, which seldom passes a half, out to that range.
    const GAIN: f32 = 1.8;
    let octave = |&(cells, weight): &(i32, f32)| {
        weight * gradient_noise(point, cells, seed * 256 + cells as u32)
    };
    GAIN * OCTAVES.iter().map(octave).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn channel(noise: &Grid<[u8; 4]>, index: usize) -> impl Fn(usize, usize) -> f32 {
        move |x, y| f32::from(noise[(x % SIDE, y % SIDE)][index]) / 127.5 - 1.0
    }

    fn texels() -> impl Iterator<Item = (usize, usize)> {
        (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE))
    }

    #[test]
    fn it_is_as_smooth_across_its_edges_as_within() {
        let noise = bake();
        for value in [0, 3].map(|index| channel(&noise, index)) {
            let step = |line: usize| -> f32 {
                let across = |at| (value(line + 1, at) - value(line, at)).abs();
                let down = |at| (value(at, line + 1) - value(at, line)).abs();
                (0..SIDE).map(|at| across(at) + down(at)).sum()
            };
            let roughest = (0..SIDE - 1).map(step).fold(0.0, f32::max);
            assert!(step(SIDE - 1) <= roughest && roughest < 0.1 * SIDE as f32, "{roughest}");
        }
    }

    #[test]
    fn its_gradient_adds_up_to_its_values() {
        let noise = bake();
        let [value, east, south] = [0, 1, 2].map(|index| channel(&noise, index));
        for (x, y) in texels().step_by(7) {
            // The trapezium rule, over a quarter of a cell.
            let sum = |slope: &dyn Fn(usize) -> f32| {
                (0..8).map(|i| (slope(i) + slope(i + 1)) / 2.0).sum::<f32>() * FULL_GRADIENT / 32.0
            };
            assert!((sum(&|i| east(x + i, y)) - value(x + 8, y) + value(x, y)).abs() < 0.06);
            assert!((sum(&|i| south(x, y + i)) - value(x, y + 8) + value(x, y)).abs() < 0.06);
        }
    }

    #[test]
    fn its_two_noises_are_unrelated() {
        let noise = bake();
        let [one, other] = [0, 3].map(|index| channel(&noise, index));
        let mean = |f: &dyn Fn(usize, usize) -> f32| {
            texels().map(|(x, y)| f(x, y)).sum::<f32>() / SIDE.pow(2) as f32
        };
        let variance = mean(&|x, y| one(x, y).powi(2));
        assert!(variance > 0.04, "{variance}");
        assert!(mean(&|x, y| one(x, y) * other(x, y)).abs() < 0.25 * variance);
    }

    #[test]
    fn the_shader_knows_its_scales() {
        let shader = include_str!("../../../../../shaders/render/water/noise.wgsl");
        assert!(shader.contains(&format!("WATER_NOISE_CELLS = {}.0;", OCTAVES[0].0)));
        assert!(shader.contains(&format!("WATER_NOISE_GRADIENT = {FULL_GRADIENT:?};")));
    }
}

//! Tiling noise, baked once: live noise would cost every pixel hundreds of operations.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use landloom_base::{Grid, scramble};

const SIDE: usize = 256;

/// Cloudy noise in red, its gradient in green and blue, and unrelated cloudy noise in alpha.
pub fn clouds() -> Grid<[u8; 4]> {
    let first = Grid::from_fn(SIDE, SIDE, |column, row| fractal(place(column, row), 1));
    Grid::from_fn(SIDE, SIDE, |x, y| {
        let at = |x: usize, y: usize| first[(x % SIDE, y % SIDE)];
        let gradient =
            Vec2::new(at(x + 1, y) - at(x + SIDE - 1, y), at(x, y + 1) - at(x, y + SIDE - 1));
        [at(x, y), gradient.x * 2.2, gradient.y * 2.2, fractal(place(x, y), 2)].map(signed_byte)
    })
}

/// Cells, 32 to a side: the distance to the nearest cell's centre in red, the offset from it in
/// green and blue, and a random value for the cell in alpha.
pub fn cells() -> Grid<[u8; 4]> {
    const CELLS: i32 = 32;
    Grid::from_fn(SIDE, SIDE, |column, row| {
        let point = place(column, row) * CELLS as f32;
        let (offset, cell) = (0..9)
            .map(|index| point.as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1))
            .map(|cell| {
                let jitter = Vec2::new(random(cell, CELLS, 3), random(cell, CELLS, 4));
                (point - cell.as_vec2() - jitter, cell)
            })
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()))
            .unwrap_or_default();
        let shade = random(cell, CELLS, 5) * 2.0 - 1.0;
        [offset.length() * 2.0 - 1.0, offset.x, offset.y, shade].map(signed_byte)
    })
}

fn place(column: usize, row: usize) -> Vec2 {
    (Vec2::new(column as f32, row as f32) + 0.5) / SIDE as f32
}

fn signed_byte(value: f32) -> u8 {
    (128.0 + 127.5 * value) as u8
}

/// From 0 to 1, repeating every `period` cells.
fn random(cell: IVec2, period: i32, seed: u32) -> f32 {
    let cell = cell.rem_euclid(IVec2::splat(period)).as_uvec2();
    scramble(cell.x ^ scramble(cell.y ^ scramble(seed))) as f32 / u32::MAX as f32
}

/// About -1 to 1. The periods share no factor, so their lattices never line up.
fn fractal(point: Vec2, seed: u32) -> f32 {
    const OCTAVES: [(i32, f32); 5] = [(5, 0.95), (11, 0.72), (19, 0.48), (37, 0.3), (71, 0.17)];
    (OCTAVES.iter())
        .map(|&(period, weight)| weight * gradient_noise(point, period, seed * 256 + period as u32))
        .sum()
}

fn gradient_noise(point: Vec2, period: i32, seed: u32) -> f32 {
    let point = point * period as f32 + random(IVec2::ZERO, 1, !seed);
    let (cell, t) = (point.as_ivec2(), point.fract());
    let corner = |x: i32, y: i32| {
        let corner = IVec2::new(x, y);
        Vec2::from_angle(TAU * random(cell + corner, period, seed)).dot(t - corner.as_vec2())
    };
    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let row = |y: i32| corner(0, y) * (1.0 - ease.x) + corner(1, y) * ease.x;
    row(0) * (1.0 - ease.y) + row(1) * ease.y
}

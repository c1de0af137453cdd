//! Tiling noise, baked once: live noise would cost every pixel hundreds of operations.

use std::f32::consts::TAU;
use std::sync::LazyLock;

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

/// Broken rock: its height in red, its gradient in green and blue, and a shade for each block in
/// alpha. Blocks of three sizes are added, each a pyramid with flat, uneven faces.
pub fn crags() -> Grid<[u8; 4]> {
    const CRAG_SIDE: usize = 2 * SIDE;
    static CRAGS: LazyLock<Grid<[u8; 4]>> = LazyLock::new(|| {
        let octaves =
            [(7, 1.0), (17, 0.45), (41, 0.17)].map(|(n, weight)| (Blocks::new(n), weight));
        let rock = Grid::from_fn(CRAG_SIDE, CRAG_SIDE, |column, row| {
            // Each size bends the next, so that no long edge is straight.
            octaves.iter().rev().fold(Vec2::ZERO, |sum, (blocks, weight)| {
                let point = (Vec2::new(column as f32, row as f32) + 0.5) / CRAG_SIDE as f32;
                sum + blocks.at(point + 0.03 * sum.x) * Vec2::new(*weight, 0.5)
            })
        });
        let mean = rock.cells().iter().map(|texel| texel.x).sum::<f32>() / CRAG_SIDE.pow(2) as f32;
        Grid::from_fn(CRAG_SIDE, CRAG_SIDE, |x, y| {
            let at = |x: usize, y: usize| rock[(x % CRAG_SIDE, y % CRAG_SIDE)].x;
            let gradient = [at(x + 1, y) - at(x, y), at(x, y + 1) - at(x, y)];
            [1.7 * (at(x, y) - mean), 15.0 * gradient[0], 15.0 * gradient[1], rock[(x, y)].y]
                .map(signed_byte)
        })
    });
    CRAGS.clone()
}

/// A tiling lattice of pyramids: each one's summit, shade, and the fall of its faces.
struct Blocks(Grid<(Vec2, f32, [Vec2; 4])>);

impl Blocks {
    fn new(period: usize) -> Self {
        Self(Grid::from_fn(period, period, |column, row| {
            let cell = IVec2::new(column as i32, row as i32);
            let draw = |lane: u32| random(cell, period as i32, period as u32 * 16 + lane);
            let faces = [0, 1, 2, 3].map(|face| {
                let turn = draw(3) + (face as f32 + 0.5 * draw(4 + face)) / 4.0;
                heading(turn) * (0.9 + 0.6 * draw(8 + face))
            });
            (Vec2::new(draw(0), draw(1)), draw(2) * 2.0 - 1.0, faces)
        }))
    }

    /// The height and shade of the highest pyramid at a point.
    fn at(&self, point: Vec2) -> Vec2 {
        let period = self.0.width() as i32;
        let point = point * period as f32;
        let mut highest = Vec2::new(-0.9, 0.0);
        for index in 0..9 {
            let cell = point.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
            let (summit, shade, faces) =
                &self.0[cell.rem_euclid(IVec2::splat(period)).as_usizevec2().into()];
            let offset = point - cell.as_vec2() - *summit;
            let height = -faces.iter().map(|face| face.dot(offset)).fold(0.0, f32::max);
            if height > highest.x {
                highest = Vec2::new(height, *shade);
            }
        }
        highest
    }
}

/// The middle of a texel, from 0 to 1.
pub fn place(column: usize, row: usize) -> Vec2 {
    (Vec2::new(column as f32, row as f32) + 0.5) / SIDE as f32
}

/// From -1 to 1, as a texel holds it.
pub fn signed_byte(value: f32) -> u8 {
    (128.0 + 127.5 * value) as u8
}

fn heading(turns: f32) -> Vec2 {
    Vec2::new(libm::cosf(TAU * turns), libm::sinf(TAU * turns))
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

/// Noise that repeats at 1, with `period` cells to a side.
pub fn gradient_noise(point: Vec2, period: i32, seed: u32) -> f32 {
    let point = point * period as f32 + random(IVec2::ZERO, 1, !seed);
    let (cell, t) = (point.as_ivec2(), point.fract());
    let corner = |x: i32, y: i32| {
        let corner = IVec2::new(x, y);
        heading(random(cell + corner, period, seed)).dot(t - corner.as_vec2())
    };
    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let row = |y: i32| corner(0, y) * (1.0 - ease.x) + corner(1, y) * ease.x;
    row(0) * (1.0 - ease.y) + row(1) * ease.y
}

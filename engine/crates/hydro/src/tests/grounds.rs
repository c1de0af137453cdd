//! Seeded ground that is hard on routing.

use landloom_base::{Grid, scramble};

pub fn random(seed: u32, cell: usize, bound: u32) -> i32 {
    (scramble(scramble(seed) ^ cell as u32) % bound) as i32
}

/// Noise of so many levels around zero: few give ties and flats.
pub fn noise([width, height]: [usize; 2], seed: u32, levels: u32) -> Grid<i32> {
    Grid::from_fn(width, height, |x, y| random(seed, y * width + x, levels) - levels as i32 / 2)
}

/// Broad hollows inside hollows, with long slopes between them.
pub fn hills([width, height]: [usize; 2], seed: u32) -> Grid<i32> {
    let octave = |x: usize, y: usize, span: usize| {
        let corner = |right: usize, down: usize| {
            let weight =
                (x % span).abs_diff(span * (1 - right)) * (y % span).abs_diff(span * (1 - down));
            let lattice = (y / span + down) * width + x / span + right;
            (random(seed + span as u32, lattice, 41) - 20) * weight as i32
        };
        (corner(0, 0) + corner(0, 1) + corner(1, 0) + corner(1, 1)) / span as i32
    };
    Grid::from_fn(width, height, |x, y| octave(x, y, 37) + octave(x, y, 11) + octave(x, y, 3))
}

/// A walled trench that winds from the west border to the centre. `floor` gives its height at each
/// step along the way.
pub fn spiral([width, height]: [usize; 2], floor: impl Fn(i32) -> i32) -> Grid<i32> {
    const WALL: i32 = 1 << 27;
    let mut ground = Grid::from_fn(width, height, |_, _| WALL);
    let (mut at, mut heading, mut turns, mut steps) = ([0, 1], [1, 0], 0, 0);
    ground[(0, 1)] = floor(0);
    while turns < 2 {
        let ahead = |by: isize| [at[0] + by * heading[0], at[1] + by * heading[1]];
        let is_rock = |[x, y]: [isize; 2]| {
            (0..width as isize).contains(&x)
                && (0..height as isize).contains(&y)
                && ground[(x as usize, y as usize)] == WALL
        };
        if is_rock(ahead(1)) && is_rock(ahead(2)) {
            (at, turns, steps) = (ahead(1), 0, steps + 1);
            ground[(at[0] as usize, at[1] as usize)] = floor(steps);
        } else {
            (heading, turns) = ([-heading[1], heading[0]], turns + 1);
        }
    }
    ground
}

/// As many pits as fit, behind walls that let each of Boruvka's rounds join them only in pairs.
pub fn egg_box([width, height]: [usize; 2]) -> Grid<i32> {
    let wall = |at: usize, side: usize| match at {
        _ if at == 0 || at == side - 1 => 99,
        _ => 2 * at.trailing_zeros() as i32,
    };
    Grid::from_fn(width, height, |x, y| wall(x, width).max(wall(y, height) - 1))
}

/// Every kind of ground at one size, by name.
pub fn of_every_kind(size: [usize; 2]) -> Vec<(String, Grid<i32>)> {
    let seed = (size[0] * 8192 + size[1]) as u32;
    let kinds = [
        ("noise", noise(size, seed, 1 << 20)),
        ("ties", noise(size, seed, 4)),
        ("flat", noise(size, seed, 1)),
        ("hills", hills(size, seed)),
        ("egg box", egg_box(size)),
        ("spiral out", spiral(size, |step| step)),
        ("spiral in", spiral(size, |step| -step)),
        ("spiral of pools", spiral(size, |step| step / 2 + 4 * (step % 2))),
    ];
    kinds.map(|(name, ground)| (format!("{name} at {size:?}"), ground)).into()
}

/// Every kind at small sizes on both sides of a tile, a mask word and a strip, and at a few more.
pub fn small() -> Vec<(String, Grid<i32>)> {
    let sizes = [[2, 2], [2, 9], [9, 2], [3, 3], [3, 70], [64, 3], [16, 17], [31, 33], [97, 131]];
    let seeded = (0..4).map(|seed| [0, 1].map(|axis| 4 + random(seed, axis, 60) as usize));
    sizes.into_iter().chain(seeded).flat_map(of_every_kind).collect()
}

//! Noise that is quick enough to paint a whole image with.

use glam::{IVec2, Vec2};

fn bits(corner: IVec2, seed: u32) -> u32 {
    let mixed = (corner.x as u32).wrapping_mul(0x27d4_eb2d)
        ^ (corner.y as u32).wrapping_mul(0x1656_67b1)
        ^ seed.wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35)
}

/// Two numbers from -1 to 1.
fn pair(corner: IVec2, seed: u32) -> Vec2 {
    let bits = bits(corner, seed);
    Vec2::new((bits >> 22) as f32, (bits >> 12 & 1023) as f32) / 511.5 - 1.0
}

/// The lattice's corner below a point, without the call that `floor` is on a plain x86-64.
fn corner_of(at: Vec2) -> IVec2 {
    (at + 1024.0).as_ivec2() - 1024
}

/// Gradient noise with a wavelength of about 2, from about -1 to 1.
pub fn smooth(at: Vec2, seed: u32) -> f32 {
    let corner = corner_of(at);
    let within = at - corner.as_vec2();
    let share = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let rise = |step: IVec2| pair(corner + step, seed).dot(within - step.as_vec2());
    let row = |y| rise(IVec2::new(0, y)) * (1.0 - share.x) + rise(IVec2::new(1, y)) * share.x;
    1.8 * (row(0) * (1.0 - share.y) + row(1) * share.y)
}

/// Three octaves of [`smooth`].
pub fn rough(at: Vec2, seed: u32) -> f32 {
    // Turning each octave keeps their lattices from lining up.
    const FINER: Vec2 = Vec2::new(1.7, 1.3);
    let second = FINER.rotate(at);
    0.7 * smooth(at, seed)
        + 0.4 * smooth(second, seed + 1)
        + 0.2 * smooth(FINER.rotate(second), seed + 2)
}

/// A point's place among cells about 1 wide.
pub struct Cell {
    /// About the distance to its border.
    pub depth: f32,
    /// From its middle.
    pub offset: Vec2,
    /// Its own two numbers from -1 to 1.
    pub luck: Vec2,
}

pub fn cell(at: Vec2, seed: u32) -> Cell {
    let (home, mut nearest, mut second) = (corner_of(at), (Vec2::splat(9.0), IVec2::ZERO), 99.0);
    for step in 0..9 {
        let corner = home + IVec2::new(step % 3 - 1, step / 3 - 1);
        let offset = at - corner.as_vec2() - 0.5 - 0.45 * pair(corner, seed);
        second = offset.length_squared().max(nearest.0.length_squared()).min(second);
        if offset.length_squared() < nearest.0.length_squared() {
            nearest = (offset, corner);
        }
    }
    let (offset, corner) = nearest;
    Cell { depth: 0.5 * (second.sqrt() - offset.length()), offset, luck: pair(corner, seed + 1) }
}

//! Noise that tiles.

use glam::{FloatExt, Vec2};
use landloom_base::scramble;

/// Smooth value noise from 0 to 1, with `cells` across and up a layer, which it tiles.
pub fn noise(place: Vec2, cells: [u32; 2], seed: u32) -> f32 {
    // The shift keeps a warped place positive, where a cast rounds down.
    let at = (place + 4.0) * Vec2::new(cells[0] as f32, cells[1] as f32);
    let cell = at.as_uvec2();
    let within = at - cell.as_vec2();
    let ease = within * within * (3.0 - 2.0 * within);
    let (x, y) = (cell.x % cells[0], cell.y % cells[1]);
    let next = |index: u32, count: u32| if index + 1 == count { 0 } else { index + 1 };
    let value = |x: u32, y: u32| (scramble(x ^ y << 10 ^ seed << 20) >> 8) as f32 / 16_777_216.0;
    let row = |y| value(x, y).lerp(value(next(x, cells[0]), y), ease.x);
    row(y).lerp(row(next(y, cells[1])), ease.y)
}

//! The passes that build land up from a given river network. The twin of
//! `shaders/generate/grade.wgsl`.
//!
//! Land is its kept shape plus a departure from it, and these work on the departure.

use super::flow::{run_of, step};
use super::law::{Rock, hectares, keep_of};
use super::level::{FREE, LIMIT, Level};
use crate::machine::{Block, pass};
use crate::maths::*;

pass!(MOULD: Level = mould(base, pin, keep_basin) -> (new_shape));
pass!(BRACE: Level = brace(uplift_rock) -> (new_slope));
pass!(GRADE: Level = grade(direction, area, shape, base, pin, uplift_rock, keep_basin) -> (new_slope, new_rise, new_low, new_high));
pass!(SLUMP: Level = slump(height, slope) -> (new_height));
pass!(SUM: Level = sum(height, shape) -> (new_height));
pass!(DEPART: Level = depart(height, shape) -> (new_height));

/// The slope of a cell that must never slump.
const FIRM: f32 = 1e9;

/// The shape that the land keeps.
#[inline(always)]
fn mould(level: &Level, at: Block, [base, pin, keep_basin]: [&[i32]; 3]) -> [Ints; 1] {
    let pin = at.read(pin);
    let whole = pin.unless(pin.equals(FREE), at.read(base));
    [to_int(whole.float() * keep_of(level, at.read(keep_basin)))]
}

/// The steepest that a hillside may stand while the river network grows.
#[inline(always)]
fn brace(level: &Level, at: Block, [uplift_rock]: [&[i32]; 1]) -> [Ints; 1] {
    let slope = Rock::new(level, at.read(uplift_rock), 0.into()).hillside(level) * 1.3;
    [slope.unless(at.on_border(), FIRM).bits()]
}

/// The law's slope at every cell, and the climb that gives it along the rivers.
#[inline(always)]
fn grade(level: &Level, at: Block, planes: [&[i32]; 7]) -> [Ints; 4] {
    let [direction, area, shape, base, pin, uplift_rock, keep_basin] = planes;
    let (area, shape, pin) = (hectares(level, at.read(area)), at.read(shape), at.read(pin));
    let rock = Rock::new(level, at.read(uplift_rock), at.read(keep_basin));
    let (slope, pinned) = (rock.slope(level, area), !pin.equals(FREE));
    [
        slope.unless(pinned, FIRM).bits(),
        to_int(slope * run_of(level, at.read(direction))).max(1),
        Ints::from(-4 * LIMIT).unless(pinned, pin - shape),
        (rock.ceiling(at.read(base)) - rock.cut(level, area)).unless(pinned, pin) - shape,
    ]
}

/// Lowers every cell that stands steeper than its slope above any neighbour.
#[inline(always)]
fn slump(level: &Level, at: Block, [height, slope]: [&[i32]; 2]) -> [Ints; 1] {
    let (mut lowest, slope) = (at.read(height), at.read(slope).as_float_bits());
    for axis in 0..4 {
        let lower = at.near(height, step(axis)).min(at.near(height, step(axis + 4)));
        lowest = lowest.min(lower + to_int(slope * level.run[axis]).max(1));
    }
    [lowest]
}

#[inline(always)]
fn sum(_: &Level, at: Block, [height, shape]: [&[i32]; 2]) -> [Ints; 1] {
    [(at.read(height) + at.read(shape)).clamp(1 - LIMIT, LIMIT - 1)]
}

#[inline(always)]
fn depart(_: &Level, at: Block, [height, shape]: [&[i32]; 2]) -> [Ints; 1] {
    [at.read(height) - at.read(shape)]
}

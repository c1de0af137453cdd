//! Beds of harder and softer rock. The twin of `shaders/generate/rock.wgsl`.

use super::uniform::streams;
use crate::maths::*;

/// Hardness from 0 to 1, with detail down to about a 1000th of the world.
#[inline(always)]
pub fn rock_beds(seed: u32, square: Point) -> Floats {
    octaves(square.scaled(3.3), stream(seed, streams::ROCK), 8, 0.8) * 0.2 + 0.5
}

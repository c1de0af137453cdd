//! The passes that lay sediment and lakes on eroded rock. The twin of
//! `shaders/generate/sediment.wgsl`.

use super::flow::{run_of, step};
use super::law::{hectares, keep_of};
use super::level::{FREE, LIMIT, Level};
use super::resample::{cubic, on_source};
use crate::machine::{Block, pass};
use crate::maths::*;

pass!(COMPOSE: Level = compose(height, base, pin, keep_basin) -> (new_height));
pass!(DROP: Level = supply(height, area, pin, keep_basin) -> (new_sediment));
pass!(SPREAD: Level = spread(height, sediment) -> (new_sediment));
pass!(INHERIT: Level = inherit(source, source_sediment, height) -> (new_sediment));
pass!(TILT: Level = tilt(direction) -> (new_rise, new_high));
pass!(FLATTEN: Level = flatten(filled, height) -> (new_height));
pass!(SILT: Level = silt(height, filled, sediment, keep_basin) -> (new_sediment));
pass!(SETTLE: Level = settle(height, filled, sediment, keep_basin) -> (new_height));

/// The slope at which spreading sediment comes to rest.
const REPOSE: f32 = 0.018;
/// The bits of a finished cell that say how much of it sediment covers.
pub const COVER_BITS: u32 = 8;

/// The bedrock: eroded land with its lake basins sunk, and the seabed.
#[inline(always)]
fn compose(level: &Level, at: Block, [height, base, pin, keep_basin]: [&[i32]; 4]) -> [Ints; 1] {
    let land = at.read(height) - to_int(high_share(at.read(keep_basin)) * level.sink);
    [at.read(base).unless(at.read(pin).equals(FREE), land)]
}

/// What rivers drop: most where a large one runs gently between steep banks.
#[inline(always)]
fn supply(level: &Level, at: Block, [height, area, pin, keep_basin]: [&[i32]; 4]) -> [Ints; 1] {
    let here = at.read(height);
    let (mut fall, mut wall) = (Floats::from(0.0), Floats::from(0.0));
    for way in 0..8 {
        let slope = (here - at.near(height, step(way))).float() * level.per_run[way % 4];
        (fall, wall) = (fall.max(slope), wall.max(-slope));
    }
    let load = (root(hectares(level, at.read(area))) - 3.0).clamp(0.0, 20.0) * level.supply;
    let banks = (wall * 3.0 + 0.08).min(1.0) * (keep_of(level, at.read(keep_basin)) * -0.7 + 1.0);
    let dropped = to_int((load * banks) * inverse((fall * fall) * 16.0 + 1.0));
    [Ints::from(0).unless(at.read(pin).equals(FREE), dropped)]
}

/// Lets sediment run off every slope steeper than [`REPOSE`]. None is made or lost: two neighbours
/// work out the same exchange.
#[inline(always)]
fn spread(level: &Level, at: Block, [height, sediment]: [&[i32]; 2]) -> [Ints; 1] {
    let own = at.read(sediment);
    let (surface, mut total) = (at.read(height) + own, own);
    for way in 0..8 {
        let theirs = at.near(sediment, step(way));
        let above = (at.near(height, step(way)) + theirs) - surface;
        let rest = to_int((level.run[way % 4] * REPOSE).into());
        let sixty_fourths = if way % 2 == 0 { 10 } else { 3 };
        let gained = ((above - rest).max(0).min(theirs) * sixty_fourths) >> 6;
        let lost = ((0 - above - rest).max(0).min(own) * sixty_fourths) >> 6;
        total += gained - lost;
    }
    [total]
}

/// Fills a finer grid's rock up to the coarser grid's surface, where that had sediment.
#[inline(always)]
fn inherit(level: &Level, at: Block, [source, source_sediment, height]: [&[i32]; 3]) -> [Ints; 1] {
    let point = on_source(level, at);
    let sediment = cubic(level, source_sediment, point);
    let surface = to_int(cubic(level, source, point) + sediment);
    [(surface - at.read(height)).min(to_int(sediment * 2.5)).max(0)]
}

/// The climb that fills hollows to their brims. The fill tilts toward its outlet, so that rivers
/// cross a plain along the valleys buried under it.
#[inline(always)]
fn tilt(level: &Level, at: Block, [direction]: [&[i32]; 1]) -> [Ints; 2] {
    [to_int(run_of(level, at.read(direction)) * level.plain_slope).max(1), LIMIT.into()]
}

/// Wears down the ledges of a tilted fill, where two paths of different lengths run side by side.
#[inline(always)]
fn flatten(level: &Level, at: Block, [filled, height]: [&[i32]; 2]) -> [Ints; 1] {
    let mut lowest = at.read(filled);
    for axis in 0..4 {
        let lower = at.near(filled, step(axis)).min(at.near(filled, step(axis + 4)));
        lowest = lowest.min(lower + to_int((level.run[axis] * level.plain_slope).into()).max(1));
    }
    [lowest.max(at.read(height))]
}

/// The ground with every hollow silted up, but for lake basins and those of kept land.
#[inline(always)]
fn silted(level: &Level, surface: Ints, filled: Ints, keep_basin: Ints) -> Ints {
    let keep = keep_of(level, keep_basin);
    let open = (high_share(keep_basin) * level.sink) * 1.5 + (keep * keep) * level.hollow;
    surface.max(filled - to_int(open)).clamp(1 - LIMIT, LIMIT - 1)
}

/// Adds the silt of hollows to the sediment.
#[inline(always)]
fn silt(level: &Level, at: Block, planes: [&[i32]; 4]) -> [Ints; 1] {
    let [height, filled, sediment, keep_basin] = planes;
    let surface = at.read(height);
    [at.read(sediment) + (silted(level, surface, at.read(filled), at.read(keep_basin)) - surface)]
}

/// The finished ground, shifted up by [`COVER_BITS`], with the sediment's cover below it.
#[inline(always)]
fn settle(level: &Level, at: Block, planes: [&[i32]; 4]) -> [Ints; 1] {
    let [height, filled, sediment, keep_basin] = planes;
    let surface = at.read(height);
    let settled = silted(level, surface, at.read(filled), at.read(keep_basin));
    let cover = (at.read(sediment) + (settled - surface)) >> 3;
    [(settled << COVER_BITS) | cover.clamp(0, 255)]
}

//! The pass that reads rock and uplift from imported ground. The twin of
//! `shaders/generate/appraise.wgsl`.

use super::level::{FREE, Level};
use crate::field::rock_beds;
use crate::machine::{Block, pass};
use crate::maths::*;

pass!(APPRAISE: Level = appraise(base) -> (new_pin, new_uplift_rock, new_keep_basin));

/// Steep ground is taken to be rising fast, so it erodes most and plains are left nearly alone.
#[inline(always)]
fn appraise(level: &Level, at: Block, [base]: [&[i32]; 1]) -> [Ints; 3] {
    let here = at.read(base);
    let east = (at.near(base, [2, 0]) - at.near(base, [-2, 0])).float() * level.per_run[0];
    let south = (at.near(base, [0, 2]) - at.near(base, [0, -2])).float() * level.per_run[2];
    let uplift = (root(east * east + south * south) * 0.5 + 0.05).min(1.0);
    // The reference world is 160 hectare-sides across, and the field's rock spans two units.
    let square = Point { x: at.columns().float(), z: at.rows().float() };
    let across = root(level.cell_area.into()) * 0.0125;
    let square = Point { x: square.x * across, z: square.z * across };
    [
        Ints::from(FREE).unless(here.below(level.sea_level), here),
        pack_shares(uplift * 0.5, rock_beds(level.world_seed, square)),
        0.into(),
    ]
}

//! The big shape: where the coast runs, and which side is mountains and which is plains.
//! The twin of `shaders/generate/continent.wgsl`.

use super::uniform::{FieldUniform, streams};
use crate::machine::Block;
use crate::maths::*;

/// The plains' relief, where the mountains have 1.
const PLAINS_RELIEF: f32 = 0.11;
/// How far inland every place is in a world with no sea.
const FAR_INLAND: f32 = 0.4;

pub struct Continent {
    /// From -1 to 1 along each side.
    pub side: Point,
    /// The same, in a unit that is equal along both sides.
    pub square: Point,
    /// About the distance from the coast, in half-sides; negative at sea.
    pub inland: Floats,
    /// From [`PLAINS_RELIEF`] to 1.
    pub massif: Floats,
}

#[inline(always)]
fn soft_sign(x: Floats) -> Floats {
    x * inverse_root(x * x + 1.0)
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn continent(field: &FieldUniform, at: Block) -> Continent {
    let side = Point {
        x: at.columns().float() * field.side_per_cell[0] - field.reach,
        z: at.rows().float() * field.side_per_cell[1] - field.reach,
    };
    let square = Point { x: side.x * field.half_square[0], z: side.z * field.half_square[1] };

    let bent = Point {
        x: noise(square.scaled(1.1), stream(field.seed, streams::BEND_X)) * 0.25 + side.x,
        z: noise(square.scaled(1.1), stream(field.seed, streams::BEND_Z)) * 0.25 + side.z,
    };
    let along = bent.x * field.uphill[0] + bent.z * field.uphill[1];
    let wander = octaves(square.scaled(1.6), stream(field.seed, streams::MASSIF), 2, 0.5);
    let massif = blend(PLAINS_RELIEF, 1.0, ease(wander * 0.3 + along, field.mountain_front, 1.35));

    let mut inland = Floats::from(FAR_INLAND);
    if field.has_sea != 0 {
        // Between a circle and a square, and never under 1 on the border. Bays only bite inward
        // from it, so no coast can touch the border.
        let (xx, zz) = (side.x * side.x, side.z * side.z);
        let radius = root(blend(xx + zz, root(xx * xx + zz * zz), 0.4));
        // Bays change slowly on the way in from the border, so that few close up into inland seas.
        let outward = inverse(radius + 0.25) * 0.8 + 1.15;
        let rim = Point { x: square.x * outward, z: square.z * outward };
        let bays = octaves(rim, stream(field.seed, streams::BAYS), 4, 0.45);
        // Mountains stand out as headlands, and the sea reaches far into plains.
        let bays = bays * 1.6 + (massif * -0.35 + -0.2);
        let bay = soft_sign(bays) * 0.5 + 0.5;
        let coves = octaves(square.scaled(9.0), stream(field.seed, streams::COVES), 4, 0.55);
        let cove = soft_sign(coves) * 0.05 + 0.05;
        inland = (field.shore - radius) - (bay * bay + cove) * field.bay_depth;
        // Straits open along the lines where a noise is zero.
        let winding = Point { x: bent.x * field.half_square[0], z: bent.z * field.half_square[1] };
        let strait = noise(winding.scaled(2.1), stream(field.seed, streams::STRAITS));
        inland = inland.min((strait * 0.5 + coves * 0.04).abs() - field.strait_width);
    }
    Continent { side, square, inland, massif }
}

/// How much of its uplift the land has at a distance from the coast.
#[inline(always)]
pub fn emergence(inland: Floats) -> Floats {
    blend(0.3, 1.0, ease(inland, -0.05, 3.5))
}

//! How each kind of cave shapes its passages.

use glam::DVec3;
use landloom_base::scramble;

use super::CaveKind;

/// How a floor holds its water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// In a level basin beside each wet node.
    Pools,
    /// In a bed that winds along the passage.
    Stream,
    /// In a square channel down the middle.
    Gutter,
}

/// The shape of a kind's cross-section, and the relief of its walls.
#[derive(Clone, Copy, Debug)]
pub struct Carving {
    /// The share of the height that the roof's curve takes.
    pub vault: f64,
    /// The share of the width that the roof is flat over.
    pub flat: f64,
    /// How widely the floor curves up into the walls.
    pub fillet_m: f64,
    /// How widely passages blend where they meet.
    pub blend_m: f64,
    /// The depth of the walls' relief, as a share of a natural cave's. Masonry has none.
    pub relief: f64,
    /// The shares of the relief that are broad swells, scallops and level ledges.
    pub mix: [f64; 3],
    /// A scallop's width.
    pub scallop_m: f64,
    pub holds: Holds,
}

impl Carving {
    /// No wall lies further than this beyond a passage's stated width and height.
    const MOST_RELIEF_M: f64 = 1.15;

    pub fn of(kind: CaveKind) -> Self {
        let natural = Self {
            vault: 0.7,
            flat: 0.0,
            fillet_m: 0.8,
            blend_m: 0.6,
            relief: 1.0,
            mix: [0.35, 0.4, 0.25],
            scallop_m: 2.3,
            holds: Holds::Pools,
        };
        match kind {
            CaveKind::Caverns => natural,
            CaveKind::FungalGroves => Self { mix: [0.55, 0.35, 0.1], fillet_m: 1.2, ..natural },
            CaveKind::CrystalCaves => Self { mix: [0.25, 0.75, 0.0], scallop_m: 1.9, ..natural },
            CaveKind::LavaTubes => {
                Self { vault: 0.6, fillet_m: 1.5, relief: 0.7, mix: [0.3, 0.25, 0.45], ..natural }
            }
            CaveKind::SubterraneanRiver => {
                Self { flat: 0.2, mix: [0.25, 0.3, 0.45], holds: Holds::Stream, ..natural }
            }
            CaveKind::MineShafts => Self {
                vault: 0.15,
                flat: 0.7,
                fillet_m: 0.25,
                blend_m: 0.0,
                relief: 0.5,
                mix: [0.25, 0.75, 0.0],
                scallop_m: 1.25,
                ..natural
            },
            CaveKind::Sewers => Self {
                vault: 0.5,
                fillet_m: 0.0,
                blend_m: 0.0,
                relief: 0.0,
                holds: Holds::Gutter,
                ..natural
            },
        }
    }

    pub fn is_masonry(&self) -> bool {
        self.relief == 0.0
    }

    /// The most that the relief cuts back the walls of a passage of this half width.
    pub fn relief_m(&self, half_m: f64) -> f64 {
        self.relief * (0.55 + 0.17 * half_m).min(Self::MOST_RELIEF_M)
    }

    /// The share of that which is cut back at a point.
    pub fn cut(&self, seed: u32, point: DVec3) -> f64 {
        const SWELL_M: f64 = 4.7;
        const BED_M: f64 = 1.45;
        let swell = swell(seed, point / SWELL_M);
        let beds = point.y / BED_M + 1.3 * swell;
        // A ledge is undercut gently, and has a sharp top.
        let (bed, within) = split(beds);
        let hardness = unit(scramble(seed ^ bed));
        let ledge = 1.0 - (0.45 + 0.55 * hardness) * (within / 0.75).min((1.0 - within) / 0.25);
        let scallop = scallop(seed, point / self.scallop_m);
        DVec3::from(self.mix).dot(DVec3::new(swell, scallop, ledge))
    }
}

#[inline]
fn unit(hash: u32) -> f64 {
    f64::from(hash) * (1.0 / f64::from(u32::MAX))
}

/// The whole part, wrapped, and what is left. `floor` is a slow call on the oldest processors.
#[inline]
fn split(value: f64) -> (u32, f64) {
    let whole = value as i64;
    let whole = whole.wrapping_sub(i64::from(whole as f64 > value));
    (whole as u32, value - whole as f64)
}

/// The hashes of the corners of the lattice's cell round a point, and the point's place in it.
#[inline]
fn corners(seed: u32, point: DVec3) -> ([u32; 8], DVec3) {
    const STRIDES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
    let [x, y, z] = [split(point.x), split(point.y), split(point.z)];
    let cell = [x.0, y.0, z.0];
    let hash = |corner: usize| {
        let part = |axis: usize| {
            let step = (corner >> axis & 1) as u32;
            cell[axis].wrapping_add(step).wrapping_mul(STRIDES[axis])
        };
        scramble(seed ^ part(0) ^ part(1) ^ part(2))
    };
    (std::array::from_fn(hash), DVec3::new(x.1, y.1, z.1))
}

/// Smooth noise from 0 to 1, with a bump about every unit.
pub fn swell(seed: u32, point: DVec3) -> f64 {
    let (hashes, within) = corners(seed, point);
    let eased = within * within * (3.0 - 2.0 * within);
    let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
    let [a, b, c, d] = [0, 2, 4, 6].map(|at| mix(unit(hashes[at]), unit(hashes[at + 1]), eased.x));
    mix(mix(a, b, eased.y), mix(c, d, eased.y), eased.z)
}

/// Dishes about a unit wide that meet in sharp ridges: 1 at the bottom of each, and 0 at most.
pub fn scallop(seed: u32, point: DVec3) -> f64 {
    // A dish ends within a unit of its corner, so only the cell's own corners count.
    const JITTER: f64 = 0.25;
    const RADIUS: f64 = 1.0 - JITTER;
    // The lattice is tilted, so that no wall runs along it.
    let DVec3 { x, y, z } = point;
    let tilted = DVec3::new(x + 2.0 * (y + z), 2.0 * (x - z) + y, 2.0 * (x - y) + z) / 3.0;
    let (hashes, within) = corners(!seed, tilted);
    let mut nearest = RADIUS * RADIUS;
    for (corner, hash) in hashes.into_iter().enumerate() {
        let part = |axis: usize| {
            let nudge = f64::from(hash >> (8 * axis) & 255) * (2.0 * JITTER / 255.0) - JITTER;
            within[axis] - (corner >> axis & 1) as f64 - nudge
        };
        let square = DVec3::new(part(0), part(1), part(2)).length_squared();
        nearest = if square < nearest { square } else { nearest };
    }
    1.0 - nearest / (RADIUS * RADIUS)
}

/// The greater of two distances, rounded over where they are within `blend_m` of each other.
#[inline]
pub fn blended_max(a_m: f64, b_m: f64, blend_m: f64) -> f64 {
    let overlap_m = blend_m - (a_m - b_m).abs();
    a_m.max(b_m) + if overlap_m > 0.0 { overlap_m * overlap_m / (4.0 * blend_m) } else { 0.0 }
}

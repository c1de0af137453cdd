//! A castle: a curtain wall round a bailey, with a keep, and halls against the wall.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{PlotUse, StructureKind};

use crate::claims::Holder;
use crate::houses::{BARN, HUT};
use crate::land::CLOSE_M;
use crate::landmarks::CHAPEL;
use crate::lot::{Floor, Lot, OVERHANG_M, Sizes};
use crate::ring::Ring;
use crate::shape::{Quad, bearing, sides};
use crate::site::{Site, dice, plot};
use crate::square::add_well;
use crate::walls::{self, Masonry};

const MASONRY: Masonry = Masonry { height_m: 7.5, thickness_m: 2.4, tower_m: 7.2, berm_m: 0.0 };
/// The wall's least and greatest distance from the centre, in radii.
const RING_RADII: [f64; 2] = [0.56, 1.0];
const BARRACKS: Sizes = Sizes([8.0..11.0, 5.5..5.8, 5.0..6.5]);
const KEEP: Sizes = Sizes([13.0..16.5, 19.0..25.0, 12.0..15.0]);
const GREAT_HALL: Sizes = Sizes([12.0..19.0, 8.0..8.5, 7.5..10.0]);
/// The bailey is levelled unless that would cut or fill more than this.
const EARTHWORKS_M: f64 = 11.0;

pub fn raise(site: &mut Site) {
    let id = site.settlement.id;
    let corners = 6 + dice(id.child("corners", 0)).next_u32() as usize % 3;
    // The wall follows the brow of the hill, where the bailey needs the least cut and fill.
    let radii_m = RING_RADII.map(|radii| radii * site.radius_m);
    let ring = Ring::trace(site, corners, radii_m, |height_m| 0.04 * height_m * height_m);
    let ring = walls::raise(site, &ring, MASONRY);
    let floor = pave(site, &ring);
    add_keep(site, &ring, floor);
    let ranges = [
        (StructureKind::Hall, GREAT_HALL),
        (StructureKind::Temple, CHAPEL),
        (StructureKind::Barn, BARN),
        (StructureKind::House, BARRACKS),
        (StructureKind::House, BARRACKS),
        (StructureKind::Hut, HUT),
        (StructureKind::Hut, HUT),
        (StructureKind::Hut, HUT),
        (StructureKind::Hut, HUT),
        (StructureKind::Hut, HUT),
    ];
    for ((kind, sizes), number) in ranges.into_iter().zip(0..) {
        let id = id.child(kind.name(), number);
        let sizes_m = [sizes.pick(&mut dice(id.child("design", 0))), sizes.least_m()];
        let lot = |size_m| Lot { id, kind, middle_m: DVec2::ZERO, ahead: DVec2::Y, size_m, floor };
        sizes_m.into_iter().any(|size_m| add_against_wall(site, &ring, lot(size_m)));
    }
    add_well(site, id, site.centre_m);
    site.ring = Some(ring);
}

/// Cobbles the bailey, a wedge for each side of the wall.
fn pave(site: &mut Site, ring: &Ring) -> Floor {
    let (centre_m, level_m) = (site.centre_m, site.settlement.position_m.y);
    let wedge = |[from_m, to_m]: [DVec2; 2]| {
        // The fourth corner lies under the wall.
        let under_m = from_m.midpoint(to_m) + (from_m - to_m).normalize_or_zero().perp() * 0.5;
        Quad([centre_m, from_m, under_m, to_m])
    };
    let is_sound = |quad: &Quad| {
        quad.is_convex()
            && site.claims.is_free(*quad, &[Holder::Road, Holder::Defence])
            && site.land.is_dry(*quad, CLOSE_M)
    };
    let wedges: Vec<_> = sides(&ring.corners_m).map(wedge).filter(is_sound).collect();
    let is_level = wedges.len() == ring.corners_m.len()
        && wedges.len() >= 3
        && (wedges.iter())
            .all(|&quad| site.land.relief(quad, CLOSE_M).earthworks_m(level_m) <= EARTHWORKS_M);
    for (quad, number) in wedges.into_iter().zip(0..) {
        let id = site.settlement.id.child("bailey", number);
        site.add_plot(plot(id, PlotUse::Square, quad, is_level.then_some(level_m)));
    }
    if is_level { Floor::Court(level_m) } else { Floor::Ground }
}

fn add_within(site: &mut Site, ring: &Ring, lot: Lot) -> bool {
    lot.walls().0.iter().all(|&corner_m| ring.holds(corner_m)) && lot.build(site)
}

/// The keep stands as far from the gates as it can, and is smaller if it must be.
fn add_keep(site: &mut Site, ring: &Ring, floor: Floor) {
    let id = site.settlement.id.child("keep", 0);
    let gates = site.works.structures.iter().filter(|made| made.kind == StructureKind::Gatehouse);
    let gates_m: Vec<_> = gates.map(|gate| gate.position_m.xz()).collect();
    let safety_m = |place_m: &DVec2| {
        let gate_m = gates_m.iter().map(|gate_m| gate_m.distance(*place_m)).reduce(f64::min);
        gate_m.unwrap_or(0.0) - 0.5 * place_m.distance(site.centre_m)
    };
    let spoke = |at: u32| bearing(TAU * f64::from(at) / 24.0) * site.radius_m;
    let mut places_m: Vec<_> = (0..24)
        .flat_map(|at| [0.25, 0.35, 0.45, 0.55].map(|radii| site.centre_m + spoke(at) * radii))
        .collect();
    places_m.sort_by(|a, b| safety_m(b).total_cmp(&safety_m(a)));
    let size_m = KEEP.pick(&mut dice(id.child("design", 0)));
    [1.0, 0.85, 0.7, 0.55].into_iter().any(|share| {
        places_m.iter().any(|&middle_m| {
            let ahead = (site.centre_m - middle_m).normalize_or(DVec2::Y);
            let size_m = size_m * DVec3::new(share, share.sqrt(), share);
            let kind = StructureKind::Keep;
            add_within(site, ring, Lot { id, kind, middle_m, ahead, size_m, floor })
        })
    });
}

/// Builds with its longer side against the wall, wherever there is room.
fn add_against_wall(site: &mut Site, ring: &Ring, lot: Lot) -> bool {
    let depth_m = lot.size_m.xz().min_element();
    sides(&ring.corners_m).any(|[from_m, to_m]| {
        let inward = (to_m - from_m).normalize_or(DVec2::X).perp();
        let ahead = if lot.size_m.z > lot.size_m.x { inward.perp() } else { inward };
        [0.1, 1.5, 3.0].into_iter().any(|gap_m| {
            let out_m = inward * ((MASONRY.thickness_m + depth_m) / 2.0 + OVERHANG_M + gap_m);
            [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78].into_iter().any(|share| {
                let middle_m = from_m.lerp(to_m, share) + out_m;
                add_within(site, ring, Lot { middle_m, ahead, ..lot })
            })
        })
    })
}

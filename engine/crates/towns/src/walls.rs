//! Walls along a ring, with towers at its corners and a gatehouse wherever a road crosses it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{PlaceId, StructureKind};

use crate::claims::Holder;
use crate::land::CLOSE_M;
use crate::ring::Ring;
use crate::shape::{Quad, crossing, sides};
use crate::site::{Site, dice, lifted, structure};
use crate::way::Way;

/// The share of a gatehouse's width that the way through it takes.
const PASSAGE: f64 = 0.4;
const NARROWEST_GATE_M: f64 = 10.0;
const GATE_DEPTH_M: f64 = 7.0;
/// How far along its road a gatehouse may move to find room.
const GATE_SHIFTS_M: [f64; 9] = [0.0, 2.0, -2.0, 4.0, -4.0, 7.0, -7.0, 10.0, -10.0];
/// How much wider than its road the way through is tried. A bend needs more.
const GATE_SLACKS_M: [f64; 3] = [0.3, 0.9, 1.8];
/// The least wall between a gatehouse and a tower.
const SHORTEST_WALL_M: f64 = 4.0;
/// The longest straight piece of wall. Pieces follow the ground.
const PIECE_M: f64 = 16.0;
/// The step at which a wall's line is searched for obstacles.
const PROBE_M: f64 = 1.5;

/// The size of a wall and its towers.
#[derive(Clone, Copy)]
pub struct Masonry {
    pub height_m: f64,
    pub thickness_m: f64,
    pub tower_m: f64,
    /// The ground that is kept clear on each side.
    pub berm_m: f64,
}

/// Where two stretches of wall meet.
#[derive(Clone, Copy)]
struct Joint {
    id: PlaceId,
    /// How far round the ring it is, in sides.
    order: f64,
    middle_m: DVec2,
    /// Where the wall before it ends, and where the wall after it starts.
    ends_m: [DVec2; 2],
    /// Whether a gatehouse or a tower stands there.
    is_built: bool,
}

/// Builds along a ring, and gives the line that the wall took.
pub fn raise(site: &mut Site, ring: &Ring, masonry: Masonry) -> Ring {
    let mut joints = Vec::new();
    for way in site.ways.clone() {
        for (at, pair) in way.points_m.windows(2).enumerate() {
            for (side, number) in sides(&ring.corners_m).zip(0..) {
                if let Some([ours, theirs]) = crossing([pair[0].xz(), pair[1].xz()], side) {
                    let along_m = way.along_m[at] + ours * (way.along_m[at + 1] - way.along_m[at]);
                    let (outward, order) = ((side[0] - side[1]).perp(), f64::from(number) + theirs);
                    joints.extend(add_gate(site, &way, along_m, outward, order, masonry));
                }
            }
        }
    }
    let gates = joints.clone();
    let room_m = masonry.tower_m / 2.0 + SHORTEST_WALL_M;
    for (&middle_m, number) in ring.corners_m.iter().zip(0_u32..) {
        let is_clear = |gate: &Joint| {
            middle_m.distance(gate.middle_m) > gate.ends_m[0].distance(gate.middle_m) + room_m
        };
        if gates.iter().all(is_clear) {
            let id = site.settlement.id.child("tower", number.into());
            let is_built = add_tower(site, id, middle_m, masonry);
            let (order, ends_m) = (number.into(), [middle_m; 2]);
            joints.push(Joint { id, order, middle_m, ends_m, is_built });
        }
    }
    joints.sort_by(|a, b| a.order.total_cmp(&b.order));
    for (from, to) in joints.iter().zip(joints.iter().cycle().skip(1)) {
        add_curtain(site, from, to, masonry);
    }
    Ring { corners_m: joints.iter().map(|joint| joint.middle_m).collect() }
}

fn add_gate(
    site: &mut Site,
    way: &Way,
    along_m: f64,
    outward: DVec2,
    order: f64,
    masonry: Masonry,
) -> Option<Joint> {
    let mut tries = GATE_SLACKS_M.into_iter().flat_map(|m| GATE_SHIFTS_M.map(|shift| (m, shift)));
    let (position_m, ahead, width_m) = tries.find_map(|(slack_m, shift_m)| {
        let (position_m, heading) =
            (way.at(along_m + shift_m), way.heading(along_m + shift_m, GATE_DEPTH_M));
        let ahead = heading * heading.dot(outward).signum();
        let width_m = ((2.0 * way.half_m + slack_m) / PASSAGE).max(NARROWEST_GATE_M);
        let is_sound = |side: f64| {
            let middle_m = position_m.xz() + ahead.perp() * side * width_m * (1.0 + PASSAGE) / 4.0;
            let size_m = DVec2::new(width_m * (1.0 - PASSAGE) / 2.0, GATE_DEPTH_M);
            let pier = Quad::facing(middle_m, ahead, size_m);
            site.claims.is_free(pier, &[]) && site.land.is_dry(pier, CLOSE_M)
        };
        (is_sound(1.0) && is_sound(-1.0)).then_some((position_m, ahead, width_m))
    })?;
    let (id, middle_m) = (way.id.child("gate", along_m as u64), position_m.xz());
    let size_m = DVec3::new(width_m, masonry.height_m + 3.0, GATE_DEPTH_M);
    site.add_structure(structure(id, StructureKind::Gatehouse, position_m, ahead, size_m));
    let room = Quad::facing(middle_m, ahead, size_m.xz()).grown(masonry.berm_m.min(1.5));
    site.claims.add(room, Holder::Defence, None);
    // The walls end inside the piers, whatever angle they come from.
    let pier_m = ahead.perp() * (width_m - masonry.thickness_m) / 2.0;
    Some(Joint {
        id,
        order,
        middle_m,
        ends_m: [middle_m - pier_m, middle_m + pier_m],
        is_built: true,
    })
}

fn add_tower(site: &mut Site, id: PlaceId, middle_m: DVec2, masonry: Masonry) -> bool {
    let mut dice = dice(id.child("design", 0));
    let width_m = masonry.tower_m * dice.between(0.88, 1.1);
    let size_m = DVec3::new(width_m, masonry.height_m + dice.between(3.5, 6.5), width_m);
    // Its door is toward the town.
    let ahead = (site.centre_m - middle_m).normalize_or(DVec2::Y);
    let base = Quad::facing(middle_m, ahead, size_m.xz());
    let fits = site.claims.is_free(base, &[]) && site.land.is_firm(base, CLOSE_M);
    if fits {
        let position_m = lifted(middle_m, site.land.height_m(middle_m));
        site.add_structure(structure(id, StructureKind::Tower, position_m, ahead, size_m));
        site.claims.add(base.grown(0.5), Holder::Defence, None);
    }
    fits
}

/// Builds the wall between two joints. Where water or a road breaks it, it ends at a tower.
fn add_curtain(site: &mut Site, from: &Joint, to: &Joint, masonry: Masonry) {
    let (from_m, to_m, half_m) = (from.ends_m[1], to.ends_m[0], masonry.thickness_m / 2.0);
    let Some(onward) = (to_m - from_m).try_normalize() else { return };
    let probes = (from_m.distance(to_m) / PROBE_M).ceil();
    let at = |probe: usize| from_m.lerp(to_m, probe as f64 / probes);
    let is_sound = |probe: usize| {
        let piece = Quad::along([at(probe), at(probe + 1)], half_m);
        site.claims.is_free(piece, &[Holder::Defence]) && site.land.is_dry(piece, CLOSE_M)
    };
    let sound: Vec<_> = (0..probes as usize).map(|probe| (probe, is_sound(probe))).collect();
    let mut pieces_m = Vec::new();
    for run in sound.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
        let (mut first, mut last) = (run[0].0, run[0].0 + run.len());
        let is_held = [first == 0 && from.is_built, last == sound.len() && to.is_built];
        let turret = Masonry { tower_m: 0.8 * masonry.tower_m, ..masonry };
        let mut add_turret = |probe: &usize| {
            add_tower(site, from.id.child("turret", *probe as u64), at(*probe), turret)
        };
        let stub = (turret.tower_m / PROBE_M) as usize + 2;
        if !is_held[0] {
            first = (first..last).take(stub).find(&mut add_turret).unwrap_or(first);
        }
        if !is_held[1] {
            last = (first + 1..=last).rev().take(stub).find(&mut add_turret).unwrap_or(last);
        }
        let length_m = at(first).distance(at(last));
        if length_m < SHORTEST_WALL_M && is_held != [true; 2] {
            continue;
        }
        let pieces = (length_m / PIECE_M).ceil();
        for piece in 0..pieces as u32 {
            let ends_m =
                [0, 1].map(|end| at(first).lerp(at(last), f64::from(piece + end) / pieces));
            pieces_m.push((from.id.child("run", first as u64).child("wall", piece.into()), ends_m));
        }
    }
    for (id, [from_m, to_m]) in pieces_m {
        let middle_m = from_m.midpoint(to_m);
        let position_m = lifted(middle_m, site.land.height_m(middle_m));
        let size_m = DVec3::new(from_m.distance(to_m), masonry.height_m, masonry.thickness_m);
        site.add_structure(structure(id, StructureKind::Wall, position_m, -onward.perp(), size_m));
        site.claims.add(
            Quad::along([from_m, to_m], half_m + masonry.berm_m),
            Holder::Defence,
            None,
        );
    }
}

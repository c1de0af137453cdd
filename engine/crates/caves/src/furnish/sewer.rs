//! Ribs, kerbs, grates and outlets.

use std::f64::consts::PI;

use glam::{DMat3, DVec3, Vec3, Vec3Swizzles};
use landloom_world::nearest_on;

use super::mine::stores;
use super::planner::{Planner, Station};
use crate::Stuff;
use crate::forms::Form;

const RIB_SPACING_M: f64 = 4.2;
const KERB_M: [f64; 2] = [0.9, 0.22];
const BAR_SPACING_M: f64 = 0.2;
const TRICKLE: Vec3 = Vec3::new(0.1, 0.14, 0.1);

pub fn tunnel(planner: &mut Planner) {
    kerbs(planner);
    for station in planner.stations(RIB_SPACING_M, RIB_SPACING_M) {
        let side = if station.count % 6 < 3 { 1.0 } else { -1.0 };
        let walls = [-1.0, 1.0].map(|side| is_walled(planner, &station, side, 0.0));
        if walls == [true; 2] {
            arch(planner, &station, [0.3, 0.42], 0.02);
        }
        let has_wall = is_walled(planner, &station, side, RIB_SPACING_M / 2.0);
        let wall = |up_m: f64| station.at(side * station.half_m, up_m, RIB_SPACING_M / 2.0);
        let (out, spring_m) = (-side * station.across, spring_m(planner, &station));
        match station.count % 3 {
            1 if has_wall => {
                let root = wall(spring_m + 0.55);
                planner.bar(Stuff::Iron, [root, root + out * 0.55], DVec3::Y, [0.035; 2]);
                planner.bar(
                    Stuff::Iron,
                    [wall(spring_m + 0.15), root + out * 0.36],
                    DVec3::Y,
                    [0.025; 2],
                );
                planner.lantern(root + out * 0.48, out);
            }
            1 => {
                let Some(roof) = planner.roof_over(station.floor) else { continue };
                planner.lantern(roof.point, DVec3::NEG_Y);
            }
            2 if has_wall => {
                let (radius_m, middle) = (0.3 * spring_m.min(1.6), wall(0.5 * spring_m.min(1.6)));
                let axes_m = DMat3::from_cols(
                    out.cross(DVec3::Y) * radius_m,
                    out * 0.16,
                    DVec3::Y * radius_m,
                );
                planner.put(Form::Outlet, middle, axes_m);
                planner.motes(
                    7,
                    middle + out * 0.2 - DVec3::Y * 0.7 * radius_m,
                    0.06,
                    -0.6,
                    TRICKLE,
                );
            }
            0 if station.count % 2 == 0 && walls == [true; 2] => cover(planner, &station),
            _ if has_wall && planner.chance(0.4) => stores(planner, &station, side),
            _ => {}
        }
    }
    if planner.is_dead_end() {
        let end = planner.station(planner.passage, planner.passage.length_m);
        let across =
            Station { floor: end.floor + end.along.with_y(0.0) * 0.45 * end.half_m, ..end };
        let across = Station { half_m: 0.9 * end.half_m, height_m: 0.96 * end.height_m, ..across };
        arch(planner, &across, [0.4, 0.42], 0.0);
        let hinges = [-1.0, 1.0].map(|side| across.at(side * across.half_m, -0.4, 0.0));
        grate(planner, hinges, across.height_m + 0.4);
    }
}

fn spring_m(planner: &Planner, station: &Station) -> f64 {
    station.height_m * (1.0 - planner.hollow.vault())
}

/// Whether a side of the tunnel is wall, and not the way into another.
fn is_walled(planner: &Planner, station: &Station, side: f64, along_m: f64) -> bool {
    let is_wall = |by_m: f64| {
        planner.hollow.air_m(station.at(side * station.half_m, 1.0, along_m + by_m)).abs() < 0.12
    };
    [-0.45, 0.45].into_iter().all(is_wall)
}

/// A ring of dressed stones, `size_m` thick and deep, whose middle lies `out_m` outside the wall.
fn arch(planner: &mut Planner, station: &Station, size_m: [f64; 2], out_m: f64) {
    const VOUSSOIRS: u32 = 11;
    const COURSES: u32 = 4;
    let (spring_m, half_m) = (spring_m(planner, station), station.half_m + out_m);
    let rise_m = station.height_m - spring_m + out_m;
    let mut lay = |[from, to]: [DVec3; 2], scale: f64| {
        let joint = (to - from).normalize_or_zero() * 0.008;
        let size_m = size_m.map(|m| m * scale * planner.between(0.94, 1.06));
        planner.bar(
            Stuff::Masonry,
            [from + joint, to - joint],
            station.along,
            [size_m[1], size_m[0]],
        );
    };
    for stone in 0..VOUSSOIRS {
        let ends = [stone, stone + 1].map(|joint| {
            let (up, across) = libm::sincos(PI * f64::from(joint) / f64::from(VOUSSOIRS));
            station.at(across * half_m, spring_m + up * rise_m, 0.0)
        });
        lay(ends, if stone == VOUSSOIRS / 2 { 1.35 } else { 1.0 });
    }
    for (side, course) in
        [-1.0, 1.0].into_iter().flat_map(|side| (0..COURSES).map(move |it| (side, it)))
    {
        let up_m = |joint: u32| (spring_m + 0.2) * f64::from(joint) / f64::from(COURSES) - 0.2;
        lay(
            [course, course + 1].map(|joint| station.at(side * half_m, up_m(joint), 0.0)),
            1.0 + 0.2 * f64::from(course % 2),
        );
    }
}

/// Flush stones along both lips of the gutter, but for where another gutter joins.
fn kerbs(planner: &mut Planner) {
    let (hollow, passage) = (planner.hollow, planner.passage);
    let count = (passage.length_m / KERB_M[0]).ceil();
    for (stone, side) in (0..count as u32).flat_map(|stone| [(stone, -1.0), (stone, 1.0)]) {
        let along_m = |share: f64| (f64::from(stone) + share) * passage.length_m / count;
        let ends = [0.01, 0.99].map(|share| {
            let station = planner.station(passage, along_m(share));
            let lip =
                station.at(side * (hollow.gutter_m(station.half_m) + 0.35 * KERB_M[1]), 0.0, 0.0);
            lip.with_y(hollow.section_at(lip).map_or(lip.y, |it| it.floor_m) - 0.1)
        });
        let is_in_a_gutter = |end: &DVec3| {
            hollow.passages_at(end.xz()).iter().map(|&it| &hollow.passages[it as usize]).any(
                |other| {
                    let (share, away_m) =
                        nearest_on(other.ends.map(|it| it.floor_m.xz()), end.xz());
                    let node = other.at(share * other.length_m);
                    (node.floor_m.y - end.y).abs() < 1.0
                        && away_m.length() < hollow.gutter_m(f64::from(node.width_m) / 2.0) - 0.1
                },
            )
        };
        if passage.at(along_m(0.5)).water_depth_m > 0.05 && !ends.iter().any(is_in_a_gutter) {
            let proud_m = planner.between(0.24, 0.28);
            planner.bar(Stuff::Masonry, ends, DVec3::Y, [proud_m, KERB_M[1]]);
        }
    }
}

/// Bars across the gutter.
fn cover(planner: &mut Planner, station: &Station) {
    let half_m = planner.hollow.gutter_m(station.half_m) + 0.1;
    for bar in -3..=3 {
        let ends =
            [-half_m, half_m].map(|across_m| station.at(across_m, 0.03, 0.16 * f64::from(bar)));
        planner.bar(Stuff::Iron, ends, DVec3::Y, [0.04, 0.06]);
    }
}

/// Upright bars between two points of the floor, with three rails.
fn grate(planner: &mut Planner, [from, to]: [DVec3; 2], height_m: f64) {
    let (way, bars) = (to - from, (from.distance(to) / BAR_SPACING_M).ceil());
    for bar in 0..=bars as u32 {
        let foot = from.lerp(to, f64::from(bar) / bars);
        planner.bar(Stuff::Iron, [foot, foot + DVec3::Y * height_m], way, [0.04; 2]);
    }
    for share in [0.2, 0.52, 0.85] {
        let up = DVec3::Y * height_m * share;
        planner.bar(Stuff::Iron, [from + up, to + up], DVec3::Y, [0.07, 0.06]).is_solid = true;
    }
}

/// A stone arch, whose gates stand open against the walls of the cutting.
pub fn portal(planner: &mut Planner) {
    let portal = planner.portal();
    arch(planner, &Station { floor: portal.at(0.0, 0.0, 0.1), ..portal }, [0.62, 0.7], 0.24);
    let spring_m = spring_m(planner, &portal);
    for side in [-1.0, 1.0] {
        let hinge = portal.at(side * (portal.half_m - 0.1), 0.05, -0.3);
        let latch = portal.at(side * (portal.half_m - 0.25), 0.05, -0.3 - 0.9 * portal.half_m);
        if planner.is_clear(latch, 0.1) {
            grate(planner, [hinge, latch], spring_m + 0.7);
        }
    }
    let root = portal.at(0.75 * portal.half_m + 0.5, 0.85 * portal.height_m, -0.2);
    planner.bar(
        Stuff::Iron,
        [root + portal.along * 0.3, root - portal.along * 0.45],
        DVec3::Y,
        [0.035; 2],
    );
    planner.lantern(root - portal.along * 0.38, -portal.along);
}

//! Timbering, rails, carts and lanterns.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::natural::{self, rubble};
use super::planner::{Planner, Station};
use crate::Stuff;
use crate::forms::Form;

const SET_SPACING_M: f64 = 2.6;
const POST_M: f64 = 0.24;
const GAUGE_M: f64 = 0.66;
const SLEEPER_SPACING_M: f64 = 0.7;
/// The top of a rail, over the floor.
const RAIL_M: f64 = 0.15;
/// Rails start to turn this far from a node.
const BEND_M: f64 = 2.2;

pub fn gallery(planner: &mut Planner) {
    track(planner);
    rubble(planner, Form::Boulder, 0.1);
    for station in planner.stations(SET_SPACING_M, SET_SPACING_M) {
        let side = if station.count % 6 < 3 { 1.0 } else { -1.0 };
        let stands = timber_set(planner, &station, POST_M);
        if station.count % 3 == 2 {
            // At a junction it hangs from the roof instead.
            let hook = match stands {
                true => station.at(side * (station.half_m - 0.62), station.height_m - 0.2, 0.0),
                false => planner
                    .roof_over(station.floor)
                    .map_or(station.at(0.0, 2.6, 0.0), |it| it.point),
            };
            let low = hook.with_y(hook.y.min(station.floor.y + 3.0));
            planner.bar(Stuff::Iron, [low, hook + DVec3::Y * 0.1], DVec3::X, [0.02; 2]);
            planner.lantern(low, -side * station.across);
            planner.motes(8, station.at(0.0, 1.5, 0.0), 1.2, -0.5, super::planner::LANTERN * 0.25);
        }
        if station.count % 9 == 4 {
            siding(planner, &station, -side);
        } else if planner.chance(0.16) {
            stores(planner, &station, side);
        }
    }
    for station in planner.stations(6.0, 4.0) {
        let Some(seam) = planner.wall(&station, [-30.0, 25.0]) else { continue };
        for _ in 0..4 {
            let radius_m = planner.mostly(0.09, 0.26);
            if let Some(spot) = planner.beside(&seam, 0.6) {
                planner
                    .stand(Form::Boulder, spot.point, spot.normal, radius_m, 0.6 * radius_m)
                    .stuff = Some(Stuff::Ore);
            }
        }
    }
    let end = planner.station(planner.passage, planner.passage.length_m);
    if planner.is_dead_end() && planner.passage.length_m > 4.0 {
        cart(planner, end.at(0.0, RAIL_M, (end.half_m - 1.0).min(1.3)), end.along);
    }
}

/// Two posts, a cap and its braces, unless another passage opens there.
fn timber_set(planner: &mut Planner, station: &Station, post_m: f64) -> bool {
    let (out_m, top_m) = (station.half_m + 0.02, station.height_m - 0.08);
    if ![-out_m, out_m]
        .iter()
        .all(|&across_m| planner.is_clear(station.at(across_m, 1.0, 0.0), post_m))
    {
        return false;
    }
    let [sag_m, askew_m] = [0.04, 0.07].map(|most_m| planner.between(-most_m, most_m));
    let top = |across_m: f64| station.at(across_m, top_m + sag_m * across_m / out_m, askew_m);
    planner.bar(
        Stuff::Timber,
        [top(-out_m - 0.3), top(out_m + 0.3)],
        DVec3::Y,
        [1.1 * post_m, 1.15 * post_m],
    );
    for side in [-1.0, 1.0] {
        let (foot, head) = (station.at(side * out_m, -0.6, 0.0), top(side * (out_m - 0.1)));
        planner.bar(Stuff::Timber, [foot, head], station.across, [post_m; 2]).is_solid = true;
        let knee_m = 0.2 * top_m.min(2.0 * out_m);
        let knee = [head - DVec3::Y * (knee_m + 0.1), top(side * (out_m - 0.2 - knee_m))];
        planner.bar(Stuff::Timber, knee, station.along, [0.55 * post_m; 2]);
        // Lagging holds back loose rock, behind the posts and over the cap.
        let has_lagging = planner.chance(0.4);
        for board in 0..4 {
            let (across_m, up_m) = match board {
                0 => (side * out_m * planner.between(0.2, 0.7), top_m + 0.65 * post_m),
                _ => (
                    side * (out_m + 0.5 * post_m),
                    0.33 * f64::from(board) + planner.between(0.0, 0.05),
                ),
            };
            let ends =
                [-0.25, SET_SPACING_M + 0.1].map(|along_m| station.at(across_m, up_m, along_m));
            let is_by_rock = |end: &DVec3| planner.hollow.air_m(*end).abs() < 0.4;
            if (board == 0 || has_lagging) && ends.iter().all(is_by_rock) {
                let facing = if board == 0 { DVec3::Y } else { station.across };
                planner.bar(Stuff::Timber, ends, facing, [0.05, 0.25]);
            }
        }
    }
    true
}

/// Down the middle, curving in from the passage before.
fn track(planner: &mut Planner) {
    let (passages, own) = (&planner.hollow.passages, planner.passage);
    let bend_m = |length_m: f64| BEND_M.min(length_m / 2.0);
    let mut line = match passages.iter().find(|before| before.nodes[1] == own.nodes[0]) {
        Some(before) => {
            let from = before.at(before.length_m - bend_m(before.length_m)).floor_m;
            let (node, to) = (own.ends[0].floor_m, own.at(bend_m(own.length_m)).floor_m);
            let curve = |share: f64| from.lerp(node, share).lerp(node.lerp(to, share), share);
            (0..=6).map(|step| curve(f64::from(step) / 6.0)).collect()
        }
        None => vec![own.ends[0].floor_m],
    };
    let leads_on = passages.iter().any(|next| next.nodes[0] == own.nodes[1]);
    let end = own.at(own.length_m - if leads_on { bend_m(own.length_m) } else { 0.0 }).floor_m;
    let start = line[line.len() - 1];
    let steps = (start.distance(end) / SLEEPER_SPACING_M).ceil();
    line.extend((1..=steps as u32).map(|step| start.lerp(end, f64::from(step) / steps)));
    if planner.is_dead_end() {
        line.push(planner.station(own, own.length_m).at(0.0, 0.0, 1.9));
    }
    rails(planner, &line);
}

fn rails(planner: &mut Planner, line: &[DVec3]) {
    let across = |at: usize| {
        let way = line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)];
        way.xz().normalize_or_zero().perp().extend(0.0).xzy()
    };
    for at in 1..line.len() {
        let (middle, way) =
            (line[at - 1].midpoint(line[at]) + DVec3::Y * 0.02, line[at] - line[at - 1]);
        let half_m = (across(at - 1) + across(at) + way * planner.between(-0.2, 0.2)) * 0.27;
        planner.bar(Stuff::Timber, [middle - half_m, middle + half_m], way, [0.17, 0.13]);
        for side in [-0.5, 0.5] {
            let ends = [at - 1, at]
                .map(|at| line[at] + across(at) * side * GAUGE_M + DVec3::Y * (RAIL_M - 0.035));
            planner.bar(Stuff::Iron, ends, DVec3::Y, [0.07, 0.05]).tint = glam::Vec3::ONE;
        }
    }
}

fn cart(planner: &mut Planner, foot: DVec3, along: DVec3) {
    let up = DVec3::Y.reject_from(along).normalize_or(DVec3::Y);
    planner.put(Form::Cart, foot, DMat3::from_cols(along, up, along.cross(up))).is_solid = true;
}

/// A cart, left on a spur beside the lane between two sets.
fn siding(planner: &mut Planner, station: &Station, side: f64) {
    let at = |along_m: f64| {
        station.at(
            side * (station.half_m - 0.3).clamp(1.0, 2.0),
            0.0,
            SET_SPACING_M / 2.0 + along_m,
        )
    };
    let has_room = |along_m: f64| {
        planner.is_clear(at(along_m), 0.42)
            && planner.hollow.air_m(at(along_m) + DVec3::Y * 0.7) > 0.3
    };
    if [-0.65, 0.65].into_iter().all(has_room) {
        rails(planner, &[-1.05, -0.35, 0.35, 1.05].map(at));
        cart(planner, at(0.0) + DVec3::Y * RAIL_M, station.along);
    }
}

/// Barrels and crates against a wall.
pub fn stores(planner: &mut Planner, station: &Station, side: f64) {
    for along_m in [0.65, 1.35] {
        let found = planner.floor_near(station.at(side * (station.half_m - 0.3), 0.0, along_m));
        let Some(spot) = found.filter(|it| it.sunk_m <= 0.0 && planner.is_clear(it.point, 0.4))
        else {
            continue;
        };
        let foot = spot.point - DVec3::Y * 0.04;
        let prop = match planner.chance(0.6) {
            true => planner.stand(Form::Barrel, foot, DVec3::Y, 0.3, 0.82),
            false => planner.stand(Form::Block, foot + DVec3::Y * 0.25, spot.normal, 0.52, 0.5),
        };
        prop.stuff = (prop.form == Form::Block).then_some(Stuff::Timber);
        prop.is_solid = true;
    }
}

/// A heavy frame under a boarded head, with a lantern and a cart before it.
pub fn portal(planner: &mut Planner) {
    let portal = planner.portal();
    let frame = Station { floor: portal.at(0.0, 0.1, -0.7), ..portal };
    let (out_m, top_m) = (frame.half_m + 0.1, frame.height_m);
    for side in [-1.0, 1.0] {
        let post =
            [frame.at(side * (out_m + 0.1), -0.8, 0.0), frame.at(side * out_m, top_m + 0.95, 0.0)];
        planner.bar(Stuff::Timber, post, frame.across, [0.36; 2]).is_solid = true;
        let prop = [
            frame.at(side * (out_m + 0.2), -0.3, -1.7),
            frame.at(side * out_m, 0.75 * top_m, -0.1),
        ];
        planner.bar(Stuff::Timber, prop, frame.across, [0.2; 2]);
        let knee =
            [frame.at(side * out_m, top_m - 0.8, 0.0), frame.at(side * (out_m - 0.7), top_m, 0.0)];
        planner.bar(Stuff::Timber, knee, frame.along, [0.18; 2]);
    }
    let lintel = [-1.0, 1.0].map(|side| frame.at(side * (out_m + 0.6), top_m, -0.08));
    planner.bar(Stuff::Timber, lintel, DVec3::Y, [0.38, 0.44]);
    for board in 0..2 {
        let ends = [-1.0, 1.0].map(|side| {
            let [over_m, sag_m] = [0.4, 0.03].map(|most_m| planner.between(0.0, most_m));
            frame.at(
                side * (out_m + 0.2 + over_m),
                top_m + 0.36 + 0.29 * f64::from(board) + sag_m,
                -0.2,
            )
        });
        planner.bar(Stuff::Timber, ends, DVec3::Y, [0.26, 0.06]);
    }
    planner.lantern(frame.at(out_m - 0.45, top_m - 0.18, -0.25), -frame.along);
    let start = planner.station(planner.passage, 0.0);
    siding(planner, &Station { floor: start.at(0.0, 0.0, -0.5), ..start }, -1.0);
    natural::portal(planner);
}

//! Dripstone, crystal, lava and worn stone.

use glam::{DVec3, Vec3, Vec3Swizzles};
use landloom_base::scramble;

use super::living;
use super::planner::{LANE_M, Planner, Spot};
use crate::Stuff;
use crate::forms::Form;

const POOL_GLOW: Vec3 = Vec3::new(0.1, 0.75, 0.8);
const EMBER: Vec3 = Vec3::new(1.0, 0.24, 0.03);
/// A cave has one of these pairs.
const CRYSTALS: [[Vec3; 2]; 3] = [
    [Vec3::new(0.5, 0.16, 1.0), Vec3::new(0.1, 0.62, 1.0)],
    [Vec3::new(1.0, 0.18, 0.55), Vec3::new(0.3, 0.35, 1.0)],
    [Vec3::new(0.06, 0.85, 0.7), Vec3::new(0.45, 0.25, 1.0)],
];

pub fn cavern(planner: &mut Planner) {
    dripstone(planner, 1.0);
    rubble(planner, Form::Boulder, 0.12);
    let (hollow, end) = (planner.hollow, planner.passage.ends[1]);
    let is_first_there =
        hollow.passages.iter().position(|it| it.ends[1] == end) == Some(planner.number);
    let is_own = |middle: DVec3| {
        is_first_there && middle.distance(end.floor_m) < f64::from(end.width_m) / 3.0
    };
    for pool in hollow.pools.iter().filter(|pool| is_own(pool.middle_m)) {
        let strength = (0.6 + 0.7 * pool.radius_m) as f32;
        planner.light(pool.middle_m + DVec3::Y * 0.9, POOL_GLOW * strength, 0.1);
    }
    living::glow_worms(planner, 17.0);
    camp_lanterns(planner, 10.5);
}

pub fn river(planner: &mut Planner) {
    dripstone(planner, 0.3);
    rubble(planner, Form::Pebble, 0.75);
    living::glow_worms(planner, 9.0);
    camp_lanterns(planner, 19.0);
}

/// Thickets of stalactites, over the stalagmites that their drips have built.
fn dripstone(planner: &mut Planner, amount: f64) {
    for spot in planner.floors(0.062 * amount) {
        let Some(roof) = planner.roof_over(spot.point) else { continue };
        let gap_m = roof.point.y - spot.point.y;
        let tallest_m = (gap_m * planner.between(0.25, 0.62)).min(6.0);
        let is_column = planner.chance(0.2) && gap_m < 9.0;
        let rise_m = if is_column { 0.75 * gap_m } else { 0.8 * tallest_m };
        let has_foot = stalagmite(planner, &spot, rise_m);
        stalactite(
            planner,
            &roof,
            if is_column && has_foot { 0.7 * gap_m } else { 0.75 * tallest_m },
        );
        for _ in 0..4 {
            let height_m = tallest_m * planner.mostly(0.15, 0.7);
            if let Some(spot) = planner.beside(&spot, 0.5 + 0.3 * tallest_m) {
                stalagmite(planner, &spot, height_m);
            }
        }
        for _ in 0..11 {
            let length_m = tallest_m * planner.mostly(0.14, 0.75);
            if let Some(roof) = planner.beside(&roof, 0.9 + 0.35 * tallest_m) {
                stalactite(planner, &roof, length_m);
            }
        }
    }
}

fn stalagmite(planner: &mut Planner, spot: &Spot, height_m: f64) -> bool {
    let radius_m = 0.08 + height_m * planner.between(0.13, 0.2);
    let stands = spot.normal.y > 0.6 && planner.is_clear(spot.point, 1.5 * radius_m);
    if stands {
        planner.stand(Form::Stalagmite, spot.point, DVec3::Y, radius_m, height_m).is_solid =
            height_m > 0.4;
    }
    stands
}

/// It is cut short where it would hang in a lane.
fn stalactite(planner: &mut Planner, roof: &Spot, length_m: f64) {
    let is_clear = |length_m: &f64| {
        [0.5, 1.0]
            .iter()
            .all(|share| planner.is_clear(roof.point - DVec3::Y * length_m * share, 0.1 * length_m))
    };
    let fitting_m = [length_m, 0.5 * length_m, 0.25 * length_m].into_iter().find(is_clear);
    if let Some(length_m) = fitting_m.filter(|_| roof.normal.y < -0.3) {
        let radius_m = 0.04 + length_m * planner.between(0.1, 0.16);
        planner.stand(Form::Stalactite, roof.point, DVec3::NEG_Y, radius_m, length_m);
    }
}

/// Heaps of fallen or washed stones.
pub fn rubble(planner: &mut Planner, form: Form, per_m2: f64) {
    for spot in planner.floors(per_m2) {
        let (radius_m, flatness) =
            (planner.mostly(0.12, 0.3 + 0.1 * spot.height_m), planner.between(0.5, 0.85));
        planner.stone(form, &spot, radius_m, flatness);
        for _ in 0..2 {
            let radius_m = planner.mostly(0.05, 0.2);
            if let Some(spot) = planner.beside(&spot, 0.8).filter(|it| it.normal.y > 0.7) {
                planner.stone(Form::Pebble, &spot, radius_m, 0.6);
            }
        }
    }
}

/// Lanterns on stakes, left by whoever came before.
fn camp_lanterns(planner: &mut Planner, spacing_m: f64) {
    for station in planner.stations(12.0, spacing_m) {
        let side = if station.count % 2 == 0 { 1.0 } else { -1.0 };
        let stands = |spot: &Spot| spot.sunk_m <= 0.0 && planner.is_clear(spot.point, 0.35);
        let place = |share: f64| station.at((share * station.half_m).clamp(-4.0, 4.0), 0.0, 0.0);
        let found = [0.8, -0.8, 0.6]
            .iter()
            .find_map(|it| planner.floor_near(place(it * side)).filter(stands));
        let Some(Spot { point, .. }) = found else { continue };
        let (top, out) =
            (point + DVec3::Y * 1.55, (station.floor - point).with_y(0.0).normalize_or_zero());
        planner.bar(Stuff::Timber, [point - DVec3::Y * 0.2 - out * 0.08, top], out, [0.07; 2]);
        planner.bar(
            Stuff::Timber,
            [top - out * 0.1 - DVec3::Y * 0.1, top + out * 0.3 - DVec3::Y * 0.05],
            DVec3::Y,
            [0.05; 2],
        );
        planner.lantern(top + out * 0.24 - DVec3::Y * 0.07, out);
    }
}

pub fn crystal_cave(planner: &mut Planner) {
    let colours = CRYSTALS[scramble(planner.hollow.seed) as usize % CRYSTALS.len()];
    rubble(planner, Form::Boulder, 0.07);
    // One great cluster at every station lights the way, and halls have more between.
    for station in planner.stations(5.0, 7.0) {
        let colour = colours[(station.count / 2 % 2) as usize];
        if let Some(spot) = planner.wall(&station, [-25.0, 10.0]) {
            cluster(planner, &spot, 0.5 * station.height_m.min(7.0), colour, true);
        }
    }
    for spot in planner.floors(0.028).into_iter().filter(|spot| spot.height_m > 4.5) {
        let (colour, size_m) = (
            colours[usize::from(planner.chance(0.4))],
            planner.between(0.25, 0.62) * spot.height_m,
        );
        if planner.is_clear(spot.point, 0.3 * size_m) {
            cluster(planner, &spot, size_m.min(5.5), colour, size_m > 2.5);
        }
    }
    for station in planner.stations(2.0, 1.0) {
        for _ in 0..(0.35 * station.half_m).ceil() as u32 {
            let (colour, size_m) = (
                colours[usize::from(planner.chance(0.4))],
                planner.mostly(0.3, 0.3 * station.height_m),
            );
            if let Some(spot) = planner.wall(&station, [-45.0, 90.0]) {
                cluster(planner, &spot, size_m, colour, false);
            }
        }
    }
}

/// Spires that splay from one root, among shards.
fn cluster(planner: &mut Planner, root: &Spot, size_m: f64, colour: Vec3, shines: bool) {
    for spire in 0..4 + (3.0 * size_m).min(9.0) as u32 {
        let Some(spot) =
            (if spire == 0 { Some(*root) } else { planner.beside(root, 0.3 * size_m) })
        else {
            continue;
        };
        let splay = (spot.point - root.point) * (2.4 / size_m) + planner.heading() * 0.22;
        let up =
            (root.normal + DVec3::Y * 0.5 * root.normal.y.signum() + splay).normalize_or(DVec3::Y);
        let length_m = size_m * if spire == 0 { 1.0 } else { planner.mostly(0.22, 0.85) };
        let is_clear = |length_m: &f64| {
            (0..=4).all(|step| {
                planner.is_clear(
                    spot.point + up * length_m * (0.3 * f64::from(step) - 0.2),
                    0.2 * length_m,
                )
            })
        };
        if let Some(length_m) = [length_m, 0.55 * length_m].into_iter().find(is_clear) {
            let radius_m = length_m * planner.between(0.11, 0.17);
            let prop = planner.stand(Form::Crystal, spot.point, up, radius_m, length_m);
            (prop.tint, prop.is_solid) = (prop.tint * colour, length_m > 0.7);
        }
    }
    if shines {
        let heart = root.point + root.normal * 0.5 * size_m;
        planner.light(heart, colour * (1.0 + 0.9 * size_m) as f32, 0.04);
        planner.halo(heart, 1.1 * size_m, colour * 0.08);
        planner.motes(6, heart, 0.7 * size_m, 0.5, colour.lerp(Vec3::ONE, 0.5));
    }
}

pub fn lava_tube(planner: &mut Planner) {
    // Slabs of crust that the ebbing flow left stranded, and drips that froze on the roof.
    for spot in planner.floors(0.22) {
        let (radius_m, flatness) = (planner.mostly(0.35, 1.3), planner.between(0.14, 0.3));
        if let Some(slab) = planner.stone(Form::Boulder, &spot, radius_m, flatness) {
            slab.stuff = Some(Stuff::Crust);
        }
    }
    for spot in planner.floors(0.11) {
        let Some(roof) = planner.roof_over(spot.point) else { continue };
        for _ in 0..7 {
            let length_m = planner.mostly(0.18, 0.2 * spot.height_m);
            if let Some(roof) = planner.beside(&roof, 0.9) {
                stalactite(planner, &roof, length_m);
            }
        }
    }
    for station in planner.stations(4.0, 8.0) {
        let radius_m = (0.24 * station.half_m * planner.between(0.8, 1.2)).min(1.5);
        let side = if planner.chance(0.5) { 1.0 } else { -1.0 };
        let aside_m = (LANE_M[0] + 1.35 * radius_m).max(0.55 * station.half_m);
        let stands = |spot: &Spot| planner.is_clear(spot.point, 1.3 * radius_m);
        let found = [side, -side].iter().find_map(|side| {
            planner.floor_near(station.at(side * aside_m, 0.0, 0.0)).filter(stands)
        });
        let Some(spot) = found else { continue };
        let height_m = radius_m * planner.between(0.55, 1.3);
        planner
            .stand(Form::Vent, spot.point, spot.normal + DVec3::Y, radius_m, height_m)
            .is_solid = true;
        let lip = spot.point + DVec3::Y * height_m;
        planner.light(lip + DVec3::Y * 0.5, EMBER * (2.4 + 2.0 * radius_m) as f32, 0.25);
        planner.halo(lip + DVec3::Y * 0.2, 1.7 * radius_m, EMBER * 0.22);
        planner.motes(16, lip, 0.4 * radius_m, 0.6 * station.height_m.min(5.0), EMBER * 1.6);
    }
}

/// Boulders that have fallen from the rock round the mouth, and hide where it meets the ground.
pub fn portal(planner: &mut Planner) {
    let (mouth, portal) = (&planner.hollow.mouth, planner.portal());
    let [from_m, to_m] = mouth.hole.ends_m;
    for _ in 0..(4.0 * mouth.hole.radius_m + 1.2 * from_m.distance(to_m)) as u32 {
        let out_m = mouth.hole.radius_m + planner.between(-0.3, 1.5);
        let place_m = from_m.lerp(to_m, planner.between(0.0, 1.0)) + planner.heading().xz() * out_m;
        let nearness = (1.0 - mouth.behind_m(place_m).abs() / 12.0).max(0.15);
        let (radius_m, flatness) =
            (planner.mostly(0.3, 0.5 * portal.height_m) * nearness, planner.between(0.6, 0.95));
        let point = place_m.extend(mouth.ground_at(place_m)).xzy();
        if mouth.outside_m(place_m) > -0.3
            && planner.hollow.section_at(point).is_none_or(|it| it.inside_m < -0.6 * radius_m)
        {
            planner.stone(
                Form::Boulder,
                &Spot { point, normal: DVec3::Y, height_m: 0.0, sunk_m: 0.0 },
                radius_m + 0.12,
                flatness,
            );
        }
    }
}

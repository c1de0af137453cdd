//! Fungi and glow-worms.

use glam::{DVec3, Vec3};
use landloom_base::scramble;

use super::natural::rubble;
use super::planner::{LANE_M, Planner, Spot};
use crate::forms::Form;

const GLOW_WORM: Vec3 = Vec3::new(0.16, 0.55, 1.0);
/// A grove is mostly one of these, with the next for contrast.
const FUNGI: [Vec3; 3] =
    [Vec3::new(0.08, 0.85, 0.7), Vec3::new(1.0, 0.42, 0.1), Vec3::new(0.55, 0.25, 1.0)];

/// Colonies that star the roof.
pub fn glow_worms(planner: &mut Planner, spacing_m: f64) {
    for station in planner.stations(16.0, spacing_m) {
        let Some(roof) = planner.wall(&station, [55.0, 90.0]) else { continue };
        let spread_m = (1.2 + 0.55 * station.half_m).min(6.0);
        planner.light(
            roof.point + roof.normal * 0.35 * spread_m,
            GLOW_WORM * (0.75 * spread_m) as f32,
            0.0,
        );
        for _ in 0..(55.0 * spread_m) as u32 {
            let (reach_m, drop_m) =
                (spread_m * planner.between(0.3, 1.6), planner.mostly(0.08, 0.5));
            if let Some(spot) = planner.beside(&roof, reach_m).filter(|it| it.normal.y < -0.2) {
                let (radius_m, brightness) =
                    (planner.mostly(0.035, 0.09), planner.between(0.6, 1.6));
                planner.halo(
                    spot.point - DVec3::Y * drop_m,
                    radius_m,
                    GLOW_WORM * brightness as f32,
                );
            }
        }
    }
}

pub fn grove(planner: &mut Planner) {
    let first = scramble(planner.hollow.seed) as usize;
    let colour = |planner: &mut Planner| {
        let pick = if planner.chance(0.6) { 0 } else { 1 + first % 2 };
        FUNGI[pick]
    };
    rubble(planner, Form::Pebble, 0.05);
    let mut giants: Vec<(DVec3, f64)> = Vec::new();
    for spot in planner.floors(0.2) {
        let gap_m = planner.roof_over(spot.point).map_or(0.0, |roof| roof.point.y - spot.point.y);
        let height_m = (gap_m * planner.between(0.22, 0.82)).min(8.0);
        let radius_m = height_m * planner.between(0.4, 0.6);
        let top = spot.point + DVec3::Y * height_m;
        let is_apart = giants
            .iter()
            .all(|&(other, other_m)| other.distance(top) > 0.75 * (radius_m + other_m));
        let colour = colour(planner);
        if is_apart && height_m > 0.7 && toadstool(planner, &spot, radius_m, height_m, colour) {
            giants.push((top, radius_m));
            if height_m > 2.8 {
                let under =
                    spot.point + DVec3::Y * 0.55 * height_m + planner.heading() * 0.45 * radius_m;
                planner.light(under, colour * (0.42 * height_m) as f32, 0.05);
                planner.motes(
                    26,
                    under,
                    1.2 * radius_m,
                    -0.5 * height_m,
                    colour.lerp(Vec3::ONE, 0.25),
                );
            }
            troop(planner, &spot, 0.4 + 0.3 * radius_m, colour);
        }
    }
    for spot in planner.floors(0.06) {
        let colour = colour(planner);
        troop(planner, &spot, 0.55, colour);
    }
    for station in planner.stations(4.0, 3.0) {
        let Some(wall) = planner.wall(&station, [-5.0, 35.0]) else { continue };
        let colour = colour(planner);
        for _ in 0..5 {
            let radius_m = planner.mostly(0.16, 0.35 + 0.07 * station.half_m);
            let fits = |it: &Spot| it.normal.y.abs() < 0.8;
            if let Some(spot) = planner
                .beside(&wall, 0.9)
                .filter(fits)
                .filter(|it| planner.is_clear(it.point, radius_m))
            {
                planner
                    .stand(
                        Form::Bracket,
                        spot.point,
                        DVec3::Y + spot.normal * 0.15,
                        radius_m,
                        0.3 * radius_m,
                    )
                    .tint = colour;
            }
        }
        if station.count % 3 == 0 {
            planner.light(wall.point + wall.normal * 0.8, colour * 1.5, 0.05);
            planner.motes(14, station.at(0.0, 1.0, 0.0), 0.8 * station.half_m, 1.0, colour);
        }
    }
}

/// False if it would be in the way.
fn toadstool(
    planner: &mut Planner,
    spot: &Spot,
    radius_m: f64,
    height_m: f64,
    colour: Vec3,
) -> bool {
    // A cap's rim hangs to about 0.6 of its height, with its lean.
    let spread = if 0.62 * height_m > LANE_M[1] + 0.3 { 0.36 } else { 1.05 };
    let stands =
        spot.sunk_m < 0.1 && planner.is_clear(spot.point, spread * radius_m + 0.09 * height_m);
    if stands {
        let up = DVec3::Y + planner.heading() * 0.11;
        let prop = planner.stand(Form::Toadstool, spot.point, up, radius_m, height_m);
        (prop.tint, prop.is_solid) = (colour, true);
    }
    stands
}

/// Small ones, which a foot goes through.
fn troop(planner: &mut Planner, middle: &Spot, spread_m: f64, colour: Vec3) {
    for _ in 0..(10.0 * spread_m) as u32 {
        let height_m = planner.mostly(0.1, 0.5);
        let grows = |it: &Spot| it.sunk_m <= 0.0 && it.normal.y > 0.4;
        if let Some(spot) = planner
            .beside(middle, spread_m)
            .filter(grows)
            .filter(|it| planner.is_clear(it.point, 0.0))
        {
            let up = DVec3::Y + (spot.point - middle.point).with_y(0.0) * (0.3 / spread_m);
            planner.stand(Form::Button, spot.point, up, 0.45 * height_m, height_m).tint *= colour;
        }
    }
}

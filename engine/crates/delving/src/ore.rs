//! The veins that are worth a mine, and where to drive one from.

use glam::{DVec2, Vec3Swizzles};
use landloom_world::{RoadRank, Vein, World};
use rayon::prelude::*;

use crate::mouth::Mouth;
use crate::plan::Plan;
use crate::rock::{Rock, headings};

/// A mine's vein lies within this of a road, along x and z.
const ROADSIDE_M: f64 = 130.0;
const LEAST_RICHNESS: f32 = 0.55;
/// The least and the greatest depth of a vein's centre.
const DEPTH_M: [f64; 2] = [11.0, 70.0];
/// How far from that centre a mouth may be.
const ADIT_M: [f64; 4] = [45.0, 65.0, 90.0, 120.0];
/// The part of an adit that is level, at its two ends.
const LEVEL_M: f64 = 28.0;

/// The rich veins near roads, the best first.
pub fn roadside<'a>(world: &'a World, plan: &Plan) -> Vec<Vein<'a>> {
    let roads = world.places.iter().flat_map(|places| &places.works().roads);
    let mut stops_m: Vec<DVec2> = Vec::new();
    for point in roads.filter(|road| road.rank != RoadRank::Street).flat_map(|road| &road.points) {
        let place_m = point.position_m.xz();
        if stops_m.last().is_none_or(|last_m| last_m.distance(place_m) > 2.0 * ROADSIDE_M) {
            stops_m.push(place_m);
        }
    }
    let near = |stop_m: &DVec2| {
        let (low_m, high_m) = (stop_m - ROADSIDE_M, stop_m + ROADSIDE_M);
        world.veins_in(low_m, high_m, |kind| plan.favours(kind)).filter(move |vein| {
            let place_m = vein.centre_m.xz();
            let depth_m = || world.height_at(place_m.x, place_m.y) - vein.centre_m.y;
            vein.richness >= LEAST_RICHNESS
                && place_m == place_m.clamp(low_m, high_m)
                && (DEPTH_M[0]..DEPTH_M[1]).contains(&depth_m())
        })
    };
    let mut veins: Vec<_> = stops_m.par_iter().flat_map_iter(near).collect();
    let worth = |vein: &Vein| {
        f64::from(vein.richness * (0.2 + vein.resource.rarity)) * vein.radius_m.sqrt().sqrt()
    };
    veins.sort_by(|a, b| worth(b).total_cmp(&worth(a)).then(a.id.cmp(&b.id)));
    veins.dedup_by_key(|vein| vein.id);
    veins
}

/// A mouth that faces a vein, at a height from which an incline can reach it.
pub fn adit(rock: Rock, plan: &Plan, vein: &Vein) -> Option<Mouth> {
    let centre_m = vein.centre_m.xz();
    let around = ADIT_M.into_iter().flat_map(|away_m| headings(20).map(move |way| (way, away_m)));
    let places_m = around.filter_map(|(way, away_m)| {
        let place_m = centre_m + way * away_m;
        let climb_m = rock.ground_m(place_m) - 2.0 - vein.centre_m.y;
        let is_facing = || rock.rise(place_m).normalize_or_zero().dot(-way) > 0.7;
        (climb_m.abs() <= 1.0 + plan.fall.abs() * (away_m - LEVEL_M) && is_facing())
            .then_some(place_m)
    });
    Mouth::in_hillside(rock, places_m, plan.mouth_m(), [0.04, 0.2])
}

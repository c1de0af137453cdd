//! A chiselled stone.

use glam::DVec3;
use landloom_base::maths::Mulberry32;

use super::Plan;
use crate::solid::box_round;
use crate::{Solid, Substance};

const FACETS: u32 = 44;

pub fn build(plan: &mut Plan) -> Solid {
    let half_m = DVec3::new(plan.radius_m, plan.height_m, 0.72 * plan.radius_m);
    let mut stone = chiselled(half_m, FACETS, &mut plan.random)
        .trimmed(DVec3::NEG_Y, DVec3::NEG_Y * 0.3 * plan.height_m);
    // A bedding plane on top and a joint down one side make it lopsided.
    for (way, depth) in [(DVec3::new(0.35, 1.0, 0.15), 0.58), (DVec3::new(-0.5, 0.4, 1.0), 0.62)] {
        let way = way.normalize();
        stone = stone.trimmed(way / half_m, way * half_m * depth * plan.random.between(0.9, 1.1));
    }
    // The blows took a random share, so it is brought back to its size.
    let [low, high] = box_round(stone.corners());
    let foot = low.midpoint(high).with_y(low.y);
    let across = 2.0 * plan.radius_m / (high - low).with_y(0.0).max_element();
    let stretch = DVec3::new(across, plan.height_m / (high.y - low.y), across);
    stone.points.iter_mut().for_each(|point| *point = (*point - foot) * stretch);
    stone.cells[0].iter_mut().for_each(|face| face.normal = (face.normal / stretch).normalize());

    let outside = plan.coat(Substance::Stone, plan.kind.color);
    let mut inside = plan.coat(Substance::Stone, plan.kind.inner_color);
    inside.accent_colour = inside.colour;
    (stone.bevelled(0.04 * plan.height_m.min(2.0 * plan.radius_m), 0.92))
        .shaded(|place, _| (1.0, (0.5 + 1.5 * place.y / plan.height_m).min(1.0)))
        .coated(outside, inside)
}

/// A block about the origin, struck from all round until it is near the ellipsoid within it.
pub fn chiselled(half_m: DVec3, blows: u32, random: &mut Mulberry32) -> Solid {
    const GOLDEN_RADIANS: f64 = 2.399_963;
    (0..blows).fold(Solid::cuboid(-half_m, half_m), |block, blow| {
        let up = 1.0 - 2.0 * (f64::from(blow) + random.next_f64()) / f64::from(blows);
        let radians = GOLDEN_RADIANS * f64::from(blow) + random.between(-0.5, 0.5);
        let ((sine, cosine), level) = (libm::sincos(radians), (1.0 - up * up).sqrt());
        let way = DVec3::new(level * cosine, up, level * sine);
        block.trimmed(way / half_m, way * half_m * random.between(0.72, 0.92))
    })
}

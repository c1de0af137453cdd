//! Pots and urns. Outlines are a share of the radius, then a share of the height.

use glam::DVec2;

use super::Plan;
use crate::{Solid, Substance};

const SIDES: usize = 28;

/// Up the outside from the axis, over a rolled lip, and down the inside.
#[rustfmt::skip]
const POT: &[[f64; 2]] = &[
    [0.0, 0.0], [0.5, 0.0], [0.52, 0.035], [0.69, 0.125], [0.85, 0.25], [0.96, 0.39], [1.0, 0.51],
    [0.975, 0.61], [0.89, 0.7], [0.75, 0.775], [0.62, 0.825], [0.565, 0.865], [0.575, 0.905],
    [0.66, 0.935], [0.695, 0.96], [0.68, 0.987], [0.62, 1.0], [0.55, 0.985],
    [0.485, 0.93], [0.48, 0.85], [0.56, 0.785], [0.7, 0.735], [0.825, 0.67], [0.895, 0.595],
    [0.915, 0.51], [0.88, 0.405], [0.775, 0.275], [0.625, 0.155], [0.42, 0.06], [0.0, 0.05],
];

#[rustfmt::skip]
const URN: &[[f64; 2]] = &[
    [0.0, 0.0], [0.56, 0.0], [0.56, 0.028], [0.45, 0.045], [0.36, 0.075], [0.37, 0.11], [0.5, 0.18],
    [0.68, 0.29], [0.85, 0.42], [0.965, 0.54], [1.0, 0.625], [0.965, 0.69], [0.84, 0.745],
    [0.62, 0.785], [0.46, 0.815], [0.4, 0.86], [0.42, 0.915], [0.52, 0.957], [0.64, 0.975],
    [0.64, 1.0], [0.5, 1.0],
    [0.39, 0.96], [0.325, 0.91], [0.315, 0.85], [0.39, 0.795], [0.58, 0.76], [0.785, 0.723],
    [0.885, 0.678], [0.915, 0.625], [0.88, 0.545], [0.77, 0.43], [0.6, 0.3], [0.42, 0.195],
    [0.25, 0.135], [0.0, 0.125],
];

pub fn pot(plan: &Plan) -> Option<Vec<Solid>> {
    thrown(plan, POT, Substance::Earthenware)
}

pub fn urn(plan: &Plan) -> Option<Vec<Solid>> {
    thrown(plan, URN, Substance::Glazed)
}

fn thrown(plan: &Plan, outline: &[[f64; 2]], substance: Substance) -> Option<Vec<Solid>> {
    let size_m = DVec2::new(plan.radius_m, plan.height_m);
    let outline: Vec<DVec2> = outline.iter().map(|&point| DVec2::from(point) * size_m).collect();
    let solid = Solid::ring(&outline, SIDES)?.shaded(|place, normal| {
        let up = place.y / plan.height_m;
        let is_within = normal.dot(place.with_y(0.0)) < 0.0 && up > 0.01 && up < 0.95;
        (1.0, if is_within { 0.5 } else { (0.55 + 2.0 * up).min(1.0) })
    });
    let inside = plan.coat(Substance::Clay, plan.kind.inner_color);
    Some(vec![solid.coated(plan.coat(substance, plan.kind.color), inside)])
}

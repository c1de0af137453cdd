//! Cones with breached craters, and the lava that runs from them.

use glam::DVec2;
use landloom_base::{Grid, Layout};
use landloom_hydro::direction::STEPS;
use landloom_recipe::sections::Landforms;

use super::cone::{Cone, REACH};
use super::survey::{Map, Scale};
use super::{ease, random};

/// The first cone's radius as a share of the world's side, and its height over the land's relief.
const GREAT_CONE: (f64, f32) = (0.27, 1.7);
/// The same for the others, whose height is measured from the ground that they stand on.
const LESSER_CONE: (f64, f32) = (0.085, 0.48);

pub struct Volcano {
    cone: Cone,
    centre_m: DVec2,
    radius_m: f64,
    /// Where the flanks would meet, were there no crater.
    apex_m: f32,
    /// From there down to its foot.
    height_m: f32,
    /// The way that the crater opens.
    breach: DVec2,
    grown: f32,
    seed: u32,
}

/// The volcanoes, the last of them part grown. No slider moves one.
pub fn plan(settings: &Landforms, cone: &Cone, scale: Scale, ground_m: &Map) -> Vec<Volcano> {
    let (count, all_sizes) = (settings.volcanoes, settings.volcano_size);
    let half_m = DVec2::from(ground_m.layout.size_m()) / 2.0;
    let (smooth_m, mut volcanoes) = (ground_m.blurred(6), Vec::<Volcano>::new());
    for index in 0..count.ceil() as u32 {
        let seed = crate::maths::stream(scale.seed, 100 + index);
        let pick = |lane: u32| DVec2::new(random(seed, lane), random(seed, lane + 1));
        let range = if index == 0 { 0.15 } else { 0.47 };
        let room_m = |place_m: &DVec2| {
            let gaps_m = volcanoes
                .iter()
                .map(|v| v.centre_m.distance(*place_m) - 0.5 * v.radius_m / f64::from(all_sizes));
            gaps_m.fold(f64::MAX, f64::min)
        };
        let places_m = (0..12).map(|tried| pick(10 + 2 * tried) * half_m * range);
        let centre_m = places_m.max_by(|a, b| room_m(a).total_cmp(&room_m(b))).unwrap_or_default();

        let (radius, height) = if index == 0 { GREAT_CONE } else { LESSER_CONE };
        let size = if index == 0 { 1.0 } else { 1.0 + 0.3 * random(seed, 0) };
        let (grown, under_m) = ((count - index as f32).min(1.0), smooth_m.at(centre_m));
        let height_m = height * size as f32 * all_sizes.sqrt() * scale.relief_m;
        // A great cone stands on the sea bed's level, and a small one on the land.
        let perched = if index == 0 { (1.0 - all_sizes).max(0.0) } else { 1.0 };
        let foot_m = scale.base_m + (under_m - scale.base_m).max(0.0) * perched;
        // It starts with its apex under the ground, and is pushed up whole.
        let buried_m = (under_m - 0.25 * scale.relief_m).min(foot_m + height_m);
        volcanoes.push(Volcano {
            cone: cone.clone(),
            centre_m,
            radius_m: radius
                * size
                * f64::from(all_sizes)
                * scale.side_m.min(2.4 * half_m.min_element()),
            apex_m: buried_m + (foot_m + height_m - buried_m) * grown,
            height_m,
            breach: pick(2).try_normalize().unwrap_or(DVec2::X),
            grown,
            seed,
        });
    }
    volcanoes
}

impl Volcano {
    /// The ground with this cone on it, and how volcanic the place is.
    pub fn raise(&self, place_m: DVec2, ground_m: f32) -> (f32, f32) {
        let offset = (place_m - self.centre_m) / self.radius_m;
        let out = offset.length() as f32;
        if out >= REACH as f32 {
            return (ground_m, 0.0);
        }
        let fall =
            self.cone.fall(DVec2::new(self.breach.dot(offset), self.breach.perp_dot(offset)));
        let (cone_m, blend_m) = (self.apex_m - fall * self.height_m, 0.03 * self.height_m);
        let overlap = (1.0 - (cone_m - ground_m).abs() / blend_m).max(0.0);
        let raised_m = (cone_m - ground_m).max(0.0) + 0.25 * blend_m * overlap * overlap;
        let presence = ease(4.0 * self.grown) * ease((REACH as f32 - out) * 4.0);
        let on_cone = ease((cone_m - ground_m) / (3.0 * blend_m) + 1.0);
        let volcanic = (1.15 - out).clamp(0.0, 1.0) * (0.6 + 0.4 * on_cone);
        (ground_m + raised_m * presence, volcanic * presence)
    }

    /// Where lava wells up, and how much.
    fn vents(&self) -> impl Iterator<Item = (DVec2, f32)> {
        let flank = |lane| DVec2::new(random(self.seed, lane), random(self.seed, lane + 1));
        let flanks = [40, 42, 44, 46].map(|lane| flank(lane).normalize_or_zero() * 0.2);
        let vents = [(DVec2::ZERO, 1.0)].into_iter().chain(flanks.map(|offset| (offset, 0.5)));
        vents.map(|(offset, flow)| (self.centre_m + offset * self.radius_m, flow * self.grown))
    }
}

/// How fresh the lava is everywhere. It runs downhill over `ground_m`, and cools as it goes.
pub fn lava(volcanoes: &[Volcano], reach: f32, ground_m: &Map) -> Map {
    let (layout, heights_m) = (ground_m.layout, &ground_m.values);
    let Layout { width, height, .. } = layout;
    let mut flow = Grid::from_fn(width, height, |_, _| 0.0_f32);
    let greatest_m = volcanoes.first().map_or(1.0, |volcano| volcano.radius_m);
    for volcano in volcanoes {
        let size = (volcano.radius_m / greatest_m) as f32;
        for (place_m, welling) in volcano.vents() {
            let [column, row] =
                layout.grid_from_world(place_m.into()).map(|at| at.round() as usize);
            flow[(column.min(width - 1), row.min(height - 1))] += welling * size * size * reach;
        }
    }

    let run_cells = (greatest_m / layout.spacing_m[0]) as f32 * (0.02 + 0.6 * reach);
    let kept = libm::expf(-1.0 / run_cells);
    let mut order: Vec<_> =
        (1..height - 1).flat_map(|row| (1..width - 1).map(move |column| (column, row))).collect();
    order.sort_by(|&a, &b| heights_m[b].total_cmp(&heights_m[a]));
    for (column, row) in order {
        let arrived = flow[(column, row)];
        if arrived < 1e-4 {
            continue;
        }
        let ways = STEPS.map(|[east, south]| {
            let other = (column.wrapping_add_signed(east), row.wrapping_add_signed(south));
            let drop_m = (heights_m[(column, row)] - heights_m[other]).max(0.0);
            let steepness = drop_m * drop_m / (east * east + south * south) as f32;
            (other, steepness * steepness * steepness)
        });
        let total = ways.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
        ways.iter().for_each(|&(other, weight)| flow[other] += arrived * kept * (weight / total));
    }
    let flow = Map { layout, values: flow };
    // The blur leaves traces below zero, which have no root.
    flow.blurred(1).with(&flow, |pooled, own| (2.2 * (pooled + 0.5 * own)).clamp(0.0, 1.0).sqrt())
}
